/* Builds the geometry that shapes describe in a file. Equal descriptions in one load share one. */
#include "files/load.h"

#include <string.h>

static const pt_made_geometry *find_by_place(const pt_geometries *all, const pt_geometry_source *source)
{
    uint32_t cursor = 0, found = 0;
    while ((found = pt_index_next(&all->by_place, pt_hash_bytes(source, sizeof *source), &cursor)) != 0) {
        if (memcmp(&all->made.items[found - 1].source, source, sizeof *source) == 0) {
            return &all->made.items[found - 1];
        }
    }
    return NULL;
}

static uint32_t hash_numbers(const cJSON *json)
{
    uint32_t hash = json ? pt_hash_bytes(&json->valuedouble, sizeof json->valuedouble) : 0;
    PT_JSON_EACH (item, json) {
        hash = 31 * hash + hash_numbers(item);
    }
    return hash;
}

static bool same_content(const pt_geometry_source *a, const pt_geometry_source *b)
{
    for (int i = 0; i < PT_GEOMETRY_KEYS; ++i) {
        if (a->members[i] != b->members[i] && !cJSON_Compare(a->members[i], b->members[i], true)) {
            return false;
        }
    }
    return true;
}

static pt_geometry find_equal(const pt_geometries *all, const pt_made_geometry *wanted, uint32_t hash)
{
    uint32_t cursor = 0, found = 0;
    while ((found = pt_index_next(&all->by_content, hash, &cursor)) != 0) {
        const pt_made_geometry *made = &all->made.items[found - 1];
        if (made->recipe == wanted->recipe && same_content(&made->source, &wanted->source)) {
            return made->geometry;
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
    } else if (pt_index_add(&all->by_place, pt_hash_bytes(&made.source, sizeof made.source), all->made.count) &&
               (!made.owned || pt_index_add(&all->by_content, hash, all->made.count))) {
        return made.geometry;
    }
    pt_report_memory(load->reader.report);
    return 0;
}

pt_geometry pt_realize_geometry(pt_load_state *load, const pt_geometry_recipe *recipe, const pt_geometry_source *source)
{
    const pt_made_geometry *known = find_by_place(&load->geometries, source);
    if (known) {
        return known->geometry;
    }
    pt_made_geometry made = {.recipe = recipe, .source = *source};
    const uint32_t hash = 31 * hash_numbers(source->members[0]) + hash_numbers(source->members[1]);
    made.geometry = find_equal(&load->geometries, &made, hash);
    if (!made.geometry) {
        made.geometry = recipe->build(&load->reader, source->members);
        made.owned = made.geometry != 0;
    }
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
