/* What the server and the clients share: the level, the rules, and how packets go over ENet. */
#ifndef PINTLE_SAMPLE_GAME_H
#define PINTLE_SAMPLE_GAME_H

#include "pintle/scene.h"

#include <enet/enet.h>

enum { PLAYERS = 2, PATIENCE_MS = 20000 };
enum { CHANNEL_WELCOME, CHANNEL_PHYSICS, CHANNEL_COUNT };

/* The server's first message: who the client is. */
typedef struct welcome {
    uint64_t key, player;
} welcome;

/* A player's input. */
typedef struct stick {
    int8_t x, z;
} stick;

typedef struct game {
    pt_library *pt;
    pt_scene *scene;
    pt_replicator net;
    pt_body balls[PLAYERS];
    ENetAddress address;
    ENetHost *host;
    double tick_ms, next_tick_ms;
} game;

/* These exit with a message on any failure. */
void require(bool condition, const char *problem);
#define CALL(g, function, ...) \
    do { \
        const pt_result result = (g)->pt->function((g)->pt->context, __VA_ARGS__); \
        require(result == PT_OK, result == PT_OK ? "" : (g)->pt->core.last_error((g)->pt->context)); \
    } while (0)

/* Reads PLUGIN SCENE PORT [ADDRESS [SPEED]], loads the level and opens a socket. */
void game_open(game *g, int argc, char **argv, uint32_t role);
void game_join(game *g, const welcome *who);
void game_step(game *g);
/* Gives network events until the next tick is due, and then false. */
bool game_wait(game *g, ENetEvent *event);
void game_send(game *g, ENetPeer *peer, uint32_t player);
void game_receive(game *g, const ENetPacket *packet, uint32_t player);
/* Prints where each actor is, and frees everything. */
void game_close(game *g);

#endif
