#include "replication/transplant.h"

#include "collision/records.h"
#include "world/bodies.h"

void pt_freeze_others(pt_world_state *world, const pt_body_set *set)
{
    pt_bodies *bodies = &world->bodies;
    pt_collision *collision = &world->collision;
    for (uint32_t i = bodies->awake.count; i-- > 0;) {
        if (!pt_set_holds(set, bodies->awake.items[i])) {
            pt_bodies_rest(bodies, bodies->awake.items[i]);
        }
    }
    for (uint32_t i = collision->awake_pairs.count; i-- > 0;) {
        const pt_awake_pair *entry = &collision->awake_pairs.items[i];
        if (!pt_set_holds(set, entry->body[0]) && !pt_set_holds(set, entry->body[1])) {
            pt_pair_rest(collision, entry->pair);
        }
    }
    for (uint32_t i = collision->refitted.count; i-- > 0;) {
        const uint32_t body = collision->refitted.items[i];
        if (!pt_set_holds(set, body) && bodies->records.items[body].settings.type != PT_BODY_STATIC) {
            bodies->marks.items[body] &= ~PT_MARK_REFITTED;
            collision->in_refitted.items[body] = false;
            collision->refitted.items[i] = collision->refitted.items[--collision->refitted.count];
        }
    }
}

/* Each pair of two members is handled from one end, and a detached one from neither. */
static bool owns_pair(const pt_graph *pairs, const pt_body_set *set, uint32_t end)
{
    const uint32_t other = pt_graph_other(pairs, end);
    return other != PT_NONE && (end % 2 || !pt_set_holds(set, other));
}

static bool make_room(pt_world_state *to, const pt_world_state *from, const pt_body_set *set)
{
    const pt_allocator *allocator = &to->runtime->allocator;
    size_t pairs = 0, contacts = 0;
    for (uint32_t i = 0; i < set->bodies.count; ++i) {
        PT_EACH_END (end, &from->collision.pairs, set->bodies.items[i]) {
            ++pairs;
            PT_EACH_CONTACT (contact, &from->collision, end / 2) {
                ++contacts;
            }
        }
    }
    return pt_pairs_reserve(&to->collision, pairs) && pt_contacts_reserve(&to->collision, contacts) &&
           pt_reserve_more(allocator, &to->collision.endings, to->collision.touching_count + contacts) &&
           pt_reserve_more(allocator, &to->targets, from->targets.count);
}

/* The replay has reported these touches its own way, so they end with no event. */
static void drop_pairs(pt_collision *collision, uint32_t body)
{
    const uint32_t endings = collision->endings.count;
    while (collision->pairs.first_end.items[body] != PT_NONE) {
        pt_pair_free(collision, collision->pairs.first_end.items[body] / 2);
    }
    collision->endings.count = endings;
}

static void copy_body(pt_world_state *to, const pt_world_state *from, uint32_t body)
{
    pt_bodies *bodies = &to->bodies;
    const uint32_t target = from->bodies.records.items[body].target_index;
    pt_world_drop_target(to, body);
    if (target != PT_NONE) {
        bodies->records.items[body].target_index = to->targets.count;
        pt_append(&to->targets) = from->targets.items[target];
    }
    if (pt_body_is(&from->bodies, body, PT_MARK_AWAKE)) {
        pt_bodies_wake(bodies, body);
    } else if (pt_body_is(bodies, body, PT_MARK_AWAKE)) {
        pt_bodies_rest(bodies, body);
    }
    if (pt_body_is(&from->bodies, body, PT_MARK_WAKING)) {
        pt_bodies_list_waking(bodies, body);
    }
    bodies->motions.items[body] = from->bodies.motions.items[body];
    bodies->dynamics.items[body] = from->bodies.dynamics.items[body];
    bodies->travels.items[body] = from->bodies.travels.items[body];
    bodies->marks.items[body] =
        (bodies->marks.items[body] & ~PT_MARK_FAST) | (from->bodies.marks.items[body] & PT_MARK_FAST);
    to->collision.colors.items[body] = from->collision.colors.items[body];
    pt_collision_copy_place(&to->collision, &from->collision, body);
    PT_EACH_END (end, &from->joints.graph, body) {
        const bool listed = to->joints.details.items[end / 2].listed;
        to->joints.records.items[end / 2] = from->joints.records.items[end / 2];
        to->joints.details.items[end / 2] = from->joints.details.items[end / 2];
        to->joints.details.items[end / 2].listed = listed;
    }
}

static void copy_pair(pt_collision *to, const pt_collision *from, uint32_t source)
{
    const uint32_t *bodies = from->pairs.links.items[source].node;
    const pt_pair_record *original = pt_pair_at(from, source);
    pt_pair_create(to, bodies[0], bodies[1]);
    const uint32_t pair = to->pairs.first_end.items[bodies[0]] / 2;
    pt_pair_record *record = pt_pair_at(to, pair);
    record->created_epoch = original->created_epoch;
    record->last_epoch = original->last_epoch;
    if (original->awake_index != PT_NONE) {
        pt_pair_disturb(to, pair);
        to->awake_pairs.items[record->awake_index].slack = from->awake_pairs.items[original->awake_index].slack;
    }
    uint32_t *link = &record->first_contact;
    PT_EACH_CONTACT (slot, from, source) {
        const uint32_t contact = *link = pt_slots_take(&to->contacts);
        pt_contact_record *copy = pt_contact_at(to, contact);
        *copy = *pt_contact_at(from, slot);
        const bool active = copy->active_index != PT_NONE;
        copy->pair = pair;
        copy->next = copy->active_index = PT_NONE;
        to->touching_count += (copy->flags & PT_CONTACT_TOUCHING) != 0;
        if (active) {
            pt_contact_activate(to, contact);
        }
        link = &copy->next;
    }
}

bool pt_transplant(pt_world_state *to, const pt_world_state *from, const pt_body_set *set)
{
    if (!make_room(to, from, set)) {
        return false;
    }
    const uint32_t *members = set->bodies.items;
    for (uint32_t i = 0; i < set->bodies.count; ++i) {
        drop_pairs(&to->collision, members[i]);
    }
    for (uint32_t i = 0; i < set->bodies.count; ++i) {
        copy_body(to, from, members[i]);
    }
    for (uint32_t i = 0; i < set->bodies.count; ++i) {
        PT_EACH_END (end, &from->collision.pairs, members[i]) {
            if (owns_pair(&from->collision.pairs, set, end)) {
                copy_pair(&to->collision, &from->collision, end / 2);
            }
        }
        pt_body_note_change(&to->bodies, members[i]);
    }
    to->bodies.velocities_changed |= from->bodies.velocities_changed;
    return true;
}
