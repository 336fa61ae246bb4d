/* Rewinds to the earliest amendment and steps back up to the present. An island's step depends on nothing outside it,
 * so where the amended bodies keep clear of the rest, before and after, only they are stepped. */
#include "collision/records.h"
#include "replication/replicator.h"
#include "replication/transplant.h"

/* Each time that the islands run into another, they are replayed again with it. */
enum { MOST_ATTEMPTS = 3 };

typedef enum outcome { REPLAYED, GREW, NEEDS_WHOLE_WORLD, OUT_OF_MEMORY } outcome;

static pt_world_state *world_at(const pt_replicator_state *net, uint64_t tick)
{
    return &pt_moment_at(net, tick)->snapshot->world;
}

/* The bodies that a call acts on, in a world that has its subject. */
static void find_bodies(const pt_world_state *world, pt_handle subject, uint32_t bodies[2])
{
    const uint32_t slot = pt_handle_slot(subject);
    for (uint32_t side = 0; side < 2; ++side) {
        bodies[side] = pt_handle_kind(subject) == PT_KIND_JOINT ? pt_joint_body(&world->joints, slot, side) : slot;
    }
}

static bool concerns(const pt_world_state *world, const pt_recorded_call *call, const pt_body_set *set)
{
    if (pt_handle_kind(call->subject) == PT_KIND_WORLD || !pt_world_has(world, call->subject)) {
        return false;
    }
    uint32_t bodies[2];
    find_bodies(world, call->subject, bodies);
    return pt_set_holds(set, bodies[0]) || pt_set_holds(set, bodies[1]);
}

/* A NULL set is the whole world. */
static bool make_calls(pt_replicator_state *net, const pt_moment *moment, const pt_body_set *set)
{
    const pt_call_log *const logs[] = {&moment->amendments, &moment->calls};
    bool made = true;
    for (size_t i = 0; i < PT_COUNT_OF(logs); ++i) {
        PT_EACH_CALL(call, logs[i])
        {
            if (!set || concerns(net->world, call, set)) {
                made &= pt_make_call(net->world, (pt_call_kind)call->kind, call->subject, call->data);
            }
        }
    }
    return made;
}

/* A frozen sensor or visitor is out of date, so among islands the next real step reports those changes instead. */
static bool keep_events(pt_replicator_state *net, const pt_body_set *set)
{
    const pt_world_state *world = net->world;
    if (!pt_reserve_more(pt_allocator_of(net), &net->replayed_events, world->events.count)) {
        return false;
    }
    for (uint32_t i = 0; i < world->events.count; ++i) {
        pt_event event = world->events.items[i];
        event.flags |= PT_EVENT_REPLAYED;
        if (!set || (event.type < PT_EVENT_SENSOR_ENTER && (pt_set_holds(set, pt_handle_slot(event.body_a)) ||
                                                            pt_set_holds(set, pt_handle_slot(event.body_b))))) {
            pt_append(&net->replayed_events) = event;
        }
    }
    return true;
}

static bool replay_tick(pt_replicator_state *net, const pt_body_set *set)
{
    const pt_moment *moment = pt_moment_at(net, net->world->epoch);
    if (!make_calls(net, moment, set)) {
        return false;
    }
    pt_replicator_call_back(net, &moment->input, 1, moment->dt);
    return pt_world_step(net->world, moment->dt) && keep_events(net, set);
}

static outcome replay_world(pt_replicator_state *net, uint64_t from, uint64_t now)
{
    bool going = pt_snapshot_restore(pt_moment_at(net, from)->snapshot, net->world);
    for (uint64_t tick = from; going && tick < now; ++tick) {
        going = replay_tick(net, NULL) && pt_snapshot_save(pt_moment_at(net, tick + 1)->snapshot, net->world);
        pt_moment_at(net, tick)->restructured |= net->callback_restructured;
    }
    return going ? REPLAYED : OUT_OF_MEMORY;
}

static uint32_t count_joints(const pt_world_state *world, uint32_t body)
{
    uint32_t count = 0;
    PT_EACH_END (end, &world->joints.graph, body) {
        ++count;
    }
    return count;
}

/* Adds all that came near the set in any of the ticks. False if a member was made, destroyed or unjointed in them. */
static bool close_over_history(pt_replicator_state *net, uint64_t from, uint64_t now)
{
    pt_body_set *set = &net->affected;
    const pt_world_state *first = world_at(net, from);
    for (uint32_t i = 0; i < set->bodies.count; ++i) {
        const uint32_t body = set->bodies.items[i];
        if (!pt_slot_is_live(&first->bodies.slots, body) ||
            first->bodies.records.items[body].settings.type == PT_BODY_STATIC) {
            return false;
        }
        const pt_body handle = pt_world_handle(first, PT_KIND_BODY, body);
        const uint32_t joints = count_joints(first, body);
        for (uint64_t tick = from; tick <= now; ++tick) {
            const pt_world_state *then = world_at(net, tick);
            if (!pt_world_has(then, handle) || count_joints(then, body) != joints) {
                return false;
            }
            pt_set_add_neighbours(set, then, body);
        }
    }
    return true;
}

/* Whether replaying the set alone either makes this call, or cannot be affected by it. */
static bool suits_islands(const pt_replicator_state *net, uint64_t tick, const pt_recorded_call *call)
{
    const pt_world_state *const worlds[] = {world_at(net, tick), world_at(net, tick + 1)};
    const pt_made_exception *exception = (const pt_made_exception *)call->data;
    if (pt_handle_kind(call->subject) == PT_KIND_WORLD ||
        (call->kind == PT_DID_SET_EXCEPTION && pt_set_holds(&net->affected, pt_handle_slot(exception->other)))) {
        return false;
    }
    for (size_t i = 0; i < PT_COUNT_OF(worlds); ++i) {
        const bool moves_level =
            pt_handle_kind(call->subject) == PT_KIND_BODY && pt_world_has(worlds[i], call->subject) &&
            worlds[i]->bodies.records.items[pt_handle_slot(call->subject)].settings.type == PT_BODY_STATIC;
        if (moves_level || (!pt_call_only_moves(call->kind) && concerns(worlds[i], call, &net->affected))) {
            return false;
        }
    }
    return true;
}

static bool can_replay_islands(pt_replicator_state *net, uint64_t from, uint64_t now)
{
    if ((net->callback && !(net->callback_flags & PT_CALLBACK_LOCAL)) || world_at(net, now)->host_supplies ||
        !close_over_history(net, from, now)) {
        return false;
    }
    for (uint64_t tick = from; tick < now; ++tick) {
        const pt_moment *moment = pt_moment_at(net, tick);
        if (moment->restructured) {
            return false;
        }
        const pt_call_log *const logs[] = {&moment->amendments, &moment->calls};
        for (size_t i = 0; i < PT_COUNT_OF(logs); ++i) {
            PT_EACH_CALL(call, logs[i])
            {
                if (!suits_islands(net, tick, call)) {
                    return false;
                }
            }
        }
    }
    return true;
}

typedef struct meeting {
    pt_body_set *set;
    const pt_world_state *world;
    uint32_t body;
} meeting;

static void add_met(void *user, const uint32_t *items, uint32_t count)
{
    const meeting *with = user;
    const pt_collision *collision = &with->world->collision;
    for (uint32_t i = 0; i < count; ++i) {
        if (collision->bodies->records.items[items[i]].settings.type != PT_BODY_STATIC &&
            (pt_collision_pushes(collision, with->body, items[i]) ||
             pt_collision_pushes(collision, items[i], with->body))) {
            pt_set_add(with->set, items[i]);
        }
    }
}

static pt_bounds swept_bounds(const pt_world_state *before, const pt_world_state *after, uint32_t body)
{
    return pt_bounds_union(before->collision.bounds.items[body], after->collision.bounds.items[body]);
}

/* A call can throw a body across the set within one step, where no tree of the history shows it. */
static void add_thrown(pt_replicator_state *net, uint64_t tick, const pt_bounds *region)
{
    const pt_world_state *before = world_at(net, tick), *after = world_at(net, tick + 1);
    PT_EACH_CALL(call, &pt_moment_at(net, tick)->calls)
    {
        const uint32_t body = pt_handle_slot(call->subject);
        if (pt_handle_kind(call->subject) == PT_KIND_BODY && pt_world_has(before, call->subject) &&
            pt_body_is(&before->bodies, body, PT_MARK_SOLID) && pt_body_is(&after->bodies, body, PT_MARK_FAST)) {
            const pt_bounds path = swept_bounds(before, after, body);
            if (pt_bounds_overlap(&path, region)) {
                pt_set_add(&net->affected, body);
            }
        }
    }
}

/* Adds whatever the set came near in the tick just replayed: where the others really were, and where they are frozen.
 */
static bool meets_others(pt_replicator_state *net, uint64_t tick)
{
    pt_body_set *set = &net->affected;
    const uint32_t count = set->bodies.count;
    pt_bounds region = {{{FLT_MAX, FLT_MAX, FLT_MAX}}, {{-FLT_MAX, -FLT_MAX, -FLT_MAX}}};
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t body = set->bodies.items[i];
        if (!pt_body_is(&net->world->bodies, body, PT_MARK_SOLID)) {
            continue;
        }
        const pt_bounds path = swept_bounds(world_at(net, tick), net->world, body);
        region = pt_bounds_union(region, path);
        pt_set_add_neighbours(set, net->world, body);
        for (uint64_t at = tick; at <= tick + 1; ++at) {
            meeting with = {set, world_at(net, at), body};
            for (int tree = 0; tree < PT_TREE_GHOSTS; ++tree) {
                pt_tree_overlaps(&with.world->collision.trees[tree], &path, add_met, &with);
            }
        }
    }
    add_thrown(net, tick, &region);
    return set->bodies.count > count;
}

static outcome replay_islands(pt_replicator_state *net, uint64_t from, uint64_t now)
{
    pt_world_state *world = net->world;
    if (!can_replay_islands(net, from, now)) {
        return NEEDS_WHOLE_WORLD;
    }
    if (!pt_snapshot_restore(pt_moment_at(net, from)->snapshot, world)) {
        return OUT_OF_MEMORY;
    }
    pt_freeze_others(world, &net->affected);
    const uint32_t joints = pt_slots_live(&world->joints.graph.slots);
    for (uint64_t tick = from; tick < now; ++tick) {
        if (!replay_tick(net, &net->affected)) {
            return OUT_OF_MEMORY;
        }
        if (net->callback_restructured || pt_slots_live(&world->joints.graph.slots) != joints) {
            return NEEDS_WHOLE_WORLD;
        }
        if (meets_others(net, tick)) {
            return GREW;
        }
        if (!pt_transplant(world_at(net, tick + 1), world, &net->affected)) {
            return OUT_OF_MEMORY;
        }
    }
    return pt_snapshot_restore(pt_moment_at(net, now)->snapshot, world) ? REPLAYED : OUT_OF_MEMORY;
}

/* Steering stood in for prediction, and made again it would override the states that have now been adopted. */
static void cancel_steering(pt_replicator_state *net, uint64_t from, uint64_t now)
{
    for (uint64_t tick = from; tick <= now; ++tick) {
        PT_EACH_CALL(call, &pt_moment_at(net, tick)->calls)
        {
            if (call->kind <= PT_DID_SETTLE && pt_set_holds(&net->affected, pt_handle_slot(call->subject))) {
                ((pt_recorded_call *)call)->subject = 0;
            }
        }
    }
}

bool pt_replay(pt_replicator_state *net)
{
    pt_world_state *world = net->world;
    const uint64_t from = net->history.amended_tick - 1, now = world->epoch;
    const uint32_t earlier_events = net->replayed_events.count;
    outcome result = pt_fade_begin(net) ? GREW : OUT_OF_MEMORY;
    cancel_steering(net, from, now);
    net->replaying = true;
    for (uint32_t attempt = 0; attempt < MOST_ATTEMPTS && result == GREW; ++attempt) {
        net->replayed_events.count = earlier_events;
        result = replay_islands(net, from, now);
    }
    net->island_rewinds += result == REPLAYED;
    if (result == GREW || result == NEEDS_WHOLE_WORLD) {
        net->replayed_events.count = earlier_events;
        result = replay_world(net, from, now);
    }
    net->replaying = false;
    /* The world has held the present before, so it has the room to again. */
    const bool present = result == REPLAYED || pt_snapshot_restore(pt_moment_at(net, now)->snapshot, world);
    const bool made = present && make_calls(net, pt_moment_at(net, now), NULL);
    world->events.count = 0;
    net->history.amended_tick = 0;
    if (!made || result != REPLAYED) {
        net->replayed_events.count = earlier_events;
        pt_history_forget(net);
        return false;
    }
    ++net->rewinds;
    net->replayed_ticks += now - from;
    pt_fade_note_jumps(net);
    return true;
}
