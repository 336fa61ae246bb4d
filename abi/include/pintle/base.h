/* Types that every other header uses. */
#ifndef PINTLE_BASE_H
#define PINTLE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A host runs on any plugin of its own major version whose minor version is at least its own. */
#define PT_ABI_MAJOR 1U
#define PT_ABI_MINOR 0U
#define PT_ABI_VERSION ((PT_ABI_MAJOR << 16U) | PT_ABI_MINOR)

/* A call that fails changes nothing and leaves a message: see pt_core_api.last_error. */
typedef int32_t pt_result;
enum {
    PT_OK = 0,
    PT_ERROR_ARGUMENT = 1, /* null, out of range or not finite */
    PT_ERROR_HANDLE = 2,   /* null, stale, of the wrong kind or of another world */
    PT_ERROR_MEMORY = 3,   /* the allocator gave NULL */
    PT_ERROR_LIMIT = 4,    /* past a stated limit */
    PT_ERROR_STATE = 5,    /* not allowed now, for example from inside a callback */
    PT_ERROR_VERSION = 6,  /* the plugin is too old, or of another major version */
    PT_ERROR_FORMAT = 7,   /* damaged or foreign bytes */
    PT_ERROR_SYSTEM = 8    /* a file, library or thread is unavailable */
};

/* Holds a kind, an owner's tag, a slot and a generation, so a stale or foreign handle is an error
 * and never another object. 0 is null. */
typedef uint64_t pt_handle;
typedef pt_handle pt_world;
typedef pt_handle pt_body;
typedef pt_handle pt_joint;
typedef pt_handle pt_pair;
typedef pt_handle pt_contact;
typedef pt_handle pt_geometry;

/* The first argument of every call. The loader owns it, so its address outlives a hot swap. */
typedef struct pt_context {
    void *state; /* The plugin's; hosts leave it alone. */
} pt_context;

/* Quaternions are x y z w. Any that is not near zero is accepted, and normalised. */
typedef struct pt_pose {
    float position[3];
    float rotation[4];
} pt_pose;

#endif
