#include "module.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

/* One build of the plugin, with a context. */
typedef struct instance {
    pt_library library; /* First, so the host's pointer is this one. */
    pt_context context;
    const pt_plugin *plugin;
    pt_module module;
    pt_host host;
} instance;

typedef pt_result module_opener(pt_module *module, const char *path, pt_message *message);

static bool copy_table(const pt_plugin *plugin, const char *name, uint32_t revision, void *table, size_t size)
{
    const uint32_t *found = plugin->find_table(name, revision);
    if (!found || *found < size) {
        return false;
    }
    memcpy(table, found, size);
    return true;
}

static pt_result bind_tables(instance *loaded, const char *path, pt_message *message)
{
    pt_library *library = &loaded->library;
#define BIND_TABLE(member, PREFIX) \
    if (!copy_table(loaded->plugin, PREFIX##_API, PREFIX##_REVISION, &library->member, sizeof library->member)) { \
        return pt_refuse(message, PT_ERROR_VERSION, "%s lacks revision %u of table %s, or some of its calls", path, \
                         PREFIX##_REVISION, PREFIX##_API); \
    }
    PT_EACH_TABLE(BIND_TABLE)
#undef BIND_TABLE
    return PT_OK;
}

static pt_result find_plugin(instance *loaded, const char *path, pt_message *message)
{
    void *symbol = dlsym(loaded->module.handle, PT_ENTRY_SYMBOL);
    if (!symbol) {
        return pt_refuse(message, PT_ERROR_FORMAT, "%s is not a Pintle plugin: it has no %s", path, PT_ENTRY_SYMBOL);
    }
    pt_entry_function *entry = NULL;
    memcpy(&entry, &symbol, sizeof entry);
    uint32_t version = 0;
    loaded->plugin = entry(PT_ABI_VERSION, &version);
    if (!loaded->plugin) {
        return pt_refuse(message, PT_ERROR_VERSION, "%s has ABI %u.%u, but this host needs %u.%u or a later %u.x", path,
                         version >> 16U, version & 0xffffU, PT_ABI_MAJOR, PT_ABI_MINOR, PT_ABI_MAJOR);
    }
    return bind_tables(loaded, path, message);
}

static void stop(instance *loaded)
{
    if (loaded->context.state) {
        loaded->plugin->close(&loaded->context);
    }
    pt_module_close(&loaded->module);
}

/* Whatever the result, the instance is to be stopped in the end. */
static pt_result start(instance *loaded, module_opener *open_module, const char *path, const pt_host *host,
                       pt_message *message)
{
    pt_result result = open_module(&loaded->module, path, message);
    result = result == PT_OK ? find_plugin(loaded, path, message) : result;
    result =
        result == PT_OK ? loaded->plugin->open(&loaded->context, host, message->text, sizeof message->text) : result;
    if (result == PT_OK && host) {
        memcpy(&loaded->host, host, host->struct_size < sizeof *host ? host->struct_size : sizeof *host);
    }
    loaded->host.struct_size = sizeof loaded->host;
    return result;
}

static pt_result load(module_opener *open_module, const char *path, const pt_host *host, pt_library **library,
                      pt_message *message)
{
    pt_message unread;
    message = message ? message : &unread;
    if (!path || !library) {
        return pt_refuse(message, PT_ERROR_ARGUMENT, "%s is null", path ? "library" : "path");
    }
    instance *loaded = calloc(1, sizeof *loaded);
    if (!loaded) {
        return pt_refuse(message, PT_ERROR_MEMORY, "out of memory");
    }
    loaded->library.context = &loaded->context;
    const pt_result result = start(loaded, open_module, path, host, message);
    if (result == PT_OK) {
        *library = &loaded->library;
    } else {
        pt_unload(&loaded->library);
    }
    return result;
}

pt_result pt_load(const char *path, const pt_host *host, pt_library **library, pt_message *message)
{
    return load(pt_module_open_copy, path, host, library, message);
}

pt_result pt_load_in_place(const char *path, const pt_host *host, pt_library **library, pt_message *message)
{
    return load(pt_module_open, path, host, library, message);
}

void pt_unload(pt_library *library)
{
    if (library) {
        stop((instance *)library);
        free(library);
    }
}

static pt_result move_objects(instance *from, instance *to, const char *path, pt_message *message)
{
    size_t size = 0;
    pt_result result = from->plugin->hand_over(&from->context, NULL, 0, &size);
    void *bytes = result == PT_OK ? malloc(size) : NULL;
    if (result == PT_OK && !bytes) {
        return pt_refuse(message, PT_ERROR_MEMORY, "out of memory");
    }
    result = result == PT_OK ? from->plugin->hand_over(&from->context, bytes, size, &size) : result;
    if (result != PT_OK) {
        pt_message_print(message, "the running plugin cannot hand over: %s",
                         from->library.core.last_error(&from->context));
    } else if ((result = to->plugin->take_over(&to->context, bytes, size)) != PT_OK) {
        pt_message_print(message, "%s cannot take over: %s", path, to->library.core.last_error(&to->context));
    }
    free(bytes);
    return result;
}

pt_result pt_swap(pt_library *library, const char *path, pt_message *message)
{
    pt_message unread;
    message = message ? message : &unread;
    if (!library || !path) {
        return pt_refuse(message, PT_ERROR_ARGUMENT, "%s is null", path ? "library" : "path");
    }
    instance *running = (instance *)library, next = {.library.context = library->context};
    pt_result result = start(&next, pt_module_open_copy, path, &running->host, message);
    result = result == PT_OK ? move_objects(running, &next, path, message) : result;
    if (result == PT_OK) {
        stop(running);
        *running = next;
    } else {
        stop(&next);
    }
    return result;
}
