#include "graph/graph.h"

#include <stdio.h>
#include <string.h>

pt_object pt_node_object(const pt_scene *scene, uint32_t node)
{
    return node ? (pt_object)scene->nodes.items[node].generation << 32U | node : 0;
}

uint32_t pt_node_of(const pt_scene *scene, pt_object object)
{
    const uint32_t node = (uint32_t)object;
    const bool live = node < scene->nodes.count && scene->nodes.items[node].name;
    return live && pt_node_object(scene, node) == object ? node : 0;
}

uint32_t pt_node_named(const pt_scene *scene, const char *name)
{
    const uint32_t hash = pt_hash_text(name);
    uint32_t cursor = 0;
    uint32_t node = 0;
    do {
        node = pt_index_next(&scene->by_name, hash, &cursor);
    } while (node && strcmp(scene->nodes.items[node].name, name) != 0);
    return node;
}

uint32_t pt_node_owning(const pt_scene *scene, pt_handle handle)
{
    const uint32_t hash = pt_hash_bytes(&handle, sizeof handle);
    uint32_t cursor = 0;
    uint32_t node = 0;
    do {
        node = handle ? pt_index_next(&scene->by_handle, hash, &cursor) : 0;
    } while (node && scene->nodes.items[node].body != handle && scene->nodes.items[node].joint != handle);
    return node;
}

static void disown(pt_scene *scene, uint32_t node, pt_handle handle)
{
    if (handle) {
        pt_index_remove(&scene->by_handle, pt_hash_bytes(&handle, sizeof handle), node);
    }
}

pt_result pt_node_own(pt_scene *scene, uint32_t node, pt_handle *slot, pt_handle handle)
{
    if (!pt_index_add(&scene->by_handle, pt_hash_bytes(&handle, sizeof handle), node)) {
        return pt_report_memory(&scene->report);
    }
    disown(scene, node, *slot);
    *slot = handle;
    return PT_OK;
}

uint32_t pt_node_skip(const pt_scene *scene, uint32_t node, uint32_t top)
{
    while (node != top && !scene->nodes.items[node].next) {
        node = scene->nodes.items[node].parent;
    }
    return node == top ? 0 : scene->nodes.items[node].next;
}

uint32_t pt_node_next(const pt_scene *scene, uint32_t node, uint32_t top)
{
    const uint32_t child = scene->nodes.items[node].first_child;
    return child ? child : pt_node_skip(scene, node, top);
}

uint32_t pt_node_actor(const pt_scene *scene, uint32_t node, uint32_t except)
{
    while (node && (node == except || !(scene->nodes.items[node].flags & PT_NODE_ACTOR))) {
        node = scene->nodes.items[node].parent;
    }
    return node;
}

const char *pt_node_refusal(const pt_scene *scene, uint32_t parent, const char *name)
{
    if (scene->nodes.items[parent].depth >= PT_SCENE_MAX_DEPTH) {
        return "objects are nested past the limit of 250 levels; link actors by name instead";
    }
    if (!name) {
        return NULL;
    }
    if (!name[0] || strcmp(name, ".") == 0) {
        return "a name cannot be empty or \".\"; choose another";
    }
    if (strlen(name) > PT_SCENE_MAX_NAME) {
        return "the full name is past the limit of 511 bytes; shorten it";
    }
    return pt_node_named(scene, name) ? "duplicate name; give each object its own" : NULL;
}

uint32_t pt_node_add(pt_scene *scene, uint32_t parent, const char *name)
{
    char made_up[24];
    while (!name) {
        (void)snprintf(made_up, sizeof made_up, "#%llu", (unsigned long long)++scene->unnamed_count);
        name = pt_node_named(scene, made_up) ? NULL : made_up;
    }
    const uint32_t node = scene->free_node ? scene->free_node : scene->nodes.count;
    char *copy = pt_copy_text(name);
    if (!copy || !PT_LIST_RESERVE(scene->nodes, (size_t)node + 1) ||
        !pt_index_add(&scene->by_name, pt_hash_text(name), node)) {
        free(copy);
        pt_report_memory(&scene->report);
        return 0;
    }
    pt_node *nodes = scene->nodes.items;
    uint32_t generation = 1;
    if (scene->free_node) {
        generation = nodes[node].generation + 1;
        scene->free_node = nodes[node].next;
    } else {
        ++scene->nodes.count;
    }
    const uint32_t previous = nodes[parent].last_child;
    nodes[node] = (pt_node){.name = copy,
                            .local = PT_NO_TRANSFORM,
                            .parent = parent,
                            .previous = previous,
                            .generation = generation,
                            .depth = (uint16_t)(nodes[parent].depth + 1)};
    *(previous ? &nodes[previous].next : &nodes[parent].first_child) = node;
    nodes[parent].last_child = node;
    return node;
}

static void release(pt_scene *scene, uint32_t index)
{
    pt_node *nodes = scene->nodes.items;
    pt_node *node = &nodes[index];
    while (node->last_child) {
        release(scene, node->last_child);
    }
    /* Either may be gone already, which is no fault. */
    if (node->joint) {
        scene->library->joint.destroy(scene->library->context, node->joint);
    }
    if (node->body) {
        scene->library->body.destroy(scene->library->context, node->body);
    }
    disown(scene, index, node->joint);
    disown(scene, index, node->body);
    pt_index_remove(&scene->by_name, pt_hash_text(node->name), index);
    *(node->previous ? &nodes[node->previous].next : &nodes[node->parent].first_child) = node->next;
    *(node->next ? &nodes[node->next].previous : &nodes[node->parent].last_child) = node->previous;
    free(node->name);
    free(node->subscription);
    *node = (pt_node){.next = scene->free_node, .generation = node->generation};
    scene->free_node = index;
}

pt_result pt_node_remove(pt_scene *scene, uint32_t top)
{
    pt_node *nodes = scene->nodes.items;
    for (uint32_t node = top; node; node = pt_node_next(scene, node, top)) {
        nodes[node].flags |= PT_NODE_LEAVING;
    }
    pt_result result = PT_OK;
    for (uint32_t node = top; node && result == PT_OK; node = pt_node_next(scene, node, top)) {
        const uint32_t actor = nodes[node].shape_actor;
        if (actor && !(nodes[actor].flags & PT_NODE_LEAVING)) {
            result = pt_node_drop_shapes(scene, actor);
        }
    }
    if (result == PT_OK) {
        release(scene, top);
        return PT_OK;
    }
    for (uint32_t node = top; node; node = pt_node_next(scene, node, top)) {
        nodes[node].flags &= ~PT_NODE_LEAVING;
    }
    return result;
}

pt_result pt_scene_add_object(pt_scene *scene, const pt_placement *placement, pt_object *object)
{
    const pt_placement place = placement ? *placement : (pt_placement){0};
    uint32_t parent = 0;
    pt_transform local;
    PT_CHECK(pt_scene_begin(scene, place.parent, &parent));
    PT_CHECK(pt_scene_require(scene, object, "object"));
    PT_CHECK(pt_scene_read_pose(scene, &place.pose, &local));
    const char *refusal = pt_node_refusal(scene, parent, place.name);
    if (refusal) {
        return pt_report_add(&scene->report, PT_ERROR_ARGUMENT, "\"%s\": %s", place.name ? place.name : "", refusal);
    }
    const uint32_t node = pt_node_add(scene, parent, place.name);
    if (!node) {
        return PT_ERROR_MEMORY;
    }
    scene->nodes.items[node].local = local;
    *object = pt_node_object(scene, node);
    return PT_OK;
}

pt_result pt_scene_remove(pt_scene *scene, pt_object object)
{
    uint32_t node = 0;
    PT_CHECK(pt_scene_begin(scene, object, &node));
    return node ? pt_node_remove(scene, node) : pt_report_add(&scene->report, PT_ERROR_HANDLE, "the object is 0");
}

pt_object pt_scene_find(const pt_scene *scene, const char *name)
{
    return name ? pt_node_object(scene, pt_node_named(scene, name)) : 0;
}

pt_object pt_scene_owner(const pt_scene *scene, pt_handle handle)
{
    return pt_node_object(scene, pt_node_owning(scene, handle));
}

pt_object pt_scene_parent(const pt_scene *scene, pt_object object)
{
    return pt_node_object(scene, scene->nodes.items[pt_node_of(scene, object)].parent);
}

pt_object pt_scene_next(const pt_scene *scene, pt_object object)
{
    const uint32_t node = pt_node_of(scene, object);
    return node || !object ? pt_node_object(scene, pt_node_next(scene, node, 0)) : 0;
}

const char *pt_scene_name(const pt_scene *scene, pt_object object)
{
    return scene->nodes.items[pt_node_of(scene, object)].name;
}

pt_body pt_scene_body(const pt_scene *scene, pt_object object)
{
    return scene->nodes.items[pt_node_of(scene, object)].body;
}

pt_joint pt_scene_joint(const pt_scene *scene, pt_object object)
{
    return pt_node_joint(scene, pt_node_of(scene, object));
}

void *pt_scene_user(const pt_scene *scene, pt_object object)
{
    const uint32_t node = pt_node_of(scene, object);
    return node || !object ? scene->nodes.items[node].user : NULL;
}

pt_result pt_scene_set_user(pt_scene *scene, pt_object object, void *user)
{
    uint32_t node = 0;
    PT_CHECK(pt_scene_begin(scene, object, &node));
    scene->nodes.items[node].user = user;
    return PT_OK;
}
