/* Checks and copies that several tables need. */
#include "bodies/settings.h"
#include "entry/context.h"

#include <string.h>

void pt_at_index(pt_call *call, const char *array, uint32_t index)
{
    const pt_error cause = call->error;
    pt_describe_failure(&call->error, "%s[%u]: %s", array, index, cause.message);
}

pt_result pt_export_sized(pt_call *call, const char *name, void *host, uint32_t size, const void *ours,
                          uint32_t our_size)
{
    PT_TRY(pt_struct_check(name, host ? &size : NULL, our_size, &call->error));
    memcpy(host, ours, size);
    memcpy(host, &size, sizeof size);
    return PT_OK;
}

pt_result pt_export_array(pt_call *call, const pt_array *array, size_t item_size, void *host, uint32_t capacity,
                          uint32_t *count)
{
    PT_NEED(count);
    *count = array->count;
    if (host && array->count) {
        memcpy(host, array->items, pt_min_u32(capacity, array->count) * item_size);
    }
    return PT_OK;
}

pt_result pt_import_pose(pt_call *call, const pt_pose *host, pt_transform *pose)
{
    pt_body_state state = {0};
    memcpy(state.position, host->position, sizeof state.position);
    memcpy(state.rotation, host->rotation, sizeof state.rotation);
    PT_TRY(pt_body_state_import(&state, &state, &call->error));
    *pose = (pt_transform){pt_vec3_load(state.position), pt_quat_load(state.rotation)};
    return PT_OK;
}

pt_result pt_check_numbers(pt_call *call, const char *name, const float *numbers, uint32_t count, float limit)
{
    for (uint32_t i = 0; i < count; ++i) {
        if (!(fabsf(numbers[i]) <= limit)) {
            return isfinite(numbers[i]) ? pt_fail(&call->error, PT_ERROR_ARGUMENT,
                                                  "%s is %g; it must be within %g of 0", name, numbers[i], limit)
                                        : pt_fail(&call->error, PT_ERROR_ARGUMENT, "%s is not finite", name);
        }
    }
    return PT_OK;
}

pt_result pt_read_setting(pt_call *call, const pt_field_table *table, const void *settings, pt_setting *setting)
{
    const pt_field *field = NULL;
    PT_TRY(pt_field_find(table, setting->name, &field, &call->error));
    pt_field_read(field, settings, setting->value);
    return PT_OK;
}
