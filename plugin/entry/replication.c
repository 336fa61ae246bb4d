#include "bodies/settings.h"
#include "entry/transfer.h"
#include "replication/state.h"

/* What a call needs of its replicator. */
enum { ANY_TIME = 0, IDLE = 1U << 0U, CLIENT = 1U << 1U };

pt_result pt_check_outside_callback(pt_call *call, const pt_world_state *world)
{
    return world->replicator && world->replicator->in_callback
               ? pt_fail(&call->error, PT_ERROR_STATE, "this call is not allowed from the tick callback")
               : PT_OK;
}

pt_result pt_begin_restore(pt_call *call, const pt_world_state *world)
{
    PT_TRY(pt_check_outside_callback(call, world));
    if (world->replicator) {
        pt_history_forget(world->replicator);
        world->replicator->watch_all = true;
    }
    return PT_OK;
}

static pt_result find_replicator(pt_call *call, pt_replicator handle, uint32_t needs, pt_replicator_state **net)
{
    void *object = NULL;
    pt_world_state *world = NULL;
    PT_TRY(pt_find_object(call, PT_KIND_REPLICATOR, handle, &object));
    *net = object;
    PT_TRY(pt_find_world(call, (*net)->world_handle, &world));
    if (needs & CLIENT && (*net)->role != PT_NET_CLIENT) {
        return pt_fail(&call->error, PT_ERROR_STATE, "this call is for a client, and the replicator is a server");
    }
    return needs & IDLE ? pt_check_outside_callback(call, world) : PT_OK;
}

/* Starts a call on a replicator, and declares `net`. */
#define NET_CALL(context, handle, needs) \
    PT_CALL(context); \
    pt_replicator_state *net = NULL; \
    PT_TRY(find_replicator(call, handle, needs, &net))

static pt_result find_peer(pt_call *call, const pt_replicator_state *net, uint32_t player, bool connected,
                           pt_peer **peer)
{
    *peer = pt_peer_of(net, player);
    return *peer && ((*peer)->connected ? (*peer)->player == player : !connected)
               ? PT_OK
               : pt_fail(&call->error, PT_ERROR_ARGUMENT, "player %u is not connected", player);
}

/* The same, and declares `peer`. */
#define PEER_CALL(context, handle, needs, player, connected) \
    NET_CALL(context, handle, needs); \
    pt_peer *peer = NULL; \
    PT_TRY(find_peer(call, net, player, connected, &peer))

static pt_result or_out_of_memory(pt_call *call, bool done)
{
    return done ? PT_OK : pt_fail_memory(&call->error);
}

static void release_replicator(const pt_allocator *allocator, void *net)
{
    (void)allocator;
    pt_replicator_destroy(net);
}

static pt_result create(pt_context *context, pt_world handle, uint32_t role, pt_replicator *replicator)
{
    PT_WORLD_CALL(context, handle);
    PT_NEED(replicator);
    if (role > PT_NET_CLIENT) {
        return pt_fail(&call->error, PT_ERROR_ARGUMENT, "role is %u; it must be PT_NET_SERVER or PT_NET_CLIENT", role);
    }
    if (world->replicator) {
        return pt_fail(&call->error, PT_ERROR_STATE, "the world already has a replicator");
    }
    pt_replicator_state *net = pt_replicator_create(world, role);
    if (!net) {
        return pt_fail_memory(&call->error);
    }
    PT_TRY(pt_add_object(call, PT_KIND_REPLICATOR, net, release_replicator, replicator));
    net->handle = *replicator;
    return PT_OK;
}

static pt_result destroy(pt_context *context, pt_replicator handle)
{
    NET_CALL(context, handle, IDLE);
    pt_destroy_object(call, handle);
    return PT_OK;
}

static pt_result set_callback(pt_context *context, pt_replicator handle, pt_tick_callback *callback, void *user,
                              uint32_t flags)
{
    NET_CALL(context, handle, IDLE);
    if (flags & ~(uint32_t)PT_CALLBACK_LOCAL) {
        return pt_fail(&call->error, PT_ERROR_ARGUMENT, "flags is %#x, which has unknown bits", flags);
    }
    net->callback = callback;
    net->user = user;
    net->callback_flags = flags;
    return PT_OK;
}

/* `batch` holds the ids and handles before this one. No handle is as small as an id. */
static pt_result check_object(pt_call *call, const pt_replicator_state *net, const pt_net_object *object, pt_map *batch)
{
    const pt_kind kind = pt_handle_kind(object->object) == PT_KIND_JOINT ? PT_KIND_JOINT : PT_KIND_BODY;
    PT_TRY(pt_check_member(call, net->world, kind, object->object));
    if (!object->id) {
        return pt_fail(&call->error, PT_ERROR_ARGUMENT, "id is 0; it must be above 0");
    }
    const uint32_t holder = pt_object_in(&net->by_id, object->id);
    if (pt_map_get(batch, object->id) ||
        (holder != PT_NONE &&
         (net->role == PT_NET_SERVER || pt_world_has(net->world, net->objects.items[holder].handle)))) {
        return pt_fail(&call->error, PT_ERROR_ARGUMENT, "id %u is taken", object->id);
    }
    if (pt_map_get(batch, object->object) || pt_map_get(&net->by_handle, object->object)) {
        return pt_fail(&call->error, PT_ERROR_ARGUMENT, "the object already has an id");
    }
    pt_map_set(batch, object->id, 1);
    pt_map_set(batch, object->object, 1);
    return PT_OK;
}

static pt_result check_objects(pt_call *call, const pt_replicator_state *net, const pt_net_object *objects,
                               uint32_t count, pt_map *batch)
{
    PT_TRY(or_out_of_memory(call, pt_map_reserve(pt_allocator_of(net), batch, 2 * (size_t)count)));
    for (uint32_t i = 0; i < count; ++i) {
        PT_NEED(objects);
        PT_TRY_AT("objects", i, check_object(call, net, &objects[i], batch));
    }
    return PT_OK;
}

static pt_result add(pt_context *context, pt_replicator handle, const pt_net_object *objects, uint32_t count)
{
    NET_CALL(context, handle, IDLE);
    if (count > PT_MAX_NET_OBJECTS - pt_slots_live(&net->slots)) {
        return pt_fail(&call->error, PT_ERROR_LIMIT, "a replicator holds at most %u objects", PT_MAX_NET_OBJECTS);
    }
    pt_map batch = {0};
    const pt_result checked = check_objects(call, net, objects, count, &batch);
    pt_free_array(pt_allocator_of(net), &batch.entries);
    PT_TRY(checked);
    PT_TRY(or_out_of_memory(call, pt_objects_reserve(net, count)));
    for (uint32_t i = 0; i < count; ++i) {
        pt_object_add(net, &objects[i]);
    }
    return PT_OK;
}

static pt_result find(pt_context *context, pt_replicator handle, uint32_t id, pt_handle *object)
{
    NET_CALL(context, handle, ANY_TIME);
    PT_NEED(object);
    const uint32_t slot = pt_object_in(&net->by_id, id);
    const pt_handle found = slot == PT_NONE ? 0 : net->objects.items[slot].handle;
    *object = pt_world_has(net->world, found) ? found : 0;
    return PT_OK;
}

static pt_result connect_player(pt_context *context, pt_replicator handle, uint32_t player, uint64_t key)
{
    NET_CALL(context, handle, IDLE);
    if (player >= PT_MAX_PLAYERS) {
        return pt_fail(&call->error, PT_ERROR_LIMIT, "player is %u; it must be below %u", player, PT_MAX_PLAYERS);
    }
    const pt_peer *peer = pt_peer_of(net, player);
    if (peer && peer->connected) {
        return pt_fail(&call->error, PT_ERROR_STATE, "player %u is already connected", peer->player);
    }
    return or_out_of_memory(call, pt_peer_connect(net, player, key));
}

static pt_result disconnect_player(pt_context *context, pt_replicator handle, uint32_t player)
{
    PEER_CALL(context, handle, IDLE, player, true);
    pt_peer_disconnect(net, peer);
    return PT_OK;
}

static pt_result set_focus(pt_context *context, pt_replicator handle, uint32_t player, const pt_focal_body *bodies,
                           uint32_t count)
{
    PEER_CALL(context, handle, IDLE, player, false);
    if (count > PT_MAX_FOCAL_BODIES) {
        return pt_fail(&call->error, PT_ERROR_LIMIT, "a player has at most %u focal bodies", PT_MAX_FOCAL_BODIES);
    }
    for (uint32_t i = 0; i < count; ++i) {
        PT_NEED(bodies);
        PT_TRY_AT("bodies", i, pt_check_member(call, net->world, PT_KIND_BODY, bodies[i].body));
        PT_TRY_AT("bodies", i, pt_check_numbers(call, "radius", &bodies[i].radius, 1, PT_MAX_SIZE));
    }
    PT_TRY(or_out_of_memory(call, pt_reserve(pt_allocator_of(net), &peer->focus, count)));
    for (peer->focus.count = 0; peer->focus.count < count; ++peer->focus.count) {
        peer->focus.items[peer->focus.count] = bodies[peer->focus.count];
    }
    return PT_OK;
}

static pt_result write_packet(pt_context *context, pt_replicator handle, uint32_t player, void *bytes,
                              uint32_t capacity, uint32_t *size)
{
    PEER_CALL(context, handle, IDLE, player, true);
    PT_NEED(bytes);
    PT_NEED(size);
    if (capacity < PT_MIN_PACKET_BYTES) {
        return pt_fail(&call->error, PT_ERROR_ARGUMENT, "capacity is %u; it must be at least %u", capacity,
                       PT_MIN_PACKET_BYTES);
    }
    return or_out_of_memory(call, (net->role == PT_NET_SERVER ? pt_write_states : pt_write_reply)(
                                      net, peer, bytes, pt_min_u32(capacity, PT_MAX_PACKET_BYTES), size));
}

static pt_result read_packet(pt_context *context, pt_replicator handle, uint32_t player, const void *bytes,
                             uint32_t size)
{
    PEER_CALL(context, handle, IDLE, player, true);
    PT_NEED(bytes);
    const bool serving = net->role == PT_NET_SERVER;
    const pt_sender sender = {peer->key, player, serving ? PT_NET_CLIENT : PT_NET_SERVER};
    pt_bit_reader reader;
    if (size > PT_MAX_PACKET_BYTES) {
        return pt_fail_packet(&call->error);
    }
    PT_TRY(or_out_of_memory(call, pt_reserve(pt_allocator_of(net), &net->packet, size + PT_WIRE_SLACK)));
    if (!pt_packet_open(&net->packet, sender, bytes, size, &reader)) {
        return pt_fail_packet(&call->error);
    }
    return (serving ? pt_read_reply : pt_read_states)(net, peer, &reader, &call->error);
}

static pt_result set_input(pt_context *context, pt_replicator handle, const void *bytes, uint32_t size)
{
    NET_CALL(context, handle, IDLE | CLIENT);
    if (size > PT_MAX_INPUT_BYTES) {
        return pt_fail(&call->error, PT_ERROR_LIMIT, "size is %u; an input has at most %u bytes", size,
                       PT_MAX_INPUT_BYTES);
    }
    pt_input input = {net->peers.items->player, size, 0, {0}};
    if (size) {
        PT_NEED(bytes);
        memcpy(input.bytes, bytes, size);
    }
    net->peers.items->input = input;
    return PT_OK;
}

static pt_result pace(pt_context *context, pt_replicator handle, uint32_t *steps)
{
    NET_CALL(context, handle, IDLE | CLIENT);
    PT_NEED(steps);
    *steps = pt_clock_pace(net);
    return PT_OK;
}

static pt_result find_object(pt_call *call, const pt_replicator_state *net, pt_body body, uint32_t *object)
{
    PT_TRY(pt_check_member(call, net->world, PT_KIND_BODY, body));
    *object = pt_object_in(&net->by_handle, body);
    return *object == PT_NONE ? pt_fail(&call->error, PT_ERROR_HANDLE, "the body has not been added to the replicator")
                              : PT_OK;
}

static pt_result import_state(pt_call *call, const pt_replicator_state *net, const pt_net_state *given,
                              uint32_t *object, pt_known_state *known)
{
    PT_TRY(find_object(call, net, given->body, object));
    if (given->flags & ~(uint32_t)PT_STATE_SUPPORTED) {
        return pt_fail(&call->error, PT_ERROR_ARGUMENT, "flags is %#x, which has unknown bits", given->flags);
    }
    PT_TRY(pt_body_state_import(&given->state, &known->state, &call->error));
    const bool still = glms_vec3_eq(pt_vec3_load(known->state.linear_velocity), 0) &&
                       glms_vec3_eq(pt_vec3_load(known->state.angular_velocity), 0);
    known->tick = given->tick;
    known->type = still ? PT_RECORD_RESTING : given->flags ? PT_RECORD_SUPPORTED : PT_RECORD_FALLING;
    return PT_OK;
}

static pt_result submit_states(pt_context *context, pt_replicator handle, const pt_net_state *states, uint32_t count)
{
    NET_CALL(context, handle, IDLE | CLIENT);
    uint32_t early = 0;
    for (int checked = 0; checked < 2; ++checked) {
        PT_TRY(pt_reserve_waiting(net, early, &call->error));
        for (uint32_t i = 0; i < count; ++i) {
            PT_NEED(states);
            uint32_t object = 0;
            pt_known_state known;
            PT_TRY_AT("states", i, import_state(call, net, &states[i], &object, &known));
            early += known.tick > net->world->epoch;
            if (checked) {
                pt_take_state(net, object, &known);
            }
        }
    }
    return PT_OK;
}

static pt_result reconcile(pt_context *context, pt_replicator handle)
{
    NET_CALL(context, handle, IDLE | CLIENT);
    return or_out_of_memory(call, pt_replicator_catch_up(net));
}

static pt_result take_events(pt_context *context, pt_replicator handle, pt_net_event *events, uint32_t capacity,
                             uint32_t *count)
{
    NET_CALL(context, handle, IDLE | CLIENT);
    PT_TRY(pt_export_array(call, &net->events.any, sizeof *events, events, capacity, count));
    *count = pt_min_u32(*count, capacity);
    if (*count) {
        net->events.count -= *count;
        memmove(net->events.items, net->events.items + *count, net->events.count * sizeof *events);
    }
    return PT_OK;
}

static pt_result render_poses(pt_context *context, pt_replicator handle, const pt_body *bodies, uint32_t count,
                              pt_pose *poses)
{
    NET_CALL(context, handle, ANY_TIME);
    for (uint32_t i = 0; i < count; ++i) {
        PT_NEED(bodies);
        PT_NEED(poses);
        PT_TRY_AT("bodies", i, pt_check_member(call, net->world, PT_KIND_BODY, bodies[i]));
    }
    for (uint32_t i = 0; i < count; ++i) {
        const pt_transform pose = pt_render_pose(net, pt_handle_slot(bodies[i]));
        pt_vec3_store(poses[i].position, pose.position);
        pt_quat_store(poses[i].rotation, pose.rotation);
    }
    return PT_OK;
}

static pt_result body_info(pt_context *context, pt_replicator handle, pt_body body, pt_replication_info *info)
{
    NET_CALL(context, handle, ANY_TIME);
    uint32_t object = 0;
    PT_TRY(find_object(call, net, body, &object));
    const pt_bodies *bodies = &net->world->bodies;
    const uint32_t slot = pt_handle_slot(body);
    pt_replication_info ours = {.id = net->objects.items[object].id,
                                .mode = bodies->records.items[slot].settings.replication_mode,
                                .distance = -1,
                                .target = pt_body_state_of(bodies, slot)};
    if (net->role == PT_NET_CLIENT) {
        const pt_follower *follower = &net->followers.items[object];
        ours.mode = follower->mode;
        ours.delay = follower->delay;
        ours.lead = follower->lead;
        ours.distance = follower->distance;
        ours.state_tick = follower->known.tick;
        if (follower->has_state) {
            const pt_target target = pt_target_of(net, object, slot);
            ours.target = pt_state_from(bodies, slot, &target.motion);
        }
    }
    return pt_struct_export("info", info, &ours, sizeof ours, &call->error);
}

static pt_result describe(pt_context *context, pt_replicator handle, uint32_t player, pt_replication_status *status)
{
    PEER_CALL(context, handle, ANY_TIME, player, false);
    const pt_replication_settings *settings = pt_settings_of(net);
    const bool jumps = settings->base_distances_for_resimulation_mode > settings->base_distances_for_full_prediction;
    const pt_replication_status ours = {
        .warnings = jumps ? PT_WARNING_DELAY_JUMPS : 0,
        .tick = net->world->epoch,
        .remote_tick = peer->read_tick,
        .round_trip_time = pt_round_trip_time(net, peer),
        .time_ahead = pt_ticks_ahead(net, peer) * net->dt,
        .history_ticks = net->history.count ? net->history.count - 1 : 0,
        .owed_count = peer->left_out,
        .packets_lost = peer->packets_lost,
        .inputs_missed = peer->inputs_missed,
        .rewinds = net->rewinds,
        .island_rewinds = net->island_rewinds,
        .replayed_ticks = net->replayed_ticks,
        .late_states = net->late_states,
        .snaps = net->snaps,
    };
    return pt_struct_export("status", status, &ours, sizeof ours, &call->error);
}

const pt_replication_api pt_replication_table = {
    .struct_size = sizeof pt_replication_table,
    .create = create,
    .destroy = destroy,
    .set_callback = set_callback,
    .add = add,
    .find = find,
    .connect = connect_player,
    .disconnect = disconnect_player,
    .set_focus = set_focus,
    .write_packet = write_packet,
    .read_packet = read_packet,
    .set_input = set_input,
    .pace = pace,
    .submit_states = submit_states,
    .reconcile = reconcile,
    .take_events = take_events,
    .render_poses = render_poses,
    .body_info = body_info,
    .status = describe,
};

#define PT_LAYOUT_OF pt_replicator_state
static const pt_layout owner_layout = PT_LAYOUT(PT_SAVED(world_handle), PT_SAVED_UP_TO(role, PT_NET_CLIENT));
#undef PT_LAYOUT_OF

static pt_result save_replicator(pt_call *call, pt_writer *writer, const void *object)
{
    const pt_replicator_state *net = object;
    PT_TRY(pt_check_outside_callback(call, net->world));
    pt_write_struct(writer, &owner_layout, net);
    pt_replicator_write(writer, net);
    return PT_OK;
}

static pt_result load_replicator(pt_call *call, const pt_reader *reader, pt_chunk group, pt_handle handle,
                                 void **object)
{
    pt_replicator_state owner = {0};
    pt_world_state *world = NULL;
    PT_TRY(pt_read_struct(reader, group, &owner_layout, &owner));
    PT_TRY(pt_find_world(call, owner.world_handle, &world));
    pt_replicator_state *net = pt_replicator_create(world, owner.role);
    if (!net) {
        return pt_fail_memory(&call->error);
    }
    net->handle = handle;
    const pt_result result = pt_replicator_read(reader, group, net);
    if (result != PT_OK) {
        pt_replicator_destroy(net);
    }
    *object = net;
    return result;
}

const pt_transfer pt_replicator_transfer = {
    .save = save_replicator, .load = load_replicator, .destroy = release_replicator};
