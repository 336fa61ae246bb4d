/* Builds the geometry that shapes describe in a file. Equal descriptions in one load share one. */
#include "files/load.h"

#include <string.h>

/* The numbers of a list of vectors, for free(); NULL once a fault is reported. */
static float *read_vectors(pt_report *report, const cJSON *list, uint32_t *count)
{
    *count = (uint32_t)cJSON_GetArraySize(list);
    float *vectors = calloc((size_t)*count + 1, 3 * sizeof *vectors), *next = vectors;
    if (!vectors) {
        pt_report_memory(report);
        return NULL;
    }
    PT_JSON_EACH (item, list) {
        double numbers[3];
        if (!pt_json_numbers(report, item, 3, numbers)) {
            free(vectors);
            return NULL;
        }
        for (int axis = 0; axis < 3; ++axis) {
            *next++ = (float)numbers[axis];
        }
    }
    return vectors;
}

static const pt_made_geometry *find_by_place(const pt_geometries *all, const cJSON *json)
{
    uint32_t cursor = 0, found = 0;
    while ((found = pt_index_next(&all->by_place, pt_hash_bytes(&json, sizeof json), &cursor)) != 0) {
        if (all->made.items[found - 1].json == json) {
            return &all->made.items[found - 1];
        }
    }
    return NULL;
}

static pt_geometry find_equal(const pt_geometries *all, const cJSON *json, uint32_t hash)
{
    uint32_t cursor = 0, found = 0;
    while ((found = pt_index_next(&all->by_content, hash, &cursor)) != 0) {
        if (cJSON_Compare(all->made.items[found - 1].json, json, true)) {
            return all->made.items[found - 1].geometry;
        }
    }
    return 0;
}

/* Failures are remembered too, so that a prefab's is reported once. */
static pt_geometry remember(pt_load_state *load, pt_made_geometry made, uint32_t hash)
{
    pt_geometries *all = &load->geometries;
    if (!PT_LIST_APPEND(all->made, made)) {
        if (made.owned) {
            PT_SCENE_CALL(load->scene, geometry.release, made.geometry);
        }
    } else if (pt_index_add(&all->by_place, pt_hash_bytes(&made.json, sizeof made.json), all->made.count) &&
               (!made.owned || pt_index_add(&all->by_content, hash, all->made.count))) {
        return made.geometry;
    }
    pt_report_memory(load->reader.report);
    return 0;
}

pt_geometry pt_realize_hull(pt_load_state *load, const cJSON *json)
{
    const pt_made_geometry *known = find_by_place(&load->geometries, json);
    if (known) {
        return known->geometry;
    }
    const pt_library *library = load->scene->library;
    pt_made_geometry made = {.json = json};
    uint32_t count = 0, hash = 0;
    float *points = read_vectors(load->reader.report, json, &count);
    if (points) {
        hash = pt_hash_bytes(points, 3 * sizeof *points * count);
        made.geometry = find_equal(&load->geometries, json, hash);
        made.owned = !made.geometry &&
                     pt_json_accepted(&load->reader, json,
                                      library->geometry.create_hull(library->context, points, count, &made.geometry));
    }
    free(points);
    return remember(load, made, hash);
}

void pt_geometries_end(pt_load_state *load)
{
    pt_geometries *all = &load->geometries;
    for (uint32_t i = 0; i < all->made.count; ++i) {
        if (all->made.items[i].owned) {
            PT_SCENE_CALL(load->scene, geometry.release, all->made.items[i].geometry);
        }
    }
    free(all->made.items);
    pt_index_free(&all->by_place);
    pt_index_free(&all->by_content);
}
