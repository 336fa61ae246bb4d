/* The inside of an IK job, and its file's formats. */
#ifndef PT_SCENE_IK_JOB_H
#define PT_SCENE_IK_JOB_H

#include "pintle/ik_job.h"
#include "json/reader.h"

/* Where a frame's entries start, or UINT32_MAX if it has none of its own. */
typedef struct pt_ik_frame {
    uint32_t targets, rotations;
} pt_ik_frame;

typedef struct pt_ik_rotation {
    float xyzw[4];
} pt_ik_rotation;

struct pt_ik_job {
    const pt_library *library;
    pt_report report;
    pt_ik_job_info info;
    PT_LIST(char *) names;
    pt_index by_name; /* To the bone's index plus 1. */
    PT_LIST(uint32_t) parents, effector_bones;
    PT_LIST(pt_bone_pose) reference;
    PT_LIST(pt_ik_frame) frames;
    PT_LIST(pt_ik_target) own_targets, targets;
    PT_LIST(pt_ik_rotation) rotations;
};

extern const pt_json_format pt_format_ik_job, pt_format_ik_skeleton_bone, pt_format_ik_solver, pt_format_ik_bone,
    pt_format_ik_effector, pt_format_ik_frame, pt_format_ik_target;

/* Fills a job that has only its library. Problems go to `report`. */
void pt_ik_job_read(pt_ik_job *job, pt_report *report, const cJSON *root);
/* Adds the document's problems to `report`, and keeps nothing. */
void pt_ik_job_check(const pt_library *library, pt_report *report, const cJSON *root);

#endif
