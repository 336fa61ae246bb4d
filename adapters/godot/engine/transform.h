/* Between Godot's transforms, which may scale and mirror, and Pintle's poses. */
#ifndef GD_ENGINE_TRANSFORM_H
#define GD_ENGINE_TRANSFORM_H

#include "engine/types.h"
#include "pintle/base.h"

#include <string.h>

#define GD_ZERO ((vec3s){{0, 0, 0}})
#define GD_ONE ((vec3s){{1, 1, 1}})
#define GD_IDENTITY ((gd_transform){{{{{1, 0, 0}}, {{0, 1, 0}}, {{0, 0, 1}}}}, {{0, 0, 0}}})

static inline vec3s gd_vec3(const float *v)
{
    return (vec3s){{v[0], v[1], v[2]}};
}

static inline versors gd_quat(const float *q)
{
    return (versors){{q[0], q[1], q[2], q[3]}};
}

#define GD_STORE(floats, value) memcpy(floats, (value).raw, sizeof(floats))

static inline vec3s gd_add_scaled(vec3s a, vec3s b, float scale)
{
    return glms_vec3_add(a, glms_vec3_scale(b, scale));
}

static inline bool gd_is_zero(vec3s v)
{
    return v.x == 0 && v.y == 0 && v.z == 0;
}

static inline bool gd_same_transform(const gd_transform *a, const gd_transform *b)
{
    bool same = glms_vec3_eqv(a->origin, b->origin);
    for (int row = 0; row < 3; ++row) {
        same &= glms_vec3_eqv(a->basis.rows[row], b->basis.rows[row]);
    }
    return same;
}

static inline mat3s gd_matrix(const gd_basis *basis)
{
    return glms_mat3_transpose((mat3s){.col = {basis->rows[0], basis->rows[1], basis->rows[2]}});
}

static inline gd_basis gd_basis_of(mat3s matrix)
{
    const mat3s rows = glms_mat3_transpose(matrix);
    return (gd_basis){{rows.col[0], rows.col[1], rows.col[2]}};
}

static inline gd_transform gd_compose(const gd_transform *parent, const gd_transform *local)
{
    const mat3s matrix = gd_matrix(&parent->basis);
    return (gd_transform){gd_basis_of(glms_mat3_mul(matrix, gd_matrix(&local->basis))),
                          glms_vec3_add(parent->origin, glms_mat3_mulv(matrix, local->origin))};
}

static inline gd_transform gd_inverse(const gd_transform *transform)
{
    const mat3s matrix = glms_mat3_inv(gd_matrix(&transform->basis));
    return (gd_transform){gd_basis_of(matrix), glms_vec3_negate(glms_mat3_mulv(matrix, transform->origin))};
}

static inline gd_transform gd_scaling(vec3s scale)
{
    return (gd_transform){{{{{scale.x, 0, 0}}, {{0, scale.y, 0}}, {{0, 0, scale.z}}}}, GD_ZERO};
}

static inline gd_transform gd_transform_of(const float position[3], const float rotation[4], vec3s scale)
{
    mat3s matrix = glms_quat_mat3(gd_quat(rotation));
    for (int axis = 0; axis < 3; ++axis) {
        matrix.col[axis] = glms_vec3_scale(matrix.col[axis], scale.raw[axis]);
    }
    return (gd_transform){gd_basis_of(matrix), gd_vec3(position)};
}

/* Drops shear. As in Godot, a mirror makes all three scales negative. `scale` may be NULL. */
static inline pt_pose gd_pose_of(const gd_transform *transform, vec3s *scale)
{
    mat3s matrix = gd_matrix(&transform->basis);
    const float sign = glms_mat3_det(matrix) < 0 ? -1 : 1;
    for (int axis = 0; axis < 3; ++axis) {
        const float length = sign * glms_vec3_norm(matrix.col[axis]);
        matrix.col[axis] = length != 0 ? glms_vec3_divs(matrix.col[axis], length) : glms_mat3_identity().col[axis];
        if (scale) {
            /* Rounding must not read as a change of size. */
            scale->raw[axis] = fabsf(length - 1) < 1e-4F ? 1 : length;
        }
    }
    pt_pose pose;
    GD_STORE(pose.position, transform->origin);
    GD_STORE(pose.rotation, glms_quat_normalize(glms_mat3_quat(matrix)));
    return pose;
}

#endif
