/* Rigs and ragdolls in a hot swap. Both are made again by the calls that check a host's. */
#include "entry/transfer.h"
#include "ik/rig.h"
#include "ragdoll/ragdoll.h"

typedef struct skeleton_record {
    pt_indices parents;
    PT_ARRAY(pt_bone_pose) reference;
} skeleton_record;

// clang-format off
#define PT_LAYOUT_OF pt_bone_pose
static const pt_layout poses = PT_LAYOUT(PT_SAVED(position), PT_SAVED(rotation), PT_SAVED(scale));
#undef PT_LAYOUT_OF

#define PT_LAYOUT_OF skeleton_record
static const pt_layout skeleton_layout = PT_LAYOUT(
    PT_SAVED_ARRAY(parents, PT_ITEMS(pt_index_layout)), PT_SAVED_ARRAY(reference, PT_ITEMS(poses)));
#undef PT_LAYOUT_OF

typedef struct bone_row {
    pt_ik_bone_settings settings;
} bone_row;
#define PT_LAYOUT_OF bone_row
static const pt_layout bones = PT_LAYOUT(PT_SAVED_FIELDS(settings, pt_ik_bone_fields));
#undef PT_LAYOUT_OF

typedef struct effector_row {
    pt_ik_effector_settings settings;
} effector_row;
#define PT_LAYOUT_OF effector_row
static const pt_layout effectors = PT_LAYOUT(PT_SAVED_FIELDS(settings, pt_ik_effector_fields));
#undef PT_LAYOUT_OF

#define PT_LAYOUT_OF pt_ik_rig
static const pt_layout rig_layout = PT_LAYOUT(
    PT_SAVED_FIELDS(solver, pt_ik_solver_fields),
    PT_SAVED_ARRAY(bone_settings, PT_ITEMS(bones)),
    PT_SAVED_ARRAY(effectors, PT_ITEMS(effectors)));
#undef PT_LAYOUT_OF

#define PT_LAYOUT_OF pt_ragdoll_link
static const pt_layout links = PT_LAYOUT(
    PT_SAVED(body), PT_SAVED(joint), PT_SAVED(above), PT_SAVED(mass), PT_SAVED(inertia));
#undef PT_LAYOUT_OF

#define PT_LAYOUT_OF pt_ragdoll_state
static const pt_layout ragdoll_layout = PT_LAYOUT(
    PT_SAVED(world), PT_SAVED(root),
    PT_SAVED_FIELDS(settings, pt_ragdoll_fields),
    PT_SAVED_ARRAY(links, PT_ITEMS(links)));
#undef PT_LAYOUT_OF
// clang-format on

static pt_result save_bones(pt_call *call, pt_writer *writer, const pt_bones *skeleton)
{
    const pt_allocator *allocator = &call->context->runtime.allocator;
    skeleton_record record = {.reference.any = {skeleton->reference.items, skeleton->count, 0}};
    if (!pt_reserve(allocator, &record.parents, skeleton->count)) {
        return pt_fail_memory(&call->error);
    }
    for (uint32_t bone = 0; bone < skeleton->count; ++bone) {
        pt_append(&record.parents) = skeleton->links.items[bone].parent;
    }
    pt_write_struct(writer, &skeleton_layout, &record);
    pt_free_array(allocator, &record.parents);
    return PT_OK;
}

typedef pt_result maker(pt_call *call, const pt_reader *reader, pt_chunk group, const pt_skeleton *skeleton,
                        void **object);

/* Reads the skeleton, and has the object made from it. */
static pt_result load_with_bones(pt_call *call, const pt_reader *reader, pt_chunk group, maker *make,
                                 pt_destructor *destroy, void **object)
{
    skeleton_record record = {0};
    pt_result result = pt_read_struct(reader, group, &skeleton_layout, &record);
    const pt_skeleton skeleton = {sizeof skeleton, pt_min_u32(record.parents.count, record.reference.count),
                                  record.parents.items, record.reference.items, 1};
    result = result == PT_OK ? make(call, reader, group, &skeleton, object) : result;
    if (result != PT_OK && *object) {
        destroy(reader->allocator, *object);
    }
    pt_layout_release(&skeleton_layout, reader->allocator, &record);
    return result;
}

static pt_result save_rig(pt_call *call, pt_writer *writer, const void *rig)
{
    pt_write_struct(writer, &rig_layout, rig);
    return save_bones(call, writer, &((const pt_ik_rig *)rig)->bones);
}

static pt_result copy_rig_settings(const pt_reader *reader, const pt_ik_rig *saved, pt_ik_rig *rig)
{
    uint32_t effector_bones[PT_MAX_EFFECTORS];
    for (uint32_t i = 0; i < pt_min_u32(saved->effectors.count, PT_MAX_EFFECTORS); ++i) {
        effector_bones[i] = saved->effectors.items[i].bone;
    }
    PT_TRY(pt_ik_rig_set_settings(rig, PT_IK_SOLVER, 0, &saved->solver, reader->error));
    PT_TRY(pt_ik_rig_set_effectors(rig, effector_bones, saved->effectors.count, reader->error));
    for (uint32_t i = 0; i < saved->effectors.count; ++i) {
        PT_TRY(pt_ik_rig_set_settings(rig, PT_IK_EFFECTOR, i, &saved->effectors.items[i], reader->error));
    }
    for (uint32_t i = 0; i < saved->bone_settings.count; ++i) {
        PT_TRY(pt_ik_rig_set_settings(rig, PT_IK_BONE, i, &saved->bone_settings.items[i], reader->error));
    }
    return PT_OK;
}

static pt_result make_rig(pt_call *call, const pt_reader *reader, pt_chunk group, const pt_skeleton *skeleton,
                          void **object)
{
    pt_ik_rig saved = {0}, *rig = NULL;
    pt_result result = pt_read_struct(reader, group, &rig_layout, &saved);
    if (result == PT_OK) {
        result = pt_ik_rig_create(&call->context->runtime, skeleton, saved.solver.root, &rig, reader->error);
    }
    *object = rig;
    result = result == PT_OK ? copy_rig_settings(reader, &saved, rig) : result;
    pt_layout_release(&rig_layout, reader->allocator, &saved);
    return result;
}

static pt_result load_rig(pt_call *call, const pt_reader *reader, pt_chunk group, pt_handle handle, void **object)
{
    (void)handle;
    return load_with_bones(call, reader, group, make_rig, pt_release_rig, object);
}

const pt_transfer pt_rig_transfer = {.save = save_rig, .load = load_rig, .destroy = pt_release_rig};

static pt_result save_ragdoll(pt_call *call, pt_writer *writer, const void *ragdoll)
{
    pt_write_struct(writer, &ragdoll_layout, ragdoll);
    return save_bones(call, writer, &((const pt_ragdoll_state *)ragdoll)->bones);
}

static pt_result make_ragdoll(pt_call *call, const pt_reader *reader, pt_chunk group, const pt_skeleton *skeleton,
                              void **object)
{
    pt_ragdoll_state *ragdoll = NULL;
    PT_TRY(pt_ragdoll_open(reader->allocator, skeleton, 0, &ragdoll, &call->error));
    *object = ragdoll;
    PT_TRY(pt_read_struct(reader, group, &ragdoll_layout, ragdoll));
    const uint32_t count = skeleton->bone_count;
    PT_REQUIRE(reader, ragdoll->root < count && ragdoll->links.count == count, "a ragdoll does not match its skeleton");
    for (const pt_ragdoll_link *link = ragdoll->links.items; link < ragdoll->links.items + count; ++link) {
        PT_REQUIRE(reader, link->above < count || link->above == PT_NO_BONE, "a ragdoll's bone hangs from no bone");
    }
    return PT_OK;
}

static pt_result load_ragdoll(pt_call *call, const pt_reader *reader, pt_chunk group, pt_handle handle, void **object)
{
    (void)handle;
    return load_with_bones(call, reader, group, make_ragdoll, pt_ragdoll_release, object);
}

const pt_transfer pt_ragdoll_transfer = {.save = save_ragdoll, .load = load_ragdoll, .destroy = pt_ragdoll_release};
