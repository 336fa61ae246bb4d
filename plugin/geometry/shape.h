/* One shape in its own frame. Every tolerance in geometry/ is relative to the shapes' sizes, so the
 * unit of length does not matter. */
#ifndef PT_GEOMETRY_SHAPE_H
#define PT_GEOMETRY_SHAPE_H

#include "base/math.h"
#include "pintle/shape.h"

typedef struct pt_shape {
    uint32_t type;
    float radius;       /* Of a sphere or capsule, and 0 for a box. */
    vec3s half_extents; /* Of what the radius rounds: zero for a sphere, along Y for a capsule. */
} pt_shape;

typedef struct pt_mass {
    float mass;
    vec3s center;
    mat3s inertia; /* About the centre. */
} pt_mass;

pt_mass pt_shape_mass(const pt_shape *shape, float density);
pt_bounds pt_shape_bounds(const pt_shape *shape, const pt_transform *pose);
/* The radius of the largest sphere that fits inside. */
float pt_shape_inner_radius(const pt_shape *shape);
/* The furthest that the surface lies from `point`, which is in the shape's frame. */
float pt_shape_outer_radius(const pt_shape *shape, vec3s point);

#endif
