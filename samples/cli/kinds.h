/* The kinds of file that `pintle check` and `pintle schema` know. */
#ifndef PINTLE_CLI_KINDS_H
#define PINTLE_CLI_KINDS_H

#include "pintle/scene.h"
#include "json/reader.h"

typedef struct file_kind {
    const char *name; /* Its schema is NAME.schema.json. */
    const pt_json_format *format;
    bool list; /* The file is an array in that format. */
    /* Adds the file's problems to the report of the scene, which is empty. Takes the document. */
    pt_result (*check)(pt_scene *scene, const pt_json_format *format, cJSON *document);
} file_kind;

/* Up to one with no name. */
extern const file_kind file_kinds[];

#endif
