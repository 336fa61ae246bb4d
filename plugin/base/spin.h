/* Waiting for another thread that is expected within microseconds. */
#ifndef PT_BASE_SPIN_H
#define PT_BASE_SPIN_H

#include <sched.h>
#include <stdint.h>

static inline void pt_pause(void)
{
#if defined(__x86_64__)
    __builtin_ia32_pause();
#else
    __asm__ volatile("yield");
#endif
}

/* After a while it gives up the core, in case the awaited thread needs it. */
static inline void pt_wait_briefly(uint32_t *spins)
{
    if (++*spins < 1000) {
        pt_pause();
    } else {
        sched_yield();
    }
}

#endif
