/* The lane type. A file named *_wide.c is compiled once for each PT_LANES of 4, 8 and 16; any other
 * file that includes this gets 4. Every operation rounds as its scalar twin does, so the width never
 * changes a result. */
#ifndef PT_BASE_LANES_H
#define PT_BASE_LANES_H

#include "base/math.h"

#include <string.h>

#ifndef PT_LANES
#define PT_LANES 4
#endif

#if defined(__x86_64__)
#include <immintrin.h>
#else
#include <arm_neon.h>
#endif

/* Names a wide file's exported symbol after its width. */
#define PT_JOIN_NAME(name, lanes) name##_##lanes
#define PT_EXPAND_NAME(name, lanes) PT_JOIN_NAME(name, lanes)
#define PT_WIDE(name) PT_EXPAND_NAME(name, PT_LANES)

#define PT_UNROLL _Pragma("GCC unroll 16")

typedef float wfloat __attribute__((vector_size(4 * PT_LANES)));
/* Also a mask: comparisons give -1 or 0 in each lane. */
typedef int32_t wint __attribute__((vector_size(4 * PT_LANES)));

#if PT_LANES == 16 && defined(__AVX512F__)
#define PT_X86(name) _mm512_##name
#elif PT_LANES == 8 && defined(__AVX2__)
#define PT_X86(name) _mm256_##name
#elif PT_LANES == 4 && defined(__x86_64__)
#define PT_X86(name) _mm_##name
#elif PT_LANES != 4
#error "8 and 16 lanes need AVX2 and AVX-512"
#endif

PT_INLINE wfloat w_splat(float value)
{
    return value - (wfloat){0};
}

PT_INLINE wfloat w_select(wint mask, wfloat yes, wfloat no)
{
#if PT_LANES == 8
    return _mm256_blendv_ps(no, yes, (wfloat)mask);
#else
    return (wfloat)(((wint)yes & mask) | ((wint)no & ~mask));
#endif
}

/* `value` where the mask is set, and zero elsewhere. */
PT_INLINE wfloat w_where(wint mask, wfloat value)
{
    return (wfloat)((wint)value & mask);
}

PT_INLINE wfloat w_abs(wfloat a)
{
    return (wfloat)((wint)a & INT32_MAX);
}

#ifdef PT_X86
#define w_min(a, b) ((wfloat)PT_X86(min_ps)((a), (b)))
#define w_max(a, b) ((wfloat)PT_X86(max_ps)((a), (b)))
#define w_sqrt(a) ((wfloat)PT_X86(sqrt_ps)(a))
#else
/* NEON's own minimum and maximum treat NaN and signed zero differently. */
PT_INLINE wfloat w_min(wfloat a, wfloat b)
{
    return w_select(a < b, a, b);
}

PT_INLINE wfloat w_max(wfloat a, wfloat b)
{
    return w_select(a > b, a, b);
}
#define w_sqrt(a) ((wfloat)vsqrtq_f32((float32x4_t)(a)))
#endif

PT_INLINE wfloat w_clamp(wfloat value, wfloat lower, wfloat upper)
{
    return w_min(w_max(value, lower), upper);
}

/* Bit i is lane i of the mask. */
PT_INLINE uint32_t w_bits(wint mask)
{
#if PT_LANES == 16
    return _mm512_movepi32_mask((__m512i)mask);
#elif defined(PT_X86)
    return (uint32_t)PT_X86(movemask_ps)((wfloat)mask);
#else
    return vaddvq_u32((uint32x4_t)(mask & (wint){1, 2, 4, 8}));
#endif
}

/* 1 / a, or 0 where a is not positive. */
PT_INLINE wfloat w_inverse(wfloat a)
{
    return w_where(a > 1e-36F, 1.0F / w_max(a, w_splat(1e-36F)));
}

/* To the nearest whole number, for magnitudes below 2^22. */
PT_INLINE wfloat w_round(wfloat a)
{
    return (a + 12582912.0F) - 12582912.0F;
}

PT_INLINE wfloat w_atan2(wfloat y, wfloat x)
{
    static const float c[] = {PT_ATAN_COEFFICIENTS};
    const wfloat across = w_abs(x), up = w_abs(y);
    const wfloat t = w_min(across, up) / w_max(w_max(across, up), w_splat(FLT_MIN));
    /* Pairs of terms shorten the chain of dependent operations. */
    const wfloat t2 = t * t, t4 = t2 * t2, t8 = t4 * t4;
    const wfloat low = (c[8] + c[7] * t2) + (c[6] + c[5] * t2) * t4;
    const wfloat high = ((c[4] + c[3] * t2) + (c[2] + c[1] * t2) * t4) + c[0] * t8;
    wfloat angle = (low + high * t8) * t;
    angle = w_select(up > across, 0.5F * PT_PI - angle, angle);
    angle = w_select(x < 0, PT_PI - angle, angle);
    return w_select(y < 0, -angle, angle);
}

#endif
