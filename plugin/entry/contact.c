#include "bodies/settings.h"
#include "entry/context.h"
#include "replication/replicator.h"

typedef struct listing {
    const pt_world_state *world;
    pt_contact *contacts;
    uint32_t capacity, count;
} listing;

static void add_contact(listing *list, uint32_t contact)
{
    if (list->contacts && list->count < list->capacity) {
        list->contacts[list->count] = pt_world_handle(list->world, PT_KIND_CONTACT, contact);
    }
    ++list->count;
}

static void add_contacts_of_pair(listing *list, uint32_t pair)
{
    const pt_collision *collision = &list->world->collision;
    for (uint32_t contact = pt_pair_at(collision, pair)->first_contact; contact != PT_NONE;
         contact = pt_contact_at(collision, contact)->next) {
        add_contact(list, contact);
    }
}

static pt_result list_pairs(pt_context *context, pt_world handle, pt_pair *pairs, uint32_t capacity, uint32_t *count)
{
    PT_WORLD_CALL(context, handle);
    return pt_list_members(call, world, PT_KIND_PAIR, pairs, capacity, count);
}

static pt_result list_contacts(pt_context *context, pt_world handle, uint32_t which, pt_contact *contacts,
                               uint32_t capacity, uint32_t *count)
{
    PT_WORLD_CALL(context, handle);
    PT_NEED(count);
    if (which > PT_CONTACTS_SWEPT) {
        return pt_fail(&call->error, PT_ERROR_ARGUMENT, "which is %u; it must be a PT_CONTACTS_ value", which);
    }
    if (which == PT_CONTACTS_ALL) {
        return pt_list_members(call, world, PT_KIND_CONTACT, contacts, capacity, count);
    }
    listing list = {world, contacts, capacity, 0};
    for (uint32_t i = 0; i < world->collision.active.count; ++i) {
        const pt_active_contact *active = &world->collision.active.items[i];
        if (((active->flags & PT_CONTACT_SWEPT) != 0) == (which == PT_CONTACTS_SWEPT)) {
            add_contact(&list, active->contact);
        }
    }
    *count = list.count;
    return PT_OK;
}

static pt_result list_of_body(pt_context *context, pt_body body, pt_contact *contacts, uint32_t capacity,
                              uint32_t *count)
{
    PT_CALL(context);
    pt_world_state *world = NULL;
    PT_TRY(pt_find_member(call, PT_KIND_BODY, body, &world));
    PT_NEED(count);
    listing list = {world, contacts, capacity, 0};
    PT_EACH_END (end, &world->collision.pairs, pt_handle_slot(body)) {
        add_contacts_of_pair(&list, end / 2);
    }
    *count = list.count;
    return PT_OK;
}

static pt_result get_pair(pt_context *context, pt_pair handle, pt_pair_info *info)
{
    PT_CALL(context);
    pt_world_state *world = NULL;
    PT_TRY(pt_find_member(call, PT_KIND_PAIR, handle, &world));
    const uint32_t pair = pt_handle_slot(handle), *bodies = world->collision.pairs.links.items[pair].node;
    listing list = {.world = world};
    add_contacts_of_pair(&list, pair);
    const pt_pair_info ours = {
        .contact_count = list.count,
        .body_a = pt_world_handle(world, PT_KIND_BODY, bodies[0]),
        .body_b = pt_world_handle(world, PT_KIND_BODY, bodies[1]),
        .created_epoch = pt_pair_at(&world->collision, pair)->created_epoch,
        .last_epoch = pt_pair_last_epoch(&world->collision, pair),
    };
    return pt_struct_export("info", info, &ours, sizeof ours, &call->error);
}

/* A detached contact is placed by whichever body it still has. */
static vec3s center_of_b(const pt_bodies *bodies, const uint32_t slots[2], const pt_contact_record *contact)
{
    return slots[1] != PT_NONE   ? bodies->motions.items[slots[1]].center
           : slots[0] != PT_NONE ? glms_vec3_add(bodies->motions.items[slots[0]].center, contact->a_to_b)
                                 : PT_VEC3_ZERO;
}

/* Friction is solved for the whole contact, and shared out as the points share the load. */
static void describe_points(const pt_contact_record *contact, vec3s center, pt_contact_point *points)
{
    float total = 0;
    for (uint32_t i = 0; i < contact->point_count; ++i) {
        total += pt_contact_load(contact, i)->impulse;
    }
    for (uint32_t i = 0; i < contact->point_count; ++i) {
        const pt_point_load *load = pt_contact_load(contact, i);
        pt_vec3_store(points[i].position, glms_vec3_add(center, pt_contact_anchor(contact, i)->from_b));
        points[i].separation = load->separation;
        points[i].normal_impulse = load->impulse;
        pt_vec3_store(points[i].friction_impulse,
                      glms_vec3_scale(contact->friction_impulse, total > 0 ? load->impulse / total : 0));
    }
}

static pt_result get_contact(pt_context *context, pt_contact handle, pt_contact_info *info)
{
    PT_CALL(context);
    pt_world_state *world = NULL;
    PT_TRY(pt_find_member(call, PT_KIND_CONTACT, handle, &world));
    const pt_contact_record *contact = pt_contact_at(&world->collision, pt_handle_slot(handle));
    const uint32_t *bodies = world->collision.pairs.links.items[contact->pair].node;
    const bool active = contact->active_index != PT_NONE;
    pt_contact_info ours = {
        .point_count = contact->point_count,
        .pair = pt_world_handle(world, PT_KIND_PAIR, contact->pair),
        .body_a = pt_world_handle(world, PT_KIND_BODY, bodies[0]),
        .body_b = pt_world_handle(world, PT_KIND_BODY, bodies[1]),
        .shape_a = contact->shape[0],
        .shape_b = contact->shape[1],
        .sub_shape = contact->sub_shape,
        .sleeping = !active && bodies[0] != PT_NONE && bodies[1] != PT_NONE,
        .swept = active && contact->flags & PT_CONTACT_SWEPT,
        .created_epoch = contact->created_epoch,
        .last_epoch = pt_contact_last_epoch(&world->collision, contact),
    };
    pt_vec3_store(ours.normal, contact->normal);
    describe_points(contact, center_of_b(&world->bodies, bodies, contact), ours.points);
    return pt_struct_export("info", info, &ours, sizeof ours, &call->error);
}

static pt_result clear(pt_context *context, pt_world handle)
{
    PT_WORLD_CALL(context, handle);
    pt_world_clear_contacts(world);
    pt_record(world, PT_DID_CLEAR_CONTACTS, handle, NULL, 0);
    return PT_OK;
}

static pt_result check_points(pt_call *call, const pt_world_state *world, const pt_host_contact *contact)
{
    if (contact->point_count < 1 || contact->point_count > PT_MAX_CONTACT_POINTS) {
        return pt_fail(&call->error, PT_ERROR_ARGUMENT, "point_count is %u; it must be from 1 to %u",
                       contact->point_count, PT_MAX_CONTACT_POINTS);
    }
    const vec3s center = world->bodies.motions.items[pt_handle_slot(contact->body)].center;
    for (uint32_t i = 0; i < contact->point_count; ++i) {
        const vec3s offset = glms_vec3_sub(pt_vec3_load(contact->points[i].position), center);
        PT_TRY(pt_check_numbers(call, "a position's offset from the body", offset.raw, 3, PT_MAX_SIZE));
        PT_TRY(pt_check_numbers(call, "separation", &contact->points[i].separation, 1, PT_MAX_SIZE));
    }
    return PT_OK;
}

static pt_result check_host_contact(pt_call *call, const pt_world_state *world, const pt_host_contact *contact)
{
    PT_TRY(pt_check_member(call, world, PT_KIND_BODY, contact->body));
    PT_TRY(contact->other ? pt_check_member(call, world, PT_KIND_BODY, contact->other) : PT_OK);
    PT_TRY(pt_check_numbers(call, "normal", contact->normal, 3, PT_MAX_DISTANCE));
    PT_TRY(pt_check_numbers(call, "surface_velocity", contact->surface_velocity, 3, PT_MAX_SPEED));
    const char *fault = contact->other == contact->body                             ? "other is the body itself"
                        : glms_vec3_norm(pt_vec3_load(contact->normal)) < 1e-3F     ? "normal is zero"
                        : !(contact->friction >= 0 && contact->friction <= 1000)    ? "friction must be from 0 to 1000"
                        : !(contact->restitution >= 0 && contact->restitution <= 1) ? "restitution must be from 0 to 1"
                                                                                    : NULL;
    return fault ? pt_fail(&call->error, PT_ERROR_ARGUMENT, "%s", fault) : check_points(call, world, contact);
}

static pt_result supply(pt_context *context, pt_world handle, const pt_host_contact *contacts, uint32_t count)
{
    PT_WORLD_CALL(context, handle);
    if (count > PT_MAX_SLOTS / 2 - world->supplied.count) {
        return pt_fail(&call->error, PT_ERROR_LIMIT, "a step takes at most %u supplied contacts", PT_MAX_SLOTS / 2);
    }
    for (uint32_t i = 0; i < count; ++i) {
        PT_NEED(contacts);
        PT_TRY_AT("contacts", i, check_host_contact(call, world, &contacts[i]));
    }
    if (!pt_world_supply_contacts(world, contacts, count)) {
        return pt_fail_memory(&call->error);
    }
    for (uint32_t i = 0; i < count; ++i) {
        pt_record(world, PT_DID_SUPPLY_CONTACT, contacts[i].body, &contacts[i], sizeof *contacts);
    }
    return PT_OK;
}

static pt_result supplied_impulses(pt_context *context, pt_world handle, pt_host_impulse *impulses, uint32_t capacity,
                                   uint32_t *count)
{
    PT_WORLD_CALL(context, handle);
    return pt_export_array(call, &world->supplied_impulses.any, sizeof *impulses, impulses, capacity, count);
}

const pt_contact_api pt_contact_table = {
    .struct_size = sizeof pt_contact_table,
    .list_pairs = list_pairs,
    .list = list_contacts,
    .list_of_body = list_of_body,
    .get_pair = get_pair,
    .get = get_contact,
    .clear = clear,
    .supply = supply,
    .supplied_impulses = supplied_impulses,
};
