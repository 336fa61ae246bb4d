/* Going back in time: the world's snapshot, and with it a copy of the objects. */
#include "graph/graph.h"

#include <string.h>

typedef struct object_copy {
    PT_LIST(pt_node) nodes;
    PT_LIST(pt_drive_order) driven;
    pt_index by_name, by_handle;
    uint32_t free_node;
    uint64_t unnamed_count;
} object_copy;

struct pt_scene_snapshot {
    const pt_library *library;
    const pt_scene *scene;
    pt_world world;
    pt_snapshot physics;
    uint64_t edition;
    object_copy objects;
};

static object_copy objects_of(const pt_scene *scene)
{
    return (object_copy){{scene->nodes.items, scene->nodes.count, scene->nodes.capacity},
                         {scene->driven.items, scene->driven.count, scene->driven.capacity},
                         scene->by_name,
                         scene->by_handle,
                         scene->free_node,
                         scene->unnamed_count};
}

static void give_objects(pt_scene *scene, const object_copy *objects)
{
    memcpy(&scene->nodes, &objects->nodes, sizeof scene->nodes);
    memcpy(&scene->driven, &objects->driven, sizeof scene->driven);
    scene->by_name = objects->by_name;
    scene->by_handle = objects->by_handle;
    scene->free_node = objects->free_node;
    scene->unnamed_count = objects->unnamed_count;
}

static void free_objects(object_copy objects)
{
    for (uint32_t i = 0; i < objects.nodes.count; ++i) {
        free(objects.nodes.items[i].name);
        free(objects.nodes.items[i].subscription);
    }
    free(objects.nodes.items);
    free(objects.driven.items);
    pt_index_free(&objects.by_name);
    pt_index_free(&objects.by_handle);
}

void pt_scene_free_objects(pt_scene *scene)
{
    free_objects(objects_of(scene));
}

static void *duplicate(const void *bytes, size_t size, bool *failed)
{
    void *copy = bytes && size ? malloc(size) : NULL;
    *failed |= bytes && size && !copy;
    return copy ? memcpy(copy, bytes, size) : NULL;
}

static bool copy_objects(object_copy from, object_copy *copy)
{
    bool failed = false;
    *copy = from;
    copy->nodes.items = duplicate(from.nodes.items, from.nodes.count * sizeof(pt_node), &failed);
    copy->nodes.count = copy->nodes.capacity = copy->nodes.items ? from.nodes.count : 0;
    copy->driven.items = duplicate(from.driven.items, from.driven.count * sizeof(pt_drive_order), &failed);
    copy->driven.capacity = from.driven.count;
    copy->by_name.slots = duplicate(from.by_name.slots, from.by_name.capacity * sizeof(pt_index_slot), &failed);
    copy->by_handle.slots = duplicate(from.by_handle.slots, from.by_handle.capacity * sizeof(pt_index_slot), &failed);
    for (uint32_t i = 0; i < copy->nodes.count; ++i) {
        pt_node *node = &copy->nodes.items[i];
        node->name = duplicate(node->name, node->name ? strlen(node->name) + 1 : 0, &failed);
        node->subscription = duplicate(node->subscription, sizeof *node->subscription, &failed);
    }
    if (failed) {
        free_objects(*copy);
    }
    return !failed;
}

static pt_result begin(pt_scene *scene, const void *argument, const char *name)
{
    uint32_t root = 0;
    PT_CHECK(pt_scene_begin_reading(scene, 0, &root));
    PT_CHECK(pt_scene_require(scene, argument, name));
    return scene->stepping
               ? pt_report_add(&scene->report, PT_ERROR_STATE, "a callback cannot save or restore its scene")
               : PT_OK;
}

static pt_result save_into(pt_scene *scene, pt_scene_snapshot *snapshot)
{
    scene->edition = scene->edition ? scene->edition : ++scene->last_edition;
    const bool current = snapshot->edition == scene->edition;
    object_copy objects = {0};
    if (!current && !copy_objects(objects_of(scene), &objects)) {
        return pt_report_memory(&scene->report);
    }
    const pt_result result = PT_SCENE_CALL(scene, snapshot.save, snapshot->physics, scene->world);
    if (result != PT_OK || current) {
        free_objects(objects);
        return result;
    }
    free_objects(snapshot->objects);
    snapshot->objects = objects;
    snapshot->edition = scene->edition;
    snapshot->world = scene->world;
    return PT_OK;
}

static pt_result check_own(pt_scene *scene, const pt_scene_snapshot *snapshot)
{
    return snapshot->scene == scene && snapshot->world == scene->world
               ? PT_OK
               : pt_report_add(&scene->report, PT_ERROR_HANDLE, "the snapshot is of another scene or world");
}

pt_result pt_scene_save(pt_scene *scene, pt_scene_snapshot **snapshot)
{
    PT_CHECK(begin(scene, snapshot, "snapshot"));
    if (*snapshot) {
        PT_CHECK(check_own(scene, *snapshot));
        return save_into(scene, *snapshot);
    }
    pt_scene_snapshot *made = calloc(1, sizeof *made);
    if (!made) {
        return pt_report_memory(&scene->report);
    }
    made->library = scene->library;
    made->scene = scene;
    pt_result result = PT_SCENE_CALL(scene, snapshot.create, &made->physics);
    result = result == PT_OK ? save_into(scene, made) : result;
    if (result == PT_OK) {
        *snapshot = made;
    } else {
        pt_scene_snapshot_destroy(made);
    }
    return result;
}

pt_result pt_scene_restore(pt_scene *scene, const pt_scene_snapshot *snapshot)
{
    PT_CHECK(begin(scene, snapshot, "snapshot"));
    PT_CHECK(check_own(scene, snapshot));
    const bool current = snapshot->edition == scene->edition;
    object_copy objects = {0};
    if (!current && !copy_objects(snapshot->objects, &objects)) {
        return pt_report_memory(&scene->report);
    }
    const pt_result result = PT_SCENE_CALL(scene, snapshot.restore, snapshot->physics, scene->world);
    scene->rewound |= result == PT_OK;
    if (result != PT_OK || current) {
        free_objects(objects);
        return result;
    }
    pt_scene_free_objects(scene);
    give_objects(scene, &objects);
    scene->edition = snapshot->edition;
    return PT_OK;
}

pt_snapshot pt_scene_snapshot_handle(const pt_scene_snapshot *snapshot)
{
    return snapshot ? snapshot->physics : 0;
}

void pt_scene_snapshot_destroy(pt_scene_snapshot *snapshot)
{
    if (snapshot) {
        if (snapshot->physics) {
            snapshot->library->snapshot.destroy(snapshot->library->context, snapshot->physics);
        }
        free_objects(snapshot->objects);
        free(snapshot);
    }
}

static pt_result check_actors(pt_scene *scene)
{
    for (uint32_t i = 0; i < scene->nodes.count; ++i) {
        const pt_node *node = &scene->nodes.items[i];
        pt_body_state state;
        if (node->body && scene->library->body.get_states(scene->library->context, &node->body, 1, &state) != PT_OK) {
            return pt_report_add(&scene->report, PT_ERROR_ARGUMENT,
                                 "the snapshot is of another scene: it has no body for \"%s\"", node->name);
        }
    }
    return PT_OK;
}

pt_result pt_scene_deserialize(pt_scene *scene, const void *bytes, size_t size)
{
    PT_CHECK(begin(scene, bytes, "bytes"));
    pt_scene_snapshot *before = NULL;
    PT_CHECK(pt_scene_save(scene, &before));
    pt_result result = PT_SCENE_CALL(scene, snapshot.deserialize, scene->world, bytes, size);
    if (result == PT_OK && (result = check_actors(scene)) != PT_OK) {
        /* The world has had this size before, so there is memory for it. */
        scene->library->snapshot.restore(scene->library->context, before->physics, scene->world);
    }
    scene->rewound |= result == PT_OK;
    pt_scene_snapshot_destroy(before);
    return result;
}
