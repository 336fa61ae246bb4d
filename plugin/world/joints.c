#include "world/joints.h"

#include "base/hash.h"
#include "joints/measure.h"
#include "joints/overlays.h"
#include "joints/plasticity.h"
#include "joints/profile.h"
#include "joints/styles.h"

bool pt_world_reserve_joint_ends(pt_world_state *world, uint32_t extent)
{
    return pt_graph_reserve_nodes(&world->runtime->allocator, &world->joints.graph, extent);
}

static void wake_ends(pt_world_state *world, uint32_t joint)
{
    pt_bodies_wake(&world->bodies, pt_joint_body(&world->joints, joint, 0));
    pt_bodies_wake(&world->bodies, pt_joint_body(&world->joints, joint, 1));
}

static void disturb_ends(pt_world_state *world, uint32_t joint)
{
    pt_solver_forget(world->solver, pt_joint_body(&world->joints, joint, 0));
    pt_solver_forget(world->solver, pt_joint_body(&world->joints, joint, 1));
    wake_ends(world, joint);
}

static void forbid_collision(pt_world_state *world, uint32_t joint, bool wanted)
{
    const uint32_t parent = pt_joint_body(&world->joints, joint, 0), child = pt_joint_body(&world->joints, joint, 1);
    bool *forbids = &world->joints.details.items[joint].forbids_collision;
    wanted = wanted && parent != PT_WORLD_BODY;
    if (wanted != *forbids) {
        (wanted ? pt_collision_forbid : pt_collision_allow)(&world->collision, parent, child);
        *forbids = wanted;
    }
}

/* Adds the joint, with its present style, to the counts, or takes it off them. */
static void count_features(pt_joints *joints, uint32_t joint, int32_t change)
{
    const pt_joint_style *style = pt_joint_style_of(joints, joint);
    if (style->plan.features & PT_JOINT_BREAKS) {
        joints->breakable_count += change;
    }
    if (pt_style_is_tended(style)) {
        joints->tended_count += change;
        joints->tended_listed = false;
    }
}

void pt_world_enlist_joint(pt_world_state *world, uint32_t joint)
{
    pt_joints *joints = &world->joints;
    const bool broken = joints->details.items[joint].broken;
    count_features(joints, joint, 1);
    joints->disconnected_count += broken;
    forbid_collision(world, joint, pt_joint_style_of(joints, joint)->profile.disable_collision && !broken);
}

/* Clears the warm start of each row that means something else under the new plan, and the readings
 * that the solver will no longer write. */
static void drop_changed_rows(pt_joints *joints, uint32_t joint, const pt_joint_plan *old, const pt_joint_plan *new)
{
    static const uint32_t meanings[PT_ROW_SETS] = {[PT_LINEAR_LIMIT] = PT_JOINT_RADIAL_ROW,
                                                   [PT_ANGULAR_DRIVE] = PT_JOINT_SLERP,
                                                   [PT_ANGULAR_LIMIT] = PT_JOINT_CONE_ROW};
    pt_joint_record *record = &joints->records.items[joint];
    const uint32_t changed = old->features ^ new->features;
    for (uint32_t set = 0; set < PT_ROW_SETS; ++set) {
        float *forces =
            set == PT_ANGULAR_LIMIT ? record->angular_limit_forces.raw : joints->details.items[joint].set_forces[set];
        for (uint32_t row = 0; row < 3; ++row) {
            if (changed & meanings[set] || old->rows[set][row].flags != new->rows[set][row].flags) {
                forces[row] = 0;
            }
        }
    }
    if (changed & PT_JOINT_PINNED) {
        record->pin_force = PT_VEC3_ZERO;
        record->gap = 0;
    }
    if (!(new->features &PT_ANGULAR_SETS)) {
        record->torque = PT_VEC3_ZERO;
    }
    if (!(new->features &(PT_JOINT_PINNED | PT_LINEAR_SETS))) {
        record->force = PT_VEC3_ZERO;
    }
}

/* Counting starts within half a turn of zero, unless only the long way round is within the limits. */
static void restart_twist(pt_world_state *world, uint32_t joint)
{
    const pt_joint_plan *plan = &pt_joint_style_of(&world->joints, joint)->plan;
    const pt_row_plan *limit = &plan->rows[PT_ANGULAR_LIMIT][0];
    const float twist =
        pt_angles_of(pt_joint_measure(&world->joints, &world->bodies, joint).relative.rotation, 0).twist;
    const float long_way = twist + (twist < 0 ? 2 : -2) * PT_PI;
    const bool outside = twist < limit->lower || twist > limit->upper;
    const bool long_way_fits = long_way >= limit->lower && long_way <= limit->upper;
    /* Rounding can put a joint that starts on a stop just outside it. */
    world->joints.records.items[joint].twist = outside && long_way_fits && fabsf(twist) > 1e-4F ? long_way : twist;
}

void pt_world_set_joint_targets(pt_world_state *world, uint32_t joint, const pt_joint_targets *targets)
{
    pt_joint_detail *detail = &world->joints.details.items[joint];
    detail->position_target = pt_vec3_load(targets->position);
    detail->velocity_target = pt_vec3_load(targets->velocity);
    detail->orientation_target = pt_quat_load(targets->orientation);
    detail->angular_velocity_target = pt_vec3_load(targets->angular_velocity);
    wake_ends(world, joint);
}

void pt_world_joint_profile(const pt_world_state *world, uint32_t joint, pt_joint_profile *profile)
{
    const pt_joint_detail *detail = &world->joints.details.items[joint];
    *profile = pt_joint_style_of(&world->joints, joint)->profile;
    pt_vec3_store(profile->linear_drive.position_target, detail->position_target);
    pt_vec3_store(profile->linear_drive.velocity_target, detail->velocity_target);
    pt_quat_store(profile->angular_drive.orientation_target, detail->orientation_target);
    pt_vec3_store(profile->angular_drive.angular_velocity_target, detail->angular_velocity_target);
}

static uint32_t acquire_without_targets(pt_world_state *world, uint32_t type, const pt_joint_profile *profile)
{
    pt_joint_profile shared = *profile;
    pt_profile_set_targets(&shared, &PT_RESTING_TARGETS);
    return pt_style_acquire(&world->runtime->allocator, &world->joints, type, &shared);
}

static bool reserve_joint(pt_world_state *world)
{
    const pt_allocator *allocator = &world->runtime->allocator;
    pt_joints *joints = &world->joints;
    const size_t extent = pt_slots_extent(&joints->graph.slots, 1);
    return pt_graph_reserve_links(allocator, &joints->graph, 1) && pt_reserve(allocator, &joints->records, extent) &&
           pt_reserve(allocator, &joints->details, extent) && pt_map_reserve(allocator, &world->collision.known, 1);
}

/* A frame's origin from the body's centre of mass, and its rotation, both in the body's axes. */
static pt_transform frame_on(const pt_bodies *bodies, uint32_t body, const pt_pose *pose, bool local)
{
    const pt_transform given = {pt_vec3_load(pose->position), pt_quat_load(pose->rotation)};
    if (local) {
        return (pt_transform){glms_vec3_sub(given.position, bodies->records.items[body].local_center), given.rotation};
    }
    const pt_motion *motion = &bodies->motions.items[body];
    return pt_transform_in((pt_transform){motion->center, motion->rotation}, given);
}

static pt_joint_record place_frames(const pt_bodies *bodies, uint32_t parent, uint32_t child,
                                    const pt_joint_settings *settings)
{
    const pt_transform on_parent = frame_on(bodies, parent, &settings->frame, settings->local_frames);
    pt_transform on_child = frame_on(
        bodies, child, settings->has_child_anchor ? &settings->child_anchor : &settings->frame, settings->local_frames);
    if (settings->local_frames && !settings->has_child_anchor) {
        const pt_motion *from = &bodies->motions.items[parent], *to = &bodies->motions.items[child];
        const pt_transform between =
            pt_transform_in((pt_transform){to->center, to->rotation}, (pt_transform){from->center, from->rotation});
        on_child = pt_transform_mul(between, on_parent);
    }
    return (pt_joint_record){.parent_anchor = on_parent.position,
                             .child_anchor = on_child.position,
                             .parent_frame = on_parent.rotation,
                             .child_frame = on_child.rotation};
}

uint32_t pt_world_create_joint(pt_world_state *world, uint32_t parent, uint32_t child,
                               const pt_joint_settings *settings, const pt_joint_profile *profile)
{
    pt_joints *joints = &world->joints;
    const uint32_t style = reserve_joint(world) ? acquire_without_targets(world, settings->type, profile) : PT_NONE;
    if (style == PT_NONE) {
        return PT_NONE;
    }
    const uint32_t initial_style = pt_style_acquire(&world->runtime->allocator, joints, settings->type, profile);
    if (initial_style == PT_NONE) {
        pt_style_release(joints, style);
        return PT_NONE;
    }
    const uint32_t joint = pt_graph_link(&joints->graph, parent, child);
    joints->records.count = joints->details.count = joints->graph.links.count;
    joints->records.items[joint] = place_frames(&world->bodies, parent, child, settings);
    joints->records.items[joint].style = style;
    joints->details.items[joint] = (pt_joint_detail){
        .user_data = settings->user_data,
        .serial = joints->next_serial++,
        .initial_style = initial_style,
        .plastic_length = pt_joint_plastic_length(joints, &world->bodies, joint, world->settings.units_per_metre),
    };
    const pt_joint_targets targets = pt_profile_targets(profile);
    pt_world_set_joint_targets(world, joint, &targets);
    restart_twist(world, joint);
    pt_world_enlist_joint(world, joint);
    disturb_ends(world, joint);
    return joint;
}

pt_joint_settings pt_world_joint_settings(const pt_world_state *world, uint32_t joint)
{
    const pt_joint_record *record = &world->joints.records.items[joint];
    const uint32_t parent = pt_joint_body(&world->joints, joint, 0), child = pt_joint_body(&world->joints, joint, 1);
    pt_joint_settings settings = {
        .struct_size = sizeof settings,
        .type = pt_joint_style_of(&world->joints, joint)->type,
        .parent = pt_world_handle(world, PT_KIND_BODY, parent),
        .child = pt_world_handle(world, PT_KIND_BODY, child),
        .user_data = world->joints.details.items[joint].user_data,
        .has_child_anchor = true,
        .local_frames = true,
    };
    const pt_body_record *bodies = world->bodies.records.items;
    pt_vec3_store(settings.frame.position, glms_vec3_add(record->parent_anchor, bodies[parent].local_center));
    pt_quat_store(settings.frame.rotation, record->parent_frame);
    pt_vec3_store(settings.child_anchor.position, glms_vec3_add(record->child_anchor, bodies[child].local_center));
    pt_quat_store(settings.child_anchor.rotation, record->child_frame);
    return settings;
}

void pt_world_destroy_joint(pt_world_state *world, uint32_t joint)
{
    pt_joints *joints = &world->joints;
    disturb_ends(world, joint);
    forbid_collision(world, joint, false);
    count_features(joints, joint, -1);
    joints->disconnected_count -= joints->details.items[joint].broken == 1 + PT_BREAK_REQUEST;
    joints->details.items[joint].broken = 0;
    pt_overlays_drop(joints, joint);
    pt_style_release(joints, joints->records.items[joint].style);
    pt_style_release(joints, joints->details.items[joint].initial_style);
    pt_graph_unlink(&joints->graph, joint);
}

void pt_world_disconnect_joint(pt_world_state *world, uint32_t joint)
{
    pt_joint_detail *detail = &world->joints.details.items[joint];
    if (!detail->broken) {
        detail->broken = 1 + PT_BREAK_REQUEST;
        ++world->joints.disconnected_count;
        forbid_collision(world, joint, false);
        disturb_ends(world, joint);
    }
}

void pt_world_destroy_joints_of(pt_world_state *world, uint32_t body)
{
    const uint32_t *first_end = &world->joints.graph.first_end.items[body];
    while (*first_end != PT_NONE) {
        pt_world_destroy_joint(world, *first_end / 2);
    }
}

void pt_world_refit_joints_of(pt_world_state *world, uint32_t body, vec3s center_shift)
{
    pt_joints *joints = &world->joints;
    pt_solver_forget(world->solver, body);
    PT_EACH_END (end, &joints->graph, body) {
        pt_joint_record *record = &joints->records.items[end / 2];
        vec3s *anchor = end % 2 ? &record->child_anchor : &record->parent_anchor;
        *anchor = glms_vec3_sub(*anchor, center_shift);
        if (pt_joint_is_inert(joints, &world->bodies, end / 2)) {
            record->pin_force = record->angular_limit_forces = record->force = record->torque = PT_VEC3_ZERO;
            record->gap = 0;
            memset(joints->details.items[end / 2].set_forces, 0, sizeof joints->details.items->set_forces);
        }
        disturb_ends(world, end / 2);
    }
}

static pt_result drop_staged(pt_joints *joints, pt_result result)
{
    while (joints->staged.count) {
        pt_style_release(joints, joints->staged.items[--joints->staged.count].style);
    }
    return result;
}

pt_result pt_world_stage_profile(pt_world_state *world, uint32_t joint, const pt_joint_profile *profile,
                                 pt_error *error)
{
    const pt_allocator *allocator = &world->runtime->allocator;
    pt_joints *joints = &world->joints;
    const uint32_t type = pt_joint_style_of(joints, joint)->type;
    const pt_result checked = pt_joint_profile_check(type, profile, error);
    if (checked != PT_OK) {
        return drop_staged(joints, checked);
    }
    const bool room = pt_reserve_more(allocator, &joints->staged, 1) &&
                      pt_map_reserve(allocator, &world->collision.known, joints->staged.count + 1);
    const uint32_t style = room ? acquire_without_targets(world, type, profile) : PT_NONE;
    if (style == PT_NONE) {
        return drop_staged(joints, pt_fail_memory(error));
    }
    pt_append(&joints->staged) = (pt_staged_profile){joint, style, pt_profile_targets(profile)};
    return PT_OK;
}

pt_result pt_world_stage_named_profile(pt_world_state *world, uint32_t joint, const char *name, pt_error *error)
{
    pt_joints *joints = &world->joints;
    pt_joint_profile profile = joints->styles.items[joints->details.items[joint].initial_style].profile;
    const uint32_t owners[] = {PT_NONE, joint};
    for (size_t i = 0; name && i < PT_COUNT_OF(owners); ++i) {
        const pt_joint_overlay *overlay = pt_overlay_find(joints, owners[i], name);
        if (overlay) {
            pt_overlay_apply(overlay, &profile);
        }
    }
    return pt_world_stage_profile(world, joint, &profile, error);
}

static void restyle(pt_world_state *world, uint32_t joint, uint32_t style)
{
    pt_joints *joints = &world->joints;
    const pt_joint_style *old = pt_joint_style_of(joints, joint), *new = &joints->styles.items[style];
    drop_changed_rows(joints, joint, &old->plan, &new->plan);
    count_features(joints, joint, -1);
    joints->records.items[joint].style = style;
    count_features(joints, joint, 1);
    if (!(old->plan.features & new->plan.features &PT_JOINT_WHOLE_TURNS)) {
        restart_twist(world, joint);
    }
    forbid_collision(world, joint, new->profile.disable_collision && !joints->details.items[joint].broken);
    disturb_ends(world, joint);
}

void pt_world_commit_profiles(pt_world_state *world)
{
    pt_joints *joints = &world->joints;
    for (uint32_t i = 0; i < joints->staged.count; ++i) {
        const pt_staged_profile *staged = &joints->staged.items[i];
        const uint32_t old_style = joints->records.items[staged->joint].style;
        if (staged->style != old_style) {
            restyle(world, staged->joint, staged->style);
        }
        pt_style_release(joints, old_style);
        pt_world_set_joint_targets(world, staged->joint, &staged->targets);
    }
    joints->staged.count = 0;
}

uint64_t pt_world_hash_joints(const pt_world_state *world, uint64_t hash)
{
    const pt_joints *joints = &world->joints;
    for (uint32_t joint = 0; joint < joints->records.count; ++joint) {
        if (!pt_slot_is_live(&joints->graph.slots, joint)) {
            continue;
        }
        const pt_joint_record *record = &joints->records.items[joint];
        const pt_joint_detail *detail = &joints->details.items[joint];
        const uint64_t numbers[] = {joint, pt_joint_body(joints, joint, 0), pt_joint_body(joints, joint, 1),
                                    detail->broken, pt_joint_style_of(joints, joint)->hash};
        const vec3s vectors[] = {record->parent_anchor,
                                 record->child_anchor,
                                 record->pin_force,
                                 record->angular_limit_forces,
                                 detail->position_target,
                                 detail->velocity_target,
                                 detail->angular_velocity_target,
                                 pt_vec3(record->twist, record->gap, detail->plastic_length)};
        const versors rotations[] = {record->parent_frame, record->child_frame, detail->orientation_target};
        for (size_t i = 0; i < PT_COUNT_OF(numbers); ++i) {
            hash = pt_hash_add(hash, numbers[i]);
        }
        hash = pt_hash_words(pt_hash_words(hash, vectors, sizeof vectors), rotations, sizeof rotations);
        for (uint32_t set = 0; set < PT_ANGULAR_LIMIT; ++set) {
            hash = pt_hash_words(hash, detail->set_forces[set], 3 * sizeof(float));
        }
    }
    return hash;
}
