/* Finds where two shapes touch now, or will within the coming step. */
#ifndef PT_COLLISION_SWEEP_H
#define PT_COLLISION_SWEEP_H

#include "collision/records.h"

/* Two bodies over the coming step, in a frame whose origin is near them. */
typedef struct pt_encounter {
    vec3s center[2];
    vec3s turn[2]; /* Rotation vectors. */
    vec3s travel;  /* Of B's centre against A's. */
    float turning; /* The most that both turns bring the surfaces together. */
    float margin;
    float reach; /* The margin, or as far as the two may close in. */
    bool fast;
    struct pt_vicinity *vicinity; /* When A is a triangle of a surface; otherwise NULL. */
} pt_encounter;

/* Fills in the touch's manifold and a_to_b, and adds PT_CONTACT_SWEPT if it lies along the path.
 * Its manifold has no points if the shapes stay apart, and always has their distance now. */
void pt_sweep_shapes(const pt_encounter *encounter, const pt_shape *a, const pt_transform *pose_a, const pt_shape *b,
                     const pt_transform *pose_b, pt_touch *touch);

/* How far off the triangles of a surface are that gave no touch. */
typedef struct pt_clearance {
    float nearest; /* Of those past the margin; no more than their distance. */
    bool grazing;  /* Some are within it. */
} pt_clearance;

/* The same where one of the two is a mesh or height field: a touch for each direction that it pushes in,
 * deepest first, with its deepest triangle as sub_shape. `threshold` is the world's sweep_threshold. */
typedef void pt_touch_visitor(void *user, pt_touch *touch);
pt_clearance pt_sweep_surface(const pt_encounter *encounter, const pt_leaf *a, const pt_leaf *b, float threshold,
                              pt_touch_visitor *visit, void *user);

/* A contact's plane reaches past the edge that it was found at, and would trip a body that only passes over that edge.
 * Gives whether the shapes, which are about to cross the plane of `touch`, sink less than half of `depth`. */
bool pt_sweep_only_grazes(const pt_encounter *encounter, const pt_shape *a, const pt_transform *pose_a,
                          const pt_shape *b, const pt_transform *pose_b, const pt_touch *touch, float depth);

#endif
