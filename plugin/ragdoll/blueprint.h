/* Works out a ragdoll's bodies and joints from its skeleton, as placed with its reference rotations. */
#ifndef PT_RAGDOLL_BLUEPRINT_H
#define PT_RAGDOLL_BLUEPRINT_H

#include "ragdoll/ragdoll.h"

typedef struct pt_bone_plan {
    pt_ragdoll_bone_settings settings;
    bool listed;
    float longest_child;
    /* Of a bone with a body. Its capsule runs from its origin to `tip`, the mean of the origins of the
     * bodies below it or, with none, the furthest bone that it carries. */
    vec3s tip, furthest;
    uint32_t bodies_below;
    float carried_length, radius, mass;
} pt_bone_plan;

typedef struct pt_blueprint {
    pt_ragdoll_state *ragdoll;
    float units_per_metre;
    PT_ARRAY(pt_bone_plan) bones;
    pt_indices with_bodies; /* Parents first. */
} pt_blueprint;

/* Set the first two members and zero the rest. Also fills the ragdoll's links, all but their handles. */
pt_result pt_blueprint_make(pt_blueprint *plan, const pt_allocator *allocator, const pt_ragdoll_bone_settings *listed,
                            uint32_t count, pt_error *error);
void pt_blueprint_release(pt_blueprint *plan, const pt_allocator *allocator);

void pt_blueprint_body(const pt_blueprint *plan, uint32_t bone, pt_body_settings *body, pt_shape_settings *shape);
/* The two bodies must be in the ragdoll's links. */
void pt_blueprint_joint(const pt_blueprint *plan, uint32_t bone, pt_joint_settings *joint, pt_joint_profile *profile);
/* Whether two bodies that no joint ties need a collision exception. */
bool pt_blueprint_excepts(const pt_blueprint *plan, uint32_t a, uint32_t b);

#endif
