/* Each kind of shape as triangles. */
#include "view.h"

enum { SIDES = 24, ARC_STEPS = 6 };

#define PLANE_METRES 300.0F

static void triangle(const float *a, const float *b, const float *c)
{
    vec3 ab, ac, normal;
    glm_vec3_sub((float *)b, (float *)a, ab);
    glm_vec3_sub((float *)c, (float *)a, ac);
    glm_vec3_cross(ab, ac, normal);
    glNormal3fv(normal);
    glVertex3fv(a);
    glVertex3fv(b);
    glVertex3fv(c);
}

/* A circle about Y. `slope` is the angle of its normals above the horizontal. */
typedef struct ring {
    float radius, y, slope;
} ring;

static void band(ring low, ring high)
{
    static const int corners[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    for (int side = 0; side < SIDES; ++side) {
        for (int i = 0; i < 6; ++i) {
            const ring at = corners[i][1] ? high : low;
            const float angle = 2 * GLM_PIf * (float)((side + corners[i][0]) % SIDES) / SIDES;
            glNormal3f(cosf(at.slope) * sinf(angle), sinf(at.slope), cosf(at.slope) * cosf(angle));
            glVertex3f(at.radius * sinf(angle), at.y, at.radius * cosf(angle));
        }
    }
}

static ring cap_ring(float radius, float center, float slope)
{
    return (ring){radius * cosf(slope), center + radius * sinf(slope), slope};
}

static void round_shape(float radius, float half_height, bool flat_ends)
{
    band((ring){radius, -half_height, 0}, (ring){radius, half_height, 0});
    for (int end = -1; end <= 1; end += 2) {
        const float y = (float)end * half_height, pole = (float)end * GLM_PI_2f;
        if (flat_ends) {
            band((ring){radius, y, pole}, (ring){0, y, pole});
            continue;
        }
        for (int i = 0; i < ARC_STEPS; ++i) {
            band(cap_ring(radius, y, pole * (float)i / ARC_STEPS),
                 cap_ring(radius, y, pole * (float)(i + 1) / ARC_STEPS));
        }
    }
}

/* Draws a triangle that has every point on one side. Of those in one flat face, the ones at its first vertex cover it.
 */
static void hull_triangle(vec3 *points, uint32_t count, uint32_t a, uint32_t b, uint32_t c)
{
    vec3 ab, ac, normal;
    glm_vec3_sub(points[b], points[a], ab);
    glm_vec3_sub(points[c], points[a], ac);
    glm_vec3_cross(ab, ac, normal);
    bool above = false, below = false;
    for (uint32_t i = 0; i < count; ++i) {
        vec3 offset;
        glm_vec3_sub(points[i], points[a], offset);
        const float height = glm_vec3_dot(normal, offset);
        const float tolerance = 1e-5F * glm_vec3_norm(normal) * glm_vec3_norm(offset);
        above = above || height > tolerance;
        below = below || height < -tolerance;
        if ((above && below) || (i < a && fabsf(height) <= tolerance)) {
            return;
        }
    }
    triangle(points[a], points[above ? c : b], points[above ? b : c]);
}

static void hull(vec3 *points, uint32_t count)
{
    for (uint32_t a = 0; a < count; ++a) {
        for (uint32_t b = a + 1; b < count; ++b) {
            for (uint32_t c = b + 1; c < count; ++c) {
                hull_triangle(points, count, a, b, c);
            }
        }
    }
}

static void box(const float half[3])
{
    vec3 corners[8];
    for (uint32_t i = 0; i < 8; ++i) {
        for (uint32_t axis = 0; axis < 3; ++axis) {
            corners[i][axis] = (i >> axis) & 1U ? half[axis] : -half[axis];
        }
    }
    hull(corners, 8);
}

static void plane(float reach)
{
    band((ring){reach, 0, GLM_PI_2f}, (ring){0, 0, GLM_PI_2f});
}

static void stored_hull(const pt_library *pt, pt_geometry geometry)
{
    vec3 points[PT_MAX_HULL_VERTICES];
    uint32_t count = 0;
    pt->geometry.get_hull(pt->context, geometry, (float *)points, PT_MAX_HULL_VERTICES, &count);
    hull(points, count);
}

static void mesh(const pt_library *pt, pt_geometry geometry)
{
    pt_mesh_data data = {.struct_size = sizeof data};
    pt->geometry.get_mesh(pt->context, geometry, &data);
    for (uint32_t i = 0; i < data.triangle_count; ++i) {
        const uint32_t *at = &data.indices[3 * i];
        triangle(&data.vertices[3 * at[0]], &data.vertices[3 * at[1]], &data.vertices[3 * at[2]]);
    }
}

static void height_field(const pt_library *pt, pt_geometry geometry)
{
    pt_height_field_data data = {.struct_size = sizeof data};
    pt->geometry.get_height_field(pt->context, geometry, &data);
    for (uint32_t cell = 0; cell < (data.columns - 1) * (data.rows - 1); ++cell) {
        vec3 corners[4];
        for (uint32_t i = 0; i < 4; ++i) {
            const uint32_t x = cell % (data.columns - 1) + i % 2, z = cell / (data.columns - 1) + i / 2;
            corners[i][0] = (float)x - 0.5F * (float)(data.columns - 1);
            corners[i][1] = data.heights[z * data.columns + x];
            corners[i][2] = (float)z - 0.5F * (float)(data.rows - 1);
        }
        if (!data.holes || !data.holes[cell]) {
            triangle(corners[0], corners[2], corners[1]);
            triangle(corners[1], corners[2], corners[3]);
        }
    }
}

static void shape_triangles(const session *s, const pt_shape_settings *shape)
{
    switch (shape->type) {
    case PT_SHAPE_BOX:
        box(shape->half_extents);
        break;
    case PT_SHAPE_HULL:
        stored_hull(s->pt, shape->geometry);
        break;
    case PT_SHAPE_PLANE:
        plane(PLANE_METRES * s->settings.units_per_metre);
        break;
    case PT_SHAPE_MESH:
        mesh(s->pt, shape->geometry);
        break;
    case PT_SHAPE_HEIGHT_FIELD:
        height_field(s->pt, shape->geometry);
        break;
    default:
        round_shape(shape->radius, shape->type == PT_SHAPE_SPHERE ? 0 : shape->half_height,
                    shape->type == PT_SHAPE_CYLINDER);
    }
}

void draw_body_shapes(const session *s, pt_body body)
{
    const uint32_t count = session_body_info(s, body).shape_count;
    for (uint32_t i = 0; i < count; ++i) {
        pt_shape_settings shape = {.struct_size = sizeof shape};
        s->pt->body.get_shape(s->pt->context, body, i, &shape);
        mat4 matrix;
        pose_matrix(shape.position, shape.rotation, matrix);
        glm_scale(matrix, shape.scale);
        glPushMatrix();
        glMultMatrixf(matrix[0]);
        glBegin(GL_TRIANGLES);
        shape_triangles(s, &shape);
        glEnd();
        glPopMatrix();
    }
}
