#include "support/stage.h"

#include <string.h>

static pt_body add_sensor(const stage *s, pt_shape_settings shape, float x, float y)
{
    return add_body(s, shape, {"type", {PT_BODY_STATIC}}, {"sensor", {true}}, {"position", {x, y, 0}});
}

static uint32_t count_sensed(const stage *s, pt_body sensor)
{
    uint32_t count = 0;
    CALL(s, body.list_sensed, sensor, NULL, 0, &count);
    return count;
}

static void test_falling_ball_enters_and_exits_unhindered(void **state)
{
    const stage *s = *state;
    const pt_body sensor = add_sensor(s, box_shape(1, 1, 1), 0, -4),
                  ball = add_body(s, sphere_shape(0.25F), {"mass", {1}});
    pt_event event = {0};
    bool was_inside = false;
    for (int tick = 0; tick < 90; ++tick) {
        run_ticks(s, 1);
        const bool is_inside = fabsf(position_of(s, ball).y + 4) < 1.25F;
        assert_int_equal(count_events(s, PT_EVENT_SENSOR_ENTER, &event), is_inside > was_inside);
        assert_int_equal(count_events(s, PT_EVENT_SENSOR_EXIT, &event), is_inside < was_inside);
        assert_int_equal(count_sensed(s, sensor), is_inside);
        was_inside = is_inside;
    }
    assert_true(event.type == PT_EVENT_SENSOR_EXIT && event.body_a == sensor && event.body_b == ball);
    assert_within_percent(velocity_of(s, ball).y, -1.5 * GRAVITY, 0.01);
}

static void test_bullet_does_not_skip_a_thin_sensor(void **state)
{
    const stage *s = *state;
    SET(s, s->world, {"gravity", {0}});
    add_sensor(s, box_shape(0.01F, 1, 1), 0, 0);
    for (int i = 0; i < 40; ++i) {
        const pt_body shot = add_body(s, sphere_shape(0.05F), {"position", {-5 - 0.083 * i, i % 2 ? 0 : 1.06, 0}},
                                      {"linear_velocity", {200, 0, 0}});
        uint32_t enters = 0, exits = 0;
        for (int tick = 0; tick < 6; ++tick) {
            enters += count_events_over(s, 1, PT_EVENT_SENSOR_ENTER, NULL);
            exits += count_events(s, PT_EVENT_SENSOR_EXIT, NULL);
        }
        assert_int_equal(enters, i % 2);
        assert_int_equal(exits, i % 2);
        CALL(s, body.destroy, shot);
    }
}

static void test_sleeper_stays_sensed_and_is_not_woken(void **state)
{
    const stage *s = *state;
    SET(s, add_floor(s), {"collision_layer", {2}});
    const pt_body crate = add_crate(s, 0, 0.5F, 0);
    run_ticks(s, 60);
    const pt_body sensor = add_sensor(s, sphere_shape(3), 0, 0);
    SET(s, sensor, {"collision_mask", {1}});
    assert_int_equal(count_events_over(s, 1, PT_EVENT_SENSOR_ENTER, NULL), 1);
    assert_true(info_of(s, crate).sleeping);
    add_crate(s, 20, 5, 0);
    assert_int_equal(count_events_over(s, 120, PT_EVENT_SENSOR_EXIT, NULL), 0);
    pt_body sensed = 0;
    CALL(s, body.list_sensed, sensor, &sensed, 1, &(uint32_t){0});
    assert_int_equal(sensed, crate);
    CALL(s, body.set_exception, sensor, crate, true);
    assert_int_equal(count_events_over(s, 1, PT_EVENT_SENSOR_EXIT, NULL), 1);
}

static void test_exception_hides_even_a_static_body_from_a_sensor(void **state)
{
    const stage *s = *state;
    const pt_body floor = add_floor(s), sensor = add_sensor(s, sphere_shape(1), 0, 0);
    for (uint32_t round = 0; round < 3; ++round) {
        CALL(s, body.set_exception, floor, sensor, round == 1);
        run_ticks(s, 1);
        assert_int_equal(count_sensed(s, sensor), round != 1);
    }
}

static void test_first_shape_in_and_last_out_stand_for_the_body(void **state)
{
    const stage *s = *state;
    add_sensor(s, box_shape(2, 2, 2), 0, 0);
    const pt_shape_settings shapes[] = {shape_at(sphere_shape(0.25F), 1, 0, 0), sphere_shape(0.25F)};
    add_compound(s, shapes, 2,
                 SETTINGS({"type", {PT_BODY_KINEMATIC}}, {"position", {-4, 0, 0}}, {"linear_velocity", {4, 0, 0}}));
    char story[16] = "";
    for (int tick = 0; tick < 120; ++tick) {
        run_ticks(s, 1);
        pt_event event;
        uint32_t count = 0;
        CALL(s, world.events, s->world, &event, 1, &count);
        if (count) {
            const char *letters = event.flags & PT_EVENT_WHOLE_BODY ? "IO" : "io";
            strncat(story, (char[]){letters[event.type == PT_EVENT_SENSOR_EXIT], (char)('0' + event.shape_b)}, 2);
        }
    }
    assert_string_equal(story, "I0i1o0O1");
}

static void test_rays_pass_through_a_sensor_unless_they_ask_for_it(void **state)
{
    const stage *s = *state;
    const pt_body floor = add_floor(s), sensor = add_sensor(s, sphere_shape(1), 0, 3);
    const pt_ray down = {{0, 10, 0}, {0, -20, 0}};
    pt_hit hit;
    CALL(s, query.rays, s->world, &down, 1, NULL, &hit);
    assert_int_equal(hit.body, floor);
    const pt_query_filter filter = {sizeof filter, .flags = PT_QUERY_SENSORS};
    CALL(s, query.rays, s->world, &down, 1, &filter, &hit);
    assert_int_equal(hit.body, sensor);
}

enum { BALLS = 24, SENSORS = 8 };

static pt_body add_random_ball(const stage *s, uint64_t *seed, int index)
{
    return add_body(s, sphere_shape(1), {"type", {random_below(seed, 2)}}, {"sensor", {index < SENSORS}},
                    {"position", {random_between(seed, -4, 4), random_between(seed, -4, 4), 0}});
}

static void change_a_ball(const stage *s, uint64_t *seed, pt_body balls[BALLS])
{
    const int i = (int)random_below(seed, BALLS);
    const pt_setting changes[] = {{"position", {random_between(seed, -4, 4), 0, 0}},
                                  {"linear_velocity", {random_between(seed, -3, 3), 0, 0}},
                                  {"linear_velocity", {0}},
                                  {"enabled", {random_below(seed, 4) > 0}},
                                  {"sensor", {random_below(seed, 2)}},
                                  {"collision_mask", {random_below(seed, 4)}}};
    const uint32_t choice = random_below(seed, 12);
    if (choice < 6) {
        SET(s, balls[i], changes[choice]);
    } else if (choice == 6) {
        CALL(s, body.destroy, balls[i]);
        balls[i] = add_random_ball(s, seed, i);
    }
}

static uint32_t count_overlaps_plainly(const stage *s, const pt_body balls[BALLS], int sensor)
{
    uint32_t count = 0;
    const bool senses = get_field(s, balls[sensor], "sensor") != 0 && get_field(s, balls[sensor], "enabled") != 0 &&
                        (uint32_t)get_field(s, balls[sensor], "collision_mask") & 1U;
    for (int i = 0; senses && i < BALLS; ++i) {
        count += i != sensor && get_field(s, balls[i], "enabled") != 0 &&
                 glms_vec3_distance(position_of(s, balls[i]), position_of(s, balls[sensor])) < 2;
    }
    return count;
}

static void test_events_add_up_to_the_true_overlaps_through_any_changes(void **state)
{
    const stage *s = *state;
    uint64_t seed = 5;
    pt_body balls[BALLS];
    for (int i = 0; i < BALLS; ++i) {
        balls[i] = add_random_ball(s, &seed, i);
    }
    uint32_t balance = 0, most = 0;
    for (int tick = 0; tick < 1000; ++tick) {
        change_a_ball(s, &seed, balls);
        balance += count_events_over(s, 1, PT_EVENT_SENSOR_ENTER, NULL);
        balance -= count_events(s, PT_EVENT_SENSOR_EXIT, NULL);
        uint32_t total = 0;
        for (int i = 0; i < BALLS; ++i) {
            assert_int_equal(count_sensed(s, balls[i]), count_overlaps_plainly(s, balls, i));
            total += count_sensed(s, balls[i]);
        }
        assert_int_equal(balance, total);
        most = pt_max_u32(most, total);
    }
    assert_below(20, most);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_falling_ball_enters_and_exits_unhindered),
        STAGE_TEST(test_bullet_does_not_skip_a_thin_sensor),
        STAGE_TEST(test_sleeper_stays_sensed_and_is_not_woken),
        STAGE_TEST(test_exception_hides_even_a_static_body_from_a_sensor),
        STAGE_TEST(test_first_shape_in_and_last_out_stand_for_the_body),
        STAGE_TEST(test_rays_pass_through_a_sensor_unless_they_ask_for_it),
        STAGE_TEST(test_events_add_up_to_the_true_overlaps_through_any_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
