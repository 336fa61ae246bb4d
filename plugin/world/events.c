#include "world/events.h"

/* A touch ends only at this gap, in metres, so that shapes at rest side by side do not flicker. */
#define PARTING_GAP 0.002F

static pt_body handle_then(const pt_world_state *world, uint32_t body, uint32_t generation)
{
    return body == PT_WORLD_BODY ? 0 : pt_handle_make(world->owner, PT_KIND_BODY, body, generation);
}

pt_event *pt_world_add_past_event(pt_world_state *world, uint32_t type, const uint32_t body[2],
                                  const uint32_t generation[2], const uint32_t shape[2], const uint64_t user_data[2])
{
    pt_event *event = &pt_append(&world->events);
    *event = (pt_event){
        .type = type,
        .tick = world->epoch,
        .body_a = handle_then(world, body[0], generation[0]),
        .body_b = handle_then(world, body[1], generation[1]),
        .user_data_a = user_data[0],
        .user_data_b = user_data[1],
        .shape_a = shape[0],
        .shape_b = shape[1],
    };
    return event;
}

pt_event *pt_world_add_event(pt_world_state *world, uint32_t type, uint32_t body_a, uint32_t body_b)
{
    const uint32_t *generations = world->bodies.slots.generations.items;
    const pt_body_record *records = world->bodies.records.items;
    return pt_world_add_past_event(
        world, type, (uint32_t[]){body_a, body_b}, (uint32_t[]){generations[body_a], generations[body_b]},
        (uint32_t[]){0, 0}, (uint64_t[]){records[body_a].settings.user_data, records[body_b].settings.user_data});
}

bool pt_world_reserve_contact_events(pt_world_state *world)
{
    pt_collision *collision = &world->collision;
    size_t reporting = 0;
    for (uint32_t i = 0; world->bodies.reporting_count && i < collision->active.count; ++i) {
        reporting += (collision->active.items[i].flags & PT_CONTACT_REPORTS) != 0;
    }
    return pt_reserve_more(&world->runtime->allocator, &collision->endings, collision->touching_count + reporting) &&
           pt_world_reserve_events(world, collision->endings.count + 2 * reporting);
}

static void report_endings(pt_world_state *world)
{
    for (uint32_t i = 0; i < world->collision.endings.count; ++i) {
        const pt_contact_ending *ending = &world->collision.endings.items[i];
        pt_event *event = pt_world_add_past_event(world, PT_EVENT_CONTACT_END, ending->body, ending->body_generation,
                                                  ending->shape, ending->user_data);
        event->source = pt_handle_make(world->owner, PT_KIND_CONTACT, ending->contact, ending->contact_generation);
        pt_vec3_store(event->point, ending->point);
        pt_vec3_store(event->normal, ending->normal);
    }
    world->collision.endings.count = 0;
}

typedef struct touch {
    vec3s from_b; /* The centre of pressure, or with no impulse the deepest point. */
    float separation, impulse, approach_speed;
} touch;

static touch sum_up(const pt_contact_record *contact)
{
    touch sum = {.separation = FLT_MAX};
    vec3s weighted = PT_VEC3_ZERO;
    for (uint32_t i = 0; i < contact->point_count; ++i) {
        const pt_point_load *load = pt_contact_load(contact, i);
        if (load->separation < sum.separation) {
            sum.separation = load->separation;
            sum.from_b = pt_contact_anchor(contact, i)->from_b;
        }
        if (load->impulse > 0) {
            sum.impulse += load->impulse;
            sum.approach_speed = pt_max(sum.approach_speed, load->approach_speed);
            weighted = pt_add_scaled(weighted, pt_contact_anchor(contact, i)->from_b, load->impulse);
        }
    }
    sum.from_b = sum.impulse > 0 ? glms_vec3_divs(weighted, sum.impulse) : sum.from_b;
    return sum;
}

static void report_touch(pt_world_state *world, uint32_t type, const pt_active_contact *active, const touch *sum)
{
    const pt_contact_record *contact = pt_contact_at(&world->collision, active->contact);
    pt_event *event = pt_world_add_event(world, type, active->body[0], active->body[1]);
    event->source = pt_world_handle(world, PT_KIND_CONTACT, active->contact);
    event->shape_a = contact->shape[0];
    event->shape_b = contact->shape[1];
    pt_vec3_store(event->point, glms_vec3_add(world->bodies.motions.items[active->body[1]].center, sum->from_b));
    pt_vec3_store(event->normal, contact->normal);
    event->approach_speed = sum->approach_speed;
    event->impulse = sum->impulse;
}

static bool is_hit(const pt_bodies *bodies, uint32_t body, float approach_speed)
{
    const pt_body_settings *settings = &bodies->records.items[body].settings;
    return settings->report_contacts && approach_speed > settings->hit_threshold;
}

static void report_contact(pt_world_state *world, const pt_active_contact *active)
{
    pt_contact_record *contact = pt_contact_at(&world->collision, active->contact);
    const touch sum = sum_up(contact);
    if (!(contact->flags & PT_CONTACT_TOUCHING)) {
        if (sum.impulse > 0 || sum.separation < 0) {
            pt_collision_begin_touch(&world->collision, active->contact);
            report_touch(world, PT_EVENT_CONTACT_BEGIN, active, &sum);
        }
    } else if (sum.impulse == 0 && sum.separation > PARTING_GAP * world->settings.units_per_metre) {
        pt_collision_end_touch(&world->collision, active->contact);
    }
    /* One impact can take two steps to stop a body. */
    const bool hit = is_hit(&world->bodies, active->body[0], sum.approach_speed) ||
                     is_hit(&world->bodies, active->body[1], sum.approach_speed);
    if (hit && !contact->was_hit) {
        report_touch(world, PT_EVENT_CONTACT_HIT, active, &sum);
    }
    contact->was_hit = hit;
}

void pt_world_report_contacts(pt_world_state *world)
{
    /* A touch that the last calls ended comes before any that takes its place. */
    report_endings(world);
    for (uint32_t i = 0; world->bodies.reporting_count && i < world->collision.active.count; ++i) {
        if (world->collision.active.items[i].flags & PT_CONTACT_REPORTS) {
            report_contact(world, &world->collision.active.items[i]);
        }
    }
    report_endings(world);
}
