/* The two modes that correct a body in the present. */
#include "collision/records.h"
#include "replication/replicator.h"

#define STUCK_ERROR_METRES 0.05F
/* A jammed body still creeps, so an error has shrunk only once it is down to this share. */
#define SHRUNK 0.98F

static vec3s close_gap(vec3s from, vec3s to, float share)
{
    return pt_add_scaled(from, glms_vec3_sub(to, from), share);
}

/* Takes from a shift whatever would carry it further than `room` against a normal. */
static vec3s stop_at(vec3s shift, vec3s normal, float room)
{
    return pt_add_scaled(shift, normal, pt_max(-glms_vec3_dot(shift, normal) - pt_max(room, 0), 0));
}

/* Dynamic neighbours are left out: they are being corrected too, and the solver parts what overlaps. */
static vec3s stop_at_contacts(const pt_collision *collision, uint32_t body, vec3s shift)
{
    PT_EACH_END (end, &collision->pairs, body) {
        const uint32_t other = pt_graph_other(&collision->pairs, end);
        if (other == PT_NONE || !pt_collision_pushes(collision, body, other) ||
            pt_body_is(collision->bodies, other, PT_MARK_DYNAMIC)) {
            continue;
        }
        PT_EACH_CONTACT (slot, collision, end / 2) {
            const pt_contact_record *contact = pt_contact_at(collision, slot);
            float room = FLT_MAX;
            for (uint32_t point = 0; point < contact->point_count; ++point) {
                room = pt_min(room, pt_contact_load(contact, point)->separation);
            }
            shift = stop_at(shift, glms_vec3_scale(contact->normal, end % 2 ? 1 : -1), room);
        }
    }
    return shift;
}

/* A shift longer than the contact margin can meet what the body has no contact with yet. */
static vec3s allowed_shift(pt_world_state *world, uint32_t body, vec3s shift)
{
    const pt_bodies *bodies = &world->bodies;
    const pt_motion *motion = &bodies->motions.items[body];
    shift = stop_at_contacts(&world->collision, body, shift);
    const float length = glms_vec3_norm(shift);
    const vec3s way = pt_unit_or(shift, PT_VEC3_ZERO);
    const vec3s path = glms_vec3_scale(way, length + pt_reach_along(bodies, body, motion->rotation, way));
    pt_hit hit;
    if (length <= world->settings.contact_margin || !pt_find_obstacle(world, body, motion->center, path, &hit)) {
        return shift;
    }
    const vec3s inward = glms_vec3_negate(pt_vec3_load(hit.normal));
    const float room =
        hit.fraction * glms_vec3_dot(path, inward) - pt_reach_along(bodies, body, motion->rotation, inward);
    return glms_vec3_scale(shift, pt_clamp(room / pt_max(glms_vec3_dot(shift, inward), FLT_MIN), 0, 1));
}

static pt_motion interpolate(pt_replicator_state *net, uint32_t body, const pt_motion *target, const pt_miss *miss,
                             float dt)
{
    const pt_replication_settings *settings = pt_settings_of(net);
    const float position_time = pt_max(settings->correction_time_min,
                                       settings->correction_time_base + settings->correction_time_multiplier *
                                                                            pt_round_trip_time(net, net->peers.items));
    const float velocity_time = settings->interpolation_time_multiplier * settings->send_interval;
    const float position_share = dt / pt_max(position_time, dt), velocity_share = dt / pt_max(velocity_time, dt);
    pt_motion motion = net->world->bodies.motions.items[body];
    motion.center =
        glms_vec3_add(motion.center, allowed_shift(net->world, body, glms_vec3_scale(miss->shift, position_share)));
    motion.rotation = pt_quat_normalize(
        pt_quat_mul(pt_quat_from_vector(glms_vec3_scale(miss->turn, position_share)), motion.rotation));
    motion.linear_velocity = close_gap(motion.linear_velocity, target->linear_velocity, velocity_share);
    motion.angular_velocity = close_gap(motion.angular_velocity, target->angular_velocity, velocity_share);
    return motion;
}

static pt_motion head_for(pt_replicator_state *net, uint32_t body, const pt_motion *target, const pt_miss *miss,
                          float dt)
{
    const float rate = 1 / pt_max(pt_settings_of(net)->correction_time, dt);
    pt_motion motion = net->world->bodies.motions.items[body];
    motion.linear_velocity = pt_add_scaled(target->linear_velocity, miss->shift, rate);
    motion.angular_velocity = pt_add_scaled(target->angular_velocity, miss->turn, rate);
    return motion;
}

/* A resting pose must arrive exactly, so there even a small error counts. */
static bool is_stuck(const pt_replicator_state *net, pt_follower *follower, float error, bool at_rest, float dt)
{
    const bool small = error <= pt_metres(net, at_rest ? PT_REST_TOLERANCE_METRES : STUCK_ERROR_METRES);
    if (small || follower->least_error == 0 || error < SHRUNK * follower->least_error) {
        follower->least_error = small ? 0 : error;
        follower->stuck_time = 0;
        return false;
    }
    follower->stuck_time += dt;
    return follower->stuck_time + 0.5F * dt > pt_settings_of(net)->stuck_time;
}

static void correct(pt_replicator_state *net, pt_call_kind kind, uint32_t body, const pt_body_state *state)
{
    const pt_body handle = pt_world_handle(net->world, PT_KIND_BODY, body);
    pt_make_call(net->world, kind, handle, state);
    pt_history_record(net, kind, handle, state, state ? sizeof *state : 0);
}

/* Placing a body wakes its neighbours, so all are placed before any sleeps. */
static bool settle_island(pt_replicator_state *net, uint32_t body)
{
    if (!pt_set_begin(&net->island, net->world)) {
        return false;
    }
    pt_set_add(&net->island, body);
    pt_set_fill_islands(&net->island, net->world);
    const pt_indices *members = &net->island.bodies;
    const bool rests = pt_island_rests(net, net->world);
    for (uint32_t i = 0; rests && i < members->count; ++i) {
        const pt_body handle = pt_world_handle(net->world, PT_KIND_BODY, members->items[i]);
        correct(net, PT_DID_CORRECT, members->items[i],
                &net->followers.items[pt_object_in(&net->by_handle, handle)].known.state);
    }
    for (uint32_t i = 0; rests && i < members->count; ++i) {
        correct(net, PT_DID_SETTLE, members->items[i], NULL);
    }
    return rests;
}

static void steer(pt_replicator_state *net, uint32_t object, uint32_t body, float dt)
{
    pt_world_state *world = net->world;
    pt_follower *follower = &net->followers.items[object];
    const pt_motion *motion = &world->bodies.motions.items[body];
    const pt_target target = pt_target_of(net, object, body);
    const pt_miss miss = pt_measure_miss(net, body, motion, &target.motion);
    const bool stuck = is_stuck(net, follower, miss.distance, target.at_rest, dt);
    const bool misplaced = follower->misplaced;
    const float speed = glms_vec3_norm(motion->linear_velocity) +
                        glms_vec3_norm(motion->angular_velocity) * world->bodies.dynamics.items[body].outer_radius;
    follower->misplaced = false;
    follower->settled = target.at_rest && miss.distance <= pt_metres(net, PT_REST_TOLERANCE_METRES) &&
                        speed <= world->settings.sleep_speed;
    if (follower->settled) {
        follower->late = false;
        return;
    }
    const pt_body_settings *settings = &world->bodies.records.items[body].settings;
    const bool too_far = glms_vec3_norm(miss.shift) > pt_settings_of(net)->hard_snap_distance;
    pt_motion steered = target.motion;
    if (stuck || too_far || misplaced || settings->type == PT_BODY_STATIC || !settings->enabled) {
        net->snaps += stuck || too_far;
        follower->least_error = 0;
    } else {
        steered =
            (follower->mode == PT_REPLICATION_DEFAULT ? head_for : interpolate)(net, body, &target.motion, &miss, dt);
    }
    if (!stuck || !settle_island(net, body)) {
        const pt_body_state state = pt_state_from(&world->bodies, body, &steered);
        correct(net, PT_DID_CORRECT, body, &state);
    }
}

void pt_steer_bodies(pt_replicator_state *net, float dt)
{
    for (uint32_t object = 0; object < net->objects.count; ++object) {
        pt_follower *follower = &net->followers.items[object];
        const uint32_t body = pt_handle_slot(net->objects.items[object].handle);
        follower->fresh = false;
        if (!follower->has_state || follower->mode == PT_REPLICATION_NONE) {
            continue;
        }
        if (follower->mode == PT_REPLICATION_RESIMULATION && !follower->late) {
            follower->settled = false;
        } else if (!follower->settled || pt_body_is(&net->world->bodies, body, PT_MARK_AWAKE)) {
            steer(net, object, body, dt);
        }
    }
}
