#include "bodies/mass.h"

/* Past this, a float tensor loses a needle's least moment once it is turned. */
#define MOST_MOMENT_RATIO 2e4F

/* Masses are summed as doubles and inertia is kept for each unit of mass, so that no size or
 * density overflows. */
typedef struct distribution {
    double mass;
    vec3s center;
    mat3s spread;
} distribution;

/* R M R' */
PT_INLINE mat3s turned(versors rotation, mat3s tensor)
{
    const mat3s axes = pt_quat_matrix(rotation);
    return glms_mat3_mul(glms_mat3_mul(axes, tensor), glms_mat3_transpose(axes));
}

/* The parallel axis theorem. */
PT_INLINE void add_offset(mat3s *spread, vec3s offset, float share)
{
    const vec3s squares = glms_vec3_mul(offset, offset);
    PT_UNROLL
    for (int i = 0; i < 3; ++i) {
        PT_UNROLL
        for (int j = 0; j < 3; ++j) {
            const float term =
                i == j ? squares.raw[(i + 1) % 3] + squares.raw[(i + 2) % 3] : -offset.raw[i] * offset.raw[j];
            spread->raw[i][j] += share * term;
        }
    }
}

PT_INLINE void add_part(distribution *whole, const pt_part *part, float density)
{
    const pt_mass solid = pt_shape_mass(&part->shape, 1);
    const double mass = (double)solid.mass * density;
    if (mass <= 0) {
        return;
    }
    const bool first = whole->mass == 0;
    const float share = first ? 1 : (float)(mass / (whole->mass + mass));
    const float rest = first ? 0 : (float)(whole->mass / (whole->mass + mass));
    const versors rotation = part->pose.rotation;
    const bool upright = rotation.x == 0 && rotation.y == 0 && rotation.z == 0;
    const mat3s inertia = upright ? solid.inertia : turned(rotation, solid.inertia);
    PT_UNROLL
    for (int i = 0; i < 3; ++i) {
        whole->spread.col[i] =
            pt_add_scaled(glms_vec3_scale(whole->spread.col[i], rest), inertia.col[i], share / solid.mass);
    }
    const vec3s offset = glms_vec3_sub(pt_transform_point(part->pose, solid.center), whole->center);
    add_offset(&whole->spread, offset, share * rest);
    whole->center = pt_add_scaled(whole->center, offset, share);
    whole->mass += mass;
}

/* Shapes with no density weigh 1 kg together, and no shapes are as a ball 1 m across. */
static distribution distribute(const pt_collider *collider, float units_per_metre)
{
    const pt_part *parts = pt_collider_parts(collider);
    distribution whole = {0};
    for (uint32_t i = 0; i < collider->part_count; ++i) {
        add_part(&whole, &parts[i], parts[i].density);
    }
    if (whole.mass > 0) {
        return whole;
    }
    for (uint32_t i = 0; i < collider->part_count; ++i) {
        add_part(&whole, &parts[i], 1);
    }
    for (int i = 0; i < 3 && whole.mass == 0; ++i) {
        whole.spread.raw[i][i] = 0.1F * units_per_metre * units_per_metre;
    }
    whole.mass = 1;
    return whole;
}

static mat3s override_inertia(const pt_body_settings *settings, mat3s of_shapes)
{
    const versors axes = pt_quat_load(settings->inertia_rotation);
    const mat3s along_axes = turned(pt_quat_conjugate(axes), of_shapes);
    vec3s given;
    for (int i = 0; i < 3; ++i) {
        given.raw[i] = settings->inertia[i] > 0 ? settings->inertia[i] : along_axes.raw[i][i];
    }
    /* A vast moment is meant to stop one axis turning, and must not drag the others up with it. */
    mat3s moments = {0};
    for (int i = 0; i < 3; ++i) {
        const float most = settings->inertia[i] > 0 ? 0.5F * MOST_MOMENT_RATIO * glms_vec3_min(given) : FLT_MAX;
        moments.raw[i][i] = pt_min(given.raw[i], most);
    }
    return turned(axes, moments);
}

/* Gives the determinant. */
PT_INLINE double expand(const mat3s *inertia, double cofactors[6])
{
    const double xx = inertia->m00, yy = inertia->m11, zz = inertia->m22;
    const double xy = inertia->m01, xz = inertia->m02, yz = inertia->m12;
    cofactors[0] = yy * zz - yz * yz;
    cofactors[1] = xx * zz - xz * xz;
    cofactors[2] = xx * yy - xy * xy;
    cofactors[3] = xz * yz - xy * zz;
    cofactors[4] = xy * yz - xz * yy;
    cofactors[5] = xy * xz - xx * yz;
    return xx * cofactors[0] + xy * cofactors[3] + xz * cofactors[4];
}

pt_mass pt_body_mass(const pt_body_settings *settings, const pt_collider *collider, float units_per_metre)
{
    distribution whole = distribute(collider, units_per_metre);
    pt_mass result = {
        .mass = settings->mass > 0 ? settings->mass : pt_clamp((float)whole.mass, PT_MIN_MASS, PT_MAX_MASS),
        .center = whole.center,
    };
    if (settings->override_center_of_mass) {
        result.center = pt_vec3_load(settings->center_of_mass);
        add_offset(&whole.spread, glms_vec3_sub(whole.center, result.center), collider->part_count ? 1 : 0);
    }
    result.inertia = glms_mat3_scale(whole.spread, result.mass);
    if (glms_vec3_max(pt_vec3_load(settings->inertia)) > 0) {
        result.inertia = override_inertia(settings, result.inertia);
    }
    /* The inverse's trace is within a factor of three of one over the least moment. */
    double cofactors[6];
    const double determinant = expand(&result.inertia, cofactors), minors = cofactors[0] + cofactors[1] + cofactors[2];
    const double least = determinant > 0 && minors > 0 ? determinant / minors : 0;
    const double wanted = pt_max(glms_mat3_trace(result.inertia) / (2 * MOST_MOMENT_RATIO), PT_MIN_INERTIA);
    for (int i = 0; i < 3 && least < wanted; ++i) {
        result.inertia.raw[i][i] += (float)(wanted - least);
    }
    return result;
}

void pt_invert_inertia(const mat3s *inertia, float inverse[6])
{
    double cofactors[6];
    const double determinant = expand(inertia, cofactors);
    PT_UNROLL
    for (int i = 0; i < 6; ++i) {
        inverse[i] = (float)(cofactors[i] / determinant);
    }
}
