#include "base/layout.h"

#include "base/blocks.h"
#include "base/slots.h"

#define NUMBER_LAYOUT(number, type_) \
    { \
#number, &(const pt_member){"value", 0, sizeof(number), sizeof(number), .type = (type_) }, 1, sizeof(number), \
                                    sizeof(number) \
    }
const pt_layout pt_index_layout = NUMBER_LAYOUT(uint32_t, PT_TYPE_U32);
const pt_layout pt_float_layout = NUMBER_LAYOUT(float, PT_TYPE_FLOAT);
const pt_layout pt_byte_layout = NUMBER_LAYOUT(uint8_t, PT_TYPE_U8);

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
