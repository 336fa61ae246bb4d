/* What a load is going to create, with nothing that points into its objects' JSON. That is several
 * times the size of the world it describes, so it is freed before the world grows. */
#ifndef PT_SCENE_PLAN_H
#define PT_SCENE_PLAN_H

#include "graph/graph.h"

typedef struct pt_planned_actor {
    uint32_t node, first_shape, shape_count;
    pt_body_state state;
    pt_body_settings settings;
} pt_planned_actor;

typedef struct pt_planned_joint {
    uint32_t node, profile;
    pt_node_link link;
    const char *use_profile; /* Or NULL. */
} pt_planned_joint;

/* A joint's own entry in a named profile. */
typedef struct pt_planned_entry {
    uint32_t node, first_setting, setting_count;
    char *name;
} pt_planned_entry;

/* A zeroed plan is empty. */
typedef struct pt_plan {
    PT_LIST(pt_planned_actor) actors;
    PT_LIST(pt_shape_settings) shapes;
    /* The last shapes belong to these nodes, and go to the live actor that the load is placed under. */
    PT_LIST(uint32_t) loose_nodes;
    PT_LIST(pt_planned_joint) joints;
    PT_LIST(pt_joint_profile) profiles; /* Each once. */
    pt_index profile_index;
    PT_LIST(pt_planned_entry) entries; /* In the order of their joints. */
    PT_LIST(pt_setting) settings;
} pt_plan;

/* Each is false if memory runs out. */
bool pt_plan_joint(pt_plan *plan, pt_planned_joint joint, const pt_joint_profile *profile);
bool pt_plan_entry(pt_plan *plan, uint32_t node, const char *name, const pt_setting *settings, uint32_t count);

/* On failure, removing the plan's nodes undoes what was done. */
pt_result pt_plan_create(const pt_plan *plan, pt_scene *scene);
void pt_plan_clear(pt_plan *plan);

#endif
