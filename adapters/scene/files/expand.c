/* Turns objects and instances into nodes, each with the layers of JSON that describe it. */
#include "base/spelling.h"
#include "files/load.h"

#include <stdio.h>
#include <string.h>

/* One byte longer than a name may be, so that one cut short is still too long. */
typedef struct full_name {
    char text[PT_SCENE_MAX_NAME + 2];
} full_name;

static const char *name_in(const pt_scene *scene, uint32_t instance, const char *name, full_name *full)
{
    if (!instance || !name[0] || strcmp(name, ".") == 0) {
        return name;
    }
    (void)snprintf(full->text, sizeof full->text, "%s/%s", scene->nodes.items[instance].name, name);
    return full->text;
}

static void report_dangling(pt_load_state *load, const cJSON *at, const char *name, uint32_t instance)
{
    const pt_scene *scene = load->scene;
    const char *prefix = instance ? scene->nodes.items[instance].name : "";
    const size_t skipped = instance ? strlen(prefix) + 1 : 0;
    pt_spelling spelling = pt_spelling_start(name);
    uint32_t node = instance;
    while (pt_spelling_wanted(load->reader.report) && (node = pt_node_next(scene, node, instance)) != 0) {
        const char *other = scene->nodes.items[node].name;
        if (!instance || (strncmp(other, prefix, skipped - 1) == 0 && other[skipped - 1] == '/')) {
            pt_spelling_offer(&spelling, other + skipped, strlen(other + skipped));
        }
    }
    pt_json_error(load->reader.report, at, "dangling reference: no object%s is called \"%s\"; %s",
                  instance ? " of the prefab" : "", name, pt_spelling_remedy(&spelling, "name one that exists"));
}

static uint32_t find_in(const pt_scene *scene, pt_scope scope, const char *name)
{
    full_name full;
    const uint32_t node = pt_node_named(scene, name_in(scene, scope.instance, name, &full));
    if (node) {
        return node;
    }
    const cJSON *own_name = pt_json_get(scope.prefab, "name", cJSON_String);
    return strcmp(name, ".") == 0 || (own_name && strcmp(name, own_name->valuestring) == 0) ? scope.instance : 0;
}

uint32_t pt_resolve(pt_load_state *load, const pt_layer *layer, const cJSON *name)
{
    uint32_t node = find_in(load->scene, layer->scope, name->valuestring);
    node = node ? node : find_in(load->scene, layer->fallback, name->valuestring);
    if (!node) {
        report_dangling(load, name, name->valuestring, layer->scope.instance);
    }
    return node;
}

static uint32_t add_node(pt_load_state *load, const cJSON *object, uint32_t parent, pt_scope scope)
{
    pt_scene *scene = load->scene;
    const cJSON *name = pt_json_get(object, "name", cJSON_String);
    full_name full;
    const char *text = name ? name_in(scene, scope.instance, name->valuestring, &full) : NULL;
    const char *refusal = pt_node_refusal(scene, parent, text);
    if (refusal && pt_node_refusal(scene, parent, NULL)) {
        pt_json_error(load->reader.report, object, "%s", refusal);
        return 0;
    }
    if (refusal && name) {
        pt_json_error(load->reader.report, name, "\"%s\": %s", name->valuestring, refusal);
    }
    return pt_node_add(scene, parent, refusal ? NULL : text);
}

static void add_layer(pt_load_state *load, const pt_json_format *format, pt_layer layer)
{
    if (pt_json_read(&load->reader, format, layer.json) && !PT_LIST_APPEND(load->layers, layer)) {
        pt_report_memory(load->reader.report);
    }
}

static void remember_override(pt_load_state *load, pt_layer layer)
{
    full_name full;
    const pt_override entry = {layer, layer.scope.instance, false};
    const uint32_t hash = pt_hash_text(name_in(load->scene, entry.instance, layer.json->string, &full));
    if (!PT_LIST_APPEND(load->overrides, entry) || !pt_index_add(&load->override_index, hash, load->overrides.count)) {
        pt_report_memory(load->reader.report);
    }
}

/* Adds the layers of the object's prefab, and then its own. Inner overrides are remembered last. */
static void add_layers(pt_load_state *load, const pt_json_format *format, const cJSON *object, uint32_t node,
                       pt_scope scope, uint32_t depth)
{
    const cJSON *name = pt_json_get(object, "prefab", PT_JSON_ANY);
    const pt_definition *prefab = pt_definition_named(load, &pt_format_prefab, name);
    const cJSON *overrides = pt_json_get(object, "overrides", cJSON_Object);
    const pt_scope inside = {node, prefab ? prefab->json : NULL};
    if (overrides && !name) {
        pt_json_error(load->reader.report, overrides, "only an instance has overrides; add \"prefab\", or remove them");
    }
    if (inside.prefab && depth >= PT_SCENE_MAX_DEPTH) {
        pt_json_error(load->reader.report, name, "prefabs are nested past the limit of %u levels; flatten them",
                      PT_SCENE_MAX_DEPTH);
    } else if (inside.prefab) {
        PT_JSON_EACH (entry, overrides) {
            if (strcmp(entry->string, ".") != 0) {
                remember_override(load, (pt_layer){entry, inside, scope});
            }
        }
        add_layers(load, &pt_format_prefab, inside.prefab, node, inside, depth + 1);
    }
    add_layer(load, format, (pt_layer){object, scope, scope});
    const cJSON *of_root = pt_json_get(overrides, ".", PT_JSON_ANY);
    if (of_root) {
        add_layer(load, &pt_format_override, (pt_layer){of_root, inside, scope});
    }
}

/* Of `last` and the unused overrides with this full name, the one that was remembered last. */
static pt_override *later_override(pt_load_state *load, const char *name, pt_override *last)
{
    const uint32_t hash = pt_hash_text(name);
    for (uint32_t cursor = 0, at = 0; (at = pt_index_next(&load->override_index, hash, &cursor)) != 0;) {
        pt_override *entry = &load->overrides.items[at - 1];
        full_name full;
        if (!entry->used && (!last || entry > last) &&
            strcmp(name_in(load->scene, entry->instance, entry->layer.json->string, &full), name) == 0) {
            last = entry;
        }
    }
    return last;
}

/* An override may give the object's name, or the way to it through each object above it. */
static pt_override *next_override(pt_load_state *load, uint32_t node)
{
    const pt_scene *scene = load->scene;
    pt_override *last = later_override(load, scene->nodes.items[node].name, NULL);
    full_name way = {""}, full;
    for (; load->overrides.count && scene->nodes.items[node].parent; node = scene->nodes.items[node].parent) {
        const char *name = scene->nodes.items[node].name, *slash = strrchr(name, '/');
        if (snprintf(full.text, sizeof full.text, "%s%s%s", slash ? slash + 1 : name, way.text[0] ? "/" : "",
                     way.text) > (int)PT_SCENE_MAX_NAME) {
            break;
        }
        way = full;
        last = later_override(load, name_in(scene, scene->nodes.items[node].parent, way.text, &full), last);
    }
    return last;
}

static void describe_node(pt_load_state *load, pt_part *part, pt_scope scope)
{
    pt_node *node = &load->scene->nodes.items[part->node];
    for (pt_override *entry = NULL; (entry = next_override(load, part->node)) != NULL; entry->used = true) {
        add_layer(load, &pt_format_override, (pt_layer){entry->layer.json, scope, entry->layer.fallback});
    }
    part->layer_count = load->layers.count - part->first_layer;
    node->flags |= PT_NODE_LOADING;
    for (uint32_t i = part->first_layer; i < load->layers.count; ++i) {
        const cJSON *json = load->layers.items[i].json;
        pt_json_read_field(&load->reader, "body_state", json, "position", node->local.position);
        pt_json_read_field(&load->reader, "body_state", json, "rotation", node->local.rotation);
        node->flags |= pt_json_get(json, "actor", PT_JSON_ANY) ? PT_NODE_ACTOR : 0;
        part->has_shape |= pt_json_get(json, "shape", cJSON_Object) != NULL;
        part->has_joint |= pt_json_get(json, "joint", cJSON_Object) != NULL;
        const cJSON *profile = pt_json_get(json, "use_profile", cJSON_String);
        part->profile = profile ? pt_definition_named(load, &pt_format_profile, profile) : part->profile;
    }
    node->local = pt_transform_unit(node->local);
}

static void expand_siblings(pt_load_state *load, const cJSON *first, uint32_t parent, pt_scope scope);

static void expand_object(pt_load_state *load, const cJSON *object, uint32_t parent, pt_scope scope)
{
    if (!PT_LIST_RESERVE(load->parts, (size_t)load->parts.count + 1)) {
        pt_report_memory(load->reader.report);
        return;
    }
    const pt_definition *outer_profile = load->profile;
    pt_part part = {add_node(load, object, parent, scope), .first_layer = load->layers.count, .profile = outer_profile};
    if (!part.node) {
        return;
    }
    add_layers(load, &pt_format_object, object, part.node, scope, 0);
    describe_node(load, &part, scope);
    const uint32_t index = load->parts.count++;
    load->profile = part.profile;
    for (uint32_t i = 0; i < part.layer_count; ++i) {
        const pt_layer layer = load->layers.items[part.first_layer + i];
        if (layer.json == layer.scope.prefab) {
            expand_siblings(load, pt_json_first(pt_json_get(layer.json, "objects", cJSON_Array)), part.node,
                            layer.scope);
        }
        if (layer.json == layer.scope.prefab || layer.json == object) {
            expand_siblings(load, pt_json_first(pt_json_get(layer.json, "children", cJSON_Array)), part.node,
                            layer.scope);
        }
    }
    load->profile = outer_profile;
    part.end = load->parts.count;
    load->parts.items[index] = part;
}

static void expand_siblings(pt_load_state *load, const cJSON *first, uint32_t parent, pt_scope scope)
{
    for (const cJSON *object = first; object; object = object->next) {
        expand_object(load, object, parent, scope);
    }
}

void pt_expand(pt_load_state *load, const cJSON *first_object, uint32_t parent)
{
    expand_siblings(load, first_object, parent, (pt_scope){0, NULL});
    for (uint32_t i = 0; i < load->overrides.count; ++i) {
        const pt_override *entry = &load->overrides.items[i];
        if (!entry->used) {
            report_dangling(load, entry->layer.json, entry->layer.json->string, entry->instance);
        }
    }
}

void pt_expand_end(pt_load_state *load, bool keep)
{
    for (uint32_t i = 0; i < load->parts.count; i = keep ? i + 1 : load->parts.items[i].end) {
        if (keep) {
            load->scene->nodes.items[load->parts.items[i].node].flags &= ~PT_NODE_LOADING;
        } else {
            pt_node_remove(load->scene, load->parts.items[i].node);
        }
    }
    if (!keep) {
        load->scene->unnamed_count = load->unnamed_count;
    }
    load->parts.count = load->layers.count = load->overrides.count = 0;
    pt_index_free(&load->override_index);
    pt_plan_clear(&load->plan);
}
