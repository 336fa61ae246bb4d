/* What each setting means, on a leg of two half-metre bones. */
#include "ik/figure.h"

#include <string.h>

#define MM 0.001
#define HALF_DEGREE 0.5

static vec3s knee_angles(const figure *f)
{
    return angles_in(f, f->output, LEG_KNEE);
}

static float turn_of(const figure *f, uint32_t bone)
{
    return degrees_between(f->input[bone].rotation, f->output[bone].rotation);
}

static void assert_unchanged(const figure *f)
{
    assert_memory_equal(f->output, f->input, f->bone_count * sizeof *f->input);
}

/* With the foot 0.8 m below the hip, the thigh, the shin and that line make two 3-4-5 triangles. */
static void assert_knee_bent(const figure *f, float side)
{
    assert_vec3_near(place_of(f, LEG_FOOT), 0, 0.2F, 0, MM);
    assert_vec3_near(place_of(f, LEG_KNEE), 0, 0.6F, 0.3F * side, MM);
    assert_vec3_near(knee_angles(f), 73.74F * side, 0, 0, HALF_DEGREE);
}

static void test_a_target_that_is_met_changes_nothing(void **state)
{
    figure f;
    make_leg(&f, *state);
    reach(&f, 0, 0, 0);
    assert_unchanged(&f);

    pt_bone_pose first[4];
    reach(&f, 0.1F, 0.3F, 0.2F);
    memcpy(first, f.output, sizeof first);
    reach(&f, -0.4F, 0.5F, 0);
    reach(&f, 0.1F, 0.3F, 0.2F);
    assert_memory_equal(first, f.output, sizeof first);
}

static void test_the_knee_bends_the_preferred_way(void **state)
{
    figure f;
    make_leg(&f, *state);
    for (int side = 1; side >= -1; side -= 2) {
        prefer(&f, LEG_KNEE, 90.0F * (float)side, 0, 0);
        reach(&f, 0, 0.2F, 0);
        assert_knee_bent(&f, (float)side);
        assert_near(glms_vec3_distance(place_of(&f, LEG_HIP), place_of(&f, LEG_KNEE)), 0.5, 1e-5);
        assert_near(glms_vec3_distance(place_of(&f, LEG_KNEE), place_of(&f, LEG_FOOT)), 0.5, 1e-5);
    }
}

static void test_a_target_right_behind_the_leg_is_reached(void **state)
{
    figure f;
    make_leg(&f, *state);
    for (int height = 2; height <= 3; ++height) {
        reach(&f, 0, (float)height, 0);
        assert_vec3_near(place_of(&f, LEG_FOOT), 0, 2, 0, MM);
    }
}

static void assert_reaches_near_targets(figure *f)
{
    uint64_t seed = 1;
    for (int i = 0; i < 20; ++i) {
        const float drop = random_between(&seed, 0.5F, 0.85F), side = random_between(&seed, -0.3F, 0.3F);
        const float ahead = i ? random_between(&seed, -0.3F, 0.3F) : 0;
        reach(f, side, 1 - drop, ahead);
        assert_vec3_near(place_of(f, LEG_FOOT), side, 1 - drop, ahead, MM);
    }
}

static void test_a_straight_leg_with_no_side_bends_to_reach(void **state)
{
    figure f;
    make_leg(&f, *state);
    SET_BONE(&f, LEG_KNEE, {"use_preferred_angles", {0}});
    assert_reaches_near_targets(&f);
}

static void test_a_leg_whose_hip_is_the_root_bends_to_reach(void **state)
{
    figure f;
    make_leg(&f, *state);
    make_rig(&f, *state, LEG_HIP);
    SET_BONE(&f, LEG_HIP, {"position_stiffness", {1}});
    limit(&f, LEG_KNEE, 0, 0, 140);
    limit(&f, LEG_KNEE, 1, 0, 0);
    limit(&f, LEG_KNEE, 2, 0, 0);
    assert_reaches_near_targets(&f);
}

static void test_no_iterations_show_the_preferred_angles_alone(void **state)
{
    figure f;
    make_leg(&f, *state);
    SET_SOLVER(&f, {"iterations", {0}});
    reach(&f, 0, 0.2F, 0);
    assert_vec3_near(knee_angles(&f), 18, 0, 0, 0.01);
    assert_near(turn_of(&f, LEG_HIP), 0, 0);
    reach(&f, 0, -0.2F, 0);
    assert_unchanged(&f);
    SET_BONE(&f, LEG_KNEE, {"use_preferred_angles", {0}});
    reach(&f, 0, 0.2F, 0);
    assert_unchanged(&f);
}

static void test_preferred_angles_apply_x_then_y_then_z(void **state)
{
    figure f;
    make_leg(&f, *state);
    SET_SOLVER(&f, {"iterations", {0}});
    prefer(&f, LEG_KNEE, 80, 60, -100);
    reach(&f, 0, 0.5F, 0);
    const versors x = pt_quat_from_vector(pt_vec3(40 * DEGREE, 0, 0)),
                  y = pt_quat_from_vector(pt_vec3(0, 30 * DEGREE, 0));
    const versors expected = pt_quat_mul(pt_quat_from_vector(pt_vec3(0, 0, -50 * DEGREE)), pt_quat_mul(y, x));
    assert_near(degrees_between(f.output[LEG_KNEE].rotation, expected.raw), 0, 0.01);
}

static void test_a_limit_stops_the_knee(void **state)
{
    figure f;
    make_leg(&f, *state);
    SET_SOLVER(&f, {"iterations", {100}});
    limit(&f, LEG_KNEE, 0, 0, 45);
    reach(&f, 0, 0.2F, 0);
    assert_vec3_near(knee_angles(&f), 45, 0, 0, HALF_DEGREE);
    assert_near(f.errors[0], cosf(22.5F * DEGREE) - 0.8F, MM);
    assert_near(glms_vec3_distance(place_of(&f, LEG_FOOT), pt_vec3(0, 0.2F, 0)), 0.1239, MM);
    SET_BONE(&f, LEG_KNEE, {"x", {PT_IK_AXIS_FREE}});
    reach(&f, 0, 0.2F, 0);
    assert_knee_bent(&f, 1);
}

static void assert_knee_stays_within(figure *f, uint32_t axis, float lowest, float highest)
{
    uint64_t seed = axis;
    for (int i = 0; i < 40; ++i) {
        const float x = random_between(&seed, -1, 1), y = random_between(&seed, -0.5F, 1.5F);
        reach(f, x, y, random_between(&seed, -1, 1));
        assert_near(knee_angles(f).raw[axis], (lowest + highest) / 2, (highest - lowest) / 2 + 0.001);
    }
}

static void test_locks_follow_the_input_and_limits_the_reference(void **state)
{
    for (uint32_t axis = 0; axis < 3; ++axis) {
        figure f;
        make_leg(&f, *state);
        SET_SOLVER(&f, {"iterations", {100}});
        vec3s angles = PT_VEC3_ZERO;
        angles.raw[axis] = 20;
        set_angles(&f, f.input, LEG_KNEE, angles);
        SET_BONE(&f, LEG_KNEE, {(const char *[]){"x", "y", "z"}[axis], {PT_IK_AXIS_LOCKED}});
        assert_knee_stays_within(&f, axis, 20, 20);
        limit(&f, LEG_KNEE, axis, 0, 0);
        assert_knee_stays_within(&f, axis, 0, 0);
        limit(&f, LEG_KNEE, axis, 0, 45);
        assert_knee_stays_within(&f, axis, 0, 45);
    }
}

static void test_an_excluded_or_stiff_knee_stays_straight(void **state)
{
    for (int i = 0; i < 2; ++i) {
        figure f;
        make_leg(&f, *state);
        SET_SOLVER(&f, {"iterations", {100}});
        SET_BONE(&f, LEG_KNEE, {i ? "excluded" : "rotation_stiffness", {1}});
        reach(&f, 0, 0.2F, 0);
        assert_near(turn_of(&f, LEG_KNEE), 0, 0);
        assert_near(f.errors[0], 0.2, MM);
    }
}

static void test_a_stiffer_bone_turns_less(void **state)
{
    static const float targets[][3] = {{0.4F, 0.6F, 0}, {0.2F, 0.85F, 0.2F}, {0, 0.5F, -0.3F}, {0.7F, 0.3F, 0.1F}};
    figure f = {0};
    uint32_t end = add_bone(&f, PT_NO_BONE, 0, -0.1F, 0);
    for (int i = 0; i < 5; ++i) {
        end = add_bone(&f, end, 0, i ? 0.25F : 0.1F, 0);
    }
    add_effector(&f, end);
    make_rig(&f, *state, 0);
    SET_SOLVER(&f, {"root_behavior", {PT_IK_ROOT_PIN_TO_INPUT}}, {"iterations", {100}});
    for (size_t t = 0; t < sizeof targets / sizeof *targets; ++t) {
        for (uint32_t bone = 1; bone < end; ++bone) {
            float last = 360;
            for (int i = 0; i < 3; ++i) {
                SET_BONE(&f, bone, {"rotation_stiffness", {(double[]){0, 0.5, 0.9}[i]}});
                reach(&f, targets[t][0], targets[t][1], targets[t][2]);
                assert_below(f.errors[0], MM);
                assert_below(turn_of(&f, bone), last);
                last = turn_of(&f, bone);
            }
            SET_BONE(&f, bone, {"rotation_stiffness", {0}});
        }
    }
}

static void test_bones_lengthen_only_when_allowed_and_needed(void **state)
{
    figure f;
    make_leg(&f, *state);
    reach(&f, 0, -0.5F, 0);
    assert_unchanged(&f);
    assert_near(f.errors[0], 0.5, 1e-5);
    SET_SOLVER(&f, {"allow_stretch", {1}});
    reach(&f, 0, -0.5F, 0);
    assert_vec3_near(place_of(&f, LEG_FOOT), 0, -0.5F, 0, MM);
    reach(&f, 2, 0.5F, -1);
    assert_vec3_near(place_of(&f, LEG_FOOT), 2, 0.5F, -1, MM);
    reach(&f, 0, 0.2F, 0);
    assert_knee_bent(&f, 1);
    assert_near(f.output[LEG_KNEE].position[1], -0.5, 0);
}

static void test_the_root_moves_as_its_behavior_says(void **state)
{
    figure f;
    make_leg(&f, *state);
    SET_SOLVER(&f, {"root_behavior", {PT_IK_ROOT_PRE_PULL}}, {"iterations", {0}});
    reach(&f, 0, -0.3F, 0);
    assert_vec3_near(place_of(&f, LEG_PELVIS), 0, 0.8F, 0, 1e-5);
    SET_SOLVER(&f, {"pre_pull.position_alpha_y", {0.5}});
    solve(&f);
    assert_vec3_near(place_of(&f, LEG_PELVIS), 0, 0.95F, 0, 1e-5);
    SET_SOLVER(&f, {"root_behavior", {PT_IK_ROOT_FREE}}, {"iterations", {100}});
    solve(&f);
    assert_vec3_near(place_of(&f, LEG_FOOT), 0, -0.3F, 0, MM);
    SET_BONE(&f, LEG_PELVIS, {"position_stiffness", {1}});
    solve(&f);
    assert_vec3_near(place_of(&f, LEG_PELVIS), 0, 1.1F, 0, 0);
}

static void test_alphas_blend_the_target_and_its_pull(void **state)
{
    figure f;
    make_leg(&f, *state);
    SET_EFFECTOR(&f, 0, {"position_alpha", {0.5}});
    reach(&f, 0, 0.4F, 0);
    assert_knee_bent(&f, 1);
    SET_EFFECTOR(&f, 0, {"position_alpha", {1}});
    f.targets[0].position_weight = 0.5F;
    solve(&f);
    assert_knee_bent(&f, 1);
    SET_EFFECTOR(&f, 0, {"strength_alpha", {0}});
    solve(&f);
    assert_unchanged(&f);
}

static void test_the_foot_takes_its_share_of_the_rotation(void **state)
{
    figure f;
    make_leg(&f, *state);
    pt_quat_store(f.targets[0].rotation, pt_quat_from_vector(pt_vec3(0, 40 * DEGREE, 0)));
    f.targets[0].rotation_weight = 1;
    solve(&f);
    assert_vec3_near(angles_in(&f, f.output, LEG_FOOT), 0, 40, 0, 0.01);
    SET_EFFECTOR(&f, 0, {"rotation_alpha", {0.5}});
    solve(&f);
    assert_vec3_near(angles_in(&f, f.output, LEG_FOOT), 0, 20, 0, 0.01);
    SET_EFFECTOR(&f, 0, {"pin_rotation", {0.5}});
    solve(&f);
    assert_vec3_near(angles_in(&f, f.output, LEG_FOOT), 0, 10, 0, 0.01);
}

static void test_one_iteration_turns_no_bone_past_max_angle(void **state)
{
    figure f;
    make_leg(&f, *state);
    SET_SOLVER(&f, {"iterations", {1}}, {"max_angle", {5 * DEGREE}}, {"global_pull_chain_alpha", {0}});
    SET_BONE(&f, LEG_KNEE, {"use_preferred_angles", {0}});
    for (int i = 0; i < 3; ++i) {
        if (i == 2) {
            limit(&f, LEG_KNEE, 0, -90, 90);
        }
        reach(&f, 0, 0.2F, i ? -0.5F : 0);
        for (uint32_t bone = 0; bone < LEG_FOOT; ++bone) {
            assert_below(turn_of(&f, bone), 5.001);
        }
        assert_true(i == 0 || turn_of(&f, LEG_HIP) > 4);
    }
}

static void test_lowering_the_pelvis_bends_both_knees(void **state)
{
    figure f = {0};
    const uint32_t above = add_bone(&f, PT_NO_BONE, 0, 0.1F, 0), pelvis = add_bone(&f, above, 0, 1, 0);
    for (int side = -1; side <= 1; side += 2) {
        const uint32_t hip = add_bone(&f, pelvis, 0.1F * (float)side, -0.1F, 0);
        add_effector(&f, add_bone(&f, add_bone(&f, hip, 0, -0.5F, 0), 0, -0.5F, 0));
    }
    add_effector(&f, pelvis);
    make_rig(&f, *state, pelvis);
    SET_SOLVER(&f, {"root_behavior", {PT_IK_ROOT_FREE}}, {"iterations", {100}});
    prefer(&f, f.effectors[0] - 1, 90, 0, 0);
    prefer(&f, f.effectors[1] - 1, 90, 0, 0);
    aim(&f, 2, pt_vec3(0, 0.9F, 0));
    solve(&f);
    for (uint32_t i = 0; i < 2; ++i) {
        assert_vec3_near(angles_in(&f, f.output, f.effectors[i] - 1), 73.74F, 0, 0, HALF_DEGREE);
        assert_vec3_near(place_of(&f, f.effectors[i]), i ? 0.1F : -0.1F, 0, 0, MM);
    }
    assert_memory_equal(&f.output[above], &f.input[above], sizeof *f.input);
}

static void test_degenerate_input_gives_finite_output(void **state)
{
    static const float targets[][3] = {{0, 0.2F, 0}, {0, 1, 0}, {1e6F, 0, 0}, {0, 1e6F, 0}, {-1e9F, 1e9F, 1e9F}};
    figure f;
    make_leg(&f, *state);
    /* Every choice of collapsed bones, root behaviour and stretching. */
    for (uint32_t choice = 0; choice < 8 * 3 * 2; ++choice) {
        for (uint32_t bone = LEG_HIP; bone <= LEG_FOOT; ++bone) {
            f.input[bone].position[1] = (choice >> (bone - 1)) & 1U ? 0 : f.reference[bone].position[1];
        }
        SET_SOLVER(&f, {"root_behavior", {choice / 8 % 3}}, {"allow_stretch", {choice >= 24}},
                   {"pre_pull.rotation_alpha", {1}});
        for (size_t t = 0; t < sizeof targets / sizeof *targets; ++t) {
            reach(&f, targets[t][0], targets[t][1], targets[t][2]);
            assert_below(f.errors[0], 1e10);
            for (uint32_t bone = 0; bone < f.bone_count; ++bone) {
                const versors q = pt_quat_load(f.output[bone].rotation);
                assert_near(pt_quat_dot(q, q), 1, 1e-5);
                assert_below(glms_vec3_norm(place_of(&f, bone)), 1e10);
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_a_target_that_is_met_changes_nothing),
        STAGE_TEST(test_the_knee_bends_the_preferred_way),
        STAGE_TEST(test_a_target_right_behind_the_leg_is_reached),
        STAGE_TEST(test_a_straight_leg_with_no_side_bends_to_reach),
        STAGE_TEST(test_a_leg_whose_hip_is_the_root_bends_to_reach),
        STAGE_TEST(test_no_iterations_show_the_preferred_angles_alone),
        STAGE_TEST(test_preferred_angles_apply_x_then_y_then_z),
        STAGE_TEST(test_a_limit_stops_the_knee),
        STAGE_TEST(test_locks_follow_the_input_and_limits_the_reference),
        STAGE_TEST(test_an_excluded_or_stiff_knee_stays_straight),
        STAGE_TEST(test_a_stiffer_bone_turns_less),
        STAGE_TEST(test_bones_lengthen_only_when_allowed_and_needed),
        STAGE_TEST(test_the_root_moves_as_its_behavior_says),
        STAGE_TEST(test_alphas_blend_the_target_and_its_pull),
        STAGE_TEST(test_the_foot_takes_its_share_of_the_rotation),
        STAGE_TEST(test_one_iteration_turns_no_bone_past_max_angle),
        STAGE_TEST(test_lowering_the_pelvis_bends_both_knees),
        STAGE_TEST(test_degenerate_input_gives_finite_output),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
