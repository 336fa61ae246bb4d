#include "base/report.h"

#include "base/c_locale.h"

#include <stdio.h>
#include <string.h>

static void add_line(pt_report *report, const char *line)
{
    /* The remedy is left out of the comparison, since a repeat may have lost its hint. */
    const uint32_t length = (uint32_t)strlen(line);
    const char *remedy = strrchr(line, ';');
    const size_t problem = remedy ? (size_t)(remedy - line) : length;
    const uint32_t hash = pt_hash_bytes(line, problem);
    for (uint32_t cursor = 0, at = 0; (at = pt_index_next(&report->lines, hash, &cursor)) != 0;) {
        if (strncmp(report->text.items + at - 1, line, problem) == 0) {
            return;
        }
    }
    const uint32_t start = report->text.count ? report->text.count + 1 : 0;
    if (PT_LIST_RESERVE(report->text, (size_t)start + length + 1) && pt_index_add(&report->lines, hash, start + 1)) {
        report->text.items[report->text.count] = '\n';
        memcpy(report->text.items + start, line, length + 1);
        report->text.count = start + length;
    }
}

pt_result pt_report_list(pt_report *report, pt_result code, const char *place, const char *format, va_list arguments)
{
    report->result = report->faults++ ? report->result : code;
    if (report->lines.count >= PT_REPORT_MAX_LINES) {
        add_line(report, "there are more problems; fix these first");
        return code;
    }
    char line[4096];
    const int start = snprintf(line, sizeof line, "%.2000s", place);
    void *locale = pt_c_locale_enter();
    (void)vsnprintf(line + start, sizeof line - (size_t)start, format, arguments);
    pt_c_locale_leave(locale);
    /* A name from a file must not start a line of its own, or steer a terminal. */
    for (char *at = line; *at; ++at) {
        if ((unsigned char)*at < ' ') {
            *at = '?';
        }
    }
    add_line(report, line);
    return code;
}

pt_result pt_report_add(pt_report *report, pt_result code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    pt_report_list(report, code, "", format, arguments);
    va_end(arguments);
    return code;
}

pt_result pt_report_memory(pt_report *report)
{
    return pt_report_add(report, PT_ERROR_MEMORY, "out of memory");
}

const char *pt_report_text(const pt_report *report)
{
    return report->text.count ? report->text.items : report->faults ? "out of memory" : "";
}

void pt_report_clear(pt_report *report)
{
    if (report->faults) {
        free(report->text.items);
        pt_index_free(&report->lines);
        memset(report, 0, sizeof *report);
    }
}
