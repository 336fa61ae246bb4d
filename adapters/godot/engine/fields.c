#include "engine/fields.h"

#include <stdio.h>

static uint32_t count_fields(const char *table)
{
    uint32_t count = 0;
    return PT(fields.count, table, &count) ? count : 0;
}

static pt_field_info field_at(const char *table, uint32_t index)
{
    pt_field_info field = {.struct_size = sizeof field};
    PT(fields.describe, table, index, &field);
    return field;
}

bool gd_find_field(const char *table, const char *name, pt_field_info *field)
{
    for (uint32_t i = count_fields(table); i-- > 0;) {
        *field = field_at(table, i);
        if (strcmp(field->name, name) == 0) {
            return true;
        }
    }
    return false;
}

static void replace(char *text, char from, char to)
{
    for (char *found = strchr(text, from); found; found = strchr(found, from)) {
        *found = to;
    }
}

uint32_t gd_field_hint(const pt_field_info *field, char *text, size_t size)
{
    if (field->type == PT_FIELD_ENUM) {
        (void)snprintf(text, size, "%s", field->choices);
        replace(text, '|', ',');
        return GD_PROPERTY_HINT_ENUM;
    }
    if (field->type == PT_FIELD_BOOL || field->type == PT_FIELD_QUAT) {
        *text = 0;
        return GD_PROPERTY_HINT_NONE;
    }
    /* A slider over the whole of a huge range would be of no use. */
    const bool degrees = field->flags & PT_FIELD_DEGREES;
    const double scale = degrees ? 180 / GLM_PI : 1, reach = degrees ? 360 : 1000;
    const double lower = field->minimum * scale, upper = field->maximum * scale;
    (void)snprintf(text, size, "%.0f,%.0f,%s%s%s,%s%s", fmax(lower, -reach), fmin(upper, reach),
                   field->type == PT_FIELD_UINT ? "1" : "0.001", lower < -reach ? ",or_less" : "",
                   upper > reach ? ",or_greater" : "",
                   degrees ? "radians_as_degrees" : "suffix:", degrees ? "" : field->unit);
    return GD_PROPERTY_HINT_RANGE;
}

static gd_variant default_of(const pt_field_info *field)
{
    const double *v = field->default_value;
    switch (field->type) {
    case PT_FIELD_BOOL:
        return gd_from_bool(v[0] != 0);
    case PT_FIELD_FLOAT:
        return gd_from_float(v[0]);
    case PT_FIELD_VEC3:
        return gd_from_vec3((vec3s){{v[0], v[1], v[2]}});
    case PT_FIELD_QUAT:
        return gd_from_quat((versors){{v[0], v[1], v[2], v[3]}});
    default:
        return gd_from_int((int64_t)v[0]);
    }
}

static bool has_field(const gd_class *class, const char *name)
{
    GD_EACH (property, class->properties) {
        if (strcmp(property->field.name, name) == 0) {
            return true;
        }
    }
    return false;
}

void gd_add_fields(gd_class *class, const char *table, const char *prefix, const char *skipped)
{
    for (uint32_t i = 0, count = count_fields(table); i < count; ++i) {
        const pt_field_info field = field_at(table, i);
        char listed[sizeof field.name + 2];
        (void)snprintf(listed, sizeof listed, "|%s|", field.name);
        if (strncmp(field.name, prefix, strlen(prefix)) != 0 || field.flags & PT_FIELD_WRITE_ONLY ||
            strstr(skipped, listed) || has_field(class, field.name)) {
            continue;
        }
        gd_add_property(class, field.name, default_of(&field), 0, "", field.help);
        gd_property *property = &class->properties.items[class->properties.count - 1];
        replace(property->name, '.', '_');
        property->hint = gd_field_hint(&field, property->hint_text, sizeof property->hint_text);
        property->table = table;
        property->field = field;
    }
}

pt_setting gd_setting_of(const gd_property *property, const gd_variant *value)
{
    const char *name = property->field.name;
    if (property->field.type == PT_FIELD_VEC3) {
        const vec3s v = gd_to_vec3(value);
        return (pt_setting){name, {v.x, v.y, v.z}};
    }
    if (property->field.type == PT_FIELD_QUAT) {
        const versors q = gd_to_quat(value);
        return (pt_setting){name, {q.x, q.y, q.z, q.w}};
    }
    return (pt_setting){name, {gd_to_float(value)}};
}

bool gd_field_accepts(const gd_property *property, const gd_variant *value)
{
    const pt_field_info *field = &property->field;
    const pt_setting setting = gd_setting_of(property, value);
    for (uint32_t i = 0; i < field->width; ++i) {
        /* In floats, so that Godot's PI is within the plugin's. */
        const float number = (float)setting.value[i];
        if (!isfinite(number) ||
            (field->type != PT_FIELD_QUAT && (number < (float)field->minimum || number > (float)field->maximum))) {
            gd_error("%s is %g; it must be from %g to %g", property->name, number, field->minimum, field->maximum);
            return false;
        }
    }
    return true;
}

uint32_t gd_stated_settings(const gd_instance *self, const char *table, pt_setting settings[GD_MAX_FIELDS])
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < self->class->properties.count; ++i) {
        const gd_property *property = &self->class->properties.items[i];
        if (!property->table) {
            continue;
        }
        settings[count] = gd_setting_of(property, &self->values[i]);
        bool stated = false;
        for (uint32_t k = 0; k < property->field.width; ++k) {
            stated |= (float)settings[count].value[k] != (float)property->field.default_value[k];
        }
        pt_field_info field;
        count += stated && (strcmp(property->table, table) == 0 || gd_find_field(table, property->field.name, &field));
    }
    return count;
}
