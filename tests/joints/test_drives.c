/* Drives, friction and plasticity. */
#include "joints/lab.h"

#define ANGLE_TOLERANCE (0.1F * DEGREE)
enum { VELOCITY_DRIVE = 1, POSITION_DRIVE };

/* Its inertia is 0.5 kg m^2. */
static pt_body weightless_flywheel(stage *s, float spin)
{
    lab_begin(s, WEIGHTLESS);
    return BODY(s, .mass = 5, .radius = 0.5F, .spin = {{spin, 0, 0}});
}

static void test_turned_anchor_is_the_start_angle_and_a_drive_undoes_it(void **state)
{
    stage *s = *state;
    const pt_body body = weightless_flywheel(s, 0);
    const pt_pose anchor = {.rotation = {sinf(15 * DEGREE), 0, 0, cosf(15 * DEGREE)}};
    const pt_joint joint =
        JOINT(s, PT_JOINT_HINGE, .child = body, .anchor = &anchor, .shorthand = LIST({"drive_mode", {POSITION_DRIVE}}));
    assert_near(lab_read(s, joint).twist, 30 * DEGREE, 1e-5);
    run_ticks(s, 60);
    assert_vec3_near(pt_quat_to_vector(rotation_of(s, body)), -30 * DEGREE, 0, 0, ANGLE_TOLERANCE);
}

static float drive_sag(stage *s, float mass, bool acceleration_mode)
{
    lab_begin(s, DOWN);
    const pt_joint joint = JOINT(
        s, PT_JOINT_FIXED, .child = BODY(s, .mass = mass),
        .fields = LIST({"linear_limit.y_motion", {PT_MOTION_FREE}}, {"linear_drive.y.enable_position", {1}},
                       {"linear_drive.y.enable_velocity", {1}}, {"linear_drive.y.stiffness", {100}},
                       {"linear_drive.y.damping", {20}}, {"linear_drive.acceleration_mode", {acceleration_mode}}));
    run_ticks(s, 240);
    return -lab_read(s, joint).offset.y;
}

static void test_position_drive_sags_by_its_stiffness(void **state)
{
    assert_near(drive_sag(*state, 2, false), 0.1962, MILLIMETRE);
    assert_near(drive_sag(*state, 2, true), 0.0981, MILLIMETRE);
    assert_near(drive_sag(*state, 700, true), 0.0981, MILLIMETRE);
}

static void test_velocity_drive_is_capped_by_a_true_force(void **state)
{
    stage *s = *state;
    lab_begin(s, WEIGHTLESS);
    const pt_body body = BODY(s, .mass = 2);
    const pt_joint joint =
        JOINT(s, PT_JOINT_SLIDER, .child = body,
              .shorthand = LIST({"drive_mode", {VELOCITY_DRIVE}}, {"drive_target", {10}}, {"drive_strength", {10}}));
    run_ticks(s, 60);
    assert_within_percent(velocity_of(s, body).x, 5, 1);
    assert_vec3_near(lab_read(s, joint).force, 10, 0, 0, 0.1);
    run_ticks(s, 90);
    assert_within_percent(velocity_of(s, body).x, 10, 1);
}

static void test_weak_drive_stops_pushing_at_its_target(void **state)
{
    stage *s = *state;
    for (uint32_t type = PT_JOINT_HINGE; type <= PT_JOINT_SLIDER; ++type) {
        const pt_body body = weightless_flywheel(s, 0);
        JOINT(s, type, .child = body,
              .shorthand = LIST({"drive_mode", {VELOCITY_DRIVE}}, {"drive_target", {0.2}}, {"drive_strength", {1}}));
        run_ticks(s, 120);
        assert_within_percent((type == PT_JOINT_HINGE ? spin_of(s, body) : velocity_of(s, body)).x, 0.2, 1);
    }
}

static void test_acceleration_mode_turns_a_door_alike_wherever_its_hinge_sits_on_the_axis(void **state)
{
    stage *s = *state;
    for (int along = 0; along < 3; ++along) {
        lab_begin(s, WEIGHTLESS);
        const pt_body door = BODY(s, .mass = 20, .half = {{1, 0.5F, 0.02F}}, .at = {{0, 0.5F, 0}});
        JOINT(s, PT_JOINT_HINGE, .child = door, .at = {{0.5F * along, 0, 0}},
              .fields = LIST({"angular_drive.acceleration_mode", {1}}, {"angular_drive.twist.enable_velocity", {1}},
                             {"angular_drive.twist.damping", {1}}, {"angular_drive.angular_velocity_target", {3}}));
        run_ticks(s, 60);
        assert_within_percent(spin_of(s, door).x, 3 * (1 - exp(-1)), 1);
    }
}

static void test_motor_counts_whole_turns_and_keeps_slow_things_awake(void **state)
{
    stage *s = *state;
    const float speeds[] = {-20, 0.01F};
    for (size_t i = 0; i < PT_COUNT_OF(speeds); ++i) {
        const pt_joint joint =
            JOINT(s, PT_JOINT_HINGE, .child = weightless_flywheel(s, 0),
                  .shorthand = LIST({"drive_mode", {VELOCITY_DRIVE}}, {"drive_target", {speeds[i]}}));
        run_ticks(s, 240);
        assert_within_percent(lab_read(s, joint).twist, 4 * speeds[i], 1);
    }
}

static void test_hinge_servo_reaches_any_target_within_its_limits_and_presses_on_them(void **state)
{
    stage *s = *state;
    const float targets[] = {100, 250, 290, 100}, reached[] = {100, 250, 270, 100};
    const float stops[] = {270, 270, 270, 800};
    for (size_t i = 0; i < PT_COUNT_OF(targets); ++i) {
        const pt_joint joint =
            JOINT(s, PT_JOINT_HINGE, .child = weightless_flywheel(s, 0),
                  .shorthand = LIST({"limit_mode", {1}}, {"upper_limit", {stops[i] * DEGREE}}, {"drive_strength", {50}},
                                    {"drive_mode", {POSITION_DRIVE}}, {"drive_target", {targets[i] * DEGREE}}));
        run_ticks(s, 400);
        assert_near(lab_read(s, joint).twist, reached[i] * DEGREE, ANGLE_TOLERANCE);
    }
}

static pt_joint add_slerp(const stage *s, pt_body body, versors target, double stiffness, uint32_t twist_motion)
{
    return JOINT(s, PT_JOINT_GENERIC, .child = body,
                 .fields =
                     LIST({"angular_drive.mode", {PT_DRIVE_SLERP}}, {"angular_drive.slerp.enable_position", {1}},
                          {"angular_drive.slerp.enable_velocity", {1}}, {"angular_drive.slerp.stiffness", {stiffness}},
                          {"angular_drive.slerp.damping", {sqrt(2 * stiffness)}},
                          {"angular_drive.orientation_target", {target.x, target.y, target.z, target.w}},
                          {"twist_limit.motion", {twist_motion}}));
}

static void test_slerp_drive_takes_the_shortest_arc_unless_an_axis_is_locked(void **state)
{
    stage *s = *state;
    const vec3s axis = glms_vec3_normalize(pt_vec3(1, 1, 1));
    const versors target = pt_quat_from_vector(glms_vec3_scale(axis, 90 * DEGREE));
    pt_body body = weightless_flywheel(s, 0);
    add_slerp(s, body, target, 50, PT_MOTION_FREE);
    vec3s turned = PT_VEC3_ZERO;
    for (int step = 0; step < 120; ++step) {
        run_ticks(s, 1);
        turned = pt_quat_to_vector(rotation_of(s, body));
        assert_below(glms_vec3_norm(glms_vec3_cross(turned, axis)), ANGLE_TOLERANCE);
    }
    assert_near(glms_vec3_dot(turned, axis), 90 * DEGREE, ANGLE_TOLERANCE);

    body = weightless_flywheel(s, 0);
    const pt_joint locked = add_slerp(s, body, target, 50, PT_MOTION_LOCKED);
    run_ticks(s, 10);
    assert_vec3_near(lab_read(s, locked).torque, 0, 0, 0, 1e-4);
    assert_vec3_near(pt_quat_to_vector(rotation_of(s, body)), 0, 0, 0, 1e-6);
}

static void test_drive_of_any_stiffness_settles_on_any_target(void **state)
{
    stage *s = *state;
    uint64_t seed = 1;
    for (int power = 2; power <= 14; power += 2) {
        versors target;
        random_rotation(&seed, target.raw);
        const pt_body body = weightless_flywheel(s, 0);
        add_slerp(s, body, target, pow(10, power), PT_MOTION_FREE);
        run_ticks(s, 120);
        const versors error = pt_quat_mul(rotation_of(s, body), pt_quat_conjugate(target));
        assert_vec3_near(pt_quat_to_vector(error), 0, 0, 0, ANGLE_TOLERANCE);
    }
}

static void test_twist_and_swing_drives_follow_targets_set_each_step(void **state)
{
    stage *s = *state;
    const pt_joint joint =
        JOINT(s, PT_JOINT_POINT, .child = weightless_flywheel(s, 0),
              .fields = LIST({"angular_drive.twist.enable_position", {1}}, {"angular_drive.twist.enable_velocity", {1}},
                             {"angular_drive.swing.enable_position", {1}}, {"angular_drive.swing.enable_velocity", {1}},
                             {"angular_drive.twist.stiffness", {400}}, {"angular_drive.twist.damping", {40}},
                             {"angular_drive.swing.stiffness", {400}}, {"angular_drive.swing.damping", {40}},
                             {"angular_drive.acceleration_mode", {1}}));
    for (int step = 1; step <= 60; ++step) {
        const float share = step / 60.0F;
        pt_joint_targets targets = {0};
        pt_quat_store(targets.orientation, pt_quat_mul(pt_quat_from_vector(pt_vec3(0, -0.7F * share, 1.1F * share)),
                                                       pt_quat_from_vector(pt_vec3(2 * share, 0, 0))));
        CALL(s, joint.set_targets, &joint, 1, &targets);
        run_ticks(s, 1);
    }
    run_ticks(s, 90);
    const lab_reading reading = lab_read(s, joint);
    assert_vec3_near(pt_vec3(reading.twist, reading.swing1, reading.swing2), 2, 1.1F, -0.7F, ANGLE_TOLERANCE);
}

static void test_friction_stops_a_flywheel_on_time(void **state)
{
    stage *s = *state;
    const pt_body body = weightless_flywheel(s, 10);
    const pt_joint joint = JOINT(s, PT_JOINT_HINGE, .child = body, .shorthand = LIST({"friction", {1}}));
    run_ticks(s, 297);
    assert_near(spin_of(s, body).x, 0.1, 0.099);
    run_ticks(s, 6);
    assert_near(spin_of(s, body).x, 0, 1e-4);
    assert_within_percent(lab_read(s, joint).twist, 25, 1);
}

static void test_friction_slows_a_ball_joint_alike_about_any_axis(void **state)
{
    stage *s = *state;
    const vec3s spins[] = {{{3, 4, 0}}, {{0.3F, 0.4F, 0}}, {{1, 2, 3}}, {{0, -2, 1}}};
    for (size_t i = 0; i < PT_COUNT_OF(spins); ++i) {
        lab_begin(s, WEIGHTLESS);
        const pt_body ball = BODY(s, .mass = 5, .spin = spins[i]);
        JOINT(s, PT_JOINT_POINT, .child = ball, .fields = LIST({"angular_friction", {0.04}}));
        run_ticks(s, 6);
        /* 0.04 N m takes 0.2 rad/s from 0.02 kg m^2 in that time. */
        const vec3s left = glms_vec3_scale(spins[i], 1 - 0.2F / glms_vec3_norm(spins[i]));
        assert_vec3_near(spin_of(s, ball), left.x, left.y, left.z, 0.005);
    }
}

static void test_friction_holds_up_to_its_load_and_then_slips(void **state)
{
    stage *s = *state;
    for (int load = 9; load <= 12; load += 3) {
        lab_begin(s, pt_vec3(0.5F * load, 0, 0));
        const pt_body body = BODY(s, .mass = 2);
        JOINT(s, PT_JOINT_SLIDER, .child = body, .shorthand = LIST({"friction", {10}}));
        run_ticks(s, 60);
        assert_near(velocity_of(s, body).x, pt_max(load - 10, 0) / 2, 0.01);
    }
}

/* Where a sprung slider 1 m long comes to rest, after its child is set down at this offset. */
static float plastic_rest(stage *s, uint32_t type, double threshold, float offset)
{
    lab_begin(s, WEIGHTLESS);
    const pt_body child = BODY(s, .mass = 1, .at = {{1, 0, 0}});
    const pt_joint joint = JOINT(s, PT_JOINT_SLIDER, BODY(s, .fixed = true), child, .at = {{0.3F, 0, 0}},
                                 .shorthand = LIST({"drive_mode", {POSITION_DRIVE}}),
                                 .fields = LIST({"linear_plasticity", {1}}, {"linear_plasticity_type", {type}},
                                                {"linear_plasticity_threshold", {threshold}}));
    lab_teleport(s, child, pt_vec3(1 + offset, 0, 0), PT_QUAT_IDENTITY);
    run_ticks(s, 30);
    const float target = lab_profile(s, joint).linear_drive.position_target[0];
    assert_near(lab_read(s, joint).offset.x, target, MILLIMETRE);
    return target;
}

static void test_linear_plasticity_yields_past_its_threshold_in_the_allowed_direction(void **state)
{
    for (uint32_t type = PT_PLASTICITY_FREE; type <= PT_PLASTICITY_GROW; ++type) {
        assert_near(plastic_rest(*state, type, 0.1, 0.05F), 0, 0);
        assert_near(plastic_rest(*state, type, 0.1, 0.2F), type == PT_PLASTICITY_SHRINK ? 0 : 0.2, 1e-6);
        assert_near(plastic_rest(*state, type, 0.1, -0.2F), type == PT_PLASTICITY_GROW ? 0 : -0.2, 1e-6);
    }
    assert_near(plastic_rest(*state, PT_PLASTICITY_FREE, 1.5, 1.4F), 0, 0);
    assert_near(plastic_rest(*state, PT_PLASTICITY_FREE, 1.5, 1.6F), 1.6, 1e-6);
}

static void test_angular_plasticity_keeps_a_large_bend_until_the_profile_is_restored(void **state)
{
    stage *s = *state;
    for (int bend = 8; bend <= 15; bend += 7) {
        const pt_body body = weightless_flywheel(s, 0);
        const pt_joint joint = JOINT(s, PT_JOINT_HINGE, .child = body, .fields = LIST({"angular_plasticity", {1}}),
                                     .shorthand = LIST({"drive_mode", {POSITION_DRIVE}}));
        lab_teleport(s, body, PT_VEC3_ZERO, pt_quat_from_vector(pt_vec3(bend * DEGREE, 0, 0)));
        run_ticks(s, 60);
        assert_near(lab_read(s, joint).twist, bend < 10 ? 0 : bend * DEGREE, ANGLE_TOLERANCE);
        CALL(s, joint.use_profile, &joint, 1, NULL);
        assert_near(lab_profile(s, joint).angular_drive.orientation_target[0], 0, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_EACH_PATH(test_turned_anchor_is_the_start_angle_and_a_drive_undoes_it),
        ON_EACH_PATH(test_position_drive_sags_by_its_stiffness),
        ON_EACH_PATH(test_velocity_drive_is_capped_by_a_true_force),
        ON_EACH_PATH(test_weak_drive_stops_pushing_at_its_target),
        ON_EACH_PATH(test_acceleration_mode_turns_a_door_alike_wherever_its_hinge_sits_on_the_axis),
        ON_EACH_PATH(test_motor_counts_whole_turns_and_keeps_slow_things_awake),
        ON_EACH_PATH(test_hinge_servo_reaches_any_target_within_its_limits_and_presses_on_them),
        ON_EACH_PATH(test_slerp_drive_takes_the_shortest_arc_unless_an_axis_is_locked),
        ON_EACH_PATH(test_drive_of_any_stiffness_settles_on_any_target),
        ON_EACH_PATH(test_twist_and_swing_drives_follow_targets_set_each_step),
        ON_EACH_PATH(test_friction_stops_a_flywheel_on_time),
        ON_EACH_PATH(test_friction_slows_a_ball_joint_alike_about_any_axis),
        ON_EACH_PATH(test_friction_holds_up_to_its_load_and_then_slips),
        ON_EACH_PATH(test_linear_plasticity_yields_past_its_threshold_in_the_allowed_direction),
        ON_EACH_PATH(test_angular_plasticity_keeps_a_large_bend_until_the_profile_is_restored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
