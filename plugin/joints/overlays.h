/* Named profiles. An owner is a joint's slot, or PT_NONE for the world. */
#ifndef PT_JOINTS_OVERLAYS_H
#define PT_JOINTS_OVERLAYS_H

#include "base/error.h"
#include "joints/joints.h"

/* For each owner. */
#define PT_MAX_OVERLAYS 4096U

/* Checks the name and each field's range. */
pt_result pt_overlay_make(const char *name, const pt_setting *fields, uint32_t count, pt_joint_overlay *overlay,
                          pt_error *error);
void pt_overlay_apply(const pt_joint_overlay *overlay, pt_joint_profile *profile);

/* Replaces the owner's entry of that name. */
pt_result pt_overlay_define(const pt_allocator *allocator, pt_joints *joints, uint32_t owner,
                            const pt_joint_overlay *overlay, pt_error *error);
/* NULL if the owner has none of that name. */
pt_joint_overlay *pt_overlay_find(pt_joints *joints, uint32_t owner, const char *name);
void pt_overlays_drop(pt_joints *joints, uint32_t owner);

#endif
