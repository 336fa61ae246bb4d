/* The field tables of a ragdoll and its bones. */
#ifndef PT_RAGDOLL_SETTINGS_H
#define PT_RAGDOLL_SETTINGS_H

#include "base/fields.h"
#include "pintle/ragdoll.h"

extern const pt_field_table pt_ragdoll_fields, pt_ragdoll_bone_fields;

#endif
