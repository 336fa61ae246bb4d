/* Vectors with one character in each lane: those of lanes_math.h, and the few operations that it lacks. */
#ifndef PT_IK_KERNEL_LAYOUT_CROWD_H
#define PT_IK_KERNEL_LAYOUT_CROWD_H

#include "base/lanes_rows.h"

#define CHARACTERS PT_LANES

PT_INLINE wvec3 w3_make(wfloat x, wfloat y, wfloat z)
{
    return (wvec3){x, y, z};
}

PT_INLINE wvec3 w3_all(wfloat value)
{
    return (wvec3){value, value, value};
}

PT_INLINE wvec3 w3_constant(const float *xyz)
{
    return w3_splat(pt_vec3_load(xyz));
}

#define w3_x(v) ((v).x)
#define w3_y(v) ((v).y)
#define w3_z(v) ((v).z)

PT_INLINE wvec3 w3_yzx(wvec3 v)
{
    return (wvec3){v.y, v.z, v.x};
}

PT_INLINE wvec3 w3_zxy(wvec3 v)
{
    return (wvec3){v.z, v.x, v.y};
}

PT_INLINE wvec3 w3_div(wvec3 a, wvec3 b)
{
    return (wvec3){a.x / b.x, a.y / b.y, a.z / b.z};
}

PT_INLINE wvec3 w3_min(wvec3 a, wvec3 b)
{
    return (wvec3){w_min(a.x, b.x), w_min(a.y, b.y), w_min(a.z, b.z)};
}

PT_INLINE wvec3 w3_max(wvec3 a, wvec3 b)
{
    return (wvec3){w_max(a.x, b.x), w_max(a.y, b.y), w_max(a.z, b.z)};
}

/* Reads each character's record of `size` bytes at `offset`: a position, a rotation and, at its end,
 * three floats that may overlap the rotation. */
PT_INLINE void load_record(const void *const *records, size_t offset, size_t size, wvec3 *position, wquat *rotation,
                           wvec3 *end)
{
    const wrow first = w_load_rows(records, offset), last = w_load_rows(records, offset + size - 8 * sizeof(float));
    *position = first.first;
    *rotation = (wquat){{first.field[3], first.field[4], first.field[5]}, first.field[6]};
    *end = (wvec3){last.field[5], last.field[6], last.field[7]};
}

PT_INLINE void store_rotation(float *first, size_t stride, uint32_t count, wquat q)
{
    wfloat quads[] = {q.v.x, q.v.y, q.v.z, q.w};
    w_transpose_quads(quads);
    for (size_t lane = 0; lane < count; ++lane) {
        memcpy((char *)first + lane * stride, (const float *)&quads[lane % 4] + lane / 4 * 4, 4 * sizeof(float));
    }
}

#endif
