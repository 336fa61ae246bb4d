/* Field tables: the name, type, unit, range, default and help of every setting, for adapters.
 * The tables are "world", "body", "body_state", "shape", "joint_profile", and "joint.TYPE" for the
 * shorthand of each joint type; `table_name` lists them all. Any thread may call these. */
#ifndef PINTLE_FIELDS_H
#define PINTLE_FIELDS_H

#include "base.h"

enum {
    PT_FIELD_BOOL,
    PT_FIELD_UINT, /* uint32_t */
    PT_FIELD_ENUM, /* uint32_t, an index into `choices` */
    PT_FIELD_FLOAT,
    PT_FIELD_VEC3,
    PT_FIELD_QUAT
};

enum {
    /* Angles or an angular speed: radians here, degrees in files, where the key gains _deg. */
    PT_FIELD_DEGREES = 1U << 0U,
    PT_FIELD_ABOVE_MINIMUM = 1U << 1U, /* `minimum` itself is out of range */
    PT_FIELD_WRITE_ONLY = 1U << 2U     /* sets other fields, as `limit` sets `lower` and `upper` */
};

typedef struct pt_field_info {
    uint32_t struct_size;
    uint32_t type;
    uint32_t flags;
    uint32_t width;       /* 1, 3 or 4 numbers */
    int32_t length_power; /* The default scales with units_per_metre to this power. */
    double minimum, maximum;
    double default_value[4];
    char name[64]; /* Dots nest: "angular_drive.slerp.stiffness". */
    char unit[24];
    /* An enum's words, as "static|kinematic|dynamic". For another field: the values of the table's `type` that use it,
     * or empty for all. */
    char choices[128];
    char help[200];
} pt_field_info;

/* One field's value. Booleans are 0 or 1, and enums their index. */
typedef struct pt_setting {
    const char *name;
    double value[4];
} pt_setting;

#define PT_FIELDS_API "pintle.fields"
#define PT_FIELDS_REVISION 1U
typedef struct pt_fields_api {
    uint32_t struct_size;

    /* The name of each table in turn, then NULL. Valid until a hot swap. */
    const char *(*table_name)(pt_context *context, uint32_t index);
    pt_result (*count)(pt_context *context, const char *table, uint32_t *count);
    pt_result (*describe)(pt_context *context, const char *table, uint32_t index, pt_field_info *info);

    /* Fills the table's struct, of `size` bytes, with defaults, and sets its struct_size. */
    pt_result (*defaults)(pt_context *context, const char *table, float units_per_metre, void *settings, uint32_t size);
    /* One field of such a struct. Writing checks the range, and normalises a quaternion. */
    pt_result (*write)(pt_context *context, const char *table, void *settings, const pt_setting *setting);
    pt_result (*read)(pt_context *context, const char *table, const void *settings, pt_setting *setting);

    /* Fields of a live object: a world, a body (its settings or its state) or a joint's profile.
     * The settings are applied together or not at all. The object's thread rule holds. */
    pt_result (*set)(pt_context *context, pt_handle object, const pt_setting *settings, uint32_t count);
    pt_result (*get)(pt_context *context, pt_handle object, pt_setting *setting);
} pt_fields_api;

#endif
