/* The state of `pintle run`. */
#ifndef PINTLE_CLI_RUN_H
#define PINTLE_CLI_RUN_H

#include "inputs.h"
#include "trace.h"

typedef struct run_options {
    const char *scene, *trace, *inputs, *save, *load, *swap_to;
    uint32_t steps, trace_every, rollback, swap_at;
    bool json;
} run_options;

#define MOST_ROLLBACK 600

typedef struct stopwatch {
    double seconds;
    uint64_t count;
} stopwatch;

typedef struct run {
    run_options options;
    pt_library *library;
    pt_scene *scene;
    input_list inputs;
    trace trace;
    double step_seconds; /* Of all the steps. */
    PT_LIST(pt_scene_message) messages;
    uint64_t first_tick; /* The world's, before the first step. */
    pt_scene_snapshot *history[MOST_ROLLBACK + 1];
    pt_snapshot latest;
    stopwatch saves, restores;
} run;

/* In run_snapshots.c. Each gives an exit status. */
int run_load(run *state);
int run_check_save_path(const char *path);
int run_save(const run *state);
/* Saves the scene as it is after this tick, into the history. */
int run_remember(run *state, uint64_t tick);
int run_roll_back(run *state, uint64_t tick);
int run_swap(const run *state);

/* Prints the readable summary, or the JSON one. Gives an exit status. */
int run_summarize(const run *state);

#endif
