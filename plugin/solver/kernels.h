/* The wide kernels, and the working memory of the group that they are solving. */
#ifndef PT_SOLVER_KERNELS_H
#define PT_SOLVER_KERNELS_H

#include "base/processor.h"
#include "solver/state.h"

#include <stdatomic.h>
#include <string.h>

/* A stiff spring and damper in place of a rigid constraint: the share of the error that it corrects
 * in a second, and the share of the rigid impulse that it applies. */
typedef struct pt_softness {
    float rate, scale;
} pt_softness;

typedef struct pt_slot_row {
    _Alignas(32) float field[8];
} pt_slot_row;

/* One solve of one group. */
typedef struct pt_run {
    const pt_solver *solver;
    const pt_group *group;
    pt_solver_worker *worker;
    float dt, h, inverse_h;
    pt_softness joint, contact, ground;
    float push_speed; /* The fastest that an error is corrected. */
    bool last_substep;

    /* By slot. Offsets and turns are measured from the start of the step. */
    pt_slot_row *velocities; /* linear, 0, angular, 0 */
    pt_slot_row *shifts;     /* offset, 0, summed turn, 0 */
    pt_slot_row *poses;      /* offset, 0, rotation */
    pt_slot_row *inertias;   /* inverse inertia in world axes, inverse mass, lock flags */
    char *memory;
    uint32_t first_still_slot;

    /* The kernels' ranges count from here. */
    const pt_batch *batches;
    atomic_bool overloaded, bouncy;
} pt_run;

/* The world's body in one of the group's slots. */
static inline uint32_t pt_body_in_slot(const pt_solver *solver, const pt_group *group, uint32_t slot)
{
    if (slot < group->bodies.count) {
        return solver->order.items[group->bodies.first + slot];
    }
    slot -= group->bodies.count;
    return slot < group->copies.count ? solver->copies.items[group->copies.first + slot] : PT_WORLD_BODY;
}

/* `w` is the body's row of `inertias`. */
static inline void pt_push_slot(pt_slot_row *velocity, const float *w, vec3s impulse, vec3s angular_impulse)
{
    uint32_t flags = 0;
    memcpy(&flags, &w[7], sizeof flags);
    const vec3s rows[3] = {pt_vec3(w[0], w[3], w[4]), pt_vec3(w[3], w[1], w[5]), pt_vec3(w[4], w[5], w[2])};
    for (int axis = 0; axis < 3; ++axis) {
        velocity->field[axis] += flags & PT_LOCK_LINEAR << axis ? 0 : w[6] * impulse.raw[axis];
        velocity->field[4 + axis] += glms_vec3_dot(rows[axis], angular_impulse);
    }
}

/* Each takes a pt_run and a range of the group's slots, counted in whole batches. */
typedef struct pt_body_kernels {
    size_t batch_size;
    pt_loop_body *load, *accelerate, *advance, *store;
} pt_body_kernels;

/* Each takes a pt_run and a range of batches. In a substep: warm start, solve, the bodies advance,
 * and relax, which takes back the speed that correcting errors added. */
typedef struct pt_item_kernels {
    size_t (*batch_size)(uint32_t features);
    pt_loop_body *prepare, *warm_start, *solve, *relax, *bounce, *store;
    pt_loop_body *weigh; /* Joints only: records the load of those that it would break. */
} pt_item_kernels;

typedef struct pt_direct_kernels {
    size_t (*size)(const pt_group *group, const pt_system *system);
    void (*prepare)(pt_run *run);
    void (*warm_start)(pt_run *run);
    /* False if it did not converge and `may_fail`: the step needs shorter substeps. */
    bool (*solve)(pt_run *run, bool may_fail);
    void (*settle)(pt_run *run); /* After the bodies advance. */
    /* Velocities by slot that, for one substep, would move misplaced bodies toward their places; or NULL. */
    pt_slot_row *(*mend)(pt_run *run);
    void (*bounce)(pt_run *run);
    void (*weigh)(pt_run *run);
    void (*store)(pt_run *run); /* Contacts go back to their batches. */
} pt_direct_kernels;

PT_DECLARE_WIDE(const pt_body_kernels, pt_body_kernels);
PT_DECLARE_WIDE(const pt_item_kernels, pt_joint_kernels);
PT_DECLARE_WIDE(const pt_item_kernels, pt_contact_kernels);
PT_DECLARE_WIDE(const pt_direct_kernels, pt_direct_kernels);

static inline const pt_item_kernels *pt_kernels_for(int kind, uint32_t lanes)
{
    return kind == PT_JOINT_ITEMS ? PT_CHOOSE_WIDE(pt_joint_kernels, lanes) : PT_CHOOSE_WIDE(pt_contact_kernels, lanes);
}

static inline uint32_t pt_body_batch_count(const pt_group *group)
{
    return (group->bodies.count + group->copies.count + group->lanes - 1) / group->lanes;
}

/* Of each of a run's four arrays by slot, which end the group's memory. The bodies' batches precede them. */
static inline size_t pt_slot_array_size(const pt_group *group)
{
    const size_t stills =
        group->batches[PT_JOINT_ITEMS].count + group->batches[PT_CONTACT_ITEMS].count + group->direct_batches.count;
    return pt_round_up((pt_body_batch_count(group) * group->lanes + stills) * sizeof(pt_slot_row), PT_CACHE_LINE);
}

/* A limit that is reached more slowly than this, in metres or radians a second, does not bounce. */
#define PT_LEAST_BOUNCE_SPEED 0.5F
/* The fastest that an angle is corrected, in radians a second. */
#define PT_PUSH_SPIN 20.0F

/* group.c */
void pt_solve_group(const pt_solver *solver, const pt_group *group, pt_solver_worker *worker, pt_team *team, float dt);

/* Where a set's three warm starts are kept. */
static inline float *pt_joint_set_forces(const pt_joints *joints, uint32_t joint, uint32_t set)
{
    return set == PT_ANGULAR_LIMIT ? joints->records.items[joint].angular_limit_forces.raw
                                   : joints->details.items[joint].set_forces[set];
}

static inline bool pt_joint_takes_part(const pt_joints *joints, const pt_item *item)
{
    return !(item->features & PT_JOINT_BREAKS) || !joints->details.items[item->record].broken;
}

/* breaking.c. Notes a joint's load, and whether it is too much. */
void pt_weigh_joint(pt_run *run, uint32_t joint, vec3s force, vec3s torque);
/* Marks overloaded joints as broken: all, or only the worst of each small assembly. */
void pt_break_overloaded(pt_run *run, bool worst_only);
/* Gives the bodies of the joints that this step broke what those could still carry. */
void pt_push_through_broken(const pt_run *run);

#endif
