/* Drawing a session with OpenGL. */
#ifndef SANDBOX_VIEW_H
#define SANDBOX_VIEW_H

#include "camera.h"

#include <GL/gl.h>

enum { TIME_LINE_HEIGHT = 24 };

typedef struct view {
    orbit_camera camera;
    bool limits, load, contacts, paused;
    GLuint program, shadow_map, shadow_frame;
    GLuint first_list; /* A display list for each body. */
    uint32_t list_count, loads;
    PT_LIST(pt_line) lines;
    PT_LIST(pt_joint) joints;
} view;

/* shapes.c: a body's triangles, in its own frame. */
void draw_body_shapes(const session *s, pt_body body);

/* solids.c */
int solids_start(view *v);
void solids_draw(view *v, const session *s);
void set_color(uint32_t rgb);
void set_projection(mat4 matrix);

/* overlays.c: lines in the world, drawn over the solids. */
void overlays_draw(view *v, const session *s);

/* panel.c: text and the time line. */
void panel_draw(const view *v, const session *s);
int64_t panel_tick_at(const view *v, const session *s, int x);

#endif
