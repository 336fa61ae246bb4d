/* The modes and LOD, with states handed in and no gravity. Expected values follow from the formulas by hand. */
#include "replication/net.h"

#include <stdlib.h>

#define assert_close(actual, expected) assert_within_percent(actual, expected, 0.1)
#define STATE(x, speed) ((pt_body_state){{(x), 0, 0}, {0, 0, 0, 1}, {(speed), 0, 0}, {0}})

static int open_client(void **state)
{
    side *own = *state = malloc(sizeof *own);
    *own = open_side(PT_NET_CLIENT);
    SET(own->s, own->s->world, {"gravity", {0, 0, 0}});
    return 0;
}

static int close_client(void **state)
{
    close_stage(((side *)*state)->s);
    free(*state);
    return 0;
}

static pt_body add_ball(side *own, float x, uint32_t mode)
{
    return replicate(
        own,
        add_body(own->s, sphere_shape(0.001F), {"position", {x, 0, 0}}, {"mass", {1}}, {"replication_mode", {mode}}),
        0);
}

/* A focal body at the origin, at tick 6. */
static pt_body start_lod(side *own, float radius)
{
    const pt_body player = add_ball(own, 0, PT_REPLICATION_DEFAULT);
    focus_on(own, player, radius);
    run_ticks(own->s, 6);
    return player;
}

/* Its state is 0.1 s old. */
static pt_body add_led_ball(side *own, float x)
{
    const pt_body ball = add_ball(own, x, PT_REPLICATION_DEFAULT);
    submit(own, ball, 0, STATE(x, 0));
    return ball;
}

static pt_replication_info reading_at(side *own, float x)
{
    return reading_of(own, add_led_ball(own, x));
}

static void test_delay_grows_with_distance_past_full_prediction(void **state)
{
    start_lod(*state, 0);
    const pt_replication_info info = reading_at(*state, 5);
    assert_close(info.delay, 0.0375);
    assert_close(info.lead, 0.1);
    assert_close(info.distance, 5);
}

static void test_mode_changes_at_the_resimulation_distance(void **state)
{
    start_lod(*state, 0);
    assert_int_equal(reading_at(*state, 1.25F).mode, PT_REPLICATION_RESIMULATION);
    const float beyond[] = {1.26F, 2.5F};
    for (int i = 0; i < 2; ++i) {
        const pt_replication_info info = reading_at(*state, beyond[i]);
        assert_int_equal(info.mode, PT_REPLICATION_PREDICTIVE_INTERPOLATION);
        assert_near(info.delay, 0, 0);
    }
}

static void test_focal_radius_counts_twice(void **state)
{
    side *own = *state;
    start_lod(own, 1);
    assert_int_equal(reading_at(own, 2.625F).mode, PT_REPLICATION_RESIMULATION);
    assert_int_equal(reading_at(own, 2.627F).mode, PT_REPLICATION_PREDICTIVE_INTERPOLATION);
    assert_near(reading_at(own, 4.25F).delay, 0, 0);
    assert_close(reading_at(own, 5).delay, 0.01125);
    /* With r = 1.5, full prediction ends at 1.5 + 2.5 + 0.75 * 1.5. */
    focus_on(own, add_body(own->s, box_shape(1, 1, 0.5F), {"mass", {1}}), -1);
    assert_close(reading_at(own, 8).delay, (8 - 5.125) * 0.015);
}

static void test_delay_stops_at_the_lead(void **state)
{
    side *own = *state;
    start_lod(own, 0);
    assert_close(reading_at(own, 2.6F).delay, 0.0015);
    assert_close(reading_at(own, 9).delay, 0.0975);
    assert_close(reading_at(own, 9.1667F).delay, 0.1);
    assert_close(reading_at(own, 100).delay, 0.1);
    SET(own->s, own->s->world, {"replication.time_over_distance", {0.0075}});
    assert_close(reading_at(own, 15.5F).delay, 0.0975);
    assert_close(reading_at(own, 15.8333F).delay, 0.1);
}

static void test_delayed_target_trails_the_predicted_one(void **state)
{
    side *own = *state;
    start_lod(own, 0);
    const pt_body ball = add_ball(own, 5, PT_REPLICATION_DEFAULT);
    submit(own, ball, 0, STATE(4, 10));
    assert_close(5 - reading_of(own, ball).target.position[0], 0.375);
}

static void test_nearest_focus_wins_and_its_island_is_resimulated(void **state)
{
    side *own = *state;
    const pt_body player = start_lod(own, 0), ball = add_led_ball(own, 5);
    const pt_body towed = add_led_ball(own, -50), ignored = add_ball(own, 0.5F, PT_REPLICATION_NONE);
    const pt_focal_body both[] = {{player, 0, 0}, {add_ball(own, 8, PT_REPLICATION_DEFAULT), 0, 0}};
    CALL(own->s, replication.set_focus, own->net, 0, both, 2);
    add_joint(own->s, PT_JOINT_POINT, player, towed, PT_VEC3_ZERO);
    assert_close(reading_of(own, ball).delay, 0.0075);
    assert_int_equal(reading_of(own, towed).mode, PT_REPLICATION_RESIMULATION);
    assert_int_equal(reading_of(own, ignored).mode, PT_REPLICATION_NONE);
    SET(own->s, own->s->world, {"replication.enable_lod", {0}});
    assert_int_equal(reading_of(own, towed).mode, PT_REPLICATION_DEFAULT);
    assert_int_equal(reading_of(own, ball).mode, PT_REPLICATION_DEFAULT);
}

static void test_resimulating_past_full_prediction_warns(void **state)
{
    side *own = *state;
    start_lod(own, 0);
    assert_int_equal(status_of(own).warnings, 0);
    SET(own->s, own->s->world, {"replication.base_distances_for_resimulation_mode", {2}});
    assert_int_equal(status_of(own).warnings, PT_WARNING_DELAY_JUMPS);
    assert_near(reading_at(own, 5).delay, 0, 0);
    assert_close(reading_at(own, 5.01F).delay, 0.03765);
}

static void test_default_mode_closes_a_sixth_each_tick_or_snaps(void **state)
{
    side *own = *state;
    const pt_body ball = add_ball(own, 0, PT_REPLICATION_DEFAULT), far = add_ball(own, 20, PT_REPLICATION_DEFAULT);
    submit(own, ball, 0, STATE(1, 0));
    submit(own, far, 0, STATE(25, 0));
    run_ticks(own->s, 1);
    assert_close(velocity_of(own->s, ball).x, 10);
    assert_close(1 - position_of(own->s, ball).x, 5.0 / 6);
    assert_near(position_of(own->s, far).x, 25, 1e-5);
    run_ticks(own->s, 29);
    assert_close(1 - position_of(own->s, ball).x, pow(5.0 / 6, 30));
}

static void test_body_behind_a_wall_waits_and_then_snaps(void **state)
{
    side *own = *state;
    add_body(own->s, box_shape(0.1F, 20, 20), {"type", {PT_BODY_STATIC}}, {"position", {0.6, 0, 0}});
    for (uint32_t mode = PT_REPLICATION_DEFAULT; mode <= PT_REPLICATION_PREDICTIVE_INTERPOLATION; ++mode) {
        const pt_body crate = replicate(own, add_crate(own->s, 0, 0, 0), 0);
        SET(own->s, crate, {"replication_mode", {mode}});
        submit(own, crate, status_of(own).tick, STATE(2, 0));
        run_ticks(own->s, 29);
        assert_below(position_of(own->s, crate).x, 0.01);
        run_ticks(own->s, 4);
        assert_near(position_of(own->s, crate).x, 2, 1e-3);
        CALL(own->s, body.destroy, crate);
    }
}

static void test_local_push_is_lost_fades_or_stays(void **state)
{
    side *own = *state;
    SET(own->s, own->s->world, {"replication.send_interval", {0.1}});
    const uint32_t modes[] = {PT_REPLICATION_DEFAULT, PT_REPLICATION_PREDICTIVE_INTERPOLATION, PT_REPLICATION_NONE};
    const double speeds[] = {0, 5.0 / 6, 1};
    for (uint32_t i = 0; i < 3; ++i) {
        const pt_body ball = add_ball(own, (float)i, modes[i]);
        submit(own, ball, i, STATE(i, 0));
        kick(own->s, ball, 1, 0, 0);
        run_ticks(own->s, 1);
        assert_near(velocity_of(own->s, ball).x, speeds[i], 1e-4);
    }
}

static void test_interpolation_moves_without_keeping_the_speed(void **state)
{
    side *own = *state;
    SET(own->s, own->s->world, {"replication.round_trip_time", {0.2}});
    const pt_body ball = add_ball(own, 0, PT_REPLICATION_PREDICTIVE_INTERPOLATION);
    submit(own, ball, 0, STATE(0.6F, 0));
    run_ticks(own->s, 1);
    assert_close(0.6 - position_of(own->s, ball).x, 0.55);
    assert_vec3_near(velocity_of(own->s, ball), 0, 0, 0, 0);
}

static void test_target_falls_lands_and_then_rests(void **state)
{
    side *own = *state;
    SET(own->s, own->s->world, {"gravity", {0, -GRAVITY, 0}});
    add_floor(own->s);
    const pt_body crate = replicate(own, add_crate(own->s, 0, 0.7F, 0), 0);
    submit(own, crate, 0, (pt_body_state){{0, 0.7F, 0}, {0, 0, 0, 1}, {2, 0, 0}, {0}});
    run_ticks(own->s, 6);
    assert_close(reading_of(own, crate).target.position[1], 0.7 - GRAVITY * 0.01 / 2);
    run_ticks(own->s, 30);
    const pt_body_state target = reading_of(own, crate).target;
    assert_vec3_near(pt_vec3_load(target.position), 2 * 0.25F, 0.5F, 0, 1e-4);
    assert_vec3_near(pt_vec3_load(target.linear_velocity), 0, 0, 0, 0);
}

static void test_resting_state_holds_where_the_body_would_slip(void **state)
{
    side *own = *state;
    SET(own->s, own->s->world, {"gravity", {0.5, -GRAVITY, 0}});
    add_floor(own->s);
    for (uint32_t mode = PT_REPLICATION_DEFAULT; mode <= PT_REPLICATION_RESIMULATION; ++mode) {
        const pt_body crate = replicate(own, add_crate(own->s, 0, 0.5F, 3 * (float)mode), 0);
        SET(own->s, crate, {"friction", {0}}, {"replication_mode", {mode}});
        const pt_body_state resting = state_of(own->s, crate);
        run_ticks(own->s, 10);
        submit(own, crate, status_of(own).tick - 5, resting);
        run_ticks(own->s, 120);
        assert_near(position_of(own->s, crate).x, 0, 0.0015);
    }
}

/* It has left x = 0 at 1 m/s, and it is now tick 100. An impulse across its way comes after tick 95. */
static pt_body launch(side *own, float impulse)
{
    const pt_body ball = add_ball(own, 0, PT_REPLICATION_RESIMULATION);
    kick(own->s, ball, 1, 0, 0);
    run_ticks(own->s, 95);
    kick(own->s, ball, 0, impulse, 0);
    run_ticks(own->s, 5);
    return ball;
}

static uint64_t replayed_after(side *own, pt_body ball, uint64_t tick, float ahead, float degrees)
{
    pt_body_state told = STATE((float)tick / 60 + ahead, 1);
    pt_quat_store(told.rotation, pt_quat_from_vector(pt_vec3(0, 0, degrees * PT_PI / 180)));
    submit(own, ball, tick, told);
    CALL(own->s, replication.reconcile, own->net);
    return status_of(own).replayed_ticks;
}

static void test_only_an_error_past_a_threshold_is_replayed(void **state)
{
    side *own = *state;
    const pt_body ball = launch(own, 0);
    assert_int_equal(replayed_after(own, ball, 88, 0.05F, 0), 0);
    assert_int_equal(replayed_after(own, ball, 89, 0, 3), 0);
    assert_int_equal(replayed_after(own, ball, 90, 0.2F, 0), 10);
    assert_close(position_of(own->s, ball).x, 1.8667);
    assert_int_equal(replayed_after(own, ball, 91, 0.2F, 0), 10);
    assert_int_equal(replayed_after(own, ball, 92, 0.2F, 5), 18);
}

static float render_lag(const side *own, pt_body ball)
{
    pt_pose shown;
    CALL(own->s, replication.render_poses, own->net, &ball, 1, &shown);
    return position_of(own->s, ball).x - shown.position[0];
}

static void test_jump_fades_and_an_impulse_is_replayed_once(void **state)
{
    side *own = *state;
    const pt_body ball = launch(own, 3);
    replayed_after(own, ball, 90, 0.2F, 0);
    assert_close(velocity_of(own->s, ball).y, 3);
    assert_close(position_of(own->s, ball).y, 3 * 5.0 / 60);
    assert_close(render_lag(own, ball), 0.2);
    run_ticks(own->s, 9);
    assert_close(render_lag(own, ball), 0.1);
    run_ticks(own->s, 9);
    assert_near(render_lag(own, ball), 0, 0);
    replayed_after(own, ball, 110, 3, 0);
    assert_near(render_lag(own, ball), 0, 0);
}

static void test_states_outside_the_history_are_steered_to_or_wait(void **state)
{
    side *own = *state;
    const pt_body ball = launch(own, 0);
    submit(own, ball, 39, STATE(1.6F, 0));
    run_ticks(own->s, 90);
    assert_int_equal(status_of(own).history_ticks, 60);
    assert_int_equal(status_of(own).late_states, 1);
    assert_int_equal(status_of(own).rewinds, 0);
    assert_near(position_of(own->s, ball).x, 1.6, 0.002);
    submit(own, ball, 195, STATE(3, 0));
    run_ticks(own->s, 5);
    assert_near(position_of(own->s, ball).x, 1.6, 0.005);
    run_ticks(own->s, 1);
    assert_near(position_of(own->s, ball).x, 3, 1e-6);
}

static void test_old_and_bad_states_change_nothing(void **state)
{
    side *own = *state;
    const pt_body ball = add_ball(own, 0, PT_REPLICATION_DEFAULT), stranger = add_crate(own->s, 9, 0, 0);
    run_ticks(own->s, 10);
    submit(own, ball, 8, STATE(1, 0));
    submit(own, ball, 8, STATE(2, 0));
    submit(own, ball, 7, STATE(3, 0));
    const pt_net_state unknown[] = {{ball, 9, STATE(3, 0), 0}, {stranger, 9, STATE(3, 0), 0}};
    const pt_net_state not_finite[] = {{ball, 9, STATE(3, 0), 0}, {ball, 10, STATE(NAN, 0), 0}};
    assert_refused(own->s, PT_ERROR_HANDLE, "states[1]", replication.submit_states, own->net, unknown, 2);
    assert_refused(own->s, PT_ERROR_ARGUMENT, "position", replication.submit_states, own->net, not_finite, 2);
    const pt_replication_info info = reading_of(own, ball);
    assert_int_equal(info.state_tick, 8);
    assert_near(info.target.position[0], 1, 0);
}

#define CLIENT_TEST(test) cmocka_unit_test_setup_teardown(test, open_client, close_client)

int main(void)
{
    const struct CMUnitTest tests[] = {
        CLIENT_TEST(test_delay_grows_with_distance_past_full_prediction),
        CLIENT_TEST(test_mode_changes_at_the_resimulation_distance),
        CLIENT_TEST(test_focal_radius_counts_twice),
        CLIENT_TEST(test_delay_stops_at_the_lead),
        CLIENT_TEST(test_delayed_target_trails_the_predicted_one),
        CLIENT_TEST(test_nearest_focus_wins_and_its_island_is_resimulated),
        CLIENT_TEST(test_resimulating_past_full_prediction_warns),
        CLIENT_TEST(test_default_mode_closes_a_sixth_each_tick_or_snaps),
        CLIENT_TEST(test_body_behind_a_wall_waits_and_then_snaps),
        CLIENT_TEST(test_local_push_is_lost_fades_or_stays),
        CLIENT_TEST(test_interpolation_moves_without_keeping_the_speed),
        CLIENT_TEST(test_target_falls_lands_and_then_rests),
        CLIENT_TEST(test_resting_state_holds_where_the_body_would_slip),
        CLIENT_TEST(test_only_an_error_past_a_threshold_is_replayed),
        CLIENT_TEST(test_jump_fades_and_an_impulse_is_replayed_once),
        CLIENT_TEST(test_states_outside_the_history_are_steered_to_or_wait),
        CLIENT_TEST(test_old_and_bad_states_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
