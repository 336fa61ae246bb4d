#include "ik/rig.h"

#include "ik/kernel.h"

#include <string.h>

/* The settings of one kind that a rig has. */
typedef struct part_list {
    const pt_field_table *table;
    void *items;
    uint32_t count;
} part_list;

typedef union any_settings {
    pt_ik_solver_settings solver;
    pt_ik_bone_settings bone;
    pt_ik_effector_settings effector;
} any_settings;

/* A copy of one part, to read or to change before it is committed. */
typedef struct draft {
    const pt_field_table *table;
    void *home;
    any_settings settings;
} draft;

bool pt_ik_rig_reserve_scratch(pt_ik_rig *rig, size_t size)
{
    if (size <= rig->scratch_size) {
        return true;
    }
    void *scratch = pt_allocate(&rig->runtime->allocator, size);
    if (scratch) {
        pt_release(&rig->runtime->allocator, rig->scratch, rig->scratch_size);
        rig->scratch = scratch;
        rig->scratch_size = size;
    }
    return scratch;
}

/* Enough that no later setting makes a single solve allocate. */
static bool reserve_for_effectors(pt_ik_rig *rig, uint32_t effectors)
{
    const pt_allocator *allocator = &rig->runtime->allocator;
    const uint32_t bones = rig->bones.count;
    const size_t scratch = pt_ik_single_kernel(rig->runtime)->scratch_size(bones + 1, bones + 1, bones + effectors);
    rig->planned = false;
    return pt_reserve(allocator, &rig->effectors, effectors) &&
           pt_ik_plan_reserve(&rig->plan, allocator, bones, effectors) && pt_ik_rig_reserve_scratch(rig, scratch);
}

static pt_result check_effector_bone(const pt_ik_rig *rig, uint32_t bone, uint32_t root, pt_error *error)
{
    PT_TRY(pt_bones_check_index(&rig->bones, "an effector's bone", bone, error));
    if (!pt_bones_within(&rig->bones, bone, root)) {
        return pt_fail(error, PT_ERROR_ARGUMENT, "an effector's bone (%u) is outside the subtree of root (%u)", bone,
                       root);
    }
    return PT_OK;
}

static pt_result fill_rig(pt_ik_rig *rig, const pt_skeleton *skeleton, uint32_t root, pt_error *error)
{
    const float units_per_metre = skeleton->units_per_metre == 0 ? 1 : skeleton->units_per_metre;
    if (!(units_per_metre > 0 && units_per_metre <= PT_MAX_BONE_SCALE)) {
        return pt_fail(error, PT_ERROR_ARGUMENT, "units_per_metre is %g; it must be from 0 to 1e6", units_per_metre);
    }
    PT_TRY(pt_bones_open(&rig->bones, &rig->runtime->allocator, skeleton, error));
    PT_TRY(pt_bones_check_index(&rig->bones, "root", root, error));
    if (!pt_reserve(&rig->runtime->allocator, &rig->bone_settings, rig->bones.count) ||
        !reserve_for_effectors(rig, 0)) {
        return pt_fail_memory(error);
    }
    pt_fields_defaults(&pt_ik_solver_fields, units_per_metre, &rig->solver);
    rig->solver.root = root;
    while (rig->bone_settings.count < rig->bones.count) {
        pt_fields_defaults(&pt_ik_bone_fields, 1, &pt_append(&rig->bone_settings));
    }
    return PT_OK;
}

pt_result pt_ik_rig_create(const pt_runtime *runtime, const pt_skeleton *skeleton, uint32_t root, pt_ik_rig **rig,
                           pt_error *error)
{
    pt_ik_rig *made = pt_allocate_zeroed(&runtime->allocator, sizeof *made);
    if (!made) {
        return pt_fail_memory(error);
    }
    made->runtime = runtime;
    const pt_result result = fill_rig(made, skeleton, root, error);
    if (result == PT_OK) {
        *rig = made;
    } else {
        pt_ik_rig_destroy(made);
    }
    return result;
}

void pt_ik_rig_destroy(pt_ik_rig *rig)
{
    const pt_allocator *allocator = &rig->runtime->allocator;
    pt_bones_close(&rig->bones, allocator);
    pt_free_array(allocator, &rig->bone_settings);
    pt_free_array(allocator, &rig->effectors);
    pt_ik_plan_release(&rig->plan, allocator);
    pt_release(allocator, rig->scratch, rig->scratch_size);
    pt_release(allocator, rig, sizeof *rig);
}

pt_result pt_ik_rig_set_effectors(pt_ik_rig *rig, const uint32_t *bones, uint32_t count, pt_error *error)
{
    if (count > PT_MAX_EFFECTORS) {
        return pt_fail(error, PT_ERROR_LIMIT, "there are %u effectors; the limit is %u", count, PT_MAX_EFFECTORS);
    }
    if (count && !bones) {
        return pt_fail(error, PT_ERROR_ARGUMENT, "bones is null");
    }
    for (uint32_t i = 0; i < count; ++i) {
        PT_TRY(check_effector_bone(rig, bones[i], rig->solver.root, error));
    }
    if (!reserve_for_effectors(rig, count)) {
        return pt_fail_memory(error);
    }
    rig->effectors.count = count;
    for (uint32_t i = 0; i < count; ++i) {
        pt_fields_defaults(&pt_ik_effector_fields, 1, &rig->effectors.items[i]);
        rig->effectors.items[i].bone = bones[i];
    }
    return PT_OK;
}

static pt_result find_part(pt_ik_rig *rig, uint32_t part, part_list *list, pt_error *error)
{
    const part_list lists[] = {
        [PT_IK_SOLVER] = {&pt_ik_solver_fields, &rig->solver, 1},
        [PT_IK_BONE] = {&pt_ik_bone_fields, rig->bone_settings.items, rig->bone_settings.count},
        [PT_IK_EFFECTOR] = {&pt_ik_effector_fields, rig->effectors.items, rig->effectors.count},
    };
    if (part >= PT_COUNT_OF(lists)) {
        return pt_fail(error, PT_ERROR_ARGUMENT, "part is %u; it must be the solver, a bone or an effector", part);
    }
    *list = lists[part];
    return PT_OK;
}

pt_result pt_ik_rig_count(pt_ik_rig *rig, uint32_t part, uint32_t *count, pt_error *error)
{
    part_list list;
    PT_TRY(find_part(rig, part, &list, error));
    *count = list.count;
    return PT_OK;
}

static pt_result open_draft(pt_ik_rig *rig, uint32_t part, uint32_t index, draft *copy, pt_error *error)
{
    part_list list;
    PT_TRY(find_part(rig, part, &list, error));
    if (index >= list.count) {
        return pt_fail(error, PT_ERROR_ARGUMENT, "index is %u, but the rig has %u of %s", index, list.count,
                       list.table->name);
    }
    copy->table = list.table;
    copy->home = (char *)list.items + (size_t)index * list.table->size;
    memcpy(&copy->settings, copy->home, list.table->size);
    return PT_OK;
}

static pt_result commit(pt_ik_rig *rig, const draft *copy, pt_error *error)
{
    if (copy->table == &pt_ik_effector_fields) {
        PT_TRY(check_effector_bone(rig, copy->settings.effector.bone, rig->solver.root, error));
    } else if (copy->table == &pt_ik_solver_fields) {
        PT_TRY(pt_bones_check_index(&rig->bones, "root", copy->settings.solver.root, error));
        for (uint32_t i = 0; i < rig->effectors.count; ++i) {
            PT_TRY(check_effector_bone(rig, rig->effectors.items[i].bone, copy->settings.solver.root, error));
        }
    }
    memcpy(copy->home, &copy->settings, copy->table->size);
    rig->planned = false;
    return PT_OK;
}

pt_result pt_ik_rig_get_settings(pt_ik_rig *rig, uint32_t part, uint32_t index, void *settings, pt_error *error)
{
    draft copy;
    PT_TRY(open_draft(rig, part, index, &copy, error));
    return pt_struct_export(copy.table->name, settings, &copy.settings, copy.table->size, error);
}

pt_result pt_ik_rig_set_settings(pt_ik_rig *rig, uint32_t part, uint32_t index, const void *settings, pt_error *error)
{
    draft copy;
    PT_TRY(open_draft(rig, part, index, &copy, error));
    PT_TRY(pt_fields_import(copy.table, settings, &copy.settings, error));
    return commit(rig, &copy, error);
}

pt_result pt_ik_rig_get(pt_ik_rig *rig, uint32_t part, uint32_t index, pt_setting *setting, pt_error *error)
{
    draft copy;
    const pt_field *field = NULL;
    PT_TRY(open_draft(rig, part, index, &copy, error));
    PT_TRY(pt_field_find(copy.table, setting->name, &field, error));
    pt_field_read(field, &copy.settings, setting->value);
    return PT_OK;
}

pt_result pt_ik_rig_set(pt_ik_rig *rig, uint32_t part, uint32_t index, const pt_setting *settings, uint32_t count,
                        pt_error *error)
{
    draft copy;
    PT_TRY(open_draft(rig, part, index, &copy, error));
    for (uint32_t i = 0; i < count; ++i) {
        PT_TRY(pt_fields_write(copy.table, &copy.settings, settings ? &settings[i] : NULL, 1, error));
        if (settings && part == PT_IK_EFFECTOR) {
            copy.settings.effector.has_position |= strcmp(settings[i].name, "position") == 0;
            copy.settings.effector.has_rotation |= strcmp(settings[i].name, "rotation") == 0;
        }
    }
    return commit(rig, &copy, error);
}
