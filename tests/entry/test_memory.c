/* Whichever allocation fails, the call says so, nothing leaks, and trying again loses nothing. */
#include "support/stage.h"

enum { BODIES = 12 };

static bool ran_out(stage *s, pt_result result)
{
    if (result != PT_OK) {
        check_result(s, result, PT_ERROR_MEMORY, "out of memory", __FILE__, __LINE__);
        assert_int_not_equal(s->first_refused, 0);
        s->first_refused = 0;
    }
    return result != PT_OK;
}

#define INSIST(s, ...) \
    while (ran_out(s, ATTEMPT(s, __VA_ARGS__))) { \
    }

static void build(stage *s, pt_body bodies[BODIES])
{
    INSIST(s, world.create, NULL, &s->world)
    pt_body_settings settings;
    CALL(s, body.defaults, s->world, &settings, sizeof settings);
    settings.report_contacts = true;
    pt_shape_settings shapes[5];
    for (int i = 0; i < 5; ++i) {
        shapes[i] = shape_at(i ? sphere_shape(0.3F) : box_shape(0.3F, 0.3F, 0.3F), 0, 0, 0.2F * (float)i);
    }
    const pt_shape_settings ground = box_shape(20, 1, 20);
    for (int i = 0; i < BODIES; ++i) {
        settings.type = i ? PT_BODY_DYNAMIC : PT_BODY_KINEMATIC;
        const pt_body_state start = {{0.7F * (float)i, i ? 0.3F + 0.05F * (float)i : -1, 0}, {0, 0, 0, 1}, {0}, {0}};
        INSIST(s, body.create, s->world, &settings, &start, i ? shapes : &ground, i % 4 == 1 ? 5 : 1, &bodies[i])
    }
    for (int i = 2; i < 6; ++i) {
        const pt_joint_settings joint = {sizeof joint, PT_JOINT_POINT, bodies[i - 1], bodies[i],
                                         .frame.position = {0.7F * (float)i, 0.5F, 0}};
        INSIST(s, joint.create, &joint, NULL, &(pt_joint){0})
    }
    settings.type = PT_BODY_STATIC;
    settings.sensor = true;
    INSIST(s, body.create, s->world, &settings, NULL, &ground, 1, &(pt_body){0})
    INSIST(s, body.set_exception, bodies[7], bodies[8], true)
    INSIST(s, body.set_shapes, bodies[10], shapes, 3)
    INSIST(s, body.move_to, bodies, 1, &(pt_pose){{0.001F, -1, 0}, {0, 0, 0, 1}})
}

/* Gives how many allocations it asked for. */
static long run_refusing(long refused, pt_body_state states[BODIES])
{
    stage *s = open_stage(NULL);
    const long before = s->allocations;
    s->first_refused = refused ? before + refused : 0;
    pt_body bodies[BODIES];
    build(s, bodies);
    for (int tick = 0; tick < 30; ++tick) {
        pt_host_contact shelf = {bodies[BODIES - 1], .point_count = 1, .normal = {0, 1, 0}};
        pt_vec3_store(shelf.points[0].position, position_of(s, shelf.body));
        INSIST(s, contact.supply, s->world, &shelf, 1)
        INSIST(s, world.step, s->world, TICK)
    }
    assert_int_equal(statistics_of(s).epoch, 30);
    CALL(s, body.get_states, bodies, BODIES, states);
    const long asked = s->allocations - before;
    close_stage(s);
    return asked;
}

static void test_any_allocation_may_fail(void **state)
{
    (void)state;
    pt_body_state expected[BODIES], states[BODIES];
    const long count = run_refusing(0, expected);
    for (long refused = 1; refused <= count; ++refused) {
        run_refusing(refused, states);
        for (int i = 0; i < BODIES; ++i) {
            assert_below(glms_vec3_distance(pt_vec3_load(states[i].position), pt_vec3_load(expected[i].position)),
                         0.01);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
