#include "base/sort.h"

#include <string.h>

enum { SHORT_LIST = 48, DIGITS = 256 };

static void insertion_sort(pt_keyed *items, uint32_t count)
{
    for (uint32_t i = 1; i < count; ++i) {
        const pt_keyed item = items[i];
        uint32_t at = i;
        for (; at > 0 && items[at - 1].key > item.key; --at) {
            items[at] = items[at - 1];
        }
        items[at] = item;
    }
}

static void sort_by_digit(const pt_keyed *from, pt_keyed *to, uint32_t count, uint32_t shift)
{
    uint32_t starts[DIGITS + 1] = {0};
    for (uint32_t i = 0; i < count; ++i) {
        ++starts[(from[i].key >> shift) % DIGITS + 1];
    }
    for (uint32_t digit = 1; digit < DIGITS; ++digit) {
        starts[digit] += starts[digit - 1];
    }
    for (uint32_t i = 0; i < count; ++i) {
        to[starts[(from[i].key >> shift) % DIGITS]++] = from[i];
    }
}

void pt_sort(pt_keyed_list *list)
{
    if (list->count <= SHORT_LIST) {
        insertion_sort(list->items, list->count);
        return;
    }
    uint64_t differing = 0;
    for (uint32_t i = 1; i < list->count; ++i) {
        differing |= list->items[i].key ^ list->items[0].key;
    }
    pt_keyed *from = list->items, *to = from + list->count;
    for (uint32_t shift = 0; shift < 64; shift += 8) {
        if ((differing >> shift) % DIGITS) {
            sort_by_digit(from, to, list->count, shift);
            pt_keyed *sorted = to;
            to = from;
            from = sorted;
        }
    }
    if (from != list->items) {
        memcpy(list->items, from, list->count * sizeof *from);
    }
}
