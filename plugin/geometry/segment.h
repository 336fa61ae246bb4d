/* Line segments: the cores of capsules, and edges. */
#ifndef PT_GEOMETRY_SEGMENT_H
#define PT_GEOMETRY_SEGMENT_H

#include "base/math.h"

/* Where a rotation takes Y, the axis of capsules. */
PT_INLINE vec3s pt_axis_y(versors q)
{
    return pt_quat_matrix(q).col[1];
}

/* The points center + t axis, for t from -half to half. */
typedef struct pt_segment {
    vec3s center, axis;
    float half;
} pt_segment;

PT_INLINE vec3s pt_segment_at(const pt_segment *segment, float t)
{
    return pt_add_scaled(segment->center, segment->axis, t);
}

PT_INLINE float pt_segment_nearest(const pt_segment *segment, vec3s point)
{
    return pt_clamp(glms_vec3_dot(glms_vec3_sub(point, segment->center), segment->axis), -segment->half, segment->half);
}

/* The place on `b` that is nearest to `a`. */
PT_INLINE float pt_segments_nearest(const pt_segment *a, const pt_segment *b)
{
    const vec3s offset = glms_vec3_sub(b->center, a->center), across = glms_vec3_cross(a->axis, b->axis);
    /* Cross products keep their precision for nearly parallel lines, where 1 - cosine^2 does not. */
    const float on_line =
        glms_vec3_dot(glms_vec3_cross(offset, b->axis), across) / pt_max(glms_vec3_dot(across, across), 1e-14F);
    return pt_segment_nearest(b, pt_segment_at(a, pt_clamp(on_line, -a->half, a->half)));
}

PT_INLINE pt_segment pt_segment_between(vec3s from, vec3s to)
{
    const vec3s step = glms_vec3_sub(to, from);
    const float length = glms_vec3_norm(step);
    return (pt_segment){pt_add_scaled(from, step, 0.5F), glms_vec3_scale(step, 1 / pt_max(length, FLT_MIN)),
                        length / 2};
}

#endif
