/* An IK job file: a skeleton with named bones, a rig's settings, and frames to solve. */
#ifndef PINTLE_IK_JOB_H
#define PINTLE_IK_JOB_H

#include "pintle/loader.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pt_ik_job pt_ik_job;

/* Its pointers last as long as the job. */
typedef struct pt_ik_job_info {
    pt_rig rig;
    pt_skeleton skeleton;
    const char *const *bone_names;
    const uint32_t *effector_bones;
    uint32_t effector_count, frame_count;
} pt_ik_job_info;

/* Unless memory runs out it gives a job even on failure, to ask for the errors and to destroy. */
pt_result pt_ik_job_load(const pt_library *library, const char *path, pt_ik_job **job);
/* Destroys its rig too. Accepts NULL. */
void pt_ik_job_destroy(pt_ik_job *job);
/* Every problem of the file, one a line. Accepts NULL. */
const char *pt_ik_job_errors(const pt_ik_job *job);

const pt_ik_job_info *pt_ik_job_describe(const pt_ik_job *job);
/* The bone of that name, or PT_NO_BONE. */
uint32_t pt_ik_job_find_bone(const pt_ik_job *job, const char *name);
/* For a frame below frame_count: writes a pose for each bone and a target for each effector. */
void pt_ik_job_frame(const pt_ik_job *job, uint32_t frame, pt_bone_pose *input, pt_ik_target *targets);

#ifdef __cplusplus
}
#endif

#endif
