#include "files/plan.h"

#include <string.h>

bool pt_plan_joint(pt_plan *plan, pt_planned_joint joint, const pt_joint_profile *profile)
{
    /* Bytes are compared, padding too: at worst, equal profiles are kept twice. */
    const void *bytes = profile;
    const uint32_t hash = pt_hash_bytes(bytes, sizeof *profile);
    uint32_t cursor = 0;
    uint32_t found = 0;
    do {
        found = pt_index_next(&plan->profile_index, hash, &cursor);
    } while (found && memcmp((const void *)&plan->profiles.items[found - 1], bytes, sizeof *profile) != 0);
    if (!found &&
        !(PT_LIST_APPEND(plan->profiles, *profile) && pt_index_add(&plan->profile_index, hash, plan->profiles.count))) {
        return false;
    }
    joint.profile = (found ? found : plan->profiles.count) - 1;
    return PT_LIST_APPEND(plan->joints, joint);
}

bool pt_plan_entry(pt_plan *plan, uint32_t node, const char *name, const pt_setting *settings, uint32_t count)
{
    const pt_planned_entry entry = {node, plan->settings.count, count, pt_copy_text(name)};
    if (!entry.name || !PT_LIST_RESERVE(plan->settings, (size_t)entry.first_setting + count) ||
        !PT_LIST_APPEND(plan->entries, entry)) {
        free(entry.name);
        return false;
    }
    for (uint32_t i = 0; i < count; ++i) {
        plan->settings.items[plan->settings.count++] = settings[i];
    }
    return true;
}

static pt_result create_loose_shapes(const pt_plan *plan, pt_scene *scene)
{
    const uint32_t count = plan->loose_nodes.count;
    const uint32_t actor = pt_node_actor(scene, plan->loose_nodes.items[0], 0);
    uint32_t first = 0;
    PT_CHECK(pt_node_add_shapes(scene, actor, plan->shapes.items + plan->shapes.count - count, count, &first));
    for (uint32_t i = 0; i < count; ++i) {
        scene->nodes.items[plan->loose_nodes.items[i]].shape_actor = actor;
        scene->nodes.items[plan->loose_nodes.items[i]].shape_index = first + i;
    }
    return PT_OK;
}

static pt_result create_joints(const pt_plan *plan, pt_scene *scene)
{
    uint32_t next_entry = 0;
    for (uint32_t i = 0; i < plan->joints.count; ++i) {
        const pt_planned_joint *planned = &plan->joints.items[i];
        PT_CHECK(pt_node_add_joint(scene, planned->node, planned->link, &plan->profiles.items[planned->profile]));
        const pt_joint joint = scene->nodes.items[planned->node].joint;
        for (; next_entry < plan->entries.count && plan->entries.items[next_entry].node == planned->node;
             ++next_entry) {
            const pt_planned_entry *entry = &plan->entries.items[next_entry];
            PT_CHECK(PT_SCENE_CALL(scene, joint.define_profile, joint, entry->name,
                                   plan->settings.items + entry->first_setting, entry->setting_count));
        }
        PT_CHECK(planned->use_profile ? PT_SCENE_CALL(scene, joint.use_profile, &joint, 1, planned->use_profile)
                                      : PT_OK);
    }
    return PT_OK;
}

pt_result pt_plan_create(const pt_plan *plan, pt_scene *scene)
{
    for (uint32_t i = 0; i < plan->actors.count; ++i) {
        const pt_planned_actor *actor = &plan->actors.items[i];
        const pt_shape_settings *shapes = actor->shape_count ? &plan->shapes.items[actor->first_shape] : NULL;
        PT_CHECK(pt_node_add_actor(scene, actor->node, actor->settings, actor->state, shapes, actor->shape_count));
    }
    PT_CHECK(create_joints(plan, scene));
    return plan->loose_nodes.count ? create_loose_shapes(plan, scene) : PT_OK;
}

void pt_plan_clear(pt_plan *plan)
{
    for (uint32_t i = 0; i < plan->entries.count; ++i) {
        free(plan->entries.items[i].name);
    }
    free(plan->actors.items);
    free(plan->shapes.items);
    free(plan->loose_nodes.items);
    free(plan->joints.items);
    free(plan->profiles.items);
    pt_index_free(&plan->profile_index);
    free(plan->entries.items);
    free(plan->settings.items);
    memset(plan, 0, sizeof *plan);
}
