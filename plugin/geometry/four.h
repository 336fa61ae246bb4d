/* Four lanes that hold the parts of one shape, where the solver's hold one body each. */
#ifndef PT_GEOMETRY_FOUR_H
#define PT_GEOMETRY_FOUR_H

#include "base/lanes_rows.h"

PT_INLINE float pt_sign(float value)
{
    return copysignf(1, value);
}

PT_INLINE int pt_largest_axis(vec3s v)
{
    const int first = v.y > v.x;
    return v.z > pt_max(v.x, v.y) ? 2 : first;
}

PT_INLINE wfloat w_lowest(wfloat a)
{
    const wfloat half = w_min(a, __builtin_shufflevector(a, a, 2, 3, 0, 1));
    return w_min(half, __builtin_shufflevector(half, half, 1, 0, 3, 2));
}

PT_INLINE wfloat w_highest(wfloat a)
{
    const wfloat half = w_max(a, __builtin_shufflevector(a, a, 2, 3, 0, 1));
    return w_max(half, __builtin_shufflevector(half, half, 1, 0, 3, 2));
}

/* The first lane that holds `value`, or the last. */
PT_INLINE int w_lane_of(wfloat a, wfloat value)
{
    return __builtin_ctz(w_bits(a == value) | 8U);
}

PT_INLINE vec3s w3_lane(wvec3 a, int lane)
{
    return pt_vec3(a.x[lane], a.y[lane], a.z[lane]);
}

/* A row is one vector in the first three lanes. */
PT_INLINE wfloat pt_row(vec3s v)
{
    return (wfloat){v.x, v.y, v.z, 0};
}

PT_INLINE vec3s pt_row_vector(wfloat row)
{
    return pt_vec3(row[0], row[1], row[2]);
}

PT_INLINE wvec3 w3_splat_row(wfloat row)
{
    return (wvec3){w_splat(row[0]), w_splat(row[1]), w_splat(row[2])};
}

/* Four rows, turned so that each lane holds one. */
typedef union pt_block {
    wfloat rows[4];
    struct {
        wvec3 vector;
        wfloat offset;
    };
} pt_block;

PT_INLINE pt_block pt_block_of(wfloat a, wfloat b, wfloat c, wfloat d)
{
    pt_block block = {{a, b, c, d}};
    w_transpose_quads(block.rows);
    return block;
}

PT_INLINE uint32_t pt_block_count(uint32_t count)
{
    return (count + 3) / 4;
}

PT_INLINE wmat3 wm_splat(const mat3s *m)
{
    return (wmat3){w3_splat(m->col[0]), w3_splat(m->col[1]), w3_splat(m->col[2])};
}

/* The highest value that each lane has been offered, and which offer it was. */
typedef struct pt_contest {
    wfloat best;
    wint offer;
} pt_contest;

PT_INLINE pt_contest pt_contest_begin(void)
{
    return (pt_contest){w_splat(-FLT_MAX), {0}};
}

PT_INLINE void pt_contest_offer(pt_contest *contest, wfloat values, uint32_t offer)
{
    const wint better = values > contest->best;
    contest->offer = (better & (int32_t)offer) | (~better & contest->offer);
    contest->best = w_max(values, contest->best);
}

/* Gives 4 * offer + lane. */
PT_INLINE uint32_t pt_contest_winner(const pt_contest *contest, float *value)
{
    const wfloat best = w_highest(contest->best);
    const int lane = w_lane_of(contest->best, best);
    *value = best[0];
    return (uint32_t)(4 * contest->offer[lane] + lane);
}

#endif
