/* A hash of numbers that is the same on every platform. */
#ifndef PT_BASE_HASH_H
#define PT_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

static inline uint64_t pt_hash_add(uint64_t hash, uint64_t number)
{
    hash = (hash ^ number) * 0x9e3779b97f4a7c15ULL + 1;
    return hash ^ hash >> 32U;
}

/* `words` holds `size` bytes of floats or 32-bit integers, with no padding. */
static inline uint64_t pt_hash_words(uint64_t hash, const void *words, size_t size)
{
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        uint32_t word = 0;
        memcpy(&word, (const char *)words + at, sizeof word);
        hash = pt_hash_add(hash, word);
    }
    return hash;
}

#endif
