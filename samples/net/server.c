/* Waits for two players, and plays until all has come to rest. Port 0 takes any free one. */
#include "game.h"

#include <stdio.h>
#include <sys/random.h>

enum { QUIET_TICKS = 90, MOST_TICKS = 3600 };

typedef struct server {
    game g;
    ENetPeer *peers[PLAYERS]; /* ENet numbers its peers, and that number is the player's. */
    uint32_t joined;
} server;

static void admit(server *s, ENetPeer *peer)
{
    welcome who = {.player = peer->incomingPeerID};
    require(getrandom(&who.key, sizeof who.key, 0) == sizeof who.key, "cannot make a key");
    game_join(&s->g, &who);
    enet_peer_send(peer, CHANNEL_WELCOME, enet_packet_create(&who, sizeof who, ENET_PACKET_FLAG_RELIABLE));
    s->peers[who.player] = peer;
    ++s->joined;
}

static void serve_until_tick(server *s)
{
    for (ENetEvent event; game_wait(&s->g, &event);) {
        const uint32_t player = event.peer->incomingPeerID;
        if (event.type == ENET_EVENT_TYPE_CONNECT) {
            admit(s, event.peer);
        } else if (event.type == ENET_EVENT_TYPE_RECEIVE) {
            game_receive(&s->g, event.packet, player);
            enet_packet_destroy(event.packet);
        } else if (s->peers[player]) {
            CALL(&s->g, replication.disconnect, s->g.net, player);
            s->peers[player] = NULL;
            --s->joined;
        }
    }
}

static void play(server *s)
{
    pt_world_statistics world = {.struct_size = sizeof world};
    for (uint32_t quiet = 0; s->joined && quiet < QUIET_TICKS && world.epoch < MOST_TICKS;) {
        serve_until_tick(s);
        game_step(&s->g);
        for (uint32_t player = 0; player < PLAYERS; ++player) {
            if (s->peers[player]) {
                game_send(&s->g, s->peers[player], player);
            }
        }
        CALL(&s->g, world.statistics, pt_scene_world(s->g.scene), &world);
        quiet = world.awake_body_count ? 0 : quiet + 1;
    }
}

static void wait_for_players(server *s, uint32_t count)
{
    const uint32_t start = enet_time_get();
    while (s->joined != count) {
        require(enet_time_get() - start < PATIENCE_MS, "gave up waiting for the players");
        serve_until_tick(s);
    }
}

int main(int argc, char **argv)
{
    server s = {0};
    game_open(&s.g, argc, argv, PT_NET_SERVER);
    printf("listening on port %u\n", s.g.host->address.port);
    (void)fflush(stdout);
    wait_for_players(&s, PLAYERS);
    play(&s);
    for (uint32_t player = 0; player < PLAYERS; ++player) {
        if (s.peers[player]) {
            enet_peer_disconnect_later(s.peers[player], 0);
        }
    }
    wait_for_players(&s, 0);
    game_close(&s.g);
    return 0;
}
