/* Where a joint's child frame is, as seen from its parent frame. */
#ifndef PT_JOINTS_MEASURE_H
#define PT_JOINTS_MEASURE_H

#include "joints/joints.h"

typedef struct pt_joint_pose {
    versors parent_frame; /* In world space. */
    pt_transform relative;
} pt_joint_pose;

/* A rotation as swing x twist. The swings are the Z and Y of the swing's rotation vector. */
typedef struct pt_joint_angles {
    float twist, swing1, swing2;
} pt_joint_angles;

pt_joint_pose pt_joint_measure(const pt_joints *joints, const pt_bodies *bodies, uint32_t joint);
/* The twist is within half a turn of `near_twist`. */
pt_joint_angles pt_angles_of(versors rotation, float near_twist);
versors pt_rotation_of(pt_joint_angles angles);
/* With the whole turns that the joint counts. */
pt_joint_angles pt_joint_angles_of(const pt_joints *joints, uint32_t joint, versors rotation);

/* It has a disabled body, or no dynamic one. */
bool pt_joint_is_inert(const pt_joints *joints, const pt_bodies *bodies, uint32_t joint);
pt_joint_state pt_joint_read(const pt_joints *joints, const pt_bodies *bodies, uint32_t joint);

#endif
