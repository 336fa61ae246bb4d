#include "files/load.h"
#include "ik/job.h"
#include "inputs.h"
#include "kinds.h"

#include <limits.h>
#include <string.h>

static pt_result check_inputs(pt_scene *scene, const pt_json_format *format, cJSON *document)
{
    (void)format;
    pt_json_reader reader = {.library = scene->library, .report = &scene->report};
    input_list inputs = {0};
    inputs_read(&reader, document, NULL, &inputs);
    free(inputs.items);
    pt_json_reader_free(&reader);
    cJSON_Delete(document);
    return scene->report.result;
}

static pt_result check_ik_job(pt_scene *scene, const pt_json_format *format, cJSON *document)
{
    (void)format;
    pt_ik_job_check(scene->library, &scene->report, document);
    cJSON_Delete(document);
    return scene->report.result;
}

const file_kind file_kinds[] = {
    {"scene", &pt_format_scene, false, pt_scene_check},     {"prefab", &pt_format_prefab, false, pt_scene_check},
    {"profile", &pt_format_profile, false, pt_scene_check}, {"inputs", &input_format, true, check_inputs},
    {"ik", &pt_format_ik_job, false, check_ik_job},         {0},
};

static bool ends_with(const char *text, const char *before, const char *name, const char *after)
{
    char ending[64];
    const size_t length = (size_t)snprintf(ending, sizeof ending, "%s%s%s", before, name, after);
    return strlen(text) >= length && strcmp(text + strlen(text) - length, ending) == 0;
}

/* By its $schema, or else a name such as lamp.prefab.json, or else its keys. */
static const file_kind *kind_of(pt_scene *scene, const cJSON *root)
{
    const cJSON *schema = pt_json_get(root, "$schema", cJSON_String);
    pt_json_reader reader = {.library = scene->library, .report = &scene->report};
    const file_kind *best = file_kinds;
    uint64_t best_score = 0;
    for (const file_kind *kind = file_kinds; kind->name; ++kind) {
        uint64_t score = kind->list ? (uint32_t)cJSON_IsArray(root) : pt_json_resemblance(&reader, kind->format, root);
        score += (uint64_t)ends_with(pt_json_file(root), ".", kind->name, ".json") << 32U;
        score += (uint64_t)(schema && ends_with(schema->valuestring, "", kind->name, ".schema.json")) << 33U;
        if (score > best_score) {
            best_score = score;
            best = kind;
        }
    }
    pt_json_reader_free(&reader);
    return best;
}

static int check_file(pt_scene *scene, const char *path)
{
    size_t bytes = 0;
    pt_report_clear(&scene->report);
    cJSON *root = pt_json_load(&scene->report, path, &bytes);
    const file_kind *kind = root ? kind_of(scene, root) : NULL;
    if (kind && kind->check(scene, kind->format, root) == PT_OK) {
        printf("%s: a good %s file\n", path, kind->name);
    }
    return cli_report_status(&scene->report);
}

int command_check(int argc, char **argv)
{
    const cli_usage usage = {"FILE...", "Reports every error in these files and in those that they name.", NULL, 1,
                             INT_MAX};
    cli_plugin plugin;
    const int first = cli_parse(argc, argv, &usage, &plugin);
    pt_library *library = cli_load(&plugin);
    if (!library) {
        return STATUS_BAD_INPUT;
    }
    pt_scene *scene = NULL;
    int status = cli_status(library, pt_scene_create(library, NULL, &scene));
    for (int i = first; scene && i < argc; ++i) {
        const int checked = check_file(scene, argv[i]);
        status = status ? status : checked;
    }
    pt_scene_destroy(scene);
    pt_unload(library);
    return status;
}
