#include "view.h"

#include <stb/stb_easy_font.h>

enum { MARGIN = 10, TEXT_SCALE = 2, LINE_HEIGHT = 24, LINE_BYTES = 256, PANEL_COLOR = 0x14171E };

static void draw_text(int y, uint32_t color, const char *text)
{
    char line[LINE_BYTES] = {0};
    for (int i = 0; i < LINE_BYTES - 1 && text[i]; ++i) {
        line[i] = text[i] >= ' ' && text[i] <= '~' ? text[i] : '?'; /* The font has only ASCII. */
    }
    float vertices[LINE_BYTES * 32][4];
    const int quads = stb_easy_font_print(0, 0, line, NULL, vertices, sizeof vertices);
    set_color(color);
    glPushMatrix();
    glTranslatef(MARGIN, (float)y, 0);
    glScalef(TEXT_SCALE, TEXT_SCALE, 1);
    glEnableClientState(GL_VERTEX_ARRAY);
    glVertexPointer(2, GL_FLOAT, sizeof *vertices, vertices);
    glDrawArrays(GL_QUADS, 0, 4 * quads);
    glDisableClientState(GL_VERTEX_ARRAY);
    glPopMatrix();
}

static int tick_x(const view *v, const session *s, uint32_t tick)
{
    return MARGIN + (int)(tick - s->oldest) * (v->camera.width - 2 * MARGIN) / (HISTORY - 1);
}

int64_t panel_tick_at(const view *v, const session *s, int x)
{
    return s->oldest + llround((double)(x - MARGIN) * (HISTORY - 1) / (v->camera.width - 2 * MARGIN));
}

static void draw_time_line(const view *v, const session *s)
{
    const int middle = v->camera.height - TIME_LINE_HEIGHT / 2, now = tick_x(v, s, s->tick);
    set_color(0x39404E);
    glRecti(MARGIN, middle - 3, v->camera.width - MARGIN, middle + 3);
    set_color(0x4FA3D9);
    glRecti(MARGIN, middle - 3, tick_x(v, s, s->newest), middle + 3);
    set_color(0xFFFFFF);
    glRecti(now - 3, middle - 8, now + 3, middle + 8);
}

void panel_draw(const view *v, const session *s)
{
    const int width = v->camera.width, height = v->camera.height, keys = height - TIME_LINE_HEIGHT - LINE_HEIGHT;
    mat4 pixels;
    glm_ortho(0, (float)width, (float)height, 0, -1, 1, pixels);
    set_projection(pixels);
    set_color(PANEL_COLOR);
    glRecti(0, 0, width, MARGIN + LINE_HEIGHT * (s->notice[0] ? 2 : 1));
    glRecti(0, keys - MARGIN / 2, width, height);

    pt_world_statistics world = {.struct_size = sizeof world};
    s->pt->world.statistics(s->pt->context, s->world, &world);
    char line[LINE_BYTES];
    (void)snprintf(line, sizeof line, "tick %u%s    step %.2f ms    worst gap %.3f mm    awake %u/%u    joints %u",
                   s->tick, v->paused ? " (paused)" : "", 1000 * s->step_seconds,
                   1000.0 * world.worst_joint_gap / s->settings.units_per_metre, world.awake_body_count,
                   world.body_count, world.joint_count);
    draw_text(MARGIN, 0xFFFFFF, line);
    draw_text(MARGIN + LINE_HEIGHT, 0xF2A541, s->notice);
    draw_text(keys + 2, 0x9AA3B2,
              "Space pause   Arrows step   R restart   F frame   J limits   L load   C contacts   P picture");
    draw_time_line(v, s);
}
