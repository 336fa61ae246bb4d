/* Pintle, through its ABI, with queries in batches. */
#include "engine.h"
#include "pintle/loader.h"
#include "support/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BATCH = 64 };

static pt_library *pt;
static pt_world world;
static pt_body *bodies;
static uint32_t body_count;

static void require(bool condition, const char *message)
{
    if (!condition) {
        (void)fprintf(stderr, "%s\n", message);
        exit(2);
    }
}

#define CALL(function, ...) \
    (pt->function(pt->context, __VA_ARGS__) == PT_OK ? (void)0 : require(false, pt->core.last_error(pt->context)))

static void open_level(uint32_t most_bodies)
{
    pt_message message;
    require(pt_load_in_place(PLUGIN_PATH, &(pt_host){.struct_size = sizeof(pt_host), .threads = 1}, &pt, &message) ==
                PT_OK,
            message.text);
    CALL(world.create, NULL, &world);
    bodies = calloc(most_bodies, sizeof *bodies);
    require(bodies, "out of memory");
    body_count = 0;
}

static void close_level(void)
{
    pt_unload(pt);
    free(bodies);
}

static pt_shape_settings shape_of(uint32_t type, float radius, float half_height)
{
    pt_shape_settings shape;
    CALL(body.shape_defaults, world, &shape, sizeof shape);
    shape.type = type;
    shape.radius = shape.half_extents[0] = shape.half_extents[1] = shape.half_extents[2] = radius;
    shape.half_height = half_height;
    return shape;
}

static void add_terrain(const terrain *ground)
{
    const pt_mesh_data data = {sizeof data, ground->vertex_count, ground->triangle_count,
                               false,       ground->vertices,     ground->indices};
    pt_shape_settings shape = shape_of(PT_SHAPE_MESH, 0, 0);
    CALL(geometry.create_mesh, &data, &shape.geometry);
    pt_body_settings settings;
    CALL(body.defaults, world, &settings, sizeof settings);
    settings.type = PT_BODY_STATIC;
    pt_body body = 0;
    CALL(body.create, world, &settings, NULL, &shape, 1, &body);
}

static void add_bodies(const placement *placements, uint32_t count)
{
    const pt_shape_settings shapes[BODY_KINDS] = {shape_of(PT_SHAPE_BOX, BODY_RADIUS, 0),
                                                  shape_of(PT_SHAPE_SPHERE, BODY_RADIUS, 0),
                                                  shape_of(PT_SHAPE_CAPSULE, BODY_RADIUS, BODY_RADIUS)};
    pt_body_settings settings;
    CALL(body.defaults, world, &settings, sizeof settings);
    for (const placement *p = placements; p < placements + count; ++p, ++body_count) {
        pt_body_state state = {0};
        memcpy(state.position, p->position, sizeof state.position);
        memcpy(state.rotation, p->rotation, sizeof state.rotation);
        settings.allow_sleep = p->asleep;
        CALL(body.create, world, &settings, &state, &shapes[p->kind], 1, &bodies[body_count]);
        if (p->asleep) {
            CALL(body.set_sleeping, bodies[body_count], true);
        }
    }
}

static void remove_bodies(void)
{
    for (uint32_t i = 0; i < body_count; ++i) {
        CALL(body.destroy, bodies[i]);
    }
    body_count = 0;
}

static void step(void)
{
    CALL(world.step, world, 1.0F / 60);
}

/* Any step tidies the trees, and this one is too short to move anything. */
static void optimize(void)
{
    CALL(world.step, world, 1e-6F);
}

static void cast_paths(const pt_shape_settings *shape, const path *paths, uint32_t count, float *fractions)
{
    for (uint32_t first = 0; first < count; first += BATCH) {
        const uint32_t size = count - first < BATCH ? count - first : BATCH;
        pt_hit hits[BATCH];
        pt_cast casts[BATCH];
        for (uint32_t i = 0; i < size && shape; ++i) {
            casts[i] = (pt_cast){.from.rotation = {0, 0, 0, 1}};
            memcpy(casts[i].from.position, paths[first + i].origin, sizeof casts[i].from.position);
            memcpy(casts[i].travel, paths[first + i].travel, sizeof casts[i].travel);
        }
        if (shape) {
            CALL(query.casts, world, shape, casts, size, NULL, hits);
        } else {
            CALL(query.rays, world, (const pt_ray *)(paths + first), size, NULL, hits);
        }
        for (uint32_t i = 0; i < size; ++i) {
            fractions[first + i] = hits[i].fraction;
        }
    }
}

static void cast_rays(const path *paths, uint32_t count, float *fractions)
{
    cast_paths(NULL, paths, count, fractions);
}

static void cast_capsules(const path *paths, uint32_t count, float *fractions)
{
    const pt_shape_settings capsule = shape_of(PT_SHAPE_CAPSULE, CAST_RADIUS, CAST_HALF_HEIGHT);
    cast_paths(&capsule, paths, count, fractions);
}

const engine pintle_engine = {"pintle",      open_level, close_level, add_terrain, add_bodies,
                              remove_bodies, optimize,   step,        cast_rays,   cast_capsules};
