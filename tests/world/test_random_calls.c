/* Any mix of good calls leaves a world sound, and the same mix leaves the same world. */
#include "support/stage.h"
#include "world/world.h"

enum { BODIES = 16 };

typedef struct game {
    const stage *s;
    uint64_t seed;
    pt_body bodies[BODIES];
    uint32_t touches;
} game;

static vec3s random_vector(game *g, float size)
{
    vec3s v;
    for (int axis = 0; axis < 3; ++axis) {
        v.raw[axis] = random_between(&g->seed, -size, size);
    }
    return v;
}

static pt_setting random_setting(game *g)
{
    static const struct {
        const char *name;
        uint32_t choices;
        float size;
    } fields[] = {
        {"type", 3, 0},
        {"enabled", 2, 0},
        {"sensor", 2, 0},
        {"report_contacts", 2, 0},
        {"collision_mask", 4, 0},
        {"collision_layer", 4, 0},
        {"lock_linear_y", 2, 0},
        {"lock_angular_x", 2, 0},
        {"continuous", 2, 0},
        {"mass", 1000, 0},
        {"restitution", 2, 0},
        {"override_center_of_mass", 2, 0},
        {"position", 0, 2},
        {"linear_velocity", 0, 9},
        {"angular_velocity", 0, 9},
        {"center_of_mass", 0, 0.3F},
        {"surface_velocity", 0, 1},
    };
    const uint32_t i = random_below(&g->seed, sizeof fields / sizeof *fields);
    const vec3s v = random_vector(g, fields[i].size);
    return fields[i].choices ? (pt_setting){fields[i].name, {random_below(&g->seed, fields[i].choices)}}
                             : (pt_setting){fields[i].name, {v.x, v.y + (fields[i].size == 2 ? 2 : 0), v.z}};
}

static void give_random_shapes(game *g, pt_body body)
{
    const pt_shape_settings shapes[] = {sphere_shape(0.4F), shape_at(box_shape(0.3F, 0.4F, 0.5F), 0.3F, 0, 0),
                                        capsule_shape(0.2F, 0.5F), box_shape(0.5F, 0.2F, 0.5F), sphere_shape(0.2F)};
    const uint32_t first = random_below(&g->seed, 4), count = random_below(&g->seed, 3);
    CALL(g->s, body.set_shapes, body, shapes + first, count);
}

static pt_body add_random_body(game *g)
{
    const vec3s at = random_vector(g, 1.5F);
    const pt_body body = add_crate(g->s, at.x, at.y + 2, at.z);
    SET(g->s, body, {"report_contacts", {random_below(&g->seed, 2)}});
    return body;
}

static void call_on_two(game *g, uint32_t choice, pt_body a, pt_body b)
{
    const stage *s = g->s;
    if (choice < 2) {
        CALL(s, body.set_exception, a, b, choice);
    } else if (choice == 2) {
        SET(s, add_joint(s, random_below(&g->seed, PT_JOINT_GENERIC), a, b, position_of(s, b)),
            {"disable_collision", {true}}, {"linear_breakable", {true}}, {"linear_break_threshold", {2000}});
    } else {
        pt_host_contact contact = {a, choice == 3 ? b : 0, .point_count = 1, .normal = {0, 1, 0}, .friction = 1};
        pt_vec3_store(contact.points[0].position, position_of(s, a));
        CALL(s, contact.supply, s->world, (pt_host_contact[]){contact, contact}, 2);
    }
}

static void make_random_call(game *g)
{
    const stage *s = g->s;
    const uint32_t index = random_below(&g->seed, BODIES), choice = random_below(&g->seed, 24);
    const pt_body body = g->bodies[index];
    const vec3s v = random_vector(g, 1);
    if (choice < 5) {
        call_on_two(g, choice, body, g->bodies[(index + 1 + random_below(&g->seed, BODIES - 1)) % BODIES]);
    } else if (choice < 8) {
        CALL(s, body.destroy, body);
        g->bodies[index] = add_random_body(g);
    } else if (choice < 11) {
        CALL(s, body.set_sleeping, body, choice > 8);
    } else if (choice == 11) {
        give_random_shapes(g, body);
    } else if (choice == 12 && get_field(s, body, "type") == PT_BODY_KINEMATIC) {
        CALL(s, body.move_to, &body, 1, &(pt_pose){{v.x, v.y + 2, v.z}, {v.x, v.y, v.z, 1}});
    } else if (choice < 15) {
        CALL(s, body.push, &(pt_push){body, index % 4, .linear = {v.x, v.y, v.z}}, 1);
    } else if (choice == 15 && index == 0) {
        CALL(s, contact.clear, s->world);
    } else if (choice == 15 && index < 3) {
        SET(s, s->world, {"mask_rule", {index - 1}});
    } else if (choice == 15 && index == 3) {
        CALL(s, world.shift_origin, s->world, (float[]){v.x, 0, v.z});
    } else {
        const pt_setting setting = random_setting(g);
        SET(s, body, setting);
    }
}

/* No sleeper is solved, and no awake body goes without a contact that it has. */
static void check_contacts(const pt_world_state *world)
{
    const pt_collision *collision = &world->collision;
    for (uint32_t slot = 0; slot < collision->contacts.generations.count; ++slot) {
        if (!pt_slot_is_live(&collision->contacts, slot)) {
            continue;
        }
        const pt_contact_record *contact = pt_contact_at(collision, slot);
        for (int side = 0; side < 2; ++side) {
            const uint32_t body = collision->pairs.links.items[contact->pair].node[side];
            if (body != PT_NONE && pt_body_is(&world->bodies, body, PT_MARK_DYNAMIC) &&
                !pt_body_is(&world->bodies, body, PT_MARK_WAKING)) {
                assert_int_equal(pt_body_is(&world->bodies, body, PT_MARK_AWAKE), contact->active_index != PT_NONE);
            }
        }
    }
}

static void step_and_check(game *g)
{
    const stage *s = g->s;
    run_ticks(s, 1);
    g->touches += count_events(s, PT_EVENT_CONTACT_BEGIN, NULL) - count_events(s, PT_EVENT_CONTACT_END, NULL);
    assert_int_equal(g->touches, inside(s)->collision.touching_count);
    check_contacts(inside(s));
    for (int i = 0; i < BODIES; ++i) {
        assert_below(glms_vec3_norm(position_of(s, g->bodies[i])), 1e5);
        assert_near(pt_quat_dot(rotation_of(s, g->bodies[i]), rotation_of(s, g->bodies[i])), 1, 1e-4);
    }
}

static uint64_t play(uint64_t seed, uint32_t lanes)
{
    stage *s = open_stage(&(pt_host){.threads = 1, .lanes = lanes});
    game g = {.s = s, .seed = seed};
    SET(s, s->world, {"sleep_time", {0.05}}, {"sleep_speed", {0.5}});
    add_floor(s);
    for (int i = 0; i < BODIES; ++i) {
        g.bodies[i] = add_random_body(&g);
    }
    for (int tick = 0; tick < 300; ++tick) {
        for (uint32_t calls = tick % 50 < 35 ? random_below(&g.seed, 4) : 0; calls > 0; --calls) {
            make_random_call(&g);
        }
        step_and_check(&g);
    }
    const uint64_t hash = hash_of(s);
    close_stage(s);
    return hash;
}

static void test_random_calls_keep_the_world_sound_and_repeatable(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 12; ++seed) {
        assert_int_equal(play(seed, 0), play(seed, 4));
    }
}

/* Sizes and masses from all over their ranges, thrown at each other and the floor. */
static void test_extreme_bodies_stay_finite(void **state)
{
    stage *s = *state;
    for (uint64_t round = 0, seed = 6; round < 300; ++round) {
        add_floor(s);
        pt_body bodies[3];
        for (int i = 0; i < 3; ++i) {
            const float size = powf(10, random_between(&seed, -4.9F, 6)),
                        width = powf(10, random_between(&seed, -4.9F, 2));
            const float mass = powf(10, random_between(&seed, -8.9F, 11.9F)),
                        speed = powf(10, random_between(&seed, -3, 8));
            const pt_shape_settings shapes[] = {sphere_shape(size), capsule_shape(width, size),
                                                box_shape(size, width, width)};
            bodies[i] = add_body(s, shapes[(round + i) % 3], {"mass", {round % 2 ? mass : 0}},
                                 {"position", {0, width, 0}}, {"rotation", {0.1 * i, 0.2, 0, 1}},
                                 {"linear_velocity", {speed, -speed, 0}}, {"angular_velocity", {5, 6, 7}});
        }
        run_ticks(s, 20);
        for (int i = 0; i < 3; ++i) {
            assert_below(glms_vec3_norm(position_of(s, bodies[i])), 1e9);
            assert_below(glms_vec3_norm(spin_of(s, bodies[i])), 201);
        }
        CALL(s, world.destroy, s->world);
        CALL(s, world.create, NULL, &s->world);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_random_calls_keep_the_world_sound_and_repeatable),
        STAGE_TEST(test_extreme_bodies_stay_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
