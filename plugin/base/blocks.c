#include "base/blocks.h"

bool pt_blocks_reserve(const pt_allocator *allocator, pt_blocks *blocks, size_t record_size, size_t extent)
{
    while ((size_t)blocks->count * PT_BLOCK_RECORDS < extent) {
        void *block = pt_reserve_more(allocator, blocks, 1)
                          ? pt_allocate_zeroed(allocator, record_size * PT_BLOCK_RECORDS)
                          : NULL;
        if (!block) {
            return false;
        }
        pt_append(blocks) = block;
    }
    return true;
}

void pt_blocks_release(const pt_allocator *allocator, pt_blocks *blocks, size_t record_size)
{
    for (uint32_t i = 0; i < blocks->count; ++i) {
        pt_release(allocator, blocks->items[i], record_size * PT_BLOCK_RECORDS);
    }
    pt_free_array(allocator, blocks);
}
