/* Triangle meshes and height fields. Both are a hierarchy over triangles that know their neighbours.
 * Calls take a positive scale, and work in the frame of the scaled surface. */
#ifndef PT_GEOMETRY_SURFACE_H
#define PT_GEOMETRY_SURFACE_H

#include "base/error.h"
#include "geometry/bvh.h"
#include "geometry/shape.h"
#include "pintle/geometry.h"

#define PT_MAX_SURFACE_COORDINATE 1e7F

typedef struct pt_surface {
    pt_asset asset;
    pt_bounds bounds;
    bool two_sided;
    uint32_t vertex_count, triangle_count; /* Of a mesh. */
    uint32_t columns, rows;                /* Of a height field. */
    /* Offsets. */
    size_t nodes, leaves;
    size_t vertices, indices, wings;
    size_t heights, holes;
} pt_surface;

PT_INLINE bool pt_is_surface(const pt_shape *shape)
{
    return shape->type == PT_SHAPE_MESH || shape->type == PT_SHAPE_HEIGHT_FIELD;
}

PT_INLINE const pt_surface *pt_surface_of(const pt_shape *shape)
{
    return (const pt_surface *)shape->asset;
}

pt_result pt_mesh_create(const pt_allocator *allocator, const pt_mesh_data *source, pt_surface **surface,
                         pt_error *error);
pt_result pt_height_field_create(const pt_allocator *allocator, const pt_height_field_data *source,
                                 pt_surface **surface, pt_error *error);
/* These point into the surface. */
pt_mesh_data pt_mesh_data_of(const pt_surface *mesh);
pt_height_field_data pt_height_field_data_of(const pt_surface *field);

typedef struct pt_facet {
    vec3s corners[3];
    uint32_t index;
} pt_facet;

/* Towards the front, and twice as long as the area. */
PT_INLINE vec3s pt_facet_cross(const vec3s *corners)
{
    return glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]), glms_vec3_sub(corners[2], corners[0]));
}

PT_INLINE vec3s pt_facet_normal(const vec3s *corners)
{
    return pt_unit_or(pt_facet_cross(corners), pt_vec3(0, 1, 0));
}

/* Gives a bit for each edge, from corner i to the next, that has a neighbour. Wing i is that
 * neighbour's third corner. */
uint32_t pt_surface_wings(const pt_surface *surface, vec3s scale, uint32_t triangle, vec3s *wings);

/* Visits the triangles whose bounds overlap, in an order that depends only on the arguments. */
typedef void pt_facet_visitor(void *user, const pt_facet *facet);
void pt_surface_overlaps(const pt_surface *surface, vec3s scale, const pt_bounds *bounds, pt_facet_visitor *visit,
                         void *user);

/* As pt_bvh_search_many, for triangles. Each probe has its own `user`, and its visitor gives its new limit. */
typedef float pt_facet_probe_visitor(void *user, const pt_facet *facet, float limit);
void pt_surface_search(const pt_surface *surface, vec3s scale, const pt_probe *probes, uint32_t count, float *limits,
                       pt_facet_probe_visitor *visit, void *const *users);

typedef struct pt_surface_hit {
    float fraction;
    vec3s normal; /* Against the ray. */
    uint32_t triangle;
} pt_surface_hit;

/* Casts up to PT_BVH_BATCH rays, each as far as its hit's fraction, and gives a bit for each hit that it
 * replaced. No ray slips between triangles that share an edge. */
uint32_t pt_surface_rays(const pt_surface *surface, vec3s scale, const pt_probe *rays, uint32_t count, bool back_faces,
                         pt_surface_hit *hits);

#endif
