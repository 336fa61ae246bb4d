/* Casts, distances and manifolds of a convex shape against any other, meshes and height fields too. Results
 * are in the frame that the poses are in. */
#ifndef PT_GEOMETRY_ASK_H
#define PT_GEOMETRY_ASK_H

#include "geometry/manifold.h"
#include "pintle/query.h"

/* A shape, placed. */
typedef struct pt_placed {
    const pt_shape *shape;
    pt_transform pose;
} pt_placed;

typedef struct pt_answer {
    float fraction;
    float separation;
    vec3s point, normal; /* On the target, and out of it. */
    uint32_t triangle;
} pt_answer;

/* A mover without a shape is a ray. */
typedef struct pt_path {
    const pt_placed *mover;
    vec3s travel;
    float limit; /* A fraction of the travel. */
} pt_path;

/* The first impacts of up to PT_BVH_BATCH rays, or as many shapes, with a bit for each that has one. What a shape
 * starts in stops it only if it moves further in. `flags` are a query filter's. */
uint32_t pt_ask_paths(const pt_path *paths, uint32_t count, const pt_placed *target, uint32_t flags,
                      pt_answer *answers);
/* The nearest or deepest place, if it is within `limit`. Both sides of any triangle count. */
bool pt_ask_distance(const pt_placed *asker, const pt_placed *target, float limit, pt_answer *answer);

/* Calls `visit` for each direction in which the target, within `reach`, would push the asker. */
typedef void pt_answer_visitor(void *user, const pt_answer *answer);
void pt_ask_pushes(const pt_placed *asker, const pt_placed *target, float reach, pt_answer_visitor *visit, void *user);

#endif
