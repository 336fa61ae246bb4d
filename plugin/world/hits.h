/* The best hits of a query, in an order that does not depend on when each was found. */
#ifndef PT_WORLD_HITS_H
#define PT_WORLD_HITS_H

#include "base/math.h"
#include "pintle/query.h"

/* Until it is sorted, a heap with the worst hit first. */
typedef struct pt_hits {
    pt_hit *items;
    uint32_t capacity;
    uint32_t found; /* Those that did not fit too. */
} pt_hits;

static inline uint32_t pt_hits_kept(const pt_hits *hits)
{
    return pt_min_u32(hits->found, hits->capacity);
}

void pt_hits_offer(pt_hits *hits, const pt_hit *hit);
/* Earliest first, and then deepest. */
void pt_hits_sort(pt_hits *hits);

#endif
