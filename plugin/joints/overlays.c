#include "joints/overlays.h"

#include "joints/profile.h"

#include <string.h>

pt_result pt_overlay_make(const char *name, const pt_setting *fields, uint32_t count, pt_joint_overlay *overlay,
                          pt_error *error)
{
    const size_t length = strnlen(name, PT_PROFILE_NAME_SIZE);
    if (length == 0 || length == PT_PROFILE_NAME_SIZE) {
        return pt_fail(error, length ? PT_ERROR_LIMIT : PT_ERROR_ARGUMENT,
                       "a profile's name must have 1 to %u bytes, unlike \"%.80s\"", PT_PROFILE_NAME_SIZE - 1, name);
    }
    memset(overlay, 0, sizeof *overlay);
    memcpy(overlay->name, name, length);
    pt_fields_defaults(&pt_joint_profile_fields, 1, &overlay->values);
    for (uint32_t i = 0; i < count; ++i) {
        const pt_field *field = NULL;
        PT_TRY(pt_field_find(&pt_joint_profile_fields, fields[i].name, &field, error));
        PT_TRY(pt_field_write(field, &overlay->values, fields[i].value, error));
        const size_t row = (size_t)(field - pt_joint_profile_fields.fields);
        overlay->stated[row / 64] |= 1ULL << row % 64;
    }
    return PT_OK;
}

void pt_overlay_apply(const pt_joint_overlay *overlay, pt_joint_profile *profile)
{
    const char *from = (const char *)&overlay->values;
    char *to = (char *)profile;
    for (uint32_t row = 0; row < pt_joint_profile_fields.count; ++row) {
        const pt_field *field = &pt_joint_profile_fields.fields[row];
        if (overlay->stated[row / 64] >> row % 64 & 1U) {
            memcpy(to + field->offset, from + field->offset, pt_field_size(field));
            if (field->flags & PT_FIELD_WRITE_ONLY) {
                memcpy(to + field->mirror_offset, from + field->mirror_offset, sizeof(float));
            }
        }
    }
}

static uint32_t *first_of(pt_joints *joints, uint32_t owner)
{
    return owner == PT_NONE ? &joints->first_overlay : &joints->details.items[owner].first_overlay;
}

pt_joint_overlay *pt_overlay_find(pt_joints *joints, uint32_t owner, const char *name)
{
    for (uint32_t at = *first_of(joints, owner); at; at = joints->overlays.items[at - 1].next) {
        if (strcmp(joints->overlays.items[at - 1].name, name) == 0) {
            return &joints->overlays.items[at - 1];
        }
    }
    return NULL;
}

pt_result pt_overlay_define(const pt_allocator *allocator, pt_joints *joints, uint32_t owner,
                            const pt_joint_overlay *overlay, pt_error *error)
{
    pt_joint_overlay *known = pt_overlay_find(joints, owner, overlay->name);
    if (known) {
        memcpy(known->stated, overlay->stated, sizeof known->stated);
        known->values = overlay->values;
        return PT_OK;
    }
    uint32_t *first = first_of(joints, owner), count = 0;
    for (uint32_t at = *first; at; at = joints->overlays.items[at - 1].next) {
        ++count;
    }
    if (count == PT_MAX_OVERLAYS) {
        return pt_fail(error, PT_ERROR_LIMIT, "a world or a joint holds at most %u named profiles", PT_MAX_OVERLAYS);
    }
    if (!pt_slots_reserve(allocator, &joints->overlay_slots, 1) ||
        !pt_reserve(allocator, &joints->overlays, pt_slots_extent(&joints->overlay_slots, 1))) {
        return pt_fail_memory(error);
    }
    const uint32_t slot = pt_slots_take(&joints->overlay_slots);
    joints->overlays.count = joints->overlay_slots.generations.count;
    joints->overlays.items[slot] = *overlay;
    joints->overlays.items[slot].next = *first;
    *first = slot + 1;
    return PT_OK;
}

void pt_overlays_drop(pt_joints *joints, uint32_t owner)
{
    for (uint32_t *first = first_of(joints, owner); *first; *first = joints->overlays.items[*first - 1].next) {
        pt_slots_give(&joints->overlay_slots, *first - 1);
    }
}
