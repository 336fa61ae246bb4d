/* Advances the awake bodies. Everything that the solver keeps follows from the bodies, joints and
 * contacts, so a snapshot leaves it out. */
#ifndef PT_SOLVER_SOLVER_H
#define PT_SOLVER_SOLVER_H

#include "collision/collision.h"
#include "joints/joints.h"

typedef struct pt_solver pt_solver;

/* Tests force a path; users never choose one. */
typedef enum pt_path_choice { PT_PATH_AUTOMATIC, PT_PATH_ITERATIVE, PT_PATH_DIRECT } pt_path_choice;

typedef struct pt_solver_report {
    uint32_t island_count;
    uint32_t direct_joint_count, direct_solve_count;
    uint32_t broken_count; /* Joints that this step marked as broken. */
} pt_solver_report;

/* Keeps both pointers, and reaches the bodies, settings and runtime through the first. NULL when
 * memory ran out. */
pt_solver *pt_solver_create(pt_collision *collision, pt_joints *joints);
void pt_solver_destroy(pt_solver *solver);
void pt_solver_choose_path(pt_solver *solver, pt_path_choice choice);

/* Drops what the solver worked out about a body and all that is jointed to it. Call it for both
 * bodies when a joint is created, destroyed, marked broken or given another style, and for a body
 * and each of its joints' other bodies when its type, mass, locks or `enabled` change. */
void pt_solver_forget(pt_solver *solver, uint32_t body);
void pt_solver_forget_all(pt_solver *solver);
/* Goes up with each of those two calls. */
uint64_t pt_solver_edit_count(const pt_solver *solver);

/* False, with no body moved, when memory ran out. */
bool pt_solver_step(pt_solver *solver, pt_team *team, float dt);
const pt_solver_report *pt_solver_last_report(const pt_solver *solver);

/* The islands of the last step. A restless one touches a conveyor or a moving kinematic body, or has a motor. */
typedef struct pt_island {
    const uint32_t *bodies;
    uint32_t body_count;
} pt_island;
pt_island pt_solver_island(const pt_solver *solver, uint32_t index);
bool pt_solver_island_is_restless(const pt_solver *solver, uint32_t index);
/* Whether a body of those islands is jointed into a loose, ragdoll-like tree. */
bool pt_solver_is_limb(const pt_solver *solver, uint32_t body);

#endif
