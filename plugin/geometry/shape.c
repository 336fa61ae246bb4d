#include "geometry/shape.h"

static pt_mass centered_mass(float mass, vec3s moments)
{
    pt_mass result = {.mass = mass};
    for (int axis = 0; axis < 3; ++axis) {
        result.inertia.raw[axis][axis] = moments.raw[axis];
    }
    return result;
}

/* A tube with half a ball on each end. */
static pt_mass capsule_mass(float radius, float half_height, float density)
{
    const float r2 = radius * radius, h2 = half_height * half_height;
    const float tube = density * PT_PI * r2 * 2 * half_height, ball = density * PT_PI * r2 * radius * (4.0F / 3);
    const float along = (0.5F * tube + 0.4F * ball) * r2;
    const float across = tube * (r2 / 4 + h2 / 3) + ball * (0.4F * r2 + h2 + 0.75F * half_height * radius);
    return centered_mass(tube + ball, pt_vec3(across, along, across));
}

static pt_mass box_mass(vec3s half, float density)
{
    const float mass = density * 8 * half.x * half.y * half.z;
    const vec3s s = glms_vec3_scale(glms_vec3_mul(half, half), mass / 3);
    return centered_mass(mass, pt_vec3(s.y + s.z, s.x + s.z, s.x + s.y));
}

pt_mass pt_shape_mass(const pt_shape *shape, float density)
{
    return shape->type == PT_SHAPE_BOX ? box_mass(shape->half_extents, density)
                                       : capsule_mass(shape->radius, shape->half_extents.y, density);
}

pt_bounds pt_shape_bounds(const pt_shape *shape, const pt_transform *pose)
{
    const mat3s axes = pt_quat_matrix(pose->rotation);
    vec3s half = glms_vec3_broadcast(shape->radius);
    half = pt_add_scaled(half, pt_vec3_abs(axes.col[0]), shape->half_extents.x);
    half = pt_add_scaled(half, pt_vec3_abs(axes.col[1]), shape->half_extents.y);
    half = pt_add_scaled(half, pt_vec3_abs(axes.col[2]), shape->half_extents.z);
    return pt_bounds_around(pose->position, half);
}

float pt_shape_inner_radius(const pt_shape *shape)
{
    return shape->radius + glms_vec3_min(shape->half_extents);
}

float pt_shape_outer_radius(const pt_shape *shape, vec3s point)
{
    return shape->radius + glms_vec3_norm(glms_vec3_add(pt_vec3_abs(point), shape->half_extents));
}
