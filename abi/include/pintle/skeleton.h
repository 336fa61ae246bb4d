/* Skeletons and their poses, for IK rigs and ragdolls. */
#ifndef PINTLE_SKELETON_H
#define PINTLE_SKELETON_H

#include "base.h"

#define PT_MAX_BONES 16384U
#define PT_NO_BONE UINT32_MAX
/* The largest coordinate of a pose or a target, and the largest scale. */
#define PT_MAX_BONE_POSITION 1e9F
#define PT_MAX_BONE_SCALE 1e6F

/* Relative to the parent bone. Scale multiplies down the hierarchy axis by axis and never shears; no
 * scale is 1, 1, 1. This record never grows. */
typedef struct pt_bone_pose {
    float position[3];
    float rotation[4];
    float scale[3];
} pt_bone_pose;

/* Bones may come in any order, and several may have no parent. */
typedef struct pt_skeleton {
    uint32_t struct_size;
    uint32_t bone_count;
    const uint32_t *parents; /* An index for each bone, or PT_NO_BONE. */
    const pt_bone_pose *reference;
    float units_per_metre; /* Scales a rig's default tolerance. 0 is 1. */
} pt_skeleton;

#endif
