/* Forces and impulses from the host. */
#include "world/bodies.h"

/* Far past any speed limit, and still safe to square. */
#define MOST_ACCELERATION 1e15

PT_INLINE vec3s shorten(vec3s v, double limit)
{
    const double length = sqrt((double)v.x * v.x + (double)v.y * v.y + (double)v.z * v.z);
    return length > limit ? glms_vec3_scale(v, (float)(limit / length)) : v;
}

PT_INLINE vec3s without_locked(vec3s v, uint32_t flags, uint32_t first_lock)
{
    return pt_vec3(flags & first_lock ? 0 : v.x, flags & first_lock << 1U ? 0 : v.y,
                   flags & first_lock << 2U ? 0 : v.z);
}

void pt_world_restrain(pt_world_state *world, uint32_t body)
{
    pt_motion *motion = &world->bodies.motions.items[body];
    const uint32_t flags = world->bodies.dynamics.items[body].flags;
    if (world->bodies.records.items[body].settings.type == PT_BODY_STATIC) {
        motion->linear_velocity = motion->angular_velocity = PT_VEC3_ZERO;
        return;
    }
    motion->linear_velocity =
        shorten(without_locked(motion->linear_velocity, flags, PT_LOCK_LINEAR), world->settings.max_linear_speed);
    motion->angular_velocity =
        shorten(without_locked(motion->angular_velocity, flags, PT_LOCK_ANGULAR), world->settings.max_angular_speed);
    world->bodies.velocities_changed = true;
}

static vec3s spin_from(const pt_dynamics *dynamics, versors rotation, vec3s impulse)
{
    const float *w = dynamics->inverse_inertia;
    const mat3s inverse = {{{w[0], w[3], w[4]}, {w[3], w[1], w[5]}, {w[4], w[5], w[2]}}};
    return pt_rotate(rotation, glms_mat3_mulv(inverse, pt_unrotate(rotation, impulse)));
}

/* Each lock answers with the impulse about its axis that cancels the spin there. */
static vec3s locked_spin_from(const pt_dynamics *dynamics, versors rotation, vec3s impulse)
{
    vec3s spins[4] = {[3] = spin_from(dynamics, rotation, impulse)};
    for (uint32_t axis = 0; axis < 3 && dynamics->flags & PT_LOCKS; ++axis) {
        spins[axis] = spin_from(dynamics, rotation, pt_vec3(axis == 0, axis == 1, axis == 2));
    }
    for (uint32_t axis = 0; axis < 3; ++axis) {
        for (uint32_t later = axis + 1; later < 4 && dynamics->flags & PT_LOCK_ANGULAR << axis; ++later) {
            const float answer = -spins[later].raw[axis] / pt_max(spins[axis].raw[axis], FLT_MIN);
            spins[later] = pt_add_scaled(spins[later], spins[axis], answer);
        }
    }
    return spins[3];
}

void pt_world_push(pt_world_state *world, uint32_t body, const pt_push *push)
{
    pt_bodies *bodies = &world->bodies;
    const bool steady = push->flags & PT_PUSH_STEADY;
    if (!pt_body_is(bodies, body, PT_MARK_DYNAMIC) || (steady && !pt_body_is(bodies, body, PT_MARK_AWAKE))) {
        return;
    }
    pt_motion *motion = &bodies->motions.items[body];
    pt_dynamics *dynamics = &bodies->dynamics.items[body];
    const vec3s linear = pt_vec3_load(push->linear);
    vec3s angular = pt_vec3_load(push->angular);
    if (push->flags & PT_PUSH_AT_POINT) {
        angular =
            glms_vec3_add(angular, glms_vec3_cross(glms_vec3_sub(pt_vec3_load(push->point), motion->center), linear));
    }
    const double most_linear = MOST_ACCELERATION * dynamics->mass;
    const double most_angular = MOST_ACCELERATION / glms_vec3_max(pt_vec3_load(dynamics->inverse_inertia));
    if (push->flags & PT_PUSH_IMPULSE) {
        motion->linear_velocity = pt_add_scaled(motion->linear_velocity, linear, dynamics->inverse_mass);
        motion->angular_velocity = glms_vec3_add(
            motion->angular_velocity, locked_spin_from(dynamics, motion->rotation, shorten(angular, most_angular)));
        pt_world_restrain(world, body);
    } else {
        dynamics->force = shorten(
            glms_vec3_add(dynamics->force, without_locked(linear, dynamics->flags, PT_LOCK_LINEAR)), most_linear);
        dynamics->torque = shorten(
            glms_vec3_add(dynamics->torque, without_locked(angular, dynamics->flags, PT_LOCK_ANGULAR)), most_angular);
        dynamics->flags |= PT_PUSHED;
    }
    if (!steady) {
        pt_bodies_wake(bodies, body);
    }
}
