/* The bodies, shapes and joints of objects. */
#include "graph/graph.h"

#include <string.h>

static bool at_rest(const pt_body_state *state)
{
    for (int i = 0; i < 3; ++i) {
        if (state->linear_velocity[i] != 0 || state->angular_velocity[i] != 0) {
            return false;
        }
    }
    return true;
}

pt_result pt_node_add_actor(pt_scene *scene, uint32_t node, pt_body_settings settings, pt_body_state state,
                            const pt_shape_settings *shapes, uint32_t count)
{
    pt_node *own = &scene->nodes.items[node];
    const pt_transform pose = pt_node_pose(scene, node);
    pt_transform_store(pose, state.position, state.rotation);
    settings.report_contacts = settings.report_contacts || pt_node_listener(scene, node, PT_MESSAGE_CONTACTS);
    const bool carried = settings.type == PT_BODY_KINEMATIC && at_rest(&state) &&
                         pt_node_body_type(scene, pt_node_actor(scene, node, node)) != PT_BODY_STATIC;
    if (carried) {
        PT_CHECK(pt_node_drive(scene, node));
    }
    pt_body body = 0;
    PT_CHECK(PT_SCENE_CALL(scene, body.create, scene->world, &settings, &state, shapes, count, &body));
    if (pt_node_own(scene, node, &own->body, body) != PT_OK) {
        scene->library->body.destroy(scene->library->context, body);
        return PT_ERROR_MEMORY;
    }
    own->flags |= PT_NODE_ACTOR | (carried ? PT_NODE_CARRIED : 0);
    own->earlier = own->latest = pt_transform_pose(pose);
    return PT_OK;
}

static pt_result refuse(pt_scene *scene, uint32_t node, const char *cause)
{
    const char *name = node ? scene->nodes.items[node].name : "the root";
    return pt_report_add(&scene->report, PT_ERROR_ARGUMENT, "%s %s", name, cause);
}

/* Lays a host's struct, which may be shorter than ours, over the defaults. */
static pt_result import(pt_scene *scene, const void *host, void *ours, uint32_t size)
{
    const uint32_t given = *(const uint32_t *)host;
    if (given < sizeof given || given > size) {
        return pt_report_add(&scene->report, PT_ERROR_ARGUMENT, "struct_size is %u; start from the defaults", given);
    }
    memcpy((uint32_t *)ours + 1, (const uint32_t *)host + 1, given - sizeof given);
    return PT_OK;
}

pt_result pt_scene_add_actor(pt_scene *scene, pt_object object, const pt_body_settings *settings,
                             const pt_shape_settings *shapes, uint32_t shape_count)
{
    uint32_t node = 0;
    PT_CHECK(pt_scene_begin(scene, object, &node));
    if (!node || scene->nodes.items[node].body) {
        return refuse(scene, node, node ? "has an actor already" : "cannot have an actor");
    }
    pt_body_settings complete;
    PT_CHECK(PT_SCENE_CALL(scene, body.defaults, scene->world, &complete, sizeof complete));
    PT_CHECK(settings ? import(scene, settings, &complete, sizeof complete) : PT_OK);
    return pt_node_add_actor(scene, node, complete, (pt_body_state){0}, shapes, shape_count);
}

void pt_node_place_shape(const pt_scene *scene, uint32_t node, uint32_t actor, pt_shape_settings *shape)
{
    const pt_transform local = pt_transform_from(shape->position, shape->rotation);
    pt_transform_store(pt_transform_compose(pt_node_relative(scene, node, actor), local), shape->position,
                       shape->rotation);
}

/* Copies the body's shapes, with room for `extra` more. The caller frees them, even on failure. */
static pt_result read_shapes(pt_scene *scene, pt_body body, uint32_t extra, pt_shape_settings **shapes, uint32_t *count)
{
    pt_body_info info = {.struct_size = sizeof info};
    PT_CHECK(PT_SCENE_CALL(scene, body.info, body, &info));
    *count = info.shape_count;
    *shapes = calloc((size_t)*count + extra + 1, sizeof **shapes);
    if (!*shapes) {
        pt_report_memory(&scene->report);
        return PT_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < *count; ++i) {
        (*shapes)[i].struct_size = sizeof **shapes;
        PT_CHECK(PT_SCENE_CALL(scene, body.get_shape, body, i, &(*shapes)[i]));
    }
    return PT_OK;
}

pt_result pt_node_add_shapes(pt_scene *scene, uint32_t actor, const pt_shape_settings *shapes, uint32_t count,
                             uint32_t *first)
{
    const pt_body body = scene->nodes.items[actor].body;
    pt_shape_settings *all = NULL;
    pt_result result = read_shapes(scene, body, count, &all, first);
    if (result == PT_OK) {
        memcpy(all + *first, shapes, count * sizeof *shapes);
        result = PT_SCENE_CALL(scene, body.set_shapes, body, all, *first + count);
    }
    free(all);
    return result;
}

/* `places` is zeroed, with room for each shape. */
static pt_result drop_shapes(pt_scene *scene, uint32_t actor, pt_shape_settings *shapes, uint32_t count,
                             uint32_t *places)
{
    pt_node *nodes = scene->nodes.items;
    for (uint32_t node = actor; node; node = pt_node_next(scene, node, actor)) {
        if (nodes[node].shape_actor == actor && nodes[node].shape_index < count) {
            places[nodes[node].shape_index] = nodes[node].flags & PT_NODE_LEAVING;
        }
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; ++i) {
        const bool stays = !places[i];
        places[i] = kept;
        shapes[kept] = shapes[i];
        kept += stays;
    }
    PT_CHECK(PT_SCENE_CALL(scene, body.set_shapes, nodes[actor].body, shapes, kept));
    for (uint32_t node = actor; node; node = pt_node_next(scene, node, actor)) {
        if (nodes[node].shape_actor == actor && nodes[node].shape_index < count) {
            nodes[node].shape_actor = nodes[node].flags & PT_NODE_LEAVING ? 0 : actor;
            nodes[node].shape_index = places[nodes[node].shape_index];
        }
    }
    return PT_OK;
}

pt_result pt_node_drop_shapes(pt_scene *scene, uint32_t actor)
{
    pt_shape_settings *shapes = NULL;
    uint32_t count = 0;
    pt_result result = read_shapes(scene, scene->nodes.items[actor].body, 0, &shapes, &count);
    uint32_t *places = calloc((size_t)count + 1, sizeof *places);
    if (result == PT_OK) {
        result = places ? drop_shapes(scene, actor, shapes, count, places) : pt_report_memory(&scene->report);
    }
    free(places);
    free(shapes);
    return result;
}

pt_result pt_scene_add_shape(pt_scene *scene, pt_object object, const pt_shape_settings *shape)
{
    uint32_t node = 0;
    PT_CHECK(pt_scene_begin(scene, object, &node));
    PT_CHECK(pt_scene_require(scene, shape, "shape"));
    pt_node *own = &scene->nodes.items[node];
    const uint32_t actor = pt_node_actor(scene, node, 0);
    if (!actor || own->shape_actor) {
        return refuse(scene, node, actor ? "has a shape already" : "has no actor at or above it");
    }
    pt_shape_settings placed;
    PT_CHECK(PT_SCENE_CALL(scene, body.shape_defaults, scene->world, &placed, sizeof placed));
    PT_CHECK(import(scene, shape, &placed, sizeof placed));
    pt_node_place_shape(scene, node, actor, &placed);
    PT_CHECK(pt_node_add_shapes(scene, actor, &placed, 1, &own->shape_index));
    own->shape_actor = actor;
    return PT_OK;
}

pt_joint_settings pt_node_joint_settings(const pt_scene *scene, uint32_t node, pt_node_link link)
{
    const pt_node *nodes = scene->nodes.items;
    return (pt_joint_settings){
        .struct_size = sizeof(pt_joint_settings),
        .type = link.type,
        .parent = nodes[link.parent ? link.parent : pt_node_actor(scene, node, link.child)].body,
        .child = nodes[link.child].body,
        .frame = pt_transform_pose(pt_node_pose(scene, node)),
        .child_anchor = pt_transform_pose(pt_node_pose(scene, link.anchor)),
        .has_child_anchor = link.anchor != 0,
    };
}

pt_result pt_node_add_joint(pt_scene *scene, uint32_t node, pt_node_link link, const pt_joint_profile *profile)
{
    const pt_joint_settings settings = pt_node_joint_settings(scene, node, link);
    pt_joint joint = 0;
    PT_CHECK(PT_SCENE_CALL(scene, joint.create, &settings, profile, &joint));
    const pt_result result = pt_node_own(scene, node, &scene->nodes.items[node].joint, joint);
    if (result != PT_OK) {
        scene->library->joint.destroy(scene->library->context, joint);
    }
    return result;
}

pt_joint pt_node_joint(const pt_scene *scene, uint32_t node)
{
    const pt_joint joint = scene->nodes.items[node].joint;
    pt_joint_state state;
    return joint && scene->library->joint.get_states(scene->library->context, &joint, 1, &state) == PT_OK ? joint : 0;
}

pt_result pt_scene_add_joint(pt_scene *scene, pt_object object, const pt_link *link, const pt_joint_profile *profile)
{
    uint32_t node = 0;
    PT_CHECK(pt_scene_begin(scene, object, &node));
    PT_CHECK(pt_scene_require(scene, link, "link"));
    pt_node_link nodes = {.type = link->type};
    PT_CHECK(pt_scene_begin(scene, link->child_actor, &nodes.child));
    PT_CHECK(pt_scene_begin(scene, link->parent_actor, &nodes.parent));
    PT_CHECK(pt_scene_begin(scene, link->child_anchor, &nodes.anchor));
    if (!node || pt_node_joint(scene, node)) {
        return refuse(scene, node, node ? "has a joint already" : "cannot have a joint");
    }
    if (!scene->nodes.items[nodes.child].body) {
        return refuse(scene, nodes.child, "is the child_actor, but has no actor");
    }
    if (nodes.parent && !scene->nodes.items[nodes.parent].body) {
        return refuse(scene, nodes.parent, "is the parent_actor, but has no actor");
    }
    return pt_node_add_joint(scene, node, nodes, profile);
}

pt_result pt_scene_use_profile(pt_scene *scene, pt_object object, const char *name)
{
    uint32_t top = 0;
    PT_CHECK(pt_scene_begin(scene, object, &top));
    PT_LIST(pt_joint) joints = {NULL, 0, 0};
    pt_result result = PT_OK;
    uint32_t node = top;
    do {
        const pt_joint joint = pt_node_joint(scene, node);
        if (joint && !PT_LIST_APPEND(joints, joint)) {
            result = pt_report_memory(&scene->report);
        }
    } while (result == PT_OK && (node = pt_node_next(scene, node, top)) != 0);
    if (result == PT_OK && joints.count) {
        result = PT_SCENE_CALL(scene, joint.use_profile, joints.items, joints.count, name);
    }
    free(joints.items);
    return result;
}
