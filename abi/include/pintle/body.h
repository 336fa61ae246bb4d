/* Rigid bodies. Calls that change a body wake it. A batch is checked whole before any of it is
 * applied, and its bodies belong to one world. */
#ifndef PINTLE_BODY_H
#define PINTLE_BODY_H

#include "replication_settings.h"
#include "shape.h"

enum { PT_BODY_STATIC, PT_BODY_KINEMATIC, PT_BODY_DYNAMIC };

/* Field table "body". */
typedef struct pt_body_settings {
    uint32_t struct_size;
    uint32_t type;
    uint64_t user_data;
    float mass;              /* 0: from the shapes' densities. */
    float center_of_mass[3]; /* In the body's frame; needs override_center_of_mass. */
    float inertia[3];        /* Principal moments; each 0 comes from the shapes. */
    float inertia_rotation[4];
    float friction, restitution;
    float linear_damping, angular_damping;
    float gravity_scale;
    float hit_threshold;
    uint32_t collision_layer, collision_mask;
    bool override_center_of_mass;
    bool lock_linear_x, lock_linear_y, lock_linear_z; /* World axes. */
    bool lock_angular_x, lock_angular_y, lock_angular_z;
    bool gyroscopic;
    bool continuous;
    bool allow_sleep;
    bool report_contacts;
    bool enabled;
    bool sensor;
    uint32_t friction_combine, restitution_combine;
    float surface_velocity[3], surface_angular_velocity[3]; /* In the body's frame, about its origin. */
    uint32_t replication_mode;
} pt_body_settings;

/* Field table "body_state". In world space: the pose of the body's origin, and the velocity of
 * its centre of mass. This record never grows. */
typedef struct pt_body_state {
    float position[3];
    float rotation[4];
    float linear_velocity[3];
    float angular_velocity[3];
} pt_body_state;

typedef struct pt_body_info {
    uint32_t struct_size;
    uint32_t shape_count;
    pt_world world;
    float mass;
    float center_of_mass[3]; /* In the body's frame. */
    float inertia[9];        /* About the centre of mass, in the body's frame. */
    float bounds_min[3], bounds_max[3];
    bool sleeping;
} pt_body_info;

enum {
    PT_PUSH_IMPULSE = 1U << 0U,  /* Acts at once. Otherwise a force, which lasts for the next step. */
    PT_PUSH_AT_POINT = 1U << 1U, /* Acts at `point`. Otherwise at the centre of mass. */
    PT_PUSH_STEADY = 1U << 2U    /* Like gravity, it passes over a sleeping body and keeps none awake. */
};

/* In world space. This record never grows. */
typedef struct pt_push {
    pt_body body;
    uint32_t flags;
    float linear[3];
    float angular[3];
    float point[3];
} pt_push;

#define PT_BODY_API "pintle.body"
#define PT_BODY_REVISION 1U
typedef struct pt_body_api {
    uint32_t struct_size;

    /* Defaults in the world's unit of length. Each sets struct_size to `size`. */
    pt_result (*defaults)(pt_context *context, pt_world world, pt_body_settings *settings, uint32_t size);
    pt_result (*shape_defaults)(pt_context *context, pt_world world, pt_shape_settings *shape, uint32_t size);

    /* NULL `settings` are the defaults, and a NULL `state` is rest at the origin. */
    pt_result (*create)(pt_context *context, pt_world world, const pt_body_settings *settings,
                        const pt_body_state *state, const pt_shape_settings *shapes, uint32_t shape_count,
                        pt_body *body);
    /* Its joints go too, with no event. */
    pt_result (*destroy)(pt_context *context, pt_body body);

    pt_result (*get_settings)(pt_context *context, pt_body body, pt_body_settings *settings);
    pt_result (*set_settings)(pt_context *context, pt_body body, const pt_body_settings *settings);
    pt_result (*get_shape)(pt_context *context, pt_body body, uint32_t index, pt_shape_settings *shape);
    pt_result (*set_shapes)(pt_context *context, pt_body body, const pt_shape_settings *shapes, uint32_t count);
    pt_result (*info)(pt_context *context, pt_body body, pt_body_info *info);

    pt_result (*get_states)(pt_context *context, const pt_body *bodies, uint32_t count, pt_body_state *states);
    /* Teleports. */
    pt_result (*set_states)(pt_context *context, const pt_body *bodies, uint32_t count, const pt_body_state *states);
    /* Kinematic bodies reach these poses at the end of the next step, pushing what they meet, and
     * then stop. */
    pt_result (*move_to)(pt_context *context, const pt_body *bodies, uint32_t count, const pt_pose *targets);
    pt_result (*push)(pt_context *context, const pt_push *pushes, uint32_t count);

    /* Copies up to `capacity` of the bodies that the last step moved, and gives how many there are
     * in all. Either array may be NULL. */
    pt_result (*moved)(pt_context *context, pt_world world, pt_body *bodies, pt_body_state *states, uint32_t capacity,
                       uint32_t *count);
    /* The same for every body of the world. */
    pt_result (*list)(pt_context *context, pt_world world, pt_body *bodies, uint32_t capacity, uint32_t *count);

    /* A body put to sleep stops; it wakes again if its island is awake. */
    pt_result (*set_sleeping)(pt_context *context, pt_body body, bool sleeping);
    /* Adds or removes an exception: the two bodies then make no contacts with each other. */
    pt_result (*set_exception)(pt_context *context, pt_body a, pt_body b, bool excepted);

    /* As `list`, for the bodies that were in a sensor at the end of the last step. */
    pt_result (*list_sensed)(pt_context *context, pt_body sensor, pt_body *bodies, uint32_t capacity, uint32_t *count);
} pt_body_api;

#endif
