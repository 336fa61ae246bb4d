/* A bounding-volume tree of items that come, go and move. Items are small numbers, such as body
 * slots. Its state is flat arrays, and queries may run on many threads while nothing changes it. */
#ifndef PT_GEOMETRY_TREE_H
#define PT_GEOMETRY_TREE_H

#include "geometry/bvh.h"

/* Zeroed is empty. To restore a copy, reserve for its item_count and places.count, then copy back
 * the counted part of `nodes` and `places`, and the numbers after them. */
typedef struct pt_tree {
    PT_ARRAY(pt_bvh_entry) scratch; /* For rebuilding; not state. */
    PT_ARRAY(pt_bvh_node) nodes;
    pt_indices places; /* By item. */
    uint32_t item_count;
    uint32_t root;
    uint32_t first_free, free_count; /* Of nodes. */
    float wear;                      /* What a rebuild would have saved since the last, in items rebuilt. */
} pt_tree;

/* Makes room for `count` items at once, all numbered below `item_limit`. No other call allocates. */
bool pt_tree_reserve(pt_tree *tree, const pt_allocator *allocator, uint32_t count, uint32_t item_limit);

/* Queries see each change at once. */
void pt_tree_insert(pt_tree *tree, uint32_t item, const pt_bounds *bounds);
void pt_tree_remove(pt_tree *tree, uint32_t item);
/* Gives each listed item the bounds `bounds_by_item[item]`. */
void pt_tree_move(pt_tree *tree, const uint32_t *items, uint32_t count, const pt_bounds *bounds_by_item);
/* Rebuilds the tree if changes have worn it enough to repay that. Otherwise it costs nothing. */
void pt_tree_maintain(pt_tree *tree);

/* Calls `visit` with the items whose bounds overlap, some at a time and in no promised order. */
static inline void pt_tree_overlaps(const pt_tree *tree, const pt_bounds *bounds, pt_tree_visitor *visit, void *user)
{
    if (tree->item_count) {
        pt_bvh_overlaps(tree->nodes.items, tree->root, bounds, visit, user);
    }
}

/* See pt_bvh_search. */
static inline float pt_tree_search(const pt_tree *tree, const pt_probe *probe, float limit, pt_probe_visitor *visit,
                                   void *user)
{
    return tree->item_count ? pt_bvh_search(tree->nodes.items, tree->root, probe, limit, visit, user) : limit;
}

#endif
