#include "entry/portable.h"
#include "entry/transfer.h"
#include "world/snapshot/portable.h"
#include "world/snapshot/rollback.h"

static void release_snapshot(const pt_allocator *allocator, void *snapshot)
{
    (void)allocator;
    pt_snapshot_destroy(snapshot);
}

static pt_result find_snapshot(pt_call *call, pt_snapshot handle, pt_snapshot_state **snapshot)
{
    void *object = NULL;
    PT_TRY(pt_find_object(call, PT_KIND_SNAPSHOT, handle, &object));
    *snapshot = object;
    return PT_OK;
}

static pt_result create(pt_context *context, pt_snapshot *snapshot)
{
    PT_CALL(context);
    PT_NEED(snapshot);
    pt_snapshot_state *made = pt_snapshot_create(&call->context->runtime);
    return made ? pt_add_object(call, PT_KIND_SNAPSHOT, made, release_snapshot, snapshot)
                : pt_fail_memory(&call->error);
}

static pt_result destroy(pt_context *context, pt_snapshot handle)
{
    PT_CALL(context);
    pt_snapshot_state *snapshot = NULL;
    PT_TRY(find_snapshot(call, handle, &snapshot));
    pt_destroy_object(call, handle);
    return PT_OK;
}

static pt_result describe(pt_context *context, pt_snapshot handle, pt_snapshot_info *info)
{
    PT_CALL(context);
    pt_snapshot_state *snapshot = NULL;
    PT_TRY(find_snapshot(call, handle, &snapshot));
    const pt_snapshot_info ours = {sizeof ours, snapshot->world.handle, snapshot->world.epoch,
                                   pt_snapshot_size(snapshot)};
    return pt_struct_export("info", info, &ours, sizeof ours, &call->error);
}

static pt_result save(pt_context *context, pt_snapshot handle, pt_world world_handle)
{
    PT_WORLD_CALL(context, world_handle);
    pt_snapshot_state *snapshot = NULL;
    PT_TRY(find_snapshot(call, handle, &snapshot));
    return pt_snapshot_save(snapshot, world) ? PT_OK : pt_fail_memory(&call->error);
}

static pt_result restore(pt_context *context, pt_snapshot handle, pt_world world_handle)
{
    PT_WORLD_CALL(context, world_handle);
    pt_snapshot_state *snapshot = NULL;
    PT_TRY(find_snapshot(call, handle, &snapshot));
    if (pt_snapshot_is_empty(snapshot)) {
        return pt_fail(&call->error, PT_ERROR_STATE, "the snapshot is empty: nothing has been saved into it");
    }
    PT_TRY(pt_check_same_unit(call, world, &snapshot->world));
    PT_TRY(pt_begin_restore(call, world));
    return pt_snapshot_restore(snapshot, world) ? PT_OK : pt_fail_memory(&call->error);
}

const pt_snapshot_api pt_snapshot_table = {
    .struct_size = sizeof pt_snapshot_table,
    .create = create,
    .destroy = destroy,
    .info = describe,
    .save = save,
    .restore = restore,
    .serialize = pt_serialize,
    .deserialize = pt_deserialize,
};

static pt_result save_snapshot(pt_call *call, pt_writer *writer, const void *object)
{
    const pt_snapshot_state *snapshot = object;
    return pt_snapshot_is_empty(snapshot) || pt_world_write(writer, &snapshot->world) ? PT_OK
                                                                                      : pt_fail_memory(&call->error);
}

static pt_result load_snapshot(pt_call *call, const pt_reader *reader, pt_chunk group, pt_handle handle, void **object)
{
    (void)reader, (void)handle;
    pt_world_state *world = NULL;
    PT_TRY(group.size ? pt_load_world(call, group, &world) : PT_OK);
    pt_snapshot_state *snapshot = pt_snapshot_create(&call->context->runtime);
    const bool saved = snapshot && (!world || pt_snapshot_save(snapshot, world));
    if (world) {
        pt_world_destroy(world);
    }
    if (snapshot && !saved) {
        pt_snapshot_destroy(snapshot);
    }
    *object = snapshot;
    return saved ? PT_OK : pt_fail_memory(&call->error);
}

const pt_transfer pt_snapshot_transfer = {.save = save_snapshot, .load = load_snapshot, .destroy = release_snapshot};
