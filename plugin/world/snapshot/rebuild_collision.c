#include "collision/records.h"
#include "world/snapshot/rebuild.h"

static pt_result plant_body(const pt_reader *reader, pt_collision *collision, uint32_t body)
{
    pt_bodies *bodies = collision->bodies;
    const uint8_t tree = collision->tree_of.items[body];
    const pt_bounds *bounds = &collision->bounds.items[body];
    collision->in_refitted.items[body] = pt_body_is(bodies, body, PT_MARK_REFITTED);
    const bool present = bodies->records.items[body].settings.enabled && bodies->colliders.items[body].part_count;
    PT_REQUIRE(reader, present == (tree != PT_TREE_NONE), "body %u is in the wrong tree", body);
    if (present) {
        PT_REQUIRE(reader, glms_vec3_min(glms_vec3_sub(bounds->upper, bounds->lower)) >= 0,
                   "the bounds of body %u are inside out", body);
        pt_tree_insert(&collision->trees[tree], body, bounds);
        bodies->marks.items[body] |= tree < PT_TREE_GHOSTS ? PT_MARK_SOLID : 0;
    }
    return PT_OK;
}

static bool is_attached(const pt_collision *collision, uint32_t pair)
{
    const uint32_t *body = collision->pairs.links.items[pair].node;
    return body[0] != PT_NONE && body[1] != PT_NONE;
}

static pt_result rebuild_contact(const pt_reader *reader, pt_collision *collision, uint32_t pair, uint32_t slot)
{
    pt_contact_record *contact = pt_contact_at(collision, slot);
    const bool touching = contact->flags & PT_CONTACT_TOUCHING;
    contact->pair = pair;
    collision->touching_count += touching;
    if (!is_attached(collision, pair)) {
        PT_REQUIRE(reader, contact->color == PT_COLORS && !touching, "contact %u has outlived its bodies", slot);
        return PT_OK;
    }
    for (uint32_t side = 0; side < 2; ++side) {
        const uint32_t body = collision->pairs.links.items[pair].node[side];
        const uint32_t shapes =
            pt_pair_at(collision, pair)->hosted ? 1 : collision->bodies->colliders.items[body].part_count;
        const bool colored = contact->color < PT_COLORS && pt_body_is(collision->bodies, body, PT_MARK_DYNAMIC);
        const uint32_t color = colored ? 1U << contact->color : 0;
        PT_REQUIRE(reader, contact->point_count > 0 && contact->shape[side] < shapes,
                   "contact %u has no point or shape", slot);
        PT_REQUIRE(reader, !(collision->colors.items[body] & color), "body %u has two contacts of one colour", body);
        collision->colors.items[body] |= color;
    }
    return PT_OK;
}

static pt_result rebuild_pair(const pt_reader *reader, pt_collision *collision, uint32_t pair)
{
    pt_pair_record *record = pt_pair_at(collision, pair);
    const uint32_t *body = collision->pairs.links.items[pair].node;
    const uint16_t *marks = collision->bodies->marks.items;
    record->awake_index = PT_NONE;
    PT_REQUIRE(reader,
               is_attached(collision, pair) ? (marks[body[0]] | marks[body[1]]) & PT_MARK_DYNAMIC : !record->hosted,
               "pair %u has no dynamic body", pair);
    if (is_attached(collision, pair) && !record->hosted) {
        const uint64_t key = pt_pair_key(body[0], body[1]);
        PT_REQUIRE(reader, marks[body[0]] & marks[body[1]] & PT_MARK_SOLID && !pt_map_get(&collision->known, key),
                   "the bodies of pair %u cannot have it", pair);
        pt_map_set(&collision->known, key, PT_KNOWN_PAIR);
    }
    PT_EACH_CONTACT (contact, collision, pair) {
        PT_REQUIRE(reader,
                   pt_slot_is_live(&collision->contacts, contact) && pt_contact_at(collision, contact)->pair == PT_NONE,
                   "the contact list of pair %u is broken", pair);
        PT_TRY(rebuild_contact(reader, collision, pair, contact));
    }
    return PT_OK;
}

/* Both lists are built again in place, in their saved order. */
static pt_result list_awake_pairs(const pt_reader *reader, pt_collision *collision)
{
    const uint32_t count = collision->awake_pairs.count;
    for (collision->awake_pairs.count = 0; collision->awake_pairs.count < count;) {
        pt_awake_pair *entry = &collision->awake_pairs.items[collision->awake_pairs.count];
        const pt_awake_pair saved = *entry;
        PT_REQUIRE(reader,
                   pt_slot_is_live(&collision->pairs.slots, saved.pair) &&
                       pt_pair_at(collision, saved.pair)->awake_index == PT_NONE,
                   "pair %u is wrongly listed as awake", saved.pair);
        pt_pair_disturb(collision, saved.pair);
        entry->slack = saved.slack;
    }
    return PT_OK;
}

static pt_result list_active_contacts(const pt_reader *reader, pt_collision *collision)
{
    const uint32_t count = collision->active.count;
    for (collision->active.count = 0; collision->active.count < count;) {
        const uint32_t slot = collision->active.items[collision->active.count].contact;
        const pt_contact_record *contact =
            pt_slot_is_live(&collision->contacts, slot) ? pt_contact_at(collision, slot) : NULL;
        PT_REQUIRE(reader, contact && contact->active_index == PT_NONE && is_attached(collision, contact->pair),
                   "contact %u is wrongly listed as active", slot);
        const uint32_t *body = collision->pairs.links.items[contact->pair].node;
        PT_REQUIRE(reader,
                   pt_will_be_solvable(collision->bodies, body[0], body[1]) &&
                       pt_will_be_solvable(collision->bodies, body[1], body[0]),
                   "contact %u is active, but its body sleeps", slot);
        pt_contact_activate(collision, slot);
    }
    return PT_OK;
}

pt_result pt_rebuild_collision(const pt_reader *reader, pt_world_state *world)
{
    pt_collision *collision = &world->collision;
    for (uint32_t body = 0; body < world->bodies.records.count; ++body) {
        PT_TRY(plant_body(reader, collision, body));
    }
    PT_TRY(pt_rebuild_graph(reader, &world->bodies, "pair", true, &collision->pairs));
    PT_TRY(pt_read_check_slots(reader, &collision->contacts));
    PT_REQUIRE_MEMORY(reader,
                      pt_pairs_reserve(collision, 0) && pt_contacts_reserve(collision, 0) &&
                          pt_map_reserve(reader->allocator, &collision->known, pt_slots_live(&collision->pairs.slots)));
    const uint32_t contact_extent = collision->contacts.generations.count;
    for (uint32_t slot = 0; slot < contact_extent; ++slot) {
        pt_contact_at(collision, slot)->pair = pt_contact_at(collision, slot)->active_index = PT_NONE;
    }
    for (uint32_t pair = 0; pair < collision->pairs.links.count; ++pair) {
        PT_TRY(pt_slot_is_live(&collision->pairs.slots, pair) ? rebuild_pair(reader, collision, pair) : PT_OK);
    }
    for (uint32_t slot = 0; slot < contact_extent; ++slot) {
        PT_REQUIRE(reader,
                   !pt_slot_is_live(&collision->contacts, slot) || pt_contact_at(collision, slot)->pair != PT_NONE,
                   "contact %u has no pair", slot);
    }
    PT_REQUIRE_MEMORY(reader, pt_reserve_more(reader->allocator, &collision->endings, collision->touching_count));
    PT_TRY(list_awake_pairs(reader, collision));
    return list_active_contacts(reader, collision);
}
