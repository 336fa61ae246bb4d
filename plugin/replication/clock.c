/* Keeps a client far enough ahead of the server for its inputs to arrive before their ticks. */
#include "replication/replicator.h"

/* Further out than this, catching up a tick at a time would take too long. */
#define JUMP_SECONDS 1.0F

/* The spare tick covers one lost packet. */
float pt_ticks_ahead(const pt_replicator_state *net, const pt_peer *peer)
{
    return pt_round_trip_time(net, peer) / net->dt + 2 * peer->jitter + 1;
}

void pt_clock_hear(pt_replicator_state *net, pt_peer *peer, const pt_server_header *header)
{
    const bool guessed = peer->round_trip == 0;
    peer->round_trip = (float)header->round_trip / 4;
    peer->jitter = (float)header->jitter / 4;
    peer->arrival_tick = net->world->epoch;
    const float behind = (float)((int64_t)header->tick - (int64_t)net->world->epoch) + pt_ticks_ahead(net, peer);
    const float change = behind - peer->ticks_behind;
    peer->ticks_behind += guessed || fabsf(change) * net->dt > JUMP_SECONDS ? change : change / 8;
}

uint32_t pt_clock_pace(pt_replicator_state *net)
{
    pt_peer *peer = net->peers.items;
    if (fabsf(peer->ticks_behind) * net->dt > JUMP_SECONDS) {
        const int64_t jump = (int64_t)pt_max(peer->ticks_behind, -(float)peer->arrival_tick);
        const int64_t tick = (int64_t)net->world->epoch + jump;
        net->world->epoch = peer->arrival_tick = tick > 0 ? (uint64_t)tick : 0;
        peer->ticks_behind = 0;
        pt_history_forget(net);
    }
    const uint32_t steps = peer->ticks_behind > 0.5F ? 2 : peer->ticks_behind < -1.5F ? 0 : 1;
    peer->ticks_behind -= (float)steps - 1;
    return steps;
}
