/* An R-tree: a full node splits in two and the tree grows at its root, so no order of insertion
 * makes it deep. Moving only refits, and a rebuild packs it again by splitting at medians. */
#include "geometry/tree.h"

#include "geometry/bvh_build.h"
#include "geometry/four.h"

#define ALL_SLOTS ((1U << PT_BVH_WIDTH) - 1)
#define WEAR_PER_CHANGE 2.0F

/* Twice what a rebuild needs, so that running out of nodes is rare. */
static uint32_t node_budget(uint32_t item_count)
{
    return item_count / 3 + 8;
}

bool pt_tree_reserve(pt_tree *tree, const pt_allocator *allocator, uint32_t count, uint32_t item_limit)
{
    return count == 0 ||
           (pt_reserve(allocator, &tree->nodes, node_budget(count)) && pt_reserve(allocator, &tree->scratch, count) &&
            pt_reserve(allocator, &tree->places, item_limit));
}

PT_INLINE float girth(const pt_bounds *b)
{
    return (b->upper.x - b->lower.x) + (b->upper.y - b->lower.y) + (b->upper.z - b->lower.z);
}

static uint32_t new_node(pt_tree *tree)
{
    uint32_t index = tree->first_free;
    if (tree->free_count) {
        tree->first_free = tree->nodes.items[index].next;
        --tree->free_count;
    } else {
        index = tree->nodes.count++;
    }
    pt_bvh_clear(&tree->nodes.items[index]);
    return index;
}

static void attach(pt_tree *tree, uint32_t index, const pt_bvh_entry *entries, uint32_t count)
{
    for (uint32_t i = 0; i < count; ++i) {
        const uint32_t place = pt_bvh_attach(tree->nodes.items, index, &entries[i]);
        if (!entries[i].is_node) {
            tree->places.items[entries[i].child] = place;
        }
    }
}

/* Fills an empty node, and gives the entry that stands for it. */
static pt_bvh_entry fill(pt_tree *tree, uint32_t index, const pt_bvh_entry *entries, uint32_t count)
{
    attach(tree, index, entries, count);
    const pt_bounds bounds = pt_bvh_node_bounds(&tree->nodes.items[index]);
    tree->nodes.items[index].fresh_girth = girth(&bounds);
    return pt_bvh_entry_of(&bounds, index, true);
}

static uint32_t list_slots(const pt_bvh_node *node, uint32_t slots, pt_bvh_entry *entries)
{
    uint32_t count = 0;
    for (; slots; slots &= slots - 1) {
        const uint32_t slot = (uint32_t)__builtin_ctz(slots);
        const pt_bounds bounds = pt_bvh_slot_bounds(node, slot);
        entries[count++] = pt_bvh_entry_of(&bounds, node->children[slot], (node->node_slots >> slot) & 1U);
    }
    return count;
}

static pt_bvh_entry pack(pt_tree *tree, pt_bvh_entry *entries, uint32_t count);

static uint32_t leaves_for(uint32_t count)
{
    return (count + PT_BVH_WIDTH - 1) / PT_BVH_WIDTH;
}

static void pack_parts(pt_tree *tree, pt_bvh_entry *entries, uint32_t count, uint32_t parts, pt_bvh_entry *packed)
{
    if (parts == 1) {
        *packed = pack(tree, entries, count);
        return;
    }
    const uint32_t half = parts / 2, first = leaves_for(count) * half / parts * PT_BVH_WIDTH;
    pt_bvh_divide(entries, count, first);
    pack_parts(tree, entries, first, half, packed);
    pack_parts(tree, entries + first, count - first, parts - half, packed + half);
}

/* A subtree of the least height, whose leaves are full. */
static pt_bvh_entry pack(pt_tree *tree, pt_bvh_entry *entries, uint32_t count)
{
    const uint32_t index = new_node(tree);
    if (count <= PT_BVH_WIDTH) {
        return fill(tree, index, entries, count);
    }
    uint32_t parts = leaves_for(count);
    while (parts > PT_BVH_WIDTH) {
        parts = leaves_for(parts);
    }
    pt_bvh_entry packed[PT_BVH_WIDTH];
    pack_parts(tree, entries, count, parts, packed);
    return fill(tree, index, packed, parts);
}

/* A float's bits are close to its logarithm. */
static uint32_t log_girth(const pt_bvh_entry *entry)
{
    const pt_bounds bounds = pt_bvh_entry_bounds(entry);
    const float size = fabsf(girth(&bounds));
    uint32_t bits = 0;
    memcpy(&bits, &size, sizeof bits);
    return bits;
}

/* Brings to the front the items over eight times the usual size. Among the others, each would make
 * every query walk down to its leaf. */
static uint32_t gather_giants(pt_bvh_entry *entries, uint32_t count)
{
    uint64_t sum = 0;
    for (uint32_t i = 0; i < count; ++i) {
        sum += log_girth(&entries[i]);
    }
    const uint64_t limit = sum / count + (3U << 23U);
    uint32_t giants = 0;
    for (uint32_t i = 0; i < count; ++i) {
        if (log_girth(&entries[i]) > limit) {
            giants = pt_bvh_sift(entries, giants, i, true);
        }
    }
    return giants;
}

static void rebuild(pt_tree *tree)
{
    pt_bvh_entry *entries = tree->scratch.items;
    uint32_t count = 0;
    for (uint32_t i = 0; i < tree->nodes.count; ++i) {
        count += list_slots(&tree->nodes.items[i], tree->nodes.items[i].item_slots, entries + count);
    }
    tree->nodes.count = tree->free_count = 0;
    tree->wear = 0;
    const uint32_t giants = count > PT_BVH_WIDTH ? gather_giants(entries, count) : 0;
    entries[giants] = pack(tree, entries + giants, count - giants);
    if (giants >= PT_BVH_WIDTH) {
        const pt_bvh_entry both[] = {pack(tree, entries, giants), entries[giants]};
        tree->root = fill(tree, new_node(tree), both, 2).child;
    } else {
        tree->root = giants ? fill(tree, new_node(tree), entries, giants + 1).child : entries[0].child;
    }
}

void pt_tree_maintain(pt_tree *tree)
{
    if (tree->wear > (float)tree->item_count + 16 && tree->item_count) {
        rebuild(tree);
    }
}

/* The child node that the bounds would stretch least, and of those the smallest. */
static uint32_t best_slot(const pt_bvh_node *node, const pt_bounds *bounds)
{
    wfloat costs[2];
    PT_UNROLL
    for (int half = 0; half < 2; ++half) {
        const wfloat *lower = (const wfloat *)node->lower + half, *upper = (const wfloat *)node->upper + half;
        wfloat by_axis[3];
        PT_UNROLL
        for (int axis = 0; axis < 3; ++axis) {
            const wfloat grown = w_max(upper[2 * axis], w_splat(bounds->upper.raw[axis])) -
                                 w_min(lower[2 * axis], w_splat(bounds->lower.raw[axis]));
            by_axis[axis] = grown - 0.95F * (upper[2 * axis] - lower[2 * axis]);
        }
        /* The slot takes the place of the cost's last bits, so that the least cost names it. */
        const wint is_node = ((wint){1, 2, 4, 8} & (int32_t)(node->node_slots >> 4 * half)) != 0;
        const wint cost = (wint)w_min(by_axis[0] + by_axis[1] + (by_axis[2] + 1e-30F), w_splat(FLT_MAX));
        costs[half] = w_select(is_node, (wfloat)((cost & ~7) | ((wint){0, 1, 2, 3} + 4 * half)), w_splat(INFINITY));
    }
    return ((wint)w_lowest(w_min(costs[0], costs[1])))[0] & 7U;
}

/* Adds the entry to a node whose ancestors already cover it. */
static void add_or_split(pt_tree *tree, uint32_t index, const pt_bvh_entry *entry)
{
    pt_bvh_node *node = &tree->nodes.items[index];
    if ((node->item_slots | node->node_slots) != ALL_SLOTS) {
        attach(tree, index, entry, 1);
        return;
    }
    enum { COUNT = PT_BVH_WIDTH + 1, KEPT = COUNT / 2 };
    pt_bvh_entry entries[COUNT], halves[2];
    entries[list_slots(node, ALL_SLOTS, entries)] = *entry;
    pt_bvh_divide(entries, COUNT, KEPT);
    const uint32_t parent = node->parent;
    pt_bvh_clear(node);
    node->parent = parent;
    halves[0] = fill(tree, index, entries, KEPT);
    halves[1] = fill(tree, new_node(tree), entries + KEPT, COUNT - KEPT);
    if (parent == PT_NONE) {
        tree->root = fill(tree, new_node(tree), halves, 2).child;
        return;
    }
    const pt_bounds kept = pt_bvh_entry_bounds(&halves[0]);
    pt_bvh_set_slot_bounds(&tree->nodes.items[parent / PT_BVH_WIDTH], parent % PT_BVH_WIDTH, &kept);
    add_or_split(tree, parent / PT_BVH_WIDTH, &halves[1]);
}

void pt_tree_insert(pt_tree *tree, uint32_t item, const pt_bounds *bounds)
{
    if (tree->item_count == 0) {
        tree->nodes.count = tree->free_count = 0;
        tree->wear = 0;
        tree->root = new_node(tree);
    }
    const uint32_t most_splits = tree->nodes.items[tree->root].height + 2;
    if (tree->nodes.count - tree->free_count + most_splits > node_budget(tree->item_count)) {
        rebuild(tree);
    }
    while (tree->places.count <= item) {
        pt_append(&tree->places) = PT_NONE;
    }
    uint32_t index = tree->root;
    for (pt_bvh_node *node = &tree->nodes.items[index]; node->node_slots; node = &tree->nodes.items[index]) {
        const uint32_t slot = best_slot(node, bounds);
        const pt_bounds grown = pt_bounds_union(pt_bvh_slot_bounds(node, slot), *bounds);
        pt_bvh_set_slot_bounds(node, slot, &grown);
        index = node->children[slot];
        pt_bvh_prefetch(&tree->nodes.items[index]);
    }
    const pt_bvh_entry entry = pt_bvh_entry_of(bounds, item, false);
    add_or_split(tree, index, &entry);
    ++tree->item_count;
    tree->wear += WEAR_PER_CHANGE;
}

void pt_tree_remove(pt_tree *tree, uint32_t item)
{
    uint32_t place = tree->places.items[item];
    tree->places.items[item] = PT_NONE;
    --tree->item_count;
    tree->wear += WEAR_PER_CHANGE / 2;
    /* The ancestors stay loose until a move or a rebuild fits them again. */
    while (place != PT_NONE) {
        const uint32_t index = place / PT_BVH_WIDTH, slot = place % PT_BVH_WIDTH;
        pt_bvh_node *node = &tree->nodes.items[index];
        pt_bvh_set_slot_bounds(node, slot, &PT_BOUNDS_EMPTY);
        node->item_slots &= ~(1U << slot);
        node->node_slots &= ~(1U << slot);
        if (node->item_slots | node->node_slots) {
            return;
        }
        node->next = tree->first_free;
        tree->first_free = index;
        ++tree->free_count;
        place = node->parent;
    }
}

/* Sets the bounds at a place, and lists its node once among the stale ones of its height. */
PT_INLINE void update(pt_bvh_node *nodes, uint32_t place, const pt_bounds *bounds, uint32_t *stale_by_height)
{
    pt_bvh_node *node = &nodes[place / PT_BVH_WIDTH];
    pt_bvh_set_slot_bounds(node, place % PT_BVH_WIDTH, bounds);
    if (!node->stale) {
        node->stale = true;
        node->next = stale_by_height[node->height];
        stale_by_height[node->height] = place / PT_BVH_WIDTH;
    }
}

void pt_tree_move(pt_tree *tree, const uint32_t *items, uint32_t count, const pt_bounds *bounds_by_item)
{
    if (count == 0) {
        return;
    }
    pt_bvh_node *nodes = tree->nodes.items;
    uint32_t stale_by_height[PT_BVH_MAX_HEIGHT];
    memset(stale_by_height, 0xFF, sizeof stale_by_height);
    for (uint32_t i = 0; i < count; ++i) {
        update(nodes, tree->places.items[items[i]], &bounds_by_item[items[i]], stale_by_height);
    }
    float stretch = 0;
    for (uint32_t height = 0; height <= nodes[tree->root].height; ++height) {
        for (uint32_t index = stale_by_height[height]; index != PT_NONE; index = nodes[index].next) {
            pt_bvh_node *node = &nodes[index];
            node->stale = false;
            if (node->parent != PT_NONE) {
                const pt_bounds bounds = pt_bvh_node_bounds(node);
                update(nodes, node->parent, &bounds, stale_by_height);
                stretch += pt_clamp(girth(&bounds) / (node->fresh_girth + FLT_MIN) - 1, 0, 16);
            }
        }
    }
    /* Queries near a stretched node slow down in proportion, and what moves is what queries. */
    tree->wear += stretch * PT_BVH_WIDTH;
}
