/* How a hot swap carries each kind of the context's objects to another build of the plugin. A new kind
 * defines one of these and adds a row in transfer.c; until then, a swap is refused while one exists. */
#ifndef PT_ENTRY_TRANSFER_H
#define PT_ENTRY_TRANSFER_H

#include "base/archive.h"
#include "entry/context.h"

typedef struct pt_transfer {
    /* Into the open group. It is called twice, and must write the same both times. */
    pt_result (*save)(pt_call *call, pt_writer *writer, const void *object);
    /* Makes the object that had `handle`, and will again. Kinds of earlier rows can be found by then. */
    pt_result (*load)(pt_call *call, const pt_reader *reader, pt_chunk group, pt_handle handle, void **object);
    pt_destructor *destroy;
    /* NULL, or called for each object once all are loaded. */
    void (*finish)(void *object);
} pt_transfer;

extern const pt_transfer pt_geometry_transfer, pt_world_transfer, pt_snapshot_transfer, pt_rig_transfer,
    pt_ragdoll_transfer, pt_replicator_transfer;

/* pt_plugin's functions of the same names. */
pt_result pt_hand_over(pt_context *context, void *bytes, size_t capacity, size_t *size);
pt_result pt_take_over(pt_context *context, const void *bytes, size_t size);

/* Writes an archive for a host, as pt_snapshot_api.serialize does. */
typedef pt_result pt_archive_filler(pt_call *call, pt_writer *writer, const void *source);
pt_result pt_export_archive(pt_call *call, pt_archive_filler *fill, const void *source, void *bytes, size_t capacity,
                            size_t *size);
/* Makes the outcome of reading an archive into the call's: what is wrong in one is a fault of its format. */
pt_result pt_archive_outcome(pt_call *call, const char *subject, pt_result result);

pt_destructor pt_release_rig;

/* A world whose geometry is in the context. */
pt_result pt_load_world(pt_call *call, pt_chunk group, pt_world_state **world);

#endif
