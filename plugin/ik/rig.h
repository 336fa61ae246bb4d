/* A rig: a skeleton and its settings. All else in it follows from those two. */
#ifndef PT_IK_RIG_H
#define PT_IK_RIG_H

#include "base/runtime.h"
#include "ik/plan.h"
#include "ik/settings.h"

typedef struct pt_ik_rig {
    const pt_runtime *runtime;
    pt_bones bones;
    pt_ik_solver_settings solver;
    PT_ARRAY(pt_ik_bone_settings) bone_settings;
    PT_ARRAY(pt_ik_effector_settings) effectors;

    pt_ik_plan plan;
    bool planned;
    void *scratch;
    size_t scratch_size;
} pt_ik_rig;

/* These do what their namesakes in pintle/ik.h do. `skeleton` is complete. */
pt_result pt_ik_rig_create(const pt_runtime *runtime, const pt_skeleton *skeleton, uint32_t root, pt_ik_rig **rig,
                           pt_error *error);
void pt_ik_rig_destroy(pt_ik_rig *rig);
pt_result pt_ik_rig_set_effectors(pt_ik_rig *rig, const uint32_t *bones, uint32_t count, pt_error *error);
pt_result pt_ik_rig_count(pt_ik_rig *rig, uint32_t part, uint32_t *count, pt_error *error);
pt_result pt_ik_rig_get_settings(pt_ik_rig *rig, uint32_t part, uint32_t index, void *settings, pt_error *error);
pt_result pt_ik_rig_set_settings(pt_ik_rig *rig, uint32_t part, uint32_t index, const void *settings, pt_error *error);
pt_result pt_ik_rig_get(pt_ik_rig *rig, uint32_t part, uint32_t index, pt_setting *setting, pt_error *error);
pt_result pt_ik_rig_set(pt_ik_rig *rig, uint32_t part, uint32_t index, const pt_setting *settings, uint32_t count,
                        pt_error *error);

bool pt_ik_rig_reserve_scratch(pt_ik_rig *rig, size_t size);

#endif
