/* Jointed things that several tests build. */
#ifndef PT_TESTS_JOINTS_ASSEMBLIES_H
#define PT_TESTS_JOINTS_ASSEMBLIES_H

#include "joints/lab.h"

/* A frame whose X is the world's Z. */
#define Z_AXLE lab_turn(pt_vec3(1, 0, 0), pt_vec3(0, 0, 1))

/* Links of 1 kg and 0.25 m from the world's origin along `direction`, then a ball if there is a load.
 * With `zigzag`, each link is turned that far from the direction, to alternate sides. */
typedef struct chain_recipe {
    uint32_t links, type;
    float load, zigzag;
    vec3s direction, load_velocity;
    const pt_setting *shorthand, *fields;
} chain_recipe;

typedef struct built_chain {
    pt_joint top;
    pt_body end;
} built_chain;
built_chain build_chain(const stage *s, chain_recipe recipe);

/* Hinged planks of 5 kg and 0.5 m along X, with 1 % of slack, between two points at y = 0. Gives
 * the middle one. */
pt_body build_bridge(const stage *s, uint32_t planks);

enum { RAGDOLL_JOINTS = RAGDOLL_BODIES - 1 };
typedef struct built_ragdoll {
    pt_body bodies[RAGDOLL_BODIES];
    pt_joint joints[RAGDOLL_JOINTS];
} built_ragdoll;
/* It stands 1.8 m tall on `pose`, with its arms out along X, 1.45 m up and 0.8 m each way. */
built_ragdoll build_ragdoll(const stage *s, pt_transform pose, vec3s velocity);

#endif
