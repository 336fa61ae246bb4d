/* What a solve works on. Directions are the model's; positions are measured from the root's origin, in
 * units of the rig's size, so the tuning holds for any character and any unit of length.
 *
 * A character's result never depends on the others: work that only some need is selected by mask. */
#ifndef PT_IK_KERNEL_STATE_H
#define PT_IK_KERNEL_STATE_H

#include "ik/kernel.h"
#include "ik/kernel/algebra.h"

typedef struct stretch_state {
    wfloat gain, wish, weight, yield;
    wvec3 direction;
} stretch_state;

typedef struct node_state {
    wquat local, model;
    wvec3 offset, position;
    wfloat mobility;
    wvec3 turn; /* This step's: a change of angles if it is bounded, else a turn in the model. */

    /* Of a bounded node. The wish is the last step that the angles would have taken with no limits. */
    wvec3 angles, lower, upper, wish, yield;
    matrix axes;

    wquat input;
    wvec3 scale;
    wfloat length, squash;
    wfloat depth, reach; /* Along the bones: up to the root, and down to the furthest effector. */
    stretch_state stretch;
} node_state;

/* A small turn about a node's origin with a shift of it; or a torque with a force. */
typedef struct spatial {
    wvec3 turn, shift;
} spatial;

/* The force on one degree of freedom is `push` less the product of `resistance` and the motion above it. */
typedef struct freedom {
    spatial resistance;
    wfloat push;
} freedom;

/* How all that hangs on a trunk node answers its motion m: with the force `pull` - stiffness m. */
typedef struct response {
    symmetric turning, shifting; /* The stiffness's diagonal blocks. */
    matrix coupling;             /* The torque that resists a shift. */
    spatial pull;
} response;

typedef struct trunk_state {
    response response;
    spatial motion;
    wfloat load, weight;
    freedom turns[3], stretch;
    matrix carry; /* For a pinned node: how much of its parent's turn it follows. */
} trunk_state;

typedef struct pull_state {
    wvec3 target; /* From the root's input position. */
    wvec3 error, force;
    symmetric stiffness;
    wfloat miss, ease, compliance;
    wvec3 input_position;
    wfloat input_span; /* From its chain's base. */
    wquat target_rotation;
    /* Of its chain's knee: the bones' directions in their own frames, and the turn that bends it its way. */
    wvec3 thigh, shin, bend_axis;
    wfloat least_bend;
    wfloat nudge; /* 1 where squashing the chain bends the knee, and otherwise 0. */
} pull_state;

typedef struct solver {
    const pt_ik_rig *rig;
    const pt_ik_plan *plan;
    node_state *nodes;
    trunk_state *trunk;
    pull_state *pulls;
    wvec3 root_shift;
    wvec3 root_origin; /* In the model's own units. */
    wfloat size;
    bool pinning; /* Whether effectors with others below them hold their rotations. */
} solver;

static size_t scratch_size(uint32_t nodes, uint32_t trunk_nodes, uint32_t pulls)
{
    return pt_round_up(nodes * sizeof(node_state) + trunk_nodes * sizeof(trunk_state) + pulls * sizeof(pull_state),
                       PT_CACHE_LINE);
}

#endif
