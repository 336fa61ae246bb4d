#include "geometry/bvh.h"

#include "geometry/bounds_lanes.h"

#define MOST_OPEN (PT_BVH_WIDTH * (PT_BVH_MAX_HEIGHT + 1))

void pt_bvh_clear(pt_bvh_node *node)
{
    memset(node, 0, sizeof *node);
    node->parent = PT_NONE;
    for (int axis = 0; axis < 3; ++axis) {
        wfloat *lower = (wfloat *)node->lower[axis], *upper = (wfloat *)node->upper[axis];
        lower[0] = lower[1] = w_splat(FLT_MAX);
        upper[0] = upper[1] = w_splat(-FLT_MAX);
    }
}

pt_bounds pt_bvh_node_bounds(const pt_bvh_node *node)
{
    pt_bounds bounds;
    PT_UNROLL
    for (int axis = 0; axis < 3; ++axis) {
        const wfloat *lower = (const wfloat *)node->lower[axis], *upper = (const wfloat *)node->upper[axis];
        /* The upper bounds are negated, so that one minimum folds both. */
        const wfloat low = w_min(lower[0], lower[1]), high = -w_max(upper[0], upper[1]);
        const wfloat two =
            w_min(__builtin_shufflevector(low, high, 0, 4, 1, 5), __builtin_shufflevector(low, high, 2, 6, 3, 7));
        const wfloat one = w_min(two, __builtin_shufflevector(two, two, 2, 3, 2, 3));
        bounds.lower.raw[axis] = one[0];
        bounds.upper.raw[axis] = -one[1];
    }
    return bounds;
}

uint32_t pt_bvh_attach(pt_bvh_node *nodes, uint32_t index, const pt_bvh_entry *entry)
{
    pt_bvh_node *node = &nodes[index];
    const uint32_t slot = (uint32_t)__builtin_ctz(~(node->item_slots | node->node_slots));
    const uint32_t place = index * PT_BVH_WIDTH + slot;
    const pt_bounds bounds = pt_bvh_entry_bounds(entry);
    pt_bvh_set_slot_bounds(node, slot, &bounds);
    node->children[slot] = entry->child;
    if (entry->is_node) {
        node->node_slots |= 1U << slot;
        node->height = pt_max_u32(node->height, nodes[entry->child].height + 1);
        nodes[entry->child].parent = place;
    } else {
        node->item_slots |= 1U << slot;
    }
    return place;
}

PT_INLINE pt_wide_bounds half_of(const pt_bvh_node *node, int half)
{
    const wfloat *low = (const wfloat *)node->lower + half, *high = (const wfloat *)node->upper + half;
    return (pt_wide_bounds){{low[0], low[2], low[4]}, {high[0], high[2], high[4]}};
}

PT_INLINE uint32_t append_children(uint32_t *list, uint32_t count, const pt_bvh_node *node, uint32_t slots)
{
    for (; slots; slots &= slots - 1) {
        list[count++] = node->children[__builtin_ctz(slots)];
    }
    return count;
}

void pt_bvh_overlaps(const pt_bvh_node *nodes, uint32_t root, const pt_bounds *bounds, pt_tree_visitor *visit,
                     void *user)
{
    enum { BATCH = 64, BREADTH = 128 };
    uint32_t open[BREADTH + MOST_OPEN], found[BATCH + PT_BVH_WIDTH];
    uint32_t head = 0, tail = 0, found_count = 0;
    const wvec3 lower = w3_splat(bounds->lower), upper = w3_splat(bounds->upper);
    for (const pt_bvh_node *node = &nodes[root];;) {
        const uint32_t slots = w_bits(pt_wide_overlap(half_of(node, 0), lower, upper)) |
                               w_bits(pt_wide_overlap(half_of(node, 1), lower, upper)) << 4U;
        tail = append_children(open, tail, node, slots & node->node_slots);
        found_count = append_children(found, found_count, node, slots & node->item_slots);
        if (head == tail) {
            break;
        }
        if (found_count >= BATCH) {
            visit(user, found, found_count);
            found_count = 0;
        }
        /* Breadth first lets the processor work on several nodes at once; depth first bounds the list. */
        node = &nodes[tail < BREADTH ? open[head++] : open[--tail]];
    }
    if (found_count) {
        visit(user, found, found_count);
    }
}

/* A node with children still to be searched. Their keys are how far off they are; the others' are infinite. */
typedef struct branch {
    wfloat keys[2];
    const pt_bvh_node *node;
} branch;

/* One probe's way through the hierarchy. */
typedef struct walk {
    pt_wide_probe probe;
    uint32_t depth;
    branch *branches;
} walk;

/* What the probes will look at next. */
typedef struct agenda {
    pt_bvh_find nodes[PT_BVH_BATCH + 1], items[PT_BVH_BATCH + 1];
    uint32_t node_count, item_count;
    const char *item_lines;
} agenda;

PT_INLINE uint32_t slots_within(const wfloat *keys, wfloat limit)
{
    return w_bits(keys[0] <= limit) | w_bits(keys[1] <= limit) << 4U;
}

PT_INLINE void enter(walk *w, const pt_bvh_node *node, bool moving, float limit)
{
    const wfloat keys[2] = {pt_probe_keys(&w->probe, moving, (const wfloat *)node, 2),
                            pt_probe_keys(&w->probe, moving, (const wfloat *)node + 1, 2)};
    w->branches[w->depth] = (branch){{keys[0], keys[1]}, node};
    w->depth += slots_within(keys, w_splat(limit)) != 0;
}

/* Puts the nearest child of the probe's last branch on the agenda, if one is left within its limit. */
PT_INLINE void choose(walk *w, uint32_t probe, float limit, const pt_bvh_node *nodes, agenda *next)
{
    for (; w->depth; --w->depth) {
        branch *last = &w->branches[w->depth - 1];
        const uint32_t open = slots_within(last->keys, w_splat(limit));
        if (open) {
            const int slot = __builtin_ctz(slots_within(last->keys, w_lowest(w_min(last->keys[0], last->keys[1]))));
            const uint32_t child = last->node->children[slot], is_item = (last->node->item_slots >> slot) & 1U;
            ((float *)last->keys)[slot] = INFINITY;
            w->depth -= (open & (open - 1)) == 0;
            next->nodes[next->node_count] = next->items[next->item_count] = (pt_bvh_find){probe, child};
            next->node_count += 1 - is_item;
            next->item_count += is_item;
            pt_bvh_prefetch(&nodes[child & (is_item - 1)]);
            if (next->item_lines) {
                __builtin_prefetch(next->item_lines + (size_t)(child & -is_item) * PT_CACHE_LINE);
            }
            return;
        }
    }
}

/* The probes take one step each in turn, so that while one waits for memory the others work. */
PT_INLINE void search(const pt_bvh_node *nodes, uint32_t root, const void *item_lines, const pt_probe *probes,
                      uint32_t count, bool moving, float *limits, pt_finds_visitor *visit, void *user)
{
    /* Searches nest, so each takes only the stack that it needs. */
    const uint32_t levels = nodes[root].height + 1;
    walk walks[count];
    branch branches[count][levels];
    agenda next = {.item_lines = item_lines};
    for (uint32_t i = 0; i < count; ++i) {
        walks[i].probe = pt_probe_widen(&probes[i]);
        walks[i].depth = 0;
        walks[i].branches = branches[i];
        next.nodes[next.node_count++] = (pt_bvh_find){i, root};
    }
    while (next.node_count + next.item_count) {
        /* Each list is refilled no faster than it is read. */
        while (next.node_count > next.item_count / 2) {
            const uint32_t steps = next.node_count;
            for (uint32_t i = 0; i < steps; ++i) {
                const pt_bvh_find find = next.nodes[i];
                enter(&walks[find.probe], &nodes[find.item], moving, limits[find.probe]);
            }
            next.node_count = 0;
            for (uint32_t i = 0; i < steps; ++i) {
                const uint32_t probe = next.nodes[i].probe;
                choose(&walks[probe], probe, limits[probe], nodes, &next);
            }
        }
        const uint32_t found = next.item_count;
        next.item_count = 0;
        visit(user, next.items, found, limits);
        for (uint32_t i = 0; i < found; ++i) {
            const uint32_t probe = next.items[i].probe;
            choose(&walks[probe], probe, limits[probe], nodes, &next);
        }
    }
}

void pt_bvh_search_many(const pt_bvh_node *nodes, uint32_t root, const void *item_lines, const pt_probe *probes,
                        uint32_t count, float *limits, pt_finds_visitor *visit, void *user)
{
    if (probes->moving) {
        search(nodes, root, item_lines, probes, count, true, limits, visit, user);
    } else {
        search(nodes, root, item_lines, probes, count, false, limits, visit, user);
    }
}

typedef struct lone_search {
    pt_probe_visitor *visit;
    void *user;
} lone_search;

static void visit_lone(void *user, const pt_bvh_find *finds, uint32_t count, float *limits)
{
    const lone_search *lone = user;
    if (count) {
        *limits = lone->visit(lone->user, finds->item, *limits);
    }
}

float pt_bvh_search(const pt_bvh_node *nodes, uint32_t root, const pt_probe *probe, float limit,
                    pt_probe_visitor *visit, void *user)
{
    pt_bvh_search_many(nodes, root, NULL, probe, 1, &limit, visit_lone, &(lone_search){visit, user});
    return limit;
}
