/* Rays and shapes that move in a straight line until they meet a convex shape. */
#ifndef PT_GEOMETRY_CAST_H
#define PT_GEOMETRY_CAST_H

#include "geometry/shape.h"

/* A cast stops short by at most this share of the smaller shape's inner radius. */
#define PT_CAST_TOLERANCE 2e-4F

typedef struct pt_impact {
    float fraction; /* Of the travel. */
    vec3s point;    /* On the shape that was hit. */
    vec3s normal;   /* Unit, out of the shape that was hit. */
} pt_impact;

/* Whether origin + fraction travel meets the shape for a fraction from 0 to `limit`, all in the shape's
 * frame. A ray that starts inside hits at 0 with a zero normal. `impact` changes only on a hit. */
bool pt_cast_ray(const pt_shape *shape, vec3s origin, vec3s travel, float limit, pt_impact *impact);

/* The same for a shape that moves without turning, in the frame that the poses are in. It stops short
 * by at most 0.0002 of the smaller shape's inner radius, plus rounding. Shapes that start overlapping hit
 * at 0, with the normal of the shortest way out; those that only touch hit if they move together. */
bool pt_cast_shape(const pt_shape *mover, const pt_transform *start, vec3s travel, const pt_shape *target,
                   const pt_transform *pose, float limit, pt_impact *impact);

#endif
