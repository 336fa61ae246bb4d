#include "base/archive_columns.h"

#include "base/blocks.h"
#include "base/hash.h"

#include <stdio.h>

static bool column_of_field(const pt_member *member, uint32_t index, pt_column *column)
{
    const pt_field *field = &member->fields->fields[index];
    if (member->type == PT_TYPE_FIELD_BITS) {
        *column = (pt_column){"", member->offset + index / 64 * 8, 1, 8, 1ULL << index % 64, PT_CHUNK_INTEGERS};
    } else {
        *column = (pt_column){"",
                              member->offset + field->offset,
                              pt_field_width(field),
                              pt_field_size(field) / pt_field_width(field),
                              field->type == PT_FIELD_BOOL,
                              field->type < PT_FIELD_FLOAT ? PT_CHUNK_INTEGERS : PT_CHUNK_FLOATS};
    }
    (void)snprintf(column->name, sizeof column->name, "%s.%s", member->name, field->name);
    return member->type == PT_TYPE_FIELD_BITS || !(field->flags & PT_FIELD_WRITE_ONLY);
}

bool pt_column_of(const pt_member *member, uint32_t index, pt_column *column)
{
    if (member->fields) {
        return column_of_field(member, index, column);
    }
    const pt_member_type type = member->type;
    const uint32_t size = type <= PT_TYPE_U8 ? 1 : type == PT_TYPE_U16 ? 2 : type == PT_TYPE_U64 ? 8 : 4;
    *column = (pt_column){"",
                          member->offset,
                          member->size / size,
                          size,
                          type == PT_TYPE_BOOL ? 1 : member->bit,
                          type < PT_TYPE_FLOAT ? PT_CHUNK_INTEGERS : PT_CHUNK_FLOATS};
    (void)snprintf(column->name, sizeof column->name, "%s", member->name);
    return true;
}

uint8_t *pt_row_at(const pt_rows *rows, uint32_t index)
{
    const pt_member *member = rows->member;
    if (!member) {
        return (uint8_t *)rows->record;
    }
    if (member->rows == PT_ROWS_BY_LIVE_SLOT &&
        !pt_slot_is_live((const pt_slots *)((const char *)rows->record + member->slots), index)) {
        return NULL;
    }
    const pt_array *array = pt_member_at(member, rows->record);
    return member->type == PT_TYPE_ARRAY ? (uint8_t *)array->items + (size_t)index * member->item_size
                                         : (uint8_t *)((void **)array->items)[index / PT_BLOCK_RECORDS] +
                                               (size_t)(index % PT_BLOCK_RECORDS) * member->item_size;
}

uint32_t pt_stored_row_count(const pt_rows *rows)
{
    if (!rows->member || rows->member->rows != PT_ROWS_BY_LIVE_SLOT) {
        return rows->count;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < rows->count; ++i) {
        count += pt_row_at(rows, i) != NULL;
    }
    return count;
}

uint64_t pt_little_endian(const uint8_t *bytes, size_t size)
{
    uint64_t number = 0;
    for (size_t i = 0; i < size; ++i) {
        number |= (uint64_t)bytes[i] << 8 * i;
    }
    return number;
}

/* Each round can be undone, so no change within one word goes unseen. */
uint64_t pt_archive_checksum(const uint8_t *bytes, size_t size)
{
    uint64_t hash = 0;
    for (size_t at = 0; at < size; at += 8) {
        hash = pt_hash_add(hash, pt_little_endian(bytes + at, size - at < 8 ? size - at : 8));
    }
    return hash;
}

typedef union any_number {
    uint8_t u8;
    uint16_t u16;
    uint32_t u32;
    uint64_t u64;
} any_number;

uint64_t pt_number_load(const void *at, uint32_t size)
{
    any_number number = {0};
    memcpy(&number, at, size);
    return size == 1 ? number.u8 : size == 2 ? number.u16 : size == 4 ? number.u32 : number.u64;
}

void pt_number_store(void *at, uint32_t size, uint64_t number)
{
    const any_number narrowed = size == 1   ? (any_number){.u8 = (uint8_t)number}
                                : size == 2 ? (any_number){.u16 = (uint16_t)number}
                                : size == 4 ? (any_number){.u32 = (uint32_t)number}
                                            : (any_number){.u64 = number};
    memcpy(at, &narrowed, size);
}
