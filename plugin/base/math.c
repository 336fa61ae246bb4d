#include "base/math.h"

float pt_atan2(float y, float x)
{
    static const float coefficients[] = {PT_ATAN_COEFFICIENTS};
    const float across = fabsf(x), up = fabsf(y);
    const float ratio = pt_min(across, up) / pt_max(pt_max(across, up), FLT_MIN);
    float sum = 0;
    for (size_t i = 0; i < sizeof coefficients / sizeof *coefficients; ++i) {
        sum = sum * (ratio * ratio) + coefficients[i];
    }
    float angle = sum * ratio;
    angle = up > across ? 0.5F * PT_PI - angle : angle;
    angle = x < 0 ? PT_PI - angle : angle;
    return y < 0 ? -angle : angle;
}

void pt_sincos(float angle, float *sine, float *cosine)
{
    /* Taylor series on a quarter turn; double keeps the reduction exact enough for many turns. */
    const double quarter = 1.57079632679489661923;
    const double quarters = floor((double)angle / quarter + 0.5);
    const double x = fabs(quarters) < 1e15 ? (double)angle - quarters * quarter : 0, xx = x * x;
    const float s = (float)(x * (1 - xx / 6 * (1 - xx / 20 * (1 - xx / 42 * (1 - xx / 72)))));
    const float c = (float)(1 - xx / 2 * (1 - xx / 12 * (1 - xx / 30 * (1 - xx / 56 * (1 - xx / 90)))));
    const double quadrant = quarters - 4 * floor(quarters / 4);
    const bool odd = quadrant == 1 || quadrant == 3;
    const float sign = quadrant >= 2 ? -1.0F : 1.0F;
    *sine = sign * (odd ? c : s);
    *cosine = sign * (odd ? -s : c);
}

versors pt_quat_from_vector(vec3s rotation)
{
    const float angle = glms_vec3_norm(rotation);
    float sine = 0, cosine = 1;
    pt_sincos(0.5F * angle, &sine, &cosine);
    const vec3s axis = glms_vec3_scale(rotation, angle > 1e-12F ? sine / angle : 0.5F);
    return pt_quat(axis.x, axis.y, axis.z, cosine);
}

vec3s pt_quat_to_vector(versors q)
{
    const vec3s axis = pt_vec3(q.x, q.y, q.z);
    const float sine = glms_vec3_norm(axis);
    const float scale = sine > 1e-12F ? 2 * pt_atan2(sine, fabsf(q.w)) / sine : 2;
    return glms_vec3_scale(axis, q.w < 0 ? -scale : scale);
}

pt_bounds pt_bounds_transform(pt_bounds local, pt_transform t)
{
    const mat3s axes = pt_quat_matrix(t.rotation);
    const vec3s half = glms_vec3_scale(glms_vec3_sub(local.upper, local.lower), 0.5F);
    vec3s reach = glms_vec3_scale(pt_vec3_abs(axes.col[0]), half.x);
    reach = pt_add_scaled(reach, pt_vec3_abs(axes.col[1]), half.y);
    reach = pt_add_scaled(reach, pt_vec3_abs(axes.col[2]), half.z);
    return pt_bounds_around(pt_transform_point(t, glms_vec3_center(local.lower, local.upper)), reach);
}
