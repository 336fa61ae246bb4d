#include "base/archive_columns.h"

#include <string.h>

static void put_at(const pt_writer *writer, size_t at, uint64_t number, size_t size)
{
    for (size_t i = 0; writer->bytes && i < size; ++i) {
        writer->bytes[at + i] = (uint8_t)(number >> 8 * i);
    }
}

static void put(pt_writer *writer, uint64_t number, size_t size)
{
    put_at(writer, writer->size, number, size);
    writer->size += size;
}

static void put_text(pt_writer *writer, const char *text)
{
    for (; *text; ++text) {
        put(writer, (uint8_t)*text, 1);
    }
}

void pt_write_header(pt_writer *writer)
{
    put_text(writer, PT_ARCHIVE_MAGIC);
    put(writer, PT_ARCHIVE_FORMAT, 4);
    put(writer, 0, 8);
}

void pt_write_checksum(pt_writer *writer)
{
    put_at(writer, PT_HEADER_SIZE - 8, writer->size + PT_CHECKSUM_SIZE, 8);
    put(writer, writer->bytes ? pt_archive_checksum(writer->bytes, writer->size) : 0, PT_CHECKSUM_SIZE);
}

static size_t begin_chunk(pt_writer *writer, const char *name, uint8_t type, uint32_t number_size)
{
    put(writer, strlen(name), 1);
    put_text(writer, name);
    put(writer, type, 1);
    put(writer, number_size, 1);
    put(writer, 0, 8);
    return writer->size;
}

size_t pt_write_group(pt_writer *writer, const char *name)
{
    return begin_chunk(writer, name, PT_CHUNK_GROUP, 1);
}

void pt_write_end(pt_writer *writer, size_t group)
{
    put_at(writer, group - 8, writer->size - group, 8);
}

static void write_column(pt_writer *writer, const pt_column *column, const pt_rows *rows, uint32_t stored_count)
{
    const uint32_t size = column->bit ? 1 : column->number_size;
    const size_t chunk = begin_chunk(writer, column->name, column->chunk_type, size);
    for (uint32_t i = 0; writer->bytes && i < rows->count; ++i) {
        const uint8_t *row = pt_row_at(rows, i);
        for (uint32_t k = 0; row && k < column->width; ++k) {
            const uint64_t number = pt_number_load(row + column->offset + k * column->number_size, column->number_size);
            put(writer, column->bit ? (number & column->bit) != 0 : number, size);
        }
    }
    writer->size = chunk + (size_t)stored_count * column->width * size;
    pt_write_end(writer, chunk);
}

static void write_columns(pt_writer *writer, const pt_layout *layout, const pt_rows *rows, uint32_t stored_count)
{
    PT_EACH_MEMBER (member, layout) {
        for (uint32_t i = 0; i < pt_column_count(member); ++i) {
            pt_column column;
            if (pt_column_of(member, i, &column)) {
                write_column(writer, &column, rows, stored_count);
            }
        }
    }
}

void pt_write_struct(pt_writer *writer, const pt_layout *layout, const void *record)
{
    write_columns(writer, layout, &(pt_rows){NULL, record, 1}, 1);
    PT_EACH_MEMBER (member, layout) {
        const pt_rows rows = {member, record, member->items ? pt_member_row_count(member, record) : 0};
        const uint32_t stored_count = pt_stored_row_count(&rows);
        if (stored_count) {
            const size_t table = pt_write_group(writer, member->name);
            const size_t count = begin_chunk(writer, "#", PT_CHUNK_INTEGERS, 4);
            put(writer, stored_count, 4);
            pt_write_end(writer, count);
            write_columns(writer, member->items, &rows, stored_count);
            pt_write_end(writer, table);
        }
    }
}
