/* A client's packet: what has arrived, and every input that the server may still use, newest first. */
#include "replication/replicator.h"

enum { MOST_INPUTS = 32, COUNT_ORDER = 10, SIZE_ORDER = 3 };

static bool same_input(const pt_input *a, const pt_input *b)
{
    return a->size == b->size && memcmp(a->bytes, b->bytes, a->size) == 0;
}

static void put_input(pt_bit_writer *writer, const pt_input *input, const pt_input *later)
{
    const bool repeats = later && same_input(input, later);
    pt_put_bits(writer, 1U | repeats << 1U, 2);
    if (!repeats) {
        pt_put_number(writer, input->size, SIZE_ORDER);
        for (uint32_t i = 0; i < input->size; ++i) {
            pt_put_bits(writer, input->bytes[i], 8);
        }
    }
}

bool pt_write_reply(pt_replicator_state *net, pt_peer *peer, void *bytes, uint32_t capacity, uint32_t *size)
{
    pt_bit_writer writer;
    if (!pt_packet_begin(pt_allocator_of(net), &net->packet, capacity, &writer)) {
        return false;
    }
    const uint64_t now = net->world->epoch;
    pt_put_number(&writer, ++peer->sent_sequence, COUNT_ORDER);
    pt_put_number(&writer, now, COUNT_ORDER);
    pt_put_number(&writer, peer->read_sequence, COUNT_ORDER);
    pt_put_bits(&writer, peer->read_bits, PT_ACKNOWLEDGED_BITS);
    pt_put_number(&writer, peer->read_tick, COUNT_ORDER);
    /* A reply that follows the very next step has not been held back. */
    pt_put_number(&writer, now > peer->arrival_tick ? now - peer->arrival_tick - 1 : 0, 1);
    const pt_input *later = NULL;
    for (uint64_t tick = now; tick > peer->read_tick && tick + MOST_INPUTS > now; --tick) {
        const pt_input *input = &peer->inputs.items[tick % PT_KEPT_INPUTS];
        const pt_bit_writer before = writer;
        put_input(&writer, input, later);
        if (input->tick != tick || writer.position >= 8 * (size_t)capacity) {
            writer = before;
            break;
        }
        later = input;
    }
    pt_put_bits(&writer, 0, 1);
    *size = pt_packet_finish(&writer, (pt_sender){peer->key, peer->player, PT_NET_CLIENT}, bytes);
    return true;
}

/* Gives how many there are, or PT_NONE if they make no sense. */
static uint32_t get_inputs(pt_bit_reader *reader, pt_input inputs[MOST_INPUTS])
{
    uint32_t count = 0;
    for (; pt_get_bits(reader, 1); ++count) {
        const bool repeats = pt_get_bits(reader, 1);
        const uint64_t size = repeats ? 0 : pt_get_number(reader, SIZE_ORDER);
        if (count == MOST_INPUTS || (repeats && count == 0) || size > PT_MAX_INPUT_BYTES) {
            return PT_NONE;
        }
        inputs[count] = repeats ? inputs[count - 1] : (pt_input){.size = (uint32_t)size};
        for (uint32_t i = 0; i < size; ++i) {
            inputs[count].bytes[i] = (uint8_t)pt_get_bits(reader, 8);
        }
    }
    return count;
}

/* A late input cannot be applied at its tick, but is a better stand-in than an older one. */
static void take_input(const pt_replicator_state *net, pt_peer *peer, pt_input input, uint64_t tick)
{
    input.player = peer->player;
    input.tick = tick;
    pt_input *kept = tick <= net->world->epoch ? &peer->input : &peer->inputs.items[tick % PT_KEPT_INPUTS];
    if (tick > kept->tick && tick <= net->world->epoch + PT_KEPT_INPUTS) {
        *kept = input;
    }
}

static void measure_round_trip(pt_peer *peer, float ticks)
{
    const bool first = peer->round_trip == 0;
    peer->jitter += first ? 0 : (fabsf(ticks - peer->round_trip) - peer->jitter) / 16;
    peer->round_trip += (ticks - peer->round_trip) / (first ? 1.0F : 8.0F);
}

pt_result pt_read_reply(pt_replicator_state *net, pt_peer *peer, pt_bit_reader *reader, pt_error *error)
{
    const uint64_t sequence = pt_get_number(reader, COUNT_ORDER);
    const uint64_t tick = pt_get_number(reader, COUNT_ORDER);
    const uint64_t acknowledged = pt_get_number(reader, COUNT_ORDER);
    const uint64_t earlier = pt_get_bits(reader, PT_ACKNOWLEDGED_BITS);
    const uint64_t echoed_tick = pt_get_number(reader, COUNT_ORDER);
    const uint64_t held = pt_get_number(reader, 1);
    pt_input inputs[MOST_INPUTS];
    const uint32_t count = get_inputs(reader, inputs);
    if (count == PT_NONE || count > tick || !pt_packet_is_spent(reader) || acknowledged > peer->sent_sequence) {
        return pt_fail_packet(error);
    }
    if (sequence <= peer->read_sequence) {
        return PT_OK;
    }
    peer->read_sequence = sequence;
    peer->read_tick = tick;
    if (acknowledged > peer->acknowledged_sequence) {
        const float ticks = (float)((int64_t)(net->world->epoch + 1) - (int64_t)(echoed_tick + held));
        measure_round_trip(peer, pt_clamp(ticks, 1, PT_KEPT_INPUTS));
    }
    pt_settle_flights(net, peer, acknowledged, earlier << 1U | 1U);
    for (uint32_t i = 0; i < count; ++i) {
        take_input(net, peer, inputs[i], tick - i);
    }
    return PT_OK;
}
