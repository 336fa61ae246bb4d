/* A plugin's file, mapped into this process. */
#ifndef PT_LOADER_MODULE_H
#define PT_LOADER_MODULE_H

#include "pintle/loader.h"

typedef struct pt_module {
    void *handle;
    int copy; /* A descriptor that is open while `handle` is, or -1. */
} pt_module;

pt_result pt_module_open(pt_module *module, const char *path, pt_message *message);
/* Maps a private copy of the file, which may then be overwritten or replaced, and opened again. */
pt_result pt_module_open_copy(pt_module *module, const char *path, pt_message *message);
void pt_module_close(pt_module *module);

/* Writes the message and gives `code` back. */
__attribute__((format(printf, 2, 3))) void pt_message_print(pt_message *message, const char *format, ...);
#define pt_refuse(message, code, ...) (pt_message_print((message), __VA_ARGS__), (pt_result)(code))

#endif
