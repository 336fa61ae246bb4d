#include "game.h"

#include <stdio.h>
#include <stdlib.h>

#define FULL_PUSH 900.0F /* N */
enum { PACKET_BYTES = 1200 };

void require(bool condition, const char *problem)
{
    if (!condition) {
        (void)fprintf(stderr, "%s\n", problem);
        exit(1);
    }
}

/* The one place where inputs act, on the server and on a client, live and in replays. A player's input moves only that
 * player's ball, and no stick can push harder than FULL_PUSH. */
static void apply_inputs(void *user, const pt_tick *tick)
{
    const game *g = user;
    for (const pt_input *input = tick->inputs; input < tick->inputs + tick->input_count; ++input) {
        const stick held = {(int8_t)input->bytes[0], (int8_t)input->bytes[1]};
        if (input->size == sizeof held && (held.x || held.z)) {
            const pt_push push = {g->balls[input->player],
                                  .linear = {FULL_PUSH * (float)held.x / 128, 0, FULL_PUSH * (float)held.z / 128}};
            CALL(g, body.push, &push, 1);
        }
    }
}

static void load_level(game *g, const char *path, uint32_t role)
{
    require(pt_scene_create(g->pt, NULL, &g->scene) == PT_OK, "cannot make a scene");
    const pt_result loaded = pt_scene_load(g->scene, path);
    require(loaded == PT_OK, pt_scene_errors(g->scene));
    CALL(g, replication.create, pt_scene_world(g->scene), role, &g->net);
    const pt_result added = pt_scene_replicate(g->scene, g->net, 0, 0, &(uint32_t){1});
    require(added == PT_OK, pt_scene_errors(g->scene));
    for (uint32_t player = 0; player < PLAYERS; ++player) {
        char name[16];
        (void)snprintf(name, sizeof name, "player%u", player);
        g->balls[player] = pt_scene_body(g->scene, pt_scene_find(g->scene, name));
        require(g->balls[player], "the scene needs the actors player0 and player1");
    }
    CALL(g, replication.set_callback, g->net, apply_inputs, g, PT_CALLBACK_LOCAL);
}

static double number_between(const char *text, double least, double most, const char *problem)
{
    char *end = NULL;
    const double number = strtod(text, &end);
    require(end != text && !*end && number >= least && number <= most, problem);
    return number;
}

void game_open(game *g, int argc, char **argv, uint32_t role)
{
    require(argc >= 4 && argc <= 6, "arguments: PLUGIN SCENE PORT [ADDRESS [SPEED]]\n"
                                    "ADDRESS is the server's (default: 127.0.0.1), and SPEED scales real time.");
    *g = (game){.address.port = (uint16_t)number_between(argv[3], 0, UINT16_MAX, "PORT must be from 0 to 65535")};
    g->tick_ms = 1000.0 / 60 / (argc > 5 ? number_between(argv[5], 0.1, 16, "SPEED must be from 0.1 to 16") : 1);
    pt_message why;
    require(pt_load(argv[1], NULL, &g->pt, &why) == PT_OK, why.text);
    load_level(g, argv[2], role);

    require(enet_initialize() == 0, "cannot start ENet");
    require(enet_address_set_host_ip(&g->address, argc > 4 ? argv[4] : "127.0.0.1") == 0, "ADDRESS must be IPv4");
    /* A client of a server on this machine stays on loopback too. */
    const ENetAddress own = {g->address.host, role == PT_NET_SERVER ? g->address.port : ENET_PORT_ANY};
    const bool binds = role == PT_NET_SERVER || ENET_NET_TO_HOST_32(own.host) >> 24U == 127;
    g->host = enet_host_create(binds ? &own : NULL, PLAYERS, CHANNEL_COUNT, 0, 0);
    require(g->host, "cannot open a socket on that address and port");
    g->next_tick_ms = enet_time_get();
}

void game_join(game *g, const welcome *who)
{
    require(who->player < PLAYERS, "there is no such player");
    const uint32_t player = (uint32_t)who->player;
    CALL(g, replication.connect, g->net, player, who->key);
    CALL(g, replication.set_focus, g->net, player, &(pt_focal_body){g->balls[player], -1, 0}, 1);
}

void game_step(game *g)
{
    const pt_result stepped = pt_scene_step(g->scene, NULL);
    require(stepped == PT_OK, pt_scene_errors(g->scene));
}

bool game_wait(game *g, ENetEvent *event)
{
    const double left = g->next_tick_ms - enet_time_get();
    const int found = enet_host_service(g->host, event, left > 0 ? (uint32_t)left : 0);
    require(found >= 0, "the socket failed");
    g->next_tick_ms += found ? 0 : g->tick_ms;
    return found;
}

/* Pintle repeats what matters, so ENet need neither resend nor order. */
void game_send(game *g, ENetPeer *peer, uint32_t player)
{
    uint8_t bytes[PACKET_BYTES];
    uint32_t size = 0;
    CALL(g, replication.write_packet, g->net, player, bytes, sizeof bytes, &size);
    ENetPacket *packet = size ? enet_packet_create(bytes, size, ENET_PACKET_FLAG_UNSEQUENCED) : NULL;
    if (packet && enet_peer_send(peer, CHANNEL_PHYSICS, packet) != 0) {
        enet_packet_destroy(packet);
    }
    enet_host_flush(g->host);
}

/* A bad packet changes nothing, and is no reason to stop. */
void game_receive(game *g, const ENetPacket *packet, uint32_t player)
{
    if (g->pt->replication.read_packet(g->pt->context, g->net, player, packet->data, (uint32_t)packet->dataLength)) {
        (void)fprintf(stderr, "%s\n", g->pt->core.last_error(g->pt->context));
    }
}

void game_close(game *g)
{
    for (pt_object object = 0; (object = pt_scene_next(g->scene, object));) {
        pt_pose pose;
        if (pt_scene_joint(g->scene, object)) {
            printf("%s holds\n", pt_scene_name(g->scene, object));
        } else if (pt_scene_body(g->scene, object) && pt_scene_pose(g->scene, object, &pose) == PT_OK) {
            printf("%s at %.4f %.4f %.4f\n", pt_scene_name(g->scene, object), pose.position[0], pose.position[1],
                   pose.position[2]);
        }
    }
    enet_host_destroy(g->host);
    enet_deinitialize();
    pt_scene_destroy(g->scene);
    pt_unload(g->pt);
}
