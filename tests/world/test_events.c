#include "support/stage.h"

static pt_body add_reporting_ball(const stage *s, float gap)
{
    const pt_body ball = add_body(s, sphere_shape(0.25F), {"position", {3, 0.25 + gap, 0}}, {"mass", {2}});
    pt_body_settings settings = {.struct_size = sizeof settings};
    CALL(s, body.get_settings, ball, &settings);
    settings.report_contacts = true;
    settings.user_data = 0x1234567890ULL;
    CALL(s, body.set_settings, ball, &settings);
    return ball;
}

static void test_landing_is_one_begin_and_one_hit_at_the_speed_of_the_fall(void **state)
{
    const stage *s = *state;
    const pt_body floor = add_floor(s);
    for (int i = 0; i < 20; ++i) {
        const float height = 1 + 0.53F * (float)i;
        const pt_body ball = add_reporting_ball(s, height);
        run_ticks(s, 1);
        uint32_t begins = 0, hits = 0, ends = 0;
        pt_event hit = {0};
        for (int tick = 0; tick < 180; ++tick) {
            run_ticks(s, 1);
            begins += count_events(s, PT_EVENT_CONTACT_BEGIN, NULL);
            ends += count_events(s, PT_EVENT_CONTACT_END, NULL);
            if (count_events(s, PT_EVENT_CONTACT_HIT, &hit)) {
                ++hits;
                assert_int_equal(hit.tick, statistics_of(s).epoch);
                /* The impulse is what this step took from the fall. */
                assert_near(hit.impulse, 2 * (hit.approach_speed + velocity_of(s, ball).y), 2.1 * GRAVITY * TICK);
            }
        }
        assert_int_equal(begins, 1);
        assert_int_equal(hits, 1);
        assert_int_equal(ends, 0);
        assert_true(hit.body_a == floor && hit.body_b == ball && hit.user_data_b == 0x1234567890ULL);
        assert_near(hit.approach_speed, sqrtf(2 * GRAVITY * height), 1.1 * GRAVITY * TICK);
        assert_vec3_near(pt_vec3_load(hit.normal), 0, 1, 0, 1e-5);
        assert_vec3_near(pt_vec3_load(hit.point), 3, 0, 0, 0.02);
        CALL(s, body.destroy, ball);
    }
}

static void test_gentle_landing_is_no_hit(void **state)
{
    const stage *s = *state;
    add_floor(s);
    SET(s, add_reporting_ball(s, 1), {"hit_threshold", {5}});
    assert_int_equal(count_events_over(s, 60, PT_EVENT_CONTACT_HIT, NULL), 0);
}

static void test_near_miss_and_silent_bodies_report_nothing(void **state)
{
    const stage *s = *state;
    add_floor(s);
    add_crate(s, -3, 1, 0);
    SET(s, add_reporting_ball(s, 0.01F), {"gravity_scale", {0}}, {"linear_velocity", {1, 0, 0}});
    assert_int_equal(count_events_over(s, 30, PT_EVENT_CONTACT_BEGIN, NULL), 0);
    assert_int_equal(statistics_of(s).contact_count, 2);
}

static void test_each_bounce_begins_hits_and_ends(void **state)
{
    const stage *s = *state;
    add_floor(s);
    const pt_body ball = add_reporting_ball(s, 1);
    SET(s, ball, {"restitution", {0.9}});
    uint32_t bounces = 0, counts[3] = {0};
    for (int tick = 0; tick < 600 && (bounces < 4 || velocity_of(s, ball).y > 0); ++tick) {
        const bool falling = velocity_of(s, ball).y < 0;
        run_ticks(s, 1);
        bounces += falling && velocity_of(s, ball).y > 0;
        for (uint32_t type = 0; type < 3; ++type) {
            counts[type] += count_events(s, type, NULL);
        }
    }
    assert_memory_equal(counts, ((uint32_t[]){4, 4, 4}), sizeof counts);
}

static void test_touch_outlasts_sleep_and_ends_with_its_body(void **state)
{
    const stage *s = *state;
    add_floor(s);
    const pt_body ball = add_reporting_ball(s, 0);
    pt_event begin = {0}, end = {0};
    assert_int_equal(count_events_over(s, 60, PT_EVENT_CONTACT_BEGIN, &begin), 1);
    assert_true(info_of(s, ball).sleeping);
    CALL(s, body.set_sleeping, ball, false);
    assert_int_equal(count_events_over(s, 60, PT_EVENT_CONTACT_BEGIN, NULL), 0);
    CALL(s, body.destroy, ball);
    assert_int_equal(count_events_over(s, 2, PT_EVENT_CONTACT_END, &end), 1);
    assert_true(end.source == begin.source && end.body_b == ball && end.user_data_b == begin.user_data_b);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_landing_is_one_begin_and_one_hit_at_the_speed_of_the_fall),
        STAGE_TEST(test_gentle_landing_is_no_hit),
        STAGE_TEST(test_near_miss_and_silent_bodies_report_nothing),
        STAGE_TEST(test_each_bounce_begins_hits_and_ends),
        STAGE_TEST(test_touch_outlasts_sleep_and_ends_with_its_body),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
