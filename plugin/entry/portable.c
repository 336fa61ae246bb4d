#include "entry/portable.h"

#include "entry/geometry.h"
#include "entry/transfer.h"
#include "geometry/asset_archive.h"
#include "world/snapshot/portable.h"
#include "world/snapshot/rollback.h"

static bool write_geometry(pt_writer *writer, const pt_world_state *world, pt_map *written)
{
    for (uint32_t body = 0; body < world->bodies.colliders.count; ++body) {
        const pt_collider *collider = &world->bodies.colliders.items[body];
        for (uint32_t i = 0; i < collider->part_count; ++i) {
            const pt_asset *asset = pt_collider_parts(collider)[i].shape.asset;
            if (!asset || pt_map_get(written, asset->listing.handle)) {
                continue;
            }
            if (!pt_map_reserve(&world->runtime->allocator, written, 1)) {
                return false;
            }
            pt_map_set(written, asset->listing.handle, 1);
            const size_t group = pt_write_group(writer, "geometry");
            pt_asset_write(writer, asset);
            pt_write_end(writer, group);
        }
    }
    return true;
}

static pt_result write_world(pt_call *call, pt_writer *writer, const void *world)
{
    pt_map written = {0};
    bool enough = write_geometry(writer, world, &written);
    pt_free_array(&call->context->runtime.allocator, &written.entries);
    const size_t group = pt_write_group(writer, "world");
    enough = enough && pt_world_write(writer, world);
    pt_write_end(writer, group);
    return enough ? PT_OK : pt_fail_memory(&call->error);
}

pt_result pt_serialize(pt_context *context, pt_world handle, void *bytes, size_t capacity, size_t *size)
{
    PT_WORLD_CALL(context, handle);
    return pt_export_archive(call, write_world, world, bytes, capacity, size);
}

/* What has been read, apart from any object of the context's. It owns a share of each asset. */
typedef struct contents {
    PT_ARRAY(pt_asset *) assets;
    pt_map places; /* By saved handle: the place in `assets`, plus one. */
    pt_world_state *world;
} contents;

static const pt_asset *find_asset(void *user, pt_geometry handle)
{
    const contents *read = user;
    const uint32_t place = pt_map_get(&read->places, handle);
    return place ? read->assets.items[place - 1] : NULL;
}

static pt_result read_contents(pt_call *call, const void *bytes, size_t size, contents *read)
{
    const pt_reader reader = {&call->context->runtime.allocator, &call->error, 1};
    pt_chunk root;
    PT_TRY(pt_archive_open(bytes, size, &root, &call->error));
    const pt_chunk world = pt_chunk_find(root, "world");
    PT_REQUIRE(&reader, world.bytes, "it holds no world");
    for (pt_chunk chunk; pt_chunk_next(&root, &chunk);) {
        if (!pt_chunk_is(&chunk, "geometry")) {
            continue;
        }
        if (!pt_reserve_more(reader.allocator, &read->assets, 1) ||
            !pt_map_reserve(reader.allocator, &read->places, 1)) {
            return pt_fail_memory(&call->error);
        }
        pt_asset *asset = NULL;
        PT_TRY(pt_asset_read(&reader, chunk, &asset));
        pt_append(&read->assets) = asset;
        PT_REQUIRE(&reader, asset->listing.handle, "a geometry has no handle");
        pt_map_set(&read->places, asset->listing.handle, read->assets.count);
    }
    return pt_world_read(&call->context->runtime, world, (pt_asset_finder){find_asset, read}, &read->world,
                         &call->error);
}

pt_result pt_check_same_unit(pt_call *call, const pt_world_state *world, const pt_world_state *saved)
{
    return saved->settings.units_per_metre == world->settings.units_per_metre
               ? PT_OK
               : pt_fail(&call->error, PT_ERROR_ARGUMENT, "the snapshot's units_per_metre is %g, but the world's is %g",
                         saved->settings.units_per_metre, world->settings.units_per_metre);
}

static pt_result adopt(pt_call *call, const contents *read, pt_world_state *world)
{
    PT_TRY(pt_check_same_unit(call, world, read->world));
    for (uint32_t i = 0; i < read->assets.count; ++i) {
        pt_geometry handle = 0;
        pt_asset_retain(read->assets.items[i]);
        PT_TRY(pt_add_geometry(call, read->assets.items[i], &handle));
        pt_disclaim_geometry(read->assets.items[i]);
    }
    PT_TRY(pt_begin_restore(call, world));
    return pt_world_copy(world, read->world) ? PT_OK : pt_fail_memory(&call->error);
}

pt_result pt_deserialize(pt_context *context, pt_world handle, const void *bytes, size_t size)
{
    PT_WORLD_CALL(context, handle);
    PT_NEED(bytes);
    contents read = {0};
    pt_result result = pt_archive_outcome(call, "the snapshot", read_contents(call, bytes, size, &read));
    if (read.world) {
        result = adopt(call, &read, world);
        pt_world_destroy(read.world);
    }
    for (uint32_t i = 0; i < read.assets.count; ++i) {
        pt_asset_release(read.assets.items[i]);
    }
    pt_free_array(&call->context->runtime.allocator, &read.assets);
    pt_free_array(&call->context->runtime.allocator, &read.places.entries);
    return result;
}
