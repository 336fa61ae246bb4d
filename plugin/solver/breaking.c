/* A joint breaks when the load that it needed over a step passes a threshold. The step is then taken
 * again, with the joint passing on only what it could bear. */
#include "solver/kernels.h"

/* In a larger assembly, many joints fail for reasons of their own. */
enum { MOST_JOINTS_FOR_WORST_ONLY = 256 };

static float share_of(vec3s load, float threshold)
{
    const float size = glms_vec3_norm(load);
    return size > threshold ? size / pt_max(threshold, size * 1e-20F) : 0;
}

/* The load over the threshold, or 0 if the joint bears it. */
static float overload(const pt_joints *joints, uint32_t joint, uint32_t *cause)
{
    const pt_joint_record *record = &joints->records.items[joint];
    const pt_joint_plan *plan = &pt_joint_style_of(joints, joint)->plan;
    const float force = share_of(record->force, plan->break_force),
                torque = share_of(record->torque, plan->break_torque);
    *cause = force >= torque ? PT_BREAK_FORCE : PT_BREAK_TORQUE;
    return pt_max(force, torque);
}

void pt_weigh_joint(pt_run *run, uint32_t joint, vec3s force, vec3s torque)
{
    pt_joints *joints = run->solver->joints;
    if (!joints->details.items[joint].broken) {
        uint32_t cause = 0;
        joints->records.items[joint].force = force;
        joints->records.items[joint].torque = torque;
        if (overload(joints, joint, &cause) > 0) {
            atomic_store(&run->overloaded, true);
        }
    }
}

/* The assembly that starts at this slot of the group, if one with breakable joints does. */
static const pt_assembly *breakable_at(const pt_run *run, uint32_t slot)
{
    const uint32_t body = pt_body_in_slot(run->solver, run->group, slot);
    const pt_assembly *assembly = run->solver->assembly_of.items[body];
    return assembly && assembly->bodies[0] == body && assembly->features & PT_JOINT_BREAKS ? assembly : NULL;
}

static void break_in(pt_run *run, const pt_assembly *assembly, bool worst_only)
{
    pt_joints *joints = run->solver->joints;
    uint32_t worst = PT_NONE, worst_cause = 0, cause = 0;
    float most = 0;
    for (uint32_t i = 0; i < assembly->joint_count; ++i) {
        const pt_item *item = &assembly->joints[i].item;
        const bool candidate = item->features & PT_JOINT_BREAKS && !joints->details.items[item->record].broken;
        const float load = candidate ? overload(joints, item->record, &cause) : 0;
        if (load > 0 && !worst_only) {
            joints->details.items[item->record].broken = 1 + cause;
            ++run->worker->broken_count;
        } else if (load > most) {
            most = load;
            worst = item->record;
            worst_cause = cause;
        }
    }
    if (worst != PT_NONE) {
        joints->details.items[worst].broken = 1 + worst_cause;
        ++run->worker->broken_count;
    }
}

void pt_break_overloaded(pt_run *run, bool worst_only)
{
    for (uint32_t slot = 0; slot < run->group->bodies.count; ++slot) {
        const pt_assembly *assembly = breakable_at(run, slot);
        if (assembly) {
            break_in(run, assembly, worst_only && assembly->joint_count <= MOST_JOINTS_FOR_WORST_ONLY);
        }
    }
}

static void push_through(const pt_run *run, const pt_item *item, uint32_t first_slot)
{
    const pt_joints *joints = run->solver->joints;
    const pt_joint_record *record = &joints->records.items[item->record];
    const pt_motion *motions = run->solver->bodies->motions.items;
    const uint32_t *bodies = joints->graph.links.items[item->record].node;
    uint32_t cause = 0;
    const float duration = run->dt / overload(joints, item->record, &cause);
    const vec3s child_arm = pt_rotate(motions[bodies[1]].rotation, record->child_anchor);
    const vec3s arms[2] = {
        glms_vec3_add(child_arm, glms_vec3_sub(motions[bodies[1]].center, motions[bodies[0]].center)), child_arm};
    for (int side = item->features & PT_JOINT_PARENT_DOMINATES ? 1 : 0; side < 2; ++side) {
        const vec3s impulse = glms_vec3_scale(record->force, side ? duration : -duration);
        if (!(item->slot[side] & PT_IMMOVABLE)) {
            const uint32_t slot = first_slot + item->slot[side];
            pt_push_slot(
                &run->velocities[slot], run->inertias[slot].field, impulse,
                pt_add_scaled(glms_vec3_cross(arms[side], impulse), record->torque, side ? duration : -duration));
        }
    }
}

void pt_push_through_broken(const pt_run *run)
{
    for (uint32_t slot = 0; slot < run->group->bodies.count; ++slot) {
        const pt_assembly *assembly = breakable_at(run, slot);
        for (uint32_t i = 0; assembly && i < assembly->joint_count; ++i) {
            if (run->solver->joints->details.items[assembly->joints[i].item.record].broken) {
                push_through(run, &assembly->joints[i].item, slot);
            }
        }
    }
}
