#include "ragdoll/blueprint.h"

#include "bodies/settings.h"
#include "geometry/segment.h"
#include "joints/shorthand.h"

/* Capsules this near, for their radii, would rub as soon as the ragdoll moved. */
#define TOUCHING 1.2F
#define THINNEST 0.2F

static pt_transform place_of(const pt_blueprint *plan, uint32_t bone)
{
    return plan->ragdoll->placed.items[bone].now;
}

static pt_result import_listed(pt_blueprint *plan, const pt_ragdoll_bone_settings *host, uint32_t index,
                               pt_error *error)
{
    const pt_ragdoll_state *ragdoll = plan->ragdoll;
    pt_ragdoll_bone_settings settings;
    pt_fields_defaults(&pt_ragdoll_bone_fields, plan->units_per_metre, &settings);
    PT_TRY(pt_fields_import(&pt_ragdoll_bone_fields, host, &settings, error));
    PT_TRY(pt_bones_check_index(&ragdoll->bones, "bone", settings.bone, error));
    pt_bone_plan *bone = &plan->bones.items[settings.bone];
    const char *fault = bone->listed                                                      ? "is listed twice"
                        : !pt_bones_within(&ragdoll->bones, settings.bone, ragdoll->root) ? "is not below the root"
                        : settings.bone == ragdoll->root && !settings.has_body ? "is the root, which needs has_body"
                                                                               : NULL;
    if (fault) {
        return pt_fail(error, PT_ERROR_ARGUMENT, "bones[%u]: bone %u %s", index, settings.bone, fault);
    }
    bone->settings = settings;
    bone->listed = true;
    return PT_OK;
}

/* The root's subtree, parents first. */
static pt_indices subtree_of(const pt_ragdoll_state *ragdoll)
{
    const pt_bone_link root = ragdoll->bones.links.items[ragdoll->root];
    return (pt_indices){.items = ragdoll->bones.order.items + root.place, .count = root.span};
}

static void choose_bodies(pt_blueprint *plan)
{
    pt_ragdoll_state *ragdoll = plan->ragdoll;
    const pt_indices subtree = subtree_of(ragdoll);
    for (uint32_t i = 1; i < subtree.count; ++i) {
        const uint32_t bone = subtree.items[i], parent = ragdoll->bones.links.items[bone].parent;
        const float length = glms_vec3_distance(place_of(plan, bone).position, place_of(plan, parent).position);
        plan->bones.items[parent].longest_child = pt_max(plan->bones.items[parent].longest_child, length);
    }
    for (uint32_t i = 0; i < subtree.count; ++i) {
        const uint32_t bone = subtree.items[i], parent = ragdoll->bones.links.items[bone].parent;
        pt_bone_plan *own = &plan->bones.items[bone];
        if (!own->listed) {
            /* Rounding must not decide for a bone of just that length. */
            own->settings.has_body = i == 0 || own->longest_child >= 0.999F * ragdoll->settings.min_bone_length;
        }
        if (i > 0) {
            ragdoll->links.items[bone].above =
                plan->bones.items[parent].settings.has_body ? parent : ragdoll->links.items[parent].above;
        }
        if (own->settings.has_body) {
            pt_append(&plan->with_bodies) = bone;
        }
    }
}

static vec3s origin_in(const pt_blueprint *plan, uint32_t frame, uint32_t bone)
{
    return pt_untransform_point(place_of(plan, frame), place_of(plan, bone).position);
}

static void find_tips(pt_blueprint *plan)
{
    const pt_indices subtree = subtree_of(plan->ragdoll);
    for (uint32_t i = subtree.count; i-- > 0;) {
        const uint32_t bone = subtree.items[i], above = plan->ragdoll->links.items[bone].above;
        pt_bone_plan *own = &plan->bones.items[bone];
        own->tip = own->bodies_below ? glms_vec3_scale(own->tip, 1 / (float)own->bodies_below) : own->furthest;
        own->carried_length += glms_vec3_norm(own->tip);
        if (above == PT_NO_BONE) {
            continue;
        }
        pt_bone_plan *carrier = &plan->bones.items[above];
        const vec3s origin = origin_in(plan, above, bone);
        if (own->settings.has_body) {
            carrier->tip = glms_vec3_add(carrier->tip, origin);
            carrier->carried_length += own->carried_length;
            ++carrier->bodies_below;
        } else if (glms_vec3_norm2(origin) > glms_vec3_norm2(carrier->furthest)) {
            carrier->furthest = origin;
        }
    }
}

/* A fork such as the pelvis widens to reach the bodies below it. */
static void find_radii(pt_blueprint *plan)
{
    const pt_ragdoll_state *ragdoll = plan->ragdoll;
    const float total = plan->bones.items[ragdoll->root].carried_length;
    for (uint32_t i = plan->with_bodies.count; i-- > 0;) {
        const uint32_t bone = plan->with_bodies.items[i], above = ragdoll->links.items[bone].above;
        pt_bone_plan *own = &plan->bones.items[bone];
        const float taper = total > 0 ? pt_max(sqrtf(sqrtf(own->carried_length / total)), THINNEST) : 1;
        own->radius =
            own->settings.radius > 0 ? own->settings.radius : pt_max(own->radius, taper * ragdoll->settings.radius);
        if (above != PT_NO_BONE) {
            pt_bone_plan *carrier = &plan->bones.items[above];
            const pt_segment axis = pt_segment_between(PT_VEC3_ZERO, carrier->tip);
            const vec3s origin = origin_in(plan, above, bone);
            const float spread = glms_vec3_distance(origin, pt_segment_at(&axis, pt_segment_nearest(&axis, origin)));
            carrier->radius = pt_max(carrier->radius, spread);
        }
    }
}

/* The straight part of a bone's capsule, in its frame. The caps end at its origin and its tip. */
static pt_segment core_of(const pt_bone_plan *bone)
{
    pt_segment core = pt_segment_between(PT_VEC3_ZERO, bone->tip);
    core.half = pt_max(core.half - bone->radius, 0);
    return core;
}

static float volume_of(const pt_bone_plan *bone)
{
    return PT_PI * bone->radius * bone->radius * (2 * core_of(bone).half + 4.0F / 3 * bone->radius);
}

/* Each joint carries every body below it, as if held out at its reference distance. */
static void share_mass(pt_blueprint *plan)
{
    pt_ragdoll_link *links = plan->ragdoll->links.items;
    float volume = 0;
    for (uint32_t i = 0; i < plan->with_bodies.count; ++i) {
        volume += volume_of(&plan->bones.items[plan->with_bodies.items[i]]);
    }
    for (uint32_t i = 0; i < plan->with_bodies.count; ++i) {
        const uint32_t bone = plan->with_bodies.items[i];
        pt_bone_plan *own = &plan->bones.items[bone];
        own->mass =
            own->settings.mass > 0 ? own->settings.mass : plan->ragdoll->settings.mass * volume_of(own) / volume;
        const vec3s center = pt_transform_point(place_of(plan, bone), core_of(own).center);
        const float spread = glms_vec3_norm2(own->tip) / 12 + 0.4F * own->radius * own->radius;
        for (uint32_t carrier = bone; carrier != PT_NO_BONE; carrier = links[carrier].above) {
            const float mass = own->mass * plan->bones.items[carrier].settings.strength;
            links[carrier].mass += mass;
            links[carrier].inertia += mass * (spread + glms_vec3_distance2(center, place_of(plan, carrier).position));
        }
    }
}

pt_result pt_blueprint_make(pt_blueprint *plan, const pt_allocator *allocator, const pt_ragdoll_bone_settings *listed,
                            uint32_t count, pt_error *error)
{
    const uint32_t bones = plan->ragdoll->bones.count;
    if (!pt_reserve(allocator, &plan->bones, bones) || !pt_reserve(allocator, &plan->with_bodies, bones)) {
        return pt_fail_memory(error);
    }
    pt_bone_plan unlisted = {0};
    pt_fields_defaults(&pt_ragdoll_bone_fields, plan->units_per_metre, &unlisted.settings);
    while (plan->bones.count < bones) {
        pt_append(&plan->bones) = unlisted;
    }
    for (uint32_t i = 0; i < count; ++i) {
        const size_t offset = listed ? (size_t)i * listed->struct_size : 0;
        PT_TRY(import_listed(plan, offset ? (const void *)((const char *)listed + offset) : listed, i, error));
    }
    choose_bodies(plan);
    if (plan->with_bodies.count > PT_MAX_RAGDOLL_BODIES) {
        return pt_fail(error, PT_ERROR_LIMIT, "it would have %u bodies, and the limit is %u; raise min_bone_length",
                       plan->with_bodies.count, PT_MAX_RAGDOLL_BODIES);
    }
    find_tips(plan);
    find_radii(plan);
    share_mass(plan);
    return PT_OK;
}

void pt_blueprint_release(pt_blueprint *plan, const pt_allocator *allocator)
{
    pt_free_array(allocator, &plan->bones);
    pt_free_array(allocator, &plan->with_bodies);
}

/* The shortest turn from one unit vector to another. */
static versors turn_onto(vec3s from, vec3s to)
{
    const vec3s half = pt_unit_or(glms_vec3_add(from, to), pt_perpendicular(from)), axis = glms_vec3_cross(from, half);
    return pt_quat(axis.x, axis.y, axis.z, glms_vec3_dot(from, half));
}

void pt_blueprint_body(const pt_blueprint *plan, uint32_t bone, pt_body_settings *body, pt_shape_settings *shape)
{
    const pt_ragdoll_settings *settings = &plan->ragdoll->settings;
    const pt_bone_plan *own = &plan->bones.items[bone];
    pt_fields_defaults(&pt_body_fields, plan->units_per_metre, body);
    body->type = PT_BODY_DYNAMIC;
    body->mass = own->mass;
    body->friction = settings->friction;
    body->linear_damping = settings->linear_damping;
    body->angular_damping = settings->angular_damping;
    body->collision_layer = settings->collision_layer;
    body->collision_mask = settings->collision_mask;

    const pt_segment core = core_of(own);
    pt_fields_defaults(&pt_shape_fields, plan->units_per_metre, shape);
    shape->type = core.half > 0 ? PT_SHAPE_CAPSULE : PT_SHAPE_SPHERE;
    shape->radius = own->radius;
    pt_vec3_store(shape->position, core.center);
    if (core.half > 0) {
        shape->half_height = core.half;
        pt_quat_store(shape->rotation, turn_onto(pt_vec3(0, 1, 0), core.axis));
    }
}

static void set_limits(const pt_ragdoll_bone_settings *bone, bool hinge, pt_joint_profile *profile)
{
    profile->disable_collision = true;
    profile->twist_limit.motion = PT_MOTION_LIMITED;
    profile->twist_limit.lower = hinge ? bone->lower_limit : -bone->twist_limit;
    profile->twist_limit.upper = hinge ? bone->upper_limit : bone->twist_limit;
    if (!hinge) {
        profile->cone_limit.swing1_limit = profile->cone_limit.swing2_limit = bone->swing_limit;
        profile->angular_drive.mode = PT_DRIVE_SLERP;
    }
}

void pt_blueprint_joint(const pt_blueprint *plan, uint32_t bone, pt_joint_settings *joint, pt_joint_profile *profile)
{
    const pt_ragdoll_link *links = plan->ragdoll->links.items;
    const pt_bone_plan *own = &plan->bones.items[bone];
    const uint32_t above = links[bone].above;
    *joint = (pt_joint_settings){sizeof *joint, PT_JOINT_GENERIC, .child = links[bone].body, .has_child_anchor = true,
                                 .local_frames = true};
    if (above == PT_NO_BONE) {
        pt_joint_type_defaults(joint->type, plan->units_per_metre, profile);
        profile->linear_limit.x_motion = profile->linear_limit.y_motion = profile->linear_limit.z_motion =
            PT_MOTION_FREE;
        profile->angular_drive.mode = PT_DRIVE_SLERP;
        return;
    }
    const vec3s x = pt_vec3(1, 0, 0), hinge_axis = pt_vec3_load(own->settings.hinge_axis);
    const bool hinge = glms_vec3_norm2(hinge_axis) > 0;
    /* A bone with no length of its own twists about the one that leads to it. */
    const vec3s along = pt_unit_or(own->tip, pt_unit_or(glms_vec3_negate(origin_in(plan, bone, above)), x));
    const versors axes = turn_onto(x, pt_unit_or(hinge_axis, along));
    const pt_transform in_parent = pt_transform_in(place_of(plan, above), place_of(plan, bone));
    joint->type = hinge ? PT_JOINT_HINGE : PT_JOINT_SWING_TWIST;
    joint->parent = links[above].body;
    pt_vec3_store(joint->frame.position, in_parent.position);
    pt_quat_store(joint->frame.rotation, pt_quat_mul(in_parent.rotation, axes));
    pt_quat_store(joint->child_anchor.rotation, axes);
    pt_joint_type_defaults(joint->type, plan->units_per_metre, profile);
    set_limits(&own->settings, hinge, profile);
}

static pt_segment placed_core(const pt_blueprint *plan, uint32_t bone)
{
    const pt_segment core = core_of(&plan->bones.items[bone]);
    const pt_transform place = place_of(plan, bone);
    return (pt_segment){pt_transform_point(place, core.center), pt_rotate(place.rotation, core.axis), core.half};
}

bool pt_blueprint_excepts(const pt_blueprint *plan, uint32_t a, uint32_t b)
{
    const pt_segment first = placed_core(plan, a), second = placed_core(plan, b);
    const vec3s on_second = pt_segment_at(&second, pt_segments_nearest(&first, &second));
    const float distance = glms_vec3_distance(on_second, pt_segment_at(&first, pt_segment_nearest(&first, on_second)));
    return !plan->ragdoll->settings.self_collision ||
           distance < TOUCHING * (plan->bones.items[a].radius + plan->bones.items[b].radius);
}
