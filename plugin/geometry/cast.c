#include "geometry/cast.h"

#include "geometry/distance.h"

#define MAX_ADVANCES 32

/* Distance is convex along a straight path, so Newton's method from the start never passes the impact. */
static bool advance(pt_shape_pair *pair, vec3s travel, float limit, pt_nearest *nearest, float *fraction)
{
    const vec3s start = pair->frame.origin;
    const float tolerance = PT_CAST_TOLERANCE * pt_pair_size(pair);
    const float least_closing = 1e-5F * glms_vec3_max(pt_vec3_abs(travel));
    *fraction = 0;
    *nearest = pt_pair_distance(pair);
    if (nearest->distance < -tolerance) {
        return true;
    }
    for (int i = 0; i < MAX_ADVANCES; ++i) {
        const float closing = -glms_vec3_dot(nearest->normal, travel);
        if (nearest->distance <= tolerance && i > 0) {
            break;
        }
        if (closing <= least_closing) {
            return false;
        }
        /* Aiming short keeps flat shapes apart, where their normal is certain and cheap. */
        const float next = *fraction + (nearest->distance - 0.5F * tolerance) / closing;
        if (nearest->distance <= tolerance || next <= *fraction) {
            break;
        }
        if (next > limit) {
            return false;
        }
        *fraction = next;
        pair->frame.origin = pt_add_scaled(start, travel, next);
        *nearest = pt_pair_distance(pair);
    }
    return true;
}

static bool starts_behind(const pt_shape_pair *pair)
{
    if (pair->a->type != PT_SHAPE_TRIANGLE || pair->a->triangle->two_sided) {
        return false;
    }
    const vec3s front = pt_triangle_normal(pair->a->triangle);
    const vec3s center = pt_frame_point(&pair->frame, pt_shape_center(pair->b));
    return glms_vec3_dot(front, glms_vec3_sub(center, pair->a->triangle->vertices[0])) < 0;
}

bool pt_cast_shape(const pt_shape *mover, const pt_transform *start, vec3s travel, const pt_shape *target,
                   const pt_transform *pose, float limit, pt_impact *impact)
{
    /* Seen from a mover that leads, the target comes the other way. */
    const bool swapped = pt_shape_leads(mover, target);
    const pt_frame frame = pt_frame_of(swapped ? *start : *pose);
    pt_shape_pair pair =
        swapped ? pt_pair_shapes(mover, start, target, pose) : pt_pair_shapes(target, pose, mover, start);
    const float sign = swapped ? -1.0F : 1.0F;
    pt_nearest nearest;
    float fraction = 0;
    if (starts_behind(&pair) ||
        !advance(&pair, glms_vec3_scale(pt_frame_unrotate(&frame, travel), sign), limit, &nearest, &fraction)) {
        return false;
    }
    const vec3s point = pt_frame_point(&frame, swapped ? nearest.on_b : nearest.on_a);
    *impact = (pt_impact){fraction, pt_add_scaled(point, travel, swapped ? fraction : 0),
                          glms_vec3_scale(glms_mat3_mulv(frame.axes, nearest.normal), sign)};
    return true;
}
