#include "geometry/cast.h"
#include "geometry/hull.h"

/* The fractions between which a line is inside a shape, and the outward direction where it enters. */
typedef struct span {
    float enter, leave;
    vec3s outward;
} span;

#define WHOLE_LINE ((span){.enter = -FLT_MAX, .leave = FLT_MAX})
#define NOWHERE ((span){.enter = FLT_MAX, .leave = -FLT_MAX})

PT_INLINE span common_span(span a, span b)
{
    return (span){pt_max(a.enter, b.enter), pt_min(a.leave, b.leave), a.enter > b.enter ? a.outward : b.outward};
}

/* For parts of one convex shape. */
PT_INLINE span joined_span(span a, span b)
{
    if (a.enter > a.leave || b.enter > b.leave) {
        return a.enter > a.leave ? b : a;
    }
    return (span){pt_min(a.enter, b.enter), pt_max(a.leave, b.leave), a.enter < b.enter ? a.outward : b.outward};
}

PT_INLINE span through_slab(int axis, float lower, float upper, vec3s origin, vec3s travel)
{
    const float start = origin.raw[axis], rate = travel.raw[axis];
    if (rate == 0) {
        return start >= lower && start <= upper ? WHOLE_LINE : NOWHERE;
    }
    const float one = (lower - start) / rate, other = (upper - start) / rate;
    span result = {.enter = pt_min(one, other), .leave = pt_max(one, other)};
    result.outward.raw[axis] = -pt_sign(rate);
    return result;
}

/* Measured from the line's nearest point to the centre, which stays precise for a distant origin. */
PT_INLINE span through_ball(float radius, vec3s origin, vec3s travel)
{
    const float squared = glms_vec3_norm2(travel);
    if (squared < FLT_MIN) {
        return glms_vec3_norm2(origin) <= radius * radius ? WHOLE_LINE : NOWHERE;
    }
    const float middle = -glms_vec3_dot(origin, travel) / squared;
    const vec3s nearest = pt_add_scaled(origin, travel, middle);
    const float spare = radius * radius - glms_vec3_norm2(nearest);
    if (spare < 0) {
        return NOWHERE;
    }
    const float half = sqrtf(spare) / sqrtf(squared);
    return (span){middle - half, middle + half, pt_add_scaled(nearest, travel, -half)};
}

PT_INLINE span through_tube(float radius, vec3s origin, vec3s travel)
{
    return through_ball(radius, pt_vec3(origin.x, 0, origin.z), pt_vec3(travel.x, 0, travel.z));
}

static span through_capsule(float radius, float half_height, vec3s origin, vec3s travel)
{
    span result = through_tube(radius, origin, travel);
    if (result.enter > result.leave) {
        return result;
    }
    result = common_span(result, through_slab(1, -half_height, half_height, origin, travel));
    for (int end = -1; end <= 1; end += 2) {
        const vec3s from_end = pt_vec3(origin.x, origin.y + (float)end * half_height, origin.z);
        result = joined_span(result, through_ball(radius, from_end, travel));
    }
    return result;
}

static span through_hull(const pt_shape *shape, vec3s origin, vec3s travel)
{
    const pt_polytope *hull = &pt_hull_of(shape)->polytope;
    const wvec3 start = w3_splat(glms_vec3_div(origin, shape->scale)),
                step = w3_splat(glms_vec3_div(travel, shape->scale));
    const wfloat huge = w_splat(FLT_MAX);
    pt_contest enter = pt_contest_begin();
    wfloat leave = huge;
    for (uint32_t i = 0; i < pt_block_count(hull->face_count); ++i) {
        const pt_block *planes = &hull->plane_blocks[i];
        const wfloat depth = planes->offset - w3_dot(planes->vector, start), rate = w3_dot(planes->vector, step);
        const wfloat t = depth / w_select(rate == 0, w_splat(1), rate);
        pt_contest_offer(&enter, w_select(rate < 0, t, -huge), i);
        leave = w_min(leave, w_select((rate > 0) | ((rate == 0) & (depth < 0)), t, huge));
    }
    span result = {.leave = w_lowest(leave)[0]};
    const uint32_t face = pt_min_u32(pt_contest_winner(&enter, &result.enter), hull->face_count - 1);
    result.outward = glms_vec3_div(pt_row_vector(hull->planes[face]), shape->scale);
    return result;
}

/* Neighbours work out their shared edge's side from the same numbers, so no ray slips between them. */
static span through_triangle(const pt_triangle *triangle, vec3s origin, vec3s travel)
{
    const vec3s a = glms_vec3_sub(triangle->vertices[0], origin), b = glms_vec3_sub(triangle->vertices[1], origin);
    const vec3s c = glms_vec3_sub(triangle->vertices[2], origin), front = pt_triangle_normal(triangle);
    const vec3s sides = pt_vec3(glms_vec3_dot(travel, glms_vec3_cross(glms_vec3_add(a, b), glms_vec3_sub(b, a))),
                                glms_vec3_dot(travel, glms_vec3_cross(glms_vec3_add(b, c), glms_vec3_sub(c, b))),
                                glms_vec3_dot(travel, glms_vec3_cross(glms_vec3_add(c, a), glms_vec3_sub(a, c))));
    const float rate = glms_vec3_dot(front, travel);
    if (rate < 0 ? glms_vec3_max(sides) > 0 : (rate == 0 || !triangle->two_sided || glms_vec3_min(sides) < 0)) {
        return NOWHERE;
    }
    const float fraction = glms_vec3_dot(front, a) / rate;
    return (span){fraction, fraction, glms_vec3_scale(front, -pt_sign(rate))};
}

static span through_shape(const pt_shape *shape, vec3s origin, vec3s travel)
{
    const vec3s half = shape->half_extents;
    switch (shape->type) {
    case PT_SHAPE_SPHERE:
        return through_ball(shape->radius, origin, travel);
    case PT_SHAPE_CAPSULE:
        return through_capsule(shape->radius, half.y, origin, travel);
    case PT_SHAPE_BOX:
        return common_span(common_span(through_slab(0, -half.x, half.x, origin, travel),
                                       through_slab(1, -half.y, half.y, origin, travel)),
                           through_slab(2, -half.z, half.z, origin, travel));
    case PT_SHAPE_CYLINDER:
        return common_span(through_tube(half.x, origin, travel), through_slab(1, -half.y, half.y, origin, travel));
    case PT_SHAPE_HULL:
        return through_hull(shape, origin, travel);
    case PT_SHAPE_PLANE:
        return through_slab(1, -INFINITY, 0, origin, travel);
    default:
        return through_triangle(shape->triangle, origin, travel);
    }
}

bool pt_cast_ray(const pt_shape *shape, vec3s origin, vec3s travel, float limit, pt_impact *impact)
{
    const span inside = through_shape(shape, origin, travel);
    const float fraction = pt_max(inside.enter, 0);
    if (!(fraction <= inside.leave && fraction <= limit)) {
        return false;
    }
    *impact = (pt_impact){fraction, pt_add_scaled(origin, travel, fraction),
                          inside.enter < 0 ? PT_VEC3_ZERO : pt_unit_or(inside.outward, PT_VEC3_ZERO)};
    return true;
}
