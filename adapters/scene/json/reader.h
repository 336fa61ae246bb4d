/* Reads JSON objects through the plugin's field tables. A format says which keys an object may have;
 * the checks, the hints and the JSON Schemas all come from it. */
#ifndef PT_SCENE_READER_H
#define PT_SCENE_READER_H

#include "pintle/loader.h"
#include "json/document.h"

#define PT_DEGREES_PER_RADIAN (180 / 3.14159265358979323846)

typedef enum pt_json_kind {
    PT_JSON_FIELD, /* The field of the same name in `table`. */
    PT_JSON_TEXT,
    PT_JSON_TEXTS, /* An array of those, which whoever reads them checks. */
    PT_JSON_FLAG,
    PT_JSON_COUNT, /* A whole number from 1 to `maximum`. */
    PT_JSON_VECTOR,
    PT_JSON_VECTORS, /* An array of those, which whoever reads them checks. */
    PT_JSON_ROWS,    /* An array of arrays of numbers, which whoever reads them checks. */
    PT_JSON_OBJECT,  /* In the format `of`. */
    PT_JSON_LIST,    /* An array of those. */
    PT_JSON_MAP      /* An object that maps names to those. */
} pt_json_kind;

typedef struct pt_json_key {
    const char *name;
    pt_json_kind kind;
    const char *help;
    const char *table;
    const struct pt_json_format *of;
    const char *types; /* Of a shape: the types that have this key, as "a|b". NULL for all. */
    uint32_t maximum;
    bool required;
    bool or_text; /* A string may stand for the object. */
    bool or_null; /* null may stand for the text, and means the default. */
} pt_json_key;

typedef struct pt_json_format {
    const char *name;
    const char *help;
    const pt_json_key *keys;           /* Up to one with no name. May be NULL. */
    const char *table;                 /* Its fields are keys too. May be NULL. */
    const struct pt_json_format *base; /* So are this format's. May be NULL. */
    bool typed;                        /* The table is really "TABLE.TYPE", by the field `type` of TABLE. */
    bool needs_type;                   /* The field `type` must be given. */
} pt_json_format;

typedef struct pt_json_field {
    pt_field_info info;
    char key[72]; /* The name, with _deg if it takes degrees. */
} pt_json_field;

typedef struct pt_json_table {
    struct pt_json_table *next;
    char name[64];
    uint32_t count;
    pt_json_field fields[];
} pt_json_table;

/* Set the first two and zero the rest. It keeps the tables it has seen, so it must not outlive a hot swap. */
typedef struct pt_json_reader {
    const pt_library *library;
    pt_report *report;
    pt_json_table *tables;
    PT_LIST(pt_setting) settings; /* What pt_json_read has gathered. */
} pt_json_reader;

void pt_json_reader_free(pt_json_reader *reader);

/* Each reports a failure and gives NULL. */
const pt_json_table *pt_json_find_table(pt_json_reader *reader, const char *name);
const pt_json_field *pt_json_find_field(pt_json_reader *reader, const char *table, const char *name);
/* The table of a typed format. */
const pt_json_table *pt_json_typed_table(pt_json_reader *reader, const pt_json_format *format, uint32_t type);
/* One of the words in "a|b|c", and its length, or NULL. */
const char *pt_json_choice(const char *choices, uint32_t index, size_t *length);
/* The index of a word among them, in any letter case, or -1. */
int pt_json_find_choice(const char *choices, const char *word);
const pt_json_key *pt_json_find_key(const pt_json_format *format, const char *name);

/* Checks the object's keys and their types, but not the objects inside it, and appends the good values
 * of the format's table to `reader->settings`. Gives false if it is no object. */
bool pt_json_read(pt_json_reader *reader, const pt_json_format *format, const cJSON *object);
bool pt_json_read_typed(pt_json_reader *reader, const pt_json_format *format, uint32_t type, const cJSON *object);
/* Reads an object, and lays its fields over the struct of the format's table. */
bool pt_json_read_struct(pt_json_reader *reader, const pt_json_format *format, const cJSON *object, void *settings);
/* One field's value, in the plugin's units. False, leaving `value` alone, if it is absent or bad. */
bool pt_json_read_field(pt_json_reader *reader, const char *table, const cJSON *object, const char *name,
                        double *value);
/* The same for a value that has no key of its own. */
bool pt_json_read_value(pt_report *report, const pt_field_info *info, const cJSON *value, double numbers[4]);

/* Reports a required key that is absent. */
void pt_json_missing(pt_json_reader *reader, const pt_json_format *format, const cJSON *object, const char *key);
/* Reports the plugin's refusal, if `result` is one, at a value. Gives whether all was well. */
bool pt_json_accepted(pt_json_reader *reader, const cJSON *value, pt_result result);
/* How many of the object's keys the format knows. */
uint32_t pt_json_resemblance(pt_json_reader *reader, const pt_json_format *format, const cJSON *object);

#endif
