/* The last ticks of a client's world, and the calls made between them. */
#include "replication/replicator.h"

/* Packets come in order, so none can speak of a time much before the newest. */
#define SECONDS_BEFORE_NEWEST_PACKET 0.25F

pt_moment *pt_moment_at(const pt_replicator_state *net, uint64_t tick)
{
    const pt_history *history = &net->history;
    return tick - history->first_tick < history->count ? &history->moments.items[tick - history->first_tick] : NULL;
}

static void clear_moment(pt_moment *moment)
{
    pt_log_clear(&moment->amendments);
    pt_log_clear(&moment->calls);
    moment->restructured = false;
}

static void drop_oldest(pt_history *history)
{
    pt_moment oldest = history->moments.items[0];
    clear_moment(&oldest);
    memmove(history->moments.items, history->moments.items + 1, --history->count * sizeof oldest);
    history->moments.items[history->count] = oldest;
    ++history->first_tick;
}

void pt_history_forget(pt_replicator_state *net)
{
    pt_history *history = &net->history;
    while (history->count) {
        clear_moment(&history->moments.items[--history->count]);
    }
    history->amended_tick = 0;
}

void pt_history_release(pt_replicator_state *net)
{
    pt_history_forget(net);
    while (net->history.moments.count) {
        pt_moment *moment = &net->history.moments.items[--net->history.moments.count];
        pt_snapshot_destroy(moment->snapshot);
        pt_free_array(pt_allocator_of(net), &moment->amendments);
        pt_free_array(pt_allocator_of(net), &moment->calls);
    }
}

static bool is_of_use(const pt_replicator_state *net, uint64_t tick)
{
    const pt_peer *peer = net->peers.items;
    const uint64_t heard = peer->read_tick < net->world->epoch ? peer->read_tick : net->world->epoch;
    return ((float)(net->world->epoch - tick) - 0.5F) * net->dt <= pt_settings_of(net)->history_duration &&
           (!peer->connected || tick >= heard || (float)(heard - tick) * net->dt <= SECONDS_BEFORE_NEWEST_PACKET);
}

static bool add_moment(pt_replicator_state *net)
{
    pt_history *history = &net->history;
    if (history->count == history->moments.count) {
        pt_snapshot_state *snapshot = pt_reserve_more(pt_allocator_of(net), &history->moments, 1)
                                          ? pt_snapshot_create(net->world->runtime)
                                          : NULL;
        if (!snapshot) {
            return false;
        }
        pt_append(&history->moments) = (pt_moment){.snapshot = snapshot};
    }
    history->first_tick = net->world->epoch - history->count;
    return pt_snapshot_save(history->moments.items[history->count++].snapshot, net->world);
}

void pt_history_keep(pt_replicator_state *net)
{
    pt_history *history = &net->history;
    const uint64_t next_tick = history->first_tick + history->count;
    if (!net->needs_history) {
        pt_history_release(net);
        return;
    }
    if (history->count && next_tick == net->world->epoch + 1) {
        return;
    }
    if (next_tick != net->world->epoch) {
        pt_history_forget(net);
    }
    while (history->count && !is_of_use(net, history->first_tick)) {
        drop_oldest(history);
    }
    if (!add_moment(net)) {
        pt_history_forget(net);
    }
}

void pt_history_record(pt_replicator_state *net, pt_call_kind kind, pt_handle subject, const void *data, size_t size)
{
    if (net->in_callback) {
        net->callback_restructured |= !pt_call_only_moves(kind);
        return;
    }
    pt_moment *moment = pt_moment_at(net, net->world->epoch);
    /* A replay without this call would undo it. */
    if (moment && !pt_log_call(pt_allocator_of(net), &moment->calls, kind, subject, data, size)) {
        pt_history_forget(net);
    }
}

bool pt_history_amend(pt_replicator_state *net, uint64_t tick, pt_call_kind kind, pt_handle subject, const void *data,
                      size_t size)
{
    pt_moment *moment = pt_moment_at(net, tick);
    if (!moment) {
        const bool made = pt_make_call(net->world, kind, subject, data);
        if (made) {
            pt_history_record(net, kind, subject, data, size);
        }
        return made;
    }
    if (!pt_log_call(pt_allocator_of(net), &moment->amendments, kind, subject, data, size)) {
        return false;
    }
    moment->restructured |= !pt_call_only_moves(kind);
    if (!net->history.amended_tick || tick < net->history.amended_tick - 1) {
        net->history.amended_tick = tick + 1;
    }
    return true;
}
