/* A client reads a server's packet: all of it is decoded and checked before any of it is taken. */
#include "replication/replicator.h"

static pt_result decode(pt_replicator_state *net, pt_bit_reader *reader, const pt_server_header *header,
                        pt_error *error)
{
    pt_wire_context context = {.coarseness = header->coarseness};
    for (net->records.count = 0; pt_get_bits(reader, 1);) {
        if (!pt_reserve_more(pt_allocator_of(net), &net->records, 1)) {
            return pt_fail_memory(error);
        }
        pt_wire_record *record = &pt_append(&net->records);
        pt_get_record_head(reader, &context, record);
        const uint32_t object = record->id ? pt_object_in(&net->by_id, record->id) : PT_NONE;
        if (!record->id || record->type > PT_RECORD_BROKEN || record->age > header->tick ||
            (record->back && object == PT_NONE)) {
            return pt_fail_packet(error);
        }
        if (record->type < PT_RECORD_JOINT) {
            const uint32_t place = (record->count - record->back) % PT_KEPT_POSES;
            pt_get_record_state(reader, &context, record, record->back ? &net->kept.items[object].poses[place] : NULL);
        }
    }
    return PT_OK;
}

static pt_result make_room(pt_replicator_state *net, uint64_t tick, pt_error *error)
{
    uint32_t unknown = 0;
    for (uint32_t i = 0; i < net->records.count; ++i) {
        unknown += pt_object_in(&net->by_id, net->records.items[i].id) == PT_NONE;
    }
    if (pt_slots_live(&net->slots) + unknown > PT_MAX_NET_OBJECTS) {
        return pt_fail(error, PT_ERROR_LIMIT, "a replicator holds at most %u objects", PT_MAX_NET_OBJECTS);
    }
    PT_TRY(pt_reserve_waiting(net, tick > net->world->epoch ? net->records.count : 0, error));
    return pt_objects_reserve(net, unknown) && pt_reserve_more(pt_allocator_of(net), &net->events, unknown)
               ? PT_OK
               : pt_fail_memory(error);
}

static void take_end(pt_replicator_state *net, uint32_t object, const pt_wire_record *record, uint64_t tick)
{
    /* The host has yet to add a level's object, but would never make one that it was not told of. */
    if (object == PT_NONE && !record->kind) {
        object = pt_object_create(net, record->id, 0);
    }
    if (object != PT_NONE && !net->objects.items[object].end) {
        net->objects.items[object].end = record->type;
        net->objects.items[object].end_tick = tick - record->age;
    }
}

static void take_record(pt_replicator_state *net, const pt_wire_record *record, uint64_t tick)
{
    uint32_t object = pt_object_in(&net->by_id, record->id);
    if (record->type > PT_RECORD_JOINT) {
        take_end(net, object, record, tick);
        return;
    }
    const pt_known_state known = {tick, pt_state_from_grid(&net->grid, &record->state), record->type};
    const bool has_state = record->type != PT_RECORD_JOINT;
    if (object == PT_NONE) {
        object = pt_object_create(net, record->id, record->kind);
        pt_net_event *event = pt_add_net_event(net, PT_NET_APPEARED, object);
        event->tick = tick;
        if (has_state) {
            memcpy(&event->pose, &known.state, sizeof event->pose);
        }
    }
    if (has_state) {
        net->kept.items[object].poses[record->count] = record->state.pose;
        net->followers.items[object].misplaced |= !net->followers.items[object].has_state;
        pt_take_state(net, object, &known);
    }
}

/* A body that the server says nothing more of still rests, whatever this client has done to it since. */
static void renew_resting_states(pt_replicator_state *net, uint64_t tick)
{
    for (uint32_t object = 0; object < net->followers.count; ++object) {
        pt_follower *follower = &net->followers.items[object];
        if (follower->mode == PT_REPLICATION_RESIMULATION && follower->has_state && !follower->late &&
            follower->known.type == PT_RECORD_RESTING && follower->known.tick < tick) {
            follower->known.tick = tick;
            follower->unchecked = true;
        }
    }
}

pt_result pt_read_states(pt_replicator_state *net, pt_peer *peer, pt_bit_reader *reader, pt_error *error)
{
    const pt_server_header header = pt_get_server_header(reader);
    /* An overtaken packet goes unacknowledged, so the server sends again whatever in it still matters. */
    if (header.sequence <= peer->read_sequence) {
        return reader->position <= reader->end ? PT_OK : pt_fail_packet(error);
    }
    PT_TRY(decode(net, reader, &header, error));
    const uint64_t trailer = pt_get_bits(reader, PT_TRAILER_BITS);
    if (!pt_packet_is_spent(reader)) {
        return pt_fail_packet(error);
    }
    PT_TRY(make_room(net, header.tick, error));

    pt_admit_waiting(net);
    pt_clock_hear(net, peer, &header);
    const uint64_t gap = header.sequence - peer->read_sequence;
    const uint64_t earlier = (uint64_t)peer->read_bits << 1U | (peer->read_sequence != 0);
    peer->read_bits = gap <= PT_ACKNOWLEDGED_BITS ? (uint32_t)(earlier << (gap - 1)) : 0;
    peer->read_sequence = header.sequence;
    peer->read_tick = header.tick;
    for (uint32_t i = 0; i < net->records.count; ++i) {
        take_record(net, &net->records.items[i], header.tick);
    }
    net->all_ends_tick = trailer & PT_TOLD_ALL_ENDS ? header.tick : net->all_ends_tick;
    net->all_due_tick = trailer & PT_TOLD_ALL_DUE ? header.tick : net->all_due_tick;
    if (trailer & PT_TOLD_ALL_DUE && pt_moment_at(net, header.tick)) {
        renew_resting_states(net, header.tick);
    }
    return PT_OK;
}
