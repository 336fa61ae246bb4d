#include "bodies/settings.h"
#include "entry/transfer.h"
#include "replication/replicator.h"
#include "world/snapshot/portable.h"

static pt_result defaults(pt_context *context, float units_per_metre, pt_world_settings *settings, uint32_t size)
{
    PT_CALL(context);
    return pt_export_defaults(call, &pt_world_fields, units_per_metre, settings, size);
}

static void destroy_world(const pt_allocator *allocator, void *world)
{
    (void)allocator;
    pt_world_destroy(world);
}

static pt_result create(pt_context *context, const pt_world_settings *settings, pt_world *world)
{
    PT_CALL(context);
    PT_NEED(world);
    pt_world_settings ours;
    pt_fields_defaults(&pt_world_fields, 1, &ours);
    if (settings) {
        /* Twice, because the fields that a shorter struct lacks take their defaults in its unit. */
        PT_TRY(pt_fields_import(&pt_world_fields, settings, &ours, &call->error));
        pt_fields_defaults(&pt_world_fields, ours.units_per_metre, &ours);
        PT_TRY(pt_fields_import(&pt_world_fields, settings, &ours, &call->error));
    }
    pt_world_state *state = pt_world_create(&call->context->runtime, &ours);
    if (!state) {
        return pt_fail_memory(&call->error);
    }
    PT_TRY(pt_add_object(call, PT_KIND_WORLD, state, destroy_world, world));
    state->handle = *world;
    state->owner = pt_owner_of(*world);
    return PT_OK;
}

static pt_result destroy(pt_context *context, pt_world handle)
{
    PT_WORLD_CALL(context, handle);
    PT_TRY(pt_check_outside_callback(call, world));
    if (world->replicator) {
        pt_destroy_object(call, world->replicator->handle);
    }
    pt_destroy_object(call, handle);
    return PT_OK;
}

static pt_result get_settings(pt_context *context, pt_world handle, pt_world_settings *settings)
{
    PT_WORLD_CALL(context, handle);
    return pt_struct_export("settings", settings, &world->settings, sizeof world->settings, &call->error);
}

static pt_result apply(pt_call *call, pt_world_state *world, const pt_world_settings *settings)
{
    if (settings->units_per_metre != world->settings.units_per_metre) {
        return pt_fail(&call->error, PT_ERROR_ARGUMENT,
                       "units_per_metre is %g, and cannot change once the world exists",
                       world->settings.units_per_metre);
    }
    pt_world_set_settings(world, settings);
    pt_record(world, PT_DID_SET_WORLD_SETTINGS, world->handle, settings, sizeof *settings);
    return PT_OK;
}

static pt_result set_settings(pt_context *context, pt_world handle, const pt_world_settings *settings)
{
    PT_WORLD_CALL(context, handle);
    pt_world_settings ours = world->settings;
    PT_TRY(pt_fields_import(&pt_world_fields, settings, &ours, &call->error));
    return apply(call, world, &ours);
}

static pt_result step(pt_context *context, pt_world handle, float dt)
{
    PT_WORLD_CALL(context, handle);
    if (!(dt >= 1e-6F && dt <= 1)) {
        return pt_fail(&call->error, PT_ERROR_ARGUMENT, "dt is %g; it must be from 1e-06 to 1 s", dt);
    }
    PT_TRY(pt_check_outside_callback(call, world));
    const bool stepped = world->replicator ? pt_replicator_step(world->replicator, dt) : pt_world_step(world, dt);
    return stepped ? PT_OK : pt_fail_memory(&call->error);
}

static pt_result copy_events(pt_context *context, pt_world handle, pt_event *events, uint32_t capacity, uint32_t *count)
{
    PT_WORLD_CALL(context, handle);
    return pt_export_array(call, &world->events.any, sizeof *events, events, capacity, count);
}

static pt_result count_objects(pt_context *context, pt_world handle, pt_world_statistics *statistics)
{
    PT_WORLD_CALL(context, handle);
    const pt_world_statistics ours = pt_world_count(world);
    return pt_struct_export("statistics", statistics, &ours, sizeof ours, &call->error);
}

static pt_result state_hash(pt_context *context, pt_world handle, uint64_t *hash)
{
    PT_WORLD_CALL(context, handle);
    PT_NEED(hash);
    *hash = pt_world_hash(world);
    return PT_OK;
}

static pt_result shift_origin(pt_context *context, pt_world handle, const float origin[3])
{
    PT_WORLD_CALL(context, handle);
    PT_NEED(origin);
    PT_TRY(pt_check_numbers(call, "origin", origin, 3, PT_MAX_DISTANCE));
    PT_TRY(pt_check_outside_callback(call, world));
    pt_world_shift_origin(world, pt_vec3_load(origin));
    if (world->replicator) {
        pt_replicator_shift_origin(world->replicator, pt_vec3_load(origin));
    }
    return PT_OK;
}

const pt_world_api pt_world_table = {
    .struct_size = sizeof pt_world_table,
    .defaults = defaults,
    .create = create,
    .destroy = destroy,
    .get_settings = get_settings,
    .set_settings = set_settings,
    .step = step,
    .events = copy_events,
    .statistics = count_objects,
    .state_hash = state_hash,
    .shift_origin = shift_origin,
};

static pt_result set_fields(pt_call *call, pt_handle handle, const pt_setting *settings, uint32_t count)
{
    pt_world_state *world = NULL;
    PT_TRY(pt_find_world(call, handle, &world));
    pt_world_settings ours = world->settings;
    PT_TRY(pt_fields_write(&pt_world_fields, &ours, settings, count, &call->error));
    return apply(call, world, &ours);
}

static pt_result get_field(pt_call *call, pt_handle handle, pt_setting *setting)
{
    pt_world_state *world = NULL;
    PT_TRY(pt_find_world(call, handle, &world));
    return pt_read_setting(call, &pt_world_fields, &world->settings, setting);
}

const pt_live_fields pt_world_live_fields = {set_fields, get_field};

static pt_result save_world(pt_call *call, pt_writer *writer, const void *object)
{
    pt_world_state *world = NULL;
    PT_TRY(pt_find_world(call, ((const pt_world_state *)object)->handle, &world));
    return pt_world_write(writer, world) ? PT_OK : pt_fail_memory(&call->error);
}

static const pt_asset *find_listed_asset(void *call, pt_geometry handle)
{
    void *asset = NULL;
    return pt_find_object(call, PT_KIND_GEOMETRY, handle, &asset) == PT_OK ? asset : NULL;
}

pt_result pt_load_world(pt_call *call, pt_chunk group, pt_world_state **world)
{
    return pt_world_read(&call->context->runtime, group, (pt_asset_finder){find_listed_asset, call}, world,
                         &call->error);
}

static pt_result load_world(pt_call *call, const pt_reader *reader, pt_chunk group, pt_handle handle, void **object)
{
    (void)reader;
    pt_world_state *world = NULL;
    PT_TRY(pt_load_world(call, group, &world));
    world->handle = handle;
    world->owner = pt_owner_of(handle);
    *object = world;
    return PT_OK;
}

const pt_transfer pt_world_transfer = {.save = save_world, .load = load_world, .destroy = destroy_world};
