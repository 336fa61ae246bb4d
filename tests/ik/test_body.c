/* Whole bodies: effectors that share bones, real skeletons, and smooth motion. */
#include "ik/figure.h"

#include <string.h>

#define MM 0.001

static void assert_all_reached(const figure *f)
{
    for (uint32_t i = 0; i < f->effector_count; ++i) {
        assert_below(glms_vec3_distance(place_of(f, f->effectors[i]), pt_vec3_load(f->targets[i].position)), MM);
    }
}

/* Aims at a random pose, so every target can be met. */
static void aim_at_a_pose(figure *f, uint64_t *seed, float degrees)
{
    pt_bone_pose goal[MOST_BONES];
    memcpy(goal, f->reference, sizeof goal);
    for (uint32_t bone = 0; bone < f->bone_count; ++bone) {
        vec3s angles;
        for (int axis = 0; axis < 3; ++axis) {
            angles.raw[axis] = random_between(seed, -degrees, degrees);
        }
        set_angles(f, goal, bone, angles);
    }
    for (uint32_t i = 0; i < f->effector_count; ++i) {
        aim(f, i, model_pose(f, goal, f->effectors[i]).position);
    }
}

static void test_hands_that_share_a_spine_both_arrive(void **state)
{
    figure f;
    make_human(&f, *state);
    uint64_t seed = 1;
    for (int frame = 0; frame < 200; ++frame) {
        aim_at_a_pose(&f, &seed, 35);
        solve(&f);
        assert_all_reached(&f);
    }
}

/* 300 bones: five fingers on each hand, helpers of no length, and hair that only follows. */
static void test_a_full_skeleton_in_centimetres_reaches_with_its_fingers(void **state)
{
    figure f;
    add_human_bones(&f);
    for (uint32_t hand = HAND; hand <= HAND + HUMAN_SIDE; hand += HUMAN_SIDE) {
        const float x = hand == HAND ? 1 : -1;
        for (int finger = -2; finger <= 2; ++finger) {
            uint32_t bone = add_bone(&f, add_bone(&f, hand, 0, 0, 0), 0.08F * x, 0, 0.02F * (float)finger);
            for (int joint = 0; joint < 3; ++joint) {
                bone = add_bone(&f, bone, 0.03F * x, 0, 0);
            }
            add_effector(&f, bone);
        }
        add_effector(&f, hand + FOOT - HAND);
    }
    while (f.bone_count < 300) {
        add_bone(&f, f.bone_count % 8 ? f.bone_count - 1 : HEAD, 0, -0.03F, -0.01F);
    }
    f.parents[PELVIS] = add_bone(&f, PT_NO_BONE, 5, 0, -3);
    pt_vec3_store(f.reference[f.parents[PELVIS]].scale, pt_vec3(0.01F, 0.01F, 0.01F));
    for (uint32_t bone = 0; bone < 300; ++bone) {
        pt_vec3_store(f.reference[bone].position, glms_vec3_scale(pt_vec3_load(f.reference[bone].position), 100));
    }
    make_rig(&f, *state, PELVIS);
    uint64_t seed = 2;
    for (int frame = 0; frame < 100; ++frame) {
        aim_at_a_pose(&f, &seed, 12);
        solve(&f);
        assert_all_reached(&f);
    }
}

static void test_turned_bone_frames_give_the_same_pose(void **state)
{
    figure plain, turned;
    add_human_bones(&plain);
    add_effector(&plain, HAND);
    add_effector(&plain, FOOT);
    turned = plain;
    versors frames[MOST_BONES];
    uint64_t seed = 3;
    for (uint32_t bone = 0; bone < plain.bone_count; ++bone) {
        random_rotation(&seed, frames[bone].raw);
        const versors back = bone ? pt_quat_conjugate(frames[plain.parents[bone]]) : PT_QUAT_IDENTITY;
        pt_vec3_store(turned.reference[bone].position, pt_rotate(back, pt_vec3_load(plain.reference[bone].position)));
        pt_quat_store(turned.reference[bone].rotation, pt_quat_mul(back, frames[bone]));
    }
    make_rig(&plain, *state, PELVIS);
    make_rig(&turned, *state, PELVIS);
    aim_at_a_pose(&plain, &seed, 40);
    memcpy(turned.targets, plain.targets, sizeof plain.targets);
    solve(&plain);
    solve(&turned);
    for (uint32_t bone = 0; bone < plain.bone_count; ++bone) {
        assert_below(glms_vec3_distance(place_of(&plain, bone), place_of(&turned, bone)), MM);
    }
}

/* Two springs on one point: it rests where they balance. */
static void test_the_stronger_rival_ends_nearer(void **state)
{
    figure f;
    make_leg(&f, *state);
    CALL(f.s, ik.set_effectors, f.rig, (uint32_t[]){LEG_FOOT, LEG_FOOT}, 2);
    SET_SOLVER(&f, {"iterations", {100}});
    SET_EFFECTOR(&f, 1, {"strength_alpha", {1.0 / 3}});
    aim(&f, 1, pt_vec3(0, 0.3F, -0.2F));
    reach(&f, 0, 0.3F, 0.2F);
    assert_vec3_near(place_of(&f, LEG_FOOT), 0, 0.3F, 0.1F, MM);
}

static void test_turning_the_pelvis_leaves_the_feet_in_place(void **state)
{
    figure f;
    add_human_bones(&f);
    add_effector(&f, PELVIS);
    add_effector(&f, FOOT);
    add_effector(&f, FOOT + HUMAN_SIDE);
    make_rig(&f, *state, PELVIS);
    prefer(&f, KNEE, 90, 0, 0);
    prefer(&f, KNEE + HUMAN_SIDE, 90, 0, 0);
    for (uint32_t i = 1; i < 3; ++i) {
        aim(&f, i, model_pose(&f, f.input, f.effectors[i]).position);
    }
    const versors turn = pt_quat_from_vector(pt_vec3(0.3F, 0.5F, 0.2F));
    pt_quat_store(f.targets[0].rotation, turn);
    f.targets[0].rotation_weight = 1;
    reach(&f, 0.1F, 0.8F, 0);
    assert_all_reached(&f);
    assert_near(degrees_between(f.output[PELVIS].rotation, turn.raw), 0, 0.01);
    assert_near(degrees_between(model_pose(&f, f.output, FOOT).rotation.raw, PT_QUAT_IDENTITY.raw), 0, 0.01);
}

static void test_position_stiffness_holds_a_bone_back(void **state)
{
    figure f;
    make_human(&f, *state);
    for (int i = 0; i < 2; ++i) {
        const uint32_t bone = i ? CHEST : PELVIS;
        float last = 1;
        for (int k = 0; k < 4; ++k) {
            SET_SOLVER(&f, {"iterations", {100}});
            SET_BONE(&f, bone, {"position_stiffness", {(double[]){0, 0.5, 0.9, 1}[k]}});
            reach(&f, 0.4F, 1.2F, 0.4F);
            const float moved = glms_vec3_distance(place_of(&f, bone), model_pose(&f, f.input, bone).position);
            assert_below(moved, k < 3 ? last : 1e-4);
            assert_below(f.errors[0], MM);
            last = moved;
        }
        SET_BONE(&f, bone, {"position_stiffness", {0}});
    }
}

static void test_pre_pull_takes_the_mean_overshoot_and_the_best_turn(void **state)
{
    figure f;
    make_human(&f, *state);
    SET_SOLVER(&f, {"iterations", {0}});
    aim(&f, 1, pt_vec3(0.1F, 0.08F - 0.3F, 0));
    aim(&f, 3, pt_vec3(-0.1F, 0.08F - 0.1F, 0));
    solve(&f);
    assert_vec3_near(place_of(&f, PELVIS), 0, 0.8F, 0, 1e-5);

    const vec3s turn = pt_vec3(20, -70, 30);
    for (uint32_t i = 0; i < f.effector_count; ++i) {
        const vec3s input = model_pose(&f, f.input, f.effectors[i]).position;
        aim(&f, i, glms_vec3_adds(pt_rotate(pt_quat_from_vector(glms_vec3_scale(turn, DEGREE)), input), 0.5F));
    }
    SET_SOLVER(&f, {"pre_pull.rotation_alpha", {0.5}}, {"pre_pull.rotation_alpha_z", {0}});
    solve(&f);
    assert_vec3_near(angles_in(&f, f.output, PELVIS), 10, -35, 0, 0.01);
}

static void test_chain_depth_decides_which_bones_bend(void **state)
{
    figure f;
    make_human(&f, *state);
    SET_SOLVER(&f, {"iterations", {0}}, {"root_behavior", {PT_IK_ROOT_FREE}});
    prefer(&f, CHEST, 0, 0, 40);
    /* The chest is a fork, so the chain ends below it, at the collar: 0.68 m from the hand. */
    reach(&f, 0.04F + 0.34F, 1.44F, 0);
    assert_vec3_near(angles_in(&f, f.output, ELBOW), 0, -45, 0, 0.01);
    assert_vec3_near(angles_in(&f, f.output, CHEST), 0, 0, 0, 0);
    SET_EFFECTOR(&f, 0, {"chain_depth", {4}});
    reach(&f, 0.36F, 1.38F, 0);
    assert_vec3_near(angles_in(&f, f.output, CHEST), 0, 0, 20, 0.01);
}

static void test_a_long_chain_turns_as_one_piece_first(void **state)
{
    figure f = {0};
    uint32_t end = add_bone(&f, PT_NO_BONE, 0, 0, 0);
    for (int i = 0; i <= 100; ++i) {
        end = add_bone(&f, end, 0, i ? 0.02F : 0, 0);
    }
    add_effector(&f, end);
    make_rig(&f, *state, 0);
    SET_SOLVER(&f, {"root_behavior", {PT_IK_ROOT_PIN_TO_INPUT}}, {"iterations", {1}}, {"max_angle", {0}});
    reach(&f, 2, 0, 0);
    assert_vec3_near(angles_in(&f, f.output, 1), 0, 0, -90, 0.1);
    SET_SOLVER(&f, {"iterations", {20}}, {"max_angle", {30 * DEGREE}});
    reach(&f, 1.2F, 0.3F, 0.5F);
    assert_below(f.errors[0], MM);
}

/* A curled tail, 1 m long, is drawn out to 2.4 m. A straight one ends 1 m nearer than its target. */
static void test_a_tail_of_any_length_goes_taut_without_thrashing(void **state)
{
    for (int joints = 3; joints < 200; joints *= 2) {
        figure f = {0};
        uint32_t end = add_bone(&f, add_bone(&f, PT_NO_BONE, 0, 0, 0), 0, 0, 0);
        for (int i = 0; i < joints; ++i) {
            end = add_bone(&f, end, 0, 1 / (float)joints, 0);
        }
        add_effector(&f, end);
        make_rig(&f, *state, 0);
        SET_SOLVER(&f, {"root_behavior", {PT_IK_ROOT_PIN_TO_INPUT}});
        for (uint32_t bone = 2; bone < end; ++bone) {
            set_angles(&f, f.input, bone, pt_vec3(85 / (float)joints, 0, 0));
        }
        vec3s last = PT_VEC3_ZERO;
        for (int step = 0; step < 400; ++step) {
            const float distance = 0.4F + 0.005F * (float)step;
            reach(&f, 0.6F * distance, 0.8F * distance, 0);
            assert_near(f.errors[0], pt_max(distance - 1, 0), distance < 0.9F ? MM : 12 * MM);
            assert_below(step ? glms_vec3_distance(place_of(&f, end / 2), last) : 0, 40 * MM);
            last = place_of(&f, end / 2);
        }
    }
}

typedef enum side_cue { PREFERRED, BENT_INPUT, HINGE_LIMITS, CUES } side_cue;

static void give_cue(figure *f, side_cue cue, uint32_t bone, uint32_t axis, float sign)
{
    SET_BONE(f, bone, {"use_preferred_angles", {cue == PREFERRED}});
    vec3s bend = PT_VEC3_ZERO;
    bend.raw[axis] = cue == BENT_INPUT ? 20 * sign : 0;
    set_angles(f, f->input, bone, bend);
    for (uint32_t a = 0; cue == HINGE_LIMITS && a < 3; ++a) {
        const float most = a == axis ? 140 * sign : 0;
        limit(f, bone, a, pt_min(most, 0), pt_max(most, 0));
    }
}

/* Moves the first effector from 0.6 to 1.4 of its limb's length in steps of about half a millimetre, while
 * the limb swings. Next to full stretch the joint of an exact solution moves 15 mm in one such step. */
static void follow_path(figure *f, uint32_t joint, uint32_t axis, float sign, uint64_t *seed)
{
    enum { STEPS = 1500 };
    const vec3s base = model_pose(f, f->input, joint - 1).position;
    const vec3s rest = glms_vec3_sub(model_pose(f, f->input, joint + 1).position, base);
    vec3s swings[2], last = PT_VEC3_ZERO, last_move = PT_VEC3_ZERO;
    for (int i = 0; i < 6; ++i) {
        swings[i / 3].raw[i % 3] = random_between(seed, -0.7F, 0.7F);
    }
    for (int step = 0; step < STEPS; ++step) {
        const float t = (float)step / STEPS;
        const versors swing = pt_quat_from_vector(glms_vec3_lerp(swings[0], swings[1], t));
        aim(f, 0, pt_add_scaled(base, pt_rotate(swing, rest), 0.6F + 0.8F * t));
        solve(f);
        const vec3s move = step ? glms_vec3_sub(place_of(f, joint), last) : PT_VEC3_ZERO;
        assert_below(-sign * angles_in(f, f->output, joint).raw[axis], 1);
        assert_below(glms_vec3_norm(move), 16 * MM);
        if (glms_vec3_dot(move, last_move) < 0) {
            assert_below(pt_min(glms_vec3_norm(move), glms_vec3_norm(last_move)), MM);
        }
        last = place_of(f, joint);
        last_move = move;
    }
}

static void test_knees_and_elbows_neither_flip_nor_tremble(void **state)
{
    uint64_t seed = 4;
    for (int run = 0; run < 4 * CUES; ++run) {
        figure f;
        make_leg(&f, *state);
        give_cue(&f, run % CUES, LEG_KNEE, 0, 1);
        follow_path(&f, LEG_KNEE, 0, 1, &seed);
        assert_vec3_near(angles_in(&f, f.output, LEG_KNEE), 0, 0, 0, 1);

        make_human(&f, *state);
        for (uint32_t side = 0; side <= HUMAN_SIDE; side += HUMAN_SIDE) {
            give_cue(&f, run % CUES, ELBOW + side, 1, side ? 1 : -1);
            give_cue(&f, run % CUES, KNEE + side, 0, 1);
        }
        follow_path(&f, ELBOW, 1, -1, &seed);
    }
}

static void test_the_body_does_not_jump_when_a_second_target_leaves_reach(void **state)
{
    figure f;
    make_human(&f, *state);
    SET_SOLVER(&f, {"iterations", {0}});
    aim(&f, 1, pt_vec3(0.1F, -0.2F, 0));
    vec3s last = PT_VEC3_ZERO;
    for (int step = 0; step < 200; ++step) {
        aim(&f, 3, pt_vec3(-0.1F, 0.1F - 0.001F * (float)step, 0));
        solve(&f);
        assert_below(step ? glms_vec3_distance(place_of(&f, PELVIS), last) : 0, 4 * MM);
        last = place_of(&f, PELVIS);
    }
}

static void test_preferred_angles_give_way_when_only_the_other_side_reaches(void **state)
{
    figure f;
    make_leg(&f, *state);
    limit(&f, LEG_HIP, 0, 0, 90);
    limit(&f, LEG_HIP, 1, 0, 0);
    limit(&f, LEG_KNEE, 1, 0, 0);
    SET_SOLVER(&f, {"iterations", {100}});
    reach(&f, 0, 0.5F - 0.5F * cosf(0.5F), 0.5F * sinf(0.5F));
    assert_below(f.errors[0], MM);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_hands_that_share_a_spine_both_arrive),
        STAGE_TEST(test_a_full_skeleton_in_centimetres_reaches_with_its_fingers),
        STAGE_TEST(test_turned_bone_frames_give_the_same_pose),
        STAGE_TEST(test_the_stronger_rival_ends_nearer),
        STAGE_TEST(test_turning_the_pelvis_leaves_the_feet_in_place),
        STAGE_TEST(test_position_stiffness_holds_a_bone_back),
        STAGE_TEST(test_pre_pull_takes_the_mean_overshoot_and_the_best_turn),
        STAGE_TEST(test_chain_depth_decides_which_bones_bend),
        STAGE_TEST(test_a_long_chain_turns_as_one_piece_first),
        STAGE_TEST(test_a_tail_of_any_length_goes_taut_without_thrashing),
        STAGE_TEST(test_knees_and_elbows_neither_flip_nor_tremble),
        STAGE_TEST(test_the_body_does_not_jump_when_a_second_target_leaves_reach),
        STAGE_TEST(test_preferred_angles_give_way_when_only_the_other_side_reaches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
