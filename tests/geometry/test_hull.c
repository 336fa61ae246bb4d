#include "geometry/specimen.h"

#define MOST_POINTS 3000

static const pt_hull *build(const vec3s *points, uint32_t count)
{
    const pt_asset *asset = NULL;
    pt_error error = {{0}};
    const pt_result result = pt_hull_create(&pt_system_allocator, points[0].raw, count, &asset, &error);
    assert_string_equal(error.message, "");
    assert_int_equal(result, PT_OK);
    return (const pt_hull *)asset;
}

static float height_above(wfloat plane, vec3s point)
{
    return glms_vec3_dot(pt_row_vector(plane), point) - plane[3];
}

static void check_faces(const pt_polytope *hull, const vec3s *points, uint32_t count, float tolerance)
{
    for (uint32_t face = 0; face < hull->face_count; ++face) {
        const wfloat plane = hull->planes[face];
        const uint8_t *loop = hull->face_vertices + hull->face_starts[face];
        const uint32_t length = hull->face_starts[face + 1] - hull->face_starts[face];
        float highest = -FLT_MAX;
        for (uint32_t i = 0; i < count; ++i) {
            highest = fmaxf(highest, height_above(plane, points[i]));
        }
        assert_near(highest, 0, tolerance);
        assert_true(length >= 3);
        for (uint32_t i = 0; i < length; ++i) {
            dvec3 corners[3];
            for (uint32_t k = 0; k < 3; ++k) {
                corners[k] = d3_from(pt_row_vector(hull->vertices[loop[(i + k) % length]]));
            }
            assert_near(height_above(plane, d3_round(corners[0])), 0, tolerance);
            assert_below(0, d3_dot(d3_area(corners[0], corners[1], corners[2]), d3_from(pt_row_vector(plane))));
        }
    }
}

/* It is closed, holds every point, and comes back the same from its own vertices. The caller releases it. */
static const pt_hull *build_checked(const vec3s *points, uint32_t count, float tolerance)
{
    const pt_hull *hull = build(points, count),
                  *again = build((const vec3s *)hull->points, hull->polytope.vertex_count);
    const pt_polytope *polytope = &hull->polytope;
    assert_int_equal(polytope->vertex_count + polytope->face_count, polytope->edge_count + 2);
    check_faces(polytope, points, count, tolerance);
    assert_int_equal(again->asset.size, hull->asset.size);
    assert_memory_equal(again + 1, hull + 1, hull->asset.size - sizeof *hull);
    pt_asset_release(&again->asset);
    return hull;
}

static void test_a_turned_lattice_with_repeats_is_a_box(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (int round = 0; round < 200; ++round) {
        pt_transform pose = {random_vector(&seed, round % 2 ? 100 : 0), PT_QUAT_IDENTITY};
        if (round > 1) {
            random_rotation(&seed, pose.rotation.raw);
        }
        vec3s points[250];
        for (int i = 0; i < 250; ++i) {
            const int x = i % 5, y = i / 5 % 5, z = i / 25 % 5;
            const vec3s noise = random_vector(&seed, round % 3 == 2 ? 1e-4F : 0);
            points[i] = pt_transform_point(pose, glms_vec3_add(pt_vec3((float)x, (float)y / 2, (float)z / 4), noise));
        }
        const pt_hull *hull = build_checked(points, 250, 2e-3F);
        assert_int_equal(hull->polytope.vertex_count, 8);
        assert_int_equal(hull->polytope.face_count, 6);
        assert_within_percent(hull->volume, 8, 0.1);
        assert_below(glms_vec3_distance(hull->polytope.center, pt_transform_point(pose, pt_vec3(2, 1, 0.5F))), 1e-3);
        pt_asset_release(&hull->asset);
    }
}

static void test_random_clouds_of_any_size_and_slenderness(void **state)
{
    (void)state;
    uint64_t seed = 2;
    for (int round = 0; round < 1000; ++round) {
        const float size = powf(10, random_between(&seed, -3, 4));
        vec3s stretch = random_vector(&seed, 1), points[200];
        stretch = pt_vec3(size, size * powf(10, -2 * fabsf(stretch.y)), size * powf(10, -2 * fabsf(stretch.z)));
        versors rotation;
        random_rotation(&seed, rotation.raw);
        const uint32_t count = 8 + random_below(&seed, 192);
        for (uint32_t i = 0; i < count; ++i) {
            points[i] = pt_rotate(rotation, glms_vec3_mul(random_vector(&seed, 1), stretch));
        }
        pt_asset_release(&build_checked(points, count, 3e-3F * size)->asset);
    }
}

static void test_a_prism_keeps_its_ends_whole(void **state)
{
    (void)state;
    vec3s points[128];
    for (int i = 0; i < 128; ++i) {
        const float angle = (float)(i % 64) * PT_PI / 32;
        points[i] = pt_vec3(cosf(angle), i < 64 ? -1 : 1, sinf(angle));
    }
    const pt_hull *hull = build_checked(points, 128, 1e-5F);
    assert_int_equal(hull->polytope.face_count, 66);
    assert_within_percent(hull->volume, 64 * sinf(PT_PI / 32), 0.001);
    pt_asset_release(&hull->asset);
}

static void test_a_fine_ball_is_simplified(void **state)
{
    (void)state;
    uint64_t seed = 3;
    vec3s points[MOST_POINTS];
    for (int i = 0; i < MOST_POINTS; ++i) {
        points[i] = pt_unit_or(random_vector(&seed, 1), pt_vec3(1, 0, 0));
    }
    const pt_hull *hull = build_checked(points, MOST_POINTS, 0.04F);
    assert_int_equal(hull->polytope.vertex_count, PT_MAX_HULL_VERTICES);
    assert_within_percent(hull->volume, 4 * PT_PI / 3, 6);
    pt_asset_release(&hull->asset);
}

static void check_refused(const vec3s *points, uint32_t count, const char *cause)
{
    const pt_asset *asset = NULL;
    pt_error error = {{0}};
    assert_int_not_equal(pt_hull_create(&pt_system_allocator, (const float *)points, count, &asset, &error), PT_OK);
    assert_null(asset);
    assert_non_null(strstr(error.message, cause));
}

static void test_clouds_without_volume_are_refused(void **state)
{
    (void)state;
    uint64_t seed = 4;
    static const char *const causes[] = {"in one place", "on one line", "in one plane"};
    vec3s points[20];
    for (int round = 0; round < 60; ++round) {
        pt_transform pose = {.position = random_vector(&seed, 50)};
        random_rotation(&seed, pose.rotation.raw);
        for (int i = 0; i < 20; ++i) {
            const vec3s spread = pt_vec3(round % 3 > 0, round % 3 > 1, 0);
            points[i] = pt_transform_point(pose, glms_vec3_mul(random_vector(&seed, 1), spread));
        }
        check_refused(points, 20, causes[round % 3]);
    }
    check_refused(points, 3, "at least 4 points");
    check_refused(NULL, 20, "at least 4 points");
    check_refused(points, PT_MAX_HULL_POINTS + 1, "limit");
    points[7].y = NAN;
    check_refused(points, 20, "point 7 must be finite");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_turned_lattice_with_repeats_is_a_box),
        cmocka_unit_test(test_random_clouds_of_any_size_and_slenderness),
        cmocka_unit_test(test_a_prism_keeps_its_ends_whole),
        cmocka_unit_test(test_a_fine_ball_is_simplified),
        cmocka_unit_test(test_clouds_without_volume_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
