/* All the shapes of one body. */
#ifndef PT_GEOMETRY_COLLIDER_H
#define PT_GEOMETRY_COLLIDER_H

#include "geometry/bvh.h"
#include "geometry/shape.h"

typedef struct pt_part {
    pt_shape shape;
    pt_transform pose; /* In the body's frame. */
    float density;
    float friction, restitution; /* Negative: the body's. */
    uint8_t friction_combine, restitution_combine;
} pt_part;

/* Zeroed is empty. Nearly every body has one part, which is kept in place. */
typedef struct pt_collider {
    uint32_t part_count;
    pt_part only_part;
    pt_asset *compound; /* Holds the parts, and a hierarchy over them, when there are several. */
} pt_collider;

/* False when memory ran out. It owns a share of each part's asset until it is released. */
bool pt_collider_create(pt_collider *collider, const pt_allocator *allocator, const pt_part *parts, uint32_t count);
/* For a copy of it, which is released in its own time. */
void pt_collider_retain(const pt_collider *collider);
void pt_collider_release(pt_collider *collider);
const pt_part *pt_collider_parts(const pt_collider *collider);

/* A part, placed. */
typedef struct pt_leaf {
    const pt_part *part;
    uint32_t index;
    pt_transform pose;
} pt_leaf;

/* As pt_bvh_search, for the parts of a placed collider. It may visit some that are further off. */
typedef float pt_leaf_visitor(void *user, const pt_leaf *leaf, float limit);
float pt_collider_search(const pt_collider *collider, const pt_transform *pose, const pt_probe *probe, float limit,
                         pt_leaf_visitor *visit, void *user);

/* Calls `visit`, in an order that depends only on the arguments, for at least every two parts that
 * are within `reach` of each other. */
typedef void pt_leaf_pair_visitor(void *user, const pt_leaf *a, const pt_leaf *b);
void pt_colliders_visit(const pt_collider *a, const pt_transform *pose_a, const pt_collider *b,
                        const pt_transform *pose_b, float reach, pt_leaf_pair_visitor *visit, void *user);

#endif
