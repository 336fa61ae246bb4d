/* Ragdolls from skeletons: building, velocities, drives and reading back. */
#include "ik/figure.h"

#include <string.h>

typedef struct doll {
    figure f;
    pt_ragdoll_settings settings;
    pt_ragdoll_bone_settings listed[4];
    uint32_t listed_count;
    pt_ragdoll handle;
    pt_body bodies[MOST_BONES];
    pt_joint joints[MOST_BONES];
} doll;

static pt_ragdoll_bone_settings *list_bone(doll *d, uint32_t bone)
{
    pt_ragdoll_bone_settings *settings = &d->listed[d->listed_count++];
    CALL(d->f.s, fields.defaults, "ragdoll_bone", 1, settings, sizeof *settings);
    settings->bone = bone;
    return settings;
}

/* With a hinge for its left knee, and no body for its collarbones. */
static void describe(doll *d, stage *s)
{
    *d = (doll){0};
    add_human_bones(&d->f);
    d->f.s = s;
    memcpy(d->f.input, d->f.reference, sizeof d->f.input);
    CALL(s, fields.defaults, "ragdoll", 1, &d->settings, sizeof d->settings);
    list_bone(d, KNEE)->hinge_axis[0] = 1;
    list_bone(d, COLLAR)->has_body = false;
    list_bone(d, COLLAR + HUMAN_SIDE)->has_body = false;
}

static pt_result try_build(doll *d, const pt_animation_frame *frame)
{
    const pt_skeleton skeleton = skeleton_of(&d->f);
    const pt_ragdoll_description description = {sizeof description, PELVIS,    &skeleton,
                                                &d->settings,       d->listed, d->listed_count};
    return ATTEMPT(d->f.s, ragdoll.create, d->f.s->world, &description, frame, &d->handle);
}

static void build(doll *d, const pt_animation_frame *frame)
{
    check_result(d->f.s, try_build(d, frame), PT_OK, NULL, __FILE__, __LINE__);
    CALL(d->f.s, ragdoll.get_bones, d->handle, d->bodies, d->joints);
}

static void read_back(doll *d, const pt_pose *placement)
{
    memcpy(d->f.output, d->f.input, sizeof d->f.output);
    CALL(d->f.s, ragdoll.read_pose, d->handle, placement, d->f.output);
}

static void strike_a_pose(doll *d, pt_bone_pose *pose, float share)
{
    set_angles(&d->f, pose, SPINE, pt_vec3(15 * share, 10 * share, 0));
    set_angles(&d->f, pose, SHOULDER, pt_vec3(10 * share, -40 * share, -30 * share));
    set_angles(&d->f, pose, ELBOW, pt_vec3(0, -50 * share, 0));
    set_angles(&d->f, pose, HIP, pt_vec3(-45 * share, 0, 10 * share));
    set_angles(&d->f, pose, KNEE, pt_vec3(70 * share, 0, 0));
}

static float worst_miss(doll *d)
{
    read_back(d, NULL);
    float worst = 0;
    for (uint32_t bone = 0; bone < d->f.bone_count; ++bone) {
        worst = pt_max(worst, glms_vec3_distance(place_of(&d->f, bone), model_pose(&d->f, d->f.input, bone).position));
    }
    return worst;
}

static void test_long_bones_get_bodies_that_share_the_mass(void **state)
{
    doll d;
    describe(&d, *state);
    build(&d, NULL);
    float mass = 0;
    for (uint32_t bone = 0; bone < d.f.bone_count; ++bone) {
        const uint32_t left = bone > FOOT ? bone - HUMAN_SIDE : bone;
        assert_int_equal(d.bodies[bone] == 0, left == HEAD || left == COLLAR || left == HAND || left == FOOT);
        assert_int_equal(d.joints[bone] == 0, d.bodies[bone] == 0 || bone == PELVIS);
        mass += d.bodies[bone] ? info_of(d.f.s, d.bodies[bone]).mass : 0;
    }
    assert_near(mass, 70, 1e-3);
    assert_near(info_of(d.f.s, d.bodies[HIP]).mass, info_of(d.f.s, d.bodies[HIP + HUMAN_SIDE]).mass, 1e-4);
    assert_near(info_of(d.f.s, d.bodies[KNEE]).bounds_min[1], 0.08, 1e-4);
    pt_joint_settings shoulder = {.struct_size = sizeof shoulder};
    CALL(d.f.s, joint.get_settings, d.joints[SHOULDER], &shoulder);
    assert_true(shoulder.parent == d.bodies[CHEST] && shoulder.child == d.bodies[SHOULDER]);
}

static void test_its_own_bodies_do_not_push_it_apart(void **state)
{
    doll d;
    describe(&d, *state);
    SET(d.f.s, d.f.s->world, {"gravity", {0}});
    d.settings.radius = 0.25F;
    build(&d, NULL);
    run_ticks(d.f.s, 30);
    assert_below(worst_miss(&d), 1e-4);
}

static void test_limbs_collide_unless_self_collision_is_off(void **state)
{
    for (int colliding = 0; colliding < 2; ++colliding) {
        doll d;
        describe(&d, *state);
        SET(d.f.s, d.f.s->world, {"gravity", {0}});
        d.settings.self_collision = colliding;
        set_angles(&d.f, d.f.input, HIP, pt_vec3(-2, 0, -15));
        build(&d, &(pt_animation_frame){sizeof(pt_animation_frame), .pose = d.f.input});
        run_ticks(d.f.s, 30);
        assert_int_equal(worst_miss(&d) > 0.01, colliding);
        CALL(d.f.s, ragdoll.destroy, d.handle);
    }
}

static void test_a_pose_reads_back_as_it_went_in(void **state)
{
    doll d;
    describe(&d, *state);
    uint64_t seed = 1;
    d.f.parents[PELVIS] = add_bone(&d.f, PT_NO_BONE, 1, 2, 3);
    pt_vec3_store(d.f.reference[d.f.parents[PELVIS]].scale, pt_vec3(2, 2, 2));
    for (uint32_t bone = 0; bone < d.f.bone_count; ++bone) {
        random_rotation(&seed, d.f.reference[bone].rotation);
    }
    memcpy(d.f.input, d.f.reference, sizeof d.f.input);
    strike_a_pose(&d, d.f.input, 1);
    pt_pose placement = {.position = {10, -4, 7}};
    random_rotation(&seed, placement.rotation);
    build(&d, &(pt_animation_frame){sizeof(pt_animation_frame), .pose = d.f.input, .placement = &placement});
    memcpy(d.f.output, d.f.reference, sizeof d.f.output);
    CALL(d.f.s, ragdoll.read_pose, d.handle, &placement, d.f.output);
    for (uint32_t bone = 0; bone < d.f.bone_count; ++bone) {
        assert_below(glms_vec3_distance(place_of(&d.f, bone), model_pose(&d.f, d.f.input, bone).position), 1e-4);
        assert_below(degrees_between(d.f.output[bone].rotation, d.f.input[bone].rotation), 0.01);
    }
    pt_joint_state knee;
    CALL(d.f.s, joint.get_states, &d.joints[KNEE], 1, &knee);
    assert_near(knee.twist, 70 * DEGREE, 1e-3);
    assert_vec3_near(pt_vec3_load(knee.offset), 0, 0, 0, 1e-4);
}

/* The model runs at 3 m/s along Z, and its left arm swings at 2 rad/s about Y. */
static void test_bones_keep_their_velocities(void **state)
{
    doll d;
    describe(&d, *state);
    const float dt = 0.002F;
    pt_bone_pose before[MOST_BONES];
    memcpy(before, d.f.reference, sizeof before);
    set_angles(&d.f, before, SHOULDER, pt_vec3(0, -2 * dt / DEGREE, 0));
    const pt_pose was = {{0, 0, -3 * dt}, {0, 0, 0, 1}};
    const pt_animation_frame frame = {sizeof frame, dt, NULL, before, NULL, &was};
    build(&d, &frame);
    for (int placing = 0; placing < 2; ++placing) {
        assert_vec3_near(velocity_of(d.f.s, d.bodies[KNEE]), 0, 0, 3, 0.01);
        assert_vec3_near(spin_of(d.f.s, d.bodies[KNEE]), 0, 0, 0, 0.01);
        assert_vec3_near(velocity_of(d.f.s, d.bodies[SHOULDER]), 0, 0, 3 - 2 * 0.14F, 0.01);
        assert_vec3_near(velocity_of(d.f.s, d.bodies[ELBOW]), 0, 0, 3 - 2 * (0.28F + 0.13F), 0.01);
        assert_vec3_near(spin_of(d.f.s, d.bodies[ELBOW]), 0, 2, 0, 0.01);
        run_ticks(d.f.s, 20);
        CALL(d.f.s, ragdoll.place, d.handle, &frame);
        assert_below(worst_miss(&d), 1e-5);
    }
}

static void test_drives_take_it_to_a_pose_and_follow_a_moving_one(void **state)
{
    doll d;
    describe(&d, *state);
    SET(d.f.s, d.f.s->world, {"gravity", {0}});
    d.settings.balance_joint = true;
    build(&d, NULL);
    pt_bone_pose before[MOST_BONES];
    pt_animation_frame frame = {sizeof frame, TICK, d.f.input, .previous_pose = before};
    for (int tick = 0; tick < 120; ++tick) {
        memcpy(before, d.f.input, sizeof before);
        strike_a_pose(&d, d.f.input, pt_min((float)tick / 60, 1));
        d.f.input[PELVIS].position[2] = pt_min((float)tick / 60, 1);
        CALL(d.f.s, ragdoll.drive, d.handle, &frame, 1, 1);
        run_ticks(d.f.s, 1);
        /* With no velocity targets it would trail by 2 / (2 pi 5 Hz) of a second: 6 cm, and 13 at the hand. */
        assert_below(tick > 30 && tick < 60 ? worst_miss(&d) : 0, 0.04);
    }
    assert_below(worst_miss(&d), 0.001);
}

/* A spring of angular frequency w sags by g / w^2. */
static void test_balance_holds_it_up_and_it_falls_limp_without(void **state)
{
    doll d;
    describe(&d, *state);
    add_floor(d.f.s);
    d.settings.balance_joint = true;
    build(&d, NULL);
    for (int i = 0; i < 2; ++i) {
        const float balance = i ? 0.25F : 1, frequency = 2 * PT_PI * 5;
        CALL(d.f.s, ragdoll.drive, d.handle, NULL, 1, balance);
        run_ticks(d.f.s, 90);
        assert_within_percent(1 - position_of(d.f.s, d.bodies[PELVIS]).y, GRAVITY / (balance * frequency * frequency),
                              3);
    }
    CALL(d.f.s, body.push, &(pt_push){d.bodies[CHEST], PT_PUSH_IMPULSE, .linear = {5, 0, -20}}, 1);
    CALL(d.f.s, ragdoll.drive, d.handle, NULL, 0, 0);
    run_ticks(d.f.s, 180);
    assert_below(position_of(d.f.s, d.bodies[PELVIS]).y, 0.3);
    for (uint32_t bone = 0; bone < d.f.bone_count; ++bone) {
        if (d.bodies[bone]) {
            CALL(d.f.s, body.set_sleeping, d.bodies[bone], true);
        }
    }
    CALL(d.f.s, ragdoll.drive, d.handle, NULL, 0, 0);
    assert_true(info_of(d.f.s, d.bodies[PELVIS]).sleeping);
}

static void test_parts_that_are_gone_are_passed_over(void **state)
{
    doll d;
    describe(&d, *state);
    build(&d, NULL);
    CALL(d.f.s, body.destroy, d.bodies[ELBOW]);
    CALL(d.f.s, joint.disconnect, d.joints[KNEE]);
    run_ticks(d.f.s, 2);
    const pt_body crate = add_crate(d.f.s, 5, 0, 0);
    CALL(d.f.s, ragdoll.drive, d.handle, NULL, 1, 0);
    CALL(d.f.s, ragdoll.place, d.handle, NULL);
    assert_below(worst_miss(&d), 1e-5);
    CALL(d.f.s, ragdoll.get_bones, d.handle, d.bodies, d.joints);
    assert_true(!d.bodies[ELBOW] && !d.joints[ELBOW] && !d.joints[KNEE] && d.bodies[KNEE]);
    CALL(d.f.s, ragdoll.destroy, d.handle);
    assert_int_equal(statistics_of(d.f.s).body_count, 1);
    assert_vec3_near(position_of(d.f.s, crate), 5, 0, 0, 0);

    build(&d, NULL);
    CALL(d.f.s, world.destroy, d.f.s->world);
    assert_refused(d.f.s, PT_ERROR_HANDLE, "world", ragdoll.place, d.handle, NULL);
    CALL(d.f.s, ragdoll.destroy, d.handle);
}

static void assert_not_built(doll *d, const pt_animation_frame *frame, const char *cause)
{
    check_result(d->f.s, try_build(d, frame), PT_ERROR_ARGUMENT, cause, __FILE__, __LINE__);
    assert_int_equal(statistics_of(d->f.s).body_count, 0);
}

static void test_bad_input_is_refused_and_leaves_nothing(void **state)
{
    doll d;
    describe(&d, *state);
    assert_not_built(&d, &(pt_animation_frame){sizeof(pt_animation_frame), .dt = -1}, "dt");
    d.f.input[HAND].position[0] = NAN;
    assert_not_built(&d, &(pt_animation_frame){sizeof(pt_animation_frame), .pose = d.f.input}, "pose[8].position");
    list_bone(&d, KNEE);
    assert_not_built(&d, NULL, "listed twice");
    d.listed[3].bone = 99;
    assert_not_built(&d, NULL, "bone is 99");
    d.listed_count = 3;
    d.settings.mass = 0;
    assert_not_built(&d, NULL, "mass");
    d.settings.mass = 70;

    pt_result result = PT_ERROR_MEMORY;
    for (long allowed = 0; result != PT_OK; ++allowed) {
        assert_int_equal(result, PT_ERROR_MEMORY);
        assert_int_equal(statistics_of(d.f.s).body_count, 0);
        d.f.s->first_refused = d.f.s->allocations + allowed + 1;
        result = try_build(&d, NULL);
    }
    assert_refused(d.f.s, PT_ERROR_ARGUMENT, "balance_joint", ragdoll.drive, d.handle, NULL, 1, 1);
    assert_refused(d.f.s, PT_ERROR_ARGUMENT, "strength", ragdoll.drive, d.handle, NULL, NAN, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_long_bones_get_bodies_that_share_the_mass),
        STAGE_TEST(test_its_own_bodies_do_not_push_it_apart),
        STAGE_TEST(test_limbs_collide_unless_self_collision_is_off),
        STAGE_TEST(test_a_pose_reads_back_as_it_went_in),
        STAGE_TEST(test_bones_keep_their_velocities),
        STAGE_TEST(test_drives_take_it_to_a_pose_and_follow_a_moving_one),
        STAGE_TEST(test_balance_holds_it_up_and_it_falls_limp_without),
        STAGE_TEST(test_parts_that_are_gone_are_passed_over),
        STAGE_TEST(test_bad_input_is_refused_and_leaves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
