/* Contacts: their points, warm starts, colours and places in the active list. */
#include "collision/records.h"

enum {
    ACTIVE_FLAGS =
        PT_CONTACT_SWEPT | PT_CONTACT_REPORTS | PT_CONTACT_SPARES_A | PT_CONTACT_SPARES_B | PT_CONTACT_CONVEYS
};

static const uint32_t *bodies_of(const pt_collision *collision, const pt_contact_record *contact)
{
    return collision->pairs.links.items[contact->pair].node;
}

uint64_t pt_contact_last_epoch(const pt_collision *collision, const pt_contact_record *contact)
{
    return contact->active_index == PT_NONE ? contact->last_epoch : *collision->epoch;
}

bool pt_contacts_reserve(pt_collision *collision, size_t more)
{
    const pt_allocator *allocator = &collision->runtime->allocator;
    const size_t extent = pt_slots_extent(&collision->contacts, more);
    return pt_slots_reserve(allocator, &collision->contacts, more) &&
           pt_blocks_reserve(allocator, &collision->contact_records, sizeof(pt_contact_record), extent) &&
           pt_reserve(allocator, &collision->active, extent);
}

void pt_contact_activate(pt_collision *collision, uint32_t contact)
{
    pt_contact_record *record = pt_contact_at(collision, contact);
    if (record->active_index == PT_NONE) {
        const uint32_t *bodies = bodies_of(collision, record);
        record->active_index = collision->active.count;
        pt_append(&collision->active) = (pt_active_contact){
            {bodies[0], bodies[1]}, contact, record->point_count, record->color, record->flags & ACTIVE_FLAGS};
        collision->active_changed = true;
    }
}

void pt_contact_deactivate(pt_collision *collision, pt_contact_record *contact, uint64_t last_epoch)
{
    if (contact->active_index != PT_NONE) {
        const pt_active_contact last = collision->active.items[--collision->active.count];
        collision->active.items[contact->active_index] = last;
        pt_contact_at(collision, last.contact)->active_index = contact->active_index;
        contact->active_index = PT_NONE;
        contact->last_epoch = last_epoch;
        collision->active_changed = true;
    }
}

/* Only the two bodies' own contacts decide it, so an island's colours are its own. Contacts with
 * something immovable take the last colours, and so have the last word. */
static uint8_t take_color(pt_collision *collision, const uint32_t bodies[2])
{
    const bool dynamic[2] = {pt_body_is(collision->bodies, bodies[0], PT_MARK_DYNAMIC),
                             pt_body_is(collision->bodies, bodies[1], PT_MARK_DYNAMIC)};
    uint32_t *colors = collision->colors.items;
    const uint32_t vacant = ~(colors[bodies[0]] | colors[bodies[1]]);
    if (!vacant) {
        return PT_COLORS;
    }
    const uint32_t color = dynamic[0] && dynamic[1] ? __builtin_ctz(vacant) : 31 - __builtin_clz(vacant);
    colors[bodies[0]] |= (uint32_t)dynamic[0] << color;
    colors[bodies[1]] |= (uint32_t)dynamic[1] << color;
    return (uint8_t)color;
}

void pt_collision_begin_touch(pt_collision *collision, uint32_t contact)
{
    pt_contact_at(collision, contact)->flags |= PT_CONTACT_TOUCHING;
    ++collision->touching_count;
}

void pt_collision_end_touch(pt_collision *collision, uint32_t contact)
{
    pt_contact_record *record = pt_contact_at(collision, contact);
    const pt_bodies *bodies = collision->bodies;
    record->flags &= ~PT_CONTACT_TOUCHING;
    --collision->touching_count;
    pt_contact_ending ending = {.contact = contact,
                                .contact_generation = collision->contacts.generations.items[contact],
                                .normal = record->normal};
    for (int side = 0; side < 2; ++side) {
        const uint32_t body = ending.body[side] = bodies_of(collision, record)[side];
        ending.body_generation[side] = bodies->slots.generations.items[body];
        ending.shape[side] = record->shape[side];
        ending.user_data[side] = bodies->records.items[body].settings.user_data;
    }
    ending.point = glms_vec3_add(bodies->motions.items[ending.body[1]].center, pt_contact_anchor(record, 0)->from_b);
    pt_append(&collision->endings) = ending;
}

void pt_contact_retire(pt_collision *collision, uint32_t contact, uint64_t last_epoch)
{
    pt_contact_record *record = pt_contact_at(collision, contact);
    if (record->flags & PT_CONTACT_TOUCHING) {
        pt_collision_end_touch(collision, contact);
    }
    pt_contact_deactivate(collision, record, last_epoch);
    for (int side = 0; side < 2 && record->color < PT_COLORS; ++side) {
        collision->colors.items[bodies_of(collision, record)[side]] &= ~(1U << record->color);
    }
    record->color = PT_COLORS;
}

void pt_contact_free(pt_collision *collision, uint32_t contact)
{
    pt_contact_retire(collision, contact, *collision->epoch - 1);
    const pt_contact_record *record = pt_contact_at(collision, contact);
    pt_pair_record *pair = pt_pair_at(collision, record->pair);
    pair->last_epoch = record->last_epoch;
    uint32_t *link = &pair->first_contact;
    while (*link != contact) {
        link = &pt_contact_at(collision, *link)->next;
    }
    *link = record->next;
    pt_slots_give(&collision->contacts, contact);
    ++collision->contacts_pruned;
}

/* The old point with the same feature or else, seen from either body, the nearest one in range. */
static uint32_t match_point(const pt_contact_record *old, uint32_t taken, const pt_manifold_point *point, vec3s a_to_b,
                            float range)
{
    for (uint32_t i = 0; i < old->point_count; ++i) {
        if (!(taken >> i & 1U) && pt_contact_anchor(old, i)->feature == point->feature) {
            return i;
        }
    }
    uint32_t nearest = PT_NONE;
    float least = range * range;
    for (uint32_t i = 0; i < old->point_count; ++i) {
        const vec3s on_b = glms_vec3_sub(point->on_b, pt_contact_anchor(old, i)->from_b);
        const vec3s on_a = glms_vec3_add(on_b, glms_vec3_sub(a_to_b, old->a_to_b));
        const float squared = pt_min(glms_vec3_dot(on_b, on_b), glms_vec3_dot(on_a, on_a));
        if (!(taken >> i & 1U) && squared <= least) {
            least = squared;
            nearest = i;
        }
    }
    return nearest;
}

static void take_touch(const pt_collision *collision, pt_contact_record *contact, const pt_touch *touch)
{
    const pt_manifold *manifold = &touch->manifold;
    float forces[PT_MAX_CONTACT_POINTS];
    uint32_t taken = 0;
    for (uint32_t i = 0; i < manifold->count; ++i) {
        const uint32_t old =
            match_point(contact, taken, &manifold->points[i], touch->a_to_b, collision->settings->point_match_distance);
        forces[i] = old == PT_NONE ? 0 : pt_contact_load(contact, old)->force;
        taken |= old == PT_NONE ? 0 : 1U << old;
    }
    for (uint32_t i = 0; i < manifold->count; ++i) {
        *pt_contact_anchor(contact, i) = (pt_point_anchor){manifold->points[i].on_b, manifold->points[i].feature};
        *pt_contact_load(contact, i) =
            (pt_point_load){.separation = manifold->points[i].separation, .force = forces[i]};
    }
    /* The solver reads points in whole rows; those that are gone must read as nothing. */
    for (uint32_t i = manifold->count; i < contact->point_count; ++i) {
        *pt_contact_anchor(contact, i) = (pt_point_anchor){0};
        *pt_contact_load(contact, i) = (pt_point_load){0};
    }
    if (!taken) {
        contact->friction_force = PT_VEC3_ZERO;
        contact->twist_torque = 0;
    }
    contact->normal = manifold->normal;
    contact->a_to_b = touch->a_to_b;
    contact->friction = touch->friction;
    contact->restitution = touch->restitution;
    contact->surface_velocity = touch->surface_velocity;
    contact->surface_spin = touch->surface_spin;
    contact->point_count = (uint8_t)manifold->count;
    contact->flags = (contact->flags & PT_CONTACT_TOUCHING) | touch->flags;
}

bool pt_contact_update(pt_collision *collision, pt_contact_record *contact, const pt_touch *touch)
{
    const bool changed =
        contact->point_count != touch->manifold.count || (contact->flags ^ touch->flags) & ACTIVE_FLAGS;
    take_touch(collision, contact, touch);
    if (changed && contact->active_index != PT_NONE) {
        collision->active.items[contact->active_index].point_count = contact->point_count;
        collision->active.items[contact->active_index].flags = contact->flags & ACTIVE_FLAGS;
    }
    return changed;
}

void pt_contact_create(pt_collision *collision, const pt_touch *touch)
{
    const uint32_t contact = pt_slots_take(&collision->contacts);
    pt_pair_record *pair = pt_pair_at(collision, touch->pair);
    pt_contact_record *record = pt_contact_at(collision, contact);
    *record = (pt_contact_record){.pair = touch->pair,
                                  .next = pair->first_contact,
                                  .shape = {touch->shape[0], touch->shape[1]},
                                  .sub_shape = touch->sub_shape,
                                  .active_index = PT_NONE,
                                  .created_epoch = *collision->epoch};
    pair->first_contact = contact;
    record->color = take_color(collision, bodies_of(collision, record));
    take_touch(collision, record, touch);
    pt_contact_activate(collision, contact);
    ++collision->contacts_created;
}
