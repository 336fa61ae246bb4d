/* The places where two faces overlap, seen from the reference face, and the choice of four of them. */
#ifndef PT_GEOMETRY_PATCH_H
#define PT_GEOMETRY_PATCH_H

#include "geometry/polytope.h"
#include "geometry/touch.h"

#define PT_PATCH_CAPACITY (3 * PT_MAX_HULL_VERTICES)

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

/* A convex polygon that runs anticlockwise about its normal, or a segment or a point. */
typedef struct pt_face {
    uint32_t id, count;
    vec3s normal;
    float radius;                        /* That rounds it. */
    wfloat points[PT_MAX_HULL_VERTICES]; /* As rows. */
} pt_face;

void pt_polytope_face(const pt_polytope *polytope, uint32_t index, pt_face *face);
void pt_place_face(pt_face *face, const pt_frame *frame);

/* Adds the points at which B's face lies over A's, the reference. The manifold has its normal and
 * distance. A reference of one point is a whole plane. */
void pt_touch_face(pt_manifold *manifold, const pt_face *reference, const pt_face *incident, float tolerance,
                   float reach);
/* Takes the face that lies flatter as the reference, and adds nothing if neither lies flat. */
void pt_touch_faces(pt_manifold *manifold, const pt_face *a, const pt_face *b, float tolerance, float reach);

#endif
