#include "world/hits.h"

static bool is_better(const pt_hit *a, const pt_hit *b)
{
    if (a->fraction != b->fraction) {
        return a->fraction < b->fraction;
    }
    if (a->separation != b->separation) {
        return a->separation < b->separation;
    }
    if (a->body != b->body) {
        return a->body < b->body;
    }
    if (a->shape != b->shape) {
        return a->shape < b->shape;
    }
    return a->own_shape != b->own_shape ? a->own_shape < b->own_shape : a->sub_shape < b->sub_shape;
}

static void replace_worst(pt_hit *heap, uint32_t count, const pt_hit *hit)
{
    size_t hole = 0;
    for (size_t child = 1; child < count; hole = child, child = 2 * child + 1) {
        child += child + 1 < count && is_better(&heap[child], &heap[child + 1]);
        if (!is_better(hit, &heap[child])) {
            break;
        }
        heap[hole] = heap[child];
    }
    heap[hole] = *hit;
}

void pt_hits_offer(pt_hits *hits, const pt_hit *hit)
{
    uint32_t hole = hits->found++;
    if (hole < hits->capacity) {
        for (; hole > 0 && is_better(&hits->items[(hole - 1) / 2], hit); hole = (hole - 1) / 2) {
            hits->items[hole] = hits->items[(hole - 1) / 2];
        }
        hits->items[hole] = *hit;
    } else if (hits->capacity && is_better(hit, hits->items)) {
        replace_worst(hits->items, hits->capacity, hit);
    }
}

void pt_hits_sort(pt_hits *hits)
{
    for (uint32_t count = pt_hits_kept(hits); count > 1; --count) {
        const pt_hit last = hits->items[count - 1];
        hits->items[count - 1] = hits->items[0];
        replace_worst(hits->items, count - 1, &last);
    }
}
