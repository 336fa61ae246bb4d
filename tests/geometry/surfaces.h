/* Meshes and height fields for tests, and plain references to compare with. */
#ifndef PT_TESTS_SURFACES_H
#define PT_TESTS_SURFACES_H

#include "geometry/surface.h"
#include "support/stage.h"

enum { SOUP_CAPACITY = 2048 };

/* Triangles that share no vertices. */
typedef struct soup {
    vec3s corners[SOUP_CAPACITY][3];
    uint32_t count;
} soup;

vec3s random_point(uint64_t *seed, float extent);
void soup_add(soup *triangles, vec3s a, vec3s b, vec3s c);
/* A grid of cells by cells over corner + s across + t up, facing across x up. */
void soup_add_grid(soup *triangles, vec3s corner, vec3s across, vec3s up, uint32_t cells);
/* The six sides of a cube around the origin, facing in or out. */
void soup_add_cube(soup *triangles, float half, uint32_t cells, bool inward);
pt_mesh_data soup_data(const soup *triangles, bool two_sided);
pt_surface *soup_mesh(const soup *triangles, bool two_sided);
pt_shape_settings soup_shape(const stage *s, const soup *triangles, bool two_sided);
/* A static body, with one side. */
pt_body add_soup(const stage *s, const soup *triangles);
/* Of a type up to the hull, and about `size` in radius. */
pt_shape_settings random_solid(const stage *s, uint64_t *seed, uint32_t type, float size);
/* As the plugin keeps it, on a disabled body. */
pt_shape shape_inside(const stage *s, pt_shape_settings settings);

/* The fraction of the travel at which a ray meets a triangle, or infinity; in double precision. */
double reference_ray_triangle(const vec3s *corners, vec3s origin, vec3s travel, bool back_faces);

#endif
