#include "session.h"

#include <string.h>

#define HISTORY_BYTES (512U << 20U)

void session_notice(session *s, const char *what, const char *detail)
{
    (void)fprintf(stderr, "%s%s\n", what, detail);
    (void)snprintf(s->notice, sizeof s->notice, "%s%.*s", what, (int)strcspn(detail, "\n"), detail);
}

static void forget(session *s, uint32_t tick)
{
    pt_scene_snapshot_destroy(s->history[tick % HISTORY]);
    s->history[tick % HISTORY] = NULL;
}

static int remember(session *s)
{
    pt_scene_snapshot **slot = &s->history[s->tick % HISTORY];
    CLI_TRY(cli_scene_status(s->scene, pt_scene_save(s->scene, slot)));
    for (; s->newest > s->tick; --s->newest) {
        forget(s, s->newest);
    }
    s->newest = s->tick;
    s->oldest += s->newest - s->oldest == HISTORY;
    pt_snapshot_info info = {.struct_size = sizeof info};
    CLI_TRY(cli_status(s->pt, s->pt->snapshot.info(s->pt->context, pt_scene_snapshot_handle(*slot), &info)));
    while ((s->newest - s->oldest) * info.bytes > HISTORY_BYTES) {
        forget(s, s->oldest++);
    }
    return 0;
}

void session_close(session *s)
{
    for (uint32_t tick = 0; tick < HISTORY; ++tick) {
        forget(s, tick);
    }
    pt_scene_destroy(s->scene);
    s->oldest = s->tick = s->newest = 0;
    s->grip.body = 0;
}

int session_load(session *s)
{
    const pt_library *pt = s->pt;
    pt_scene *scene = NULL;
    CLI_TRY(cli_status(pt, pt_scene_create(pt, NULL, &scene)));
    if (pt_scene_load(scene, s->scene_file.path) != PT_OK) {
        session_notice(s, "", pt_scene_errors(scene));
        pt_scene_destroy(scene);
        return STATUS_BAD_INPUT;
    }
    session_close(s);
    s->scene = scene;
    s->world = pt_scene_world(scene);
    s->notice[0] = 0;
    ++s->loads;
    s->settings.struct_size = sizeof s->settings;
    pt->world.get_settings(pt->context, s->world, &s->settings);
    pt->body.list(pt->context, s->world, NULL, 0, &s->bodies.count);
    MUST_RESERVE(s->bodies, s->bodies.count);
    pt->body.list(pt->context, s->world, s->bodies.items, s->bodies.capacity, &s->bodies.count);
    return remember(s);
}

/* The mouse's joint lives for one step, so that no snapshot holds it. */
int session_step(session *s)
{
    pt_joint spring = 0;
    CLI_TRY(cli_status(s->pt, grip_create_joint(s, &spring)));
    const double start = cli_seconds();
    CLI_TRY(cli_scene_status(s->scene, pt_scene_step(s->scene, NULL)));
    const double spent = cli_seconds() - start;
    s->step_seconds = s->tick ? 0.9 * s->step_seconds + 0.1 * spent : spent;
    CLI_TRY(spring ? cli_status(s->pt, s->pt->joint.destroy(s->pt->context, spring)) : 0);
    ++s->tick;
    return remember(s);
}

int session_seek(session *s, int64_t tick)
{
    s->tick = tick < s->oldest ? s->oldest : tick > s->newest ? s->newest : (uint32_t)tick;
    return cli_scene_status(s->scene, pt_scene_restore(s->scene, s->history[s->tick % HISTORY]));
}

void pose_matrix(const float position[3], const float rotation[4], mat4 matrix)
{
    versor turn = {rotation[0], rotation[1], rotation[2], rotation[3]};
    glm_quat_mat4(turn, matrix);
    memcpy(matrix[3], position, sizeof(vec3));
}

void session_body_matrix(const session *s, pt_body body, mat4 matrix)
{
    pt_body_state state;
    s->pt->body.get_states(s->pt->context, &body, 1, &state);
    pose_matrix(state.position, state.rotation, matrix);
}

pt_body_info session_body_info(const session *s, pt_body body)
{
    pt_body_info info = {.struct_size = sizeof info};
    s->pt->body.info(s->pt->context, body, &info);
    return info;
}

bool session_is_dynamic(const session *s, pt_body body)
{
    pt_body_settings settings = {.struct_size = sizeof settings};
    s->pt->body.get_settings(s->pt->context, body, &settings);
    return settings.type == PT_BODY_DYNAMIC;
}
