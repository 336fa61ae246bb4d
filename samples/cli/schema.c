/* `pintle schema`: a JSON Schema (draft 7) from the formats and the plugin's field tables. */
#include "cli.h"
#include "fields.h"
#include "kinds.h"

#include <ctype.h>
#include <string.h>

typedef struct generator {
    pt_json_reader reader;
    cJSON *definitions;
} generator;

static void define(generator *out, const pt_json_format *format);

static cJSON *member(cJSON *object, const char *key)
{
    cJSON *found = cJSON_GetObjectItemCaseSensitive(object, key);
    return found ? found : cJSON_AddObjectToObject(object, key);
}

static cJSON *append(cJSON *object, const char *key, cJSON *item)
{
    cJSON *list = cJSON_GetObjectItemCaseSensitive(object, key);
    cJSON_AddItemToArray(list ? list : cJSON_AddArrayToObject(object, key), item);
    return item;
}

static cJSON *typed(cJSON *schema, const char *type)
{
    cJSON_AddStringToObject(schema, "type", type);
    return schema;
}

static cJSON *closed_object(cJSON *schema)
{
    if (!cJSON_HasObjectItem(schema, "type")) {
        cJSON_AddFalseToObject(typed(schema, "object"), "additionalProperties");
    }
    return member(schema, "properties");
}

static void refer(cJSON *schema, const char *name)
{
    char pointer[96];
    (void)snprintf(pointer, sizeof pointer, "#/definitions/%s", name);
    cJSON_AddStringToObject(schema, "$ref", pointer);
}

/* Matches the words of "a|b" in any letter case. */
static void add_pattern(cJSON *schema, const char *words, size_t length)
{
    char pattern[4 * sizeof((pt_field_info){0}).choices + 8] = "^(";
    char *end = pattern + 2;
    for (const char *at = words; at < words + length; ++at) {
        end += islower(*at) ? snprintf(end, 5, "[%c%c]", toupper(*at), *at) : snprintf(end, 2, "%c", *at);
    }
    memcpy(end, ")$", 3);
    cJSON_AddStringToObject(schema, "pattern", pattern);
}

static cJSON *choice_text(const char *choices, uint32_t index)
{
    size_t length = 0;
    const char *choice = pt_json_choice(choices, index, &length);
    char text[sizeof((pt_field_info){0}).choices];
    return choice && snprintf(text, sizeof text, "%.*s", (int)length, choice) ? cJSON_CreateString(text) : NULL;
}

/* The list is for editors to offer; the pattern is what is accepted. */
static void describe_enum(cJSON *schema, const pt_field_info *info)
{
    cJSON *offered = append(typed(schema, "string"), "anyOf", cJSON_CreateObject());
    cJSON *choice = NULL;
    for (uint32_t i = 0; (choice = choice_text(info->choices, i)); ++i) {
        append(offered, "enum", choice);
    }
    add_pattern(append(schema, "anyOf", cJSON_CreateObject()), info->choices, strlen(info->choices));
}

static void describe_number(cJSON *schema, const pt_field_info *info)
{
    typed(schema, info->type == PT_FIELD_UINT ? "integer" : "number");
    cJSON_AddNumberToObject(schema, info->flags & PT_FIELD_ABOVE_MINIMUM ? "exclusiveMinimum" : "minimum",
                            field_as_written(info, info->minimum));
    cJSON_AddNumberToObject(schema, "maximum", field_as_written(info, info->maximum));
}

static cJSON *describe_array(cJSON *schema, uint32_t width)
{
    cJSON_AddNumberToObject(typed(schema, "array"), "minItems", width);
    cJSON_AddNumberToObject(schema, "maxItems", width);
    return member(schema, "items");
}

static void describe_field(cJSON *schema, const pt_field_info *info, const char *help)
{
    char unit[FIELD_UNIT_SIZE];
    char text[512];
    (void)snprintf(text, sizeof text, *field_unit(info, unit) ? "%s (%s)" : "%s", help ? help : info->help, unit);
    cJSON_AddStringToObject(schema, "description", text);
    if (info->type == PT_FIELD_BOOL) {
        typed(schema, "boolean");
    } else if (info->type == PT_FIELD_ENUM) {
        describe_enum(schema, info);
    } else {
        describe_number(info->width > 1 ? describe_array(schema, info->width) : schema, info);
    }
    if (info->type == PT_FIELD_QUAT) {
        cJSON_AddItemToObject(member(schema, "not"), "const", cJSON_CreateIntArray((int[4]){0}, 4));
    }
    if (!(info->flags & PT_FIELD_WRITE_ONLY)) {
        char value[FIELD_DEFAULT_SIZE];
        cJSON_AddRawToObject(schema, "default", field_default(info, value));
    }
}

/* Forbids a key unless `type` is absent or one of the types that the field is for. */
static void restrict_to_types(cJSON *schema, const char *key, const char *types)
{
    cJSON *condition = member(member(member(member(schema, "dependencies"), key), "properties"), "type");
    add_pattern(condition, types, strlen(types));
}

/* A key of the format stands in for the field of its name, as a bone's name does for its index. */
static void add_fields(cJSON *schema, const pt_json_format *format, const pt_json_table *table)
{
    for (uint32_t i = 0; table && i < table->count; ++i) {
        pt_json_field field = table->fields[i];
        if (pt_json_find_key(format, field.key)) {
            continue;
        }
        cJSON *at = schema;
        char *rest = NULL;
        if (field.info.type != PT_FIELD_ENUM && field.info.choices[0]) {
            restrict_to_types(schema, field.key, field.info.choices);
        }
        for (char *key = strtok_r(field.key, ".", &rest); key; key = strtok_r(NULL, ".", &rest)) {
            at = member(closed_object(at), key);
        }
        describe_field(at, &field.info, NULL);
    }
}

static void require_keys(cJSON *schema, const pt_json_format *format)
{
    for (const pt_json_key *key = format->keys; key && key->name; ++key) {
        if (key->required) {
            append(schema, "required", cJSON_CreateString(key->name));
        }
    }
    if (format->needs_type) {
        append(schema, "required", cJSON_CreateString("type"));
    }
}

static cJSON *describe_inner(generator *out, cJSON *schema, const pt_json_format *format, bool or_text)
{
    define(out, format);
    refer(append(schema, or_text ? "anyOf" : "allOf", cJSON_CreateObject()), format->name);
    if (or_text) {
        typed(append(schema, "anyOf", cJSON_CreateObject()), "string");
    }
    return schema;
}

static void describe_list(generator *out, cJSON *schema, const pt_json_format *format)
{
    require_keys(describe_inner(out, member(typed(schema, "array"), "items"), format, false), format);
}

static void describe_key(generator *out, cJSON *schema, const pt_json_key *key)
{
    if (key->kind == PT_JSON_FIELD) {
        const pt_json_field *field = pt_json_find_field(&out->reader, key->table, key->name);
        if (field) {
            describe_field(schema, &field->info, key->help);
        }
        return;
    }
    cJSON_AddStringToObject(schema, "description", key->help);
    if (key->or_null) {
        typed(append(schema, "anyOf", cJSON_CreateObject()), "string");
        typed(append(schema, "anyOf", cJSON_CreateObject()), "null");
    } else if (key->kind == PT_JSON_TEXT) {
        typed(schema, "string");
    } else if (key->kind == PT_JSON_TEXTS) {
        typed(member(typed(schema, "array"), "items"), "string");
    } else if (key->kind == PT_JSON_COUNT) {
        describe_number(schema, &(pt_field_info){.type = PT_FIELD_UINT, .minimum = 1, .maximum = key->maximum});
    } else if (key->kind == PT_JSON_VECTOR) {
        typed(describe_array(schema, 3), "number");
    } else if (key->kind == PT_JSON_VECTORS) {
        typed(describe_array(member(typed(schema, "array"), "items"), 3), "number");
    } else if (key->kind == PT_JSON_ROWS) {
        typed(member(typed(member(typed(schema, "array"), "items"), "array"), "items"), "number");
    } else if (key->kind == PT_JSON_FLAG) {
        typed(schema, "boolean");
    } else if (key->kind == PT_JSON_LIST) {
        describe_list(out, schema, key->of);
    } else {
        cJSON *inner = key->kind == PT_JSON_MAP ? member(typed(schema, "object"), "additionalProperties") : schema;
        describe_inner(out, inner, key->of, key->or_text);
        if (key->required) {
            require_keys(inner, key->of);
        }
    }
}

/* What an object holds must be complete, unless it only changes a prefab. */
static void require_components(cJSON *schema, const pt_json_format *format)
{
    append(member(schema, "if"), "required", cJSON_CreateString("prefab"));
    append(member(schema, "dependencies"), "overrides", cJSON_CreateString("prefab"));
    for (; format; format = format->base) {
        for (const pt_json_key *key = format->keys; key && key->name; ++key) {
            if (key->kind == PT_JSON_OBJECT) {
                require_keys(member(member(member(schema, "else"), "properties"), key->name), key->of);
            }
        }
    }
}

static void describe_types(generator *out, cJSON *schema, const pt_json_format *format)
{
    const pt_json_field *type = pt_json_find_field(&out->reader, format->table, "type");
    cJSON *untyped = append(schema, "allOf", cJSON_CreateObject());
    append(member(untyped, "if"), "required", cJSON_CreateString("type"));
    size_t length = 0;
    const char *choice = NULL;
    for (uint32_t i = 0; type && (choice = pt_json_choice(type->info.choices, i, &length)); ++i) {
        const pt_json_table *table = pt_json_typed_table(&out->reader, format, i);
        if (!table) {
            continue;
        }
        cJSON *definition = member(out->definitions, table->name);
        for (const pt_json_key *key = format->keys; key && key->name; ++key) {
            cJSON_AddTrueToObject(closed_object(definition), key->name);
        }
        add_fields(definition, format, table);
        cJSON *rule = append(schema, "allOf", cJSON_CreateObject());
        append(member(rule, "if"), "required", cJSON_CreateString("type"));
        add_pattern(member(member(member(rule, "if"), "properties"), "type"), choice, length);
        refer(member(rule, "then"), table->name);
        refer(append(member(untyped, "else"), "anyOf", cJSON_CreateObject()), table->name);
    }
}

static void describe_format(generator *out, cJSON *schema, const pt_json_format *format)
{
    cJSON_AddStringToObject(schema, "description", format->help);
    cJSON *properties = format->typed ? member(typed(schema, "object"), "properties") : closed_object(schema);
    for (const pt_json_format *level = format; level; level = level->base) {
        for (const pt_json_key *key = level->keys; key && key->name; ++key) {
            describe_key(out, member(properties, key->name), key);
            if (key->types) {
                restrict_to_types(schema, key->name, key->types);
            }
        }
    }
    if (format->typed) {
        describe_types(out, schema, format);
    } else if (format->table) {
        add_fields(schema, format, pt_json_find_table(&out->reader, format->table));
    }
    if (pt_json_find_key(format, "prefab")) {
        require_components(schema, format);
    }
}

static void define(generator *out, const pt_json_format *format)
{
    if (!cJSON_HasObjectItem(out->definitions, format->name)) {
        describe_format(out, member(out->definitions, format->name), format);
    }
}

static int print_schema(const pt_library *library, const file_kind *kind)
{
    pt_report report = {0};
    generator out = {{.library = library, .report = &report}, cJSON_CreateObject()};
    cJSON *root = cJSON_CreateObject();
    cJSON_AddStringToObject(root, "$schema", "http://json-schema.org/draft-07/schema#");
    cJSON_AddStringToObject(root, "$comment", "Generated by `make schemas`.");
    if (kind->list) {
        describe_list(&out, root, kind->format);
    } else {
        describe_format(&out, root, kind->format);
        require_keys(root, kind->format);
        typed(member(member(root, "properties"), "$schema"), "string");
    }
    cJSON_AddItemToObject(root, "definitions", out.definitions);
    char *text = cJSON_Print(root);
    if (!text) {
        pt_report_memory(&report);
    } else if (!report.faults) {
        puts(text);
    }
    const int status = cli_report_status(&report);
    cJSON_free(text);
    cJSON_Delete(root);
    pt_json_reader_free(&out.reader);
    pt_report_clear(&report);
    return status;
}

int command_schema(int argc, char **argv)
{
    const cli_usage usage = {"[KIND]", "Prints the JSON Schema of a kind of file, or lists the kinds.", NULL, 0, 1};
    cli_plugin plugin;
    const char *name = argv[cli_parse(argc, argv, &usage, &plugin)];
    const file_kind *kind = file_kinds;
    for (; kind->name && (!name || strcmp(kind->name, name) != 0); ++kind) {
        if (!name) {
            puts(kind->name);
        }
    }
    if (!kind->name) {
        return name ? cli_fail(STATUS_BAD_INPUT, "there is no kind \"%s\"; \"pintle schema\" lists them", name) : 0;
    }
    pt_library *library = cli_load(&plugin);
    const int status = library ? print_schema(library, kind) : STATUS_BAD_INPUT;
    pt_unload(library);
    return status;
}
