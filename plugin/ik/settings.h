/* The field tables of a rig's three parts. */
#ifndef PT_IK_SETTINGS_H
#define PT_IK_SETTINGS_H

#include "base/fields.h"
#include "pintle/ik.h"

extern const pt_field_table pt_ik_solver_fields, pt_ik_bone_fields, pt_ik_effector_fields;

#endif
