/* Checks a call's poses and targets, and spreads its characters over lanes and threads. */
#ifndef PT_IK_SOLVE_H
#define PT_IK_SOLVE_H

#include "ik/rig.h"

/* The arguments of pt_ik_api.solve_batch. */
typedef struct pt_ik_batch {
    uint32_t count;
    const pt_bone_pose *inputs;
    const pt_ik_target *targets;
    pt_bone_pose *outputs;
    float *errors;
} pt_ik_batch;

pt_result pt_ik_solve(pt_ik_rig *rig, const pt_ik_batch *batch, pt_error *error);

#endif
