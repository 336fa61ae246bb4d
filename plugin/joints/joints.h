/* The joints of a world: parallel arrays by slot. */
#ifndef PT_JOINTS_JOINTS_H
#define PT_JOINTS_JOINTS_H

#include "base/graph.h"
#include "base/map.h"
#include "base/sort.h"
#include "bodies/bodies.h"
#include "joints/plan.h"

/* What every joint's solve reads and writes, in rows of eight floats. Forces act on the child. */
typedef struct pt_joint_record {
    vec3s parent_anchor; /* The frame's origin, from the centre of mass, in the body's axes. */
    uint32_t style;
    vec3s child_anchor;
    float unused_a;

    vec3s pin_force; /* In the last substep: the warm start. */
    float gap;       /* Between the anchors of a pinned joint, after the last step. */
    vec3s force;     /* Averaged over the last step, as is `torque`. */
    float unused_b;

    versors parent_frame, child_frame;

    vec3s angular_limit_forces;
    float twist; /* With its whole turns. Kept only for a joint with an angular row. */
    vec3s torque;
    float unused_c;
} pt_joint_record;

/* The rest, which the solver reads only for joints that need it. */
typedef struct pt_joint_detail {
    vec3s position_target;
    float unused_a;
    vec3s velocity_target;
    float unused_b;
    vec3s angular_velocity_target;
    float unused_c;
    versors orientation_target;
    float set_forces[PT_ROW_SETS][4]; /* Warm starts of the sets before PT_ANGULAR_LIMIT. */

    uint64_t user_data;
    uint32_t serial; /* Order of creation. */
    /* 0, or 1 + its PT_BREAK_ cause. The solver passes over a broken joint, and marks the ones that
     * it breaks, leaving the load that did it in `force` and `torque`. */
    uint32_t broken;

    uint32_t initial_style; /* Holds the profile that it was created with, targets and all. */
    uint32_t first_overlay; /* Its own named profiles, as pt_joints.first_overlay. */
    float plastic_length;   /* Between the centres of mass, at creation. */
    bool forbids_collision;
    bool listed; /* Scratch, for listing the tended joints. */
} pt_joint_detail;

/* A type and a profile without its drive targets. Joints that agree on those share one. */
typedef struct pt_joint_style {
    pt_joint_plan plan;
    pt_joint_profile profile;
    uint32_t type;
    uint32_t references; /* 0 while its slot is vacant. */
    uint64_t hash;       /* Of the type and the profile's fields. */
} pt_joint_style;

/* A name's bytes, with the zero that ends it. */
#define PT_PROFILE_NAME_SIZE 64U

/* A named profile: the fields that it states, and their values. */
typedef struct pt_joint_overlay {
    char name[PT_PROFILE_NAME_SIZE];
    uint32_t next;      /* Of the same owner, as pt_joints.first_overlay. */
    uint64_t stated[2]; /* A bit for each row of the profile's field table. */
    pt_joint_profile values;
} pt_joint_overlay;

/* A profile that a joint takes once all of its batch is known to be good. */
typedef struct pt_staged_profile {
    uint32_t joint, style;
    pt_joint_targets targets;
} pt_staged_profile;

typedef struct pt_joints {
    pt_graph graph; /* Its nodes are bodies: the parent, then the child. */
    PT_ARRAY(pt_joint_record) records;
    PT_ARRAY(pt_joint_detail) details;
    PT_ARRAY(pt_joint_style) styles;
    uint32_t next_serial;

    pt_slots style_slots;
    pt_map style_by_hash; /* Gives the slot plus one. */
    pt_slots overlay_slots;
    PT_ARRAY(pt_joint_overlay) overlays;
    uint32_t first_overlay; /* The world's own: its slot plus one, or 0. */

    /* Joints that can break; that a call has broken since the last step; and that are tended: those
     * with plasticity, projection or contact transfer. */
    uint32_t breakable_count, disconnected_count, tended_count;
    /* The tended joints, each after those that hold its parent. Valid while `tended_listed`. */
    pt_indices tended;
    bool tended_listed;

    /* Scratch. */
    PT_ARRAY(pt_staged_profile) staged;
    pt_keyed_list sorted;
} pt_joints;

static inline const pt_joint_style *pt_joint_style_of(const pt_joints *joints, uint32_t joint)
{
    return &joints->styles.items[joints->records.items[joint].style];
}

/* Side 0 is the parent and side 1 the child. */
static inline uint32_t pt_joint_body(const pt_joints *joints, uint32_t joint, uint32_t side)
{
    return joints->graph.links.items[joint].node[side];
}

#endif
