#include "joints/styles.h"

#include "base/hash.h"
#include "joints/profile.h"

/* Both go field by field, because padding has no value. */
static uint64_t hash_profile(uint32_t type, const pt_joint_profile *profile)
{
    uint64_t hash = type;
    for (uint32_t i = 0; i < pt_joint_profile_fields.count; ++i) {
        const pt_field *field = &pt_joint_profile_fields.fields[i];
        const uint8_t *value = (const uint8_t *)profile + field->offset;
        hash =
            field->type == PT_FIELD_BOOL ? pt_hash_add(hash, *value) : pt_hash_words(hash, value, pt_field_size(field));
    }
    return hash | 1U; /* A map has no key 0. */
}

static bool profiles_match(const pt_joint_profile *a, const pt_joint_profile *b)
{
    for (uint32_t i = 0; i < pt_joint_profile_fields.count; ++i) {
        const pt_field *field = &pt_joint_profile_fields.fields[i];
        if (memcmp((const char *)a + field->offset, (const char *)b + field->offset, pt_field_size(field)) != 0) {
            return false;
        }
    }
    return true;
}

void pt_style_derive(pt_joints *joints, uint32_t style)
{
    pt_joint_style *shared = &joints->styles.items[style];
    shared->hash = hash_profile(shared->type, &shared->profile);
    pt_joint_plan_make(shared->type, &shared->profile, &shared->plan);
    /* Of two styles with one hash, only the newer is found again. */
    pt_map_set(&joints->style_by_hash, shared->hash, style + 1);
}

uint32_t pt_style_acquire(const pt_allocator *allocator, pt_joints *joints, uint32_t type,
                          const pt_joint_profile *profile)
{
    const uint64_t hash = hash_profile(type, profile);
    const uint32_t known = pt_map_get(&joints->style_by_hash, hash);
    if (known) {
        pt_joint_style *style = &joints->styles.items[known - 1];
        if (style->type == type && profiles_match(&style->profile, profile)) {
            ++style->references;
            return known - 1;
        }
    }
    if (!pt_slots_reserve(allocator, &joints->style_slots, 1) ||
        !pt_reserve(allocator, &joints->styles, pt_slots_extent(&joints->style_slots, 1)) ||
        !pt_map_reserve(allocator, &joints->style_by_hash, 1)) {
        return PT_NONE;
    }
    const uint32_t slot = pt_slots_take(&joints->style_slots);
    joints->styles.count = joints->style_slots.generations.count;
    joints->styles.items[slot] = (pt_joint_style){.profile = *profile, .type = type, .references = 1};
    pt_style_derive(joints, slot);
    return slot;
}

void pt_style_release(pt_joints *joints, uint32_t style)
{
    pt_joint_style *shared = &joints->styles.items[style];
    if (--shared->references) {
        return;
    }
    if (pt_map_get(&joints->style_by_hash, shared->hash) == style + 1) {
        pt_map_set(&joints->style_by_hash, shared->hash, 0);
    }
    pt_slots_give(&joints->style_slots, style);
}
