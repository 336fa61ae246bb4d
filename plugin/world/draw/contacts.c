#include "world/draw/draw.h"

enum { LOADED_COLOR = 0xFF3030, IDLE_COLOR = 0xFFFFFF };

void pt_draw_contacts(pt_pen *pen, const pt_world_state *world)
{
    const pt_collision *collision = &world->collision;
    pen->subject = PT_DRAW_CONTACTS;
    pen->frame = PT_TRANSFORM_IDENTITY;
    for (uint32_t slot = 0; slot < pt_slots_extent(&collision->contacts, 0); ++slot) {
        if (!pt_slot_is_live(&collision->contacts, slot)) {
            continue;
        }
        const pt_contact_record *contact = pt_contact_at(collision, slot);
        const uint32_t *bodies = collision->pairs.links.items[contact->pair].node;
        pen->object = pt_world_handle(world, PT_KIND_CONTACT, slot);
        for (uint32_t i = 0; i < contact->point_count && bodies[0] != PT_NONE && bodies[1] != PT_NONE; ++i) {
            const vec3s point =
                glms_vec3_add(world->bodies.motions.items[bodies[1]].center, pt_contact_anchor(contact, i)->from_b);
            pen->color = pt_contact_load(contact, i)->impulse > 0 ? LOADED_COLOR : IDLE_COLOR;
            if (pt_pen_sees(pen, point)) {
                pt_draw_line(pen, point, pt_add_scaled(point, contact->normal, pen->marker_size));
            }
        }
    }
}
