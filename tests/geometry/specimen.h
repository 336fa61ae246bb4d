/* Random convex shapes, each with a slow and plain description to check the real one against. */
#ifndef PT_TESTS_SPECIMEN_H
#define PT_TESTS_SPECIMEN_H

#include "geometry/hull.h"
#include "geometry/precise.h"
#include "support/check.h"

#define SPECIMEN_POINTS 16
#define SPECIMEN_TYPES 7
extern const uint32_t specimen_types[SPECIMEN_TYPES];

typedef struct specimen {
    pt_shape shape;
    pt_transform pose;
    pt_triangle triangle;
    uint32_t point_count, plane_count; /* Of a box, hull or triangle. */
    dvec3 points[SPECIMEN_POINTS];
    struct {
        dvec3 normal;
        double offset;
    } planes[512];
} specimen;

vec3s random_vector(uint64_t *seed, float size);
/* Half the time sizes, places and turns come from a few round values, so that features line up exactly. */
void make_specimen(uint64_t *seed, uint32_t type, float spread, specimen *made);
void free_specimen(specimen *made);

/* How far it reaches along a unit direction of the world. */
double specimen_reach(const specimen *s, vec3s direction);
/* Convex in the world's point: zero on the surface, negative inside, and nearly the distance close by. */
double specimen_level(const specimen *s, vec3s point);
/* How far B lies beyond A along a unit normal. */
double specimen_gap(const specimen *a, const specimen *b, vec3s normal);

/* Runs `check` on `rounds` random pairs of each two types, in both orders, but for two planes. */
void for_specimen_pairs(uint64_t seed, int rounds, void (*check)(const specimen *a, const specimen *b, uint64_t *seed));

#endif
