/* What the routines behind pt_collide share. */
#ifndef PT_GEOMETRY_TOUCH_H
#define PT_GEOMETRY_TOUCH_H

#include "geometry/four.h"
#include "geometry/manifold.h"
#include "geometry/pair.h"
#include "geometry/segment.h"

/* Of the smaller shape's size: a difference in separation that does not justify another feature. */
#define PT_TOUCH_TOLERANCE 0.002F
/* Directions whose cosine is above this, 8 degrees, lie flat enough to touch at several points. */
#define PT_FLAT_COSINE 0.99F
/* The feature of a point that is only the nearest. */
#define PT_NEAREST_FEATURE 0xFFFU

/* Each fills a manifold as pt_collide does, for A of the first type and B of the second. */
typedef void pt_pair_routine(const pt_shape *a, const pt_transform *pose_a, const pt_shape *b,
                             const pt_transform *pose_b, float reach, pt_manifold *manifold);
pt_pair_routine pt_collide_spheres, pt_collide_capsule_sphere, pt_collide_capsules;
pt_pair_routine pt_collide_box_sphere, pt_collide_box_capsule, pt_collide_boxes;
/* Any two of box, hull and triangle. */
pt_pair_routine pt_collide_polytopes;
/* Any two shapes but planes. */
pt_pair_routine pt_collide_convex;
/* The same with one point at most. */
pt_pair_routine pt_collide_nearest;
pt_pair_routine pt_collide_plane, pt_collide_triangle;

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

/* Whether the shapes are within reach and yet no point is about as near as they are, as when two
 * faces are apart and their corners pass each other. */
PT_INLINE bool pt_manifold_misses(const pt_manifold *manifold, float tolerance, float reach)
{
    float lowest = FLT_MAX;
    for (uint32_t i = 0; i < manifold->count; ++i) {
        lowest = pt_min(lowest, manifold->points[i].separation);
    }
    return manifold->distance <= reach &&
           lowest > manifold->distance + 0.5F * fabsf(manifold->distance) + 4 * tolerance;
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

/* Adds the point where an edge of B crosses one of A, unless they are apart and pass each other's ends. */
PT_INLINE void pt_touch_crossing(pt_manifold *manifold, const pt_segment *a, const pt_segment *b, uint32_t feature)
{
    const float t = pt_segments_nearest(a, b);
    const vec3s on_b = pt_segment_at(b, t);
    if (manifold->distance <= 0 || (fabsf(t) < b->half && fabsf(pt_segment_nearest(a, on_b)) < a->half)) {
        pt_add_point(manifold, on_b, manifold->distance, feature);
    }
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

/* Adds the points of capsule B beside a segment of A that is nearly parallel to it. */
void pt_touch_parallel(pt_manifold *manifold, const pt_segment *a, float radius_a, const pt_segment *b, float radius_b,
                       float reach);

#endif
