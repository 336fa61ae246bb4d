#include "geometry/shape.h"

#include "geometry/hull.h"
#include "geometry/segment.h"
#include "geometry/surface.h"

/* Further than any world reaches in any unit, yet a product of three is finite. */
#define PLANE_EXTENT 1e10F

PT_INLINE pt_mass centered_mass(float mass, vec3s moments)
{
    return (pt_mass){.mass = mass, .inertia.raw = {{moments.x, 0, 0}, {0, moments.y, 0}, {0, 0, moments.z}}};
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

static pt_mass cylinder_mass(float radius, float half_height, float density)
{
    const float r2 = radius * radius, mass = density * PT_PI * r2 * 2 * half_height;
    const float across = mass * (r2 / 4 + half_height * half_height / 3);
    return centered_mass(mass, pt_vec3(across, mass * r2 / 2, across));
}

static pt_mass hull_mass(const pt_hull *hull, vec3s scale, float density)
{
    pt_mass result = {.mass = density * hull->volume * scale.x * scale.y * scale.z,
                      .center = glms_vec3_mul(hull->polytope.center, scale)};
    for (int i = 0; i < 3; ++i) {
        for (int j = 0; j < 3; ++j) {
            const float moment = result.mass * hull->covariance.raw[i][j] * (scale.raw[i] * scale.raw[j]);
            if (i != j) {
                result.inertia.raw[i][j] = -moment;
            } else {
                result.inertia.raw[(i + 1) % 3][(i + 1) % 3] += moment;
                result.inertia.raw[(i + 2) % 3][(i + 2) % 3] += moment;
            }
        }
    }
    return result;
}

pt_mass pt_shape_mass(const pt_shape *shape, float density)
{
    switch (shape->type) {
    case PT_SHAPE_SPHERE:
    case PT_SHAPE_CAPSULE:
        return capsule_mass(shape->radius, shape->half_extents.y, density);
    case PT_SHAPE_BOX:
        return box_mass(shape->half_extents, density);
    case PT_SHAPE_CYLINDER:
        return cylinder_mass(shape->half_extents.x, shape->half_extents.y, density);
    case PT_SHAPE_HULL:
        return hull_mass(pt_hull_of(shape), shape->scale, density);
    default:
        return (pt_mass){0};
    }
}

static pt_bounds rounded_box_bounds(const pt_shape *shape, const pt_transform *pose)
{
    const mat3s axes = pt_quat_matrix(pose->rotation);
    vec3s half = glms_vec3_broadcast(shape->radius);
    half = pt_add_scaled(half, pt_vec3_abs(axes.col[0]), shape->half_extents.x);
    half = pt_add_scaled(half, pt_vec3_abs(axes.col[1]), shape->half_extents.y);
    half = pt_add_scaled(half, pt_vec3_abs(axes.col[2]), shape->half_extents.z);
    return pt_bounds_around(pose->position, half);
}

static pt_bounds cylinder_bounds(const pt_shape *shape, const pt_transform *pose)
{
    const vec3s axis = pt_axis_y(pose->rotation), s = glms_vec3_mul(axis, axis);
    const vec3s rim = pt_vec3(sqrtf(s.y + s.z), sqrtf(s.x + s.z), sqrtf(s.x + s.y));
    return pt_bounds_around(pose->position, pt_add_scaled(glms_vec3_scale(rim, shape->half_extents.x),
                                                          pt_vec3_abs(axis), shape->half_extents.y));
}

static pt_bounds hull_bounds(const pt_shape *shape, const pt_transform *pose)
{
    const pt_polytope *hull = &pt_hull_of(shape)->polytope;
    const mat3s axes = pt_quat_matrix(pose->rotation);
    wfloat columns[3], lower = w_splat(FLT_MAX), upper = -lower;
    for (int k = 0; k < 3; ++k) {
        columns[k] = (wfloat){axes.col[k].x, axes.col[k].y, axes.col[k].z, 0} * shape->scale.raw[k];
    }
    for (uint32_t i = 0; i < hull->vertex_count; ++i) {
        const wfloat v = hull->vertices[i], turned = columns[0] * v[0] + columns[1] * v[1] + columns[2] * v[2];
        lower = w_min(lower, turned);
        upper = w_max(upper, turned);
    }
    return (pt_bounds){glms_vec3_add(pose->position, pt_row_vector(lower)),
                       glms_vec3_add(pose->position, pt_row_vector(upper))};
}

static pt_bounds triangle_bounds(const pt_triangle *triangle, const pt_transform *pose)
{
    pt_bounds bounds = {glms_vec3_broadcast(FLT_MAX), glms_vec3_broadcast(-FLT_MAX)};
    for (int i = 0; i < 3; ++i) {
        const vec3s vertex = pt_transform_point(*pose, triangle->vertices[i]);
        bounds = pt_bounds_union(bounds, (pt_bounds){vertex, vertex});
    }
    return bounds;
}

static pt_bounds surface_bounds(const pt_shape *shape)
{
    const pt_bounds *unscaled = &pt_surface_of(shape)->bounds;
    return (pt_bounds){glms_vec3_mul(unscaled->lower, shape->scale), glms_vec3_mul(unscaled->upper, shape->scale)};
}

pt_bounds pt_shape_bounds(const pt_shape *shape, const pt_transform *pose)
{
    switch (shape->type) {
    case PT_SHAPE_CYLINDER:
        return cylinder_bounds(shape, pose);
    case PT_SHAPE_HULL:
        return hull_bounds(shape, pose);
    case PT_SHAPE_PLANE:
        return pt_bounds_around(PT_VEC3_ZERO, glms_vec3_broadcast(PLANE_EXTENT));
    case PT_SHAPE_TRIANGLE:
        return triangle_bounds(shape->triangle, pose);
    case PT_SHAPE_MESH:
    case PT_SHAPE_HEIGHT_FIELD:
        return pt_bounds_transform(surface_bounds(shape), *pose);
    default:
        return rounded_box_bounds(shape, pose);
    }
}

float pt_shape_inner_radius(const pt_shape *shape)
{
    switch (shape->type) {
    case PT_SHAPE_HULL:
        return pt_hull_of(shape)->polytope.inner_radius * glms_vec3_min(shape->scale);
    case PT_SHAPE_PLANE:
    case PT_SHAPE_MESH:
    case PT_SHAPE_HEIGHT_FIELD:
        return PLANE_EXTENT;
    case PT_SHAPE_TRIANGLE:
        return 0;
    default:
        return shape->radius + glms_vec3_min(shape->half_extents);
    }
}

float pt_shape_outer_radius(const pt_shape *shape, vec3s point)
{
    float furthest = 0;
    switch (shape->type) {
    case PT_SHAPE_CYLINDER:
        return glms_vec3_norm(pt_vec3(sqrtf(point.x * point.x + point.z * point.z) + shape->half_extents.x,
                                      fabsf(point.y) + shape->half_extents.y, 0));
    case PT_SHAPE_HULL:
        for (uint32_t i = 0; i < pt_hull_of(shape)->polytope.vertex_count; ++i) {
            const vec3s vertex = glms_vec3_mul(pt_row_vector(pt_hull_of(shape)->polytope.vertices[i]), shape->scale);
            furthest = pt_max(furthest, glms_vec3_distance2(vertex, point));
        }
        return sqrtf(furthest);
    case PT_SHAPE_PLANE:
        return PLANE_EXTENT;
    case PT_SHAPE_TRIANGLE:
        for (int i = 0; i < 3; ++i) {
            furthest = pt_max(furthest, glms_vec3_distance2(shape->triangle->vertices[i], point));
        }
        return sqrtf(furthest);
    case PT_SHAPE_MESH:
    case PT_SHAPE_HEIGHT_FIELD: {
        const pt_bounds box = surface_bounds(shape);
        return glms_vec3_norm(glms_vec3_maxv(glms_vec3_sub(point, box.lower), glms_vec3_sub(box.upper, point)));
    }
    default:
        return shape->radius + glms_vec3_norm(glms_vec3_add(pt_vec3_abs(point), shape->half_extents));
    }
}

vec3s pt_shape_center(const pt_shape *shape)
{
    if (shape->type == PT_SHAPE_TRIANGLE) {
        const vec3s *v = shape->triangle->vertices;
        return glms_vec3_scale(glms_vec3_add(glms_vec3_add(v[0], v[1]), v[2]), 1.0F / 3);
    }
    return shape->type == PT_SHAPE_HULL ? glms_vec3_mul(pt_hull_of(shape)->polytope.center, shape->scale)
                                        : PT_VEC3_ZERO;
}

vec3s pt_core_support(const pt_shape *shape, vec3s direction)
{
    const vec3s half = shape->half_extents;
    switch (shape->type) {
    case PT_SHAPE_CYLINDER: {
        const vec3s rim = glms_vec3_scale(pt_unit_or(pt_vec3(direction.x, 0, direction.z), PT_VEC3_ZERO), half.x);
        return pt_vec3(rim.x, copysignf(half.y, direction.y), rim.z);
    }
    case PT_SHAPE_HULL: {
        const pt_polytope *hull = &pt_hull_of(shape)->polytope;
        const uint32_t vertex = pt_polytope_support(hull, glms_vec3_mul(direction, shape->scale));
        return glms_vec3_mul(pt_row_vector(hull->vertices[vertex]), shape->scale);
    }
    case PT_SHAPE_TRIANGLE: {
        const vec3s *v = shape->triangle->vertices;
        return v[pt_largest_axis(
            pt_vec3(glms_vec3_dot(v[0], direction), glms_vec3_dot(v[1], direction), glms_vec3_dot(v[2], direction)))];
    }
    default:
        return pt_box_support(half, direction);
    }
}
