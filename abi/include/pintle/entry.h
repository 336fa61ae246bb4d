/* The one exported symbol, and the context. Hosts reach these through loader.h. */
#ifndef PINTLE_ENTRY_H
#define PINTLE_ENTRY_H

#include "host.h"

typedef struct pt_plugin {
    uint32_t struct_size;
    uint32_t abi_version;
    const char *version;

    /* A function table, which starts with its size, or NULL if this plugin has no such revision. */
    const void *(*find_table)(const char *name, uint32_t revision);
    /* Fills in `context`. On failure the cause is in `message`. `host` may be NULL. */
    pt_result (*open)(pt_context *context, const pt_host *host, char *message, size_t message_size);
    /* Destroys every object that the context still holds. */
    void (*close)(pt_context *context);

    /* A hot swap. The first writes every object, as pt_snapshot_api.serialize writes one world. The second
     * makes them again under their handles, in a context just opened; if it fails, close that context. */
    pt_result (*hand_over)(pt_context *context, void *bytes, size_t capacity, size_t *size);
    pt_result (*take_over)(pt_context *context, const void *bytes, size_t size);
} pt_plugin;

/* Gives NULL if the plugin cannot serve a host built for `host_abi_version`. Either way it writes
 * its own version to `plugin_abi_version`. */
#define PT_ENTRY_SYMBOL "pintle_entry"
typedef const pt_plugin *pt_entry_function(uint32_t host_abi_version, uint32_t *plugin_abi_version);

typedef struct pt_plugin_info {
    uint32_t struct_size;
    uint32_t abi_version;
    uint32_t lanes; /* The widest in use. */
    uint32_t threads;
    char version[32];
} pt_plugin_info;

#define PT_CORE_API "pintle.core"
#define PT_CORE_REVISION 1U
typedef struct pt_core_api {
    uint32_t struct_size;

    /* Why this thread's last failed call failed. Valid until its next failure or a hot swap. */
    const char *(*last_error)(pt_context *context);
    pt_result (*info)(pt_context *context, pt_plugin_info *info);
} pt_core_api;

#endif
