/* `pintle ik`: solves a job's frames, and says how near and how fast. */
#include "cli.h"
#include "pintle/ik_job.h"
#include "trace.h"

#include <math.h>

typedef struct solving {
    const pt_library *pt;
    const pt_ik_job *job;
    uint32_t batch; /* Frames in a call. */
    trace trace;
    pt_bone_pose *poses;
    pt_ik_target *targets;
    float *errors;
    double seconds, error_sum;
    float largest_error;
    uint32_t worst_frame, worst_effector;
} solving;

static int record(solving *run, uint32_t first, uint32_t count)
{
    const pt_ik_job_info *info = pt_ik_job_describe(run->job);
    for (size_t i = 0; i < (size_t)count * info->effector_count; ++i) {
        run->error_sum += run->errors[i];
        if (run->errors[i] > run->largest_error) {
            run->largest_error = run->errors[i];
            run->worst_frame = first + (uint32_t)(i / info->effector_count);
            run->worst_effector = (uint32_t)(i % info->effector_count);
        }
    }
    for (size_t i = 0; i < (size_t)count * info->skeleton.bone_count; ++i) {
        CLI_TRY(trace_write(&run->trace, &run->poses[i], offsetof(pt_bone_pose, scale)));
    }
    return 0;
}

static int solve_frames(solving *run)
{
    const pt_library *pt = run->pt;
    const pt_ik_job_info *info = pt_ik_job_describe(run->job);
    for (uint32_t first = 0, count = 0; first < info->frame_count; first += count) {
        count = info->frame_count - first < run->batch ? info->frame_count - first : run->batch;
        for (size_t i = 0; i < count; ++i) {
            pt_ik_job_frame(run->job, first + (uint32_t)i, run->poses + i * info->skeleton.bone_count,
                            run->targets + i * info->effector_count);
        }
        const double start = cli_seconds();
        const pt_result result =
            run->batch == 1
                ? pt->ik.solve(pt->context, info->rig, run->poses, run->targets, run->poses, run->errors)
                : pt->ik.solve_batch(pt->context, info->rig, count, run->poses, run->targets, run->poses, run->errors);
        run->seconds += cli_seconds() - start;
        CLI_TRY(cli_status(pt, result));
        CLI_TRY(record(run, first, count));
    }
    return 0;
}

static void print_summary(const solving *run, bool json)
{
    const pt_ik_job_info *info = pt_ik_job_describe(run->job);
    const double solve_us = 1e6 * run->seconds / fmax(info->frame_count, 1);
    const double mean_error = run->error_sum / fmax((double)info->frame_count * info->effector_count, 1);
    if (json) {
        printf("{\"frames\": %u, \"solve_us\": %.4f, \"mean_error\": %.6g, \"max_error\": %.6g}\n", info->frame_count,
               solve_us, mean_error, (double)run->largest_error);
        return;
    }
    printf("frames: %u, bones: %u, effectors: %u\n%.2f us a frame\nmean error: %.3g\n", info->frame_count,
           info->skeleton.bone_count, info->effector_count, solve_us, mean_error);
    if (run->largest_error > 0) {
        printf("largest error: %.3g, of %s in frame %u\n", (double)run->largest_error,
               info->bone_names[info->effector_bones[run->worst_effector]], run->worst_frame);
    }
}

static int run_job(solving *run, const char *trace_path, bool json)
{
    const pt_ik_job_info *info = pt_ik_job_describe(run->job);
    const size_t frames = run->batch < info->frame_count ? run->batch : info->frame_count;
    run->poses = calloc(frames * info->skeleton.bone_count + 1, sizeof *run->poses);
    run->targets = calloc(frames * info->effector_count + 1, sizeof *run->targets);
    run->errors = calloc(frames * info->effector_count + 1, sizeof *run->errors);
    int status = run->poses && run->targets && run->errors ? trace_open(&run->trace, trace_path, NULL)
                                                           : cli_fail(STATUS_FAILED, "out of memory");
    status = status ? status : solve_frames(run);
    const int closed = trace_close(&run->trace);
    if (!status && !closed) {
        print_summary(run, json);
    }
    free(run->poses);
    free(run->targets);
    free(run->errors);
    return status ? status : closed;
}

int command_ik(int argc, char **argv)
{
    solving run = {.batch = 1};
    const char *trace_path = NULL;
    bool json = false;
    const cli_option options[] = {
        {"trace", "FILE", "write each frame's bones: 7 floats of local position and rotation", .text = &trace_path},
        {"batch", "N", "solve N frames in each call, as a crowd (default: 1)", .count = &run.batch, .minimum = 1,
         .maximum = 1e6},
        {"json", NULL, "print the summary as one JSON object", .flag = &json},
        {0},
    };
    const cli_usage usage = {"JOB", "Solves each frame of an IK job.", options, 1, 1};
    cli_plugin plugin;
    const char *path = argv[cli_parse(argc, argv, &usage, &plugin)];
    pt_library *library = cli_load(&plugin);
    if (!library) {
        return STATUS_BAD_INPUT;
    }
    pt_ik_job *job = NULL;
    const pt_result loaded = pt_ik_job_load(library, path, &job);
    run.pt = library;
    run.job = job;
    const int status =
        loaded == PT_OK ? run_job(&run, trace_path, json) : cli_errors_status(pt_ik_job_errors(job), loaded);
    pt_ik_job_destroy(job);
    pt_unload(library);
    return status;
}
