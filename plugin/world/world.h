/* A world: its bodies, contacts and joints, and the step that advances them. Everything in world/
 * works on slots and on settings that entry/ has checked. */
#ifndef PT_WORLD_WORLD_H
#define PT_WORLD_WORLD_H

#include "base/fields.h"
#include "base/handle.h"
#include "collision/hosted.h"
#include "solver/solver.h"
#include "world/sensors.h"

#include <stdatomic.h>

/* Where a kinematic body is to be at the end of the next step. */
typedef struct pt_kinematic_target {
    uint32_t body;
    uint32_t reached; /* The last step took it there, so the next one stops it. */
    pt_transform pose;
} pt_kinematic_target;

/* Two worlds or snapshots whose stamps have one number agree on all the state under that stamp, so
 * copying passes over it. The first covers what changes only with pt_bodies.change_count; the second,
 * what changes also with waking and kinematic targets; the third, what changes only with pt_solver_forget. */
enum { PT_UNSTAMPED, PT_STAMP_BODIES, PT_STAMP_LISTINGS, PT_STAMP_JOINTS, PT_STAMP_COUNT };
typedef struct pt_stamp {
    uint64_t number;
    uint64_t edits; /* That count, when the number was given. */
} pt_stamp;

/* Every member, at any depth, has a row in snapshot/state.c, which saves, restores and frees it. */
typedef struct pt_world_state {
    const pt_runtime *runtime;
    pt_world handle;
    pt_owner owner;
    atomic_bool stepping;
    atomic_bool refreshing; /* A query is bringing a tree up to date. */
    pt_stamp stamps[PT_STAMP_COUNT];
    /* Both are replication/'s, and may be NULL. The second sees each broken joint just before it goes. */
    struct pt_replicator_state *replicator;
    void (*joint_breaks)(struct pt_world_state *world, uint32_t joint);

    pt_world_settings settings;
    uint64_t epoch;
    pt_bodies bodies;
    pt_collision collision;
    pt_joints joints;
    pt_solver *solver;
    pt_graph exceptions; /* Its nodes are bodies. */
    PT_ARRAY(pt_kinematic_target) targets;
    pt_sensors sensors;
    PT_ARRAY(pt_supplied) supplied; /* For the next step. */
    bool host_supplies;             /* It has at some time, so there may be hosted contacts to drop. */

    PT_ARRAY(versors) start_rotations; /* Scratch: of the awake bodies, before the solve. */

    /* What the last step reports. */
    PT_ARRAY(pt_event) events;
    size_t events_promised;
    pt_indices moved;
    uint32_t moved_serial; /* The first body made since; such a body may have a moved one's slot. */
    uint32_t contacts_reused;
    pt_solver_report solved;
    PT_ARRAY(pt_host_impulse) supplied_impulses;
} pt_world_state;

extern const pt_field_table pt_world_fields;

/* NULL when memory ran out. The caller then gives it its handle and owner. */
pt_world_state *pt_world_create(const pt_runtime *runtime, const pt_world_settings *settings);
void pt_world_destroy(pt_world_state *world);
void pt_world_set_settings(pt_world_state *world, const pt_world_settings *settings);
/* False, with no body moved, when memory ran out. */
bool pt_world_step(pt_world_state *world, float dt);
void pt_world_clear_contacts(pt_world_state *world);
void pt_world_shift_origin(pt_world_state *world, vec3s origin);
/* In supplied.c. The first gives false when memory ran out; the second is a stage of the step. */
bool pt_world_supply_contacts(pt_world_state *world, const pt_host_contact *contacts, uint32_t count);
void pt_world_answer_supplied(pt_world_state *world);
pt_world_statistics pt_world_count(const pt_world_state *world);
uint64_t pt_world_hash(const pt_world_state *world);

/* The slots of a world's bodies, joints, pairs or contacts. */
static inline const pt_slots *pt_world_slots(const pt_world_state *world, pt_kind kind)
{
    return kind == PT_KIND_BODY    ? &world->bodies.slots
           : kind == PT_KIND_JOINT ? &world->joints.graph.slots
           : kind == PT_KIND_PAIR  ? &world->collision.pairs.slots
                                   : &world->collision.contacts;
}

/* The handle of a live slot; 0 for PT_NONE and for the world's own body. */
static inline pt_handle pt_world_handle(const pt_world_state *world, pt_kind kind, uint32_t slot)
{
    return slot == PT_NONE || (kind == PT_KIND_BODY && slot == PT_WORLD_BODY)
               ? 0
               : pt_handle_of_slot(world->owner, kind, pt_world_slots(world, kind), slot);
}

/* Before the solve, each stage promises the most events that it may add in this step. */
static inline bool pt_world_reserve_events(pt_world_state *world, size_t more)
{
    world->events_promised += more;
    return pt_reserve(&world->runtime->allocator, &world->events, world->events_promised);
}

/* Adds an event with its type and tick, and the handles and user data of two live bodies. */
pt_event *pt_world_add_event(pt_world_state *world, uint32_t type, uint32_t body_a, uint32_t body_b);
/* The same for two shapes whose bodies may be gone. */
pt_event *pt_world_add_past_event(pt_world_state *world, uint32_t type, const uint32_t body[2],
                                  const uint32_t generation[2], const uint32_t shape[2], const uint64_t user_data[2]);

/* Stages before and after the solve, which take back any continuous body that it passed into a static one. */
bool pt_world_note_rotations(pt_world_state *world);
void pt_world_stop_escapes(pt_world_state *world);

/* Stages of the step, in sleep.c. The first wakes all that the waking bodies touch or are jointed
 * to. The second puts to sleep each island that has rested for long enough, and each kinematic
 * body that has stopped. */
void pt_world_spread_waking(pt_world_state *world);
void pt_world_sleep_islands(pt_world_state *world, float dt);
/* Stops one awake body and puts it to sleep, between steps. */
void pt_world_sleep_body(pt_world_state *world, uint32_t body);

#endif
