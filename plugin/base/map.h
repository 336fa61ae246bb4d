/* A hash table from keys to numbers. Neither may be 0: a key whose number is 0 is absent. */
#ifndef PT_BASE_MAP_H
#define PT_BASE_MAP_H

#include "base/memory.h"

typedef struct __attribute__((packed, aligned(4))) pt_map_entry {
    uint64_t key;
    uint32_t value;
} pt_map_entry;

typedef struct pt_map {
    PT_ARRAY(pt_map_entry) entries; /* Its count is 0 or a power of two. */
    uint32_t used;
} pt_map;

/* The key of two numbers, in either order. */
static inline uint64_t pt_pair_key(uint32_t a, uint32_t b)
{
    return a < b ? (uint64_t)a << 32U | b : (uint64_t)b << 32U | a;
}

/* The key's entry, or the empty one where it would go. The table must not be of size 0. */
static inline pt_map_entry *pt_map_probe(const pt_map *map, uint64_t key, uint32_t *home)
{
    const uint32_t mask = map->entries.count - 1;
    *home = (uint32_t)(((key ^ key >> 29U) * 0x9e3779b97f4a7c15ULL) >> 36U) & mask;
    uint32_t at = *home;
    while (map->entries.items[at].key != key && map->entries.items[at].key != 0) {
        at = (at + 1) & mask;
    }
    return &map->entries.items[at];
}

static inline uint32_t pt_map_get(const pt_map *map, uint64_t key)
{
    uint32_t home = 0;
    return map->used ? pt_map_probe(map, key, &home)->value : 0;
}

bool pt_map_reserve(const pt_allocator *allocator, pt_map *map, size_t more);
/* A new key needs reserved room. */
void pt_map_set(pt_map *map, uint64_t key, uint32_t value);

#endif
