/* What the routines behind pt_collide share. */
#ifndef PT_GEOMETRY_TOUCH_H
#define PT_GEOMETRY_TOUCH_H

#include "base/lanes_math.h"
#include "geometry/manifold.h"

/* Of the smaller shape's size: a difference in separation that does not justify another feature. */
#define PT_TOUCH_TOLERANCE 0.002F
/* Directions whose cosine is above this, 8 degrees, lie flat enough to touch at several points. */
#define PT_FLAT_COSINE 0.99F

/* Each fills a manifold as pt_collide does, for A of the first type and B of the second. */
typedef void pt_collider(const pt_shape *a, const pt_transform *pose_a, const pt_shape *b, const pt_transform *pose_b,
                         float reach, pt_manifold *manifold);
pt_collider pt_collide_spheres, pt_collide_capsule_sphere, pt_collide_capsules;
pt_collider pt_collide_box_sphere, pt_collide_box_capsule, pt_collide_boxes;

PT_INLINE float pt_sign(float value)
{
    return copysignf(1, value);
}

PT_INLINE int pt_largest_axis(vec3s v)
{
    const int first = v.y > v.x;
    return v.z > pt_max(v.x, v.y) ? 2 : first;
}

/* Where a rotation takes Y, the axis of capsules. */
PT_INLINE vec3s pt_axis_y(versors q)
{
    return pt_quat_matrix(q).col[1];
}

PT_INLINE wfloat w_lowest(wfloat a)
{
    const wfloat half = w_min(a, __builtin_shufflevector(a, a, 2, 3, 0, 1));
    return w_min(half, __builtin_shufflevector(half, half, 1, 0, 3, 2));
}

PT_INLINE wfloat w_highest(wfloat a)
{
    const wfloat half = w_max(a, __builtin_shufflevector(a, a, 2, 3, 0, 1));
    return w_max(half, __builtin_shufflevector(half, half, 1, 0, 3, 2));
}

/* The first lane that holds `value`, or the last. */
PT_INLINE int w_lane_of(wfloat a, wfloat value)
{
    return __builtin_ctz(w_bits(a == value) | 8U);
}

PT_INLINE vec3s w3_lane(wvec3 a, int lane)
{
    return pt_vec3(a.x[lane], a.y[lane], a.z[lane]);
}

/* Starts a manifold without points, and says whether it needs any. */
PT_INLINE bool pt_begin_manifold(pt_manifold *manifold, vec3s normal, float distance, float reach)
{
    manifold->normal = normal;
    manifold->distance = distance;
    manifold->count = 0;
    return distance <= reach;
}

PT_INLINE void pt_add_point(pt_manifold *manifold, vec3s on_b, float separation, uint32_t feature)
{
    manifold->points[manifold->count++] = (pt_manifold_point){on_b, separation, feature};
}

/* Swaps the roles of A and B. */
PT_INLINE void pt_flip_manifold(pt_manifold *manifold)
{
    manifold->normal = glms_vec3_negate(manifold->normal);
    for (uint32_t i = 0; i < manifold->count; ++i) {
        pt_manifold_point *point = &manifold->points[i];
        point->on_b = pt_add_scaled(point->on_b, manifold->normal, point->separation);
    }
}

/* Brings a manifold out of the frame that `pose` places. */
PT_INLINE void pt_place_manifold(pt_manifold *manifold, const pt_transform *pose)
{
    const mat3s axes = pt_quat_matrix(pose->rotation);
    manifold->normal = glms_mat3_mulv(axes, manifold->normal);
    for (uint32_t i = 0; i < manifold->count; ++i) {
        manifold->points[i].on_b = glms_vec3_add(pose->position, glms_mat3_mulv(axes, manifold->points[i].on_b));
    }
}

/* The points center + t axis, for t from -half to half. */
typedef struct pt_segment {
    vec3s center, axis;
    float half;
} pt_segment;

PT_INLINE vec3s pt_segment_at(const pt_segment *segment, float t)
{
    return pt_add_scaled(segment->center, segment->axis, t);
}

PT_INLINE float pt_segment_nearest(const pt_segment *segment, vec3s point)
{
    return pt_clamp(glms_vec3_dot(glms_vec3_sub(point, segment->center), segment->axis), -segment->half, segment->half);
}

/* The place on `b` that is nearest to `a`. */
PT_INLINE float pt_segments_nearest(const pt_segment *a, const pt_segment *b)
{
    const vec3s offset = glms_vec3_sub(b->center, a->center), across = glms_vec3_cross(a->axis, b->axis);
    /* Cross products keep their precision for nearly parallel lines, where 1 - cosine^2 does not. */
    const float on_line =
        glms_vec3_dot(glms_vec3_cross(offset, b->axis), across) / pt_max(glms_vec3_dot(across, across), 1e-14F);
    return pt_segment_nearest(b, pt_segment_at(a, pt_clamp(on_line, -a->half, a->half)));
}

/* A place along a capsule's segment, and the separation there. */
typedef struct pt_station {
    float t, separation;
} pt_station;

/* Adds the point of capsule B at `station`. */
PT_INLINE void pt_add_station(pt_manifold *manifold, const pt_segment *core, float radius, pt_station station,
                              uint32_t feature)
{
    pt_add_point(manifold, pt_add_scaled(pt_segment_at(core, station.t), manifold->normal, -radius), station.separation,
                 feature);
}

/* Adds the one point at which capsule B touches. */
PT_INLINE void pt_add_nearest(pt_manifold *manifold, const pt_segment *core, float radius, float t)
{
    pt_add_station(manifold, core, radius, (pt_station){t, manifold->distance}, t > 0.5F * core->half);
}

/* Adds the ends of the stretch along which capsule B lies on A. Its nearest place, `t`, stands in for
 * the deeper end when that end would miss it. */
void pt_add_stretch(pt_manifold *manifold, const pt_segment *core, float radius, float t, pt_station low,
                    pt_station high, float reach);

#endif
