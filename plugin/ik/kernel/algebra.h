/* Matrices and quaternions over either layout. A matrix is kept as its three wrapped diagonals, so that
 * every product is made of whole-vector operations and cyclic shifts. */
#ifndef PT_IK_KERNEL_ALGEBRA_H
#define PT_IK_KERNEL_ALGEBRA_H

/* The entries (i, i), (i, i + 1) and (i, i + 2), with columns counted round. */
typedef struct matrix {
    wvec3 diagonal, next, last;
} matrix;

typedef struct symmetric {
    wvec3 diagonal, next;
} symmetric;

PT_INLINE wvec3 unit_axis(uint32_t axis)
{
    return w3_splat(pt_vec3(axis == 0, axis == 1, axis == 2));
}

PT_INLINE wfloat component(wvec3 v, uint32_t axis)
{
    return axis == 0 ? w3_x(v) : axis == 1 ? w3_y(v) : w3_z(v);
}

PT_INLINE wvec3 w3_uniform(float value)
{
    return w3_all(w_splat(value));
}

PT_INLINE wvec3 w3_clamp(wvec3 v, wvec3 lower, wvec3 upper)
{
    return w3_min(w3_max(v, lower), upper);
}

PT_INLINE wfloat w3_squared(wvec3 v)
{
    return w3_dot(v, v);
}

/* a p + b q + c r, component by component. */
PT_INLINE wvec3 sum_products(wvec3 a, wvec3 p, wvec3 b, wvec3 q, wvec3 c, wvec3 r)
{
    return w3_add(w3_add(w3_mul(a, p), w3_mul(b, q)), w3_mul(c, r));
}

PT_INLINE matrix m_add(matrix a, matrix b)
{
    return (matrix){w3_add(a.diagonal, b.diagonal), w3_add(a.next, b.next), w3_add(a.last, b.last)};
}

PT_INLINE matrix m_transpose(matrix m)
{
    return (matrix){m.diagonal, w3_yzx(m.last), w3_zxy(m.next)};
}

PT_INLINE wvec3 m_apply(matrix m, wvec3 v)
{
    return sum_products(m.diagonal, v, m.next, w3_yzx(v), m.last, w3_zxy(v));
}

PT_INLINE wvec3 m_apply_transposed(matrix m, wvec3 v)
{
    return w3_add(w3_add(w3_mul(m.diagonal, v), w3_zxy(w3_mul(m.next, v))), w3_yzx(w3_mul(m.last, v)));
}

PT_INLINE wvec3 m_column(matrix m, uint32_t axis)
{
    const wfloat own = component(m.diagonal, axis), after = component(m.last, (axis + 1) % 3),
                 before = component(m.next, (axis + 2) % 3);
    return axis == 0   ? w3_make(own, after, before)
           : axis == 1 ? w3_make(before, own, after)
                       : w3_make(after, before, own);
}

PT_INLINE matrix m_mul(matrix a, matrix b)
{
    return (matrix){sum_products(a.diagonal, b.diagonal, a.next, w3_yzx(b.last), a.last, w3_zxy(b.next)),
                    sum_products(a.diagonal, b.next, a.next, w3_yzx(b.diagonal), a.last, w3_zxy(b.last)),
                    sum_products(a.diagonal, b.last, a.next, w3_yzx(b.next), a.last, w3_zxy(b.diagonal))};
}

/* `v` crossed with each column. */
PT_INLINE matrix m_cross(wvec3 v, matrix m)
{
    const wvec3 next = w3_zxy(v), last = w3_yzx(v);
    return (matrix){w3_sub(w3_mul(last, w3_zxy(m.next)), w3_mul(next, w3_yzx(m.last))),
                    w3_sub(w3_mul(last, w3_zxy(m.last)), w3_mul(next, w3_yzx(m.diagonal))),
                    w3_sub(w3_mul(last, w3_zxy(m.diagonal)), w3_mul(next, w3_yzx(m.next)))};
}

/* a transpose(b) */
PT_INLINE matrix m_outer(wvec3 a, wvec3 b)
{
    return (matrix){w3_mul(a, b), w3_mul(a, w3_yzx(b)), w3_mul(a, w3_zxy(b))};
}

PT_INLINE matrix m_rotation(wquat q)
{
    const wvec3 twice = w3_add(q.v, q.v), spin = w3_scale(twice, q.w);
    const matrix outer = m_outer(q.v, twice);
    return (matrix){w3_sub(w3_uniform(1), w3_add(w3_yzx(outer.diagonal), w3_zxy(outer.diagonal))),
                    w3_sub(outer.next, w3_zxy(spin)), w3_add(outer.last, w3_yzx(spin))};
}

PT_INLINE matrix s_full(symmetric s)
{
    return (matrix){s.diagonal, s.next, w3_zxy(s.next)};
}

PT_INLINE symmetric s_uniform(wfloat value)
{
    return (symmetric){w3_all(value), w3_zero()};
}

/* The sum must be symmetric. */
PT_INLINE symmetric s_add(symmetric s, matrix m)
{
    return (symmetric){w3_add(s.diagonal, m.diagonal), w3_add(s.next, m.next)};
}

PT_INLINE wvec3 s_apply(symmetric s, wvec3 v)
{
    return m_apply(s_full(s), v);
}

/* m diagonal(weights) transpose(m) */
PT_INLINE matrix m_weighted_square(matrix m, wvec3 weights)
{
    const wvec3 a = w3_mul(m.diagonal, weights), b = w3_mul(m.next, w3_yzx(weights)),
                c = w3_mul(m.last, w3_zxy(weights));
    return s_full((symmetric){sum_products(a, m.diagonal, b, m.next, c, m.last),
                              sum_products(a, w3_yzx(m.last), b, w3_yzx(m.diagonal), c, w3_yzx(m.next))});
}

/* By elimination, since cofactors lose every digit for a straight limb. No pivot is below `least`. */
PT_INLINE symmetric s_inverse(symmetric s, wfloat least)
{
    const wfloat xy = w3_x(s.next), xz = w3_z(s.next);
    const wfloat first = 1.0F / w_max(w3_x(s.diagonal), least), yx = xy * first, zx = xz * first;
    const wfloat second = 1.0F / w_max(w3_y(s.diagonal) - yx * xy, least), yz = w3_y(s.next) - yx * xz,
                 zy = yz * second;
    const wfloat third = 1.0F / w_max(w3_z(s.diagonal) - zx * xz - zy * yz, least);
    const wfloat corner = yx * zy - zx, by_corner = corner * third, by_zy = zy * third, by_yx = yx * second;
    return (symmetric){w3_make(first + yx * by_yx + corner * by_corner, second + zy * by_zy, third),
                       w3_make(-(by_yx + zy * by_corner), -by_zy, by_corner)};
}

PT_INLINE wquat wq_constant(const versors *q)
{
    return (wquat){w3_constant(q->raw), w_splat(q->w)};
}

PT_INLINE wquat wq_select(wint mask, wquat yes, wquat no)
{
    return (wquat){w3_select(mask, yes.v, no.v), w_select(mask, yes.w, no.w)};
}

PT_INLINE wfloat wq_dot(wquat a, wquat b)
{
    return w3_dot(a.v, b.v) + a.w * b.w;
}

PT_INLINE wquat wq_scale(wquat q, wfloat s)
{
    return (wquat){w3_scale(q.v, s), q.w * s};
}

PT_INLINE wvec3 wq_unrotate(wquat q, wvec3 v)
{
    return wq_rotate((wquat){q.v, -q.w}, v);
}

/* `b` as seen from `a`. */
PT_INLINE wquat wq_between(wquat a, wquat b)
{
    return wq_mul(wq_conjugate(a), b);
}

/* For up to half a turn: fits of sin(angle / 2) / angle and cos(angle / 2), good to 6e-8. */
PT_INLINE wquat wq_from_vector(wvec3 turn)
{
    const wfloat u = w3_squared(turn), uu = u * u;
    const wfloat sine = (0.5F - 0.0208333253F * u) + uu * ((2.60408858e-4F - 1.5477185e-6F * u) + 5.09428628e-9F * uu);
    const wfloat cosine = (1.0F - 0.124999825F * u) + uu * ((2.60399609e-3F - 2.16493396e-5F * u) + 9.0574599e-8F * uu);
    return (wquat){w3_scale(turn, sine), cosine};
}

/* The shorter way round, for a unit quaternion: a fit of angle / sin(angle / 2), good to 2e-7. */
PT_INLINE wvec3 wq_to_vector(wquat q)
{
    const wfloat x = 1.0F - w_abs(q.w), x2 = x * x, x4 = x2 * x2;
    const wfloat low = (2.0F + 0.666650278F * x) + x2 * (0.267170473F + 0.109014398F * x);
    const wfloat high = (0.0771522954F - 0.0483196725F * x) + x2 * (0.119298201F - 0.0841172771F * x);
    const wfloat scale = low + x4 * (high + 0.0347437451F * x4);
    return w3_scale(q.v, w_select(q.w < 0, -scale, scale));
}

/* A share of the shortest arc from `from` to `to`. What rounding alone would turn keeps its bits. */
static wquat wq_blend(wquat from, wquat to, wfloat share)
{
    const wvec3 turn = w3_scale(wq_to_vector(wq_normalize(wq_between(from, to))), share);
    return wq_select(w3_squared(turn) > 1e-12F, wq_mul(from, wq_from_vector(turn)), from);
}

#endif
