/* Counts what prefabs expand to without expanding them, so that a runaway is refused at once. */
#include "files/load.h"

static uint64_t measure_object(pt_load_state *load, const cJSON *object, uint32_t depth);

/* Counts stop just past the limit, so they cannot overflow. */
static uint64_t capped(uint64_t parts)
{
    return parts > PT_SCENE_MAX_PARTS ? PT_SCENE_MAX_PARTS + 1 : parts;
}

static uint64_t measure_siblings(pt_load_state *load, const cJSON *first, uint32_t depth)
{
    uint64_t parts = 0;
    for (const cJSON *object = first; object; object = object->next) {
        parts += measure_object(load, object, depth);
    }
    return capped(parts);
}

static uint64_t measure_prefab(pt_load_state *load, pt_definition *prefab, uint32_t depth)
{
    if (!prefab->parts && prefab->json) {
        prefab->measuring = true;
        prefab->parts = measure_object(load, prefab->json, depth);
        prefab->measuring = false;
    }
    return prefab->parts;
}

static uint64_t measure_instance(pt_load_state *load, const cJSON *name, uint32_t depth)
{
    pt_definition *prefab = pt_definition_named(load, &pt_format_prefab, name);
    if (!prefab) {
        return 0;
    }
    if (prefab->measuring) {
        pt_json_error(load->reader.report, name, "the prefab \"%s\" includes itself; remove this instance",
                      prefab->name);
        prefab->json = NULL;
    } else if (!prefab->parts && depth > 2 * PT_SCENE_MAX_DEPTH) {
        pt_json_error(load->reader.report, name, "prefabs are nested past the limit of %u levels; flatten them",
                      PT_SCENE_MAX_DEPTH);
        prefab->json = NULL;
    }
    return measure_prefab(load, prefab, depth + 1);
}

static uint64_t measure_object(pt_load_state *load, const cJSON *object, uint32_t depth)
{
    const cJSON *actor = pt_json_get(object, "actor", cJSON_Object);
    uint64_t parts = 1 + (uint64_t)cJSON_GetArraySize(pt_json_get(actor, "shapes", cJSON_Array));
    parts += measure_instance(load, pt_json_get(object, "prefab", cJSON_String), depth);
    parts += measure_siblings(load, pt_json_first(pt_json_get(object, "overrides", cJSON_Object)), depth + 1);
    parts += measure_siblings(load, pt_json_first(pt_json_get(object, "children", cJSON_Array)), depth + 1);
    parts += measure_siblings(load, pt_json_first(pt_json_get(object, "objects", cJSON_Array)), depth + 1);
    return capped(parts);
}

static bool refuse(pt_load_state *load, const cJSON *json)
{
    pt_json_error(load->reader.report, json,
                  "this expands past the limit of %u objects and shapes for one load; use fewer instances",
                  PT_SCENE_MAX_PARTS);
    return false;
}

bool pt_measure(pt_load_state *load, const cJSON *first_object)
{
    /* Each new prefab is expanded once to check it, so their sum has a limit too. */
    const pt_definitions *all = load->scene->definitions;
    uint64_t total = 0;
    for (uint32_t i = load->first_definition; i < all->named.count; ++i) {
        pt_definition *prefab = &all->named.items[i];
        const cJSON *json = prefab->json;
        if (json && prefab->format == &pt_format_prefab) {
            total += measure_prefab(load, prefab, 0);
            if (prefab->parts > PT_SCENE_MAX_PARTS || total > 4 * (uint64_t)PT_SCENE_MAX_PARTS) {
                return refuse(load, json);
            }
        }
    }
    return measure_siblings(load, first_object, 0) <= PT_SCENE_MAX_PARTS ||
           refuse(load, first_object->prev ? first_object->prev : first_object);
}
