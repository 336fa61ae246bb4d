/* Pairs. One is on the awake list while either body is awake, or once it has lost a body. */
#include "collision/records.h"

static bool is_detached(const pt_collision *collision, uint32_t pair)
{
    const pt_link *link = &collision->pairs.links.items[pair];
    return link->node[0] == PT_NONE || link->node[1] == PT_NONE;
}

uint64_t pt_pair_last_epoch(const pt_collision *collision, uint32_t pair)
{
    uint64_t last = pt_pair_at(collision, pair)->last_epoch;
    PT_EACH_CONTACT (contact, collision, pair) {
        const uint64_t epoch = pt_contact_last_epoch(collision, pt_contact_at(collision, contact));
        last = epoch > last ? epoch : last;
    }
    return last;
}

bool pt_pairs_reserve(pt_collision *collision, size_t more)
{
    const pt_allocator *allocator = &collision->runtime->allocator;
    const size_t extent = pt_slots_extent(&collision->pairs.slots, more);
    return pt_graph_reserve_links(allocator, &collision->pairs, more) &&
           pt_blocks_reserve(allocator, &collision->pair_records, sizeof(pt_pair_record), extent) &&
           pt_reserve(allocator, &collision->awake_pairs, extent) && pt_map_reserve(allocator, &collision->known, more);
}

void pt_pair_disturb(pt_collision *collision, uint32_t pair)
{
    pt_pair_record *record = pt_pair_at(collision, pair);
    if (record->awake_index == PT_NONE) {
        record->awake_index = collision->awake_pairs.count++;
    }
    const uint32_t *bodies = collision->pairs.links.items[pair].node;
    collision->awake_pairs.items[record->awake_index] =
        record->hosted || is_detached(collision, pair)
            ? (pt_awake_pair){{PT_WORLD_BODY, PT_WORLD_BODY}, pair, PT_NO_SLACK}
            : (pt_awake_pair){{bodies[0], bodies[1]}, pair, PT_NO_SLACK};
}

static void leave_awake_list(pt_collision *collision, pt_pair_record *record)
{
    if (record->awake_index != PT_NONE) {
        const pt_awake_pair last = collision->awake_pairs.items[--collision->awake_pairs.count];
        collision->awake_pairs.items[record->awake_index] = last;
        pt_pair_at(collision, last.pair)->awake_index = record->awake_index;
        record->awake_index = PT_NONE;
    }
}

void pt_pair_create(pt_collision *collision, uint32_t a, uint32_t b)
{
    const pt_bodies *bodies = collision->bodies;
    const bool a_is_older = bodies->serials.items[a] < bodies->serials.items[b];
    const uint32_t pair = pt_graph_link(&collision->pairs, a_is_older ? a : b, a_is_older ? b : a);
    *pt_pair_at(collision, pair) =
        (pt_pair_record){.created_epoch = *collision->epoch, .first_contact = PT_NONE, .awake_index = PT_NONE};
    pt_map_set(&collision->known, pt_pair_key(a, b), PT_KNOWN_PAIR);
    if (pt_body_is(bodies, a, PT_MARK_AWAKE) || pt_body_is(bodies, b, PT_MARK_AWAKE)) {
        pt_pair_disturb(collision, pair);
    }
}

static void forget_pair(pt_collision *collision, uint32_t pair)
{
    if (!pt_pair_at(collision, pair)->hosted && !is_detached(collision, pair)) {
        const uint32_t *bodies = collision->pairs.links.items[pair].node;
        const uint64_t key = pt_pair_key(bodies[0], bodies[1]);
        pt_map_set(&collision->known, key, pt_map_get(&collision->known, key) & ~(uint32_t)PT_KNOWN_PAIR);
    }
}

void pt_wake_if_dynamic(pt_collision *collision, uint32_t body)
{
    const uint16_t marks = collision->bodies->marks.items[body];
    if ((marks & (PT_MARK_DYNAMIC | PT_MARK_AWAKE)) == PT_MARK_DYNAMIC) {
        pt_bodies_wake(collision->bodies, body);
    }
}

void pt_pair_detach(pt_collision *collision, uint32_t end, bool both_ends)
{
    const uint32_t pair = end / 2;
    ++collision->records_visited;
    if (!is_detached(collision, pair)) {
        const uint32_t other = pt_graph_other(&collision->pairs, end);
        PT_EACH_CONTACT (contact, collision, pair) {
            ++collision->records_visited;
            pt_contact_retire(collision, contact, *collision->epoch);
            if (pt_body_is(collision->bodies, other, PT_MARK_DYNAMIC)) {
                pt_bodies_wake(collision->bodies, other);
            }
        }
    }
    forget_pair(collision, pair);
    pt_pair_at(collision, pair)->hosted = false;
    pt_graph_detach(&collision->pairs, end);
    if (both_ends) {
        pt_graph_detach(&collision->pairs, end ^ 1U);
    }
    pt_pair_disturb(collision, pair);
}

void pt_pair_free(pt_collision *collision, uint32_t pair)
{
    pt_pair_record *record = pt_pair_at(collision, pair);
    while (record->first_contact != PT_NONE) {
        pt_contact_free(collision, record->first_contact);
    }
    leave_awake_list(collision, record);
    forget_pair(collision, pair);
    pt_graph_unlink(&collision->pairs, pair);
    ++collision->pairs_pruned;
}

void pt_collision_clear(pt_collision *collision)
{
    for (uint32_t pair = 0; pair < collision->pairs.links.count; ++pair) {
        if (pt_slot_is_live(&collision->pairs.slots, pair)) {
            pt_pair_free(collision, pair);
        }
    }
    for (uint32_t body = 0; body < collision->tree_of.count; ++body) {
        if (collision->tree_of.items[body] != PT_TREE_NONE) {
            pt_collision_search_again(collision, body);
        }
    }
}

void pt_pairs_wake(pt_collision *collision, uint32_t body)
{
    PT_EACH_END (end, &collision->pairs, body) {
        const uint32_t pair = end / 2;
        if (is_detached(collision, pair)) {
            continue;
        }
        if (pt_pair_at(collision, pair)->awake_index == PT_NONE) {
            pt_pair_disturb(collision, pair);
        }
        PT_EACH_CONTACT (contact, collision, pair) {
            pt_contact_activate(collision, contact);
            pt_wake_if_dynamic(collision, pt_graph_other(&collision->pairs, end));
        }
    }
}

void pt_pair_rest(pt_collision *collision, uint32_t pair)
{
    leave_awake_list(collision, pt_pair_at(collision, pair));
    PT_EACH_CONTACT (contact, collision, pair) {
        pt_contact_deactivate(collision, pt_contact_at(collision, contact), *collision->epoch);
    }
}

void pt_pairs_rest(pt_collision *collision, uint32_t body)
{
    PT_EACH_END (end, &collision->pairs, body) {
        const uint32_t pair = end / 2;
        if (is_detached(collision, pair) ||
            pt_body_is(collision->bodies, pt_graph_other(&collision->pairs, end), PT_MARK_AWAKE)) {
            /* The body's last move is no longer on record, so its slack means nothing. */
            pt_pair_disturb(collision, pair);
            continue;
        }
        pt_pair_rest(collision, pair);
    }
}

void pt_collision_forbid(pt_collision *collision, uint32_t a, uint32_t b)
{
    const uint64_t key = pt_pair_key(a, b);
    const uint32_t known = pt_map_get(&collision->known, key);
    pt_map_set(&collision->known, key, known + PT_KNOWN_FORBIDDEN);
    if (known & PT_KNOWN_PAIR) {
        /* The ground may have thousands of pairs, so look among the dynamic body's. */
        const uint32_t near = pt_body_is(collision->bodies, a, PT_MARK_DYNAMIC) ? a : b;
        uint32_t end = collision->pairs.first_end.items[near];
        while (pt_graph_other(&collision->pairs, end) != (near == a ? b : a) ||
               pt_pair_at(collision, end / 2)->hosted) {
            end = pt_graph_next(&collision->pairs, end);
        }
        pt_pair_detach(collision, end, true);
    }
}

void pt_collision_allow(pt_collision *collision, uint32_t a, uint32_t b)
{
    const uint64_t key = pt_pair_key(a, b);
    pt_map_set(&collision->known, key, pt_map_get(&collision->known, key) - PT_KNOWN_FORBIDDEN);
    pt_collision_search_again(collision, pt_body_is(collision->bodies, a, PT_MARK_DYNAMIC) ? a : b);
}

bool pt_collision_is_forbidden(const pt_collision *collision, uint32_t a, uint32_t b)
{
    return pt_map_get(&collision->known, pt_pair_key(a, b)) >= PT_KNOWN_FORBIDDEN;
}
