/* Reads each part's actor, shapes and joint from its layers, tries them in the scratch world, and plans them. */
#include "files/load.h"

#include <string.h>

#define CALL(load, json, function, ...) \
    pt_json_accepted(&(load)->reader, json, \
                     (load)->scene->library->function((load)->scene->library->context, __VA_ARGS__))

/* The object under `key` in one of a part's layers, or NULL. */
static const cJSON *component(const pt_load_state *load, const pt_part *part, uint32_t layer, const char *key)
{
    return pt_json_get(load->layers.items[part->first_layer + layer].json, key, cJSON_Object);
}

/* The component, or its member if `member` is given, in the last layer that has it. */
static const cJSON *last(const pt_load_state *load, const pt_part *part, const char *key, const char *member,
                         const pt_layer **layer)
{
    for (uint32_t i = part->layer_count; i-- > 0;) {
        const cJSON *found = component(load, part, i, key);
        found = member ? pt_json_get(found, member, PT_JSON_ANY) : found;
        if (found && layer) {
            *layer = &load->layers.items[part->first_layer + i];
        }
        if (found) {
            return found;
        }
    }
    return NULL;
}

static bool read_layers(pt_load_state *load, const pt_part *part, const pt_json_format *format, void *settings)
{
    const uint64_t faults = load->reader.report->faults;
    for (uint32_t i = 0; i < part->layer_count; ++i) {
        const cJSON *json = component(load, part, i, format->name);
        if (json) {
            pt_json_read_struct(&load->reader, format, json, settings);
        }
    }
    return load->reader.report->faults == faults;
}

static const cJSON *shape_member(const pt_load_state *load, const cJSON *listed, const pt_part *part, const char *key)
{
    return listed ? pt_json_get(listed, key, PT_JSON_ANY) : last(load, part, "shape", key, NULL);
}

/* Gives the shape the geometry that its type needs. False if it cannot, which has been reported. */
static bool add_geometry(pt_load_state *load, const cJSON *listed, const pt_part *part, const cJSON *json,
                         pt_shape_settings *shape)
{
    const pt_geometry_recipe *recipe = pt_recipe_for(shape->type);
    if (!recipe) {
        return true;
    }
    pt_geometry_source source = {0};
    for (uint32_t i = 0; i < PT_GEOMETRY_KEYS && recipe->keys[i]; ++i) {
        source.members[i] = shape_member(load, listed, part, recipe->keys[i]);
        if (!source.members[i] && i < recipe->required) {
            pt_json_missing(&load->reader, &pt_format_shape, json, recipe->keys[i]);
            return false;
        }
    }
    shape->geometry = pt_realize_geometry(load, recipe, &source);
    return shape->geometry != 0;
}

static void check_shape_key(pt_load_state *load, const cJSON *json, const char *type, const char *key,
                            const char *types)
{
    const cJSON *member = types && *types ? pt_json_get(json, key, PT_JSON_ANY) : NULL;
    if (member && pt_json_find_choice(types, type) < 0) {
        pt_json_error(load->reader.report, member, "a %s has no %s; remove it, or change the type to %s", type, key,
                      types);
    }
}

/* Reports keys that belong to other types of shape, such as a box's radius. */
static void check_shape_keys(pt_load_state *load, const cJSON *json, const char *type)
{
    const pt_json_table *table = pt_json_find_table(&load->reader, pt_format_shape.table);
    for (uint32_t i = 0; table && i < table->count; ++i) {
        if (table->fields[i].info.type != PT_FIELD_ENUM) {
            check_shape_key(load, json, type, table->fields[i].key, table->fields[i].info.choices);
        }
    }
    for (const pt_json_key *key = pt_format_shape.keys; key->name; ++key) {
        check_shape_key(load, json, type, key->name, key->types);
    }
}

/* Reads a shape from a list, or else from a part's layers, and appends it if it is good. */
static void add_shape(pt_load_state *load, const cJSON *listed, const pt_part *part, uint32_t actor)
{
    const uint64_t faults = load->reader.report->faults;
    const cJSON *json = listed ? listed : last(load, part, "shape", NULL, NULL);
    pt_shape_settings shape;
    if (!CALL(load, json, body.shape_defaults, load->trial_world, &shape, sizeof shape)) {
        return;
    }
    if (listed) {
        pt_json_read_struct(&load->reader, &pt_format_shape, listed, &shape);
    } else {
        read_layers(load, part, &pt_format_shape, &shape);
        pt_node_place_shape(load->scene, part->node, actor, &shape);
    }
    const cJSON *type = shape_member(load, listed, part, "type");
    if (!type && cJSON_IsObject(json)) {
        pt_json_missing(&load->reader, &pt_format_shape, json, "type");
    }
    double choice = 0;
    if (type && pt_json_read_field(&load->reader, pt_format_shape.table, type->prev, "type", &choice)) {
        check_shape_keys(load, json, type->valuestring);
    }
    if (load->reader.report->faults == faults && add_geometry(load, listed, part, json, &shape) &&
        !PT_LIST_APPEND(load->plan.shapes, shape)) {
        pt_report_memory(load->reader.report);
    }
}

/* Plans the shapes of these parts that belong to `actor`, whose shapes start at `first_shape`. */
static void gather_shapes(pt_load_state *load, uint32_t first, uint32_t end, uint32_t actor, uint32_t first_shape)
{
    pt_node *nodes = load->scene->nodes.items;
    for (const pt_part *part = load->parts.items + first; part < load->parts.items + end; ++part) {
        if (!part->has_shape || pt_node_actor(load->scene, part->node, 0) != actor) {
            continue;
        }
        if (nodes[actor].flags & PT_NODE_LOADING) {
            nodes[part->node].shape_actor = actor;
            nodes[part->node].shape_index = load->plan.shapes.count - first_shape;
        } else if (!actor && !load->lone_prefab) {
            pt_json_error(load->reader.report, last(load, part, "shape", NULL, NULL),
                          "this shape belongs to no actor; give its object, or one above it, an \"actor\"");
        } else if (!PT_LIST_APPEND(load->plan.loose_nodes, part->node)) {
            pt_report_memory(load->reader.report);
        }
        add_shape(load, NULL, part, actor);
    }
}

static void plan_body(pt_load_state *load, const cJSON *json, pt_planned_actor *actor)
{
    pt_transform_store(pt_node_pose(load->scene, actor->node), actor->state.position, actor->state.rotation);
    actor->shape_count = load->plan.shapes.count - actor->first_shape;
    const pt_shape_settings *shapes = actor->shape_count ? &load->plan.shapes.items[actor->first_shape] : NULL;
    pt_body body = 0;
    if (CALL(load, json, body.create, load->trial_world, &actor->settings, &actor->state, shapes, actor->shape_count,
             &body) &&
        CALL(load, json, body.destroy, body) && !PT_LIST_APPEND(load->plan.actors, *actor)) {
        pt_report_memory(load->reader.report);
    }
}

static void read_velocity(pt_load_state *load, const pt_part *part, const char *name, float velocity[3])
{
    const cJSON *json = last(load, part, "actor", name, NULL);
    double value[3];
    if (json && pt_json_read_field(&load->reader, "body_state", json->prev, name, value)) {
        for (int i = 0; i < 3; ++i) {
            velocity[i] = (float)value[i];
        }
    }
}

static void realize_actor(pt_load_state *load, uint32_t index, const cJSON *json)
{
    const pt_part *part = &load->parts.items[index];
    const uint64_t faults = load->reader.report->faults;
    pt_planned_actor actor = {.node = part->node, .first_shape = load->plan.shapes.count};
    CALL(load, json, body.defaults, load->trial_world, &actor.settings, sizeof actor.settings);
    /* A centre of mass that is given is meant to be used. */
    actor.settings.override_center_of_mass = last(load, part, "actor", "center_of_mass", NULL) != NULL;
    read_layers(load, part, &pt_format_actor, &actor.settings);
    read_velocity(load, part, "linear_velocity", actor.state.linear_velocity);
    read_velocity(load, part, "angular_velocity", actor.state.angular_velocity);
    const cJSON *shapes = last(load, part, "actor", "shapes", NULL);
    PT_JSON_EACH (shape, cJSON_IsArray(shapes) ? shapes : NULL) {
        add_shape(load, shape, part, part->node);
    }
    gather_shapes(load, index, part->end, part->node, actor.first_shape);
    if (load->reader.report->faults == faults) {
        plan_body(load, json, &actor);
    }
}

static uint32_t linked_node(pt_load_state *load, const pt_part *part, const char *key, bool needs_actor)
{
    const pt_layer *layer = NULL;
    const cJSON *name = last(load, part, "joint", key, &layer);
    const uint32_t node = cJSON_IsString(name) ? pt_resolve(load, layer, name) : 0;
    if (node && needs_actor && !(load->scene->nodes.items[node].flags & PT_NODE_ACTOR)) {
        pt_json_error(load->reader.report, name, "\"%s\" has no actor; name an object with an \"actor\"",
                      name->valuestring);
    }
    return node;
}

static pt_node_link read_link(pt_load_state *load, const pt_part *part, const cJSON *json)
{
    for (const pt_json_key *key = pt_format_joint.keys; key->name; ++key) {
        if (key->required && !last(load, part, "joint", key->name, NULL)) {
            pt_json_missing(&load->reader, &pt_format_joint, json, key->name);
        }
    }
    const cJSON *type = last(load, part, "joint", "type", NULL);
    double choice = UINT32_MAX;
    pt_json_read_field(&load->reader, "joint", type ? type->prev : NULL, "type", &choice);
    pt_node_link link = {.type = (uint32_t)choice};
    link.child = linked_node(load, part, "child_actor", true);
    link.parent = linked_node(load, part, "parent_actor", true);
    link.anchor = linked_node(load, part, "child_anchor", false);
    if (link.child && link.child == link.parent) {
        pt_json_error(load->reader.report, json,
                      "child_actor and parent_actor are the same actor; name two different ones");
    }
    return link;
}

/* Lays each layer's profile over `profile`, and leaves the shorthand of them all in the reader. */
static void read_profile(pt_load_state *load, const pt_part *part, uint32_t type, pt_joint_profile *profile)
{
    load->reader.settings.count = 0;
    for (uint32_t i = 0; i < part->layer_count; ++i) {
        const cJSON *json = component(load, part, i, "joint");
        const cJSON *given = pt_json_get(json, "profile", cJSON_Object | cJSON_String);
        const pt_definition *named = pt_definition_named(load, &pt_format_profile, given);
        given = named ? named->json : given;
        if (cJSON_IsObject(given)) {
            pt_json_read_struct(&load->reader, &pt_format_profile, given, profile);
        }
        if (json) {
            pt_json_read_typed(&load->reader, &pt_format_joint, type, json);
        }
    }
}

static void define_gathered(pt_load_state *load, pt_handle owner, const char *name, const cJSON *json)
{
    if (owner) {
        CALL(load, json, joint.define_profile, owner, name, load->reader.settings.items, load->reader.settings.count);
    }
}

void pt_realize_profile(pt_load_state *load, pt_handle owner, const char *name, const cJSON *json)
{
    load->reader.settings.count = 0;
    pt_json_read(&load->reader, &pt_format_profile, json);
    define_gathered(load, owner, name, json);
}

/* Each entry is laid over those of its name in earlier layers. With no joint, they are only checked. */
static void realize_own_profiles(pt_load_state *load, const pt_part *part, pt_joint joint)
{
    for (uint32_t i = 0; i < part->layer_count; ++i) {
        PT_JSON_EACH (entry, pt_json_get(component(load, part, i, "joint"), "profiles", cJSON_Object)) {
            load->reader.settings.count = 0;
            for (uint32_t k = 0; k < i; ++k) {
                const cJSON *map = pt_json_get(component(load, part, k, "joint"), "profiles", cJSON_Object);
                const cJSON *earlier = pt_json_get(map, entry->string, cJSON_Object);
                if (earlier) {
                    pt_json_read(&load->reader, &pt_format_profile, earlier);
                }
            }
            pt_json_read(&load->reader, &pt_format_profile, entry);
            define_gathered(load, joint, entry->string, entry);
            if (!pt_plan_entry(&load->plan, part->node, entry->string, load->reader.settings.items,
                               load->reader.settings.count)) {
                pt_report_memory(load->reader.report);
            }
        }
    }
}

/* Gives its stand-in in the scratch world, or 0. */
static pt_joint plan_joint(pt_load_state *load, const pt_part *part, const cJSON *json, pt_node_link link,
                           const pt_joint_profile *profile)
{
    const pt_planned_joint planned = {part->node, 0, link, part->profile ? part->profile->name : NULL};
    if (!pt_plan_joint(&load->plan, planned, profile)) {
        pt_report_memory(load->reader.report);
    }
    pt_joint_settings settings = pt_node_joint_settings(load->scene, part->node, link);
    settings.parent = 0;
    settings.child = load->trial_body;
    pt_joint joint = 0;
    CALL(load, json, joint.create, &settings, profile, &joint);
    return joint;
}

static void realize_joint(pt_load_state *load, const pt_part *part, const cJSON *json)
{
    const uint64_t faults = load->reader.report->faults;
    const pt_node_link link = read_link(load, part, json);
    const uint32_t type = link.type == UINT32_MAX ? PT_JOINT_GENERIC : link.type;
    pt_joint_profile profile;
    if (!CALL(load, json, joint.defaults, load->trial_world, type, &profile, sizeof profile)) {
        return;
    }
    read_profile(load, part, link.type, &profile);
    pt_joint joint = 0;
    if (CALL(load, json, joint.apply_shorthand, type, load->reader.settings.items, load->reader.settings.count,
             &profile) &&
        load->reader.report->faults == faults) {
        joint = plan_joint(load, part, json, link, &profile);
    }
    realize_own_profiles(load, part, joint);
    if (joint && part->profile && part->profile->json) {
        pt_realize_profile(load, load->trial_world, part->profile->name, part->profile->json);
        CALL(load, json, joint.use_profile, &joint, 1, part->profile->name);
    }
    if (joint) {
        CALL(load, json, joint.destroy, joint);
    }
}

void pt_realize(pt_load_state *load)
{
    for (uint32_t i = 0; i < load->parts.count; ++i) {
        const pt_part *part = &load->parts.items[i];
        const bool is_actor = load->scene->nodes.items[part->node].flags & PT_NODE_ACTOR;
        const cJSON *actor = is_actor ? last(load, part, "actor", NULL, NULL) : NULL;
        if (actor) {
            realize_actor(load, i, actor);
        }
    }
    if (load->parts.count) {
        /* Shapes with no actor of this load above them go to the one that the load is placed under. */
        const uint32_t parent = load->scene->nodes.items[load->parts.items[0].node].parent;
        gather_shapes(load, 0, load->parts.count, pt_node_actor(load->scene, parent, 0), 0);
    }
    for (uint32_t i = 0; i < load->parts.count; ++i) {
        const pt_part *part = &load->parts.items[i];
        if (part->has_joint) {
            realize_joint(load, part, last(load, part, "joint", NULL, NULL));
        }
    }
}
