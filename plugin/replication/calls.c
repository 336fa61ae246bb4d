#include "replication/calls.h"

#include "joints/overlays.h"
#include "world/bodies.h"
#include "world/joints.h"

#include <string.h>

static bool holds_shapes(uint32_t kind)
{
    return kind == PT_DID_CREATE_BODY || kind == PT_DID_SET_SHAPES;
}

bool pt_log_call(const pt_allocator *allocator, pt_call_log *log, pt_call_kind kind, pt_handle subject,
                 const void *data, size_t size)
{
    const uint32_t words = (uint32_t)((sizeof(pt_recorded_call) + size + sizeof(uint64_t) - 1) / sizeof(uint64_t));
    if (!pt_reserve_more(allocator, log, words)) {
        return false;
    }
    pt_recorded_call *call = (pt_recorded_call *)(log->items + log->count);
    log->count += words;
    *call = (pt_recorded_call){kind, words, subject};
    if (size) {
        memcpy(call->data, data, size);
    }
    if (holds_shapes(kind)) {
        pt_collider_retain(data);
    }
    return true;
}

void pt_log_clear(pt_call_log *log)
{
    PT_EACH_CALL(call, log)
    {
        if (holds_shapes(call->kind)) {
            pt_collider collider;
            memcpy(&collider, call->data, sizeof collider);
            pt_collider_release(&collider);
        }
    }
    log->count = 0;
}

/* Makes `slot` the next to be taken, if it is vacant. */
static bool offer_slot(pt_slots *slots, uint32_t slot)
{
    for (uint32_t i = slots->vacant.count; i-- > 0;) {
        if (slots->vacant.items[i] == slot) {
            slots->vacant.items[i] = slots->vacant.items[slots->vacant.count - 1];
            slots->vacant.items[slots->vacant.count - 1] = slot;
            return true;
        }
    }
    return false;
}

uint32_t pt_create_joint_in(pt_world_state *world, uint32_t slot, const pt_joint_settings *settings,
                            const pt_joint_profile *profile)
{
    pt_slots *slots = &world->joints.graph.slots;
    const uint32_t hidden = offer_slot(slots, slot) ? 0 : slots->vacant.count;
    /* The list must not grow while it seems empty, or it would lose what it holds. */
    if (!pt_slots_reserve(&world->runtime->allocator, slots, hidden + 1)) {
        return PT_NONE;
    }
    slots->vacant.count -= hidden;
    const uint32_t joint = pt_world_create_joint(world, pt_handle_slot(settings->parent),
                                                 pt_handle_slot(settings->child), settings, profile);
    slots->vacant.count += hidden;
    return joint;
}

/* The host holds the handle that the first creation gave, so a later one gives the same. */
static bool create_joint(pt_world_state *world, pt_joint handle, const pt_made_joint *made)
{
    const pt_joint_settings *settings = &made->settings;
    if (pt_world_has(world, handle) || !pt_world_has(world, settings->child) ||
        (settings->parent && !pt_world_has(world, settings->parent))) {
        return true;
    }
    const uint32_t joint = pt_create_joint_in(world, pt_handle_slot(handle), settings, &made->profile);
    if (joint == pt_handle_slot(handle)) {
        world->joints.graph.slots.generations.items[joint] = made->generation;
    }
    return joint != PT_NONE;
}

static bool create_body(pt_world_state *world, pt_body handle, const pt_made_body *made)
{
    uint32_t body = PT_NONE;
    offer_slot(&world->bodies.slots, pt_handle_slot(handle));
    if (!pt_world_create_body(world, &made->settings, &made->state, pt_collider_parts(&made->collider),
                              made->collider.part_count, &body)) {
        return false;
    }
    if (body == pt_handle_slot(handle)) {
        world->bodies.slots.generations.items[body] = made->generation;
    }
    return true;
}

static bool move_to(pt_world_state *world, uint32_t body, const pt_transform *pose)
{
    if (!pt_reserve_more(&world->runtime->allocator, &world->targets, 1)) {
        return false;
    }
    if (world->bodies.records.items[body].settings.type == PT_BODY_KINEMATIC) {
        pt_world_set_target(world, body, pose);
    }
    return true;
}

static bool change_body(pt_world_state *world, pt_call_kind kind, uint32_t body, const void *data)
{
    const pt_collider *collider = data;
    const pt_made_exception *exception = data;
    const pt_host_contact *contact = data;
    switch (kind) {
    case PT_DID_MOVE_TO:
        return move_to(world, body, data);
    case PT_DID_SET_SHAPES:
        return pt_world_set_body_parts(world, body, pt_collider_parts(collider), collider->part_count);
    case PT_DID_SET_EXCEPTION:
        return !pt_world_has(world, exception->other) ||
               pt_world_set_exception(world, body, pt_handle_slot(exception->other), exception->excepted);
    case PT_DID_SUPPLY_CONTACT:
        return (contact->other && !pt_world_has(world, contact->other)) || pt_world_supply_contacts(world, contact, 1);
    case PT_DID_PUSH:
        pt_world_push(world, body, data);
        return true;
    case PT_DID_SETTLE:
    case PT_DID_SET_SLEEPING:
        pt_world_set_sleeping(world, body, kind == PT_DID_SETTLE || *(const bool *)data);
        return true;
    case PT_DID_DESTROY_BODY:
        pt_world_destroy_body(world, body);
        return true;
    case PT_DID_SET_BODY_SETTINGS:
        pt_world_set_body_settings(world, body, data);
        return true;
    default:
        pt_world_set_body_state(world, body, data);
        return true;
    }
}

/* The first call was checked, so only memory can fail these. */
static bool define_profile(pt_world_state *world, uint32_t owner, const pt_joint_overlay *overlay)
{
    pt_error error;
    return pt_overlay_define(&world->runtime->allocator, &world->joints, owner, overlay, &error) == PT_OK;
}

static bool set_profile(pt_world_state *world, uint32_t joint, const pt_joint_profile *profile)
{
    pt_error error;
    const pt_result result = pt_world_stage_profile(world, joint, profile, &error);
    pt_world_commit_profiles(world);
    return result == PT_OK;
}

static bool change_joint(pt_world_state *world, pt_call_kind kind, uint32_t joint, const void *data)
{
    switch (kind) {
    case PT_DID_SET_PROFILE:
        return set_profile(world, joint, data);
    case PT_DID_DEFINE_PROFILE:
        return define_profile(world, joint, data);
    case PT_DID_SET_JOINT_TARGETS:
        pt_world_set_joint_targets(world, joint, data);
        return true;
    case PT_DID_DISCONNECT:
        pt_world_disconnect_joint(world, joint);
        return true;
    default:
        pt_world_destroy_joint(world, joint);
        return true;
    }
}

static bool change_world(pt_world_state *world, pt_call_kind kind, const void *data)
{
    if (kind == PT_DID_SET_WORLD_SETTINGS) {
        pt_world_set_settings(world, data);
    } else if (kind == PT_DID_CLEAR_CONTACTS) {
        pt_world_clear_contacts(world);
    }
    return kind != PT_DID_DEFINE_PROFILE || define_profile(world, PT_NONE, data);
}

bool pt_make_call(pt_world_state *world, pt_call_kind kind, pt_handle subject, const void *data)
{
    if (kind == PT_DID_CREATE_BODY || kind == PT_DID_CREATE_JOINT) {
        return kind == PT_DID_CREATE_BODY ? create_body(world, subject, data) : create_joint(world, subject, data);
    }
    if (pt_handle_kind(subject) == PT_KIND_WORLD) {
        return change_world(world, kind, data);
    }
    return !pt_world_has(world, subject) || (pt_handle_kind(subject) == PT_KIND_BODY ? change_body : change_joint)(
                                                world, kind, pt_handle_slot(subject), data);
}
