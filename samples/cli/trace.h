/* Writes 13 floats for each of a scene's actors, depth first: position, rotation and the two velocities. */
#ifndef PINTLE_CLI_TRACE_H
#define PINTLE_CLI_TRACE_H

#include "base/containers.h"
#include "cli.h"

/* A zeroed trace writes nothing. */
typedef struct trace {
    const char *path;
    FILE *file;
    PT_LIST(pt_body) bodies;
} trace;

/* Each gives an exit status. `path` may be NULL, and so may `scene` for a trace of other floats. */
int trace_open(trace *out, const char *path, const pt_scene *scene);
int trace_actors(trace *out, const pt_library *library);
int trace_write(trace *out, const void *bytes, size_t size);
int trace_close(trace *out);

#endif
