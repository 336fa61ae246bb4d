/* The force and torque that joints report, breaking, and how they share momentum. */
#include "joints/lab.h"

/* 10 kg, that far from a joint at the origin. */
static pt_joint hang(stage *s, uint32_t type, vec3s at, const pt_setting *shorthand)
{
    lab_begin(s, DOWN);
    return JOINT(s, type, .child = BODY(s, .mass = 10, .at = at), .shorthand = shorthand);
}

static uint32_t count_breaks(const stage *s, float rate, pt_event *last)
{
    uint32_t breaks = 0;
    for (int i = 0; i < 60; ++i) {
        CALL(s, world.step, s->world, 1 / rate);
        breaks += count_events(s, PT_EVENT_JOINT_BROKE, last);
    }
    return breaks;
}

static const float rates[] = {30, 60, 240};

static void test_hanging_mass_reads_its_weight_from_the_first_step(void **state)
{
    stage *s = *state;
    for (size_t i = 0; i < PT_COUNT_OF(rates); ++i) {
        const pt_joint joint = hang(s, PT_JOINT_POINT, pt_vec3(0, -1, 0), NULL);
        for (int step = 0; step < 90; ++step) {
            CALL(s, world.step, s->world, 1 / rates[i]);
            assert_vec3_near(lab_read(s, joint).force, 0, 98.1F, 0, 0.981);
        }
    }
}

static void test_weight_breaks_only_a_weaker_joint(void **state)
{
    stage *s = *state;
    for (size_t i = 0; i < PT_COUNT_OF(rates); ++i) {
        pt_event event;
        const pt_joint weak = hang(s, PT_JOINT_POINT, pt_vec3(0, -1, 0), LIST({"break_force", {90}}));
        assert_int_equal(count_breaks(s, rates[i], &event), 1);
        assert_int_equal(event.source, weak);
        assert_int_equal(event.cause, PT_BREAK_FORCE);
        assert_int_equal(event.tick, 1);
        assert_below(89.99, event.force[1]);
        assert_refused(s, PT_ERROR_HANDLE, "joint", joint.disconnect, weak);

        hang(s, PT_JOINT_POINT, pt_vec3(0, -1, 0), LIST({"break_force", {110}}));
        assert_int_equal(count_breaks(s, rates[i], &event), 0);
        hang(s, PT_JOINT_POINT, pt_vec3(0, -1, 0), LIST({"break_force", {0}}));
        assert_int_equal(count_breaks(s, rates[i], &event), 0);
    }
}

static void test_fixed_joint_reads_and_breaks_by_the_lever_arm(void **state)
{
    stage *s = *state;
    const vec3s aside = pt_vec3(0.5F, 0, 0);
    pt_event event;
    const pt_joint strong = hang(s, PT_JOINT_FIXED, aside, LIST({"break_torque", {55}}));
    assert_int_equal(count_breaks(s, 60, &event), 0);
    assert_vec3_near(lab_read(s, strong).torque, 0, 0, 49.05F, 0.49);

    hang(s, PT_JOINT_FIXED, aside, LIST({"break_torque", {45}}));
    assert_int_equal(count_breaks(s, 60, &event), 1);
    assert_int_equal(event.cause, PT_BREAK_TORQUE);

    const pt_joint central = hang(s, PT_JOINT_FIXED, PT_VEC3_ZERO, NULL);
    run_ticks(s, 10);
    assert_vec3_near(lab_read(s, central).torque, 0, 0, 0, 1e-3);
}

static void test_breaking_joint_passes_on_no_more_than_its_threshold(void **state)
{
    stage *s = *state;
    lab_begin(s, WEIGHTLESS);
    const pt_body body = BODY(s, .mass = 10, .velocity = {{5, 0, 0}});
    JOINT(s, PT_JOINT_FIXED, .child = body, .shorthand = LIST({"break_force", {100}}));
    pt_event event;
    assert_int_equal(count_breaks(s, 60, &event), 1);
    assert_near(velocity_of(s, body).x, 4.915, 0.0851);
}

static void test_start_in_violation_is_slow_and_costs_nothing(void **state)
{
    stage *s = *state;
    lab_begin(s, WEIGHTLESS);
    const pt_body body = BODY(s, .mass = 10);
    const pt_joint joint = JOINT(s, PT_JOINT_POINT, .child = body, .shorthand = LIST({"break_force", {1}}));
    lab_teleport(s, body, pt_vec3(0.5F, 0, 0), PT_QUAT_IDENTITY);
    for (float before = 0.5F; statistics_of(s).epoch < 60;) {
        run_ticks(s, 1);
        const float now = lab_read(s, joint).offset.x;
        assert_below(before - now, 3 * TICK + MILLIMETRE);
        assert_below(glms_vec3_norm(velocity_of(s, body)), 0.01);
        before = now;
    }
    assert_below(lab_worst_gap(s), MILLIMETRE);
}

static float pendulum_period(stage *s, bool static_parent)
{
    lab_begin(s, DOWN);
    const pt_body bob = BODY(s, .radius = 0.05F, .at = {{sinf(5 * DEGREE), -cosf(5 * DEGREE), 0}});
    JOINT(s, PT_JOINT_POINT, static_parent ? BODY(s, .fixed = true, .at = {{3, 2, 1}}) : 0, .child = bob);
    float crossings[7] = {0}, before = 1;
    for (uint32_t step = 1, count = 0; count < PT_COUNT_OF(crossings) && step < 600; ++step) {
        run_ticks(s, 1);
        const float x = position_of(s, bob).x;
        if ((x < 0) != (before < 0)) {
            crossings[count++] = (step - x / (x - before)) * TICK;
        }
        before = x;
    }
    return (crossings[6] - crossings[0]) / 3;
}

static void test_pendulum_has_its_period_on_a_static_body_or_the_world(void **state)
{
    assert_within_percent(pendulum_period(*state, false), 2.008, 1);
    assert_within_percent(pendulum_period(*state, true), 2.008, 1);
}

static void test_kinematic_parent_keeps_its_path_under_any_load(void **state)
{
    stage *s = *state;
    lab_begin(s, DOWN);
    const lab_body trolley = {.kinematic = true, .velocity = {{1, 0, 0}}};
    const pt_body loaded = lab_add_body(s, trolley), empty = lab_add_body(s, trolley);
    JOINT(s, PT_JOINT_POINT, loaded, .child = BODY(s, .mass = 1000, .at = {{0, -1, 0}}));
    run_ticks(s, 180);
    const pt_body_state with = state_of(s, loaded), without = state_of(s, empty);
    assert_memory_equal(&with, &without, sizeof with);
    assert_vec3_near(position_of(s, loaded), 3, 0, 0, MILLIMETRE);
    assert_below(lab_worst_gap(s), MILLIMETRE);
}

static void check_shared_speed(stage *s, float parent_mass, float child_mass, const pt_setting *fields, float speed)
{
    lab_begin(s, WEIGHTLESS);
    const pt_body parent = BODY(s, .mass = parent_mass);
    const pt_body child = BODY(s, .mass = child_mass, .at = {{1, 0, 0}}, .velocity = {{1, 0, 0}});
    JOINT(s, PT_JOINT_POINT, parent, child, .at = {{0.5F, 0, 0}}, .fields = fields);
    run_ticks(s, 10);
    assert_near(velocity_of(s, parent).x, speed, 0.01 * speed + 1e-5);
    assert_near(velocity_of(s, child).x, speed, 0.01 * speed + 1e-5);
}

static void test_conditioning_and_dominance_change_how_momentum_is_shared(void **state)
{
    check_shared_speed(*state, 100, 1, NULL, 1 / 101.0F);
    check_shared_speed(*state, 100, 1, LIST({"enable_mass_conditioning", {1}}), 20 / 120.0F);
    check_shared_speed(*state, 100, 1, LIST({"parent_dominates", {1}}), 0);
    check_shared_speed(*state, 1, 100, NULL, 100 / 101.0F);
    check_shared_speed(*state, 1, 100, LIST({"enable_mass_conditioning", {1}}), 100 / 120.0F);
    check_shared_speed(*state, 1, 100, LIST({"parent_dominates", {1}}), 0);
}

static void test_child_that_overlaps_a_dominant_parent_never_moves_it(void **state)
{
    const stage *s = *state;
    SET(s, s->world, {"gravity", {0}});
    for (int order = 0; order < 2; ++order) {
        const float z = 5 * (float)order;
        const pt_body crates[] = {add_crate(s, 0, 0, z), add_crate(s, 0.9F, 0.2F, z)};
        const pt_body parent = crates[order], child = crates[1 - order];
        SET(s, add_joint(s, PT_JOINT_POINT, parent, child, pt_vec3(0.45F, 0, z)), {"parent_dominates", {true}});
        run_ticks(s, 60);
        assert_vec3_near(velocity_of(s, parent), 0, 0, 0, 0);
        assert_vec3_near(spin_of(s, parent), 0, 0, 0, 0);
    }
}

static void test_joint_is_inert_without_an_enabled_dynamic_body(void **state)
{
    stage *s = *state;
    lab_begin(s, DOWN);
    const pt_body hook = BODY(s, .fixed = true), body = BODY(s, .mass = 10, .at = {{0, -1, 0}});
    const pt_joint joint = JOINT(s, PT_JOINT_POINT, hook, .child = body);
    run_ticks(s, 120);
    SET(s, body, {"type", {PT_BODY_KINEMATIC}});
    run_ticks(s, 1);
    assert_vec3_near(lab_read(s, joint).force, 0, 0, 0, 0);
    SET(s, body, {"type", {PT_BODY_DYNAMIC}}, {"mass", {20}});
    run_ticks(s, 120);
    assert_within_percent(lab_read(s, joint).force.y, 20 * GRAVITY, 1);

    SET(s, hook, {"enabled", {0}});
    run_ticks(s, 6);
    assert_vec3_near(lab_read(s, joint).force, 0, 0, 0, 0);
    assert_within_percent(velocity_of(s, body).y, -0.1 * GRAVITY, 1);
    SET(s, hook, {"enabled", {1}});
    run_ticks(s, 60);
    assert_below(lab_worst_gap(s), MILLIMETRE);
}

static void test_moving_the_centre_of_mass_leaves_the_frames_in_place(void **state)
{
    stage *s = *state;
    lab_begin(s, DOWN);
    const pt_body body = BODY(s, .mass = 10);
    const pt_joint joint = JOINT(s, PT_JOINT_FIXED, .child = body);
    SET(s, body, {"override_center_of_mass", {1}}, {"center_of_mass", {0.2, 0, 0}});
    assert_below(lab_worst_gap(s), 1e-6);
    run_ticks(s, 60);
    assert_vec3_near(position_of(s, body), 0, 0, 0, MILLIMETRE);
    assert_within_percent(lab_read(s, joint).torque.z, 0.2 * 98.1, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_EACH_PATH(test_hanging_mass_reads_its_weight_from_the_first_step),
        ON_EACH_PATH(test_weight_breaks_only_a_weaker_joint),
        ON_EACH_PATH(test_fixed_joint_reads_and_breaks_by_the_lever_arm),
        ON_EACH_PATH(test_breaking_joint_passes_on_no_more_than_its_threshold),
        ON_EACH_PATH(test_start_in_violation_is_slow_and_costs_nothing),
        ON_EACH_PATH(test_pendulum_has_its_period_on_a_static_body_or_the_world),
        ON_EACH_PATH(test_kinematic_parent_keeps_its_path_under_any_load),
        ON_EACH_PATH(test_conditioning_and_dominance_change_how_momentum_is_shared),
        ON_EACH_PATH(test_child_that_overlaps_a_dominant_parent_never_moves_it),
        ON_EACH_PATH(test_joint_is_inert_without_an_enabled_dynamic_body),
        ON_EACH_PATH(test_moving_the_centre_of_mass_leaves_the_frames_in_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
