#include "base/layout.h"

#include "base/blocks.h"
#include "base/slots.h"

uint32_t pt_member_row_count(const pt_member *member, const void *record)
{
    return member->rows == PT_ROWS_COUNTED
               ? ((const pt_array *)pt_member_at(member, record))->count
               : ((const pt_slots *)((const char *)record + member->slots))->generations.count;
}

void pt_layout_release(const pt_layout *layout, const pt_allocator *allocator, void *record)
{
    PT_EACH_MEMBER (member, layout) {
        if (member->type == PT_TYPE_ARRAY) {
            pt_array_release(allocator, pt_member_at(member, record), member->item_size);
        } else if (member->type == PT_TYPE_BLOCKS) {
            pt_blocks_release(allocator, pt_member_at(member, record), member->item_size);
        }
    }
}
