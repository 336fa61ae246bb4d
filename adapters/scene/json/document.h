/* JSON files as cJSON trees in which each value knows its place, so that a value alone is enough to
 * report a problem. `prev` is a value's parent, `valueint` its index, and the root's `string` the
 * file's path; cJSON's calls that edit a tree must not be used on one. Free it with cJSON_Delete. */
#ifndef PT_SCENE_DOCUMENT_H
#define PT_SCENE_DOCUMENT_H

#include "base/report.h"

#include <cjson/cJSON.h>

#define PT_JSON_BOOL (cJSON_True | cJSON_False)
#define PT_JSON_ANY 0xff
#define PT_JSON_EACH(item, parent) for (const cJSON *item = pt_json_first(parent); item; item = item->next)

/* Each gives NULL unless the text is JSON. Duplicate keys are reported, but still give a tree. */
cJSON *pt_json_parse(pt_report *report, const char *path, const char *text, size_t size);
/* `bytes` counts what one load has read, against PT_SCENE_MAX_BYTES. */
cJSON *pt_json_load(pt_report *report, const char *path, size_t *bytes);
/* The file that a string names, relative to the string's own file. */
cJSON *pt_json_load_beside(pt_report *report, const cJSON *name, size_t *bytes);
/* Makes such a tree of one that was built by calls. Deletes it and gives NULL on failure. */
cJSON *pt_json_adopt(pt_report *report, const char *path, cJSON *root);

/* The member, if `object` is an object and the member has one of the cJSON `types`. */
const cJSON *pt_json_get(const cJSON *object, const char *key, int types);
/* The first item of an array or object, which may be NULL. */
const cJSON *pt_json_first(const cJSON *parent);
const char *pt_json_file(const cJSON *value);

/* Adds "FILE: KEY.PATH: message". The message says what is wrong and, after a semicolon, the remedy. */
pt_result pt_json_error(pt_report *report, const cJSON *value, const char *format, ...);
/* Reports a value of none of the `types`; `wanted` is as in "a number". */
bool pt_json_expect(pt_report *report, const cJSON *value, int types, const char *wanted);
/* Reads a number, or an array of `width` of them, within a float's range. */
bool pt_json_numbers(pt_report *report, const cJSON *value, uint32_t width, double *numbers);

#endif
