#include "base/archive_columns.h"
#include "base/blocks.h"

#include <string.h>

enum { MOST_DEPTH = 32 };

/* False also for a chunk that does not fit. */
bool pt_chunk_next(pt_chunk *rest, pt_chunk *chunk)
{
    if (rest->type != PT_CHUNK_GROUP || rest->size == 0 || rest->size < PT_CHUNK_HEAD_SIZE + (size_t)rest->bytes[0]) {
        return false;
    }
    const size_t head = PT_CHUNK_HEAD_SIZE + (size_t)rest->bytes[0];
    const uint8_t *after_name = rest->bytes + 1 + rest->bytes[0];
    const uint64_t size = pt_little_endian(after_name + 2, 8);
    if (size > rest->size - head) {
        return false;
    }
    *chunk = (pt_chunk){rest->bytes + head, rest->bytes + 1, size, rest->bytes[0], after_name[0], after_name[1]};
    rest->bytes += head + size;
    rest->size -= head + size;
    return true;
}

bool pt_chunk_is(const pt_chunk *chunk, const char *name)
{
    return strlen(name) == chunk->name_size && memcmp(name, chunk->name, chunk->name_size) == 0;
}

pt_chunk pt_chunk_find(pt_chunk group, const char *name)
{
    for (pt_chunk chunk; pt_chunk_next(&group, &chunk);) {
        if (pt_chunk_is(&chunk, name)) {
            return chunk;
        }
    }
    return (pt_chunk){0};
}

static bool nests(pt_chunk group, uint32_t depth)
{
    for (pt_chunk chunk; pt_chunk_next(&group, &chunk);) {
        if (chunk.type == PT_CHUNK_GROUP && (depth == MOST_DEPTH || !nests(chunk, depth + 1))) {
            return false;
        }
    }
    return group.size == 0;
}

pt_result pt_archive_open(const void *bytes, size_t size, pt_chunk *root, pt_error *error)
{
    const uint8_t *data = bytes;
    const pt_reader reader = {.error = error};
    PT_REQUIRE(&reader, size > 0, "it is empty");
    PT_REQUIRE(&reader, memcmp(data, PT_ARCHIVE_MAGIC, size < PT_MAGIC_SIZE ? size : PT_MAGIC_SIZE) == 0,
               "it does not start as a Pintle snapshot does");
    PT_REQUIRE(&reader, size >= PT_HEADER_SIZE + PT_CHECKSUM_SIZE, "it is cut short, at %zu bytes", size);
    const unsigned long long format = pt_little_endian(data + PT_MAGIC_SIZE, 4),
                             whole = pt_little_endian(data + PT_HEADER_SIZE - 8, 8);
    PT_REQUIRE(&reader, whole == size, "it %s: it has %zu bytes, and its header says %llu",
               size < whole ? "is cut short" : "has bytes after its end", size, whole);
    const size_t end = size - PT_CHECKSUM_SIZE;
    PT_REQUIRE(&reader, pt_archive_checksum(data, end) == pt_little_endian(data + end, PT_CHECKSUM_SIZE),
               "its checksum is wrong, so it is damaged");
    if (format > PT_ARCHIVE_FORMAT) {
        return pt_fail(error, PT_ERROR_VERSION, "it has format %llu, and this plugin reads up to %u", format,
                       PT_ARCHIVE_FORMAT);
    }
    *root = (pt_chunk){.bytes = data + PT_HEADER_SIZE, .size = end - PT_HEADER_SIZE};
    PT_REQUIRE(&reader, format > 0 && nests(*root, 0), "its chunks do not fit together");
    return PT_OK;
}

/* Another version may have stored wider or narrower integers. */
static pt_result read_column(const pt_reader *reader, pt_chunk table, const pt_column *column, const pt_rows *rows,
                             uint32_t stored_count)
{
    const pt_chunk chunk = pt_chunk_find(table, column->name);
    if (!chunk.bytes) {
        return PT_OK;
    }
    const uint32_t size = chunk.number_size;
    PT_REQUIRE(reader,
               chunk.type == column->chunk_type && (chunk.type == PT_CHUNK_FLOATS ? size == 4 : size - 1 < 8) &&
                   chunk.size == (uint64_t)stored_count * column->width * size,
               "%s has the wrong type or length", column->name);
    const uint64_t most = column->bit ? 1 : UINT64_MAX >> (64 - 8 * column->number_size);
    const uint8_t *next = chunk.bytes;
    for (uint32_t i = 0; i < rows->count; ++i) {
        uint8_t *row = pt_row_at(rows, i);
        for (uint32_t k = 0; row && k < column->width; ++k, next += size) {
            uint8_t *at = row + column->offset + k * column->number_size;
            const uint64_t number = pt_little_endian(next, size);
            PT_REQUIRE(reader, number <= most, "%s is out of range", column->name);
            pt_number_store(
                at, column->number_size,
                column->bit ? (pt_number_load(at, column->number_size) & ~column->bit) | number * column->bit : number);
        }
    }
    return PT_OK;
}

static void preset(const pt_reader *reader, const pt_member *member, void *at)
{
    if (member->type == PT_TYPE_FIELDS) {
        pt_fields_defaults(member->fields, reader->units_per_metre, at);
    } else if (member->type == PT_TYPE_ROTATION) {
        *(versors *)at = PT_QUAT_IDENTITY;
    }
}

static pt_result check_value(const pt_reader *reader, const pt_member *member, void *at)
{
    if (member->type == PT_TYPE_FIELDS) {
        pt_field_table ranges_alone = *member->fields;
        ranges_alone.check = NULL;
        return pt_fields_check(&ranges_alone, at, reader->error);
    }
    bool within = true;
    if (member->type == PT_TYPE_ROTATION) {
        within = fabsf(pt_quat_dot(*(versors *)at, *(versors *)at) - 1) < 0.01F;
    } else if (member->type == PT_TYPE_FLOAT) {
        for (uint32_t i = 0; i < member->size / sizeof(float); ++i) {
            within &= fabsf(((const float *)at)[i]) <= (member->limit ? member->limit : FLT_MAX);
        }
    } else {
        for (uint32_t byte = 0; member->limit && byte < member->size; byte += member->alignment) {
            within &= (double)pt_number_load((const char *)at + byte, member->alignment) <= member->limit;
        }
    }
    PT_REQUIRE(reader, within, "%s is out of range", member->name);
    return PT_OK;
}

static pt_result read_member(const pt_reader *reader, pt_chunk table, const pt_member *member, const pt_rows *rows,
                             uint32_t stored_count)
{
    for (uint32_t i = 0; i < rows->count; ++i) {
        if (pt_row_at(rows, i)) {
            preset(reader, member, pt_member_at(member, pt_row_at(rows, i)));
        }
    }
    for (uint32_t i = 0; i < pt_column_count(member); ++i) {
        pt_column column;
        PT_TRY(pt_column_of(member, i, &column) ? read_column(reader, table, &column, rows, stored_count) : PT_OK);
    }
    for (uint32_t i = 0; i < rows->count; ++i) {
        PT_TRY(pt_row_at(rows, i) ? check_value(reader, member, pt_member_at(member, pt_row_at(rows, i))) : PT_OK);
    }
    return PT_OK;
}

static bool make_zeroed_rows(const pt_allocator *allocator, const pt_rows *rows)
{
    const pt_member *member = rows->member;
    if (member->type == PT_TYPE_BLOCKS) {
        return pt_blocks_reserve(allocator, pt_member_at(member, rows->record), member->item_size, rows->count);
    }
    pt_array *array = pt_member_at(member, rows->record);
    array->count = 0;
    if (rows->count > array->capacity && !pt_array_resize(allocator, array, member->item_size, rows->count)) {
        return false;
    }
    array->count = rows->count;
    if (rows->count) {
        memset(array->items, 0, (size_t)rows->count * member->item_size);
    }
    return true;
}

static pt_result read_table(const pt_reader *reader, pt_chunk table, const pt_member *member, void *record)
{
    const pt_chunk count = pt_chunk_find(table, "#");
    const uint32_t stored_count = count.size == 4 ? (uint32_t)pt_little_endian(count.bytes, 4) : 0;
    /* Every row takes a byte, so a small archive cannot ask for a great deal of memory. */
    PT_REQUIRE(reader, stored_count <= table.size && (stored_count || !table.size), "%s has the wrong length",
               member->name);
    const pt_rows rows = {member, record,
                          member->rows == PT_ROWS_COUNTED ? stored_count : pt_member_row_count(member, record)};
    if (!make_zeroed_rows(reader->allocator, &rows)) {
        return pt_fail_memory(reader->error);
    }
    if (!member->items || (stored_count == 0 && !table.bytes && pt_stored_row_count(&rows) == 0)) {
        return PT_OK;
    }
    PT_REQUIRE(reader, !table.bytes || pt_stored_row_count(&rows) == stored_count, "%s has the wrong length",
               member->name);
    PT_EACH_MEMBER (item, member->items) {
        PT_TRY(pt_column_count(item) ? read_member(reader, table, item, &rows, stored_count) : PT_OK);
    }
    return PT_OK;
}

pt_result pt_read_struct(const pt_reader *reader, pt_chunk group, const pt_layout *layout, void *record)
{
    PT_EACH_MEMBER (member, layout) {
        if (pt_column_count(member)) {
            PT_TRY(read_member(reader, group, member, &(pt_rows){NULL, record, 1}, 1));
        } else if (member->items || member->rows != PT_ROWS_COUNTED) {
            PT_TRY(read_table(reader, pt_chunk_find(group, member->name), member, record));
        }
    }
    return PT_OK;
}

pt_result pt_read_check_slots(const pt_reader *reader, pt_slots *slots)
{
    uint32_t *generations = slots->generations.items;
    const uint32_t extent = slots->generations.count;
    PT_REQUIRE(reader, extent <= PT_MAX_SLOTS, "it has more than %u slots", PT_MAX_SLOTS);
    /* Taking every vacant slot once must leave none. */
    for (uint32_t i = 0; i < slots->vacant.count; ++i) {
        const uint32_t slot = slots->vacant.items[i];
        PT_REQUIRE(reader, slot < extent && !pt_slot_is_live(slots, slot), "slot %u is wrongly listed as vacant", slot);
        ++generations[slot];
    }
    for (uint32_t slot = 0; slot < extent; ++slot) {
        PT_REQUIRE(reader, pt_slot_is_live(slots, slot), "vacant slot %u is not listed", slot);
    }
    for (uint32_t i = 0; i < slots->vacant.count; ++i) {
        --generations[slots->vacant.items[i]];
    }
    return pt_slots_reserve(reader->allocator, slots, 0) ? PT_OK : pt_fail_memory(reader->error);
}
