#include "json/syntax.h"

#include "base/c_locale.h"
#include "pintle/scene.h"

#include <stdio.h>
#include <string.h>

#define BLANKS " \t\r\n"
#define DIGITS "0123456789"

/* The length of the UTF-8 character, or 0 if it is not one. */
static size_t character_length(const unsigned char *at)
{
    if (at[0] < 0x80) {
        return at[0] != 0;
    }
    const size_t length = at[0] < 0xc2 ? 0 : at[0] < 0xe0 ? 2 : at[0] < 0xf0 ? 3 : at[0] < 0xf5 ? 4 : 0;
    for (size_t i = 1; i < length; ++i) {
        if ((at[i] & 0xc0U) != 0x80) {
            return 0;
        }
    }
    const bool overlong = (at[0] == 0xe0 && at[1] < 0xa0) || (at[0] == 0xf0 && at[1] < 0x90);
    const bool outside = (at[0] == 0xed && at[1] > 0x9f) || (at[0] == 0xf4 && at[1] > 0x8f);
    return overlong || outside ? 0 : length;
}

static const char *escape_fault(const char *at)
{
    if (at[1] != 'u') {
        return at[1] && strchr("\"\\/bfnrt", at[1]) ? NULL : "unknown escape; write a backslash as \\\\";
    }
    if (strspn(at + 2, DIGITS "abcdefABCDEF") < 4) {
        return "\\u needs four hexadecimal digits; write a backslash as \\\\";
    }
    return strncmp(at + 2, "0000", 4) == 0 ? "a string cannot hold \\u0000; remove it" : NULL;
}

/* Finds what cJSON would misread in silence, or overflow the stack on. Leaves `*at` on the fault. */
static const char *scan(const char **at, const char *end, uint32_t *depth)
{
    bool quoted = false;
    for (size_t length = 0; *at < end && *depth <= PT_SCENE_MAX_JSON_DEPTH; *at += length) {
        const char letter = **at;
        length = character_length((const unsigned char *)*at);
        if (!length) {
            return "this is not UTF-8 text; save the file as UTF-8";
        }
        if (letter == '"') {
            quoted = !quoted;
        } else if (quoted && letter == '\\') {
            if (escape_fault(*at)) {
                return escape_fault(*at);
            }
            length = 2;
        } else if (quoted && (letter == '\n' || letter == '\r')) {
            return "the line ends inside a string; close it with \"";
        } else if (!quoted && (letter == '/' || letter == '#')) {
            return "JSON has no comments; remove this one";
        } else if (!quoted && (letter == '\'' || length > 1)) {
            return "this character cannot stand outside a string; use plain double quotes and spaces";
        } else if (!quoted) {
            *depth += (letter == '[' || letter == '{') - (*depth && (letter == ']' || letter == '}'));
        }
    }
    return NULL;
}

static const char *before_blanks(const char *text, const char *at)
{
    while (at > text && strchr(BLANKS, at[-1])) {
        --at;
    }
    return at > text ? at - 1 : text;
}

/* Why cJSON stopped at `*at`. Where it wants a key it stops one byte late. */
static const char *diagnose(const char *text, const char **at, uint32_t open_brackets)
{
    if (!text[strspn(text, BLANKS)]) {
        return "the file is empty; it should hold JSON";
    }
    const char *last = before_blanks(text, *at);
    const char *bracket = *last == '}' ? last : *at;
    if ((*bracket == '}' || *bracket == ']') && *before_blanks(text, bracket) == ',') {
        *at = before_blanks(text, bracket);
        return "a comma after the last item; remove it";
    }
    if (open_brackets && !(*at)[strspn(*at, BLANKS)]) {
        return "the file ends too early; close every { and [";
    }
    if (**at && strchr("\"{[" DIGITS, **at) && strchr("\"}]el" DIGITS, *last)) {
        return "a separator is missing before this; put a comma between items, and a colon after a key";
    }
    return "this is not JSON; look for a key without double quotes, an unmatched bracket or a malformed number";
}

static void report_at(pt_report *report, const char *path, const char *text, const char *at, const char *fault)
{
    unsigned line = 1;
    unsigned column = 1;
    for (; text < at; ++text) {
        const bool line_ends = text[0] == '\n' || (text[0] == '\r' && text[1] != '\n');
        line += line_ends;
        column = line_ends ? 1 : column + (((unsigned char)*text & 0xc0U) != 0x80);
    }
    pt_report_add(report, PT_ERROR_FORMAT, "%s: line %u, column %u: %s", path, line, column, fault);
}

cJSON *pt_json_syntax(pt_report *report, const char *path, const char *text, size_t size)
{
    const char *end = text + size;
    text += strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    const char *at = text;
    uint32_t depth = 0;
    const char *fault = scan(&at, end, &depth);
    char too_deep[80];
    if (depth > PT_SCENE_MAX_JSON_DEPTH) {
        (void)snprintf(too_deep, sizeof too_deep, "nested past the limit of %u levels; flatten it",
                       PT_SCENE_MAX_JSON_DEPTH);
        fault = too_deep;
    }
    cJSON *root = NULL;
    if (!fault) {
        void *locale = pt_c_locale_enter();
        root = cJSON_ParseWithLengthOpts(text, (size_t)(end - text) + 1, &at, true);
        pt_c_locale_leave(locale);
        fault = root ? NULL : diagnose(text, &at, depth);
    }
    if (fault) {
        report_at(report, path, text, at, fault);
    }
    return root;
}
