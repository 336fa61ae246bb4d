/* Full-body inverse kinematics. A rig is a skeleton and its settings; it needs no world and keeps
 * nothing between solves. One thread uses a rig at a time. */
#ifndef PINTLE_IK_H
#define PINTLE_IK_H

#include "fields.h"
#include "skeleton.h"

typedef pt_handle pt_rig;

#define PT_MAX_EFFECTORS 1024U

enum { PT_IK_AXIS_FREE, PT_IK_AXIS_LIMITED, PT_IK_AXIS_LOCKED };
enum { PT_IK_ROOT_PRE_PULL, PT_IK_ROOT_PIN_TO_INPUT, PT_IK_ROOT_FREE };

/* Field table "ik_solver". */
typedef struct pt_ik_solver_settings {
    uint32_t struct_size;
    uint32_t root;
    uint32_t iterations;
    uint32_t root_behavior;
    struct {
        float position_alpha, position_alpha_x, position_alpha_y, position_alpha_z;
        float rotation_alpha, rotation_alpha_x, rotation_alpha_y, rotation_alpha_z;
    } pre_pull;
    float global_pull_chain_alpha;
    float max_angle;
    float tolerance;
    bool allow_stretch;
} pt_ik_solver_settings;

/* Field table "ik_bone". A bone's three angles are the components of the rotation vector of
 * inverse(reference rotation) x local rotation. */
typedef struct pt_ik_bone_settings {
    uint32_t struct_size;
    float rotation_stiffness, position_stiffness;
    uint32_t x, y, z;
    float min_x, min_y, min_z;
    float max_x, max_y, max_z;
    float preferred_angles[3];
    bool use_preferred_angles;
    bool excluded;
} pt_ik_bone_settings;

/* Field table "ik_effector". Its own target serves the solves that bring none. */
typedef struct pt_ik_effector_settings {
    uint32_t struct_size;
    uint32_t bone;
    float position[3], rotation[4];
    float position_alpha, rotation_alpha, strength_alpha;
    uint32_t chain_depth;
    float pull_chain_alpha;
    float pin_rotation;
    bool has_position, has_rotation;
} pt_ik_effector_settings;

/* In model space. Each weight, 0 to 1, multiplies the effector's alpha: at 0 that part of the target
 * is not read, and is the input pose's. This record never grows. */
typedef struct pt_ik_target {
    float position[3], rotation[4];
    float position_weight, rotation_weight;
} pt_ik_target;

/* Which settings of a rig a call means. Its `index` is a bone's, an effector's, or 0 for the solver. */
enum { PT_IK_SOLVER, PT_IK_BONE, PT_IK_EFFECTOR };

#define PT_IK_API "pintle.ik"
#define PT_IK_REVISION 1U
typedef struct pt_ik_api {
    uint32_t struct_size;

    /* A rig with default settings and no effectors. The skeleton is copied. */
    pt_result (*create)(pt_context *context, const pt_skeleton *skeleton, uint32_t root, pt_rig *rig);
    pt_result (*destroy)(pt_context *context, pt_rig rig);
    /* Replaces the effectors with one of default settings on each of `bones`, all at or below the root. */
    pt_result (*set_effectors)(pt_context *context, pt_rig rig, const uint32_t *bones, uint32_t count);
    /* How many bones or effectors there are. */
    pt_result (*count)(pt_context *context, pt_rig rig, uint32_t part, uint32_t *count);

    /* `settings` is the part's struct, with its struct_size set. */
    pt_result (*get_settings)(pt_context *context, pt_rig rig, uint32_t part, uint32_t index, void *settings);
    pt_result (*set_settings)(pt_context *context, pt_rig rig, uint32_t part, uint32_t index, const void *settings);
    /* Fields by name, applied together or not at all. Writing an effector's `position` or `rotation`
     * also turns on `has_position` or `has_rotation`. */
    pt_result (*get)(pt_context *context, pt_rig rig, uint32_t part, uint32_t index, pt_setting *setting);
    pt_result (*set)(pt_context *context, pt_rig rig, uint32_t part, uint32_t index, const pt_setting *settings,
                     uint32_t count);

    /* `input` and `output` have a pose for each bone, and may be the same array. `targets` and `errors`
     * have an entry for each effector; an error is the distance left to the blended target. A NULL
     * `input` is the reference pose, NULL `targets` are the effectors' own, and `errors` may be NULL.
     * It allocates nothing. */
    pt_result (*solve)(pt_context *context, pt_rig rig, const pt_bone_pose *input, const pt_ik_target *targets,
                       pt_bone_pose *output, float *errors);
    /* The same bits for `count` characters, whose entries follow one another in each array, across
     * lanes and threads. It allocates only when it needs more working memory than any batch before. */
    pt_result (*solve_batch)(pt_context *context, pt_rig rig, uint32_t count, const pt_bone_pose *inputs,
                             const pt_ik_target *targets, pt_bone_pose *outputs, float *errors);
} pt_ik_api;

#endif
