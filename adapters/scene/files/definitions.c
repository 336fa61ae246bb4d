/* Named prefabs and profiles, and the files that hold them. */
#include "base/spelling.h"
#include "files/load.h"

#include <string.h>

static void forget_from(pt_definitions *all, uint32_t first_definition, uint32_t first_document)
{
    for (; all->named.count > first_definition; --all->named.count) {
        char *name = all->named.items[all->named.count - 1].name;
        pt_index_remove(&all->index, pt_hash_text(name), all->named.count);
        free(name);
    }
    while (all->documents.count > first_document) {
        cJSON_Delete(all->documents.items[--all->documents.count]);
    }
}

static void free_definitions(pt_definitions *all)
{
    forget_from(all, 0, 0);
    pt_index_free(&all->index);
    free(all->named.items);
    free(all->documents.items);
    free(all);
}

pt_result pt_definitions_begin(pt_load_state *load)
{
    pt_scene *scene = load->scene;
    scene->definitions = scene->definitions ? scene->definitions : calloc(1, sizeof *scene->definitions);
    scene->free_definitions = free_definitions;
    if (!scene->definitions) {
        return pt_report_memory(&scene->report);
    }
    load->first_definition = scene->definitions->named.count;
    load->first_document = scene->definitions->documents.count;
    return PT_OK;
}

void pt_definitions_end(pt_load_state *load, bool keep)
{
    pt_definitions *all = load->scene->definitions;
    if (!keep || all->named.count == load->first_definition) {
        forget_from(all, load->first_definition, load->first_document);
    }
}

const cJSON *pt_definitions_hold(pt_load_state *load, cJSON *document)
{
    if (document && !PT_LIST_APPEND(load->scene->definitions->documents, document)) {
        cJSON_Delete(document);
        pt_report_memory(load->reader.report);
        return NULL;
    }
    return document;
}

static pt_definition *find(const pt_definitions *all, const pt_json_format *format, const char *name)
{
    const uint32_t hash = pt_hash_text(name);
    for (uint32_t cursor = 0, at = 0; (at = pt_index_next(&all->index, hash, &cursor)) != 0;) {
        pt_definition *found = &all->named.items[at - 1];
        if (found->format == format && strcmp(found->name, name) == 0) {
            return found;
        }
    }
    return NULL;
}

/* In order, because cJSON_Compare takes time that doubles with each level. */
static bool same_content(const cJSON *a, const cJSON *b)
{
    if (a->type != b->type || a->valuedouble != b->valuedouble ||
        (a->valuestring && strcmp(a->valuestring, b->valuestring) != 0)) {
        return false;
    }
    for (a = a->child, b = b->child; a && b; a = a->next, b = b->next) {
        if ((a->string && strcmp(a->string, b->string) != 0) || !same_content(a, b)) {
            return false;
        }
    }
    return !a && !b;
}

void pt_define(pt_load_state *load, const pt_json_format *format, const char *name, const cJSON *json, uint32_t depth)
{
    pt_definitions *all = load->scene->definitions;
    pt_report *report = load->reader.report;
    json =
        json && pt_json_expect(report, json, cJSON_Object, "an object, or the path of a file with one") ? json : NULL;
    const pt_definition *earlier = find(all, format, name);
    if (earlier) {
        if (json && earlier->json && !same_content(json, earlier->json)) {
            pt_json_error(report, json, "duplicate name: %s has another %s called \"%s\"; rename one",
                          pt_json_file(earlier->json), format->name, name);
        }
        return;
    }
    const pt_definition definition = {format, pt_copy_text(name), json, 0, false};
    if (!definition.name || !PT_LIST_RESERVE(all->named, (size_t)all->named.count + 1) ||
        !pt_index_add(&all->index, pt_hash_text(name), all->named.count + 1)) {
        free(definition.name);
        pt_report_memory(report);
        return;
    }
    all->named.items[all->named.count++] = definition;
    if (json && format == &pt_format_prefab) {
        pt_define_all(load, json, depth + 1);
    }
}

static void define_each(pt_load_state *load, const pt_json_format *format, const cJSON *map, uint32_t depth)
{
    pt_report *report = load->reader.report;
    PT_JSON_EACH (entry, map) {
        const cJSON *json = entry;
        if (depth > PT_SCENE_MAX_DEPTH) {
            pt_json_error(report, entry, "files are nested past the limit of %u levels; define this one higher up",
                          PT_SCENE_MAX_DEPTH);
            json = NULL;
        } else if (cJSON_IsString(entry)) {
            json = pt_definitions_hold(load, pt_json_load_beside(report, entry, &load->bytes));
        }
        pt_define(load, format, entry->string, json, depth);
    }
}

void pt_define_all(pt_load_state *load, const cJSON *holder, uint32_t depth)
{
    define_each(load, &pt_format_profile, pt_json_get(holder, "profiles", cJSON_Object), depth);
    define_each(load, &pt_format_prefab, pt_json_get(holder, "prefabs", cJSON_Object), depth);
}

pt_definition *pt_definition_named(pt_load_state *load, const pt_json_format *format, const cJSON *name)
{
    if (!cJSON_IsString(name)) {
        return NULL;
    }
    const pt_definitions *all = load->scene->definitions;
    pt_definition *found = find(all, format, name->valuestring);
    if (found) {
        return found;
    }
    pt_spelling spelling = pt_spelling_start(name->valuestring);
    for (uint32_t i = 0; pt_spelling_wanted(load->reader.report) && i < all->named.count; ++i) {
        if (all->named.items[i].format == format) {
            pt_spelling_offer(&spelling, all->named.items[i].name, strlen(all->named.items[i].name));
        }
    }
    const char *remedy = format == &pt_format_prefab ? "define it under \"prefabs\"" : "define it under \"profiles\"";
    pt_json_error(load->reader.report, name, "dangling reference: no %s is called \"%s\"; %s", format->name,
                  name->valuestring, pt_spelling_remedy(&spelling, remedy));
    return NULL;
}
