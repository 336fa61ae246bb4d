/* A host's array of shapes, checked and turned into parts. */
#ifndef PT_ENTRY_PARTS_H
#define PT_ENTRY_PARTS_H

#include "entry/context.h"

typedef struct pt_part_list {
    pt_part *items;
    uint32_t count;
    pt_part few[4]; /* Saves most bodies an allocation. */
} pt_part_list;

/* On success the list must be released. */
pt_result pt_import_parts(pt_call *call, const pt_world_state *world, uint32_t body_type,
                          const pt_shape_settings *shapes, uint32_t count, pt_part_list *list);
void pt_release_parts(pt_call *call, pt_part_list *list);

#endif
