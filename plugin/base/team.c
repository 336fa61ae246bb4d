#include "base/team.h"

#include "base/math.h"
#include "base/spin.h"

#include <stdalign.h>
#include <stdatomic.h>

/* The pieces of a loop that one worker starts on: the next in the low half, the end in the high.
 * A worker gets the same part of every loop, so that its data stays in its own cache. */
typedef struct share {
    alignas(PT_CACHE_LINE) atomic_uint_fast64_t pieces;
} share;

struct pt_team {
    /* The current loop. A worker reads it only after claiming a piece, which keeps it current. */
    alignas(PT_CACHE_LINE) atomic_uint loop_number;
    atomic_bool finished;
    pt_loop_body *body;
    void *data;
    uint32_t count, grain;

    void (*lead)(pt_team *team, void *data);
    void *lead_data;
    uint32_t size;
    atomic_uint arrived;

    alignas(PT_CACHE_LINE) atomic_uint pieces_done;
    share shares[PT_MAX_THREADS];
};

/* The owner takes from the front and others from the back, so they meet only once. */
static bool claim(share *from, bool own, uint32_t *piece)
{
    uint_fast64_t pieces = atomic_load_explicit(&from->pieces, memory_order_relaxed);
    for (;;) {
        const uint32_t next = (uint32_t)pieces, end = (uint32_t)(pieces >> 32U);
        if (next >= end) {
            return false;
        }
        if (atomic_compare_exchange_weak(&from->pieces, &pieces, own ? pieces + 1 : pieces - (1ULL << 32U))) {
            *piece = own ? next : end - 1;
            return true;
        }
    }
}

static void take_pieces(pt_team *team, uint32_t worker)
{
    uint32_t done = 0;
    for (uint32_t i = 0; i < team->size; ++i) {
        share *from = &team->shares[(worker + i) % team->size];
        for (uint32_t piece = 0; claim(from, i == 0, &piece); ++done) {
            const uint32_t begin = piece * team->grain;
            team->body(team->data, begin, pt_min_u32(begin + team->grain, team->count), worker);
        }
    }
    if (done) {
        atomic_fetch_add_explicit(&team->pieces_done, done, memory_order_release);
    }
}

void pt_team_share(pt_team *team, uint32_t count, uint32_t grain, pt_loop_body *body, void *data)
{
    const uint64_t pieces = (count + grain - 1) / grain;
    team->body = body;
    team->data = data;
    team->count = count;
    team->grain = grain;
    atomic_store_explicit(&team->pieces_done, 0, memory_order_relaxed);
    for (uint32_t i = 0; i < team->size; ++i) {
        const uint64_t begin = (pieces * i + team->size - 1) / team->size;
        const uint64_t end = (pieces * (i + 1) + team->size - 1) / team->size;
        atomic_store_explicit(&team->shares[i].pieces, begin | end << 32U, memory_order_release);
    }
    const unsigned number = atomic_load_explicit(&team->loop_number, memory_order_relaxed);
    atomic_store_explicit(&team->loop_number, number + 1, memory_order_release);
    take_pieces(team, 0);
    for (uint32_t spins = 0; atomic_load_explicit(&team->pieces_done, memory_order_acquire) < pieces;) {
        pt_wait_briefly(&spins);
    }
}

static void help(pt_team *team, uint32_t worker)
{
    unsigned seen = 0;
    for (uint32_t spins = 0; !atomic_load_explicit(&team->finished, memory_order_acquire);) {
        const unsigned number = atomic_load_explicit(&team->loop_number, memory_order_acquire);
        if (number == seen) {
            pt_wait_briefly(&spins);
        } else {
            seen = number;
            spins = 0;
            take_pieces(team, worker);
        }
    }
}

/* The control register alone: fenv.h also saves the x87 unit, which costs a tenth of an IK solve. */
#if defined(__x86_64__)
#define DEFAULT_FLOAT_MODE 0x1f80U
#define get_float_mode() __builtin_ia32_stmxcsr()
#define set_float_mode(mode) __builtin_ia32_ldmxcsr(mode)
#else
#define DEFAULT_FLOAT_MODE 0U
#define get_float_mode() \
    ({ \
        uint64_t fpcr; \
        __asm__ volatile("mrs %0, fpcr" : "=r"(fpcr)); \
        (uint32_t) fpcr; \
    })
#define set_float_mode(mode) __asm__ volatile("msr fpcr, %0" : : "r"((uint64_t)(mode)))
#endif

static void join(void *data)
{
    pt_team *team = data;
    /* A host may round another way or flush small numbers to zero; results must not follow it. */
    const uint32_t host_mode = get_float_mode();
    set_float_mode(DEFAULT_FLOAT_MODE);
    const uint32_t worker = atomic_fetch_add(&team->arrived, 1);
    if (worker == 0) {
        team->lead(team->size > 1 ? team : NULL, team->lead_data);
        atomic_store_explicit(&team->finished, true, memory_order_release);
    } else if (worker < team->size) {
        help(team, worker);
    }
    set_float_mode(host_mode);
}

void pt_team_run(const pt_runtime *runtime, bool parallel, void (*lead)(pt_team *team, void *data), void *data)
{
    pt_team team;
    team.lead = lead;
    team.lead_data = data;
    team.size = parallel ? runtime->threads : 1;
    atomic_init(&team.arrived, 0);
    atomic_init(&team.loop_number, 0);
    atomic_init(&team.finished, false);
    atomic_init(&team.pieces_done, 0);
    for (uint32_t i = 0; i < team.size; ++i) {
        atomic_init(&team.shares[i].pieces, 0);
    }
    if (team.size > 1) {
        runtime->jobs.run(runtime->jobs.user, join, &team, team.size);
    } else {
        join(&team);
    }
}
