#include "base/runtime.h"

#include "base/math.h"
#include "base/processor.h"
#include "base/thread_pool.h"

#include <stdatomic.h>

enum { MOST_DEFAULT_THREADS = 8 };

static pt_result check_host(const pt_host *host, pt_error *error)
{
    if (host->threads > PT_MAX_THREADS) {
        return pt_fail(error, PT_ERROR_ARGUMENT, "threads is %u; the most is %u", host->threads, PT_MAX_THREADS);
    }
    if (host->lanes != 0 && host->lanes != 4 && host->lanes != 8 && host->lanes != 16) {
        return pt_fail(error, PT_ERROR_ARGUMENT, "lanes is %u; it must be 4, 8 or 16", host->lanes);
    }
    if (host->lanes > pt_widest_lanes()) {
        return pt_fail(error, PT_ERROR_ARGUMENT, "lanes is %u, but this processor has only %u", host->lanes,
                       pt_widest_lanes());
    }
    if (!host->allocator.allocate != !host->allocator.release) {
        return pt_fail(error, PT_ERROR_ARGUMENT, "allocator needs both allocate and release");
    }
    return PT_OK;
}

pt_result pt_runtime_open(pt_runtime *runtime, const pt_host *host, pt_error *error)
{
    PT_TRY(check_host(host, error));
    *runtime = (pt_runtime){
        .allocator = host->allocator.allocate ? host->allocator : pt_system_allocator,
        .jobs = host->jobs,
        .threads = host->threads ? host->threads : pt_min_u32(pt_processor_count(), MOST_DEFAULT_THREADS),
        .lanes = host->lanes ? host->lanes : pt_widest_lanes(),
        .lanes_forced = host->lanes != 0,
    };
    if (!runtime->jobs.run && runtime->threads > 1) {
        runtime->pool = pt_thread_pool_create(&runtime->allocator);
        if (!runtime->pool) {
            return pt_fail_memory(error);
        }
        runtime->jobs = (pt_job_system){pt_thread_pool_run, runtime->pool};
    }
    return PT_OK;
}

void pt_runtime_close(pt_runtime *runtime)
{
    if (runtime->pool) {
        pt_thread_pool_destroy(&runtime->allocator, runtime->pool);
    }
}

uint64_t pt_runtime_unique_number(const pt_runtime *runtime)
{
    return atomic_fetch_add_explicit(&((pt_runtime *)runtime)->numbers_given, 1, memory_order_relaxed) + 1;
}
