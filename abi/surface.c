/* The plugin's one symbol leads to its tables through void pointers, which abidw cannot follow. So it reads
 * this file's debug information instead, built to keep every type of the public headers. */
#include "pintle/loader.h"

void pt_abi_surface(pt_library *library, pt_entry_function *entry);

void pt_abi_surface(pt_library *library, pt_entry_function *entry)
{
    (void)library, (void)entry;
}
