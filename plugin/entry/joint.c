#include "entry/context.h"
#include "joints/measure.h"
#include "joints/overlays.h"
#include "joints/shorthand.h"
#include "replication/replicator.h"
#include "world/joints.h"

static pt_result check_type(pt_call *call, uint32_t type)
{
    pt_joint_settings settings;
    return pt_field_write(pt_joint_fields.fields, &settings, (double[4]){type}, &call->error);
}

static pt_result defaults(pt_context *context, pt_world handle, uint32_t type, pt_joint_profile *profile, uint32_t size)
{
    PT_CALL(context);
    pt_world_state *world = NULL;
    PT_TRY(pt_find_world(call, handle, &world));
    PT_TRY(check_type(call, type));
    pt_joint_profile ours;
    pt_joint_type_defaults(type, world->settings.units_per_metre, &ours);
    return pt_export_sized(call, "profile", profile, size, &ours, sizeof ours);
}

/* A host's profile, which may be shorter than ours or NULL, over the type's defaults. */
static pt_result import_profile(pt_call *call, uint32_t type, float units_per_metre, const pt_joint_profile *host,
                                pt_joint_profile *profile)
{
    pt_joint_type_defaults(type, units_per_metre, profile);
    return host ? pt_fields_import(&pt_joint_profile_fields, host, profile, &call->error) : PT_OK;
}

static pt_result apply_shorthand(pt_context *context, uint32_t type, const pt_setting *shorthand, uint32_t count,
                                 pt_joint_profile *profile)
{
    PT_CALL(context);
    PT_TRY(check_type(call, type));
    PT_NEED(profile);
    if (count) {
        PT_NEED(shorthand);
    }
    /* The shorthand may be what puts the profile's ranges in order, so those are checked after it. */
    pt_field_table fields_alone = pt_joint_profile_fields;
    fields_alone.check = NULL;
    pt_joint_profile ours;
    pt_joint_type_defaults(type, 1, &ours);
    PT_TRY(pt_fields_import(&fields_alone, profile, &ours, &call->error));
    PT_TRY(pt_joint_apply_shorthand(type, shorthand, count, &ours, &call->error));
    return pt_struct_export("profile", profile, &ours, sizeof ours, &call->error);
}

/* A zeroed rotation is no rotation. */
static pt_result check_frames(pt_call *call, pt_joint_settings *settings)
{
#define PT_FIELDS_OF pt_joint_settings
#define POSE(pose) PT_VEC3(pose.position, "m", -PT_HUGE, PT_HUGE, 0, 0, 0, ""), PT_QUAT(pose.rotation, "")
    static const pt_field fields[] = {POSE(frame), POSE(child_anchor)};
    const pt_field_table table = {"joint", fields, settings->has_child_anchor ? 4 : 2, sizeof *settings, true, NULL};
    float *const rotations[] = {settings->frame.rotation, settings->child_anchor.rotation};
    for (size_t i = 0; i < PT_COUNT_OF(rotations); ++i) {
        float *q = rotations[i];
        q[3] = q[0] == 0 && q[1] == 0 && q[2] == 0 && q[3] == 0 ? 1 : q[3];
    }
    return pt_fields_check(&table, settings, &call->error);
}

static pt_result find_ends(pt_call *call, const pt_joint_settings *settings, pt_world_state **world)
{
    if (!settings->child) {
        return pt_fail(&call->error, PT_ERROR_HANDLE, "child is null; only a joint's parent may be the world");
    }
    PT_TRY(pt_find_member(call, PT_KIND_BODY, settings->child, world));
    if (settings->parent == settings->child) {
        return pt_fail(&call->error, PT_ERROR_ARGUMENT, "parent and child are the same body");
    }
    return settings->parent ? pt_check_member(call, *world, PT_KIND_BODY, settings->parent) : PT_OK;
}

static pt_result create(pt_context *context, const pt_joint_settings *settings, const pt_joint_profile *profile,
                        pt_joint *joint)
{
    PT_CALL(context);
    PT_NEED(joint);
    pt_joint_settings given = {.struct_size = sizeof given};
    PT_TRY(pt_struct_import("settings", settings, &given, sizeof given, &call->error));
    PT_TRY(check_type(call, given.type));
    PT_TRY(check_frames(call, &given));
    pt_world_state *world = NULL;
    PT_TRY(find_ends(call, &given, &world));
    pt_joint_profile ours;
    PT_TRY(import_profile(call, given.type, world->settings.units_per_metre, profile, &ours));
    PT_TRY(pt_joint_profile_check(given.type, &ours, &call->error));
    if (pt_slots_extent(&world->joints.graph.slots, 1) > PT_MAX_SLOTS) {
        return pt_fail(&call->error, PT_ERROR_LIMIT, "a world holds at most %u joints", PT_MAX_SLOTS);
    }
    const uint32_t parent = given.parent ? pt_handle_slot(given.parent) : PT_WORLD_BODY;
    const uint32_t slot = world->replicator
                              ? pt_replicator_create_joint(world->replicator, &given, &ours)
                              : pt_world_create_joint(world, parent, pt_handle_slot(given.child), &given, &ours);
    if (slot == PT_NONE) {
        return pt_fail_memory(&call->error);
    }
    *joint = pt_world_handle(world, PT_KIND_JOINT, slot);
    return PT_OK;
}

static pt_result change(pt_context *context, pt_joint joint, pt_call_kind kind)
{
    PT_CALL(context);
    pt_world_state *world = NULL;
    PT_TRY(pt_find_member(call, PT_KIND_JOINT, joint, &world));
    pt_make_call(world, kind, joint, NULL);
    pt_record(world, kind, joint, NULL, 0);
    return PT_OK;
}

static pt_result destroy(pt_context *context, pt_joint joint)
{
    return change(context, joint, PT_DID_DESTROY_JOINT);
}

static pt_result disconnect(pt_context *context, pt_joint joint)
{
    return change(context, joint, PT_DID_DISCONNECT);
}

static pt_result get_settings(pt_context *context, pt_joint joint, pt_joint_settings *settings)
{
    PT_CALL(context);
    pt_world_state *world = NULL;
    PT_TRY(pt_find_member(call, PT_KIND_JOINT, joint, &world));
    const pt_joint_settings ours = pt_world_joint_settings(world, pt_handle_slot(joint));
    return pt_struct_export("settings", settings, &ours, sizeof ours, &call->error);
}

static pt_result get_states(pt_context *context, const pt_joint *joints, uint32_t count, pt_joint_state *states)
{
    PT_CALL(context);
    pt_world_state *world = NULL;
    PT_TRY(pt_find_members(call, PT_KIND_JOINT, joints, count, &world));
    for (uint32_t i = 0; i < count; ++i) {
        PT_NEED(states);
        states[i] = pt_joint_read(&world->joints, &world->bodies, pt_handle_slot(joints[i]));
    }
    return PT_OK;
}

static pt_result find_profile(pt_call *call, pt_joint joint, pt_world_state **world, pt_joint_profile *profile)
{
    PT_TRY(pt_find_member(call, PT_KIND_JOINT, joint, world));
    pt_world_joint_profile(*world, pt_handle_slot(joint), profile);
    return PT_OK;
}

static pt_result get_profile(pt_context *context, pt_joint joint, pt_joint_profile *profile)
{
    PT_CALL(context);
    pt_world_state *world = NULL;
    pt_joint_profile ours;
    PT_TRY(find_profile(call, joint, &world, &ours));
    return pt_struct_export("profile", profile, &ours, sizeof ours, &call->error);
}

static void commit_profiles(pt_world_state *world, const pt_joint *joints, uint32_t count)
{
    pt_world_commit_profiles(world);
    for (uint32_t i = 0; world->replicator && i < count; ++i) {
        pt_joint_profile profile;
        pt_world_joint_profile(world, pt_handle_slot(joints[i]), &profile);
        pt_record(world, PT_DID_SET_PROFILE, joints[i], &profile, sizeof profile);
    }
}

static pt_result set_profile(pt_context *context, const pt_joint *joints, uint32_t count,
                             const pt_joint_profile *profile)
{
    PT_CALL(context);
    PT_NEED(profile);
    pt_world_state *world = NULL;
    PT_TRY(pt_find_members(call, PT_KIND_JOINT, joints, count, &world));
    if (count == 0) {
        return PT_OK;
    }
    pt_joint_profile ours;
    PT_TRY(import_profile(call, PT_JOINT_GENERIC, world->settings.units_per_metre, profile, &ours));
    for (uint32_t i = 0; i < count; ++i) {
        PT_TRY(pt_world_stage_profile(world, pt_handle_slot(joints[i]), &ours, &call->error));
    }
    commit_profiles(world, joints, count);
    return PT_OK;
}

static pt_result set_targets(pt_context *context, const pt_joint *joints, uint32_t count,
                             const pt_joint_targets *targets)
{
    PT_CALL(context);
    pt_world_state *world = NULL;
    PT_TRY(pt_find_members(call, PT_KIND_JOINT, joints, count, &world));
    for (int applying = 0; applying < 2; ++applying) {
        for (uint32_t i = 0; i < count; ++i) {
            PT_NEED(targets);
            pt_joint_targets checked;
            PT_TRY(pt_joint_targets_import(&targets[i], &checked, &call->error));
            if (applying) {
                pt_world_set_joint_targets(world, pt_handle_slot(joints[i]), &checked);
                pt_record(world, PT_DID_SET_JOINT_TARGETS, joints[i], &checked, sizeof checked);
            }
        }
    }
    return PT_OK;
}

/* A world, whose slot is given as PT_NONE, or one of its members. */
static pt_result find_owner(pt_call *call, pt_kind kind, pt_handle owner, pt_world_state **world, uint32_t *slot)
{
    const bool is_world = pt_handle_kind(owner) == PT_KIND_WORLD;
    *slot = is_world ? PT_NONE : pt_handle_slot(owner);
    return is_world ? pt_find_world(call, owner, world) : pt_find_member(call, kind, owner, world);
}

static pt_result define_profile(pt_context *context, pt_handle owner, const char *name, const pt_setting *fields,
                                uint32_t count)
{
    PT_CALL(context);
    PT_NEED(name);
    if (count) {
        PT_NEED(fields);
    }
    pt_world_state *world = NULL;
    uint32_t slot = PT_NONE;
    PT_TRY(find_owner(call, PT_KIND_JOINT, owner, &world, &slot));
    pt_joint_overlay overlay;
    PT_TRY(pt_overlay_make(name, fields, count, &overlay, &call->error));
    PT_TRY(pt_overlay_define(&world->runtime->allocator, &world->joints, slot, &overlay, &call->error));
    pt_record(world, PT_DID_DEFINE_PROFILE, owner, &overlay, sizeof overlay);
    return PT_OK;
}

static pt_result use_profile(pt_context *context, const pt_joint *joints, uint32_t count, const char *name)
{
    PT_CALL(context);
    pt_world_state *world = NULL;
    PT_TRY(pt_find_members(call, PT_KIND_JOINT, joints, count, &world));
    if (count == 0) {
        return PT_OK;
    }
    bool known = !name || pt_overlay_find(&world->joints, PT_NONE, name);
    for (uint32_t i = 0; i < count && !known; ++i) {
        known = pt_overlay_find(&world->joints, pt_handle_slot(joints[i]), name);
    }
    if (!known) {
        return pt_fail(&call->error, PT_ERROR_ARGUMENT,
                       "neither the world nor any of these joints has a profile named \"%.80s\"", name);
    }
    for (uint32_t i = 0; i < count; ++i) {
        PT_TRY(pt_world_stage_named_profile(world, pt_handle_slot(joints[i]), name, &call->error));
    }
    commit_profiles(world, joints, count);
    return PT_OK;
}

static pt_result list(pt_context *context, pt_handle owner, pt_joint *joints, uint32_t capacity, uint32_t *count)
{
    PT_CALL(context);
    pt_world_state *world = NULL;
    uint32_t body = PT_NONE;
    PT_TRY(find_owner(call, PT_KIND_BODY, owner, &world, &body));
    if (body == PT_NONE) {
        return pt_list_members(call, world, PT_KIND_JOINT, joints, capacity, count);
    }
    PT_NEED(count);
    if (capacity) {
        PT_NEED(joints);
    }
    *count = 0;
    PT_EACH_END (end, &world->joints.graph, body) {
        if ((*count)++ < capacity) {
            joints[*count - 1] = pt_world_handle(world, PT_KIND_JOINT, end / 2);
        }
    }
    return PT_OK;
}

const pt_joint_api pt_joint_table = {
    .struct_size = sizeof(pt_joint_api),
    .defaults = defaults,
    .apply_shorthand = apply_shorthand,
    .create = create,
    .destroy = destroy,
    .disconnect = disconnect,
    .get_settings = get_settings,
    .get_states = get_states,
    .get_profile = get_profile,
    .set_profile = set_profile,
    .set_targets = set_targets,
    .define_profile = define_profile,
    .use_profile = use_profile,
    .list = list,
};

static pt_result set_fields(pt_call *call, pt_handle joint, const pt_setting *settings, uint32_t count)
{
    pt_world_state *world = NULL;
    pt_joint_profile profile;
    PT_TRY(find_profile(call, joint, &world, &profile));
    PT_TRY(pt_fields_write(&pt_joint_profile_fields, &profile, settings, count, &call->error));
    PT_TRY(pt_world_stage_profile(world, pt_handle_slot(joint), &profile, &call->error));
    commit_profiles(world, &joint, 1);
    return PT_OK;
}

static pt_result get_field(pt_call *call, pt_handle joint, pt_setting *setting)
{
    pt_world_state *world = NULL;
    pt_joint_profile profile;
    PT_TRY(find_profile(call, joint, &world, &profile));
    return pt_read_setting(call, &pt_joint_profile_fields, &profile, setting);
}

const pt_live_fields pt_joint_live_fields = {set_fields, get_field};
