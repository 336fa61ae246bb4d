/* A server's look at its bodies, once for all clients: what rests, what is gone, and how far each moving body has
 * strayed from what a client can foresee. */
#include "bodies/settings.h"
#include "collision/records.h"
#include "replication/replicator.h"

/* A resting body is told again once it has crept this far. */
#define CREEP_METRES 0.00075F
/* A client that thinks a falling body supported, or the reverse, is wrong by about this much of gravity. */
#define MISJUDGED_SECONDS 0.1F

static void owe_everyone(pt_replicator_state *net, uint32_t object)
{
    for (uint32_t i = 0; i < net->peers.count; ++i) {
        pt_set_bit(&net->peers.items[i].owed, object, true);
    }
}

static void end_object(pt_replicator_state *net, uint32_t object, pt_record_type how)
{
    pt_replicated *replicated = &net->objects.items[object];
    replicated->end = net->watches.items[object].type = how;
    replicated->end_tick = net->world->epoch;
    net->drifts.items[object].ended = true;
    pt_set_bit(&net->moving, object, false);
    owe_everyone(net, object);
    /* A client that joins later will have made a level's objects, and so must hear of their end. */
    if (replicated->kind) {
        pt_append(&net->ended) = object;
    }
}

void pt_watch_breaks(pt_replicator_state *net)
{
    for (uint32_t i = 0; i < net->world->events.count; ++i) {
        const pt_event *event = &net->world->events.items[i];
        const uint32_t object =
            event->type == PT_EVENT_JOINT_BROKE ? pt_object_in(&net->by_handle, event->source) : PT_NONE;
        if (object != PT_NONE && !net->objects.items[object].end) {
            end_object(net, object, PT_RECORD_BROKEN);
        }
    }
}

static void free_ended(pt_replicator_state *net)
{
    for (uint32_t i = net->ended.count; i-- > 0;) {
        bool owed = false;
        for (uint32_t peer = 0; peer < net->peers.count && !owed; ++peer) {
            owed = pt_has_bit(&net->peers.items[peer].owed, net->ended.items[i]);
        }
        if (!owed) {
            pt_object_free(net, net->ended.items[i]);
            net->ended.items[i] = net->ended.items[--net->ended.count];
        }
    }
}

static bool bears_load(const pt_collision *collision, uint32_t body)
{
    PT_EACH_END (end, &collision->pairs, body) {
        PT_EACH_CONTACT (slot, collision, end / 2) {
            const pt_contact_record *contact = pt_contact_at(collision, slot);
            for (uint32_t point = 0; point < contact->point_count; ++point) {
                if (pt_contact_load(contact, point)->force > 0) {
                    return true;
                }
            }
        }
    }
    return false;
}

/* `gained` is the velocity gained since the last look, and `fall` what free fall would have given. Joints, damping and
 * the host's forces can hold a body up too, and show only in that. */
static pt_record_type classify(const pt_world_state *world, uint32_t body, const pt_watch *watch, vec3s gained,
                               vec3s fall)
{
    const pt_bodies *bodies = &world->bodies;
    if (!pt_body_is(bodies, body, PT_MARK_AWAKE)) {
        return PT_RECORD_RESTING;
    }
    const bool jointed = world->joints.graph.first_end.items[body] != PT_NONE;
    const bool held = jointed ? !watch->seen || glms_vec3_distance2(gained, fall) > glms_vec3_norm2(gained)
                              : watch->seen && glms_vec3_norm2(gained) < 0.25F * glms_vec3_norm2(fall);
    if (!held && glms_vec3_norm2(fall) > 0 &&
        !(world->collision.colors.items[body] && bears_load(&world->collision, body))) {
        return PT_RECORD_FALLING;
    }
    const pt_motion *motion = &bodies->motions.items[body];
    const float speed = glms_vec3_norm(motion->linear_velocity) +
                        glms_vec3_norm(motion->angular_velocity) * bodies->dynamics.items[body].outer_radius;
    return speed <= world->settings.sleep_speed ? PT_RECORD_RESTING : PT_RECORD_SUPPORTED;
}

static void announce_rest(pt_replicator_state *net, uint32_t object, uint32_t body)
{
    pt_watch *watch = &net->watches.items[object];
    const pt_motion *motion = &net->world->bodies.motions.items[body];
    const pt_motion told = {.center = watch->announced.position, .rotation = watch->announced.rotation};
    if (watch->type != PT_RECORD_RESTING ||
        pt_measure_miss(net, body, &told, motion).distance > pt_metres(net, CREEP_METRES)) {
        watch->announced = (pt_transform){motion->center, motion->rotation};
        owe_everyone(net, object);
    }
}

static void add_drift(pt_replicator_state *net, uint32_t object, uint32_t body, float elapsed, vec3s foreseen_gain)
{
    const pt_bodies *bodies = &net->world->bodies;
    const pt_motion *motion = &bodies->motions.items[body];
    const pt_watch *watch = &net->watches.items[object];
    pt_drift *drift = &net->drifts.items[object];
    const float radius = bodies->dynamics.items[body].outer_radius;
    const vec3s travel = glms_vec3_scale(pt_add_scaled(watch->linear_velocity, foreseen_gain, 0.5F), elapsed);
    float distance = glms_vec3_distance(motion->center, glms_vec3_add(drift->center, travel));
    if (watch->last_change != bodies->records.items[body].last_change) {
        /* A teleport can turn a body with no change of its spin. */
        const versors turn = pt_quat_from_vector(glms_vec3_scale(watch->angular_velocity, elapsed));
        const pt_motion foreseen = {.center = motion->center, .rotation = pt_quat_mul(turn, watch->rotation)};
        distance += pt_measure_miss(net, body, &foreseen, motion).distance;
    }
    drift->distance += drift->speed * elapsed + distance;
    drift->speed += glms_vec3_distance(motion->linear_velocity, glms_vec3_add(watch->linear_velocity, foreseen_gain)) +
                    0.5F * radius * glms_vec3_distance(motion->angular_velocity, watch->angular_velocity);
}

static void watch_body(pt_replicator_state *net, uint32_t object, uint32_t body)
{
    const pt_world_state *world = net->world;
    const pt_motion *motion = &world->bodies.motions.items[body];
    const pt_dynamics *dynamics = &world->bodies.dynamics.items[body];
    const pt_body_record *record = &world->bodies.records.items[body];
    pt_watch *watch = &net->watches.items[object];
    pt_drift *drift = &net->drifts.items[object];
    const float elapsed = watch->seen ? (float)(net->time - watch->time) : 0;
    const vec3s gravity = glms_vec3_scale(pt_vec3_load(world->settings.gravity), dynamics->gravity_scale);
    const vec3s fall =
        glms_vec3_scale(gravity, pt_clamp(elapsed, net->dt, pt_max(pt_settings_of(net)->send_interval, net->dt)));
    const pt_record_type type =
        classify(world, body, watch, glms_vec3_sub(motion->linear_velocity, watch->linear_velocity), fall);
    const bool fell = watch->type == PT_RECORD_FALLING;
    if (watch->seen) {
        add_drift(net, object, body, elapsed, glms_vec3_scale(gravity, fell ? elapsed : 0));
        drift->speed += fell != (type == PT_RECORD_FALLING) ? MISJUDGED_SECONDS * glms_vec3_norm(gravity) : 0;
    }
    if (type == PT_RECORD_RESTING) {
        announce_rest(net, object, body);
    } else if (watch->type == PT_RECORD_RESTING) {
        owe_everyone(net, object);
    }
    const pt_body_state state = pt_body_state_of(&world->bodies, body);
    watch->state = pt_grid_state_of(&net->grid, &state, dynamics->outer_radius + glms_vec3_norm(record->local_center));
    watch->time = net->time;
    watch->last_change = record->last_change;
    watch->linear_velocity = motion->linear_velocity;
    watch->angular_velocity = motion->angular_velocity;
    watch->rotation = motion->rotation;
    watch->type = type;
    watch->seen = true;
    drift->center = motion->center;
    drift->resimulated = record->settings.replication_mode == PT_REPLICATION_RESIMULATION;
    pt_set_bit(&net->moving, object, type != PT_RECORD_RESTING);
}

/* Objects that are new, gone, or were changed by a call or by falling asleep. */
static void watch_changed(pt_replicator_state *net)
{
    const pt_bodies *bodies = &net->world->bodies;
    for (uint32_t object = 0; object < net->objects.count; ++object) {
        const pt_replicated *replicated = &net->objects.items[object];
        const uint32_t body = pt_handle_slot(replicated->handle);
        if (!replicated->id || replicated->end) {
            continue;
        }
        if (!pt_world_has(net->world, replicated->handle)) {
            end_object(net, object, PT_RECORD_VANISHED);
        } else if (pt_handle_kind(replicated->handle) == PT_KIND_BODY && !pt_body_is(bodies, body, PT_MARK_AWAKE) &&
                   (net->watch_all || bodies->records.items[body].last_change > net->watched_changes)) {
            watch_body(net, object, body);
        }
    }
}

void pt_watch_bodies(pt_replicator_state *net)
{
    const pt_world_state *world = net->world;
    const bool changed = net->watch_all || net->watched_changes != world->bodies.change_count ||
                         net->watched_edits != pt_solver_edit_count(world->solver);
    if (!changed && net->watched_tick == world->epoch) {
        return;
    }
    free_ended(net);
    if (changed) {
        watch_changed(net);
    }
    for (uint32_t i = 0; i < world->bodies.awake.count; ++i) {
        const uint32_t body = world->bodies.awake.items[i];
        const uint32_t object = pt_object_in(&net->by_handle, pt_world_handle(world, PT_KIND_BODY, body));
        if (object != PT_NONE && !net->objects.items[object].end) {
            watch_body(net, object, body);
        }
    }
    net->watched_tick = world->epoch;
    net->watched_changes = world->bodies.change_count;
    net->watched_edits = pt_solver_edit_count(world->solver);
    net->watch_all = false;
}
