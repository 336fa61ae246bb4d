/* A world in the portable form. Its shapes name their geometry by handle, and the caller stores that. */
#ifndef PT_WORLD_SNAPSHOT_PORTABLE_H
#define PT_WORLD_SNAPSHOT_PORTABLE_H

#include "base/archive.h"
#include "world/world.h"

typedef struct pt_asset_finder {
    const pt_asset *(*find)(void *user, pt_geometry handle); /* NULL if there is none. */
    void *user;
} pt_asset_finder;

/* A world, or a snapshot's, into the open group. False when memory ran out. */
bool pt_world_write(pt_writer *writer, const pt_world_state *world);
/* Makes a new world, all of it checked, with the handle and owner of the one that was written. */
pt_result pt_world_read(const pt_runtime *runtime, pt_chunk group, pt_asset_finder assets, pt_world_state **world,
                        pt_error *error);

#endif
