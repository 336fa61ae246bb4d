/* After a world's saved members are read: each stage checks every index that the engine would trust, works
 * out the derived members, and reserves the room that later calls count on. They run in this order. */
#ifndef PT_WORLD_SNAPSHOT_REBUILD_H
#define PT_WORLD_SNAPSHOT_REBUILD_H

#include "base/archive.h"
#include "world/world.h"

pt_result pt_rebuild_bodies(const pt_reader *reader, pt_world_state *world);
pt_result pt_rebuild_joints(const pt_reader *reader, pt_world_state *world);
pt_result pt_rebuild_collision(const pt_reader *reader, pt_world_state *world);

/* For those stages. Only pairs may have ends that are detached. */
pt_result pt_rebuild_graph(const pt_reader *reader, const pt_bodies *bodies, const char *name, bool may_detach,
                           pt_graph *graph);

/* Whether the solver will find `body` awake or immovable, when it is tied to `other`. */
static inline bool pt_will_be_solvable(const pt_bodies *bodies, uint32_t body, uint32_t other)
{
    return !pt_body_is(bodies, body, PT_MARK_DYNAMIC) || pt_body_is(bodies, body, PT_MARK_AWAKE) ||
           (pt_body_is(bodies, other, PT_MARK_AWAKE) && pt_body_is(bodies, other, PT_MARK_WAKING));
}

#define PT_REQUIRE_MEMORY(reader, enough) PT_TRY((enough) ? PT_OK : pt_fail_memory((reader)->error))

#endif
