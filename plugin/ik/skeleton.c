#include "ik/skeleton.h"

#include "base/lanes.h"

#define SHORTEST_ROTATION 1e-3F

static wfloat load_magnitudes(const pt_bone_pose *pose, size_t offset)
{
    wfloat four;
    memcpy(&four, (const char *)pose + offset, sizeof four);
    return w_abs(four);
}

/* Every solve checks every bone, so four numbers are compared at once. NaN fails each comparison. */
static const char *find_fault(const pt_bone_pose *pose)
{
    const wfloat position = load_magnitudes(pose, offsetof(pt_bone_pose, position));
    const wfloat rotation = load_magnitudes(pose, offsetof(pt_bone_pose, rotation));
    const wfloat scale = load_magnitudes(pose, offsetof(pt_bone_pose, scale) - sizeof(float));
    if (w_bits(rotation <= PT_MAX_BONE_POSITION) != 15 || !w_bits(rotation >= SHORTEST_ROTATION)) {
        return "rotation must be finite and not zero; no rotation is [0, 0, 0, 1]";
    }
    if (w_bits(position <= PT_MAX_BONE_POSITION) != 15) {
        return "position must be finite and within 1e9";
    }
    return w_bits(scale <= PT_MAX_BONE_SCALE) >> 1U == 7 ? NULL : "scale must be finite and within 1e6";
}

pt_result pt_bone_poses_check(const char *name, const pt_bone_pose *poses, size_t count, pt_error *error)
{
    for (size_t i = 0; i < count; ++i) {
        const char *fault = find_fault(&poses[i]);
        if (fault) {
            return pt_fail(error, PT_ERROR_ARGUMENT, "%s[%zu].%s", name, i, fault);
        }
    }
    return PT_OK;
}

pt_result pt_bones_check_index(const pt_bones *bones, const char *name, uint32_t bone, pt_error *error)
{
    if (bone >= bones->count) {
        return pt_fail(error, PT_ERROR_ARGUMENT, "%s is %u, but the skeleton has %u bones", name, bone, bones->count);
    }
    return PT_OK;
}

static pt_result check_skeleton(const pt_skeleton *skeleton, pt_error *error)
{
    if (skeleton->bone_count > PT_MAX_BONES) {
        return pt_fail(error, PT_ERROR_LIMIT, "bone_count is %u; the limit is %u", skeleton->bone_count, PT_MAX_BONES);
    }
    if (!skeleton->bone_count || !skeleton->parents || !skeleton->reference) {
        return pt_fail(error, PT_ERROR_ARGUMENT, "a skeleton needs at least one bone, parents and a reference pose");
    }
    for (uint32_t bone = 0; bone < skeleton->bone_count; ++bone) {
        const uint32_t parent = skeleton->parents[bone];
        if (parent != PT_NO_BONE && parent >= skeleton->bone_count) {
            return pt_fail(error, PT_ERROR_ARGUMENT, "parents[%u] is %u, which is no bone", bone, parent);
        }
        /* An animation may hide a bone this way, but in a reference pose it is a field left unset. */
        const float *scale = skeleton->reference[bone].scale;
        if (scale[0] == 0 || scale[1] == 0 || scale[2] == 0) {
            return pt_fail(error, PT_ERROR_ARGUMENT, "reference[%u].scale has a zero; no scale is [1, 1, 1]", bone);
        }
    }
    return pt_bone_poses_check("reference", skeleton->reference, skeleton->bone_count, error);
}

/* Lists children before their parents in `order`, and sums the spans. Until the bones are placed,
 * `place` counts the children that are not listed yet. */
static pt_result list_from_leaves(pt_bones *bones, pt_error *error)
{
    pt_bone_link *links = bones->links.items;
    for (uint32_t bone = 0; bone < bones->count; ++bone) {
        if (links[bone].parent != PT_NO_BONE) {
            ++links[links[bone].parent].place;
        }
    }
    for (uint32_t bone = bones->count; bone-- > 0;) {
        if (!links[bone].place) {
            pt_append(&bones->order) = bone;
        }
    }
    for (uint32_t i = 0; i < bones->order.count; ++i) {
        const pt_bone_link *link = &links[bones->order.items[i]];
        if (link->parent != PT_NO_BONE) {
            links[link->parent].span += link->span;
            if (--links[link->parent].place == 0) {
                pt_append(&bones->order) = link->parent;
            }
        }
    }
    for (uint32_t bone = 0; bone < bones->count; ++bone) {
        if (links[bone].place) {
            return pt_fail(error, PT_ERROR_ARGUMENT, "parents: bone %u is its own ancestor", bone);
        }
    }
    return PT_OK;
}

/* A parent's span grows again as each child takes the next places. */
static void place_depth_first(pt_bones *bones)
{
    pt_bone_link *links = bones->links.items, above_all = {0};
    for (uint32_t i = bones->count; i-- > 0;) {
        pt_bone_link *link = &links[bones->order.items[i]];
        pt_bone_link *parent = link->parent == PT_NO_BONE ? &above_all : &links[link->parent];
        link->place = parent->place + parent->span;
        parent->span += link->span;
        link->span = 1;
    }
    for (uint32_t bone = 0; bone < bones->count; ++bone) {
        bones->order.items[links[bone].place] = bone;
    }
}

static pt_result copy_skeleton(pt_bones *bones, const pt_allocator *allocator, const pt_skeleton *skeleton,
                               pt_error *error)
{
    if (!pt_reserve(allocator, &bones->links, bones->count) ||
        !pt_reserve(allocator, &bones->reference, bones->count) ||
        !pt_reserve(allocator, &bones->order, bones->count)) {
        return pt_fail_memory(error);
    }
    for (uint32_t bone = 0; bone < bones->count; ++bone) {
        pt_append(&bones->links) = (pt_bone_link){.parent = skeleton->parents[bone], .span = 1};
        pt_append(&bones->reference) = skeleton->reference[bone];
    }
    PT_TRY(list_from_leaves(bones, error));
    place_depth_first(bones);
    return PT_OK;
}

pt_result pt_bones_open(pt_bones *bones, const pt_allocator *allocator, const pt_skeleton *skeleton, pt_error *error)
{
    PT_TRY(check_skeleton(skeleton, error));
    *bones = (pt_bones){.count = skeleton->bone_count};
    const pt_result result = copy_skeleton(bones, allocator, skeleton, error);
    if (result != PT_OK) {
        pt_bones_close(bones, allocator);
    }
    return result;
}

void pt_bones_close(pt_bones *bones, const pt_allocator *allocator)
{
    pt_free_array(allocator, &bones->links);
    pt_free_array(allocator, &bones->reference);
    pt_free_array(allocator, &bones->order);
}
