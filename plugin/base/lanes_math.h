/* Vectors, quaternions and symmetric matrices with one value in each lane. */
#ifndef PT_BASE_LANES_MATH_H
#define PT_BASE_LANES_MATH_H

#include "base/lanes.h"

typedef struct wvec3 {
    wfloat x, y, z;
} wvec3;

/* Its columns. */
typedef struct wmat3 {
    wvec3 x, y, z;
} wmat3;

typedef struct wsym3 {
    wfloat xx, yy, zz, xy, xz, yz;
} wsym3;

PT_INLINE wvec3 w3_zero(void)
{
    return (wvec3){w_splat(0), w_splat(0), w_splat(0)};
}

PT_INLINE wvec3 w3_splat(vec3s v)
{
    return (wvec3){w_splat(v.x), w_splat(v.y), w_splat(v.z)};
}

PT_INLINE wvec3 w3_add(wvec3 a, wvec3 b)
{
    return (wvec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

PT_INLINE wvec3 w3_sub(wvec3 a, wvec3 b)
{
    return (wvec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

PT_INLINE wvec3 w3_mul(wvec3 a, wvec3 b)
{
    return (wvec3){a.x * b.x, a.y * b.y, a.z * b.z};
}

PT_INLINE wvec3 w3_scale(wvec3 a, wfloat s)
{
    return (wvec3){a.x * s, a.y * s, a.z * s};
}

PT_INLINE wvec3 w3_negate(wvec3 a)
{
    return (wvec3){-a.x, -a.y, -a.z};
}

PT_INLINE wfloat w3_dot(wvec3 a, wvec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

PT_INLINE wvec3 w3_cross(wvec3 a, wvec3 b)
{
    return (wvec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

PT_INLINE wvec3 w3_select(wint mask, wvec3 yes, wvec3 no)
{
    return (wvec3){w_select(mask, yes.x, no.x), w_select(mask, yes.y, no.y), w_select(mask, yes.z, no.z)};
}

PT_INLINE wvec3 w3_where(wint mask, wvec3 a)
{
    return (wvec3){w_where(mask, a.x), w_where(mask, a.y), w_where(mask, a.z)};
}

#include "base/lanes_derived.h"

PT_INLINE wvec3 w3_limit(wvec3 a, wfloat limit)
{
    return w3_scale(a, w_shrink(w3_dot(a, a), limit));
}

/* Turns q by a world-space rotation vector of up to about a radian. */
PT_INLINE wquat wq_turn(wquat q, wvec3 turn)
{
    /* The series of tan(angle / 2) / angle: with 1/2 alone a fast wheel would lag. */
    const wfloat squared = w3_dot(turn, turn);
    const wvec3 half = w3_scale(turn, 0.5F + squared * (1.0F / 24 + squared * (1.0F / 240)));
    return wq_normalize((wquat){w3_add(w3_add_scaled(q.v, half, q.w), w3_cross(half, q.v)), q.w - w3_dot(half, q.v)});
}

PT_INLINE wmat3 wq_matrix(wquat q)
{
    const wvec3 v = q.v, t = w3_add(v, v);
    return (wmat3){{1.0F - (v.y * t.y + v.z * t.z), v.x * t.y + q.w * t.z, v.x * t.z - q.w * t.y},
                   {v.x * t.y - q.w * t.z, 1.0F - (v.x * t.x + v.z * t.z), v.y * t.z + q.w * t.x},
                   {v.x * t.z + q.w * t.y, v.y * t.z - q.w * t.x, 1.0F - (v.x * t.x + v.y * t.y)}};
}

PT_INLINE wvec3 wm_mul(wmat3 m, wvec3 v)
{
    return w3_add_scaled(w3_add_scaled(w3_scale(m.x, v.x), m.y, v.y), m.z, v.z);
}

PT_INLINE wvec3 wm_mul_transposed(wmat3 m, wvec3 v)
{
    return (wvec3){w3_dot(m.x, v), w3_dot(m.y, v), w3_dot(m.z, v)};
}

PT_INLINE wmat3 wm_transpose(wmat3 m)
{
    return (wmat3){{m.x.x, m.y.x, m.z.x}, {m.x.y, m.y.y, m.z.y}, {m.x.z, m.y.z, m.z.z}};
}

PT_INLINE wmat3 ws_columns(wsym3 s)
{
    return (wmat3){{s.xx, s.xy, s.xz}, {s.xy, s.yy, s.yz}, {s.xz, s.yz, s.zz}};
}

PT_INLINE wvec3 ws_mul(wsym3 s, wvec3 v)
{
    return wm_mul(ws_columns(s), v);
}

PT_INLINE wfloat ws_trace(wsym3 s)
{
    return s.xx + s.yy + s.zz;
}

PT_INLINE wsym3 ws_add(wsym3 a, wsym3 b)
{
    return (wsym3){a.xx + b.xx, a.yy + b.yy, a.zz + b.zz, a.xy + b.xy, a.xz + b.xz, a.yz + b.yz};
}

PT_INLINE wsym3 ws_scale(wsym3 a, wfloat s)
{
    return (wsym3){a.xx * s, a.yy * s, a.zz * s, a.xy * s, a.xz * s, a.yz * s};
}

/* transpose(m) s m */
PT_INLINE wsym3 ws_sandwich(wsym3 s, wmat3 m)
{
    const wvec3 x = ws_mul(s, m.x), y = ws_mul(s, m.y), z = ws_mul(s, m.z);
    return (wsym3){w3_dot(m.x, x), w3_dot(m.y, y), w3_dot(m.z, z), w3_dot(m.x, y), w3_dot(m.x, z), w3_dot(m.y, z)};
}

/* Zero outside the mask, and where s is singular. */
PT_INLINE wsym3 ws_inverse_where(wint mask, wsym3 s)
{
    const wsym3 minors = {s.yy * s.zz - s.yz * s.yz, s.xx * s.zz - s.xz * s.xz, s.xx * s.yy - s.xy * s.xy,
                          s.xz * s.yz - s.xy * s.zz, s.xy * s.yz - s.xz * s.yy, s.xy * s.xz - s.xx * s.yz};
    return ws_scale(minors, w_where(mask, w_inverse(s.xx * minors.xx + s.xy * minors.xy + s.xz * minors.xz)));
}

PT_INLINE wsym3 ws_inverse(wsym3 s)
{
    return ws_inverse_where(~(wint){0}, s);
}

/* Scaled first, because the determinant of a very large or small tensor leaves a float's range. */
PT_INLINE wsym3 ws_inverse_any_scale(wsym3 tensor)
{
    const wfloat scale = w_inverse(tensor.xx + tensor.yy + tensor.zz);
    return ws_scale(ws_inverse(ws_scale(tensor, scale)), scale);
}

#endif
