#include "support/stage.h"

static void assert_moments(const pt_body_info *info, double x, double y, double z)
{
    assert_within_percent(info->inertia[0], x, 0.01);
    assert_within_percent(info->inertia[4], y, 0.01);
    assert_within_percent(info->inertia[8], z, 0.01);
}

static void test_mass_comes_from_density_unless_it_is_given(void **state)
{
    const stage *s = *state;
    const pt_body body = add_body(s, box_shape(0.5F, 1, 1.5F), {"mass", {0}});
    pt_body_info info = info_of(s, body);
    assert_within_percent(info.mass, 6000, 0.01);
    assert_moments(&info, 500 * (4 + 9), 500 * (1 + 9), 500 * (1 + 4));
    SET(s, body, {"mass", {12}});
    info = info_of(s, body);
    assert_near(info.mass, 12, 0);
    assert_moments(&info, 4 + 9, 1 + 9, 1 + 4);
}

/* However a solid box is cut up, and its pieces turned, it is the same box. */
static void test_pieces_of_a_box_have_the_mass_of_the_whole(void **state)
{
    const stage *s = *state;
    for (uint64_t round = 0, seed = 1; round < 50; ++round) {
        float rotation[4];
        random_rotation(&seed, rotation);
        const float cut = random_between(&seed, -0.9F, 0.9F);
        pt_shape_settings shapes[3] = {box_shape((cut + 1) / 2, 0.3F, 0.6F), box_shape((1 - cut) / 2, 0.3F, 0.6F),
                                       box_shape(1, 0.3F, 0.6F)};
        const float centers[3] = {(cut - 1) / 2, (cut + 1) / 2, 0};
        for (int i = 0; i < 3; ++i) {
            pt_vec3_store(shapes[i].position, pt_rotate(pt_quat_load(rotation), pt_vec3(centers[i], 2, 0)));
            pt_quat_store(shapes[i].rotation, pt_quat_load(rotation));
        }
        const pt_body_info pieces = info_of(s, add_compound(s, shapes, 2, NULL, 0));
        const pt_body_info whole = info_of(s, add_compound(s, shapes + 2, 1, NULL, 0));
        assert_within_percent(pieces.mass, 1440, 0.01);
        assert_near(glms_vec3_distance(pt_vec3_load(pieces.center_of_mass), pt_vec3_load(shapes[2].position)), 0, 1e-5);
        for (int i = 0; i < 9; ++i) {
            assert_near(pieces.inertia[i], whole.inertia[i], 0.01);
        }
        const vec3s length = pt_rotate(pt_quat_load(rotation), pt_vec3(1, 0, 0));
        float about_length = 0;
        for (int i = 0; i < 3; ++i) {
            about_length += length.raw[i] * glms_vec3_dot(pt_vec3_load(whole.inertia + 3 * i), length);
        }
        assert_within_percent(about_length, 1440 * (0.09 + 0.36) / 3, 0.01);
    }
}

static void test_denser_shape_draws_the_centre_of_mass(void **state)
{
    const stage *s = *state;
    pt_shape_settings shapes[2] = {shape_at(sphere_shape(0.5F), -2, 0, 0), shape_at(sphere_shape(0.5F), 2, 0, 0)};
    shapes[1].density = 3000;
    const pt_body_info info = info_of(s, add_compound(s, shapes, 2, SETTINGS({"mass", {4}})));
    assert_vec3_near(pt_vec3_load(info.center_of_mass), 1, 0, 0, 1e-6);
    assert_moments(&info, 0.4, 0.4 + 9 + 3, 0.4 + 9 + 3);
    assert_vec3_near(pt_vec3_load(info.bounds_max), 2.5F, 0.5F, 0.5F, 1e-6);
}

static void test_overrides_replace_only_what_they_state(void **state)
{
    const stage *s = *state;
    const pt_body ball =
        add_body(s, sphere_shape(1), {"mass", {5}}, {"inertia", {7, 0, 0}}, {"inertia_rotation", {0, 0, 1, 1}});
    pt_body_info info = info_of(s, ball);
    assert_moments(&info, 2, 7, 2);
    SET(s, ball, {"inertia", {0}}, {"override_center_of_mass", {true}}, {"center_of_mass", {0, -0.5, 0}});
    info = info_of(s, ball);
    assert_moments(&info, 2 + 5 * 0.25, 2, 2 + 5 * 0.25);
    assert_vec3_near(pt_vec3_load(info.center_of_mass), 0, -0.5F, 0, 0);
}

static void test_vast_moment_leaves_the_others_as_given(void **state)
{
    const stage *s = *state;
    const pt_body_info info = info_of(s, add_body(s, sphere_shape(1), {"inertia", {1e20, 3, 1e20}}));
    assert_moments(&info, 3e4, 3, 3e4);
}

static void test_moving_the_centre_of_mass_does_not_disturb_the_body(void **state)
{
    const stage *s = *state;
    const pt_body ball = add_body(s, sphere_shape(1), {"position", {1, 2, 3}}, {"angular_velocity", {0, 0, 2}});
    SET(s, ball, {"override_center_of_mass", {true}}, {"center_of_mass", {0.5, 0, 0}});
    assert_vec3_near(position_of(s, ball), 1, 2, 3, 1e-6);
    assert_vec3_near(velocity_of(s, ball), 0, 1, 0, 1e-6);
}

static void test_body_with_nothing_to_weigh_is_one_kilogram(void **state)
{
    const stage *s = *state;
    const pt_body shapeless = add_compound(s, NULL, 0, NULL, 0);
    pt_body_info info = info_of(s, shapeless);
    assert_near(info.mass, 1, 0);
    assert_moments(&info, 0.1, 0.1, 0.1);
    pt_shape_settings hollow = sphere_shape(2);
    hollow.density = 0;
    CALL(s, body.set_shapes, shapeless, &hollow, 1);
    info = info_of(s, shapeless);
    assert_near(info.mass, 1, 0);
    assert_moments(&info, 1.6, 1.6, 1.6);
}

static void test_shapes_read_back_as_they_were_given(void **state)
{
    const stage *s = *state;
    pt_shape_settings shapes[6];
    for (int i = 0; i < 6; ++i) {
        shapes[i] = shape_at(i % 2 ? box_shape(1, 2, 3) : capsule_shape(0.25F, 2), (float)i, 0, 0);
    }
    const pt_body body = add_compound(s, shapes, 6, NULL, 0);
    assert_int_equal(info_of(s, body).shape_count, 6);
    pt_shape_settings shape = {.struct_size = sizeof shape};
    CALL(s, body.get_shape, body, 4, &shape);
    assert_true(shape.type == PT_SHAPE_CAPSULE && shape.radius == 0.25F && shape.half_height == 2 &&
                shape.position[0] == 4);
    CALL(s, body.get_shape, body, 5, &shape);
    assert_vec3_near(pt_vec3_load(shape.half_extents), 1, 2, 3, 0);
    assert_refused(s, PT_ERROR_ARGUMENT, "has 6 shapes", body.get_shape, body, 6, &shape);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_mass_comes_from_density_unless_it_is_given),
        STAGE_TEST(test_pieces_of_a_box_have_the_mass_of_the_whole),
        STAGE_TEST(test_denser_shape_draws_the_centre_of_mass),
        STAGE_TEST(test_overrides_replace_only_what_they_state),
        STAGE_TEST(test_vast_moment_leaves_the_others_as_given),
        STAGE_TEST(test_moving_the_centre_of_mass_does_not_disturb_the_body),
        STAGE_TEST(test_body_with_nothing_to_weigh_is_one_kilogram),
        STAGE_TEST(test_shapes_read_back_as_they_were_given),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
