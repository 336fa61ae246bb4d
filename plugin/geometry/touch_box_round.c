/* A box against a sphere or a capsule, worked out in the box's frame. */
#include "geometry/box_segment.h"
#include "geometry/touch.h"

PT_INLINE vec3s face_normal(int axis, vec3s toward)
{
    static const vec3s units[] = {{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}};
    return glms_vec3_scale(units[axis], pt_sign(toward.raw[axis]));
}

void pt_collide_box_sphere(const pt_shape *a, const pt_transform *pose_a, const pt_shape *b, const pt_transform *pose_b,
                           float reach, pt_manifold *manifold)
{
    const vec3s center = pt_untransform_point(*pose_a, pose_b->position), out = pt_beyond_box(center, a->half_extents);
    float gap = glms_vec3_norm(out);
    vec3s normal;
    if (gap > 1e-6F * b->radius) {
        normal = glms_vec3_scale(out, 1 / gap);
    } else {
        const vec3s gaps = glms_vec3_sub(pt_vec3_abs(center), a->half_extents);
        normal = face_normal(pt_largest_axis(gaps), center);
        gap = glms_vec3_max(gaps);
    }
    if (pt_begin_manifold(manifold, pt_rotate(pose_a->rotation, normal), gap - b->radius, reach)) {
        pt_add_point(manifold, pt_add_scaled(pose_b->position, manifold->normal, -b->radius), manifold->distance, 0);
    }
}

/* For a segment that enters the box: improves on the best face with the axes across the box's edges. */
static void separate_by_edges(const pt_segment *core, vec3s half, float tolerance, vec3s *normal, float *gap, float *t)
{
    float best = *gap + tolerance;
    for (int k = 0; k < 3; ++k) {
        pt_segment edge = {.half = half.raw[k]};
        edge.axis.raw[k] = 1;
        vec3s across = glms_vec3_cross(edge.axis, core->axis);
        const float length = glms_vec3_norm(across);
        if (length < 1e-3F) {
            continue;
        }
        across = glms_vec3_scale(across, pt_sign(glms_vec3_dot(across, core->center)) / length);
        const float separation = glms_vec3_dot(across, core->center) - glms_vec3_dot(pt_vec3_abs(across), half);
        if (separation > best) {
            best = *gap = separation;
            *normal = across;
            edge.center = glms_vec3_mul(half, glms_vec3_sign(across));
            *t = pt_segments_nearest(&edge, core);
        }
    }
}

/* Adds the points of a capsule that lies on a face or along an edge, or else its one nearest point. */
PT_INLINE void add_capsule_points(pt_manifold *manifold, const pt_segment *core, float radius, vec3s half,
                                  pt_slab_crossings at, float t, float reach)
{
    const vec3s normal = pt_vec3_abs(manifold->normal), direction = pt_vec3_abs(core->axis);
    const int face = pt_largest_axis(normal), edge = pt_largest_axis(direction);
    pt_station ends[2];
    if (normal.raw[face] > PT_FLAT_COSINE) {
        const wint across = (wint){0, 1, 2, 3} != face;
        ends[0].t = w_highest(w_select(across, at.enter, w_splat(-core->half)))[0];
        ends[1].t = w_lowest(w_select(across, at.leave, w_splat(core->half)))[0];
        const float up = manifold->normal.raw[face];
        const float middle = up * core->center.raw[face] - fabsf(up) * half.raw[face] - radius;
        for (int i = 0; i < 2; ++i) {
            ends[i].separation = middle + up * core->axis.raw[face] * ends[i].t;
        }
    } else if (direction.raw[edge] > PT_FLAT_COSINE && manifold->distance > -radius) {
        ends[0].t = at.enter[edge];
        ends[1].t = at.leave[edge];
        for (int i = 0; i < 2; ++i) {
            ends[i].separation = glms_vec3_norm(pt_beyond_box(pt_segment_at(core, ends[i].t), half)) - radius;
        }
    } else {
        pt_add_nearest(manifold, core, radius, t);
        return;
    }
    pt_add_stretch(manifold, core, radius, t, ends[0], ends[1], reach);
}

void pt_collide_box_capsule(const pt_shape *a, const pt_transform *pose_a, const pt_shape *b,
                            const pt_transform *pose_b, float reach, pt_manifold *manifold)
{
    const pt_transform local = pt_transform_in(*pose_a, *pose_b);
    const pt_segment core = {local.position, pt_axis_y(local.rotation), b->half_extents.y};
    const vec3s half = a->half_extents;
    const vec3s gaps = glms_vec3_sub(pt_add_scaled(pt_vec3_abs(core.center), pt_vec3_abs(core.axis), -core.half), half);
    const int face = pt_largest_axis(gaps);
    vec3s normal = face_normal(face, core.center);
    float gap = glms_vec3_max(gaps);
    if (pt_begin_manifold(manifold, normal, gap - b->radius, reach)) {
        const pt_slab_crossings at = pt_cross_slabs(&core, half);
        float t = -pt_sign(glms_vec3_dot(normal, core.axis)) * core.half;
        /* Nothing is nearer than a lowest end that stands over the face. */
        if (gap <= 0 || glms_vec3_norm2(pt_beyond_box(pt_segment_at(&core, t), half)) > gap * gap * 1.00001F) {
            const float nearest = pt_nearest_to_box(&core, half, at);
            const vec3s out = pt_beyond_box(pt_segment_at(&core, nearest), half);
            const float length = glms_vec3_norm(out);
            if (length > 0.01F * b->radius) {
                normal = glms_vec3_scale(out, 1 / length);
                gap = length;
                t = nearest;
            } else {
                separate_by_edges(&core, half, PT_TOUCH_TOLERANCE * b->radius, &normal, &gap, &t);
            }
        }
        if (pt_begin_manifold(manifold, normal, gap - b->radius, reach)) {
            add_capsule_points(manifold, &core, b->radius, half, at, t, reach);
        }
    }
    pt_place_manifold(manifold, pose_a);
}
