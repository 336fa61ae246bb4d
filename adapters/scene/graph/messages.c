#include "graph/graph.h"

typedef PT_LIST(pt_joint) joint_list;

const pt_subscription *pt_node_listener(const pt_scene *scene, uint32_t node, uint32_t types)
{
    const pt_node *own = &scene->nodes.items[node];
    if (own->subscription && (own->subscription->types & types)) {
        return own->subscription;
    }
    return node ? pt_node_listener(scene, own->parent, types) : NULL;
}

static void report_contacts(pt_scene *scene, uint32_t top)
{
    const pt_library *library = scene->library;
    uint32_t node = top;
    do {
        const pt_body body = scene->nodes.items[node].body;
        pt_body_settings settings = {.struct_size = sizeof settings};
        if (body && library->body.get_settings(library->context, body, &settings) == PT_OK &&
            !settings.report_contacts) {
            settings.report_contacts = true;
            library->body.set_settings(library->context, body, &settings);
        }
    } while ((node = pt_node_next(scene, node, top)) != 0);
}

pt_result pt_scene_listen(pt_scene *scene, pt_object object, uint32_t types, pt_listener *listener, void *user)
{
    uint32_t node = 0;
    PT_CHECK(pt_scene_begin(scene, object, &node));
    pt_node *own = &scene->nodes.items[node];
    own->subscription = own->subscription ? own->subscription : malloc(sizeof *own->subscription);
    if (!own->subscription) {
        return pt_report_memory(&scene->report);
    }
    *own->subscription = (pt_subscription){listener, user, listener ? types : 0};
    if (own->subscription->types & PT_MESSAGE_CONTACTS) {
        report_contacts(scene, node);
    }
    return PT_OK;
}

/* Gives the listener that it called, only to compare with: the call may have freed it. */
static uintptr_t send(pt_scene *scene, pt_scene_message message, pt_object object, uintptr_t except)
{
    const pt_subscription *found = pt_node_listener(scene, pt_node_of(scene, object), message.type);
    const uintptr_t identity = (uintptr_t)found;
    if (found && identity != except) {
        message.object = object;
        found->listener(scene, &message, found->user);
    }
    return identity;
}

static void route(pt_scene *scene, pt_scene_message message)
{
    if (message.type == PT_MESSAGE_JOINT_BROKE) {
        send(scene, message, message.object, 0);
        return;
    }
    const uintptr_t first = message.actor_a ? send(scene, message, message.actor_a, 0) : 0;
    if (message.actor_b || !message.actor_a) {
        send(scene, message, message.actor_b, first);
    }
}

pt_result pt_scene_deliver(pt_scene *scene)
{
    uint32_t count = 0;
    PT_CHECK(PT_SCENE_CALL(scene, world.events, scene->world, NULL, 0, &count));
    if (!count) {
        return PT_OK;
    }
    const uint32_t first = scene->messages.count;
    if (!PT_LIST_RESERVE(scene->events, count) || !PT_LIST_RESERVE(scene->messages, (size_t)first + count)) {
        return pt_report_memory(&scene->report);
    }
    PT_CHECK(PT_SCENE_CALL(scene, world.events, scene->world, scene->events.items, count, &count));
    /* Every object is looked up before any listener can remove one. */
    for (const pt_event *event = scene->events.items; event < scene->events.items + count; ++event) {
        const pt_object a = pt_scene_owner(scene, event->body_a);
        const pt_object b = pt_scene_owner(scene, event->body_b);
        const pt_object object = event->type == PT_EVENT_JOINT_BROKE ? pt_scene_owner(scene, event->source) : a;
        scene->messages.items[scene->messages.count++] = (pt_scene_message){1U << event->type, object, a, b, *event};
    }
    for (uint32_t i = first; i < scene->messages.count; ++i) {
        route(scene, scene->messages.items[i]);
    }
    return PT_OK;
}

static pt_result gather_joints(pt_scene *scene, uint32_t top, joint_list *joints)
{
    const pt_node *nodes = scene->nodes.items;
    const pt_body body = nodes[top].joint ? 0 : nodes[top].body;
    if (body) {
        PT_CHECK(PT_SCENE_CALL(scene, joint.list, body, NULL, 0, &joints->count));
        if (!PT_LIST_RESERVE(*joints, joints->count)) {
            return pt_report_memory(&scene->report);
        }
        PT_CHECK(PT_SCENE_CALL(scene, joint.list, body, joints->items, joints->capacity, &joints->count));
    }
    uint32_t node = top;
    do {
        const pt_joint joint = pt_node_joint(scene, node);
        pt_joint_settings settings = {.struct_size = sizeof settings};
        PT_CHECK(joint ? PT_SCENE_CALL(scene, joint.get_settings, joint, &settings) : PT_OK);
        const bool listed = body && (settings.parent == body || settings.child == body);
        if (joint && !listed && !PT_LIST_APPEND(*joints, joint)) {
            return pt_report_memory(&scene->report);
        }
    } while (!nodes[top].joint && (node = pt_node_next(scene, node, top)) != 0);
    return PT_OK;
}

pt_result pt_scene_disconnect(pt_scene *scene, pt_object object)
{
    uint32_t top = 0;
    PT_CHECK(pt_scene_begin(scene, object, &top));
    const pt_library *library = scene->library;
    joint_list joints = {NULL, 0, 0};
    const pt_result result = gather_joints(scene, top, &joints);
    for (uint32_t i = 0; result == PT_OK && i < joints.count; ++i) {
        /* An earlier listener may have removed it. */
        pt_joint_settings settings = {.struct_size = sizeof settings};
        if (library->joint.get_settings(library->context, joints.items[i], &settings) == PT_OK &&
            library->joint.disconnect(library->context, joints.items[i]) == PT_OK) {
            const pt_scene_message message = {.type = PT_MESSAGE_DISCONNECT,
                                              .actor_a = pt_scene_owner(scene, settings.parent),
                                              .actor_b = pt_scene_owner(scene, settings.child)};
            send(scene, message, pt_scene_owner(scene, joints.items[i]), 0);
        }
    }
    free(joints.items);
    return result;
}
