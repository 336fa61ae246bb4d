/* The replicated objects and the peers, whose arrays by object grow together. */
#include "replication/state.h"

/* New items are zeroed. */
static bool lengthen(const pt_allocator *allocator, pt_array *array, size_t item_size, uint32_t count)
{
    if (count > array->capacity && !pt_array_grow(allocator, array, item_size, count)) {
        return false;
    }
    if (count > array->count) {
        memset((char *)array->items + array->count * item_size, 0, (count - array->count) * item_size);
        array->count = count;
    }
    return true;
}

#define LENGTHEN(array, count) lengthen(pt_allocator_of(net), &(array)->any, sizeof *(array)->items, (count))

static bool fit_peer(const pt_replicator_state *net, pt_peer *peer, uint32_t extent)
{
    return net->role == PT_NET_CLIENT || (LENGTHEN(&peer->drifts, extent) && LENGTHEN(&peer->baselines, extent) &&
                                          LENGTHEN(&peer->owed, (extent + 63) / 64));
}

bool pt_objects_reserve(pt_replicator_state *net, uint32_t more)
{
    const pt_allocator *allocator = pt_allocator_of(net);
    const uint32_t extent = (uint32_t)pt_slots_extent(&net->slots, more);
    bool room = pt_slots_reserve(allocator, &net->slots, more) && pt_map_reserve(allocator, &net->by_id, more) &&
                pt_map_reserve(allocator, &net->by_handle, more);
    for (uint32_t i = 0; room && i < net->peers.count; ++i) {
        room = fit_peer(net, &net->peers.items[i], extent);
    }
    room = room && (net->role == PT_NET_CLIENT
                        ? LENGTHEN(&net->kept, extent) && LENGTHEN(&net->followers, extent)
                        : LENGTHEN(&net->drifts, extent) && LENGTHEN(&net->watches, extent) &&
                              LENGTHEN(&net->moving, (extent + 63) / 64) && pt_reserve(allocator, &net->ended, extent));
    return room && LENGTHEN(&net->objects, extent);
}

uint32_t pt_object_create(pt_replicator_state *net, uint32_t id, uint32_t kind)
{
    const uint32_t object = pt_slots_take(&net->slots);
    net->objects.items[object] = (pt_replicated){.id = id, .kind = kind};
    pt_map_set(&net->by_id, id, object + 1);
    if (net->role == PT_NET_CLIENT) {
        net->followers.items[object] = (pt_follower){0};
    } else {
        net->watches.items[object] = (pt_watch){.type = PT_RECORD_JOINT};
        net->drifts.items[object] = (pt_drift){0};
        net->watch_all = true;
    }
    return object;
}

/* Every machine makes its own level's joints, so there is nothing to say of one until it ends. */
static void introduce(const pt_replicator_state *net, pt_peer *peer, uint32_t object)
{
    const pt_replicated *replicated = &net->objects.items[object];
    peer->baselines.items[object] = (pt_baseline){0};
    peer->drifts.items[object] = (pt_sent_drift){.time = net->time};
    pt_set_bit(&peer->owed, object,
               replicated->kind || replicated->end || pt_handle_kind(replicated->handle) == PT_KIND_BODY);
}

void pt_object_add(pt_replicator_state *net, const pt_net_object *object)
{
    uint32_t slot = pt_object_in(&net->by_id, object->id);
    slot = slot == PT_NONE ? pt_object_create(net, object->id, object->kind) : slot;
    pt_handle *handle = &net->objects.items[slot].handle;
    if (*handle) {
        pt_map_set(&net->by_handle, *handle, 0);
    }
    *handle = object->object;
    pt_map_set(&net->by_handle, *handle, slot + 1);
    for (uint32_t i = 0; net->role == PT_NET_SERVER && i < net->peers.count; ++i) {
        introduce(net, &net->peers.items[i], slot);
    }
}

void pt_object_free(pt_replicator_state *net, uint32_t object)
{
    pt_replicated *replicated = &net->objects.items[object];
    pt_map_set(&net->by_id, replicated->id, 0);
    if (replicated->handle) {
        pt_map_set(&net->by_handle, replicated->handle, 0);
    }
    *replicated = (pt_replicated){0};
    pt_slots_give(&net->slots, object);
}

static uint32_t place_of(const pt_replicator_state *net, uint32_t player)
{
    uint32_t place = 0;
    while (place < net->peers.count && net->peers.items[place].player < player) {
        ++place;
    }
    return place;
}

pt_peer *pt_peer_of(const pt_replicator_state *net, uint32_t player)
{
    if (net->role == PT_NET_CLIENT) {
        return net->peers.items;
    }
    const uint32_t place = place_of(net, player);
    return place < net->peers.count && net->peers.items[place].player == player ? &net->peers.items[place] : NULL;
}

/* Another server may count its ticks from anywhere, so all that the last one said is dropped. */
static void reconnect_client(pt_replicator_state *net, uint32_t player, uint64_t key)
{
    pt_peer *peer = net->peers.items;
    *peer = (pt_peer){player, true, key, peer->focus, .input = peer->input, .inputs = peer->inputs};
    peer->input.player = player;
    net->waiting.count = 0;
    net->all_due_tick = net->all_ends_tick = 0;
    for (uint32_t i = 0; i < net->followers.count; ++i) {
        net->followers.items[i] = (pt_follower){0};
    }
}

bool pt_peer_connect(pt_replicator_state *net, uint32_t player, uint64_t key)
{
    if (net->role == PT_NET_CLIENT && net->peers.count) {
        reconnect_client(net, player, key);
        return true;
    }
    pt_peer peer = {player, true, key, .input.player = player};
    if (!pt_reserve_more(pt_allocator_of(net), &net->peers, 1) || !LENGTHEN(&peer.inputs, PT_KEPT_INPUTS) ||
        !fit_peer(net, &peer, net->objects.count)) {
        pt_layout_release(&pt_peer_layout, pt_allocator_of(net), &peer);
        return false;
    }
    for (uint32_t object = 0; object < net->objects.count; ++object) {
        introduce(net, &peer, object);
    }
    const uint32_t place = place_of(net, player);
    memmove(net->peers.items + place + 1, net->peers.items + place, (net->peers.count++ - place) * sizeof peer);
    net->peers.items[place] = peer;
    return true;
}

void pt_peer_disconnect(pt_replicator_state *net, pt_peer *peer)
{
    peer->connected = false;
    if (net->role == PT_NET_SERVER) {
        pt_layout_release(&pt_peer_layout, pt_allocator_of(net), peer);
        memmove(peer, peer + 1, (size_t)(net->peers.items + --net->peers.count - peer) * sizeof *peer);
    }
}

float pt_round_trip_time(const pt_replicator_state *net, const pt_peer *peer)
{
    return peer->round_trip > 0 ? peer->round_trip * net->dt : pt_settings_of(net)->round_trip_time;
}
