/* Joins a server, and pushes its ball through the crates and onto the bridge. */
#include "game.h"

#include <string.h>

#define BRIDGE_X 5.0F
enum { LAST_PUSH_TICK = 600, SETTLING_TICKS = 120 };

typedef struct client {
    game g;
    ENetPeer *server;
    welcome who;
    bool welcomed, started, over, let_go;
} client;

static void listen_until_tick(client *c)
{
    for (ENetEvent event; game_wait(&c->g, &event);) {
        c->over |= event.type == ENET_EVENT_TYPE_DISCONNECT;
        if (event.type != ENET_EVENT_TYPE_RECEIVE) {
            continue;
        }
        if (c->welcomed) {
            game_receive(&c->g, event.packet, (uint32_t)c->who.player);
            c->started = true;
        } else if (event.channelID == CHANNEL_WELCOME && event.packet->dataLength == sizeof c->who) {
            memcpy(&c->who, event.packet->data, sizeof c->who);
            game_join(&c->g, &c->who);
            c->welcomed = true;
        }
        enet_packet_destroy(event.packet);
    }
}

/* A game would read a gamepad here. */
static stick read_stick(client *c)
{
    pt_body_state ball;
    pt_replication_status status = {.struct_size = sizeof status};
    CALL(&c->g, body.get_states, &c->g.balls[c->who.player], 1, &ball);
    CALL(&c->g, replication.status, c->g.net, (uint32_t)c->who.player, &status);
    c->let_go |= ball.position[0] > BRIDGE_X || status.tick > LAST_PUSH_TICK;
    return (stick){c->let_go ? 0 : INT8_MAX, 0};
}

static void play_tick(client *c)
{
    const stick held = read_stick(c);
    uint32_t steps = 0;
    CALL(&c->g, replication.set_input, c->g.net, &held, sizeof held);
    CALL(&c->g, replication.pace, c->g.net, &steps);
    for (; steps; --steps) {
        game_step(&c->g);
    }
}

int main(int argc, char **argv)
{
    client c = {0};
    game_open(&c.g, argc, argv, PT_NET_CLIENT);
    c.server = enet_host_connect(c.g.host, &c.g.address, CHANNEL_COUNT, 0);
    require(c.server, "cannot connect");
    for (const uint32_t start = enet_time_get(); !c.started; listen_until_tick(&c)) {
        require(!c.over && enet_time_get() - start < PATIENCE_MS, "the server did not start a game");
    }
    for (; !c.over; listen_until_tick(&c)) {
        play_tick(&c);
        game_send(&c.g, c.server, (uint32_t)c.who.player);
    }
    /* The last states may still be being blended in. */
    for (uint32_t tick = 0; tick < SETTLING_TICKS; ++tick) {
        play_tick(&c);
    }
    game_close(&c.g);
    return 0;
}
