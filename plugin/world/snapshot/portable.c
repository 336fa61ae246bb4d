#include "world/snapshot/portable.h"

#include "bodies/settings.h"
#include "world/snapshot/rebuild.h"
#include "world/snapshot/state.h"

typedef struct shape_row {
    uint32_t body;
    pt_shape_settings settings;
} shape_row;

/* What a world's own layout cannot give: shapes go as a host would describe them, in order of body. */
typedef struct outline {
    pt_world handle;
    float units_per_metre;
    PT_ARRAY(shape_row) shapes;
} outline;

#define PT_LAYOUT_OF shape_row
static const pt_layout shape_layout =
    PT_LAYOUT(PT_SAVED(body), PT_SAVED_FIELDS(settings, pt_shape_fields), PT_SAVED(settings.geometry));
#undef PT_LAYOUT_OF

#define PT_LAYOUT_OF outline
static const pt_layout head_layout = PT_LAYOUT(PT_SAVED(handle), PT_SAVED(units_per_metre));
static const pt_layout shapes_layout = PT_LAYOUT(PT_SAVED_ARRAY(shapes, PT_ITEMS(shape_layout)));
#undef PT_LAYOUT_OF

bool pt_world_write(pt_writer *writer, const pt_world_state *world)
{
    const pt_allocator *allocator = &world->runtime->allocator;
    outline whole = {.handle = world->handle, .units_per_metre = world->settings.units_per_metre};
    bool enough = true;
    for (uint32_t body = 0; body < world->bodies.colliders.count && enough; ++body) {
        const pt_collider *collider = &world->bodies.colliders.items[body];
        enough = pt_reserve_more(allocator, &whole.shapes, collider->part_count);
        for (uint32_t i = 0; i < collider->part_count && enough; ++i) {
            shape_row row = {.body = body};
            pt_part_to_settings(&pt_collider_parts(collider)[i], &row.settings);
            pt_append(&whole.shapes) = row;
        }
    }
    pt_write_struct(writer, &head_layout, &whole);
    pt_write_struct(writer, &pt_world_layout, world);
    pt_write_struct(writer, &shapes_layout, &whole);
    pt_free_array(allocator, &whole.shapes);
    return enough;
}

static pt_result make_part(const pt_reader *reader, const pt_shape_settings *shape, pt_asset_finder assets,
                           pt_part *part)
{
    PT_TRY(pt_shape_fields.check(shape, reader->error));
    const pt_asset *asset = NULL;
    if (pt_type_has_asset(shape->type)) {
        asset = assets.find(assets.user, shape->geometry);
        PT_REQUIRE(reader, asset && asset->kind == shape->type, "a shape's geometry is missing");
    }
    *part = pt_part_from_settings(shape, asset);
    return asset ? pt_check_scaled_asset(&part->shape, reader->error) : PT_OK;
}

static pt_result make_colliders(const pt_reader *reader, const outline *whole, pt_asset_finder assets, pt_part *parts,
                                pt_bodies *bodies)
{
    const shape_row *rows = whole->shapes.items;
    for (uint32_t first = 0, end = 0, last_body = PT_WORLD_BODY; first < whole->shapes.count; first = end) {
        const uint32_t body = rows[first].body;
        PT_REQUIRE(reader, body > last_body && pt_slot_is_live(&bodies->slots, body), "shape %u has no body", first);
        for (; end < whole->shapes.count && rows[end].body == body; ++end) {
            PT_REQUIRE(reader, end - first < PT_MAX_SHAPES, "body %u has too many shapes", body);
            PT_TRY(make_part(reader, &rows[end].settings, assets, &parts[end - first]));
        }
        PT_TRY(pt_check_parts_for(bodies->records.items[body].settings.type, parts, end - first, reader->error));
        pt_collider collider;
        if (!pt_collider_create(&collider, reader->allocator, parts, end - first)) {
            return pt_fail_memory(reader->error);
        }
        bodies->colliders.items[body] = collider;
        last_body = body;
    }
    return PT_OK;
}

static pt_result read_shapes(const pt_reader *reader, pt_chunk group, pt_asset_finder assets, pt_bodies *bodies)
{
    outline whole = {0};
    pt_result result = pt_read_struct(reader, group, &shapes_layout, &whole);
    const size_t size = pt_min_u32(whole.shapes.count, PT_MAX_SHAPES) * sizeof(pt_part);
    pt_part *parts = result == PT_OK ? pt_allocate(reader->allocator, size) : NULL;
    if (result == PT_OK) {
        result = parts ? make_colliders(reader, &whole, assets, parts, bodies) : pt_fail_memory(reader->error);
    }
    pt_release(reader->allocator, parts, size);
    pt_free_array(reader->allocator, &whole.shapes);
    return result;
}

static pt_result fill(const pt_reader *reader, pt_chunk group, pt_asset_finder assets, pt_world_state *world)
{
    PT_TRY(pt_read_struct(reader, group, &pt_world_layout, world));
    PT_REQUIRE(reader, world->settings.units_per_metre == reader->units_per_metre, "it has two units of length");
    PT_TRY(read_shapes(reader, group, assets, &world->bodies));
    PT_TRY(pt_rebuild_bodies(reader, world));
    PT_TRY(pt_rebuild_joints(reader, world));
    return pt_rebuild_collision(reader, world);
}

pt_result pt_world_read(const pt_runtime *runtime, pt_chunk group, pt_asset_finder assets, pt_world_state **world,
                        pt_error *error)
{
    pt_reader reader = {&runtime->allocator, error, 1};
    outline head = {0};
    PT_TRY(pt_read_struct(&reader, group, &head_layout, &head));
    pt_world_settings settings;
    pt_fields_defaults(&pt_world_fields, 1, &settings);
    PT_TRY(pt_fields_write(&pt_world_fields, &settings, &(pt_setting){"units_per_metre", {head.units_per_metre}}, 1,
                           error));
    reader.units_per_metre = head.units_per_metre;
    pt_world_state *made = pt_world_create(runtime, &settings);
    if (!made) {
        return pt_fail_memory(error);
    }
    const pt_result result = fill(&reader, group, assets, made);
    if (result != PT_OK) {
        pt_world_destroy(made);
        return result;
    }
    made->handle = head.handle;
    made->owner = pt_owner_of(head.handle);
    *world = made;
    return PT_OK;
}
