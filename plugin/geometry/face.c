/* Clips one face against another. */
#include "geometry/patch.h"

#define LANE_NUMBERS ((wint){0, 1, 2, 3})

void pt_polytope_face(const pt_polytope *polytope, uint32_t index, pt_face *face)
{
    const uint8_t *vertices = polytope->face_vertices + polytope->face_starts[index];
    face->id = index;
    face->count = polytope->face_starts[index + 1] - polytope->face_starts[index];
    face->normal = pt_row_vector(polytope->planes[index]);
    face->radius = 0;
    for (uint32_t i = 0; i < face->count; ++i) {
        face->points[i] = polytope->vertices[vertices[i]];
    }
}

void pt_place_face(pt_face *face, const pt_frame *frame)
{
    const wfloat x = pt_row(frame->axes.col[0]), y = pt_row(frame->axes.col[1]), z = pt_row(frame->axes.col[2]);
    const wfloat origin = pt_row(frame->origin);
    face->normal = glms_mat3_mulv(frame->axes, face->normal);
    for (uint32_t i = 0; i < face->count; ++i) {
        const wfloat p = face->points[i];
        face->points[i] = origin + (x * p[0] + y * p[1] + z * p[2]);
    }
}

/* A face in the patch's frame: each lane is a vertex and the step to the next. Spare lanes repeat vertices. */
typedef struct outline {
    uint32_t count;
    wvec3 starts[PT_MAX_HULL_VERTICES / 4], steps[PT_MAX_HULL_VERTICES / 4];
} outline;

PT_INLINE void trace_outline(const pt_face *face, const pt_frame *frame, outline *result)
{
    const wmat3 axes = wm_splat(&frame->axes);
    const wfloat origin = pt_row(frame->origin);
    result->count = face->count;
    for (uint32_t i = 0; i < face->count; i += 4) {
        wfloat p[5];
        PT_UNROLL
        for (uint32_t k = 0; k < 5; ++k) {
            p[k] = face->points[i + k < face->count ? i + k : 0] - origin;
        }
        const wvec3 starts = wm_mul_transposed(axes, pt_block_of(p[0], p[1], p[2], p[3]).vector);
        result->starts[i / 4] = starts;
        result->steps[i / 4] = w3_sub(wm_mul_transposed(axes, pt_block_of(p[1], p[2], p[3], p[4]).vector), starts);
    }
}

/* The line of an outline's edge. The height is positive to its right, and `slack` is in the same measure. */
typedef struct side_line {
    float x, y, offset, slack;
} side_line;

PT_INLINE side_line side_of(const outline *face, uint32_t edge, float slack)
{
    const vec3s start = w3_lane(face->starts[edge / 4], (int)(edge % 4)),
                step = w3_lane(face->steps[edge / 4], (int)(edge % 4));
    return (side_line){step.y, -step.x, step.y * start.x - step.x * start.y,
                       slack * pt_max(fabsf(step.x), fabsf(step.y))};
}

/* Adds the ends of the incident edges' parts inside the reference. False if nothing was cut off. */
PT_INLINE bool add_edges(pt_patch *patch, const outline *reference, const outline *incident, float slack, float ceiling)
{
    const uint32_t side_count = reference->count > 2 ? reference->count : 0;
    wint cut = {0};
    for (uint32_t i = 0; i < incident->count; i += 4) {
        const wvec3 starts = incident->starts[i / 4], steps = incident->steps[i / 4];
        wfloat enter = w_splat(0), leave = w_splat(1);
        for (uint32_t k = 0; k < side_count; ++k) {
            const side_line side = side_of(reference, k, slack);
            const wfloat depth = (side.offset + side.slack) - (starts.x * side.x + starts.y * side.y);
            const wfloat rate = steps.x * side.x + steps.y * side.y, t = depth / w_select(rate == 0, w_splat(1), rate);
            enter = w_max(enter, w_where(rate < 0, t));
            leave = w_min(leave, w_select((rate > 0) | ((rate == 0) & (depth < 0)), t, w_splat(1)));
        }
        const wint real = LANE_NUMBERS < (int32_t)(incident->count - i), kept = real & (enter <= leave);
        const wvec3 first = w3_add_scaled(starts, steps, enter), last = w3_add_scaled(starts, steps, leave);
        pt_patch_add(patch, first, kept & (first.z <= ceiling), i);
        /* A segment's two edges each start at one of its ends. */
        if (incident->count > 2) {
            pt_patch_add(patch, last, kept & (leave < 1) & (last.z <= ceiling), 0x100 + i);
        }
        cut |= real & ((enter > 0) | (leave < 1));
    }
    return w_bits(cut);
}

/* Adds the reference's vertices that the incident face covers, which runs clockwise from here. */
PT_INLINE void add_covered(pt_patch *patch, const outline *reference, const outline *incident, vec3s normal,
                           float slack, float ceiling)
{
    const vec3s anchor = w3_lane(incident->starts[0], 0);
    const float slope_x = -normal.x / normal.z, slope_y = -normal.y / normal.z;
    for (uint32_t i = 0; i < reference->count; i += 4) {
        wvec3 corners = reference->starts[i / 4];
        corners.z = anchor.z + ((corners.x - anchor.x) * slope_x + (corners.y - anchor.y) * slope_y);
        wint covered = (LANE_NUMBERS < (int32_t)(reference->count - i)) & (corners.z <= ceiling);
        for (uint32_t k = 0; k < incident->count; ++k) {
            const side_line side = side_of(incident, k, slack);
            covered &= corners.x * side.x + corners.y * side.y > side.offset + side.slack;
        }
        pt_patch_add(patch, corners, covered, 0x200 + i);
    }
}

void pt_touch_face(pt_manifold *manifold, const pt_face *reference, const pt_face *incident, float tolerance,
                   float reach)
{
    /* The origin is under the incident face, where the points will be even if the reference is vast. */
    const vec3s up = reference->normal, across = pt_perpendicular(up), first = pt_row_vector(incident->points[0]);
    const float height = glms_vec3_dot(up, pt_row_vector(incident->points[0] - reference->points[0]));
    const pt_frame frame = {{.col = {across, glms_vec3_cross(up, across), up}}, pt_add_scaled(first, up, -height)};
    outline below, above;
    trace_outline(reference, &frame, &below);
    trace_outline(incident, &frame, &above);
    pt_patch patch;
    patch.count = 0;
    /* The reference counts as a little wider, so that flush sides do not flicker between inside and out. */
    const float slack = 2 * tolerance, ceiling = reach + incident->radius;
    if (add_edges(&patch, &below, &above, slack, ceiling) && incident->count > 2) {
        const vec3s normal = pt_frame_unrotate(&frame, incident->normal);
        if (normal.z < -0.05F) {
            add_covered(&patch, &below, &above, normal, 0.5F * slack, ceiling);
        }
    }
    pt_patch_reduce(&patch, tolerance);
    const float cosine = glms_vec3_dot(up, manifold->normal);
    for (uint32_t i = 0; i < patch.count; ++i) {
        pt_add_point(manifold,
                     pt_add_scaled(pt_frame_point(&frame, patch.places[i]), manifold->normal, -incident->radius),
                     pt_max(patch.places[i].z * cosine - incident->radius, manifold->distance),
                     reference->id << 24U | incident->id << 16U | patch.features[i]);
    }
}

void pt_touch_faces(pt_manifold *manifold, const pt_face *a, const pt_face *b, float tolerance, float reach)
{
    const float flat_a = a->count > 2 ? glms_vec3_dot(a->normal, manifold->normal) : 0;
    const float flat_b = b->count > 2 ? -glms_vec3_dot(b->normal, manifold->normal) : 0;
    if (flat_a > PT_FLAT_COSINE && flat_a + 1e-5F > flat_b) {
        pt_touch_face(manifold, a, b, tolerance, reach);
    } else if (flat_b > PT_FLAT_COSINE) {
        pt_flip_manifold(manifold);
        pt_touch_face(manifold, b, a, tolerance, reach);
        pt_flip_manifold(manifold);
        for (uint32_t i = 0; i < manifold->count; ++i) {
            manifold->points[i].feature |= 0x1000U;
        }
    }
}
