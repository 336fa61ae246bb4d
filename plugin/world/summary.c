/* Figures about a whole world, worked out when they are asked for. */
#include "base/hash.h"
#include "bodies/settings.h"
#include "world/joints.h"

pt_world_statistics pt_world_count(const pt_world_state *world)
{
    const pt_collision *collision = &world->collision;
    const pt_solver_report *report = &world->solved;
    pt_world_statistics counts = {
        .struct_size = sizeof counts,
        .body_count = pt_slots_live(&world->bodies.slots) - 1,
        .awake_body_count = world->bodies.awake.count,
        .joint_count = pt_slots_live(&world->joints.graph.slots),
        .pair_count = pt_slots_live(&collision->pairs.slots),
        .contact_count = pt_slots_live(&collision->contacts),
        .contact_block_count = collision->contact_records.count,
        .contacts_created = collision->contacts_created,
        .contacts_reused = world->contacts_reused,
        .contacts_pruned = collision->contacts_pruned,
        .pairs_pruned = collision->pairs_pruned,
        .island_count = report->island_count,
        .direct_joint_count = report->direct_joint_count,
        .direct_solve_count = report->direct_solve_count,
        .epoch = world->epoch,
    };
    for (uint32_t i = 0; i < collision->active.count; ++i) {
        counts.active_swept_count += (collision->active.items[i].flags & PT_CONTACT_SWEPT) != 0;
    }
    counts.active_standard_count = collision->active.count - counts.active_swept_count;
    for (uint32_t joint = 0; joint < world->joints.graph.slots.generations.count; ++joint) {
        if (pt_slot_is_live(&world->joints.graph.slots, joint)) {
            counts.worst_joint_gap = pt_max(counts.worst_joint_gap, world->joints.records.items[joint].gap);
        }
    }
    return counts;
}

#define HASH(hash, member) ((hash) = pt_hash_words((hash), &(member), sizeof(member)))

/* User data is left out, for it often holds an address. */
static uint64_t hash_body(const pt_world_state *world, uint32_t body)
{
    const pt_bodies *bodies = &world->bodies;
    const pt_body_record *record = &bodies->records.items[body];
    const pt_motion *motion = &bodies->motions.items[body];
    uint64_t hash = pt_fields_hash(&pt_body_fields, &record->settings, body);
    hash = pt_hash_add(hash, pt_body_is(bodies, body, PT_MARK_AWAKE));
    HASH(hash, motion->center);
    HASH(hash, motion->rest_time);
    HASH(hash, motion->rotation);
    HASH(hash, motion->linear_velocity);
    HASH(hash, motion->angular_velocity);
    HASH(hash, bodies->dynamics.items[body].force);
    HASH(hash, bodies->dynamics.items[body].torque);
    HASH(hash, bodies->extents.items[body]);
    if (record->target_index != PT_NONE) {
        HASH(hash, world->targets.items[record->target_index]);
    }
    const pt_collider *collider = &bodies->colliders.items[body];
    for (uint32_t i = 0; i < collider->part_count; ++i) {
        pt_shape_settings shape = {0};
        pt_part_to_settings(&pt_collider_parts(collider)[i], &shape);
        hash = pt_fields_hash(&pt_shape_fields, &shape, hash);
        const pt_asset *asset = pt_collider_parts(collider)[i].shape.asset;
        hash = asset ? pt_hash_add(hash, asset->fingerprint) : hash;
    }
    uint64_t exceptions = 0;
    PT_EACH_END (end, &world->exceptions, body) {
        exceptions += pt_hash_add(0, pt_graph_other(&world->exceptions, end));
    }
    return pt_hash_add(hash, exceptions);
}

static uint64_t hash_contact(const pt_collision *collision, const pt_contact_record *contact)
{
    uint64_t hash = contact->flags & PT_CONTACT_TOUCHING;
    HASH(hash, collision->pairs.links.items[contact->pair].node);
    HASH(hash, contact->shape);
    HASH(hash, contact->sub_shape);
    HASH(hash, contact->normal);
    HASH(hash, contact->friction_force);
    HASH(hash, contact->twist_torque);
    for (uint32_t i = 0; i < contact->point_count; ++i) {
        HASH(hash, *pt_contact_anchor(contact, i));
        HASH(hash, pt_contact_load(contact, i)->separation);
        HASH(hash, pt_contact_load(contact, i)->force);
    }
    return hash;
}

uint64_t pt_world_hash(const pt_world_state *world)
{
    uint64_t hash = pt_fields_hash(&pt_world_fields, &world->settings, world->epoch);
    for (uint32_t body = PT_WORLD_BODY + 1; body < world->bodies.records.count; ++body) {
        if (pt_slot_is_live(&world->bodies.slots, body)) {
            hash = pt_hash_add(hash, hash_body(world, body));
        }
    }
    /* A sum, because a contact's slot does not affect the motion. */
    const pt_collision *collision = &world->collision;
    uint64_t contacts = 0;
    for (uint32_t contact = 0; contact < collision->contacts.generations.count; ++contact) {
        if (pt_slot_is_live(&collision->contacts, contact)) {
            contacts += hash_contact(collision, pt_contact_at(collision, contact));
        }
    }
    for (uint32_t i = 0; i < world->sensors.overlaps.count; ++i) {
        HASH(hash, world->sensors.overlaps.items[i].body);
        HASH(hash, world->sensors.overlaps.items[i].shape);
    }
    return pt_world_hash_joints(world, pt_hash_add(hash, contacts));
}
