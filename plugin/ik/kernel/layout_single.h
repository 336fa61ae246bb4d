/* Vectors of one character: a wvec3 is x y z x in four lanes, and a wfloat is its value four times. Each
 * operation rounds as its namesake in layout_crowd.h does, in a third of the instructions. */
#ifndef PT_IK_KERNEL_LAYOUT_SINGLE_H
#define PT_IK_KERNEL_LAYOUT_SINGLE_H

#include "base/lanes.h"

#define CHARACTERS 1

typedef wfloat wvec3;

#define SWIZZLE(v, x, y, z) __builtin_shufflevector((v), (v), x, y, z, x)
#define w3_x(v) SWIZZLE(v, 0, 0, 0)
#define w3_y(v) SWIZZLE(v, 1, 1, 1)
#define w3_z(v) SWIZZLE(v, 2, 2, 2)

#define w3_zero() w_splat(0)
#define w3_all(value) (value)
#define w3_add(a, b) ((a) + (b))
#define w3_sub(a, b) ((a) - (b))
#define w3_mul(a, b) ((a) * (b))
#define w3_scale(a, s) ((a) * (s))
#define w3_div(a, b) ((a) / (b))
#define w3_negate(a) (-(a))
#define w3_min w_min
#define w3_max w_max
#define w3_select w_select
#define w3_where w_where

PT_INLINE wvec3 w3_yzx(wvec3 v)
{
    return SWIZZLE(v, 1, 2, 0);
}

PT_INLINE wvec3 w3_zxy(wvec3 v)
{
    return SWIZZLE(v, 2, 0, 1);
}

PT_INLINE wvec3 w3_make(wfloat x, wfloat y, wfloat z)
{
    return __builtin_shufflevector(__builtin_shufflevector(x, y, 0, 5, 2, 3), z, 0, 1, 6, 3);
}

PT_INLINE wvec3 w3_splat(vec3s v)
{
    return (wvec3){v.x, v.y, v.z, v.x};
}

PT_INLINE wfloat load_four(const void *floats)
{
    wfloat four;
    memcpy(&four, floats, sizeof four);
    return four;
}

/* Another float must follow the three. */
PT_INLINE wvec3 w3_constant(const float *xyz)
{
    const wfloat four = load_four(xyz);
    return SWIZZLE(four, 0, 1, 2);
}

PT_INLINE wfloat w3_dot(wvec3 a, wvec3 b)
{
    const wvec3 products = a * b;
    return w3_x(products) + w3_y(products) + w3_z(products);
}

PT_INLINE wvec3 w3_cross(wvec3 a, wvec3 b)
{
    return w3_yzx(a) * w3_zxy(b) - w3_zxy(a) * w3_yzx(b);
}

#include "base/lanes_derived.h"

PT_INLINE void load_record(const void *const *records, size_t offset, size_t size, wvec3 *position, wquat *rotation,
                           wvec3 *end)
{
    const float *record = (const float *)((const char *)records[0] + offset);
    const wfloat last = load_four(record + size / sizeof(float) - 4);
    *position = w3_constant(record);
    *rotation = (wquat){w3_constant(record + 3), w_splat(record[6])};
    *end = SWIZZLE(last, 1, 2, 3);
}

PT_INLINE void store_rotation(float *first, size_t stride, uint32_t count, wquat q)
{
    (void)stride, (void)count;
    const wfloat four = __builtin_shufflevector(q.v, q.w, 0, 1, 2, 7);
    memcpy(first, &four, sizeof four);
}

#endif
