/* A profile as the solver reads it: rows, in sets of three. */
#ifndef PT_JOINTS_PLAN_H
#define PT_JOINTS_PLAN_H

#include "pintle/joint.h"

/* Angular rows are twist, swing1 and swing2; linear ones are X, Y and Z. Later sets are solved
 * later, and so win. */
enum {
    PT_LINEAR_FRICTION,
    PT_LINEAR_DRIVE,
    PT_LINEAR_LIMIT,
    PT_ANGULAR_FRICTION,
    PT_ANGULAR_DRIVE,
    PT_ANGULAR_LIMIT,
    PT_ROW_SETS
};

/* Bits of a plan's features. Bit n, below PT_ROW_SETS, says that set n has a row. */
enum {
    PT_LINEAR_SETS = 7U << PT_LINEAR_FRICTION,
    PT_ANGULAR_SETS = 7U << PT_ANGULAR_FRICTION,
    PT_JOINT_PINNED = 1U << 6U,       /* All three linear motions are locked, and solved as one. */
    PT_JOINT_CONE_ROW = 1U << 7U,     /* The second angular limit is the cone of both swings. */
    PT_JOINT_RADIAL_ROW = 1U << 8U,   /* One linear limit is the offset's length over several axes. */
    PT_JOINT_SLERP = 1U << 9U,        /* The angular drive's rows are the parent frame's axes. */
    PT_JOINT_WHOLE_TURNS = 1U << 10U, /* Twist counts them. */
    PT_JOINT_SPRINGS = 1U << 11U,
    PT_JOINT_BOUNCES = 1U << 12U,
    PT_JOINT_SCALES_MASS = 1U << 13U,
    PT_JOINT_SHOCK = 1U << 14U,
    PT_JOINT_BREAKS = 1U << 15U,
    PT_JOINT_RIGID_ROTATION = 1U << 16U, /* All three angular motions are locked. */
    PT_JOINT_PARENT_DOMINATES = 1U << 17U,
    PT_JOINT_CONDITIONS_MASS = 1U << 18U,
    PT_JOINT_SWING_AXLE = 1U << 19U /* One swing is free, and the other two angular motions are locked. */
};

/* Bits of a row's flags. */
enum {
    PT_ROW_USED = 1U << 0U,
    PT_ROW_EQUAL = 1U << 1U,        /* It aims at one value or speed; any other row keeps a range. */
    PT_ROW_SPRING = 1U << 2U,       /* It has the stiffness and damping; any other is rigid. */
    PT_ROW_ACCELERATION = 1U << 3U, /* Those gains are for each unit of effective mass. */
    PT_ROW_SHARES_CAP = 1U << 4U,   /* The cap is on the length of all such rows of its set. */
    PT_ROW_IN_RADIUS = 1U << 5U,    /* This axis counts toward the radial row. */
    PT_ROW_RADIAL = 1U << 6U
};

/* Far enough to be no bound, and small enough to compute with. */
#define PT_UNBOUNDED 1e18F

/* The wide kernels load it as one row of eight floats. */
typedef struct pt_row_plan {
    float lower, upper;
    float stiffness, damping;
    float cap; /* The most force or torque. */
    float restitution;
    float unused;
    uint32_t flags;
} pt_row_plan;

typedef struct pt_joint_plan {
    float cone_scale[2]; /* One over each swing's limit. */
    float twist_center;  /* Twist is measured within half a turn of this. */
    float shock_scale;   /* Of the parent's inverse mass, in the last substep. */
    float break_force, break_torque;
    float unused;
    uint32_t features;
    pt_row_plan rows[PT_ROW_SETS][3];
} pt_joint_plan;

/* Each motion as the profile gives it, or as the type presets it: X, Y, Z, twist, swing1, swing2. */
void pt_joint_motions(uint32_t type, const pt_joint_profile *profile, uint32_t motions[6]);
/* Reads no drive target. Every byte of `plan` is written. */
void pt_joint_plan_make(uint32_t type, const pt_joint_profile *profile, pt_joint_plan *plan);

#endif
