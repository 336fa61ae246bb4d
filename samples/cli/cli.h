/* What the commands share: options, loading the plugin, the clock and output. */
#ifndef PINTLE_CLI_H
#define PINTLE_CLI_H

#include "base/report.h"
#include "pintle/scene.h"

#include <stdio.h>

enum { STATUS_FAILED = 1, STATUS_BAD_INPUT = 2 };

/* Each takes the arguments from its own name on, and gives the exit status. */
int command_run(int argc, char **argv);
int command_check(int argc, char **argv);
int command_net(int argc, char **argv);
int command_ik(int argc, char **argv);
int command_schema(int argc, char **argv);
int command_fields(int argc, char **argv);

/* One of `flag`, `text`, `count` and `number` says where the value goes. */
typedef struct cli_option {
    const char *name;
    const char *value_name;
    const char *help;
    bool *flag;
    const char **text;
    uint32_t *count;
    double *number;
    double minimum, maximum;
} cli_option;

typedef struct cli_usage {
    const char *operands;
    const char *summary;
    const cli_option *options; /* Up to one with no name. May be NULL. */
    int min_operands, max_operands;
} cli_usage;

/* --plugin, --threads and --lanes, which every command takes. */
typedef struct cli_plugin {
    const char *path;
    pt_host host;
    bool swappable; /* Its file may be overwritten. Otherwise it is mapped in place, for profilers. */
} cli_plugin;

/* Gives the index of the first operand. Exits after --help or a mistake. */
int cli_parse(int argc, char **argv, const cli_usage *usage, cli_plugin *plugin);
/* Writes where the plugin is, and gives an exit status. */
int cli_plugin_path(const cli_plugin *plugin, char *path, size_t size);
/* Says why, and gives NULL, on failure. */
pt_library *cli_load(const cli_plugin *plugin);
/* Prints the scene's errors, if `result` is one, and gives an exit status. */
int cli_scene_status(const pt_scene *scene, pt_result result);
int cli_errors_status(const char *errors, pt_result result);
int cli_report_status(const pt_report *report);
/* Prints the plugin's last error, if `result` is one, and gives an exit status. */
int cli_status(const pt_library *library, pt_result result);
/* Prints "pintle: message" on standard error, and gives `status`. */
int cli_fail(int status, const char *format, ...) __attribute__((format(printf, 2, 3)));

double cli_seconds(void);
/* A JSON string, or null. */
void cli_print_string(const char *text);
/* A JSON array. */
void cli_print_vector(const float vector[3]);

#define CLI_TRY(call) \
    do { \
        const int tried = (call); \
        if (tried) { \
            return tried; \
        } \
    } while (0)

#endif
