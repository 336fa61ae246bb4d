/* Assemblies hold under hard loads, with default settings. */
#include "joints/assemblies.h"

static void test_chain_carries_a_hundred_kilograms_without_stretching(void **state)
{
    stage *s = *state;
    lab_begin(s, DOWN);
    const built_chain chain =
        build_chain(s, (chain_recipe){20, PT_JOINT_POINT, .load = 100, .direction = {{0, -1, 0}}});
    assert_below(lab_step_worst_gap(s, 120), MILLIMETRE);
    assert_vec3_near(lab_read(s, chain.top).force, 0, 1177.2F, 0, 11.77);
    assert_within_percent(position_of(s, chain.end).y, -5.25, 1);
}

static void test_four_bar_loop_keeps_its_pivots(void **state)
{
    stage *s = *state;
    lab_begin(s, DOWN);
    const vec3s corners[] = {{{0, 0, 0}}, {{1, 0, 0}}, {{1, -1, 0}}, {{0, -1, 0}}};
    pt_body bars[4];
    for (int i = 0; i < 4; ++i) {
        bars[i] = lab_add_rod(s, corners[i], corners[(i + 1) % 4], (lab_body){.mass = 1, .radius = 0.03F});
    }
    for (int i = 0; i < 4; ++i) {
        JOINT(s, PT_JOINT_HINGE, bars[(i + 3) % 4], bars[i], corners[i], .rotation = Z_AXLE);
    }
    JOINT(s, PT_JOINT_HINGE, .child = bars[0], .rotation = Z_AXLE);
    assert_below(lab_step_worst_gap(s, 600), MILLIMETRE);
}

static void test_redundant_hinges_read_no_force_out_of_their_plane(void **state)
{
    stage *s = *state;
    lab_begin(s, DOWN);
    pt_joint hinge = 0;
    uint32_t count = 0;
    CALL(s, joint.list, build_bridge(s, 9), &hinge, 1, &count);
    for (int step = 0; step < 120; ++step) {
        run_ticks(s, 1);
        const vec3s force = lab_read(s, hinge).force;
        assert_below(fabsf(force.z), 0.01 * fabsf(force.x));
    }
}

static void test_chain_that_starts_in_the_floor_climbs_out_with_its_joints_closed(void **state)
{
    stage *s = *state;
    lab_begin(s, DOWN);
    add_floor(s);
    pt_body links[8];
    for (int i = 0; i < 8; ++i) {
        const vec3s from = pt_vec3(0.3F * i, i % 2 ? -0.2F : 0.1F, 0), to = pt_vec3(from.x + 0.3F, -0.1F - from.y, 0);
        links[i] =
            lab_add_rod(s, from, to, (lab_body){.mass = i == 3 ? 500 : 1, .radius = 0.05F, .layer = 2, .mask = 1});
        if (i > 0) {
            JOINT(s, PT_JOINT_POINT, links[i - 1], links[i], .at = from);
        }
    }
    assert_below(lab_step_worst_gap(s, 60), MILLIMETRE);
    for (int i = 0; i < 8; ++i) {
        assert_below(0.047, position_of(s, links[i]).y);
    }
}

static void test_heavy_crate_stays_on_a_light_bridge(void **state)
{
    stage *s = *state;
    for (int height = 1; height <= 3; height += 2) {
        lab_begin(s, DOWN);
        const pt_body plank = build_bridge(s, 21);
        const vec3s start = glms_vec3_add(position_of(s, plank), pt_vec3(0.1F, 0.54F + height, 0.05F));
        const pt_body crate = BODY(s, .mass = 1000, .half = {{0.5F, 0.5F, 0.5F}}, .at = start, .layer = 1);
        assert_below(lab_step_worst_gap(s, 300), MILLIMETRE);
        const vec3s above = glms_vec3_sub(position_of(s, crate), position_of(s, plank));
        assert_near(above.y, 0.6, 0.1);
    }
}

static void test_ragdoll_that_catches_a_post_holds_together(void **state)
{
    stage *s = *state;
    for (int trial = 0; trial < 32; ++trial) {
        lab_begin(s, DOWN);
        const vec3s post = pt_vec3(0.35F + 0.013F * trial, 0, 2 + 0.07F * trial);
        BODY(s, .fixed = true, .radius = 0.1F, .half_height = 5, .at = post, .layer = 1);
        const built_ragdoll ragdoll = build_ragdoll(s, PT_TRANSFORM_IDENTITY, pt_vec3(0, 0, 30));
        assert_below(lab_step_worst_gap(s, 30), 20 * MILLIMETRE);
        assert_below(velocity_of(s, ragdoll.bodies[1]).z, 29.9);
    }
}

static void check_even_cost(stage *s)
{
    const uint32_t steps = 300;
    uint32_t total = 0, most = 0;
    SET(s, s->world, {"allow_sleep", {0}});
    for (uint32_t step = 0; step < steps; ++step) {
        assert_below(lab_step_worst_gap(s, 1), MILLIMETRE);
        const uint32_t solves = statistics_of(s).direct_solve_count;
        total += solves;
        most = pt_max_u32(most, solves);
    }
    assert_below(most, 10.0 * total / steps);
}

static void test_no_step_of_a_hard_scene_costs_ten_times_the_mean(void **state)
{
    stage *s = *state;
    const vec3s level = pt_vec3(1, 0, 0), down = pt_vec3(0, -1, 0);
    const chain_recipe chains[] = {
        {30, PT_JOINT_POINT, .load = 100, .direction = level},
        {100, PT_JOINT_POINT, .load = 1000, .direction = down, .load_velocity = {{3, 0, 1}}},
        {100, PT_JOINT_POINT, .direction = level},
        {30, PT_JOINT_POINT, .load = 1000, .direction = down, .zigzag = 1},
        {30, PT_JOINT_CONE, .load = 100, .direction = level, .shorthand = LIST({"cone_angle", {20 * DEGREE}})},
        {20, PT_JOINT_FIXED, .load = 200, .direction = level},
    };
    for (size_t i = 0; i < PT_COUNT_OF(chains); ++i) {
        lab_begin(s, DOWN);
        build_chain(s, chains[i]);
        check_even_cost(s);
    }
    lab_begin(s, DOWN);
    SET(s, build_bridge(s, 60), {"mass", {1000}});
    check_even_cost(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LAB_TEST(test_chain_carries_a_hundred_kilograms_without_stretching),
        ON_PATH(test_chain_carries_a_hundred_kilograms_without_stretching, direct),
        LAB_TEST(test_four_bar_loop_keeps_its_pivots),
        ON_PATH(test_four_bar_loop_keeps_its_pivots, direct),
        LAB_TEST(test_redundant_hinges_read_no_force_out_of_their_plane),
        LAB_TEST(test_chain_that_starts_in_the_floor_climbs_out_with_its_joints_closed),
        LAB_TEST(test_heavy_crate_stays_on_a_light_bridge),
        LAB_TEST(test_ragdoll_that_catches_a_post_holds_together),
        LAB_TEST(test_no_step_of_a_hard_scene_costs_ten_times_the_mean),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
