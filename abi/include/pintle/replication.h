/* Networked physics. A replicator makes a world a server or a client, and from then on takes part in the
 * world's own step. The host moves the packets; the plugin opens no socket. The world's thread rule holds. */
#ifndef PINTLE_REPLICATION_H
#define PINTLE_REPLICATION_H

#include "body.h"

typedef pt_handle pt_replicator;

enum { PT_NET_SERVER, PT_NET_CLIENT };

#define PT_MAX_PLAYERS 1024U
#define PT_MAX_FOCAL_BODIES 16U        /* For each player. */
#define PT_MAX_NET_OBJECTS (1U << 20U) /* Also of states that wait for their tick. */
#define PT_MAX_INPUT_BYTES 64U
#define PT_MIN_PACKET_BYTES 128U
#define PT_MAX_PACKET_BYTES 65536U

/* None of the records down to pt_net_event grows. */
typedef struct pt_net_object {
    pt_handle object; /* A body or a joint. */
    uint32_t id;      /* Above 0, and the same on every machine. */
    /* 0 for what every machine makes by itself, such as a level. Any other number tells clients what to make. */
    uint32_t kind;
} pt_net_object;

typedef struct pt_focal_body {
    pt_body body;
    float radius; /* Negative: half the diagonal of the body's local bounding box. */
    uint32_t reserved;
} pt_focal_body;

enum { PT_STATE_SUPPORTED = 1U << 0U /* Something holds the body up, so it is carried without gravity. */ };

/* The server's word on a body, as it was after a tick. One with no velocity is at rest. */
typedef struct pt_net_state {
    pt_body body;
    uint64_t tick;
    pt_body_state state;
    uint32_t flags;
} pt_net_state;

typedef struct pt_input {
    uint32_t player;
    uint32_t size;
    uint64_t tick; /* Earlier than the step's if that input is missing and this one stands in; 0 before any. */
    uint8_t bytes[PT_MAX_INPUT_BYTES];
} pt_input;

enum {
    PT_NET_APPEARED,    /* The server has an id that this client lacks. Make the object, and `add` it. */
    PT_NET_VANISHED,    /* The server has destroyed it. Destroy yours. */
    PT_NET_BREAK_UNDONE /* A joint that broke here holds on the server, and is back under its old handle. */
};

typedef struct pt_net_event {
    uint32_t type;
    uint32_t reserved;
    uint64_t tick;
    pt_net_object object; /* Its handle is 0 for PT_NET_APPEARED. */
    pt_pose pose;         /* Of a body that has appeared. */
} pt_net_event;

typedef struct pt_tick {
    uint32_t struct_size;
    uint32_t input_count;
    const pt_input *inputs; /* On a server, each connected player's; on a client, its own. */
    uint64_t tick;          /* The step that is about to be taken. */
    float dt;
    bool replayed;
} pt_tick;

/* Runs before every step, replayed ones too; its calls are run again rather than recorded. It may not step,
 * restore or destroy the world, and of this table may call only `status`, `body_info`, `find` and `render_poses`. */
typedef void pt_tick_callback(void *user, const pt_tick *tick);

enum {
    /* A promise: what the callback does to a body depends only on the tick, the inputs and that body's island.
     * Without it, a correction replays the whole world. */
    PT_CALLBACK_LOCAL = 1U << 0U
};

enum { PT_WARNING_DELAY_JUMPS = 1U << 0U /* LOD's resimulation count is above its full-prediction count. */ };

typedef struct pt_replication_status {
    uint32_t struct_size;
    uint32_t warnings;
    uint64_t tick;        /* This world's. */
    uint64_t remote_tick; /* Of the newest packet read. */
    float round_trip_time;
    float time_ahead;       /* How far a client should run ahead of the packets that reach it. */
    uint32_t history_ticks; /* How far back it can rewind now. */
    uint32_t owed_count;    /* Server: objects that the last packet had no room for. */
    /* Totals. A server knows of lost packets and missing inputs, and a client of the rest. */
    uint64_t packets_lost, inputs_missed;
    uint64_t rewinds, island_rewinds, replayed_ticks, late_states, snaps;
} pt_replication_status;

typedef struct pt_replication_info {
    uint32_t struct_size;
    uint32_t id;
    uint32_t mode;        /* After LOD. */
    float delay, lead;    /* Seconds. */
    float distance;       /* To the nearest focal body; negative with none. */
    uint64_t state_tick;  /* Of the newest state. */
    pt_body_state target; /* That state, carried to now less the delay. Without one, the body's own. */
} pt_replication_info;

#define PT_REPLICATION_API "pintle.replication"
#define PT_REPLICATION_REVISION 1U
/* Players are numbered by the host, below PT_MAX_PLAYERS. A client has one player, and passes its number. */
typedef struct pt_replication_api {
    uint32_t struct_size;

    /* A world has at most one, which goes with it. */
    pt_result (*create)(pt_context *context, pt_world world, uint32_t role, pt_replicator *replicator);
    pt_result (*destroy)(pt_context *context, pt_replicator replicator);
    /* NULL removes it. */
    pt_result (*set_callback)(pt_context *context, pt_replicator replicator, pt_tick_callback *callback, void *user,
                              uint32_t flags);

    /* Replicates objects until they are destroyed. A server keeps an id until every client knows that its
     * object is gone, and for good if its kind is 0. */
    pt_result (*add)(pt_context *context, pt_replicator replicator, const pt_net_object *objects, uint32_t count);
    /* Gives 0 if no live object has that id. */
    pt_result (*find)(pt_context *context, pt_replicator replicator, uint32_t id, pt_handle *object);

    /* Both ends give the same player and key, and refuse packets of any other. Use a new key for each connection. */
    pt_result (*connect)(pt_context *context, pt_replicator replicator, uint32_t player, uint64_t key);
    pt_result (*disconnect)(pt_context *context, pt_replicator replicator, uint32_t player);
    /* Replaces a player's focal bodies. They decide a server's priorities, and a client's LOD. */
    pt_result (*set_focus)(pt_context *context, pt_replicator replicator, uint32_t player, const pt_focal_body *bodies,
                           uint32_t count);

    /* Call after each step. `capacity` is the budget. A size of 0 means that no packet is due. */
    pt_result (*write_packet)(pt_context *context, pt_replicator replicator, uint32_t player, void *bytes,
                              uint32_t capacity, uint32_t *size);
    /* A damaged, cut or foreign packet gives PT_ERROR_FORMAT. A repeated or overtaken one is passed over. */
    pt_result (*read_packet)(pt_context *context, pt_replicator replicator, uint32_t player, const void *bytes,
                             uint32_t size);

    /* The next five are a client's. This one sets its input from the next step on. */
    pt_result (*set_input)(pt_context *context, pt_replicator replicator, const void *bytes, uint32_t size);
    /* Call once for each tick of real time, and take `steps` steps: 0, 1 or 2. That keeps the client far enough
     * ahead for its inputs to arrive in time. If it is more than a second out, the world's tick jumps instead. */
    pt_result (*pace)(pt_context *context, pt_replicator replicator, uint32_t *steps);
    /* For a host with packets of its own. */
    pt_result (*submit_states)(pt_context *context, pt_replicator replicator, const pt_net_state *states,
                               uint32_t count);
    /* Rewinds and replays now, if states call for it. The next step does that anyway, and reports the events. */
    pt_result (*reconcile)(pt_context *context, pt_replicator replicator);
    /* Takes up to `capacity` of the waiting events, oldest first, and gives how many it took. */
    pt_result (*take_events)(pt_context *context, pt_replicator replicator, pt_net_event *events, uint32_t capacity,
                             uint32_t *count);

    /* Where to draw bodies: their poses, with what is left of any jump that a replay made. */
    pt_result (*render_poses)(pt_context *context, pt_replicator replicator, const pt_body *bodies, uint32_t count,
                              pt_pose *poses);
    /* As of the last step or `reconcile`. */
    pt_result (*body_info)(pt_context *context, pt_replicator replicator, pt_body body, pt_replication_info *info);
    /* For this and `set_focus`, a client need not be connected. */
    pt_result (*status)(pt_context *context, pt_replicator replicator, uint32_t player, pt_replication_status *status);
} pt_replication_api;

#endif
