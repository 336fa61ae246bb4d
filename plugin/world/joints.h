/* The life of a world's joints, and their stages of the step. No stage visits a joint that does not
 * use its feature. */
#ifndef PT_WORLD_JOINTS_H
#define PT_WORLD_JOINTS_H

#include "world/world.h"

/* Room for body slots below `extent`, PT_WORLD_BODY included. */
bool pt_world_reserve_joint_ends(pt_world_state *world, uint32_t extent);

/* `settings` has unit rotations, and its handles are not read. Gives the slot, or PT_NONE, with
 * nothing changed, when memory ran out. */
uint32_t pt_world_create_joint(pt_world_state *world, uint32_t parent, uint32_t child,
                               const pt_joint_settings *settings, const pt_joint_profile *profile);
/* Counts a joint whose records are filled in, and forbids its bodies to collide if it should. */
void pt_world_enlist_joint(pt_world_state *world, uint32_t joint);
void pt_world_destroy_joint(pt_world_state *world, uint32_t joint);
void pt_world_disconnect_joint(pt_world_state *world, uint32_t joint);
void pt_world_set_joint_targets(pt_world_state *world, uint32_t joint, const pt_joint_targets *targets);
/* With local frames. */
pt_joint_settings pt_world_joint_settings(const pt_world_state *world, uint32_t joint);
void pt_world_joint_profile(const pt_world_state *world, uint32_t joint, pt_joint_profile *profile);

/* Profiles change in batches: stage each joint's, then commit. A failure drops the whole batch. */
pt_result pt_world_stage_profile(pt_world_state *world, uint32_t joint, const pt_joint_profile *profile,
                                 pt_error *error);
/* The profile that the joint was created with, under the world's and its own entries of that name,
 * either of which may be missing. `name` may be NULL. */
pt_result pt_world_stage_named_profile(pt_world_state *world, uint32_t joint, const char *name, pt_error *error);
void pt_world_commit_profiles(pt_world_state *world);

/* Call first when destroying a body: its joints go with no event, and their other bodies wake. */
void pt_world_destroy_joints_of(pt_world_state *world, uint32_t body);
/* Call after changing a body's type, mass, locks or `enabled`. `center_shift` is its new centre of
 * mass less its old one, in its own frame. It tells the solver, and wakes the jointed bodies. */
void pt_world_refit_joints_of(pt_world_state *world, uint32_t body, vec3s center_shift);

/* The most events that pt_world_finish_joints can add. Reserve them before the solve. */
uint32_t pt_world_joint_event_room(const pt_world_state *world);
/* Just before pt_solver_step: plasticity. False, with nothing changed, when memory ran out. */
bool pt_world_prepare_joints(pt_world_state *world);
/* Just after it, with `epoch` at this step's tick and before any island sleeps: contact transfer,
 * projection, and deleting broken joints, each of which appends to the world's events. */
void pt_world_finish_joints(pt_world_state *world);

/* Continues `hash` over all of the joints' state that affects later steps. */
uint64_t pt_world_hash_joints(const pt_world_state *world, uint64_t hash);

#endif
