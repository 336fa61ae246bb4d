/* Moves a joint's child back within its locks and hard limits, as if the parent were infinitely heavy. */
#ifndef PT_JOINTS_PROJECTION_H
#define PT_JOINTS_PROJECTION_H

#include "joints/joints.h"

/* The child must be dynamic. The caller tells the collision system if it moved. */
void pt_joint_project(const pt_joints *joints, pt_bodies *bodies, uint32_t joint);

#endif
