/* A joint's life. It is in the plugin while its bodies share a space, and changes reach it at the next step. */
#include "server/objects.h"

static gd_rids stale_joints;

gd_rid gd_joint_create(void)
{
    gd_joint *joint = gd_register(GD_KIND_JOINT, sizeof *joint);
    joint->type = GD_JOINT_TYPE_MAX;
    joint->priority = 1;
    return joint->header.rid;
}

void gd_joint_change(gd_joint *joint)
{
    ++joint->edition;
    if (!joint->stale) {
        joint->stale = true;
        gd_lock();
        GD_APPEND(stale_joints, joint->header.rid);
        gd_unlock();
    }
}

/* A part that broke is gone already. */
void gd_joint_withdraw(gd_joint *joint)
{
    while (joint->handle_count) {
        gd_plugin->joint.destroy(gd_plugin->context, joint->handles[--joint->handle_count]);
    }
}

void gd_joint_connect(gd_joint *joint, gd_body *parent, gd_body *child, const gd_transform frames[2])
{
    gd_joint_withdraw(joint);
    gd_body *const bodies[2] = {parent, child};
    for (int end = 0; end < 2; ++end) {
        if (joint->bodies[end]) {
            GD_REMOVE(joint->bodies[end]->joints, joint)
        }
        if (bodies[end]) {
            GD_APPEND(bodies[end]->joints, joint);
        }
        joint->bodies[end] = bodies[end];
        joint->frames[end] = frames ? frames[end] : GD_IDENTITY;
    }
    if (child) {
        joint->broken = false;
        gd_joint_change(joint);
    }
}

void gd_joint_clear(gd_joint *joint)
{
    gd_joint_connect(joint, NULL, NULL, NULL);
    joint->type = GD_JOINT_TYPE_MAX;
}

void gd_joint_free(gd_joint *joint)
{
    gd_joint_clear(joint);
    gd_unregister(&joint->header);
}

static pt_pose frame_on(const gd_body *body, const gd_transform *frame)
{
    gd_transform scaled = *frame;
    scaled.origin = glms_vec3_mul(frame->origin, body ? body->scale : GD_ONE);
    return gd_pose_of(&scaled, NULL);
}

static void create_part(gd_joint *joint, const gd_joint_part *part)
{
    const pt_joint_settings settings = {
        .struct_size = sizeof settings,
        .type = part->type,
        .parent = joint->bodies[0] ? joint->bodies[0]->handle : 0,
        .child = joint->bodies[1]->handle,
        .user_data = joint->header.rid,
        .frame = frame_on(joint->bodies[0], &part->frames[0]),
        .child_anchor = frame_on(joint->bodies[1], &part->frames[1]),
        .has_child_anchor = true,
        .local_frames = true,
    };
    ++joint->bodies[1]->space->arrivals;
    joint->handle_count += PT(joint.create, &settings, &part->profile, &joint->handles[joint->handle_count]);
}

static void commit(gd_joint *joint)
{
    if (joint->link && !joint->bodies[1]) {
        joint->link(joint->node);
    }
    joint->stale = false;
    const gd_body *parent = joint->bodies[0], *child = joint->bodies[1];
    if (joint->broken || !child || !child->space || (parent && parent->space != child->space)) {
        return;
    }
    gd_joint_part parts[GD_MAX_JOINT_PARTS];
    const uint32_t count = joint->node ? joint->describe(joint->node, parts) : gd_stock_joint_parts(joint, parts);
    /* A joint whose frames stay keeps its handles, and with them the loads that it carries. */
    bool same = count == joint->handle_count && parts->type == joint->sent_type;
    for (uint32_t i = 0; i < count; ++i) {
        same = same && gd_same_transform(&parts[i].frames[0], &joint->sent_frames[i][0]) &&
               gd_same_transform(&parts[i].frames[1], &joint->sent_frames[i][1]);
    }
    if (count && !same) {
        gd_joint_withdraw(joint);
    }
    for (uint32_t i = 0; i < count; ++i) {
        pt_joint_profile *profile = &parts[i].profile;
        profile->disable_collision |= joint->disable_collision;
        const pt_setting strengths[] = {{"break_force", {joint->break_force}}, {"break_torque", {joint->break_torque}}};
        PT(joint.apply_shorthand, parts[i].type, strengths, joint->break_force || joint->break_torque ? 2 : 0, profile);
        if (same) {
            PT(joint.set_profile, &joint->handles[i], 1, profile);
        } else {
            create_part(joint, &parts[i]);
        }
        joint->sent_type = parts->type;
        memcpy(joint->sent_frames[i], parts[i].frames, sizeof parts[i].frames);
    }
    for (uint32_t i = 0; i < joint->handle_count && joint->break_wanted; ++i) {
        PT(joint.disconnect, joint->handles[i]);
    }
    joint->break_wanted = false;
}

void gd_joints_commit(void)
{
    gd_lock();
    const gd_rids taken = stale_joints;
    stale_joints = (gd_rids){0};
    gd_unlock();
    GD_EACH (rid, taken) {
        gd_joint *joint = gd_find(*rid, GD_KIND_JOINT);
        if (joint) {
            commit(joint);
        }
    }
    free(taken.items);
}

void gd_joints_close(void)
{
    free(stale_joints.items);
    stale_joints = (gd_rids){0};
}

void gd_joint_break(gd_joint *joint)
{
    if (joint && !joint->broken) {
        joint->break_wanted = true;
        gd_joint_change(joint);
    }
}

pt_joint_state gd_joint_read(const gd_joint *joint)
{
    if (!joint) {
        return (pt_joint_state){0};
    }
    pt_joint_state states[GD_MAX_JOINT_PARTS] = {0};
    PT(joint.get_states, joint->handles, joint->handle_count, states);
    for (uint32_t i = 1; i < joint->handle_count; ++i) {
        glm_vec3_add(states->force, states[i].force, states->force);
        glm_vec3_add(states->torque, states[i].torque, states->torque);
    }
    return *states;
}

int64_t gd_joint_get_type(gd_joint *joint)
{
    return joint->type;
}

GD_ACCESSORS(gd_joint, int64_t, priority, gd_joint_set_solver_priority, gd_joint_get_solver_priority, GD_NO_EFFECT)
GD_ACCESSORS(gd_joint, bool, disable_collision, gd_joint_disable_collisions_between_bodies,
             gd_joint_is_disabled_collisions_between_bodies, gd_joint_change)
