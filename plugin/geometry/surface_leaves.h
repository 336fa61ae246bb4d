/* How meshes and height fields hand their triangles to the searches that they share. */
#ifndef PT_GEOMETRY_SURFACE_LEAVES_H
#define PT_GEOMETRY_SURFACE_LEAVES_H

#include "base/lanes_math.h"
#include "geometry/surface.h"

/* Four unscaled triangles. */
typedef struct pt_packet {
    wvec3 corners[3];
    uint32_t indices[4];
    uint32_t present; /* A bit for each lane. */
} pt_packet;

#define PT_LEAF_PACKETS 8U

/* Each gives its count of packets. */
uint32_t pt_mesh_unpack(const pt_surface *mesh, uint32_t leaf, pt_packet *packets);
uint32_t pt_height_field_unpack(const pt_surface *field, uint32_t leaf, pt_packet *packets);

void pt_mesh_prefetch(const pt_surface *mesh, const pt_bvh_find *leaves, uint32_t count);

/* As pt_surface_wings, unscaled. */
uint32_t pt_mesh_wings(const pt_surface *mesh, uint32_t triangle, vec3s *wings);
uint32_t pt_height_field_wings(const pt_surface *field, uint32_t triangle, vec3s *wings);

pt_result pt_check_coordinates(const float *values, size_t count, uint32_t per_item, const char *name, pt_error *error);

/* Builds the hierarchy over `entries`, as pt_bvh_build does, and creates a surface like `plan` with
 * those nodes after `size` planned bytes. NULL when memory ran out. */
pt_surface *pt_surface_create(const pt_allocator *allocator, const pt_surface *plan, size_t size, pt_bvh_entry *entries,
                              uint32_t count, uint32_t group);

#endif
