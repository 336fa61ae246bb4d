/* What a context lends every object: memory, threads and the lane width. */
#ifndef PT_BASE_RUNTIME_H
#define PT_BASE_RUNTIME_H

#include "base/error.h"
#include "base/memory.h"

typedef struct pt_thread_pool pt_thread_pool;

typedef struct pt_runtime {
    pt_allocator allocator;
    pt_job_system jobs;
    pt_thread_pool *pool; /* Behind `jobs`, when the host gave none. */
    uint32_t threads;
    uint32_t lanes;    /* The widest to use. */
    bool lanes_forced; /* Small work must use that width too. */
    _Atomic(uint64_t) numbers_given;
} pt_runtime;

/* `host` is complete: zeroed where the host's own struct ends. */
pt_result pt_runtime_open(pt_runtime *runtime, const pt_host *host, pt_error *error);
void pt_runtime_close(pt_runtime *runtime);
/* Never 0, and never the same twice. Safe on any thread. */
uint64_t pt_runtime_unique_number(const pt_runtime *runtime);

#endif
