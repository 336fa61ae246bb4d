/* One load or spawn. It gathers definitions, expands objects into nodes, tries every body and joint in a
 * scratch world, and only then touches the real one. Each stage goes on past errors to find the rest. */
#ifndef PT_SCENE_LOAD_H
#define PT_SCENE_LOAD_H

#include "files/formats.h"
#include "files/plan.h"

typedef struct pt_definition {
    const pt_json_format *format; /* A prefab's or a profile's. */
    char *name;
    const cJSON *json; /* NULL if it is unusable, which has been reported. */
    uint64_t parts;    /* That a prefab expands to; 0 until it is measured. */
    bool measuring;
} pt_definition;

typedef struct pt_definitions {
    PT_LIST(pt_definition) named;
    pt_index index;
    PT_LIST(cJSON *) documents;
} pt_definitions;

/* Where names are looked up: in an instance and its prefab, or at the top if both are zero. */
typedef struct pt_scope {
    uint32_t instance;
    const cJSON *prefab;
} pt_scope;

/* One of the JSON objects that describe a node; later ones win. A reference in an override is sought in
 * the overridden object's scope, and then in the one where the override was written. */
typedef struct pt_layer {
    const cJSON *json;
    pt_scope scope, fallback;
} pt_layer;

/* A node of this load. Parts are in depth-first order, and those below it stop at `end`. */
typedef struct pt_part {
    uint32_t node, end;
    uint32_t first_layer, layer_count;
    const pt_definition *profile; /* By the nearest `use_profile` at or above it, or NULL. */
    bool has_shape, has_joint;    /* So that a pass over the parts touches only the JSON that it needs. */
} pt_part;

typedef struct pt_override {
    pt_layer layer;
    uint32_t instance;
    bool used;
} pt_override;

/* The keys of a shape that describe its geometry, in a fixed order; NULL where one is absent or unused. */
#define PT_GEOMETRY_KEYS 3
typedef struct pt_geometry_source {
    const cJSON *members[PT_GEOMETRY_KEYS];
} pt_geometry_source;

typedef struct pt_geometry_recipe {
    const char *keys[PT_GEOMETRY_KEYS];
    uint32_t required; /* How many of the keys, from the first. */
    /* Gives 0 once a fault is reported. */
    pt_geometry (*build)(pt_json_reader *reader, const cJSON *const *members);
} pt_geometry_recipe;

typedef struct pt_made_geometry {
    const pt_geometry_recipe *recipe;
    pt_geometry_source source;
    pt_geometry geometry; /* 0 if it is unusable, which has been reported. */
    bool owned;           /* Otherwise an earlier one's. */
} pt_made_geometry;

typedef struct pt_geometries {
    PT_LIST(pt_made_geometry) made;
    pt_index by_place, by_content;
} pt_geometries;

typedef struct pt_load_state {
    pt_scene *scene;
    pt_json_reader reader;
    size_t bytes;
    uint32_t first_definition, first_document; /* Those from here on are this load's. */
    uint64_t unnamed_count;                    /* The scene's, before this load. */

    PT_LIST(pt_part) parts;
    PT_LIST(pt_layer) layers;
    PT_LIST(pt_override) overrides;
    pt_index override_index;
    const pt_definition *profile; /* That of the part whose children are being expanded. */
    pt_plan plan;
    pt_geometries geometries;

    pt_world trial_world;
    pt_body trial_body;

    bool lone_prefab; /* A prefab is being checked, with nothing known of what it will be placed under. */
} pt_load_state;

/* definitions.c */
pt_result pt_definitions_begin(pt_load_state *load);
/* Forgets this load's definitions unless they are to be kept. */
void pt_definitions_end(pt_load_state *load, bool keep);
/* Takes over a document, which may be NULL, so that definitions can point into it. */
const cJSON *pt_definitions_hold(pt_load_state *load, cJSON *document);
void pt_define(pt_load_state *load, const pt_json_format *format, const char *name, const cJSON *json, uint32_t depth);
/* Defines what the object has under `profiles` and `prefabs`. */
void pt_define_all(pt_load_state *load, const cJSON *holder, uint32_t depth);
/* What a string names. Reports a name that nothing has; NULL for that, and for no string. */
pt_definition *pt_definition_named(pt_load_state *load, const pt_json_format *format, const cJSON *name);

/* measure.c */
/* Finds prefabs that include themselves. False if these objects, or the new prefabs, expand too far. */
bool pt_measure(pt_load_state *load, const cJSON *first_object);

/* expand.c */
/* Makes nodes and parts of an object and its later siblings. */
void pt_expand(pt_load_state *load, const cJSON *first_object, uint32_t parent);
/* Forgets the parts and their plan, and removes their nodes unless they are to be kept. */
void pt_expand_end(pt_load_state *load, bool keep);
/* The node that a string in a layer names. Reports a dangling one, and gives 0. */
uint32_t pt_resolve(pt_load_state *load, const pt_layer *layer, const cJSON *name);

/* geometry.c */
/* It lasts until the load ends; 0 once a fault is reported. */
pt_geometry pt_realize_geometry(pt_load_state *load, const pt_geometry_recipe *recipe,
                                const pt_geometry_source *source);
void pt_geometries_end(pt_load_state *load);

/* recipes.c */
/* NULL for a type of shape that has no geometry. */
const pt_geometry_recipe *pt_recipe_for(uint32_t type);

/* realize.c */
/* Finds out whether the parts' bodies and joints can be created, and adds them to the plan. */
void pt_realize(pt_load_state *load);
/* Defines a named profile on a world or a joint. */
void pt_realize_profile(pt_load_state *load, pt_handle owner, const char *name, const cJSON *json);

/* load.c */
/* Finds every problem of a scene, prefab or profile file, and changes nothing. Takes the document. */
pt_result pt_scene_check(pt_scene *scene, const pt_json_format *format, cJSON *document);

#endif
