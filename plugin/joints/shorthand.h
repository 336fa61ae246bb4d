/* Each joint type's own fields, which stand for fields of the profile. */
#ifndef PT_JOINTS_SHORTHAND_H
#define PT_JOINTS_SHORTHAND_H

#include "joints/profile.h"

/* By type: "joint.fixed" and so on. */
extern const pt_field_table pt_joint_shorthand_fields[PT_JOINT_TYPE_COUNT];

/* The profile's defaults under the type's. */
void pt_joint_type_defaults(uint32_t type, float units_per_metre, pt_joint_profile *profile);
/* Changes only what the given fields stand for. A failure may leave the profile changed. */
pt_result pt_joint_apply_shorthand(uint32_t type, const pt_setting *list, uint32_t count, pt_joint_profile *profile,
                                   pt_error *error);

#endif
