/* The inside of a scene. Nodes are linked by index; node 0 is the root, so 0 also means none. */
#ifndef PT_SCENE_GRAPH_H
#define PT_SCENE_GRAPH_H

#include "base/report.h"
#include "base/transform.h"
#include "pintle/scene.h"

enum {
    PT_NODE_ACTOR = 1U << 0U,   /* It has a body, or is about to get one. */
    PT_NODE_LOADING = 1U << 1U, /* Its pose is still the file's, exactly. */
    PT_NODE_MOVING = 1U << 2U,  /* It is in `moving`. */
    PT_NODE_MOVED = 1U << 3U,   /* The last step moved it. */
    PT_NODE_DRIVEN = 1U << 4U,  /* It is in `driven`. */
    PT_NODE_CARRIED = 1U << 5U, /* A kinematic actor that rides on the actor above it. */
    PT_NODE_LEAVING = 1U << 6U  /* It is being removed. */
};

typedef struct pt_subscription {
    pt_listener *listener;
    void *user;
    uint32_t types;
} pt_subscription;

typedef struct pt_node {
    char *name; /* NULL in a free slot. */
    void *user;
    pt_subscription *subscription;
    pt_body body;
    pt_joint joint;          /* Kept when it breaks, since a restored snapshot brings it back. */
    pt_transform local;      /* An actor's true pose is its body's. */
    pt_pose earlier, latest; /* An actor's, after the last two steps of pt_scene_advance. */
    uint32_t parent, first_child, last_child, previous, next;
    uint32_t shape_actor, shape_index; /* Where its shape is. */
    uint32_t drive;                    /* Its place in `driven`. */
    uint32_t generation;
    uint16_t depth, flags;
} pt_node;

/* A kinematic actor that the scene moves. */
typedef struct pt_drive_order {
    pt_object object;
    bool has_goal;
    pt_transform goal;
} pt_drive_order;

struct pt_scene {
    const pt_library *library;
    pt_world world;
    pt_report report;

    PT_LIST(pt_node) nodes;
    uint32_t free_node;
    uint64_t unnamed_count;
    pt_index by_name, by_handle;
    /* Snapshots with this number have the same objects. 0 once a call may have changed them. */
    uint64_t edition, last_edition;

    /* The prefabs and profiles that files have defined, and how to free them. */
    struct pt_definitions *definitions;
    void (*free_definitions)(struct pt_definitions *definitions);

    pt_scene_clock clock;
    double unspent; /* Seconds. */
    bool stepping;
    bool rewound; /* No drawn pose is valid. */
    PT_LIST(pt_drive_order) driven;
    PT_LIST(pt_event) events;
    PT_LIST(pt_scene_message) messages;
    PT_LIST(pt_object) moving;
    PT_LIST(pt_body) stepped_bodies;
    PT_LIST(pt_body_state) stepped_states;
    PT_LIST(pt_object) drawn;
    PT_LIST(pt_pose) drawn_poses;
};

/* Calls the plugin, and reports its refusal. */
#define PT_SCENE_CALL(scene, function, ...) \
    pt_scene_outcome(scene, (scene)->library->function((scene)->library->context, __VA_ARGS__))
pt_result pt_scene_outcome(pt_scene *scene, pt_result result);
/* Starts a public call on an object: clears the report and refuses a stale handle. */
pt_result pt_scene_begin(pt_scene *scene, pt_object object, uint32_t *node);
/* The same for a call that changes no object. */
pt_result pt_scene_begin_reading(pt_scene *scene, pt_object object, uint32_t *node);
pt_result pt_scene_require(pt_scene *scene, const void *argument, const char *name);
pt_result pt_scene_read_pose(pt_scene *scene, const pt_pose *pose, pt_transform *transform);

/* objects.c */
pt_object pt_node_object(const pt_scene *scene, uint32_t node);
/* 0 if it is stale. */
uint32_t pt_node_of(const pt_scene *scene, pt_object object);
uint32_t pt_node_named(const pt_scene *scene, const char *name);
uint32_t pt_node_owning(const pt_scene *scene, pt_handle handle);
/* Depth first, within the subtree of `top`. */
uint32_t pt_node_next(const pt_scene *scene, uint32_t node, uint32_t top);
/* The same, leaving out what is below `node`. */
uint32_t pt_node_skip(const pt_scene *scene, uint32_t node, uint32_t top);
/* The nearest actor at or above the node, other than `except`. */
uint32_t pt_node_actor(const pt_scene *scene, uint32_t node, uint32_t except);
/* Why a node cannot be added, or NULL. */
const char *pt_node_refusal(const pt_scene *scene, uint32_t parent, const char *name);
/* Gives 0 if memory runs out. A NULL name makes one up. */
uint32_t pt_node_add(pt_scene *scene, uint32_t parent, const char *name);
pt_result pt_node_remove(pt_scene *scene, uint32_t top);
/* Puts a new body or joint in a node's `slot`. */
pt_result pt_node_own(pt_scene *scene, uint32_t node, pt_handle *slot, pt_handle handle);

/* poses.c */
/* The node's pose in the frame of `ancestor`, by local poses alone. */
pt_transform pt_node_relative(const pt_scene *scene, uint32_t node, uint32_t ancestor);
pt_transform pt_node_pose(const pt_scene *scene, uint32_t node);
/* PT_BODY_STATIC where there is no body. */
uint32_t pt_node_body_type(const pt_scene *scene, uint32_t node);
pt_result pt_node_drive(pt_scene *scene, uint32_t node);
/* Gives kinematic actors their targets for the next of a frame's remaining steps. */
pt_result pt_scene_drive(pt_scene *scene, uint32_t steps_left);

/* actors.c */
/* Takes only the velocities from `state`. */
pt_result pt_node_add_actor(pt_scene *scene, uint32_t node, pt_body_settings settings, pt_body_state state,
                            const pt_shape_settings *shapes, uint32_t count);
/* Takes a shape from the node's frame to the actor's. */
void pt_node_place_shape(const pt_scene *scene, uint32_t node, uint32_t actor, pt_shape_settings *shape);
/* Appends shapes to a live actor, and gives the index of the first. */
pt_result pt_node_add_shapes(pt_scene *scene, uint32_t actor, const pt_shape_settings *shapes, uint32_t count,
                             uint32_t *first);
/* Takes the shapes of leaving nodes off an actor that stays. */
pt_result pt_node_drop_shapes(pt_scene *scene, uint32_t actor);

typedef struct pt_node_link {
    uint32_t type, child, parent, anchor;
} pt_node_link;

pt_joint_settings pt_node_joint_settings(const pt_scene *scene, uint32_t node, pt_node_link link);
pt_result pt_node_add_joint(pt_scene *scene, uint32_t node, pt_node_link link, const pt_joint_profile *profile);
/* 0 once it has broken. */
pt_joint pt_node_joint(const pt_scene *scene, uint32_t node);

/* snapshots.c */
void pt_scene_free_objects(pt_scene *scene);

/* messages.c */
/* The nearest listener for any of these types at or above the node, or NULL. */
const pt_subscription *pt_node_listener(const pt_scene *scene, uint32_t node, uint32_t types);
/* Appends the last step's events to `messages`, and calls listeners. */
pt_result pt_scene_deliver(pt_scene *scene);

#endif
