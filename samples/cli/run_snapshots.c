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

static uint32_t hash_geometry(const pt_library *library, const pt_shape_settings *shape)
{
    float points[PT_MAX_HULL_VERTICES][3];
    uint32_t count = 0;
    pt_mesh_data mesh = {.struct_size = sizeof mesh};
    pt_height_field_data field = {.struct_size = sizeof field};
    pt_context *context = library->context;
    if (shape->type == PT_SHAPE_HULL &&
        library->geometry.get_hull(context, shape->geometry, points[0], PT_MAX_HULL_VERTICES, &count) == PT_OK) {
        return pt_hash_bytes(points, count * sizeof *points);
    }
    if (shape->type == PT_SHAPE_MESH && library->geometry.get_mesh(context, shape->geometry, &mesh) == PT_OK) {
        return 31 * pt_hash_bytes(mesh.vertices, mesh.vertex_count * sizeof(float[3])) +
               pt_hash_bytes(mesh.indices, mesh.triangle_count * sizeof(uint32_t[3])) + mesh.two_sided;
    }
    if (shape->type == PT_SHAPE_HEIGHT_FIELD &&
        library->geometry.get_height_field(context, shape->geometry, &field) == PT_OK) {
        const size_t cells = field.holes ? (size_t)(field.columns - 1) * (field.rows - 1) : 0;
        return 31 * pt_hash_bytes(field.heights, sizeof(float) * field.columns * field.rows) +
               pt_hash_bytes(field.holes, cells) + 2 * field.columns + field.two_sided;
    }
    return 0;
}

typedef struct geometry_hash {
    pt_geometry geometry;
    uint32_t hash;
} geometry_hash;

typedef struct geometry_hashes {
    PT_LIST(geometry_hash) known;
    pt_index by_handle;
} geometry_hashes;

/* Many bodies may share a large mesh. One that there is no memory to remember is only read again. */
static uint32_t hash_once(const pt_library *library, const pt_shape_settings *shape, geometry_hashes *seen)
{
    const uint32_t key = pt_hash_bytes(&shape->geometry, sizeof shape->geometry);
    uint32_t cursor = 0, found = 0;
    while (seen->known.count && (found = pt_index_next(&seen->by_handle, key, &cursor)) != 0) {
        if (seen->known.items[found - 1].geometry == shape->geometry) {
            return seen->known.items[found - 1].hash;
        }
    }
    const geometry_hash made = {shape->geometry, hash_geometry(library, shape)};
    if (PT_LIST_APPEND(seen->known, made)) {
        (void)pt_index_add(&seen->by_handle, key, seen->known.count);
    }
    return made.hash;
}

/* Of what stepping never changes, and so is the same in a scene and in any snapshot of a run of it. */
static uint32_t fingerprint(const run *state)
{
    const pt_library *library = state->library;
    uint32_t hash = 0;
    geometry_hashes seen = {0};
    library->body.list(library->context, pt_scene_world(state->scene), NULL, 0, &hash);
    for (pt_object object = 0; (object = pt_scene_next(state->scene, object));) {
        const pt_body body = pt_scene_body(state->scene, object);
        pt_shape_settings shape = {.struct_size = sizeof shape};
        for (uint32_t i = 0; body && library->body.get_shape(library->context, body, i, &shape) == PT_OK; ++i) {
            hash = hash * 31 + pt_hash_bytes(&shape, offsetof(pt_shape_settings, geometry));
            hash = hash * 31 + (shape.geometry ? hash_once(library, &shape, &seen) : 0);
        }
    }
    free(seen.known.items);
    pt_index_free(&seen.by_handle);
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
