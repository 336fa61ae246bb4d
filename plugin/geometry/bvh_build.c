#include "geometry/bvh_build.h"

#include "base/lanes.h"

/* Bounds with x, y and z in the lanes. */
typedef struct box {
    wfloat lower, upper;
} box;

#define EMPTY_BOX ((box){w_splat(FLT_MAX), w_splat(-FLT_MAX)})

PT_INLINE box box_of(const pt_bvh_entry *entry)
{
    const wint xyz = {-1, -1, -1, 0};
    return (box){w_where(xyz, ((const wfloat *)entry)[0]), w_where(xyz, ((const wfloat *)entry)[1])};
}

PT_INLINE box joined(box a, box b)
{
    return (box){w_min(a.lower, b.lower), w_max(a.upper, b.upper)};
}

PT_INLINE float area(box b)
{
    const wfloat size = w_max(b.upper - b.lower, w_splat(0));
    return size[0] * size[1] + size[1] * size[2] + size[2] * size[0];
}

/* Around the doubled centres of about `samples` entries: a sample tells enough about a long list. */
static box center_spread(const pt_bvh_entry *entries, uint32_t count, uint32_t samples)
{
    box spread = EMPTY_BOX;
    for (uint32_t i = 0, stride = count / samples + 1; i < count; i += stride) {
        const box b = box_of(&entries[i]);
        spread = joined(spread, (box){b.lower + b.upper, b.lower + b.upper});
    }
    return spread;
}

static int widest_axis(const pt_bvh_entry *entries, uint32_t count)
{
    const box centers = center_spread(entries, count, 32);
    const wfloat spread = centers.upper - centers.lower;
    const int axis = spread[1] > spread[0];
    return spread[2] > spread[axis] ? 2 : axis;
}

PT_INLINE float center_along(const pt_bvh_entry *entry, int axis)
{
    return entry->lower[axis] + entry->upper[axis];
}

enum { FEW = 16 };

/* Counts the entries before each one, which takes no branch that depends on them. */
static void sort_few(pt_bvh_entry *entries, uint32_t count, int axis)
{
    pt_bvh_entry unsorted[FEW];
    wfloat centers[FEW / 4] = {0};
    for (uint32_t i = 0; i < count; ++i) {
        unsorted[i] = entries[i];
        ((float *)centers)[i] = pt_min(center_along(&entries[i], axis), FLT_MAX); /* NaN would spoil the ranks. */
    }
    for (uint32_t first = 0; first < count; first += 4) {
        const wfloat own = centers[first / 4];
        const wint indices = (wint){0, 1, 2, 3} + (int32_t)first;
        wint ranks = {0};
        for (uint32_t i = 0; i < count; ++i) {
            const float other = ((const float *)centers)[i];
            ranks -= (other < own) | ((other == own) & ((int32_t)i < indices));
        }
        for (uint32_t i = first; i < pt_min_u32(first + 4, count); ++i) {
            entries[ranks[i % 4]] = unsorted[i];
        }
    }
}

/* Quickselect. */
static void divide_along(pt_bvh_entry *entries, uint32_t count, uint32_t wanted, int axis)
{
    for (uint64_t dice = count; wanted > 0 && wanted < count;) {
        if (count <= FEW) {
            sort_few(entries, count, axis);
            return;
        }
        float picks[3];
        for (int i = 0; i < 3; ++i) {
            dice = dice * 6364136223846793005U + 1442695040888963407U;
            picks[i] = center_along(&entries[((dice >> 32U) * count) >> 32U], axis);
        }
        const float pivot = pt_clamp(picks[2], pt_min(picks[0], picks[1]), pt_max(picks[0], picks[1]));
        uint32_t front = 0;
        for (uint32_t i = 0; i < count; ++i) {
            front = pt_bvh_sift(entries, front, i, center_along(&entries[i], axis) < pivot);
        }
        if (front > wanted) {
            count = front;
            continue;
        }
        if (front == 0) {
            for (uint32_t i = 0; i < count; ++i) {
                front = pt_bvh_sift(entries, front, i, !(center_along(&entries[i], axis) > pivot));
            }
        }
        entries += front;
        count -= front;
        wanted -= pt_min_u32(front, wanted);
    }
}

void pt_bvh_divide(pt_bvh_entry *entries, uint32_t count, uint32_t wanted)
{
    divide_along(entries, count, wanted, widest_axis(entries, count));
}

enum { BINS = 16, SAMPLES = 512, DEEPEST_UNEVEN_SPLIT = 24 };

typedef struct bins {
    box boxes[BINS];
    uint32_t counts[BINS];
} bins;

typedef struct split {
    float cost;
    int axis;
    uint32_t front;
} split;

/* The surface area heuristic, for each cut between the bins of one axis. */
static void try_cuts(const bins *b, int axis, split *best)
{
    float back_costs[BINS];
    box side = EMPTY_BOX;
    uint32_t count = 0;
    for (int bin = BINS - 1; bin > 0; --bin) {
        side = joined(side, b->boxes[bin]);
        count += b->counts[bin];
        back_costs[bin] = count ? area(side) * (float)count : INFINITY;
    }
    side = EMPTY_BOX;
    count = 0;
    for (int bin = 0; bin < BINS - 1; ++bin) {
        side = joined(side, b->boxes[bin]);
        count += b->counts[bin];
        const float cost = area(side) * (float)count + back_costs[bin + 1];
        if (count && cost < best->cost) {
            *best = (split){cost, axis, count};
        }
    }
}

static split cheapest_split(const pt_bvh_entry *entries, uint32_t count)
{
    bins by_axis[3];
    for (int i = 0; i < 3 * BINS; ++i) {
        by_axis[i / BINS].boxes[i % BINS] = EMPTY_BOX;
        by_axis[i / BINS].counts[i % BINS] = 0;
    }
    const box centers = center_spread(entries, count, SAMPLES);
    const wfloat scale = (float)BINS * w_inverse(centers.upper - centers.lower);
    const uint32_t stride = count / SAMPLES + 1;
    for (uint32_t i = 0; i < count; i += stride) {
        const box b = box_of(&entries[i]);
        const wfloat place = w_min(((b.lower + b.upper) - centers.lower) * scale, w_splat(BINS - 1));
        PT_UNROLL
        for (int axis = 0; axis < 3; ++axis) {
            const int bin = (int)place[axis];
            by_axis[axis].boxes[bin] = joined(by_axis[axis].boxes[bin], b);
            by_axis[axis].counts[bin] += stride;
        }
    }
    split best = {INFINITY, 0, count / 2};
    for (int axis = 0; axis < 3; ++axis) {
        try_cuts(&by_axis[axis], axis, &best);
    }
    return best;
}

typedef struct builder {
    pt_bvh_node *nodes;
    pt_bvh_entry *entries;
    uint32_t node_count, group;
} builder;

typedef struct range {
    uint32_t first, count;
} range;

/* Cuts the range at a multiple of `unit`, keeps its front and gives its back. */
static range cut(const builder *b, range *whole, uint32_t unit, bool evenly)
{
    pt_bvh_entry *entries = b->entries + whole->first;
    const uint32_t count = whole->count, units = (count + unit - 1) / unit;
    const split where = evenly ? (split){0, widest_axis(entries, count), count / 2} : cheapest_split(entries, count);
    whole->count = unit * pt_min_u32(pt_max_u32((where.front + unit / 2) / unit, 1), units - 1);
    divide_along(entries, count, whole->count, where.axis);
    return (range){whole->first + whole->count, count - whole->count};
}

static pt_bvh_entry group_entry(const builder *b, range members)
{
    pt_bounds bounds = PT_BOUNDS_EMPTY;
    for (uint32_t i = 0; i < members.count; ++i) {
        bounds = pt_bounds_union(bounds, pt_bvh_entry_bounds(&b->entries[members.first + i]));
    }
    return pt_bvh_entry_of(&bounds, members.first / b->group, false);
}

static pt_bvh_entry build_node(builder *b, range whole, uint32_t depth)
{
    /* Cuts keep the lowest nodes full, for they are most of the memory. */
    const bool lowest = whole.count <= b->group * PT_BVH_WIDTH;
    const uint32_t unit = lowest ? b->group : b->group * PT_BVH_WIDTH;
    range parts[PT_BVH_WIDTH] = {whole};
    uint32_t count = 1;
    for (; count < PT_BVH_WIDTH; ++count) {
        range *longest = parts;
        for (uint32_t i = 1; i < count; ++i) {
            longest = parts[i].count > longest->count ? &parts[i] : longest;
        }
        if (longest->count <= unit) {
            break;
        }
        parts[count] = cut(b, longest, unit, lowest || depth > DEEPEST_UNEVEN_SPLIT);
    }
    const uint32_t index = b->node_count++;
    pt_bvh_clear(&b->nodes[index]);
    for (uint32_t i = 0; i < count && whole.count; ++i) {
        const pt_bvh_entry child =
            parts[i].count <= b->group ? group_entry(b, parts[i]) : build_node(b, parts[i], depth + 1);
        pt_bvh_attach(b->nodes, index, &child);
    }
    const pt_bounds bounds = pt_bvh_node_bounds(&b->nodes[index]);
    return pt_bvh_entry_of(&bounds, index, true);
}

uint32_t pt_bvh_build(pt_bvh_node *nodes, pt_bvh_entry *entries, uint32_t count, uint32_t group)
{
    builder b = {nodes, entries, 0, group};
    build_node(&b, (range){0, count}, 0);
    return b.node_count;
}
