/* Where objects are, and moving them. */
#include "graph/graph.h"

pt_transform pt_node_relative(const pt_scene *scene, uint32_t node, uint32_t ancestor)
{
    const pt_node *own = &scene->nodes.items[node];
    return node == ancestor ? PT_NO_TRANSFORM
                            : pt_transform_compose(pt_node_relative(scene, own->parent, ancestor), own->local);
}

static bool read_state(const pt_scene *scene, uint32_t node, pt_body_state *state)
{
    const pt_body body = scene->nodes.items[node].body;
    return body && scene->library->body.get_states(scene->library->context, &body, 1, state) == PT_OK;
}

pt_transform pt_node_pose(const pt_scene *scene, uint32_t node)
{
    const pt_node *own = &scene->nodes.items[node];
    pt_body_state state;
    if (!(own->flags & PT_NODE_LOADING) && read_state(scene, node, &state)) {
        return pt_transform_from(state.position, state.rotation);
    }
    return own->parent ? pt_transform_compose(pt_node_pose(scene, own->parent), own->local) : own->local;
}

uint32_t pt_node_body_type(const pt_scene *scene, uint32_t node)
{
    const pt_body body = scene->nodes.items[node].body;
    pt_body_settings settings = {.struct_size = sizeof settings, .type = PT_BODY_STATIC};
    if (body) {
        scene->library->body.get_settings(scene->library->context, body, &settings);
    }
    return settings.type;
}

pt_result pt_scene_pose(pt_scene *scene, pt_object object, pt_pose *pose)
{
    uint32_t node = 0;
    PT_CHECK(pt_scene_begin_reading(scene, object, &node));
    PT_CHECK(pt_scene_require(scene, pose, "pose"));
    *pose = pt_transform_pose(pt_node_pose(scene, node));
    return PT_OK;
}

static void set_local(pt_scene *scene, uint32_t node, pt_transform pose)
{
    pt_node *own = &scene->nodes.items[node];
    own->local = pt_transform_compose(pt_transform_inverse(pt_node_pose(scene, own->parent)), pose);
}

typedef struct teleport {
    PT_LIST(pt_body) bodies;
    PT_LIST(pt_body_state) states;
} teleport;

static pt_result teleport_actors(pt_scene *scene, uint32_t top, pt_transform shift, teleport *batch)
{
    for (uint32_t node = top; node;) {
        const bool stays = node != top && pt_node_body_type(scene, node) == PT_BODY_DYNAMIC;
        pt_body_state state;
        if (!stays && read_state(scene, node, &state)) {
            pt_transform_store(pt_transform_compose(shift, pt_node_pose(scene, node)), state.position, state.rotation);
            if (!PT_LIST_APPEND(batch->bodies, scene->nodes.items[node].body) ||
                !PT_LIST_APPEND(batch->states, state)) {
                return pt_report_memory(&scene->report);
            }
        }
        node = stays ? pt_node_skip(scene, node, top) : pt_node_next(scene, node, top);
    }
    const uint32_t count = batch->bodies.count;
    PT_CHECK(count ? PT_SCENE_CALL(scene, body.set_states, batch->bodies.items, count, batch->states.items) : PT_OK);
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t node = pt_node_owning(scene, batch->bodies.items[i]);
        pt_node *own = &scene->nodes.items[node];
        own->earlier = own->latest = pt_transform_pose(pt_node_pose(scene, node));
        if (own->flags & PT_NODE_DRIVEN) {
            scene->driven.items[own->drive].has_goal = false;
        }
        if (!(own->flags & PT_NODE_MOVING) && PT_LIST_APPEND(scene->moving, pt_node_object(scene, node))) {
            own->flags |= PT_NODE_MOVING;
        }
    }
    return PT_OK;
}

pt_result pt_scene_teleport(pt_scene *scene, pt_object object, const pt_pose *pose)
{
    uint32_t node = 0;
    pt_transform target;
    PT_CHECK(pt_scene_begin(scene, object, &node));
    PT_CHECK(pt_scene_read_pose(scene, pose, &target));
    if (!node) {
        return pt_report_add(&scene->report, PT_ERROR_HANDLE, "the root cannot move");
    }
    teleport batch = {{NULL, 0, 0}, {NULL, 0, 0}};
    const pt_transform shift = pt_transform_compose(target, pt_transform_inverse(pt_node_pose(scene, node)));
    const pt_result result = teleport_actors(scene, node, shift, &batch);
    free(batch.bodies.items);
    free(batch.states.items);
    if (result == PT_OK) {
        set_local(scene, node, target);
    }
    return result;
}

pt_result pt_node_drive(pt_scene *scene, uint32_t node)
{
    pt_node *own = &scene->nodes.items[node];
    if (!(own->flags & PT_NODE_DRIVEN)) {
        const pt_drive_order order = {.object = pt_node_object(scene, node)};
        if (!PT_LIST_APPEND(scene->driven, order)) {
            return pt_report_memory(&scene->report);
        }
        own->flags |= PT_NODE_DRIVEN;
        own->drive = scene->driven.count - 1;
    }
    return PT_OK;
}

pt_result pt_scene_move_to(pt_scene *scene, pt_object object, const pt_pose *pose)
{
    uint32_t node = 0;
    pt_transform goal;
    PT_CHECK(pt_scene_begin(scene, object, &node));
    PT_CHECK(pt_scene_read_pose(scene, pose, &goal));
    if (pt_node_body_type(scene, node) != PT_BODY_KINEMATIC) {
        return pt_report_add(&scene->report, PT_ERROR_ARGUMENT, "only a kinematic actor can be moved; teleport others");
    }
    /* The plugin judges the pose now; pt_scene_drive replaces its target before the step. */
    const pt_pose target = pt_transform_pose(goal);
    PT_CHECK(pt_node_drive(scene, node));
    PT_CHECK(PT_SCENE_CALL(scene, body.move_to, &scene->nodes.items[node].body, 1, &target));
    pt_drive_order *order = &scene->driven.items[scene->nodes.items[node].drive];
    order->has_goal = true;
    order->goal = goal;
    return PT_OK;
}

static bool read_info(const pt_scene *scene, uint32_t node, pt_body_info *info)
{
    *info = (pt_body_info){.struct_size = sizeof *info};
    return scene->library->body.info(scene->library->context, scene->nodes.items[node].body, info) == PT_OK;
}

static bool is_asleep(const pt_scene *scene, uint32_t node)
{
    pt_body_info info;
    return read_info(scene, node, &info) && info.sleeping;
}

/* Where its velocity takes an actor in one step. */
static pt_transform coast(const pt_scene *scene, uint32_t node)
{
    const pt_transform pose = pt_node_pose(scene, node);
    pt_body_info info;
    pt_body_state state;
    if (!read_state(scene, node, &state) || !read_info(scene, node, &info)) {
        return pose;
    }
    const pt_transform centre = pt_transform_compose(pose, pt_transform_from(info.center_of_mass, (float[4]){0}));
    pt_transform to_centre = PT_NO_TRANSFORM;
    pt_transform onward = PT_NO_TRANSFORM;
    for (int i = 0; i < 3; ++i) {
        to_centre.position[i] = -centre.position[i];
        onward.position[i] = centre.position[i] + (double)scene->clock.step * state.linear_velocity[i];
        onward.rotation[i] = 0.5 * scene->clock.step * state.angular_velocity[i];
    }
    return pt_transform_compose(pt_transform_unit(onward), pt_transform_compose(to_centre, pose));
}

static pt_transform next_pose(const pt_scene *scene, uint32_t node, uint32_t steps_left)
{
    const pt_node *own = &scene->nodes.items[node];
    if ((own->flags & PT_NODE_DRIVEN) && scene->driven.items[own->drive].has_goal) {
        return pt_transform_blend(pt_node_pose(scene, node), scene->driven.items[own->drive].goal, 1.0 / steps_left);
    }
    if (own->body && !(own->flags & PT_NODE_CARRIED)) {
        return coast(scene, node);
    }
    return own->parent ? pt_transform_compose(next_pose(scene, own->parent, steps_left), own->local) : own->local;
}

/* Forgets goals that the next step reaches, and the actors that are then left with no orders. */
static void retire_orders(pt_scene *scene, uint32_t steps_left)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < scene->driven.count; ++i) {
        pt_drive_order order = scene->driven.items[i];
        pt_node *own = &scene->nodes.items[pt_node_of(scene, order.object)];
        order.has_goal = order.has_goal && steps_left > 1;
        if (own->body && (order.has_goal || (own->flags & PT_NODE_CARRIED))) {
            own->drive = kept;
            scene->driven.items[kept++] = order;
        } else {
            own->flags &= ~PT_NODE_DRIVEN;
        }
    }
    scene->driven.count = kept;
}

pt_result pt_scene_drive(pt_scene *scene, uint32_t steps_left)
{
    scene->edition = 0;
    for (uint32_t i = 0; i < scene->driven.count; ++i) {
        const uint32_t node = pt_node_of(scene, scene->driven.items[i].object);
        pt_node *own = &scene->nodes.items[node];
        if (pt_node_body_type(scene, node) != PT_BODY_KINEMATIC) {
            own->flags &= ~PT_NODE_CARRIED;
            continue;
        }
        if (!scene->driven.items[i].has_goal && is_asleep(scene, pt_node_actor(scene, node, node))) {
            continue;
        }
        const pt_transform next = next_pose(scene, node, steps_left);
        if (scene->driven.items[i].has_goal) {
            own->local = pt_transform_compose(pt_transform_inverse(next_pose(scene, own->parent, steps_left)), next);
        }
        const pt_pose target = pt_transform_pose(next);
        PT_CHECK(PT_SCENE_CALL(scene, body.move_to, &own->body, 1, &target));
    }
    retire_orders(scene, steps_left);
    return PT_OK;
}
