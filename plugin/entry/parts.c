#include "entry/parts.h"

#include "bodies/settings.h"
#include "entry/geometry.h"

#include <string.h>

static pt_result make_part(pt_call *call, pt_shape_settings *shape, pt_part *part)
{
    PT_TRY(pt_shape_settings_check(shape, &call->error));
    const pt_asset *asset = NULL;
    PT_TRY(pt_type_has_asset(shape->type) ? pt_find_geometry(call, shape->geometry, shape->type, &asset) : PT_OK);
    *part = pt_part_from_settings(shape, asset);
    return asset ? pt_check_scaled_asset(&part->shape, &call->error) : PT_OK;
}

static pt_result convert(pt_call *call, const pt_world_state *world, uint32_t body_type,
                         const pt_shape_settings *shapes, pt_part_list *list)
{
    for (uint32_t i = 0; i < list->count; ++i) {
        pt_shape_settings shape;
        if (shapes->struct_size < sizeof shape) {
            pt_fields_defaults(&pt_shape_fields, world->settings.units_per_metre, &shape);
        }
        memcpy(&shape, (const char *)shapes + (size_t)i * shapes->struct_size, shapes->struct_size);
        PT_TRY_AT("shapes", i, make_part(call, &shape, &list->items[i]));
    }
    return pt_check_parts_for(body_type, list->items, list->count, &call->error);
}

pt_result pt_import_parts(pt_call *call, const pt_world_state *world, uint32_t body_type,
                          const pt_shape_settings *shapes, uint32_t count, pt_part_list *list)
{
    if (count > PT_MAX_SHAPES) {
        return pt_fail(&call->error, PT_ERROR_LIMIT, "a body has at most %u shapes, not %u", PT_MAX_SHAPES, count);
    }
    if (count) {
        PT_TRY(pt_struct_check("shapes", shapes, sizeof *shapes, &call->error));
    }
    list->count = count;
    list->items = count <= PT_COUNT_OF(list->few)
                      ? list->few
                      : pt_allocate(&call->context->runtime.allocator, count * sizeof(pt_part));
    if (!list->items) {
        return pt_fail_memory(&call->error);
    }
    const pt_result result = convert(call, world, body_type, shapes, list);
    if (result != PT_OK) {
        pt_release_parts(call, list);
    }
    return result;
}

void pt_release_parts(pt_call *call, pt_part_list *list)
{
    if (list->items != list->few) {
        pt_release(&call->context->runtime.allocator, list->items, list->count * sizeof(pt_part));
    }
}
