/* A struct's members by name, so that one description serves copying, saving and freeing it. */
#ifndef PT_BASE_LAYOUT_H
#define PT_BASE_LAYOUT_H

#include "base/fields.h"
#include "base/math.h"

typedef enum pt_member_type {
    PT_TYPE_OPAQUE, /* Never written to an archive. */
    /* One number, or a fixed count of them. */
    PT_TYPE_BOOL,
    PT_TYPE_U8,
    PT_TYPE_U16,
    PT_TYPE_U32,
    PT_TYPE_U64,
    PT_TYPE_FLOAT,
    PT_TYPE_ROTATION,
    PT_TYPE_FIELDS,     /* The struct of a field table. */
    PT_TYPE_FIELD_BITS, /* Words of 64 bits, with a bit for each row of a field table. */
    PT_TYPE_ARRAY,
    PT_TYPE_BLOCKS
} pt_member_type;

typedef enum pt_member_role {
    PT_ROLE_SAVED,
    PT_ROLE_DERIVED, /* A copy holds it. An archive does not, so its reader works it out. */
    PT_ROLE_SCRATCH  /* Neither holds it. */
} pt_member_role;

typedef enum pt_member_rows { PT_ROWS_COUNTED, PT_ROWS_BY_SLOT, PT_ROWS_BY_LIVE_SLOT } pt_member_rows;

typedef struct pt_member {
    const char *name; /* Archives find the member by it, so it outlasts a renaming: see PT_SAVED_AS. */
    uint32_t offset, size, alignment;
    pt_member_type type;
    pt_member_role role;
    double limit;   /* The greatest magnitude that an archive may give it, or 0 for its type's own. */
    uint64_t bit;   /* If not 0, the row is just this bit of the member. */
    uint32_t stamp; /* For whoever copies the struct. */
    const pt_field_table *fields;

    /* Of an array or blocks. */
    const struct pt_layout *items;
    uint32_t item_size;
    pt_member_rows rows;
    uint32_t slots; /* The offset of the pt_slots that number its rows. They come earlier in the layout. */
} pt_member;

typedef struct pt_layout {
    const char *name;
    const pt_member *members;
    uint32_t count, size, alignment;
} pt_layout;

/* Rows for the struct that PT_LAYOUT_OF names. Further members of pt_member may follow, by name. */
#define PT_MEMBER_OF(member) (((PT_LAYOUT_OF *)0)->member)
#define PT_MEMBER(label, member, ...) \
    { \
        .name = (label), .offset = offsetof(PT_LAYOUT_OF, member), .size = sizeof PT_MEMBER_OF(member), \
        .alignment = __alignof__(PT_MEMBER_OF(member)), __VA_ARGS__ \
    }
// clang-format off
#define PT_TYPE_OF(member) _Generic(PT_MEMBER_OF(member), \
    bool: PT_TYPE_BOOL, uint8_t: PT_TYPE_U8, char *: PT_TYPE_U8, uint16_t: PT_TYPE_U16, \
    uint32_t: PT_TYPE_U32, uint32_t *: PT_TYPE_U32, uint64_t: PT_TYPE_U64, uint64_t *: PT_TYPE_U64, \
    float: PT_TYPE_FLOAT, float *: PT_TYPE_FLOAT, float (*)[4]: PT_TYPE_FLOAT, vec3s: PT_TYPE_FLOAT, \
    versors: PT_TYPE_ROTATION)
// clang-format on

#define PT_SAVED_AS(label, member, ...) PT_MEMBER(label, member, .type = PT_TYPE_OF(member), __VA_ARGS__)
#define PT_SAVED(member) PT_SAVED_AS(#member, member, .limit = 0)
#define PT_SAVED_UP_TO(member, most) PT_SAVED_AS(#member, member, .limit = (most))
#define PT_SAVED_BIT(label, member, mask) PT_SAVED_AS(label, member, .bit = (mask))
#define PT_SAVED_FIELDS(member, table) PT_MEMBER(#member, member, .type = PT_TYPE_FIELDS, .fields = &(table))
#define PT_DERIVED(member) PT_MEMBER(#member, member, .role = PT_ROLE_DERIVED)
#define PT_SCRATCH(member) PT_MEMBER(#member, member, .role = PT_ROLE_SCRATCH)

#define PT_ARRAY_MEMBER(member, ...) \
    PT_MEMBER(#member, member, .type = PT_TYPE_ARRAY, .item_size = sizeof *PT_MEMBER_OF(member).items, __VA_ARGS__)
/* Each takes, after the member, PT_ITEMS and then perhaps one of the two below it. */
#define PT_SAVED_ARRAY(member, ...) PT_ARRAY_MEMBER(member, __VA_ARGS__)
#define PT_SAVED_BLOCKS(member, record, ...) \
    PT_MEMBER(#member, member, .type = PT_TYPE_BLOCKS, .item_size = sizeof(record), __VA_ARGS__)
#define PT_ITEMS(layout) .items = &(layout)
#define PT_BY_SLOT(slots_) .rows = PT_ROWS_BY_SLOT, .slots = offsetof(PT_LAYOUT_OF, slots_)
/* An archive leaves out the rows of vacant slots, and they read back as zeroes. */
#define PT_BY_LIVE_SLOT(slots_) .rows = PT_ROWS_BY_LIVE_SLOT, .slots = offsetof(PT_LAYOUT_OF, slots_)
#define PT_DERIVED_ARRAY(member) PT_ARRAY_MEMBER(member, .role = PT_ROLE_DERIVED)
/* It reads back as a zeroed row for each slot. */
#define PT_DERIVED_BY_SLOT(member, slots_) PT_ARRAY_MEMBER(member, .role = PT_ROLE_DERIVED, PT_BY_SLOT(slots_))
#define PT_SCRATCH_ARRAY(member) PT_ARRAY_MEMBER(member, .role = PT_ROLE_SCRATCH)

#define PT_STRINGIFY(text) #text
#define PT_NAME_OF(type) PT_STRINGIFY(type)
/* The initialiser of a pt_layout with these rows. */
#define PT_LAYOUT(...) \
    { \
        PT_NAME_OF(PT_LAYOUT_OF), (const pt_member[]){__VA_ARGS__}, PT_COUNT_OF(((const pt_member[]){__VA_ARGS__})), \
            sizeof(PT_LAYOUT_OF), _Alignof(PT_LAYOUT_OF) \
    }

#define PT_EACH_MEMBER(member, layout) \
    for (const pt_member *member = (layout)->members; member < (layout)->members + (layout)->count; ++member)

static inline void *pt_member_at(const pt_member *member, const void *record)
{
    return (char *)record + member->offset;
}

static inline bool pt_member_has_rows(const pt_member *member)
{
    return member->type == PT_TYPE_ARRAY || member->type == PT_TYPE_BLOCKS;
}

/* For arrays of plain numbers. */
extern const pt_layout pt_index_layout, pt_float_layout, pt_byte_layout;

/* How many rows an array or blocks have. */
uint32_t pt_member_row_count(const pt_member *member, const void *record);
/* Frees a struct's arrays and blocks. */
void pt_layout_release(const pt_layout *layout, const pt_allocator *allocator, void *record);

#endif
