/* A set of bodies that grows along contacts and joints. */
#ifndef PT_REPLICATION_BODY_SET_H
#define PT_REPLICATION_BODY_SET_H

#include "world/world.h"

typedef struct pt_body_set {
    pt_indices bodies;
    PT_ARRAY(bool) holds; /* By body. */
} pt_body_set;

/* Empties it, and makes room for all of the world's bodies. False when memory ran out. */
bool pt_set_begin(pt_body_set *set, const pt_world_state *world);

static inline bool pt_set_holds(const pt_body_set *set, uint32_t body)
{
    return body < set->holds.count && set->holds.items[body];
}

static inline void pt_set_add(pt_body_set *set, uint32_t body)
{
    if (!set->holds.items[body]) {
        set->holds.items[body] = true;
        pt_append(&set->bodies) = body;
    }
}

/* Adds the rest of each member's island. */
void pt_set_fill_islands(pt_body_set *set, const pt_world_state *world);
/* Adds every body that can move and has a joint or a pair with this one. */
void pt_set_add_neighbours(pt_body_set *set, const pt_world_state *world, uint32_t body);

#endif
