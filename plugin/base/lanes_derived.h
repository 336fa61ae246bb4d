/* What follows from the arithmetic of wvec3, whatever its layout. Included by a header that defines one. */
#ifndef PT_BASE_LANES_DERIVED_H
#define PT_BASE_LANES_DERIVED_H

typedef struct wquat {
    wvec3 v;
    wfloat w;
} wquat;

/* a + b s */
PT_INLINE wvec3 w3_add_scaled(wvec3 a, wvec3 b, wfloat s)
{
    return w3_add(a, w3_scale(b, s));
}

PT_INLINE wfloat w3_length(wvec3 a)
{
    return w_sqrt(w3_dot(a, a));
}

/* The factor, at most 1, that brings a vector of this squared length within `limit`. */
PT_INLINE wfloat w_shrink(wfloat length_squared, wfloat limit)
{
    const wint over = length_squared > limit * limit;
    return w_bits(over) ? w_select(over, limit / w_sqrt(length_squared), w_splat(1)) : w_splat(1);
}

PT_INLINE wquat wq_mul(wquat a, wquat b)
{
    return (wquat){w3_add(w3_add_scaled(w3_scale(b.v, a.w), a.v, b.w), w3_cross(a.v, b.v)),
                   a.w * b.w - w3_dot(a.v, b.v)};
}

PT_INLINE wquat wq_conjugate(wquat q)
{
    return (wquat){w3_negate(q.v), q.w};
}

PT_INLINE wquat wq_normalize(wquat q)
{
    const wfloat scale = 1.0F / w_sqrt(w3_dot(q.v, q.v) + q.w * q.w);
    return (wquat){w3_scale(q.v, scale), q.w * scale};
}

PT_INLINE wvec3 wq_rotate(wquat q, wvec3 v)
{
    const wvec3 once = w3_cross(q.v, v), twice = w3_add(once, once);
    return w3_add(w3_add_scaled(v, twice, q.w), w3_cross(q.v, twice));
}

#endif
