#include "geometry/distance.h"
#include "geometry/manifold.h"
#include "geometry/specimen.h"

static pt_shape box(float x, float y, float z)
{
    return (pt_shape){.type = PT_SHAPE_BOX, .half_extents = pt_vec3(x, y, z)};
}

static pt_shape capsule(float radius, float half_height)
{
    return (pt_shape){.type = PT_SHAPE_CAPSULE, .radius = radius, .half_extents = pt_vec3(0, half_height, 0)};
}

static pt_shape cylinder(float radius, float half_height)
{
    return (pt_shape){.type = PT_SHAPE_CYLINDER, .half_extents = pt_vec3(radius, half_height, radius)};
}

static pt_transform at(vec3s position, vec3s turn)
{
    return (pt_transform){position, pt_quat_from_vector(turn)};
}

/* B rests on A, which is at the origin: in either order there are `count` points at `gap`. */
static void check_resting(pt_shape a, pt_shape b, pt_transform pose_b, uint32_t count, float gap)
{
    const pt_transform pose_a = PT_TRANSFORM_IDENTITY;
    pt_manifold both[2];
    pt_collide(&a, &pose_a, &b, &pose_b, 0.02F, &both[0]);
    pt_collide(&b, &pose_b, &a, &pose_a, 0.02F, &both[1]);
    for (int order = 0; order < 2; ++order) {
        assert_int_equal(both[order].count, count);
        assert_near(both[order].normal.y, order ? -1 : 1, 1e-6);
        assert_near(both[order].distance, gap, 2e-6);
        for (uint32_t i = 0; i < count; ++i) {
            assert_near(both[order].points[i].separation, gap, 2e-6);
        }
    }
}

static void test_resting_shapes_get_enough_points(void **state)
{
    (void)state;
    const vec3s lying = pt_vec3(0, 0, PT_PI / 2);
    const pt_shape cube = box(0.5F, 0.5F, 0.5F), ground = box(100, 0.5F, 100);
    check_resting(cube, cube, at(pt_vec3(0, 1, 0), PT_VEC3_ZERO), 4, 0);
    check_resting(cube, cube, at(pt_vec3(0.5F, 0.99F, 0), PT_VEC3_ZERO), 4, -0.01F);
    check_resting(cube, cube, at(pt_vec3(0, 1.01F, 0), pt_vec3(0, 0.7F, 0)), 4, 0.01F);
    check_resting(ground, cube, at(pt_vec3(70, 1, -90), pt_vec3(0, 0.3F, 0)), 4, 0);
    check_resting(ground, capsule(0.04F, 0.1F), at(pt_vec3(70, 0.541F, -90), lying), 2, 0.001F);
    check_resting(cube, capsule(0.1F, 2), at(pt_vec3(0, 0.59F, 0), lying), 2, -0.01F);
    check_resting(cube, capsule(0.1F, 0.2F), at(pt_vec3(0, 0.8F, 0), PT_VEC3_ZERO), 1, 0);
    check_resting(cylinder(0.5F, 0.5F), cylinder(0.5F, 0.5F), at(pt_vec3(0, 0.999F, 0), pt_vec3(0, 1, 0)), 4, -0.001F);
    check_resting(cylinder(0.5F, 0.5F), cube, at(pt_vec3(0.2F, 1, 0), PT_VEC3_ZERO), 4, 0);
    check_resting(ground, cylinder(0.5F, 0.2F), at(pt_vec3(7, 0.7F, 9), PT_VEC3_ZERO), 4, 0);
    check_resting(ground, cylinder(0.5F, 0.2F), at(pt_vec3(7, 0.999F, 9), lying), 2, -0.001F);
    const pt_shape plane = {.type = PT_SHAPE_PLANE};
    check_resting(plane, cube, at(pt_vec3(500, 0.5F, 0), pt_vec3(0, 1, 0)), 4, 0);
    check_resting(plane, cylinder(0.5F, 0.2F), at(pt_vec3(0, 0.5F, 0), lying), 2, 0);
}

static void test_capsules_along_capsules_and_edges_get_two_points(void **state)
{
    (void)state;
    const pt_shape ridges[] = {capsule(0.5F, 1), box(0.5F, 1, 0.5F), cylinder(0.5F, 1)}, rod = capsule(0.1F, 0.5F);
    const float heights[] = {0.5F, sqrtf(0.5F), 0.5F};
    const pt_transform pose_a = at(PT_VEC3_ZERO, pt_vec3(0, PT_PI / 4, 0));
    for (int i = 0; i < 3; ++i) {
        const pt_transform pose_b = at(pt_vec3(heights[i] + 0.1F, 0.8F, 0), pt_vec3(0, 0, 0.001F));
        pt_manifold manifold;
        pt_collide(&ridges[i], &pose_a, &rod, &pose_b, 0.02F, &manifold);
        assert_int_equal(manifold.count, 2);
        assert_near(manifold.normal.x, 1, 1e-5);
        assert_near(fminf(manifold.points[0].on_b.y, manifold.points[1].on_b.y), 0.3, 0.002);
        assert_near(fmaxf(manifold.points[0].on_b.y, manifold.points[1].on_b.y), 1, 0.002);
    }
}

static uint64_t sum_of_features(const pt_shape *shape, vec3s offset, float yaw, uint64_t *seed)
{
    const pt_transform pose_a = at(PT_VEC3_ZERO, random_vector(seed, 1e-4F));
    pt_transform pose_b = at(PT_VEC3_ZERO, glms_vec3_add(pt_vec3(0, yaw, 0), random_vector(seed, 1e-4F)));
    pose_b.position = glms_vec3_add(offset, random_vector(seed, 2e-4F));
    pt_manifold manifold;
    pt_collide(shape, &pose_a, shape, &pose_b, 0.02F, &manifold);
    assert_int_equal(manifold.count, 4);
    uint64_t sum = 0;
    for (uint32_t i = 0; i < manifold.count; ++i) {
        sum += (uint64_t)manifold.points[i].feature * manifold.points[i].feature;
    }
    return sum;
}

static void test_features_survive_the_jitter_of_a_stack(void **state)
{
    (void)state;
    uint64_t seed = 3;
    const pt_shape shapes[] = {box(0.5F, 0.5F, 0.5F), cylinder(0.5F, 0.5F)};
    /* Aligned, offset or turned, and for boxes both. */
    for (int i = 0; i < 7; ++i) {
        const vec3s offset = pt_vec3(i & 2 ? 0.5F : 0, 1, 0);
        const float yaw = i & 4 ? 0.6F : 0;
        const uint64_t first = sum_of_features(&shapes[i % 2], offset, yaw, &seed);
        for (int k = 0; k < 100; ++k) {
            assert_int_equal(sum_of_features(&shapes[i % 2], offset, yaw, &seed), first);
        }
    }
}

/* The reference is pt_distance, which test_distance.c proves. */
static pt_manifold check_manifold(const specimen *a, const specimen *b, float reach)
{
    const float distance = pt_distance(&a->shape, &a->pose, &b->shape, &b->pose).distance;
    pt_manifold manifold;
    pt_collide(&a->shape, &a->pose, &b->shape, &b->pose, reach, &manifold);
    assert_near(glms_vec3_norm(manifold.normal), 1, 1e-5);
    assert_near(manifold.distance, specimen_gap(a, b, manifold.normal), 1e-3);
    assert_below(manifold.distance, distance + 1e-4);
    assert_below(fminf(distance, 0) - manifold.distance, 0.015);
    assert_int_equal(manifold.count > 0, manifold.distance <= reach);
    for (uint32_t i = 0; i < manifold.count; ++i) {
        assert_true(manifold.points[i].separation >= manifold.distance && manifold.points[i].separation <= reach);
        for (uint32_t k = 0; k < i; ++k) {
            assert_int_not_equal(manifold.points[i].feature, manifold.points[k].feature);
        }
    }
    return manifold;
}

static void check_anywhere_then_touching(const specimen *a, const specimen *b, uint64_t *seed)
{
    const float reach = random_below(seed, 2) ? 0.02F : 3, gap = random_between(seed, -0.005F, 0.01F);
    check_manifold(a, b, reach);
    const pt_nearest nearest = pt_distance(&a->shape, &a->pose, &b->shape, &b->pose);
    specimen moved = *b;
    moved.pose.position = pt_add_scaled(b->pose.position, nearest.normal, gap - nearest.distance);
    const pt_manifold manifold = check_manifold(a, &moved, reach);
    float lowest = FLT_MAX;
    for (const pt_manifold_point *point = manifold.points; point < manifold.points + manifold.count; ++point) {
        lowest = fminf(lowest, point->separation);
        if (point->separation < manifold.distance + 1e-3F) {
            assert_near(specimen_level(&moved, point->on_b), 0, 0.04);
            assert_near(specimen_level(a, pt_add_scaled(point->on_b, manifold.normal, -point->separation)), 0, 0.04);
        }
    }
    assert_near(lowest, gap, 0.01);
}

static void test_every_pair_agrees_with_the_reference(void **state)
{
    (void)state;
    for_specimen_pairs(1, 600, check_anywhere_then_touching);
}

/* A ball of the most vertices, a prism with the longest faces, and a flat chip far from its origin. */
static pt_shape awkward_hull(int kind, uint64_t *seed)
{
    vec3s points[PT_MAX_HULL_VERTICES];
    for (uint32_t i = 0; i < PT_MAX_HULL_VERTICES; ++i) {
        const float angle = (float)(i % 64) * PT_PI / 32;
        const vec3s on_ball = pt_unit_or(random_vector(seed, 1), pt_vec3(1, 0, 0));
        points[i] = kind == 0   ? on_ball
                    : kind == 1 ? pt_vec3(cosf(angle), i < 64 ? -0.3F : 0.3F, sinf(angle))
                                : pt_vec3(5 + on_ball.x, 0.05F * on_ball.y, 0.4F * on_ball.z);
    }
    pt_shape shape = {.type = PT_SHAPE_HULL, .scale = pt_vec3(1, 1, 1)};
    pt_error error;
    assert_int_equal(pt_hull_create(&pt_system_allocator, points[0].raw, PT_MAX_HULL_VERTICES, &shape.asset, &error),
                     PT_OK);
    return shape;
}

static void test_awkward_hulls_and_vast_floors_touch_precisely(void **state)
{
    (void)state;
    uint64_t seed = 4;
    const pt_shape shapes[] = {awkward_hull(0, &seed), awkward_hull(1, &seed), awkward_hull(2, &seed),
                               box(100, 0.5F, 100),    cylinder(0.04F, 0.1F),  capsule(0.04F, 0.1F),
                               box(0.04F, 0.04F, 0.1F)};
    for (int i = 0; i < 49 * 100; ++i) {
        const pt_shape *a = &shapes[i % 7], *b = &shapes[i / 7 % 7];
        const pt_transform pose_a = at(PT_VEC3_ZERO, random_vector(&seed, 2));
        pt_transform pose_b = {.position = random_vector(&seed, 30)};
        random_rotation(&seed, pose_b.rotation.raw);
        const pt_nearest apart = pt_distance(a, &pose_a, b, &pose_b);
        pose_b.position = pt_add_scaled(pose_b.position, apart.normal, -0.002F - apart.distance);
        const float depth = pt_distance(a, &pose_a, b, &pose_b).distance;
        pt_manifold manifold;
        pt_collide(a, &pose_a, b, &pose_b, 0.02F, &manifold);
        assert_true(manifold.count > 0);
        assert_near(depth, 0, 0.0021);
        assert_near(manifold.distance, depth, 0.003);
    }
    for (int i = 0; i < 3; ++i) {
        pt_asset_release(shapes[i].asset);
    }
}

static void check_in_other_units(const specimen *a, const specimen *b, uint64_t *seed)
{
    /* A power of two scales without rounding. */
    const float unit = random_below(seed, 2) ? 128 : 1.0F / 64;
    specimen scaled[2] = {*a, *b};
    for (specimen *s = scaled; s < scaled + 2; ++s) {
        s->pose.position = glms_vec3_scale(s->pose.position, unit);
        s->shape.radius *= unit;
        s->shape.half_extents = glms_vec3_scale(s->shape.half_extents, unit);
        for (int i = 0; i < 3 && s->shape.type == PT_SHAPE_TRIANGLE; ++i) {
            s->triangle.vertices[i] = glms_vec3_scale(s->triangle.vertices[i], unit);
            s->shape.triangle = &s->triangle;
        }
    }
    pt_manifold plain, other;
    pt_collide(&a->shape, &a->pose, &b->shape, &b->pose, 3, &plain);
    pt_collide(&scaled[0].shape, &scaled[0].pose, &scaled[1].shape, &scaled[1].pose, 3 * unit, &other);
    assert_near(other.distance / unit, plain.distance, 1e-5);
}

static void test_the_unit_of_length_does_not_matter(void **state)
{
    (void)state;
    for_specimen_pairs(2, 100, check_in_other_units);
}

static void test_a_one_sided_triangle_ignores_what_is_behind_it(void **state)
{
    (void)state;
    pt_triangle corners = {{pt_vec3(-2, 0, -2), pt_vec3(0, 0, 2), pt_vec3(2, 0, -2)}, false};
    const pt_shape triangle = {.type = PT_SHAPE_TRIANGLE, .triangle = &corners}, cube = box(0.5F, 0.5F, 0.5F);
    check_resting(triangle, cube, at(pt_vec3(0, 0.5F, -0.5F), PT_VEC3_ZERO), 4, 0);
    const pt_transform origin = PT_TRANSFORM_IDENTITY, below = at(pt_vec3(0, -0.49F, -0.5F), PT_VEC3_ZERO);
    pt_manifold manifold;
    pt_collide(&triangle, &origin, &cube, &below, 1, &manifold);
    assert_int_equal(manifold.count, 0);
    corners.two_sided = true;
    pt_collide(&triangle, &origin, &cube, &below, 1, &manifold);
    assert_int_equal(manifold.count, 4);
    assert_near(manifold.normal.y, -1, 1e-6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_resting_shapes_get_enough_points),
        cmocka_unit_test(test_capsules_along_capsules_and_edges_get_two_points),
        cmocka_unit_test(test_features_survive_the_jitter_of_a_stack),
        cmocka_unit_test(test_every_pair_agrees_with_the_reference),
        cmocka_unit_test(test_awkward_hulls_and_vast_floors_touch_precisely),
        cmocka_unit_test(test_the_unit_of_length_does_not_matter),
        cmocka_unit_test(test_a_one_sided_triangle_ignores_what_is_behind_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
