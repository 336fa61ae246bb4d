#include "cli.h"

#include <getopt.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_OPTIONS = 32, FIRST_OPTION = 256 };

static void print_help(const char *command, const cli_usage *usage, const cli_option *options, int count)
{
    printf("Usage: %s %s [OPTION...]\n%s\n\n", command, usage->operands, usage->summary);
    for (const cli_option *option = options; option < options + count; ++option) {
        const int width = printf("  --%s %s", option->name, option->flag ? "" : option->value_name);
        printf("%*s%s\n", width < 24 ? 24 - width : 1, "", option->help);
    }
}

static void store(const cli_option *option, const char *text)
{
    if (option->flag) {
        *option->flag = true;
        return;
    }
    if (option->text) {
        *option->text = text;
        return;
    }
    char *end = NULL;
    const double value = strtod(text, &end);
    if (end == text || *end || !(value >= option->minimum && value <= option->maximum) ||
        (option->count && value != floor(value))) {
        exit(cli_fail(STATUS_BAD_INPUT, "--%s takes a %snumber from %.10g to %.10g, not \"%s\"", option->name,
                      option->count ? "whole " : "", option->minimum, option->maximum, text));
    }
    if (option->count) {
        *option->count = (uint32_t)value;
    } else {
        *option->number = value;
    }
}

static int append(cli_option *all, int count, const cli_option *options)
{
    for (; options && options->name && count < MAX_OPTIONS; ++options) {
        all[count++] = *options;
    }
    return count;
}

int cli_parse(int argc, char **argv, const cli_usage *usage, cli_plugin *plugin)
{
    bool help = false;
    char command[64]; /* argv[0] names one of pintle's commands, or a program of its own. */
    (void)snprintf(command, sizeof command, "%s%s", strstr(argv[0], "pintle") ? "" : "pintle ", argv[0]);
    *plugin = (cli_plugin){.host = {.struct_size = sizeof plugin->host}};
    const cli_option shared[] = {
        {"threads", "N", "use at most N threads (default: the processor's, up to 8)", .count = &plugin->host.threads,
         .minimum = 1, .maximum = PT_MAX_THREADS},
        {"lanes", "4|8|16", "force a SIMD width (default: the widest that helps)", .count = &plugin->host.lanes,
         .minimum = 4, .maximum = 16},
        {"plugin", "PATH", "the plugin (default: ../lib/libpintle.so from this program)", .text = &plugin->path},
        {"help", NULL, "show this", .flag = &help},
        {0},
    };
    cli_option all[MAX_OPTIONS];
    const int count = append(all, append(all, 0, usage->options), shared);
    struct option long_options[MAX_OPTIONS + 1] = {{0}};
    for (int i = 0; i < count; ++i) {
        long_options[i] =
            (struct option){all[i].name, all[i].flag ? no_argument : required_argument, NULL, FIRST_OPTION + i};
    }
    for (int found = 0; !help && (found = getopt_long(argc, argv, "h", long_options, NULL)) != -1;) {
        if (found == '?') {
            exit(cli_fail(STATUS_BAD_INPUT, "see \"%s --help\"", command));
        }
        store(&all[found == 'h' ? count - 1 : found - FIRST_OPTION], optarg);
    }
    if (help) {
        print_help(command, usage, all, count);
        exit(0);
    }
    if (argc - optind < usage->min_operands || argc - optind > usage->max_operands) {
        exit(cli_fail(STATUS_BAD_INPUT, "usage: %s %s [OPTION...]", command, usage->operands));
    }
    return optind;
}
