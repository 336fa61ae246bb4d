/* A world in the loaded plugin, and short ways to fill and read it. Any call that fails fails the test. */
#ifndef PT_TESTS_STAGE_H
#define PT_TESTS_STAGE_H

#include "base/math.h"
#include "pintle/loader.h"
#include "support/check.h"

#include <stdatomic.h>

#define TICK (1.0F / 60)
#define GRAVITY 9.81F

typedef struct stage {
    pt_library *pt;
    pt_world world;
    atomic_long allocations, bytes_in_use;
    long first_refused; /* If above 0, the allocator refuses from that allocation on. */
} stage;

/* Loads the plugin with a counting allocator and makes a default world. `host` may be NULL. */
stage *open_stage(const pt_host *host);
/* Fails if the plugin leaked. */
void close_stage(stage *s);
/* The test's *state is such a stage. */
#define STAGE_TEST(test) cmocka_unit_test_setup_teardown(test, stage_setup, stage_teardown)
int stage_setup(void **state);
int stage_teardown(void **state);

/* As in CALL(s, body.destroy, crate). ATTEMPT gives the result instead of checking it. */
#define ATTEMPT(s, function, ...) ((s)->pt->function((s)->pt->context, __VA_ARGS__))
#define CALL(s, ...) check_result(s, ATTEMPT(s, __VA_ARGS__), PT_OK, NULL, __FILE__, __LINE__)
/* The call gives `code`, and a message that holds `text`. */
#define assert_refused(s, code, text, ...) check_result(s, ATTEMPT(s, __VA_ARGS__), code, text, __FILE__, __LINE__)
void check_result(const stage *s, pt_result result, pt_result expected, const char *text, const char *file, int line);

#define assert_vec3_near(actual, x, y, z, tolerance) \
    assert_near(glms_vec3_distance(actual, pt_vec3(x, y, z)), 0, tolerance)

/* A list of settings and its length, from items such as {"mass", {10}}. */
#define SETTINGS(...) (const pt_setting[]){__VA_ARGS__}, sizeof((const pt_setting[]){__VA_ARGS__}) / sizeof(pt_setting)
/* Sets fields of a world, body or joint. */
#define SET(s, object, ...) CALL(s, fields.set, object, SETTINGS(__VA_ARGS__))
double get_field(const stage *s, pt_handle object, const char *name);

/* With a density of 1000, and the body's material. */
pt_shape_settings sphere_shape(float radius);
pt_shape_settings capsule_shape(float radius, float half_height);
pt_shape_settings box_shape(float half_x, float half_y, float half_z);
pt_shape_settings cylinder_shape(float radius, float half_height);
/* A plane takes no geometry. */
pt_shape_settings geometry_shape(uint32_t type, pt_geometry geometry);
pt_shape_settings shape_at(pt_shape_settings shape, float x, float y, float z);

/* The settings are of "body" or "body_state", as in
 * add_body(s, sphere_shape(1), {"position", {0, 5, 0}}, {"mass", {10}}). */
#define add_body(s, shape, ...) add_compound(s, (pt_shape_settings[]){shape}, 1, SETTINGS(__VA_ARGS__))
pt_body add_compound(const stage *s, const pt_shape_settings *shapes, uint32_t shape_count, const pt_setting *settings,
                     uint32_t count);
/* A static box, 200 m across, whose top is at y = 0. */
pt_body add_floor(const stage *s);
/* A dynamic cube of 1 m and 10 kg. */
pt_body add_crate(const stage *s, float x, float y, float z);
/* With the type's default profile, and its frame's axes along the world's. */
pt_joint add_joint(const stage *s, uint32_t type, pt_body parent, pt_body child, vec3s position);

/* Eleven jointed bodies, 1.8 m tall, whose feet are at `position`. */
#define RAGDOLL_BODIES 11
void add_ragdoll(const stage *s, vec3s position, pt_body bodies[RAGDOLL_BODIES]);

void run_ticks(const stage *s, uint32_t count);
pt_body_state state_of(const stage *s, pt_body body);
vec3s position_of(const stage *s, pt_body body);
versors rotation_of(const stage *s, pt_body body);
vec3s velocity_of(const stage *s, pt_body body);
vec3s spin_of(const stage *s, pt_body body);
pt_body_info info_of(const stage *s, pt_body body);
pt_world_statistics statistics_of(const stage *s);
uint64_t hash_of(const stage *s);
/* How many of the last step's events have this type. If there is one, and `last` is not NULL, it gets the last. */
uint32_t count_events(const stage *s, uint32_t type, pt_event *last);
/* The same over `ticks` more steps. */
uint32_t count_events_over(const stage *s, uint32_t ticks, uint32_t type, pt_event *last);

/* For checks that look inside. */
struct pt_world_state *inside(const stage *s);

#endif
