/* Sorting entries into hierarchies. */
#ifndef PT_GEOMETRY_BVH_BUILD_H
#define PT_GEOMETRY_BVH_BUILD_H

#include "geometry/bvh.h"

/* Moves entry `index` to the end of the first `front` entries if it `belongs` there, without a branch. */
PT_INLINE uint32_t pt_bvh_sift(pt_bvh_entry *entries, uint32_t front, uint32_t index, bool belongs)
{
    const pt_bvh_entry entry = entries[index];
    entries[index] = entries[front];
    entries[front] = entry;
    return front + belongs;
}

/* Brings to the front the `wanted` entries that lie lowest along the axis of their widest spread. */
void pt_bvh_divide(pt_bvh_entry *entries, uint32_t count, uint32_t wanted);

/* The most nodes that pt_bvh_build makes. */
static inline uint32_t pt_bvh_most_nodes(uint32_t count, uint32_t group)
{
    return 2 * (count / (group * PT_BVH_WIDTH)) + 1;
}

/* Builds a hierarchy that will not change, with node 0 as its root, and gives its count of nodes.
 * It reorders the entries: item i stands for the `group` entries from i * group on. */
uint32_t pt_bvh_build(pt_bvh_node *nodes, pt_bvh_entry *entries, uint32_t count, uint32_t group);

#endif
