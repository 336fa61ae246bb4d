/* Collects problems as lines of text, each once. A zeroed report is empty. */
#ifndef PT_SCENE_REPORT_H
#define PT_SCENE_REPORT_H

#include "base/containers.h"
#include "pintle/base.h"

#include <stdarg.h>

#define PT_REPORT_MAX_LINES 10000U

#define PT_CHECK(call) \
    do { \
        const pt_result checked = (call); \
        if (checked != PT_OK) { \
            return checked; \
        } \
    } while (0)

typedef struct pt_report {
    pt_result result;     /* Of the first problem. */
    uint64_t faults;      /* Repeats too, so a change shows that something in between failed. */
    uint32_t names_tried; /* In search of hints. */
    PT_LIST(char) text;
    pt_index lines;
} pt_report;

/* Each gives its code back. The line is `place`, which may be empty, and then the message. */
pt_result pt_report_list(pt_report *report, pt_result code, const char *place, const char *format, va_list arguments);
pt_result pt_report_add(pt_report *report, pt_result code, const char *format, ...);
pt_result pt_report_memory(pt_report *report);

const char *pt_report_text(const pt_report *report);
/* Empties it and frees its memory. */
void pt_report_clear(pt_report *report);

#endif
