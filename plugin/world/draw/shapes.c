#include "geometry/polytope.h"
#include "geometry/surface.h"
#include "world/draw/draw.h"

enum { STATIC_COLOR = 0x909090, KINEMATIC_COLOR = 0x5090FF, AWAKE_COLOR = 0xFFD040, ASLEEP_COLOR = 0x50A060 };
/* A plane is drawn as a grid of this many metres each way. */
enum { GRID_HALF_SIZE = 10 };

static void draw_tube(pt_pen *pen, float radius, float half_height, bool domed)
{
    const vec3s spokes[2] = {pt_vec3(radius, 0, 0), pt_vec3(0, 0, radius)};
    for (int end = -1; end <= 1; end += 2) {
        const vec3s center = pt_vec3(0, (float)end * half_height, 0);
        pt_draw_circle(pen, center, spokes[0], spokes[1]);
        for (int i = 0; i < 2; ++i) {
            const vec3s side = glms_vec3_scale(spokes[i], (float)end);
            pt_draw_line(pen, glms_vec3_add(side, center), glms_vec3_sub(side, center));
            if (domed) {
                pt_draw_arc(pen, center, spokes[i], pt_vec3(0, (float)end * radius, 0), 0, PT_PI);
            }
        }
    }
}

static void draw_polytope(pt_pen *pen, const pt_shape *shape)
{
    pt_polytope_space space;
    const pt_polytope *polytope = pt_shape_polytope(shape, &space);
    for (const pt_edge *edge = polytope->edges; edge < polytope->edges + polytope->edge_count; ++edge) {
        pt_draw_line(pen, pt_row_vector(polytope->vertices[edge->tail]), pt_row_vector(polytope->vertices[edge->head]));
    }
}

static void draw_plane(pt_pen *pen, float metre)
{
    const float half = GRID_HALF_SIZE * metre;
    for (int i = -GRID_HALF_SIZE; i <= GRID_HALF_SIZE; ++i) {
        const float at = (float)i * metre;
        pt_draw_line(pen, pt_vec3(at, 0, -half), pt_vec3(at, 0, half));
        pt_draw_line(pen, pt_vec3(-half, 0, at), pt_vec3(half, 0, at));
    }
}

static void draw_facet(void *pen, const pt_facet *facet)
{
    for (int i = 0; i < 3; ++i) {
        pt_draw_line(pen, facet->corners[i], facet->corners[(i + 1) % 3]);
    }
}

static void draw_shape(pt_pen *pen, const pt_shape *shape, float metre)
{
    switch (shape->type) {
    case PT_SHAPE_SPHERE:
        pt_draw_ball(pen, PT_VEC3_ZERO, shape->radius);
        break;
    case PT_SHAPE_CAPSULE:
    case PT_SHAPE_CYLINDER:
        draw_tube(pen, shape->radius + shape->half_extents.x, shape->half_extents.y, shape->type == PT_SHAPE_CAPSULE);
        break;
    case PT_SHAPE_PLANE:
        draw_plane(pen, metre);
        break;
    case PT_SHAPE_MESH:
    case PT_SHAPE_HEIGHT_FIELD: {
        const pt_bounds view = pt_bounds_transform(pen->view, pt_transform_in(pen->frame, PT_TRANSFORM_IDENTITY));
        pt_surface_overlaps(pt_surface_of(shape), shape->scale, &view, draw_facet, pen);
        break;
    }
    default:
        draw_polytope(pen, shape);
    }
}

static uint32_t color_of(const pt_bodies *bodies, uint32_t body)
{
    if (pt_body_is(bodies, body, PT_MARK_DYNAMIC)) {
        return pt_body_is(bodies, body, PT_MARK_AWAKE) ? AWAKE_COLOR : ASLEEP_COLOR;
    }
    return bodies->records.items[body].settings.type == PT_BODY_STATIC ? STATIC_COLOR : KINEMATIC_COLOR;
}

void pt_draw_shapes(pt_pen *pen, const pt_world_state *world)
{
    const pt_bodies *bodies = &world->bodies;
    pen->subject = PT_DRAW_SHAPES;
    for (uint32_t body = 0; body < pt_slots_extent(&bodies->slots, 0); ++body) {
        if (!pt_slot_is_live(&bodies->slots, body) || !bodies->records.items[body].settings.enabled) {
            continue;
        }
        pen->object = pt_world_handle(world, PT_KIND_BODY, body);
        pen->color = color_of(bodies, body);
        const pt_collider *collider = &bodies->colliders.items[body];
        for (uint32_t i = 0; i < collider->part_count; ++i) {
            const pt_part *part = &pt_collider_parts(collider)[i];
            pen->frame = pt_transform_mul(pt_body_pose(bodies, body), part->pose);
            const pt_bounds bounds = pt_shape_bounds(&part->shape, &pen->frame);
            if (pt_bounds_overlap(&bounds, &pen->view)) {
                draw_shape(pen, &part->shape, world->settings.units_per_metre);
            }
        }
    }
}
