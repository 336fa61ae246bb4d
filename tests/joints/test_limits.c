#include "joints/lab.h"

#define ANGLE_TOLERANCE (0.1F * DEGREE)

/* The child starts `distance` along X, as its anchor does if it has one. */
static pt_body tether(stage *s, float distance, bool anchored)
{
    lab_begin(s, WEIGHTLESS);
    const pt_body body = BODY(s, .mass = 1, .at = {{distance, 0, 0}});
    JOINT(s, PT_JOINT_DISTANCE, .child = body, .anchor = anchored ? &(pt_pose){.position = {distance}} : NULL,
          .shorthand = LIST({"min_distance", {1}}, {"max_distance", {2}}));
    run_ticks(s, 120);
    assert_vec3_near(velocity_of(s, body), 0, 0, 0, 1e-3);
    return body;
}

static void test_distance_joint_is_slack_within_its_range_and_pushes_out_to_it(void **state)
{
    assert_vec3_near(position_of(*state, tether(*state, 1.5F, true)), 1.5F, 0, 0, 1e-6);
    assert_vec3_near(position_of(*state, tether(*state, 0, false)), 1, 0, 0, MILLIMETRE);
}

static void test_distance_joint_pushes_out_along_x_in_any_frame(void **state)
{
    stage *s = *state;
    uint64_t seed = 3;
    for (int i = 0; i < 5; ++i) {
        versors frame, turned;
        random_rotation(&seed, frame.raw);
        random_rotation(&seed, turned.raw);
        lab_begin(s, WEIGHTLESS);
        const pt_body post = BODY(s, .fixed = true, .at = {{23, -5, 12}}, .rotation = turned);
        const pt_body ball = BODY(s, .mass = 1, .at = {{20, -7, 11}});
        const pt_joint joint = JOINT(s, PT_JOINT_DISTANCE, post, ball, .at = {{20, -7, 11}}, .rotation = frame,
                                     .shorthand = LIST({"min_distance", {1}}, {"max_distance", {2}}));
        run_ticks(s, 120);
        assert_vec3_near(lab_read(s, joint).offset, 1, 0, 0, MILLIMETRE);
    }
}

static void test_lone_free_swing_turns_right_round_like_a_hinge(void **state)
{
    stage *s = *state;
    uint64_t seed = 5;
    for (int axis = 1; axis < 3; ++axis) {
        versors frame;
        random_rotation(&seed, frame.raw);
        vec3s local = PT_VEC3_ZERO;
        local.raw[axis] = 4;
        const vec3s spin = pt_rotate(frame, local);
        lab_begin(s, WEIGHTLESS);
        const pt_body wheel = BODY(s, .mass = 3, .half = {{0.3F, 0.2F, 0.1F}}, .spin = spin);
        JOINT(s, PT_JOINT_FIXED, .child = wheel, .rotation = frame,
              .fields = LIST({axis == 1 ? "cone_limit.swing2_motion" : "cone_limit.swing1_motion", {PT_MOTION_FREE}}));
        for (int step = 0; step < 200; ++step) {
            run_ticks(s, 1);
            assert_vec3_near(spin_of(s, wheel), spin.x, spin.y, spin.z, 0.04);
        }
    }
}

static void test_two_limited_axes_make_a_disc(void **state)
{
    stage *s = *state;
    lab_begin(s, pt_vec3(7, 7, 0));
    const pt_joint joint =
        JOINT(s, PT_JOINT_GENERIC, .child = BODY(s, .mass = 3),
              .fields = LIST({"linear_limit.x_motion", {PT_MOTION_LIMITED}},
                             {"linear_limit.y_motion", {PT_MOTION_LIMITED}}, {"linear_limit.limit", {0.5}}));
    run_ticks(s, 120);
    assert_vec3_near(lab_read(s, joint).offset, 0.35355F, 0.35355F, 0, MILLIMETRE);
    assert_vec3_near(lab_read(s, joint).force, -21, -21, 0, 0.3);
}

/* A cone of 30 by 60 degrees, whose child starts with this swing and then bears this torque. */
static lab_reading swing_in_cone(stage *s, vec3s swing, vec3s torque)
{
    lab_begin(s, WEIGHTLESS);
    const pt_body body = BODY(s, .mass = 5, .radius = 0.5F);
    pt_pose anchor = {0};
    pt_quat_store(anchor.rotation, pt_quat_from_vector(swing));
    const pt_joint joint = JOINT(s, PT_JOINT_SWING_TWIST, .child = body, .anchor = &anchor,
                                 .shorthand = LIST({"swing1_limit", {30 * DEGREE}}, {"swing2_limit", {60 * DEGREE}}));
    lab_wrench(s, body, torque, 120);
    return lab_read(s, joint);
}

static void test_elliptic_cone_stops_each_swing_at_its_own_limit(void **state)
{
    for (int sign = -1; sign <= 1; sign += 2) {
        const lab_reading about_z = swing_in_cone(*state, PT_VEC3_ZERO, pt_vec3(0, 0, 2.0F * sign));
        assert_near(about_z.swing1, sign * 30 * DEGREE, ANGLE_TOLERANCE);
        assert_vec3_near(about_z.torque, 0, 0, -2.0F * sign, 0.02);
        const lab_reading about_y = swing_in_cone(*state, PT_VEC3_ZERO, pt_vec3(0, 2.0F * sign, 0));
        assert_near(about_y.swing2, sign * 60 * DEGREE, ANGLE_TOLERANCE);
    }
    const lab_reading inside = swing_in_cone(*state, pt_vec3(0, 26 * DEGREE, 26 * DEGREE), PT_VEC3_ZERO);
    assert_near(inside.swing1, 26 * DEGREE, 1e-5);
    assert_near(inside.swing2, 26 * DEGREE, 1e-5);
    const lab_reading outside = swing_in_cone(*state, pt_vec3(0, 28 * DEGREE, 28 * DEGREE), PT_VEC3_ZERO);
    assert_near(hypotf(outside.swing1 / 30, outside.swing2 / 60), DEGREE, ANGLE_TOLERANCE / 30);
}

static void test_hinge_stops_past_half_a_turn_and_past_whole_turns(void **state)
{
    stage *s = *state;
    const float stops[] = {270 * DEGREE, 800 * DEGREE};
    for (size_t i = 0; i < PT_COUNT_OF(stops); ++i) {
        lab_begin(s, WEIGHTLESS);
        const pt_body body = BODY(s, .mass = 5, .radius = 0.5F);
        const pt_joint joint = JOINT(s, PT_JOINT_HINGE, .child = body,
                                     .shorthand = LIST({"limit_mode", {1}}, {"upper_limit", {stops[i]}}));
        assert_near(lab_read(s, joint).twist, 0, 1e-6);
        lab_wrench(s, body, pt_vec3(3, 0, 0), 180);
        assert_near(lab_read(s, joint).twist, stops[i], ANGLE_TOLERANCE);
        lab_wrench(s, body, pt_vec3(-3, 0, 0), 180);
        assert_near(lab_read(s, joint).twist, 0, ANGLE_TOLERANCE);
    }
}

static void test_twist_stops_at_its_limits_while_swung(void **state)
{
    stage *s = *state;
    for (int sign = -1; sign <= 1; sign += 2) {
        lab_begin(s, WEIGHTLESS);
        const pt_body body = BODY(s, .mass = 5, .radius = 0.5F);
        const pt_joint joint = JOINT(s, PT_JOINT_SWING_TWIST, .child = body,
                                     .shorthand = LIST({"lower_twist_limit", {-0.3}}, {"upper_twist_limit", {2.9}}));
        SET(s, body, {"angular_damping", {3}});
        lab_wrench(s, body, pt_vec3(3.0F * sign, 0, 1), 400);
        assert_near(lab_read(s, joint).twist, sign < 0 ? -0.3 : 2.9, ANGLE_TOLERANCE);
    }
}

static void test_soft_limit_sags_by_its_spring_with_or_without_projection(void **state)
{
    stage *s = *state;
    for (int projection = 0; projection < 2; ++projection) {
        lab_begin(s, DOWN);
        const pt_joint joint =
            JOINT(s, PT_JOINT_FIXED, .child = BODY(s, .mass = 10),
                  .fields = LIST({"linear_limit.y_motion", {PT_MOTION_LIMITED}}, {"linear_limit.limit", {0.2}},
                                 {"linear_limit.soft", {1}}, {"linear_limit.stiffness", {1000}},
                                 {"linear_limit.damping", {150}}, {"enable_projection", {projection}}));
        run_ticks(s, 240);
        assert_near(lab_read(s, joint).offset.y, -0.2981, MILLIMETRE);
        assert_within_percent(lab_read(s, joint).force.y, 98.1, 1);
    }
}

static void test_sprung_distance_joint_sags_alike_under_any_mass(void **state)
{
    stage *s = *state;
    const float masses[] = {0.1F, 10, 5000};
    for (size_t i = 0; i < PT_COUNT_OF(masses); ++i) {
        lab_begin(s, DOWN);
        const pt_joint joint =
            JOINT(s, PT_JOINT_DISTANCE, .child = BODY(s, .mass = masses[i]), .shorthand = LIST({"frequency", {2}}));
        run_ticks(s, 300);
        assert_near(lab_read(s, joint).offset.y, -1.0621, MILLIMETRE);
    }
}

/* A slider with a stop at 0.51 m, some time after meeting it. */
static pt_body_state after_stop(stage *s, float speed, const pt_setting *fields)
{
    lab_begin(s, WEIGHTLESS);
    const pt_body body = BODY(s, .mass = 2, .velocity = {{speed, 0, 0}});
    JOINT(s, PT_JOINT_SLIDER, .child = body, .fields = fields,
          .shorthand = LIST({"limit_mode", {1}}, {"lower_limit", {-10}}, {"upper_limit", {0.51}}));
    assert_below(lab_step_worst_gap(s, 100), MILLIMETRE);
    return state_of(s, body);
}

static void test_hard_limit_rebounds_by_its_restitution(void **state)
{
    for (int i = 0; i <= 2; ++i) {
        assert_near(after_stop(*state, 2, LIST({"linear_limit.restitution", {0.5 * i}})).linear_velocity[0], -i,
                    0.01 * (i ? i : 1));
    }
    assert_near(after_stop(*state, 0.4F, LIST({"linear_limit.restitution", {1}})).linear_velocity[0], 0, 0.004);
}

static void test_contact_distance_never_moves_the_stop(void **state)
{
    assert_near(after_stop(*state, 2, LIST({"linear_limit.contact_distance", {0}})).position[0], 0.51, MILLIMETRE);
    assert_near(after_stop(*state, 2, LIST({"linear_limit.contact_distance", {0.2}})).position[0], 0.51, MILLIMETRE);
}

static void test_angular_limits_rebound_by_their_restitution(void **state)
{
    stage *s = *state;
    for (int axis = 0; axis < 3; ++axis) {
        lab_begin(s, WEIGHTLESS);
        lab_body ball = {.mass = 5, .radius = 0.5F};
        ball.spin.raw[axis] = 3;
        const pt_body body = lab_add_body(s, ball);
        JOINT(s, PT_JOINT_SWING_TWIST, .child = body,
              .fields = LIST({"twist_limit.restitution", {0.5}}, {"cone_limit.restitution", {0.5}}));
        run_ticks(s, 45);
        assert_within_percent(spin_of(s, body).raw[axis], -1.5, 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_EACH_PATH(test_distance_joint_is_slack_within_its_range_and_pushes_out_to_it),
        ON_EACH_PATH(test_distance_joint_pushes_out_along_x_in_any_frame),
        ON_EACH_PATH(test_lone_free_swing_turns_right_round_like_a_hinge),
        ON_EACH_PATH(test_two_limited_axes_make_a_disc),
        ON_EACH_PATH(test_elliptic_cone_stops_each_swing_at_its_own_limit),
        ON_EACH_PATH(test_hinge_stops_past_half_a_turn_and_past_whole_turns),
        ON_EACH_PATH(test_twist_stops_at_its_limits_while_swung),
        ON_EACH_PATH(test_soft_limit_sags_by_its_spring_with_or_without_projection),
        ON_EACH_PATH(test_sprung_distance_joint_sags_alike_under_any_mass),
        ON_EACH_PATH(test_hard_limit_rebounds_by_its_restitution),
        ON_EACH_PATH(test_contact_distance_never_moves_the_stop),
        ON_EACH_PATH(test_angular_limits_rebound_by_their_restitution),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
