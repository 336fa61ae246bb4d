#include "geometry/hull.h"

#define RIGHT_ANGLE_SECANT 1.4142137F
#define EDGE(tail, head, left, right) \
    { \
        tail, head, left, right, RIGHT_ANGLE_SECANT \
    }

/* A box's vertex has a bit for each positive coordinate, and its faces look along +X, -X, +Y, -Y, +Z and -Z. */
static const uint16_t box_starts[] = {0, 4, 8, 12, 16, 20, 24};
static const uint8_t box_faces[] = {1, 3, 7, 5, 0, 4, 6, 2, 2, 6, 7, 3, 0, 1, 5, 4, 4, 5, 7, 6, 0, 2, 3, 1};
static const pt_edge box_edges[] = {EDGE(1, 3, 0, 5), EDGE(3, 7, 0, 2), EDGE(7, 5, 0, 4), EDGE(5, 1, 0, 3),
                                    EDGE(0, 4, 1, 3), EDGE(4, 6, 1, 4), EDGE(6, 2, 1, 2), EDGE(2, 0, 1, 5),
                                    EDGE(6, 7, 2, 4), EDGE(3, 2, 2, 5), EDGE(0, 1, 3, 5), EDGE(5, 4, 3, 4)};

/* A triangle is a prism of no height, so that no edge turns through half a circle: front, back and three sides. */
static const uint16_t triangle_starts[] = {0, 3, 6, 8, 10, 12};
static const uint8_t triangle_faces[] = {0, 1, 2, 0, 2, 1, 1, 0, 2, 1, 0, 2};
static const pt_edge triangle_edges[] = {EDGE(0, 1, 0, 2), EDGE(1, 2, 0, 3), EDGE(2, 0, 0, 4),
                                         EDGE(1, 0, 1, 2), EDGE(2, 1, 1, 3), EDGE(0, 2, 1, 4)};

PT_INLINE void fill_blocks(const wfloat *rows, uint32_t count, pt_block *blocks)
{
    const uint32_t last = count - 1;
    for (uint32_t i = 0; i < count; i += 4) {
        blocks[i / 4] = pt_block_of(rows[i], rows[pt_min_u32(i + 1, last)], rows[pt_min_u32(i + 2, last)],
                                    rows[pt_min_u32(i + 3, last)]);
    }
}

void pt_polytope_finish(pt_polytope_space *space)
{
    pt_polytope *polytope = &space->polytope;
    polytope->vertices = space->vertices;
    polytope->planes = space->planes;
    polytope->vertex_blocks = space->vertex_blocks;
    polytope->plane_blocks = space->plane_blocks;
    fill_blocks(space->vertices, polytope->vertex_count, space->vertex_blocks);
    fill_blocks(space->planes, polytope->face_count, space->plane_blocks);
    wfloat inner = w_splat(FLT_MAX);
    for (uint32_t i = 0; i < pt_block_count(polytope->face_count); ++i) {
        const pt_block *planes = &space->plane_blocks[i];
        inner = w_min(inner, planes->offset - w3_dot(planes->vector, w3_splat(polytope->center)));
    }
    polytope->inner_radius = pt_max(w_lowest(inner)[0], 0);
}

void pt_polytope_set_edges(pt_polytope_space *space, const pt_edge *edges)
{
    for (uint32_t i = 0; i < space->polytope.edge_count; ++i) {
        pt_edge edge = edges[i];
        const vec3s sum = pt_row_vector(space->planes[edge.left] + space->planes[edge.right]);
        edge.secant = 2 / pt_max(glms_vec3_norm(sum), 1e-6F);
        space->edges[i] = edge;
    }
    space->polytope.edges = space->edges;
}

static void make_box(vec3s half, pt_polytope_space *space)
{
    space->polytope = (pt_polytope){.vertex_count = 8,
                                    .face_count = 6,
                                    .edge_count = 12,
                                    .edges = box_edges,
                                    .face_starts = box_starts,
                                    .face_vertices = box_faces};
    PT_UNROLL
    for (uint32_t i = 0; i < 8; ++i) {
        space->vertices[i] =
            (wfloat){half.x, half.y, half.z, 0} * (wfloat){i & 1U ? 1 : -1, i & 2U ? 1 : -1, i & 4U ? 1 : -1, 0};
    }
    PT_UNROLL
    for (uint32_t i = 0; i < 6; ++i) {
        wfloat plane = {0, 0, 0, half.raw[i / 2]};
        plane[i / 2] = i % 2 ? -1 : 1;
        space->planes[i] = plane;
    }
}

PT_INLINE wfloat plane_through(vec3s normal, vec3s point)
{
    return (wfloat){normal.x, normal.y, normal.z, glms_vec3_dot(normal, point)};
}

static void make_triangle(const pt_shape *shape, pt_polytope_space *space)
{
    space->polytope = (pt_polytope){.vertex_count = 3,
                                    .face_count = 5,
                                    .edge_count = 6,
                                    .center = pt_shape_center(shape),
                                    .edges = triangle_edges,
                                    .face_starts = triangle_starts,
                                    .face_vertices = triangle_faces};
    const vec3s *v = shape->triangle->vertices, normal = pt_triangle_normal(shape->triangle);
    space->planes[0] = plane_through(normal, v[0]);
    space->planes[1] = -space->planes[0];
    PT_UNROLL
    for (int i = 0; i < 3; ++i) {
        const vec3s outward = glms_vec3_cross(glms_vec3_sub(v[(i + 1) % 3], v[i]), normal);
        space->vertices[i] = (wfloat){v[i].x, v[i].y, v[i].z, 0};
        space->planes[2 + i] = plane_through(pt_unit_or(outward, normal), v[i]);
    }
}

static void make_scaled(const pt_polytope *source, vec3s scale, pt_polytope_space *space)
{
    space->polytope = *source;
    space->polytope.center = glms_vec3_mul(source->center, scale);
    space->polytope.slack *= glms_vec3_max(scale);
    const wfloat factor = {scale.x, scale.y, scale.z, 1}, inverse = 1.0F / factor;
    for (uint32_t i = 0; i < source->vertex_count; ++i) {
        space->vertices[i] = source->vertices[i] * factor;
    }
    const bool even = scale.x == scale.y && scale.x == scale.z;
    for (uint32_t i = 0; i < source->face_count; ++i) {
        const wfloat plane = source->planes[i] * inverse;
        space->planes[i] = plane * (even ? scale.x : 1 / glms_vec3_norm(pt_row_vector(plane)));
    }
    if (!even) {
        pt_polytope_set_edges(space, source->edges);
    }
}

const pt_polytope *pt_shape_polytope(const pt_shape *shape, pt_polytope_space *space)
{
    if (shape->type == PT_SHAPE_BOX) {
        make_box(shape->half_extents, space);
    } else if (shape->type == PT_SHAPE_TRIANGLE) {
        make_triangle(shape, space);
    } else if (glms_vec3_eq(shape->scale, 1)) {
        return &pt_hull_of(shape)->polytope;
    } else {
        make_scaled(&pt_hull_of(shape)->polytope, shape->scale, space);
    }
    pt_polytope_finish(space);
    return &space->polytope;
}

uint32_t pt_polytope_facing(const pt_polytope *polytope, vec3s direction)
{
    const vec3s vertex = pt_row_vector(polytope->vertices[pt_polytope_support(polytope, direction)]);
    const float slack = polytope->slack + 1e-6F * (glms_vec3_max(pt_vec3_abs(vertex)) + polytope->inner_radius);
    const wvec3 along = w3_splat(direction), at = w3_splat(vertex);
    pt_contest contest = pt_contest_begin();
    for (uint32_t i = 0; i < pt_block_count(polytope->face_count); ++i) {
        const pt_block *planes = &polytope->plane_blocks[i];
        const wint elsewhere = planes->offset - w3_dot(planes->vector, at) > slack;
        pt_contest_offer(&contest, w3_dot(planes->vector, along) - w_where(elsewhere, w_splat(2)), i);
    }
    float cosine = 0;
    return pt_min_u32(pt_contest_winner(&contest, &cosine), polytope->face_count - 1);
}
