#include "server/objects.h"

/* Godot allows a size of 0, and the plugin does not. */
#define LEAST_SIZE 1e-4F
#define RAY_RADIUS 1e-3F

static gd_rid create(int64_t type, uint32_t plugin_type)
{
    gd_shape *shape = gd_register(GD_KIND_SHAPE, sizeof *shape);
    shape->type = type;
    shape->settings.type = plugin_type;
    shape->offset = GD_IDENTITY;
    shape->margin = 0.04F;
    return shape->header.rid;
}

#define SHAPE_CREATOR(name, TYPE, PLUGIN_TYPE) \
    gd_rid gd_##name##_shape_create(void) \
    { \
        return create(GD_SHAPE_##TYPE, PT_SHAPE_##PLUGIN_TYPE); \
    }
SHAPE_CREATOR(world_boundary, WORLD_BOUNDARY, PLANE)
SHAPE_CREATOR(separation_ray, SEPARATION_RAY, CAPSULE)
SHAPE_CREATOR(sphere, SPHERE, SPHERE)
SHAPE_CREATOR(box, BOX, BOX)
SHAPE_CREATOR(capsule, CAPSULE, CAPSULE)
SHAPE_CREATOR(cylinder, CYLINDER, CYLINDER)
SHAPE_CREATOR(convex_polygon, CONVEX_POLYGON, HULL)
SHAPE_CREATOR(concave_polygon, CONCAVE_POLYGON, MESH)
SHAPE_CREATOR(heightmap, HEIGHTMAP, HEIGHT_FIELD)

gd_rid gd_custom_shape_create(void)
{
    gd_error("custom shapes are not supported");
    return 0;
}

GD_ACCESSORS(gd_shape, float, margin, gd_shape_set_margin, gd_shape_get_margin, GD_NO_EFFECT)
GD_ACCESSORS(gd_shape, float, bias, gd_shape_set_custom_solver_bias, gd_shape_get_custom_solver_bias, GD_NO_EFFECT)

int64_t gd_shape_get_type(gd_shape *shape)
{
    return shape->type;
}

gd_variant gd_shape_get_data(gd_shape *shape)
{
    return gd_copy(&shape->data);
}

static float number_in(const gd_variant *data, const char *key)
{
    gd_variant value GD_LOCAL = gd_entry(data, key);
    return gd_to_float(&value);
}

/* An upright shape, turned to lie along `axis` and moved `distance` along it. */
static gd_transform along(vec3s axis, float distance)
{
    const vec3s origin = glms_vec3_scale(axis, distance);
    return gd_transform_of(origin.raw, glms_quat_from_vecs((vec3s){{0, 1, 0}}, axis).raw, GD_ONE);
}

static void read_sizes(gd_shape *shape, const gd_variant *data)
{
    pt_shape_settings *settings = &shape->settings;
    if (shape->type == GD_SHAPE_WORLD_BOUNDARY) {
        float plane[4];
        gd_unwrap(GD_TYPE(PLANE), data, plane);
        shape->offset = along(glms_vec3_normalize(gd_vec3(plane)), plane[3]);
    } else if (shape->type == GD_SHAPE_SEPARATION_RAY) {
        settings->radius = RAY_RADIUS;
        settings->half_height = number_in(data, "length") / 2;
        shape->slide_on_slope = number_in(data, "slide_on_slope") != 0;
        shape->offset = along((vec3s){{0, 0, 1}}, settings->half_height);
    } else if (shape->type == GD_SHAPE_SPHERE) {
        settings->radius = gd_to_float(data);
    } else if (shape->type == GD_SHAPE_BOX) {
        GD_STORE(settings->half_extents, gd_to_vec3(data));
    } else if (shape->type == GD_SHAPE_CAPSULE || shape->type == GD_SHAPE_CYLINDER) {
        settings->radius = number_in(data, "radius");
        settings->half_height = number_in(data, "height") / 2 - (shape->type == GD_SHAPE_CAPSULE) * settings->radius;
    }
}

static void release_geometries(gd_shape *shape)
{
    for (int i = 0; i < 4; ++i) {
        pt_geometry *geometry = &shape->geometries[i / 2][i % 2];
        if (*geometry) {
            PT(geometry.release, *geometry);
        }
        *geometry = 0;
    }
}

void gd_shape_set_data(gd_shape *shape, const gd_variant *data)
{
    gd_assign(&shape->data, data);
    read_sizes(shape, data);
    release_geometries(shape);
    gd_lock();
    for (gd_placement *placement = LIST_FIRST(&shape->placements); placement; placement = LIST_NEXT(placement, link)) {
        gd_body_change_shapes(placement->body);
    }
    gd_unlock();
}

void gd_shape_free(gd_shape *shape)
{
    while (!LIST_EMPTY(&shape->placements)) {
        gd_body *body = LIST_FIRST(&shape->placements)->body;
        for (uint32_t i = body->placements.count; i-- > 0;) {
            if (body->placements.items[i]->shape == shape) {
                gd_body_remove_shape(body, i);
            }
        }
    }
    release_geometries(shape);
    gd_release(&shape->data);
    gd_unregister(&shape->header);
}

/* The numbers of a packed array, for free(). A mirror negates them. */
static float *copy_floats(const gd_variant *value, GDExtensionVariantType type, bool mirrored, uint32_t *count)
{
    gd_variant typed GD_LOCAL = gd_construct(type, value);
    gd_packed packed;
    gd_unwrap(type, &typed, &packed);
    const bool points = type == GD_TYPE(PACKED_VECTOR3_ARRAY);
    *count = gd_size(&typed);
    const size_t total = (size_t)*count * (points ? 3 : 1);
    float *copy = gd_allocate(total, sizeof *copy);
    if (total) {
        const float *source = points ? gd.packed_vector3_array_operator_index_const(&packed, 0)
                                     : gd.packed_float32_array_operator_index_const(&packed, 0);
        for (size_t i = 0; i < total; ++i) {
            copy[i] = mirrored ? -source[i] : source[i];
        }
    }
    gd_destroy(type, &packed);
    return copy;
}

/* Godot takes flat hulls, so points that enclose nothing each become a small tetrahedron. */
static void build_hull(const vec3s *points, uint32_t count, pt_geometry *geometry)
{
    static const vec3s corners[] = {{{1, 1, 1}}, {{1, -1, -1}}, {{-1, 1, -1}}, {{-1, -1, 1}}};
    if (gd_plugin->geometry.create_hull(gd_plugin->context, points->raw, count, geometry) == PT_OK) {
        return;
    }
    float size = 1;
    for (uint32_t i = 0; i < count; ++i) {
        size = fmaxf(size, glms_vec3_distance(points[i], points[0]));
    }
    vec3s *thick = gd_allocate(4 * (size_t)count, sizeof *thick);
    for (size_t i = 0; i < 4 * (size_t)count; ++i) {
        thick[i] = gd_add_scaled(points[i / 4], corners[i % 4], 5e-4F * size);
    }
    PT(geometry.create_hull, thick->raw, 4 * count, geometry);
    free(thick);
}

/* Godot's fronts are clockwise. */
static void build_mesh(const gd_variant *data, const float *vertices, uint32_t count, bool mirrored,
                       pt_geometry *geometry)
{
    uint32_t *indices = gd_allocate(count, sizeof *indices);
    for (uint32_t i = 0; i < count; ++i) {
        indices[i] = mirrored ? i : i + 2 - 2 * (i % 3);
    }
    const pt_mesh_data mesh = {sizeof mesh, count,  count / 3, number_in(data, "backface_collision") != 0,
                               vertices,    indices};
    PT(geometry.create_mesh, &mesh, geometry);
    free(indices);
}

/* A height that is not finite, or is the largest float, takes out the cells around it. */
static void build_height_field(const gd_variant *data, bool mirrored, pt_geometry *geometry)
{
    gd_variant given GD_LOCAL = gd_entry(data, "heights");
    uint32_t count = 0;
    float *source = copy_floats(&given, GD_TYPE(PACKED_FLOAT32_ARRAY), mirrored, &count);
    const int64_t columns = (int64_t)number_in(data, "width"), rows = (int64_t)number_in(data, "depth");
    if (columns < 2 || rows < 2 || columns * rows != count) {
        gd_error("a height map needs width x depth heights, and at least 2 x 2");
        free(source);
        return;
    }
    float *heights = gd_allocate(count, sizeof *heights);
    uint8_t *holes = gd_allocate(count, 1);
    for (int64_t i = 0; i < count; ++i) {
        const float height = source[mirrored ? count - 1 - i : i];
        const bool hole = !(fabsf(height) < FLT_MAX);
        heights[i] = hole ? 0 : height;
        for (int corner = 0; hole && corner < 4; ++corner) {
            const int64_t column = i % columns - corner % 2, row = i / columns - corner / 2;
            if (column >= 0 && row >= 0 && column < columns - 1 && row < rows - 1) {
                holes[row * (columns - 1) + column] = 1;
            }
        }
    }
    const pt_height_field_data field = {sizeof field, columns, rows, true, heights, holes};
    PT(geometry.create_height_field, &field, geometry);
    free(holes);
    free(heights);
    free(source);
}

static pt_geometry geometry_of(gd_shape *shape, bool convex, bool mirrored)
{
    pt_geometry *geometry = &shape->geometries[convex][mirrored];
    if (*geometry) {
        return *geometry;
    }
    if (shape->type == GD_SHAPE_HEIGHTMAP) {
        build_height_field(&shape->data, mirrored, geometry);
        return *geometry;
    }
    gd_variant given GD_LOCAL =
        shape->type == GD_SHAPE_CONCAVE_POLYGON ? gd_entry(&shape->data, "faces") : gd_copy(&shape->data);
    uint32_t count = 0;
    float *points = copy_floats(&given, GD_TYPE(PACKED_VECTOR3_ARRAY), mirrored, &count);
    if (count && convex) {
        build_hull((const vec3s *)points, count, geometry);
    } else if (count >= 3) {
        build_mesh(&shape->data, points, count - count % 3, mirrored, geometry);
    }
    free(points);
    return *geometry;
}

/* A round shape stays round, at the mean of the scales that would squash it. */
static void scale_sizes(const gd_shape *shape, vec3s scale, pt_shape_settings *settings)
{
    const bool ball = settings->type == PT_SHAPE_SPHERE;
    const float across = ball ? (scale.x + scale.y + scale.z) / 3 : (scale.x + scale.z) / 2;
    const float caps = settings->type == PT_SHAPE_CAPSULE ? shape->settings.radius * (scale.y - across) : 0;
    settings->radius = fmaxf(shape->settings.radius * across, LEAST_SIZE);
    settings->half_height = fmaxf(shape->settings.half_height * scale.y + caps, LEAST_SIZE);
    for (int axis = 0; axis < 3; ++axis) {
        settings->half_extents[axis] = fmaxf(shape->settings.half_extents[axis] * scale.raw[axis], LEAST_SIZE);
    }
}

bool gd_shape_describe(gd_shape *shape, const gd_space *space, const gd_transform *transform, bool convex,
                       pt_shape_settings *settings)
{
    if (gd_is_nil(&shape->data)) {
        return false;
    }
    if (convex && shape->type == GD_SHAPE_HEIGHTMAP) {
        gd_error("a height map cannot be a query's shape or a rigid body's");
        return false;
    }
    const gd_transform placed = gd_compose(transform, &shape->offset);
    vec3s scale;
    pt_pose pose = gd_pose_of(&placed, &scale);
    const bool mirrored = scale.x < 0;
    scale = glms_vec3_maxv(glms_vec3_abs(scale), glms_vec3_broadcast(LEAST_SIZE));
    *settings = space->shape_defaults;
    settings->type = convex && shape->settings.type == PT_SHAPE_MESH ? PT_SHAPE_HULL : shape->settings.type;
    if (settings->type == PT_SHAPE_PLANE && mirrored) {
        GD_STORE(pose.rotation, glms_quat_mul(gd_quat(pose.rotation), (versors){{1, 0, 0, 0}}));
    }
    memcpy(settings->position, pose.position, sizeof pose.position);
    memcpy(settings->rotation, pose.rotation, sizeof pose.rotation);
    if (settings->type < PT_SHAPE_HULL || settings->type == PT_SHAPE_PLANE) {
        scale_sizes(shape, scale, settings);
        return true;
    }
    GD_STORE(settings->scale, scale);
    settings->geometry = geometry_of(shape, settings->type == PT_SHAPE_HULL, mirrored);
    return settings->geometry;
}
