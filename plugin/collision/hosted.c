#include "collision/hosted.h"

#include "collision/records.h"

static bool is_usable(const pt_bodies *bodies, const pt_supplied *item)
{
    for (int side = 0; side < 2; ++side) {
        if (bodies->slots.generations.items[item->body[side]] != item->generation[side] ||
            !bodies->records.items[item->body[side]].settings.enabled) {
            return false;
        }
    }
    return pt_body_is(bodies, item->body[0], PT_MARK_DYNAMIC) || pt_body_is(bodies, item->body[1], PT_MARK_DYNAMIC);
}

static uint32_t find_or_make_pair(pt_collision *collision, const uint32_t body[2])
{
    /* The world's own body may have thousands of pairs, so look among a dynamic body's. */
    const uint32_t side = pt_body_is(collision->bodies, body[1], PT_MARK_DYNAMIC);
    PT_EACH_END (end, &collision->pairs, body[side]) {
        if (end % 2 == side && pt_graph_other(&collision->pairs, end) == body[1 - side] &&
            pt_pair_at(collision, end / 2)->hosted) {
            return end / 2;
        }
    }
    const uint32_t pair = pt_graph_link(&collision->pairs, body[0], body[1]);
    *pt_pair_at(collision, pair) = (pt_pair_record){
        .created_epoch = *collision->epoch, .first_contact = PT_NONE, .awake_index = PT_NONE, .hosted = true};
    pt_pair_disturb(collision, pair);
    return pair;
}

/* Contacts that share an id are taken oldest first, so a host may leave every id at 0. */
static uint32_t find_contact(const pt_collision *collision, uint32_t pair, uint32_t id)
{
    uint32_t oldest = PT_NONE;
    PT_EACH_CONTACT (contact, collision, pair) {
        const pt_contact_record *record = pt_contact_at(collision, contact);
        oldest = record->sub_shape == id && !(record->flags & PT_CONTACT_SEEN) ? contact : oldest;
    }
    return oldest;
}

static pt_touch make_touch(const pt_bodies *bodies, const pt_supplied *item, uint32_t pair)
{
    const pt_host_contact *given = &item->given;
    const vec3s center = bodies->motions.items[item->body[1]].center;
    const vec3s normal = pt_unit_or(pt_vec3_load(given->normal), pt_vec3(0, 1, 0));
    const vec3s sliding = pt_vec3_load(given->surface_velocity);
    const bool reports = (bodies->marks.items[item->body[0]] | bodies->marks.items[item->body[1]]) & PT_MARK_REPORTS;
    pt_touch touch = {
        .manifold = {.normal = normal, .count = given->point_count},
        .a_to_b = glms_vec3_sub(center, bodies->motions.items[item->body[0]].center),
        .surface_velocity = sliding,
        .friction = given->friction,
        .restitution = given->restitution,
        .pair = pair,
        .sub_shape = given->id,
        .flags = (reports ? PT_CONTACT_REPORTS : 0) | (glms_vec3_eq(sliding, 0) ? 0 : PT_CONTACT_CONVEYS),
    };
    for (uint32_t i = 0; i < given->point_count; ++i) {
        touch.manifold.points[i] = (pt_manifold_point){glms_vec3_sub(pt_vec3_load(given->points[i].position), center),
                                                       given->points[i].separation, i};
    }
    return touch;
}

static bool has_awake_body(const pt_collision *collision, const uint32_t body[2])
{
    return pt_body_is(collision->bodies, body[0], PT_MARK_AWAKE) ||
           pt_body_is(collision->bodies, body[1], PT_MARK_AWAKE);
}

/* Whether a sleeper should notice it. */
static bool is_news(const pt_collision *collision, const pt_contact_record *kept, const pt_touch *touch)
{
    const float moved = fabsf(pt_contact_load(kept, 0)->separation - touch->manifold.points[0].separation);
    return moved > collision->settings->point_match_distance || touch->flags & PT_CONTACT_CONVEYS;
}

static uint32_t take(pt_collision *collision, const pt_supplied *item)
{
    const uint32_t pair = find_or_make_pair(collision, item->body);
    const pt_touch touch = make_touch(collision->bodies, item, pair);
    const uint32_t kept = find_contact(collision, pair, touch.sub_shape);
    if (kept == PT_NONE) {
        pt_contact_create(collision, &touch);
    } else if (has_awake_body(collision, item->body) || is_news(collision, pt_contact_at(collision, kept), &touch)) {
        collision->active_changed |= pt_contact_update(collision, pt_contact_at(collision, kept), &touch);
    } else {
        return kept;
    }
    for (int side = 0; side < 2; ++side) {
        pt_wake_if_dynamic(collision, item->body[side]);
    }
    return kept == PT_NONE ? pt_pair_at(collision, pair)->first_contact : kept;
}

static void drop_unseen(pt_collision *collision, uint32_t pair)
{
    for (uint32_t contact = pt_pair_at(collision, pair)->first_contact, next = 0; contact != PT_NONE; contact = next) {
        next = pt_contact_at(collision, contact)->next;
        if (!(pt_contact_at(collision, contact)->flags & PT_CONTACT_SEEN)) {
            pt_contact_free(collision, contact);
        }
    }
    if (pt_pair_at(collision, pair)->first_contact == PT_NONE) {
        pt_pair_free(collision, pair);
    }
}

bool pt_collision_take_supplied(pt_collision *collision, pt_supplied *list, uint32_t count)
{
    if (count && (!pt_pairs_reserve(collision, count) || !pt_contacts_reserve(collision, count))) {
        return false;
    }
    const pt_bodies *bodies = collision->bodies;
    const uint32_t seen_awake = bodies->awake.count;
    for (uint32_t i = 0; i < count; ++i) {
        list[i].contact = is_usable(bodies, &list[i]) ? take(collision, &list[i]) : PT_NONE;
        if (list[i].contact != PT_NONE) {
            pt_contact_at(collision, list[i].contact)->flags |= PT_CONTACT_SEEN;
        }
    }
    for (uint32_t i = 0; i < seen_awake; ++i) {
        const uint32_t body = bodies->awake.items[i];
        uint32_t end = pt_body_is(bodies, body, PT_MARK_DYNAMIC) ? collision->pairs.first_end.items[body] : PT_NONE;
        for (uint32_t next = 0; end != PT_NONE; end = next) {
            next = pt_graph_next(&collision->pairs, end);
            if (pt_pair_at(collision, end / 2)->hosted) {
                drop_unseen(collision, end / 2);
            }
        }
    }
    for (uint32_t i = 0; i < count; ++i) {
        if (list[i].contact != PT_NONE) {
            pt_contact_at(collision, list[i].contact)->flags &= ~PT_CONTACT_SEEN;
        }
    }
    return true;
}
