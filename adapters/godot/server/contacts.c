/* The contacts that a body reports, and those that the debug view shows. */
#include "server/objects.h"

/* The plugin also keeps points that are only near. */
#define TOUCHING_GAP 1e-3F

typedef PT_LIST(pt_contact) contact_list;

static bool touches(const pt_contact_point *point)
{
    return point->separation < TOUCHING_GAP || point->normal_impulse > 0;
}

/* Past the body's limit, the deepest are kept. */
static void keep(gd_body *body, const gd_contact *contact)
{
    if (body->contacts.count < body->max_contacts) {
        GD_APPEND(body->contacts, *contact);
        return;
    }
    gd_contact *shallowest = body->contacts.items;
    GD_EACH (each, body->contacts) {
        shallowest = each->separation > shallowest->separation ? each : shallowest;
    }
    if (contact->separation < shallowest->separation) {
        *shallowest = *contact;
    }
}

static void add_points(gd_body *body, const pt_contact_info *info)
{
    const bool is_b = info->body_b == body->handle;
    gd_body *other = gd_space_body(body->space, is_b ? info->body_a : info->body_b);
    const float sign = is_b ? 1 : -1;
    const vec3s normal = glms_vec3_scale(gd_vec3(info->normal), sign);
    for (const pt_contact_point *point = info->points; other && point < info->points + info->point_count; ++point) {
        const vec3s middle = gd_vec3(point->position);
        if (touches(point)) {
            keep(body, &(gd_contact){
                           .position = gd_add_scaled(middle, normal, point->separation / 2),
                           .normal = normal,
                           .impulse = gd_add_scaled(glms_vec3_scale(normal, point->normal_impulse),
                                                    gd_vec3(point->friction_impulse), sign),
                           .velocity = gd_body_velocity_at(body, middle),
                           .other_position = gd_add_scaled(middle, normal, -point->separation / 2),
                           .other_velocity = gd_body_velocity_at(other, middle),
                           .other = other->header.rid,
                           .other_id = other->instance_id,
                           .shape = gd_shape_number(body, is_b ? info->shape_b : info->shape_a),
                           .other_shape = gd_shape_number(other, is_b ? info->shape_a : info->shape_b),
                           .separation = point->separation,
                       });
        }
    }
}

void gd_body_gather_contacts(gd_body *body)
{
    contact_list contacts = {0};
    GD_RESERVE(contacts, 32);
    GD_FETCH(contacts, contact.list_of_body, body->handle)
    body->contacts.count = 0;
    GD_EACH (contact, contacts) {
        pt_contact_info info = {.struct_size = sizeof info};
        if (PT(contact.get, *contact, &info)) {
            add_points(body, &info);
        }
    }
    free(contacts.items);
}

int64_t gd_body_get_contact_count(gd_body *body)
{
    return body->max_contacts ? body->contacts.count : 0;
}

#define CONTACT_GETTER(type, name, member) \
    type gd_body_get_contact_##name(gd_body *body, int64_t index) \
    { \
        static const gd_contact none; \
        return (gd_check_index(index, body->contacts.count, "contact") ? &body->contacts.items[index] : &none) \
            ->member; \
    }
CONTACT_GETTER(vec3s, local_position, position)
CONTACT_GETTER(vec3s, local_normal, normal)
CONTACT_GETTER(vec3s, impulse, impulse)
CONTACT_GETTER(int64_t, local_shape, shape)
CONTACT_GETTER(vec3s, local_velocity_at_position, velocity)
CONTACT_GETTER(gd_rid, collider, other)
CONTACT_GETTER(vec3s, collider_position, other_position)
CONTACT_GETTER(int64_t, collider_id, other_id)
CONTACT_GETTER(int64_t, collider_shape, other_shape)
CONTACT_GETTER(vec3s, collider_velocity_at_position, other_velocity)

gd_object *gd_body_get_contact_collider_object(gd_body *body, int64_t index)
{
    return gd.object_get_instance_from_id(gd_body_get_contact_collider_id(body, index));
}

void gd_space_set_debug_contacts(gd_space *space, int64_t most)
{
    space->debug_contacts = most;
}

/* `points` may be NULL. */
static int64_t list_debug_points(gd_space *space, gd_packed *points)
{
    contact_list contacts = {0};
    GD_FETCH(contacts, contact.list, space->world, PT_CONTACTS_ALL)
    int64_t count = 0;
    for (uint32_t i = 0; i < contacts.count && count < space->debug_contacts; ++i) {
        pt_contact_info info = {.struct_size = sizeof info};
        PT(contact.get, contacts.items[i], &info);
        for (uint32_t k = 0; k < info.point_count && count < space->debug_contacts; ++k) {
            count += touches(&info.points[k]);
            if (points && touches(&info.points[k])) {
                gd_push_back(GD_TYPE(PACKED_VECTOR3_ARRAY), points, gd_from_vec3(gd_vec3(info.points[k].position)));
            }
        }
    }
    free(contacts.items);
    return count;
}

void gd_space_get_contacts(gd_space *space, gd_packed *points)
{
    list_debug_points(space, points);
}

int64_t gd_space_get_contact_count(gd_space *space)
{
    return list_debug_points(space, NULL);
}
