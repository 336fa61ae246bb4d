/* The joints of a world: parallel arrays by slot. */
#ifndef PT_JOINTS_JOINTS_H
#define PT_JOINTS_JOINTS_H

#include "base/graph.h"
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
} pt_joint_detail;

/* A type and a profile without its drive targets. Joints that agree on those share one. */
typedef struct pt_joint_style {
    pt_joint_plan plan;
    pt_joint_profile profile;
    uint32_t type;
} pt_joint_style;

typedef struct pt_joints {
    pt_graph graph; /* Its nodes are bodies: the parent, then the child. */
    PT_ARRAY(pt_joint_record) records;
    PT_ARRAY(pt_joint_detail) details;
    PT_ARRAY(pt_joint_style) styles;
    uint32_t next_serial;
} pt_joints;

static inline const pt_joint_style *pt_joint_style_of(const pt_joints *joints, uint32_t joint)
{
    return &joints->styles.items[joints->records.items[joint].style];
}

#endif
