#include "ik/figure.h"

#include <string.h>

uint32_t add_bone(figure *f, uint32_t parent, float x, float y, float z)
{
    f->parents[f->bone_count] = parent;
    f->reference[f->bone_count] = (pt_bone_pose){{x, y, z}, {0, 0, 0, 1}, {1, 1, 1}};
    return f->bone_count++;
}

void add_effector(figure *f, uint32_t bone)
{
    f->effectors[f->effector_count++] = bone;
}

pt_skeleton skeleton_of(const figure *f)
{
    return (pt_skeleton){sizeof(pt_skeleton), f->bone_count, f->parents, .reference = f->reference};
}

void make_rig(figure *f, stage *s, uint32_t root)
{
    const pt_skeleton skeleton = skeleton_of(f);
    f->s = s;
    CALL(s, ik.create, &skeleton, root, &f->rig);
    CALL(s, ik.set_effectors, f->rig, f->effectors, f->effector_count);
    memcpy(f->input, f->reference, sizeof f->input);
}

void prefer(figure *f, uint32_t bone, float x_degrees, float y_degrees, float z_degrees)
{
    SET_BONE(f, bone, {"use_preferred_angles", {1}},
             {"preferred_angles", {x_degrees * DEGREE, y_degrees * DEGREE, z_degrees * DEGREE}});
}

void limit(figure *f, uint32_t bone, uint32_t axis, float min_degrees, float max_degrees)
{
    static const char *const names[3][3] = {{"x", "min_x", "max_x"}, {"y", "min_y", "max_y"}, {"z", "min_z", "max_z"}};
    SET_BONE(f, bone, {names[axis][0], {PT_IK_AXIS_LIMITED}}, {names[axis][1], {min_degrees * DEGREE}},
             {names[axis][2], {max_degrees * DEGREE}});
}

void aim(figure *f, uint32_t effector, vec3s position)
{
    pt_vec3_store(f->targets[effector].position, position);
    f->targets[effector].position_weight = 1;
}

void solve(figure *f)
{
    CALL(f->s, ik.solve, f->rig, f->input, f->targets, f->output, f->errors);
}

void reach(figure *f, float x, float y, float z)
{
    aim(f, 0, pt_vec3(x, y, z));
    solve(f);
}

static pt_transform scaled_model_pose(const figure *f, const pt_bone_pose *pose, uint32_t bone, vec3s *scale)
{
    if (bone == PT_NO_BONE) {
        *scale = pt_vec3(1, 1, 1);
        return PT_TRANSFORM_IDENTITY;
    }
    const pt_transform parent = scaled_model_pose(f, pose, f->parents[bone], scale);
    const pt_transform local = {glms_vec3_mul(*scale, pt_vec3_load(pose[bone].position)),
                                pt_quat_normalize(pt_quat_load(pose[bone].rotation))};
    *scale = glms_vec3_mul(*scale, pt_vec3_load(pose[bone].scale));
    return pt_transform_mul(parent, local);
}

pt_transform model_pose(const figure *f, const pt_bone_pose *pose, uint32_t bone)
{
    vec3s scale;
    return scaled_model_pose(f, pose, bone, &scale);
}

vec3s place_of(const figure *f, uint32_t bone)
{
    return model_pose(f, f->output, bone).position;
}

static vec3s degrees_from(const float *from, const float *to)
{
    const versors turn = pt_quat_mul(pt_quat_conjugate(pt_quat_load(from)), pt_quat_load(to));
    return glms_vec3_scale(pt_quat_to_vector(turn), 1 / DEGREE);
}

vec3s angles_in(const figure *f, const pt_bone_pose *pose, uint32_t bone)
{
    return degrees_from(f->reference[bone].rotation, pose[bone].rotation);
}

float degrees_between(const float *a, const float *b)
{
    return glms_vec3_norm(degrees_from(a, b));
}

void set_angles(const figure *f, pt_bone_pose *pose, uint32_t bone, vec3s degrees)
{
    const versors turn = pt_quat_from_vector(glms_vec3_scale(degrees, DEGREE));
    pt_quat_store(pose[bone].rotation, pt_quat_mul(pt_quat_load(f->reference[bone].rotation), turn));
}

void make_leg(figure *f, stage *s)
{
    *f = (figure){0};
    add_bone(f, PT_NO_BONE, 0, 1.1F, 0);
    add_bone(f, LEG_PELVIS, 0, -0.1F, 0);
    add_bone(f, LEG_HIP, 0, -0.5F, 0);
    add_effector(f, add_bone(f, LEG_KNEE, 0, -0.5F, 0));
    make_rig(f, s, LEG_PELVIS);
    SET_SOLVER(f, {"root_behavior", {PT_IK_ROOT_PIN_TO_INPUT}});
    prefer(f, LEG_KNEE, 90, 0, 0);
}

void add_human_bones(figure *f)
{
    *f = (figure){0};
    add_bone(f, PT_NO_BONE, 0, 1, 0);
    add_bone(f, PELVIS, 0, 0.12F, 0);
    add_bone(f, SPINE, 0, 0.2F, 0);
    add_bone(f, CHEST, 0, 0.18F, 0);
    add_bone(f, NECK, 0, 0.1F, 0);
    for (int side = 1; side >= -1; side -= 2) {
        const float x = (float)side;
        const uint32_t shoulder = add_bone(f, add_bone(f, CHEST, 0.04F * x, 0.12F, 0), 0.14F * x, 0, 0);
        add_bone(f, add_bone(f, shoulder, 0.28F * x, 0, 0), 0.26F * x, 0, 0);
        const uint32_t hip = add_bone(f, PELVIS, 0.1F * x, -0.06F, 0);
        add_bone(f, add_bone(f, hip, 0, -0.44F, 0), 0, -0.42F, 0);
    }
}

void make_human(figure *f, stage *s)
{
    add_human_bones(f);
    for (uint32_t side = 0; side <= HUMAN_SIDE; side += HUMAN_SIDE) {
        add_effector(f, HAND + side);
        add_effector(f, FOOT + side);
    }
    make_rig(f, s, PELVIS);
    for (uint32_t side = 0; side <= HUMAN_SIDE; side += HUMAN_SIDE) {
        prefer(f, ELBOW + side, 0, side ? 90 : -90, 0);
        prefer(f, KNEE + side, 90, 0, 0);
    }
}
