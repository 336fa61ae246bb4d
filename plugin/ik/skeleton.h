/* A checked copy of a host's skeleton, with an order that puts parents first. */
#ifndef PT_IK_SKELETON_H
#define PT_IK_SKELETON_H

#include "base/error.h"
#include "base/math.h"
#include "base/memory.h"
#include "pintle/skeleton.h"

typedef struct pt_bone_link {
    uint32_t parent;
    /* The bone and all below it fill `span` places of the order, from `place` on. */
    uint32_t place, span;
} pt_bone_link;

typedef struct pt_bones {
    uint32_t count;
    PT_ARRAY(pt_bone_link) links;
    PT_ARRAY(pt_bone_pose) reference;
    pt_indices order; /* Depth first. */
} pt_bones;

pt_result pt_bones_open(pt_bones *bones, const pt_allocator *allocator, const pt_skeleton *skeleton, pt_error *error);
void pt_bones_close(pt_bones *bones, const pt_allocator *allocator);

/* Whether `bone` is `top` or below it. */
static inline bool pt_bones_within(const pt_bones *bones, uint32_t bone, uint32_t top)
{
    const pt_bone_link *links = bones->links.items;
    return links[bone].place - links[top].place < links[top].span;
}

/* Refuses an index that is no bone. `name` is the field's, for the message. */
pt_result pt_bones_check_index(const pt_bones *bones, const char *name, uint32_t bone, pt_error *error);
/* Refuses numbers that are not finite or out of range. `name` is the array's, for the message. */
pt_result pt_bone_poses_check(const char *name, const pt_bone_pose *poses, size_t count, pt_error *error);

#endif
