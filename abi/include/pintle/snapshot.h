/* Saving a world and going back to it. A restored world that is given the same calls gives the same
 * bits, handles included. Objects created since the save are gone, and destroyed ones are back. */
#ifndef PINTLE_SNAPSHOT_H
#define PINTLE_SNAPSHOT_H

#include "base.h"

typedef pt_handle pt_snapshot;

typedef struct pt_snapshot_info {
    uint32_t struct_size;
    pt_world world; /* The one last saved, which may be gone; 0 while the snapshot is empty. */
    uint64_t tick;
    uint64_t bytes; /* Of state. Geometry is shared with the world, and not counted. */
} pt_snapshot_info;

#define PT_SNAPSHOT_API "pintle.snapshot"
#define PT_SNAPSHOT_REVISION 1U
/* A call uses its world, so the world's thread rule holds. Threads may share a snapshot only to restore it. */
typedef struct pt_snapshot_api {
    uint32_t struct_size;

    /* An empty rollback snapshot. */
    pt_result (*create)(pt_context *context, pt_snapshot *snapshot);
    pt_result (*destroy)(pt_context *context, pt_snapshot snapshot);
    pt_result (*info)(pt_context *context, pt_snapshot snapshot, pt_snapshot_info *info);
    /* Replaces what the snapshot holds. It allocates only if the world has grown since it last held it. */
    pt_result (*save)(pt_context *context, pt_snapshot snapshot, pt_world world);
    /* `world` may be any with the same units_per_metre. Another world than the one saved has its own
     * handles for the objects, in the same order, and no events until it steps. */
    pt_result (*restore)(pt_context *context, pt_snapshot snapshot, pt_world world);

    /* A portable snapshot: the world and its geometry, as bytes that any platform and any later version
     * reads. It sets `size`, and writes the bytes unless they are NULL; too little capacity is PT_ERROR_LIMIT. */
    pt_result (*serialize)(pt_context *context, pt_world world, void *bytes, size_t capacity, size_t *size);
    /* As `restore`, from such bytes, which are checked whole first. The shapes get new geometry handles. */
    pt_result (*deserialize)(pt_context *context, pt_world world, const void *bytes, size_t size);
} pt_snapshot_api;

#endif
