/* The host's calls, as a client records them to make them again after a rewind. */
#ifndef PT_REPLICATION_CALLS_H
#define PT_REPLICATION_CALLS_H

#include "world/world.h"

/* After each is what its data holds. */
typedef enum pt_call_kind {
    PT_DID_CORRECT,           /* pt_body_state; by a mode, not by the host */
    PT_DID_SETTLE,            /* Likewise: puts a body to sleep. */
    PT_DID_SET_STATE,         /* pt_body_state */
    PT_DID_PUSH,              /* pt_push */
    PT_DID_MOVE_TO,           /* pt_transform */
    PT_DID_SET_SLEEPING,      /* bool */
    PT_DID_SET_JOINT_TARGETS, /* pt_joint_targets */
    /* The rest change what exists, or how it is made. */
    PT_DID_CREATE_BODY, /* pt_made_body */
    PT_DID_SET_SHAPES,  /* pt_collider */
    PT_DID_DESTROY_BODY,
    PT_DID_SET_BODY_SETTINGS, /* pt_body_settings */
    PT_DID_SET_EXCEPTION,     /* pt_made_exception */
    PT_DID_CREATE_JOINT,      /* pt_made_joint */
    PT_DID_DESTROY_JOINT,
    PT_DID_DISCONNECT,
    PT_DID_SET_PROFILE,        /* pt_joint_profile */
    PT_DID_DEFINE_PROFILE,     /* pt_joint_overlay */
    PT_DID_SET_WORLD_SETTINGS, /* pt_world_settings */
    PT_DID_CLEAR_CONTACTS,
    PT_DID_SUPPLY_CONTACT /* pt_host_contact */
} pt_call_kind;

typedef struct pt_made_body {
    pt_collider collider; /* First, as in PT_DID_SET_SHAPES. */
    pt_body_settings settings;
    pt_body_state state;
    uint32_t generation;
} pt_made_body;

typedef struct pt_made_exception {
    pt_body other;
    bool excepted;
} pt_made_exception;

typedef struct pt_made_joint {
    pt_joint_settings settings;
    pt_joint_profile profile;
    uint32_t generation;
} pt_made_joint;

typedef struct pt_recorded_call {
    uint32_t kind;
    uint32_t words;    /* Of the call, with its data. */
    pt_handle subject; /* A body, a joint or the world. */
    uint64_t data[];
} pt_recorded_call;

/* It owns a share of the assets of the shapes in it. */
typedef PT_ARRAY(uint64_t) pt_call_log;

#define PT_EACH_CALL(call, log) \
    for (const pt_recorded_call *call = (const pt_recorded_call *)(log)->items; \
         (log)->count && (const uint64_t *)call < (log)->items + (log)->count; \
         call = (const pt_recorded_call *)((const uint64_t *)call + call->words))

static inline bool pt_call_only_moves(uint32_t kind)
{
    return kind < PT_DID_CREATE_BODY;
}

/* The first two give false when memory ran out. A call whose subject is gone does nothing. */
bool pt_log_call(const pt_allocator *allocator, pt_call_log *log, pt_call_kind kind, pt_handle subject,
                 const void *data, size_t size);
bool pt_make_call(pt_world_state *world, pt_call_kind kind, pt_handle subject, const void *data);
void pt_log_clear(pt_call_log *log);

/* As pt_world_create_joint, into `slot` if that is vacant, and otherwise into one never used. */
uint32_t pt_create_joint_in(pt_world_state *world, uint32_t slot, const pt_joint_settings *settings,
                            const pt_joint_profile *profile);

static inline bool pt_world_has(const pt_world_state *world, pt_handle handle)
{
    const pt_kind kind = (pt_kind)pt_handle_kind(handle);
    return handle && pt_handle_is_live(world->owner, kind, pt_world_slots(world, kind), handle);
}

#endif
