/* The places where two faces overlap, seen from the reference face, and the choice of four of them. */
#ifndef PT_GEOMETRY_PATCH_H
#define PT_GEOMETRY_PATCH_H

#include "geometry/touch.h"

#define PT_PATCH_CAPACITY 12U

/* x and y lie in the reference face, and z is the height above it. */
typedef struct pt_patch {
    uint32_t count;
    vec3s places[PT_PATCH_CAPACITY];
    uint32_t features[PT_PATCH_CAPACITY];
} pt_patch;

/* Adds the lanes that `wanted` marks, with features counted up from `feature`. */
PT_INLINE void pt_patch_add(pt_patch *patch, wvec3 places, wint wanted, uint32_t feature)
{
    for (uint32_t lanes = w_bits(wanted); lanes; lanes &= lanes - 1) {
        const int lane = __builtin_ctz(lanes);
        patch->places[patch->count] = w3_lane(places, lane);
        patch->features[patch->count++] = feature + (uint32_t)lane;
    }
}

/* Keeps at most four places: the lowest, to within `tolerance`, and those that span the most area with it. */
void pt_patch_reduce(pt_patch *patch, float tolerance);

#endif
