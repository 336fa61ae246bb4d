/* Joins the manifolds of many triangles into a few, one for each direction that they push in. */
#ifndef PT_GEOMETRY_MERGE_H
#define PT_GEOMETRY_MERGE_H

#include "geometry/manifold.h"

#define PT_MAX_MERGED 12U
#define PT_MERGE_POINTS 24U

/* Where a manifold came from. A merged one takes that of its deepest. */
typedef struct pt_provenance {
    uint32_t triangle;
    uint32_t flags; /* This and the next are the caller's. */
    vec3s offset;
} pt_provenance;

typedef struct pt_cluster {
    vec3s normal;     /* Of the first manifold. */
    vec3s normal_sum; /* The nearer a manifold, the more it weighs. */
    float deepest;
    pt_provenance provenance;
    uint32_t count;
    pt_manifold_point points[PT_MERGE_POINTS];
} pt_cluster;

typedef struct pt_merge {
    float size; /* Of the convex shape. */
    float deepest;
    uint32_t count;
    pt_cluster clusters[PT_MAX_MERGED];
} pt_merge;

PT_INLINE void pt_merge_begin(pt_merge *merge, float size)
{
    merge->size = size;
    merge->deepest = FLT_MAX;
    merge->count = 0;
}

/* The manifold has points. With no room for another direction, the one that is furthest off is lost. */
void pt_merge_add(pt_merge *merge, const pt_manifold *manifold, pt_provenance provenance);
/* Takes out the deepest that is left, whose `distance` is its least separation. False when none is. */
bool pt_merge_take(pt_merge *merge, pt_manifold *manifold, pt_provenance *provenance);

#endif
