#include "geometry/asset.h"

void *pt_asset_create(const pt_allocator *allocator, uint32_t kind, size_t size)
{
    pt_asset *asset = pt_allocate_zeroed(allocator, size);
    if (asset) {
        atomic_init(&asset->owners, 1);
        asset->kind = kind;
        asset->size = size;
        asset->allocator = *allocator;
    }
    return asset;
}

void pt_asset_retain(const pt_asset *asset)
{
    if (asset) {
        atomic_fetch_add_explicit(&((pt_asset *)asset)->owners, 1, memory_order_relaxed);
    }
}

void pt_asset_release(const pt_asset *asset)
{
    pt_asset *owned = (pt_asset *)asset;
    if (owned && atomic_fetch_sub_explicit(&owned->owners, 1, memory_order_acq_rel) == 1) {
        if (owned->listing.unlist) {
            owned->listing.unlist(owned);
        }
        const pt_allocator allocator = owned->allocator;
        pt_release(&allocator, owned, owned->size);
    }
}
