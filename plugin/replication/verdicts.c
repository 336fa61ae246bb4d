/* The server has the last word on what exists: a client ends what has ended there, and mends what has not. */
#include "replication/replicator.h"
#include "world/joints.h"

/* The server may break a joint a little later than the client did. */
#define GRACE_SECONDS 0.1F
/* A mended joint cannot break here for this long, while it pulls its bodies together. */
#define HEALING_SECONDS 1.0F

pt_net_event *pt_add_net_event(pt_replicator_state *net, uint32_t type, uint32_t object)
{
    const pt_replicated *replicated = &net->objects.items[object];
    pt_net_event *event = &pt_append(&net->events);
    *event = (pt_net_event){.type = type,
                            .tick = net->world->epoch,
                            .object = {replicated->handle, replicated->id, replicated->kind},
                            .pose.rotation[3] = 1};
    return event;
}

static void forget_lost(pt_replicator_state *net, pt_joint handle)
{
    for (uint32_t i = net->lost.count; i-- > 0;) {
        if (net->lost.items[i].handle == handle) {
            net->lost.items[i] = net->lost.items[--net->lost.count];
        }
    }
    for (uint32_t i = net->lost_overlays.count; i-- > 0;) {
        if (net->lost_overlays.items[i].handle == handle) {
            net->lost_overlays.items[i] = net->lost_overlays.items[--net->lost_overlays.count];
        }
    }
}

static bool is_lost(const pt_replicator_state *net, uint32_t slot, bool mended)
{
    for (uint32_t i = 0; i < net->lost.count; ++i) {
        if (pt_handle_slot(net->lost.items[i].handle) == slot && net->lost.items[i].mended == mended) {
            return true;
        }
    }
    return false;
}

void pt_keep_lost_joint(pt_world_state *world, uint32_t joint)
{
    pt_replicator_state *net = world->replicator;
    const pt_joints *joints = &world->joints;
    const pt_joint handle = pt_world_handle(world, PT_KIND_JOINT, joint);
    const uint32_t object = pt_object_in(&net->by_handle, handle);
    /* A replay may pass through a break that a later tick mends. */
    if (object == PT_NONE || net->objects.items[object].end || !net->peers.items->connected ||
        (net->replaying && is_lost(net, joint, true))) {
        return;
    }
    forget_lost(net, handle);
    /* The step cannot fail now; without memory, this break stands. */
    if (!pt_reserve_more(pt_allocator_of(net), &net->lost, 1)) {
        return;
    }
    const pt_joint_detail *detail = &joints->details.items[joint];
    pt_lost_joint *lost = &pt_append(&net->lost);
    *lost = (pt_lost_joint){.handle = handle,
                            .tick = world->epoch,
                            .made = {pt_world_joint_settings(world, joint),
                                     joints->styles.items[detail->initial_style].profile,
                                     joints->graph.slots.generations.items[joint]}};
    pt_world_joint_profile(world, joint, &lost->profile);
    for (uint32_t next = detail->first_overlay; next && pt_reserve_more(pt_allocator_of(net), &net->lost_overlays, 1);
         next = joints->overlays.items[next - 1].next) {
        pt_append(&net->lost_overlays) = (pt_lost_overlay){handle, joints->overlays.items[next - 1]};
    }
}

static bool mend(pt_replicator_state *net, pt_lost_joint *lost)
{
    const uint64_t tick = net->all_ends_tick;
    pt_joint_profile unbreakable = lost->profile;
    unbreakable.linear_breakable = unbreakable.angular_breakable = false;
    bool done = pt_history_amend(net, tick, PT_DID_CREATE_JOINT, lost->handle, &lost->made, sizeof lost->made) &&
                pt_history_amend(net, tick, PT_DID_SET_PROFILE, lost->handle, &unbreakable, sizeof unbreakable);
    for (uint32_t i = 0; done && i < net->lost_overlays.count; ++i) {
        const pt_lost_overlay *own = &net->lost_overlays.items[i];
        done = own->handle != lost->handle ||
               pt_history_amend(net, tick, PT_DID_DEFINE_PROFILE, lost->handle, &own->overlay, sizeof own->overlay);
    }
    lost->mended = done;
    lost->tick = done ? net->world->epoch : lost->tick;
    return done;
}

static bool finish_healing(pt_replicator_state *net, const pt_lost_joint *lost)
{
    pt_joint_profile profile;
    pt_world_joint_profile(net->world, pt_handle_slot(lost->handle), &profile);
    profile.linear_breakable = lost->profile.linear_breakable;
    profile.angular_breakable = lost->profile.angular_breakable;
    return pt_history_amend(net, UINT64_MAX, PT_DID_SET_PROFILE, lost->handle, &profile, sizeof profile);
}

static bool has_passed(const pt_replicator_state *net, uint64_t from, uint64_t to, float seconds)
{
    return to >= from && (float)(to - from) * net->dt >= seconds;
}

static bool judge_lost(pt_replicator_state *net, pt_lost_joint *lost)
{
    const pt_world_state *world = net->world;
    const pt_joint_settings *ends = &lost->made.settings;
    const uint32_t object = pt_object_in(&net->by_handle, lost->handle);
    const bool back = pt_world_has(world, lost->handle);
    if (object == PT_NONE || net->objects.items[object].end || !pt_world_has(world, ends->child) ||
        (ends->parent && !pt_world_has(world, ends->parent))) {
        forget_lost(net, lost->handle);
    } else if (lost->mended) {
        if (has_passed(net, lost->tick, world->epoch, HEALING_SECONDS)) {
            if (back && !finish_healing(net, lost)) {
                return false;
            }
            forget_lost(net, lost->handle);
        }
    } else if (back || has_passed(net, lost->tick, net->all_ends_tick, GRACE_SECONDS)) {
        if (!pt_reserve_more(pt_allocator_of(net), &net->events, 1) || (!back && !mend(net, lost))) {
            return false;
        }
        pt_add_net_event(net, PT_NET_BREAK_UNDONE, object);
        if (back) {
            forget_lost(net, lost->handle);
        }
    }
    return true;
}

static bool holds_resimulated_body(const pt_replicator_state *net, pt_joint joint)
{
    for (uint32_t side = 0; side < 2; ++side) {
        const uint32_t body = pt_joint_body(&net->world->joints, pt_handle_slot(joint), side);
        const pt_body handle = pt_world_handle(net->world, PT_KIND_BODY, body);
        const uint32_t object = handle ? pt_object_in(&net->by_handle, handle) : PT_NONE;
        if (object != PT_NONE && net->followers.items[object].mode == PT_REPLICATION_RESIMULATION) {
            return true;
        }
    }
    return false;
}

/* A rewind can bring a broken joint back, so its object stays while the history holds it. */
static bool judge_break(pt_replicator_state *net, uint32_t object)
{
    const pt_replicated *replicated = &net->objects.items[object];
    pt_follower *follower = &net->followers.items[object];
    if (pt_handle_kind(replicated->handle) == PT_KIND_JOINT && pt_world_has(net->world, replicated->handle)) {
        const bool rewinds = !follower->judged && holds_resimulated_body(net, replicated->handle);
        follower->judged = true;
        return pt_history_amend(net, rewinds ? replicated->end_tick - 1 : UINT64_MAX, PT_DID_DISCONNECT,
                                replicated->handle, NULL, 0);
    }
    if (pt_handle_kind(replicated->handle) != PT_KIND_JOINT || !net->history.count ||
        !pt_world_has(&net->history.moments.items->snapshot->world, replicated->handle)) {
        pt_object_free(net, object);
    }
    return true;
}

static bool judge_end(pt_replicator_state *net, uint32_t object)
{
    const pt_replicated *replicated = &net->objects.items[object];
    if (replicated->end_tick > net->world->epoch || (!replicated->handle && !replicated->kind)) {
        return true;
    }
    if (replicated->end == PT_RECORD_BROKEN && replicated->handle) {
        return judge_break(net, object);
    }
    if (!pt_reserve_more(pt_allocator_of(net), &net->events, 1)) {
        return false;
    }
    pt_add_net_event(net, PT_NET_VANISHED, object)->tick = replicated->end_tick;
    pt_object_free(net, object);
    net->followers.items[object].mode = PT_REPLICATION_NONE;
    return true;
}

bool pt_apply_verdicts(pt_replicator_state *net)
{
    bool judged = true;
    for (uint32_t i = net->lost.count; judged && i-- > 0;) {
        judged = judge_lost(net, &net->lost.items[i]);
    }
    for (uint32_t object = 0; judged && object < net->objects.count; ++object) {
        judged = !net->objects.items[object].end || judge_end(net, object);
    }
    return judged;
}

/* A slot is safe once it has been vacant throughout the history, and no joint waits to be mended into it. */
static uint32_t find_safe_slot(const pt_replicator_state *net)
{
    const pt_slots *slots = &net->world->joints.graph.slots;
    const pt_slots *oldest =
        net->history.count ? &net->history.moments.items->snapshot->world.joints.graph.slots : slots;
    for (uint32_t i = slots->vacant.count; i-- > 0;) {
        const uint32_t slot = slots->vacant.items[i];
        if (slot < oldest->generations.count && oldest->generations.items[slot] == slots->generations.items[slot] &&
            !is_lost(net, slot, false)) {
            return slot;
        }
    }
    return PT_NONE;
}

uint32_t pt_replicator_create_joint(pt_replicator_state *net, const pt_joint_settings *settings,
                                    const pt_joint_profile *profile)
{
    pt_world_state *world = net->world;
    const uint32_t joint = pt_create_joint_in(world, find_safe_slot(net), settings, profile);
    if (joint != PT_NONE) {
        const pt_made_joint made = {*settings, *profile, world->joints.graph.slots.generations.items[joint]};
        pt_history_record(net, PT_DID_CREATE_JOINT, pt_world_handle(world, PT_KIND_JOINT, joint), &made, sizeof made);
    }
    return joint;
}
