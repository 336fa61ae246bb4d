#include "geometry/patch.h"

/* A later place must beat an earlier one by this factor, so that rounding does not decide ties. */
#define CLEAR_WIN 1.03F
/* In tolerances: a place this far from touching is worth half as much, since it bears no load yet. */
#define HALF_WORTH 4

static void move_place(pt_patch *patch, uint32_t from, uint32_t to)
{
    const vec3s place = patch->places[from];
    const uint32_t feature = patch->features[from];
    patch->places[from] = patch->places[to];
    patch->features[from] = patch->features[to];
    patch->places[to] = place;
    patch->features[to] = feature;
}

/* Twice the area of the triangle, positive when it runs anticlockwise. */
static float turn(vec3s a, vec3s b, vec3s c)
{
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/* What a place would add to the `kept` that come first in `p`. */
PT_INLINE float worth(const vec3s *p, uint32_t kept, vec3s place)
{
    if (kept == 1) {
        return (place.x - p[0].x) * (place.x - p[0].x) + (place.y - p[0].y) * (place.y - p[0].y);
    }
    if (kept == 2) {
        return fabsf(turn(p[0], p[1], place));
    }
    const float outward = -pt_sign(turn(p[0], p[1], p[2]));
    return pt_max(outward * turn(p[0], p[1], place),
                  pt_max(outward * turn(p[1], p[2], place), outward * turn(p[2], p[0], place)));
}

void pt_patch_reduce(pt_patch *patch, float tolerance)
{
    if (patch->count <= PT_MAX_CONTACT_POINTS) {
        return;
    }
    float lowest = FLT_MAX;
    for (uint32_t i = 0; i < patch->count; ++i) {
        lowest = pt_min(lowest, patch->places[i].z);
    }
    uint32_t first = 0;
    while (first + 1 < patch->count && patch->places[first].z > lowest + tolerance) {
        ++first;
    }
    move_place(patch, first, 0);
    const float touching = pt_max(lowest, 0) + tolerance, falloff = 1 / (HALF_WORTH * tolerance);
    PT_UNROLL
    for (uint32_t kept = 1; kept < PT_MAX_CONTACT_POINTS; ++kept) {
        uint32_t best = kept;
        float to_beat = 0;
        for (uint32_t i = kept; i < patch->count; ++i) {
            const float value =
                worth(patch->places, kept, patch->places[i]) / (1 + pt_max(patch->places[i].z - touching, 0) * falloff);
            best = value > to_beat ? i : best;
            to_beat = value > to_beat ? value * CLEAR_WIN : to_beat;
        }
        move_place(patch, best, kept);
    }
    patch->count = PT_MAX_CONTACT_POINTS;
}
