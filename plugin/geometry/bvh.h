/* The eight-way nodes that every bounding-volume hierarchy is made of, and their searches. */
#ifndef PT_GEOMETRY_BVH_H
#define PT_GEOMETRY_BVH_H

#include "base/lanes.h"
#include "base/memory.h"

#define PT_BVH_WIDTH 8U
/* No hierarchy has this many levels. */
#define PT_BVH_MAX_HEIGHT 40U

/* A place is a node's index times PT_BVH_WIDTH, plus a slot of that node. */
typedef struct pt_bvh_node {
    /* By axis and slot. A free slot's bounds are inside out. */
    _Alignas(PT_CACHE_LINE) float lower[3][PT_BVH_WIDTH];
    float upper[3][PT_BVH_WIDTH];
    uint32_t children[PT_BVH_WIDTH];
    uint32_t item_slots, node_slots; /* One bit for each slot that holds one. */
    uint32_t parent;                 /* A place; PT_NONE for the root. */
    uint32_t height;                 /* More than that of any node below. */
    /* For trees that change. */
    uint32_t next; /* In the list of free or of stale nodes. */
    uint32_t stale;
    float fresh_girth;
} pt_bvh_node;

/* A child on its way into a node, laid out as two vectors. */
typedef struct pt_bvh_entry {
    _Alignas(16) float lower[3];
    uint32_t child;
    float upper[3];
    uint32_t is_node;
} pt_bvh_entry;

PT_INLINE pt_bvh_entry pt_bvh_entry_of(const pt_bounds *b, uint32_t child, bool is_node)
{
    return (pt_bvh_entry){{b->lower.x, b->lower.y, b->lower.z}, child, {b->upper.x, b->upper.y, b->upper.z}, is_node};
}

PT_INLINE pt_bounds pt_bvh_entry_bounds(const pt_bvh_entry *entry)
{
    return (pt_bounds){pt_vec3_load(entry->lower), pt_vec3_load(entry->upper)};
}

PT_INLINE pt_bounds pt_bvh_slot_bounds(const pt_bvh_node *node, uint32_t slot)
{
    return (pt_bounds){pt_vec3(node->lower[0][slot], node->lower[1][slot], node->lower[2][slot]),
                       pt_vec3(node->upper[0][slot], node->upper[1][slot], node->upper[2][slot])};
}

PT_INLINE void pt_bvh_set_slot_bounds(pt_bvh_node *node, uint32_t slot, const pt_bounds *bounds)
{
    node->lower[0][slot] = bounds->lower.x;
    node->lower[1][slot] = bounds->lower.y;
    node->lower[2][slot] = bounds->lower.z;
    node->upper[0][slot] = bounds->upper.x;
    node->upper[1][slot] = bounds->upper.y;
    node->upper[2][slot] = bounds->upper.z;
}

PT_INLINE void pt_bvh_prefetch(const pt_bvh_node *node)
{
    PT_UNROLL
    for (size_t line = 0; line < sizeof *node; line += PT_CACHE_LINE) {
        __builtin_prefetch((const char *)node + line);
    }
}

#define PT_BOUNDS_EMPTY ((pt_bounds){pt_vec3(FLT_MAX, FLT_MAX, FLT_MAX), pt_vec3(-FLT_MAX, -FLT_MAX, -FLT_MAX)})

void pt_bvh_clear(pt_bvh_node *node);
pt_bounds pt_bvh_node_bounds(const pt_bvh_node *node);
/* Puts the entry in a free slot of the node, which must have one, and gives its place. */
uint32_t pt_bvh_attach(pt_bvh_node *nodes, uint32_t index, const pt_bvh_entry *entry);

/* Calls `visit` with the items whose bounds overlap, some at a time and in no promised order. */
typedef void pt_tree_visitor(void *user, const uint32_t *items, uint32_t count);
void pt_bvh_overlaps(const pt_bvh_node *nodes, uint32_t root, const pt_bounds *bounds, pt_tree_visitor *visit,
                     void *user);

/* A box that looks for the first thing along its travel or, if it is not moving, the nearest around it.
 * A search's limit is a fraction of the travel in the one case and a distance in the other, and is finite. */
typedef struct pt_probe {
    vec3s center, half, travel;
    bool moving;
    float rounding; /* Of the box's edges. Searches may ignore it. */
} pt_probe;

PT_INLINE pt_probe pt_probe_of(pt_bounds bounds, vec3s travel, bool moving)
{
    return (pt_probe){glms_vec3_scale(glms_vec3_add(bounds.lower, bounds.upper), 0.5F),
                      glms_vec3_scale(glms_vec3_sub(bounds.upper, bounds.lower), 0.5F), travel, moving, 0};
}

/* Gives the limit for the rest of the search: lower to narrow it, negative to end it. */
typedef float pt_probe_visitor(void *user, uint32_t item, float limit);
/* Visits the items whose bounds the probe reaches within the limit, roughly the nearest first, and
 * gives the last limit. */
float pt_bvh_search(const pt_bvh_node *nodes, uint32_t root, const pt_probe *probe, float limit,
                    pt_probe_visitor *visit, void *user);

/* The same for up to PT_BVH_BATCH probes, all moving or all not, which is faster than one by one. Each
 * call of `visit` has at most one item for each probe, and may lower `limits`, which are by probe.
 * `item_lines` is NULL, or has a cache line for each item, to be fetched before its visit. */
#define PT_BVH_BATCH 32U
typedef struct pt_bvh_find {
    uint32_t probe, item;
} pt_bvh_find;
typedef void pt_finds_visitor(void *user, const pt_bvh_find *finds, uint32_t count, float *limits);
void pt_bvh_search_many(const pt_bvh_node *nodes, uint32_t root, const void *item_lines, const pt_probe *probes,
                        uint32_t count, float *limits, pt_finds_visitor *visit, void *user);

#endif
