/* Each body's mode and delay, by its distance from the focal bodies. */
#include "replication/replicator.h"

uint32_t pt_focal_points(const pt_replicator_state *net, const pt_peer *peer, pt_focal_point *points)
{
    const pt_replication_settings *settings = pt_settings_of(net);
    const pt_bodies *bodies = &net->world->bodies;
    uint32_t count = 0;
    for (uint32_t i = 0; i < peer->focus.count; ++i) {
        const pt_focal_body *focal = &peer->focus.items[i];
        if (!pt_world_has(net->world, focal->body)) {
            continue;
        }
        const uint32_t body = pt_handle_slot(focal->body);
        const pt_extent *extent = &bodies->extents.items[body];
        const float radius =
            focal->radius >= 0 ? focal->radius : glms_vec3_norm(glms_vec3_adds(extent->half, extent->rounding));
        const float base = settings->minimum_base_distance + radius * settings->base_distance_radius_multiplier;
        points[count++] = (pt_focal_point){bodies->motions.items[body].center,
                                           radius + base * settings->base_distances_for_resimulation_mode,
                                           radius + base * settings->base_distances_for_full_prediction};
    }
    return count;
}

static bool find_focal_islands(pt_replicator_state *net)
{
    const pt_peer *peer = net->peers.items;
    if (!pt_set_begin(&net->island, net->world)) {
        return false;
    }
    for (uint32_t i = 0; i < peer->focus.count; ++i) {
        if (pt_world_has(net->world, peer->focus.items[i].body)) {
            pt_set_add(&net->island, pt_handle_slot(peer->focus.items[i].body));
        }
    }
    pt_set_fill_islands(&net->island, net->world);
    return true;
}

static void choose_mode(const pt_replicator_state *net, pt_follower *follower, uint32_t body,
                        const pt_focal_point *focus, uint32_t focal_count)
{
    const pt_replication_settings *settings = pt_settings_of(net);
    const pt_bodies *bodies = &net->world->bodies;
    bool near = pt_set_holds(&net->island, body);
    float nearest = FLT_MAX, beyond = FLT_MAX;
    for (uint32_t i = 0; i < focal_count; ++i) {
        const float distance = glms_vec3_distance(bodies->motions.items[body].center, focus[i].center);
        nearest = pt_min(nearest, distance);
        beyond = pt_min(beyond, distance - focus[i].full_distance);
        near |= distance <= focus[i].resimulation_distance;
    }
    follower->distance = focal_count ? nearest : -1;
    follower->mode = bodies->records.items[body].settings.replication_mode;
    float delay = follower->lead;
    if (settings->enable_lod && focal_count && follower->mode != PT_REPLICATION_NONE) {
        follower->mode = near ? PT_REPLICATION_RESIMULATION : PT_REPLICATION_PREDICTIVE_INTERPOLATION;
        delay = pt_clamp(beyond * settings->time_over_distance, 0, follower->lead);
    }
    follower->delay = follower->mode == PT_REPLICATION_PREDICTIVE_INTERPOLATION ? delay : 0;
}

bool pt_choose_modes(pt_replicator_state *net)
{
    pt_focal_point focus[PT_MAX_FOCAL_BODIES];
    const uint32_t focal_count = pt_focal_points(net, net->peers.items, focus);
    if (!find_focal_islands(net)) {
        return false;
    }
    net->needs_history = pt_settings_of(net)->enable_lod && focal_count;
    for (uint32_t object = 0; object < net->objects.count; ++object) {
        pt_follower *follower = &net->followers.items[object];
        const uint32_t body = pt_body_of(net, object);
        follower->mode = PT_REPLICATION_NONE;
        if (body != PT_NONE) {
            choose_mode(net, follower, body, focus, focal_count);
        }
        net->needs_history |= follower->mode == PT_REPLICATION_RESIMULATION;
    }
    return true;
}
