#include "scene/fixture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void renew(fixture *f)
{
    pt_scene_destroy(f->scene);
    assert_int_equal(pt_scene_create(f->stage->pt, NULL, &f->scene), PT_OK);
    f->stage->world = pt_scene_world(f->scene);
}

int fixture_setup(void **state)
{
    static fixture f;
    f = (fixture){open_stage(NULL), NULL};
    renew(&f);
    *state = &f;
    return 0;
}

int fixture_teardown(void **state)
{
    fixture *f = *state;
    pt_scene_destroy(f->scene);
    close_stage(f->stage);
    return 0;
}

void check_scene_result(const fixture *f, pt_result result, const char *file, int line)
{
    if (result != PT_OK) {
        print_error("%s\n", pt_scene_errors(f->scene));
        _fail(file, line);
    }
}

static char *with_double_quotes(const char *json)
{
    char *text = json ? strdup(json) : NULL;
    for (char *at = text; at && (at = strchr(at, '\''));) {
        *at = '"';
    }
    return text;
}

void check_errors_hold(const fixture *f, const char *text, const char *file, int line)
{
    char *wanted = with_double_quotes(text);
    const bool found = wanted && strstr(pt_scene_errors(f->scene), wanted);
    free(wanted);
    if (!found) {
        print_error("no \"%s\" in:\n%s\n", text, pt_scene_errors(f->scene));
        _fail(file, line);
    }
}

pt_result try_load(fixture *f, const char *json)
{
    char *text = with_double_quotes(json);
    const pt_result result = pt_scene_load_text(f->scene, SAMPLES "test.json", text, strlen(json));
    free(text);
    f->stage->world = pt_scene_world(f->scene);
    return result;
}

void load_sample(fixture *f, const char *name)
{
    char path[1024];
    (void)snprintf(path, sizeof path, "%s%s", SAMPLES, name);
    SUCCEEDS(f, pt_scene_load(f->scene, path));
}

pt_result try_spawn(fixture *f, const char *prefab, pt_placement placement, const char *overrides)
{
    char *text = with_double_quotes(overrides);
    const pt_result result = pt_scene_spawn(f->scene, prefab, &placement, text, NULL);
    free(text);
    return result;
}

pt_object object_named(const fixture *f, const char *name)
{
    const pt_object object = pt_scene_find(f->scene, name);
    if (!object) {
        fail_msg("no %s among %s", name, all_names(f));
    }
    return object;
}

pt_body body_named(const fixture *f, const char *name)
{
    return pt_scene_body(f->scene, object_named(f, name));
}

pt_joint joint_named(const fixture *f, const char *name)
{
    return pt_scene_joint(f->scene, object_named(f, name));
}

vec3s location_of(const fixture *f, const char *name)
{
    pt_pose pose;
    SUCCEEDS(f, pt_scene_pose(f->scene, object_named(f, name), &pose));
    return pt_vec3_load(pose.position);
}

pt_joint_state joint_state_of(const fixture *f, const char *name)
{
    pt_joint_state state;
    CALL(f->stage, joint.get_states, (pt_joint[]){joint_named(f, name)}, 1, &state);
    return state;
}

const char *parent_of_joint(const fixture *f, const char *name)
{
    pt_joint_settings settings = {.struct_size = sizeof settings};
    CALL(f->stage, joint.get_settings, joint_named(f, name), &settings);
    return settings.parent ? pt_scene_name(f->scene, pt_scene_owner(f->scene, settings.parent)) : "";
}

const char *all_names(const fixture *f)
{
    static char names[2048];
    names[0] = '\0';
    for (pt_object object = 0; (object = pt_scene_next(f->scene, object));) {
        const size_t used = strlen(names);
        (void)snprintf(names + used, sizeof names - used, "%s%s", used ? " " : "", pt_scene_name(f->scene, object));
    }
    return names;
}

uint32_t step_scene(const fixture *f, uint32_t ticks)
{
    uint32_t breaks = 0;
    while (ticks--) {
        pt_frame frame;
        SUCCEEDS(f, pt_scene_step(f->scene, &frame));
        for (uint32_t i = 0; i < frame.message_count; ++i) {
            breaks += frame.messages[i].type == PT_MESSAGE_JOINT_BROKE;
        }
    }
    return breaks;
}
