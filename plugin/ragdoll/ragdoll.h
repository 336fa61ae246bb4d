/* A ragdoll: a skeleton, and the map from its bones to bodies and joints of a world. It holds handles,
 * so a host may destroy those, break them or roll them back. */
#ifndef PT_RAGDOLL_RAGDOLL_H
#define PT_RAGDOLL_RAGDOLL_H

#include "ik/skeleton.h"
#include "ragdoll/settings.h"
#include "world/world.h"

typedef struct pt_ragdoll_link {
    pt_body body;   /* 0 for a bone that has none. */
    pt_joint joint; /* The root's is the balance joint. */
    uint32_t above; /* The nearest bone above it with a body, or PT_NO_BONE. */
    /* What the joint's drives are sized for: the mass and the moment of inertia that it carries. */
    float mass, inertia;
} pt_ragdoll_link;

/* A bone in the world. */
typedef struct pt_placed_bone {
    pt_transform now, before;
    vec3s scale;
} pt_placed_bone;

typedef struct pt_ragdoll_state {
    pt_world world;
    uint32_t root;
    pt_ragdoll_settings settings;
    pt_bones bones;
    PT_ARRAY(pt_ragdoll_link) links;
    PT_ARRAY(pt_placed_bone) placed; /* Working memory. */
} pt_ragdoll_state;

/* A checked pt_animation_frame, with nothing left out. */
typedef struct pt_ragdoll_frame {
    const pt_bone_pose *pose, *previous_pose;
    pt_transform placement, previous_placement;
    float rate; /* 1 / dt, or 0. */
} pt_ragdoll_frame;

/* With no bodies yet. */
pt_result pt_ragdoll_open(const pt_allocator *allocator, const pt_skeleton *skeleton, uint32_t root,
                          pt_ragdoll_state **ragdoll, pt_error *error);
void pt_ragdoll_release(const pt_allocator *allocator, void *ragdoll);

/* Fills `placed`, and refuses a frame that puts a bone too far away. With `at_reference` the bones have
 * their reference rotations. */
pt_result pt_ragdoll_find_places(pt_ragdoll_state *ragdoll, const pt_ragdoll_frame *frame, bool at_reference,
                                 pt_error *error);

/* These do what their namesakes in pintle/ragdoll.h do; the first two with the frame in `placed`. */
void pt_ragdoll_place(const pt_ragdoll_state *ragdoll, pt_world_state *world, float rate);
pt_result pt_ragdoll_drive(const pt_ragdoll_state *ragdoll, pt_world_state *world, float rate, float strength,
                           float balance, pt_error *error);
void pt_ragdoll_read_pose(pt_ragdoll_state *ragdoll, const pt_world_state *world, pt_transform placement,
                          pt_bone_pose *pose);
void pt_ragdoll_destroy_bodies(const pt_ragdoll_state *ragdoll, pt_world_state *world);

static inline bool pt_ragdoll_has(const pt_world_state *world, pt_kind kind, pt_handle handle)
{
    return pt_handle_is_live(world->owner, kind, pt_world_slots(world, kind), handle);
}

#endif
