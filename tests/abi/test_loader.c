#include "pintle/loader.h"
#include "support/check.h"

#include <dlfcn.h>
#include <string.h>

static void assert_load_fails(const char *path, const pt_host *host, pt_result code, const char *text)
{
    pt_library *library = NULL;
    pt_message message;
    assert_int_equal(pt_load(path, host, &library, &message), code);
    assert_null(library);
    if (!strstr(message.text, text)) {
        fail_msg("\"%s\" lacks \"%s\"", message.text, text);
    }
}

static void test_file_that_is_no_plugin_is_named(void **state)
{
    (void)state;
    assert_load_fails(PT_BUILD "/absent.so", NULL, PT_ERROR_SYSTEM, "absent.so");
    assert_load_fails(PT_ROOT "/LICENSE", NULL, PT_ERROR_FORMAT, "LICENSE is not a Pintle plugin");
    assert_load_fails(PT_ROOT, NULL, PT_ERROR_SYSTEM, "not a file");
    pt_library *library = NULL;
    pt_message message;
    assert_int_equal(pt_load_in_place("libm.so.6", NULL, &library, &message), PT_ERROR_FORMAT);
    assert_non_null(strstr(message.text, "has no pintle_entry"));
    assert_load_fails(NULL, NULL, PT_ERROR_ARGUMENT, "path is null");
}

static void *refuse_memory(void *user, size_t size, size_t alignment)
{
    (void)user, (void)size, (void)alignment;
    return NULL;
}

static void expect_no_release(void *user, void *memory, size_t size)
{
    (void)user, (void)memory, (void)size;
    fail();
}

static void test_bad_host_settings_are_named(void **state)
{
    (void)state;
    const uint32_t size = sizeof(pt_host);
    assert_load_fails(PLUGIN_PATH, &(pt_host){0}, PT_ERROR_ARGUMENT, "struct_size");
    assert_load_fails(PLUGIN_PATH, &(pt_host){.struct_size = size + 8}, PT_ERROR_VERSION, "struct_size");
    assert_load_fails(PLUGIN_PATH, &(pt_host){size, .lanes = 5}, PT_ERROR_ARGUMENT, "lanes is 5");
    assert_load_fails(PLUGIN_PATH, &(pt_host){size, .threads = 65}, PT_ERROR_ARGUMENT, "threads is 65");
    assert_load_fails(PLUGIN_PATH, &(pt_host){size, .allocator.allocate = refuse_memory}, PT_ERROR_ARGUMENT, "release");
    assert_load_fails(PLUGIN_PATH, &(pt_host){size, .allocator = {refuse_memory, expect_no_release, NULL}},
                      PT_ERROR_MEMORY, "out of memory");
}

static void test_plugin_serves_only_hosts_that_it_is_new_enough_for(void **state)
{
    (void)state;
    void *module = dlopen(PLUGIN_PATH, RTLD_NOW);
    assert_non_null(module);
    pt_entry_function *entry = (pt_entry_function *)dlsym(module, PT_ENTRY_SYMBOL);
    uint32_t version = 0;
    assert_null(entry(PT_ABI_VERSION + 1, &version));
    assert_int_equal(version, PT_ABI_VERSION);
    assert_null(entry((PT_ABI_MAJOR + 1) << 16U, &version));
    assert_null(entry((PT_ABI_MAJOR - 1) << 16U, &version));
    const pt_plugin *plugin = entry(PT_ABI_MAJOR << 16U, &version);
    assert_non_null(plugin->find_table(PT_WORLD_API, PT_WORLD_REVISION));
    assert_null(plugin->find_table(PT_WORLD_API, PT_WORLD_REVISION + 1));
    assert_null(plugin->find_table("pintle.weather", 1));
    dlclose(module);
}

static void test_contexts_keep_their_own_settings(void **state)
{
    (void)state;
    pt_library *libraries[2];
    for (uint32_t i = 0; i < 2; ++i) {
        assert_int_equal(
            pt_load(PLUGIN_PATH, &(pt_host){sizeof(pt_host), .threads = 3 + i, .lanes = 4}, &libraries[i], NULL),
            PT_OK);
    }
    for (uint32_t i = 0; i < 2; ++i) {
        pt_plugin_info info = {.struct_size = sizeof info};
        assert_int_equal(libraries[i]->core.info(libraries[i]->context, &info), PT_OK);
        assert_true(info.threads == 3 + i && info.lanes == 4);
        assert_string_equal(info.version, PT_VERSION);
        pt_unload(libraries[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_file_that_is_no_plugin_is_named),
        cmocka_unit_test(test_bad_host_settings_are_named),
        cmocka_unit_test(test_plugin_serves_only_hosts_that_it_is_new_enough_for),
        cmocka_unit_test(test_contexts_keep_their_own_settings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
