#include "json/document.h"

#include "pintle/scene.h"
#include "json/syntax.h"

#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

typedef PT_LIST(char) text_buffer;
typedef PT_LIST(const cJSON *) member_list;

static int by_key(const void *left, const void *right)
{
    const cJSON *a = *(const cJSON *const *)left;
    const cJSON *b = *(const cJSON *const *)right;
    const int order = strcmp(a->string, b->string);
    return order ? order : a->valueint - b->valueint;
}

static void check_duplicates(pt_report *report, const cJSON *object, member_list *members)
{
    members->count = 0;
    PT_JSON_EACH (member, object) {
        if (!PT_LIST_APPEND(*members, member)) {
            pt_report_memory(report);
            return;
        }
    }
    if (members->count > 1) {
        qsort(members->items, members->count, sizeof *members->items, by_key);
    }
    for (uint32_t i = 1; i < members->count; ++i) {
        if (strcmp(members->items[i - 1]->string, members->items[i]->string) == 0) {
            pt_json_error(report, members->items[i], "duplicate key; keep only one");
        }
    }
}

static void link_children(pt_report *report, cJSON *parent, member_list *members)
{
    int index = 0;
    for (cJSON *child = parent->child; child; child = child->next) {
        child->prev = parent;
        child->valueint = index++;
        link_children(report, child, members);
    }
    if (parent->type & cJSON_Object) {
        check_duplicates(report, parent, members);
    }
}

cJSON *pt_json_adopt(pt_report *report, const char *path, cJSON *root)
{
    if (root) {
        root->string = cJSON_malloc(strlen(path) + 1);
    }
    if (!root || !root->string) {
        cJSON_Delete(root);
        pt_report_memory(report);
        return NULL;
    }
    memcpy(root->string, path, strlen(path) + 1);
    member_list members = {NULL, 0, 0};
    link_children(report, root, &members);
    free(members.items);
    return root;
}

/* Takes the buffer, which has room for a NUL. */
static cJSON *parse_buffer(pt_report *report, const char *path, text_buffer *text)
{
    text->items[text->count] = '\0';
    cJSON *root = pt_json_syntax(report, path, text->items, text->count);
    free(text->items);
    return root ? pt_json_adopt(report, path, root) : NULL;
}

static void refuse_size(pt_report *report, const char *path)
{
    pt_report_add(report, PT_ERROR_LIMIT, "%s: past the limit of %u MiB for one load; split it, or use prefabs", path,
                  PT_SCENE_MAX_BYTES >> 20U);
}

cJSON *pt_json_parse(pt_report *report, const char *path, const char *text, size_t size)
{
    text_buffer copy = {NULL, 0, 0};
    if (size > PT_SCENE_MAX_BYTES) {
        refuse_size(report, path);
        return NULL;
    }
    if (!PT_LIST_RESERVE(copy, size + 1)) {
        free(copy.items);
        pt_report_memory(report);
        return NULL;
    }
    memcpy(copy.items, text, size);
    copy.count = (uint32_t)size;
    return parse_buffer(report, path, &copy);
}

/* Gives an errno value. A pipe has no size, so the size only saves growing the buffer. */
static int read_all(FILE *file, size_t limit, text_buffer *text)
{
    const long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : 0;
    rewind(file);
    for (size_t room = 4096; !feof(file); room = text->count < size ? (size_t)size - text->count + 1 : 4096) {
        if (text->count && (text->count > limit || size > (long)limit)) {
            return EFBIG;
        }
        if (!PT_LIST_RESERVE(*text, text->count + room + 1)) {
            return ENOMEM;
        }
        text->count += (uint32_t)fread(text->items + text->count, 1, room, file);
        if (ferror(file)) {
            return errno;
        }
    }
    return text->count > limit ? EFBIG : 0;
}

static cJSON *load(pt_report *report, const char *path, size_t *bytes, const cJSON *name)
{
    text_buffer text = {NULL, 0, 0};
    FILE *file = fopen(path, "rb");
    const int error = file ? read_all(file, PT_SCENE_MAX_BYTES - *bytes, &text) : errno;
    if (file) {
        (void)fclose(file);
    }
    if (!error && text.items) {
        *bytes += text.count;
        return parse_buffer(report, path, &text);
    }
    free(text.items);
    if (error == EFBIG) {
        refuse_size(report, path);
    } else if (name) {
        pt_json_error(report, name, "cannot read %s: %s; give its path relative to this file", path, strerror(error));
    } else {
        pt_report_add(report, PT_ERROR_SYSTEM, "%s: cannot read it: %s", path, strerror(error));
    }
    return NULL;
}

cJSON *pt_json_load(pt_report *report, const char *path, size_t *bytes)
{
    return load(report, path, bytes, NULL);
}

cJSON *pt_json_load_beside(pt_report *report, const cJSON *name, size_t *bytes)
{
    const char *from = pt_json_file(name);
    const char *relative = name->valuestring;
    const bool absolute = relative[0] == '/' || (relative[0] && relative[1] == ':');
    size_t folder = absolute ? 0 : strlen(from);
    while (folder && from[folder - 1] != '/' && from[folder - 1] != '\\') {
        --folder;
    }
    const size_t size = folder + strlen(relative) + 1;
    char *path = malloc(size);
    if (!path) {
        pt_report_memory(report);
        return NULL;
    }
    (void)snprintf(path, size, "%.*s%s", (int)folder, from, relative);
    for (char *at = path + folder; (at = strchr(at, '\\')) != NULL;) {
        *at = '/';
    }
    cJSON *root = load(report, path, bytes, name);
    free(path);
    return root;
}

const cJSON *pt_json_first(const cJSON *parent)
{
    return parent ? parent->child : NULL;
}

const cJSON *pt_json_get(const cJSON *object, const char *key, int types)
{
    const cJSON *member = cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
    return member && (member->type & types) ? member : NULL;
}

const char *pt_json_file(const cJSON *value)
{
    return value->prev ? pt_json_file(value->prev) : value->string;
}

static void write_place(const cJSON *value, char *place, size_t size)
{
    if (!value->prev) {
        (void)snprintf(place, size, "%s", value->string);
        return;
    }
    write_place(value->prev, place, size);
    const size_t used = strlen(place);
    const bool first = !value->prev->prev;
    if (cJSON_IsArray(value->prev)) {
        (void)snprintf(place + used, size - used, "%s[%d]", first ? ": " : "", value->valueint);
    } else {
        (void)snprintf(place + used, size - used, "%s%s", first ? ": " : ".", value->string);
    }
}

pt_result pt_json_error(pt_report *report, const cJSON *value, const char *format, ...)
{
    char place[2000];
    write_place(value, place, sizeof place - 2);
    memcpy(place + strlen(place), ": ", 3);
    va_list arguments;
    va_start(arguments, format);
    pt_report_list(report, PT_ERROR_FORMAT, place, format, arguments);
    va_end(arguments);
    return PT_ERROR_FORMAT;
}

bool pt_json_expect(pt_report *report, const cJSON *value, int types, const char *wanted)
{
    if (value->type & types) {
        return true;
    }
    const char *found = cJSON_IsBool(value)     ? "true or false"
                        : cJSON_IsNumber(value) ? "a number"
                        : cJSON_IsString(value) ? "a string"
                        : cJSON_IsArray(value)  ? "an array"
                        : cJSON_IsObject(value) ? "an object"
                                                : "null";
    const bool quoted = cJSON_IsString(value) && (types & (cJSON_Number | PT_JSON_BOOL));
    pt_json_error(report, value, "wrong type: this is %s; write %s%s", found, wanted, quoted ? ", without quotes" : "");
    return false;
}

bool pt_json_numbers(pt_report *report, const cJSON *value, uint32_t width, double *numbers)
{
    if (width == 1) {
        if (!pt_json_expect(report, value, cJSON_Number, "a number")) {
            return false;
        }
        *numbers = value->valuedouble;
        if (fabs(*numbers) > FLT_MAX) {
            pt_json_error(report, value, "out of range: this is too large to store; write a smaller number");
        }
        return fabs(*numbers) <= FLT_MAX;
    }
    const char *wanted = width == 3 ? "3 numbers, as [x, y, z]" : "4 numbers, as [x, y, z, w]";
    if (!pt_json_expect(report, value, cJSON_Array, wanted)) {
        return false;
    }
    if (cJSON_GetArraySize(value) != (int)width) {
        pt_json_error(report, value, "wrong length: this has %d items; write %s", cJSON_GetArraySize(value), wanted);
        return false;
    }
    bool good = true;
    PT_JSON_EACH (item, value) {
        good = pt_json_numbers(report, item, 1, numbers++) && good;
    }
    return good;
}
