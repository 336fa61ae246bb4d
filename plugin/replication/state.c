#include "replication/state.h"

#include "joints/profile.h"

/* A double or an address goes as its bits. */
#define BITS(member) PT_MEMBER(#member, member, .type = PT_TYPE_U64)
#define LIST(member) PT_SAVED_ARRAY(member, PT_ITEMS(pt_index_layout))
#define GRID_POSE(member) PT_SAVED(member.position), PT_SAVED(member.rotation), PT_SAVED_UP_TO(member.largest, 3)
#define POSE(member) PT_SAVED(member.position), PT_SAVED(member.rotation)
#define KNOWN_STATE \
    PT_SAVED(known.tick), POSE(known.state), PT_SAVED(known.state.linear_velocity), \
        PT_SAVED(known.state.angular_velocity), PT_SAVED(known.type)
#define INPUT(prefix) \
    PT_SAVED(prefix player), PT_SAVED_UP_TO(prefix size, PT_MAX_INPUT_BYTES), PT_SAVED(prefix tick), \
        PT_MEMBER(#prefix "bytes", prefix bytes, .type = PT_TYPE_U8)

// clang-format off
typedef struct word_row {
    uint64_t value;
} word_row;
#define PT_LAYOUT_OF word_row
static const pt_layout words = PT_LAYOUT(PT_SAVED(value));
#undef PT_LAYOUT_OF

#define PT_LAYOUT_OF pt_focal_body
static const pt_layout focus = PT_LAYOUT(PT_SAVED(body), PT_SAVED(radius));
#undef PT_LAYOUT_OF

#define PT_LAYOUT_OF pt_input
static const pt_layout inputs = PT_LAYOUT(INPUT());
#undef PT_LAYOUT_OF

#define PT_LAYOUT_OF pt_sent_drift
static const pt_layout sent_drifts = PT_LAYOUT(BITS(distance), BITS(speed), BITS(time));
#undef PT_LAYOUT_OF

#define PT_LAYOUT_OF pt_baseline
static const pt_layout baselines = PT_LAYOUT(PT_SAVED(sent_count), PT_SAVED(acknowledged_count), GRID_POSE(pose));
#undef PT_LAYOUT_OF

#define PT_LAYOUT_OF pt_flight
static const pt_layout flights = PT_LAYOUT(
    PT_SAVED(sequence), PT_SAVED(object), PT_SAVED(id), PT_SAVED(count), GRID_POSE(pose));
#undef PT_LAYOUT_OF

#define PT_LAYOUT_OF pt_peer
const pt_layout pt_peer_layout = PT_LAYOUT(
    PT_SAVED(player), PT_SAVED(connected), PT_SAVED(key),
    PT_SAVED_ARRAY(focus, PT_ITEMS(focus)),
    PT_SAVED(sent_sequence), PT_SAVED(sent_tick), PT_SAVED(read_sequence), PT_SAVED(read_tick),
    PT_SAVED(round_trip), PT_SAVED(jitter),
    INPUT(input.), PT_SAVED_ARRAY(inputs, PT_ITEMS(inputs)),
    PT_SAVED(read_bits), PT_SAVED(arrival_tick), PT_SAVED(ticks_behind),
    PT_SAVED_ARRAY(drifts, PT_ITEMS(sent_drifts)),
    PT_SAVED_ARRAY(baselines, PT_ITEMS(baselines)),
    PT_SAVED_ARRAY(owed, PT_ITEMS(words)),
    PT_SAVED_ARRAY(flights, PT_ITEMS(flights)),
    PT_SAVED(acknowledged_sequence), PT_SAVED(packets_lost), PT_SAVED(inputs_missed), PT_SAVED(left_out));
#undef PT_LAYOUT_OF

#define PT_LAYOUT_OF pt_replicated
static const pt_layout objects = PT_LAYOUT(
    PT_SAVED(handle), PT_SAVED(id), PT_SAVED(kind), PT_SAVED(end), PT_SAVED(end_tick));
#undef PT_LAYOUT_OF

/* Rotations go as plain numbers, for those of an object that has not been seen are zero. */
#define PT_LAYOUT_OF pt_watch
static const pt_layout watches = PT_LAYOUT(
    BITS(time), PT_SAVED(last_change),
    PT_SAVED(linear_velocity), PT_SAVED(angular_velocity), PT_SAVED(rotation.raw),
    PT_SAVED(announced.position), PT_SAVED(announced.rotation.raw),
    GRID_POSE(state.pose), PT_SAVED(state.linear), PT_SAVED(state.angular), PT_SAVED_UP_TO(state.smallness, 7),
    PT_SAVED(type), PT_SAVED(seen));
#undef PT_LAYOUT_OF

#define PT_LAYOUT_OF pt_drift
static const pt_layout drifts = PT_LAYOUT(BITS(distance), BITS(speed), PT_SAVED(center), PT_SAVED(resimulated),
    PT_SAVED(ended));
#undef PT_LAYOUT_OF

#define PT_LAYOUT_OF pt_follower
static const pt_layout followers = PT_LAYOUT(
    KNOWN_STATE,
    PT_SAVED(has_state), PT_SAVED(fresh), PT_SAVED(unchecked), PT_SAVED(late), PT_SAVED(settled),
    PT_SAVED(misplaced), PT_SAVED(jumped), PT_SAVED(judged),
    PT_SAVED(mode), PT_SAVED(lead), PT_SAVED(delay), PT_SAVED(distance),
    PT_SAVED(least_error), PT_SAVED(stuck_time),
    PT_SAVED(fade_shift), PT_SAVED(fade_turn), PT_SAVED(fade_time));
#undef PT_LAYOUT_OF

#define PT_LAYOUT_OF pt_kept_poses
static const pt_layout kept = PT_LAYOUT(
    GRID_POSE(poses[0]), GRID_POSE(poses[1]), GRID_POSE(poses[2]), GRID_POSE(poses[3]),
    GRID_POSE(poses[4]), GRID_POSE(poses[5]), GRID_POSE(poses[6]), GRID_POSE(poses[7]));
#undef PT_LAYOUT_OF

#define PT_LAYOUT_OF pt_waiting_state
static const pt_layout waiting = PT_LAYOUT(PT_SAVED(id), KNOWN_STATE);
#undef PT_LAYOUT_OF

#define PT_LAYOUT_OF pt_lost_joint
static const pt_layout lost = PT_LAYOUT(
    PT_SAVED(handle), PT_SAVED(tick), PT_SAVED(mended),
    PT_SAVED(made.settings.type), PT_SAVED(made.settings.parent), PT_SAVED(made.settings.child),
    PT_SAVED(made.settings.user_data), POSE(made.settings.frame), POSE(made.settings.child_anchor),
    PT_SAVED(made.settings.has_child_anchor), PT_SAVED(made.settings.local_frames),
    PT_SAVED_FIELDS(made.profile, pt_joint_profile_fields), PT_SAVED(made.generation),
    PT_SAVED_FIELDS(profile, pt_joint_profile_fields));
#undef PT_LAYOUT_OF

#define PT_LAYOUT_OF pt_lost_overlay
static const pt_layout lost_overlays = PT_LAYOUT(
    PT_SAVED(handle), PT_SAVED(overlay.name),
    PT_MEMBER("stated", overlay.stated, .type = PT_TYPE_FIELD_BITS, .fields = &pt_joint_profile_fields),
    PT_SAVED_FIELDS(overlay.values, pt_joint_profile_fields));
#undef PT_LAYOUT_OF

#define PT_LAYOUT_OF pt_net_event
static const pt_layout events = PT_LAYOUT(
    PT_SAVED(type), PT_SAVED(tick), PT_SAVED(object.object), PT_SAVED(object.id), PT_SAVED(object.kind), POSE(pose));
#undef PT_LAYOUT_OF

#define PT_LAYOUT_OF pt_replicator_state
const pt_layout pt_replicator_layout = PT_LAYOUT(
    BITS(callback), BITS(user), PT_SAVED(callback_flags),
    PT_SAVED(dt), BITS(time), BITS(grid.origin),
    LIST(slots.generations), LIST(slots.vacant),
    PT_SAVED_ARRAY(objects, PT_ITEMS(objects)),
    PT_DERIVED_ARRAY(by_id.entries), PT_DERIVED_ARRAY(by_handle.entries),
    /* Each has arrays of its own, and so a group of its own. */
    PT_DERIVED_ARRAY(peers),

    PT_SAVED_ARRAY(watches, PT_ITEMS(watches)),
    PT_SAVED_ARRAY(drifts, PT_ITEMS(drifts)),
    PT_SAVED_ARRAY(moving, PT_ITEMS(words)),
    LIST(ended),
    PT_SAVED(watched_tick), PT_SAVED(watched_changes), PT_SAVED(watch_all),

    PT_SAVED_ARRAY(followers, PT_ITEMS(followers)),
    PT_SAVED_ARRAY(kept, PT_ITEMS(kept)),
    PT_SAVED_ARRAY(waiting, PT_ITEMS(waiting)),
    PT_SAVED_ARRAY(lost, PT_ITEMS(lost)),
    PT_SAVED_ARRAY(lost_overlays, PT_ITEMS(lost_overlays)),
    PT_SAVED_ARRAY(events, PT_ITEMS(events)),
    PT_SAVED(all_due_tick), PT_SAVED(all_ends_tick),
    PT_SAVED(rewinds), PT_SAVED(island_rewinds), PT_SAVED(replayed_ticks), PT_SAVED(late_states), PT_SAVED(snaps),

    /* Another build might not replay this one's ticks to the same bits, so the history starts again. */
    PT_SCRATCH_ARRAY(history.moments), PT_SCRATCH_ARRAY(replayed_events),
    PT_SCRATCH_ARRAY(packet), PT_SCRATCH_ARRAY(candidates), PT_SCRATCH_ARRAY(records), PT_SCRATCH_ARRAY(inputs),
    PT_SCRATCH_ARRAY(poses),
    PT_SCRATCH_ARRAY(island.bodies), PT_SCRATCH_ARRAY(island.holds),
    PT_SCRATCH_ARRAY(affected.bodies), PT_SCRATCH_ARRAY(affected.holds));
#undef PT_LAYOUT_OF
// clang-format on

void pt_replicator_write(pt_writer *writer, const pt_replicator_state *net)
{
    pt_write_struct(writer, &pt_replicator_layout, net);
    for (uint32_t i = 0; i < net->peers.count; ++i) {
        const size_t group = pt_write_group(writer, "peer");
        pt_write_struct(writer, &pt_peer_layout, &net->peers.items[i]);
        pt_write_end(writer, group);
    }
}

static pt_result read_peers(const pt_reader *reader, pt_chunk group, pt_replicator_state *net)
{
    uint32_t count = 0;
    for (pt_chunk chunk; pt_chunk_next(&group, &chunk);) {
        if (!pt_chunk_is(&chunk, "peer")) {
            continue;
        }
        /* A client has its one already. */
        if (count == net->peers.count && !pt_peer_connect(net, PT_MAX_PLAYERS, 0)) {
            return pt_fail_memory(reader->error);
        }
        PT_REQUIRE(reader, count < net->peers.count, "a client has more than one peer");
        pt_peer *peer = &net->peers.items[count++];
        PT_TRY(pt_read_struct(reader, chunk, &pt_peer_layout, peer));
        PT_REQUIRE(reader, peer->inputs.count == PT_KEPT_INPUTS && peer->focus.count <= PT_MAX_FOCAL_BODIES,
                   "a peer has the wrong number of inputs or focal bodies");
    }
    return PT_OK;
}

pt_result pt_replicator_read(const pt_reader *reader, pt_chunk group, pt_replicator_state *net)
{
    PT_TRY(read_peers(reader, group, net));
    PT_TRY(pt_read_struct(reader, group, &pt_replicator_layout, net));
    PT_TRY(pt_read_check_slots(reader, &net->slots));
    const uint32_t live = pt_slots_live(&net->slots);
    if (!pt_objects_reserve(net, 0) || !pt_map_reserve(reader->allocator, &net->by_id, live) ||
        !pt_map_reserve(reader->allocator, &net->by_handle, live)) {
        return pt_fail_memory(reader->error);
    }
    for (uint32_t object = 0; object < net->slots.generations.count; ++object) {
        const pt_replicated *replicated = &net->objects.items[object];
        if (replicated->id && pt_slot_is_live(&net->slots, object)) {
            pt_map_set(&net->by_id, replicated->id, object + 1);
        }
        if (replicated->handle && pt_slot_is_live(&net->slots, object)) {
            pt_map_set(&net->by_handle, replicated->handle, object + 1);
        }
    }
    /* The solver's count of edits starts again, so it might come to the remembered one by chance. */
    net->watched_edits = UINT64_MAX;
    return PT_OK;
}
