/* Finds assemblies, colours their joints, and chooses the path of each.
 *
 * Every assembly takes the direct path, and so holds 1 mm, but for two kinds: one past the fill limit
 * (elimination.h), and a loose one. A loose one takes it too while something violent happens to it. */
#include "solver/state.h"

#include <string.h>

enum { LOOSE_MOST_BODIES = 32 };
#define LOOSE_MOST_MASS_RATIO 25.0F
#define VIOLENT_METRES_PER_SECOND 15.0F
/* A limb flails when it flies at the first speed while its spin sweeps its surface at the second. */
#define FLYING_METRES_PER_SECOND 10.0F
#define FLAILING_METRES_PER_SECOND 3.0F
#define TORN_METRES 0.012F

static bool is_live(const pt_solver *solver, uint32_t end)
{
    const uint32_t other = pt_graph_other(&solver->joints->graph, end);
    return !solver->joints->details.items[end / 2].broken &&
           (other == PT_WORLD_BODY || solver->bodies->records.items[other].settings.enabled);
}

static void drop_assembly(pt_solver *solver, uint32_t body)
{
    solver->stale = true;
    pt_assembly *assembly = body < solver->assembly_of.count ? solver->assembly_of.items[body] : NULL;
    if (assembly) {
        for (uint32_t i = 0; i < assembly->body_count; ++i) {
            solver->assembly_of.items[assembly->bodies[i]] = NULL;
        }
        pt_elimination_release(&assembly->elimination, solver->allocator);
        pt_release(solver->allocator, assembly, assembly->size);
    }
}

/* Lists the bodies in `found`, and gives the number of joints. `seen` marks them in assembly_of. */
static uint32_t flood(pt_solver *solver, uint32_t start, pt_assembly *seen)
{
    const pt_graph *graph = &solver->joints->graph;
    pt_indices *found = &solver->found;
    uint32_t joint_count = 0;
    found->count = 0;
    pt_append(found) = start;
    solver->assembly_of.items[start] = seen;
    for (uint32_t i = 0; i < found->count; ++i) {
        PT_EACH_END (end, graph, found->items[i]) {
            const uint32_t other = pt_graph_other(graph, end);
            const bool dynamic = pt_body_is(solver->bodies, other, PT_MARK_DYNAMIC);
            if (!is_live(solver, end)) {
                continue;
            }
            joint_count += !dynamic || end % 2;
            if (dynamic && solver->assembly_of.items[other] != seen) {
                drop_assembly(solver, other);
                solver->assembly_of.items[other] = seen;
                pt_append(found) = other;
            }
        }
    }
    return joint_count;
}

static pt_assembly *allocate(const pt_solver *solver, uint32_t body_count, uint32_t joint_count)
{
    const size_t size =
        sizeof(pt_assembly) + body_count * 2 * sizeof(uint32_t) + joint_count * sizeof(pt_assembly_joint);
    pt_assembly *assembly = pt_allocate_zeroed(solver->allocator, size);
    if (assembly) {
        assembly->size = size;
        assembly->body_count = body_count;
        assembly->joint_count = joint_count;
        assembly->bodies = (uint32_t *)(assembly + 1);
        assembly->swing_ease = (float *)(assembly->bodies + body_count);
        assembly->joints = (pt_assembly_joint *)(assembly->swing_ease + body_count);
    }
    return assembly;
}

static void list_bodies(pt_solver *solver, pt_assembly *assembly)
{
    pt_keyed_list *list = &solver->ordering;
    list->count = 0;
    for (uint32_t i = 0; i < solver->found.count; ++i) {
        pt_append(list) = (pt_keyed){solver->bodies->serials.items[solver->found.items[i]], solver->found.items[i]};
    }
    pt_sort(list);
    for (uint32_t i = 0; i < list->count; ++i) {
        assembly->bodies[i] = (uint32_t)list->items[i].value;
        solver->slot_of.items[assembly->bodies[i]] = i;
    }
}

/* The mean of the two inverse moments across the arm. */
static float swing_ease(const pt_dynamics *dynamics, vec3s arm)
{
    const float *w = dynamics->inverse_inertia;
    const vec3s r = pt_unit_or(arm, pt_vec3(0.57735F, 0.57735F, 0.57735F));
    const float along = w[0] * r.x * r.x + w[1] * r.y * r.y + w[2] * r.z * r.z +
                        2 * (w[3] * r.x * r.y + w[4] * r.x * r.z + w[5] * r.y * r.z);
    return 0.5F * (w[0] + w[1] + w[2] - along);
}

/* A body that hangs by one pin cannot turn without moving itself or what it hangs from. */
static float dragged_mass(const pt_solver *solver, uint32_t joint, int side)
{
    const pt_graph *graph = &solver->joints->graph;
    const uint32_t *bodies = graph->links.items[joint].node;
    const pt_dynamics *dynamics = solver->bodies->dynamics.items;
    if (pt_graph_next(graph, graph->first_end.items[bodies[side]]) != PT_NONE ||
        !(pt_joint_style_of(solver->joints, joint)->plan.features & PT_JOINT_PINNED)) {
        return 0;
    }
    /* The end of a rod gives way as a quarter of its mass would; this is safely less. */
    return 1 / (dynamics[bodies[side]].inverse_mass + 16 * dynamics[bodies[1 - side]].inverse_mass);
}

static pt_item describe_joint(const pt_solver *solver, pt_assembly *assembly, uint32_t joint)
{
    const pt_joint_record *record = &solver->joints->records.items[joint];
    pt_item item = {.record = joint, .features = pt_joint_style_of(solver->joints, joint)->plan.features};
    for (int side = 0; side < 2; ++side) {
        const uint32_t body = solver->joints->graph.links.items[joint].node[side];
        if (!pt_body_is(solver->bodies, body, PT_MARK_DYNAMIC)) {
            item.slot[side] = PT_IMMOVABLE | body;
            assembly->anchored = true;
            continue;
        }
        const pt_dynamics *dynamics = &solver->bodies->dynamics.items[body];
        item.slot[side] = solver->slot_of.items[body];
        item.features |= dynamics->flags & PT_LOCKS ? PT_ITEM_LOCKS : 0;
        float *ease = &assembly->swing_ease[item.slot[side]];
        const vec3s arm = side ? record->child_anchor : record->parent_anchor;
        const float own = swing_ease(dynamics, arm);
        *ease = pt_max(*ease, own / (1 + own * dragged_mass(solver, joint, side) * glms_vec3_dot(arm, arm)));
    }
    assembly->features |= item.features;
    return item;
}

static void list_joints(pt_solver *solver, pt_assembly *assembly)
{
    const pt_graph *graph = &solver->joints->graph;
    pt_keyed_list *list = &solver->ordering;
    list->count = 0;
    for (uint32_t i = 0; i < assembly->body_count; ++i) {
        PT_EACH_END (end, graph, assembly->bodies[i]) {
            if (is_live(solver, end) &&
                (end % 2 || !pt_body_is(solver->bodies, pt_graph_other(graph, end), PT_MARK_DYNAMIC))) {
                pt_append(list) = (pt_keyed){solver->joints->details.items[end / 2].serial, end / 2};
            }
        }
    }
    pt_sort(list);
    for (uint32_t i = 0; i < list->count; ++i) {
        assembly->joints[i].item = describe_joint(solver, assembly, (uint32_t)list->items[i].value);
    }
}

/* The first colour that is free on both bodies or, past PT_COLORS, the one after their last. */
static void color_joints(pt_solver *solver, pt_assembly *assembly)
{
    uint32_t *taken = solver->found.items, *past = solver->scratch.items;
    memset(taken, 0, assembly->body_count * sizeof *taken);
    memset(past, 0, assembly->body_count * sizeof *past);
    for (pt_assembly_joint *joint = assembly->joints; joint < assembly->joints + assembly->joint_count; ++joint) {
        const uint32_t *slot = joint->item.slot;
        const uint32_t a = slot[0] & PT_IMMOVABLE ? slot[1] : slot[0], b = slot[1] & PT_IMMOVABLE ? slot[0] : slot[1];
        const uint32_t vacant = ~(taken[a] | taken[b]);
        if (vacant) {
            joint->color = __builtin_ctz(vacant);
            taken[a] |= 1U << joint->color;
            taken[b] |= 1U << joint->color;
        } else {
            joint->color = PT_COLORS + pt_max_u32(past[a], past[b]);
            past[a] = past[b] = joint->color - PT_COLORS + 1;
        }
    }
}

static bool is_loose(const pt_solver *solver, const pt_assembly *assembly)
{
    if (assembly->anchored || assembly->body_count > LOOSE_MOST_BODIES ||
        assembly->joint_count >= assembly->body_count) {
        return false;
    }
    float lightest = FLT_MAX, heaviest = 0;
    for (uint32_t i = 0; i < assembly->body_count; ++i) {
        lightest = pt_min(lightest, solver->bodies->dynamics.items[assembly->bodies[i]].mass);
        heaviest = pt_max(heaviest, solver->bodies->dynamics.items[assembly->bodies[i]].mass);
    }
    return heaviest <= LOOSE_MOST_MASS_RATIO * lightest;
}

static bool order_elimination(pt_solver *solver, pt_assembly *assembly)
{
    pt_eliminator *work = &solver->eliminator;
    pt_eliminator_begin(work, solver->allocator, assembly->body_count, &assembly->elimination);
    for (uint32_t i = 0; i < assembly->joint_count; ++i) {
        pt_eliminator_link(work, assembly->joints[i].item.slot[0], assembly->joints[i].item.slot[1]);
    }
    assembly->within_fill_limit = pt_eliminator_finish(work);
    if (!assembly->within_fill_limit) {
        pt_elimination_release(&assembly->elimination, solver->allocator);
    }
    return !work->out_of_memory;
}

bool pt_assembly_build(pt_solver *solver, uint32_t body)
{
    pt_assembly seen;
    const uint32_t joint_count = flood(solver, body, &seen), body_count = solver->found.count;
    pt_assembly *assembly = pt_sort_begin(solver->allocator, &solver->ordering, pt_max_u32(body_count, joint_count))
                                ? allocate(solver, body_count, joint_count)
                                : NULL;
    for (uint32_t i = 0; i < body_count; ++i) {
        solver->assembly_of.items[solver->found.items[i]] = assembly;
    }
    if (!assembly) {
        return false;
    }
    list_bodies(solver, assembly);
    list_joints(solver, assembly);
    color_joints(solver, assembly);
    assembly->loose = is_loose(solver, assembly);
    if (!order_elimination(solver, assembly)) {
        drop_assembly(solver, body);
        return false;
    }
    return true;
}

void pt_solver_forget(pt_solver *solver, uint32_t body)
{
    ++solver->edit_count;
    drop_assembly(solver, body);
}

uint64_t pt_solver_edit_count(const pt_solver *solver)
{
    return solver->edit_count;
}

static bool hits_hard(const pt_solver *solver, uint32_t body, float limit_squared)
{
    const pt_collision *collision = solver->collision;
    const pt_motion *motions = solver->bodies->motions.items;
    PT_EACH_END (end, &collision->pairs, body) {
        const uint32_t other = pt_graph_other(&collision->pairs, end);
        if (other != PT_NONE && pt_pair_at(collision, end / 2)->first_contact != PT_NONE &&
            glms_vec3_distance2(motions[body].linear_velocity, motions[other].linear_velocity) > limit_squared) {
            return true;
        }
    }
    return false;
}

/* In free flight nothing damps the iterative path's errors, and they can feed on themselves. */
static bool is_torn_in_flight(const pt_solver *solver, const pt_assembly *assembly)
{
    for (uint32_t i = 0; i < assembly->body_count; ++i) {
        if (solver->collision->colors.items[assembly->bodies[i]]) {
            return false;
        }
    }
    const float most = TORN_METRES * solver->collision->settings->units_per_metre;
    for (uint32_t i = 0; i < assembly->joint_count; ++i) {
        if (solver->joints->records.items[assembly->joints[i].item.record].gap > most) {
            return true;
        }
    }
    return false;
}

static bool flails(const pt_solver *solver, uint32_t body)
{
    const pt_motion *motion = &solver->bodies->motions.items[body];
    const float metre = solver->collision->settings->units_per_metre, speed = FLYING_METRES_PER_SECOND * metre;
    return glms_vec3_norm2(motion->linear_velocity) > speed * speed &&
           glms_vec3_norm(motion->angular_velocity) * solver->bodies->dynamics.items[body].turn_radius >
               FLAILING_METRES_PER_SECOND * metre;
}

/* Its parts fly apart, or one flails or meets something, faster than the iterative path can hold. */
static bool is_in_violence(const pt_solver *solver, const pt_assembly *assembly)
{
    const pt_motion *motions = solver->bodies->motions.items;
    const float limit = VIOLENT_METRES_PER_SECOND * solver->collision->settings->units_per_metre;
    const vec3s first = motions[assembly->bodies[0]].linear_velocity;
    for (uint32_t i = 0; i < assembly->body_count; ++i) {
        const vec3s velocity = motions[assembly->bodies[i]].linear_velocity;
        if (glms_vec3_distance2(velocity, first) > limit * limit || flails(solver, assembly->bodies[i]) ||
            (glms_vec3_dot(velocity, velocity) > limit * limit &&
             hits_hard(solver, assembly->bodies[i], limit * limit))) {
            return true;
        }
    }
    return is_torn_in_flight(solver, assembly);
}

bool pt_assembly_needs_direct(const pt_solver *solver, const pt_assembly *assembly)
{
    if (!assembly->within_fill_limit || assembly->joint_count == 0 || solver->path == PT_PATH_ITERATIVE) {
        return false;
    }
    return !assembly->loose || solver->path == PT_PATH_DIRECT || is_in_violence(solver, assembly);
}
