/* Growable lists and a hash index. A zeroed one is empty. */
#ifndef PT_SCENE_CONTAINERS_H
#define PT_SCENE_CONTAINERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#define PT_LIST(type) \
    struct { \
        type *items; \
        uint32_t count, capacity; \
    }

/* Both are false if memory runs out. */
#define PT_LIST_RESERVE(list, total) \
    ((list).items = pt_list_grow((list).items, &(list).capacity, (total), sizeof *(list).items), \
     (list).items && (list).capacity >= (total))
#define PT_LIST_APPEND(list, value) \
    (PT_LIST_RESERVE(list, (size_t)(list).count + 1) && ((list).items[(list).count++] = (value), true))

/* Gives `items` back as they were if it cannot grow them. */
void *pt_list_grow(void *items, uint32_t *capacity, size_t total, size_t item_size);

typedef struct pt_index_slot {
    uint32_t hash, value;
} pt_index_slot;

/* Maps hashes to values above 0. The keys stay with the caller, who compares them. */
typedef struct pt_index {
    pt_index_slot *slots;
    uint32_t count, capacity;
} pt_index;

uint32_t pt_hash_bytes(const void *bytes, size_t size);
uint32_t pt_hash_text(const char *text);

bool pt_index_add(pt_index *index, uint32_t hash, uint32_t value);
void pt_index_remove(pt_index *index, uint32_t hash, uint32_t value);
/* Each value under the hash in turn, then 0. `cursor` starts at 0. */
uint32_t pt_index_next(const pt_index *index, uint32_t hash, uint32_t *cursor);
void pt_index_free(pt_index *index);

/* For free(), or NULL. */
char *pt_copy_text(const char *text);

#endif
