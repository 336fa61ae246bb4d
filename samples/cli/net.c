/* `pintle net`: a server and a client, each with its own copy of a scene, joined only by a simulated link. */
#include "inputs.h"
#include "link.h"
#include "trace.h"

#include <inttypes.h>

#define TICK_MS (1000.0 / 60)

typedef struct net_options {
    const char *scene, *inputs, *focal;
    uint32_t steps, seed, budget;
    double rtt_ms, jitter_ms, loss, outage_at_ms, outage_ms;
    bool json;
} net_options;

typedef struct machine {
    const char *trace_path;
    pt_scene *scene;
    pt_replicator replicator;
    trace trace;
    uint64_t traced; /* Ticks. */
    net_link out;
    pt_replication_status status;
} machine;

typedef struct session {
    net_options options;
    pt_library *library;
    input_list inputs;
    machine server, client;
} session;

#define NET_TRY(state, function, ...) \
    CLI_TRY(cli_status((state)->library, (state)->library->function((state)->library->context, __VA_ARGS__)))

static int focus(const session *state, const machine *side)
{
    const pt_focal_body focal = {pt_scene_body(side->scene, pt_scene_find(side->scene, state->options.focal)), -1, 0};
    if (!focal.body) {
        return cli_fail(STATUS_BAD_INPUT, "--focal: %s has no actor called \"%s\"", state->options.scene,
                        state->options.focal);
    }
    NET_TRY(state, replication.set_focus, side->replicator, 0, &focal, 1);
    NET_TRY(state, fields.set, pt_scene_world(side->scene), &(pt_setting){"replication.enable_lod", {1}}, 1);
    return 0;
}

static int open_machine(const session *state, machine *side, uint32_t role)
{
    const net_options *options = &state->options;
    CLI_TRY(cli_status(state->library, pt_scene_create(state->library, NULL, &side->scene)));
    CLI_TRY(cli_scene_status(side->scene, pt_scene_load(side->scene, options->scene)));
    NET_TRY(state, replication.create, pt_scene_world(side->scene), role, &side->replicator);
    CLI_TRY(cli_scene_status(side->scene, pt_scene_replicate(side->scene, side->replicator, 0, 0, &(uint32_t){1})));
    NET_TRY(state, replication.connect, side->replicator, 0, options->seed);
    CLI_TRY(options->focal ? focus(state, side) : 0);
    side->out = (net_link){options->rtt_ms / 2,
                           options->jitter_ms,
                           options->loss,
                           options->outage_at_ms,
                           options->outage_at_ms + options->outage_ms,
                           .seed = (2 * (uint64_t)options->seed + role + 1) * 0x9e3779b97f4a7c15ULL};
    return trace_open(&side->trace, side->trace_path, side->scene);
}

static int receive(const session *state, const machine *side, net_link *from, double now)
{
    for (link_packet packet; link_receive(from, now, &packet);) {
        NET_TRY(state, replication.read_packet, side->replicator, 0, packet.bytes, packet.size);
    }
    return 0;
}

static int send_packet(const session *state, machine *side, double now)
{
    link_packet packet;
    NET_TRY(state, replication.write_packet, side->replicator, 0, packet.bytes, state->options.budget, &packet.size);
    return link_send(&side->out, now, &packet);
}

/* Ticks that a client's clock jumps over get the row of the one that it lands on. */
static int step(const session *state, machine *side)
{
    CLI_TRY(cli_scene_status(side->scene, pt_scene_step(side->scene, NULL)));
    side->status.struct_size = sizeof side->status;
    NET_TRY(state, replication.status, side->replicator, 0, &side->status);
    for (; side->traced < side->status.tick && side->traced < state->options.steps; ++side->traced) {
        CLI_TRY(trace_actors(&side->trace, state->library));
    }
    return 0;
}

/* One tick of real time. A packet is read at the tick nearest to its arrival. */
static int play_frame(session *state, uint64_t frame)
{
    machine *server = &state->server, *client = &state->client;
    const double now = (double)frame * TICK_MS;
    CLI_TRY(receive(state, server, &client->out, now + TICK_MS / 2));
    CLI_TRY(inputs_apply(state->library, &state->inputs, frame));
    CLI_TRY(step(state, server));
    CLI_TRY(send_packet(state, server, now));

    uint32_t steps = 0;
    CLI_TRY(receive(state, client, &server->out, now + TICK_MS / 2));
    NET_TRY(state, replication.pace, client->replicator, &steps);
    for (; steps; --steps) {
        CLI_TRY(step(state, client));
    }
    return send_packet(state, client, now);
}

static void summarize(const session *state, uint64_t frames)
{
    const pt_replication_status *client = &state->client.status;
    const double per_byte = frames ? 8 / ((double)frames * TICK_MS) : 0;
    printf(state->options.json
               ? "{\"kbit_per_s\": %.6g, \"reply_kbit_per_s\": %.6g, \"round_trip_ms\": %.6g, \"ahead_ms\": %.6g, "
                 "\"packets_lost\": %" PRIu64 ", \"rewinds\": %" PRIu64 ", \"island_rewinds\": %" PRIu64
                 ", \"replayed_ticks\": %" PRIu64 ", \"late_states\": %" PRIu64 ", \"snaps\": %" PRIu64 "}\n"
               : "server to client  %.1f kbit/s\nclient to server  %.1f kbit/s\n"
                 "round trip        %.0f ms, with the client %.0f ms ahead of its packets\n"
                 "packets lost      %" PRIu64 "\nrewinds           %" PRIu64 " (%" PRIu64 " of islands alone), %" PRIu64
                 " ticks in all\nlate states       %" PRIu64 "\nsnaps             %" PRIu64 "\n",
           (double)state->server.out.bytes_sent * per_byte, (double)state->client.out.bytes_sent * per_byte,
           1000.0 * client->round_trip_time, 1000.0 * client->time_ahead, state->server.status.packets_lost,
           client->rewinds, client->island_rewinds, client->replayed_ticks, client->late_states, client->snaps);
    if (client->warnings & PT_WARNING_DELAY_JUMPS) {
        cli_fail(0, "warning: base_distances_for_resimulation_mode exceeds base_distances_for_full_prediction, so "
                    "the delay jumps");
    }
}

static int play(session *state)
{
    CLI_TRY(open_machine(state, &state->server, PT_NET_SERVER));
    CLI_TRY(open_machine(state, &state->client, PT_NET_CLIENT));
    CLI_TRY(inputs_load(state->library, state->options.inputs, state->server.scene, &state->inputs));
    uint64_t frames = 0;
    while (state->server.traced < state->options.steps || state->client.traced < state->options.steps) {
        CLI_TRY(play_frame(state, ++frames));
    }
    summarize(state, frames);
    return 0;
}

static int close_machine(machine *side, int status)
{
    const int closed = trace_close(&side->trace);
    free(side->out.flying.items);
    pt_scene_destroy(side->scene);
    return status ? status : closed;
}

int command_net(int argc, char **argv)
{
    session state = {.options = {.steps = 600, .budget = LINK_MOST_BYTES, .rtt_ms = 100}};
    net_options *given = &state.options;
    const cli_option options[] = {
        {"steps", "N", "how many ticks (default: 600)", .count = &given->steps, .maximum = UINT32_MAX},
        {"rtt-ms", "N", "the round trip (default: 100)", .number = &given->rtt_ms, .maximum = 1500},
        {"jitter-ms", "N", "the range over which each packet's delay varies", .number = &given->jitter_ms,
         .maximum = 1000},
        {"loss", "FRACTION", "the share of packets lost, each way", .number = &given->loss, .maximum = 1},
        {"outage-at-ms", "N", "when an outage starts", .number = &given->outage_at_ms, .maximum = 1e12},
        {"outage-ms", "N", "how long it loses every packet", .number = &given->outage_ms, .maximum = 1e12},
        {"seed", "N", "of the link's randomness", .count = &given->seed, .maximum = UINT32_MAX},
        {"budget", "BYTES", "the largest packet (default: 1200)", .count = &given->budget,
         .minimum = PT_MIN_PACKET_BYTES, .maximum = LINK_MOST_BYTES},
        {"inputs", "FILE", "push the server's actors at the ticks that FILE lists", .text = &given->inputs},
        {"focal", "NAME", "the player's actor; turns LOD on", .text = &given->focal},
        {"trace", "FILE", "write the server's trace, as `run` does", .text = &state.server.trace_path},
        {"client-trace", "FILE", "write the client's, for the same ticks", .text = &state.client.trace_path},
        {"json", NULL, "print the result as one line of JSON", .flag = &given->json},
        {0},
    };
    const cli_usage usage = {"SCENE", "Replicates a scene from a server to a client over a simulated link.", options, 1,
                             1};
    cli_plugin plugin;
    const int first = cli_parse(argc, argv, &usage, &plugin);
    given->scene = argv[first];
    state.library = cli_load(&plugin);
    if (!state.library) {
        return STATUS_BAD_INPUT;
    }
    const int status = close_machine(&state.client, close_machine(&state.server, play(&state)));
    free(state.inputs.items);
    pt_unload(state.library);
    return status;
}
