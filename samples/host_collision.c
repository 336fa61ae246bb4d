/* A chain and a ragdoll in a level that Pintle never sees: host_collision PLUGIN ragdoll.prefab.json
 * The level here is a formula for hills. In a game it is the engine's own collision system. */
#include "pintle/scene.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { LINKS = 16, MOST_BODIES = 64, MOST_CONTACTS = 8 * MOST_BODIES, TICKS = 360 };
#define STEP (1.0F / 60)

typedef struct game {
    pt_library *pt;
    pt_world world;
    pt_host_contact contacts[MOST_CONTACTS];
    uint32_t contact_count;
    float deepest;
} game;

static void check(const game *g, pt_result result)
{
    if (result != PT_OK) {
        (void)fprintf(stderr, "%s\n", g->pt->core.last_error(g->pt->context));
        exit(1);
    }
}
#define CALL(g, function, ...) check(g, (g)->pt->function((g)->pt->context, __VA_ARGS__))

/* How far a point is above the hills, and their normal there. */
static float measure_level(const float point[3], float normal[3])
{
    const float x = point[0], z = point[2], height = 0.2F * sinf(x) * cosf(z);
    const float slope[3] = {-0.2F * cosf(x) * cosf(z), 1, 0.2F * sinf(x) * sinf(z)};
    const float length = sqrtf(slope[0] * slope[0] + 1 + slope[2] * slope[2]);
    for (int i = 0; i < 3; ++i) {
        normal[i] = slope[i] / length;
    }
    return (point[1] - height) / length;
}

static void transform(const float position[3], const float q[4], float point[3])
{
    float twice[3];
    for (int i = 0; i < 3; ++i) {
        twice[i] = 2 * (q[(i + 1) % 3] * point[(i + 2) % 3] - q[(i + 2) % 3] * point[(i + 1) % 3]);
    }
    for (int i = 0; i < 3; ++i) {
        point[i] +=
            position[i] + q[3] * twice[i] + q[(i + 1) % 3] * twice[(i + 2) % 3] - q[(i + 2) % 3] * twice[(i + 1) % 3];
    }
}

/* A gap that is still open only stops the body from closing it too fast, so report those too. */
static void collide_ball(game *g, pt_body body, uint32_t id, const float center[3], float radius)
{
    pt_host_contact contact = {.body = body, .id = id, .point_count = 1, .friction = 0.7F};
    const float gap = measure_level(center, contact.normal) - radius;
    if (gap < 0.25F && g->contact_count < MOST_CONTACTS) {
        for (int i = 0; i < 3; ++i) {
            contact.points[0].position[i] = center[i] - radius * contact.normal[i];
        }
        contact.points[0].separation = gap;
        g->contacts[g->contact_count++] = contact;
        g->deepest = fmaxf(g->deepest, -gap);
    }
}

/* A box is tested at its corners, and a capsule or sphere at the ends of its axis. */
static void collide_body(game *g, pt_body body)
{
    pt_body_state state;
    pt_shape_settings shape = {.struct_size = sizeof shape};
    CALL(g, body.get_states, &body, 1, &state);
    CALL(g, body.get_shape, body, 0, &shape);
    const bool box = shape.type == PT_SHAPE_BOX, capsule = shape.type == PT_SHAPE_CAPSULE;
    const float axis[3] = {0, capsule ? shape.half_height : 0, 0}, *half = box ? shape.half_extents : axis;
    for (uint32_t id = 0; id < (box ? 8U : capsule ? 2U : 1U); ++id) {
        float point[3] = {id & 2U ? half[0] : -half[0], id & 1U ? half[1] : -half[1], id & 4U ? half[2] : -half[2]};
        transform(shape.position, shape.rotation, point);
        transform(state.position, state.rotation, point);
        collide_ball(g, body, id, point, box ? 0 : shape.radius);
    }
}

/* It starts level, and is long enough to end on the ground. */
static void hang_chain(const game *g)
{
    pt_shape_settings shape;
    CALL(g, body.shape_defaults, g->world, &shape, sizeof shape);
    shape.radius = 0.08F;
    pt_joint_settings joint = {.struct_size = sizeof joint, .type = PT_JOINT_POINT};
    for (int i = 0; i < LINKS; ++i) {
        const float x = 0.2F * (float)i;
        const pt_body_state state = {.position = {x + 0.1F, 2, 4}, .rotation = {0, 0, 0, 1}};
        joint.parent = joint.child;
        joint.frame = (pt_pose){.position = {x, 2, 4}};
        CALL(g, body.create, g->world, NULL, &state, &shape, 1, &joint.child);
        CALL(g, joint.create, &joint, NULL, &(pt_joint){0});
    }
}

/* Gives the upward force of the level on the bodies; the level could be pushed back by as much. */
static float step(game *g)
{
    pt_body bodies[MOST_BODIES];
    uint32_t count = 0;
    CALL(g, body.list, g->world, bodies, MOST_BODIES, &count);
    g->contact_count = 0;
    g->deepest = 0;
    for (uint32_t i = 0; i < count && i < MOST_BODIES; ++i) {
        collide_body(g, bodies[i]);
    }
    CALL(g, contact.supply, g->world, g->contacts, g->contact_count);
    CALL(g, world.step, g->world, STEP);

    pt_host_impulse impulses[MOST_CONTACTS];
    CALL(g, contact.supplied_impulses, g->world, impulses, MOST_CONTACTS, &count);
    float upward = 0;
    for (uint32_t i = 0; i < count; ++i) {
        upward += impulses[i].normal[0] * g->contacts[i].normal[1] + impulses[i].friction[1];
    }
    return upward / STEP;
}

int main(int argc, char **argv)
{
    game g = {0};
    pt_message why = {"usage: host_collision PLUGIN RAGDOLL_PREFAB"};
    if (argc != 3 || pt_load(argv[1], NULL, &g.pt, &why) != PT_OK) {
        (void)fprintf(stderr, "%s\n", why.text);
        return 2;
    }
    pt_scene *scene = NULL;
    const pt_placement drop = {.name = "ragdoll", .pose = {{0, 1, 0}, {0.2F, 0, 0.1F, 1}}};
    const bool failed = pt_scene_create(g.pt, NULL, &scene) || pt_scene_load_prefab(scene, "ragdoll", argv[2]) ||
                        pt_scene_spawn(scene, "ragdoll", &drop, NULL, NULL);
    if (failed) {
        (void)fprintf(stderr, "%s\n", pt_scene_errors(scene));
    } else {
        g.world = pt_scene_world(scene);
        hang_chain(&g);
        for (int tick = 1; tick <= TICKS; ++tick) {
            const float load = step(&g);
            if (tick % 60 == 0) {
                printf("%d s: the level carries %.0f N through %u contacts, the deepest %.1f mm in\n", tick / 60, load,
                       g.contact_count, 1000 * g.deepest);
            }
        }
    }
    pt_scene_destroy(scene);
    pt_unload(g.pt);
    return failed;
}
