#include "joints/measure.h"

pt_joint_pose pt_joint_measure(const pt_joints *joints, const pt_bodies *bodies, uint32_t joint)
{
    const pt_joint_record *record = &joints->records.items[joint];
    const pt_motion *parent = &bodies->motions.items[pt_joint_body(joints, joint, 0)];
    const pt_motion *child = &bodies->motions.items[pt_joint_body(joints, joint, 1)];
    /* The centres are subtracted first, which keeps the offset exact far from the origin. */
    const vec3s arms = glms_vec3_sub(pt_rotate(child->rotation, record->child_anchor),
                                     pt_rotate(parent->rotation, record->parent_anchor));
    const vec3s offset = glms_vec3_add(glms_vec3_sub(child->center, parent->center), arms);
    const versors frame = pt_quat_mul(parent->rotation, record->parent_frame);
    const versors rotation = pt_quat_mul(pt_quat_conjugate(frame), pt_quat_mul(child->rotation, record->child_frame));
    return (pt_joint_pose){frame, {pt_unrotate(frame, offset), pt_quat_normalize(rotation)}};
}

pt_joint_angles pt_angles_of(versors rotation, float near_twist)
{
    /* At half a turn of swing, twist has no meaning. */
    const bool singular = rotation.x * rotation.x + rotation.w * rotation.w < 1e-12F;
    const versors twist = singular ? PT_QUAT_IDENTITY : pt_quat_normalize(pt_quat(rotation.x, 0, 0, rotation.w));
    const vec3s swing = pt_quat_to_vector(pt_quat_mul(rotation, pt_quat_conjugate(twist)));
    const float angle = pt_quat_to_vector(twist).x;
    const float turns = floorf((near_twist - angle) / (2 * PT_PI) + 0.5F);
    return (pt_joint_angles){angle + 2 * PT_PI * turns, swing.z, swing.y};
}

versors pt_rotation_of(pt_joint_angles angles)
{
    return pt_quat_mul(pt_quat_from_vector(pt_vec3(0, angles.swing2, angles.swing1)),
                       pt_quat_from_vector(pt_vec3(angles.twist, 0, 0)));
}

pt_joint_angles pt_joint_angles_of(const pt_joints *joints, uint32_t joint, versors rotation)
{
    const pt_joint_plan *plan = &pt_joint_style_of(joints, joint)->plan;
    const bool counts_turns = plan->features & PT_JOINT_WHOLE_TURNS;
    return pt_angles_of(rotation, counts_turns ? joints->records.items[joint].twist : plan->twist_center);
}

bool pt_joint_is_inert(const pt_joints *joints, const pt_bodies *bodies, uint32_t joint)
{
    const uint32_t parent = pt_joint_body(joints, joint, 0), child = pt_joint_body(joints, joint, 1);
    return !bodies->records.items[parent].settings.enabled || !bodies->records.items[child].settings.enabled ||
           !(pt_body_is(bodies, parent, PT_MARK_DYNAMIC) || pt_body_is(bodies, child, PT_MARK_DYNAMIC));
}

pt_joint_state pt_joint_read(const pt_joints *joints, const pt_bodies *bodies, uint32_t joint)
{
    const pt_transform relative = pt_joint_measure(joints, bodies, joint).relative;
    const pt_joint_angles angles = pt_joint_angles_of(joints, joint, relative.rotation);
    pt_joint_state state = {.twist = angles.twist, .swing1 = angles.swing1, .swing2 = angles.swing2};
    pt_vec3_store(state.offset, relative.position);
    pt_vec3_store(state.force, joints->records.items[joint].force);
    pt_vec3_store(state.torque, joints->records.items[joint].torque);
    return state;
}
