/* Islands sleep and wake as one. A sleeping island is stored nowhere: its kept contacts and its
 * joints are the way to its other bodies. */
#include "world/world.h"

#define SETTLING_PER_SLEEP_SPEED 20.0F
#define SETTLING_DAMPING 5.0F /* 1/s */

/* A listed body that has since been put to sleep must be listed anew if a neighbour wakes it. */
static void unlist_sleepers(pt_bodies *bodies)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < bodies->waking.count; ++i) {
        const uint32_t body = bodies->waking.items[i];
        if (pt_body_is(bodies, body, PT_MARK_AWAKE)) {
            bodies->waking.items[kept++] = body;
        } else {
            bodies->marks.items[body] &= ~PT_MARK_WAKING;
        }
    }
    bodies->waking.count = kept;
}

void pt_world_spread_waking(pt_world_state *world)
{
    pt_bodies *bodies = &world->bodies;
    unlist_sleepers(bodies);
    for (uint32_t i = 0; i < bodies->waking.count; ++i) {
        const uint32_t body = bodies->waking.items[i];
        pt_collision_wake_body(&world->collision, body);
        PT_EACH_END (end, &world->joints.graph, body) {
            const uint32_t other = pt_graph_other(&world->joints.graph, end);
            if ((bodies->marks.items[other] & (PT_MARK_DYNAMIC | PT_MARK_AWAKE)) == PT_MARK_DYNAMIC) {
                pt_bodies_wake(bodies, other);
            }
        }
    }
    /* Cleared last, so that no body is listed twice and the list cannot outgrow its room. */
    for (uint32_t i = 0; i < bodies->waking.count; ++i) {
        bodies->marks.items[bodies->waking.items[i]] &= ~PT_MARK_WAKING;
    }
    bodies->waking.count = 0;
}

static void stop(pt_world_state *world, uint32_t body)
{
    pt_motion *motion = &world->bodies.motions.items[body];
    motion->linear_velocity = motion->angular_velocity = PT_VEC3_ZERO;
    pt_bodies_rest(&world->bodies, body);
}

/* Those that are still awake at the next step then wake the body again. */
static void list_awake_neighbours(pt_bodies *bodies, const pt_graph *graph, uint32_t body)
{
    PT_EACH_END (end, graph, body) {
        const uint32_t other = pt_graph_other(graph, end);
        if (other != PT_NONE && pt_body_is(bodies, other, PT_MARK_AWAKE)) {
            pt_bodies_list_waking(bodies, other);
        }
    }
}

void pt_world_sleep_body(pt_world_state *world, uint32_t body)
{
    stop(world, body);
    pt_collision_rest_body(&world->collision, body);
    list_awake_neighbours(&world->bodies, &world->joints.graph, body);
    list_awake_neighbours(&world->bodies, &world->collision.pairs, body);
}

static bool has_rested(const pt_world_state *world, uint32_t index, pt_island island)
{
    const pt_motion *motions = world->bodies.motions.items;
    if (!pt_body_is(&world->bodies, island.bodies[0], PT_MARK_DYNAMIC)) {
        const pt_motion *kinematic = &motions[island.bodies[0]];
        return glms_vec3_norm_inf(kinematic->linear_velocity) == 0 &&
               glms_vec3_norm_inf(kinematic->angular_velocity) == 0;
    }
    if (!world->settings.allow_sleep) {
        return false;
    }
    for (uint32_t i = 0; i < island.body_count; ++i) {
        const float rest_time = motions[island.bodies[i]].rest_time;
        if (rest_time == 0 || rest_time < world->settings.sleep_time) {
            return false;
        }
    }
    return !pt_solver_island_is_restless(world->solver, index);
}

/* Nothing resists rolling, so a fallen ragdoll's head and limbs would rock for ever. In an island
 * with contacts, a limb that is nearly slow enough to sleep has its spin damped. */
static void settle_limbs(pt_world_state *world, pt_island island, float dt)
{
    const float slow = SETTLING_PER_SLEEP_SPEED * world->settings.sleep_speed;
    bool touches = false;
    for (uint32_t i = 0; i < island.body_count && !touches; ++i) {
        touches = world->collision.colors.items[island.bodies[i]];
    }
    for (uint32_t i = 0; i < island.body_count && touches; ++i) {
        const uint32_t body = island.bodies[i];
        if (!pt_solver_is_limb(world->solver, body)) {
            continue;
        }
        pt_motion *motion = &world->bodies.motions.items[body];
        const pt_dynamics *dynamics = &world->bodies.dynamics.items[body];
        const float speed =
            glms_vec3_norm(motion->linear_velocity) + glms_vec3_norm(motion->angular_velocity) * dynamics->outer_radius;
        if (speed < slow && !(dynamics->flags & PT_SLEEPLESS)) {
            motion->angular_velocity = glms_vec3_scale(motion->angular_velocity, 1 / (1 + SETTLING_DAMPING * dt));
        }
    }
}

void pt_world_sleep_islands(pt_world_state *world, float dt)
{
    for (uint32_t index = 0; index < pt_solver_last_report(world->solver)->island_count; ++index) {
        const pt_island island = pt_solver_island(world->solver, index);
        if (has_rested(world, index, island)) {
            for (uint32_t i = 0; i < island.body_count; ++i) {
                stop(world, island.bodies[i]);
            }
            for (uint32_t i = 0; i < island.body_count; ++i) {
                pt_collision_rest_body(&world->collision, island.bodies[i]);
            }
        } else if (world->settings.allow_sleep && island.body_count > 1) {
            settle_limbs(world, island, dt);
        }
    }
}
