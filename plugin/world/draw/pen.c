#include "world/draw/draw.h"

void pt_draw_line(pt_pen *pen, vec3s from, vec3s to)
{
    if (pen->count < pen->capacity) {
        pt_line *line = &pen->lines[pen->count];
        *line = (pt_line){.color = pen->color, .subject = pen->subject, .object = pen->object};
        pt_vec3_store(line->from, pt_transform_point(pen->frame, from));
        pt_vec3_store(line->to, pt_transform_point(pen->frame, to));
    }
    pen->count += pen->count < UINT32_MAX;
}

void pt_draw_arc(pt_pen *pen, vec3s center, vec3s u, vec3s v, float start, float end)
{
    const int sides = 1 + (int)((end - start) * ((PT_CIRCLE_SIDES - 0.01F) / (2 * PT_PI)));
    vec3s last = center;
    for (int i = 0; i <= sides; ++i) {
        float sine = 0, cosine = 0;
        pt_sincos(start + (end - start) * (float)i / (float)sides, &sine, &cosine);
        const vec3s next = pt_add_scaled(pt_add_scaled(center, u, cosine), v, sine);
        if (i > 0) {
            pt_draw_line(pen, last, next);
        }
        last = next;
    }
}

void pt_draw_circle(pt_pen *pen, vec3s center, vec3s u, vec3s v)
{
    pt_draw_arc(pen, center, u, v, 0, 2 * PT_PI);
}

void pt_draw_ball(pt_pen *pen, vec3s center, float radius)
{
    pt_draw_circle(pen, center, pt_vec3(radius, 0, 0), pt_vec3(0, radius, 0));
    pt_draw_circle(pen, center, pt_vec3(0, radius, 0), pt_vec3(0, 0, radius));
    pt_draw_circle(pen, center, pt_vec3(0, 0, radius), pt_vec3(radius, 0, 0));
}
