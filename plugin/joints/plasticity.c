#include "joints/plasticity.h"

#include "joints/measure.h"

#define SHORTEST_LENGTH 0.01F /* m */

/* Between the centres of mass, with the child frame at `relative`. The world's counts as the joint's origin. */
static float center_distance(const pt_joints *joints, uint32_t joint, pt_transform relative)
{
    const pt_joint_record *record = &joints->records.items[joint];
    const vec3s child_arm = pt_rotate(relative.rotation, pt_unrotate(record->child_frame, record->child_anchor));
    const vec3s parent_arm = pt_joint_body(joints, joint, 0) == PT_WORLD_BODY
                                 ? PT_VEC3_ZERO
                                 : pt_unrotate(record->parent_frame, record->parent_anchor);
    return glms_vec3_norm(glms_vec3_add(relative.position, glms_vec3_sub(parent_arm, child_arm)));
}

float pt_joint_plastic_length(const pt_joints *joints, const pt_bodies *bodies, uint32_t joint, float units_per_metre)
{
    const pt_transform relative = pt_joint_measure(joints, bodies, joint).relative;
    return pt_max(center_distance(joints, joint, relative), SHORTEST_LENGTH * units_per_metre);
}

static void yield_position(pt_joints *joints, uint32_t joint, pt_transform relative)
{
    const pt_joint_style *style = pt_joint_style_of(joints, joint);
    const pt_joint_profile *profile = &style->profile;
    const pt_drive *drives[3] = {&profile->linear_drive.x, &profile->linear_drive.y, &profile->linear_drive.z};
    pt_joint_detail *detail = &joints->details.items[joint];
    uint32_t motions[6];
    pt_joint_motions(style->type, profile, motions);

    pt_transform at_target = relative;
    vec3s new_target = detail->position_target;
    for (uint32_t axis = 0; axis < 3; ++axis) {
        if (drives[axis]->enable_position && motions[axis] != PT_MOTION_LOCKED) {
            at_target.position.raw[axis] = detail->position_target.raw[axis];
            new_target.raw[axis] = relative.position.raw[axis];
        }
    }
    const float strayed = glms_vec3_norm(glms_vec3_sub(relative.position, at_target.position));
    if (strayed <= profile->linear_plasticity_threshold * detail->plastic_length) {
        return;
    }
    const float growth = center_distance(joints, joint, relative) - center_distance(joints, joint, at_target);
    const uint32_t type = profile->linear_plasticity_type;
    if (type == PT_PLASTICITY_FREE || (type == PT_PLASTICITY_GROW ? growth > 0 : growth < 0)) {
        detail->position_target = new_target;
    }
}

void pt_joint_yield(pt_joints *joints, const pt_bodies *bodies, uint32_t joint)
{
    const pt_joint_profile *profile = &pt_joint_style_of(joints, joint)->profile;
    if (!profile->linear_plasticity && !profile->angular_plasticity) {
        return;
    }
    const pt_transform relative = pt_joint_measure(joints, bodies, joint).relative;
    if (profile->linear_plasticity) {
        yield_position(joints, joint, relative);
    }
    versors *target = &joints->details.items[joint].orientation_target;
    const vec3s strayed = pt_quat_to_vector(pt_quat_mul(relative.rotation, pt_quat_conjugate(*target)));
    if (profile->angular_plasticity && glms_vec3_norm(strayed) > profile->angular_plasticity_threshold) {
        *target = relative.rotation;
    }
}
