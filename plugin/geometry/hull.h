/* The convex hull of a cloud of points, as an asset. */
#ifndef PT_GEOMETRY_HULL_H
#define PT_GEOMETRY_HULL_H

#include "base/error.h"
#include "geometry/polytope.h"

typedef struct pt_hull {
    pt_asset asset;
    pt_polytope polytope; /* Its centre is that of the volume. */
    const float *points;  /* One for each vertex. They build it again bit for bit. */
    float volume;
    mat3s covariance; /* Of the volume, about the centre. */
} pt_hull;

/* `points` holds x, y and z for each. A hull that would have more than PT_MAX_HULL_VERTICES keeps those
 * that stand out furthest. Refuses points that are not finite or enclose no volume. */
pt_result pt_hull_create(const pt_allocator *allocator, const float *points, uint32_t count, const pt_asset **hull,
                         pt_error *error);

PT_INLINE const pt_hull *pt_hull_of(const pt_shape *shape)
{
    return (const pt_hull *)shape->asset;
}

#endif
