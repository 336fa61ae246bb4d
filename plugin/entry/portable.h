/* pt_snapshot_api's portable snapshots: one world, and the geometry that it uses. */
#ifndef PT_ENTRY_PORTABLE_H
#define PT_ENTRY_PORTABLE_H

#include "entry/context.h"

pt_result pt_serialize(pt_context *context, pt_world handle, void *bytes, size_t capacity, size_t *size);
pt_result pt_deserialize(pt_context *context, pt_world handle, const void *bytes, size_t size);

/* Refuses to give a world the state of one with another unit of length. */
pt_result pt_check_same_unit(pt_call *call, const pt_world_state *world, const pt_world_state *saved);

#endif
