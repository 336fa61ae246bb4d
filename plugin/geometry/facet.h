/* A convex shape against one triangle of a surface. Alone, a triangle would push with all of its edges
 * and corners; these calls keep only the pushes that the whole surface would give. */
#ifndef PT_GEOMETRY_FACET_H
#define PT_GEOMETRY_FACET_H

#include "geometry/manifold.h"
#include "geometry/pair.h"
#include "geometry/surface.h"

/* The two shapes in the surface's axes, but about the convex one's position, for precision. */
typedef struct pt_vicinity {
    pt_triangle triangle; /* The one in hand. */
    pt_shape facet;
    vec3s front;
    vec3s lowest; /* The convex shape's point that is nearest to its plane, or furthest through. */
    uint32_t index;

    const pt_surface *surface;
    vec3s scale;
    vec3s origin;       /* In the surface's frame. */
    pt_transform frame; /* Of the vicinity, in the frame that the poses were in. */
    pt_transform pose;  /* Of the convex shape. */
    pt_shape_pair pair;
    vec3s center;
    float size;

    pt_manifold refused; /* The nearest push that did not stand. */
    uint32_t refused_index;
} pt_vicinity;

/* A vicinity points into itself, so it must stay where it is. */
void pt_vicinity_begin(pt_vicinity *vicinity, const pt_shape *surface, const pt_transform *surface_pose,
                       const pt_shape *convex, const pt_transform *convex_pose);
/* Of the convex shape, in the surface's frame. */
pt_bounds pt_vicinity_bounds(const pt_vicinity *vicinity);

/* Takes the triangle in hand. Gives the gap to its plane, or FLT_MAX if the convex shape's centre is behind
 * its only side; `normal` is that of the side that the centre is on. */
float pt_vicinity_take(pt_vicinity *vicinity, const pt_facet *facet, vec3s *normal);

typedef enum pt_verdict {
    PT_PUSH_STANDS,
    PT_PUSH_ALONG_FACE, /* It comes from a seam, where only the face pushes. */
    PT_PUSH_ELSEWHERE   /* A neighbour gives the true one. */
} pt_verdict;

/* Judges a push by the triangle in hand, at a point on it, on a shape whose centre is at `center`. */
pt_verdict pt_vicinity_judge(const pt_vicinity *vicinity, vec3s point, vec3s normal, vec3s center);

/* As pt_collide, for the triangle in hand and the convex shape where it is. There may be no points, however near they
 * are. */
void pt_vicinity_collide(pt_vicinity *vicinity, float reach, pt_manifold *manifold);
/* The same at other poses of the two. */
void pt_vicinity_collide_at(const pt_vicinity *vicinity, const pt_transform *pose_a, const pt_transform *pose_b,
                            float reach, pt_manifold *manifold);

/* The surface's nearest place always pushes, yet rounding can make each triangle there leave that to another. This says
 * whether `refused` must stand after all, given the least separation of those that did. */
PT_INLINE bool pt_vicinity_needs_refused(const pt_vicinity *vicinity, float separation)
{
    return vicinity->refused.count && pt_least_separation(&vicinity->refused) < separation - 0.01F * vicinity->size;
}

#endif
