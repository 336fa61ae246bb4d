/* Hulls, boxes and triangles, by their separating axes. No axis parts a shape from the other further than
 * it does from any witness: the ball inside that other, or one of its vertices. A few witnesses near the
 * contact rule out most faces and edges at little cost. */
#include "geometry/patch.h"

/* One polytope, and the other as it sees it. */
typedef struct viewpoint {
    const pt_polytope *own, *other;
    pt_frame frame; /* The other's. */
    /* Above each plane: first of the other's centre alone, in blocks, and then a row with four witnesses. */
    wfloat center_heights[PT_MAX_HULL_FACES / 4], heights[PT_MAX_HULL_FACES];
    uint32_t face;
    float separation; /* Along that face's normal: the best found. */
} viewpoint;

PT_INLINE float lowest_along(const pt_polytope *polytope, vec3s direction)
{
    const wvec3 along = w3_splat(direction);
    wfloat lowest = w_splat(FLT_MAX);
    for (uint32_t i = 0; i < pt_block_count(polytope->vertex_count); ++i) {
        lowest = w_min(lowest, w3_dot(polytope->vertex_blocks[i].vector, along));
    }
    return w_lowest(lowest)[0];
}

PT_INLINE float other_lowest(const viewpoint *view, vec3s normal)
{
    return lowest_along(view->other, pt_frame_unrotate(&view->frame, normal)) +
           glms_vec3_dot(normal, view->frame.origin);
}

PT_INLINE float gap_along(const viewpoint *view, vec3s normal)
{
    return other_lowest(view, normal) + lowest_along(view->own, glms_vec3_negate(normal));
}

/* Tries the face that the other's centre is highest above. */
static void try_likeliest_face(viewpoint *view)
{
    const wvec3 center = w3_splat(pt_frame_point(&view->frame, view->other->center));
    pt_contest contest = pt_contest_begin();
    for (uint32_t i = 0; i < pt_block_count(view->own->face_count); ++i) {
        const pt_block *planes = &view->own->plane_blocks[i];
        view->center_heights[i] = w3_dot(planes->vector, center) - planes->offset;
        pt_contest_offer(&contest, view->center_heights[i], i);
    }
    view->face = pt_min_u32(pt_contest_winner(&contest, &view->separation), view->own->face_count - 1);
    const wfloat plane = view->own->planes[view->face];
    view->separation = other_lowest(view, pt_row_vector(plane)) - plane[3];
}

/* Appends first + lane for each lane of the mask, without a branch. It may write four bytes. */
PT_INLINE uint32_t append_lanes(uint8_t *list, uint32_t count, wint mask, uint32_t first)
{
    static const uint8_t lanes[16][4] = {{0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
                                         {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    static const uint8_t counts[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    uint32_t packed = 0;
    memcpy(&packed, lanes[w_bits(mask)], sizeof packed);
    packed += first * 0x01010101U;
    memcpy(list + count, &packed, sizeof packed);
    return count + counts[w_bits(mask)];
}

/* Measures the heights of three vertices of the other's face, and lists the faces that could give more than `floor`. */
PT_INLINE uint32_t list_faces(viewpoint *view, uint32_t other_face, float floor, uint8_t *faces)
{
    const pt_polytope *other = view->other;
    const uint8_t *loop = other->face_vertices + other->face_starts[other_face];
    const uint32_t length = other->face_starts[other_face + 1] - other->face_starts[other_face];
    const wfloat first = other->vertices[loop[0]];
    const pt_block local =
        pt_block_of(first, other->vertices[loop[length / 3]], other->vertices[loop[2 * length / 3]], first);
    const wvec3 placed = w3_add(wm_mul(wm_splat(&view->frame.axes), local.vector), w3_splat(view->frame.origin));
    const wvec3 witnesses[3] = {w3_splat(w3_lane(placed, 0)), w3_splat(w3_lane(placed, 1)),
                                w3_splat(w3_lane(placed, 2))};
    uint32_t count = 0;
    for (uint32_t i = 0; i < pt_block_count(view->own->face_count); ++i) {
        const pt_block *planes = &view->own->plane_blocks[i];
        wfloat *heights = view->heights + 4 * i, lowest = view->center_heights[i] - other->inner_radius;
        heights[3] = view->center_heights[i];
        PT_UNROLL
        for (int k = 0; k < 3; ++k) {
            heights[k] = w3_dot(planes->vector, witnesses[k]) - planes->offset;
            lowest = w_min(lowest, heights[k]);
        }
        w_transpose_quads(heights);
        count = append_lanes(faces, count, lowest > floor, 4 * i);
    }
    while (count && faces[count - 1] >= view->own->face_count) {
        --count;
    }
    return count;
}

/* Tries every face that could give more than `floor`, four at a time. */
static void try_faces(viewpoint *view, uint32_t other_face, float floor)
{
    const pt_polytope *own = view->own, *other = view->other;
    uint8_t faces[PT_MAX_HULL_FACES + 4];
    const uint32_t count = list_faces(view, other_face, floor, faces);
    memset(faces + count, (int)view->face, 4);
    const wmat3 axes = wm_splat(&view->frame.axes);
    pt_contest contest = pt_contest_begin();
    for (uint32_t i = 0; i < count; i += 4) {
        const pt_block planes = pt_block_of(own->planes[faces[i]], own->planes[faces[i + 1]], own->planes[faces[i + 2]],
                                            own->planes[faces[i + 3]]);
        const wvec3 normals = wm_mul_transposed(axes, planes.vector);
        wfloat lowest = w_splat(FLT_MAX);
        for (uint32_t k = 0; k < other->vertex_count; ++k) {
            lowest = w_min(lowest, w3_dot(normals, w3_splat_row(other->vertices[k])));
        }
        pt_contest_offer(&contest, lowest + (w3_dot(planes.vector, w3_splat(view->frame.origin)) - planes.offset),
                         i / 4);
    }
    float separation = 0;
    const uint32_t winner = pt_contest_winner(&contest, &separation);
    view->face = separation > view->separation ? faces[winner] : view->face;
    view->separation = pt_max(separation, view->separation);
}

typedef struct edge_list {
    uint32_t count;
    const pt_edge *edges[PT_MAX_HULL_EDGES + 4];
} edge_list;

/* Lists the edges with a normal that could give more than `floor`, and fills the last block. */
static bool list_edges(const viewpoint *view, float floor, edge_list *list)
{
    const wfloat needed = floor + (wfloat){0, 0, 0, view->other->inner_radius}, *heights = view->heights;
    uint32_t count = 0;
    for (const pt_edge *edge = view->own->edges; edge < view->own->edges + view->own->edge_count; ++edge) {
        const wfloat height = w_max(heights[edge->left], heights[edge->right]);
        list->edges[count] = edge;
        count += !w_bits(w_max(height, height * edge->secant) <= needed);
    }
    for (uint32_t i = 0; i < 3; ++i) {
        list->edges[count + i] = view->own->edges;
    }
    list->count = count;
    return count > 0;
}

typedef struct edge_block {
    wvec3 left, right, tail, step;
} edge_block;

PT_INLINE edge_block gather_edges(const pt_polytope *polytope, const pt_edge *const *e)
{
#define GATHER(rows, field) \
    pt_block_of(polytope->rows[e[0]->field], polytope->rows[e[1]->field], polytope->rows[e[2]->field], \
                polytope->rows[e[3]->field]) \
        .vector
    const wvec3 tail = GATHER(vertices, tail);
    return (edge_block){GATHER(planes, left), GATHER(planes, right), tail, w3_sub(GATHER(vertices, head), tail)};
#undef GATHER
}

/* For pairs of edges whose normals' arcs cross, the gap along the normal there, times its own size. */
PT_INLINE wfloat crossing_gaps(const edge_block *a, const edge_block *b, wvec3 *normals)
{
    const wfloat left_a = w3_dot(a->left, b->step), right_a = w3_dot(a->right, b->step);
    const wfloat left_b = w3_dot(b->left, a->step), right_b = w3_dot(b->right, a->step);
    const wint crossing = (left_a * right_a < 0) & (left_b * right_b < 0) & (left_b * right_a < 0);
    *normals = w3_add_scaled(w3_scale(a->left, w_abs(right_a)), a->right, w_abs(left_a));
    const wfloat gap = w3_dot(*normals, w3_sub(b->tail, a->tail)), squared = w3_dot(*normals, *normals);
    /* Edges that are nearly parallel have no normal of their own. */
    const wfloat least = 1e-8F * w3_dot(b->step, b->step);
    return w_select(crossing & (squared > least), gap * w_abs(gap) / w_max(squared, least), w_splat(-FLT_MAX));
}

typedef struct edge_pair {
    const pt_edge *a, *b;
    vec3s normal;
    float separation;
} edge_pair;

PT_INLINE edge_block place_edge(const viewpoint *view, const pt_edge *edge)
{
    const pt_polytope *other = view->other;
    const wfloat tail = other->vertices[edge->tail];
    const pt_block parts =
        pt_block_of(other->planes[edge->left], other->planes[edge->right], tail, other->vertices[edge->head] - tail);
    const wvec3 turned = wm_mul(wm_splat(&view->frame.axes), parts.vector);
    return (edge_block){w3_splat(w3_lane(turned, 0)), w3_splat(w3_lane(turned, 1)),
                        w3_add(w3_splat(w3_lane(turned, 2)), w3_splat(view->frame.origin)),
                        w3_splat(w3_lane(turned, 3))};
}

/* False unless a pair of edges gives more than `floor`. */
static bool try_edges(const viewpoint *a, const viewpoint *b, float floor, edge_pair *pair)
{
    edge_list list_a, list_b;
    if (!list_edges(a, floor, &list_a) || !list_edges(b, floor, &list_b)) {
        return false;
    }
    edge_block blocks[PT_MAX_HULL_EDGES / 4 + 1];
    const uint32_t block_count = pt_block_count(list_a.count);
    for (uint32_t i = 0; i < block_count; ++i) {
        blocks[i] = gather_edges(a->own, list_a.edges + 4 * i);
    }
    pt_contest contest = pt_contest_begin();
    wvec3 normals;
    for (uint32_t k = 0; k < list_b.count; ++k) {
        const edge_block edge = place_edge(a, list_b.edges[k]);
        for (uint32_t i = 0; i < block_count; ++i) {
            pt_contest_offer(&contest, crossing_gaps(&blocks[i], &edge, &normals), k << 8U | i);
        }
    }
    float best = 0;
    const uint32_t winner = pt_contest_winner(&contest, &best), place = winner & 0x3FFU;
    if (best <= floor * fabsf(floor)) {
        return false;
    }
    pair->a = list_a.edges[place];
    pair->b = list_b.edges[winner >> 10U];
    const edge_block edge = place_edge(a, pair->b);
    crossing_gaps(&blocks[place / 4], &edge, &normals);
    pair->normal = pt_unit_or(w3_lane(normals, (int)(place % 4)), pt_vec3(0, 1, 0));
    /* Measured afresh, because faces that were joined within a tolerance only nearly meet at their edges. */
    pair->separation = gap_along(a, pair->normal);
    return pair->separation > floor;
}

static void touch_faces(const viewpoint *a, uint32_t index_a, uint32_t index_b, float tolerance, float reach,
                        pt_manifold *manifold)
{
    pt_face face_a, face_b;
    pt_polytope_face(a->own, index_a, &face_a);
    pt_polytope_face(a->other, index_b, &face_b);
    pt_place_face(&face_b, &a->frame);
    pt_touch_faces(manifold, &face_a, &face_b, tolerance, reach);
}

/* The face beside an edge that looks most along `direction`; raises `flattest` to its cosine. */
PT_INLINE uint32_t flatter_side(const pt_polytope *polytope, const pt_edge *edge, vec3s direction, float *flattest)
{
    const float left = glms_vec3_dot(pt_row_vector(polytope->planes[edge->left]), direction);
    const float right = glms_vec3_dot(pt_row_vector(polytope->planes[edge->right]), direction);
    *flattest = pt_max(*flattest, pt_max(left, right));
    return left > right ? edge->left : edge->right;
}

static void touch_edges(const viewpoint *a, const edge_pair *pair, float tolerance, float reach, pt_manifold *manifold)
{
    float flattest = 0;
    const vec3s down = glms_vec3_negate(pt_frame_unrotate(&a->frame, pair->normal));
    const uint32_t face_a = flatter_side(a->own, pair->a, pair->normal, &flattest);
    const uint32_t face_b = flatter_side(a->other, pair->b, down, &flattest);
    if (flattest > PT_FLAT_COSINE) {
        touch_faces(a, face_a, face_b, tolerance, reach, manifold);
    }
    if (!manifold->count) {
        const wfloat *own = a->own->vertices, *other = a->other->vertices;
        const pt_segment edge_a =
            pt_segment_between(pt_row_vector(own[pair->a->tail]), pt_row_vector(own[pair->a->head]));
        const pt_segment edge_b = pt_segment_between(pt_frame_point(&a->frame, pt_row_vector(other[pair->b->tail])),
                                                     pt_frame_point(&a->frame, pt_row_vector(other[pair->b->head])));
        pt_touch_crossing(manifold, &edge_a, &edge_b,
                          (uint32_t)(pair->a - a->own->edges) << 23U | (uint32_t)(pair->b - a->other->edges) << 14U |
                              0x2000U);
    }
}

/* Starts the manifold along the better of the two best faces; A's wins within the tolerance. */
PT_INLINE bool begin_face(const viewpoint *a, const viewpoint *b, float tolerance, float reach, bool *on_b,
                          pt_manifold *manifold)
{
    *on_b = b->separation > a->separation + tolerance;
    const vec3s normal = *on_b ? glms_mat3_mulv(a->frame.axes, pt_row_vector(-b->own->planes[b->face]))
                               : pt_row_vector(a->own->planes[a->face]);
    return pt_begin_manifold(manifold, normal, *on_b ? b->separation : a->separation, reach);
}

/* In A's frame. */
static void touch_polytopes(viewpoint *a, viewpoint *b, float tolerance, float reach, pt_manifold *manifold)
{
    bool on_b = false;
    try_likeliest_face(a);
    try_likeliest_face(b);
    if (!begin_face(a, b, tolerance, reach, &on_b, manifold)) {
        return;
    }
    try_faces(a, b->face, pt_max(a->separation, b->separation - tolerance));
    try_faces(b, a->face, pt_max(a->separation, b->separation));
    if (!begin_face(a, b, tolerance, reach, &on_b, manifold)) {
        return;
    }
    edge_pair edges;
    if (try_edges(a, b, manifold->distance + tolerance, &edges)) {
        if (pt_begin_manifold(manifold, edges.normal, edges.separation, reach)) {
            touch_edges(a, &edges, tolerance, reach, manifold);
        }
    } else if (on_b) {
        touch_faces(a, pt_polytope_facing(a->own, manifold->normal), b->face, tolerance, reach, manifold);
    } else {
        const vec3s down = glms_vec3_negate(pt_frame_unrotate(&a->frame, manifold->normal));
        touch_faces(a, a->face, pt_polytope_facing(b->own, down), tolerance, reach, manifold);
    }
}

void pt_collide_polytopes(const pt_shape *a, const pt_transform *pose_a, const pt_shape *b, const pt_transform *pose_b,
                          float reach, pt_manifold *manifold)
{
    const pt_shape_pair pair = pt_pair_shapes(a, pose_a, b, pose_b);
    pt_polytope_space space_a, space_b;
    viewpoint view_a, view_b;
    view_a.own = view_b.other = pt_shape_polytope(a, &space_a);
    view_b.own = view_a.other = pt_shape_polytope(b, &space_b);
    view_a.frame = pair.frame;
    const float tolerance = PT_TOUCH_TOLERANCE * pt_pair_size(&pair);
    /* Most pairs that do not touch are parted along the line between their centres. */
    const vec3s apart = pt_unit_or(glms_vec3_sub(pt_frame_point(&pair.frame, view_b.own->center), view_a.own->center),
                                   pt_vec3(0, 1, 0));
    if (pt_begin_manifold(manifold, apart, gap_along(&view_a, apart), reach)) {
        view_b.frame = pt_frame_inverse(&pair.frame);
        touch_polytopes(&view_a, &view_b, tolerance, reach, manifold);
    }
    if (pt_manifold_misses(manifold, tolerance, reach)) {
        pt_collide_nearest(a, pose_a, b, pose_b, reach, manifold);
    } else {
        pt_place_manifold(manifold, pose_a);
    }
}
