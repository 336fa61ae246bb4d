#include "snapshots/observe.h"

#include "base/hash.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST = 1024 };

static uint64_t hash_contacts(const stage *s, uint64_t hash)
{
    pt_handle ids[MOST];
    uint32_t count = 0;
    CALL(s, contact.list_pairs, s->world, ids, MOST, &count);
    assert_in_range(count, 0, MOST);
    hash = pt_hash_words(hash, ids, count * sizeof *ids);
    CALL(s, contact.list, s->world, PT_CONTACTS_STANDARD, ids, MOST, &count);
    hash = pt_hash_words(hash, ids, count * sizeof *ids);
    CALL(s, contact.list, s->world, PT_CONTACTS_ALL, ids, MOST, &count);
    assert_in_range(count, 0, MOST);
    for (uint32_t i = 0; i < count; ++i) {
        pt_contact_info info = {.struct_size = sizeof info};
        CALL(s, contact.get, ids[i], &info);
        hash = pt_hash_add(pt_hash_add(pt_hash_add(hash, ids[i]), info.created_epoch), info.last_epoch);
        hash = pt_hash_words(hash, info.points, info.point_count * sizeof *info.points);
    }
    return hash;
}

uint64_t observe(const stage *s)
{
    pt_world_statistics counts = statistics_of(s);
    counts.contact_block_count = 0; /* Memory is kept, not rewound. */
    uint64_t hash = pt_hash_words(hash_of(s), &counts, offsetof(pt_world_statistics, worst_joint_gap));
    static pt_event events[MOST];
    pt_handle ids[MOST];
    uint32_t count = 0;
    CALL(s, world.events, s->world, events, MOST, &count);
    assert_in_range(count, 0, MOST);
    hash = pt_hash_words(hash, events, count * sizeof *events);
    CALL(s, body.list, s->world, ids, MOST, &count);
    hash = pt_hash_words(hash, ids, count * sizeof *ids);
    CALL(s, body.moved, s->world, ids, NULL, MOST, &count);
    hash = pt_hash_words(hash, ids, count * sizeof *ids);
    CALL(s, joint.list, s->world, ids, MOST, &count);
    return hash_contacts(s, pt_hash_words(hash, ids, count * sizeof *ids));
}

uint64_t observe_ticks(const stage *s, uint32_t count)
{
    uint64_t hash = 0;
    for (uint32_t tick = 0; tick < count; ++tick) {
        run_ticks(s, 1);
        hash = pt_hash_add(hash, observe(s));
    }
    return hash;
}

uint64_t observe_turns(game *g, uint32_t count)
{
    uint64_t hash = 0;
    for (uint32_t turn = 0; turn < count; ++turn) {
        hash = pt_hash_add(hash, observe_ticks(g->s, 1));
        make_random_calls(g);
    }
    return hash;
}

pt_body add_stack(const stage *s, float x)
{
    pt_body top = 0;
    for (int level = 0; level < 5; ++level) {
        top = add_crate(s, x, 0.5F + (float)level, 0);
    }
    return top;
}

static void add_surfaces(const stage *s)
{
    const float vertices[] = {-2, 0, -2, -2, 0, 2, 2, 0.5F, 2, 2, 0.5F, -2}, heights[] = {1, 1, 1, 1, 0, 1, 1, 1, 1};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    pt_geometry mesh = 0, field = 0;
    CALL(s, geometry.create_mesh, &(pt_mesh_data){sizeof(pt_mesh_data), 4, 2, true, vertices, indices}, &mesh);
    CALL(s, geometry.create_height_field,
         &(pt_height_field_data){sizeof(pt_height_field_data), 3, 3, false, heights, (uint8_t[]){0, 0, 0, 1}}, &field);
    add_body(s, geometry_shape(PT_SHAPE_MESH, mesh), {"type", {PT_BODY_STATIC}}, {"position", {10, 1, 0}});
    add_body(s, geometry_shape(PT_SHAPE_HEIGHT_FIELD, field), {"type", {PT_BODY_STATIC}}, {"position", {15, 1, 0}});
    add_body(s, sphere_shape(0.3F), {"position", {14.6, 2.5, -0.2}}, {"report_contacts", {true}});
    CALL(s, geometry.release, mesh);
    CALL(s, geometry.release, field);
}

pt_joint add_fairground(const stage *s)
{
    add_floor(s);
    add_stack(s, 0);
    pt_body limbs[RAGDOLL_BODIES];
    add_ragdoll(s, pt_vec3(4, 0.5F, 0), limbs);
    add_surfaces(s);
    pt_geometry hull = 0;
    CALL(s, geometry.create_hull, (float[]){0.5F, 0, 0.5F, -0.5F, 0, 0.5F, 0, 0, -0.5F, 0, 0.6F, 0}, 4, &hull);
    add_compound(s,
                 (pt_shape_settings[]){geometry_shape(PT_SHAPE_HULL, hull), shape_at(sphere_shape(0.3F), 0.6F, 0, 0)},
                 2, SETTINGS({"position", {10, 2, 0}}, {"report_contacts", {true}}));
    CALL(s, geometry.release, hull);
    add_body(s, box_shape(1, 1, 1), {"type", {PT_BODY_STATIC}}, {"sensor", {true}}, {"position", {4, 0, 0}});

    const pt_joint rope = add_joint(s, PT_JOINT_GENERIC, 0, add_crate(s, -6, 20, 0), pt_vec3(-6, 20, 0));
    SET(s, rope, {"linear_limit.y_motion", {PT_MOTION_LIMITED}}, {"linear_limit.limit", {5}},
        {"linear_breakable", {true}}, {"linear_break_threshold", {500}});
    return rope;
}

pt_snapshot take_snapshot(const stage *s)
{
    pt_snapshot snapshot = 0;
    CALL(s, snapshot.create, &snapshot);
    CALL(s, snapshot.save, snapshot, s->world);
    return snapshot;
}

saved_bytes serialize(const stage *s)
{
    saved_bytes saved = {0};
    CALL(s, snapshot.serialize, s->world, NULL, 0, &saved.size);
    saved.bytes = malloc(saved.size);
    CALL(s, snapshot.serialize, s->world, saved.bytes, saved.size, &saved.size);
    return saved;
}

saved_bytes read_file(const char *path)
{
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    assert_int_equal(fseek(file, 0, SEEK_END), 0);
    saved_bytes read = {.size = (size_t)ftell(file)};
    read.bytes = malloc(read.size);
    rewind(file);
    assert_int_equal(fread(read.bytes, 1, read.size, file), read.size);
    assert_int_equal(fclose(file), 0);
    return read;
}
