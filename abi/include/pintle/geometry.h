/* Geometry that is built once, never changes, and serves any number of shapes in any of the context's
 * worlds. Any thread may call these. */
#ifndef PINTLE_GEOMETRY_H
#define PINTLE_GEOMETRY_H

#include "shape.h"

#define PT_MAX_HULL_POINTS (1U << 22U)
#define PT_MAX_HULL_VERTICES 128U

#define PT_GEOMETRY_API "pintle.geometry"
#define PT_GEOMETRY_REVISION 1U
typedef struct pt_geometry_api {
    uint32_t struct_size;

    /* Gives up the host's claim. The geometry and its handle last while a body or a snapshot uses it. */
    pt_result (*release)(pt_context *context, pt_geometry geometry);

    /* The convex hull of `count` points, each x, y and z, in any order; inner and repeated ones are
     * dropped. Past PT_MAX_HULL_VERTICES it keeps the vertices that stand out furthest. Refuses points
     * that enclose no volume. */
    pt_result (*create_hull)(pt_context *context, const float *points, uint32_t count, pt_geometry *geometry);
    /* Copies up to `capacity` vertices, which build the same hull again, and gives how many there are. */
    pt_result (*get_hull)(pt_context *context, pt_geometry geometry, float *points, uint32_t capacity, uint32_t *count);
} pt_geometry_api;

#endif
