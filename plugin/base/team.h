/* Parallel loops. One thread leads and runs the serial code; the others help with its loops. The
 * host's job system is entered once for all of them, and the leader can finish every loop alone. */
#ifndef PT_BASE_TEAM_H
#define PT_BASE_TEAM_H

#include "base/runtime.h"

typedef struct pt_team pt_team;

/* Handles items `begin` to `end`. `worker` is below the runtime's thread count, and no two calls
 * at one time share it. */
typedef void pt_loop_body(void *data, uint32_t begin, uint32_t end, uint32_t worker);

/* Runs `lead` in the default floating-point mode, with helpers if `parallel`. Its team is NULL
 * when it has none. */
void pt_team_run(const pt_runtime *runtime, bool parallel, void (*lead)(pt_team *team, void *data), void *data);

void pt_team_share(pt_team *team, uint32_t count, uint32_t grain, pt_loop_body *body, void *data);

/* Covers 0 to `count` in pieces that start at multiples of `grain`, and returns when all are done.
 * Only the leader calls it. */
static inline void pt_team_for(pt_team *team, uint32_t count, uint32_t grain, pt_loop_body *body, void *data)
{
    if (team && count > grain) {
        pt_team_share(team, count, grain, body, data);
    } else if (count > 0) {
        body(data, 0, count, 0);
    }
}

#endif
