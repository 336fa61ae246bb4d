/* An area is a sensor. It keeps its overlaps, and at a flush tells its monitors how they differ from what they know. */
#include "server/objects.h"

gd_body *gd_area_new(void)
{
    gd_body *body = gd_body_new();
    body->mode = GD_BODY_MODE_STATIC;
    body->pickable = false;
    body->area = gd_allocate(1, sizeof *body->area);
    gd_variant *parameters = body->area->parameters;
    for (size_t i = 0; i < GD_COUNT_OF(body->area->parameters); ++i) {
        parameters[i] = gd_from_int(0);
    }
    parameters[GD_AREA_PARAM_GRAVITY] = gd_from_float(9.8);
    parameters[GD_AREA_PARAM_GRAVITY_VECTOR] = gd_from_vec3((vec3s){{0, -1, 0}});
    parameters[GD_AREA_PARAM_GRAVITY_IS_POINT] = gd_from_bool(false);
    parameters[GD_AREA_PARAM_GRAVITY_POINT_UNIT_DISTANCE] = gd_from_float(0);
    parameters[GD_AREA_PARAM_LINEAR_DAMP] = parameters[GD_AREA_PARAM_ANGULAR_DAMP] = gd_from_float(0.1);
    parameters[GD_AREA_PARAM_WIND_SOURCE] = parameters[GD_AREA_PARAM_WIND_DIRECTION] = gd_from_vec3(GD_ZERO);
    return body;
}

gd_rid gd_area_create(void)
{
    return gd_area_new()->header.rid;
}

void gd_area_free(gd_area *area)
{
    if (area) {
        for (size_t i = 0; i < GD_COUNT_OF(area->parameters); ++i) {
            gd_release(&area->parameters[i]);
        }
        gd_release(&area->monitors[0]);
        gd_release(&area->monitors[1]);
        free(area->overlaps.items);
        free(area);
    }
}

void gd_area_set_param(gd_body *body, int64_t parameter, const gd_variant *value)
{
    if (!gd_check_index(parameter, GD_COUNT_OF(body->area->parameters), "area parameter")) {
        return;
    }
    gd_assign(&body->area->parameters[parameter], value);
    gd_body_change(body);
    if (body->area->surrounds) {
        gd_space_take_surroundings(body->area->surrounds);
    }
}

gd_variant gd_area_get_param(gd_body *body, int64_t parameter)
{
    return gd_check_index(parameter, GD_COUNT_OF(body->area->parameters), "area parameter")
               ? gd_copy(&body->area->parameters[parameter])
               : GD_NIL;
}

bool gd_area_senses(const gd_body *body)
{
    return !gd_is_nil(&body->area->monitors[0]) || !gd_is_nil(&body->area->monitors[1]) || gd_area_overrides(body);
}

static void review_overlaps(const gd_body *body)
{
    if (body->space) {
        body->space->overlaps_changed = true;
    }
}

void gd_area_set_monitorable(gd_body *body, bool monitorable)
{
    body->area->monitorable = monitorable;
    review_overlaps(body);
}

static void set_monitor(gd_body *body, bool of_areas, const gd_callable *callable)
{
    gd_keep_callable(&body->area->monitors[of_areas], callable);
    GD_EACH (overlap, body->area->overlaps) {
        overlap->reported &= overlap->of_area != of_areas;
    }
    gd_body_change(body);
    review_overlaps(body);
}

void gd_area_set_monitor_callback(gd_body *body, const gd_callable *callable)
{
    set_monitor(body, false, callable);
}

void gd_area_set_area_monitor_callback(gd_body *body, const gd_callable *callable)
{
    set_monitor(body, true, callable);
}

void gd_area_forget_overlaps(gd_body *body)
{
    body->area->overlaps.count = 0;
}

void gd_area_note(const pt_event *event)
{
    gd_body *body = gd_find(event->user_data_a, GD_KIND_BODY);
    const gd_body *other = gd_find(event->user_data_b, GD_KIND_BODY);
    if (!body || body->handle != event->body_a) {
        return;
    }
    review_overlaps(body);
    /* A replay may report an entry again. */
    const bool enters = event->type == PT_EVENT_SENSOR_ENTER;
    bool known = false;
    for (uint32_t i = 0; i < body->area->overlaps.count && (!enters || body->space->driver); ++i) {
        gd_overlap *overlap = &body->area->overlaps.items[i];
        if (overlap->handle == event->body_b && overlap->places[0] == event->shape_a &&
            overlap->places[1] == event->shape_b) {
            overlap->ended = !enters;
            known = true;
        }
    }
    if (enters && other && !known) {
        GD_APPEND(body->area->overlaps, (gd_overlap){.other = event->user_data_b,
                                                     .handle = event->body_b,
                                                     .places = {event->shape_a, event->shape_b},
                                                     .of_area = other->area});
    }
}

typedef PT_LIST(gd_overlap) overlap_list;

static void review(const gd_body *body, gd_overlap *overlap, overlap_list *entries, overlap_list *exits)
{
    const gd_body *other = gd_find(overlap->other, GD_KIND_BODY);
    gd_overlap now = *overlap;
    now.reported = !overlap->ended && other && other->handle == overlap->handle &&
                   (!other->area || other->area->monitorable) && !gd_is_nil(&body->area->monitors[overlap->of_area]);
    if (now.reported) {
        now.other_id = other->instance_id;
        now.shapes[0] = gd_shape_number(body, overlap->places[0]);
        now.shapes[1] = gd_shape_number(other, overlap->places[1]);
    }
    const bool renumbered = now.shapes[0] != overlap->shapes[0] || now.shapes[1] != overlap->shapes[1];
    if (overlap->reported && (!now.reported || renumbered)) {
        GD_APPEND(*exits, *overlap);
    }
    if (now.reported && (!overlap->reported || renumbered)) {
        GD_APPEND(*entries, now);
    }
    *overlap = now;
}

/* A monitor may change or free the area, so each message finds it anew. */
static void tell(gd_rid rid, int64_t status, overlap_list *changes)
{
    GD_EACH (change, *changes) {
        const gd_body *body = gd_find(rid, GD_KIND_BODY);
        const gd_variant args[] = {gd_from_int(status), gd_from_rid(change->other),
                                   gd_from_int((int64_t)change->other_id), gd_from_int(change->shapes[1]),
                                   gd_from_int(change->shapes[0])};
        if (body && body->space) {
            gd_call_back(&body->area->monitors[change->of_area],
                         GD_ARGUMENTS(&args[0], &args[1], &args[2], &args[3], &args[4]));
        }
    }
    free(changes->items);
}

void gd_area_report(gd_rid rid)
{
    const gd_body *body = gd_find(rid, GD_KIND_BODY);
    if (!body) {
        return;
    }
    overlap_list entries = {0}, exits = {0};
    uint32_t kept = 0;
    GD_EACH (overlap, body->area->overlaps) {
        /* What passed right through since the last flush enters now, and exits at the next. */
        const bool fleeting = overlap->ended && !overlap->reviewed;
        overlap->ended &= !fleeting;
        overlap->reviewed = true;
        review(body, overlap, &entries, &exits);
        if (!overlap->ended) {
            overlap->ended = fleeting;
            body->area->overlaps.items[kept++] = *overlap;
        }
        if (fleeting) {
            review_overlaps(body);
        }
    }
    body->area->overlaps.count = kept;
    /* Entries first, so that a body that goes from one of the area's shapes to another never leaves the area. */
    tell(rid, GD_AREA_BODY_ADDED, &entries);
    tell(rid, GD_AREA_BODY_REMOVED, &exits);
}
