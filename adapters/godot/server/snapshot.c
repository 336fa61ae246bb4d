#include "server/snapshot.h"

static void save_body(gd_snapshot *snapshot, const gd_body *body)
{
    gd_saved_body saved = {.rid = body->header.rid,
                           .handle = body->handle,
                           .edition = body->edition,
                           .constant_force = body->constant_force,
                           .constant_torque = body->constant_torque,
                           .influenced = body->places[GD_INFLUENCED],
                           .slept_through_step = body->slept_through_step,
                           .first_overlap = snapshot->overlaps.count};
    memcpy(saved.influences, body->influences, sizeof saved.influences);
    for (uint32_t i = 0; body->area && i < body->area->overlaps.count; ++i) {
        if (!body->area->overlaps.items[i].ended) {
            GD_APPEND(snapshot->overlaps, body->area->overlaps.items[i]);
            ++saved.overlap_count;
        }
    }
    GD_APPEND(snapshot->bodies, saved);
    GD_EACH (each, body->joints) {
        const gd_joint *joint = *each;
        gd_saved_joint record = {joint->header.rid, joint->edition, {0}, joint->handle_count, joint->broken};
        memcpy(record.handles, joint->handles, sizeof record.handles);
        if (joint->bodies[1] == body) {
            GD_APPEND(snapshot->joints, record);
        }
    }
}

bool gd_snapshot_save(gd_snapshot *snapshot, gd_space *space)
{
    gd_space_flush(space);
    gd_space_commit(space);
    gd_joints_commit();
    if ((!snapshot->handle && !PT(snapshot.create, &snapshot->handle)) ||
        !PT(snapshot.save, snapshot->handle, space->world)) {
        return false;
    }
    snapshot->space = space->header.rid;
    snapshot->surroundings_edition = space->surroundings->edition;
    snapshot->bodies.count = snapshot->joints.count = snapshot->overlaps.count = 0;
    GD_EACH (body, space->sets[GD_MEMBERS]) {
        save_body(snapshot, *body);
    }
    return true;
}

void gd_snapshot_free(gd_snapshot *snapshot)
{
    if (snapshot->handle) {
        PT(snapshot.destroy, snapshot->handle);
    }
    free(snapshot->bodies.items);
    free(snapshot->joints.items);
    free(snapshot->overlaps.items);
}

/* The restored world will give these handles out again, to other objects. */
static void drop_handles(gd_body *body)
{
    gd_body_set_handle(body, 0);
    GD_EACH (joint, body->joints) {
        (*joint)->handle_count = 0;
    }
    for (uint32_t i = 0; body->area && i < body->area->overlaps.count; ++i) {
        gd_overlap *overlap = &body->area->overlaps.items[i];
        overlap->ended = overlap->reviewed = true;
    }
}

/* The search goes on from the last match, because the two lists are mostly in one order. */
static void restore_overlaps(gd_area *area, const gd_overlap *saved, uint32_t count)
{
    const uint32_t known = area->overlaps.count;
    for (uint32_t i = 0, at = 0; i < count; ++i) {
        gd_overlap *match = NULL;
        for (uint32_t tried = 0; tried < known && !match; ++tried, at = (at + 1) % known) {
            gd_overlap *overlap = &area->overlaps.items[at];
            const bool same = overlap->other == saved[i].other && overlap->places[0] == saved[i].places[0] &&
                              overlap->places[1] == saved[i].places[1];
            match = same ? overlap : NULL;
        }
        if (!match) {
            GD_APPEND(area->overlaps, saved[i]);
            match = &area->overlaps.items[area->overlaps.count - 1];
            match->reported = false;
        }
        match->ended = false;
        match->handle = saved[i].handle;
    }
}

/* A body that has changed since is made anew, in its old motion. Static bodies and areas stay where their nodes are. */
static void restore_body(const gd_snapshot *snapshot, const gd_saved_body *saved, gd_body *body)
{
    pt_body_state state;
    PT(body.get_states, &saved->handle, 1, &state);
    gd_body_set_handle(body, saved->handle);
    if (body->mode != GD_BODY_MODE_STATIC) {
        gd_body_take_state(body, &state);
        gd_space_queue(body);
    } else if (!glms_vec3_eqv(gd_vec3(state.position), gd_vec3(body->state.position)) ||
               !glm_vec4_eqv(state.rotation, body->state.rotation)) {
        PT(body.set_states, &body->handle, 1, &body->state);
    }
    memcpy(body->influences, saved->influences, sizeof body->influences);
    body->constant_force = saved->constant_force;
    body->constant_torque = saved->constant_torque;
    body->slept_through_step = saved->slept_through_step;
    gd_body_list(body, GD_INFLUENCED, saved->influenced);
    gd_body_list_if_forced(body);
    if (body->edition != saved->edition) {
        PT(body.destroy, body->handle);
        gd_body_set_handle(body, 0);
        return;
    }
    gd_body_list(body, GD_STALE, false);
    if (body->area && saved->overlap_count) {
        restore_overlaps(body->area, snapshot->overlaps.items + saved->first_overlap, saved->overlap_count);
    }
}

static void restore_joint(const gd_saved_joint *saved, const gd_space *space)
{
    gd_joint *joint = gd_find(saved->rid, GD_KIND_JOINT), gone = {0};
    const bool present = joint && joint->bodies[1] && joint->bodies[1]->space == space;
    joint = present ? joint : &gone;
    memcpy(joint->handles, saved->handles, sizeof joint->handles);
    joint->handle_count = saved->handle_count;
    joint->broken = saved->broken;
    if (!present || joint->edition != saved->edition || !joint->bodies[1]->handle ||
        (joint->bodies[0] && !joint->bodies[0]->handle)) {
        gd_joint_withdraw(joint);
    }
}

static void complete(gd_body *body)
{
    if (!body->handle) {
        gd_body_enter(body);
    }
    GD_EACH (joint, body->joints) {
        if (!(*joint)->handle_count && !(*joint)->broken) {
            gd_joint_change(*joint);
        }
    }
}

/* The node of a body such as a CharacterBody3D does not listen to the server. */
static void show(gd_space *space)
{
    space->showing = space->overlaps_changed = true;
    GD_EACH (body, space->sets[GD_REPORTERS]) {
        gd_body_gather_contacts(*body);
    }
    for (uint32_t i = 0; i < space->moved.count; ++i) {
        const gd_body *body = gd_find(space->moved.items[i], GD_KIND_BODY);
        gd_object *node =
            body && gd_is_nil(&body->sync_callback) ? gd.object_get_instance_from_id(body->instance_id) : NULL;
        if (node && gd_is(node, "PhysicsBody3D")) {
            gd_variant transform GD_LOCAL = gd_from_transform(body->transform);
            gd_tell_object(node, "set_global_transform", GD_ARGUMENTS(&transform));
        }
    }
    gd_space_flush(space);
    space->showing = false;
}

bool gd_snapshot_restore(const gd_snapshot *snapshot, gd_space *space)
{
    gd_space_flush(space);
    if (!PT(snapshot.restore, snapshot->handle, space->world)) {
        return false;
    }
    GD_EACH (body, space->sets[GD_MEMBERS]) {
        drop_handles(*body);
    }
    GD_EACH (saved, snapshot->bodies) {
        gd_body *body = gd_find(saved->rid, GD_KIND_BODY);
        if (body && body->space == space) {
            restore_body(snapshot, saved, body);
        } else {
            PT(body.destroy, saved->handle);
        }
    }
    GD_EACH (saved, snapshot->joints) {
        restore_joint(saved, space);
    }
    GD_EACH (body, space->sets[GD_MEMBERS]) {
        complete(*body);
    }
    if (space->surroundings->edition != snapshot->surroundings_edition) {
        gd_space_take_surroundings(space);
    }
    show(space);
    return true;
}
