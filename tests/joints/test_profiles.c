/* Profiles, shorthand, named profiles, and the calls that create and remove joints. */
#include "joints/assemblies.h"

#include <stdio.h>
#include <string.h>

static void define(const stage *s, pt_handle owner, const char *name, const pt_setting *fields)
{
    CALL(s, joint.define_profile, owner, name, fields, lab_count(fields));
}

static pt_joint lone_joint(stage *s, uint32_t type, const pt_setting *shorthand)
{
    lab_begin(s, DOWN);
    return JOINT(s, type, .child = BODY(s, .mass = 1), .shorthand = shorthand);
}

static void test_named_profile_stiffens_a_ragdoll_and_keeps_what_is_each_joints_own(void **state)
{
    stage *s = *state;
    lab_begin(s, DOWN);
    add_floor(s);
    const built_ragdoll ragdoll = build_ragdoll(s, (pt_transform){{{0, 0.1F, 0}}, PT_QUAT_IDENTITY}, pt_vec3(0, 0, 1));
    run_ticks(s, 30);
    pt_body_state before[RAGDOLL_BODIES], after[RAGDOLL_BODIES];
    pt_joint_profile limp[RAGDOLL_JOINTS];
    CALL(s, body.get_states, ragdoll.bodies, RAGDOLL_BODIES, before);
    for (uint32_t i = 0; i < RAGDOLL_JOINTS; ++i) {
        limp[i] = lab_profile(s, ragdoll.joints[i]);
    }
    define(s, s->world, "stand",
           LIST({"angular_drive.twist.enable_position", {1}}, {"angular_drive.twist.stiffness", {2e4}},
                {"angular_drive.swing.enable_position", {1}}, {"angular_drive.swing.stiffness", {2e4}},
                {"angular_drive.twist.enable_velocity", {1}}, {"angular_drive.twist.damping", {4e3}},
                {"angular_drive.swing.enable_velocity", {1}}, {"angular_drive.swing.damping", {4e3}}));
    CALL(s, joint.use_profile, ragdoll.joints, RAGDOLL_JOINTS, "stand");
    CALL(s, body.get_states, ragdoll.bodies, RAGDOLL_BODIES, after);
    assert_memory_equal(before, after, sizeof before);

    run_ticks(s, 240);
    for (uint32_t i = 0; i < RAGDOLL_JOINTS; ++i) {
        const pt_joint_profile stand = lab_profile(s, ragdoll.joints[i]);
        assert_near(stand.twist_limit.upper, limp[i].twist_limit.upper, 0);
        assert_near(stand.cone_limit.swing1_limit, limp[i].cone_limit.swing1_limit, 0);
        assert_true(stand.disable_collision);
        const lab_reading reading = lab_read(s, ragdoll.joints[i]);
        assert_vec3_near(pt_vec3(reading.twist, reading.swing1, reading.swing2), 0, 0, 0, 3 * DEGREE);
    }
}

static void test_named_profiles_lie_over_the_profile_of_creation(void **state)
{
    stage *s = *state;
    const pt_joint first =
        lone_joint(s, PT_JOINT_SLIDER, LIST({"break_force", {70}}, {"drive_mode", {2}}, {"drive_target", {0.25}}));
    const pt_joint joints[] = {first, JOINT(s, PT_JOINT_HINGE, .child = BODY(s, .mass = 1))};
    define(s, s->world, "rusty", LIST({"linear_friction", {9}}));
    define(s, s->world, "rusty", LIST({"angular_friction", {2}}, {"twist_limit.limit", {1}}));
    define(s, joints[1], "rusty", LIST({"angular_friction", {5}}));
    define(s, joints[1], "own", LIST({"parent_dominates", {1}}));
    SET(s, first, {"linear_break_threshold", {1}}, {"linear_drive.position_target", {3}});

    CALL(s, joint.use_profile, joints, 2, "rusty");
    const pt_joint_profile slider = lab_profile(s, first), hinge = lab_profile(s, joints[1]);
    assert_near(slider.linear_break_threshold, 70, 0);
    assert_near(slider.linear_drive.position_target[0], 0.25, 0);
    assert_near(slider.linear_friction, 0, 0);
    assert_near(slider.angular_friction, 2, 0);
    assert_near(hinge.angular_friction, 5, 0);
    assert_near(hinge.twist_limit.lower, -1, 0);

    CALL(s, joint.use_profile, joints, 2, "own");
    assert_near(get_field(s, first, "angular_friction"), 0, 0);
    assert_true(lab_profile(s, joints[1]).parent_dominates);
    assert_refused(s, PT_ERROR_ARGUMENT, "\"own\"", joint.use_profile, joints, 1, "own");

    /* A joint that takes over the slot has none of the old one's entries. */
    CALL(s, joint.destroy, joints[1]);
    const pt_joint heir = JOINT(s, PT_JOINT_HINGE, .child = BODY(s, .mass = 1));
    assert_refused(s, PT_ERROR_ARGUMENT, "\"own\"", joint.use_profile, &heir, 1, "own");
}

static void test_editing_a_copy_or_one_joint_leaves_the_others_alone(void **state)
{
    stage *s = *state;
    const pt_joint first = lone_joint(s, PT_JOINT_CONE, NULL);
    const pt_joint second = JOINT(s, PT_JOINT_CONE, .child = BODY(s, .mass = 1));
    pt_joint_profile copy = lab_profile(s, first);
    copy.angular_friction = 3;
    assert_near(lab_profile(s, first).angular_friction, 0, 0);
    CALL(s, joint.set_profile, &second, 1, &copy);
    assert_near(lab_profile(s, first).angular_friction, 0, 0);
    assert_near(lab_profile(s, second).angular_friction, 3, 0);
}

static void test_every_field_is_kept_and_tells_two_profiles_apart(void **state)
{
    stage *s = *state;
    const pt_joint edited = lone_joint(s, PT_JOINT_GENERIC, NULL);
    const pt_joint twin = JOINT(s, PT_JOINT_GENERIC, .child = BODY(s, .mass = 1));
    const uint64_t hash = hash_of(s);
    uint32_t count = 0;
    CALL(s, fields.count, "joint_profile", &count);
    for (uint32_t i = 0; i < count; ++i) {
        pt_field_info info = {.struct_size = sizeof info};
        CALL(s, fields.describe, "joint_profile", i, &info);
        if (info.flags & PT_FIELD_WRITE_ONLY) {
            continue;
        }
        const double value = strstr(info.name, ".lower")                                 ? -1
                             : info.type == PT_FIELD_FLOAT && info.default_value[0] == 1 ? 0.5
                                                                                         : 1;
        SET(s, edited, {info.name, {value}});
        assert_near(get_field(s, edited, info.name), value, 0);
        assert_near(get_field(s, twin, info.name), info.default_value[0], 1e-6);
        assert_int_not_equal(hash_of(s), hash);
        CALL(s, joint.use_profile, &edited, 1, NULL);
        assert_int_equal(hash_of(s), hash);
    }
}

static void test_shorthand_stands_for_profile_fields(void **state)
{
    stage *s = *state;
    pt_joint_profile profile = lab_profile(s, lone_joint(s, PT_JOINT_SWING_TWIST, LIST({"friction", {2}})));
    assert_near(profile.twist_limit.lower, -90 * DEGREE, 1e-6);
    assert_near(profile.cone_limit.swing2_limit, 45 * DEGREE, 1e-6);
    assert_near(profile.angular_friction, 2, 0);

    profile = lab_profile(s, lone_joint(s, PT_JOINT_CONE, LIST({"cone_angle", {1}}, {"break_torque", {4}})));
    assert_true(profile.cone_limit.swing1_limit == 1 && profile.cone_limit.swing2_limit == 1);
    assert_true(profile.angular_breakable && !profile.linear_breakable);

    profile = lab_profile(s, lone_joint(s, PT_JOINT_DISTANCE, LIST({"damping_ratio", {0.25}}, {"frequency", {3}})));
    assert_within_percent(profile.linear_limit.response.stiffness, pow(6 * PT_PI, 2), 1e-3);
    CALL(s, joint.apply_shorthand, PT_JOINT_DISTANCE, LIST({"frequency", {5}}), 1, &profile);
    assert_within_percent(profile.linear_limit.response.damping, 2 * 0.25 * 10 * PT_PI, 1e-3);

    profile = lab_profile(s, lone_joint(s, PT_JOINT_HINGE, LIST({"drive_target", {2}}, {"drive_mode", {1}})));
    assert_near(profile.angular_drive.twist.damping, 10000, 0);
    assert_near(profile.angular_drive.angular_velocity_target[0], 2, 0);
    CALL(s, joint.apply_shorthand, PT_JOINT_HINGE, LIST({"drive_mode", {2}}, {"drive_target", {1}}), 2, &profile);
    assert_within_percent(profile.angular_drive.twist.stiffness, pow(40 * PT_PI, 2), 1e-3);
    assert_near(profile.angular_drive.orientation_target[0], sin(0.5), 1e-6);
    assert_near(profile.angular_drive.angular_velocity_target[0], 0, 0);
}

static void test_type_defaults_follow_the_unit_of_length(void **state)
{
    stage *s = *state;
    pt_world_settings settings;
    CALL(s, world.defaults, 100, &settings, sizeof settings);
    CALL(s, world.create, &settings, &s->world);
    pt_joint_profile profile;
    CALL(s, joint.defaults, s->world, PT_JOINT_DISTANCE, &profile, sizeof profile);
    assert_near(profile.linear_limit.upper, 100, 0);
    assert_near(profile.projection_linear_tolerance, 5, 1e-5);
}

static void test_bad_profiles_are_refused_by_name_and_change_nothing(void **state)
{
    stage *s = *state;
    const pt_joint hinge = lone_joint(s, PT_JOINT_HINGE, NULL);
    const pt_joint both[] = {hinge, JOINT(s, PT_JOINT_CONE, .child = BODY(s, .mass = 1))};
    define(s, s->world, "wound", LIST({"twist_limit.upper", {7}}));
    const uint64_t hash = hash_of(s);
    const pt_result bad = PT_ERROR_ARGUMENT;

    assert_refused(s, bad, "cone_limit.restitution", fields.set, hinge,
                   LIST({"angular_friction", {1}}, {"cone_limit.restitution", {1.5}}), 2);
    assert_refused(s, bad, "linear_limit.lower", fields.set, hinge, LIST({"linear_limit.lower", {1}}), 1);
    assert_refused(s, bad, "twist_limit.upper", joint.use_profile, both, 2, "wound");
    assert_refused(s, bad, "stifness", joint.define_profile, hinge, "x", LIST({"twist_limit.stifness", {1}}), 1);
    assert_refused(s, bad, "name", joint.define_profile, hinge, "", NULL, 0);
    char long_name[65];
    snprintf(long_name, sizeof long_name, "%064d", 0);
    assert_refused(s, PT_ERROR_LIMIT, "63", joint.define_profile, hinge, long_name, NULL, 0);

    pt_joint_profile profile = lab_profile(s, hinge);
    assert_refused(s, bad, "upper_limit", joint.apply_shorthand, PT_JOINT_HINGE, LIST({"lower_limit", {1}}), 1,
                   &profile);
    assert_refused(s, bad, "cone_angle", joint.apply_shorthand, PT_JOINT_HINGE, LIST({"cone_angle", {1}}), 1, &profile);
    assert_near(profile.twist_limit.lower, 0, 0);
    profile.linear_drive.y.damping = NAN;
    assert_refused(s, bad, "linear_drive.y.damping", joint.set_profile, both, 2, &profile);
    const pt_joint_targets targets[] = {{.position = {1}, .orientation = {0, 0, 0, 1}}, {.velocity = {1}}};
    assert_refused(s, bad, "orientation", joint.set_targets, both, 2, targets);
    assert_int_equal(hash_of(s), hash);
}

static void test_bad_joints_are_refused(void **state)
{
    stage *s = *state;
    lab_begin(s, DOWN);
    const pt_body body = BODY(s, .mass = 1), gone = BODY(s, .mass = 1);
    CALL(s, body.destroy, gone);
    pt_joint joint = 0;
#define WITH(...) &(pt_joint_settings){.struct_size = sizeof(pt_joint_settings), __VA_ARGS__}, NULL, &joint
    assert_refused(s, PT_ERROR_HANDLE, "child", joint.create, WITH(.parent = body));
    assert_refused(s, PT_ERROR_HANDLE, "body", joint.create, WITH(.parent = gone, .child = body));
    assert_refused(s, PT_ERROR_ARGUMENT, "same body", joint.create, WITH(.parent = body, .child = body));
    assert_refused(s, PT_ERROR_ARGUMENT, "type", joint.create, WITH(.type = 8, .child = body));
    assert_refused(s, PT_ERROR_ARGUMENT, "frame.position", joint.create,
                   WITH(.child = body, .frame.position = {INFINITY}));
    assert_int_equal(statistics_of(s).joint_count, 0);
}

static void test_local_frames_make_the_same_joint_again(void **state)
{
    stage *s = *state;
    lab_begin(s, DOWN);
    uint64_t seed = 3;
    versors turns[3];
    for (int i = 0; i < 3; ++i) {
        random_rotation(&seed, turns[i].raw);
    }
    const pt_body parent = BODY(s, .at = {{1, 2, 3}}, .rotation = turns[0]);
    const pt_body child = BODY(s, .at = {{2, 1, 3}}, .rotation = turns[1]);
    SET(s, parent, {"override_center_of_mass", {1}}, {"center_of_mass", {0.2, 0, 0.1}});
    pt_pose anchor = {.position = {1, 1, 3}};
    pt_quat_store(anchor.rotation, pt_quat_mul(turns[2], pt_quat_mul(pt_quat_from_vector(pt_vec3(0, 0.4F, -0.3F)),
                                                                     pt_quat_from_vector(pt_vec3(1.2F, 0, 0)))));
    const pt_joint original = JOINT(s, PT_JOINT_POINT, parent, child, {{1, 1, 2}}, turns[2], .anchor = &anchor);
    pt_joint_settings settings = {.struct_size = sizeof settings};
    CALL(s, joint.get_settings, original, &settings);
    pt_joint copy = 0;
    CALL(s, joint.create, &settings, NULL, &copy);
    const lab_reading reading = lab_read(s, copy);
    assert_vec3_near(pt_rotate(turns[2], reading.offset), 0, 0, 1, 1e-5);
    assert_vec3_near(pt_vec3(reading.twist, reading.swing1, reading.swing2), 1.2F, -0.3F, 0.4F, 1e-5);

    settings.has_child_anchor = false;
    CALL(s, joint.create, &settings, NULL, &copy);
    assert_vec3_near(lab_read(s, copy).offset, 0, 0, 0, 1e-5);
    assert_near(lab_read(s, copy).twist, 0, 1e-5);
}

static pt_body overlapping_box(const stage *s, float x)
{
    return BODY(s, .half = {{0.5F, 0.5F, 0.5F}}, .at = {{x, 0, 0}}, .layer = 1);
}

static void test_joined_boxes_collide_again_in_the_step_after_a_disconnect(void **state)
{
    stage *s = *state;
    lab_begin(s, WEIGHTLESS);
    const pt_body parent = overlapping_box(s, 0), child = overlapping_box(s, 0.9F);
    const pt_joint joint = JOINT(s, PT_JOINT_FIXED, parent, child, .shorthand = LIST({"pair_collision", {0}}));
    run_ticks(s, 120);
    assert_int_equal(statistics_of(s).contact_count, 0);

    CALL(s, joint.disconnect, joint);
    CALL(s, joint.disconnect, joint);
    run_ticks(s, 1);
    assert_int_equal(statistics_of(s).contact_count, 1);
    assert_int_equal(statistics_of(s).joint_count, 0);
    pt_event event;
    uint32_t count = 0;
    CALL(s, world.events, s->world, &event, 1, &count);
    assert_int_equal(count, 1);
    assert_true(event.source == joint && event.body_a == parent && event.body_b == child);
    assert_true(event.cause == PT_BREAK_REQUEST && event.tick == 121);
}

static void test_any_one_joint_switches_collision_off(void **state)
{
    stage *s = *state;
    lab_begin(s, WEIGHTLESS);
    const pt_body parent = overlapping_box(s, 0), child = overlapping_box(s, 1);
    const pt_joint joints[] = {JOINT(s, PT_JOINT_FIXED, parent, .child = child),
                               JOINT(s, PT_JOINT_POINT, child, .child = parent)};
    /* Each bit of the pattern is one joint's disable_collision. */
    for (uint32_t pattern = 0; pattern <= 4; ++pattern) {
        SET(s, joints[0], {"disable_collision", {pattern & 1U}});
        SET(s, joints[1], {"disable_collision", {pattern >> 1U & 1U}});
        run_ticks(s, 1);
        assert_int_equal(statistics_of(s).contact_count, pattern % 4 == 0);
    }
}

static void test_destroying_a_body_removes_its_joints_with_no_event(void **state)
{
    stage *s = *state;
    lab_begin(s, DOWN);
    const pt_body hook = BODY(s, .fixed = true), body = BODY(s, .at = {{0, -1, 0}});
    const pt_joint holding = JOINT(s, PT_JOINT_POINT, hook, body, .shorthand = LIST({"pair_collision", {0}}));
    const pt_joint parting = JOINT(s, PT_JOINT_POINT, hook, .child = body);
    run_ticks(s, 120);
    assert_int_equal(statistics_of(s).awake_body_count, 0);
    pt_joint listed[2];
    uint32_t count = 0;
    CALL(s, joint.list, body, listed, 2, &count);
    assert_true(count == 2 && listed[0] + listed[1] == holding + parting);

    CALL(s, joint.disconnect, parting);
    CALL(s, body.destroy, hook);
    run_ticks(s, 1);
    CALL(s, world.events, s->world, NULL, 0, &count);
    assert_int_equal(count, 0);
    assert_refused(s, PT_ERROR_HANDLE, "joint", joint.destroy, holding);
    assert_within_percent(velocity_of(s, body).y, -GRAVITY / 60, 1);
}

static void test_row_that_a_profile_drops_leaves_no_force_behind(void **state)
{
    stage *s = *state;
    lab_begin(s, DOWN);
    const pt_body body = BODY(s, .mass = 10);
    const pt_joint joint = JOINT(s, PT_JOINT_FIXED, .child = body);
    run_ticks(s, 120);
    SET(s, joint, {"linear_limit.y_motion", {PT_MOTION_FREE}});
    run_ticks(s, 6);
    assert_within_percent(velocity_of(s, body).y, -0.1 * GRAVITY, 0.1);
    assert_vec3_near(lab_read(s, joint).force, 0, 0, 0, 1e-3);

    lab_wrench(s, body, pt_vec3(5, 0, 0), 10);
    SET(s, joint, {"twist_limit.motion", {PT_MOTION_FREE}}, {"cone_limit.swing1_motion", {PT_MOTION_FREE}},
        {"cone_limit.swing2_motion", {PT_MOTION_FREE}});
    run_ticks(s, 1);
    assert_vec3_near(lab_read(s, joint).torque, 0, 0, 0, 0);
}

static void test_profile_change_that_runs_out_of_memory_changes_nothing(void **state)
{
    stage *s = *state;
    pt_joint joints[40];
    const pt_body hook = BODY(s, .fixed = true);
    for (uint32_t i = 0; i < PT_COUNT_OF(joints); ++i) {
        joints[i] = JOINT(s, PT_JOINT_HINGE, hook, BODY(s, .mass = 1), .shorthand = LIST({"friction", {i}}));
    }
    define(s, s->world, "ghostly", LIST({"disable_collision", {1}}));
    const uint64_t hash = hash_of(s);
    uint32_t refusals = 0;
    /* Each try gets one allocation more than the last had. */
    for (s->first_refused = s->allocations + 1;
         ATTEMPT(s, joint.use_profile, joints, PT_COUNT_OF(joints), "ghostly") == PT_ERROR_MEMORY; ++refusals) {
        assert_int_equal(hash_of(s), hash);
        s->first_refused = s->allocations + 2;
    }
    assert_in_range(refusals, 3, 100);
    assert_true(lab_profile(s, joints[0]).disable_collision && lab_profile(s, joints[39]).disable_collision);
}

static void test_endless_edits_and_joints_take_no_more_memory(void **state)
{
    stage *s = *state;
    const pt_body body = BODY(s, .mass = 1);
    long settled = 0;
    for (int round = 0; round < 500; ++round) {
        const pt_joint joint = JOINT(s, PT_JOINT_SLIDER, .child = body, .shorthand = LIST({"drive_target", {round}}));
        define(s, joint, "own", LIST({"angular_friction", {round}}));
        CALL(s, joint.use_profile, &joint, 1, "own");
        SET(s, joint, {"linear_friction", {round}});
        CALL(s, joint.destroy, joint);
        settled = round == 2 ? s->bytes_in_use : settled;
    }
    assert_int_equal(s->bytes_in_use, settled);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_EACH_PATH(test_named_profile_stiffens_a_ragdoll_and_keeps_what_is_each_joints_own),
        LAB_TEST(test_named_profiles_lie_over_the_profile_of_creation),
        LAB_TEST(test_editing_a_copy_or_one_joint_leaves_the_others_alone),
        LAB_TEST(test_every_field_is_kept_and_tells_two_profiles_apart),
        LAB_TEST(test_shorthand_stands_for_profile_fields),
        LAB_TEST(test_type_defaults_follow_the_unit_of_length),
        LAB_TEST(test_bad_profiles_are_refused_by_name_and_change_nothing),
        LAB_TEST(test_bad_joints_are_refused),
        LAB_TEST(test_profile_change_that_runs_out_of_memory_changes_nothing),
        LAB_TEST(test_endless_edits_and_joints_take_no_more_memory),
        LAB_TEST(test_local_frames_make_the_same_joint_again),
        ON_EACH_PATH(test_joined_boxes_collide_again_in_the_step_after_a_disconnect),
        LAB_TEST(test_any_one_joint_switches_collision_off),
        LAB_TEST(test_destroying_a_body_removes_its_joints_with_no_event),
        ON_EACH_PATH(test_row_that_a_profile_drops_leaves_no_force_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
