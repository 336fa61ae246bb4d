/* Compares the states of resimulated bodies with the history, and rewinds if any is in error. */
#include "replication/replicator.h"

static bool exceeds(vec3s error, float threshold)
{
    return threshold >= 0 && glms_vec3_norm(error) > threshold;
}

static bool is_in_error(const pt_replicator_state *net, const pt_world_state *then, uint32_t body,
                        const pt_known_state *known)
{
    const pt_replication_settings *settings = pt_settings_of(net);
    const pt_motion *predicted = &then->bodies.motions.items[body];
    const pt_motion told = pt_motion_from(&then->bodies, body, &known->state);
    const pt_miss miss = pt_measure_miss(net, body, predicted, &told);
    const bool resting = known->type == PT_RECORD_RESTING;
    /* A server calls a body at rest that still creeps, and says nothing of that speed. */
    return (resting && (miss.distance > pt_metres(net, PT_REST_TOLERANCE_METRES) ||
                        exceeds(predicted->linear_velocity, 2 * then->settings.sleep_speed))) ||
           exceeds(miss.shift, settings->resim_position_threshold) ||
           exceeds(miss.turn, settings->resim_rotation_threshold) ||
           exceeds(glms_vec3_sub(told.linear_velocity, predicted->linear_velocity),
                   settings->resim_linear_velocity_threshold) ||
           exceeds(glms_vec3_sub(told.angular_velocity, predicted->angular_velocity),
                   settings->resim_angular_velocity_threshold);
}

static bool awaits_check(const pt_follower *follower)
{
    return follower->unchecked && follower->mode == PT_REPLICATION_RESIMULATION;
}

/* Moving one body of an island alone would strain its joints and contacts, so all take their states of that tick. */
static bool adopt_island(pt_replicator_state *net, const pt_world_state *then, uint32_t body)
{
    if (!pt_set_begin(&net->island, net->world)) {
        return false;
    }
    pt_set_add(&net->island, body);
    if (pt_body_is(&then->bodies, body, PT_MARK_DYNAMIC)) {
        pt_set_fill_islands(&net->island, then);
    }
    uint32_t adopted = 0;
    for (uint32_t i = 0; i < net->island.bodies.count; ++i) {
        const uint32_t member = net->island.bodies.items[i];
        const pt_body handle = pt_world_handle(then, PT_KIND_BODY, member);
        const uint32_t object = pt_object_in(&net->by_handle, handle);
        pt_follower *follower = object == PT_NONE ? NULL : &net->followers.items[object];
        if (follower && awaits_check(follower) && follower->known.tick == then->epoch) {
            if (!pt_history_amend(net, then->epoch, PT_DID_SET_STATE, handle, &follower->known.state,
                                  sizeof follower->known.state)) {
                return false;
            }
            follower->unchecked = false;
            pt_set_add(&net->affected, member);
            ++adopted;
        }
    }
    bool amended = true;
    const bool rests = adopted == net->island.bodies.count && pt_island_rests(net, then);
    for (uint32_t i = 0; rests && amended && i < adopted; ++i) {
        amended = pt_history_amend(net, then->epoch, PT_DID_SETTLE,
                                   pt_world_handle(then, PT_KIND_BODY, net->island.bodies.items[i]), NULL, 0);
    }
    return amended;
}

static bool check_state(pt_replicator_state *net, uint32_t object)
{
    pt_follower *follower = &net->followers.items[object];
    const pt_body handle = net->objects.items[object].handle;
    const pt_moment *moment = pt_moment_at(net, follower->known.tick);
    if (!moment || !pt_world_has(&moment->snapshot->world, handle)) {
        follower->late = !follower->settled;
        net->late_states += follower->fresh;
        return true;
    }
    const pt_world_state *then = &moment->snapshot->world;
    follower->misplaced = false;
    return !is_in_error(net, then, pt_handle_slot(handle), &follower->known) ||
           adopt_island(net, then, pt_handle_slot(handle));
}

bool pt_reconcile(pt_replicator_state *net)
{
    bool checked = pt_set_begin(&net->affected, net->world);
    for (uint32_t object = 0; checked && object < net->objects.count; ++object) {
        checked = !awaits_check(&net->followers.items[object]) || check_state(net, object);
    }
    if (!checked) {
        pt_history_forget(net);
        return false;
    }
    for (uint32_t object = 0; object < net->objects.count; ++object) {
        net->followers.items[object].unchecked &= !awaits_check(&net->followers.items[object]);
    }
    return !net->history.amended_tick || pt_replay(net);
}
