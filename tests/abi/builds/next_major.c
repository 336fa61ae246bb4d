/* A plugin of the next major version, which serves no host of this one. */
#include "pintle/entry.h"

pt_entry_function pintle_entry;

const pt_plugin *pintle_entry(uint32_t host_abi_version, uint32_t *plugin_abi_version)
{
    (void)host_abi_version;
    *plugin_abi_version = (PT_ABI_MAJOR + 1) << 16U;
    return NULL;
}
