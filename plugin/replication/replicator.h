/* A world's part in a network game. A server watches its bodies (watch.c), writes what each client lacks (send.c) and
 * reads the replies (reply.c). A client reads packets (receive.c), chooses modes (lod.c), steers bodies to their states
 * (steer.c) or replays them (history.c, reconcile.c, replay.c), and settles who is right about joints (verdicts.c).
 * Functions that give false ran out of memory. */
#ifndef PT_REPLICATION_REPLICATOR_H
#define PT_REPLICATION_REPLICATOR_H

#include "pintle/query.h"
#include "replication/body_set.h"
#include "replication/calls.h"
#include "replication/wire.h"
#include "world/snapshot/rollback.h"

enum { PT_KEPT_INPUTS = 128, PT_ACKNOWLEDGED_BITS = 32 };

typedef struct pt_replicated {
    pt_handle handle; /* 0 on a client until the host adds it. */
    uint32_t id, kind;
    uint32_t end; /* 0, or PT_RECORD_VANISHED or PT_RECORD_BROKEN once it is gone from the server. */
    uint64_t end_tick;
} pt_replicated;

/* A server's last look at a body. */
typedef struct pt_watch {
    double time;
    uint64_t last_change;
    vec3s linear_velocity, angular_velocity;
    versors rotation;
    pt_transform announced; /* Its pose when clients were last told that it rests. */
    pt_grid_state state;
    uint32_t type; /* A pt_record_type. */
    bool seen;
} pt_watch;

/* Running sums of all that carrying the body's states forward does not foresee. Their growth since a state was
 * sent bounds that client's error, so one look at a body serves every client. */
typedef struct pt_drift {
    double distance, speed;
    vec3s center;
    bool resimulated, ended;
} pt_drift;

/* The drift when a client was last sent the body, and the time, in seconds. */
typedef struct pt_sent_drift {
    double distance, speed, time;
} pt_sent_drift;

typedef struct pt_baseline {
    uint32_t sent_count, acknowledged_count; /* 0: none. */
    pt_grid_pose pose;                       /* The acknowledged one. */
} pt_baseline;

typedef struct pt_flight {
    uint64_t sequence;
    uint32_t object, id;
    uint32_t count; /* 0 for the news of its end. */
    pt_grid_pose pose;
} pt_flight;

typedef PT_ARRAY(uint64_t) pt_bit_set;

/* One end of a connection. A client has one from the start. */
typedef struct pt_peer {
    uint32_t player;
    bool connected;
    uint64_t key;
    PT_ARRAY(pt_focal_body) focus;
    uint64_t sent_sequence, sent_tick;
    uint64_t read_sequence, read_tick; /* Of the newest packet read. */
    float round_trip, jitter;          /* In ticks. The first is 0 until it is measured. */
    pt_input input;                    /* The one in force. */
    PT_ARRAY(pt_input) inputs;         /* By tick, round a ring. */

    /* A client's. */
    uint32_t read_bits;    /* A bit for each packet before the newest. */
    uint64_t arrival_tick; /* Its own, when the newest came. */
    float ticks_behind;

    /* A server's, by object. Owed ones are sent whatever their error. */
    PT_ARRAY(pt_sent_drift) drifts;
    PT_ARRAY(pt_baseline) baselines;
    pt_bit_set owed;
    PT_ARRAY(pt_flight) flights; /* Unacknowledged records, oldest first. */
    uint64_t acknowledged_sequence, packets_lost, inputs_missed;
    uint32_t left_out;
} pt_peer;

typedef struct pt_known_state {
    uint64_t tick;
    pt_body_state state;
    uint32_t type; /* A pt_record_type. */
} pt_known_state;

typedef struct pt_waiting_state {
    uint32_t id;
    pt_known_state known;
} pt_waiting_state;

/* A client's view of an object. */
typedef struct pt_follower {
    pt_known_state known;
    bool has_state;
    bool fresh;     /* The state has come since the last step. */
    bool unchecked; /* It has not been compared with the history. */
    bool late;      /* It is older than the history, so the body is steered instead. */
    bool settled;   /* The body was last seen at rest on its target. */
    bool misplaced; /* This is its first state from a packet, so the body goes straight there. */
    bool jumped;    /* A replay has moved it since the last step. */
    uint32_t mode;
    float lead, delay, distance;
    float least_error, stuck_time;
    vec3s fade_shift, fade_turn; /* From its pose to its render pose. */
    float fade_time;             /* Left. */
    bool judged;                 /* Its break has been put into the history. */
} pt_follower;

typedef struct pt_kept_poses {
    pt_grid_pose poses[PT_KEPT_POSES];
} pt_kept_poses;

/* A replicated joint that broke on a client, kept until the server agrees or denies it. */
typedef struct pt_lost_joint {
    pt_joint handle;
    uint64_t tick; /* Of the break or, once it is mended, of that. */
    bool mended;
    pt_made_joint made;
    pt_joint_profile profile; /* The one that it had last. */
} pt_lost_joint;

typedef struct pt_lost_overlay {
    pt_joint handle;
    pt_joint_overlay overlay;
} pt_lost_overlay;

/* The world after one tick, and all that was done to it before the next. */
typedef struct pt_moment {
    pt_snapshot_state *snapshot;
    pt_call_log amendments; /* The server's word on that tick, which comes before the calls. */
    pt_call_log calls;
    pt_input input;
    float dt;
    bool restructured; /* By the callback, or by an amendment. */
} pt_moment;

typedef struct pt_history {
    PT_ARRAY(pt_moment) moments; /* Those past `count` are spare. */
    uint32_t count;
    uint64_t first_tick;
    uint64_t amended_tick; /* 1 + the earliest tick with amendments that have yet to be replayed, or 0. */
} pt_history;

typedef struct pt_candidate {
    uint32_t object;
    uint16_t rank;
    bool precise;
} pt_candidate;

typedef struct pt_replicator_state {
    pt_world_state *world;
    pt_world world_handle;
    pt_replicator handle;
    uint32_t role;
    pt_tick_callback *callback;
    void *user;
    uint32_t callback_flags;
    bool in_callback, replaying;
    bool callback_restructured;
    float dt;    /* Of the last step. */
    double time; /* The sum of the steps. */
    pt_grid grid;

    pt_slots slots;
    PT_ARRAY(pt_replicated) objects;
    pt_map by_id, by_handle; /* Each gives the slot plus one. */
    PT_ARRAY(pt_peer) peers; /* In the order of their players. */

    /* A server's. */
    PT_ARRAY(pt_watch) watches;
    PT_ARRAY(pt_drift) drifts;
    pt_bit_set moving;
    pt_indices ended; /* Objects that go once every client knows. */
    uint64_t watched_tick, watched_changes, watched_edits;
    bool watch_all;

    /* A client's. */
    PT_ARRAY(pt_follower) followers;
    PT_ARRAY(pt_kept_poses) kept;
    PT_ARRAY(pt_waiting_state) waiting;
    PT_ARRAY(pt_lost_joint) lost;
    PT_ARRAY(pt_lost_overlay) lost_overlays;
    PT_ARRAY(pt_net_event) events;
    PT_ARRAY(pt_event) replayed_events;
    uint64_t all_due_tick, all_ends_tick; /* Of the newest packets with those bits in their trailers. */
    bool needs_history;
    pt_history history;
    uint64_t rewinds, island_rewinds, replayed_ticks, late_states, snaps;

    /* Scratch. */
    pt_packet_bytes packet;
    PT_ARRAY(pt_candidate) candidates;
    PT_ARRAY(pt_wire_record) records;
    PT_ARRAY(pt_input) inputs;
    PT_ARRAY(pt_transform) poses;
    pt_body_set island, affected;
} pt_replicator_state;

static inline const pt_allocator *pt_allocator_of(const pt_replicator_state *net)
{
    return &net->world->runtime->allocator;
}

static inline const pt_replication_settings *pt_settings_of(const pt_replicator_state *net)
{
    return &net->world->settings.replication;
}

static inline float pt_metres(const pt_replicator_state *net, float metres)
{
    return metres * net->world->settings.units_per_metre;
}

/* The object in a map, or PT_NONE. */
static inline uint32_t pt_object_in(const pt_map *map, uint64_t key)
{
    return pt_map_get(map, key) - 1;
}

/* The body of an object, or PT_NONE if it has none now. */
static inline uint32_t pt_body_of(const pt_replicator_state *net, uint32_t object)
{
    const pt_handle handle = net->objects.items[object].handle;
    return pt_handle_kind(handle) == PT_KIND_BODY && pt_world_has(net->world, handle) ? pt_handle_slot(handle)
                                                                                      : PT_NONE;
}

static inline void pt_set_bit(pt_bit_set *set, uint32_t index, bool value)
{
    set->items[index / 64] = (set->items[index / 64] & ~(1ULL << index % 64)) | (uint64_t)value << index % 64;
}

static inline bool pt_has_bit(const pt_bit_set *set, uint32_t index)
{
    return set->items[index / 64] >> index % 64 & 1U;
}

/* replicator.c */
pt_replicator_state *pt_replicator_create(pt_world_state *world, uint32_t role);
void pt_replicator_destroy(pt_replicator_state *net);
/* Takes the place of pt_world_step. */
bool pt_replicator_step(pt_replicator_state *net, float dt);
/* All of a client's work before a step but the steering. */
bool pt_replicator_catch_up(pt_replicator_state *net);
/* Runs the callback for the next tick. */
void pt_replicator_call_back(pt_replicator_state *net, const pt_input *inputs, uint32_t count, float dt);
/* Call after the world's origin has shifted. */
void pt_replicator_shift_origin(pt_replicator_state *net, vec3s origin);

/* objects.c */
bool pt_objects_reserve(pt_replicator_state *net, uint32_t more);
/* Both need that room. Adding gives an object that the server has named its handle. */
uint32_t pt_object_create(pt_replicator_state *net, uint32_t id, uint32_t kind);
void pt_object_add(pt_replicator_state *net, const pt_net_object *object);
void pt_object_free(pt_replicator_state *net, uint32_t object);
/* NULL if that player is not connected. A client always has its one. */
pt_peer *pt_peer_of(const pt_replicator_state *net, uint32_t player);
bool pt_peer_connect(pt_replicator_state *net, uint32_t player, uint64_t key);
void pt_peer_disconnect(pt_replicator_state *net, pt_peer *peer);
float pt_round_trip_time(const pt_replicator_state *net, const pt_peer *peer);

/* watch.c. The first notes the joints that the last step broke; the second looks at bodies, once a tick. */
void pt_watch_breaks(pt_replicator_state *net);
void pt_watch_bodies(pt_replicator_state *net);

/* send.c, receive.c and reply.c: the server's packets, and the client's. Readers change nothing when they fail. */
bool pt_write_states(pt_replicator_state *net, pt_peer *peer, void *bytes, uint32_t capacity, uint32_t *size);
/* Settles the records of packets up to `sequence`. `bits` says which of the last have arrived, that one first. */
void pt_settle_flights(pt_replicator_state *net, pt_peer *peer, uint64_t sequence, uint64_t bits);
pt_result pt_read_states(pt_replicator_state *net, pt_peer *peer, pt_bit_reader *reader, pt_error *error);
bool pt_write_reply(pt_replicator_state *net, pt_peer *peer, void *bytes, uint32_t capacity, uint32_t *size);
pt_result pt_read_reply(pt_replicator_state *net, pt_peer *peer, pt_bit_reader *reader, pt_error *error);
#define pt_fail_packet(error) pt_fail((error), PT_ERROR_FORMAT, "the packet is damaged, cut, or of another connection")

/* clock.c */
float pt_ticks_ahead(const pt_replicator_state *net, const pt_peer *peer);
void pt_clock_hear(pt_replicator_state *net, pt_peer *peer, const pt_server_header *header);
uint32_t pt_clock_pace(pt_replicator_state *net);

/* states.c. Taking a state needs room in `waiting`. */
pt_result pt_reserve_waiting(pt_replicator_state *net, uint32_t more, pt_error *error);
void pt_take_state(pt_replicator_state *net, uint32_t object, const pt_known_state *known);
void pt_admit_waiting(pt_replicator_state *net);

typedef struct pt_target {
    pt_motion motion;
    bool at_rest;
} pt_target;

/* A state as the motion of that body's centre of mass. */
pt_motion pt_motion_from(const pt_bodies *bodies, uint32_t body, const pt_body_state *state);
pt_body_state pt_state_from(const pt_bodies *bodies, uint32_t body, const pt_motion *motion);
pt_target pt_target_of(pt_replicator_state *net, uint32_t object, uint32_t body);
/* How far a body's surface lies from its centre in a direction. */
float pt_reach_along(const pt_bodies *bodies, uint32_t body, versors rotation, vec3s direction);
/* The first thing that the body collides with on a path, leaving out dynamic bodies that are awake. */
bool pt_find_obstacle(pt_world_state *world, uint32_t body, vec3s from, vec3s travel, pt_hit *hit);

/* Whether `island` may sleep in that world, and the server has all of it at rest. What friction barely holds there may
 * slip here, so such an island is put to sleep as soon as it has its states. */
bool pt_island_rests(const pt_replicator_state *net, const pt_world_state *world);

typedef struct pt_miss {
    vec3s shift, turn; /* To the target. */
    float distance;    /* The most that any point of the body is off. */
} pt_miss;

pt_miss pt_measure_miss(const pt_replicator_state *net, uint32_t body, const pt_motion *from, const pt_motion *to);
/* A resting body this near its state is left alone. */
#define PT_REST_TOLERANCE_METRES 0.001F

/* lod.c */
typedef struct pt_focal_point {
    vec3s center;
    float resimulation_distance, full_distance;
} pt_focal_point;

/* Gives how many of the peer's focal bodies still exist. */
uint32_t pt_focal_points(const pt_replicator_state *net, const pt_peer *peer, pt_focal_point *points);
/* Sets each follower's mode, delay and distance, and `needs_history`. */
bool pt_choose_modes(pt_replicator_state *net);

/* steer.c */
void pt_steer_bodies(pt_replicator_state *net, float dt);

/* history.c */
/* NULL if the history does not hold that tick. */
pt_moment *pt_moment_at(const pt_replicator_state *net, uint64_t tick);
/* Makes the present the last moment, if history is needed. Without memory, the history starts again. */
void pt_history_keep(pt_replicator_state *net);
void pt_history_forget(pt_replicator_state *net);
void pt_history_release(pt_replicator_state *net);
void pt_history_record(pt_replicator_state *net, pt_call_kind kind, pt_handle subject, const void *data, size_t size);
/* Makes a call as of the end of a tick, for the next replay; or now, if the history does not hold that tick. */
bool pt_history_amend(pt_replicator_state *net, uint64_t tick, pt_call_kind kind, pt_handle subject, const void *data,
                      size_t size);

/* Call after a change that the host made to a world. */
static inline void pt_record(const pt_world_state *world, pt_call_kind kind, pt_handle subject, const void *data,
                             size_t size)
{
    if (world->replicator) {
        pt_history_record(world->replicator, kind, subject, data, size);
    }
}

/* reconcile.c compares states with the history, and replay.c brings amendments to the present. */
bool pt_reconcile(pt_replicator_state *net);
/* `affected` holds the bodies whose states were amended. */
bool pt_replay(pt_replicator_state *net);

/* fade.c. The first two go round a replay, and the third follows a step. */
bool pt_fade_begin(pt_replicator_state *net);
void pt_fade_note_jumps(pt_replicator_state *net);
void pt_fade_advance(pt_replicator_state *net, float dt);
pt_transform pt_render_pose(const pt_replicator_state *net, uint32_t body);

/* verdicts.c */
void pt_keep_lost_joint(pt_world_state *world, uint32_t joint);
bool pt_apply_verdicts(pt_replicator_state *net);
/* As pt_world_create_joint, in a slot that no rewind or mending can need, and recorded. */
uint32_t pt_replicator_create_joint(pt_replicator_state *net, const pt_joint_settings *settings,
                                    const pt_joint_profile *profile);
/* Needs room in `events`. */
pt_net_event *pt_add_net_event(pt_replicator_state *net, uint32_t type, uint32_t object);

#endif
