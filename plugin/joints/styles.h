/* Styles are shared: joints with the same type and profile count references to one. */
#ifndef PT_JOINTS_STYLES_H
#define PT_JOINTS_STYLES_H

#include "joints/joints.h"

/* Gives a reference to the style, or PT_NONE when memory ran out. */
uint32_t pt_style_acquire(const pt_allocator *allocator, pt_joints *joints, uint32_t type,
                          const pt_joint_profile *profile);
/* Works out a style's plan and hash from its type and profile. `style_by_hash` must have room. */
void pt_style_derive(pt_joints *joints, uint32_t style);
void pt_style_release(pt_joints *joints, uint32_t style);

/* Its joints need work before or after the solve. */
static inline bool pt_style_is_tended(const pt_joint_style *style)
{
    const pt_joint_profile *profile = &style->profile;
    return profile->linear_plasticity || profile->angular_plasticity || profile->enable_projection ||
           profile->contact_transfer_scale > 0;
}

#endif
