#include "pintle/loader.h"

#include <dlfcn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct loaded_plugin {
    pt_library library; /* First, so the host's pointer is this one. */
    pt_context context;
    const pt_plugin *plugin;
    void *module;
} loaded_plugin;

static pt_result refuse(pt_message *message, pt_result code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message->text, sizeof message->text, format, arguments);
    va_end(arguments);
    return code;
}

static bool copy_table(const pt_plugin *plugin, const char *name, uint32_t revision, void *table, size_t size)
{
    const uint32_t *found = plugin->find_table(name, revision);
    if (!found || *found < size) {
        return false;
    }
    memcpy(table, found, size);
    return true;
}

static pt_result bind_tables(loaded_plugin *loaded, const char *path, pt_message *message)
{
    pt_library *library = &loaded->library;
#define BIND_TABLE(member, PREFIX) \
    if (!copy_table(loaded->plugin, PREFIX##_API, PREFIX##_REVISION, &library->member, sizeof library->member)) { \
        return refuse(message, PT_ERROR_VERSION, "%s lacks revision %u of table %s", path, PREFIX##_REVISION, \
                      PREFIX##_API); \
    }
    PT_EACH_TABLE(BIND_TABLE)
#undef BIND_TABLE
    return PT_OK;
}

static pt_result open_module(loaded_plugin *loaded, const char *path, pt_message *message)
{
    loaded->module = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!loaded->module) {
        return refuse(message, PT_ERROR_SYSTEM, "cannot load the plugin: %s", dlerror());
    }
    void *symbol = dlsym(loaded->module, PT_ENTRY_SYMBOL);
    if (!symbol) {
        return refuse(message, PT_ERROR_FORMAT, "%s is not a Pintle plugin: it has no %s", path, PT_ENTRY_SYMBOL);
    }
    pt_entry_function *entry = NULL;
    memcpy(&entry, &symbol, sizeof entry);
    uint32_t version = 0;
    loaded->plugin = entry(PT_ABI_VERSION, &version);
    if (!loaded->plugin) {
        return refuse(message, PT_ERROR_VERSION, "%s has ABI %u.%u, but this host needs %u.%u or a later %u.x", path,
                      version >> 16U, version & 0xffffU, PT_ABI_MAJOR, PT_ABI_MINOR, PT_ABI_MAJOR);
    }
    return bind_tables(loaded, path, message);
}

pt_result pt_load(const char *path, const pt_host *host, pt_library **library, pt_message *message)
{
    pt_message unread;
    message = message ? message : &unread;
    if (!path || !library) {
        return refuse(message, PT_ERROR_ARGUMENT, "%s is null", path ? "library" : "path");
    }
    loaded_plugin *loaded = calloc(1, sizeof *loaded);
    if (!loaded) {
        return refuse(message, PT_ERROR_MEMORY, "out of memory");
    }
    loaded->library.context = &loaded->context;
    pt_result result = open_module(loaded, path, message);
    if (result == PT_OK) {
        result = loaded->plugin->open(&loaded->context, host, message->text, sizeof message->text);
    }
    if (result != PT_OK) {
        pt_unload(&loaded->library);
        return result;
    }
    *library = &loaded->library;
    return PT_OK;
}

void pt_unload(pt_library *library)
{
    loaded_plugin *loaded = (loaded_plugin *)library;
    if (!loaded) {
        return;
    }
    if (loaded->context.state) {
        loaded->plugin->close(&loaded->context);
    }
    if (loaded->module) {
        (void)dlclose(loaded->module);
    }
    free(loaded);
}
