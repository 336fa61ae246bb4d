/* Where a segment comes nearest a box about the origin, without iteration. */
#ifndef PT_GEOMETRY_BOX_SEGMENT_H
#define PT_GEOMETRY_BOX_SEGMENT_H

#include "geometry/four.h"
#include "geometry/segment.h"

/* From the nearest point of the box to `point`. */
PT_INLINE vec3s pt_beyond_box(vec3s point, vec3s half)
{
    return pt_vec3(point.x - pt_clamp(point.x, -half.x, half.x), point.y - pt_clamp(point.y, -half.y, half.y),
                   point.z - pt_clamp(point.z, -half.z, half.z));
}

/* Half the slope of the squared distance to the box, at four places along the segment. */
PT_INLINE wfloat pt_distance_slope(const pt_segment *core, vec3s half, wfloat t)
{
    const wvec3 axis = w3_splat(core->axis), p = w3_add_scaled(w3_splat(core->center), axis, t), h = w3_splat(half);
    const wvec3 inside = {w_clamp(p.x, -h.x, h.x), w_clamp(p.y, -h.y, h.y), w_clamp(p.z, -h.z, h.z)};
    return w3_dot(axis, w3_sub(p, inside));
}

/* Where the segment's line enters and leaves each of the box's three slabs. */
typedef struct pt_slab_crossings {
    wfloat enter, leave;
} pt_slab_crossings;

PT_INLINE pt_slab_crossings pt_cross_slabs(const pt_segment *core, vec3s half)
{
    const wfloat axis = {core->axis.x, core->axis.y, core->axis.z, 1}, extent = {half.x, half.y, half.z, core->half};
    const wfloat center = {core->center.x, core->center.y, core->center.z, 0};
    const wfloat rate = 1.0F / w_select(w_abs(axis) > 1e-12F, axis, w_splat(1e-12F)), end = w_splat(core->half);
    const wfloat one = (-extent - center) * rate, other = (extent - center) * rate;
    return (pt_slab_crossings){w_clamp(w_min(one, other), -end, end), w_clamp(w_max(one, other), -end, end)};
}

/* The slope only rises, and is straight between crossings, so its zero lies between two of them. */
PT_INLINE float pt_nearest_to_box(const pt_segment *core, vec3s half, pt_slab_crossings at)
{
    const wfloat first = pt_distance_slope(core, half, at.enter), second = pt_distance_slope(core, half, at.leave);
    const wfloat end = w_splat(core->half), huge = w_splat(FLT_MAX / 4);
    const wint falls_first = first < 0, falls_second = second < 0;
    const float low =
        w_highest(w_max(w_select(falls_first, at.enter, -end), w_select(falls_second, at.leave, -end)))[0];
    const float high = w_lowest(w_min(w_select(falls_first, end, at.enter), w_select(falls_second, end, at.leave)))[0];
    const float fall = w_highest(w_max(w_select(falls_first, first, -huge), w_select(falls_second, second, -huge)))[0];
    const float rise = w_lowest(w_min(w_select(falls_first, huge, first), w_select(falls_second, huge, second)))[0];
    return low + (high - low) * (fall / (fall - rise));
}

#endif
