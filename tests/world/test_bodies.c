/* Kinematic bodies, filters, sleep, and changes between steps. */
#include "support/stage.h"

static bool is_asleep(const stage *s, pt_body body)
{
    return info_of(s, body).sleeping;
}

static pt_body add_platform(const stage *s, float speed)
{
    return add_body(s, box_shape(5, 0.5F, 5), {"type", {PT_BODY_KINEMATIC}}, {"position", {0, -0.5, 0}},
                    {"linear_velocity", {speed, 0, 0}});
}

static uint32_t count_moved(const stage *s, pt_body *first)
{
    uint32_t count = 0;
    CALL(s, body.moved, s->world, first, NULL, 1, &count);
    return count;
}

static void test_kinematic_body_keeps_its_path_and_carries_its_load(void **state)
{
    const stage *s = *state;
    const pt_body platform = add_platform(s, 1), load = add_crate(s, 0, 0.5F, 0);
    SET(s, load, {"mass", {1e5}});
    run_ticks(s, 120);
    assert_vec3_near(position_of(s, platform), 2, -0.5F, 0, 1e-4);
    assert_vec3_near(velocity_of(s, load), 1, 0, 0, 1e-3);
}

static void test_creeping_platform_keeps_its_load_awake(void **state)
{
    const stage *s = *state;
    add_platform(s, 0.01F);
    const pt_body load = add_crate(s, 0, 0.5F, 0);
    run_ticks(s, 300);
    assert_within_percent(position_of(s, load).x, 0.05, 2);
}

static void test_kinematic_body_reaches_its_target_exactly_and_then_stops(void **state)
{
    const stage *s = *state;
    const pt_body platform = add_platform(s, 0);
    const pt_pose targets[] = {{{9, 9, 9}, {0, 0, 0, 1}}, {{1, -0.5F, 0}, {0, 0.6F, 0, 0.8F}}};
    CALL(s, body.move_to, (pt_body[]){platform, platform}, 2, targets);
    run_ticks(s, 1);
    const pt_body_state arrived = state_of(s, platform);
    assert_memory_equal(&arrived, &targets[1], sizeof(pt_pose));
    assert_vec3_near(velocity_of(s, platform), 60, 0, 0, 1e-3);
    assert_vec3_near(spin_of(s, platform), 0, 60 * 2 * asinf(0.6F), 0, 1e-2);
    SET(s, platform, {"position", {2, -0.5, 0}});
    run_ticks(s, 5);
    assert_vec3_near(position_of(s, platform), 2, -0.5F, 0, 0);
    assert_true(is_asleep(s, platform));
    assert_refused(s, PT_ERROR_ARGUMENT, "not kinematic", body.move_to, (pt_body[]){add_floor(s)}, 1, targets);
}

static void test_steered_body_wakes_and_pushes_what_it_meets(void **state)
{
    const stage *s = *state;
    add_floor(s);
    const pt_body crate = add_crate(s, 2, 0.5F, 0);
    const pt_body plough =
        add_body(s, box_shape(0.5F, 0.5F, 2), {"type", {PT_BODY_KINEMATIC}}, {"position", {0, 0.5, 0}});
    run_ticks(s, 60);
    assert_true(is_asleep(s, crate));
    for (int tick = 1; tick <= 120; ++tick) {
        CALL(s, body.move_to, &plough, 1, &(pt_pose){{0.025F * (float)tick, 0.5F, 0}, {0, 0, 0, 1}});
        run_ticks(s, 1);
    }
    assert_vec3_near(position_of(s, crate), 4, 0.5F, 0, 0.01);
}

static void test_bodies_collide_only_when_both_masks_agree(void **state)
{
    const stage *s = *state;
    SET(s, add_floor(s), {"collision_layer", {2}}, {"collision_mask", {0x80000000U}});
    const uint32_t layers[] = {0x80000000U, 1, 0x80000000U, 0}, masks[] = {2, 2, 1, 0};
    pt_body crates[4];
    for (int i = 0; i < 4; ++i) {
        crates[i] = add_crate(s, 2 * (float)i, 0.5F, 0);
        SET(s, crates[i], {"collision_layer", {layers[i]}}, {"collision_mask", {masks[i]}});
    }
    run_ticks(s, 60);
    for (int i = 0; i < 4; ++i) {
        assert_int_equal(position_of(s, crates[i]).y > 0, i == 0);
    }
    SET(s, crates[0], {"collision_mask", {1}});
    run_ticks(s, 60);
    assert_below(position_of(s, crates[0]).y, -4);
}

static void test_one_way_mask_pushes_only_the_body_that_has_it(void **state)
{
    const stage *s = *state;
    SET(s, s->world, {"gravity", {0}}, {"mask_rule", {PT_MASKS_ONE_WAY}});
    for (int order = 0; order < 2; ++order) {
        const pt_body first = add_body(s, sphere_shape(0.5F), {"position", {0, 0, 5 * order}}, {"mass", {1}});
        const pt_body second = add_body(s, sphere_shape(0.5F), {"position", {0, 0, 5 * order}}, {"mass", {1}});
        const pt_body blind = order ? first : second, seeing = order ? second : first;
        SET(s, blind, {"collision_mask", {0}}, {"linear_velocity", {2, 0, 0}}, {"position", {-1.5, 0, 5 * order}});
        SET(s, seeing, {"mass", {1000}});
        run_ticks(s, 60);
        assert_vec3_near(velocity_of(s, blind), 2, 0, 0, 0);
        assert_vec3_near(velocity_of(s, seeing), 2, 0, 0, 1e-3);
    }
}

static void test_exception_lasts_until_it_is_removed_or_a_body_goes(void **state)
{
    const stage *s = *state;
    add_floor(s);
    const pt_body lower = add_crate(s, 0, 0.5F, 0), upper = add_crate(s, 0, 1.5F, 0);
    run_ticks(s, 60);
    CALL(s, body.set_exception, lower, upper, true);
    CALL(s, body.set_exception, upper, lower, true);
    run_ticks(s, 60);
    assert_near(position_of(s, upper).y, 0.5, 0.005);
    CALL(s, body.set_exception, upper, lower, false);
    SET(s, upper, {"position", {0, 1.5, 0}});
    run_ticks(s, 60);
    assert_near(position_of(s, upper).y, 1.5, 0.005);
    CALL(s, body.set_exception, lower, upper, true);
    CALL(s, body.destroy, upper);
    const pt_body successor = add_crate(s, 0, 1.5F, 0);
    run_ticks(s, 60);
    assert_near(position_of(s, successor).y, 1.5, 0.005);
    assert_refused(s, PT_ERROR_ARGUMENT, "different", body.set_exception, lower, lower, true);
}

static void test_island_sleeps_and_wakes_as_one(void **state)
{
    const stage *s = *state;
    add_floor(s);
    const pt_body lower = add_crate(s, 0, 0.5F, 0), upper = add_crate(s, 0, 1.5F, 0), apart = add_crate(s, 5, 0.5F, 0);
    run_ticks(s, 25);
    assert_int_equal(statistics_of(s).awake_body_count, 3);
    assert_int_equal(statistics_of(s).island_count, 2);
    run_ticks(s, 35);
    assert_int_equal(statistics_of(s).awake_body_count, 0);
    CALL(s, body.set_sleeping, upper, false);
    run_ticks(s, 1);
    assert_true(!is_asleep(s, lower) && is_asleep(s, apart));
    SET(s, upper, {"allow_sleep", {false}});
    run_ticks(s, 120);
    assert_false(is_asleep(s, lower));
}

static void test_sleepers_notice_changes_around_them(void **state)
{
    const stage *s = *state;
    const pt_body floor = add_floor(s), crate = add_crate(s, 0, 0.5F, 0);
    run_ticks(s, 60);
    SET(s, floor, {"position", {0, -1.5, 0}});
    run_ticks(s, 120);
    assert_true(is_asleep(s, crate));
    assert_near(position_of(s, crate).y, -0.5, 0.005);
    const pt_shape_settings thinner = box_shape(100, 0.25F, 100);
    CALL(s, body.set_shapes, floor, &thinner, 1);
    run_ticks(s, 120);
    assert_near(position_of(s, crate).y, -0.75, 0.005);
    SET(s, s->world, {"gravity", {0, 1, 0}});
    run_ticks(s, 60);
    assert_within_percent(velocity_of(s, crate).y, 1, 3);
}

static void test_steady_push_acts_like_gravity_and_lets_a_body_sleep(void **state)
{
    const stage *s = *state;
    add_floor(s);
    const pt_body crate = add_crate(s, 0, 5, 0);
    SET(s, crate, {"gravity_scale", {0}});
    const pt_push weight = {.body = crate, .flags = PT_PUSH_STEADY, .linear = {0, -10 * GRAVITY, 0}};
    for (int tick = 1; tick <= 180; ++tick) {
        CALL(s, body.push, &weight, 1);
        run_ticks(s, 1);
        if (tick == 30) {
            assert_within_percent(velocity_of(s, crate).y, -0.5 * GRAVITY, 1);
        }
    }
    assert_true(is_asleep(s, crate));
}

static void test_body_put_to_sleep_hangs_until_it_is_touched(void **state)
{
    const stage *s = *state;
    const pt_body hanging = add_crate(s, 0, 0, 0);
    CALL(s, body.push, &(pt_push){hanging, .linear = {1000, 0, 0}}, 1);
    CALL(s, body.set_sleeping, hanging, true);
    run_ticks(s, 60);
    assert_vec3_near(position_of(s, hanging), 0, 0, 0, 0);
    add_crate(s, 0, 1.2F, 0);
    run_ticks(s, 60);
    assert_below(position_of(s, hanging).y, -1);
    assert_near(position_of(s, hanging).x, 0, 0.01);
}

static void test_jointed_body_sleeps_only_with_the_rest_of_its_island(void **state)
{
    const stage *s = *state;
    const pt_body first = add_crate(s, 0, 0, 0), second = add_crate(s, 2, 0, 0);
    add_joint(s, PT_JOINT_FIXED, first, second, pt_vec3(1, 0, 0));
    run_ticks(s, 1);
    CALL(s, body.set_sleeping, first, true);
    run_ticks(s, 1);
    assert_int_equal(statistics_of(s).awake_body_count, 2);
    CALL(s, body.set_sleeping, first, true);
    CALL(s, body.set_sleeping, second, true);
    run_ticks(s, 1);
    assert_int_equal(statistics_of(s).awake_body_count, 0);
}

static void test_body_follows_changes_of_type_and_enabled(void **state)
{
    const stage *s = *state;
    add_floor(s);
    const pt_body crate = add_crate(s, 0, 10, 0);
    run_ticks(s, 30);
    const pt_body_state falling = state_of(s, crate);
    SET(s, crate, {"enabled", {false}});
    run_ticks(s, 30);
    SET(s, crate, {"enabled", {true}});
    const pt_body_state resumed = state_of(s, crate);
    assert_memory_equal(&resumed, &falling, sizeof falling);
    const pt_body rider = add_crate(s, 0, falling.position[1] + 1, 0);
    for (uint32_t type = PT_BODY_KINEMATIC + 1; type-- > 0;) {
        SET(s, crate, {"type", {type}});
        run_ticks(s, 60);
        assert_near(position_of(s, rider).y, falling.position[1] + 1, 0.005);
    }
    SET(s, crate, {"type", {PT_BODY_DYNAMIC}});
    run_ticks(s, 180);
    assert_near(position_of(s, crate).y, 0.5, 0.005);
    assert_below(position_of(s, rider).y, 1.51);
}

static void test_moved_lists_a_body_up_to_the_step_in_which_it_sleeps(void **state)
{
    const stage *s = *state;
    add_floor(s);
    const pt_body crate = add_crate(s, 0, 0.6F, 0);
    pt_body listed = 0;
    for (int tick = 0; tick < 200 && !is_asleep(s, crate); ++tick) {
        run_ticks(s, 1);
        assert_int_equal(count_moved(s, &listed), 1);
        assert_int_equal(listed, crate);
    }
    run_ticks(s, 1);
    assert_int_equal(count_moved(s, &listed), 0);
    CALL(s, body.set_sleeping, crate, false);
    run_ticks(s, 1);
    CALL(s, body.destroy, crate);
    add_crate(s, 0, 5, 0);
    assert_int_equal(count_moved(s, &listed), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_kinematic_body_keeps_its_path_and_carries_its_load),
        STAGE_TEST(test_creeping_platform_keeps_its_load_awake),
        STAGE_TEST(test_kinematic_body_reaches_its_target_exactly_and_then_stops),
        STAGE_TEST(test_steered_body_wakes_and_pushes_what_it_meets),
        STAGE_TEST(test_bodies_collide_only_when_both_masks_agree),
        STAGE_TEST(test_one_way_mask_pushes_only_the_body_that_has_it),
        STAGE_TEST(test_exception_lasts_until_it_is_removed_or_a_body_goes),
        STAGE_TEST(test_island_sleeps_and_wakes_as_one),
        STAGE_TEST(test_sleepers_notice_changes_around_them),
        STAGE_TEST(test_steady_push_acts_like_gravity_and_lets_a_body_sleep),
        STAGE_TEST(test_body_put_to_sleep_hangs_until_it_is_touched),
        STAGE_TEST(test_jointed_body_sleeps_only_with_the_rest_of_its_island),
        STAGE_TEST(test_body_follows_changes_of_type_and_enabled),
        STAGE_TEST(test_moved_lists_a_body_up_to_the_step_in_which_it_sleeps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
