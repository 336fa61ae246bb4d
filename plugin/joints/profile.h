/* The fields of a joint's settings and profile. */
#ifndef PT_JOINTS_PROFILE_H
#define PT_JOINTS_PROFILE_H

#include "base/fields.h"
#include "pintle/joint.h"

#define PT_JOINT_TYPE_COUNT (PT_JOINT_GENERIC + 1U)

extern const pt_field_table pt_joint_fields, pt_joint_profile_fields;

/* The rules between fields, with those that depend on the type. */
pt_result pt_joint_profile_check(uint32_t type, const pt_joint_profile *profile, pt_error *error);

#define PT_RESTING_TARGETS ((pt_joint_targets){.orientation = {0, 0, 0, 1}})

pt_joint_targets pt_profile_targets(const pt_joint_profile *profile);
void pt_profile_set_targets(pt_joint_profile *profile, const pt_joint_targets *targets);
/* Copies a host's targets, if they are in range, and normalises the orientation. */
pt_result pt_joint_targets_import(const pt_joint_targets *host, pt_joint_targets *targets, pt_error *error);

#endif
