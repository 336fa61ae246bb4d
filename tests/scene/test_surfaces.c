#include "scene/fixture.h"

#define STATIC(shape) "{'objects': [{'name': 'level', 'actor': {'type': 'static', 'shapes': [{" shape "}]}}]}"
#define MESH(keys) STATIC("'type': 'mesh', 'vertices': [[0, 0, 0], [0, 0, 4], [4, 0, 0]]" keys)
#define FIELD(keys) STATIC("'type': 'height_field'" keys)

/* Of what a ray meets, or NaN. */
static float height_at(const fixture *f, float x, float z, float from)
{
    pt_hit hit;
    CALL(f->stage, query.rays, f->stage->world, &(pt_ray){{x, from, z}, {0, -2 * from, 0}}, 1, NULL, &hit);
    return hit.body ? hit.point[1] : NAN;
}

static void test_a_mesh_has_the_sides_that_it_is_given(void **state)
{
    load(*state, "{'objects': [{'actor': {'type': 'static'}, 'shape': {'type': 'mesh', "
                 "'vertices': [[0, 0, 0], [0, 0, 4], [4, 0, 0]], 'triangles': [[0, 1, 2]]}},"
                 "{'position': [10, 1, 0], 'actor': {'type': 'static'}, 'shape': {'type': 'mesh', 'two_sided': true, "
                 "'vertices': [[0, 0, 0], [0, 0, 4], [4, 0, 0]], 'triangles': [[0, 1, 2]]}}]}");
    assert_near(height_at(*state, 1, 1, 9), 0, 1e-5);
    assert_true(isnan(height_at(*state, 1, 1, -9)));
    assert_near(height_at(*state, 11, 1, -9), 1, 1e-5);
}

static void test_rows_of_heights_run_along_x(void **state)
{
    load(*state, FIELD(", 'heights': [[0, 1, 2], [4, 5, 6]], 'holes': [[1, 0]], 'scale': [5, 0.5, 2]"));
    assert_near(height_at(*state, -2.5F, 0.5F, 9), 0.5 * (0.5 + 3), 1e-5);
    assert_true(isnan(height_at(*state, 2.5F, 0.5F, 9)));
}

static void test_bad_surfaces_are_named(void **state)
{
    static const char *const cases[][2] = {
        {MESH(""), "triangles"},
        {MESH(", 'triangles': []"), "at least one triangle"},
        {MESH(", 'triangles': [[0, 1, 3]]"), "triangles[0][2]"},
        {MESH(", 'triangles': [[0, 1.5, 2]]"), "whole number"},
        {MESH(", 'triangles': [0, 1, 2]"), "triangles[0]"},
        {MESH(", 'triangles': [[0, 1, 1]]"), "has any area"},
        {MESH(", 'triangles': [[0, 1, 2]], 'two_sided': 'yes'"), "two_sided"},
        {FIELD(", 'heights': []"), "2 columns and 2 rows"},
        {FIELD(", 'heights': 3"), "heights"},
        {FIELD(", 'heights': [[0, 0], [0]]"), "heights[1]"},
        {FIELD(", 'heights': [[0, 0], [0, 0]], 'holes': [[0, 1]]"), "holes[0][1]"},
        {FIELD(", 'heights': [[0, 0], [0, 0]], 'holes': [[0, 0]]"), "every cell"},
        {"{'objects': [{'actor': {}, 'shape': {'type': 'height_field', 'heights': [[0, 0], [0, 0]]}}]}",
         "static or kinematic"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; ++i) {
        assert_int_not_equal(try_load(*state, cases[i][0]), PT_OK);
        assert_errors_hold(*state, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(test_a_mesh_has_the_sides_that_it_is_given),
        SCENE_TEST(test_rows_of_heights_run_along_x),
        SCENE_TEST(test_bad_surfaces_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
