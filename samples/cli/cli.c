#include "cli.h"

#include <cjson/cJSON.h>
#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

int cli_fail(int status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)fputs("pintle: ", stderr);
    (void)vfprintf(stderr, format, arguments);
    (void)fputc('\n', stderr);
    va_end(arguments);
    return status;
}

static int status_of(pt_result result)
{
    return result == PT_ERROR_MEMORY ? STATUS_FAILED : STATUS_BAD_INPUT;
}

int cli_errors_status(const char *errors, pt_result result)
{
    if (result == PT_OK) {
        return 0;
    }
    (void)fprintf(stderr, "%s\n", errors);
    return status_of(result);
}

int cli_scene_status(const pt_scene *scene, pt_result result)
{
    return cli_errors_status(pt_scene_errors(scene), result);
}

int cli_report_status(const pt_report *report)
{
    return cli_errors_status(pt_report_text(report), report->result);
}

int cli_status(const pt_library *library, pt_result result)
{
    return result == PT_OK ? 0 : cli_fail(status_of(result), "%s", library->core.last_error(library->context));
}

int cli_plugin_path(const cli_plugin *plugin, char *path, size_t size)
{
    char program[PATH_MAX];
    if (plugin->path) {
        /* Without a slash, the system would search its library folders instead. */
        (void)snprintf(path, size, "%s%s", strchr(plugin->path, '/') ? "" : "./", plugin->path);
    } else if (realpath("/proc/self/exe", program)) {
        (void)snprintf(path, size, "%s/../lib/libpintle.so", dirname(program));
    } else {
        return cli_fail(STATUS_FAILED, "cannot find this program's folder (%s); give --plugin", strerror(errno));
    }
    return 0;
}

pt_library *cli_load(const cli_plugin *plugin)
{
    char path[PATH_MAX + 32];
    if (cli_plugin_path(plugin, path, sizeof path)) {
        return NULL;
    }
    pt_library *library = NULL;
    pt_message message;
    if ((plugin->swappable ? pt_load : pt_load_in_place)(path, &plugin->host, &library, &message) != PT_OK) {
        cli_fail(STATUS_BAD_INPUT, "%s", message.text);
    }
    return library;
}

double cli_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void cli_print_string(const char *text)
{
    cJSON value = {.type = text ? cJSON_String : cJSON_NULL, .valuestring = (char *)text};
    char *quoted = cJSON_PrintUnformatted(&value);
    if (!quoted) {
        exit(cli_fail(STATUS_FAILED, "out of memory"));
    }
    (void)fputs(quoted, stdout);
    cJSON_free(quoted);
}

void cli_print_vector(const float vector[3])
{
    for (int i = 0; i < 3; ++i) {
        (void)fputs(i ? ", " : "[", stdout);
        printf(isfinite(vector[i]) ? "%.9g" : "null", (double)vector[i]);
    }
    putchar(']');
}
