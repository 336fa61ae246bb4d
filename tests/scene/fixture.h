/* A scene on a stage, whose world is the scene's. JSON in these tests has ' for ". */
#ifndef PT_TESTS_SCENE_FIXTURE_H
#define PT_TESTS_SCENE_FIXTURE_H

#include "pintle/scene.h"
#include "support/stage.h"

#define SAMPLES PT_ROOT "/samples/scenes/"
#define BALL "'shapes': [{'type': 'sphere', 'radius': 0.1}]"
#define WEIGHTLESS "'world': {'gravity': [0, 0, 0]}"

typedef struct fixture {
    stage *stage;
    pt_scene *scene;
} fixture;

#define SCENE_TEST(test) cmocka_unit_test_setup_teardown(test, fixture_setup, fixture_teardown)
int fixture_setup(void **state);
int fixture_teardown(void **state);
/* Starts again with an empty scene. */
void renew(fixture *f);

/* Fails, with the scene's errors, unless the call succeeds. */
#define SUCCEEDS(f, call) check_scene_result(f, call, __FILE__, __LINE__)
void check_scene_result(const fixture *f, pt_result result, const char *file, int line);
#define assert_errors_hold(f, text) check_errors_hold(f, text, __FILE__, __LINE__)
void check_errors_hold(const fixture *f, const char *text, const char *file, int line);

/* The text is called "test.json", and lies among the samples. */
pt_result try_load(fixture *f, const char *json);
#define load(f, json) SUCCEEDS(f, try_load(f, json))
void load_sample(fixture *f, const char *name);
pt_result try_spawn(fixture *f, const char *prefab, pt_placement placement, const char *overrides);

pt_object object_named(const fixture *f, const char *name);
pt_body body_named(const fixture *f, const char *name);
pt_joint joint_named(const fixture *f, const char *name);
vec3s location_of(const fixture *f, const char *name);
pt_joint_state joint_state_of(const fixture *f, const char *name);
/* The parent actor's name, or "" for the world. */
const char *parent_of_joint(const fixture *f, const char *name);
/* Every object's name in order, with spaces between. Valid until the next call. */
const char *all_names(const fixture *f);
/* Gives how many joints broke. */
uint32_t step_scene(const fixture *f, uint32_t ticks);

#endif
