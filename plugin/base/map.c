#include "base/map.h"

bool pt_map_reserve(const pt_allocator *allocator, pt_map *map, size_t more)
{
    size_t size = map->entries.count ? map->entries.count : 16;
    while (3 * size < 4 * (map->used + more)) {
        size *= 2;
    }
    if (size == map->entries.count) {
        return true;
    }
    pt_map grown = {0};
    grown.entries.items = size < UINT32_MAX ? pt_allocate_zeroed(allocator, size * sizeof(pt_map_entry)) : NULL;
    if (!grown.entries.items) {
        return false;
    }
    grown.entries.count = grown.entries.capacity = (uint32_t)size;
    for (uint32_t i = 0; i < map->entries.count; ++i) {
        if (map->entries.items[i].key) {
            pt_map_set(&grown, map->entries.items[i].key, map->entries.items[i].value);
        }
    }
    pt_free_array(allocator, &map->entries);
    *map = grown;
    return true;
}

/* Moves later entries back into the hole, so that no probe stops short of them. */
static void close_hole(pt_map *map, uint32_t hole)
{
    const uint32_t mask = map->entries.count - 1;
    pt_map_entry *entries = map->entries.items;
    for (uint32_t at = (hole + 1) & mask; entries[at].key; at = (at + 1) & mask) {
        uint32_t home = 0;
        pt_map_probe(map, entries[at].key, &home);
        if (((at - home) & mask) >= ((at - hole) & mask)) {
            entries[hole] = entries[at];
            hole = at;
        }
    }
    entries[hole] = (pt_map_entry){0, 0};
}

void pt_map_set(pt_map *map, uint64_t key, uint32_t value)
{
    uint32_t home = 0;
    pt_map_entry *entry = pt_map_probe(map, key, &home);
    if (value) {
        map->used += entry->key == 0;
        *entry = (pt_map_entry){key, value};
    } else if (entry->key) {
        --map->used;
        close_hole(map, (uint32_t)(entry - map->entries.items));
    }
}
