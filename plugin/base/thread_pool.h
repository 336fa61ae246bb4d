/* The default job system. Its threads start with the first job. */
#ifndef PT_BASE_THREAD_POOL_H
#define PT_BASE_THREAD_POOL_H

#include "base/runtime.h"

pt_thread_pool *pt_thread_pool_create(const pt_allocator *allocator);
void pt_thread_pool_destroy(const pt_allocator *allocator, pt_thread_pool *pool);

/* A pt_job_system.run for a team's job, of which one call is enough to finish the work: calls that
 * have not started by the time the caller's own ends are dropped. */
void pt_thread_pool_run(void *user, void (*job)(void *data), void *data, uint32_t count);

#endif
