/* Geometry that is built once, never changes, and serves any number of shapes in any of the context's
 * worlds. Any thread may call these. */
#ifndef PINTLE_GEOMETRY_H
#define PINTLE_GEOMETRY_H

#include "shape.h"

#define PT_MAX_HULL_POINTS (1U << 22U)
#define PT_MAX_HULL_VERTICES 128U
#define PT_MAX_MESH_TRIANGLES (1U << 24U)
#define PT_MAX_MESH_VERTICES (3 * PT_MAX_MESH_TRIANGLES)
#define PT_MAX_HEIGHT_FIELD_SIDE 8193U

/* Triangles need not share vertices. Those without area keep their numbers and touch nothing. */
typedef struct pt_mesh_data {
    uint32_t struct_size;
    uint32_t vertex_count, triangle_count;
    bool two_sided;          /* Otherwise what comes from behind a triangle passes through. */
    const float *vertices;   /* x, y and z of each. */
    const uint32_t *indices; /* Three for each triangle, whose front is along (b - a) x (c - a). */
} pt_mesh_data;

/* Heights along Y, one unit apart and centred on the origin; a shape's scale stretches them. Cell c, counted
 * along X first, has triangles 2c and 2c + 1, which share its diagonal from +X to +Z. */
typedef struct pt_height_field_data {
    uint32_t struct_size;
    uint32_t columns, rows; /* Along X and along Z. */
    bool two_sided;
    const float *heights; /* Row after row. */
    const uint8_t *holes; /* NULL, or a byte for each cell: not 0 to leave it out. */
} pt_height_field_data;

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

    /* Both copy the data. */
    pt_result (*create_mesh)(pt_context *context, const pt_mesh_data *mesh, pt_geometry *geometry);
    pt_result (*create_height_field)(pt_context *context, const pt_height_field_data *field, pt_geometry *geometry);
    /* The data as it was given. Its arrays are the geometry's own, and last as long, or until a hot swap. */
    pt_result (*get_mesh)(pt_context *context, pt_geometry geometry, pt_mesh_data *mesh);
    pt_result (*get_height_field)(pt_context *context, pt_geometry geometry, pt_height_field_data *field);
} pt_geometry_api;

#endif
