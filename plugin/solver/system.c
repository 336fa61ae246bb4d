/* Chooses what goes into an island's matrix.
 *
 * A contact on a jointed body may carry far more than that body's own weight, which the iterative
 * path cannot see. So the matrix takes those contacts, the bodies at their other ends as guests, and
 * the guests' contacts with the ground. If that passes the fill limit, it takes no guests. */
#include "solver/kernels.h"

typedef struct draft {
    pt_solver *solver;
    pt_group *group;
    pt_system system;
    uint32_t *node_of; /* By slot. */
    uint32_t jointed_count;
} draft;

static uint32_t add_node(draft *plan, uint32_t slot, float swing_ease)
{
    pt_append(&plan->solver->nodes) = slot;
    pt_append(&plan->solver->swing_eases) = swing_ease;
    return plan->system.nodes.count++;
}

/* Lists the direct assemblies in `found`, oldest first, and makes nodes of their bodies. */
static void add_assemblies(draft *plan)
{
    pt_solver *solver = plan->solver;
    pt_keyed_list *list = &solver->ordering;
    list->count = solver->found.count = 0;
    for (uint32_t slot = 0; slot < plan->group->bodies.count; ++slot) {
        const uint32_t body = pt_body_in_slot(solver, plan->group, slot);
        const pt_assembly *assembly = solver->assembly_of.items[body];
        plan->node_of[slot] = PT_NONE;
        if (assembly && assembly->direct && assembly->bodies[0] == body) {
            pt_append(list) = (pt_keyed){solver->bodies->serials.items[body], body};
        }
    }
    pt_sort(list);
    for (uint32_t i = 0; i < list->count; ++i) {
        const uint32_t first = pt_append(&solver->found) = (uint32_t)list->items[i].value;
        const pt_assembly *assembly = solver->assembly_of.items[first];
        for (uint32_t k = 0; k < assembly->body_count; ++k) {
            const uint32_t slot = solver->slot_of.items[first] + k;
            plan->node_of[slot] = add_node(plan, slot, assembly->swing_ease[k]);
        }
        plan->system.loose = (i == 0 || plan->system.loose) && assembly->loose;
        plan->system.anchored |= assembly->anchored;
        plan->system.looped |= assembly->joint_count >= assembly->body_count + assembly->anchored;
        plan->system.features |= assembly->features;
    }
    plan->jointed_count = plan->system.nodes.count;
}

static bool is_dynamic(const draft *plan, uint32_t body)
{
    return pt_body_is(plan->solver->bodies, body, PT_MARK_DYNAMIC);
}

static uint32_t node_of_body(const draft *plan, uint32_t body)
{
    return is_dynamic(plan, body) ? plan->node_of[plan->solver->slot_of.items[body]] : PT_NONE;
}

static bool joins_two(const draft *plan, const pt_active_contact *contact)
{
    return is_dynamic(plan, contact->body[0]) && is_dynamic(plan, contact->body[1]);
}

static bool belongs(const draft *plan, const pt_active_contact *contact, bool with_guests)
{
    const uint32_t node = pt_min_u32(node_of_body(plan, contact->body[0]), node_of_body(plan, contact->body[1]));
    return joins_two(plan, contact) ? with_guests && node < plan->jointed_count : node != PT_NONE;
}

/* Lists the system's contacts in `ordering`. */
static void list_contacts(const draft *plan, const pt_keyed *entries, uint32_t count, bool with_guests)
{
    pt_keyed_list *list = &plan->solver->ordering;
    list->count = 0;
    for (uint32_t i = 0; i < count; ++i) {
        if (belongs(plan, &plan->solver->collision->active.items[entries[i].value], with_guests)) {
            pt_append(list) = entries[i];
        }
    }
    pt_order_contacts(plan->solver, list);
}

/* Gives whether any listed contact joins two bodies. */
static bool add_guests(draft *plan)
{
    const pt_solver *solver = plan->solver;
    bool any = false;
    for (uint32_t i = 0; i < solver->ordering.count; ++i) {
        const pt_active_contact *contact = &solver->collision->active.items[solver->ordering.items[i].value];
        for (int side = 0; side < 2 && joins_two(plan, contact); ++side) {
            const uint32_t slot = solver->slot_of.items[contact->body[side]];
            plan->node_of[slot] = plan->node_of[slot] == PT_NONE ? add_node(plan, slot, 0) : plan->node_of[slot];
            any = true;
        }
    }
    return any;
}

static void drop_guests(draft *plan)
{
    pt_solver *solver = plan->solver;
    for (; plan->system.nodes.count > plan->jointed_count; --plan->system.nodes.count) {
        plan->node_of[solver->nodes.items[--solver->nodes.count]] = PT_NONE;
        --solver->swing_eases.count;
    }
}

/* Whether the assemblies and the listed contacts are within the fill limit. */
static bool eliminate(draft *plan, pt_elimination *result)
{
    pt_solver *solver = plan->solver;
    pt_eliminator *work = &solver->eliminator;
    pt_eliminator_begin(work, solver->allocator, plan->system.nodes.count, result);
    for (uint32_t i = 0; i < solver->found.count; ++i) {
        const pt_assembly *assembly = solver->assembly_of.items[solver->found.items[i]];
        const uint32_t first = node_of_body(plan, assembly->bodies[0]);
        for (uint32_t k = 0; k < assembly->joint_count; ++k) {
            const uint32_t *slot = assembly->joints[k].item.slot;
            pt_eliminator_link(work, first + slot[0], first + slot[1]);
        }
    }
    for (uint32_t i = 0; i < solver->ordering.count; ++i) {
        const pt_active_contact *contact = &solver->collision->active.items[solver->ordering.items[i].value];
        if (joins_two(plan, contact)) {
            pt_eliminator_link(work, node_of_body(plan, contact->body[0]), node_of_body(plan, contact->body[1]));
        }
    }
    const bool fits = pt_eliminator_finish(work);
    plan->system.elimination = *result;
    return fits;
}

/* Settles which contacts the matrix takes, and leaves them in `ordering`. */
static bool choose_contacts(draft *plan, const pt_keyed *entries, uint32_t count, bool *with_guests)
{
    pt_solver *solver = plan->solver;
    if (solver->eliminations_used == solver->eliminations.count) {
        if (!pt_reserve_more(solver->allocator, &solver->eliminations, 1)) {
            return false;
        }
        pt_append(&solver->eliminations) = (pt_elimination){0};
    }
    pt_elimination *own = &solver->eliminations.items[solver->eliminations_used];
    list_contacts(plan, entries, count, true);
    solver->eliminator.out_of_memory = false;
    *with_guests = add_guests(plan) && eliminate(plan, own);
    if (solver->eliminator.out_of_memory) {
        return false;
    }
    if (!*with_guests) {
        drop_guests(plan);
    }
    list_contacts(plan, entries, count, *with_guests);
    if (!*with_guests && solver->found.count == 1) {
        plan->system.elimination = solver->assembly_of.items[solver->found.items[0]]->elimination;
        return true;
    }
    ++solver->eliminations_used;
    /* Each assembly is within the limit alone and is eliminated the same way here, so only memory can fail. */
    return *with_guests || eliminate(plan, own);
}

static void add_item(draft *plan, pt_item item)
{
    for (int side = 0; side < 2; ++side) {
        const uint32_t slot = item.slot[side];
        const uint32_t node = slot == PT_NONE                    ? PT_NONE
                              : slot < plan->group->bodies.count ? plan->node_of[slot]
                                                                 : add_node(plan, slot, 0);
        pt_append(&plan->solver->ends) = node;
    }
    pt_append(&plan->solver->items) = item;
}

static void add_items(draft *plan)
{
    pt_solver *solver = plan->solver;
    pt_system *system = &plan->system;
    system->joints.first = solver->items.count;
    system->first_ends = solver->ends.count;
    for (uint32_t i = 0; i < solver->found.count; ++i) {
        const pt_assembly *assembly = solver->assembly_of.items[solver->found.items[i]];
        for (uint32_t k = 0; k < assembly->joint_count; ++k, ++system->joints.count) {
            add_item(plan, pt_joint_item(solver, plan->group, assembly, k));
            system->row_count +=
                3 * __builtin_popcount(assembly->joints[k].item.features & (PT_LINEAR_SETS | PT_ANGULAR_SETS));
        }
    }
    system->contacts = (pt_range){solver->items.count, solver->ordering.count};
    for (uint32_t i = 0; i < solver->ordering.count; ++i) {
        const pt_active_contact *contact = &solver->collision->active.items[solver->ordering.items[i].value];
        add_item(plan, pt_contact_item(solver, plan->group, contact));
        system->row_count += contact->point_count + 3U;
    }
}

static void keep_the_rest(draft *plan, pt_keyed *entries[PT_ITEM_KINDS], uint32_t counts[PT_ITEM_KINDS],
                          bool with_guests)
{
    const pt_solver *solver = plan->solver;
    for (int kind = 0; kind < PT_ITEM_KINDS; ++kind) {
        uint32_t kept = 0;
        for (uint32_t i = 0; i < counts[kind]; ++i) {
            const uint64_t value = entries[kind][i].value;
            const bool taken = kind == PT_JOINT_ITEMS
                                   ? solver->assemblies.items[value >> 32U]->direct
                                   : belongs(plan, &solver->collision->active.items[value], with_guests);
            entries[kind][kept] = entries[kind][i];
            kept += !taken;
        }
        counts[kind] = kept;
        plan->system.coupled |= kept > 0;
    }
}

bool pt_plan_system(pt_solver *solver, pt_group *group, pt_keyed *entries[PT_ITEM_KINDS],
                    uint32_t counts[PT_ITEM_KINDS])
{
    const pt_allocator *allocator = solver->allocator;
    if (!pt_reserve_more(allocator, &solver->systems, 1) || !pt_reserve_more(allocator, &solver->nodes, group->work) ||
        !pt_reserve_more(allocator, &solver->swing_eases, group->work) ||
        !pt_reserve_more(allocator, &solver->ends, 2 * (size_t)group->work) ||
        !pt_sort_begin(allocator, &solver->ordering, group->work)) {
        return false;
    }
    draft plan = {solver, group, {.nodes.first = solver->nodes.count}, solver->scratch.items, 0};
    bool with_guests = false;
    add_assemblies(&plan);
    if (!choose_contacts(&plan, entries[PT_CONTACT_ITEMS], counts[PT_CONTACT_ITEMS], &with_guests)) {
        return false;
    }
    plan.system.dynamic_count = plan.system.nodes.count;
    add_items(&plan);
    keep_the_rest(&plan, entries, counts, with_guests);
    group->system = solver->systems.count;
    pt_append(&solver->systems) = plan.system;
    solver->report.direct_joint_count += plan.system.joints.count;
    return true;
}
