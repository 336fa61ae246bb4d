#include "geometry/box_segment.h"
#include "geometry/gjk.h"
#include "geometry/hull.h"

static pt_nearest above_plane(vec3s on_b, vec3s normal, float height)
{
    return (pt_nearest){pt_add_scaled(on_b, normal, -height), on_b, normal, height};
}

/* False if the points are too near, for the pair's radii, to tell the direction. */
PT_INLINE bool between_points(const pt_shape_pair *pair, vec3s on_a, vec3s on_b, pt_nearest *nearest)
{
    const vec3s offset = glms_vec3_sub(on_b, on_a);
    const float length = glms_vec3_norm(offset);
    *nearest = (pt_nearest){on_a, on_b, glms_vec3_scale(offset, 1 / pt_max(length, FLT_MIN)), length};
    return length > 0.01F * (pair->a->radius + pair->b->radius);
}

/* The nearest points of a segment and the three edges start + t step. */
static bool segment_to_edges(const pt_shape_pair *pair, const pt_segment *core, wvec3 starts, wvec3 steps,
                             pt_nearest *nearest)
{
    const wvec3 axis = w3_splat(core->axis), offset = w3_sub(w3_splat(core->center), starts);
    const wvec3 across = w3_cross(steps, axis);
    const wfloat zero = w_splat(0), one = w_splat(1), half = w_splat(core->half);
    wfloat t = w_clamp(w3_dot(w3_cross(offset, axis), across) * w_inverse(w3_dot(across, across)), zero, one);
    const wfloat s = w_clamp(w3_dot(w3_sub(w3_scale(steps, t), offset), axis), -half, half);
    const wvec3 on_core = w3_add_scaled(offset, axis, s);
    t = w_clamp(w3_dot(on_core, steps) * w_inverse(w3_dot(steps, steps)), zero, one);
    const wvec3 on_edge = w3_scale(steps, t), gap = w3_sub(on_core, on_edge);
    const wfloat squared = w3_dot(gap, gap);
    const int lane = w_lane_of(squared, w_lowest(squared));
    return between_points(pair, w3_lane(w3_add(starts, on_edge), lane), pt_segment_at(core, s[lane]), nearest);
}

/* False if the segment meets the triangle. */
static bool triangle_to_segment(const pt_shape_pair *pair, const pt_segment *core, pt_nearest *nearest)
{
    const vec3s *v = pair->a->triangle->vertices, front = pt_triangle_normal(pair->a->triangle);
    const wvec3 starts = {
        {v[0].x, v[1].x, v[2].x, v[0].x}, {v[0].y, v[1].y, v[2].y, v[0].y}, {v[0].z, v[1].z, v[2].z, v[0].z}};
    const wvec3 ends = {
        {v[1].x, v[2].x, v[0].x, v[1].x}, {v[1].y, v[2].y, v[0].y, v[1].y}, {v[1].z, v[2].z, v[0].z, v[1].z}};
    const wvec3 steps = w3_sub(ends, starts), outward = w3_cross(steps, w3_splat(front));
    const float middle = glms_vec3_dot(front, glms_vec3_sub(core->center, v[0]));
    const vec3s normal = glms_vec3_scale(front, pt_sign(middle));
    const float slope = glms_vec3_dot(normal, core->axis), height = fabsf(middle) - fabsf(slope) * core->half;
    /* Where it comes nearest the plane: at its lower end, or where it passes through. */
    const vec3s lowest = pt_segment_at(core, height >= 0 ? -pt_sign(slope) * core->half : -fabsf(middle) / slope);
    if (w_bits(w3_dot(outward, w3_sub(w3_splat(lowest), starts)) > 0)) {
        return segment_to_edges(pair, core, starts, steps, nearest);
    }
    *nearest = above_plane(lowest, normal, height);
    return height >= 0;
}

static pt_nearest cylinder_to_point(vec3s half, vec3s point)
{
    const vec3s flat = pt_vec3(point.x, 0, point.z), outward = pt_unit_or(flat, pt_vec3(1, 0, 0));
    const vec3s up = pt_vec3(0, pt_sign(point.y), 0);
    const float side = glms_vec3_norm(flat) - half.x, cap = fabsf(point.y) - half.y;
    if (side <= 0 || cap <= 0) {
        return above_plane(point, side > cap ? outward : up, pt_max(side, cap));
    }
    const vec3s offset = pt_add_scaled(glms_vec3_scale(outward, side), up, cap);
    return above_plane(point, pt_unit_or(offset, up), glms_vec3_norm(offset));
}

/* The closed forms for a sphere or capsule B. False where there is none. */
static bool round_distance(const pt_shape_pair *pair, pt_nearest *nearest)
{
    const pt_segment core = {pair->frame.origin, pair->frame.axes.col[1], pair->b->half_extents.y};
    if (pair->a->type == PT_SHAPE_TRIANGLE) {
        return triangle_to_segment(pair, &core, nearest);
    }
    if (pair->a->type <= PT_SHAPE_CAPSULE) {
        const pt_segment own = {PT_VEC3_ZERO, pt_vec3(0, 1, 0), pair->a->half_extents.y};
        const vec3s on_b = pt_segment_at(&core, pt_segments_nearest(&own, &core));
        return between_points(pair, pt_segment_at(&own, pt_segment_nearest(&own, on_b)), on_b, nearest);
    }
    if (pair->a->type == PT_SHAPE_BOX) {
        const vec3s half = pair->a->half_extents;
        const vec3s on_b = pt_segment_at(&core, pt_nearest_to_box(&core, half, pt_cross_slabs(&core, half)));
        return between_points(pair, glms_vec3_minv(glms_vec3_maxv(on_b, glms_vec3_negate(half)), half), on_b, nearest);
    }
    if (pair->a->type == PT_SHAPE_CYLINDER && pair->b->type == PT_SHAPE_SPHERE) {
        *nearest = cylinder_to_point(pair->a->half_extents, core.center);
        return true;
    }
    return false;
}

pt_nearest pt_pair_distance(const pt_shape_pair *pair)
{
    const vec3s up = pt_vec3(0, 1, 0);
    pt_nearest nearest;
    if (pair->b->type == PT_SHAPE_PLANE) {
        return (pt_nearest){.normal = up, .distance = FLT_MAX};
    }
    if (pair->a->type == PT_SHAPE_PLANE) {
        const vec3s lowest = pt_pair_lowest(pair, up);
        nearest = above_plane(lowest, up, lowest.y);
    } else if (pair->b->type > PT_SHAPE_CAPSULE || !round_distance(pair, &nearest)) {
        nearest = pt_core_distance(pair);
    }
    nearest.on_a = pt_add_scaled(nearest.on_a, nearest.normal, pair->a->radius);
    nearest.on_b = pt_add_scaled(nearest.on_b, nearest.normal, -pair->b->radius);
    nearest.distance -= pair->a->radius + pair->b->radius;
    return nearest;
}

pt_nearest pt_distance(const pt_shape *a, const pt_transform *pose_a, const pt_shape *b, const pt_transform *pose_b)
{
    if (pt_shape_leads(b, a)) {
        const pt_nearest other = pt_distance(b, pose_b, a, pose_a);
        return (pt_nearest){other.on_b, other.on_a, glms_vec3_negate(other.normal), other.distance};
    }
    const pt_shape_pair pair = pt_pair_shapes(a, pose_a, b, pose_b);
    const pt_nearest local = pt_pair_distance(&pair);
    const pt_frame frame = pt_frame_of(*pose_a);
    return (pt_nearest){pt_frame_point(&frame, local.on_a), pt_frame_point(&frame, local.on_b),
                        glms_mat3_mulv(frame.axes, local.normal), local.distance};
}

static bool hull_contains(const pt_shape *shape, vec3s point)
{
    const pt_polytope *hull = &pt_hull_of(shape)->polytope;
    const wvec3 unscaled = w3_splat(glms_vec3_div(point, shape->scale));
    wint outside = {0};
    for (uint32_t i = 0; i < pt_block_count(hull->face_count); ++i) {
        outside |= w3_dot(hull->plane_blocks[i].vector, unscaled) > hull->plane_blocks[i].offset;
    }
    return !w_bits(outside);
}

bool pt_shape_contains(const pt_shape *shape, vec3s point)
{

    switch (shape->type) {
    case PT_SHAPE_CYLINDER:
        return cylinder_to_point(shape->half_extents, point).distance <= 0;
    case PT_SHAPE_HULL:
        return hull_contains(shape, point);
    case PT_SHAPE_PLANE:
        return point.y <= 0;
    case PT_SHAPE_TRIANGLE:
        return false;
    default:
        return glms_vec3_norm2(pt_beyond_box(point, shape->half_extents)) <= shape->radius * shape->radius;
    }
}
