/* What the archive's writer and reader share. A struct's members are stored as columns of numbers. */
#ifndef PT_BASE_ARCHIVE_COLUMNS_H
#define PT_BASE_ARCHIVE_COLUMNS_H

#include "base/archive.h"

/* The line ending shows a transfer that took the file for text. */
#define PT_ARCHIVE_MAGIC "PINTLE\r\n"
enum { PT_MAGIC_SIZE = 8, PT_HEADER_SIZE = PT_MAGIC_SIZE + 4 + 8, PT_CHECKSUM_SIZE = 8, PT_CHUNK_HEAD_SIZE = 3 + 8 };
enum { PT_CHUNK_GROUP, PT_CHUNK_INTEGERS, PT_CHUNK_FLOATS };

typedef struct pt_column {
    char name[128];
    uint32_t offset;
    uint32_t width;       /* Numbers in a row. */
    uint32_t number_size; /* In memory. */
    uint64_t bit;
    uint8_t chunk_type;
} pt_column;

/* A member is one column, or one for each field of its table. False for an index that has none. */
bool pt_column_of(const pt_member *member, uint32_t index, pt_column *column);
static inline uint32_t pt_column_count(const pt_member *member)
{
    return member->role != PT_ROLE_SAVED || pt_member_has_rows(member) ? 0 : member->fields ? member->fields->count : 1;
}

/* An array or blocks of a struct or, with no member, that struct as one row. */
typedef struct pt_rows {
    const pt_member *member;
    const void *record;
    uint32_t count;
} pt_rows;

/* NULL for a row that an archive leaves out. */
uint8_t *pt_row_at(const pt_rows *rows, uint32_t index);
uint32_t pt_stored_row_count(const pt_rows *rows);

uint64_t pt_little_endian(const uint8_t *bytes, size_t size);
uint64_t pt_archive_checksum(const uint8_t *bytes, size_t size);
/* An unsigned number in memory. A float goes as its bits. */
uint64_t pt_number_load(const void *at, uint32_t size);
void pt_number_store(void *at, uint32_t size, uint64_t number);

#endif
