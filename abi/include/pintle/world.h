/* Worlds and their step. One thread at a time uses a world and its objects; different worlds may
 * be used at once. Lengths are in the host's unit, and no axis is up. */
#ifndef PINTLE_WORLD_H
#define PINTLE_WORLD_H

#include "events.h"
#include "replication_settings.h"

enum {
    PT_MASKS_MUTUAL, /* Two bodies collide when each one's mask has a layer of the other. */
    PT_MASKS_ONE_WAY /* A body is pushed by those in its mask, whether or not it is in theirs. */
};

/* Field table "world". */
typedef struct pt_world_settings {
    uint32_t struct_size;
    float units_per_metre; /* Fixed once the world exists. */
    float gravity[3];
    float contact_margin;
    float point_match_distance;
    float sweep_threshold;
    float restitution_threshold;
    float max_linear_speed;
    float max_angular_speed;
    float sleep_speed;
    float sleep_time;
    uint32_t mask_rule;
    bool allow_sleep;
    pt_replication_settings replication;
} pt_world_settings;

typedef struct pt_world_statistics {
    uint32_t struct_size;
    uint32_t body_count, awake_body_count, joint_count;
    uint32_t pair_count, contact_count, contact_block_count;
    uint32_t active_standard_count, active_swept_count;
    /* The rest describe the last step. */
    uint32_t contacts_created, contacts_reused, contacts_pruned, pairs_pruned;
    uint32_t island_count;
    uint32_t direct_joint_count; /* Joints that were solved on the direct path. */
    uint32_t direct_solve_count; /* Linear solves that they took. */
    float worst_joint_gap;
    uint64_t epoch; /* Steps taken. The first step is tick 1. */
} pt_world_statistics;

#define PT_WORLD_API "pintle.world"
#define PT_WORLD_REVISION 1U
typedef struct pt_world_api {
    uint32_t struct_size;

    /* Sets struct_size to `size`, and every length and speed for that unit. */
    pt_result (*defaults)(pt_context *context, float units_per_metre, pt_world_settings *settings, uint32_t size);
    /* `settings` may be NULL. */
    pt_result (*create)(pt_context *context, const pt_world_settings *settings, pt_world *world);
    pt_result (*destroy)(pt_context *context, pt_world world);
    pt_result (*get_settings)(pt_context *context, pt_world world, pt_world_settings *settings);
    pt_result (*set_settings)(pt_context *context, pt_world world, const pt_world_settings *settings);

    /* Advances by dt seconds, from 1e-6 to 1. After PT_ERROR_MEMORY no body has moved. */
    pt_result (*step)(pt_context *context, pt_world world, float dt);

    /* Copies up to `capacity` of the last step's events, and gives how many there are in all. */
    pt_result (*events)(pt_context *context, pt_world world, pt_event *events, uint32_t capacity, uint32_t *count);
    pt_result (*statistics)(pt_context *context, pt_world world, pt_world_statistics *statistics);
    /* Equal on any two machines whose worlds have had the same calls. */
    pt_result (*state_hash)(pt_context *context, pt_world world, uint64_t *hash);

    /* Makes this point the origin, by subtracting it from every position. Nothing wakes or loses a contact. */
    pt_result (*shift_origin)(pt_context *context, pt_world world, const float origin[3]);
} pt_world_api;

#endif
