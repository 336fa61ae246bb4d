/* A class's page in the editor's help, which also gives the inspector its tooltips. */
#include "engine/classes.h"

#include <stdio.h>

static void write_help(FILE *xml, const char *help)
{
    for (; *help; ++help) {
        (void)(strchr("<>&", *help) ? fprintf(xml, "&#%d;", *help) : fputc(*help, xml));
    }
}

static void write_type(FILE *xml, GDExtensionVariantType type, const char *class_name)
{
    gd_string string;
    gd.variant_get_type_name(type, &string);
    gd_variant name GD_LOCAL = gd_take(GD_TYPE(STRING), &string);
    char *text = gd_to_text(&name);
    (void)fprintf(xml, " type=\"%s\"", class_name ? class_name : type ? text : "void");
    free(text);
}

static void write_methods(FILE *xml, const gd_class *class, const char *tag, bool signals)
{
    (void)fprintf(xml, "<%ss>", tag);
    for (const gd_method *method = class->methods; method && method->name; ++method) {
        if (!method->call != signals) {
            continue;
        }
        (void)fprintf(xml, "<%s name=\"%s\"><return", tag, method->name);
        write_type(xml, method->result.type, method->result.class_name);
        for (int i = 0; method->arguments[i].name; ++i) {
            (void)fprintf(xml, "/><param index=\"%d\" name=\"%s\"", i, method->arguments[i].name);
            write_type(xml, method->arguments[i].type, method->arguments[i].class_name);
        }
        (void)fputs("/><description>", xml);
        write_help(xml, method->help);
        (void)fprintf(xml, "</description></%s>", tag);
    }
    (void)fprintf(xml, "</%ss>", tag);
}

void gd_publish_help(gd_class *class)
{
    char *page = NULL;
    size_t size = 0;
    FILE *xml = open_memstream(&page, &size);
    gd_need_memory(xml);
    (void)fprintf(xml, "<class name=\"%s\" inherits=\"%s\"><brief_description>", class->name, class->parent);
    write_help(xml, class->help);
    (void)fputs("</brief_description><members>", xml);
    GD_EACH (property, class->properties) {
        (void)fprintf(xml, "<member name=\"%s\"", property->name);
        write_type(xml, property->type, property->type == GD_TYPE(OBJECT) ? property->hint_text : NULL);
        (void)fputc('>', xml);
        write_help(xml, property->help);
        (void)fputs("</member>", xml);
    }
    (void)fputs("</members>", xml);
    write_methods(xml, class, "method", false);
    write_methods(xml, class, "signal", true);
    (void)fputs("</class>", xml);
    gd_need_memory(fclose(xml) == 0);
    ((GDExtensionsInterfaceEditorHelpLoadXmlFromUtf8Chars)gd.find("editor_help_load_xml_from_utf8_chars"))(page);
    free(page);
}
