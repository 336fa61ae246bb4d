#include "world/bodies.h"

#include "world/joints.h"

bool pt_world_reserve_body(pt_world_state *world)
{
    const pt_allocator *allocator = &world->runtime->allocator;
    const uint32_t extent = (uint32_t)pt_slots_extent(&world->bodies.slots, 1);
    return pt_bodies_reserve(&world->bodies, allocator) && pt_collision_reserve_bodies(&world->collision, extent) &&
           pt_world_reserve_joint_ends(world, extent) &&
           pt_graph_reserve_nodes(allocator, &world->exceptions, extent) &&
           pt_reserve(allocator, &world->moved, extent) && pt_reserve(allocator, &world->sensors.bodies, extent);
}

/* Every change to a body ends with this. */
static void announce(pt_world_state *world, uint32_t body)
{
    pt_world_restrain(world, body);
    pt_bodies_wake(&world->bodies, body);
    pt_body_note_change(&world->bodies, body);
    pt_world_note_sensor(world, body, world->bodies.records.items[body].settings.sensor);
    pt_collision_update_body(&world->collision, body);
}

static void withdraw(pt_world_state *world, uint32_t body)
{
    pt_collision_remove_body(&world->collision, body);
    if (pt_body_is(&world->bodies, body, PT_MARK_AWAKE)) {
        pt_bodies_rest(&world->bodies, body);
    }
}

static void write_state(pt_bodies *bodies, uint32_t body, const pt_body_state *state)
{
    pt_body_place(bodies, body, (pt_transform){pt_vec3_load(state->position), pt_quat_load(state->rotation)});
    bodies->motions.items[body].linear_velocity = pt_vec3_load(state->linear_velocity);
    bodies->motions.items[body].angular_velocity = pt_vec3_load(state->angular_velocity);
}

bool pt_world_create_body(pt_world_state *world, const pt_body_settings *settings, const pt_body_state *state,
                          const pt_part *parts, uint32_t part_count, uint32_t *body)
{
    pt_collider collider = {0};
    if (!pt_world_reserve_body(world) ||
        !pt_collider_create(&collider, &world->runtime->allocator, parts, part_count)) {
        return false;
    }
    pt_bodies *bodies = &world->bodies;
    *body = pt_bodies_add(bodies);
    bodies->records.items[*body].settings = *settings;
    bodies->colliders.items[*body] = collider;
    pt_bodies_derive(bodies, *body, world->settings.units_per_metre);
    write_state(bodies, *body, state);
    pt_solver_forget(world->solver, *body);
    announce(world, *body);
    return true;
}

void pt_world_destroy_body(pt_world_state *world, uint32_t body)
{
    pt_world_destroy_joints_of(world, body);
    pt_world_drop_exceptions(world, body);
    pt_world_drop_target(world, body);
    pt_world_note_sensor(world, body, false);
    withdraw(world, body);
    pt_bodies_remove(&world->bodies, body);
}

static bool same_response(const pt_dynamics *a, const pt_dynamics *b)
{
    bool same = a->inverse_mass == b->inverse_mass && (a->flags | PT_PUSHED) == (b->flags | PT_PUSHED) &&
                a->gravity_scale == b->gravity_scale && a->linear_damping == b->linear_damping &&
                a->angular_damping == b->angular_damping;
    for (int i = 0; i < 6; ++i) {
        same &= a->inverse_inertia[i] == b->inverse_inertia[i];
    }
    return same;
}

static void derive_again(pt_world_state *world, uint32_t body, bool withdrawn)
{
    pt_bodies *bodies = &world->bodies;
    const pt_dynamics old = bodies->dynamics.items[body];
    const vec3s old_center = bodies->records.items[body].local_center;
    pt_bodies_derive(bodies, body, world->settings.units_per_metre);
    const vec3s shift = glms_vec3_sub(bodies->records.items[body].local_center, old_center);
    if (withdrawn || !same_response(&old, &bodies->dynamics.items[body]) || !glms_vec3_eq(shift, 0)) {
        pt_world_refit_joints_of(world, body, shift);
    }
    announce(world, body);
}

void pt_world_set_body_settings(pt_world_state *world, uint32_t body, const pt_body_settings *settings)
{
    pt_body_settings *current = &world->bodies.records.items[body].settings;
    const bool withdrawn = settings->type != current->type || settings->enabled != current->enabled;
    if (withdrawn) {
        pt_world_drop_target(world, body);
        withdraw(world, body);
    }
    if (settings->type == PT_BODY_KINEMATIC && current->type != PT_BODY_KINEMATIC) {
        /* Nothing would slow it. */
        pt_motion *motion = &world->bodies.motions.items[body];
        motion->linear_velocity = motion->angular_velocity = PT_VEC3_ZERO;
    }
    *current = *settings;
    derive_again(world, body, withdrawn);
}

bool pt_world_set_body_parts(pt_world_state *world, uint32_t body, const pt_part *parts, uint32_t count)
{
    pt_collider collider = {0};
    if (!pt_collider_create(&collider, &world->runtime->allocator, parts, count)) {
        return false;
    }
    withdraw(world, body);
    pt_collider_release(&world->bodies.colliders.items[body]);
    world->bodies.colliders.items[body] = collider;
    derive_again(world, body, true);
    return true;
}

void pt_world_set_body_state(pt_world_state *world, uint32_t body, const pt_body_state *state)
{
    const pt_motion *motion = &world->bodies.motions.items[body];
    const bool keeps_velocity = glms_vec3_eqv(motion->linear_velocity, pt_vec3_load(state->linear_velocity)) &&
                                glms_vec3_eqv(motion->angular_velocity, pt_vec3_load(state->angular_velocity));
    write_state(&world->bodies, body, state);
    /* A velocity that only took the body to its last target must still end with that step. */
    const uint32_t target = world->bodies.records.items[body].target_index;
    if (target != PT_NONE) {
        world->targets.items[target].reached = keeps_velocity;
        if (!keeps_velocity) {
            pt_world_drop_target(world, body);
        }
    }
    /* A static body cannot wake, and so cannot pass its waking on. */
    if (world->bodies.records.items[body].settings.type == PT_BODY_STATIC) {
        pt_world_refit_joints_of(world, body, PT_VEC3_ZERO);
    }
    announce(world, body);
}

void pt_world_set_sleeping(pt_world_state *world, uint32_t body, bool sleeping)
{
    if (!sleeping) {
        pt_bodies_wake(&world->bodies, body);
    } else if (pt_body_is(&world->bodies, body, PT_MARK_AWAKE)) {
        pt_dynamics *dynamics = &world->bodies.dynamics.items[body];
        dynamics->force = dynamics->torque = PT_VEC3_ZERO;
        dynamics->flags &= ~PT_PUSHED;
        pt_world_drop_target(world, body);
        pt_world_sleep_body(world, body);
    }
}
