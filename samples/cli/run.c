#include "run.h"

#include <malloc.h>
#include <unistd.h>

#define NO_TICK UINT32_MAX

static int between_steps(run *state, uint64_t tick)
{
    CLI_TRY(state->options.rollback ? run_remember(state, tick) : 0);
    CLI_TRY(state->options.swap_to && tick == state->options.swap_at ? run_swap(state) : 0);
    return state->options.rollback && tick > state->first_tick ? run_roll_back(state, tick) : 0;
}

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
    CLI_TRY(between_steps(state, tick));
    return tick % state->options.trace_every == 0 ? trace_actors(&state->trace, state->library) : 0;
}

static int step_all(run *state)
{
    const bool on_terminal = isatty(STDERR_FILENO);
    const uint32_t steps = state->options.steps;
    double next_progress = 0.5;
    int width = 0;
    int status = between_steps(state, state->first_tick);
    const double start = cli_seconds();
    for (uint64_t done = 1; done <= steps && !status; ++done) {
        status = step(state, state->first_tick + done);
        const double spent = on_terminal ? cli_seconds() - start : 0;
        if (spent > next_progress) {
            next_progress = spent + 0.2;
            width = fprintf(stderr, "\rstep %u of %u, %.0f s left   ", (unsigned)done, steps,
                            spent / (double)done * (double)(steps - done));
        }
    }
    if (width) {
        (void)fprintf(stderr, "\r%*s\r", width, "");
    }
    return status;
}

static int check_swap(const run *state)
{
    const run_options *options = &state->options;
    const unsigned long long first = state->first_tick, last = first + options->steps;
    if (!options->swap_to != (options->swap_at == NO_TICK)) {
        return cli_fail(STATUS_BAD_INPUT, "--swap-at and --swap-to go together");
    }
    return options->swap_to && (options->swap_at < first || options->swap_at > last)
               ? cli_fail(STATUS_BAD_INPUT, "--swap-at is %u, but this run goes from tick %llu to %llu",
                          options->swap_at, first, last)
               : 0;
}

static int load_and_run(run *state)
{
    const run_options *options = &state->options;
    CLI_TRY(cli_status(state->library, pt_scene_create(state->library, NULL, &state->scene)));
    CLI_TRY(cli_scene_status(state->scene, pt_scene_load(state->scene, options->scene)));
    CLI_TRY(inputs_load(state->library, options->inputs, state->scene, &state->inputs));
    CLI_TRY(options->load ? run_load(state) : 0);
    CLI_TRY(options->save ? run_check_save_path(options->save) : 0);
    CLI_TRY(check_swap(state));
#ifdef __GLIBC__
    /* A parsed file takes more memory than its world, and glibc keeps small blocks unless told. */
    malloc_trim(0);
#endif
    CLI_TRY(trace_open(&state->trace, options->trace, state->scene));
    CLI_TRY(step_all(state));
    return options->save ? run_save(state) : 0;
}

int command_run(int argc, char **argv)
{
    run state = {.options = {.steps = 600, .trace_every = 1, .swap_at = NO_TICK}};
    run_options *given = &state.options;
    const cli_option options[] = {
        {"steps", "N", "how many steps (default: 600)", .count = &given->steps, .maximum = UINT32_MAX},
        {"inputs", "FILE", "push actors at the ticks that FILE lists", .text = &given->inputs},
        {"trace", "FILE", "write 13 floats for each actor after each step", .text = &given->trace},
        {"trace-every", "N", "trace only every Nth step", .count = &given->trace_every, .minimum = 1,
         .maximum = UINT32_MAX},
        {"load", "FILE", "go on from a snapshot of this scene", .text = &given->load},
        {"save", "FILE", "write a snapshot after the last step", .text = &given->save},
        {"rollback", "K", "after each step, go back K ticks and replay them", .count = &given->rollback, .minimum = 1,
         .maximum = MOST_ROLLBACK},
        {"swap-at", "TICK", "swap the plugin after this tick", .count = &given->swap_at, .maximum = NO_TICK - 1},
        {"swap-to", "PATH", "the plugin to swap to", .text = &given->swap_to},
        {"json", NULL, "print the result as one line of JSON", .flag = &given->json},
        {0},
    };
    const cli_usage usage = {"SCENE", "Steps a scene file at 60 Hz and says what happened.", options, 1, 1};
    cli_plugin plugin;
    const int first = cli_parse(argc, argv, &usage, &plugin);
    given->scene = argv[first];
    plugin.swappable = given->swap_to;
    state.library = cli_load(&plugin);
    if (!state.library) {
        return STATUS_BAD_INPUT;
    }
    int status = load_and_run(&state);
    const int closed = trace_close(&state.trace);
    status = status ? status : closed ? closed : run_summarize(&state);
    free(state.inputs.items);
    free(state.messages.items);
    for (uint32_t i = 0; i <= given->rollback; ++i) {
        pt_scene_snapshot_destroy(state.history[i]);
    }
    pt_scene_destroy(state.scene);
    pt_unload(state.library);
    return status;
}
