/* One shape in its own frame. Every tolerance in geometry/ is relative to the shapes' sizes, so the
 * unit of length does not matter. */
#ifndef PT_GEOMETRY_SHAPE_H
#define PT_GEOMETRY_SHAPE_H

#include "base/math.h"
#include "geometry/asset.h"
#include "pintle/shape.h"

/* No body has this shape: it is what meshes and height fields are made of. */
#define PT_SHAPE_TRIANGLE 15U

/* Its front is where the vertices run anticlockwise, and it must have an area. */
typedef struct pt_triangle {
    vec3s vertices[3];
    bool two_sided; /* Otherwise it ignores rays from behind, and shapes whose centre is behind it. */
} pt_triangle;

/* A plane is solid below y = 0. */
typedef struct pt_shape {
    uint32_t type;
    float radius; /* Of a sphere or capsule, and 0 for the rest. */
    union {
        /* Of what the radius rounds: zero for a sphere, along Y for a capsule. A cylinder's are its
         * radius, half height and radius. */
        vec3s half_extents;
        vec3s scale; /* Of an asset; positive. */
    };
    union {
        const pt_asset *asset; /* NULL for a body's shape that has none. */
        const pt_triangle *triangle;
    };
} pt_shape;

typedef struct pt_mass {
    float mass;
    vec3s center;
    mat3s inertia; /* About the centre. */
} pt_mass;

/* Zero for a plane or a triangle. */
pt_mass pt_shape_mass(const pt_shape *shape, float density);
pt_bounds pt_shape_bounds(const pt_shape *shape, const pt_transform *pose);
/* The radius of the largest sphere about the centre that fits inside, or less for a hull that is scaled
 * unevenly. Zero for a triangle; vast for a plane or a surface, so that the other shape sets the scale. */
float pt_shape_inner_radius(const pt_shape *shape);
/* The furthest that the surface lies from `point`, which is in the shape's frame. */
float pt_shape_outer_radius(const pt_shape *shape, vec3s point);
/* A point inside, in the shape's frame. */
vec3s pt_shape_center(const pt_shape *shape);
/* The point furthest along `direction`, both in the shape's frame, of the core: what the radius rounds.
 * Not for planes. */
vec3s pt_core_support(const pt_shape *shape, vec3s direction);

PT_INLINE vec3s pt_box_support(vec3s half, vec3s direction)
{
    return pt_vec3(copysignf(half.x, direction.x), copysignf(half.y, direction.y), copysignf(half.z, direction.z));
}

PT_INLINE vec3s pt_triangle_normal(const pt_triangle *triangle)
{
    const vec3s *v = triangle->vertices;
    return pt_unit_or(glms_vec3_cross(glms_vec3_sub(v[1], v[0]), glms_vec3_sub(v[2], v[0])), pt_vec3(0, 1, 0));
}

#endif
