/* An inputs file: pushes on a scene's actors, each before a tick. */
#ifndef PINTLE_CLI_INPUTS_H
#define PINTLE_CLI_INPUTS_H

#include "cli.h"
#include "json/reader.h"

typedef struct input {
    uint64_t tick;
    uint32_t order; /* In the file. */
    pt_push push;
} input;

/* In the order of their ticks. Free `items`. */
typedef PT_LIST(input) input_list;

extern const pt_json_format input_format;

/* With no scene, actors' names go unchecked. */
void inputs_read(pt_json_reader *reader, const cJSON *root, const pt_scene *scene, input_list *inputs);
/* Each gives an exit status. `path` may be NULL. */
int inputs_load(const pt_library *library, const char *path, const pt_scene *scene, input_list *inputs);
int inputs_apply(const pt_library *library, const input_list *inputs, uint64_t tick);

#endif
