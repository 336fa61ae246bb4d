/* Replicators on stages, and a server and a client joined by a link that loses, repeats and reorders packets. */
#ifndef PT_TESTS_NET_H
#define PT_TESTS_NET_H

#include "support/stage.h"

enum { NET_KEY = 77, MOST_FLYING = 512, NET_BUDGET = 1200 };

typedef struct side {
    stage *s;
    pt_replicator net;
    uint32_t next_id;
} side;

side open_side(uint32_t role);
/* Gives the object the next id. */
pt_handle replicate(side *own, pt_handle object, uint32_t kind);
/* Every body that is not static, and every joint. */
void replicate_all(side *own);
void focus_on(const side *own, pt_body body, float radius);
void submit(const side *own, pt_body body, uint64_t tick, pt_body_state state);
void kick(const stage *s, pt_body body, float x, float y, float z);
pt_replication_status status_of(const side *own);
pt_replication_info reading_of(const side *own, pt_body body);

typedef struct flying_packet {
    uint32_t arrival, size;
    bool to_server;
    uint8_t bytes[NET_BUDGET];
} flying_packet;

/* Times are in ticks. */
typedef struct match {
    side server, client;
    uint32_t delay, jitter, budget;
    float loss, repeats;
    uint64_t seed;
    uint32_t frame, flying_count;
    uint64_t bytes_sent; /* By the server. */
    flying_packet flying[MOST_FLYING];
} match;

/* `build` fills each side's world, all of which is then replicated. The link has a round trip of 6 ticks. */
match *open_match(void (*build)(const stage *s));
void close_match(match *m);
void play(match *m, uint32_t frames);
pt_handle object_with_id(const side *own, uint32_t id);
/* The furthest that any replicated body's corner is apart on the two sides. Every one must be on both. */
float disagreement(const match *m);
/* Takes the client's events, and gives how many have this type. `last` may be NULL. */
uint32_t take_net_events(const match *m, uint32_t type, pt_net_event *last);

#endif
