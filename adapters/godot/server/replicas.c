#include "server/replicas.h"

/* Any kind but 0 lets a name be used again once its object is gone. Godot's own spawner makes and frees the nodes. */
enum { KIND = 1 };

static uint32_t add(const gd_replicas *replicas, pt_handle object, uint32_t hash)
{
    const uint32_t id = hash ? hash : 1;
    return PT(replication.add, replicas->handle, &(pt_net_object){object, id, KIND}, 1) ? id : 0;
}

static void gather_body(const gd_replicas *replicas, gd_body *body, gd_object *root, uint32_t mode)
{
    gd_object *node = gd.object_get_instance_from_id(body->instance_id);
    if (!body->net_id && root && gd_is(node, "RigidBody3D") && gd_Node_is_ancestor_of(root, node)) {
        gd_path path = gd_Node_get_path_to(root, node, false);
        gd_variant wrapped GD_LOCAL = gd_take(GD_TYPE(NODE_PATH), &path);
        char *text = gd_to_text(&wrapped);
        body->net_id = add(replicas, body->handle, pt_hash_text(text));
        free(text);
    }
    if (body->net_id && !body->has_own_mode && body->replication_mode != mode) {
        body->replication_mode = mode;
        gd_body_change(body);
    }
}

/* A joint is known by its bodies, and by how many joints between them come before it. */
static void gather_joints(const gd_replicas *replicas, const gd_body *child)
{
    GD_EACH (each, child->joints) {
        gd_joint *joint = *each;
        if (joint->bodies[1] != child || joint->handle_count != 1 || joint->replicated == joint->handles[0]) {
            continue;
        }
        uint32_t name[] = {child->net_id, joint->bodies[0] ? joint->bodies[0]->net_id : 0, 0};
        for (gd_joint *const *other = child->joints.items; other != each; ++other) {
            name[2] +=
                (*other)->bodies[1] == child && ((*other)->bodies[0] ? (*other)->bodies[0]->net_id : 0) == name[1];
        }
        joint->replicated = joint->handles[0];
        if (name[0] || name[1]) {
            add(replicas, joint->replicated, pt_hash_bytes(name, sizeof name));
        }
    }
}

void gd_replicas_gather(gd_replicas *replicas, gd_space *space, gd_object *root, uint32_t mode)
{
    gd_space_commit(space);
    gd_joints_commit();
    if (replicas->gathered == space->arrivals + 1) {
        return;
    }
    replicas->gathered = space->arrivals + 1;
    GD_EACH (body, space->sets[GD_MEMBERS]) {
        gather_body(replicas, *body, root, mode);
    }
    GD_EACH (body, space->sets[GD_MEMBERS]) {
        gather_joints(replicas, *body);
    }
}

static void mend(pt_joint handle)
{
    pt_joint_settings settings = {.struct_size = sizeof settings};
    const bool live = gd_plugin->joint.get_settings(gd_plugin->context, handle, &settings) == PT_OK;
    gd_joint *joint = live ? gd_find(settings.user_data, GD_KIND_JOINT) : NULL;
    if (joint) {
        joint->broken = false;
        joint->handles[0] = handle;
        joint->handle_count = 1;
    }
}

/* A replay reports no exit for an entry that it has undone. */
static void end_undone_overlaps(gd_space *space, const gd_body *area)
{
    const uint64_t visit = ++space->visit;
    GD_FETCH(space->moved_handles, body.list_sensed, area->handle)
    GD_EACH (handle, space->moved_handles) {
        gd_space_body(space, *handle)->visit = visit;
    }
    GD_EACH (overlap, area->area->overlaps) {
        const gd_body *other = gd_find(overlap->other, GD_KIND_BODY);
        overlap->ended |= !other || other->visit != visit;
        space->overlaps_changed |= overlap->ended;
    }
}

/* The node gets the render pose, from which a replay's jump fades out. */
void gd_replicas_show(const gd_replicas *replicas, gd_space *space)
{
    pt_net_event event;
    for (uint32_t count = 0; PT(replication.take_events, replicas->handle, &event, 1, &count) && count;) {
        if (event.type == PT_NET_BREAK_UNDONE) {
            mend(event.object.object);
        }
    }
    GD_EACH (area, space->sets[GD_AREAS]) {
        end_undone_overlaps(space, *area);
    }
    GD_EACH (each, space->sets[GD_MEMBERS]) {
        gd_body *body = *each;
        pt_pose pose;
        pt_body_state state;
        if (!body->net_id || !PT(replication.render_poses, replicas->handle, &body->handle, 1, &pose)) {
            continue;
        }
        const gd_transform shown = gd_transform_of(pose.position, pose.rotation, body->scale);
        if (!gd_same_transform(&shown, &body->transform) && PT(body.get_states, &body->handle, 1, &state)) {
            gd_body_take_state(body, &state);
            body->transform = shown;
            gd_space_queue(body);
        }
    }
}

void gd_replicas_close(gd_replicas *replicas, gd_space *space)
{
    if (replicas->handle && space) {
        PT(replication.destroy, replicas->handle);
        GD_EACH (body, space->sets[GD_MEMBERS]) {
            (*body)->net_id = 0;
            GD_EACH (joint, (*body)->joints) {
                (*joint)->replicated = 0;
            }
        }
    }
    *replicas = (gd_replicas){0};
}
