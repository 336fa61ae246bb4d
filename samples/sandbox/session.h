/* The running scene, with its past and the files that it came from. Nothing here draws. */
#ifndef SANDBOX_SESSION_H
#define SANDBOX_SESSION_H

#include "base/containers.h"
#include "cli.h"

#include <cglm/cglm.h>

enum { STEPS_PER_SECOND = 60, HISTORY = 20 * STEPS_PER_SECOND + 1 };

typedef struct watched_file {
    const char *path;
    uint64_t loaded, seen; /* Stamps: of what runs, and at the last look. */
} watched_file;

typedef struct mouse_grip {
    pt_body body; /* 0: nothing is held. */
    vec3 anchor;  /* In the body's frame. */
    vec3 target;
    float mass; /* That the spring is sized for. */
} mouse_grip;

typedef struct session {
    pt_library *pt;
    pt_scene *scene;
    pt_world world;
    pt_world_settings settings;
    PT_LIST(pt_body) bodies;
    uint32_t loads; /* Grows when the bodies are replaced. */
    watched_file scene_file, plugin_file;
    pt_scene_snapshot *history[HISTORY];
    uint32_t oldest, tick, newest;
    mouse_grip grip;
    double step_seconds;
    char notice[256];
} session;

/* Makes room in a PT_LIST, or ends the program. */
#define MUST_RESERVE(list, total) \
    do { \
        if (!PT_LIST_RESERVE(list, (size_t)(total) + 1)) { \
            exit(cli_fail(STATUS_FAILED, "out of memory")); \
        } \
    } while (0)

/* session.c. Each int is an exit status. A load that fails leaves the old scene running. */
int session_load(session *s);
int session_step(session *s);
/* Goes to the nearest tick that is remembered. The next step forgets the later ones. */
int session_seek(session *s, int64_t tick);
void session_close(session *s);
/* Says it in the window and on standard error. */
void session_notice(session *s, const char *what, const char *detail);
void session_body_matrix(const session *s, pt_body body, mat4 matrix);
pt_body_info session_body_info(const session *s, pt_body body);
bool session_is_dynamic(const session *s, pt_body body);
void pose_matrix(const float position[3], const float rotation[4], mat4 matrix);

/* watch.c */
void watch_start(session *s, const char *scene_path, const char *plugin_path);
/* Reloads the scene or swaps the plugin, once a changed file has stayed the same between two calls. */
void watch_poll(session *s);

/* grip.c */
void grip_take(session *s, const pt_ray *ray);
/* The spring to the mouse, which is 0 if nothing is held. */
pt_result grip_create_joint(const session *s, pt_joint *joint);

#endif
