/* Scalar math: cglm's portable subset, and our own where cglm's is not reproducible or is wrong
 * near its special cases. Nothing here calls libm but for sqrtf, so every machine gets the same
 * bits. Do not use cglm's quaternion or trigonometric functions in simulation code. */
#ifndef PT_BASE_MATH_H
#define PT_BASE_MATH_H

/* cglm's SIMD paths round differently from its scalar ones, and these macros are their only switch. */
#pragma push_macro("__SSE__")
#pragma push_macro("__SSE2__")
#pragma push_macro("__AVX__")
#undef __SSE__
#undef __SSE2__
#undef __AVX__
#define cglm_intrin_h
#define CGLM_ALL_UNALIGNED
#define CGLM_USE_ANONYMOUS_STRUCT 1
#include <cglm/struct/mat3.h>
#include <cglm/struct/vec3.h>
#pragma pop_macro("__AVX__")
#pragma pop_macro("__SSE2__")
#pragma pop_macro("__SSE__")

#include <stdint.h>

#define PT_PI 3.14159265358979323846F
#define PT_INLINE static inline __attribute__((always_inline))

typedef struct pt_transform {
    vec3s position;
    versors rotation;
} pt_transform;

typedef struct pt_bounds {
    vec3s lower, upper;
} pt_bounds;

PT_INLINE float pt_min(float a, float b)
{
    return a < b ? a : b;
}

PT_INLINE float pt_max(float a, float b)
{
    return a > b ? a : b;
}

PT_INLINE float pt_clamp(float value, float lower, float upper)
{
    return pt_min(pt_max(value, lower), upper);
}

PT_INLINE uint32_t pt_min_u32(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

PT_INLINE uint32_t pt_max_u32(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

/* Odd polynomial for atan on 0..1, highest power first; the wide arctangent shares it. */
#define PT_ATAN_COEFFICIENTS \
    0.0028662257F, -0.0161657367F, 0.0429096138F, -0.0752896400F, 0.1065626393F, -0.1420889944F, 0.1999355085F, \
        -0.3333314528F, 1.0F

float pt_atan2(float y, float x);
void pt_sincos(float angle, float *sine, float *cosine);

PT_INLINE vec3s pt_vec3(float x, float y, float z)
{
    return (vec3s){{x, y, z}};
}

PT_INLINE vec3s pt_vec3_load(const float *v)
{
    return pt_vec3(v[0], v[1], v[2]);
}

PT_INLINE void pt_vec3_store(float *out, vec3s v)
{
    out[0] = v.x;
    out[1] = v.y;
    out[2] = v.z;
}

/* a + b s */
PT_INLINE vec3s pt_add_scaled(vec3s a, vec3s b, float s)
{
    return glms_vec3_add(a, glms_vec3_scale(b, s));
}

PT_INLINE vec3s pt_vec3_abs(vec3s v)
{
    return pt_vec3(fabsf(v.x), fabsf(v.y), fabsf(v.z));
}

/* The unit vector along v, or `fallback` when v has no direction. */
PT_INLINE vec3s pt_unit_or(vec3s v, vec3s fallback)
{
    const float length_squared = glms_vec3_dot(v, v);
    return length_squared > 1e-30F ? glms_vec3_scale(v, 1.0F / sqrtf(length_squared)) : fallback;
}

/* A unit vector at right angles to a unit vector. */
PT_INLINE vec3s pt_perpendicular(vec3s n)
{
    return pt_unit_or(fabsf(n.x) > 0.57F ? pt_vec3(n.y, -n.x, 0) : pt_vec3(0, n.z, -n.y), pt_vec3(1, 0, 0));
}

PT_INLINE versors pt_quat(float x, float y, float z, float w)
{
    return (versors){{x, y, z, w}};
}

#define PT_QUAT_IDENTITY pt_quat(0, 0, 0, 1)
#define PT_VEC3_ZERO pt_vec3(0, 0, 0)

PT_INLINE versors pt_quat_load(const float *q)
{
    return pt_quat(q[0], q[1], q[2], q[3]);
}

PT_INLINE void pt_quat_store(float *out, versors q)
{
    pt_vec3_store(out, pt_vec3(q.x, q.y, q.z));
    out[3] = q.w;
}

PT_INLINE versors pt_quat_conjugate(versors q)
{
    return pt_quat(-q.x, -q.y, -q.z, q.w);
}

PT_INLINE float pt_quat_dot(versors a, versors b)
{
    return (a.x * b.x + a.y * b.y) + (a.z * b.z + a.w * b.w);
}

PT_INLINE versors pt_quat_mul(versors a, versors b)
{
    return pt_quat((a.w * b.x + a.x * b.w) + (a.y * b.z - a.z * b.y), (a.w * b.y + a.y * b.w) + (a.z * b.x - a.x * b.z),
                   (a.w * b.z + a.z * b.w) + (a.x * b.y - a.y * b.x),
                   (a.w * b.w - a.x * b.x) - (a.y * b.y + a.z * b.z));
}

/* q must not be zero. */
PT_INLINE versors pt_quat_normalize(versors q)
{
    const float scale = 1.0F / sqrtf(pt_quat_dot(q, q));
    return pt_quat(q.x * scale, q.y * scale, q.z * scale, q.w * scale);
}

PT_INLINE vec3s pt_rotate(versors q, vec3s v)
{
    const vec3s axis = pt_vec3(q.x, q.y, q.z);
    const vec3s twice = glms_vec3_scale(glms_vec3_cross(axis, v), 2);
    return glms_vec3_add(pt_add_scaled(v, twice, q.w), glms_vec3_cross(axis, twice));
}

PT_INLINE vec3s pt_unrotate(versors q, vec3s v)
{
    return pt_rotate(pt_quat_conjugate(q), v);
}

/* The columns are the rotated axes. */
PT_INLINE mat3s pt_quat_matrix(versors q)
{
    const float x = 2 * q.x, y = 2 * q.y, z = 2 * q.z;
    mat3s m;
    m.col[0] = pt_vec3(1 - (q.y * y + q.z * z), q.x * y + q.w * z, q.x * z - q.w * y);
    m.col[1] = pt_vec3(q.x * y - q.w * z, 1 - (q.x * x + q.z * z), q.y * z + q.w * x);
    m.col[2] = pt_vec3(q.x * z + q.w * y, q.y * z - q.w * x, 1 - (q.x * x + q.y * y));
    return m;
}

/* A rotation vector is axis times angle. The one given back is the shorter way round. */
versors pt_quat_from_vector(vec3s rotation);
vec3s pt_quat_to_vector(versors q);

#define PT_TRANSFORM_IDENTITY ((pt_transform){PT_VEC3_ZERO, PT_QUAT_IDENTITY})

PT_INLINE vec3s pt_transform_point(pt_transform t, vec3s local)
{
    return glms_vec3_add(t.position, pt_rotate(t.rotation, local));
}

PT_INLINE vec3s pt_untransform_point(pt_transform t, vec3s world)
{
    return pt_unrotate(t.rotation, glms_vec3_sub(world, t.position));
}

PT_INLINE pt_transform pt_transform_mul(pt_transform outer, pt_transform inner)
{
    return (pt_transform){pt_transform_point(outer, inner.position), pt_quat_mul(outer.rotation, inner.rotation)};
}

/* `t` as seen from `frame`. */
PT_INLINE pt_transform pt_transform_in(pt_transform frame, pt_transform t)
{
    return (pt_transform){pt_untransform_point(frame, t.position),
                          pt_quat_mul(pt_quat_conjugate(frame.rotation), t.rotation)};
}

PT_INLINE pt_bounds pt_bounds_around(vec3s center, vec3s half)
{
    return (pt_bounds){glms_vec3_sub(center, half), glms_vec3_add(center, half)};
}

PT_INLINE pt_bounds pt_bounds_grow(pt_bounds b, float margin)
{
    return (pt_bounds){glms_vec3_subs(b.lower, margin), glms_vec3_adds(b.upper, margin)};
}

PT_INLINE pt_bounds pt_bounds_union(pt_bounds a, pt_bounds b)
{
    return (pt_bounds){glms_vec3_minv(a.lower, b.lower), glms_vec3_maxv(a.upper, b.upper)};
}

/* All that the bounds cover while they move by `travel`. */
PT_INLINE pt_bounds pt_bounds_sweep(pt_bounds b, vec3s travel)
{
    return pt_bounds_union(b, (pt_bounds){glms_vec3_add(b.lower, travel), glms_vec3_add(b.upper, travel)});
}

PT_INLINE bool pt_bounds_overlap(const pt_bounds *a, const pt_bounds *b)
{
    const vec3s gap = glms_vec3_maxv(glms_vec3_sub(a->lower, b->upper), glms_vec3_sub(b->lower, a->upper));
    return pt_max(gap.x, pt_max(gap.y, gap.z)) <= 0;
}

PT_INLINE bool pt_bounds_contain(const pt_bounds *outer, const pt_bounds *inner)
{
    const vec3s out =
        glms_vec3_maxv(glms_vec3_sub(outer->lower, inner->lower), glms_vec3_sub(inner->upper, outer->upper));
    return pt_max(out.x, pt_max(out.y, out.z)) <= 0;
}

pt_bounds pt_bounds_transform(pt_bounds local, pt_transform t);

#endif
