/* Joints tie a frame on a parent body to a frame on a child. Calls that change one wake both. */
#ifndef PINTLE_JOINT_H
#define PINTLE_JOINT_H

#include "fields.h"
#include "joint_profile.h"

enum {
    PT_JOINT_FIXED,
    PT_JOINT_POINT,
    PT_JOINT_HINGE,
    PT_JOINT_SLIDER,
    PT_JOINT_CONE,
    PT_JOINT_SWING_TWIST,
    PT_JOINT_DISTANCE,
    PT_JOINT_GENERIC
};

/* Field table "joint", which holds `type` alone. A zeroed rotation is no rotation. */
typedef struct pt_joint_settings {
    uint32_t struct_size;
    uint32_t type;
    pt_body parent; /* 0: the world. */
    pt_body child;
    uint64_t user_data;
    pt_pose frame;        /* In world space, now. It gives both frames. */
    pt_pose child_anchor; /* With has_child_anchor, the child's frame instead. */
    bool has_child_anchor;
    bool local_frames; /* `frame` is in the parent's frame and `child_anchor` in the child's. */
} pt_joint_settings;

/* This record never grows. */
typedef struct pt_joint_state {
    float offset[3]; /* The child frame's origin, in the parent frame. */
    float twist, swing1, swing2;
    /* The load on the child in world space, averaged over the last step; the torque is about the
     * child frame's origin. */
    float force[3], torque[3];
} pt_joint_state;

/* Drive targets, in the parent frame. This record never grows. */
typedef struct pt_joint_targets {
    float position[3], velocity[3];
    float orientation[4], angular_velocity[3];
} pt_joint_targets;

#define PT_JOINT_API "pintle.joint"
#define PT_JOINT_REVISION 1U
typedef struct pt_joint_api {
    uint32_t struct_size;

    /* The profile that a joint of this type starts from. Sets struct_size to `size`. */
    pt_result (*defaults)(pt_context *context, pt_world world, uint32_t type, pt_joint_profile *profile, uint32_t size);
    /* Writes a type's shorthand, such as a hinge's `lower_limit` or any joint's `break_force`, into
     * a profile. Field table "joint.hinge" lists a hinge's. */
    pt_result (*apply_shorthand)(pt_context *context, uint32_t type, const pt_setting *shorthand, uint32_t count,
                                 pt_joint_profile *profile);

    /* A NULL `profile` is the type's defaults. */
    pt_result (*create)(pt_context *context, const pt_joint_settings *settings, const pt_joint_profile *profile,
                        pt_joint *joint);
    pt_result (*destroy)(pt_context *context, pt_joint joint);
    /* Breaks the joint: it carries nothing in the next step, which reports PT_EVENT_JOINT_BROKE. */
    pt_result (*disconnect)(pt_context *context, pt_joint joint);

    /* Gives local frames. */
    pt_result (*get_settings)(pt_context *context, pt_joint joint, pt_joint_settings *settings);
    pt_result (*get_states)(pt_context *context, const pt_joint *joints, uint32_t count, pt_joint_state *states);
    pt_result (*get_profile)(pt_context *context, pt_joint joint, pt_joint_profile *profile);
    /* Replaces every field of each joint's profile. */
    pt_result (*set_profile)(pt_context *context, const pt_joint *joints, uint32_t count,
                             const pt_joint_profile *profile);
    pt_result (*set_targets)(pt_context *context, const pt_joint *joints, uint32_t count,
                             const pt_joint_targets *targets);

    /* A named profile sets only the fields that it states. `owner` is a world, or a joint whose own
     * entry is laid over the world's of that name. Defining a name again replaces it. */
    pt_result (*define_profile)(pt_context *context, pt_handle owner, const char *name, const pt_setting *fields,
                                uint32_t count);
    /* Lays a named profile over the one that each joint was created with. NULL restores that one. */
    pt_result (*use_profile)(pt_context *context, const pt_joint *joints, uint32_t count, const char *name);

    /* Copies up to `capacity` of a world's or a body's joints, and gives how many there are in all. */
    pt_result (*list)(pt_context *context, pt_handle owner, pt_joint *joints, uint32_t capacity, uint32_t *count);
} pt_joint_api;

#endif
