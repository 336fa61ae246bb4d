/* Any mix of good calls leaves a world sound, and the same mix leaves the same world. */
#include "world/game.h"
#include "world/world.h"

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
    for (int i = 0; i < GAME_BODIES; ++i) {
        assert_below(glms_vec3_norm(position_of(s, g->bodies[i])), 1e5);
        assert_near(pt_quat_dot(rotation_of(s, g->bodies[i]), rotation_of(s, g->bodies[i])), 1, 1e-4);
    }
}

static uint64_t play(uint64_t seed, uint32_t lanes)
{
    stage *s = open_stage(&(pt_host){.threads = 1, .lanes = lanes});
    game g = start_game(s, seed);
    for (int tick = 0; tick < 300; ++tick) {
        make_random_calls(&g);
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
