/* Field tables: each setting's name, type, unit, range, default and help, written once. */
#ifndef PT_BASE_FIELDS_H
#define PT_BASE_FIELDS_H

#include "base/error.h"
#include "base/memory.h"
#include "pintle/fields.h"

/* The largest magnitude of a setting with no bound of its own; squares of it stay finite. */
#define PT_HUGE 1e15

typedef struct pt_field {
    const char *name;
    uint32_t offset;
    uint32_t type;
    const char *unit;
    double minimum, maximum;
    double default_value[4];
    const char *help;
    const char *choices;
    uint32_t flags;
    int32_t length_power;
    /* For a PT_FIELD_WRITE_ONLY float: the float at this offset gets its negative. */
    uint32_t mirror_offset;
} pt_field;

typedef struct pt_field_table {
    const char *name;
    const pt_field *fields;
    uint32_t count;
    uint32_t size;  /* Of the struct. */
    bool versioned; /* The struct starts with its size. */
    /* Rules between fields, or NULL. */
    pt_result (*check)(const void *settings, pt_error *error);
} pt_field_table;

/* Rows for the struct that PT_FIELDS_OF names. Further members of pt_field may follow the help, by
 * name; a later `.name` needs PT_FIELD_AS instead. */
#define PT_FIELD_AS(label, member, ...) \
    { \
        .name = (label), .offset = offsetof(PT_FIELDS_OF, member), __VA_ARGS__ \
    }
#define PT_AS_FLOAT(unit_, low, high, initial, ...) \
    .type = PT_FIELD_FLOAT, .unit = (unit_), .minimum = (low), .maximum = (high), .default_value = {(initial)}, \
    .help = __VA_ARGS__
#define PT_AS_UINT(low, high, initial, ...) \
    .type = PT_FIELD_UINT, .minimum = (low), .maximum = (high), .default_value = {(initial)}, .help = __VA_ARGS__
#define PT_AS_BOOL(initial, ...) .type = PT_FIELD_BOOL, .maximum = 1, .default_value = {(initial)}, .help = __VA_ARGS__
#define PT_AS_ENUM(choices_, last, initial, ...) \
    .type = PT_FIELD_ENUM, .choices = (choices_), .maximum = (last), .default_value = {(initial)}, .help = __VA_ARGS__
#define PT_AS_VEC3(unit_, low, high, x, y, z, ...) \
    .type = PT_FIELD_VEC3, .unit = (unit_), .minimum = (low), .maximum = (high), .default_value = {(x), (y), (z)}, \
    .help = __VA_ARGS__
#define PT_AS_QUAT(...) \
    .type = PT_FIELD_QUAT, .minimum = -PT_HUGE, .maximum = PT_HUGE, .default_value = {0, 0, 0, 1}, .help = __VA_ARGS__

#define PT_FLOAT(member, ...) PT_FIELD_AS(#member, member, PT_AS_FLOAT(__VA_ARGS__))
#define PT_UINT(member, ...) PT_FIELD_AS(#member, member, PT_AS_UINT(__VA_ARGS__))
#define PT_BOOL(member, ...) PT_FIELD_AS(#member, member, PT_AS_BOOL(__VA_ARGS__))
#define PT_ENUM(member, ...) PT_FIELD_AS(#member, member, PT_AS_ENUM(__VA_ARGS__))
#define PT_VEC3(member, ...) PT_FIELD_AS(#member, member, PT_AS_VEC3(__VA_ARGS__))
#define PT_QUAT(member, ...) PT_FIELD_AS(#member, member, PT_AS_QUAT(__VA_ARGS__))

/* How many numbers a field has, and how many bytes. */
uint32_t pt_field_width(const pt_field *field);
uint32_t pt_field_size(const pt_field *field);

pt_result pt_field_find(const pt_field_table *table, const char *name, const pt_field **field, pt_error *error);
void pt_field_read(const pt_field *field, const void *settings, double value[4]);
/* Checks the range first, and normalises a quaternion. */
pt_result pt_field_write(const pt_field *field, void *settings, const double value[4], pt_error *error);

/* Zeroes the struct, padding too, and then sets its size and every default. */
void pt_fields_defaults(const pt_field_table *table, float units_per_metre, void *settings);
/* Writes named settings in turn. It stops at the first bad one, so give it a copy. */
pt_result pt_fields_write(const pt_field_table *table, void *settings, const pt_setting *list, uint32_t count,
                          pt_error *error);
/* Checks every range and the table's rules, and normalises quaternions. */
pt_result pt_fields_check(const pt_field_table *table, void *settings, pt_error *error);

/* Continues `hash` over every field's value. */
uint64_t pt_fields_hash(const pt_field_table *table, const void *settings, uint64_t hash);

/* Lays the fields of a host's struct, which may be shorter than ours, over `settings`, and checks
 * the result. Members that are not fields, such as handles, are left to the caller. */
pt_result pt_fields_import(const pt_field_table *table, const void *host, void *settings, pt_error *error);

/* Refuses a host's struct that is null, has no size, or is longer than this plugin knows. */
pt_result pt_struct_check(const char *name, const void *host, uint32_t size, pt_error *error);
/* Copy as much as the host's struct_size covers, and leave both sizes alone. */
pt_result pt_struct_import(const char *name, const void *host, void *ours, uint32_t size, pt_error *error);
pt_result pt_struct_export(const char *name, void *host, const void *ours, uint32_t size, pt_error *error);

#endif
