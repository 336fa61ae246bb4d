#include "base/containers.h"

#include <string.h>

void *pt_list_grow(void *items, uint32_t *capacity, size_t total, size_t item_size)
{
    if ((items && total <= *capacity) || total > UINT32_MAX / 2) {
        return items;
    }
    const size_t roomy = (size_t)*capacity + *capacity / 2 + 8;
    const size_t wanted = total > roomy ? total : roomy;
    void *grown = wanted <= SIZE_MAX / item_size ? realloc(items, wanted * item_size) : NULL;
    if (!grown) {
        return items;
    }
    *capacity = (uint32_t)wanted;
    return grown;
}

/* FNV-1a, with the high half folded in because the index uses the low bits. */
uint32_t pt_hash_bytes(const void *bytes, size_t size)
{
    uint64_t hash = 14695981039346656037U;
    for (size_t i = 0; i < size; ++i) {
        hash = (hash ^ ((const unsigned char *)bytes)[i]) * 1099511628211U;
    }
    return (uint32_t)(hash ^ (hash >> 32U));
}

uint32_t pt_hash_text(const char *text)
{
    return pt_hash_bytes(text, strlen(text));
}

static void place(pt_index *index, pt_index_slot slot)
{
    uint32_t at = slot.hash & (index->capacity - 1);
    while (index->slots[at].value) {
        at = (at + 1) & (index->capacity - 1);
    }
    index->slots[at] = slot;
    ++index->count;
}

bool pt_index_add(pt_index *index, uint32_t hash, uint32_t value)
{
    if (index->count >= index->capacity / 2) {
        pt_index grown = {NULL, 0, index->capacity ? 2 * index->capacity : 32};
        grown.slots = grown.capacity ? calloc(grown.capacity, sizeof *grown.slots) : NULL;
        if (!grown.slots) {
            return false;
        }
        for (uint32_t i = 0; i < index->capacity; ++i) {
            if (index->slots[i].value) {
                place(&grown, index->slots[i]);
            }
        }
        free(index->slots);
        *index = grown;
    }
    place(index, (pt_index_slot){hash, value});
    return true;
}

uint32_t pt_index_next(const pt_index *index, uint32_t hash, uint32_t *cursor)
{
    while (index->capacity) {
        const pt_index_slot slot = index->slots[(hash + (*cursor)++) & (index->capacity - 1)];
        if (!slot.value || slot.hash == hash) {
            return slot.value;
        }
    }
    return 0;
}

void pt_index_remove(pt_index *index, uint32_t hash, uint32_t value)
{
    uint32_t cursor = 0;
    uint32_t found = 0;
    do {
        found = pt_index_next(index, hash, &cursor);
    } while (found && found != value);
    if (!found) {
        return;
    }
    /* The rest of the run is placed again, so that no search stops at the hole. */
    const uint32_t mask = index->capacity - 1;
    index->slots[(hash + cursor - 1) & mask].value = 0;
    --index->count;
    for (uint32_t at = (hash + cursor) & mask; index->slots[at].value; at = (at + 1) & mask) {
        const pt_index_slot slot = index->slots[at];
        index->slots[at].value = 0;
        --index->count;
        place(index, slot);
    }
}

void pt_index_free(pt_index *index)
{
    free(index->slots);
    *index = (pt_index){NULL, 0, 0};
}

char *pt_copy_text(const char *text)
{
    const size_t size = strlen(text) + 1;
    char *copy = malloc(size);
    return copy ? memcpy(copy, text, size) : NULL;
}
