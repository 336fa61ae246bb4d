/* The server's calls for Godot's five joints. They only keep what they are told. */
#include "server/objects.h"

static const float default_parameters[GD_JOINT_TYPE_MAX][GD_G6DOF_JOINT_MAX] = {
    [GD_JOINT_TYPE_PIN] = {0.3F, 1, 0},
    [GD_JOINT_TYPE_HINGE] = {0.3F, GLM_PI_2f, -GLM_PI_2f, 0.3F, 0.9F, 1, 1, 1},
    [GD_JOINT_TYPE_SLIDER] = {1, -1, 1, 0.7F, 1, 1, 0.7F, 0, 1, 0.7F, 1, 0, 0, 1, 0.7F, 0, 1, 0.7F, 1, 1, 0.7F, 1},
    [GD_JOINT_TYPE_CONE_TWIST] = {GLM_PI_4f, GLM_PIf, 0.3F, 0.8F, 1},
    [GD_JOINT_TYPE_6DOF] = {0, 0, 0.7F, 0.5F, 1, 0, 0, 0, 0, 0, 0, 0, 0.5F, 1, 0, 0, 0.5F, 0, 300},
};

/* A lone body is the child and the world its parent, as with Godot's Jolt. */
static void make(gd_joint *joint, int64_t type, gd_rid a, const gd_transform *on_a, gd_rid b, const gd_transform *on_b)
{
    gd_body *first = gd_need_body(a, "joint_make"), *second = b ? gd_need_body(b, "joint_make") : NULL;
    if (!first || (b && !second)) {
        return;
    }
    if (first == second) {
        gd_error("joint_make: a joint needs two different bodies");
        return;
    }
    joint->type = type;
    joint->swapped = !second;
    for (int axis = 0; axis < 3; ++axis) {
        memcpy(joint->parameters[axis], default_parameters[type], sizeof joint->parameters[axis]);
        for (int flag = 0; flag < GD_G6DOF_JOINT_FLAG_MAX; ++flag) {
            joint->flags[axis][flag] = type == GD_JOINT_TYPE_6DOF && flag <= GD_G6DOF_JOINT_FLAG_ENABLE_ANGULAR_LIMIT;
        }
    }
    gd_joint_connect(joint, second ? first : NULL, second ? second : first,
                     (gd_transform[]){second ? *on_a : *on_b, second ? *on_b : *on_a});
}

#define MAKER(name, TYPE) \
    void gd_joint_make_##name(gd_joint *joint, gd_rid a, const gd_transform *on_a, gd_rid b, const gd_transform *on_b) \
    { \
        make(joint, GD_JOINT_TYPE_##TYPE, a, on_a, b, on_b); \
    }
MAKER(hinge, HINGE)
MAKER(slider, SLIDER)
MAKER(cone_twist, CONE_TWIST)
MAKER(generic_6dof, 6DOF)

void gd_joint_make_pin(gd_joint *joint, gd_rid a, vec3s on_a, gd_rid b, vec3s on_b)
{
    make(joint, GD_JOINT_TYPE_PIN, a, &(gd_transform){GD_IDENTITY.basis, on_a}, b,
         &(gd_transform){GD_IDENTITY.basis, on_b});
}

void gd_joint_make_hinge_simple(gd_joint *joint, gd_rid a, vec3s pivot_a, vec3s axis_a, gd_rid b, vec3s pivot_b,
                                vec3s axis_b)
{
    const vec3s z = {{0, 0, 1}};
    const gd_transform on_a =
        gd_transform_of(pivot_a.raw, glms_quat_from_vecs(z, glms_vec3_normalize(axis_a)).raw, GD_ONE);
    const gd_transform on_b =
        gd_transform_of(pivot_b.raw, glms_quat_from_vecs(z, glms_vec3_normalize(axis_b)).raw, GD_ONE);
    make(joint, GD_JOINT_TYPE_HINGE, a, &on_a, b, &on_b);
}

#define PIVOT(name, end) \
    void gd_pin_joint_set_local_##name(gd_joint *joint, vec3s pivot) \
    { \
        joint->frames[(end) ^ joint->swapped].origin = pivot; \
        gd_joint_change(joint); \
    } \
    vec3s gd_pin_joint_get_local_##name(gd_joint *joint) \
    { \
        return joint->frames[(end) ^ joint->swapped].origin; \
    }
PIVOT(a, 0)
PIVOT(b, 1)

#define PER_AXIS(type, name, member) \
    static bool has_##name(const gd_joint *joint, int64_t axis, int64_t index) \
    { \
        return gd_check_index(axis, 3, "axis") && gd_check_index(index, GD_COUNT_OF(*joint->member), "joint " #name); \
    } \
    void gd_generic_6dof_joint_set_##name(gd_joint *joint, int64_t axis, int64_t index, type value) \
    { \
        if (has_##name(joint, axis, index) && joint->member[axis][index] != value) { \
            joint->member[axis][index] = value; \
            gd_joint_change(joint); \
        } \
    } \
    type gd_generic_6dof_joint_get_##name(gd_joint *joint, int64_t axis, int64_t index) \
    { \
        return has_##name(joint, axis, index) ? joint->member[axis][index] : 0; \
    }
PER_AXIS(float, param, parameters)
PER_AXIS(bool, flag, flags)

#define ON_FIRST_AXIS(kind, type, name) \
    void gd_##kind##_joint_set_##name(gd_joint *joint, int64_t index, type value) \
    { \
        gd_generic_6dof_joint_set_##name(joint, 0, index, value); \
    } \
    type gd_##kind##_joint_get_##name(gd_joint *joint, int64_t index) \
    { \
        return gd_generic_6dof_joint_get_##name(joint, 0, index); \
    }
ON_FIRST_AXIS(pin, float, param)
ON_FIRST_AXIS(hinge, float, param)
ON_FIRST_AXIS(hinge, bool, flag)
ON_FIRST_AXIS(slider, float, param)
ON_FIRST_AXIS(cone_twist, float, param)
