/* A client's newest state of each body, and the target that it gives. */
#include "collision/records.h"
#include "replication/replicator.h"
#include "world/query.h"

/* So that turning counts for a body that is tiny or has no shapes. */
#define LEAST_RADIUS_METRES 0.05F

pt_result pt_reserve_waiting(pt_replicator_state *net, uint32_t more, pt_error *error)
{
    if (more > PT_MAX_NET_OBJECTS - net->waiting.count) {
        return pt_fail(error, PT_ERROR_LIMIT, "at most %u states can wait for their ticks", PT_MAX_NET_OBJECTS);
    }
    return pt_reserve_more(pt_allocator_of(net), &net->waiting, more) ? PT_OK : pt_fail_memory(error);
}

void pt_take_state(pt_replicator_state *net, uint32_t object, const pt_known_state *known)
{
    pt_follower *follower = &net->followers.items[object];
    if (known->tick > net->world->epoch) {
        pt_append(&net->waiting) = (pt_waiting_state){net->objects.items[object].id, *known};
    } else if (!follower->has_state || known->tick > follower->known.tick) {
        follower->known = *known;
        follower->lead = (float)(net->world->epoch - known->tick) * net->dt;
        follower->has_state = follower->fresh = follower->unchecked = true;
        follower->settled = follower->late = false;
    }
}

void pt_admit_waiting(pt_replicator_state *net)
{
    const uint32_t count = net->waiting.count;
    net->waiting.count = 0;
    for (uint32_t i = 0; i < count; ++i) {
        const pt_waiting_state waiting = net->waiting.items[i];
        const uint32_t object = pt_object_in(&net->by_id, waiting.id);
        if (object != PT_NONE) {
            pt_take_state(net, object, &waiting.known);
        }
    }
}

pt_motion pt_motion_from(const pt_bodies *bodies, uint32_t body, const pt_body_state *state)
{
    const pt_transform pose = {pt_vec3_load(state->position), pt_quat_load(state->rotation)};
    return (pt_motion){.center = pt_transform_point(pose, bodies->records.items[body].local_center),
                       .rotation = pose.rotation,
                       .linear_velocity = pt_vec3_load(state->linear_velocity),
                       .angular_velocity = pt_vec3_load(state->angular_velocity)};
}

pt_body_state pt_state_from(const pt_bodies *bodies, uint32_t body, const pt_motion *motion)
{
    pt_body_state state;
    const vec3s offset = pt_rotate(motion->rotation, bodies->records.items[body].local_center);
    pt_vec3_store(state.position, glms_vec3_sub(motion->center, offset));
    pt_quat_store(state.rotation, motion->rotation);
    pt_vec3_store(state.linear_velocity, motion->linear_velocity);
    pt_vec3_store(state.angular_velocity, motion->angular_velocity);
    return state;
}

bool pt_island_rests(const pt_replicator_state *net, const pt_world_state *world)
{
    bool rests = world->settings.allow_sleep;
    for (uint32_t i = 0; rests && i < net->island.bodies.count; ++i) {
        const uint32_t body = net->island.bodies.items[i];
        const uint32_t object = pt_object_in(&net->by_handle, pt_world_handle(world, PT_KIND_BODY, body));
        const pt_follower *follower = object == PT_NONE ? NULL : &net->followers.items[object];
        rests = follower && follower->has_state && follower->mode != PT_REPLICATION_NONE &&
                follower->known.type == PT_RECORD_RESTING &&
                !(world->bodies.dynamics.items[body].flags & (PT_SLEEPLESS | PT_PUSHED));
    }
    return rests;
}

pt_miss pt_measure_miss(const pt_replicator_state *net, uint32_t body, const pt_motion *from, const pt_motion *to)
{
    const float radius =
        pt_max(net->world->bodies.dynamics.items[body].outer_radius, pt_metres(net, LEAST_RADIUS_METRES));
    pt_miss miss = {.shift = glms_vec3_sub(to->center, from->center),
                    .turn = pt_quat_to_vector(pt_quat_mul(to->rotation, pt_quat_conjugate(from->rotation)))};
    miss.distance = glms_vec3_norm(miss.shift) + radius * glms_vec3_norm(miss.turn);
    return miss;
}

float pt_reach_along(const pt_bodies *bodies, uint32_t body, versors rotation, vec3s direction)
{
    const pt_extent *extent = &bodies->extents.items[body];
    const vec3s local = pt_unrotate(rotation, direction);
    return glms_vec3_dot(local, extent->center) + glms_vec3_dot(pt_vec3_abs(local), extent->half) + extent->rounding;
}

static bool is_obstacle(void *user, pt_body body, uint64_t user_data, uint32_t shape)
{
    (void)user_data;
    (void)shape;
    const pt_query *query = user;
    const uint32_t other = pt_handle_slot(body), lively = PT_MARK_DYNAMIC | PT_MARK_AWAKE;
    return (query->world->bodies.marks.items[other] & lively) != lively &&
           pt_collision_pushes(&query->world->collision, query->asker, other);
}

bool pt_find_obstacle(pt_world_state *world, uint32_t body, vec3s from, vec3s travel, pt_hit *hit)
{
    pt_query query = {.world = world, .asker = body, .nearest = true};
    query.filter = (pt_query_filter){.accept = is_obstacle, .user = &query};
    return pt_body_is(&world->bodies, body, PT_MARK_SOLID) && pt_query_ray(&query, from, travel, hit);
}

/* A target that has come down from `start` goes no lower than what lies under it. */
static void land(pt_world_state *world, uint32_t body, vec3s start, vec3s down, pt_motion *motion)
{
    const float drop = glms_vec3_dot(glms_vec3_sub(motion->center, start), down);
    const float depth = drop + pt_reach_along(&world->bodies, body, motion->rotation, down);
    pt_hit hit;
    if (drop > 0 &&
        pt_find_obstacle(world, body, pt_add_scaled(motion->center, down, -drop), glms_vec3_scale(down, depth), &hit)) {
        const vec3s normal = pt_vec3_load(hit.normal);
        motion->center = pt_add_scaled(motion->center, down, -pt_min((1 - hit.fraction) * depth, drop));
        motion->linear_velocity =
            pt_add_scaled(motion->linear_velocity, normal, -pt_min(glms_vec3_dot(motion->linear_velocity, normal), 0));
    }
}

pt_target pt_target_of(pt_replicator_state *net, uint32_t object, uint32_t body)
{
    pt_world_state *world = net->world;
    const pt_follower *follower = &net->followers.items[object];
    const pt_known_state *known = &follower->known;
    pt_target target = {pt_motion_from(&world->bodies, body, &known->state), known->type == PT_RECORD_RESTING};
    if (target.at_rest) {
        return target;
    }
    const float vouched = net->all_due_tick > known->tick ? (float)(net->all_due_tick - known->tick) * net->dt : 0;
    const float limit = vouched + pt_settings_of(net)->extrapolation_limit;
    const float age = (float)(int64_t)(world->epoch - known->tick) * net->dt - follower->delay;
    const float time = pt_clamp(age, 0, limit);
    const vec3s gravity =
        glms_vec3_scale(pt_vec3_load(world->settings.gravity), world->bodies.dynamics.items[body].gravity_scale);
    const vec3s gain = glms_vec3_scale(gravity, known->type == PT_RECORD_FALLING ? time : 0);
    pt_motion *motion = &target.motion;
    const vec3s start = motion->center;
    motion->center = pt_add_scaled(start, pt_add_scaled(motion->linear_velocity, gain, 0.5F), time);
    motion->linear_velocity = glms_vec3_add(motion->linear_velocity, gain);
    motion->rotation = pt_quat_normalize(
        pt_quat_mul(pt_quat_from_vector(glms_vec3_scale(motion->angular_velocity, time)), motion->rotation));
    land(world, body, start, pt_unit_or(gravity, PT_VEC3_ZERO), motion);
    target.at_rest = age > limit;
    if (target.at_rest) {
        motion->linear_velocity = motion->angular_velocity = PT_VEC3_ZERO;
    }
    return target;
}
