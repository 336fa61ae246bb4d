/* What `pintle run` does besides stepping: loading, saving, rolling back and swapping the plugin. */
#include "run.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* Of what stepping never changes, and so is the same in a scene and in any snapshot of a run of it. */
static uint32_t fingerprint(const run *state)
{
    const pt_library *library = state->library;
    uint32_t hash = 0;
    library->body.list(library->context, pt_scene_world(state->scene), NULL, 0, &hash);
    for (pt_object object = 0; (object = pt_scene_next(state->scene, object));) {
        const pt_body body = pt_scene_body(state->scene, object);
        pt_shape_settings shape = {.struct_size = sizeof shape};
        if (body && library->body.get_shape(library->context, body, 0, &shape) == PT_OK) {
            hash = hash * 31 + pt_hash_bytes(&shape, offsetof(pt_shape_settings, geometry));
        }
    }
    return hash;
}

static int load_bytes(run *state, const void *bytes, size_t size)
{
    const char *path = state->options.load;
    const uint32_t before = fingerprint(state);
    const pt_result result = pt_scene_deserialize(state->scene, bytes, size);
    if (result != PT_OK) {
        (void)fprintf(stderr, "%s: ", path);
        return cli_scene_status(state->scene, result);
    }
    if (fingerprint(state) != before) {
        return cli_fail(STATUS_BAD_INPUT, "%s is of another scene: its bodies are not those of %s", path,
                        state->options.scene);
    }
    const pt_library *library = state->library;
    pt_world_statistics world = {.struct_size = sizeof world};
    CLI_TRY(cli_status(library, library->world.statistics(library->context, pt_scene_world(state->scene), &world)));
    state->first_tick = world.epoch;
    return 0;
}

int run_load(run *state)
{
    const char *path = state->options.load;
    const int file = open(path, O_RDONLY | O_NONBLOCK);
    if (file < 0) {
        return cli_fail(STATUS_BAD_INPUT, "cannot read %s: %s", path, strerror(errno));
    }
    struct stat about;
    const bool regular = fstat(file, &about) == 0 && S_ISREG(about.st_mode);
    const size_t size = regular ? (size_t)about.st_size : 0;
    void *bytes = size ? mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0) : "";
    const int status = !regular || bytes == MAP_FAILED ? cli_fail(STATUS_BAD_INPUT, "cannot read %s: %s", path,
                                                                  regular ? strerror(errno) : "it is not a file")
                                                       : load_bytes(state, bytes, size);
    if (size && bytes != MAP_FAILED) {
        (void)munmap(bytes, size);
    }
    (void)close(file);
    return status;
}

int run_check_save_path(const char *path)
{
    char folder[PATH_MAX];
    struct stat about;
    (void)snprintf(folder, sizeof folder, "%s", path);
    if (stat(path, &about) == 0 && !S_ISREG(about.st_mode)) {
        return cli_fail(STATUS_BAD_INPUT, "cannot write %s: it is not a file", path);
    }
    return access(dirname(folder), W_OK) == 0
               ? 0
               : cli_fail(STATUS_BAD_INPUT, "cannot write %s: %s", path, strerror(errno));
}

/* A reader, or a crash at any moment, finds the whole of the old file or of the new one. */
static bool replace_file(const char *path, const void *bytes, size_t size)
{
    char resolved[PATH_MAX];
    char draft[PATH_MAX + 8];
    const char *target = realpath(path, resolved) ? resolved : path;
    (void)snprintf(draft, sizeof draft, "%s.XXXXXX", target);
    const mode_t mask = umask(0);
    umask(mask);
    struct stat old;
    const mode_t mode = stat(target, &old) == 0 ? old.st_mode & 0777U : 0666U & ~mask;
    const int descriptor = mkstemp(draft);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    bool done = file && fchmod(descriptor, mode) == 0 && fwrite(bytes, 1, size, file) == size && fflush(file) == 0 &&
                fsync(descriptor) == 0;
    done = file && fclose(file) == 0 && done && rename(draft, target) == 0;
    if (!done && descriptor >= 0) {
        const int cause = errno;
        (void)unlink(draft);
        errno = cause;
    }
    return done;
}

int run_save(const run *state)
{
    const pt_library *library = state->library;
    const pt_world world = pt_scene_world(state->scene);
    size_t size = 0;
    CLI_TRY(cli_status(library, library->snapshot.serialize(library->context, world, NULL, 0, &size)));
    void *bytes = malloc(size);
    if (!bytes) {
        return cli_fail(STATUS_FAILED, "out of memory");
    }
    int status = cli_status(library, library->snapshot.serialize(library->context, world, bytes, size, &size));
    if (!status && !replace_file(state->options.save, bytes, size)) {
        status = cli_fail(STATUS_FAILED, "cannot write %s: %s", state->options.save, strerror(errno));
    }
    free(bytes);
    return status;
}

static pt_scene_snapshot **snapshot_of(run *state, uint64_t tick)
{
    return &state->history[tick % (state->options.rollback + 1)];
}

int run_remember(run *state, uint64_t tick)
{
    const double start = cli_seconds();
    const pt_result result = pt_scene_save(state->scene, snapshot_of(state, tick));
    state->saves.seconds += cli_seconds() - start;
    ++state->saves.count;
    state->latest = pt_scene_snapshot_handle(*snapshot_of(state, tick));
    return cli_scene_status(state->scene, result);
}

/* It saves after each replayed tick too, as netcode must once a correction has changed the past. */
int run_roll_back(run *state, uint64_t tick)
{
    const uint64_t done = tick - state->first_tick;
    const uint64_t from = tick - (done < state->options.rollback ? done : state->options.rollback);
    const double start = cli_seconds();
    const pt_result result = pt_scene_restore(state->scene, *snapshot_of(state, from));
    state->restores.seconds += cli_seconds() - start;
    ++state->restores.count;
    CLI_TRY(cli_scene_status(state->scene, result));
    for (uint64_t again = from + 1; again <= tick; ++again) {
        CLI_TRY(inputs_apply(state->library, &state->inputs, again));
        CLI_TRY(cli_scene_status(state->scene, pt_scene_step(state->scene, NULL)));
        CLI_TRY(run_remember(state, again));
    }
    return 0;
}

int run_swap(const run *state)
{
    pt_message message;
    return pt_swap(state->library, state->options.swap_to, &message) == PT_OK
               ? 0
               : cli_fail(STATUS_BAD_INPUT, "%s", message.text);
}
