/* Where two convex shapes touch, or nearly do. */
#ifndef PT_GEOMETRY_MANIFOLD_H
#define PT_GEOMETRY_MANIFOLD_H

#include "geometry/shape.h"
#include "pintle/contacts.h"

typedef struct pt_manifold_point {
    vec3s on_b;       /* On B's surface; A's is `separation` back along the normal. */
    float separation; /* Along the normal; negative when they overlap. */
    uint32_t feature; /* The same from step to step while the same features meet. */
} pt_manifold_point;

typedef struct pt_manifold {
    vec3s normal; /* Unit, from A to B. Without points, a direction that separates them. */
    /* The gap between the shapes along the normal: never more than their true distance. */
    float distance;
    uint32_t count;
    pt_manifold_point points[PT_MAX_CONTACT_POINTS];
} pt_manifold;

/* FLT_MAX without points. */
PT_INLINE float pt_least_separation(const pt_manifold *manifold)
{
    float least = FLT_MAX;
    for (uint32_t i = 0; i < manifold->count; ++i) {
        least = pt_min(least, manifold->points[i].separation);
    }
    return least;
}

/* On A: the middle of the points that are deepest. */
PT_INLINE vec3s pt_deepest_place(const pt_manifold *manifold, float tolerance)
{
    const float limit = pt_least_separation(manifold) + tolerance;
    vec3s sum = PT_VEC3_ZERO;
    float count = 0;
    for (const pt_manifold_point *point = manifold->points; point < manifold->points + manifold->count; ++point) {
        if (point->separation <= limit) {
            sum = glms_vec3_add(sum, pt_add_scaled(point->on_b, manifold->normal, -point->separation));
            count += 1;
        }
    }
    return glms_vec3_divs(sum, count);
}

/* Gives the points whose separation is at most `reach`, and at least one if `distance` is. Results
 * are in the frame that the poses are in; put its origin near the shapes for precision.
 * `distance` is FLT_MAX for two planes, and behind a one-sided triangle. */
void pt_collide(const pt_shape *a, const pt_transform *pose_a, const pt_shape *b, const pt_transform *pose_b,
                float reach, pt_manifold *manifold);

/* The same for a triangle A inside a wider surface: the normal is that of the side that B's centre is
 * on, `distance` is to its plane, and only the part of B over the triangle gives points, so there may be none. */
void pt_collide_triangle_face(const pt_shape *a, const pt_transform *pose_a, const pt_shape *b,
                              const pt_transform *pose_b, float reach, pt_manifold *manifold);

#endif
