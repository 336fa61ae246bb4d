/* pintle-sandbox: the options, the window and its loop. */
#include "input.h"

#include <SDL2/SDL.h>
#include <errno.h>
#include <limits.h>
#include <stb/stb_image_write.h>
#include <sys/stat.h>
#include <unistd.h>

#define WATCH_SECONDS 0.25
#define MOST_STEPS_A_FRAME 4.0

typedef struct sandbox {
    session session;
    view view;
    SDL_Window *window;
    const char *frames;
    uint32_t steps, every, width, height;
    double yaw, pitch, zoom;
} sandbox;

static void draw(sandbox *app)
{
    SDL_GL_GetDrawableSize(app->window, &app->view.camera.width, &app->view.camera.height);
    solids_draw(&app->view, &app->session);
    overlays_draw(&app->view, &app->session);
    panel_draw(&app->view, &app->session);
}

static int write_frame(const orbit_camera *camera, const char *path)
{
    void *pixels = malloc((size_t)3 * camera->width * camera->height);
    if (!pixels) {
        return cli_fail(STATUS_FAILED, "out of memory");
    }
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, camera->width, camera->height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    stbi_flip_vertically_on_write(1);
    const int status = stbi_write_png(path, camera->width, camera->height, 3, pixels, 0)
                           ? 0
                           : cli_fail(STATUS_FAILED, "cannot write %s: %s", path, strerror(errno));
    free(pixels);
    return status;
}

static void take_picture(sandbox *app)
{
    char path[32];
    uint32_t number = 0;
    do {
        (void)snprintf(path, sizeof path, "pintle-%u.png", ++number);
    } while (access(path, F_OK) == 0);
    session_notice(&app->session, write_frame(&app->view.camera, path) ? "Could not write " : "Wrote ", path);
}

/* It ignores the clock and all input but a request to quit, so the frames show what `pintle run` computes. */
static int record(sandbox *app)
{
    if (mkdir(app->frames, 0777) != 0 && errno != EEXIST) {
        return cli_fail(STATUS_BAD_INPUT, "cannot make %s: %s", app->frames, strerror(errno));
    }
    for (uint32_t tick = 0; tick <= app->steps; ++tick) {
        if (SDL_QuitRequested()) {
            return cli_fail(STATUS_FAILED, "stopped at tick %u", tick);
        }
        CLI_TRY(tick ? session_step(&app->session) : 0);
        if (tick % app->every == 0) {
            char path[PATH_MAX];
            (void)snprintf(path, sizeof path, "%s/%06u.png", app->frames, tick / app->every);
            draw(app);
            CLI_TRY(write_frame(&app->view.camera, path));
            SDL_GL_SwapWindow(app->window);
        }
    }
    return 0;
}

static int play(sandbox *app)
{
    input_state input = {0};
    double before = cli_seconds(), watched = before, steps_due = 0;
    while (!input.quit) {
        CLI_TRY(input_poll(&input, &app->view, &app->session));
        const double now = cli_seconds();
        steps_due = app->view.paused ? 0 : fmin(steps_due + (now - before) * STEPS_PER_SECOND, MOST_STEPS_A_FRAME);
        before = now;
        while (steps_due >= 1) {
            CLI_TRY(session_step(&app->session));
            steps_due -= 1;
        }
        if (now - watched > WATCH_SECONDS) {
            watched = now;
            watch_poll(&app->session);
        }
        draw(app);
        if (input.wants_picture) {
            input.wants_picture = false;
            take_picture(app);
        }
        SDL_GL_SwapWindow(app->window);
    }
    return 0;
}

static int show(sandbox *app)
{
    CLI_TRY(session_load(&app->session));
    if (SDL_Init(SDL_INIT_VIDEO) == 0) {
        SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
        SDL_GL_SetAttribute(SDL_GL_MULTISAMPLEBUFFERS, 1);
        SDL_GL_SetAttribute(SDL_GL_MULTISAMPLESAMPLES, 4);
        app->window = SDL_CreateWindow(app->session.scene_file.path, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                       (int)app->width, (int)app->height,
                                       SDL_WINDOW_OPENGL | (app->frames ? 0 : SDL_WINDOW_RESIZABLE));
    }
    if (!app->window || !SDL_GL_CreateContext(app->window)) {
        return cli_fail(STATUS_FAILED, "cannot open a window: %s", SDL_GetError());
    }
    SDL_GL_SetSwapInterval(app->frames ? 0 : 1);
    CLI_TRY(solids_start(&app->view));
    orbit_camera *camera = &app->view.camera;
    *camera = (orbit_camera){.yaw = glm_rad((float)app->yaw),
                             .pitch = glm_rad((float)app->pitch),
                             .width = (int)app->width,
                             .height = (int)app->height};
    camera_frame(camera, &app->session);
    camera_zoom(camera, 1 / (float)app->zoom, &app->session);
    return app->frames ? record(app) : play(app);
}

static const char *parse(sandbox *app, int argc, char **argv, cli_plugin *plugin)
{
    const cli_option options[] = {
        {"paused", NULL, "start paused", .flag = &app->view.paused},
        {"limits", NULL, "show joint limits", .flag = &app->view.limits},
        {"load", NULL, "show the force on each joint", .flag = &app->view.load},
        {"contacts", NULL, "show contacts", .flag = &app->view.contacts},
        {"frames", "FOLDER", "write PNG frames there, and then quit", .text = &app->frames},
        {"steps", "N", "with --frames: how many steps (default: 600)", .count = &app->steps, .maximum = 999999},
        {"every", "N", "with --frames: steps for each frame (default: 1)", .count = &app->every, .minimum = 1,
         .maximum = 999999},
        {"width", "PIXELS", "default: 1280", .count = &app->width, .minimum = 128, .maximum = 8192},
        {"height", "PIXELS", "default: 720", .count = &app->height, .minimum = 128, .maximum = 8192},
        {"yaw", "DEGREES", "the camera's turn (default: 25)", .number = &app->yaw, .minimum = -360, .maximum = 360},
        {"pitch", "DEGREES", "its tilt down (default: 20)", .number = &app->pitch, .minimum = -90, .maximum = 90},
        {"zoom", "FACTOR", "above 1 is closer", .number = &app->zoom, .minimum = 0.01, .maximum = 100},
        {0},
    };
    const cli_usage usage = {"SCENE", "Shows a scene file in a window.", options, 1, 1};
    argv[0] = "pintle-sandbox";
    return argv[cli_parse(argc, argv, &usage, plugin)];
}

int main(int argc, char **argv)
{
    sandbox app = {.steps = 600, .every = 1, .width = 1280, .height = 720, .yaw = 25, .pitch = 20, .zoom = 1};
    cli_plugin plugin;
    const char *scene_path = parse(&app, argc, argv, &plugin);
    char plugin_path[PATH_MAX + 32];
    CLI_TRY(cli_plugin_path(&plugin, plugin_path, sizeof plugin_path));
    watch_start(&app.session, scene_path, plugin_path);
    plugin.swappable = true;
    app.session.pt = cli_load(&plugin);
    if (!app.session.pt) {
        return STATUS_BAD_INPUT;
    }
    const int status = show(&app);
    SDL_Quit();
    session_close(&app.session);
    pt_unload(app.session.pt);
    free(app.session.bodies.items);
    free(app.view.lines.items);
    free(app.view.joints.items);
    return status;
}
