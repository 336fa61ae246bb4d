/* `pintle fields`: the reference page of every setting. */
#include "fields.h"

#include "cli.h"
#include "json/reader.h"

#include <string.h>

double field_as_written(const pt_field_info *info, double number)
{
    char text[32];
    (void)snprintf(text, sizeof text, "%.6g", info->flags & PT_FIELD_DEGREES ? number * PT_DEGREES_PER_RADIAN : number);
    return info->type == PT_FIELD_UINT ? number : strtod(text, NULL);
}

const char *field_unit(const pt_field_info *info, char text[FIELD_UNIT_SIZE])
{
    memcpy(text, info->unit, FIELD_UNIT_SIZE);
    for (char *at = text; (info->flags & PT_FIELD_DEGREES) && (at = strstr(at, "rad"));) {
        at[0] = 'd';
        at[1] = 'e';
        at[2] = 'g';
    }
    return text;
}

const char *field_default(const pt_field_info *info, char text[FIELD_DEFAULT_SIZE])
{
    const double *value = info->default_value;
    size_t length = 0;
    if (info->type == PT_FIELD_BOOL) {
        (void)snprintf(text, FIELD_DEFAULT_SIZE, "%s", value[0] != 0 ? "true" : "false");
    } else if (info->type == PT_FIELD_ENUM) {
        const char *choice = pt_json_choice(info->choices, (uint32_t)value[0], &length);
        (void)snprintf(text, FIELD_DEFAULT_SIZE, "\"%.*s\"", (int)length, choice);
    } else {
        for (uint32_t i = 0; i < info->width; ++i) {
            const char *before = i ? ", " : info->width > 1 ? "[" : "";
            length += (size_t)snprintf(text + length, FIELD_DEFAULT_SIZE - length, "%s%.10g%s", before,
                                       field_as_written(info, value[i]), i && i + 1 == info->width ? "]" : "");
        }
    }
    return text;
}

static void print_values(const pt_field_info *info)
{
    size_t length = 0;
    const char *choice = NULL;
    if (info->type == PT_FIELD_BOOL || info->type == PT_FIELD_QUAT) {
        printf("%s", info->type == PT_FIELD_BOOL ? "true, false" : "x y z w");
    } else if (info->type == PT_FIELD_ENUM) {
        for (uint32_t i = 0; (choice = pt_json_choice(info->choices, i, &length)); ++i) {
            printf("%s`%.*s`", i ? ", " : "", (int)length, choice);
        }
    } else {
        printf(info->type == PT_FIELD_UINT ? "%s%s%.0f to %.0f" : "%s%s%g to %g", info->width > 1 ? "each " : "",
               info->flags & PT_FIELD_ABOVE_MINIMUM ? "above " : "", field_as_written(info, info->minimum),
               field_as_written(info, info->maximum));
    }
}

static void print_table(const pt_json_table *table)
{
    printf("\n## %s\n\n| Key | Unit | Values | Default | Meaning |\n|---|---|---|---|---|\n", table->name);
    for (const pt_json_field *field = table->fields; field < table->fields + table->count; ++field) {
        char unit[FIELD_UNIT_SIZE];
        char value[FIELD_DEFAULT_SIZE];
        printf("| `%s` | %s | ", field->key, field_unit(&field->info, unit));
        print_values(&field->info);
        printf(" | %s | %s |\n", field->info.flags & PT_FIELD_WRITE_ONLY ? "" : field_default(&field->info, value),
               field->info.help);
    }
}

int command_fields(int argc, char **argv)
{
    const cli_usage usage = {"[TABLE]", "Prints every setting, or one table of them, as Markdown.", NULL, 0, 1};
    cli_plugin plugin;
    const char *only = argv[cli_parse(argc, argv, &usage, &plugin)];
    pt_library *library = cli_load(&plugin);
    if (!library) {
        return STATUS_BAD_INPUT;
    }
    if (!only) {
        printf(
            "# Settings\n\n`make schemas` generates this page from the plugin's field tables.\n\n"
            "Keys are as files have them, except that dots nest: `a.b` is `{\"a\": {\"b\": ...}}`. In the C ABI a key "
            "that ends\nin `_deg` loses that ending and takes radians. Defaults are for metres, and scale with "
            "`units_per_metre`.\n");
    }
    pt_report report = {0};
    pt_json_reader reader = {.library = library, .report = &report};
    const char *name = NULL;
    for (uint32_t i = 0; (name = only ? (i ? NULL : only) : library->fields.table_name(library->context, i)); ++i) {
        const pt_json_table *table = pt_json_find_table(&reader, name);
        if (table) {
            print_table(table);
        }
    }
    const int status = cli_report_status(&report);
    pt_json_reader_free(&reader);
    pt_report_clear(&report);
    pt_unload(library);
    return status;
}
