#include "joints/projection.h"

#include "joints/measure.h"

/* Stretching a soft limit is no error, so here it counts as free. */
static void hard_motions(const pt_joint_style *style, uint32_t motions[6])
{
    const pt_joint_profile *profile = &style->profile;
    pt_joint_motions(style->type, profile, motions);
    for (uint32_t i = 0; i < 6; ++i) {
        const pt_limit_response *response = i < 3    ? &profile->linear_limit.response
                                            : i == 3 ? &profile->twist_limit.response
                                                     : &profile->cone_limit.response;
        if (motions[i] == PT_MOTION_LIMITED && response->soft) {
            motions[i] = PT_MOTION_FREE;
        }
    }
}

static float allowed_value(uint32_t motion, float value, float lower, float upper)
{
    return motion == PT_MOTION_LOCKED ? 0 : motion == PT_MOTION_LIMITED ? pt_clamp(value, lower, upper) : value;
}

static vec3s allowed_offset(const pt_linear_limit *limit, const uint32_t motions[3], vec3s offset)
{
    vec3s limited = PT_VEC3_ZERO, first_axis = PT_VEC3_ZERO;
    uint32_t limited_count = 0;
    for (uint32_t axis = 0; axis < 3; ++axis) {
        if (motions[axis] == PT_MOTION_LIMITED) {
            limited.raw[axis] = offset.raw[axis];
            first_axis.raw[axis] = limited_count++ == 0;
        }
        offset.raw[axis] = allowed_value(motions[axis], offset.raw[axis], limit->lower, limit->upper);
    }
    if (limited_count < 2) {
        return offset;
    }
    const float length = glms_vec3_norm(limited), allowed = pt_clamp(length, limit->lower, limit->upper);
    limited = pt_add_scaled(limited, pt_unit_or(limited, first_axis), allowed - length);
    for (uint32_t axis = 0; axis < 3; ++axis) {
        offset.raw[axis] = motions[axis] == PT_MOTION_LIMITED ? limited.raw[axis] : offset.raw[axis];
    }
    return offset;
}

static pt_joint_angles allowed_angles(const pt_joint_profile *profile, const uint32_t motions[3],
                                      pt_joint_angles angles)
{
    const float limit1 = profile->cone_limit.swing1_limit, limit2 = profile->cone_limit.swing2_limit;
    angles.twist = allowed_value(motions[0], angles.twist, profile->twist_limit.lower, profile->twist_limit.upper);
    if (motions[1] == PT_MOTION_LIMITED && motions[2] == PT_MOTION_LIMITED && limit1 > 0 && limit2 > 0) {
        const float reach = pt_max(1, glms_vec3_norm(pt_vec3(angles.swing1 / limit1, angles.swing2 / limit2, 0)));
        return (pt_joint_angles){angles.twist, angles.swing1 / reach, angles.swing2 / reach};
    }
    return (pt_joint_angles){angles.twist, allowed_value(motions[1], angles.swing1, -limit1, limit1),
                             allowed_value(motions[2], angles.swing2, -limit2, limit2)};
}

/* `locks` has the bit of X lowest. */
static vec3s unlocked_part(vec3s v, uint32_t locks)
{
    return pt_vec3(locks & 1U ? 0 : v.x, locks & 2U ? 0 : v.y, locks & 4U ? 0 : v.z);
}

/* Gives the part of `fix` to make. Short of a teleport, `velocity` loses the same share of what
 * `relative_velocity` has against the fix. */
static vec3s share_of_fix(vec3s fix, float tolerance, float alpha, vec3s relative_velocity, vec3s *velocity)
{
    if (tolerance >= 0 && glms_vec3_norm(fix) > tolerance) {
        return fix;
    }
    const vec3s direction = pt_unit_or(fix, PT_VEC3_ZERO);
    *velocity = pt_add_scaled(*velocity, direction, alpha * pt_max(0, -glms_vec3_dot(relative_velocity, direction)));
    return glms_vec3_scale(fix, alpha);
}

static void project_rotation(const pt_joints *joints, pt_bodies *bodies, uint32_t joint, const uint32_t motions[3])
{
    const pt_joint_profile *profile = &pt_joint_style_of(joints, joint)->profile;
    const pt_joint_pose pose = pt_joint_measure(joints, bodies, joint);
    const pt_joint_angles angles = pt_joint_angles_of(joints, joint, pose.relative.rotation);
    const pt_joint_angles allowed = allowed_angles(profile, motions, angles);
    if (allowed.twist == angles.twist && allowed.swing1 == angles.swing1 && allowed.swing2 == angles.swing2) {
        return;
    }
    const uint32_t body = pt_joint_body(joints, joint, 1), flags = bodies->dynamics.items[body].flags;
    const pt_motion *parent = &bodies->motions.items[pt_joint_body(joints, joint, 0)];
    pt_motion *child = &bodies->motions.items[body];
    const versors to_allowed = pt_quat_mul(pt_rotation_of(allowed), pt_quat_conjugate(pose.relative.rotation));
    const vec3s fix = pt_rotate(pose.parent_frame, pt_quat_to_vector(to_allowed));
    const vec3s turn =
        share_of_fix(unlocked_part(fix, flags / PT_LOCK_ANGULAR), profile->projection_angular_tolerance,
                     profile->projection_angular_alpha,
                     glms_vec3_sub(child->angular_velocity, parent->angular_velocity), &child->angular_velocity);
    if (glms_vec3_norm2(turn) > 0) {
        /* About the child frame's origin, so that the offset stays. */
        const vec3s anchor = joints->records.items[joint].child_anchor, arm = pt_rotate(child->rotation, anchor);
        child->rotation = pt_quat_normalize(pt_quat_mul(pt_quat_from_vector(turn), child->rotation));
        const vec3s shift = glms_vec3_sub(arm, pt_rotate(child->rotation, anchor));
        child->center = glms_vec3_add(child->center, unlocked_part(shift, flags / PT_LOCK_LINEAR));
    }
}

static vec3s velocity_at(const pt_motion *motion, vec3s arm)
{
    return glms_vec3_add(motion->linear_velocity, glms_vec3_cross(motion->angular_velocity, arm));
}

static void project_position(const pt_joints *joints, pt_bodies *bodies, uint32_t joint, const uint32_t motions[3])
{
    const pt_joint_profile *profile = &pt_joint_style_of(joints, joint)->profile;
    const pt_joint_pose pose = pt_joint_measure(joints, bodies, joint);
    const uint32_t body = pt_joint_body(joints, joint, 1), flags = bodies->dynamics.items[body].flags;
    const pt_motion *parent = &bodies->motions.items[pt_joint_body(joints, joint, 0)];
    pt_motion *child = &bodies->motions.items[body];

    const vec3s allowed = allowed_offset(&profile->linear_limit, motions, pose.relative.position);
    const vec3s fix = pt_rotate(pose.parent_frame, glms_vec3_sub(allowed, pose.relative.position));
    const vec3s arm = pt_rotate(child->rotation, joints->records.items[joint].child_anchor);
    const vec3s parent_arm = glms_vec3_add(glms_vec3_sub(child->center, parent->center), arm);
    const vec3s parting = glms_vec3_sub(velocity_at(child, arm), velocity_at(parent, parent_arm));
    const vec3s shift = share_of_fix(unlocked_part(fix, flags / PT_LOCK_LINEAR), profile->projection_linear_tolerance,
                                     profile->projection_linear_alpha, parting, &child->linear_velocity);
    child->center = glms_vec3_add(child->center, shift);
}

void pt_joint_project(const pt_joints *joints, pt_bodies *bodies, uint32_t joint)
{
    uint32_t motions[6];
    hard_motions(pt_joint_style_of(joints, joint), motions);
    project_rotation(joints, bodies, joint, motions + 3);
    project_position(joints, bodies, joint, motions);
}
