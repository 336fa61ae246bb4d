/* Projection, contact transfer and shock propagation. */
#include "joints/assemblies.h"

/* One step after the child of a joint to the world is set down at this pose. */
static pt_body_state step_from(stage *s, uint32_t type, vec3s position, vec3s rotation, const pt_setting *fields)
{
    lab_begin(s, WEIGHTLESS);
    const pt_body body = BODY(s, .mass = 1);
    JOINT(s, type, .child = body, .fields = fields);
    lab_teleport(s, body, position, pt_quat_from_vector(rotation));
    run_ticks(s, 1);
    return state_of(s, body);
}

static void test_projection_removes_all_or_a_share_of_the_error(void **state)
{
    const vec3s off = pt_vec3(0.5F, 0, 0);
    const float plain = step_from(*state, PT_JOINT_POINT, off, PT_VEC3_ZERO, NULL).position[0];
    assert_near(plain, 0.474, 0.025);
    const pt_body_state whole = step_from(*state, PT_JOINT_POINT, off, PT_VEC3_ZERO, LIST({"enable_projection", {1}}));
    assert_vec3_near(pt_vec3_load(whole.position), 0, 0, 0, 1e-6);
    assert_vec3_near(pt_vec3_load(whole.linear_velocity), 0, 0, 0, 1e-3);
    const pt_body_state half = step_from(
        *state, PT_JOINT_POINT, off, PT_VEC3_ZERO,
        LIST({"enable_projection", {1}}, {"projection_linear_tolerance", {-1}}, {"projection_linear_alpha", {0.5}}));
    assert_near(half.position[0], plain / 2, 1e-6);
}

static void test_projection_puts_any_pose_of_any_type_within_its_limits(void **state)
{
    stage *s = *state;
    uint64_t seed = 2;
    for (uint32_t trial = 0; trial < 160; ++trial) {
        const uint32_t type = trial % (PT_JOINT_GENERIC + 1);
        lab_begin(s, WEIGHTLESS);
        versors frame, rotation;
        random_rotation(&seed, frame.raw);
        random_rotation(&seed, rotation.raw);
        const pt_body child = BODY(s, .mass = 1, .at = {{0.3F, 0.2F, 0}});
        const pt_joint joint = JOINT(s, type, BODY(s, .mass = 2, .at = {{0, 0, -1}}), child, .rotation = frame,
                                     .fields = LIST({"enable_projection", {1}}, {"projection_angular_tolerance", {0}}));
        lab_teleport(s, child, pt_vec3(random_between(&seed, -3, 3), random_between(&seed, -3, 3), 1), rotation);
        assert_below(lab_step_worst_gap(s, 1), 1e-5);
        const lab_reading reading = lab_read(s, joint);
        static const float most_swing[] = {0, 180, 0, 0, 45, 45, 180, 180},
                           most_twist[] = {0, 180, 180, 0, 180, 90, 180, 180};
        assert_below(hypotf(reading.swing1, reading.swing2), most_swing[type] * DEGREE + 1e-4);
        assert_below(fabsf(remainderf(reading.twist, 2 * PT_PI)), most_twist[type] * DEGREE + 1e-4);
    }
}

static void test_rotation_is_projected_only_on_request(void **state)
{
    const vec3s turn = pt_vec3(0, 1.5F, 0);
    const float plain =
        pt_quat_to_vector(pt_quat_load(step_from(*state, PT_JOINT_HINGE, PT_VEC3_ZERO, turn, NULL).rotation)).y;
    for (int quarters = 0; quarters <= 4; ++quarters) {
        const pt_body_state motion =
            step_from(*state, PT_JOINT_HINGE, PT_VEC3_ZERO, turn,
                      LIST({"enable_projection", {1}}, {"projection_angular_alpha", {quarters / 4.0}}));
        assert_near(pt_quat_to_vector(pt_quat_load(motion.rotation)).y, plain * (1 - quarters / 4.0), 1e-5);
    }
}

static void test_one_step_projects_a_whole_chain_built_in_any_order(void **state)
{
    stage *s = *state;
    lab_begin(s, WEIGHTLESS);
    pt_body links[8];
    for (uint32_t i = 0; i < PT_COUNT_OF(links); ++i) {
        links[i] = BODY(s, .mass = 1, .at = {{(float)i, 0, 0}}, .kinematic = i == 0);
    }
    for (uint32_t n = 0; n < 7; ++n) {
        const uint32_t i = (3 * n + 5) % 7;
        JOINT(s, PT_JOINT_POINT, links[i], links[i + 1], .at = {{i + 0.5F, 0, 0}},
              .fields = LIST({"enable_projection", {1}}));
    }
    lab_teleport(s, links[0], pt_vec3(-20, 5, 0), PT_QUAT_IDENTITY);
    assert_below(lab_step_worst_gap(s, 1), 1e-5);
}

static void test_projected_body_meets_what_is_at_its_new_place_and_can_sleep(void **state)
{
    stage *s = *state;
    lab_begin(s, WEIGHTLESS);
    const pt_body child = BODY(s, .mass = 1, .layer = 1);
    JOINT(s, PT_JOINT_POINT, .child = child, .fields = LIST({"enable_projection", {1}}));
    lab_teleport(s, child, pt_vec3(10, 0, 0), PT_QUAT_IDENTITY);
    const pt_body ball = BODY(s, .mass = 1, .at = {{0, 0.15F, 0}}, .layer = 1);
    run_ticks(s, 2);
    assert_int_equal(statistics_of(s).contact_count, 1);
    run_ticks(s, 30);
    assert_below(0.19, position_of(s, ball).y);
    CALL(s, body.destroy, ball);
    run_ticks(s, 120);
    assert_int_equal(statistics_of(s).awake_body_count, 0);
}

static void test_contact_transfer_passes_on_its_share_of_an_impact(void **state)
{
    stage *s = *state;
    for (int trial = 0; trial < 4; ++trial) {
        const double scale = trial % 2 ? 0.5 : 0;
        lab_begin(s, WEIGHTLESS);
        /* Which of the two is older decides the sign of the contact's impulse. */
        const lab_body flying = {.mass = 1, .at = {{-0.4F, 0, 0}}, .velocity = {{2, 0, 0}}, .layer = 1};
        const lab_body resting = {.mass = 1, .layer = 1};
        const pt_body older = lab_add_body(s, trial < 2 ? flying : resting);
        const pt_body newer = lab_add_body(s, trial < 2 ? resting : flying);
        const pt_body parent = BODY(s, .mass = 2, .at = {{0, 3, 0}});
        JOINT(s, PT_JOINT_GENERIC, parent, trial < 2 ? newer : older,
              .fields = LIST({"linear_limit.x_motion", {PT_MOTION_FREE}}, {"linear_limit.y_motion", {PT_MOTION_FREE}},
                             {"linear_limit.z_motion", {PT_MOTION_FREE}}, {"contact_transfer_scale", {scale}}));
        run_ticks(s, 20);
        assert_vec3_near(velocity_of(s, parent), 0.5F * scale, 0, 0, 0.005 * scale + 1e-6);
    }
}

static pt_body_state swing_chain(stage *s, const pt_setting *fields)
{
    lab_begin(s, DOWN);
    const chain_recipe recipe = {6, PT_JOINT_POINT, .load = 20, .direction = {{1, 0, 0}}, .fields = fields};
    const pt_body end = build_chain(s, recipe).end;
    run_ticks(s, 60);
    return state_of(s, end);
}

static void test_options_that_are_off_change_no_bit(void **state)
{
    const pt_body_state plain = swing_chain(*state, NULL);
    const pt_setting *const idle[] = {
        LIST({"enable_shock_propagation", {1}}, {"shock_propagation_alpha", {0}}),
        LIST({"shock_propagation_alpha", {0.9}}),
        LIST({"projection_linear_tolerance", {0}}, {"projection_angular_tolerance", {0}},
             {"projection_linear_alpha", {0.5}}, {"projection_angular_alpha", {1}}),
        LIST({"linear_break_threshold", {1}}, {"angular_break_threshold", {1}}, {"linear_limit.contact_distance", {3}}),
    };
    for (size_t i = 0; i < PT_COUNT_OF(idle); ++i) {
        const pt_body_state motion = swing_chain(*state, idle[i]);
        assert_memory_equal(&motion, &plain, sizeof plain);
    }
}

static void test_shock_propagation_tightens_an_iterative_chain(void **state)
{
    stage *s = *state;
    float lengths[2];
    for (int shock = 0; shock < 2; ++shock) {
        lab_begin(s, DOWN);
        const chain_recipe recipe = {10, PT_JOINT_POINT, .load = 100, .direction = {{0, -1, 0}},
                                     .fields = LIST({"enable_shock_propagation", {shock}})};
        const pt_body end = build_chain(s, recipe).end;
        /* The chain bounces on its soft joints, so compare the furthest that it stretches. */
        run_ticks(s, 60);
        lengths[shock] = 0;
        for (int tick = 0; tick < 180; ++tick) {
            run_ticks(s, 1);
            lengths[shock] = fmaxf(lengths[shock], -position_of(s, end).y);
        }
    }
    assert_below(lengths[1], lengths[0]);
    assert_below(2.75 - MILLIMETRE, lengths[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_EACH_PATH(test_projection_removes_all_or_a_share_of_the_error),
        ON_EACH_PATH(test_projection_puts_any_pose_of_any_type_within_its_limits),
        ON_EACH_PATH(test_rotation_is_projected_only_on_request),
        ON_EACH_PATH(test_one_step_projects_a_whole_chain_built_in_any_order),
        ON_EACH_PATH(test_projected_body_meets_what_is_at_its_new_place_and_can_sleep),
        ON_EACH_PATH(test_contact_transfer_passes_on_its_share_of_an_impact),
        ON_EACH_PATH(test_options_that_are_off_change_no_bit),
        ON_PATH(test_shock_propagation_tightens_an_iterative_chain, iterative),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
