/* A stable sort. The C library's is neither stable nor kept to the host's allocator. */
#ifndef PT_BASE_SORT_H
#define PT_BASE_SORT_H

#include "base/memory.h"

typedef struct pt_keyed {
    uint64_t key;
    uint64_t value;
} pt_keyed;

typedef PT_ARRAY(pt_keyed) pt_keyed_list;

/* Empties the list and makes room for `count` items, and as many again for the sort to work in. */
static inline bool pt_sort_begin(const pt_allocator *allocator, pt_keyed_list *list, size_t count)
{
    list->count = 0;
    return pt_reserve(allocator, list, 2 * count + 1);
}

void pt_sort(pt_keyed_list *list);

#endif
