#include "scene/fixture.h"

#define CORNER "[[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]"

static pt_geometry geometry_of(const fixture *f, const char *name)
{
    pt_shape_settings shape = {.struct_size = sizeof shape};
    CALL(f->stage, body.get_shape, body_named(f, name), 0, &shape);
    return shape.geometry;
}

static void test_equal_point_lists_share_a_hull_that_goes_with_its_bodies(void **state)
{
    fixture *f = *state;
    load(f, "{'objects': [{'name': 'a', 'actor': {'shapes': [{'type': 'hull', 'points': " CORNER "}]}},"
            "{'name': 'b', 'actor': {}, 'shape': {'type': 'hull', 'scale': [1, 2, 3], 'points': " CORNER "}},"
            "{'name': 'c', 'actor': {}, 'shape': {'type': 'hull', 'points': [[0,0,0], [2,0,0], [0,1,0], [0,0,1]]}}]}");
    const pt_geometry shared = geometry_of(f, "a");
    assert_int_equal(geometry_of(f, "b"), shared);
    assert_int_not_equal(geometry_of(f, "c"), shared);
    assert_within_percent(info_of(f->stage, body_named(f, "b")).mass, 1000, 0.001);
    CALL(f->stage, body.set_shapes, body_named(f, "a"), NULL, 0);
    CALL(f->stage, body.set_shapes, body_named(f, "b"), NULL, 0);
    assert_refused(f->stage, PT_ERROR_HANDLE, "stale", geometry.release, shared);
}

#define HULL(keys) "{'objects': [{'actor': {'shapes': [{'type': 'hull'" keys "}]}}]}"

static void test_bad_points_are_named(void **state)
{
    static const char *const cases[][2] = {
        {HULL(""), "points"},
        {HULL(", 'points': 3"), "points"},
        {HULL(", 'points': [[0, 0, 0], [1, 0]]"), "points[1]"},
        {HULL(", 'points': []"), "at least 4 points"},
        {HULL(", 'points': [[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0]]"), "in one plane"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; ++i) {
        assert_int_not_equal(try_load(*state, cases[i][0]), PT_OK);
        assert_errors_hold(*state, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(test_equal_point_lists_share_a_hull_that_goes_with_its_bodies),
        SCENE_TEST(test_bad_points_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
