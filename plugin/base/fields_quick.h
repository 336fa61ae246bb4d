/* A table's import, unrolled by the compiler over its constant rows into a few instructions a number.
 * Errors, short structs and rotations that need normalising are left to the ordinary path. */
#ifndef PT_BASE_FIELDS_QUICK_H
#define PT_BASE_FIELDS_QUICK_H

#include "base/fields.h"
#include "base/math.h"

PT_INLINE bool pt_copy_floats_quickly(const pt_field *field, const float *from, float *to, int count)
{
    const float minimum = (float)field->minimum, maximum = (float)field->maximum;
    double squares = 0;
    _Pragma("GCC unroll 4") for (int i = 0; i < count; ++i)
    {
        const float value = from[i];
        if (!(value <= maximum && (field->flags & PT_FIELD_ABOVE_MINIMUM ? value > minimum : value >= minimum))) {
            return false;
        }
        to[i] = value + 0.0F;
        squares += (double)value * value;
    }
    return field->type != PT_FIELD_QUAT || fabs(squares - 1) < 7.9e-7;
}

PT_INLINE bool pt_copy_field_quickly(const pt_field *field, const void *from, void *to)
{
    switch (field->type) {
    case PT_FIELD_BOOL:
        *(bool *)to = *(const uint8_t *)from != 0;
        return true;
    case PT_FIELD_UINT:
    case PT_FIELD_ENUM:
        *(uint32_t *)to = *(const uint32_t *)from;
        return *(uint32_t *)to >= (uint32_t)field->minimum && *(uint32_t *)to <= (uint32_t)field->maximum;
    default:
        return pt_copy_floats_quickly(field, from, to,
                                      field->type == PT_FIELD_QUAT   ? 4
                                      : field->type == PT_FIELD_VEC3 ? 3
                                                                     : 1);
    }
}

PT_INLINE bool pt_copy_fields_quickly(const pt_field *fields, size_t count, const char *from, char *to)
{
    _Pragma("GCC unroll 64") for (size_t i = 0; i < count; ++i)
    {
        if (!(fields[i].flags & PT_FIELD_WRITE_ONLY) &&
            !pt_copy_field_quickly(&fields[i], from + fields[i].offset, to + fields[i].offset)) {
            return false;
        }
    }
    return true;
}

/* As pt_fields_import, for a table that the compiler can see. */
PT_INLINE pt_result pt_fields_import_quickly(const pt_field_table *table, const void *host, void *settings,
                                             pt_error *error)
{
    if (host && (!table->versioned || *(const uint32_t *)host == table->size) &&
        pt_copy_fields_quickly(table->fields, table->count, host, settings)) {
        return table->check ? table->check(settings, error) : PT_OK;
    }
    return pt_fields_import(table, host, settings, error);
}

#endif
