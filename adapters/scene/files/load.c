#include "files/load.h"

#include <string.h>

static pt_result begin(pt_load_state *load, pt_scene *scene, pt_world_settings *world)
{
    *load = (pt_load_state){.scene = scene,
                            .reader = {.library = scene->library, .report = &scene->report},
                            .unnamed_count = scene->unnamed_count};
    *world = (pt_world_settings){.struct_size = sizeof *world};
    PT_CHECK(PT_SCENE_CALL(scene, world.get_settings, scene->world, world));
    return pt_definitions_begin(load);
}

static pt_result end(pt_load_state *load, bool commit)
{
    pt_scene *scene = load->scene;
    const bool keep = commit && !scene->report.faults;
    pt_expand_end(load, keep);
    pt_definitions_end(load, keep);
    if (load->trial_world) {
        PT_SCENE_CALL(scene, world.destroy, load->trial_world);
    }
    pt_geometries_end(load);
    pt_json_reader_free(&load->reader);
    free(load->parts.items);
    free(load->layers.items);
    free(load->overrides.items);

    return scene->report.result;
}

/* Gives whether the unit changes, in which case every other setting starts from its default. */
static bool read_world(pt_load_state *load, const cJSON *json, pt_world_settings *world)
{
    pt_scene *scene = load->scene;
    double units = world->units_per_metre;
    pt_json_read_field(&load->reader, "world", json, "units_per_metre", &units);
    const bool new_unit = (float)units != world->units_per_metre;
    pt_world_statistics statistics = {.struct_size = sizeof statistics};
    if (new_unit && PT_SCENE_CALL(scene, world.statistics, scene->world, &statistics) == PT_OK) {
        if (statistics.body_count || scene->nodes.items[0].first_child || load->first_definition) {
            pt_json_error(&scene->report, pt_json_get(json, "units_per_metre", PT_JSON_ANY),
                          "the scene already holds things at %g units a metre; load this file into an empty scene",
                          (double)world->units_per_metre);
        }
        PT_SCENE_CALL(scene, world.defaults, (float)units, world, sizeof *world);
    }
    if (json) {
        pt_json_read_struct(&load->reader, &pt_format_world, json, world);
    }
    return new_unit;
}

static bool open_trial_world(pt_load_state *load, const cJSON *json, const pt_world_settings *world)
{
    const pt_library *library = load->scene->library;
    if (!pt_json_accepted(&load->reader, json, library->world.create(library->context, world, &load->trial_world))) {
        return false;
    }
    return PT_SCENE_CALL(load->scene, body.create, load->trial_world, NULL, NULL, NULL, 0, &load->trial_body) == PT_OK;
}

/* An instance as a file would have it. Takes `overrides`, which may be NULL. */
static cJSON *make_instance(pt_report *report, const char *prefab, const char *name, cJSON *overrides)
{
    cJSON *instance = cJSON_CreateObject();
    if (!cJSON_AddStringToObject(instance, "prefab", prefab) ||
        (name && !cJSON_AddStringToObject(instance, "name", name)) ||
        (overrides && !cJSON_AddItemToObject(instance, "overrides", overrides))) {
        cJSON_Delete(instance);
        cJSON_Delete(overrides);
        instance = NULL;
    }
    return pt_json_adopt(report, "spawn", instance);
}

static void realize_profiles(pt_load_state *load, pt_world world)
{
    const pt_definitions *all = load->scene->definitions;
    for (uint32_t i = load->first_definition; i < all->named.count; ++i) {
        const pt_definition *profile = &all->named.items[i];
        if (profile->json && profile->format == &pt_format_profile) {
            pt_realize_profile(load, world, profile->name, profile->json);
        }
    }
}

static void try_prefabs(pt_load_state *load)
{
    const pt_definitions *all = load->scene->definitions;
    load->lone_prefab = true;
    for (uint32_t i = load->first_definition; i < all->named.count; ++i) {
        const pt_definition *prefab = &all->named.items[i];
        if (prefab->json && prefab->format == &pt_format_prefab) {
            cJSON *instance = make_instance(load->reader.report, prefab->name, NULL, NULL);
            pt_expand(load, instance, 0);
            pt_realize(load);
            pt_expand_end(load, false);
            cJSON_Delete(instance);
        }
    }
    load->lone_prefab = false;
}

/* Checks the new definitions and expands the objects. False if it is no use to go on. */
static bool prepare(pt_load_state *load, const cJSON *at, const pt_world_settings *world, const cJSON *first_object,
                    uint32_t parent)
{
    if (!open_trial_world(load, at, world) || !pt_measure(load, first_object)) {
        return false;
    }
    realize_profiles(load, load->trial_world);
    try_prefabs(load);
    pt_expand(load, first_object, parent);
    return true;
}

static void create(pt_load_state *load)
{
    if (!load->reader.report->faults) {
        realize_profiles(load, load->scene->world);
    }
    if (!load->reader.report->faults) {
        pt_plan_create(&load->plan, load->scene);
    }
}

/* Only the definitions are needed again, and the objects are most of a file. */
static void free_objects(const cJSON *root)
{
    cJSON *objects = cJSON_GetObjectItemCaseSensitive(root, "objects");
    if (objects) {
        cJSON_Delete(objects->child);
        objects->child = NULL;
    }
}

static void read_scene(pt_load_state *load, const cJSON *root, pt_world_settings *world, bool commit)
{
    pt_scene *scene = load->scene;
    const cJSON *settings = pt_json_get(root, "world", cJSON_Object);
    const bool new_unit = read_world(load, settings, world);
    pt_define_all(load, root, 0);
    if (!prepare(load, settings ? settings : root, world, pt_json_first(pt_json_get(root, "objects", cJSON_Array)),
                 0)) {
        return;
    }
    pt_realize(load);
    if (!commit || scene->report.faults) {
        return;
    }
    free_objects(root);
    const pt_world old_world = scene->world;
    if (new_unit) {
        PT_SCENE_CALL(scene, world.create, world, &scene->world);
    }
    create(load);
    if (scene->world != old_world) {
        PT_SCENE_CALL(scene, world.destroy, scene->report.faults ? scene->world : old_world);
        scene->world = scene->report.faults ? old_world : scene->world;
    } else if (settings && !scene->report.faults) {
        PT_SCENE_CALL(scene, world.set_settings, scene->world, world);
    }
}

/* Takes the document. A prefab or profile file is defined as `name`. */
static pt_result load_document(pt_scene *scene, const pt_json_format *format, const char *name, cJSON *document,
                               size_t bytes, bool commit)
{
    pt_load_state load;
    pt_world_settings world;
    if (!document || begin(&load, scene, &world) != PT_OK) {
        cJSON_Delete(document);
        return scene->report.result;
    }
    load.bytes = bytes;
    const cJSON *root = pt_definitions_hold(&load, document);
    if (root && format != &pt_format_scene) {
        pt_define(&load, format, name, root, 0);
        if (prepare(&load, root, &world, NULL, 0) && commit) {
            create(&load);
        }
    } else if (root && pt_json_read(&load.reader, format, root)) {
        read_scene(&load, root, &world, commit);
    }
    return end(&load, commit);
}

static pt_result begin_call(pt_scene *scene, const char *path)
{
    uint32_t root = 0;
    PT_CHECK(pt_scene_begin(scene, 0, &root));
    return pt_scene_require(scene, path, "path");
}

static pt_result load_file(pt_scene *scene, const pt_json_format *format, const char *name, const char *path)
{
    PT_CHECK(begin_call(scene, path));
    PT_CHECK(pt_scene_require(scene, name, "name"));
    size_t bytes = 0;
    cJSON *document = pt_json_load(&scene->report, path, &bytes);
    return load_document(scene, format, name, document, bytes, true);
}

pt_result pt_scene_load(pt_scene *scene, const char *path)
{
    return load_file(scene, &pt_format_scene, "", path);
}

pt_result pt_scene_load_prefab(pt_scene *scene, const char *name, const char *path)
{
    return load_file(scene, &pt_format_prefab, name, path);
}

pt_result pt_scene_load_text(pt_scene *scene, const char *path, const char *text, size_t size)
{
    PT_CHECK(begin_call(scene, path));
    PT_CHECK(pt_scene_require(scene, text, "text"));
    return load_document(scene, &pt_format_scene, "", pt_json_parse(&scene->report, path, text, size), size, true);
}

pt_result pt_scene_check(pt_scene *scene, const pt_json_format *format, cJSON *document)
{
    return load_document(scene, format, "(this file)", document, 0, false);
}

static pt_result spawn(pt_scene *scene, const cJSON *instance, uint32_t parent, const pt_transform *local,
                       pt_object *object)
{
    pt_load_state load;
    pt_world_settings world;
    PT_CHECK(begin(&load, scene, &world));
    uint32_t node = 0;
    if (prepare(&load, instance, &world, instance, parent) && load.parts.count) {
        node = load.parts.items[0].node;
        if (local) {
            scene->nodes.items[node].local = *local;
        }
        pt_realize(&load);
        create(&load);
    }
    PT_CHECK(end(&load, true));
    if (object) {
        *object = pt_node_object(scene, node);
    }
    return PT_OK;
}

pt_result pt_scene_spawn(pt_scene *scene, const char *prefab, const pt_placement *placement, const char *overrides,
                         pt_object *object)
{
    const pt_placement place = placement ? *placement : (pt_placement){0};
    uint32_t parent = 0;
    pt_transform local;
    PT_CHECK(pt_scene_begin(scene, place.parent, &parent));
    PT_CHECK(pt_scene_require(scene, prefab, "prefab"));
    PT_CHECK(pt_scene_read_pose(scene, &place.pose, &local));
    cJSON *changes = overrides ? pt_json_parse(&scene->report, "overrides", overrides, strlen(overrides)) : NULL;
    if (scene->report.faults) {
        cJSON_Delete(changes);
        return scene->report.result;
    }
    cJSON *instance = make_instance(&scene->report, prefab, place.name, changes);
    const pt_result result =
        instance ? spawn(scene, instance, parent, placement ? &local : NULL, object) : PT_ERROR_MEMORY;
    cJSON_Delete(instance);
    return result;
}
