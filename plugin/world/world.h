/* A world: its bodies, contacts and joints, and the step that advances them. */
#ifndef PT_WORLD_WORLD_H
#define PT_WORLD_WORLD_H

#include "solver/solver.h"

typedef struct pt_world_state {
    const pt_runtime *runtime;
    pt_world_settings settings;
    uint64_t epoch;
    pt_bodies bodies;
    pt_collision collision;
    pt_joints joints;
    pt_solver *solver;
} pt_world_state;

/* Stages of the step, in sleep.c. The first wakes all that the waking bodies touch or are jointed
 * to. The second puts to sleep each island that has rested for long enough, and each kinematic
 * body that has stopped. */
void pt_world_spread_waking(pt_world_state *world);
void pt_world_sleep_islands(pt_world_state *world);
/* Stops one awake body and puts it to sleep, between steps. */
void pt_world_sleep_body(pt_world_state *world, uint32_t body);

#endif
