#include "cli.h"

#include <malloc.h>
#include <string.h>

static const struct command {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *summary;
} commands[] = {
    {"run", command_run, "step a scene and say what happened"},
    {"net", command_net, "replicate a scene over a simulated network"},
    {"ik", command_ik, "solve the frames of an IK job"},
    {"check", command_check, "report every error in files"},
    {"schema", command_schema, "print the JSON Schema of a kind of file"},
    {"fields", command_fields, "list every setting, with its unit, range and default"},
};
enum { COMMAND_COUNT = sizeof commands / sizeof *commands };

static void print_usage(FILE *out)
{
    (void)fputs("Usage: pintle COMMAND [ARGUMENT...]\n       pintle --help | --version\n\n", out);
    for (int i = 0; i < COMMAND_COUNT; ++i) {
        (void)fprintf(out, "  %-8s%s\n", commands[i].name, commands[i].summary);
    }
    (void)fputs("\n\"pintle COMMAND --help\" lists a command's options.\n", out);
}

static int dispatch(int argc, char **argv)
{
    if (argc < 2) {
        print_usage(stderr);
        return STATUS_BAD_INPUT;
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0) {
        print_usage(stdout);
        return 0;
    }
    if (strcmp(argv[1], "--version") == 0) {
        printf("pintle %s (ABI %u.%u)\n", PT_VERSION, PT_ABI_MAJOR, PT_ABI_MINOR);
        return 0;
    }
    for (int i = 0; i < COMMAND_COUNT; ++i) {
        if (strcmp(argv[1], commands[i].name) == 0) {
            return commands[i].run(argc - 1, argv + 1);
        }
    }
    return cli_fail(STATUS_BAD_INPUT, "there is no command \"%s\"; see \"pintle --help\"", argv[1]);
}

int main(int argc, char **argv)
{
#ifdef __GLIBC__
    /* Otherwise glibc merges a parsed file's millions of small blocks long after they have left the cache. */
    mallopt(M_MXFAST, 0);
#endif
    const int status = dispatch(argc, argv);
    return fflush(stdout) != 0 || ferror(stdout) ? cli_fail(STATUS_FAILED, "cannot write the output") : status;
}
