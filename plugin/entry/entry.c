/* The exported symbol, and the core table. */
#include "entry/transfer.h"

#include <stdio.h>
#include <string.h>

static const char *last_error(pt_context *context)
{
    return context && context->state ? pt_context_last_error(context->state) : "context is null";
}

static pt_result describe_plugin(pt_context *context, pt_plugin_info *info)
{
    PT_CALL(context);
    const pt_runtime *runtime = &call->context->runtime;
    const pt_plugin_info ours = {sizeof ours, PT_ABI_VERSION, runtime->lanes, runtime->threads, PT_VERSION};
    return pt_struct_export("info", info, &ours, sizeof ours, &call->error);
}

const pt_core_api pt_core_table = {sizeof pt_core_table, last_error, describe_plugin};

static const void *find_table(const char *name, uint32_t revision)
{
#define MATCH_TABLE(member, PREFIX) \
    if (name && strcmp(name, PREFIX##_API) == 0 && revision == PREFIX##_REVISION) { \
        return &pt_##member##_table; \
    }
    PT_EACH_TABLE(MATCH_TABLE)
#undef MATCH_TABLE
    return NULL;
}

static pt_result fill_context(pt_context *context, const pt_host *host, pt_error *error)
{
    if (!context) {
        return pt_fail(error, PT_ERROR_ARGUMENT, "context is null");
    }
    pt_host complete = {.struct_size = sizeof complete};
    if (host) {
        PT_TRY(pt_struct_import("host", host, &complete, sizeof complete, error));
    }
    pt_context_state *state = NULL;
    PT_TRY(pt_context_open(&complete, &state, error));
    context->state = state;
    return PT_OK;
}

static pt_result open_context(pt_context *context, const pt_host *host, char *message, size_t message_size)
{
    pt_error error;
    const pt_result result = fill_context(context, host, &error);
    if (result != PT_OK && message) {
        (void)snprintf(message, message_size, "%s", error.message);
    }
    return result;
}

static void close_context(pt_context *context)
{
    if (context && context->state) {
        pt_context_close(context->state);
        context->state = NULL;
    }
}

__attribute__((visibility("default"))) pt_entry_function pintle_entry;

const pt_plugin *pintle_entry(uint32_t host_abi_version, uint32_t *plugin_abi_version)
{
    static const pt_plugin plugin = {sizeof plugin, PT_ABI_VERSION, PT_VERSION,   find_table,
                                     open_context,  close_context,  pt_hand_over, pt_take_over};
    if (plugin_abi_version) {
        *plugin_abi_version = PT_ABI_VERSION;
    }
    return host_abi_version >> 16U == PT_ABI_MAJOR && host_abi_version <= PT_ABI_VERSION ? &plugin : NULL;
}
