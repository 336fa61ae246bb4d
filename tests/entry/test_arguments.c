/* A bad call says what is wrong and changes nothing. */
#include "support/stage.h"

#include <pthread.h>
#include <string.h>

static void test_handle_errors_name_their_cause(void **state)
{
    stage *s = *state;
    const pt_body gone = add_crate(s, 0, 0, 0);
    CALL(s, body.destroy, gone);
    const pt_body successor = add_crate(s, 0, 0, 0);
    assert_refused(s, PT_ERROR_HANDLE, "body handle is stale", body.destroy, gone);
    assert_refused(s, PT_ERROR_HANDLE, "body handle is null", body.destroy, 0);
    assert_refused(s, PT_ERROR_HANDLE, "of a world, not a body", body.destroy, s->world);
    assert_refused(s, PT_ERROR_HANDLE, "of a body, not a world", world.step, successor, TICK);
    CALL(s, world.create, NULL, &s->world);
    const pt_body foreign = add_crate(s, 0, 0, 0);
    assert_refused(s, PT_ERROR_HANDLE, "another world", body.set_exception, successor, foreign, true);
    pt_body_state states[2];
    assert_refused(s, PT_ERROR_HANDLE, "[1]: the body belongs to another", body.get_states,
                   (pt_body[]){successor, foreign}, 2, states);
}

static void test_new_world_revives_no_handle_of_a_destroyed_one(void **state)
{
    stage *s = *state;
    pt_handle worlds[50], bodies[50];
    for (int i = 0; i < 50; ++i) {
        CALL(s, world.destroy, s->world);
        CALL(s, world.create, NULL, &s->world);
        worlds[i] = s->world;
        bodies[i] = add_crate(s, 0, 0, 0);
        for (int old = 0; old < i; ++old) {
            assert_refused(s, PT_ERROR_HANDLE, "stale", world.step, worlds[old], TICK);
            assert_refused(s, PT_ERROR_HANDLE, "stale", body.destroy, bodies[old]);
        }
    }
}

static void test_handle_with_any_bit_flipped_is_refused(void **state)
{
    const stage *s = *state;
    const pt_body crate = add_crate(s, 0, 0, 0);
    for (unsigned bit = 0; bit < 64; ++bit) {
        assert_refused(s, PT_ERROR_HANDLE, "", body.destroy, crate ^ 1ULL << bit);
        assert_refused(s, PT_ERROR_HANDLE, "", world.destroy, s->world ^ 1ULL << bit);
        assert_refused(s, PT_ERROR_HANDLE, "", fields.get, crate ^ 1ULL << bit, &(pt_setting){.name = "mass"});
    }
}

static void test_bad_values_are_named_and_change_nothing(void **state)
{
    const stage *s = *state;
    const pt_body crates[2] = {add_crate(s, 0, 0, 0), add_crate(s, 5, 0, 0)};
    const uint64_t before = hash_of(s);
    const pt_setting bad[] = {{"mass", {-1}},       {"mass", {1e-20}},
                              {"friction", {NAN}},  {"restitution", {1.5}},
                              {"type", {3}},        {"collision_mask", {0.5}},
                              {"rotation", {0}},    {"position", {0, 1e10, 0}},
                              {"inertia", {1e-30}}, {"linear_velocity", {INFINITY}},
                              {"colour", {1}}};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; ++i) {
        assert_refused(s, PT_ERROR_ARGUMENT, bad[i].name, fields.set, crates[0],
                       SETTINGS({"position", {1}}, {"friction", {1}}, bad[i]));
    }
    const pt_body_state states[2] = {{.position = {1}, .rotation = {1}}, {.rotation = {1}, .angular_velocity = {NAN}}};
    assert_refused(s, PT_ERROR_ARGUMENT, "states[1]: angular_velocity", body.set_states, crates, 2, states);
    const pt_push pushes[2] = {{crates[0], .linear = {1}}, {crates[1], .linear = {INFINITY}}};
    assert_refused(s, PT_ERROR_ARGUMENT, "pushes[1]: linear is not finite", body.push, pushes, 2);
    const pt_shape_settings shapes[2] = {sphere_shape(1), box_shape(1, 0, 1)};
    assert_refused(s, PT_ERROR_ARGUMENT, "shapes[1]: half_extents", body.set_shapes, crates[0], shapes, 2);
    assert_refused(s, PT_ERROR_LIMIT, "at most 65536", body.set_shapes, crates[0], shapes, 65537);
    assert_refused(s, PT_ERROR_ARGUMENT, "units_per_metre", fields.set, s->world, SETTINGS({"units_per_metre", {100}}));
    const float steps[] = {0, -TICK, 2, NAN};
    for (int i = 0; i < 4; ++i) {
        assert_refused(s, PT_ERROR_ARGUMENT, "dt is", world.step, s->world, steps[i]);
    }
    assert_int_equal(hash_of(s), before);
}

static void test_null_pointers_are_refused(void **state)
{
    const stage *s = *state;
    const pt_body crate = add_crate(s, 0, 0, 0);
    assert_int_equal(s->pt->world.step(NULL, s->world, TICK), PT_ERROR_ARGUMENT);
    assert_string_equal(s->pt->core.last_error(NULL), "context is null");
#define assert_null_refused(...) assert_refused(s, PT_ERROR_ARGUMENT, "null", __VA_ARGS__)
    assert_null_refused(core.info, NULL);
    assert_null_refused(world.defaults, 1, NULL, sizeof(pt_world_settings));
    assert_null_refused(world.create, NULL, NULL);
    assert_null_refused(world.set_settings, s->world, NULL);
    assert_null_refused(world.events, s->world, NULL, 0, NULL);
    assert_null_refused(world.state_hash, s->world, NULL);
    assert_null_refused(body.create, s->world, NULL, NULL, NULL, 0, NULL);
    assert_null_refused(body.set_shapes, crate, NULL, 1);
    assert_null_refused(body.get_states, NULL, 1, &(pt_body_state){0});
    assert_null_refused(body.set_states, &crate, 1, NULL);
    assert_null_refused(body.push, NULL, 1);
    assert_null_refused(body.list, s->world, NULL, 0, NULL);
    assert_null_refused(fields.count, NULL, &(uint32_t){0});
    assert_null_refused(fields.set, crate, NULL, 1);
    assert_null_refused(fields.get, crate, NULL);
    CALL(s, body.set_states, NULL, 0, NULL);
}

static void test_shorter_struct_takes_defaults_for_what_it_lacks(void **state)
{
    stage *s = *state;
    pt_world_settings settings;
    memset(&settings, 0xff, sizeof settings);
    CALL(s, world.defaults, 100, &settings, offsetof(pt_world_settings, contact_margin));
    assert_true(isnan(settings.contact_margin));
    assert_refused(s, PT_ERROR_VERSION, "contact_margin", fields.write, "world", &settings,
                   &(pt_setting){"contact_margin", {1}});
    CALL(s, world.create, &settings, &s->world);
    assert_near(get_field(s, s->world, "contact_margin"), 2, 1e-6);
    settings.struct_size = sizeof settings + 4;
    assert_refused(s, PT_ERROR_VERSION, "struct_size", world.set_settings, s->world, &settings);
    settings.struct_size = 0;
    assert_refused(s, PT_ERROR_ARGUMENT, "struct_size", world.get_settings, s->world, &settings);
}

static void test_every_field_is_described(void **state)
{
    const stage *s = *state;
    uint32_t tables = 0;
    for (const char *table = NULL; (table = ATTEMPT(s, fields.table_name, tables)); ++tables) {
        uint32_t count = 0;
        CALL(s, fields.count, table, &count);
        pt_field_info info = {.struct_size = sizeof info};
        for (uint32_t i = 0; i < count; ++i) {
            CALL(s, fields.describe, table, i, &info);
            assert_in_range(strlen(info.help), 1, sizeof info.help - 2);
            assert_in_range(strlen(info.name), 1, sizeof info.name - 2);
            assert_true(info.default_value[0] >= info.minimum && info.default_value[0] <= info.maximum);
            assert_true(info.choices[0] || info.type != PT_FIELD_ENUM);
        }
        assert_refused(s, PT_ERROR_ARGUMENT, "index", fields.describe, table, count, &info);
    }
    assert_below(4, tables);
    assert_refused(s, PT_ERROR_ARGUMENT, "no field table \"worlds\"", fields.count, "worlds", &tables);
}

static void *use_worlds(void *argument)
{
    const stage *s = argument;
    bool sound = true;
    for (int i = 0; i < 200; ++i) {
        pt_world world = 0;
        pt_body body = 0;
        sound &= ATTEMPT(s, world.create, NULL, &world) == PT_OK;
        sound &= ATTEMPT(s, body.create, world, NULL, NULL, NULL, 0, &body) == PT_OK;
        sound &= ATTEMPT(s, world.step, world, TICK) == PT_OK;
        sound &= ATTEMPT(s, world.step, world, 0) == PT_ERROR_ARGUMENT;
        sound &= strstr(s->pt->core.last_error(s->pt->context), "dt is") != NULL;
        sound &= i % 2 || ATTEMPT(s, world.destroy, world) == PT_OK;
    }
    return sound ? argument : NULL;
}

static void test_threads_have_their_own_worlds_and_errors(void **state)
{
    stage *s = *state;
    assert_refused(s, PT_ERROR_HANDLE, "null", body.destroy, 0);
    pthread_t threads[3];
    for (int i = 0; i < 3; ++i) {
        assert_int_equal(pthread_create(&threads[i], NULL, use_worlds, s), 0);
    }
    for (int i = 0; i < 3; ++i) {
        void *sound = NULL;
        pthread_join(threads[i], &sound);
        assert_non_null(sound);
    }
    assert_string_equal(s->pt->core.last_error(s->pt->context), "the body handle is null");
}

typedef struct meddler {
    stage *s;
    pt_body body;
    int calls;
} meddler;

static void meddle_and_run(void *user, void (*job)(void *data), void *data, uint32_t count)
{
    meddler *host = user;
    assert_refused(host->s, PT_ERROR_STATE, "middle of a step", body.destroy, host->body);
    assert_refused(host->s, PT_ERROR_STATE, "middle of a step", world.destroy, host->s->world);
    for (++host->calls; count > 0; --count) {
        job(data);
    }
}

static void test_world_cannot_be_used_during_its_step(void **state)
{
    (void)state;
    meddler host = {0};
    host.s = open_stage(&(pt_host){.threads = 2, .jobs = {meddle_and_run, &host}});
    for (int i = 0; i < 2000; ++i) {
        host.body = add_compound(host.s, NULL, 0, NULL, 0);
    }
    run_ticks(host.s, 1);
    assert_int_equal(host.calls, 1);
    close_stage(host.s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_handle_errors_name_their_cause),
        STAGE_TEST(test_new_world_revives_no_handle_of_a_destroyed_one),
        STAGE_TEST(test_handle_with_any_bit_flipped_is_refused),
        STAGE_TEST(test_bad_values_are_named_and_change_nothing),
        STAGE_TEST(test_null_pointers_are_refused),
        STAGE_TEST(test_shorter_struct_takes_defaults_for_what_it_lacks),
        STAGE_TEST(test_every_field_is_described),
        STAGE_TEST(test_threads_have_their_own_worlds_and_errors),
        cmocka_unit_test(test_world_cannot_be_used_during_its_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
