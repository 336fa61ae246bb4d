#include "trace.h"

#include <errno.h>
#include <string.h>

_Static_assert(sizeof(pt_body_state) == 13 * sizeof(float), "a body's state is one row of the trace");

static int cannot_write(const trace *out, int status)
{
    return cli_fail(status, "cannot write %s: %s", out->path, strerror(errno));
}

int trace_open(trace *out, const char *path, const pt_scene *scene)
{
    *out = (trace){.path = path, .file = path ? fopen(path, "wb") : NULL};
    if (path && !out->file) {
        return cannot_write(out, STATUS_BAD_INPUT);
    }
    for (pt_object object = 0; path && scene && (object = pt_scene_next(scene, object));) {
        const pt_body body = pt_scene_body(scene, object);
        if (body && !PT_LIST_APPEND(out->bodies, body)) {
            return cli_fail(STATUS_FAILED, "out of memory");
        }
    }
    return 0;
}

int trace_write(trace *out, const void *bytes, size_t size)
{
    return out->file && fwrite(bytes, 1, size, out->file) != size ? cannot_write(out, STATUS_FAILED) : 0;
}

int trace_actors(trace *out, const pt_library *library)
{
    enum { BATCH = 256 };
    pt_body_state states[BATCH];
    for (uint32_t first = 0; first < out->bodies.count; first += BATCH) {
        const uint32_t count = out->bodies.count - first < BATCH ? out->bodies.count - first : BATCH;
        CLI_TRY(
            cli_status(library, library->body.get_states(library->context, out->bodies.items + first, count, states)));
        CLI_TRY(trace_write(out, states, count * sizeof *states));
    }
    return 0;
}

int trace_close(trace *out)
{
    free(out->bodies.items);
    return out->file && fclose(out->file) != 0 ? cannot_write(out, STATUS_FAILED) : 0;
}
