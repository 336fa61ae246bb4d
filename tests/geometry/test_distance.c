/* Distances, rays, casts, bounds and masses of single convex shapes. */
#include "geometry/cast.h"
#include "geometry/distance.h"
#include "geometry/specimen.h"

/* A gap along a normal bounds the distance from below and two surface points bound it from above, so
 * where they agree it is proved. Depth has no upper proof, so other ways out are tried. */
static void check_distance(const specimen *a, const specimen *b, uint64_t *seed)
{
    const pt_nearest nearest = pt_distance(&a->shape, &a->pose, &b->shape, &b->pose);
    const double tolerance = a->shape.type == PT_SHAPE_CYLINDER || b->shape.type == PT_SHAPE_CYLINDER ? 1e-3 : 2e-4;
    assert_near(glms_vec3_norm(nearest.normal), 1, 1e-5);
    assert_near(nearest.distance, specimen_gap(a, b, nearest.normal), tolerance);
    assert_near(specimen_level(a, nearest.on_a), 0, tolerance);
    assert_near(specimen_level(b, nearest.on_b), 0, tolerance);
    assert_below(glms_vec3_distance(pt_add_scaled(nearest.on_a, nearest.normal, nearest.distance), nearest.on_b), 1e-5);
    for (int i = 0; i < 30 && nearest.distance < 0; ++i) {
        const vec3s other = glms_vec3_add(nearest.normal, random_vector(seed, i % 3 ? 3 : 0.05F));
        assert_below(specimen_gap(a, b, pt_unit_or(other, nearest.normal)), nearest.distance + tolerance);
    }
}

static void test_distances_and_depths_are_the_least(void **state)
{
    (void)state;
    for_specimen_pairs(5, 500, check_distance);
}

static float distance_after(const specimen *mover, vec3s offset, const specimen *target)
{
    const pt_transform pose = {glms_vec3_add(mover->pose.position, offset), mover->pose.rotation};
    return pt_distance(&mover->shape, &pose, &target->shape, &target->pose).distance;
}

static void check_cast(const specimen *mover, const specimen *target, uint64_t *seed)
{
    const vec3s back = random_vector(seed, 3), travel = pt_add_scaled(random_vector(seed, 0.7F), back, -1.3F);
    const pt_transform start = {glms_vec3_add(mover->pose.position, back), mover->pose.rotation};
    pt_impact impact = {.fraction = 0.9F};
    const bool hit = pt_cast_shape(&mover->shape, &start, travel, &target->shape, &target->pose, 0.9F, &impact);
    if (distance_after(mover, back, target) < -1e-3F) {
        assert_true(hit && impact.fraction == 0);
        return;
    }
    for (int i = 1; i <= 16 && impact.fraction > 0; ++i) {
        assert_below(-distance_after(mover, pt_add_scaled(back, travel, impact.fraction * (float)i / 16), target),
                     1e-4);
    }
    if (hit && impact.fraction > 0) {
        specimen moved = *mover;
        moved.pose.position = pt_add_scaled(start.position, travel, impact.fraction);
        assert_near(specimen_gap(target, &moved, impact.normal), 0, 3e-3);
        assert_near(specimen_level(target, impact.point), 0, 1e-4);
        assert_near(specimen_level(&moved, impact.point), 0, 3e-4);
    }
}

static void test_casts_stop_at_the_first_touch(void **state)
{
    (void)state;
    for_specimen_pairs(6, 120, check_cast);
}

static void test_a_cast_slides_along_what_it_touches(void **state)
{
    (void)state;
    const pt_shape cube = {.type = PT_SHAPE_BOX, .half_extents = pt_vec3(0.5F, 0.5F, 0.5F)};
    const pt_transform below = PT_TRANSFORM_IDENTITY, above = {pt_vec3(0, 1, 0), PT_QUAT_IDENTITY};
    pt_impact impact;
    assert_false(pt_cast_shape(&cube, &above, pt_vec3(1, 0, 0), &cube, &below, 1, &impact));
    assert_true(pt_cast_shape(&cube, &above, pt_vec3(1, -0.1F, 0), &cube, &below, 1, &impact));
    assert_near(impact.fraction, 0, 0);
    assert_near(impact.normal.y, 1, 1e-6);
}

static void for_specimens(uint64_t seed, int rounds, void (*check)(const specimen *s, uint64_t *seed))
{
    for (int i = 0; i < rounds * SPECIMEN_TYPES; ++i) {
        specimen made;
        make_specimen(&seed, specimen_types[i % SPECIMEN_TYPES], 1, &made);
        check(&made, &seed);
        free_specimen(&made);
    }
}

/* The level is convex along a ray, so thirds close in on its lowest. */
static double lowest_level(const specimen *s, vec3s origin, vec3s travel, float end)
{
    float start = 0;
    for (int i = 0; i < 40; ++i) {
        const float early = start + (end - start) / 3, late = end - (end - start) / 3;
        if (specimen_level(s, pt_add_scaled(origin, travel, early)) <
            specimen_level(s, pt_add_scaled(origin, travel, late))) {
            end = late;
        } else {
            start = early;
        }
    }
    return specimen_level(s, pt_add_scaled(origin, travel, start));
}

static void check_rays(const specimen *s, uint64_t *seed)
{
    /* Faces that were joined stand a little proud of the hull's points. */
    const double slack = s->shape.type == PT_SHAPE_HULL ? 2 * pt_hull_of(&s->shape)->polytope.slack : 0;
    for (int i = 0; i < 12; ++i) {
        vec3s local = random_vector(seed, 2), step = pt_add_scaled(random_vector(seed, 0.8F), local, -1.5F);
        if (i % 4 == 0) {
            local = random_vector(seed, 0.7F);
            step = PT_VEC3_ZERO;
            step.raw[i % 3] = local.raw[i % 3] * -8;
            local.raw[i % 3] *= 4;
        }
        const vec3s origin = pt_transform_point(s->pose, local), travel = pt_rotate(s->pose.rotation, step);
        const double level = specimen_level(s, origin);
        assert_true(fabs(level) < 1e-5 + slack || pt_shape_contains(&s->shape, local) == (level < 0));
        pt_impact impact;
        if (!pt_cast_ray(&s->shape, local, step, 0.9F, &impact)) {
            assert_below(-lowest_level(s, origin, travel, 0.9F), s->shape.type == PT_SHAPE_TRIANGLE ? -5e-7 : 1e-5);
        } else if (level < 0) {
            assert_true(impact.fraction == 0 && glms_vec3_norm(impact.normal) == 0);
        } else {
            const vec3s point = pt_transform_point(s->pose, impact.point),
                        normal = pt_rotate(s->pose.rotation, impact.normal);
            assert_below(glms_vec3_distance(point, pt_add_scaled(origin, travel, impact.fraction)), 1e-5);
            assert_near(specimen_level(s, point), 0, 2e-5 + slack);
            assert_near(specimen_reach(s, normal), glms_vec3_dot(normal, point), 2e-5);
            assert_below(glms_vec3_dot(normal, travel), 0);
        }
    }
}

static void test_rays_and_points_agree_with_the_reference(void **state)
{
    (void)state;
    for_specimens(7, 300, check_rays);
}

static void check_extents(const specimen *s, uint64_t *seed)
{
    const pt_bounds bounds = pt_shape_bounds(&s->shape, &s->pose);
    const vec3s center = pt_transform_point(s->pose, pt_shape_center(&s->shape)), from = random_vector(seed, 1);
    if (s->shape.type == PT_SHAPE_PLANE) {
        return;
    }
    const double inner = -specimen_level(s, center);
    const double evenness =
        s->shape.type == PT_SHAPE_HULL ? glms_vec3_min(s->shape.scale) / glms_vec3_max(s->shape.scale) : 1;
    assert_near(pt_shape_inner_radius(&s->shape), inner, 1e-3 + inner * (1 - evenness));
    assert_below(pt_shape_inner_radius(&s->shape), inner + 1e-3);
    for (int i = 0; i < 3; ++i) {
        vec3s axis = PT_VEC3_ZERO;
        axis.raw[i] = 1;
        assert_near(bounds.upper.raw[i], specimen_reach(s, axis), 1e-5);
        assert_near(bounds.lower.raw[i], -specimen_reach(s, glms_vec3_negate(axis)), 1e-5);

        assert_below(specimen_reach(s, axis) - pt_transform_point(s->pose, from).raw[i],
                     pt_shape_outer_radius(&s->shape, from) + 1e-5);
    }
}

static void test_bounds_and_radii_fit(void **state)
{
    (void)state;
    for_specimens(8, 100, check_extents);
}

/* Counts random points, and the moment of those inside about a random axis through the centre. */
static void check_mass(const specimen *s, uint64_t *seed)
{
    const pt_mass mass = pt_shape_mass(&s->shape, 3);
    if (s->shape.type >= PT_SHAPE_PLANE) {
        assert_near(mass.mass, 0, 0);
        return;
    }
    const pt_bounds bounds = pt_shape_bounds(&s->shape, &PT_TRANSFORM_IDENTITY);
    const vec3s half = glms_vec3_scale(glms_vec3_sub(bounds.upper, bounds.lower), 0.5F);
    const vec3s axis = pt_unit_or(random_vector(seed, 1), pt_vec3(1, 0, 0));
    const int samples = 100000;
    double inside = 0, moment = 0;
    dvec3 sum = {0};
    for (int i = 0; i < samples; ++i) {
        const vec3s point = glms_vec3_add(bounds.lower, glms_vec3_mul(half, glms_vec3_adds(random_vector(seed, 1), 1)));
        if (specimen_level(s, pt_transform_point(s->pose, point)) < 0) {
            ++inside;
            sum = d3_add_scaled(sum, d3_from(point), 1);
            moment += glms_vec3_norm2(glms_vec3_cross(axis, glms_vec3_sub(point, mass.center)));
        }
    }
    assert_within_percent(mass.mass, 3 * 8 * half.x * half.y * half.z * inside / samples, 3);
    assert_below(glms_vec3_distance(mass.center, d3_round(d3_scale(sum, 1 / inside))), 0.01);
    assert_within_percent(glms_vec3_dot(axis, glms_mat3_mulv(mass.inertia, axis)) / mass.mass, moment / inside, 2);
}

static void test_masses_match_sampling(void **state)
{
    (void)state;
    for_specimens(9, 6, check_mass);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_distances_and_depths_are_the_least),
        cmocka_unit_test(test_casts_stop_at_the_first_touch),
        cmocka_unit_test(test_a_cast_slides_along_what_it_touches),
        cmocka_unit_test(test_rays_and_points_agree_with_the_reference),
        cmocka_unit_test(test_bounds_and_radii_fit),
        cmocka_unit_test(test_masses_match_sampling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
