/* The host's contacts on their way into a step, and their impulses on the way out. */
#include "world/world.h"

bool pt_world_supply_contacts(pt_world_state *world, const pt_host_contact *contacts, uint32_t count)
{
    const pt_allocator *allocator = &world->runtime->allocator;
    if (!pt_reserve_more(allocator, &world->supplied, count) ||
        !pt_reserve(allocator, &world->supplied_impulses, (size_t)world->supplied.count + count)) {
        return false;
    }
    const uint32_t *generations = world->bodies.slots.generations.items;
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t other = pt_handle_slot(contacts[i].other), body = pt_handle_slot(contacts[i].body);
        pt_append(&world->supplied) =
            (pt_supplied){contacts[i], {other, body}, {generations[other], generations[body]}, PT_NONE};
    }
    world->host_supplies |= count > 0;
    return true;
}

void pt_world_answer_supplied(pt_world_state *world)
{
    for (uint32_t i = 0; i < world->supplied.count; ++i) {
        pt_host_impulse impulse = {0};
        if (world->supplied.items[i].contact != PT_NONE) {
            const pt_contact_record *contact = pt_contact_at(&world->collision, world->supplied.items[i].contact);
            for (uint32_t point = 0; point < contact->point_count; ++point) {
                impulse.normal[point] = pt_contact_load(contact, point)->impulse;
            }
            pt_vec3_store(impulse.friction, contact->friction_impulse);
        }
        world->supplied_impulses.items[i] = impulse;
    }
    world->supplied_impulses.count = world->supplied.count;
    world->supplied.count = 0;
}
