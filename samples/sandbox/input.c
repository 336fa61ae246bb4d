#include "input.h"

#include <SDL2/SDL_events.h>

static int on_key(input_state *input, view *v, session *s, SDL_Keycode key)
{
    switch (key) {
    case SDLK_LEFT:
        v->paused = true;
        return session_seek(s, (int64_t)s->tick - 1);
    case SDLK_RIGHT:
        v->paused = true;
        return s->tick < s->newest ? session_seek(s, s->tick + 1) : session_step(s);
    case SDLK_SPACE:
        v->paused = !v->paused;
        break;
    case SDLK_r:
        (void)session_load(s);
        break;
    case SDLK_f:
        camera_frame(&v->camera, s);
        break;
    case SDLK_j:
        v->limits = !v->limits;
        break;
    case SDLK_l:
        v->load = !v->load;
        break;
    case SDLK_c:
        v->contacts = !v->contacts;
        break;
    case SDLK_p:
        input->wants_picture = true;
        break;
    case SDLK_ESCAPE:
        input->quit = true;
        break;
    default:
        break;
    }
    return 0;
}

static int on_left_button(input_state *input, view *v, session *s, const SDL_MouseButtonEvent *button)
{
    const bool pressed = button->state == SDL_PRESSED;
    s->grip.body = 0;
    input->on_time_line = pressed && button->y >= v->camera.height - TIME_LINE_HEIGHT;
    if (input->on_time_line) {
        v->paused = true;
        return session_seek(s, panel_tick_at(v, s, button->x));
    }
    if (pressed) {
        const pt_ray ray = camera_ray(&v->camera, button->x, button->y);
        grip_take(s, &ray);
    }
    return 0;
}

static int on_motion(const input_state *input, view *v, session *s, const SDL_MouseMotionEvent *motion)
{
    if (input->on_time_line) {
        return session_seek(s, panel_tick_at(v, s, motion->x));
    }
    if (s->grip.body) {
        camera_slide(&v->camera, s->grip.target, motion->xrel, motion->yrel);
    } else if (motion->state & SDL_BUTTON_LMASK) {
        camera_orbit(&v->camera, motion->xrel, motion->yrel);
    } else if (motion->state) {
        camera_slide(&v->camera, v->camera.focus, -motion->xrel, -motion->yrel);
    }
    return 0;
}

int input_poll(input_state *input, view *v, session *s)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT) {
            input->quit = true;
        } else if (event.type == SDL_KEYDOWN) {
            CLI_TRY(on_key(input, v, s, event.key.keysym.sym));
        } else if (event.type == SDL_MOUSEMOTION) {
            CLI_TRY(on_motion(input, v, s, &event.motion));
        } else if (event.type == SDL_MOUSEWHEEL) {
            camera_zoom(&v->camera, powf(0.9F, (float)event.wheel.y), s);
        } else if ((event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) &&
                   event.button.button == SDL_BUTTON_LEFT) {
            CLI_TRY(on_left_button(input, v, s, &event.button));
        }
    }
    return 0;
}
