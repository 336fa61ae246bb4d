#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static void *system_allocate(void *user, size_t size, size_t alignment)
{
    (void)user;
    return aligned_alloc(alignment, size);
}

static void system_release(void *user, void *memory, size_t size)
{
    (void)user;
    (void)size;
    free(memory);
}

const pt_allocator pt_system_allocator = {system_allocate, system_release, NULL};

static size_t padded(size_t size)
{
    return pt_round_up(size ? size : 1, PT_CACHE_LINE);
}

void *pt_allocate(const pt_allocator *allocator, size_t size)
{
    return allocator->allocate(allocator->user, padded(size), PT_CACHE_LINE);
}

void *pt_allocate_zeroed(const pt_allocator *allocator, size_t size)
{
    void *memory = pt_allocate(allocator, size);
    return memory ? memset(memory, 0, size) : NULL;
}

void pt_release(const pt_allocator *allocator, void *memory, size_t size)
{
    if (memory) {
        allocator->release(allocator->user, memory, padded(size));
    }
}

bool pt_array_resize(const pt_allocator *allocator, pt_array *array, size_t item_size, size_t capacity)
{
    void *items = capacity < UINT32_MAX ? pt_allocate(allocator, capacity * item_size) : NULL;
    if (!items) {
        return false;
    }
    if (array->count) {
        memcpy(items, array->items, array->count * item_size);
    }
    pt_release(allocator, array->items, array->capacity * item_size);
    array->items = items;
    array->capacity = (uint32_t)capacity;
    return true;
}

bool pt_array_grow(const pt_allocator *allocator, pt_array *array, size_t item_size, size_t capacity)
{
    /* The headroom makes growth amortised, and lets a count that wavers settle. */
    return pt_array_resize(allocator, array, item_size, capacity + capacity / 2 + 4);
}

void pt_array_release(const pt_allocator *allocator, pt_array *array, size_t item_size)
{
    pt_release(allocator, array->items, array->capacity * item_size);
    *array = (pt_array){0};
}
