/* A space as it was. Motion, sleep, contacts and breaks go back; which objects exist, and their settings, stay as the
 * nodes have them now. */
#ifndef GD_SERVER_SNAPSHOT_H
#define GD_SERVER_SNAPSHOT_H

#include "server/objects.h"

typedef struct gd_saved_body {
    gd_rid rid;
    pt_body handle;
    uint64_t edition;
    vec3s influences[GD_INFLUENCES], constant_force, constant_torque;
    bool influenced, slept_through_step;
    uint32_t first_overlap, overlap_count;
} gd_saved_body;

typedef struct gd_saved_joint {
    gd_rid rid;
    uint64_t edition;
    pt_joint handles[GD_MAX_JOINT_PARTS];
    uint32_t handle_count;
    bool broken;
} gd_saved_joint;

/* Empty when zeroed. */
typedef struct gd_snapshot {
    pt_snapshot handle;
    gd_rid space;
    uint64_t surroundings_edition;
    PT_LIST(gd_saved_body) bodies;
    PT_LIST(gd_saved_joint) joints;
    PT_LIST(gd_overlap) overlaps;
} gd_snapshot;

bool gd_snapshot_save(gd_snapshot *snapshot, gd_space *space);
bool gd_snapshot_restore(const gd_snapshot *snapshot, gd_space *space);
void gd_snapshot_free(gd_snapshot *snapshot);

#endif
