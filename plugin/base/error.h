/* A failure on its way to the boundary, which publishes the message. */
#ifndef PT_BASE_ERROR_H
#define PT_BASE_ERROR_H

#include "pintle/base.h"

typedef struct pt_error {
    char message[256];
} pt_error;

/* Writes the message and gives `code` back, for `return pt_fail(...)`. */
__attribute__((format(printf, 2, 3), cold)) void pt_describe_failure(pt_error *error, const char *format, ...);
#define pt_fail(error, code, ...) (pt_describe_failure((error), __VA_ARGS__), (pt_result)(code))
#define pt_fail_memory(error) pt_fail((error), PT_ERROR_MEMORY, "out of memory")

#define PT_TRY(call) \
    do { \
        const pt_result tried = (call); \
        if (tried != PT_OK) { \
            return tried; \
        } \
    } while (0)

#endif
