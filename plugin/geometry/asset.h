/* Geometry that is built once and then shared by bodies, worlds and snapshots. An asset is one block
 * that starts with this header and finds its arrays by offset. It keeps the input that rebuilds it
 * bit for bit, and nothing but its owners and its listing changes once it is built. */
#ifndef PT_GEOMETRY_ASSET_H
#define PT_GEOMETRY_ASSET_H

#include "base/memory.h"

#include <stdatomic.h>

struct pt_asset;

/* How the host knows an asset; zeroed if it does not. */
typedef struct pt_listing {
    pt_geometry handle;
    atomic_bool claimed; /* The host is one of the owners. */
    bool claim_lent;     /* Only for as long as a hot swap takes. */
    void *context;
    void (*unlist)(const struct pt_asset *asset); /* Called before it is freed. */
} pt_listing;

typedef struct pt_asset {
    atomic_uint owners;
    uint32_t kind; /* The type of the shapes that use it. */
    size_t size;
    pt_allocator allocator;
    uint64_t fingerprint; /* A hash of the input. */
    pt_listing listing;
} pt_asset;

/* Plans a block: adds an array to `size`, which starts as that of the kind's own struct, and gives
 * the array's offset. */
static inline size_t pt_asset_plan(size_t *size, size_t count, size_t item_size)
{
    const size_t offset = pt_round_up(*size, PT_CACHE_LINE);
    *size = offset + count * item_size;
    return offset;
}

/* The array at a planned offset. Only the asset's builder writes to it. */
static inline void *pt_asset_at(const void *asset, size_t offset)
{
    return (char *)asset + offset;
}

/* Zeroed after the header, and with one owner; NULL on failure. */
void *pt_asset_create(const pt_allocator *allocator, uint32_t kind, size_t size);
/* Both accept NULL, and are safe on any thread. The last release frees the asset. */
void pt_asset_retain(const pt_asset *asset);
void pt_asset_release(const pt_asset *asset);

#endif
