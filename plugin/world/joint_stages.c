/* What a step does to joints before and after the solve. */
#include "world/joints.h"

#include "joints/measure.h"
#include "joints/plasticity.h"
#include "joints/projection.h"
#include "joints/styles.h"

uint32_t pt_world_joint_event_room(const pt_world_state *world)
{
    return world->joints.breakable_count + world->joints.disconnected_count;
}

static bool projects(const pt_joints *joints, uint32_t joint)
{
    return pt_joint_style_of(joints, joint)->profile.enable_projection;
}

/* Where to start looking for the joints that hold this one's parent. An older sibling that is listed
 * has looked already, so a hub's joints are gone through once and not once each. */
static uint32_t first_end_above(const pt_joints *joints, uint32_t joint)
{
    const pt_graph *graph = &joints->graph;
    for (uint32_t end = pt_graph_next(graph, 2 * joint); end != PT_NONE; end = pt_graph_next(graph, end)) {
        if (end % 2 == 0 && joints->details.items[end / 2].listed &&
            pt_style_is_tended(pt_joint_style_of(joints, end / 2))) {
            return PT_NONE;
        }
    }
    return graph->first_end.items[pt_joint_body(joints, joint, 0)];
}

/* Lists `root`, after the projecting joints that hold its parent, and theirs, so that one pass closes
 * a whole chain. The stack holds each joint and the next end to look at. */
static void list_from_top(pt_joints *joints, uint32_t root, pt_keyed *stack)
{
    const pt_graph *graph = &joints->graph;
    uint32_t depth = 0;
    for (uint32_t found = root; found != PT_NONE || depth;) {
        if (found != PT_NONE) {
            joints->details.items[found].listed = true;
            stack[depth++] = (pt_keyed){found, first_end_above(joints, found)};
        }
        pt_keyed *top = &stack[depth - 1];
        const uint32_t end = (uint32_t)top->value;
        found = PT_NONE;
        if (end == PT_NONE) {
            pt_append(&joints->tended) = (uint32_t)top->key;
            --depth;
        } else {
            top->value = pt_graph_next(graph, end);
            found = end % 2 && projects(joints, end / 2) && !joints->details.items[end / 2].listed ? end / 2 : PT_NONE;
        }
    }
}

/* Going by age, not by slot, keeps an island's order the same whatever else the world holds. */
static bool list_tended(const pt_allocator *allocator, pt_joints *joints)
{
    pt_keyed_list *sorted = &joints->sorted;
    if (!pt_reserve(allocator, &joints->tended, joints->tended_count) ||
        !pt_sort_begin(allocator, sorted, joints->tended_count)) {
        return false;
    }
    for (uint32_t joint = 0; joint < joints->records.count && sorted->count < joints->tended_count; ++joint) {
        if (pt_slot_is_live(&joints->graph.slots, joint) && pt_style_is_tended(pt_joint_style_of(joints, joint))) {
            pt_append(sorted) = (pt_keyed){joints->details.items[joint].serial, joint};
            joints->details.items[joint].listed = false;
        }
    }
    pt_sort(sorted);
    joints->tended.count = 0;
    for (uint32_t i = 0; i < sorted->count; ++i) {
        const uint32_t joint = (uint32_t)sorted->items[i].value;
        if (!joints->details.items[joint].listed) {
            list_from_top(joints, joint, sorted->items + sorted->count);
        }
    }
    joints->tended_listed = true;
    return true;
}

static bool is_awake_dynamic(const pt_world_state *world, uint32_t joint, uint32_t side)
{
    const uint32_t body = pt_joint_body(&world->joints, joint, side);
    return pt_body_is(&world->bodies, body, PT_MARK_DYNAMIC) && pt_body_is(&world->bodies, body, PT_MARK_AWAKE);
}

static bool is_working(const pt_world_state *world, uint32_t joint)
{
    return (is_awake_dynamic(world, joint, 0) || is_awake_dynamic(world, joint, 1)) &&
           !world->joints.details.items[joint].broken && !pt_joint_is_inert(&world->joints, &world->bodies, joint);
}

bool pt_world_prepare_joints(pt_world_state *world)
{
    pt_joints *joints = &world->joints;
    if (joints->tended_count == 0) {
        joints->tended.count = 0;
        return true;
    }
    if (!joints->tended_listed && !list_tended(&world->runtime->allocator, joints)) {
        return false;
    }
    for (uint32_t i = 0; i < joints->tended.count; ++i) {
        if (is_working(world, joints->tended.items[i])) {
            pt_joint_yield(joints, &world->bodies, joints->tended.items[i]);
        }
    }
    return true;
}

/* What a contact gave the body on one side of its pair in this step. */
static vec3s impulse_on(const pt_contact_record *contact, uint32_t side)
{
    if (contact->active_index == PT_NONE || contact->flags & PT_CONTACT_SPARES_A << side) {
        return PT_VEC3_ZERO;
    }
    vec3s impulse = contact->friction_impulse;
    for (uint32_t point = 0; point < contact->point_count; ++point) {
        impulse = pt_add_scaled(impulse, contact->normal, pt_contact_load(contact, point)->impulse);
    }
    return side ? impulse : glms_vec3_negate(impulse);
}

static void transfer_contacts(pt_world_state *world, uint32_t joint, float scale)
{
    const pt_collision *collision = &world->collision;
    const uint32_t parent = pt_joint_body(&world->joints, joint, 0), child = pt_joint_body(&world->joints, joint, 1);
    double sum[3] = {0}; /* Wide enough that the order of the pairs is lost in rounding to float. */
    PT_EACH_END (end, &collision->pairs, child) {
        uint32_t at =
            pt_graph_other(&collision->pairs, end) == parent ? PT_NONE : pt_pair_at(collision, end / 2)->first_contact;
        for (; at != PT_NONE; at = pt_contact_at(collision, at)->next) {
            const vec3s impulse = impulse_on(pt_contact_at(collision, at), end % 2);
            for (uint32_t axis = 0; axis < 3; ++axis) {
                sum[axis] += impulse.raw[axis];
            }
        }
    }
    const pt_dynamics *dynamics = &world->bodies.dynamics.items[parent];
    for (uint32_t axis = 0; axis < 3; ++axis) {
        if (sum[axis] != 0 && !(dynamics->flags & PT_LOCK_LINEAR << axis)) {
            world->bodies.motions.items[parent].linear_velocity.raw[axis] +=
                scale * dynamics->inverse_mass * (float)sum[axis];
            world->bodies.velocities_changed = true;
        }
    }
}

static void project(pt_world_state *world, uint32_t joint)
{
    pt_bodies *bodies = &world->bodies;
    const uint32_t child = pt_joint_body(&world->joints, joint, 1);
    pt_motion *motion = &bodies->motions.items[child];
    const pt_motion before = *motion;
    pt_joint_project(&world->joints, bodies, joint);

    /* The move uses up the slack of the child's pairs. It counts as a turn, which no later move can
     * cancel, because the solver has not kept the separations current for it. */
    const vec3s turn = pt_quat_to_vector(pt_quat_mul(motion->rotation, pt_quat_conjugate(before.rotation)));
    const float moved = glms_vec3_distance(motion->center, before.center) +
                        glms_vec3_norm(turn) * bodies->dynamics.items[child].turn_radius;
    bodies->travels.items[child].turned += moved;
    bodies->velocities_changed = true;
    if (moved > world->settings.sleep_speed * world->collision.look_ahead) {
        motion->rest_time = 0;
    }
    if (pt_joint_style_of(&world->joints, joint)->plan.features & PT_JOINT_PINNED) {
        world->joints.records.items[joint].gap =
            glms_vec3_norm(pt_joint_measure(&world->joints, bodies, joint).relative.position);
    }
}

static void report_break(pt_world_state *world, uint32_t joint)
{
    const pt_joints *joints = &world->joints;
    pt_event *event = pt_world_add_event(world, PT_EVENT_JOINT_BROKE, pt_joint_body(joints, joint, 0),
                                         pt_joint_body(joints, joint, 1));
    const pt_joint_record *record = &joints->records.items[joint];
    const pt_motion *child = &world->bodies.motions.items[pt_joint_body(joints, joint, 1)];
    event->source = pt_world_handle(world, PT_KIND_JOINT, joint);
    event->user_data = joints->details.items[joint].user_data;
    event->cause = joints->details.items[joint].broken - 1;
    pt_vec3_store(event->point, glms_vec3_add(child->center, pt_rotate(child->rotation, record->child_anchor)));
    pt_vec3_store(event->force, record->force);
    pt_vec3_store(event->torque, record->torque);
}

void pt_world_finish_joints(pt_world_state *world)
{
    pt_joints *joints = &world->joints;
    for (uint32_t i = 0; i < joints->tended.count; ++i) {
        const uint32_t joint = joints->tended.items[i];
        const float scale = pt_joint_style_of(joints, joint)->profile.contact_transfer_scale;
        if (scale > 0 && is_awake_dynamic(world, joint, 0) && is_working(world, joint)) {
            transfer_contacts(world, joint, scale);
        }
        if (projects(joints, joint) && is_awake_dynamic(world, joint, 1) && is_working(world, joint)) {
            project(world, joint);
        }
    }
    uint32_t broken = pt_solver_last_report(world->solver)->broken_count + joints->disconnected_count;
    for (uint32_t joint = 0; broken && joint < joints->details.count; ++joint) {
        if (joints->details.items[joint].broken) {
            report_break(world, joint);
            if (world->joint_breaks) {
                world->joint_breaks(world, joint);
            }
            pt_world_destroy_joint(world, joint);
            --broken;
        }
    }
}
