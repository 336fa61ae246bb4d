#include "base/fields.h"

#include "base/hash.h"
#include "base/math.h"

#include <string.h>

uint32_t pt_field_width(const pt_field *field)
{
    return field->type == PT_FIELD_QUAT ? 4 : field->type == PT_FIELD_VEC3 ? 3 : 1;
}

uint32_t pt_field_size(const pt_field *field)
{
    return field->type == PT_FIELD_BOOL ? 1 : 4 * pt_field_width(field);
}

pt_result pt_field_find(const pt_field_table *table, const char *name, const pt_field **field, pt_error *error)
{
    for (uint32_t i = 0; name && i < table->count; ++i) {
        if (strcmp(table->fields[i].name, name) == 0) {
            *field = &table->fields[i];
            return PT_OK;
        }
    }
    return pt_fail(error, PT_ERROR_ARGUMENT, "%s has no field \"%.80s\"", table->name, name ? name : "");
}

void pt_field_read(const pt_field *field, const void *settings, double value[4])
{
    const void *at = (const char *)settings + field->offset;
    memset(value, 0, 4 * sizeof *value);
    if (field->type == PT_FIELD_BOOL) {
        value[0] = *(const uint8_t *)at != 0;
    } else if (field->type == PT_FIELD_UINT || field->type == PT_FIELD_ENUM) {
        value[0] = *(const uint32_t *)at;
    } else {
        for (uint32_t i = 0; i < pt_field_width(field); ++i) {
            value[i] = ((const float *)at)[i];
        }
    }
}

static void store(const pt_field *field, void *settings, const double value[4])
{
    void *at = (char *)settings + field->offset;
    if (field->type == PT_FIELD_BOOL) {
        *(bool *)at = value[0] != 0;
    } else if (field->type == PT_FIELD_UINT || field->type == PT_FIELD_ENUM) {
        *(uint32_t *)at = (uint32_t)value[0];
    } else {
        for (uint32_t i = 0; i < pt_field_width(field); ++i) {
            ((float *)at)[i] = (float)value[i] + 0.0F;
        }
    }
}

static pt_result check_number(const pt_field *field, double number, pt_error *error)
{
    if (!isfinite(number)) {
        return pt_fail(error, PT_ERROR_ARGUMENT, "%s is not finite", field->name);
    }
    const bool whole = field->type < PT_FIELD_FLOAT;
    /* A float is judged as it will be stored, so that pi is within 0..pi at either precision. */
    const double stored = whole || fabs(number) > FLT_MAX ? number : (float)number;
    const double minimum = whole ? field->minimum : (float)field->minimum;
    const double maximum = whole ? field->maximum : (float)field->maximum;
    const bool exclusive = field->flags & PT_FIELD_ABOVE_MINIMUM;
    if (stored < minimum || (exclusive && stored == minimum)) {
        return pt_fail(error, PT_ERROR_ARGUMENT, "%s is %g; it must be %s %g", field->name, number,
                       exclusive ? "above" : "at least", minimum);
    }
    if (stored > maximum) {
        return pt_fail(error, PT_ERROR_ARGUMENT, "%s is %g; it must be at most %.10g", field->name, number,
                       field->maximum);
    }
    if (whole && number != floor(number)) {
        return pt_fail(error, PT_ERROR_ARGUMENT, "%s is %g; it must be a whole number", field->name, number);
    }
    return PT_OK;
}

static pt_result normalize_rotation(const pt_field *field, double q[4], pt_error *error)
{
    const double length = sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
    if (length < 1e-3) {
        return pt_fail(error, PT_ERROR_ARGUMENT, "%s is a zero quaternion; no rotation is [0, 0, 0, 1]", field->name);
    }
    /* One that is unit already keeps its bits, so reading a value and writing it back is no change. */
    for (int i = 0; i < 4 && fabs(length - 1) > 4e-7; ++i) {
        q[i] /= length;
    }
    return PT_OK;
}

pt_result pt_field_write(const pt_field *field, void *settings, const double value[4], pt_error *error)
{
    double checked[4] = {0};
    for (uint32_t i = 0; i < pt_field_width(field); ++i) {
        PT_TRY(check_number(field, value[i], error));
        checked[i] = value[i];
    }
    if (field->type == PT_FIELD_QUAT) {
        PT_TRY(normalize_rotation(field, checked, error));
    }
    store(field, settings, checked);
    if (field->flags & PT_FIELD_WRITE_ONLY) {
        *(float *)((char *)settings + field->mirror_offset) = 0.0F - (float)checked[0];
    }
    return PT_OK;
}

void pt_fields_defaults(const pt_field_table *table, float units_per_metre, void *settings)
{
    memset(settings, 0, table->size);
    if (table->versioned) {
        *(uint32_t *)settings = table->size;
    }
    for (const pt_field *field = table->fields; field < table->fields + table->count; ++field) {
        double scale = 1;
        for (int32_t i = 0; i < abs(field->length_power); ++i) {
            scale = field->length_power > 0 ? scale * units_per_metre : scale / units_per_metre;
        }
        const double *value = field->default_value;
        if (!(field->flags & PT_FIELD_WRITE_ONLY)) {
            store(field, settings, (double[]){value[0] * scale, value[1] * scale, value[2] * scale, value[3]});
        }
    }
}

pt_result pt_fields_write(const pt_field_table *table, void *settings, const pt_setting *list, uint32_t count,
                          pt_error *error)
{
    if (count && !list) {
        return pt_fail(error, PT_ERROR_ARGUMENT, "settings is null");
    }
    for (uint32_t i = 0; i < count; ++i) {
        const pt_field *field = NULL;
        PT_TRY(pt_field_find(table, list[i].name, &field, error));
        PT_TRY(pt_field_write(field, settings, list[i].value, error));
    }
    return PT_OK;
}

/* Copies, with checks, the fields that lie within the first `size` bytes. */
static pt_result copy_fields(const pt_field_table *table, const void *from, uint32_t size, void *to, pt_error *error)
{
    for (const pt_field *field = table->fields; field < table->fields + table->count; ++field) {
        if (!(field->flags & PT_FIELD_WRITE_ONLY) && field->offset + pt_field_size(field) <= size) {
            double value[4];
            pt_field_read(field, from, value);
            PT_TRY(pt_field_write(field, to, value, error));
        }
    }
    return table->check ? table->check(to, error) : PT_OK;
}

pt_result pt_fields_check(const pt_field_table *table, void *settings, pt_error *error)
{
    return copy_fields(table, settings, table->size, settings, error);
}

uint64_t pt_fields_hash(const pt_field_table *table, const void *settings, uint64_t hash)
{
    for (const pt_field *field = table->fields; field < table->fields + table->count; ++field) {
        const void *at = (const char *)settings + field->offset;
        hash = field->type == PT_FIELD_BOOL ? pt_hash_add(hash, *(const bool *)at)
                                            : pt_hash_words(hash, at, pt_field_size(field));
    }
    return hash;
}

pt_result pt_fields_import(const pt_field_table *table, const void *host, void *settings, pt_error *error)
{
    if (!table->versioned) {
        return host ? copy_fields(table, host, table->size, settings, error)
                    : pt_fail(error, PT_ERROR_ARGUMENT, "%s is null", table->name);
    }
    PT_TRY(pt_struct_check(table->name, host, table->size, error));
    return copy_fields(table, host, *(const uint32_t *)host, settings, error);
}

pt_result pt_struct_check(const char *name, const void *host, uint32_t size, pt_error *error)
{
    if (!host) {
        return pt_fail(error, PT_ERROR_ARGUMENT, "%s is null", name);
    }
    const uint32_t given = *(const uint32_t *)host;
    if (given < sizeof given || given % sizeof given) {
        return pt_fail(error, PT_ERROR_ARGUMENT, "%s: struct_size is %u; set it to the struct's size", name, given);
    }
    if (given > size) {
        return pt_fail(error, PT_ERROR_VERSION, "%s: struct_size is %u, but this plugin knows only %u bytes", name,
                       given, size);
    }
    return PT_OK;
}

pt_result pt_struct_import(const char *name, const void *host, void *ours, uint32_t size, pt_error *error)
{
    PT_TRY(pt_struct_check(name, host, size, error));
    memcpy((uint32_t *)ours + 1, (const uint32_t *)host + 1, *(const uint32_t *)host - sizeof(uint32_t));
    return PT_OK;
}

pt_result pt_struct_export(const char *name, void *host, const void *ours, uint32_t size, pt_error *error)
{
    PT_TRY(pt_struct_check(name, host, size, error));
    memcpy((uint32_t *)host + 1, (const uint32_t *)ours + 1, *(const uint32_t *)host - sizeof(uint32_t));
    return PT_OK;
}
