#include "bodies/mass.h"
#include "entry/parts.h"
#include "replication/replicator.h"
#include "world/bodies.h"

#include <string.h>

static pt_result export_defaults(pt_context *context, pt_world handle, const pt_field_table *table, void *host,
                                 uint32_t size)
{
    PT_WORLD_CALL(context, handle);
    return pt_export_defaults(call, table, world->settings.units_per_metre, host, size);
}

static pt_result defaults(pt_context *context, pt_world world, pt_body_settings *settings, uint32_t size)
{
    return export_defaults(context, world, &pt_body_fields, settings, size);
}

static pt_result shape_defaults(pt_context *context, pt_world world, pt_shape_settings *shape, uint32_t size)
{
    return export_defaults(context, world, &pt_shape_fields, shape, size);
}

static pt_result import_settings(pt_call *call, const pt_body_settings *host, pt_body_settings *ours)
{
    PT_TRY(pt_body_settings_import(host, ours, &call->error));
    if (host->struct_size >= offsetof(pt_body_settings, user_data) + sizeof host->user_data) {
        ours->user_data = host->user_data;
    }
    return PT_OK;
}

static pt_result create(pt_context *context, pt_world handle, const pt_body_settings *settings,
                        const pt_body_state *state, const pt_shape_settings *shapes, uint32_t shape_count,
                        pt_body *body)
{
    PT_WORLD_CALL(context, handle);
    PT_NEED(body);
    pt_body_settings ours;
    memset(&ours, 0, sizeof ours);
    ours.struct_size = sizeof ours;
    if (!settings || settings->struct_size < sizeof ours) {
        pt_fields_defaults(&pt_body_fields, world->settings.units_per_metre, &ours);
    }
    PT_TRY(settings ? import_settings(call, settings, &ours) : PT_OK);
    pt_body_state start = {.rotation = {0, 0, 0, 1}};
    PT_TRY(state ? pt_body_state_import(state, &start, &call->error) : PT_OK);
    if (pt_slots_live(&world->bodies.slots) == PT_MAX_SLOTS) {
        return pt_fail(&call->error, PT_ERROR_LIMIT, "a world holds at most %u bodies", PT_MAX_SLOTS - 1);
    }
    pt_part_list parts;
    PT_TRY(pt_import_parts(call, world, ours.type, shapes, shape_count, &parts));
    uint32_t slot = 0;
    const bool created = pt_world_create_body(world, &ours, &start, parts.items, parts.count, &slot);
    pt_release_parts(call, &parts);
    if (!created) {
        return pt_fail_memory(&call->error);
    }
    *body = pt_world_handle(world, PT_KIND_BODY, slot);
    if (world->replicator) {
        const pt_made_body made = {world->bodies.colliders.items[slot], ours, start,
                                   world->bodies.slots.generations.items[slot]};
        pt_record(world, PT_DID_CREATE_BODY, *body, &made, sizeof made);
    }
    return PT_OK;
}

/* Starts a call on one body: declares `world`, and the body's `slot`. */
#define BODY_CALL(context, body) \
    PT_CALL(context); \
    pt_world_state *world = NULL; \
    PT_TRY(pt_find_member(call, PT_KIND_BODY, body, &world)); \
    const uint32_t slot = pt_handle_slot(body)

static pt_result destroy(pt_context *context, pt_body body)
{
    BODY_CALL(context, body);
    pt_world_destroy_body(world, slot);
    pt_record(world, PT_DID_DESTROY_BODY, body, NULL, 0);
    return PT_OK;
}

static pt_result get_settings(pt_context *context, pt_body body, pt_body_settings *settings)
{
    BODY_CALL(context, body);
    return pt_struct_export("settings", settings, &world->bodies.records.items[slot].settings, sizeof *settings,
                            &call->error);
}

static pt_result apply_settings(pt_call *call, pt_world_state *world, uint32_t slot, const pt_body_settings *settings)
{
    const pt_collider *collider = &world->bodies.colliders.items[slot];
    PT_TRY(pt_check_parts_for(settings->type, pt_collider_parts(collider), collider->part_count, &call->error));
    pt_world_set_body_settings(world, slot, settings);
    pt_record(world, PT_DID_SET_BODY_SETTINGS, pt_world_handle(world, PT_KIND_BODY, slot), settings, sizeof *settings);
    return PT_OK;
}

static pt_result set_settings(pt_context *context, pt_body body, const pt_body_settings *settings)
{
    BODY_CALL(context, body);
    pt_body_settings ours = world->bodies.records.items[slot].settings;
    PT_TRY(import_settings(call, settings, &ours));
    return apply_settings(call, world, slot, &ours);
}

static pt_result get_shape(pt_context *context, pt_body body, uint32_t index, pt_shape_settings *shape)
{
    BODY_CALL(context, body);
    const pt_collider *collider = &world->bodies.colliders.items[slot];
    if (index >= collider->part_count) {
        return pt_fail(&call->error, PT_ERROR_ARGUMENT, "index is %u, but the body has %u shapes", index,
                       collider->part_count);
    }
    pt_shape_settings ours;
    pt_fields_defaults(&pt_shape_fields, world->settings.units_per_metre, &ours);
    pt_part_to_settings(&pt_collider_parts(collider)[index], &ours);
    return pt_struct_export("shape", shape, &ours, sizeof ours, &call->error);
}

static pt_result set_shapes(pt_context *context, pt_body body, const pt_shape_settings *shapes, uint32_t count)
{
    BODY_CALL(context, body);
    pt_part_list parts;
    PT_TRY(pt_import_parts(call, world, world->bodies.records.items[slot].settings.type, shapes, count, &parts));
    const bool done = pt_world_set_body_parts(world, slot, parts.items, parts.count);
    pt_release_parts(call, &parts);
    if (!done) {
        return pt_fail_memory(&call->error);
    }
    pt_record(world, PT_DID_SET_SHAPES, body, &world->bodies.colliders.items[slot], sizeof(pt_collider));
    return PT_OK;
}

static pt_bounds exact_bounds(const pt_collider *collider, pt_transform pose)
{
    const pt_part *parts = pt_collider_parts(collider);
    pt_bounds bounds = {pose.position, pose.position};
    for (uint32_t i = 0; i < collider->part_count; ++i) {
        const pt_transform placed = pt_transform_mul(pose, parts[i].pose);
        const pt_bounds of_part = pt_shape_bounds(&parts[i].shape, &placed);
        bounds = i ? pt_bounds_union(bounds, of_part) : of_part;
    }
    return bounds;
}

static pt_result describe(pt_context *context, pt_body body, pt_body_info *info)
{
    BODY_CALL(context, body);
    const pt_body_settings *settings = &world->bodies.records.items[slot].settings;
    const pt_collider *collider = &world->bodies.colliders.items[slot];
    const pt_mass mass = pt_body_mass(settings, collider, world->settings.units_per_metre);
    const pt_bounds bounds = exact_bounds(collider, pt_body_pose(&world->bodies, slot));
    pt_body_info ours = {
        .shape_count = collider->part_count,
        .world = world->handle,
        .mass = mass.mass,
        .sleeping = settings->type != PT_BODY_STATIC && !pt_body_is(&world->bodies, slot, PT_MARK_AWAKE),
    };
    pt_vec3_store(ours.center_of_mass, mass.center);
    memcpy(ours.inertia, mass.inertia.raw, sizeof ours.inertia);
    pt_vec3_store(ours.bounds_min, bounds.lower);
    pt_vec3_store(ours.bounds_max, bounds.upper);
    return pt_struct_export("info", info, &ours, sizeof ours, &call->error);
}

/* Starts a call on a batch of bodies with an array of `items`, and declares `world`. */
#define BATCH_CALL(context, bodies, count, items) \
    PT_CALL(context); \
    if ((count) == 0) { \
        return PT_OK; \
    } \
    pt_world_state *world = NULL; \
    PT_TRY(pt_find_members(call, PT_KIND_BODY, bodies, count, &world)); \
    PT_NEED(items)

static pt_result get_states(pt_context *context, const pt_body *bodies, uint32_t count, pt_body_state *states)
{
    BATCH_CALL(context, bodies, count, states);
    for (uint32_t i = 0; i < count; ++i) {
        states[i] = pt_body_state_of(&world->bodies, pt_handle_slot(bodies[i]));
    }
    return PT_OK;
}

/* A batch is gone through twice: to check all of it, and then to apply it. */
static pt_result set_states(pt_context *context, const pt_body *bodies, uint32_t count, const pt_body_state *states)
{
    BATCH_CALL(context, bodies, count, states);
    for (int checked = 0; checked < 2; ++checked) {
        for (uint32_t i = 0; i < count; ++i) {
            pt_body_state state;
            PT_TRY_AT("states", i, pt_body_state_import(&states[i], &state, &call->error));
            if (checked) {
                pt_world_set_body_state(world, pt_handle_slot(bodies[i]), &state);
                pt_record(world, PT_DID_SET_STATE, bodies[i], &state, sizeof state);
            }
        }
    }
    return PT_OK;
}

static pt_result move_to(pt_context *context, const pt_body *bodies, uint32_t count, const pt_pose *targets)
{
    BATCH_CALL(context, bodies, count, targets);
    if (!pt_reserve_more(&world->runtime->allocator, &world->targets, count)) {
        return pt_fail_memory(&call->error);
    }
    for (int checked = 0; checked < 2; ++checked) {
        for (uint32_t i = 0; i < count; ++i) {
            const uint32_t slot = pt_handle_slot(bodies[i]);
            if (world->bodies.records.items[slot].settings.type != PT_BODY_KINEMATIC) {
                return pt_fail(&call->error, PT_ERROR_ARGUMENT, "bodies[%u] is not kinematic", i);
            }
            pt_transform pose;
            PT_TRY_AT("targets", i, pt_import_pose(call, &targets[i], &pose));
            if (checked) {
                pt_world_set_target(world, slot, &pose);
                pt_record(world, PT_DID_MOVE_TO, bodies[i], &pose, sizeof pose);
            }
        }
    }
    return PT_OK;
}

static pt_result check_push(pt_call *call, const pt_push *push, pt_world_state **world)
{
    PT_TRY(*world ? pt_check_member(call, *world, PT_KIND_BODY, push->body)
                  : pt_find_member(call, PT_KIND_BODY, push->body, world));
    if (push->flags & ~(uint32_t)(PT_PUSH_IMPULSE | PT_PUSH_AT_POINT | PT_PUSH_STEADY)) {
        return pt_fail(&call->error, PT_ERROR_ARGUMENT, "flags is %#x, which has unknown bits", push->flags);
    }
    PT_TRY(pt_check_numbers(call, "linear", push->linear, 3, PT_HUGE));
    PT_TRY(pt_check_numbers(call, "angular", push->angular, 3, PT_HUGE));
    return pt_check_numbers(call, "point", push->point, push->flags & PT_PUSH_AT_POINT ? 3 : 0, PT_MAX_DISTANCE);
}

static pt_result push(pt_context *context, const pt_push *pushes, uint32_t count)
{
    PT_CALL(context);
    pt_world_state *world = NULL;
    for (uint32_t i = 0; i < count; ++i) {
        PT_NEED(pushes);
        PT_TRY_AT("pushes", i, check_push(call, &pushes[i], &world));
    }
    for (uint32_t i = 0; i < count; ++i) {
        pt_world_push(world, pt_handle_slot(pushes[i].body), &pushes[i]);
        pt_record(world, PT_DID_PUSH, pushes[i].body, &pushes[i], sizeof *pushes);
    }
    return PT_OK;
}

static pt_result moved(pt_context *context, pt_world handle, pt_body *bodies, pt_body_state *states, uint32_t capacity,
                       uint32_t *count)
{
    PT_WORLD_CALL(context, handle);
    PT_NEED(count);
    const uint32_t made_since = world->bodies.next_serial - world->moved_serial;
    uint32_t found = 0;
    for (uint32_t i = 0; i < world->moved.count; ++i) {
        const uint32_t slot = world->moved.items[i];
        if (!pt_slot_is_live(&world->bodies.slots, slot) ||
            world->bodies.serials.items[slot] - world->moved_serial < made_since) {
            continue;
        }
        if (bodies && found < capacity) {
            bodies[found] = pt_world_handle(world, PT_KIND_BODY, slot);
        }
        if (states && found < capacity) {
            states[found] = pt_body_state_of(&world->bodies, slot);
        }
        ++found;
    }
    *count = found;
    return PT_OK;
}

static pt_result list(pt_context *context, pt_world handle, pt_body *bodies, uint32_t capacity, uint32_t *count)
{
    PT_WORLD_CALL(context, handle);
    return pt_list_members(call, world, PT_KIND_BODY, bodies, capacity, count);
}

static pt_result set_sleeping(pt_context *context, pt_body body, bool sleeping)
{
    BODY_CALL(context, body);
    pt_world_set_sleeping(world, slot, sleeping);
    pt_record(world, PT_DID_SET_SLEEPING, body, &sleeping, sizeof sleeping);
    return PT_OK;
}

static pt_result set_exception(pt_context *context, pt_body a, pt_body b, bool excepted)
{
    BODY_CALL(context, a);
    PT_TRY(pt_check_member(call, world, PT_KIND_BODY, b));
    if (a == b) {
        return pt_fail(&call->error, PT_ERROR_ARGUMENT, "an exception needs two different bodies");
    }
    if (!pt_world_set_exception(world, slot, pt_handle_slot(b), excepted)) {
        return pt_fail_memory(&call->error);
    }
    pt_record(world, PT_DID_SET_EXCEPTION, a, &(pt_made_exception){b, excepted}, sizeof(pt_made_exception));
    return PT_OK;
}

static pt_result list_sensed(pt_context *context, pt_body sensor, pt_body *bodies, uint32_t capacity, uint32_t *count)
{
    BODY_CALL(context, sensor);
    PT_NEED(count);
    const pt_overlaps *overlaps = &world->sensors.overlaps;
    const uint32_t *generations = world->bodies.slots.generations.items;
    uint32_t found = 0, last = PT_NONE;
    for (uint32_t i = pt_sensors_find(&world->sensors, slot); i < overlaps->count && overlaps->items[i].body[0] == slot;
         ++i) {
        const pt_overlap *overlap = &overlaps->items[i];
        const uint32_t body = overlap->body[1];
        if (body != last && overlap->generation[0] == generations[slot] &&
            overlap->generation[1] == generations[body]) {
            if (bodies && found < capacity) {
                bodies[found] = pt_world_handle(world, PT_KIND_BODY, body);
            }
            ++found;
        }
        last = body;
    }
    *count = found;
    return PT_OK;
}

const pt_body_api pt_body_table = {
    .struct_size = sizeof pt_body_table,
    .defaults = defaults,
    .shape_defaults = shape_defaults,
    .create = create,
    .destroy = destroy,
    .get_settings = get_settings,
    .set_settings = set_settings,
    .get_shape = get_shape,
    .set_shapes = set_shapes,
    .info = describe,
    .get_states = get_states,
    .set_states = set_states,
    .move_to = move_to,
    .push = push,
    .moved = moved,
    .list = list,
    .set_sleeping = set_sleeping,
    .set_exception = set_exception,
    .list_sensed = list_sensed,
};

static bool is_state_field(const pt_setting *setting)
{
    for (uint32_t i = 0; setting->name && i < pt_body_state_fields.count; ++i) {
        if (strcmp(setting->name, pt_body_state_fields.fields[i].name) == 0) {
            return true;
        }
    }
    return false;
}

/* Writes either the state's fields or all the others. */
static pt_result write_some(pt_call *call, const pt_setting *settings, uint32_t count, bool of_state, void *into,
                            bool *any)
{
    for (uint32_t i = 0; i < count; ++i) {
        if (is_state_field(&settings[i]) == of_state) {
            PT_TRY(pt_fields_write(of_state ? &pt_body_state_fields : &pt_body_fields, into, &settings[i], 1,
                                   &call->error));
            *any = true;
        }
    }
    return PT_OK;
}

static pt_result set_fields(pt_call *call, pt_handle body, const pt_setting *settings, uint32_t count)
{
    pt_world_state *world = NULL;
    PT_TRY(pt_find_member(call, PT_KIND_BODY, body, &world));
    const uint32_t slot = pt_handle_slot(body);
    pt_body_settings ours = world->bodies.records.items[slot].settings;
    pt_body_state state;
    bool has_settings = false, has_state = false;
    PT_TRY(write_some(call, settings, count, true, &state, &has_state));
    PT_TRY(write_some(call, settings, count, false, &ours, &has_settings));
    PT_TRY(pt_body_fields.check(&ours, &call->error));
    if (has_settings) {
        PT_TRY(apply_settings(call, world, slot, &ours));
    }
    if (has_state) {
        /* New settings can change the state, so it is read after them. */
        state = pt_body_state_of(&world->bodies, slot);
        PT_TRY(write_some(call, settings, count, true, &state, &has_state));
        pt_world_set_body_state(world, slot, &state);
        pt_record(world, PT_DID_SET_STATE, body, &state, sizeof state);
    }
    return PT_OK;
}

static pt_result get_field(pt_call *call, pt_handle body, pt_setting *setting)
{
    pt_world_state *world = NULL;
    PT_TRY(pt_find_member(call, PT_KIND_BODY, body, &world));
    const uint32_t slot = pt_handle_slot(body);
    const pt_body_state state = pt_body_state_of(&world->bodies, slot);
    return is_state_field(setting)
               ? pt_read_setting(call, &pt_body_state_fields, &state, setting)
               : pt_read_setting(call, &pt_body_fields, &world->bodies.records.items[slot].settings, setting);
}

const pt_live_fields pt_body_live_fields = {set_fields, get_field};
