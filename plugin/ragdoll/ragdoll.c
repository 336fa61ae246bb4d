#include "ragdoll/ragdoll.h"

#include "world/bodies.h"
#include "world/joints.h"

static pt_result fill(pt_ragdoll_state *ragdoll, const pt_allocator *allocator, const pt_skeleton *skeleton,
                      pt_error *error)
{
    PT_TRY(pt_bones_open(&ragdoll->bones, allocator, skeleton, error));
    PT_TRY(pt_bones_check_index(&ragdoll->bones, "root", ragdoll->root, error));
    const uint32_t count = ragdoll->bones.count;
    if (!pt_reserve(allocator, &ragdoll->links, count) || !pt_reserve(allocator, &ragdoll->placed, count)) {
        return pt_fail_memory(error);
    }
    while (ragdoll->links.count < count) {
        pt_append(&ragdoll->links) = (pt_ragdoll_link){.above = PT_NO_BONE};
    }
    return PT_OK;
}

pt_result pt_ragdoll_open(const pt_allocator *allocator, const pt_skeleton *skeleton, uint32_t root,
                          pt_ragdoll_state **ragdoll, pt_error *error)
{
    *ragdoll = pt_allocate_zeroed(allocator, sizeof **ragdoll);
    if (!*ragdoll) {
        return pt_fail_memory(error);
    }
    (*ragdoll)->root = root;
    const pt_result result = fill(*ragdoll, allocator, skeleton, error);
    if (result != PT_OK) {
        pt_ragdoll_release(allocator, *ragdoll);
    }
    return result;
}

void pt_ragdoll_release(const pt_allocator *allocator, void *ragdoll)
{
    pt_ragdoll_state *state = ragdoll;
    pt_bones_close(&state->bones, allocator);
    pt_free_array(allocator, &state->links);
    pt_free_array(allocator, &state->placed);
    pt_release(allocator, state, sizeof *state);
}

void pt_ragdoll_destroy_bodies(const pt_ragdoll_state *ragdoll, pt_world_state *world)
{
    for (uint32_t bone = 0; bone < ragdoll->bones.count; ++bone) {
        if (pt_ragdoll_has(world, PT_KIND_BODY, ragdoll->links.items[bone].body)) {
            pt_world_destroy_body(world, pt_handle_slot(ragdoll->links.items[bone].body));
        }
    }
}

static const pt_placed_bone *parent_of(const pt_ragdoll_state *ragdoll, uint32_t bone, const pt_placed_bone *model)
{
    const uint32_t parent = ragdoll->bones.links.items[bone].parent;
    return parent == PT_NO_BONE ? model : &ragdoll->placed.items[parent];
}

static pt_transform place_child(pt_transform parent, vec3s scale, const float *position, const float *rotation)
{
    const pt_transform local = {glms_vec3_mul(scale, pt_vec3_load(position)), pt_quat_load(rotation)};
    const pt_transform child = pt_transform_mul(parent, local);
    return (pt_transform){child.position, pt_quat_normalize(child.rotation)};
}

pt_result pt_ragdoll_find_places(pt_ragdoll_state *ragdoll, const pt_ragdoll_frame *frame, bool at_reference,
                                 pt_error *error)
{
    const pt_placed_bone model = {frame->placement, frame->previous_placement, pt_vec3(1, 1, 1)};
    for (uint32_t i = 0; i < ragdoll->bones.count; ++i) {
        const uint32_t bone = ragdoll->bones.order.items[i];
        const pt_placed_bone *parent = parent_of(ragdoll, bone, &model);
        const pt_bone_pose *now = &frame->pose[bone], *before = &frame->previous_pose[bone];
        const float *rotation = at_reference ? ragdoll->bones.reference.items[bone].rotation : now->rotation;
        pt_placed_bone *placed = &ragdoll->placed.items[bone];
        *placed = (pt_placed_bone){place_child(parent->now, parent->scale, now->position, rotation),
                                   place_child(parent->before, parent->scale, before->position, before->rotation),
                                   glms_vec3_mul(parent->scale, pt_vec3_load(now->scale))};
        if (!(glms_vec3_norm(placed->now.position) + glms_vec3_norm(placed->before.position) <=
              2 * PT_MAX_BONE_POSITION)) {
            return pt_fail(error, PT_ERROR_ARGUMENT, "the pose puts bone %u further than 1e9 from the origin", bone);
        }
    }
    return PT_OK;
}

static vec3s velocity_between(pt_transform before, pt_transform now, float rate)
{
    return glms_vec3_scale(glms_vec3_sub(now.position, before.position), rate);
}

static vec3s spin_between(pt_transform before, pt_transform now, float rate)
{
    return glms_vec3_scale(pt_quat_to_vector(pt_quat_mul(now.rotation, pt_quat_conjugate(before.rotation))), rate);
}

void pt_ragdoll_place(const pt_ragdoll_state *ragdoll, pt_world_state *world, float rate)
{
    for (uint32_t bone = 0; bone < ragdoll->bones.count; ++bone) {
        const pt_body body = ragdoll->links.items[bone].body;
        if (!pt_ragdoll_has(world, PT_KIND_BODY, body)) {
            continue;
        }
        const pt_placed_bone *placed = &ragdoll->placed.items[bone];
        const vec3s spin = spin_between(placed->before, placed->now, rate);
        const vec3s arm =
            pt_rotate(placed->now.rotation, world->bodies.records.items[pt_handle_slot(body)].local_center);
        pt_body_state state;
        pt_vec3_store(state.position, placed->now.position);
        pt_quat_store(state.rotation, placed->now.rotation);
        pt_vec3_store(state.linear_velocity,
                      glms_vec3_add(velocity_between(placed->before, placed->now, rate), glms_vec3_cross(spin, arm)));
        pt_vec3_store(state.angular_velocity, spin);
        pt_world_set_body_state(world, pt_handle_slot(body), &state);
    }
}

static pt_transform transform_of(const pt_pose *pose)
{
    return (pt_transform){pt_vec3_load(pose->position), pt_quat_load(pose->rotation)};
}

/* The joint's child frame, as seen from its parent frame. */
static pt_transform joint_pose(const pt_joint_settings *joint, pt_transform parent, pt_transform child)
{
    return pt_transform_in(pt_transform_mul(parent, transform_of(&joint->frame)),
                           pt_transform_mul(child, transform_of(&joint->child_anchor)));
}

static void aim_joint(const pt_ragdoll_state *ragdoll, pt_world_state *world, uint32_t bone, float rate)
{
    const pt_ragdoll_link *link = &ragdoll->links.items[bone];
    const pt_placed_bone ground = {PT_TRANSFORM_IDENTITY, PT_TRANSFORM_IDENTITY, PT_VEC3_ZERO};
    const pt_placed_bone *parent = link->above == PT_NO_BONE ? &ground : &ragdoll->placed.items[link->above];
    const pt_joint_settings joint = pt_world_joint_settings(world, pt_handle_slot(link->joint));
    const pt_transform now = joint_pose(&joint, parent->now, ragdoll->placed.items[bone].now);
    const pt_transform before = joint_pose(&joint, parent->before, ragdoll->placed.items[bone].before);
    pt_joint_targets targets;
    pt_vec3_store(targets.position, now.position);
    pt_vec3_store(targets.velocity, velocity_between(before, now, rate));
    pt_quat_store(targets.orientation, pt_quat_normalize(now.rotation));
    pt_vec3_store(targets.angular_velocity, spin_between(before, now, rate));
    pt_world_set_joint_targets(world, pt_handle_slot(link->joint), &targets);
}

/* Makes a drive a spring for `load`, a mass or a moment of inertia. Gives whether that changed it. */
static bool tune_drive(pt_drive *drive, const pt_ragdoll_settings *settings, float load, float strength)
{
    const float frequency = 2 * PT_PI * settings->drive_frequency * sqrtf(strength);
    const float stiffness = pt_min(load * frequency * frequency, PT_HUGE);
    const float damping = pt_min(2 * settings->drive_damping_ratio * load * frequency, PT_HUGE);
    const bool on = stiffness > 0;
    const bool changed = drive->stiffness != stiffness || drive->damping != damping || drive->enable_position != on ||
                         drive->enable_velocity != on;
    *drive = (pt_drive){stiffness, damping, drive->max_force, on, on};
    return changed;
}

static pt_result stage_drives(const pt_ragdoll_state *ragdoll, pt_world_state *world, uint32_t bone, float strength,
                              pt_error *error)
{
    const pt_ragdoll_link *link = &ragdoll->links.items[bone];
    pt_joint_profile profile;
    pt_world_joint_profile(world, pt_handle_slot(link->joint), &profile);
    pt_angular_drive *angular = &profile.angular_drive;
    pt_drive *const turning[] = {&angular->slerp, &angular->twist, &angular->swing};
    pt_drive *const sliding[] = {&profile.linear_drive.x, &profile.linear_drive.y, &profile.linear_drive.z};
    bool changed = false;
    for (int i = 0; i < 3; ++i) {
        changed |= tune_drive(turning[i], &ragdoll->settings, link->inertia, strength);
        if (bone == ragdoll->root) {
            changed |= tune_drive(sliding[i], &ragdoll->settings, link->mass, strength);
        }
    }
    return changed ? pt_world_stage_profile(world, pt_handle_slot(link->joint), &profile, error) : PT_OK;
}

pt_result pt_ragdoll_drive(const pt_ragdoll_state *ragdoll, pt_world_state *world, float rate, float strength,
                           float balance, pt_error *error)
{
    const pt_ragdoll_link *links = ragdoll->links.items;
    for (uint32_t bone = 0; bone < ragdoll->bones.count; ++bone) {
        if (pt_ragdoll_has(world, PT_KIND_JOINT, links[bone].joint)) {
            PT_TRY(stage_drives(ragdoll, world, bone, bone == ragdoll->root ? balance : strength, error));
        }
    }
    pt_world_commit_profiles(world);
    for (uint32_t bone = 0; bone < ragdoll->bones.count; ++bone) {
        /* A new target would keep a limp ragdoll awake. */
        if (pt_ragdoll_has(world, PT_KIND_JOINT, links[bone].joint) &&
            (bone == ragdoll->root ? balance : strength) > 0) {
            aim_joint(ragdoll, world, bone, rate);
        }
    }
    return PT_OK;
}

void pt_ragdoll_read_pose(pt_ragdoll_state *ragdoll, const pt_world_state *world, pt_transform placement,
                          pt_bone_pose *pose)
{
    const pt_placed_bone model = {.now = placement, .scale = pt_vec3(1, 1, 1)};
    for (uint32_t i = 0; i < ragdoll->bones.count; ++i) {
        const uint32_t bone = ragdoll->bones.order.items[i];
        const pt_placed_bone *parent = parent_of(ragdoll, bone, &model);
        const pt_body body = ragdoll->links.items[bone].body;
        pt_bone_pose *own = &pose[bone];
        if (pt_ragdoll_has(world, PT_KIND_BODY, body)) {
            const pt_transform local = pt_transform_in(parent->now, pt_body_pose(&world->bodies, pt_handle_slot(body)));
            for (int axis = 0; axis < 3; ++axis) {
                const float unscaled = local.position.raw[axis] / parent->scale.raw[axis];
                own->position[axis] = isfinite(unscaled) ? unscaled : own->position[axis];
            }
            pt_quat_store(own->rotation, pt_quat_normalize(local.rotation));
        }
        ragdoll->placed.items[bone].now = place_child(parent->now, parent->scale, own->position, own->rotation);
        ragdoll->placed.items[bone].scale = glms_vec3_mul(parent->scale, pt_vec3_load(own->scale));
    }
}
