#include "entry/transfer.h"
#include "ik/solve.h"

/* Starts a call on the rig that `handle` names. */
#define RIG_CALL(context, handle) \
    PT_CALL(context); \
    void *rig = NULL; \
    PT_TRY(pt_find_object(call, PT_KIND_RIG, handle, &rig))

void pt_release_rig(const pt_allocator *allocator, void *rig)
{
    (void)allocator;
    pt_ik_rig_destroy(rig);
}

static pt_result create(pt_context *context, const pt_skeleton *skeleton, uint32_t root, pt_rig *rig)
{
    PT_CALL(context);
    PT_NEED(rig);
    pt_skeleton ours = {.struct_size = sizeof ours};
    PT_TRY(pt_struct_import("skeleton", skeleton, &ours, sizeof ours, &call->error));
    pt_ik_rig *made = NULL;
    PT_TRY(pt_ik_rig_create(&call->context->runtime, &ours, root, &made, &call->error));
    return pt_add_object(call, PT_KIND_RIG, made, pt_release_rig, rig);
}

static pt_result destroy(pt_context *context, pt_rig handle)
{
    RIG_CALL(context, handle);
    pt_destroy_object(call, handle);
    return PT_OK;
}

static pt_result set_effectors(pt_context *context, pt_rig handle, const uint32_t *bones, uint32_t count)
{
    RIG_CALL(context, handle);
    return pt_ik_rig_set_effectors(rig, bones, count, &call->error);
}

static pt_result count_parts(pt_context *context, pt_rig handle, uint32_t part, uint32_t *count)
{
    RIG_CALL(context, handle);
    PT_NEED(count);
    return pt_ik_rig_count(rig, part, count, &call->error);
}

static pt_result get_settings(pt_context *context, pt_rig handle, uint32_t part, uint32_t index, void *settings)
{
    RIG_CALL(context, handle);
    return pt_ik_rig_get_settings(rig, part, index, settings, &call->error);
}

static pt_result set_settings(pt_context *context, pt_rig handle, uint32_t part, uint32_t index, const void *settings)
{
    RIG_CALL(context, handle);
    return pt_ik_rig_set_settings(rig, part, index, settings, &call->error);
}

static pt_result get(pt_context *context, pt_rig handle, uint32_t part, uint32_t index, pt_setting *setting)
{
    RIG_CALL(context, handle);
    PT_NEED(setting);
    return pt_ik_rig_get(rig, part, index, setting, &call->error);
}

static pt_result set(pt_context *context, pt_rig handle, uint32_t part, uint32_t index, const pt_setting *settings,
                     uint32_t count)
{
    RIG_CALL(context, handle);
    return pt_ik_rig_set(rig, part, index, settings, count, &call->error);
}

static pt_result solve_batch(pt_context *context, pt_rig handle, uint32_t count, const pt_bone_pose *inputs,
                             const pt_ik_target *targets, pt_bone_pose *outputs, float *errors)
{
    RIG_CALL(context, handle);
    return pt_ik_solve(rig, &(pt_ik_batch){count, inputs, targets, outputs, errors}, &call->error);
}

static pt_result solve(pt_context *context, pt_rig handle, const pt_bone_pose *input, const pt_ik_target *targets,
                       pt_bone_pose *output, float *errors)
{
    return solve_batch(context, handle, 1, input, targets, output, errors);
}

const pt_ik_api pt_ik_table = {
    .struct_size = sizeof(pt_ik_api),
    .create = create,
    .destroy = destroy,
    .set_effectors = set_effectors,
    .count = count_parts,
    .get_settings = get_settings,
    .set_settings = set_settings,
    .get = get,
    .set = set,
    .solve = solve,
    .solve_batch = solve_batch,
};
