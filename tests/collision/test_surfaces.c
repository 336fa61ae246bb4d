/* Materials and conveyors. */
#include "support/stage.h"

static float measure_friction(const stage *s, pt_shape_settings shape, uint32_t rule, float z)
{
    const pt_body puck = add_body(s, shape, {"position", {0, 0.05, z}}, {"linear_velocity", {10, 0, 0}},
                                  {"friction", {0.2}}, {"friction_combine", {rule}});
    run_ticks(s, 10);
    const float speed = velocity_of(s, puck).x;
    run_ticks(s, 30);
    const float friction = (speed - velocity_of(s, puck).x) / (30 * TICK * GRAVITY);
    CALL(s, body.destroy, puck);
    return friction;
}

static void test_later_rule_decides_the_friction(void **state)
{
    const stage *s = *state;
    static const struct {
        uint32_t floor, puck;
        float friction;
    } cases[] = {
        {PT_COMBINE_DEFAULT, PT_COMBINE_DEFAULT, 0.4F},   {PT_COMBINE_AVERAGE, PT_COMBINE_GEOMETRIC_MEAN, 0.5F},
        {PT_COMBINE_AVERAGE, PT_COMBINE_MINIMUM, 0.2F},   {PT_COMBINE_MULTIPLY, PT_COMBINE_DEFAULT, 0.16F},
        {PT_COMBINE_MINIMUM, PT_COMBINE_MAXIMUM, 0.8F},   {PT_COMBINE_SUM, PT_COMBINE_MAXIMUM, 1},
        {PT_COMBINE_SUM, PT_COMBINE_SUBTRACT, 0.6F},      {PT_COMBINE_SUBTRACT, PT_COMBINE_SUM, 0},
        {PT_COMBINE_SUBTRACT, PT_COMBINE_SUBTRACT, 0},    {PT_COMBINE_MAXIMUM, PT_COMBINE_OVERRIDE, 0.2F},
        {PT_COMBINE_OVERRIDE, PT_COMBINE_OVERRIDE, 0.8F},
    };
    const pt_body floor = add_floor(s);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; ++i) {
        SET(s, floor, {"friction", {0.8}}, {"friction_combine", {cases[i].floor}});
        assert_near(measure_friction(s, box_shape(0.5F, 0.05F, 0.5F), cases[i].puck, 0), cases[i].friction, 0.005);
    }
}

static void test_each_shape_has_its_own_material(void **state)
{
    const stage *s = *state;
    pt_shape_settings lanes[2] = {shape_at(box_shape(50, 0.5F, 2), 0, -0.5F, 0),
                                  shape_at(box_shape(50, 0.5F, 2), 0, -0.5F, 5)};
    lanes[1].friction = 0.05F;
    lanes[1].friction_combine = PT_COMBINE_MINIMUM;
    add_compound(s, lanes, 2,
                 SETTINGS({"type", {PT_BODY_STATIC}}, {"friction", {0.8}}, {"friction_combine", {PT_COMBINE_AVERAGE}}));
    const pt_shape_settings puck = box_shape(0.5F, 0.05F, 0.5F);
    assert_near(measure_friction(s, puck, PT_COMBINE_DEFAULT, 0), 0.5, 0.005);
    assert_near(measure_friction(s, puck, PT_COMBINE_DEFAULT, 5), 0.05, 0.005);
}

static void test_restitution_is_the_greater_unless_a_rule_says_otherwise(void **state)
{
    const stage *s = *state;
    SET(s, s->world, {"gravity", {0}});
    const pt_body floor = add_floor(s);
    const uint32_t rules[] = {PT_COMBINE_DEFAULT, PT_COMBINE_MINIMUM, PT_COMBINE_SUM};
    const float expected[] = {0.75F, 0.5F, 1};
    for (int i = 0; i < 3; ++i) {
        SET(s, floor, {"restitution", {0.5}}, {"restitution_combine", {rules[i]}});
        const pt_body ball = add_body(s, sphere_shape(0.25F), {"position", {i, 1, 0}}, {"linear_velocity", {0, -4, 0}},
                                      {"restitution", {0.75}});
        run_ticks(s, 30);
        assert_within_percent(velocity_of(s, ball).y, 4 * expected[i], 1);
    }
}

static void test_conveyor_wakes_its_load_and_drags_it_by_friction(void **state)
{
    const stage *s = *state;
    const pt_body crate = add_crate(s, 0, 0.5F, 0), belt = add_floor(s);
    SET(s, belt, {"rotation", {0, 1, 0, 1}});
    run_ticks(s, 60);
    SET(s, belt, {"surface_velocity", {3, 0, 0}});
    run_ticks(s, 15);
    assert_vec3_near(velocity_of(s, crate), 0, 0, -0.6F * GRAVITY * 15 * TICK, 0.03);
    run_ticks(s, 30);
    assert_vec3_near(velocity_of(s, crate), 0, 0, -3, 1e-3);
    SET(s, belt, {"surface_velocity", {0.01, 0, 0}});
    run_ticks(s, 300);
    assert_vec3_near(velocity_of(s, crate), 0, 0, -0.01F, 1e-4);
    SET(s, belt, {"surface_velocity", {0}});
    run_ticks(s, 60);
    assert_true(info_of(s, crate).sleeping);
}

static void test_moving_surface_drives_its_own_body_the_other_way(void **state)
{
    const stage *s = *state;
    add_floor(s);
    const pt_body tank = add_crate(s, 0, 0.5F, 0);
    SET(s, tank, {"surface_velocity", {-2, 0, 0}});
    run_ticks(s, 60);
    assert_vec3_near(velocity_of(s, tank), 2, 0, 0, 1e-3);
}

static void test_turntable_carries_its_load_round(void **state)
{
    const stage *s = *state;
    SET(s, add_floor(s), {"surface_angular_velocity", {0, 0.5, 0}});
    const pt_body crate = add_crate(s, 3, 0.5F, 0);
    run_ticks(s, 240);
    const vec3s at = position_of(s, crate);
    assert_within_percent(spin_of(s, crate).y, 0.5, 1);
    assert_vec3_near(velocity_of(s, crate), 0.5F * at.z, 0, -0.5F * at.x, 0.02);
    assert_near(hypotf(at.x, at.z), 3, 0.05);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_later_rule_decides_the_friction),
        STAGE_TEST(test_each_shape_has_its_own_material),
        STAGE_TEST(test_restitution_is_the_greater_unless_a_rule_says_otherwise),
        STAGE_TEST(test_conveyor_wakes_its_load_and_drags_it_by_friction),
        STAGE_TEST(test_moving_surface_drives_its_own_body_the_other_way),
        STAGE_TEST(test_turntable_carries_its_load_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
