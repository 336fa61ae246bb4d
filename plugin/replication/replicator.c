/* A replicator's life, and its stages round the world's step. */
#include "replication/state.h"

pt_replicator_state *pt_replicator_create(pt_world_state *world, uint32_t role)
{
    pt_replicator_state *net = pt_allocate_zeroed(&world->runtime->allocator, sizeof *net);
    if (!net) {
        return NULL;
    }
    net->world = world;
    net->world_handle = world->handle;
    net->role = role;
    net->dt = 1.0F / 60;
    net->grid.units_per_metre = world->settings.units_per_metre;
    world->replicator = net;
    if (role == PT_NET_CLIENT) {
        world->joint_breaks = pt_keep_lost_joint;
        if (!pt_peer_connect(net, 0, 0)) {
            pt_replicator_destroy(net);
            return NULL;
        }
        net->peers.items->connected = false;
    }
    return net;
}

void pt_replicator_destroy(pt_replicator_state *net)
{
    const pt_allocator *allocator = pt_allocator_of(net);
    net->world->replicator = NULL;
    net->world->joint_breaks = NULL;
    pt_history_release(net);
    for (uint32_t i = 0; i < net->peers.count; ++i) {
        pt_layout_release(&pt_peer_layout, allocator, &net->peers.items[i]);
    }
    pt_layout_release(&pt_replicator_layout, allocator, net);
    pt_release(allocator, net, sizeof *net);
}

void pt_replicator_call_back(pt_replicator_state *net, const pt_input *inputs, uint32_t count, float dt)
{
    net->callback_restructured = false;
    if (net->callback) {
        const pt_tick tick = {sizeof tick, count, inputs, net->world->epoch + 1, dt, net->replaying};
        net->in_callback = true;
        net->callback(net->user, &tick);
        net->in_callback = false;
    }
}

static bool step_server(pt_replicator_state *net, float dt)
{
    const uint64_t tick = net->world->epoch + 1;
    if (!pt_reserve(pt_allocator_of(net), &net->inputs, net->peers.count)) {
        return false;
    }
    for (uint32_t i = 0; i < net->peers.count; ++i) {
        pt_peer *peer = &net->peers.items[i];
        const pt_input *input = &peer->inputs.items[tick % PT_KEPT_INPUTS];
        if (input->tick == tick) {
            peer->input = *input;
        }
        peer->inputs_missed += peer->input.tick && peer->input.tick != tick;
        net->inputs.items[i] = peer->input;
    }
    pt_replicator_call_back(net, net->inputs.items, net->peers.count, dt);
    if (!pt_world_step(net->world, dt)) {
        return false;
    }
    pt_watch_breaks(net);
    return true;
}

bool pt_replicator_catch_up(pt_replicator_state *net)
{
    pt_admit_waiting(net);
    if (!pt_choose_modes(net)) {
        return false;
    }
    pt_history_keep(net);
    return pt_apply_verdicts(net) && pt_reconcile(net);
}

/* If there is no room for them yet, a later step reports them. */
static void report_replayed_events(pt_replicator_state *net)
{
    pt_world_state *world = net->world;
    const uint32_t count = net->replayed_events.count;
    if (count && pt_reserve_more(pt_allocator_of(net), &world->events, count)) {
        memmove(world->events.items + count, world->events.items, world->events.count * sizeof(pt_event));
        memcpy(world->events.items, net->replayed_events.items, count * sizeof(pt_event));
        world->events.count += count;
        net->replayed_events.count = 0;
    }
}

static bool step_client(pt_replicator_state *net, float dt)
{
    pt_world_state *world = net->world;
    pt_peer *peer = net->peers.items;
    if (!pt_replicator_catch_up(net)) {
        return false;
    }
    pt_steer_bodies(net, dt);
    peer->input.tick = world->epoch + 1;
    peer->inputs.items[peer->input.tick % PT_KEPT_INPUTS] = peer->input;
    pt_replicator_call_back(net, &peer->input, 1, dt);
    pt_moment *moment = pt_moment_at(net, world->epoch);
    if (moment) {
        moment->input = peer->input;
        moment->dt = dt;
        moment->restructured |= net->callback_restructured;
    }
    if (!pt_world_step(world, dt)) {
        pt_history_forget(net);
        return false;
    }
    pt_history_keep(net);
    report_replayed_events(net);
    pt_fade_advance(net, dt);
    return true;
}

bool pt_replicator_step(pt_replicator_state *net, float dt)
{
    net->dt = dt;
    const bool stepped = (net->role == PT_NET_SERVER ? step_server : step_client)(net, dt);
    net->time += stepped ? dt : 0;
    return stepped;
}

static void shift_state(pt_known_state *known, vec3s origin)
{
    pt_vec3_store(known->state.position, glms_vec3_sub(pt_vec3_load(known->state.position), origin));
}

void pt_replicator_shift_origin(pt_replicator_state *net, vec3s origin)
{
    pt_history_forget(net);
    for (int axis = 0; axis < 3; ++axis) {
        net->grid.origin[axis] += origin.raw[axis];
    }
    for (uint32_t i = 0; i < net->watches.count; ++i) {
        net->watches.items[i].announced.position = glms_vec3_sub(net->watches.items[i].announced.position, origin);
        net->drifts.items[i].center = glms_vec3_sub(net->drifts.items[i].center, origin);
    }
    for (uint32_t i = 0; i < net->followers.count; ++i) {
        shift_state(&net->followers.items[i].known, origin);
    }
    for (uint32_t i = 0; i < net->waiting.count; ++i) {
        shift_state(&net->waiting.items[i].known, origin);
    }
    for (pt_lost_joint *lost = net->lost.items; net->lost.count && lost < net->lost.items + net->lost.count; ++lost) {
        float *anchor = lost->made.settings.frame.position;
        pt_vec3_store(anchor, pt_add_scaled(pt_vec3_load(anchor), origin, lost->made.settings.parent ? 0 : -1));
    }
}
