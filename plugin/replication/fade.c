/* Render poses, which hide the jump that a replay makes and then fade to the true pose. */
#include "replication/replicator.h"

bool pt_fade_begin(pt_replicator_state *net)
{
    if (!pt_reserve(pt_allocator_of(net), &net->poses, net->objects.count)) {
        return false;
    }
    for (uint32_t object = 0; object < net->objects.count; ++object) {
        const uint32_t body = pt_body_of(net, object);
        const pt_motion *motion = &net->world->bodies.motions.items[body == PT_NONE ? PT_WORLD_BODY : body];
        net->poses.items[object] = (pt_transform){motion->center, motion->rotation};
    }
    return true;
}

/* Of the centre of mass. */
static pt_transform faded(const pt_follower *follower, pt_transform pose)
{
    return (pt_transform){glms_vec3_add(pose.position, follower->fade_shift),
                          pt_quat_mul(pt_quat_from_vector(follower->fade_turn), pose.rotation)};
}

void pt_fade_note_jumps(pt_replicator_state *net)
{
    const pt_replication_settings *settings = pt_settings_of(net);
    for (uint32_t object = 0; object < net->objects.count; ++object) {
        pt_follower *follower = &net->followers.items[object];
        const uint32_t body = pt_body_of(net, object);
        const pt_motion *motion = body == PT_NONE ? NULL : &net->world->bodies.motions.items[body];
        const pt_transform *before = &net->poses.items[object];
        if (!motion || (glms_vec3_eqv(before->position, motion->center) && before->rotation.x == motion->rotation.x &&
                        before->rotation.y == motion->rotation.y && before->rotation.z == motion->rotation.z)) {
            continue;
        }
        const pt_transform shown = faded(follower, *before);
        const pt_miss jump =
            pt_measure_miss(net, body, motion, &(pt_motion){.center = shown.position, .rotation = shown.rotation});
        const bool fades =
            settings->render_correction_time > 0 && glms_vec3_norm(jump.shift) <= settings->render_snap_distance;
        follower->fade_shift = fades ? jump.shift : PT_VEC3_ZERO;
        follower->fade_turn = fades ? jump.turn : PT_VEC3_ZERO;
        follower->fade_time = fades ? settings->render_correction_time : 0;
        follower->jumped = true;
    }
}

/* A host that draws only what has moved must hear of a body that a replay moved in its sleep. */
static void list_as_moved(pt_replicator_state *net)
{
    pt_world_state *world = net->world;
    if (!pt_set_begin(&net->island, world)) {
        return;
    }
    for (uint32_t i = 0; i < world->moved.count; ++i) {
        pt_set_add(&net->island, world->moved.items[i]);
    }
    for (uint32_t object = 0; object < net->objects.count; ++object) {
        const uint32_t body = net->followers.items[object].jumped ? pt_body_of(net, object) : PT_NONE;
        if (body != PT_NONE && !pt_set_holds(&net->island, body)) {
            pt_append(&world->moved) = body;
        }
        net->followers.items[object].jumped = false;
    }
}

void pt_fade_advance(pt_replicator_state *net, float dt)
{
    bool any = false;
    for (uint32_t object = 0; object < net->objects.count; ++object) {
        pt_follower *follower = &net->followers.items[object];
        if (follower->fade_time > 0) {
            /* The slack keeps rounding from adding a tick. */
            const float left = follower->fade_time > 1.001F * dt ? follower->fade_time - dt : 0;
            follower->fade_shift = glms_vec3_scale(follower->fade_shift, left / follower->fade_time);
            follower->fade_turn = glms_vec3_scale(follower->fade_turn, left / follower->fade_time);
            follower->fade_time = left;
            follower->jumped = true;
        }
        any |= follower->jumped;
    }
    if (any) {
        list_as_moved(net);
    }
}

pt_transform pt_render_pose(const pt_replicator_state *net, uint32_t body)
{
    const pt_bodies *bodies = &net->world->bodies;
    const uint32_t object = pt_object_in(&net->by_handle, pt_world_handle(net->world, PT_KIND_BODY, body));
    if (net->role == PT_NET_SERVER || object == PT_NONE || net->followers.items[object].fade_time == 0) {
        return pt_body_pose(bodies, body);
    }
    const pt_motion *motion = &bodies->motions.items[body];
    const pt_transform shown = faded(&net->followers.items[object], (pt_transform){motion->center, motion->rotation});
    return (pt_transform){pt_transform_point(shown, glms_vec3_negate(bodies->records.items[body].local_center)),
                          shown.rotation};
}
