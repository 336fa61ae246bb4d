/* Moves records between memory and lanes. A row is 8 floats of one record; loading whole rows and
 * transposing them costs a third of what copying lane by lane, or a hardware gather, does. */
#ifndef PT_BASE_LANES_ROWS_H
#define PT_BASE_LANES_ROWS_H

#include "base/lanes_math.h"

/* Eight floats of each lane's record: field[i] holds float i of them all. */
typedef union wrow {
    wfloat field[8];
    struct {
        wvec3 first;
        wfloat first_extra;
        wvec3 second;
        wfloat second_extra;
    };
    struct {
        wvec3 position;
        wfloat position_extra;
        wquat rotation;
    };
    wsym3 tensor;
} wrow;

/* One shuffle pattern, repeated in every 128 bits. */
#define PT_QUAD(at, a, b, c, d) (a) + (at), (b) + (at), (c) + (at), (d) + (at)
#if PT_LANES == 4
#define PT_EACH_QUAD(...) PT_QUAD(0, __VA_ARGS__)
#elif PT_LANES == 8
#define PT_EACH_QUAD(...) PT_QUAD(0, __VA_ARGS__), PT_QUAD(4, __VA_ARGS__)
#else
#define PT_EACH_QUAD(...) \
    PT_QUAD(0, __VA_ARGS__), PT_QUAD(4, __VA_ARGS__), PT_QUAD(8, __VA_ARGS__), PT_QUAD(12, __VA_ARGS__)
#endif

PT_INLINE void w_transpose_quads(wfloat *m)
{
    const wfloat a = __builtin_shufflevector(m[0], m[1], PT_EACH_QUAD(0, PT_LANES, 1, PT_LANES + 1));
    const wfloat b = __builtin_shufflevector(m[0], m[1], PT_EACH_QUAD(2, PT_LANES + 2, 3, PT_LANES + 3));
    const wfloat c = __builtin_shufflevector(m[2], m[3], PT_EACH_QUAD(0, PT_LANES, 1, PT_LANES + 1));
    const wfloat d = __builtin_shufflevector(m[2], m[3], PT_EACH_QUAD(2, PT_LANES + 2, 3, PT_LANES + 3));
    m[0] = __builtin_shufflevector(a, c, PT_EACH_QUAD(0, 1, PT_LANES, PT_LANES + 1));
    m[1] = __builtin_shufflevector(a, c, PT_EACH_QUAD(2, 3, PT_LANES + 2, PT_LANES + 3));
    m[2] = __builtin_shufflevector(b, d, PT_EACH_QUAD(0, 1, PT_LANES, PT_LANES + 1));
    m[3] = __builtin_shufflevector(b, d, PT_EACH_QUAD(2, 3, PT_LANES + 2, PT_LANES + 3));
}

/* Gathers the rows of lanes i, i + 4 and so on: their first four floats in `low`, the rest in `high`. */
PT_INLINE void w_join_rows(const void *const *records, size_t offset, int i, wfloat *low, wfloat *high)
{
#define PT_ROW(lane) ((const float *)((const char *)records[lane] + offset))
#if PT_LANES == 4
    memcpy(low, PT_ROW(i), sizeof *low);
    memcpy(high, PT_ROW(i) + 4, sizeof *high);
#elif PT_LANES == 8
    *low = _mm256_loadu2_m128(PT_ROW(i + 4), PT_ROW(i));
    *high = _mm256_loadu2_m128(PT_ROW(i + 4) + 4, PT_ROW(i) + 4);
#else
    const wfloat a =
        _mm512_insertf32x8(_mm512_castps256_ps512(_mm256_loadu_ps(PT_ROW(i))), _mm256_loadu_ps(PT_ROW(i + 4)), 1);
    const wfloat b =
        _mm512_insertf32x8(_mm512_castps256_ps512(_mm256_loadu_ps(PT_ROW(i + 8))), _mm256_loadu_ps(PT_ROW(i + 12)), 1);
    *low = _mm512_shuffle_f32x4(a, b, 0x88);
    *high = _mm512_shuffle_f32x4(a, b, 0xdd);
#endif
#undef PT_ROW
}

PT_INLINE void w_split_rows(void *const *records, size_t offset, int i, wfloat low, wfloat high)
{
#define PT_ROW(lane) ((float *)((char *)records[lane] + offset))
#if PT_LANES == 4
    memcpy(PT_ROW(i), &low, sizeof low);
    memcpy(PT_ROW(i) + 4, &high, sizeof high);
#elif PT_LANES == 8
    _mm256_storeu2_m128(PT_ROW(i + 4), PT_ROW(i), low);
    _mm256_storeu2_m128(PT_ROW(i + 4) + 4, PT_ROW(i) + 4, high);
#else
    const wfloat a = __builtin_shufflevector(low, high, 0, 1, 2, 3, 16, 17, 18, 19, 4, 5, 6, 7, 20, 21, 22, 23);
    const wfloat b = __builtin_shufflevector(low, high, 8, 9, 10, 11, 24, 25, 26, 27, 12, 13, 14, 15, 28, 29, 30, 31);
    _mm256_storeu_ps(PT_ROW(i), _mm512_castps512_ps256(a));
    _mm256_storeu_ps(PT_ROW(i + 4), _mm512_extractf32x8_ps(a, 1));
    _mm256_storeu_ps(PT_ROW(i + 8), _mm512_castps512_ps256(b));
    _mm256_storeu_ps(PT_ROW(i + 12), _mm512_extractf32x8_ps(b, 1));
#endif
#undef PT_ROW
}

/* The row at `offset` bytes into each lane's record. */
PT_INLINE wrow w_load_rows(const void *const *records, size_t offset)
{
    wrow row;
    PT_UNROLL
    for (int i = 0; i < 4; ++i) {
        w_join_rows(records, offset, i, &row.field[i], &row.field[i + 4]);
    }
    w_transpose_quads(row.field);
    w_transpose_quads(row.field + 4);
    return row;
}

PT_INLINE void w_store_rows(void *const *records, size_t offset, wrow row)
{
    w_transpose_quads(row.field);
    w_transpose_quads(row.field + 4);
    PT_UNROLL
    for (int i = 0; i < 4; ++i) {
        w_split_rows(records, offset, i, row.field[i], row.field[i + 4]);
    }
}

/* The same for rows that lie `at[lane]` bytes from `base`. */
PT_INLINE wrow w_gather(const void *base, const uint32_t *at)
{
    const void *records[PT_LANES];
    PT_UNROLL
    for (int lane = 0; lane < PT_LANES; ++lane) {
        records[lane] = (const char *)base + at[lane];
    }
    return w_load_rows(records, 0);
}

PT_INLINE void w_scatter(void *base, const uint32_t *at, wrow row)
{
    w_transpose_quads(row.field);
    w_transpose_quads(row.field + 4);
    void *records[PT_LANES];
    PT_UNROLL
    for (int i = 0; i < 4; ++i) {
        /* Addresses are formed just before use, or all sixteen would be spilled. */
        PT_UNROLL
        for (int lane = i; lane < PT_LANES; lane += 4) {
            records[lane] = (char *)base + at[lane];
        }
        w_split_rows(records, 0, i, row.field[i], row.field[i + 4]);
    }
}

/* The same for rows that follow one another, `stride` bytes apart. */
PT_INLINE wrow w_load_strided(const void *first, size_t stride)
{
    const void *records[PT_LANES];
    PT_UNROLL
    for (size_t lane = 0; lane < PT_LANES; ++lane) {
        records[lane] = (const char *)first + lane * stride;
    }
    return w_load_rows(records, 0);
}

PT_INLINE void w_store_strided(void *first, size_t stride, wrow row)
{
    void *records[PT_LANES];
    PT_UNROLL
    for (size_t lane = 0; lane < PT_LANES; ++lane) {
        records[lane] = (char *)first + lane * stride;
    }
    w_store_rows(records, 0, row);
}

PT_INLINE wrow w_row(wvec3 first, wfloat first_extra, wvec3 second, wfloat second_extra)
{
    return (wrow){{first.x, first.y, first.z, first_extra, second.x, second.y, second.z, second_extra}};
}

/* Turns -0 into 0: rows that only a neighbouring lane needs add zeros, which may flip that sign. And
 * it drops what has overflowed. Stored state goes through this, to be finite and the same at every width. */
PT_INLINE wrow w_canonical(wrow row)
{
    PT_UNROLL
    for (int i = 0; i < 8; ++i) {
        row.field[i] = w_where(w_abs(row.field[i]) < 1e30F, row.field[i] + 0.0F);
    }
    return row;
}

#endif
