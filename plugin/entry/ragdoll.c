#include "entry/context.h"
#include "ragdoll/blueprint.h"

#define SHORTEST_DT 1e-6F
#define STRONGEST 1e6F

/* Starts a call on a ragdoll whose world is there and idle. */
#define RAGDOLL_CALL(context, handle) \
    PT_CALL(context); \
    void *found = NULL; \
    PT_TRY(pt_find_object(call, PT_KIND_RAGDOLL, handle, &found)); \
    pt_ragdoll_state *const ragdoll = found; \
    pt_world_state *world = NULL; \
    PT_TRY(pt_find_world(call, ragdoll->world, &world))

static pt_result import_placement(pt_call *call, const pt_pose *host, pt_transform otherwise, pt_transform *placement)
{
    *placement = otherwise;
    return host ? pt_import_pose(call, host, placement) : PT_OK;
}

static pt_result import_frame(pt_call *call, const pt_ragdoll_state *ragdoll, const pt_animation_frame *host,
                              pt_ragdoll_frame *frame)
{
    pt_animation_frame given = {.struct_size = sizeof given};
    PT_TRY(host ? pt_struct_import("frame", host, &given, sizeof given, &call->error) : PT_OK);
    const bool moving = given.dt != 0;
    if (moving && !(given.dt >= SHORTEST_DT && given.dt <= FLT_MAX)) {
        return pt_fail(&call->error, PT_ERROR_ARGUMENT, "dt is %g; it must be 0, or finite and at least %g", given.dt,
                       SHORTEST_DT);
    }
    frame->rate = moving ? 1 / given.dt : 0;
    frame->pose = given.pose ? given.pose : ragdoll->bones.reference.items;
    frame->previous_pose = moving && given.previous_pose ? given.previous_pose : frame->pose;
    PT_TRY(pt_bone_poses_check("pose", frame->pose, ragdoll->bones.count, &call->error));
    PT_TRY(pt_bone_poses_check("previous_pose", frame->previous_pose, ragdoll->bones.count, &call->error));
    PT_TRY(import_placement(call, given.placement, PT_TRANSFORM_IDENTITY, &frame->placement));
    return import_placement(call, moving ? given.previous_placement : NULL, frame->placement,
                            &frame->previous_placement);
}

/* Through the public tables, which hold the checks and limits of bodies and joints. */
static pt_result add_body(pt_context *context, const pt_blueprint *plan, uint32_t bone, pt_transform placement)
{
    const pt_transform place = pt_transform_mul(placement, plan->ragdoll->placed.items[bone].now);
    pt_ragdoll_link *links = plan->ragdoll->links.items;
    pt_body_settings body;
    pt_shape_settings shape;
    pt_blueprint_body(plan, bone, &body, &shape);
    pt_body_state state = {0};
    pt_vec3_store(state.position, place.position);
    pt_quat_store(state.rotation, place.rotation);
    PT_TRY(pt_body_table.create(context, plan->ragdoll->world, &body, &state, &shape, 1, &links[bone].body));
    for (const uint32_t *other = plan->with_bodies.items; *other != bone; ++other) {
        if (*other != links[bone].above && pt_blueprint_excepts(plan, bone, *other)) {
            PT_TRY(pt_body_table.set_exception(context, links[*other].body, links[bone].body, true));
        }
    }
    return PT_OK;
}

static pt_result add_joints(pt_context *context, const pt_blueprint *plan)
{
    for (uint32_t i = plan->ragdoll->settings.balance_joint ? 0 : 1; i < plan->with_bodies.count; ++i) {
        const uint32_t bone = plan->with_bodies.items[i];
        pt_joint_settings joint;
        pt_joint_profile profile;
        pt_blueprint_joint(plan, bone, &joint, &profile);
        PT_TRY(pt_joint_table.create(context, &joint, &profile, &plan->ragdoll->links.items[bone].joint));
    }
    return PT_OK;
}

static pt_result build(pt_context *context, pt_call *call, pt_world_state *world, pt_blueprint *plan,
                       const pt_ragdoll_description *description, const pt_animation_frame *host_frame)
{
    pt_ragdoll_state *ragdoll = plan->ragdoll;
    pt_fields_defaults(&pt_ragdoll_fields, plan->units_per_metre, &ragdoll->settings);
    if (description->settings) {
        PT_TRY(pt_fields_import(&pt_ragdoll_fields, description->settings, &ragdoll->settings, &call->error));
    }
    pt_ragdoll_frame frame;
    PT_TRY(import_frame(call, ragdoll, host_frame, &frame));
    PT_TRY(pt_ragdoll_find_places(ragdoll, &frame, false, &call->error));
    /* At the origin, so that sizes do not depend on where it stands. */
    const pt_ragdoll_frame at_origin = {frame.pose, frame.pose, PT_TRANSFORM_IDENTITY, PT_TRANSFORM_IDENTITY, 0};
    PT_TRY(pt_ragdoll_find_places(ragdoll, &at_origin, true, &call->error));
    PT_TRY(
        pt_blueprint_make(plan, &world->runtime->allocator, description->bones, description->bone_count, &call->error));
    for (uint32_t i = 0; i < plan->with_bodies.count; ++i) {
        PT_TRY(add_body(context, plan, plan->with_bodies.items[i], frame.placement));
    }
    PT_TRY(add_joints(context, plan));
    PT_TRY(pt_ragdoll_find_places(ragdoll, &frame, false, &call->error));
    pt_ragdoll_place(ragdoll, world, frame.rate);
    return PT_OK;
}

static pt_result create(pt_context *context, pt_world world_handle, const pt_ragdoll_description *description,
                        const pt_animation_frame *frame, pt_ragdoll *ragdoll)
{
    PT_CALL(context);
    pt_world_state *world = NULL;
    PT_TRY(pt_find_world(call, world_handle, &world));
    PT_NEED(ragdoll);
    pt_ragdoll_description given = {.struct_size = sizeof given};
    pt_skeleton skeleton = {.struct_size = sizeof skeleton};
    PT_TRY(pt_struct_import("description", description, &given, sizeof given, &call->error));
    PT_TRY(pt_struct_import("skeleton", given.skeleton, &skeleton, sizeof skeleton, &call->error));
    const pt_allocator *allocator = &world->runtime->allocator;
    pt_blueprint plan = {.units_per_metre = world->settings.units_per_metre};
    PT_TRY(pt_ragdoll_open(allocator, &skeleton, given.root, &plan.ragdoll, &call->error));
    plan.ragdoll->world = world_handle;
    pt_ragdoll handle = 0;
    PT_TRY(pt_add_object(call, PT_KIND_RAGDOLL, plan.ragdoll, pt_ragdoll_release, &handle));
    const pt_result result = build(context, call, world, &plan, &given, frame);
    pt_blueprint_release(&plan, allocator);
    if (result == PT_OK) {
        *ragdoll = handle;
    } else {
        pt_ragdoll_destroy_bodies(plan.ragdoll, world);
        pt_destroy_object(call, handle);
    }
    return result;
}

static pt_result destroy(pt_context *context, pt_ragdoll handle)
{
    PT_CALL(context);
    void *ragdoll = NULL;
    PT_TRY(pt_find_object(call, PT_KIND_RAGDOLL, handle, &ragdoll));
    pt_world_state *world = NULL;
    const pt_result found = pt_find_world(call, ((pt_ragdoll_state *)ragdoll)->world, &world);
    if (found == PT_OK) {
        pt_ragdoll_destroy_bodies(ragdoll, world);
    } else if (found == PT_ERROR_HANDLE) {
        /* Its world went first, and took the bodies. */
        call->error.message[0] = 0;
    } else {
        return found;
    }
    pt_destroy_object(call, handle);
    return PT_OK;
}

static pt_result count_bones(pt_context *context, pt_ragdoll handle, uint32_t *count)
{
    RAGDOLL_CALL(context, handle);
    PT_NEED(count);
    *count = ragdoll->bones.count;
    return PT_OK;
}

static pt_result get_bones(pt_context *context, pt_ragdoll handle, pt_body *bodies, pt_joint *joints)
{
    RAGDOLL_CALL(context, handle);
    for (uint32_t bone = 0; bone < ragdoll->bones.count; ++bone) {
        const pt_ragdoll_link *link = &ragdoll->links.items[bone];
        if (bodies) {
            bodies[bone] = pt_ragdoll_has(world, PT_KIND_BODY, link->body) ? link->body : 0;
        }
        if (joints) {
            joints[bone] = pt_ragdoll_has(world, PT_KIND_JOINT, link->joint) ? link->joint : 0;
        }
    }
    return PT_OK;
}

static pt_result find_places(pt_call *call, pt_ragdoll_state *ragdoll, const pt_animation_frame *host, float *rate)
{
    pt_ragdoll_frame frame;
    PT_TRY(import_frame(call, ragdoll, host, &frame));
    *rate = frame.rate;
    return pt_ragdoll_find_places(ragdoll, &frame, false, &call->error);
}

static pt_result place(pt_context *context, pt_ragdoll handle, const pt_animation_frame *frame)
{
    RAGDOLL_CALL(context, handle);
    float rate = 0;
    PT_TRY(find_places(call, ragdoll, frame, &rate));
    pt_ragdoll_place(ragdoll, world, rate);
    return PT_OK;
}

static pt_result check_strength(pt_call *call, const char *name, float strength)
{
    return strength >= 0 && strength <= STRONGEST
               ? PT_OK
               : pt_fail(&call->error, PT_ERROR_ARGUMENT, "%s is %g; it must be from 0 to %g", name, strength,
                         STRONGEST);
}

static pt_result drive(pt_context *context, pt_ragdoll handle, const pt_animation_frame *frame, float strength,
                       float balance)
{
    RAGDOLL_CALL(context, handle);
    PT_TRY(check_strength(call, "strength", strength));
    PT_TRY(check_strength(call, "balance", balance));
    if (balance > 0 && !ragdoll->settings.balance_joint) {
        return pt_fail(&call->error, PT_ERROR_ARGUMENT, "balance is %g, but the ragdoll has no balance_joint", balance);
    }
    float rate = 0;
    PT_TRY(find_places(call, ragdoll, frame, &rate));
    return pt_ragdoll_drive(ragdoll, world, rate, strength, balance, &call->error);
}

static pt_result read_pose(pt_context *context, pt_ragdoll handle, const pt_pose *placement, pt_bone_pose *pose)
{
    RAGDOLL_CALL(context, handle);
    PT_NEED(pose);
    pt_transform model;
    PT_TRY(import_placement(call, placement, PT_TRANSFORM_IDENTITY, &model));
    PT_TRY(pt_bone_poses_check("pose", pose, ragdoll->bones.count, &call->error));
    pt_ragdoll_read_pose(ragdoll, world, model, pose);
    return PT_OK;
}

const pt_ragdoll_api pt_ragdoll_table = {
    .struct_size = sizeof(pt_ragdoll_api),
    .create = create,
    .destroy = destroy,
    .get_bones = get_bones,
    .place = place,
    .drive = drive,
    .read_pose = read_pose,
    .count_bones = count_bones,
};
