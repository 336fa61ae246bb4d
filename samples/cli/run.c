#include "run.h"

#include <malloc.h>
#include <unistd.h>

static int step(run *state, uint64_t tick)
{
    CLI_TRY(inputs_apply(state->library, &state->inputs, tick));
    pt_frame frame;
    const double start = cli_seconds();
    const pt_result result = pt_scene_step(state->scene, &frame);
    state->step_seconds += cli_seconds() - start;
    CLI_TRY(cli_scene_status(state->scene, result));
    for (uint32_t i = 0; i < frame.message_count; ++i) {
        if (!PT_LIST_APPEND(state->messages, frame.messages[i])) {
            return cli_fail(STATUS_FAILED, "out of memory");
        }
    }
    return tick % state->options.trace_every == 0 ? trace_actors(&state->trace, state->library) : 0;
}

static int step_all(run *state)
{
    const bool on_terminal = isatty(STDERR_FILENO);
    const uint32_t steps = state->options.steps;
    double next_progress = 0.5;
    int width = 0;
    int status = 0;
    for (uint64_t done = 1; done <= steps && !status; ++done) {
        status = step(state, done);
        if (on_terminal && state->step_seconds > next_progress) {
            next_progress = state->step_seconds + 0.2;
            width = fprintf(stderr, "\rstep %u of %u, %.0f s left   ", (unsigned)done, steps,
                            state->step_seconds / (double)done * (double)(steps - done));
        }
    }
    if (width) {
        (void)fprintf(stderr, "\r%*s\r", width, "");
    }
    return status;
}

static int load_and_run(run *state)
{
    const run_options *options = &state->options;
    CLI_TRY(cli_status(state->library, pt_scene_create(state->library, NULL, &state->scene)));
    CLI_TRY(cli_scene_status(state->scene, pt_scene_load(state->scene, options->scene)));
    CLI_TRY(inputs_load(state->library, options->inputs, state->scene, &state->inputs));
#ifdef __GLIBC__
    /* A parsed file takes more memory than its world, and glibc keeps small blocks unless told. */
    malloc_trim(0);
#endif
    CLI_TRY(trace_open(&state->trace, options->trace, state->scene));
    return step_all(state);
}

int command_run(int argc, char **argv)
{
    run state = {.options = {.steps = 600, .trace_every = 1}};
    run_options *given = &state.options;
    const cli_option options[] = {
        {"steps", "N", "how many steps (default: 600)", .count = &given->steps, .maximum = UINT32_MAX},
        {"inputs", "FILE", "push actors at the ticks that FILE lists", .text = &given->inputs},
        {"trace", "FILE", "write 13 floats for each actor after each step", .text = &given->trace},
        {"trace-every", "N", "trace only every Nth step", .count = &given->trace_every, .minimum = 1,
         .maximum = UINT32_MAX},
        {"json", NULL, "print the result as one line of JSON", .flag = &given->json},
        {0},
    };
    const cli_usage usage = {"SCENE", "Steps a scene file at 60 Hz and says what happened.", options, 1, 1};
    cli_plugin plugin;
    const int first = cli_parse(argc, argv, &usage, &plugin);
    given->scene = argv[first];
    state.library = cli_load(&plugin);
    if (!state.library) {
        return STATUS_BAD_INPUT;
    }
    int status = load_and_run(&state);
    const int closed = trace_close(&state.trace);
    status = status ? status : closed ? closed : run_summarize(&state);
    free(state.inputs.items);
    free(state.messages.items);
    pt_scene_destroy(state.scene);
    pt_unload(state.library);
    return status;
}
