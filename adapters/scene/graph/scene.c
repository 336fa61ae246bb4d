#include "graph/graph.h"

#include <math.h>

pt_result pt_scene_create(const pt_library *library, const pt_world_settings *settings, pt_scene **scene)
{
    if (!library || !scene) {
        return PT_ERROR_ARGUMENT;
    }
    pt_scene *made = calloc(1, sizeof *made);
    if (!made) {
        return PT_ERROR_MEMORY;
    }
    made->library = library;
    const pt_node root = {.local = PT_NO_TRANSFORM};
    const pt_result result = PT_LIST_APPEND(made->nodes, root)
                                 ? library->world.create(library->context, settings, &made->world)
                                 : PT_ERROR_MEMORY;
    if (result != PT_OK) {
        pt_scene_destroy(made);
        return result;
    }
    *scene = made;
    return pt_scene_set_clock(made, &made->clock);
}

void pt_scene_destroy(pt_scene *scene)
{
    if (!scene) {
        return;
    }
    if (scene->world) {
        scene->library->world.destroy(scene->library->context, scene->world);
    }
    if (scene->definitions) {
        scene->free_definitions(scene->definitions);
    }
    pt_scene_free_objects(scene);
    pt_report_clear(&scene->report);
    free(scene->events.items);
    free(scene->messages.items);
    free(scene->moving.items);
    free(scene->stepped_bodies.items);
    free(scene->stepped_states.items);
    free(scene->drawn.items);
    free(scene->drawn_poses.items);
    free(scene);
}

pt_world pt_scene_world(const pt_scene *scene)
{
    return scene->world;
}

const char *pt_scene_errors(const pt_scene *scene)
{
    return scene ? pt_report_text(&scene->report) : "there is no scene";
}

pt_result pt_scene_outcome(pt_scene *scene, pt_result result)
{
    const pt_library *library = scene->library;
    return result == PT_OK ? PT_OK
                           : pt_report_add(&scene->report, result, "%s", library->core.last_error(library->context));
}

pt_result pt_scene_begin(pt_scene *scene, pt_object object, uint32_t *node)
{
    PT_CHECK(pt_scene_begin_reading(scene, object, node));
    scene->edition = 0;
    return PT_OK;
}

pt_result pt_scene_begin_reading(pt_scene *scene, pt_object object, uint32_t *node)
{
    if (!scene) {
        return PT_ERROR_ARGUMENT;
    }
    pt_report_clear(&scene->report);
    if (!object) {
        *node = 0;
        return PT_OK;
    }
    *node = pt_node_of(scene, object);
    return *node ? PT_OK : pt_report_add(&scene->report, PT_ERROR_HANDLE, "the object is not in this scene any more");
}

pt_result pt_scene_require(pt_scene *scene, const void *argument, const char *name)
{
    return argument ? PT_OK : pt_report_add(&scene->report, PT_ERROR_ARGUMENT, "%s is null", name);
}

pt_result pt_scene_read_pose(pt_scene *scene, const pt_pose *pose, pt_transform *transform)
{
    PT_CHECK(pt_scene_require(scene, pose, "pose"));
    for (int i = 0; i < 4; ++i) {
        if (!isfinite(pose->rotation[i]) || !isfinite(pose->position[i % 3])) {
            return pt_report_add(&scene->report, PT_ERROR_ARGUMENT, "pose is not finite");
        }
    }
    *transform = pt_transform_from(pose->position, pose->rotation);
    return PT_OK;
}
