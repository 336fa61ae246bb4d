#include "json/reader.h"

#include "base/spelling.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* The keys of one object: a format's own, and the fields whose dotted names start with the prefix. */
typedef struct key_set {
    const pt_json_format *format;
    const pt_json_table *table;
    const char *prefix;
    size_t prefix_length;
} key_set;

static bool read_choice(pt_report *report, const pt_field_info *info, const cJSON *value, double *number)
{
    if (!(value->type & cJSON_String)) {
        char wanted[sizeof info->choices + 32];
        (void)snprintf(wanted, sizeof wanted, "a string, one of %s", info->choices);
        return pt_json_expect(report, value, cJSON_String, wanted);
    }
    *number = pt_json_find_choice(info->choices, value->valuestring);
    if (*number >= 0) {
        return true;
    }
    size_t length = 0;
    const char *choice = NULL;
    pt_spelling spelling = pt_spelling_start(value->valuestring);
    for (uint32_t i = 0; (choice = pt_json_choice(info->choices, i, &length)) != NULL; ++i) {
        pt_spelling_offer(&spelling, choice, length);
    }
    pt_json_error(report, value, "\"%s\" is not one of %s; %s", value->valuestring, info->choices,
                  pt_spelling_remedy(&spelling, "write one of those"));
    return false;
}

/* Turns the file's number into the plugin's, and judges it as the plugin will store it. */
static bool convert(pt_report *report, const pt_field_info *info, const cJSON *value, double *number)
{
    const double scale = info->flags & PT_FIELD_DEGREES ? PT_DEGREES_PER_RADIAN : 1;
    const bool whole = info->type == PT_FIELD_UINT;
    const bool above = info->flags & PT_FIELD_ABOVE_MINIMUM;
    const double written = *number;
    *number /= scale;
    const double stored = whole ? *number : (float)*number;
    const double minimum = whole ? info->minimum : (float)info->minimum;
    const int digits = whole ? 10 : 6;
    if (stored < minimum || (above && stored == minimum)) {
        pt_json_error(report, value, "out of range: %.10g is too small; write a number %s %.*g", written,
                      above ? "above" : "of at least", digits, info->minimum * scale);
    } else if (stored > (whole ? info->maximum : (float)info->maximum)) {
        pt_json_error(report, value, "out of range: %.10g is too large; write a number of at most %.*g", written,
                      digits, info->maximum * scale);
    } else if (whole && written != floor(written)) {
        pt_json_error(report, value, "wrong type: %.10g is a fraction; write a whole number", written);
    } else {
        return true;
    }
    return false;
}

bool pt_json_read_value(pt_report *report, const pt_field_info *info, const cJSON *value, double numbers[4])
{
    if (info->type == PT_FIELD_BOOL) {
        numbers[0] = cJSON_IsTrue(value);
        return pt_json_expect(report, value, PT_JSON_BOOL, "true or false");
    }
    if (info->type == PT_FIELD_ENUM) {
        return read_choice(report, info, value, numbers);
    }
    if (!pt_json_numbers(report, value, info->width, numbers)) {
        return false;
    }
    bool good = true;
    double square = 0;
    for (const cJSON *item = value->child ? value->child : value; item; item = value->child ? item->next : NULL) {
        good = convert(report, info, item, numbers) && good;
        square += *numbers * *numbers;
        ++numbers;
    }
    if (info->type == PT_FIELD_QUAT && square < 1e-6) {
        pt_json_error(report, value, "a zero quaternion is no rotation at all; write [0, 0, 0, 1] for none");
        return false;
    }
    return good;
}

bool pt_json_read_field(pt_json_reader *reader, const char *table, const cJSON *object, const char *name, double *value)
{
    const pt_json_field *field = pt_json_find_field(reader, table, name);
    const cJSON *member = field ? pt_json_get(object, field->key, PT_JSON_ANY) : NULL;
    double numbers[4] = {0};
    if (!member || !pt_json_read_value(reader->report, &field->info, member, numbers)) {
        return false;
    }
    memcpy(value, numbers, field->info.width * sizeof *value);
    return true;
}

static void check_key(pt_json_reader *reader, const pt_json_key *key, const cJSON *value)
{
    double numbers[4] = {0};
    const pt_field_info count = {.type = PT_FIELD_UINT, .width = 1, .minimum = 1, .maximum = key->maximum};
    if (key->kind == PT_JSON_FIELD) {
        pt_json_read_field(reader, key->table, value->prev, key->name, numbers);
    } else if (key->kind == PT_JSON_TEXT) {
        pt_json_expect(reader->report, value, key->or_null ? cJSON_String | cJSON_NULL : cJSON_String, "a string");
    } else if (key->kind == PT_JSON_FLAG) {
        pt_json_read_value(reader->report, &(pt_field_info){.type = PT_FIELD_BOOL, .width = 1, .maximum = 1}, value,
                           numbers);
    } else if (key->kind == PT_JSON_COUNT) {
        pt_json_read_value(reader->report, &count, value, numbers);
    } else if (key->kind == PT_JSON_VECTOR) {
        pt_json_numbers(reader->report, value, 3, numbers);
    } else if (key->kind == PT_JSON_LIST || key->kind == PT_JSON_TEXTS || key->kind == PT_JSON_VECTORS ||
               key->kind == PT_JSON_ROWS) {
        pt_json_expect(reader->report, value, cJSON_Array, "an array, as [...]");
    } else if (key->kind == PT_JSON_OBJECT && key->or_text) {
        pt_json_expect(reader->report, value, cJSON_Object | cJSON_String, "a name, or an object");
    } else {
        pt_json_expect(reader->report, value, cJSON_Object, "an object, as {...}");
    }
}

/* The field's key at this level, and its length, or NULL if the field is not at or below this level. */
static const char *segment(const key_set *keys, uint32_t index, size_t *length)
{
    const char *key = keys->table->fields[index].key;
    if (strncmp(key, keys->prefix, keys->prefix_length) != 0) {
        return NULL;
    }
    *length = strcspn(key + keys->prefix_length, ".");
    return key + keys->prefix_length;
}

/* The field with this key, or the first one of the group with this key. */
static const pt_json_field *match(const key_set *keys, const char *key)
{
    for (uint32_t i = 0; keys->table && i < keys->table->count; ++i) {
        size_t length = 0;
        const char *name = segment(keys, i, &length);
        if (name && strncmp(name, key, length) == 0 && !key[length]) {
            return &keys->table->fields[i];
        }
    }
    return NULL;
}

static void report_unknown(pt_json_reader *reader, const key_set *keys, const cJSON *member)
{
    pt_spelling spelling = pt_spelling_start(member->string);
    for (const pt_json_format *format = keys->format; format; format = format->base) {
        for (const pt_json_key *key = format->keys; key && key->name; ++key) {
            pt_spelling_offer(&spelling, key->name, strlen(key->name));
        }
    }
    for (uint32_t i = 0; keys->table && i < keys->table->count; ++i) {
        size_t length = 0;
        const char *name = segment(keys, i, &length);
        if (name) {
            pt_spelling_offer(&spelling, name, length);
        }
    }
    const bool typed = keys->format && keys->format->typed && keys->table;
    const char *remedy = strchr(member->string, '.') ? "nest the parts of a dotted name, as {\"a\": {\"b\": 1}}"
                                                     : pt_spelling_remedy(&spelling, "remove it");
    pt_json_error(reader->report, member, "unknown key%s%s; %s", typed ? " for a " : "",
                  typed ? strchr(keys->table->name, '.') + 1 : "", remedy);
}

static bool read_members(pt_json_reader *reader, const key_set *keys, const cJSON *object)
{
    if (!pt_json_expect(reader->report, object, cJSON_Object, "an object, as {...}")) {
        return false;
    }
    PT_JSON_EACH (member, object) {
        const pt_json_key *key = pt_json_find_key(keys->format, member->string);
        const pt_json_field *field = key ? NULL : match(keys, member->string);
        const size_t end = keys->prefix_length + strlen(member->string);
        pt_setting setting = {field ? field->info.name : NULL, {0}};
        if (key) {
            check_key(reader, key, member);
        } else if (field && field->key[end] == '.') {
            read_members(reader, &(key_set){NULL, keys->table, field->key, end + 1}, member);
        } else if (field) {
            if (pt_json_read_value(reader->report, &field->info, member, setting.value) &&
                !PT_LIST_APPEND(reader->settings, setting)) {
                pt_report_memory(reader->report);
            }
        } else if (keys->table || !keys->format || !keys->format->typed) {
            /* With no valid type, there is no telling which of the other keys are wrong. */
            if (object->prev || strcmp(member->string, "$schema") != 0) {
                report_unknown(reader, keys, member);
            }
        }
    }
    return true;
}

void pt_json_missing(pt_json_reader *reader, const pt_json_format *format, const cJSON *object, const char *key)
{
    const pt_json_key *own = pt_json_find_key(format, key);
    const pt_json_field *field = own && own->help ? NULL : pt_json_find_field(reader, format->table, key);
    pt_json_error(reader->report, object, "missing key \"%s\"; add it: %s", key,
                  field ? field->info.choices
                  : own ? own->help
                        : "");
}

static key_set keys_of(pt_json_reader *reader, const pt_json_format *format)
{
    return (key_set){format, format->table ? pt_json_find_table(reader, format->table) : NULL, "", 0};
}

bool pt_json_read(pt_json_reader *reader, const pt_json_format *format, const cJSON *object)
{
    const key_set keys = keys_of(reader, format);
    if (!read_members(reader, &keys, object)) {
        return false;
    }
    for (const pt_json_key *key = format->keys; key && key->name; ++key) {
        if (key->required && !pt_json_get(object, key->name, PT_JSON_ANY)) {
            pt_json_missing(reader, format, object, key->name);
        }
    }
    return true;
}

bool pt_json_read_typed(pt_json_reader *reader, const pt_json_format *format, uint32_t type, const cJSON *object)
{
    return read_members(reader, &(key_set){format, pt_json_typed_table(reader, format, type), "", 0}, object);
}

bool pt_json_read_struct(pt_json_reader *reader, const pt_json_format *format, const cJSON *object, void *settings)
{
    const pt_library *library = reader->library;
    const uint32_t first = reader->settings.count;
    const bool read = pt_json_read(reader, format, object);
    for (uint32_t i = first; i < reader->settings.count; ++i) {
        const pt_setting *setting = &reader->settings.items[i];
        pt_json_accepted(reader, object, library->fields.write(library->context, format->table, settings, setting));
    }
    reader->settings.count = first;
    return read;
}

bool pt_json_accepted(pt_json_reader *reader, const cJSON *value, pt_result result)
{
    if (result == PT_ERROR_MEMORY) {
        pt_report_memory(reader->report);
    } else if (result != PT_OK) {
        pt_json_error(reader->report, value, "%s", reader->library->core.last_error(reader->library->context));
    }
    return result == PT_OK;
}

uint32_t pt_json_resemblance(pt_json_reader *reader, const pt_json_format *format, const cJSON *object)
{
    const key_set keys = keys_of(reader, format);
    uint32_t known = 0;
    PT_JSON_EACH (member, cJSON_IsObject(object) ? object : NULL) {
        known += pt_json_find_key(format, member->string) || match(&keys, member->string);
    }
    return known;
}
