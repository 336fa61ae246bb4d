#include "bodies/settings.h"
#include "entry/context.h"
#include "world/draw/draw.h"

#define DEFAULT_MARKER_METRES 0.2F

static pt_result import_drawing(pt_call *call, const pt_drawing *host, pt_drawing *drawing)
{
    PT_TRY(pt_struct_import("drawing", host, drawing, sizeof *drawing, &call->error));
    PT_TRY(pt_check_numbers(call, "center", drawing->center, 3, PT_MAX_DISTANCE));
    PT_TRY(pt_check_numbers(call, "range", &drawing->range, 1, FLT_MAX));
    PT_TRY(pt_check_numbers(call, "marker_size", &drawing->marker_size, 1, PT_MAX_SIZE));
    if (drawing->range < 0 || drawing->marker_size < 0) {
        return pt_fail(&call->error, PT_ERROR_ARGUMENT, "%s must not be negative",
                       drawing->range < 0 ? "range" : "marker_size");
    }
    return drawing->subjects & ~PT_DRAW_ALL
               ? pt_fail(&call->error, PT_ERROR_ARGUMENT, "subjects is %#x, which has unknown bits", drawing->subjects)
               : PT_OK;
}

static pt_result draw(pt_context *context, pt_world handle, const pt_drawing *drawing, pt_line *lines,
                      uint32_t capacity, uint32_t *count)
{
    PT_CALL(context);
    pt_world_state *world = NULL;
    PT_TRY(pt_find_world(call, handle, &world));
    PT_NEED(count);
    pt_drawing ours = {.struct_size = sizeof ours, .subjects = PT_DRAW_ALL};
    PT_TRY(drawing ? import_drawing(call, drawing, &ours) : PT_OK);
    pt_pen pen = {
        .lines = lines,
        .capacity = lines ? capacity : 0,
        .view = pt_bounds_around(pt_vec3_load(ours.center), glms_vec3_broadcast(ours.range > 0 ? ours.range : PT_HUGE)),
        .marker_size =
            ours.marker_size > 0 ? ours.marker_size : DEFAULT_MARKER_METRES * world->settings.units_per_metre,
    };
    if (ours.subjects & PT_DRAW_SHAPES) {
        pt_draw_shapes(&pen, world);
    }
    if (ours.subjects & PT_DRAW_CONTACTS) {
        pt_draw_contacts(&pen, world);
    }
    pt_draw_joints(&pen, world, ours.subjects);
    *count = pen.count;
    return PT_OK;
}

const pt_debug_api pt_debug_table = {sizeof pt_debug_table, draw};
