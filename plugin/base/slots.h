/* Numbered slots, each with a generation that is odd while the slot is in use. */
#ifndef PT_BASE_SLOTS_H
#define PT_BASE_SLOTS_H

#include "base/memory.h"

/* A handle has 24 bits for the slot. */
#define PT_MAX_SLOTS (1U << 24U)

typedef struct pt_slots {
    pt_indices generations; /* Its count is the number of slots ever used. */
    pt_indices vacant;
} pt_slots;

static inline uint32_t pt_slots_live(const pt_slots *slots)
{
    return slots->generations.count - slots->vacant.count;
}

static inline bool pt_slot_is_live(const pt_slots *slots, uint32_t slot)
{
    return slot < slots->generations.count && slots->generations.items[slot] % 2;
}

/* How many slots there will be once `more` are taken: the size that arrays by slot need. */
static inline size_t pt_slots_extent(const pt_slots *slots, size_t more)
{
    return slots->generations.count + (more > slots->vacant.count ? more - slots->vacant.count : 0);
}

static inline bool pt_slots_reserve(const pt_allocator *allocator, pt_slots *slots, size_t more)
{
    const size_t extent = pt_slots_extent(slots, more);
    return extent <= PT_MAX_SLOTS && pt_reserve(allocator, &slots->generations, extent) &&
           pt_reserve(allocator, &slots->vacant, extent);
}

static inline uint32_t pt_slots_take(pt_slots *slots)
{
    if (slots->vacant.count == 0) {
        pt_append(&slots->generations) = 1;
        return slots->generations.count - 1;
    }
    const uint32_t slot = slots->vacant.items[--slots->vacant.count];
    ++slots->generations.items[slot];
    return slot;
}

static inline void pt_slots_give(pt_slots *slots, uint32_t slot)
{
    ++slots->generations.items[slot];
    pt_append(&slots->vacant) = slot;
}

static inline void pt_slots_release(const pt_allocator *allocator, pt_slots *slots)
{
    pt_free_array(allocator, &slots->generations);
    pt_free_array(allocator, &slots->vacant);
}

#endif
