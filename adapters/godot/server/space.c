/* A space is a world. */
#include "server/objects.h"

gd_rid gd_space_create(void)
{
    gd_space *space = gd_register(GD_KIND_SPACE, sizeof *space);
    pt_world_settings settings;
    PT(world.defaults, 1, &settings, sizeof settings);
    settings.mask_rule = PT_MASKS_ONE_WAY;
    PT(world.create, &settings, &space->world);
    PT(body.shape_defaults, space->world, &space->shape_defaults, sizeof space->shape_defaults);
    PT(query.move_defaults, space->world, &space->move_defaults, sizeof space->move_defaults);
    space->parameters[GD_SPACE_PARAM_BODY_LINEAR_VELOCITY_SLEEP_THRESHOLD] = settings.sleep_speed;
    space->parameters[GD_SPACE_PARAM_BODY_TIME_TO_SLEEP] = settings.sleep_time;
    space->step = gd_tick_length();
    space->surroundings = gd_area_new();
    space->surroundings->area->surrounds = space;
    gd_space_take_surroundings(space);
    return space->header.rid;
}

void gd_space_free(gd_space *space)
{
    const gd_bodies *members = &space->sets[GD_MEMBERS];
    while (members->count) {
        gd_body_set_space(members->items[members->count - 1], 0);
    }
    gd_space_set_active(space, false);
    gd_body_free(space->surroundings);
    if (space->direct_state) {
        gd.object_destroy(space->direct_state->object);
    }
    PT(world.destroy, space->world);
    for (uint32_t set = 0; set < GD_SETS; ++set) {
        free(space->sets[set].items);
    }
    free(space->moved.items);
    free(space->broken.items);
    free(space->moved_handles.items);
    free(space->moved_states.items);
    free(space->events.items);
    pt_index_free(&space->by_handle);
    gd_unregister(&space->header);
}

void gd_space_set_param(gd_space *space, int64_t parameter, float value)
{
    const char *field = parameter == GD_SPACE_PARAM_BODY_LINEAR_VELOCITY_SLEEP_THRESHOLD ? "sleep_speed"
                        : parameter == GD_SPACE_PARAM_BODY_TIME_TO_SLEEP                 ? "sleep_time"
                                                                                         : NULL;
    if (gd_check_index(parameter, GD_COUNT_OF(space->parameters), "space parameter") &&
        (!field || PT(fields.set, space->world, &(pt_setting){field, {value}}, 1))) {
        space->parameters[parameter] = value;
    }
}

float gd_space_get_param(gd_space *space, int64_t parameter)
{
    return gd_check_index(parameter, GD_COUNT_OF(space->parameters), "space parameter") ? space->parameters[parameter]
                                                                                        : 0;
}

gd_object *gd_space_get_direct_state(gd_space *space)
{
    if (!space->direct_state) {
        space->direct_state = gd_instantiate(&gd_space_state_class);
        space->direct_state->data = space;
    }
    return space->direct_state->object;
}

static uint32_t hash_of(pt_body handle)
{
    return (uint32_t)(handle * 0x9E3779B97F4A7C15U >> 32U);
}

void gd_body_set_handle(gd_body *body, pt_body handle)
{
    const uint32_t slot = (uint32_t)body->header.rid + 1;
    if (body->handle) {
        pt_index_remove(&body->space->by_handle, hash_of(body->handle), slot);
    }
    body->handle = handle;
    body->net_id = 0;
    ++body->space->arrivals;
    gd_need_memory(!handle || pt_index_add(&body->space->by_handle, hash_of(handle), slot));
}

gd_body *gd_space_body(const gd_space *space, pt_body handle)
{
    for (uint32_t cursor = 0, slot = 0; (slot = pt_index_next(&space->by_handle, hash_of(handle), &cursor));) {
        gd_body *body = (gd_body *)gd_object_in(slot - 1);
        if (body->handle == handle) {
            return body;
        }
    }
    return NULL;
}

bool gd_any_space_is_busy(void)
{
    uint32_t cursor = 0;
    const gd_header *object = NULL;
    do {
        object = gd_next_object(&cursor);
    } while (object && !(object->kind == GD_KIND_SPACE && ((const gd_space *)object)->busy));
    return object;
}

void gd_space_commit(gd_space *space)
{
    const gd_bodies *stale = &space->sets[GD_STALE];
    while (stale->count) {
        gd_body_commit(stale->items[stale->count - 1]);
    }
}

void gd_space_queue(gd_body *body)
{
    if (!body->queued) {
        body->queued = true;
        GD_APPEND(body->space->moved, body->header.rid);
    }
}

static void read_events(gd_space *space)
{
    GD_FETCH(space->events, world.events, space->world)
    GD_EACH (event, space->events) {
        gd_joint *joint = event->type == PT_EVENT_JOINT_BROKE ? gd_find(event->user_data, GD_KIND_JOINT) : NULL;
        if (event->type == PT_EVENT_SENSOR_ENTER || event->type == PT_EVENT_SENSOR_EXIT) {
            gd_area_note(event);
        } else if (joint && !joint->broken) {
            gd_joint_withdraw(joint);
            joint->broken = true;
            joint->breaking_force = gd_vec3(event->force);
            joint->breaking_torque = gd_vec3(event->torque);
            GD_APPEND(space->broken, joint->header.rid);
        }
    }
}

/* Contacts come first, because Godot reports them with the velocities that the bodies met at. */
static void read_bodies(gd_space *space)
{
    GD_EACH (each, space->sets[GD_REPORTERS]) {
        if (!(*each)->sleeping || !gd_body_sleeps(*each)) {
            gd_body_gather_contacts(*each);
            gd_space_queue(*each);
        }
    }
    const uint32_t most = space->sets[GD_MEMBERS].count;
    uint32_t count = 0;
    GD_RESERVE(space->moved_handles, most);
    GD_RESERVE(space->moved_states, most);
    PT(body.moved, space->world, space->moved_handles.items, space->moved_states.items, most, &count);
    for (uint32_t i = 0; i < count; ++i) {
        gd_body *body = gd_space_body(space, space->moved_handles.items[i]);
        gd_body_take_state(body, &space->moved_states.items[i]);
        gd_space_queue(body);
    }
}

void gd_space_step(gd_space *space, float step)
{
    space->step = step > 0 ? step : space->step;
    gd_space_commit(space);
    gd_joints_commit();
    gd_space_push_bodies(space);
    if (PT(world.step, space->world, step)) {
        read_events(space);
        read_bodies(space);
    }
}

static void report_areas(gd_space *space)
{
    gd_rids areas = {0};
    GD_EACH (area, space->sets[GD_AREAS]) {
        if ((*area)->area->overlaps.count) {
            GD_APPEND(areas, (*area)->header.rid);
        }
    }
    space->overlaps_changed = false;
    GD_EACH (rid, areas) {
        gd_area_report(*rid);
    }
    free(areas.items);
}

/* A callback may add or free anything but the space, so each object is found by its RID when its turn comes. */
void gd_space_flush(gd_space *space)
{
    space->busy = true;
    for (uint32_t i = 0; i < space->moved.count; ++i) {
        gd_body *body = gd_find(space->moved.items[i], GD_KIND_BODY);
        if (body && body->queued && body->space == space) {
            body->queued = false;
            gd_body_report(body);
        }
    }
    if (space->overlaps_changed) {
        report_areas(space);
    }
    for (uint32_t i = 0; i < space->broken.count; ++i) {
        gd_joint *joint = gd_find(space->broken.items[i], GD_KIND_JOINT);
        if (joint) {
            gd_on_joint_broke(joint);
        }
    }
    space->moved.count = space->broken.count = 0;
    space->busy = false;
}
