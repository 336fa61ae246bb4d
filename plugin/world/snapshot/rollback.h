/* Exact copies of a world in memory. A snapshot is a world that has no solver and is never stepped,
 * so whatever only reads a world can read a snapshot's. */
#ifndef PT_WORLD_SNAPSHOT_ROLLBACK_H
#define PT_WORLD_SNAPSHOT_ROLLBACK_H

#include "world/world.h"

typedef struct pt_snapshot_state {
    pt_world_state world; /* Its handle and owner are those of the world that was saved. */
} pt_snapshot_state;

/* NULL when memory ran out. */
pt_snapshot_state *pt_snapshot_create(const pt_runtime *runtime);
void pt_snapshot_destroy(pt_snapshot_state *snapshot);

static inline bool pt_snapshot_is_empty(const pt_snapshot_state *snapshot)
{
    return snapshot->world.bodies.slots.generations.count == 0;
}

/* These are for between steps, and give false, with nothing changed, when memory ran out. Saving
 * allocates only if the world has itself grown since this snapshot last held it. */
bool pt_snapshot_save(pt_snapshot_state *snapshot, pt_world_state *world);
/* The snapshot must not be empty. Another world than the one saved does not get its events. */
bool pt_snapshot_restore(const pt_snapshot_state *snapshot, pt_world_state *world);
/* As saving one world and restoring the other. */
bool pt_world_copy(pt_world_state *to, pt_world_state *from);

/* The bytes of state that it holds, shared assets aside. */
size_t pt_snapshot_size(const pt_snapshot_state *snapshot);

#endif
