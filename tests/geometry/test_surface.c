#include "geometry/surfaces.h"
#include "support/check.h"

#include <string.h>

enum { COLUMNS = 23, ROWS = 14, CELLS = (COLUMNS - 1) * (ROWS - 1) };

/* A surface, and its scaled triangles by index. Those that it leaves out are points far away. */
typedef struct specimen {
    pt_surface *surface;
    vec3s scale;
    soup triangles;
    uint8_t visits[SOUP_CAPACITY];
    vec3s around;
} specimen;

static void make_mesh(specimen *s, uint64_t *seed, uint32_t count, bool two_sided)
{
    for (uint32_t i = 0; i < count; ++i) {
        const vec3s a = random_point(seed, 8), b = glms_vec3_add(a, random_point(seed, i % 50 ? 1 : 9));
        const vec3s c = glms_vec3_add(a, random_point(seed, 1.5F)), far = pt_vec3(999, 999, 999);
        const bool degenerate = i % 10 == 9;
        soup_add(&s->triangles, degenerate ? far : a, degenerate ? far : b, degenerate ? far : c);
    }
    s->surface = soup_mesh(&s->triangles, two_sided);
}

static void make_height_field(specimen *s, uint64_t *seed, bool two_sided)
{
    float heights[ROWS * COLUMNS];
    uint8_t holes[CELLS];
    for (uint32_t i = 0; i < ROWS * COLUMNS; ++i) {
        heights[i] = random_between(seed, -2, 2);
    }
    for (uint32_t cell = 0; cell < CELLS; ++cell) {
        holes[cell] = random_below(seed, 8) == 0;
        vec3s p[4];
        for (uint32_t i = 0; i < 4; ++i) {
            const uint32_t column = cell % (COLUMNS - 1) + i % 2, row = cell / (COLUMNS - 1) + i / 2;
            p[i] = holes[cell] ? pt_vec3(999, 999, 999)
                               : pt_vec3((float)column - 11, heights[row * COLUMNS + column], (float)row - 6.5F);
        }
        soup_add(&s->triangles, p[0], p[2], p[1]);
        soup_add(&s->triangles, p[3], p[1], p[2]);
    }
    const pt_height_field_data source = {0, COLUMNS, ROWS, two_sided, heights, holes};
    pt_error error;
    assert_int_equal(pt_height_field_create(&pt_system_allocator, &source, &s->surface, &error), PT_OK);
    assert_memory_equal(pt_height_field_data_of(s->surface).holes, holes, sizeof holes);
}

static void for_specimens(void (*check)(specimen *s, uint64_t *seed), uint32_t repeats)
{
    static const uint32_t sizes[] = {0, 0, 1, 5, 33, 300, 2000, 700};
    static specimen s;
    for (uint32_t run = 0; run < PT_COUNT_OF(sizes); ++run) {
        uint64_t seed = run;
        s.triangles.count = 0;
        if (sizes[run]) {
            make_mesh(&s, &seed, sizes[run], run % 2);
        } else {
            make_height_field(&s, &seed, run % 2);
        }
        s.scale = glms_vec3_adds(random_point(&seed, 0.7F), 1);
        for (uint32_t i = 0; i < 3 * s.triangles.count; ++i) {
            s.triangles.corners[i / 3][i % 3] = glms_vec3_mul(s.triangles.corners[i / 3][i % 3], s.scale);
        }
        for (uint32_t i = 0; i < repeats; ++i) {
            check(&s, &seed);
        }
        pt_asset_release(&s.surface->asset);
    }
}

static void check_hit(const specimen *s, const pt_probe *ray, const pt_surface_hit *hit)
{
    double expected = INFINITY;
    uint32_t triangle = 0;
    for (uint32_t i = 0; i < s->triangles.count; ++i) {
        const double fraction =
            reference_ray_triangle(s->triangles.corners[i], ray->center, ray->travel, s->surface->two_sided);
        triangle = fraction < expected ? i : triangle;
        expected = fmin(expected, fraction);
    }
    assert_int_equal(hit != NULL, expected <= 1);
    if (hit) {
        assert_near(hit->fraction, expected, 2e-5);
        assert_int_equal(hit->triangle, triangle);
        assert_near(fabsf(glms_vec3_dot(hit->normal, pt_facet_normal(s->triangles.corners[triangle]))), 1, 1e-5);
        assert_below(glms_vec3_dot(hit->normal, ray->travel), 0);
    }
}

static void check_rays(specimen *s, uint64_t *seed)
{
    pt_probe rays[PT_BVH_BATCH];
    pt_surface_hit hits[PT_BVH_BATCH];
    const uint32_t count = 1 + random_below(seed, PT_BVH_BATCH);
    for (uint32_t i = 0; i < count; ++i) {
        rays[i] = (pt_probe){.center = random_point(seed, 9), .moving = true};
        rays[i].travel = random_point(seed, 20);
        rays[i].travel.raw[i % 3] *= (float)(i % 4 != 3);
        hits[i].fraction = 1;
    }
    const uint32_t found = pt_surface_rays(s->surface, s->scale, rays, count, false, hits);
    for (uint32_t i = 0; i < count; ++i) {
        check_hit(s, &rays[i], (found >> i) & 1U ? &hits[i] : NULL);
    }
}

static void test_rays_match_a_test_of_every_triangle(void **state)
{
    (void)state;
    for_specimens(check_rays, 60);
}

static void count_visit(void *user, const pt_facet *facet)
{
    specimen *s = user;
    ++s->visits[facet->index];
    assert_memory_equal(facet->corners, s->triangles.corners[facet->index], sizeof facet->corners);
}

static void check_overlaps(specimen *s, uint64_t *seed)
{
    const vec3s center = random_point(seed, 8);
    const pt_bounds query = pt_bounds_around(center, pt_vec3_abs(random_point(seed, 5)));
    memset(s->visits, 0, sizeof s->visits);
    pt_surface_overlaps(s->surface, s->scale, &query, count_visit, s);
    for (uint32_t i = 0; i < s->triangles.count; ++i) {
        const vec3s *c = s->triangles.corners[i];
        const pt_bounds bounds = pt_bounds_union((pt_bounds){glms_vec3_minv(c[0], c[1]), glms_vec3_maxv(c[0], c[1])},
                                                 (pt_bounds){c[2], c[2]});
        assert_true(s->visits[i] == pt_bounds_overlap(&query, &bounds));
    }
}

static void test_overlaps_match_a_test_of_every_triangle(void **state)
{
    (void)state;
    for_specimens(check_overlaps, 100);
}

static float nearest_first_corner(void *user, const pt_facet *facet, float limit)
{
    return pt_min(limit, glms_vec3_distance(facet->corners[0], ((const specimen *)user)->around));
}

static void check_nearest(specimen *s, uint64_t *seed)
{
    s->around = random_point(seed, 12);
    float expected = 100;
    for (uint32_t i = 0; i < s->triangles.count; ++i) {
        expected = pt_min(expected, glms_vec3_distance(s->triangles.corners[i][0], s->around));
    }
    const pt_probe probe = {.center = s->around};
    float limit = 100;
    pt_surface_search(s->surface, s->scale, &probe, 1, &limit, nearest_first_corner, &(void *){s});
    assert_near(limit, expected, 1e-5);
}

static void test_a_search_by_distance_finds_the_nearest(void **state)
{
    (void)state;
    for_specimens(check_nearest, 200);
}

static void check_wings(specimen *s, uint64_t *seed)
{
    const uint32_t triangle = random_below(seed, s->triangles.count);
    const vec3s *own = s->triangles.corners[triangle];
    if (glms_vec3_eqv(own[0], own[1])) {
        return;
    }
    vec3s wings[3];
    uint32_t edges = pt_surface_wings(s->surface, s->scale, triangle, wings);
    for (uint32_t i = 0; i < 9 * s->triangles.count; ++i) {
        const vec3s *other = s->triangles.corners[i / 9];
        const uint32_t edge = i % 3, theirs = i / 3 % 3;
        if (glms_vec3_eqv(own[edge], other[(theirs + 1) % 3]) && glms_vec3_eqv(own[(edge + 1) % 3], other[theirs])) {
            assert_true(glms_vec3_eqv(wings[edge], other[(theirs + 2) % 3]));
            edges ^= 1U << edge;
        }
    }
    assert_int_equal(edges, 0);
}

static void test_wings_are_the_far_corners_of_neighbours(void **state)
{
    (void)state;
    for_specimens(check_wings, 200);
    static specimen cube = {.scale = {{1, 1, 1}}};
    soup_add_cube(&cube.triangles, 2, 4, false);
    for (uint64_t seed = 0; seed < 2; ++seed) {
        cube.surface = soup_mesh(&cube.triangles, seed);
        for (uint64_t i = 0, picks = seed; i < 300; ++i) {
            check_wings(&cube, &picks);
        }
        pt_asset_release(&cube.surface->asset);
    }
}

static void test_no_ray_leaves_a_closed_room_by_an_edge_or_corner(void **state)
{
    (void)state;
    static soup room;
    soup_add_cube(&room, 3.3F, 8, true);
    pt_surface *mesh = soup_mesh(&room, false);
    uint64_t seed = 1;
    for (uint32_t i = 0; i < 40000; ++i) {
        const vec3s *c = room.corners[random_below(&seed, room.count)];
        const vec3s aim = glms_vec3_lerp(c[0], c[1], i % 2 ? 0 : random_between(&seed, 0, 1));
        const vec3s origin = i % 3 ? random_point(&seed, 3) : PT_VEC3_ZERO;
        const pt_probe ray = {origin, PT_VEC3_ZERO, glms_vec3_sub(aim, origin), true, 0};
        pt_surface_hit hit = {.fraction = 2};
        assert_true(pt_surface_rays(mesh, pt_vec3(1, 1, 1), &ray, 1, false, &hit));
        assert_near(hit.fraction, 1, 1e-4);
    }
    pt_asset_release(&mesh->asset);
}

static void check_refused(pt_mesh_data source, pt_result code, const char *words)
{
    pt_surface *mesh = NULL;
    pt_error error;
    assert_int_equal(pt_mesh_create(&pt_system_allocator, &source, &mesh, &error), code);
    assert_non_null(strstr(error.message, words));
    assert_null(mesh);
}

static void test_bad_meshes_are_refused_with_the_cause(void **state)
{
    (void)state;
    const float vertices[] = {0, 0, 0, 1, 1, 1, 2, 2, 2, 0, NAN, 0};
    const uint32_t indices[] = {0, 1, 2};
    check_refused((pt_mesh_data){0, 3, 1, false, vertices, indices}, PT_ERROR_ARGUMENT, "has any area");
    check_refused((pt_mesh_data){0, 4, 1, false, vertices, indices}, PT_ERROR_ARGUMENT, "vertices[3] must be finite");
    check_refused((pt_mesh_data){0, 2, 1, false, vertices, indices}, PT_ERROR_ARGUMENT, "triangles[0] names vertex 2");
    check_refused((pt_mesh_data){0, 3, 0, false, vertices, indices}, PT_ERROR_ARGUMENT, "at least one triangle");
    check_refused((pt_mesh_data){0, 3, UINT32_MAX, false, vertices, indices}, PT_ERROR_LIMIT, "at most");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_rays_match_a_test_of_every_triangle),
        cmocka_unit_test(test_overlaps_match_a_test_of_every_triangle),
        cmocka_unit_test(test_a_search_by_distance_finds_the_nearest),
        cmocka_unit_test(test_wings_are_the_far_corners_of_neighbours),
        cmocka_unit_test(test_no_ray_leaves_a_closed_room_by_an_edge_or_corner),
        cmocka_unit_test(test_bad_meshes_are_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
