/* Everything about a joint but its bodies and frames: field table "joint_profile". Frame X is the
 * twist, hinge and slide axis; swing1 turns about Z and swing2 about Y. */
#ifndef PINTLE_JOINT_PROFILE_H
#define PINTLE_JOINT_PROFILE_H

#include "base.h"

enum { PT_MOTION_PRESET, PT_MOTION_FREE, PT_MOTION_LIMITED, PT_MOTION_LOCKED };
enum { PT_DRIVE_TWIST_AND_SWING, PT_DRIVE_SLERP };
enum { PT_PLASTICITY_FREE, PT_PLASTICITY_SHRINK, PT_PLASTICITY_GROW };

/* The nested structs never grow; new fields go at the end of the profile. */
typedef struct pt_limit_response {
    float stiffness, damping;
    float restitution;
    float contact_distance;
    bool soft, acceleration_mode;
} pt_limit_response;

typedef struct pt_linear_limit {
    uint32_t x_motion, y_motion, z_motion;
    float lower, upper;
    pt_limit_response response;
} pt_linear_limit;

typedef struct pt_cone_limit {
    uint32_t swing1_motion, swing2_motion;
    float swing1_limit, swing2_limit;
    pt_limit_response response;
} pt_cone_limit;

typedef struct pt_twist_limit {
    uint32_t motion;
    float lower, upper;
    pt_limit_response response;
} pt_twist_limit;

typedef struct pt_drive {
    float stiffness, damping;
    float max_force; /* 0: unlimited. */
    bool enable_position, enable_velocity;
} pt_drive;

typedef struct pt_linear_drive {
    float position_target[3], velocity_target[3];
    pt_drive x, y, z;
    bool acceleration_mode;
} pt_linear_drive;

typedef struct pt_angular_drive {
    float orientation_target[4], angular_velocity_target[3];
    uint32_t mode;
    pt_drive slerp, twist, swing;
    bool acceleration_mode;
} pt_angular_drive;

typedef struct pt_joint_profile {
    uint32_t struct_size;
    pt_linear_limit linear_limit;
    pt_cone_limit cone_limit;
    pt_twist_limit twist_limit;
    pt_linear_drive linear_drive;
    pt_angular_drive angular_drive;
    float linear_friction, angular_friction;
    float linear_break_threshold, angular_break_threshold;
    float linear_plasticity_threshold, angular_plasticity_threshold;
    uint32_t linear_plasticity_type;
    float contact_transfer_scale;
    float shock_propagation_alpha;
    float projection_linear_tolerance, projection_angular_tolerance;
    float projection_linear_alpha, projection_angular_alpha;
    bool disable_collision;
    bool linear_breakable, angular_breakable;
    bool linear_plasticity, angular_plasticity;
    bool parent_dominates;
    bool enable_mass_conditioning;
    bool enable_shock_propagation;
    bool enable_projection;
} pt_joint_profile;

#endif
