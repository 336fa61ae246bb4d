/* Kinematic bodies that are moved to a pose. Each keeps the velocity that took it there until the
 * next step, so that the host can read it and the body stays awake while it is steered. */
#include "world/bodies.h"

void pt_world_set_target(pt_world_state *world, uint32_t body, const pt_transform *pose)
{
    pt_body_record *record = &world->bodies.records.items[body];
    if (!record->settings.enabled) {
        pt_body_place(&world->bodies, body, *pose);
        return;
    }
    if (record->target_index == PT_NONE) {
        record->target_index = world->targets.count++;
    }
    world->targets.items[record->target_index] = (pt_kinematic_target){.body = body, .pose = *pose};
    pt_bodies_wake(&world->bodies, body);
}

void pt_world_drop_target(pt_world_state *world, uint32_t body)
{
    pt_body_record *records = world->bodies.records.items;
    const uint32_t index = records[body].target_index;
    if (index == PT_NONE) {
        return;
    }
    if (world->targets.items[index].reached) {
        pt_motion *motion = &world->bodies.motions.items[body];
        motion->linear_velocity = motion->angular_velocity = PT_VEC3_ZERO;
        world->bodies.velocities_changed = true;
    }
    world->targets.items[index] = world->targets.items[--world->targets.count];
    records[world->targets.items[index].body].target_index = index;
    records[body].target_index = PT_NONE;
}

static void measure_way(const pt_bodies *bodies, const pt_kinematic_target *target, vec3s *shift, vec3s *turn)
{
    const pt_motion *motion = &bodies->motions.items[target->body];
    const vec3s center = pt_transform_point(target->pose, bodies->records.items[target->body].local_center);
    *shift = glms_vec3_sub(center, motion->center);
    *turn = pt_quat_to_vector(pt_quat_mul(target->pose.rotation, pt_quat_conjugate(motion->rotation)));
}

void pt_world_head_for_targets(pt_world_state *world, float dt)
{
    for (uint32_t i = world->targets.count; i-- > 0;) {
        const pt_kinematic_target *target = &world->targets.items[i];
        if (target->reached) {
            pt_world_drop_target(world, target->body);
            continue;
        }
        vec3s shift, turn;
        measure_way(&world->bodies, target, &shift, &turn);
        world->bodies.motions.items[target->body].linear_velocity = glms_vec3_divs(shift, dt);
        world->bodies.motions.items[target->body].angular_velocity = glms_vec3_divs(turn, dt);
        pt_world_restrain(world, target->body);
    }
}

/* What is left of the way is rounding, or more than the speed limits allowed. */
void pt_world_arrive_at_targets(pt_world_state *world)
{
    pt_bodies *bodies = &world->bodies;
    for (uint32_t i = 0; i < world->targets.count; ++i) {
        pt_kinematic_target *target = &world->targets.items[i];
        pt_travel *travel = &bodies->travels.items[target->body];
        vec3s shift, turn;
        measure_way(bodies, target, &shift, &turn);
        travel->moved = glms_vec3_add(travel->moved, shift);
        travel->turned += glms_vec3_norm(turn) * bodies->dynamics.items[target->body].turn_radius;
        pt_body_place(bodies, target->body, target->pose);
        target->reached = true;
    }
}
