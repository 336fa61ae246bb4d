#include "base/thread_pool.h"

#include "base/spin.h"

#include <pthread.h>
#include <stdatomic.h>

/* About 50 microseconds: steps that come back to back find the workers still awake. */
enum { SPINS_BEFORE_SLEEP = 2000 };

struct pt_thread_pool {
    pthread_mutex_t mutex;
    pthread_cond_t wake;
    pthread_t threads[PT_MAX_THREADS];
    uint32_t thread_count;
    void (*job)(void *data);
    void *data;
    atomic_uint unclaimed, running;
    atomic_bool busy, closing;
};

static bool has_work(pt_thread_pool *pool)
{
    return atomic_load(&pool->unclaimed) > 0 || atomic_load(&pool->closing);
}

static void await_work(pt_thread_pool *pool)
{
    for (int spin = 0; spin < SPINS_BEFORE_SLEEP; ++spin) {
        if (has_work(pool)) {
            return;
        }
        pt_pause();
    }
    pthread_mutex_lock(&pool->mutex);
    while (!has_work(pool)) {
        pthread_cond_wait(&pool->wake, &pool->mutex);
    }
    pthread_mutex_unlock(&pool->mutex);
}

static void *work(void *argument)
{
    pt_thread_pool *pool = argument;
    while (!atomic_load(&pool->closing)) {
        await_work(pool);
        /* Counted before the claim, so the caller cannot miss a call that is about to start. */
        atomic_fetch_add(&pool->running, 1);
        unsigned unclaimed = atomic_load(&pool->unclaimed);
        if (unclaimed > 0 && atomic_compare_exchange_strong(&pool->unclaimed, &unclaimed, unclaimed - 1)) {
            pool->job(pool->data);
        }
        atomic_fetch_sub(&pool->running, 1);
    }
    return NULL;
}

static void wake_workers(pt_thread_pool *pool)
{
    pthread_mutex_lock(&pool->mutex);
    pthread_cond_broadcast(&pool->wake);
    pthread_mutex_unlock(&pool->mutex);
}

pt_thread_pool *pt_thread_pool_create(const pt_allocator *allocator)
{
    pt_thread_pool *pool = pt_allocate_zeroed(allocator, sizeof *pool);
    if (pool) {
        pthread_mutex_init(&pool->mutex, NULL);
        pthread_cond_init(&pool->wake, NULL);
    }
    return pool;
}

void pt_thread_pool_destroy(const pt_allocator *allocator, pt_thread_pool *pool)
{
    atomic_store(&pool->closing, true);
    wake_workers(pool);
    for (uint32_t i = 0; i < pool->thread_count; ++i) {
        pthread_join(pool->threads[i], NULL);
    }
    pthread_cond_destroy(&pool->wake);
    pthread_mutex_destroy(&pool->mutex);
    pt_release(allocator, pool, sizeof *pool);
}

void pt_thread_pool_run(void *user, void (*job)(void *data), void *data, uint32_t count)
{
    pt_thread_pool *pool = user;
    /* Another world has the pool: this one runs on its own thread. */
    if (atomic_exchange(&pool->busy, true)) {
        job(data);
        return;
    }
    while (pool->thread_count + 1 < count &&
           pthread_create(&pool->threads[pool->thread_count], NULL, work, pool) == 0) {
        ++pool->thread_count;
    }
    pool->job = job;
    pool->data = data;
    atomic_store(&pool->unclaimed, count - 1);
    wake_workers(pool);
    job(data);
    atomic_store(&pool->unclaimed, 0);
    for (uint32_t spins = 0; atomic_load(&pool->running) > 0;) {
        pt_wait_briefly(&spins);
    }
    atomic_store(&pool->busy, false);
}
