/* The portable form: a header, a tree of named chunks and a checksum. docs/snapshots.md gives its bytes.
 * A reader passes over what it does not know, and what it misses is zero or the field's default. */
#ifndef PT_BASE_ARCHIVE_H
#define PT_BASE_ARCHIVE_H

#include "base/layout.h"
#include "base/slots.h"

/* Goes up only for a change that an earlier reader would misread. Every earlier one stays readable. */
#define PT_ARCHIVE_FORMAT 1U

/* With no bytes it only counts, so a first pass finds the room that a second needs. */
typedef struct pt_writer {
    uint8_t *bytes;
    size_t size;
} pt_writer;

void pt_write_header(pt_writer *writer);
void pt_write_checksum(pt_writer *writer);
/* What is written before pt_write_end, given this result, is in the group. */
size_t pt_write_group(pt_writer *writer, const char *name);
void pt_write_end(pt_writer *writer, size_t group);
/* Adds a struct's saved members to the open group. */
void pt_write_struct(pt_writer *writer, const pt_layout *layout, const void *record);

/* Zeroed is a chunk that is missing, which reads as an empty one. */
typedef struct pt_chunk {
    const uint8_t *bytes, *name;
    size_t size;
    uint8_t name_size, type, number_size;
} pt_chunk;

typedef struct pt_reader {
    const pt_allocator *allocator;
    pt_error *error;
    float units_per_metre; /* For the defaults of missing fields. */
} pt_reader;

/* Checks the header, the checksum and that all chunks nest. */
pt_result pt_archive_open(const void *bytes, size_t size, pt_chunk *root, pt_error *error);
/* Takes the first chunk off what is left of a group; false at its end. */
bool pt_chunk_next(pt_chunk *rest, pt_chunk *chunk);
bool pt_chunk_is(const pt_chunk *chunk, const char *name);
pt_chunk pt_chunk_find(pt_chunk group, const char *name);
/* Reads a struct's saved members over it, and checks each against its limit or its field's range. Indices, and
 * rules between members, are the caller's to check. Even after a failure the struct's arrays need releasing. */
pt_result pt_read_struct(const pt_reader *reader, pt_chunk group, const pt_layout *layout, void *record);
/* Checks slots that were read, and gives them their room. */
pt_result pt_read_check_slots(const pt_reader *reader, pt_slots *slots);

/* Refuses what was read unless the condition holds. */
#define PT_REQUIRE(reader, condition, ...) \
    do { \
        if (!(condition)) { \
            return pt_fail((reader)->error, PT_ERROR_FORMAT, __VA_ARGS__); \
        } \
    } while (0)

#endif
