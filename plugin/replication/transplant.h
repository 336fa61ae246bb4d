/* Replaying some islands alone: the rest of the world is frozen, and afterwards the islands are moved into a copy of
 * it that has gone on without them. */
#ifndef PT_REPLICATION_TRANSPLANT_H
#define PT_REPLICATION_TRANSPLANT_H

#include "replication/body_set.h"

/* Takes every other body out of the step. Their state is then of no use. */
void pt_freeze_others(pt_world_state *world, const pt_body_set *set);

/* Gives the set's bodies in `to`, which may be a snapshot's, the motion, contacts and joint loads that they have in
 * `from`. In both they have the same settings and joints, and no neighbours outside the set but static ones. False,
 * with nothing changed, when memory ran out. */
bool pt_transplant(pt_world_state *to, const pt_world_state *from, const pt_body_set *set);

#endif
