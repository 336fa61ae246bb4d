/* Draws a world as lines. */
#ifndef PT_WORLD_DRAW_H
#define PT_WORLD_DRAW_H

#include "pintle/debug.h"
#include "world/world.h"

/* Sides of a whole circle. */
#define PT_CIRCLE_SIDES 24

typedef struct pt_pen {
    pt_line *lines;
    uint32_t capacity, count; /* The count goes on past the capacity. */
    pt_bounds view;
    float marker_size;

    /* Of the next lines. */
    pt_transform frame;
    uint32_t color, subject;
    pt_handle object;
} pt_pen;

void pt_draw_line(pt_pen *pen, vec3s from, vec3s to);
/* The points center + u cos + v sin, between two angles at most a turn apart. */
void pt_draw_arc(pt_pen *pen, vec3s center, vec3s u, vec3s v, float start, float end);
void pt_draw_circle(pt_pen *pen, vec3s center, vec3s u, vec3s v);
/* Three circles. */
void pt_draw_ball(pt_pen *pen, vec3s center, float radius);

static inline bool pt_pen_sees(const pt_pen *pen, vec3s point)
{
    return pt_bounds_overlap(&pen->view, &(pt_bounds){point, point});
}

void pt_draw_shapes(pt_pen *pen, const pt_world_state *world);
void pt_draw_contacts(pt_pen *pen, const pt_world_state *world);
/* `subjects` says whether frames, limits or both. */
void pt_draw_joints(pt_pen *pen, const pt_world_state *world, uint32_t subjects);

#endif
