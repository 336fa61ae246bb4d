#include "geometry/manifold.h"
#include "support/check.h"

static pt_shape box(float x, float y, float z)
{
    return (pt_shape){.type = PT_SHAPE_BOX, .half_extents = pt_vec3(x, y, z)};
}

static pt_shape capsule(float radius, float half_height)
{
    return (pt_shape){.type = PT_SHAPE_CAPSULE, .radius = radius, .half_extents = pt_vec3(0, half_height, 0)};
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
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_resting_shapes_get_enough_points)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
