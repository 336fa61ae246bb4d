/* A server's packet for one client: what is due, most urgent first, until the budget is spent. */
#include "replication/replicator.h"

/* A change of velocity counts as the error that it makes in this time. */
#define HORIZON_SECONDS 0.05
/* Rounding and what the drift leaves out add up, so a moving body is due this often in any case. */
#define REFRESH_SECONDS 1.0F
/* The tolerance doubles at this distance from the focus. */
#define DOUBLING_METRES 25.0F

/* Added to an urgency, in which 1 is due. */
enum { OWED_URGENCY = 2, PREDICTED_URGENCY = 8 };

enum {
    RANKS = 128, /* Four for each doubling of urgency, from 2^-8 up. The last is for news of an end. */
    RANK_OF_ONE = 32,
    USUAL_RECORD_BITS = 112,
    FETCHED_AHEAD = 24,
    MOST_PACKETS_IN_FLIGHT = 256
};

typedef struct ranking {
    uint32_t counts[RANKS];
} ranking;

/* Near enough to 2^23 log2(value), for a positive one. */
PT_INLINE int32_t logarithm(float value)
{
    int32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits - (127 << 23);
}

/* The rank of urgency / sqrt(remoteness). */
PT_INLINE uint16_t rank_of(float urgency, float remoteness)
{
    const int32_t rank = (logarithm(urgency) / 2 - logarithm(remoteness) / 4 + (RANK_OF_ONE << 20)) / (1 << 20);
    return (uint16_t)(rank < 0 ? 0 : rank < RANKS - 2 ? rank : RANKS - 2);
}

typedef struct outlook {
    pt_focal_point focus[PT_MAX_FOCAL_BODIES];
    uint32_t focal_count;
    float per_tolerance, per_squared_distance;
    bool lod;
    double now;
} outlook;

PT_INLINE pt_candidate weigh(const outlook *view, const pt_drift *drift, const pt_sent_drift *sent, bool owed)
{
    float squared = view->focal_count ? FLT_MAX : 0;
    bool predicted = drift->resimulated;
    for (uint32_t i = 0; i < view->focal_count; ++i) {
        const float to_this = glms_vec3_distance2(drift->center, view->focus[i].center);
        squared = pt_min(squared, to_this);
        predicted |= view->lod & (to_this <= view->focus[i].full_distance * view->focus[i].full_distance);
    }
    const double age = view->now - sent->time;
    const float error =
        (float)(drift->distance - sent->distance - sent->speed * age + (drift->speed - sent->speed) * HORIZON_SECONDS);
    const float urgency = 0.5F * (error + fabsf(error)) * view->per_tolerance +
                          fabsf((float)age) * (1 / REFRESH_SECONDS) +
                          (float)(owed * OWED_URGENCY + predicted * PREDICTED_URGENCY);
    return (pt_candidate){.rank = rank_of(urgency, 1 + squared * view->per_squared_distance), .precise = predicted};
}

static void find_candidates(pt_replicator_state *net, const pt_peer *peer, ranking *ranks)
{
    const float doubling = pt_metres(net, DOUBLING_METRES);
    outlook view = {.per_tolerance = 1 / pt_settings_of(net)->send_tolerance,
                    .per_squared_distance = 3 / (doubling * doubling),
                    .lod = pt_settings_of(net)->enable_lod,
                    .now = net->time};
    view.focal_count = pt_focal_points(net, peer, view.focus);
    const pt_drift *drifts = net->drifts.items;
    const pt_sent_drift *sent = peer->drifts.items;
    pt_candidate *candidates = net->candidates.items;
    uint32_t count = 0;
    /* Listing them first lets the memory of later ones be fetched while earlier ones are weighed. */
    for (uint32_t word = 0; word < net->moving.count; ++word) {
        for (uint64_t bits = net->moving.items[word] | peer->owed.items[word]; bits; bits &= bits - 1) {
            candidates[count++].object = 64 * word + __builtin_ctzll(bits);
        }
    }
    uint32_t due = 0;
    for (uint32_t i = 0; i < count; ++i) {
        __builtin_prefetch(&sent[candidates[pt_min_u32(i + FETCHED_AHEAD, count - 1)].object]);
        const uint32_t object = candidates[i].object;
        const bool owed = pt_has_bit(&peer->owed, object);
        pt_candidate candidate = weigh(&view, &drifts[object], &sent[object], owed);
        candidate.object = object;
        candidate.rank = drifts[object].ended ? RANKS - 1 : candidate.rank;
        const bool is_due = owed | candidate.precise | (candidate.rank >= RANK_OF_ONE);
        candidates[due] = candidate;
        due += is_due;
        ranks->counts[candidate.rank] += is_due;
    }
    net->candidates.count = due;
}

typedef struct packet {
    pt_bit_writer writer;
    pt_wire_context context;
    size_t end; /* In bits, with room left for the trailer. */
    uint32_t count, end_count;
} packet;

static bool put_object(pt_replicator_state *net, pt_peer *peer, packet *out, pt_candidate candidate)
{
    const uint32_t object = candidate.object;
    const pt_replicated *replicated = &net->objects.items[object];
    const pt_watch *watch = &net->watches.items[object];
    pt_baseline *baseline = &peer->baselines.items[object];
    const uint32_t count = baseline->sent_count + 1, back = count - baseline->acknowledged_count;
    const bool has_base = watch->type < PT_RECORD_JOINT && baseline->acknowledged_count && back < PT_KEPT_POSES;
    const bool ended = replicated->end;
    const pt_wire_record record = {
        .id = replicated->id,
        .type = watch->type,
        .kind = replicated->kind,
        .count = count,
        .back = has_base ? back : 0,
        .coarse = !candidate.precise && watch->type != PT_RECORD_RESTING,
        .age = ended && replicated->end_tick < net->world->epoch ? net->world->epoch - replicated->end_tick : 0,
        .state = watch->state,
    };
    const pt_bit_writer before = out->writer;
    pt_put_bits(&out->writer, 1, 1);
    pt_put_record(&out->writer, &out->context, &record, has_base ? &baseline->pose : NULL);
    if (out->writer.position > out->end) {
        out->writer = before;
        return false;
    }
    const pt_drift *drift = &net->drifts.items[object];
    peer->drifts.items[object] = (pt_sent_drift){drift->distance, drift->speed, net->time};
    baseline->sent_count = count;
    pt_append(&peer->flights) =
        (pt_flight){peer->sent_sequence, object, record.id, ended ? 0 : count, out->context.pose};
    /* An end is repeated until it is acknowledged, so that silence about a joint means that it holds. */
    pt_set_bit(&peer->owed, object, ended);
    ++out->count;
    out->end_count += ended;
    return true;
}

/* Each pass takes as many of the highest ranks as should fit, in the order of their ids, which codes best. */
static void put_candidates(pt_replicator_state *net, pt_peer *peer, packet *out, const ranking *ranks)
{
    for (uint32_t top = RANKS; out->count < net->candidates.count;) {
        const size_t room = (out->end - out->writer.position) / USUAL_RECORD_BITS;
        uint32_t bottom = top, taken = 0;
        while (bottom > 0 && (taken == 0 || taken + ranks->counts[bottom - 1] <= room)) {
            taken += ranks->counts[--bottom];
        }
        /* The array has room for a second list as long. */
        pt_candidate *chosen = net->candidates.items + net->candidates.count;
        for (uint32_t i = 0, found = 0; found < taken; ++i) {
            chosen[found] = net->candidates.items[i];
            found += chosen[found].rank - bottom < top - bottom;
        }
        for (uint32_t i = 0; i < taken; ++i) {
            __builtin_prefetch(&peer->baselines.items[chosen[pt_min_u32(i + FETCHED_AHEAD / 4, taken - 1)].object]);
            if (!put_object(net, peer, out, chosen[i])) {
                return;
            }
        }
        top = bottom;
    }
}

static pt_server_header header_for(const pt_replicator_state *net, const pt_peer *peer)
{
    return (pt_server_header){
        .sequence = peer->sent_sequence,
        .tick = net->world->epoch,
        .round_trip = (uint32_t)(4 * peer->round_trip + 0.5F),
        .jitter = (uint32_t)(4 * peer->jitter + 0.5F),
        .coarseness = pt_coarseness_for(pt_settings_of(net)->send_tolerance / pt_metres(net, 1)),
    };
}

bool pt_write_states(pt_replicator_state *net, pt_peer *peer, void *bytes, uint32_t capacity, uint32_t *size)
{
    const pt_allocator *allocator = pt_allocator_of(net);
    const float waited = (float)(net->world->epoch - peer->sent_tick) * net->dt;
    *size = 0;
    if (peer->sent_sequence && waited + 0.5F * net->dt < pt_settings_of(net)->send_interval) {
        return true;
    }
    packet out = {.end = 8 * (size_t)capacity - 1 - PT_TRAILER_BITS};
    if (!pt_packet_begin(allocator, &net->packet, capacity, &out.writer) ||
        !pt_reserve(allocator, &net->candidates, 2 * net->objects.count) ||
        !pt_reserve_more(allocator, &peer->flights, pt_min_u32(net->objects.count, capacity))) {
        return false;
    }
    pt_watch_bodies(net);
    if (++peer->sent_sequence > MOST_PACKETS_IN_FLIGHT) {
        pt_settle_flights(net, peer, peer->sent_sequence - MOST_PACKETS_IN_FLIGHT, 0);
    }
    peer->sent_tick = net->world->epoch;
    const pt_server_header header = header_for(net, peer);
    pt_put_server_header(&out.writer, &header);
    out.context.coarseness = header.coarseness;

    ranking ranks = {0};
    find_candidates(net, peer, &ranks);
    put_candidates(net, peer, &out, &ranks);
    peer->left_out = net->candidates.count - out.count;
    const uint32_t trailer =
        (out.end_count == ranks.counts[RANKS - 1] ? PT_TOLD_ALL_ENDS : 0) | (peer->left_out ? 0 : PT_TOLD_ALL_DUE);
    pt_put_bits(&out.writer, trailer << 1U, 1 + PT_TRAILER_BITS);
    *size = pt_packet_finish(&out.writer, (pt_sender){peer->key, peer->player, PT_NET_SERVER}, bytes);
    return true;
}

static void settle_flight(const pt_replicator_state *net, pt_peer *peer, const pt_flight *flight, bool arrived)
{
    const pt_replicated *replicated = &net->objects.items[flight->object];
    pt_baseline *baseline = &peer->baselines.items[flight->object];
    if (replicated->id != flight->id || (flight->count == 0) != (replicated->end != 0)) {
        return;
    }
    if (arrived && replicated->end) {
        pt_set_bit(&peer->owed, flight->object, false);
    } else if (arrived) {
        baseline->acknowledged_count = flight->count;
        baseline->pose = flight->pose;
    } else if (flight->count && flight->count == baseline->sent_count) {
        pt_set_bit(&peer->owed, flight->object, true);
    }
}

void pt_settle_flights(pt_replicator_state *net, pt_peer *peer, uint64_t sequence, uint64_t bits)
{
    if (sequence <= peer->acknowledged_sequence) {
        return;
    }
    const uint64_t news = sequence - peer->acknowledged_sequence;
    peer->packets_lost += news - (uint64_t)__builtin_popcountll(news < 64 ? bits & ((1ULL << news) - 1) : bits);
    peer->acknowledged_sequence = sequence;
    uint32_t settled = 0;
    for (; settled < peer->flights.count && peer->flights.items[settled].sequence <= sequence; ++settled) {
        const uint64_t back = sequence - peer->flights.items[settled].sequence;
        settle_flight(net, peer, &peer->flights.items[settled], back < 64 && bits >> back & 1U);
    }
    if (settled) {
        peer->flights.count -= settled;
        memmove(peer->flights.items, peer->flights.items + settled, peer->flights.count * sizeof(pt_flight));
    }
}
