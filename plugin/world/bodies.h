/* Changes to the bodies of a world. Those that give false ran out of memory and changed nothing. */
#ifndef PT_WORLD_BODIES_H
#define PT_WORLD_BODIES_H

#include "bodies/settings.h"
#include "world/world.h"

/* Room for one more body, in every part of the world. */
bool pt_world_reserve_body(pt_world_state *world);
bool pt_world_create_body(pt_world_state *world, const pt_body_settings *settings, const pt_body_state *state,
                          const pt_part *parts, uint32_t part_count, uint32_t *body);
void pt_world_destroy_body(pt_world_state *world, uint32_t body);
void pt_world_set_body_settings(pt_world_state *world, uint32_t body, const pt_body_settings *settings);
bool pt_world_set_body_parts(pt_world_state *world, uint32_t body, const pt_part *parts, uint32_t count);
void pt_world_set_body_state(pt_world_state *world, uint32_t body, const pt_body_state *state);
void pt_world_set_sleeping(pt_world_state *world, uint32_t body, bool sleeping);

/* In push.c. The second holds a body's velocities to its type, its locks and the world's limits. */
void pt_world_push(pt_world_state *world, uint32_t body, const pt_push *push);
void pt_world_restrain(pt_world_state *world, uint32_t body);

/* In exceptions.c. */
bool pt_world_set_exception(pt_world_state *world, uint32_t a, uint32_t b, bool excepted);
void pt_world_drop_exceptions(pt_world_state *world, uint32_t body);

/* In kinematic.c. A new target needs room in `targets`. */
void pt_world_set_target(pt_world_state *world, uint32_t body, const pt_transform *pose);
void pt_world_drop_target(pt_world_state *world, uint32_t body);
/* Stages of the step, before and after the solve. */
void pt_world_head_for_targets(pt_world_state *world, float dt);
void pt_world_arrive_at_targets(pt_world_state *world);

#endif
