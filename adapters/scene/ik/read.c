/* Reads a job. It goes on after a problem, so that one pass reports them all. */
#include "base/spelling.h"
#include "ik/job.h"

#include <math.h>
#include <string.h>

typedef struct reading {
    pt_ik_job *job;
    pt_json_reader reader;
    pt_report *report;
} reading;

#define APPEND(in, list, value) (PT_LIST_APPEND((in)->job->list, value) || (pt_report_memory((in)->report), false))

static uint32_t length_of(const cJSON *array)
{
    return (uint32_t)cJSON_GetArraySize(array);
}

static void narrow(const double *numbers, int count, float *out)
{
    for (int i = 0; i < count; ++i) {
        out[i] = (float)numbers[i];
    }
}

/* Each gives whether the object has that key, with a good value. */
static bool read_position(reading *in, const cJSON *object, float *position)
{
    double numbers[3];
    const bool found = pt_json_read_field(&in->reader, "ik_effector", object, "position", numbers);
    narrow(numbers, found ? 3 : 0, position);
    return found;
}

static bool read_rotation(reading *in, const cJSON *object, float *rotation)
{
    double numbers[4];
    const bool found = pt_json_read_field(&in->reader, "ik_effector", object, "rotation", numbers);
    narrow(numbers, found ? 4 : 0, rotation);
    return found;
}

/* PT_NO_BONE if `name` is NULL or names none. */
static uint32_t find_bone(reading *in, const cJSON *name)
{
    const uint32_t bone = name ? pt_ik_job_find_bone(in->job, name->valuestring) : PT_NO_BONE;
    if (name && bone == PT_NO_BONE) {
        pt_spelling spelling = pt_spelling_start(name->valuestring);
        for (uint32_t i = 0; pt_spelling_wanted(in->report) && i < in->job->names.count; ++i) {
            pt_spelling_offer(&spelling, in->job->names.items[i], strlen(in->job->names.items[i]));
        }
        pt_json_error(in->report, name, "unknown bone: none is called \"%s\"; %s", name->valuestring,
                      pt_spelling_remedy(&spelling, "name one of \"bones\""));
    }
    return bone;
}

static bool add_name(reading *in, const cJSON *name)
{
    pt_ik_job *job = in->job;
    const bool taken = name && pt_ik_job_find_bone(job, name->valuestring) != PT_NO_BONE;
    if (taken) {
        pt_json_error(in->report, name, "duplicate name: another bone is called \"%s\"; rename one", name->valuestring);
    }
    char *copy = pt_copy_text(name ? name->valuestring : "");
    if (!copy || !PT_LIST_APPEND(job->names, copy)) {
        free(copy);
        return false;
    }
    return !name || taken || pt_index_add(&job->by_name, pt_hash_text(copy), job->names.count);
}

static void read_scale(reading *in, const cJSON *value, float *scale)
{
    double numbers[3];
    if (!value || !pt_json_numbers(in->report, value, 3, numbers)) {
        return;
    }
    narrow(numbers, 3, scale);
    for (int axis = 0; axis < 3; ++axis) {
        if (scale[axis] == 0 || fabsf(scale[axis]) > PT_MAX_BONE_SCALE) {
            pt_json_error(in->report, value, "out of range; write numbers other than 0, up to %g", PT_MAX_BONE_SCALE);
        }
    }
}

static void read_skeleton(reading *in, const cJSON *bones)
{
    PT_JSON_EACH (bone, bones) {
        pt_bone_pose pose = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
        pt_json_read(&in->reader, &pt_format_ik_skeleton_bone, bone);
        read_position(in, bone, pose.position);
        read_rotation(in, bone, pose.rotation);
        read_scale(in, pt_json_get(bone, "scale", cJSON_Array), pose.scale);
        if (!add_name(in, pt_json_get(bone, "name", cJSON_String)) || !PT_LIST_APPEND(in->job->reference, pose)) {
            pt_report_memory(in->report);
            return;
        }
    }
    PT_JSON_EACH (bone, bones) {
        const uint32_t parent = find_bone(in, pt_json_get(bone, "parent", cJSON_String));
        (void)APPEND(in, parents, parent);
    }
}

/* Reads an object's fields, and sets them on a part of the rig if there is one yet. */
static void read_part(reading *in, const pt_json_format *format, const cJSON *object, uint32_t part, uint32_t index)
{
    const pt_library *pt = in->job->library;
    in->reader.settings.count = 0;
    if (pt_json_read(&in->reader, format, object) && in->job->info.rig && index != PT_NO_BONE) {
        const pt_result result = pt->ik.set(pt->context, in->job->info.rig, part, index, in->reader.settings.items,
                                            in->reader.settings.count);
        pt_json_accepted(&in->reader, object, result);
    }
}

static pt_result set_field(reading *in, uint32_t part, uint32_t index, pt_setting setting)
{
    const pt_library *pt = in->job->library;
    const pt_rig rig = in->job->info.rig;
    return rig && index != PT_NO_BONE ? pt->ik.set(pt->context, rig, part, index, &setting, 1) : PT_OK;
}

/* Gives the root. */
static uint32_t create_rig(reading *in, const cJSON *document)
{
    pt_ik_job *job = in->job;
    const cJSON *bones = pt_json_get(document, "bones", cJSON_Array);
    double unit = 1;
    pt_json_read_field(&in->reader, "world", document, "units_per_metre", &unit);
    const uint64_t faults = in->report->faults;
    read_skeleton(in, bones);
    const uint32_t root =
        find_bone(in, pt_json_get(pt_json_get(document, "solver", cJSON_Object), "root", cJSON_String));
    job->info.skeleton =
        (pt_skeleton){sizeof(pt_skeleton), job->reference.count, job->parents.items, job->reference.items, (float)unit};
    if (faults == in->report->faults && root != PT_NO_BONE) {
        const pt_result result =
            job->library->ik.create(job->library->context, &job->info.skeleton, root, &job->info.rig);
        pt_json_accepted(&in->reader, bones, result);
    }
    return root;
}

static void read_radians(reading *in, const cJSON *entry, uint32_t bone)
{
    const cJSON *radians = pt_json_get(entry, "preferred_angles", cJSON_Array);
    pt_setting setting = {"preferred_angles", {0}};
    if (radians && pt_json_get(entry, "preferred_angles_deg", PT_JSON_ANY)) {
        pt_json_error(in->report, radians, "preferred_angles_deg is given too; remove one");
    } else if (radians && pt_json_numbers(in->report, radians, 3, setting.value) &&
               set_field(in, PT_IK_BONE, bone, setting) != PT_OK) {
        pt_json_error(in->report, radians, "out of range: these are radians, -pi to pi; for degrees use the key %s",
                      "preferred_angles_deg");
    }
}

static void read_bone_settings(reading *in, const cJSON *entries)
{
    bool *seen = calloc(in->job->names.count + 1, sizeof *seen);
    if (!seen) {
        pt_report_memory(in->report);
        return;
    }
    PT_JSON_EACH (entry, entries) {
        const cJSON *name = pt_json_get(entry, "bone", cJSON_String);
        const uint32_t bone = find_bone(in, name);
        if (bone != PT_NO_BONE) {
            if (seen[bone]) {
                pt_json_error(in->report, name, "the bone \"%s\" is set twice; merge its entries", name->valuestring);
            }
            seen[bone] = true;
        }
        read_part(in, &pt_format_ik_bone, entry, PT_IK_BONE, bone);
        read_radians(in, entry, bone);
    }
    free(seen);
}

static void read_solver(reading *in, const cJSON *solver)
{
    if (solver) {
        read_part(in, &pt_format_ik_solver, solver, PT_IK_SOLVER, 0);
    }
    PT_JSON_EACH (name, pt_json_get(solver, "excluded_bones", cJSON_Array)) {
        if (pt_json_expect(in->report, name, cJSON_String, "a bone's name")) {
            set_field(in, PT_IK_BONE, find_bone(in, name), (pt_setting){"excluded", {1}});
        }
    }
}

static void read_effector(reading *in, const cJSON *entry, uint32_t index)
{
    const pt_library *pt = in->job->library;
    const cJSON *name = pt_json_get(entry, "bone", cJSON_String);
    const uint32_t bone = in->job->effector_bones.items[index] = find_bone(in, name);
    if (bone != PT_NO_BONE && set_field(in, PT_IK_EFFECTOR, index, (pt_setting){"bone", {bone}}) != PT_OK) {
        pt_json_error(in->report, name, "\"%s\" is outside the root's subtree; choose a higher solver.root",
                      name->valuestring);
    }
    read_part(in, &pt_format_ik_effector, entry, PT_IK_EFFECTOR, index);
    pt_ik_effector_settings settings = {.struct_size = sizeof settings};
    if (in->job->info.rig) {
        pt->ik.get_settings(pt->context, in->job->info.rig, PT_IK_EFFECTOR, index, &settings);
    }
    pt_ik_target own = {.position_weight = settings.has_position, .rotation_weight = settings.has_rotation};
    memcpy(own.position, settings.position, sizeof own.position);
    memcpy(own.rotation, settings.rotation, sizeof own.rotation);
    (void)APPEND(in, own_targets, own);
}

/* They start on the root, and then each moves to its bone, so that a refusal has a place in the file. */
static bool read_effectors(reading *in, const cJSON *entries, uint32_t root)
{
    pt_ik_job *job = in->job;
    const pt_library *pt = job->library;
    PT_JSON_EACH (entry, entries) {
        if (!APPEND(in, effector_bones, root)) {
            return false;
        }
    }
    const uint32_t count = job->effector_bones.count;
    if (job->info.rig &&
        !pt_json_accepted(&in->reader, entries,
                          pt->ik.set_effectors(pt->context, job->info.rig, job->effector_bones.items, count))) {
        return false;
    }
    PT_JSON_EACH (entry, entries) {
        read_effector(in, entry, (uint32_t)entry->valueint);
    }
    return job->own_targets.count == count;
}

static bool has_one_for_each(reading *in, const cJSON *array, uint32_t count, const char *what)
{
    if (array && length_of(array) != count) {
        pt_json_error(in->report, array, "wrong length: it has %u entries; write one for each of the %u %s",
                      length_of(array), count, what);
        return false;
    }
    return array && count;
}

static uint32_t read_targets(reading *in, const cJSON *targets)
{
    const uint32_t first = in->job->targets.count;
    if (!has_one_for_each(in, targets, in->job->own_targets.count, "effectors")) {
        return UINT32_MAX;
    }
    PT_JSON_EACH (entry, targets) {
        pt_ik_target target = in->job->own_targets.items[entry->valueint];
        pt_json_read(&in->reader, &pt_format_ik_target, entry);
        target.position_weight = read_position(in, entry, target.position) ? 1 : target.position_weight;
        target.rotation_weight = read_rotation(in, entry, target.rotation) ? 1 : target.rotation_weight;
        (void)APPEND(in, targets, target);
    }
    return first;
}

static uint32_t read_rotations(reading *in, const cJSON *rotations)
{
    const uint32_t first = in->job->rotations.count;
    const pt_json_field *field = pt_json_find_field(&in->reader, "ik_effector", "rotation");
    if (!field || !has_one_for_each(in, rotations, in->job->reference.count, "bones")) {
        return UINT32_MAX;
    }
    PT_JSON_EACH (entry, rotations) {
        double numbers[4] = {0};
        pt_ik_rotation rotation;
        pt_json_read_value(in->report, &field->info, entry, numbers);
        narrow(numbers, 4, rotation.xyzw);
        (void)APPEND(in, rotations, rotation);
    }
    return first;
}

static void read_frames(reading *in, const cJSON *frames)
{
    pt_ik_frame frame = {UINT32_MAX, UINT32_MAX};
    if (!frames) {
        (void)APPEND(in, frames, frame);
    }
    PT_JSON_EACH (entry, frames) {
        pt_json_read(&in->reader, &pt_format_ik_frame, entry);
        frame.targets = read_targets(in, pt_json_get(entry, "targets", cJSON_Array));
        frame.rotations = read_rotations(in, pt_json_get(entry, "rotations", cJSON_Array));
        (void)APPEND(in, frames, frame);
    }
}

void pt_ik_job_read(pt_ik_job *job, pt_report *report, const cJSON *root)
{
    reading in = {job, {.library = job->library, .report = report}, report};
    if (pt_json_read(&in.reader, &pt_format_ik_job, root)) {
        const uint32_t root_bone = create_rig(&in, root);
        const cJSON *effectors = pt_json_get(root, "effectors", cJSON_Array);
        read_bone_settings(&in, pt_json_get(root, "bone_settings", cJSON_Array));
        read_solver(&in, pt_json_get(root, "solver", cJSON_Object));
        if (!effectors || read_effectors(&in, effectors, root_bone)) {
            read_frames(&in, pt_json_get(root, "frames", cJSON_Array));
        }
    }
    pt_json_reader_free(&in.reader);
    job->info.bone_names = (const char *const *)job->names.items;
    job->info.effector_bones = job->effector_bones.items;
    job->info.effector_count = job->effector_bones.count;
    job->info.frame_count = report->faults ? 0 : job->frames.count;
}
