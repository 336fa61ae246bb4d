/* Questions about a world's bodies. They see a body as soon as it is created or moved, and change
 * nothing. Any number of threads may ask at once, while no other call uses that world. Each call
 * takes a batch, which may be of one, and answers on the calling thread. All is in world space. */
#ifndef PINTLE_QUERY_H
#define PINTLE_QUERY_H

#include "shape.h"

enum {
    PT_QUERY_IGNORE_STATIC = 1U << 0U,
    PT_QUERY_IGNORE_KINEMATIC = 1U << 1U,
    PT_QUERY_IGNORE_DYNAMIC = 1U << 2U,
    PT_QUERY_BACK_FACES = 1U << 3U,  /* Rays and casts also hit one-sided triangles from behind. */
    PT_QUERY_FROM_INSIDE = 1U << 4U, /* A ray hits a solid that it starts in, at fraction 0. */
    PT_QUERY_ANY_HIT = 1U << 5U,     /* Rays and casts give the first hit found, not the nearest. */
    PT_QUERY_SENSORS = 1U << 6U      /* Finds sensors too. */
};

/* Zeroed fields, or no filter at all, let through every enabled body that is not a sensor. */
typedef struct pt_query_filter {
    uint32_t struct_size;
    uint32_t flags;
    uint32_t ignored_layers; /* A body needs a layer outside these: for a mask, pass ~mask. */
    uint32_t ignored_body_count;
    const pt_body *ignored_bodies;
    /* Has the last word on each shape that the query may touch. It must not change the world. */
    bool (*accept)(void *user, pt_body body, uint64_t user_data, uint32_t shape);
    void *user;
} pt_query_filter;

/* None of these three records grows. */
typedef struct pt_ray {
    float origin[3];
    float travel[3]; /* From the origin to the ray's end. */
} pt_ray;

typedef struct pt_cast {
    pt_pose from;
    float travel[3];
} pt_cast;

typedef struct pt_hit {
    pt_body body; /* 0 for a miss. */
    uint64_t user_data;
    uint32_t shape;     /* Of that body. */
    uint32_t sub_shape; /* The triangle of a mesh or height field. */
    uint32_t own_shape; /* Of the body that asked. */
    float fraction;     /* Of the travel: 1 for a ray or cast that missed. */
    float separation;   /* Negative for an overlap. The asker's nearest point is this far along the normal. */
    float point[3];     /* On the body that was found. */
    float normal[3];    /* Out of that body. */
    uint32_t reserved;
} pt_hit;

#define PT_MAX_MOVE_HITS 32U

/* Field table "move". */
typedef struct pt_move_settings {
    uint32_t struct_size;
    float skin;        /* The gap that the body keeps from others. */
    float up[3];       /* Zero: against gravity. */
    float max_slope;   /* Radians. What is steeper is a wall. */
    float step_height; /* Of the ledges that a body on the floor walks up. */
    float snap_length; /* How far a body that was on the floor follows it down. */
    uint32_t max_slides;
} pt_move_settings;

enum { PT_MOVE_BLOCKED = 1U << 0U, PT_MOVE_FLOOR = 1U << 1U, PT_MOVE_WALL = 1U << 2U, PT_MOVE_CEILING = 1U << 3U };

typedef struct pt_move_result {
    uint32_t struct_size;
    uint32_t flags;     /* PT_MOVE_BLOCKED if something stopped the motion; the rest say what the body touches. */
    float travel[3];    /* From the start to where the body ends, recovery included. */
    float recovery[3];  /* What took it out of the overlaps that it started in. */
    float remainder[3]; /* The motion that was left. */
    float fraction;     /* Of the motion, up to the first obstacle. */
    float floor_normal[3];
    float floor_velocity[3]; /* Of the floor, where the body stands on it. */
    pt_body floor;
    uint32_t hit_count;
    pt_hit hits[PT_MAX_MOVE_HITS]; /* What stopped it, in order, and then what else it touches, deepest first. */
} pt_move_result;

#define PT_QUERY_API "pintle.query"
#define PT_QUERY_REVISION 1U
/* A `shape` is convex, and its own position and rotation are within the pose. `filter` may be NULL. */
typedef struct pt_query_api {
    uint32_t struct_size;

    /* One hit for each: the nearest. A cast hits what it starts in or on only if it moves further in. */
    pt_result (*rays)(pt_context *context, pt_world world, const pt_ray *rays, uint32_t count,
                      const pt_query_filter *filter, pt_hit *hits);
    pt_result (*casts)(pt_context *context, pt_world world, const pt_shape_settings *shape, const pt_cast *casts,
                       uint32_t count, const pt_query_filter *filter, pt_hit *hits);
    /* One hit for each: the nearest or deepest within `max_distance`. A NULL shape is a point. */
    pt_result (*closest)(pt_context *context, pt_world world, const pt_shape_settings *shape, const pt_pose *poses,
                         uint32_t count, float max_distance, const pt_query_filter *filter, pt_hit *hits);

    /* These three find one hit on each shape. Question i has `capacity` places from hits[i * capacity],
     * which get the nearest or deepest in that order; found[i] is how many there are in all. */
    pt_result (*rays_all)(pt_context *context, pt_world world, const pt_ray *rays, uint32_t count,
                          const pt_query_filter *filter, pt_hit *hits, uint32_t capacity, uint32_t *found);
    /* Shapes within `margin`. */
    pt_result (*overlaps)(pt_context *context, pt_world world, const pt_shape_settings *shape, const pt_pose *poses,
                          uint32_t count, float margin, const pt_query_filter *filter, pt_hit *hits, uint32_t capacity,
                          uint32_t *found);
    /* Solids that hold each point of three floats. Meshes and height fields have no inside. */
    pt_result (*points)(pt_context *context, pt_world world, const float *points, uint32_t count,
                        const pt_query_filter *filter, pt_hit *hits, uint32_t capacity, uint32_t *found);

    /* Sets struct_size to `size`, and lengths in the world's unit. */
    pt_result (*move_defaults)(pt_context *context, pt_world world, pt_move_settings *settings, uint32_t size);
    /* Both try a motion with a body's convex shapes against the bodies in its collision mask, and
     * leave the body where it is. `settings` may be NULL. The first stops at the first obstacle. */
    pt_result (*test_motion)(pt_context *context, pt_body body, const pt_cast *motion, const pt_move_settings *settings,
                             const pt_query_filter *filter, pt_move_result *result);
    pt_result (*move_and_slide)(pt_context *context, pt_body body, const pt_cast *motion,
                                const pt_move_settings *settings, const pt_query_filter *filter,
                                pt_move_result *result);
} pt_query_api;

#endif
