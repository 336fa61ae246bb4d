#include "geometry/surfaces.h"

#include "world/world.h"

vec3s random_point(uint64_t *seed, float extent)
{
    vec3s point;
    for (int axis = 0; axis < 3; ++axis) {
        point.raw[axis] = random_between(seed, -extent, extent);
    }
    return point;
}

void soup_add(soup *triangles, vec3s a, vec3s b, vec3s c)
{
    assert_true(triangles->count < SOUP_CAPACITY);
    vec3s *corners = triangles->corners[triangles->count++];
    corners[0] = a;
    corners[1] = b;
    corners[2] = c;
}

void soup_add_grid(soup *triangles, vec3s corner, vec3s across, vec3s up, uint32_t cells)
{
    for (uint32_t cell = 0; cell < cells * cells; ++cell) {
        vec3s p[4];
        for (uint32_t i = 0; i < 4; ++i) {
            const uint32_t column = cell % cells + i % 2, row = cell / cells + i / 2;
            p[i] = pt_add_scaled(pt_add_scaled(corner, across, (float)column / (float)cells), up,
                                 (float)row / (float)cells);
        }
        soup_add(triangles, p[0], p[1], p[2]);
        soup_add(triangles, p[3], p[2], p[1]);
    }
}

void soup_add_cube(soup *triangles, float half, uint32_t cells, bool inward)
{
    for (int side = 0; side < 6; ++side) {
        vec3s corner = pt_vec3(-half, -half, -half), spans[2] = {PT_VEC3_ZERO, PT_VEC3_ZERO};
        corner.raw[side / 2] = side % 2 ? half : -half;
        spans[0].raw[(side / 2 + 1) % 3] = spans[1].raw[(side / 2 + 2) % 3] = 2 * half;
        const bool swapped = (side % 2 == 1) == inward;
        soup_add_grid(triangles, corner, spans[swapped], spans[!swapped], cells);
    }
}

pt_mesh_data soup_data(const soup *triangles, bool two_sided)
{
    static uint32_t indices[3 * SOUP_CAPACITY];
    for (uint32_t i = 0; i < PT_COUNT_OF(indices); ++i) {
        indices[i] = i;
    }
    return (pt_mesh_data){sizeof(pt_mesh_data),
                          3 * triangles->count,
                          triangles->count,
                          two_sided,
                          (const float *)triangles->corners,
                          indices};
}

pt_surface *soup_mesh(const soup *triangles, bool two_sided)
{
    const pt_mesh_data source = soup_data(triangles, two_sided);
    pt_surface *mesh = NULL;
    pt_error error;
    assert_int_equal(pt_mesh_create(&pt_system_allocator, &source, &mesh, &error), PT_OK);
    return mesh;
}

static double volume(const double *a, const double *b, const double *c)
{
    return a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) + a[2] * (b[0] * c[1] - b[1] * c[0]);
}

double reference_ray_triangle(const vec3s *corners, vec3s origin, vec3s travel, bool back_faces)
{
    double first[3], second[3], back[3], offset[3];
    for (int axis = 0; axis < 3; ++axis) {
        first[axis] = (double)corners[1].raw[axis] - corners[0].raw[axis];
        second[axis] = (double)corners[2].raw[axis] - corners[0].raw[axis];
        offset[axis] = (double)origin.raw[axis] - corners[0].raw[axis];
        back[axis] = -travel.raw[axis];
    }
    /* Cramer's rule for offset = u first + v second + t back. */
    const double whole = volume(first, second, back);
    const double u = volume(offset, second, back) / whole, v = volume(first, offset, back) / whole;
    const double t = volume(first, second, offset) / whole;
    return (back_faces || whole > 0) && u >= 0 && v >= 0 && u + v <= 1 && t >= 0 && t <= 1 ? t : INFINITY;
}

pt_shape_settings soup_shape(const stage *s, const soup *triangles, bool two_sided)
{
    const pt_mesh_data data = soup_data(triangles, two_sided);
    pt_geometry mesh = 0;
    CALL(s, geometry.create_mesh, &data, &mesh);
    return geometry_shape(PT_SHAPE_MESH, mesh);
}

pt_body add_soup(const stage *s, const soup *triangles)
{
    return add_body(s, soup_shape(s, triangles, false), {"type", {PT_BODY_STATIC}});
}

pt_shape_settings random_solid(const stage *s, uint64_t *seed, uint32_t type, float size)
{
    const vec3s half = glms_vec3_adds(random_point(seed, 0.3F * size), 0.7F * size);
    if (type != PT_SHAPE_HULL) {
        const pt_shape_settings solids[] = {sphere_shape(half.x), capsule_shape(0.6F * half.x, half.y),
                                            box_shape(half.x, half.y, half.z), cylinder_shape(half.x, half.y)};
        return solids[type];
    }
    vec3s points[16];
    for (int i = 0; i < 8; ++i) {
        points[i] = glms_vec3_scale(glms_vec3_normalize(random_point(seed, 1)), size);
        points[i + 8] = glms_vec3_negate(points[i]);
    }
    pt_geometry hull = 0;
    CALL(s, geometry.create_hull, (const float *)points, 16, &hull);
    return geometry_shape(PT_SHAPE_HULL, hull);
}

pt_shape shape_inside(const stage *s, pt_shape_settings settings)
{
    const pt_body body = add_body(s, settings, {"type", {PT_BODY_STATIC}}, {"enabled", {false}});
    return inside(s)->bodies.colliders.items[pt_handle_slot(body)].only_part.shape;
}
