#include "json/reader.h"

#include "base/spelling.h"

#include <stdio.h>
#include <string.h>

void pt_json_reader_free(pt_json_reader *reader)
{
    while (reader->tables) {
        pt_json_table *table = reader->tables;
        reader->tables = table->next;
        free(table);
    }
    free(reader->settings.items);
}

static pt_result describe(const pt_library *library, pt_json_table *table)
{
    for (uint32_t i = 0; i < table->count; ++i) {
        pt_field_info info = {.struct_size = sizeof info};
        PT_CHECK(library->fields.describe(library->context, table->name, i, &info));
        table->fields[i].info = info;
        (void)snprintf(table->fields[i].key, sizeof table->fields[i].key, "%s%s", info.name,
                       info.flags & PT_FIELD_DEGREES ? "_deg" : "");
    }
    return PT_OK;
}

const pt_json_table *pt_json_find_table(pt_json_reader *reader, const char *name)
{
    for (const pt_json_table *table = reader->tables; table; table = table->next) {
        if (strcmp(table->name, name) == 0) {
            return table;
        }
    }
    const pt_library *library = reader->library;
    uint32_t count = 0;
    pt_result result = library->fields.count(library->context, name, &count);
    pt_json_table *table = malloc(sizeof *table + count * sizeof *table->fields);
    if (!table) {
        pt_report_memory(reader->report);
        return NULL;
    }
    table->count = count;
    (void)snprintf(table->name, sizeof table->name, "%s", name);
    result = result == PT_OK ? describe(library, table) : result;
    if (result != PT_OK) {
        pt_report_add(reader->report, result, "%s", library->core.last_error(library->context));
        free(table);
        return NULL;
    }
    table->next = reader->tables;
    reader->tables = table;
    return table;
}

const pt_json_field *pt_json_find_field(pt_json_reader *reader, const char *table, const char *name)
{
    const pt_json_table *found = pt_json_find_table(reader, table);
    for (uint32_t i = 0; found && i < found->count; ++i) {
        if (strcmp(found->fields[i].info.name, name) == 0) {
            return &found->fields[i];
        }
    }
    pt_report_add(reader->report, PT_ERROR_VERSION, "the plugin has no field %s in its table %s", name, table);
    return NULL;
}

const char *pt_json_choice(const char *choices, uint32_t index, size_t *length)
{
    for (; *choices; choices += *length + (choices[*length] == '|')) {
        *length = strcspn(choices, "|");
        if (index-- == 0) {
            return choices;
        }
    }
    return NULL;
}

int pt_json_find_choice(const char *choices, const char *word)
{
    size_t length = 0;
    const char *choice = NULL;
    for (uint32_t i = 0; (choice = pt_json_choice(choices, i, &length)) != NULL; ++i) {
        if (pt_same_word(word, choice, length)) {
            return (int)i;
        }
    }
    return -1;
}

const pt_json_table *pt_json_typed_table(pt_json_reader *reader, const pt_json_format *format, uint32_t type)
{
    const pt_json_field *field = pt_json_find_field(reader, format->table, "type");
    size_t length = 0;
    const char *choice = field ? pt_json_choice(field->info.choices, type, &length) : NULL;
    if (!choice) {
        return NULL;
    }
    char name[64];
    (void)snprintf(name, sizeof name, "%s.%.*s", format->table, (int)length, choice);
    return pt_json_find_table(reader, name);
}

const pt_json_key *pt_json_find_key(const pt_json_format *format, const char *name)
{
    for (; format; format = format->base) {
        for (const pt_json_key *key = format->keys; key && key->name; ++key) {
            if (strcmp(key->name, name) == 0) {
                return key;
            }
        }
    }
    return NULL;
}
