/* Two boxes: the best of the 15 separating axes, then the overlap of two faces or the crossing of two edges. */
#include "geometry/patch.h"

/* One box in the frame of the other, the reference. */
typedef struct box_view {
    vec3s reference_half, half, center;
    mat3s axes;
} box_view;

typedef struct box_axis {
    float separation;
    int index; /* A face's axis, or 3 * the reference's edge axis + the other's. */
} box_axis;

static const int next_axis[] = {1, 2, 0, 1};

PT_INLINE wfloat lanes_of(vec3s v)
{
    return (wfloat){v.x, v.y, v.z, v.z};
}

PT_INLINE box_axis best_lane(wfloat separations)
{
    const wfloat best = w_highest(separations);
    return (box_axis){best[0], w_lane_of(separations, best) % 3};
}

PT_INLINE box_view reverse_view(const box_view *view)
{
    const mat3s axes = glms_mat3_transpose(view->axes);
    return (box_view){view->half, view->reference_half, glms_vec3_negate(glms_mat3_mulv(axes, view->center)), axes};
}

PT_INLINE box_axis best_face(const box_view *view)
{
    wfloat gaps = w_abs(lanes_of(view->center)) - lanes_of(view->reference_half);
    PT_UNROLL
    for (int k = 0; k < 3; ++k) {
        gaps -= w_abs(lanes_of(view->axes.col[k])) * view->half.raw[k];
    }
    return best_lane(gaps);
}

/* Lane j holds the other box's edge direction j. */
PT_INLINE box_axis best_edges(const box_view *view)
{
    const mat3s rows = glms_mat3_transpose(view->axes);
    const wfloat half = lanes_of(view->half);
    const wfloat half_next = __builtin_shufflevector(half, half, 1, 2, 0, 0);
    const wfloat half_last = __builtin_shufflevector(half, half, 2, 0, 1, 1);
    box_axis best = {-FLT_MAX, 0};
    PT_UNROLL
    for (int i = 0; i < 3; ++i) {
        const int u = next_axis[i], v = next_axis[i + 1];
        const wfloat along = w_abs(lanes_of(rows.col[i])), du = lanes_of(rows.col[u]), dv = lanes_of(rows.col[v]);
        const wfloat spread = (w_abs(dv) * view->reference_half.raw[u] + w_abs(du) * view->reference_half.raw[v]) +
                              (half_next * __builtin_shufflevector(along, along, 2, 0, 1, 1) +
                               half_last * __builtin_shufflevector(along, along, 1, 2, 0, 0));
        const wfloat gap = w_abs(du * view->center.raw[v] - dv * view->center.raw[u]) - spread;
        const wfloat squared = du * du + dv * dv;
        const box_axis found =
            best_lane(w_select(squared > 1e-6F, gap / w_sqrt(w_max(squared, w_splat(1e-6F))), w_splat(-FLT_MAX)));
        best.index = found.separation > best.separation ? 3 * i + found.index : best.index;
        best.separation = pt_max(found.separation, best.separation);
    }
    return best;
}

/* A face as the points center + a first + b second, for a and b from -1 to 1. */
typedef struct quad {
    vec3s center, first, second;
} quad;

/* Narrows the part of each edge, start + t step, that lies within `limit` of zero. */
PT_INLINE void clip_to_slab(wfloat start, wfloat step, float limit, wfloat *enter, wfloat *leave)
{
    const wfloat rate = 1.0F / w_select(w_abs(step) > 1e-12F * limit, step, w_splat(1e-12F * limit));
    const wfloat one = (-limit - start) * rate, other = (limit - start) * rate;
    *enter = w_max(*enter, w_min(one, other));
    *leave = w_min(*leave, w_max(one, other));
}

/* The overlap of a face with the rectangle of half sides x and y. The rectangle counts as `slack`
 * wider, so that flush sides do not flicker between inside and out. */
PT_INLINE void clip_quad(const quad *face, float x, float y, float slack, float ceiling, uint32_t feature,
                         pt_patch *patch)
{
    const wfloat sign_x = {1, -1, -1, 1}, sign_y = {1, 1, -1, -1};
    const wvec3 first = w3_splat(face->first), second = w3_splat(face->second);
    const wvec3 corners = w3_add_scaled(w3_add_scaled(w3_splat(face->center), first, sign_x), second, sign_y);
    const wvec3 steps = w3_add_scaled(w3_scale(first, (wfloat){-2, 0, 2, 0}), second, (wfloat){0, -2, 0, 2});
    const wfloat limit_x = w_splat(x), limit_y = w_splat(y);
    wfloat enter = w_splat(0), leave = w_splat(1);
    clip_to_slab(corners.x, steps.x, x + slack, &enter, &leave);
    clip_to_slab(corners.y, steps.y, y + slack, &enter, &leave);
    wvec3 ends[2] = {w3_add_scaled(corners, steps, enter), w3_add_scaled(corners, steps, leave)};
    PT_UNROLL
    for (int i = 0; i < 2; ++i) {
        ends[i].x = w_clamp(ends[i].x, -limit_x, limit_x);
        ends[i].y = w_clamp(ends[i].y, -limit_y, limit_y);
    }
    pt_patch_add(patch, ends[0], (enter <= leave) & (ends[0].z <= ceiling), feature);
    if (!w_bits((enter > 0) | (leave < 1))) {
        return;
    }
    pt_patch_add(patch, ends[1], (enter < leave) & (leave < 1) & (ends[1].z <= ceiling), feature + 4);

    const wfloat dx = sign_x * (x + slack) - face->center.x, dy = sign_y * (y + slack) - face->center.y;
    const float scale = 1 / (face->first.x * face->second.y - face->first.y * face->second.x);
    const wfloat a = (dx * second.y - dy * second.x) * scale, b = (dy * first.x - dx * first.y) * scale;
    const wvec3 covered = {sign_x * x, sign_y * y, face->center.z + (a * first.z + b * second.z)};
    pt_patch_add(patch, covered, (w_abs(a) < 1) & (w_abs(b) < 1) & (covered.z <= ceiling), feature + 8);
}

/* Adds the points where the reference's face on `axis` meets the face most opposed to it. */
static void touch_faces(const box_view *view, int axis, float tolerance, float reach, uint32_t feature,
                        pt_manifold *manifold)
{
    const int u = next_axis[axis], v = next_axis[axis + 1];
    const float side = pt_sign(view->center.raw[axis]), top = view->reference_half.raw[axis];
    vec3s spans[3], slopes;
    PT_UNROLL
    for (int k = 0; k < 3; ++k) {
        const float *direction = view->axes.raw[k];
        slopes.raw[k] = side * direction[axis];
        spans[k] = glms_vec3_scale(pt_vec3(direction[u], direction[v], slopes.raw[k]), view->half.raw[k]);
    }
    const int opposed = pt_largest_axis(pt_vec3_abs(slopes));
    const vec3s center = pt_vec3(view->center.raw[u], view->center.raw[v], fabsf(view->center.raw[axis]) - top);
    const quad face = {pt_add_scaled(center, spans[opposed], -pt_sign(slopes.raw[opposed])), spans[next_axis[opposed]],
                       spans[next_axis[opposed + 1]]};
    feature |= (uint32_t)(axis * 2 + (side < 0)) << 8U | (uint32_t)(opposed * 2 + (slopes.raw[opposed] < 0)) << 4U;
    const float cosine = fabsf(manifold->normal.raw[axis]);
    pt_patch patch;
    patch.count = 0;
    clip_quad(&face, view->reference_half.raw[u], view->reference_half.raw[v], 4 * tolerance, reach, feature, &patch);
    pt_patch_reduce(&patch, tolerance);
    for (uint32_t i = 0; i < patch.count; ++i) {
        pt_manifold_point *point = &manifold->points[i];
        point->on_b.raw[u] = patch.places[i].x;
        point->on_b.raw[v] = patch.places[i].y;
        point->on_b.raw[axis] = side * (top + patch.places[i].z);
        point->separation = pt_max(patch.places[i].z * cosine, manifold->distance);
        point->feature = patch.features[i];
    }
    manifold->count = patch.count;
}

/* The middle of the edge along `axis` that lies furthest along `direction`. */
static vec3s extreme_edge(vec3s half, vec3s direction, int axis, uint32_t *feature)
{
    for (int k = 0; k < 3; ++k) {
        half.raw[k] = k == axis ? 0 : copysignf(half.raw[k], direction.raw[k]);
        *feature = *feature << 1U | (half.raw[k] < 0);
    }
    return half;
}

static void touch_edges(const box_view *view, int edges, pt_manifold *manifold)
{
    const int i = edges / 3, j = edges % 3;
    uint32_t feature = 0x100U + (uint32_t)edges;
    const vec3s down = glms_vec3_negate(glms_mat3_mulv(glms_mat3_transpose(view->axes), manifold->normal));
    const vec3s middle = glms_mat3_mulv(view->axes, extreme_edge(view->half, down, j, &feature));
    const pt_segment crossing = {glms_vec3_add(view->center, middle), view->axes.col[j], view->half.raw[j]};
    pt_segment edge = {.center = extreme_edge(view->reference_half, manifold->normal, i, &feature),
                       .half = view->reference_half.raw[i]};
    edge.axis.raw[i] = 1;
    pt_touch_crossing(manifold, &edge, &crossing, feature << 8U);
}

/* The manifold in the reference's frame, given its best face and the best pair of edges. */
static void touch_reference(const box_view *view, box_axis face, box_axis edges, float tolerance, float reach,
                            uint32_t feature, pt_manifold *manifold)
{
    const bool crossed = edges.separation > face.separation + tolerance;
    vec3s normal = PT_VEC3_ZERO;
    normal.raw[crossed ? edges.index / 3 : face.index] = 1;
    if (crossed) {
        normal = pt_unit_or(glms_vec3_cross(normal, view->axes.col[edges.index % 3]), normal);
    }
    normal = glms_vec3_scale(normal, pt_sign(glms_vec3_dot(normal, view->center)));
    if (!pt_begin_manifold(manifold, normal, crossed ? edges.separation : face.separation, reach)) {
        return;
    }
    /* Edges that cross almost in a face belong to boxes that are settling flat, which one point would rock. */
    if (normal.raw[face.index] * pt_sign(view->center.raw[face.index]) > PT_FLAT_COSINE) {
        touch_faces(view, face.index, tolerance, reach, feature, manifold);
    }
    if (!manifold->count && crossed) {
        touch_edges(view, edges.index, manifold);
    }
}

/* A's face is preferred. */
static void collide_ordered(const pt_shape *a, const pt_transform *pose_a, const pt_shape *b,
                            const pt_transform *pose_b, float tolerance, float reach, pt_manifold *manifold)
{
    const pt_transform local = pt_transform_in(*pose_a, *pose_b);
    const box_view view = {a->half_extents, b->half_extents, local.position, pt_quat_matrix(local.rotation)};
    const box_view reversed = reverse_view(&view);

    const box_axis face_a = best_face(&view), face_b = best_face(&reversed);
    box_axis edges = {-FLT_MAX, 0};
    if (pt_max(face_a.separation, face_b.separation) <= reach) {
        edges = best_edges(&view);
    }
    if (face_b.separation > face_a.separation + tolerance) {
        edges.index = edges.index % 3 * 3 + edges.index / 3;
        touch_reference(&reversed, face_b, edges, tolerance, reach, 0x1000, manifold);
        pt_place_manifold(manifold, pose_b);
        pt_flip_manifold(manifold);
    } else {
        touch_reference(&view, face_a, edges, tolerance, reach, 0, manifold);
        pt_place_manifold(manifold, pose_a);
    }
}

void pt_collide_boxes(const pt_shape *a, const pt_transform *pose_a, const pt_shape *b, const pt_transform *pose_b,
                      float reach, pt_manifold *manifold)
{
    const float tolerance = PT_TOUCH_TOLERANCE * glms_vec3_min(glms_vec3_minv(a->half_extents, b->half_extents));
    /* The slightest tilt of a small box's face would rule it out against a wide floor, so the larger leads. */
    if (glms_vec3_norm2(b->half_extents) > glms_vec3_norm2(a->half_extents)) {
        collide_ordered(b, pose_b, a, pose_a, tolerance, reach, manifold);
        pt_flip_manifold(manifold);
    } else {
        collide_ordered(a, pose_a, b, pose_b, tolerance, reach, manifold);
    }
    if (pt_manifold_misses(manifold, tolerance, reach)) {
        pt_collide_nearest(a, pose_a, b, pose_b, reach, manifold);
    }
}
