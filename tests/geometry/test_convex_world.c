/* Hulls, cylinders and planes in the loaded plugin. */
#include "support/stage.h"

/* A box of these half sizes, as a hull. */
static pt_shape_settings block_shape(const stage *s, float x, float y, float z)
{
    vec3s points[8];
    for (uint32_t i = 0; i < 8; ++i) {
        points[i] = pt_vec3(i & 1U ? x : -x, i & 2U ? y : -y, i & 4U ? z : -z);
    }
    pt_geometry hull = 0;
    CALL(s, geometry.create_hull, points[0].raw, 8, &hull);
    return geometry_shape(PT_SHAPE_HULL, hull);
}

static pt_shape_settings scaled(pt_shape_settings shape, float x, float y, float z)
{
    pt_vec3_store(shape.scale, pt_vec3(x, y, z));
    return shape;
}

static pt_body add_plane(const stage *s, float height)
{
    return add_body(s, geometry_shape(PT_SHAPE_PLANE, 0), {"type", {PT_BODY_STATIC}}, {"position", {0, height, 0}});
}

static void check_stack(const stage *s, pt_shape_settings shape)
{
    pt_body top = 0;
    for (int i = 0; i < 20; ++i) {
        top = add_body(s, shape, {"position", {0, 0.5 + i, 0}});
    }
    run_ticks(s, 600);
    assert_true(info_of(s, top).sleeping);
    assert_near(hypotf(position_of(s, top).x, position_of(s, top).z), 0, 0.05);
    assert_within_percent(position_of(s, top).y, 19.5, 1);
}

static void test_twenty_boxes_stand_and_sleep(void **state)
{
    add_floor(*state);
    check_stack(*state, box_shape(0.5F, 0.5F, 0.5F));
}

static void test_twenty_cylinders_stand_and_sleep(void **state)
{
    add_floor(*state);
    check_stack(*state, cylinder_shape(0.5F, 0.5F));
}

static void test_twenty_scaled_hulls_stand_and_sleep_on_a_plane(void **state)
{
    add_plane(*state, 0);
    check_stack(*state, scaled(block_shape(*state, 1, 2, 0.25F), 0.5F, 0.25F, 2));
}

/* A solid cylinder that slides without spin keeps two thirds of its speed once it rolls. */
static void test_a_cylinder_rolls_straight_and_level(void **state)
{
    const stage *s = *state;
    add_floor(s);
    const pt_body wheel = add_body(s, cylinder_shape(0.5F, 0.3F), {"position", {0, 0.5, 0}}, {"rotation", {1, 0, 0, 1}},
                                   {"linear_velocity", {3, 0, 0}});
    run_ticks(s, 60);
    for (int tick = 0; tick < 300; ++tick) {
        run_ticks(s, 1);
        assert_vec3_near(velocity_of(s, wheel), 2, 0, 0, 0.03);
        assert_near(position_of(s, wheel).y, 0.5, 0.002);
    }
}

static void test_every_shape_comes_to_rest_on_a_raised_plane(void **state)
{
    const stage *s = *state;
    add_plane(s, 3);
    const pt_shape_settings shapes[] = {sphere_shape(0.25F), capsule_shape(0.25F, 0.4F), box_shape(0.25F, 0.25F, 0.25F),
                                        cylinder_shape(0.25F, 0.25F), block_shape(s, 0.25F, 0.25F, 0.25F)};
    pt_body bodies[5];
    for (int i = 0; i < 5; ++i) {
        bodies[i] = add_body(s, shapes[i], {"position", {100 * i, 5, 0}}, {"rotation", {0.3, 0.1, 0.2, 1}});
    }
    run_ticks(s, 300);
    for (int i = 0; i < 5; ++i) {
        assert_near(position_of(s, bodies[i]).y, 3.25, 0.005);
    }
}

static void test_fast_shapes_do_not_pass_thin_ones(void **state)
{
    const stage *s = *state;
    uint64_t seed = 1;
    SET(s, s->world, {"gravity", {0, 0, 0}});
    const pt_shape_settings walls[] = {box_shape(20, 0.01F, 20), cylinder_shape(20, 0.01F),
                                       block_shape(s, 20, 0.01F, 20), geometry_shape(PT_SHAPE_PLANE, 0)};
    const pt_shape_settings bullets[] = {sphere_shape(0.05F), capsule_shape(0.03F, 0.08F),
                                         box_shape(0.05F, 0.04F, 0.06F), cylinder_shape(0.04F, 0.08F),
                                         block_shape(s, 0.05F, 0.04F, 0.06F)};
    for (int i = 0; i < 4; ++i) {
        const pt_body wall = add_body(s, walls[i], {"type", {PT_BODY_STATIC}});
        for (int k = 0; k < 50; ++k) {
            float q[4];
            random_rotation(&seed, q);
            const float height = random_between(&seed, 1, 5), drift = random_between(&seed, -40, 40);
            const pt_body bullet =
                add_body(s, bullets[k % 5], {"position", {0, height, 0}}, {"rotation", {q[0], q[1], q[2], q[3]}},
                         {"linear_velocity", {drift, -200, 0}});
            run_ticks(s, 5);
            assert_below(0, position_of(s, bullet).y);
            CALL(s, body.destroy, bullet);
        }
        CALL(s, body.destroy, wall);
    }
}

static void test_scale_changes_size_and_mass(void **state)
{
    const stage *s = *state;
    const pt_shape_settings shapes[] = {scaled(block_shape(s, 1, 1, 1), 1, 2, 3), scaled(box_shape(1, 1, 1), 1, 2, 3)};
    for (int i = 0; i < 2; ++i) {
        const pt_body_info info = info_of(s, add_body(s, shapes[i], {"position", {0, 0, 0}}));
        assert_within_percent(info.mass, 48000, 0.001);
        assert_within_percent(info.inertia[0], 48000 * (4 + 9) / 3.0, 0.001);
        assert_vec3_near(pt_vec3_load(info.bounds_max), 1, 2, 3, 1e-6);
    }
    const pt_body drum = add_body(s, scaled(cylinder_shape(1, 1), 2, 3, 2), {"position", {0, 0, 0}});
    assert_within_percent(info_of(s, drum).mass, 1000 * PT_PI * 4 * 6, 0.001);
    pt_shape_settings read = {.struct_size = sizeof read};
    CALL(s, body.get_shape, drum, 0, &read);
    assert_true(read.radius == 2 && read.half_height == 3 && read.scale[1] == 1);
}

static void test_geometry_lasts_while_anything_uses_it(void **state)
{
    stage *s = *state;
    const pt_shape_settings shape = block_shape(s, 1, 1, 1);
    const pt_body first = add_body(s, shape, {"mass", {1}});
    CALL(s, geometry.release, shape.geometry);
    assert_refused(s, PT_ERROR_HANDLE, "released already", geometry.release, shape.geometry);
    pt_shape_settings read[2] = {{.struct_size = sizeof *read}, sphere_shape(1)};
    CALL(s, body.get_shape, first, 0, read);
    const pt_body second = add_compound(s, read, 2, NULL, 0);
    CALL(s, body.destroy, first);
    uint32_t count = 0;
    float points[3];
    CALL(s, geometry.get_hull, shape.geometry, points, 1, &count);
    assert_int_equal(count, 8);
    const long bytes = s->bytes_in_use;
    CALL(s, body.destroy, second);
    assert_below(s->bytes_in_use, bytes);
    assert_refused(s, PT_ERROR_HANDLE, "stale", geometry.get_hull, shape.geometry, NULL, 0, &count);
}

static void test_bad_shapes_are_refused_by_name(void **state)
{
    const stage *s = *state;
    const struct {
        pt_shape_settings shape;
        pt_result code;
        const char *text;
    } cases[] = {
        {scaled(sphere_shape(1), 1, 2, 1), PT_ERROR_ARGUMENT, "every axis"},
        {scaled(cylinder_shape(1, 1), 1, 1, 2), PT_ERROR_ARGUMENT, "X and Z"},
        {scaled(box_shape(1, 1, 1), 1, -1, 1), PT_ERROR_ARGUMENT, "scale"},
        {scaled(block_shape(s, 100, 100, 100), 1e6F, 1, 1), PT_ERROR_ARGUMENT, "scaled geometry"},
        {cylinder_shape(1, 0), PT_ERROR_ARGUMENT, "half_height"},
        {geometry_shape(PT_SHAPE_HULL, 0), PT_ERROR_HANDLE, "geometry handle is null"},
        {geometry_shape(PT_SHAPE_HULL, s->world), PT_ERROR_HANDLE, "not a geometry"},
    };
    pt_body body = 0;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; ++i) {
        assert_refused(s, cases[i].code, cases[i].text, body.create, s->world, NULL, NULL, &cases[i].shape, 1, &body);
    }
}

static void test_building_a_hull_survives_any_failed_allocation(void **state)
{
    stage *s = *state;
    const float points[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1};
    pt_geometry hull = 0;
    for (long allowed = 0; allowed < 3; ++allowed) {
        const long bytes = s->bytes_in_use;
        s->first_refused = s->allocations + allowed + 1;
        assert_refused(s, PT_ERROR_MEMORY, "memory", geometry.create_hull, points, 4, &hull);
        assert_int_equal(s->bytes_in_use, bytes);
    }
    s->first_refused = 0;
    CALL(s, geometry.create_hull, points, 4, &hull);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_twenty_boxes_stand_and_sleep),
        STAGE_TEST(test_twenty_cylinders_stand_and_sleep),
        STAGE_TEST(test_twenty_scaled_hulls_stand_and_sleep_on_a_plane),
        STAGE_TEST(test_a_cylinder_rolls_straight_and_level),
        STAGE_TEST(test_every_shape_comes_to_rest_on_a_raised_plane),
        STAGE_TEST(test_fast_shapes_do_not_pass_thin_ones),
        STAGE_TEST(test_scale_changes_size_and_mass),
        STAGE_TEST(test_geometry_lasts_while_anything_uses_it),
        STAGE_TEST(test_bad_shapes_are_refused_by_name),
        STAGE_TEST(test_building_a_hull_survives_any_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
