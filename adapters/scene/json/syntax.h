/* Text to a cJSON tree, with the checks that cJSON lacks and a remedy for each mistake. */
#ifndef PT_SCENE_SYNTAX_H
#define PT_SCENE_SYNTAX_H

#include "json/document.h"

/* `text` has a NUL after its `size` bytes. */
cJSON *pt_json_syntax(pt_report *report, const char *path, const char *text, size_t size);

#endif
