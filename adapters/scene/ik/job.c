#include "ik/job.h"

#include <string.h>

static void release(pt_ik_job *job)
{
    if (job->info.rig) {
        job->library->ik.destroy(job->library->context, job->info.rig);
    }
    for (uint32_t i = 0; i < job->names.count; ++i) {
        free(job->names.items[i]);
    }
    free(job->names.items);
    pt_index_free(&job->by_name);
    free(job->parents.items);
    free(job->effector_bones.items);
    free(job->reference.items);
    free(job->frames.items);
    free(job->own_targets.items);
    free(job->targets.items);
    free(job->rotations.items);
    pt_report_clear(&job->report);
}

void pt_ik_job_check(const pt_library *library, pt_report *report, const cJSON *root)
{
    pt_ik_job job = {.library = library};
    pt_ik_job_read(&job, report, root);
    release(&job);
}

pt_result pt_ik_job_load(const pt_library *library, const char *path, pt_ik_job **job)
{
    *job = calloc(1, sizeof **job);
    if (!*job) {
        return PT_ERROR_MEMORY;
    }
    (*job)->library = library;
    size_t bytes = 0;
    cJSON *root = pt_json_load(&(*job)->report, path, &bytes);
    if (root) {
        pt_ik_job_read(*job, &(*job)->report, root);
    }
    cJSON_Delete(root);
    return (*job)->report.result;
}

void pt_ik_job_destroy(pt_ik_job *job)
{
    if (job) {
        release(job);
        free(job);
    }
}

const char *pt_ik_job_errors(const pt_ik_job *job)
{
    return job ? pt_report_text(&job->report) : "out of memory";
}

const pt_ik_job_info *pt_ik_job_describe(const pt_ik_job *job)
{
    return &job->info;
}

uint32_t pt_ik_job_find_bone(const pt_ik_job *job, const char *name)
{
    const uint32_t hash = pt_hash_text(name);
    for (uint32_t cursor = 0, found = 0; (found = pt_index_next(&job->by_name, hash, &cursor)) != 0;) {
        if (strcmp(job->names.items[found - 1], name) == 0) {
            return found - 1;
        }
    }
    return PT_NO_BONE;
}

void pt_ik_job_frame(const pt_ik_job *job, uint32_t frame, pt_bone_pose *input, pt_ik_target *targets)
{
    const pt_ik_frame at = job->frames.items[frame];
    for (uint32_t bone = 0; bone < job->reference.count; ++bone) {
        input[bone] = job->reference.items[bone];
        if (at.rotations != UINT32_MAX) {
            memcpy(input[bone].rotation, &job->rotations.items[at.rotations + bone], sizeof input->rotation);
        }
    }
    for (uint32_t i = 0; i < job->own_targets.count; ++i) {
        targets[i] = at.targets == UINT32_MAX ? job->own_targets.items[i] : job->targets.items[at.targets + i];
    }
}
