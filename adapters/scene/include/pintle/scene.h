/* A hierarchy of named objects over one world, with actors, joints, prefabs and messages. One thread
 * at a time uses a scene. A call that fails changes nothing, and pt_scene_errors says why. */
#ifndef PINTLE_SCENE_H
#define PINTLE_SCENE_H

#include "pintle/loader.h"

#ifdef __cplusplus
extern "C" {
#endif

#define PT_SCENE_MAX_BYTES (256U << 20U) /* Of all the files of one load. */
#define PT_SCENE_MAX_JSON_DEPTH 512U
#define PT_SCENE_MAX_DEPTH 250U     /* Of objects in objects, and of prefabs in prefabs. */
#define PT_SCENE_MAX_PARTS 2000000U /* The objects, shapes and overrides that one load expands to. */
#define PT_SCENE_MAX_NAME 511U      /* Bytes, with the names of the instances around it. */

typedef struct pt_scene pt_scene;

/* A stale one is an error, never another object. 0 is the scene's root, or none. */
typedef uint64_t pt_object;

/* Makes the scene and its world. `settings` may be NULL. A refusal is in core.last_error. */
pt_result pt_scene_create(const pt_library *library, const pt_world_settings *settings, pt_scene **scene);
void pt_scene_destroy(pt_scene *scene);
/* Loading a file with another units_per_metre into an empty scene replaces the world. */
pt_world pt_scene_world(const pt_scene *scene);
/* Every problem of the last call that returned a pt_result, one a line. */
const char *pt_scene_errors(const pt_scene *scene);

/* Files and prefabs */

/* Adds a scene file's objects, prefabs and profiles, and applies its world settings. */
pt_result pt_scene_load(pt_scene *scene, const char *path);
/* The same from memory. `path` names the text in errors, and the files it names are found beside it. */
pt_result pt_scene_load_text(pt_scene *scene, const char *path, const char *text, size_t size);
/* Defines the prefab `name` from a prefab file. */
pt_result pt_scene_load_prefab(pt_scene *scene, const char *name, const char *path);

/* Where a new object goes. Zeroed fields, or a NULL placement, are the defaults. */
typedef struct pt_placement {
    const char *name; /* Unique in the scene. Default: "#1", "#2" and so on. */
    pt_object parent;
    pt_pose pose; /* Local to the parent. A zeroed rotation is no rotation. */
} pt_placement;

/* Makes an instance. `overrides` is NULL, or JSON as under that key in a file. `object` may be NULL. */
pt_result pt_scene_spawn(pt_scene *scene, const char *prefab, const pt_placement *placement, const char *overrides,
                         pt_object *object);

/* The same objects by calls */

pt_result pt_scene_add_object(pt_scene *scene, const pt_placement *placement, pt_object *object);
/* Gives the object a body at its pose. `settings` may be NULL. */
pt_result pt_scene_add_actor(pt_scene *scene, pt_object object, const pt_body_settings *settings,
                             const pt_shape_settings *shapes, uint32_t shape_count);
/* Adds a shape, local to the object, to the nearest actor at or above it. It goes with the object. */
pt_result pt_scene_add_shape(pt_scene *scene, pt_object object, const pt_shape_settings *shape);

typedef struct pt_link {
    uint32_t type; /* PT_JOINT_... */
    pt_object child_actor;
    pt_object parent_actor; /* 0: the nearest other actor at or above the joint, or else the world. */
    pt_object child_anchor; /* Its pose is the child's frame. 0: the joint's own object. */
} pt_link;

/* Gives the object a joint at its pose. `profile` may be NULL. */
pt_result pt_scene_add_joint(pt_scene *scene, pt_object object, const pt_link *link, const pt_joint_profile *profile);
/* Destroys the object and all below it, and the joints of their actors, with no message. */
pt_result pt_scene_remove(pt_scene *scene, pt_object object);

/* Looking objects up. Each gives 0 or NULL where there is none. */

/* By full name, such as "lamp1/bulb". */
pt_object pt_scene_find(const pt_scene *scene, const char *name);
/* The object of a body or a joint. */
pt_object pt_scene_owner(const pt_scene *scene, pt_handle handle);
pt_object pt_scene_parent(const pt_scene *scene, pt_object object);
/* The object after this one, depth first. Start with 0. */
pt_object pt_scene_next(const pt_scene *scene, pt_object object);
/* Valid while the object lives. */
const char *pt_scene_name(const pt_scene *scene, pt_object object);
pt_body pt_scene_body(const pt_scene *scene, pt_object object);
/* 0 once it has broken. */
pt_joint pt_scene_joint(const pt_scene *scene, pt_object object);
void *pt_scene_user(const pt_scene *scene, pt_object object);
pt_result pt_scene_set_user(pt_scene *scene, pt_object object, void *user);

/* Poses, in world space. Static and kinematic actors below an object go with it; dynamic ones never do. */

pt_result pt_scene_pose(pt_scene *scene, pt_object object, pt_pose *pose);
pt_result pt_scene_teleport(pt_scene *scene, pt_object object, const pt_pose *pose);
/* A kinematic actor gets there over the next frame that has steps, pushing what it meets. */
pt_result pt_scene_move_to(pt_scene *scene, pt_object object, const pt_pose *pose);

/* Lays a named profile over every joint at or below the object. NULL takes it off. */
pt_result pt_scene_use_profile(pt_scene *scene, pt_object object, const char *name);

/* Adds to a replicator each joint, and each body that is not static, at or below the object. They take ids from
 * `*next_id` up, depth first, so machines that have loaded the same files agree. */
pt_result pt_scene_replicate(pt_scene *scene, pt_replicator replicator, pt_object object, uint32_t kind,
                             uint32_t *next_id);

/* Messages */

enum {
    PT_MESSAGE_CONTACT_BEGIN = 1U << PT_EVENT_CONTACT_BEGIN,
    PT_MESSAGE_CONTACT_END = 1U << PT_EVENT_CONTACT_END,
    PT_MESSAGE_CONTACT_HIT = 1U << PT_EVENT_CONTACT_HIT,
    PT_MESSAGE_JOINT_BROKE = 1U << PT_EVENT_JOINT_BROKE,
    PT_MESSAGE_SENSOR_ENTER = 1U << PT_EVENT_SENSOR_ENTER,
    PT_MESSAGE_SENSOR_EXIT = 1U << PT_EVENT_SENSOR_EXIT,
    PT_MESSAGE_DISCONNECT = 1U << 30U,
    PT_MESSAGE_CONTACTS = PT_MESSAGE_CONTACT_BEGIN | PT_MESSAGE_CONTACT_END | PT_MESSAGE_CONTACT_HIT
};

typedef struct pt_scene_message {
    uint32_t type;
    pt_object object;           /* The joint's object, or the listener's side of a contact. */
    pt_object actor_a, actor_b; /* The objects of the event's two bodies. */
    pt_event event;             /* Zeroed for PT_MESSAGE_DISCONNECT. */
} pt_scene_message;

/* It may make any call on the scene but a step, an advance or pt_scene_destroy. */
typedef void pt_listener(pt_scene *scene, const pt_scene_message *message, void *user);

/* Each message goes to the nearest listener for its type at or above its object; a contact goes up from
 * both actors, and reaches one listener once. This replaces the object's listener, and NULL removes it.
 * Listening for contacts turns on `report_contacts` for the actors below, later ones too. */
pt_result pt_scene_listen(pt_scene *scene, pt_object object, uint32_t types, pt_listener *listener, void *user);
/* Breaks the object's joint or, if it never had one, the joints below it and those of its actor. Each
 * sends PT_MESSAGE_DISCONNECT now, and PT_MESSAGE_JOINT_BROKE after the next step. */
pt_result pt_scene_disconnect(pt_scene *scene, pt_object object);

/* Time */

/* Zeroed fields are the defaults. */
typedef struct pt_scene_clock {
    float step;         /* Seconds. Default: 1/60. */
    uint32_t max_steps; /* In one frame; the time past them is dropped. Default: 4. */
    /* The place for forces, which last for one step. The listener's rule holds. */
    void (*before_step)(pt_scene *scene, void *user);
    void *user;
} pt_scene_clock;

pt_result pt_scene_set_clock(pt_scene *scene, const pt_scene_clock *clock);

/* The arrays are valid until the next step or advance. */
typedef struct pt_frame {
    uint32_t steps;
    float blend; /* From 0 to 1: where the poses lie between the last two steps. */
    uint32_t moved_count, message_count;
    const pt_object *moved;           /* The actors whose drawn pose has changed. */
    const pt_pose *poses;             /* Of those, in world space. */
    const pt_scene_message *messages; /* Of every step, listened to or not. */
} pt_frame;

/* Takes a frame's time, runs the steps that are due and calls listeners. `frame` may be NULL. */
pt_result pt_scene_advance(pt_scene *scene, double seconds, pt_frame *frame);
/* Exactly one step, for a host that keeps time itself. The frame has messages but no poses. */
pt_result pt_scene_step(pt_scene *scene, pt_frame *frame);

/* Snapshots. A hot swap needs no call here: the scene and its snapshots go on as they were. */

typedef struct pt_scene_snapshot pt_scene_snapshot;

/* Saves the world and the objects, with their listeners and user pointers, into `*snapshot`, or into a new
 * one if that is NULL. The objects are copied only if they may have changed since it last held them. */
pt_result pt_scene_save(pt_scene *scene, pt_scene_snapshot **snapshot);
/* Objects made since are gone, and removed ones are back. The next advance hands back every actor's pose. */
pt_result pt_scene_restore(pt_scene *scene, const pt_scene_snapshot *snapshot);
/* The world's own snapshot, for pt_snapshot_api.info. */
pt_snapshot pt_scene_snapshot_handle(const pt_scene_snapshot *snapshot);
/* Before the library is unloaded. */
void pt_scene_snapshot_destroy(pt_scene_snapshot *snapshot);
/* Takes the bytes that pt_snapshot_api.serialize gave for the world of a scene built by the same files and
 * calls. They hold no objects, so a snapshot that lacks one of this scene's actors is refused. */
pt_result pt_scene_deserialize(pt_scene *scene, const void *bytes, size_t size);

#ifdef __cplusplus
}
#endif

#endif
