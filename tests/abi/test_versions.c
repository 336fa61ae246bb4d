/* This program is a host of today's version. future.so is a plugin of the next minor one. */
#include "snapshots/observe.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FUTURE_PATH PT_BUILD "/other/future.so"

static stage *open_future_stage(void)
{
    stage *s = calloc(1, sizeof *s);
    assert_int_equal(pt_load(FUTURE_PATH, NULL, &s->pt, NULL), PT_OK);
    CALL(s, world.create, NULL, &s->world);
    return s;
}

static void test_a_host_with_shorter_structs_runs_on_a_newer_plugin_beside_the_old(void **state)
{
    const stage *s = *state;
    stage *future = open_future_stage();
    pt_plugin_info info = {.struct_size = sizeof info};
    CALL(future, core.info, &info);
    assert_int_equal(info.abi_version, PT_ABI_VERSION + 1);
    CALL(s, core.info, &info);
    assert_int_equal(info.abi_version, PT_ABI_VERSION);

    add_fairground(s);
    add_fairground(future);
    for (int round = 0; round < 10; ++round) {
        run_ticks(s, 10);
        run_ticks(future, 10);
    }
    pt_body bodies[32];
    uint32_t count = 0;
    CALL(s, body.list, s->world, bodies, 32, &count);
    for (uint32_t i = 0; i < count; ++i) {
        const pt_body_state ours = state_of(s, bodies[i]), theirs = state_of(future, bodies[i]);
        assert_memory_equal(&ours, &theirs, sizeof ours);
    }
    close_stage(future);
}

static void test_a_newer_plugin_stays_within_a_shorter_struct(void **state)
{
    (void)state;
    stage *s = open_future_stage();
    const pt_body crate = add_crate(s, 0, 0, 0);
    assert_near(get_field(s, crate, "buoyancy"), 0.25, 0);
    SET(s, crate, {"buoyancy", {2}});
    struct {
        pt_body_settings settings;
        uint8_t after[32];
    } host;
    memset(&host, 0xee, sizeof host);
    host.settings.struct_size = sizeof host.settings;
    CALL(s, body.get_settings, crate, &host.settings);
    CALL(s, body.set_settings, crate, &host.settings);
    for (size_t i = 0; i < sizeof host.after; ++i) {
        assert_int_equal(host.after[i], 0xee);
    }
    assert_near(get_field(s, crate, "buoyancy"), 2, 0);
    close_stage(s);
}

static void test_a_newer_host_is_told_that_the_plugin_is_too_old(void **state)
{
    const stage *s = *state;
    void *loader = dlopen(PT_BUILD "/other/future-loader.so", RTLD_NOW);
    assert_non_null(loader);
    pt_result (*future_load)(const char *, const pt_host *, pt_library **, pt_message *) = dlsym(loader, "pt_load");
    pt_library *library = NULL;
    pt_message message;
    assert_int_equal(future_load(PLUGIN_PATH, NULL, &library, &message), PT_ERROR_VERSION);
    char expected[80];
    (void)snprintf(expected, sizeof expected, "has ABI %u.%u, but this host needs %u.%u", PT_ABI_MAJOR, PT_ABI_MINOR,
                   PT_ABI_MAJOR, PT_ABI_MINOR + 1);
    assert_non_null(strstr(message.text, expected));
    dlclose(loader);

    pt_world_settings longer[2] = {{.struct_size = sizeof longer}};
    assert_refused(s, PT_ERROR_VERSION, "this plugin knows only", world.get_settings, s->world, longer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_a_host_with_shorter_structs_runs_on_a_newer_plugin_beside_the_old),
        cmocka_unit_test(test_a_newer_plugin_stays_within_a_shorter_struct),
        STAGE_TEST(test_a_newer_host_is_told_that_the_plugin_is_too_old),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
