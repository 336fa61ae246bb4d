#include "inputs.h"

#include "base/spelling.h"

#include <string.h>

static const pt_json_key input_keys[] = {
    {"tick", PT_JSON_COUNT, "The step that it comes before. The first is 1.", .maximum = UINT32_MAX, .required = true},
    {"actor", PT_JSON_TEXT, "The actor's full name.", .required = true},
    {"impulse", PT_JSON_VECTOR, "N s, in world space, at the centre of mass.", .required = true},
    {0},
};
const pt_json_format input_format = {"input", "A push on an actor.", .keys = input_keys};

static pt_body find_actor(pt_report *report, const pt_scene *scene, const cJSON *name)
{
    const pt_body body = pt_scene_body(scene, pt_scene_find(scene, name->valuestring));
    if (body) {
        return body;
    }
    pt_spelling spelling = pt_spelling_start(name->valuestring);
    for (pt_object object = 0; pt_spelling_wanted(report) && (object = pt_scene_next(scene, object));) {
        if (pt_scene_body(scene, object)) {
            pt_spelling_offer(&spelling, pt_scene_name(scene, object), strlen(pt_scene_name(scene, object)));
        }
    }
    pt_json_error(report, name, "dangling reference: no actor is called \"%s\"; %s", name->valuestring,
                  pt_spelling_remedy(&spelling, "name one of the scene's"));
    return 0;
}

static int by_tick(const void *left, const void *right)
{
    const input *a = left;
    const input *b = right;
    return a->tick != b->tick ? (a->tick < b->tick ? -1 : 1) : (a->order > b->order) - (a->order < b->order);
}

void inputs_read(pt_json_reader *reader, const cJSON *root, const pt_scene *scene, input_list *inputs)
{
    pt_report *report = reader->report;
    PT_JSON_EACH (json, pt_json_expect(report, root, cJSON_Array, "an array of pushes") ? root : NULL) {
        pt_json_read(reader, &input_format, json);
        const cJSON *name = pt_json_get(json, "actor", cJSON_String);
        const pt_body body = name && scene ? find_actor(report, scene, name) : 0;
        double impulse[3];
        if (report->faults || !pt_json_numbers(report, pt_json_get(json, "impulse", cJSON_Array), 3, impulse)) {
            continue;
        }
        const input entry = {
            (uint64_t)pt_json_get(json, "tick", cJSON_Number)->valuedouble,
            inputs->count,
            {body, PT_PUSH_IMPULSE, .linear = {(float)impulse[0], (float)impulse[1], (float)impulse[2]}}};
        if (!PT_LIST_APPEND(*inputs, entry)) {
            pt_report_memory(report);
        }
    }
    if (inputs->count) {
        qsort(inputs->items, inputs->count, sizeof *inputs->items, by_tick);
    }
}

int inputs_load(const pt_library *library, const char *path, const pt_scene *scene, input_list *inputs)
{
    pt_report report = {0};
    pt_json_reader reader = {.library = library, .report = &report};
    size_t bytes = 0;
    cJSON *root = path ? pt_json_load(&report, path, &bytes) : NULL;
    if (root) {
        inputs_read(&reader, root, scene, inputs);
    }
    const int status = cli_report_status(&report);
    cJSON_Delete(root);
    pt_json_reader_free(&reader);
    pt_report_clear(&report);
    return status;
}

int inputs_apply(const pt_library *library, const input_list *inputs, uint64_t tick)
{
    uint32_t first = 0;
    for (uint32_t end = inputs->count; first < end;) {
        const uint32_t middle = first + (end - first) / 2;
        if (inputs->items[middle].tick < tick) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    for (; first < inputs->count && inputs->items[first].tick == tick; ++first) {
        CLI_TRY(cli_status(library, library->body.push(library->context, &inputs->items[first].push, 1)));
    }
    return 0;
}
