/* Spheres and capsules against one another. */
#include "geometry/touch.h"

void pt_add_stretch(pt_manifold *manifold, const pt_segment *core, float radius, float t, pt_station low,
                    pt_station high, float reach)
{
    if (high.t - low.t < 0.05F * radius) {
        pt_add_nearest(manifold, core, radius, t);
        return;
    }
    if (pt_min(low.separation, high.separation) > pt_min(manifold->distance + PT_TOUCH_TOLERANCE * radius, reach)) {
        *(t - low.t < high.t - t ? &low : &high) = (pt_station){t, manifold->distance};
    }
    low.separation = pt_max(low.separation, manifold->distance);
    high.separation = pt_max(high.separation, manifold->distance);
    if (low.separation <= reach) {
        pt_add_station(manifold, core, radius, low, 0);
    }
    if (high.separation <= reach) {
        pt_add_station(manifold, core, radius, high, 1);
    }
}

/* Starts the manifold of two cores whose nearest points are `offset` apart. Where the cores meet, a
 * normal at right angles to both axes is the shortest way out. */
PT_INLINE bool begin_round(pt_manifold *manifold, vec3s offset, vec3s axis_a, vec3s axis_b, float radii, float reach)
{
    const float length = glms_vec3_norm(offset);
    if (length > 1e-3F * radii) {
        return pt_begin_manifold(manifold, glms_vec3_scale(offset, 1 / length), length - radii, reach);
    }
    const vec3s across = glms_vec3_cross(axis_a, axis_b);
    const vec3s normal = glms_vec3_norm2(across) > 1e-8F ? pt_unit_or(across, across) : pt_perpendicular(axis_a);
    const float along = glms_vec3_dot(normal, offset);
    return pt_begin_manifold(manifold, glms_vec3_scale(normal, pt_sign(along)), fabsf(along) - radii, reach);
}

PT_INLINE void touch_sphere(vec3s on_core, vec3s axis, float radius, const pt_shape *sphere, vec3s center, float reach,
                            pt_manifold *manifold)
{
    if (begin_round(manifold, glms_vec3_sub(center, on_core), axis, axis, radius + sphere->radius, reach)) {
        pt_add_point(manifold, pt_add_scaled(center, manifold->normal, -sphere->radius), manifold->distance, 0);
    }
}

void pt_collide_spheres(const pt_shape *a, const pt_transform *pose_a, const pt_shape *b, const pt_transform *pose_b,
                        float reach, pt_manifold *manifold)
{
    touch_sphere(pose_a->position, pt_vec3(0, 0, -1), a->radius, b, pose_b->position, reach, manifold);
}

void pt_collide_capsule_sphere(const pt_shape *a, const pt_transform *pose_a, const pt_shape *b,
                               const pt_transform *pose_b, float reach, pt_manifold *manifold)
{
    const pt_segment core = {pose_a->position, pt_axis_y(pose_a->rotation), a->half_extents.y};
    const vec3s on_core = pt_segment_at(&core, pt_segment_nearest(&core, pose_b->position));
    touch_sphere(on_core, core.axis, a->radius, b, pose_b->position, reach, manifold);
}

static pt_station station_beside(const pt_segment *a, const pt_segment *b, float t, float radii)
{
    t = pt_clamp(t, -b->half, b->half);
    const vec3s on_b = pt_segment_at(b, t);
    return (pt_station){t, glms_vec3_distance(on_b, pt_segment_at(a, pt_segment_nearest(a, on_b))) - radii};
}

void pt_touch_parallel(pt_manifold *manifold, const pt_segment *a, float radius_a, const pt_segment *b, float radius_b,
                       float reach)
{
    const float middle = glms_vec3_dot(glms_vec3_sub(a->center, b->center), b->axis), radii = radius_a + radius_b;
    const float half = a->half * fabsf(glms_vec3_dot(a->axis, b->axis));
    pt_add_stretch(manifold, b, radius_b, pt_segments_nearest(a, b), station_beside(a, b, middle - half, radii),
                   station_beside(a, b, middle + half, radii), reach);
}

void pt_collide_capsules(const pt_shape *a, const pt_transform *pose_a, const pt_shape *b, const pt_transform *pose_b,
                         float reach, pt_manifold *manifold)
{
    const pt_segment core_a = {pose_a->position, pt_axis_y(pose_a->rotation), a->half_extents.y};
    const pt_segment core_b = {pose_b->position, pt_axis_y(pose_b->rotation), b->half_extents.y};
    const float t = pt_segments_nearest(&core_a, &core_b), radii = a->radius + b->radius;
    const vec3s on_b = pt_segment_at(&core_b, t), on_a = pt_segment_at(&core_a, pt_segment_nearest(&core_a, on_b));
    if (!begin_round(manifold, glms_vec3_sub(on_b, on_a), core_a.axis, core_b.axis, radii, reach)) {
        return;
    }
    if (fabsf(glms_vec3_dot(core_a.axis, core_b.axis)) < PT_FLAT_COSINE) {
        pt_add_nearest(manifold, &core_b, b->radius, t);
    } else {
        pt_touch_parallel(manifold, &core_a, a->radius, &core_b, b->radius, reach);
    }
}
