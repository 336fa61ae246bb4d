/* The list of shapes of a body or an area. */
#include "server/objects.h"

void gd_body_change_shapes(gd_body *body)
{
    body->shapes_stale = true;
    gd_body_change(body);
}

static void attach(gd_placement *placement, gd_shape *shape)
{
    gd_lock();
    if (placement->shape) {
        LIST_REMOVE(placement, link);
    }
    if (shape) {
        LIST_INSERT_HEAD(&shape->placements, placement, link);
    }
    gd_unlock();
    placement->shape = shape;
    gd_body_change_shapes(placement->body);
}

static gd_placement *placement_at(const gd_body *body, int64_t index)
{
    return gd_check_index(index, body->placements.count, "shape") ? body->placements.items[index] : NULL;
}

void gd_body_add_shape(gd_body *body, gd_rid rid, const gd_transform *transform, bool disabled)
{
    gd_shape *shape = gd_need_shape(rid, "add_shape");
    if (shape) {
        gd_placement *placement = gd_allocate(1, sizeof *placement);
        *placement = (gd_placement){.body = body, .transform = *transform, .disabled = disabled};
        GD_APPEND(body->placements, placement);
        attach(placement, shape);
    }
}

void gd_body_set_shape(gd_body *body, int64_t index, gd_rid rid)
{
    gd_placement *placement = placement_at(body, index);
    gd_shape *shape = gd_need_shape(rid, "set_shape");
    if (placement && shape) {
        attach(placement, shape);
    }
}

void gd_body_set_shape_transform(gd_body *body, int64_t index, const gd_transform *transform)
{
    gd_placement *placement = placement_at(body, index);
    if (placement && !gd_same_transform(&placement->transform, transform)) {
        placement->transform = *transform;
        gd_body_change_shapes(body);
    }
}

void gd_body_set_shape_disabled(gd_body *body, int64_t index, bool disabled)
{
    gd_placement *placement = placement_at(body, index);
    if (placement && placement->disabled != disabled) {
        placement->disabled = disabled;
        gd_body_change_shapes(body);
    }
}

int64_t gd_body_get_shape_count(gd_body *body)
{
    return body->placements.count;
}

gd_rid gd_body_get_shape(gd_body *body, int64_t index)
{
    const gd_placement *placement = placement_at(body, index);
    return placement ? placement->shape->header.rid : 0;
}

gd_transform gd_body_get_shape_transform(gd_body *body, int64_t index)
{
    const gd_placement *placement = placement_at(body, index);
    return placement ? placement->transform : GD_IDENTITY;
}

void gd_body_remove_shape(gd_body *body, int64_t index)
{
    gd_placement *placement = placement_at(body, index);
    if (placement) {
        attach(placement, NULL);
        free(placement);
        gd_placement **at = &body->placements.items[index];
        memmove(at, at + 1, (--body->placements.count - index) * sizeof *at);
    }
}

void gd_body_clear_shapes(gd_body *body)
{
    while (body->placements.count) {
        gd_body_remove_shape(body, body->placements.count - 1);
    }
}

/* A separation ray is a needle on a rigid body. On any other it is not solid, and acts only in motion tests. */
void gd_body_send_shapes(gd_body *body)
{
    pt_shape_settings *shapes = gd_allocate(body->placements.count, sizeof *shapes);
    const gd_transform scaling = gd_scaling(body->scale);
    body->shape_numbers.count = 0;
    for (uint32_t i = 0; i < body->placements.count; ++i) {
        const gd_placement *placement = body->placements.items[i];
        const gd_transform placed = gd_compose(&scaling, &placement->transform);
        const bool solid = placement->shape->type != GD_SHAPE_SEPARATION_RAY || gd_is_rigid(body) || body->area;
        if (!placement->disabled && solid &&
            gd_shape_describe(placement->shape, body->space, &placed, gd_is_rigid(body),
                              &shapes[body->shape_numbers.count])) {
            GD_APPEND(body->shape_numbers, (int32_t)i);
        }
    }
    if (!PT(body.set_shapes, body->handle, shapes, body->shape_numbers.count)) {
        PT(body.set_shapes, body->handle, NULL, 0);
    }
    free(shapes);
    body->shapes_stale = false;
    body->space->overlaps_changed = true;
}

int32_t gd_shape_number(const gd_body *body, uint32_t place)
{
    return place < body->shape_numbers.count ? body->shape_numbers.items[place] : 0;
}
