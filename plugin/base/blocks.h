/* Records that never move: growth adds a block. */
#ifndef PT_BASE_BLOCKS_H
#define PT_BASE_BLOCKS_H

#include "base/memory.h"

#define PT_BLOCK_RECORDS 64U

typedef PT_ARRAY(void *) pt_blocks;

#define pt_block_record(blocks, type, slot) \
    ((type *)(blocks)->items[(slot) / PT_BLOCK_RECORDS] + (slot) % PT_BLOCK_RECORDS)

/* Makes slots below `extent` exist. New records are zeroed. */
bool pt_blocks_reserve(const pt_allocator *allocator, pt_blocks *blocks, size_t record_size, size_t extent);
void pt_blocks_release(const pt_allocator *allocator, pt_blocks *blocks, size_t record_size);

#endif
