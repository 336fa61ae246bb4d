/* A plastic joint's drive targets give way when the joint is pushed far enough from them. */
#ifndef PT_JOINTS_PLASTICITY_H
#define PT_JOINTS_PLASTICITY_H

#include "joints/joints.h"

/* The length that the linear threshold is a share of, were the joint created now. */
float pt_joint_plastic_length(const pt_joints *joints, const pt_bodies *bodies, uint32_t joint, float units_per_metre);
void pt_joint_yield(pt_joints *joints, const pt_bodies *bodies, uint32_t joint);

#endif
