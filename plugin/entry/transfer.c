#include "entry/transfer.h"

/* In the order in which they are loaded. The names are part of the portable form. */
static const struct {
    pt_kind kind;
    const char *name;
    const pt_transfer *transfer;
} rows[] = {
    {PT_KIND_GEOMETRY, "geometries", &pt_geometry_transfer},
    {PT_KIND_WORLD, "worlds", &pt_world_transfer},
    {PT_KIND_SNAPSHOT, "snapshots", &pt_snapshot_transfer},
    {PT_KIND_RIG, "rigs", &pt_rig_transfer},
    {PT_KIND_RAGDOLL, "ragdolls", &pt_ragdoll_transfer},
    {PT_KIND_REPLICATOR, "replicators", &pt_replicator_transfer},
};

#define PT_LAYOUT_OF pt_slots
static const pt_layout slots_layout = PT_LAYOUT(PT_SAVED_ARRAY(generations, PT_ITEMS(pt_index_layout)),
                                                PT_SAVED_ARRAY(vacant, PT_ITEMS(pt_index_layout)));
#undef PT_LAYOUT_OF

static pt_result write_archive(pt_call *call, pt_archive_filler *fill, const void *source, pt_writer *writer)
{
    pt_write_header(writer);
    PT_TRY(fill(call, writer, source));
    pt_write_checksum(writer);
    return PT_OK;
}

pt_result pt_export_archive(pt_call *call, pt_archive_filler *fill, const void *source, void *bytes, size_t capacity,
                            size_t *size)
{
    PT_NEED(size);
    pt_writer counter = {0};
    PT_TRY(write_archive(call, fill, source, &counter));
    *size = counter.size;
    if (bytes && capacity < counter.size) {
        return pt_fail(&call->error, PT_ERROR_LIMIT, "capacity is %zu, but the snapshot takes %zu bytes", capacity,
                       counter.size);
    }
    return bytes ? write_archive(call, fill, source, &(pt_writer){bytes, 0}) : PT_OK;
}

pt_result pt_archive_outcome(pt_call *call, const char *subject, pt_result result)
{
    if (result == PT_OK || result == PT_ERROR_MEMORY) {
        return result;
    }
    const pt_error cause = call->error;
    return pt_fail(&call->error, result == PT_ERROR_VERSION ? result : PT_ERROR_FORMAT, "%s cannot be read: %s",
                   subject, cause.message);
}

static void *object_at(const pt_registry *registry, uint32_t slot)
{
    return atomic_load(&pt_registry_at(registry, slot)->object);
}

static bool is_in_use(const pt_registry *registry)
{
    for (uint32_t slot = 0; slot < registry->extent; ++slot) {
        if (object_at(registry, slot)) {
            return true;
        }
    }
    return false;
}

static pt_result save_kind(pt_call *call, pt_writer *writer, const pt_registry *registry, const pt_transfer *transfer)
{
    const pt_allocator *allocator = &call->context->runtime.allocator;
    pt_slots slots = {0};
    const bool enough = pt_registry_describe(registry, allocator, &slots);
    pt_write_struct(writer, &slots_layout, &slots);
    pt_slots_release(allocator, &slots);
    PT_TRY(enough ? PT_OK : pt_fail_memory(&call->error));
    for (uint32_t slot = 0; slot < registry->extent; ++slot) {
        if (object_at(registry, slot)) {
            const size_t group = pt_write_group(writer, "object");
            PT_TRY(transfer->save(call, writer, object_at(registry, slot)));
            pt_write_end(writer, group);
        }
    }
    return PT_OK;
}

static pt_result save_context(pt_call *call, pt_writer *writer, const void *source)
{
    const pt_registry *registries = source;
    uint32_t saved = 0;
    for (size_t i = 0; i < PT_COUNT_OF(rows); ++i) {
        const size_t group = pt_write_group(writer, rows[i].name);
        PT_TRY(save_kind(call, writer, &registries[rows[i].kind], rows[i].transfer));
        pt_write_end(writer, group);
        saved |= 1U << rows[i].kind;
    }
    for (uint32_t kind = 0; kind < PT_KIND_COUNT; ++kind) {
        if (!(saved >> kind & 1U) && is_in_use(&registries[kind])) {
            return pt_fail(&call->error, PT_ERROR_STATE, "a %s cannot be carried over", pt_kind_name(kind));
        }
    }
    return PT_OK;
}

pt_result pt_hand_over(pt_context *context, void *bytes, size_t capacity, size_t *size)
{
    PT_CALL(context);
    return pt_export_archive(call, save_context, call->context->objects, bytes, capacity, size);
}

static pt_result load_kind(pt_call *call, const pt_reader *reader, pt_chunk group, size_t row, pt_slots *slots)
{
    const pt_kind kind = rows[row].kind;
    pt_registry *registry = &call->context->objects[kind];
    PT_REQUIRE(reader, registry->extent == 0, "the context already has %s", rows[row].name);
    PT_TRY(pt_read_struct(reader, group, &slots_layout, slots));
    PT_TRY(pt_read_check_slots(reader, slots));
    if (!pt_registry_adopt(registry, reader->allocator, slots)) {
        return pt_fail_memory(&call->error);
    }
    registry->destroy = rows[row].transfer->destroy;
    for (uint32_t slot = 0; slot < registry->extent; ++slot) {
        if (pt_slot_is_live(slots, slot)) {
            pt_chunk chunk;
            do {
                PT_REQUIRE(reader, pt_chunk_next(&group, &chunk), "one of its %s is missing", rows[row].name);
            } while (!pt_chunk_is(&chunk, "object"));
            void *object = NULL;
            PT_TRY(rows[row].transfer->load(call, reader, chunk, pt_handle_of_slot((pt_owner){0}, kind, slots, slot),
                                            &object));
            atomic_store(&pt_registry_at(registry, slot)->object, object);
        }
    }
    return PT_OK;
}

/* Settings that this build lacks are dropped, but whole objects never are. */
static pt_result check_kinds(pt_call *call, pt_chunk root)
{
    for (pt_chunk group; pt_chunk_next(&root, &group);) {
        bool known = !pt_chunk_find(group, "object").bytes;
        for (size_t i = 0; i < PT_COUNT_OF(rows); ++i) {
            known |= pt_chunk_is(&group, rows[i].name);
        }
        if (!known) {
            return pt_fail(&call->error, PT_ERROR_VERSION, "it has %.*s, which this plugin does not know",
                           group.name_size, (const char *)group.name);
        }
    }
    return PT_OK;
}

static pt_result load_context(pt_call *call, const void *bytes, size_t size)
{
    const pt_reader reader = {&call->context->runtime.allocator, &call->error, 1};
    pt_chunk root;
    PT_TRY(pt_archive_open(bytes, size, &root, &call->error));
    PT_TRY(check_kinds(call, root));
    for (size_t i = 0; i < PT_COUNT_OF(rows); ++i) {
        pt_slots slots = {0};
        const pt_result result = load_kind(call, &reader, pt_chunk_find(root, rows[i].name), i, &slots);
        pt_slots_release(reader.allocator, &slots);
        PT_TRY(result);
    }
    for (size_t i = 0; i < PT_COUNT_OF(rows); ++i) {
        const pt_registry *registry = &call->context->objects[rows[i].kind];
        for (uint32_t slot = 0; rows[i].transfer->finish && slot < registry->extent; ++slot) {
            if (object_at(registry, slot)) {
                rows[i].transfer->finish(object_at(registry, slot));
            }
        }
    }
    return PT_OK;
}

pt_result pt_take_over(pt_context *context, const void *bytes, size_t size)
{
    PT_CALL(context);
    PT_NEED(bytes);
    return pt_archive_outcome(call, "the state", load_context(call, bytes, size));
}
