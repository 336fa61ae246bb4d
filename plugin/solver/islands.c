/* Finds the islands of awake bodies, and packs them into groups. */
#include "solver/state.h"

/* A group of this many bodies fits a core's second-level cache. Smaller ones give threads enough to share. */
enum { MOST_GROUP_BODIES = 512, LEAST_GROUP_BODIES = 128, GROUPS_PER_THREAD = 4 };

/* A ragdoll that is thrown about in a larger heap than this would drag the heap onto the direct path. */
enum { MOST_BODIES_FOR_LOOSE_DIRECT = 128 };

static uint32_t root_of(uint32_t *parent, uint32_t body)
{
    while (parent[body] != body) {
        body = parent[body] = parent[parent[body]];
    }
    return body;
}

static bool reserve(pt_solver *solver)
{
    const pt_allocator *allocator = solver->allocator;
    const uint32_t extent = solver->bodies->slots.generations.count, awake = solver->bodies->awake.count;
    solver->assemblies.count = solver->islands.count = solver->groups.count = solver->order.count = 0;
    solver->found.count = 0;
    if (!pt_reserve(allocator, &solver->assembly_of, extent)) {
        return false;
    }
    while (solver->assembly_of.count < extent) {
        pt_append(&solver->assembly_of) = NULL;
    }
    return pt_reserve(allocator, &solver->parent, extent) && pt_reserve(allocator, &solver->island_of, extent) &&
           pt_reserve(allocator, &solver->slot_of, extent) && pt_reserve(allocator, &solver->scratch, extent) &&
           pt_reserve(allocator, &solver->found, extent) && pt_reserve(allocator, &solver->assemblies, awake) &&
           pt_reserve(allocator, &solver->islands, awake) && pt_reserve(allocator, &solver->order, awake);
}

static bool join_by_joints(pt_solver *solver)
{
    const pt_indices *awake = &solver->bodies->awake;
    for (uint32_t i = 0; i < awake->count; ++i) {
        const uint32_t body = awake->items[i];
        if (!solver->assembly_of.items[body] && solver->joints->graph.first_end.items[body] != PT_NONE &&
            pt_body_is(solver->bodies, body, PT_MARK_DYNAMIC) && !pt_assembly_build(solver, body)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < awake->count; ++i) {
        const uint32_t body = awake->items[i];
        pt_assembly *assembly = solver->assembly_of.items[body];
        solver->parent.items[body] = assembly ? assembly->bodies[0] : body;
        solver->island_of.items[body] = PT_NONE;
        if (assembly && assembly->bodies[0] == body) {
            assembly->needs_direct = pt_assembly_needs_direct(solver, assembly);
            pt_append(&solver->assemblies) = assembly;
        }
    }
    return true;
}

static void join_by_contacts(pt_solver *solver)
{
    const uint16_t *marks = solver->bodies->marks.items;
    uint32_t *parent = solver->parent.items;
    const pt_active_contact *contact = solver->collision->active.items;
    for (uint32_t i = 0; i < solver->collision->active.count; ++i, ++contact) {
        if (marks[contact->body[0]] & marks[contact->body[1]] & PT_MARK_DYNAMIC) {
            const uint32_t a = root_of(parent, contact->body[0]), b = root_of(parent, contact->body[1]);
            parent[pt_max_u32(a, b)] = pt_min_u32(a, b);
        }
    }
}

static void count_islands(pt_solver *solver)
{
    const pt_indices *awake = &solver->bodies->awake;
    uint32_t *island_of = solver->island_of.items;
    for (uint32_t i = 0; i < awake->count; ++i) {
        const uint32_t body = awake->items[i], root = root_of(solver->parent.items, body);
        if (island_of[root] == PT_NONE) {
            island_of[root] = solver->islands.count;
            pt_append(&solver->islands) =
                (pt_island_record){.kinematic = !pt_body_is(solver->bodies, body, PT_MARK_DYNAMIC)};
        }
        island_of[body] = island_of[root];
        ++solver->islands.items[island_of[body]].body_count;
    }
    for (uint32_t i = 0; i < solver->assemblies.count; ++i) {
        pt_assembly *assembly = solver->assemblies.items[i];
        pt_island_record *island = &solver->islands.items[island_of[assembly->bodies[0]]];
        const bool buried = assembly->loose && island->body_count > MOST_BODIES_FOR_LOOSE_DIRECT;
        assembly->direct = assembly->needs_direct && !buried;
        island->direct |= assembly->direct;
        island->has_drives |= (assembly->features & (1U << PT_LINEAR_DRIVE | 1U << PT_ANGULAR_DRIVE)) != 0;
    }
}

/* An island with a direct system chooses its own substeps, so it is a group by itself. */
static bool form_groups(pt_solver *solver)
{
    const uint32_t threads = solver->collision->runtime->threads;
    const uint32_t fair = solver->bodies->awake.count / (threads > 1 ? GROUPS_PER_THREAD * threads : 1);
    const uint32_t enough = pt_min_u32(pt_max_u32(fair, LEAST_GROUP_BODIES), MOST_GROUP_BODIES);
    uint32_t open[2] = {PT_NONE, PT_NONE};
    for (uint32_t i = 0; i < solver->islands.count; ++i) {
        pt_island_record *island = &solver->islands.items[i];
        island->group = island->direct ? PT_NONE : open[island->kinematic];
        if (island->group == PT_NONE) {
            if (!pt_reserve_more(solver->allocator, &solver->groups, 1)) {
                return false;
            }
            island->group = solver->groups.count;
            pt_append(&solver->groups) =
                (pt_group){.system = PT_NONE, .direct = island->direct, .kinematic = island->kinematic};
        }
        pt_group *group = &solver->groups.items[island->group];
        island->first_body = group->bodies.count;
        group->bodies.count += island->body_count;
        if (!island->direct) {
            open[island->kinematic] = group->bodies.count < enough ? island->group : PT_NONE;
        }
    }
    return true;
}

/* An assembly's bodies stay together, so its joints need only an offset to find their slots. */
static void order_bodies(pt_solver *solver)
{
    for (uint32_t i = 0; i < solver->groups.count; ++i) {
        solver->groups.items[i].bodies.first = solver->order.count;
        solver->order.count += solver->groups.items[i].bodies.count;
    }
    for (uint32_t i = 0; i < solver->islands.count; ++i) {
        solver->islands.items[i].first_body += solver->groups.items[solver->islands.items[i].group].bodies.first;
        solver->islands.items[i].body_count = 0;
    }
    const pt_indices *awake = &solver->bodies->awake;
    for (const uint32_t *body = awake->items; body < awake->items + awake->count; ++body) {
        const pt_assembly *assembly = solver->assembly_of.items[*body];
        const uint32_t *members = assembly ? assembly->bodies : body;
        const uint32_t count = !assembly ? 1 : members[0] == *body ? assembly->body_count : 0;
        pt_island_record *island = &solver->islands.items[solver->island_of.items[*body]];
        for (uint32_t i = 0; i < count; ++i) {
            const uint32_t place = island->first_body + island->body_count++;
            solver->order.items[place] = members[i];
            solver->slot_of.items[members[i]] = place - solver->groups.items[island->group].bodies.first;
        }
    }
}

bool pt_find_islands(pt_solver *solver)
{
    if (!reserve(solver) || !join_by_joints(solver)) {
        return false;
    }
    join_by_contacts(solver);
    count_islands(solver);
    if (!form_groups(solver)) {
        return false;
    }
    order_bodies(solver);
    return true;
}

pt_island pt_solver_island(const pt_solver *solver, uint32_t index)
{
    const pt_island_record *island = &solver->islands.items[index];
    return (pt_island){solver->order.items + island->first_body, island->body_count};
}

static bool has_motor(const pt_joints *joints, uint32_t body)
{
    PT_EACH_END (end, &joints->graph, body) {
        const pt_joint_plan *plan = &pt_joint_style_of(joints, end / 2)->plan;
        const pt_joint_detail *detail = &joints->details.items[end / 2];
        for (int axis = 0; axis < 3; ++axis) {
            if ((plan->rows[PT_LINEAR_DRIVE][axis].damping > 0 && detail->velocity_target.raw[axis] != 0) ||
                (plan->rows[PT_ANGULAR_DRIVE][axis].damping > 0 &&
                 glms_vec3_norm_inf(detail->angular_velocity_target) > 0)) {
                return true;
            }
        }
    }
    return false;
}

bool pt_solver_island_is_restless(const pt_solver *solver, uint32_t index)
{
    const pt_island_record *island = &solver->islands.items[index];
    for (uint32_t i = 0; island->has_drives && i < island->body_count; ++i) {
        if (has_motor(solver->joints, solver->order.items[island->first_body + i])) {
            return true;
        }
    }
    return island->restless;
}

bool pt_solver_is_limb(const pt_solver *solver, uint32_t body)
{
    const pt_assembly *assembly = solver->assembly_of.items[body];
    return assembly && assembly->loose && assembly->joint_count > 0;
}
