/* What a host may lend the plugin: memory and threads. */
#ifndef PINTLE_HOST_H
#define PINTLE_HOST_H

#include "base.h"

/* Both functions may be called from any thread that is inside a Pintle call. */
typedef struct pt_allocator {
    /* Gives `size` bytes, a multiple of `alignment`, or NULL. */
    void *(*allocate)(void *user, size_t size, size_t alignment);
    void (*release)(void *user, void *memory, size_t size);
    void *user;
} pt_allocator;

typedef struct pt_job_system {
    /* Calls job(data) `count` times and returns when all have. The calls may run on any threads,
     * together or in turn: none waits for one that has not started. A job, like a step or a query,
     * needs 256 KiB of stack. */
    void (*run)(void *user, void (*job)(void *data), void *data, uint32_t count);
    void *user;
} pt_job_system;

#define PT_MAX_THREADS 64U

/* Zeroed fields are the defaults. */
typedef struct pt_host {
    uint32_t struct_size;
    /* The most threads that one call uses, the caller's included. 0: the processor's, at most 8. */
    uint32_t threads;
    /* 4, 8 or 16 forces a lane width. 0: the widest that the processor has and the work fills. */
    uint32_t lanes;
    pt_allocator allocator; /* Default: the C library's. */
    pt_job_system jobs;     /* Default: a pool of the plugin's, started when work first needs it. */
} pt_host;

#endif
