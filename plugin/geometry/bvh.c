#include "geometry/bvh.h"

#include "base/lanes_math.h"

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

PT_INLINE uint32_t overlapping_half(const pt_bvh_node *node, int half, wvec3 lower, wvec3 upper)
{
    const wfloat *low = (const wfloat *)node->lower + half, *high = (const wfloat *)node->upper + half;
    return w_bits((low[0] <= upper.x) & (low[2] <= upper.y) & (low[4] <= upper.z) & (lower.x <= high[0]) &
                  (lower.y <= high[2]) & (lower.z <= high[4]));
}

/* Appends the places of four slots' set bits. A loop over the bits would mispredict at every node. */
PT_INLINE uint32_t append_places(uint32_t *list, uint32_t count, wint first_place, uint32_t bits)
{
    static const wint set_bits[16] = {{0}, {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
                                      {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    static const uint8_t bit_counts[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    const wint places = first_place + set_bits[bits];
    memcpy(list + count, &places, sizeof places);
    return count + bit_counts[bits];
}

PT_INLINE uint32_t child_at(const pt_bvh_node *nodes, uint32_t place)
{
    return nodes[place / PT_BVH_WIDTH].children[place % PT_BVH_WIDTH];
}

static void report(const pt_bvh_node *nodes, uint32_t *places, uint32_t count, pt_tree_visitor *visit, void *user)
{
    for (uint32_t i = 0; i < count; ++i) {
        places[i] = child_at(nodes, places[i]);
    }
    visit(user, places, count);
}

void pt_bvh_overlaps(const pt_bvh_node *nodes, uint32_t root, const pt_bounds *bounds, pt_tree_visitor *visit,
                     void *user)
{
    enum { BATCH = 64, BREADTH = 128 };
    uint32_t open[BREADTH + PT_BVH_WIDTH * (PT_BVH_MAX_HEIGHT + 1)], found[BATCH + PT_BVH_WIDTH];
    uint32_t head = 0, tail = 0, found_count = 0;
    const wvec3 lower = w3_splat(bounds->lower), upper = w3_splat(bounds->upper);
    for (uint32_t index = root;;) {
        const pt_bvh_node *node = &nodes[index];
        const uint32_t left = overlapping_half(node, 0, lower, upper), right = overlapping_half(node, 1, lower, upper);
        const wint place = (wint){0} + (int32_t)(index * PT_BVH_WIDTH);
        tail = append_places(open, tail, place, left & node->node_slots);
        tail = append_places(open, tail, place + 4, right & (node->node_slots >> 4U));
        found_count = append_places(found, found_count, place, left & node->item_slots);
        found_count = append_places(found, found_count, place + 4, right & (node->item_slots >> 4U));
        if (head == tail) {
            break;
        }
        if (found_count >= BATCH) {
            report(nodes, found, found_count, visit, user);
            found_count = 0;
        }
        /* Breadth first lets the processor work on several nodes at once; depth first bounds the list. */
        index = child_at(nodes, tail < BREADTH ? open[head++] : open[--tail]);
    }
    if (found_count) {
        report(nodes, found, found_count, visit, user);
    }
}
