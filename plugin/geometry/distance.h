/* How far apart two convex shapes are, and whether a point is in one. */
#ifndef PT_GEOMETRY_DISTANCE_H
#define PT_GEOMETRY_DISTANCE_H

#include "geometry/pair.h"

typedef struct pt_nearest {
    vec3s on_a, on_b; /* On the surfaces, `distance` apart along the normal. */
    vec3s normal;     /* Unit, from A to B. */
    float distance;   /* When they overlap, minus the shortest move that parts them. */
} pt_nearest;

/* In the frame that the poses are in. Both sides of any triangle count. Two planes are FLT_MAX apart. */
pt_nearest pt_distance(const pt_shape *a, const pt_transform *pose_a, const pt_shape *b, const pt_transform *pose_b);
/* The same in A's frame, where B does not lead (pt_shape_leads). */
pt_nearest pt_pair_distance(const pt_shape_pair *pair);

/* `point` is in the shape's frame. The surface counts as inside, but a triangle holds nothing. */
bool pt_shape_contains(const pt_shape *shape, vec3s point);

#endif
