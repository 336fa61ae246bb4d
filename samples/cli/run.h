/* The state of `pintle run`. */
#ifndef PINTLE_CLI_RUN_H
#define PINTLE_CLI_RUN_H

#include "inputs.h"
#include "trace.h"

typedef struct run_options {
    const char *scene, *trace, *inputs;
    uint32_t steps, trace_every;
    bool json;
} run_options;

typedef struct run {
    run_options options;
    pt_library *library;
    pt_scene *scene;
    input_list inputs;
    trace trace;
    double step_seconds; /* Of all the steps. */
    PT_LIST(pt_scene_message) messages;
} run;

/* Prints the readable summary, or the JSON one. Gives an exit status. */
int run_summarize(const run *state);

#endif
