/* A rig's settings, arranged for the kernel. Only the bones between the root and an effector become
 * nodes. Those that serve several pulls are the trunk; those that serve one are its limb. */
#ifndef PT_IK_PLAN_H
#define PT_IK_PLAN_H

#include "ik/skeleton.h"
#include "pintle/ik.h"

/* Node 0 stands for the frame above the root. The rest of the trunk follows, and then each limb. */
#define PT_IK_ROOT_NODE 1U
/* The joints from a pelvis to a wrist. */
#define PT_IK_USUAL_LINE 8U

typedef struct pt_ik_node {
    uint32_t bone, parent;
    /* How readily the iterations turn and lengthen it, 0 to 1. */
    float turn_share, stretch_share;
    /* The turning nodes on the longest line from the root to an effector that passes through it. */
    uint32_t joints_in_line;
    float mobility; /* Its turn_share, lessened in a long line. */
    /* A bounded node has limits or locks, so its three angles are its state. */
    bool bounded;
    bool rigid; /* Nothing but its limits may turn it. */
    bool leaf;
    bool above_anchor; /* It or a node below has a position stiffness of 1. */
    bool has_preferred;
    uint32_t pinned_by; /* The effector that decides its rotation, or PT_NONE. */
    /* Of each angle; `open` and `locked` are 1 or 0. A float follows each, so that it loads as four. */
    vec3s lower, upper, open, locked, preferred;
    versors reference;
} pt_ik_node;

/* A point that is drawn somewhere: first the effectors, then the origins of bones with position stiffness. */
typedef struct pt_ik_pull {
    uint32_t node;
    uint32_t trunk; /* The node that its limb hangs on. */
    uint32_t limb;  /* The limb is the nodes from this to `node`; past `node` if there are none. */
    float strength; /* Toward the target. */
    float drag;     /* Against any motion, in proportion to the bones' own resistance. */
} pt_ik_pull;

typedef struct pt_ik_chain {
    uint32_t base;    /* Its topmost node; the effector's own if it has none. */
    uint32_t carrier; /* The nearest effector above it, or PT_NONE. */
    uint32_t pivot;   /* The node that chain pull turns. */
    float pull_share;
    /* The joint nearest its middle, or 0, and the axis that settings tell it to bend about. */
    uint32_t knee, below_knee;
    vec3s side;
    bool has_side, has_preferred;
} pt_ik_chain;

/* What planning notes about each bone. */
typedef struct pt_ik_mark {
    uint32_t node, pulls_below, solved_children, effector, chains;
} pt_ik_mark;

typedef struct pt_ik_plan {
    pt_indices ancestors; /* The bones above the root, nearest first. */
    PT_ARRAY(pt_ik_node) nodes;
    pt_indices free_movers, bounded_movers; /* The nodes that the iterations turn. */
    PT_ARRAY(pt_ik_pull) pulls;
    PT_ARRAY(pt_ik_chain) chains;
    PT_ARRAY(pt_ik_target) own_targets;
    PT_ARRAY(pt_ik_mark) marks;
    uint32_t trunk_end;
    float root_shift_share;
    bool has_preferred, has_inner_pins;
} pt_ik_plan;

struct pt_ik_rig;

/* Room for any settings of so many bones and effectors. */
bool pt_ik_plan_reserve(pt_ik_plan *plan, const pt_allocator *allocator, uint32_t bones, uint32_t effectors);
void pt_ik_plan_release(pt_ik_plan *plan, const pt_allocator *allocator);
void pt_ik_plan_make(pt_ik_plan *plan, const struct pt_ik_rig *rig);

#endif
