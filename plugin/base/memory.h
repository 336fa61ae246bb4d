/* Memory from the host's allocator, and arrays that grow in it. */
#ifndef PT_BASE_MEMORY_H
#define PT_BASE_MEMORY_H

#include "pintle/host.h"

#define PT_CACHE_LINE 64U
#define PT_NONE UINT32_MAX
#define PT_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

extern const pt_allocator pt_system_allocator;

static inline size_t pt_round_up(size_t size, size_t multiple)
{
    return (size + multiple - 1) / multiple * multiple;
}

/* Aligned to a cache line; NULL on failure. */
void *pt_allocate(const pt_allocator *allocator, size_t size);
void *pt_allocate_zeroed(const pt_allocator *allocator, size_t size);
/* `size` is the one that was asked for. Accepts NULL. */
void pt_release(const pt_allocator *allocator, void *memory, size_t size);

typedef struct pt_array {
    void *items;
    uint32_t count, capacity;
} pt_array;

/* Zeroed is empty. Growing is the only step that can fail, so callers reserve before they change
 * anything. */
#define PT_ARRAY(type) \
    union { \
        pt_array any; \
        struct { \
            type *items; \
            uint32_t count, capacity; \
        }; \
    }
typedef PT_ARRAY(uint32_t) pt_indices;

/* Resizing gives exactly that capacity, which is at least the count; growing adds headroom. */
bool pt_array_resize(const pt_allocator *allocator, pt_array *array, size_t item_size, size_t capacity);
bool pt_array_grow(const pt_allocator *allocator, pt_array *array, size_t item_size, size_t capacity);
void pt_array_release(const pt_allocator *allocator, pt_array *array, size_t item_size);

/* Room for `wanted` items in all; the first `count` are kept. */
#define pt_reserve(allocator, array, wanted) \
    ((wanted) <= (array)->capacity || pt_array_grow((allocator), &(array)->any, sizeof *(array)->items, (wanted)))
#define pt_reserve_more(allocator, array, more) pt_reserve(allocator, array, (size_t)(array)->count + (more))
#define pt_free_array(allocator, array) pt_array_release((allocator), &(array)->any, sizeof *(array)->items)
/* The next item, for which there must be room. */
#define pt_append(array) ((array)->items[(array)->count++])

#endif
