/* Each sample scene shows what it is meant to. */
#include "scene/fixture.h"

#define DEGREE (PT_PI / 180)

static void test_the_heavy_lamp_breaks_its_hook_and_the_trams_rides_along(void **state)
{
    fixture *f = *state;
    load_sample(f, "lamps.json");
    /* At the bottom of its swing a bulb pulls with 1.4 times its weight: 69 N, or 343 N on the porch. */
    assert_int_equal(step_scene(f, 240), 1);
    assert_int_equal(joint_named(f, "porch/hook"), 0);
    assert_near(location_of(f, "porch/bulb").y, 0.15, 0.01);
    assert_near(glms_vec3_distance(location_of(f, "hall/bulb"), pt_vec3(0, 3, 0)), 1, 0.001);
    assert_near(glms_vec3_distance(location_of(f, "cabin/bulb"), pt_vec3(2, 3, -3)), 1, 0.001);
}

static void test_the_motor_opens_the_door_to_its_stop(void **state)
{
    fixture *f = *state;
    load_sample(f, "door.json");
    step_scene(f, 60);
    assert_within_percent(spin_of(f->stage, body_named(f, "door")).y, 45 * DEGREE, 1);
    step_scene(f, 120);
    assert_near(joint_state_of(f, "hinge").twist, 100 * DEGREE, 0.1 * DEGREE);
    assert_near(location_of(f, "door").y, 1, 0.001);
}

static void test_the_bridge_hangs_until_the_boulder_breaks_its_weak_rope(void **state)
{
    fixture *f = *state;
    load_sample(f, "bridge.json");
    /* The boulder falls 5 m, which takes a second. */
    float mean_lift = 0;
    for (int tick = 0; tick < 55; ++tick) {
        assert_int_equal(step_scene(f, 1), 0);
        mean_lift += joint_state_of(f, "plank1/rope").force[1] / 55;
    }
    assert_within_percent(mean_lift, 4 * 10 * GRAVITY, 3);
    assert_int_equal(step_scene(f, 125), 1);
    assert_int_equal(joint_named(f, "plank5/rope"), 0);
    assert_below(location_of(f, "boulder").y, 0.6);
}

static void test_the_crane_slews_and_runs_its_load_out(void **state)
{
    fixture *f = *state;
    load_sample(f, "crane.json");
    for (int second = 0; second < 10; ++second) {
        step_scene(f, 60);
        assert_near(glms_vec3_distance(location_of(f, "eye"), location_of(f, "trolley")), 6, 0.002);
        assert_within_percent(joint_state_of(f, "cable").force[1], 1000 * GRAVITY, 5);
    }
    assert_near(joint_state_of(f, "slew").twist, 60 * DEGREE, DEGREE);
    assert_near(joint_state_of(f, "rail").offset[0], 4, 0.01);
}

static void test_the_car_sits_on_its_springs_and_drives_in_a_circle(void **state)
{
    fixture *f = *state;
    load_sample(f, "car.json");
    step_scene(f, 600);
    const char *const struts[] = {"front_left/strut", "front_right/strut", "rear_left/strut", "rear_right/strut"};
    float travel = 0;
    for (int i = 0; i < 4; ++i) {
        travel += joint_state_of(f, struts[i]).offset[0] / 4;
    }
    assert_within_percent(travel, 800 * GRAVITY / 4 / 20000, 3);
    assert_near(joint_state_of(f, "front_left/strut").twist, 15 * DEGREE, DEGREE);
    const float speed = glms_vec3_norm(velocity_of(f->stage, body_named(f, "car")));
    assert_below(2, speed);
    assert_within_percent(speed / spin_of(f->stage, body_named(f, "car")).y, 2.5 / tanf(15 * DEGREE), 15);
}

static void test_only_the_fast_carts_bumper_stays_dented(void **state)
{
    fixture *f = *state;
    load_sample(f, "bumper.json");
    step_scene(f, 240);
    assert_below(velocity_of(f->stage, body_named(f, "slow")).x, 0);
    assert_near(joint_state_of(f, "slow/mount").offset[0], 0, 0.001);
    /* The spring alone would stop the cart in 0.15 m; one that yields needs more. */
    assert_near(joint_state_of(f, "fast/mount").offset[0], -0.375, 0.275);
}

static void test_a_ragdoll_stands_or_lies_by_its_profile(void **state)
{
    fixture *f = *state;
    load_sample(f, "ragdoll.json");
    step_scene(f, 300);
    assert_vec3_near(location_of(f, "guard/head"), -1.5F, 1.69F, 0, 0.05);
    assert_below(location_of(f, "sleeper/head").y, 0.7);
    SUCCEEDS(f, pt_scene_use_profile(f->scene, object_named(f, "guard"), "limp"));
    SET(f->stage, body_named(f, "guard/chest"), {"linear_velocity", {0, 0, -1}});
    step_scene(f, 240);
    assert_below(location_of(f, "guard/head").y, 0.7);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(test_the_heavy_lamp_breaks_its_hook_and_the_trams_rides_along),
        SCENE_TEST(test_the_motor_opens_the_door_to_its_stop),
        SCENE_TEST(test_the_bridge_hangs_until_the_boulder_breaks_its_weak_rope),
        SCENE_TEST(test_the_crane_slews_and_runs_its_load_out),
        SCENE_TEST(test_the_car_sits_on_its_springs_and_drives_in_a_circle),
        SCENE_TEST(test_only_the_fast_carts_bumper_stays_dented),
        SCENE_TEST(test_a_ragdoll_stands_or_lies_by_its_profile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
