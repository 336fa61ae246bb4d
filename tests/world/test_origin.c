#include "support/stage.h"

enum { BODIES = 5 };

/* A sleeping stack, a pendulum, a steered platform and a falling ball, all round x = 64. */
static void build(const stage *s, pt_body bodies[BODIES])
{
    add_floor(s);
    bodies[0] = add_crate(s, 64, 0.5F, 0);
    bodies[1] = add_crate(s, 64, 1.5F, 0);
    bodies[2] = add_body(s, sphere_shape(0.1F), {"position", {65, 5, 5}});
    add_joint(s, PT_JOINT_POINT, 0, bodies[2], pt_vec3(64, 5, 5));
    bodies[3] = add_body(s, box_shape(1, 1, 1), {"type", {PT_BODY_KINEMATIC}}, {"position", {64, 5, -5}});
    bodies[4] = add_body(s, sphere_shape(0.25F), {"position", {64, 12, 0}}, {"mass", {1}});
    run_ticks(s, 60);
    CALL(s, body.move_to, &bodies[3], 1, &(pt_pose){{65, 5, -5}, {0, 0, 0, 1}});
}

static void test_shifted_world_moves_as_it_would_have(void **state)
{
    stage *stages[2] = {*state, open_stage(NULL)};
    pt_body bodies[2][BODIES];
    build(stages[0], bodies[0]);
    build(stages[1], bodies[1]);
    const float origin[3] = {64, -300, 8};
    CALL(stages[1], world.shift_origin, stages[1]->world, origin);
    for (int tick = 0; tick < 120; ++tick) {
        run_ticks(stages[0], 1);
        run_ticks(stages[1], 1);
        for (int i = 0; i < BODIES; ++i) {
            const vec3s unshifted = glms_vec3_add(position_of(stages[1], bodies[1][i]), pt_vec3_load(origin));
            assert_below(glms_vec3_distance(unshifted, position_of(stages[0], bodies[0][i])), 0.005);
        }
        if (tick < 10) {
            assert_true(info_of(stages[1], bodies[1][0]).sleeping);
            assert_int_equal(statistics_of(stages[1]).contacts_created + statistics_of(stages[1]).contacts_pruned, 0);
        }
    }
    assert_near(position_of(stages[1], bodies[1][4]).y, 302.25, 0.01);
    close_stage(stages[1]);
}

static void test_shift_gives_back_precision_far_from_the_origin(void **state)
{
    const stage *s = *state;
    SET(s, s->world, {"gravity", {0}});
    const pt_body probe = add_body(s, sphere_shape(1), {"position", {1e6, 0, 0}}, {"linear_velocity", {0.1, 0, 0}});
    CALL(s, world.shift_origin, s->world, (float[]){1e6F, 0, 0});
    run_ticks(s, 60);
    assert_near(position_of(s, probe).x, 0.1, 1e-5);
    assert_refused(s, PT_ERROR_ARGUMENT, "origin is not finite", world.shift_origin, s->world, (float[]){0, NAN, 0});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_shifted_world_moves_as_it_would_have),
        STAGE_TEST(test_shift_gives_back_precision_far_from_the_origin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
