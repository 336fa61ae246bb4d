/* Ragdolls: bodies and joints built from a skeleton, that can follow its animation. The bodies and
 * joints are ordinary ones of their world, whose thread rule holds; any that is gone is passed over. */
#ifndef PINTLE_RAGDOLL_H
#define PINTLE_RAGDOLL_H

#include "skeleton.h"

typedef pt_handle pt_ragdoll;

#define PT_MAX_RAGDOLL_BODIES 1024U

/* Field table "ragdoll". */
typedef struct pt_ragdoll_settings {
    uint32_t struct_size;
    float mass;
    float radius;
    float min_bone_length;
    float friction, linear_damping, angular_damping;
    uint32_t collision_layer, collision_mask;
    float drive_frequency, drive_damping_ratio;
    bool self_collision;
    bool balance_joint;
} pt_ragdoll_settings;

/* Field table "ragdoll_bone". In an array, the first one's struct_size is the stride. */
typedef struct pt_ragdoll_bone_settings {
    uint32_t struct_size;
    uint32_t bone;
    float radius, mass;
    float swing_limit, twist_limit;
    float hinge_axis[3];
    float lower_limit, upper_limit;
    float strength;
    bool has_body;
} pt_ragdoll_bone_settings;

typedef struct pt_ragdoll_description {
    uint32_t struct_size;
    uint32_t root; /* The topmost bone with a body, usually the pelvis. */
    const pt_skeleton *skeleton;
    const pt_ragdoll_settings *settings; /* NULL: the defaults. */
    /* The bones that differ from the defaults. Any other has a body if it is min_bone_length long. */
    const pt_ragdoll_bone_settings *bones;
    uint32_t bone_count;
} pt_ragdoll_description;

/* A character now and, to give it velocities, `dt` seconds ago. */
typedef struct pt_animation_frame {
    uint32_t struct_size;
    float dt;                          /* 0: it is at rest, and the previous members are not read. */
    const pt_bone_pose *pose;          /* One for each bone. NULL: the reference pose. */
    const pt_bone_pose *previous_pose; /* NULL: `pose`. */
    const pt_pose *placement;          /* The model's frame in the world. NULL: the origin. */
    const pt_pose *previous_placement; /* NULL: `placement`. */
} pt_animation_frame;

#define PT_RAGDOLL_API "pintle.ragdoll"
#define PT_RAGDOLL_REVISION 1U
typedef struct pt_ragdoll_api {
    uint32_t struct_size;

    /* A limp ragdoll with the frame's pose, sizes and velocities. Each body's frame is its bone's, and
     * limits are measured from the reference pose. A NULL `frame` is a zeroed one, here and below. */
    pt_result (*create)(pt_context *context, pt_world world, const pt_ragdoll_description *description,
                        const pt_animation_frame *frame, pt_ragdoll *ragdoll);
    /* Its bodies and joints go too. */
    pt_result (*destroy)(pt_context *context, pt_ragdoll ragdoll);
    /* For each bone, its body and the joint that holds that body, or 0. Either array may be NULL. */
    pt_result (*get_bones)(pt_context *context, pt_ragdoll ragdoll, pt_body *bodies, pt_joint *joints);

    /* Teleports it to the frame's pose and velocities. */
    pt_result (*place)(pt_context *context, pt_ragdoll ragdoll, const pt_animation_frame *frame);
    /* Makes the frame the joints' drive targets, and sets their drives. `strength` scales the muscles,
     * and `balance` the balance joint, which holds the root to its place in the world. At 0 they are
     * limp, and at 1 as stiff as drive_frequency says. */
    pt_result (*drive)(pt_context *context, pt_ragdoll ragdoll, const pt_animation_frame *frame, float strength,
                       float balance);
    /* Overwrites, in a whole pose, the position and rotation of each bone that has a body, so that the
     * model at `placement` covers the bodies. A NULL `placement` is the origin. */
    pt_result (*read_pose)(pt_context *context, pt_ragdoll ragdoll, const pt_pose *placement, pt_bone_pose *pose);
    /* How many bones its skeleton has: the length of the arrays above. */
    pt_result (*count_bones)(pt_context *context, pt_ragdoll ragdoll, uint32_t *count);
} pt_ragdoll_api;

#endif
