/* Casts, distances and manifolds of a convex shape against any other, meshes and height fields too. Results
 * are in the frame that the poses are in. */
#ifndef PT_GEOMETRY_ASK_H
#define PT_GEOMETRY_ASK_H

#include "geometry/manifold.h"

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

/* The first impact within `limit` times the travel. What the mover starts in stops it only if it moves further in. */
bool pt_ask_cast(const pt_placed *mover, vec3s travel, const pt_placed *target, float limit, bool back_faces,
                 pt_answer *answer);
/* The nearest or deepest place, if it is within `limit`. Both sides of any triangle count. */
bool pt_ask_distance(const pt_placed *asker, const pt_placed *target, float limit, pt_answer *answer);

/* Calls `visit` for each direction in which the target, within `reach`, would push the asker. */
typedef void pt_answer_visitor(void *user, const pt_answer *answer);
void pt_ask_pushes(const pt_placed *asker, const pt_placed *target, float reach, pt_answer_visitor *visit, void *user);

#endif
