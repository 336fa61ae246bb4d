/* Tests of four bounds at once. */
#ifndef PT_GEOMETRY_BOUNDS_LANES_H
#define PT_GEOMETRY_BOUNDS_LANES_H

#include "geometry/bvh.h"
#include "geometry/four.h"

typedef struct pt_wide_bounds {
    wvec3 lower, upper;
} pt_wide_bounds;

PT_INLINE wvec3 w3_min(wvec3 a, wvec3 b)
{
    return (wvec3){w_min(a.x, b.x), w_min(a.y, b.y), w_min(a.z, b.z)};
}

PT_INLINE wvec3 w3_max(wvec3 a, wvec3 b)
{
    return (wvec3){w_max(a.x, b.x), w_max(a.y, b.y), w_max(a.z, b.z)};
}

PT_INLINE wvec3 w3_abs(wvec3 a)
{
    return (wvec3){w_abs(a.x), w_abs(a.y), w_abs(a.z)};
}

PT_INLINE wint pt_wide_overlap(pt_wide_bounds b, wvec3 lower, wvec3 upper)
{
    return (b.lower.x <= upper.x) & (b.lower.y <= upper.y) & (b.lower.z <= upper.z) & (lower.x <= b.upper.x) &
           (lower.y <= b.upper.y) & (lower.z <= b.upper.z);
}

/* By axis, a probe's front is the side that leads as it moves, and its back is the other. */
typedef struct pt_wide_probe {
    wvec3 front, back;
    wvec3 slowness; /* 1 / travel */
    uint32_t downward[3];
} pt_wide_probe;

/* A probe of NaN or infinity would reach the free slots of a node. */
PT_INLINE wfloat pt_tame_row(vec3s v)
{
    return w_clamp(pt_row(v), w_splat(-1e18F), w_splat(1e18F));
}

PT_INLINE pt_wide_probe pt_probe_widen(const pt_probe *probe)
{
    const wfloat center = pt_tame_row(probe->center);
    const wfloat travel = pt_tame_row(probe->travel);
    const wint downward = travel < -1e-30F;
    /* Rounding must not let a ray slip between bounds that touch. */
    const wfloat slack = 4 * FLT_EPSILON * w_highest(w_abs(center)) + 1e-20F;
    const wfloat half = pt_tame_row(probe->half) + slack;
    const wfloat ahead = w_select(downward, -half, half);
    return (pt_wide_probe){w3_splat_row(center + ahead),
                           w3_splat_row(center - ahead),
                           w3_splat_row(1 / w_select(downward, travel, w_max(travel, w_splat(1e-30F)))),
                           {-downward[0], -downward[1], -downward[2]}};
}

/* How far off each of the bounds is: infinite for a miss, or for bounds that are inside out. `rows` has
 * the lower x, y and z and then the upper, `stride` vectors apart. */
PT_INLINE wfloat pt_probe_keys(const pt_wide_probe *probe, bool moving, const wfloat *rows, size_t stride)
{
    const size_t x = probe->downward[0] * 3 * stride, y = probe->downward[1] * 3 * stride;
    const size_t z = probe->downward[2] * 3 * stride;
    const wvec3 to_near = w3_sub((wvec3){rows[x], rows[stride + y], rows[2 * stride + z]}, probe->front);
    const wvec3 to_far = w3_sub((wvec3){rows[3 * stride - x], rows[4 * stride - y], rows[5 * stride - z]}, probe->back);
    if (!moving) {
        return w3_length(w3_max(w3_max(to_near, w3_negate(to_far)), w3_zero()));
    }
    const wvec3 enter = w3_mul(to_near, probe->slowness), leave = w3_mul(to_far, probe->slowness);
    const wfloat key = w_max(w_max(enter.x, enter.y), w_max(enter.z, w_splat(0))) * (1 - 8 * FLT_EPSILON);
    return w_max(key, w_where(key > w_min(w_min(leave.x, leave.y), leave.z), w_splat(INFINITY)));
}

#endif
