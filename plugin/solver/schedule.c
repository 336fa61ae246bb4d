/* Sorts each group's joints and contacts by colour, and cuts the colours into batches. */
#include "solver/kernels.h"

/* A key is a group, a colour and a kind. Items of one kind need the same rows, and so go side by side. */
enum { KIND_BITS = 2, LEAST_SHARED_WORK = 1500 };

static uint64_t item_key(uint32_t group, uint32_t color, uint32_t kind)
{
    return (uint64_t)group << 32U | color << KIND_BITS | kind;
}

static uint32_t group_of(const pt_solver *solver, uint32_t body)
{
    return solver->islands.items[solver->island_of.items[body]].group;
}

static uint32_t joint_kind(uint32_t features)
{
    const uint32_t rows = features & (PT_LINEAR_SETS | PT_ANGULAR_SETS);
    return rows == 0 ? 0 : rows != 1U << PT_ANGULAR_LIMIT ? 3 : features & PT_JOINT_CONE_ROW ? 1 : 2;
}

static bool sort_joints(pt_solver *solver)
{
    pt_keyed_list *list = &solver->sorted[PT_JOINT_ITEMS];
    size_t count = 0;
    for (uint32_t i = 0; i < solver->assemblies.count; ++i) {
        count += solver->assemblies.items[i]->joint_count;
    }
    if (!pt_sort_begin(solver->allocator, list, count)) {
        return false;
    }
    for (uint32_t i = 0; i < solver->assemblies.count; ++i) {
        const pt_assembly *assembly = solver->assemblies.items[i];
        const uint32_t group = group_of(solver, assembly->bodies[0]);
        for (uint32_t k = 0; k < assembly->joint_count; ++k) {
            const pt_assembly_joint *joint = &assembly->joints[k];
            pt_append(list) =
                (pt_keyed){item_key(group, joint->color, joint_kind(joint->item.features)), (uint64_t)i << 32U | k};
        }
    }
    pt_sort(list);
    return true;
}

void pt_order_contacts(const pt_solver *solver, pt_keyed_list *list)
{
    const pt_active_contact *active = solver->collision->active.items;
    const uint32_t *serials = solver->bodies->serials.items;
    for (int pass = 0; pass < 3; ++pass) {
        for (pt_keyed *entry = list->items; entry < list->items + list->count; ++entry) {
            const pt_active_contact *contact = &active[entry->value];
            const pt_contact_record *record = pt_contact_at(solver->collision, contact->contact);
            entry->key = pass == 0   ? record->sub_shape
                         : pass == 1 ? (uint64_t)record->shape[0] << 32U | record->shape[1]
                                     : (uint64_t)serials[contact->body[0]] << 32U | serials[contact->body[1]];
        }
        pt_sort(list);
    }
}

static uint32_t dynamic_body(const pt_solver *solver, const pt_active_contact *contact, int side)
{
    return contact->body[pt_body_is(solver->bodies, contact->body[side], PT_MARK_DYNAMIC) ? side : 1 - side];
}

static pt_keyed contact_entry(const pt_solver *solver, uint32_t index, uint32_t color)
{
    const pt_active_contact *contact = &solver->collision->active.items[index];
    return (pt_keyed){item_key(group_of(solver, dynamic_body(solver, contact, 1)), color, contact->point_count - 1U),
                      index};
}

/* Contacts that found no colour each get the one after their bodies' last. */
static void add_uncolored(pt_solver *solver, pt_keyed_list *list)
{
    const pt_active_contact *active = solver->collision->active.items;
    const pt_keyed_list *extra = &solver->ordering;
    uint32_t *next = solver->scratch.items;
    pt_order_contacts(solver, &solver->ordering);
    for (uint32_t i = 0; i < extra->count; ++i) {
        next[active[extra->items[i].value].body[0]] = next[active[extra->items[i].value].body[1]] = PT_COLORS;
    }
    for (uint32_t i = 0; i < extra->count; ++i) {
        const uint32_t index = (uint32_t)extra->items[i].value;
        const uint32_t a = dynamic_body(solver, &active[index], 0), b = dynamic_body(solver, &active[index], 1);
        const uint32_t color = pt_max_u32(next[a], next[b]);
        next[a] = next[b] = color + 1;
        pt_append(list) = contact_entry(solver, index, color);
    }
}

static bool sort_contacts(pt_solver *solver)
{
    const pt_collision *collision = solver->collision;
    pt_keyed_list *list = &solver->sorted[PT_CONTACT_ITEMS];
    if (!pt_sort_begin(solver->allocator, list, collision->active.count) ||
        !pt_sort_begin(solver->allocator, &solver->ordering, collision->active.count)) {
        return false;
    }
    for (uint32_t i = 0; i < collision->active.count; ++i) {
        if (collision->active.items[i].color < PT_COLORS) {
            pt_append(list) = contact_entry(solver, i, collision->active.items[i].color);
        } else {
            pt_append(&solver->ordering).value = i;
        }
    }
    add_uncolored(solver, list);
    pt_sort(list);
    return true;
}

/* Each use gets a copy of its own, so that no two batches write to one slot. */
static uint32_t copy_body(pt_solver *solver, pt_group *group, uint32_t body, uint32_t neighbour)
{
    if (pt_body_is(solver->bodies, body, PT_MARK_AWAKE)) {
        solver->islands.items[solver->island_of.items[neighbour]].restless = true;
    }
    pt_append(&solver->copies) = body;
    return group->bodies.count + group->copies.count++;
}

pt_item pt_joint_item(pt_solver *solver, pt_group *group, const pt_assembly *assembly, uint32_t index)
{
    pt_item item = assembly->joints[index].item;
    for (int side = 0; side < 2; ++side) {
        item.slot[side] = item.slot[side] & PT_IMMOVABLE
                              ? copy_body(solver, group, item.slot[side] & ~PT_IMMOVABLE, assembly->bodies[0])
                              : item.slot[side] + solver->slot_of.items[assembly->bodies[0]];
    }
    group->joint_features |= item.features;
    return item;
}

/* A child that pushed a parent which its joint cannot pull back would drive the two along, ever faster. */
static bool is_dominated(const pt_solver *solver, uint32_t child, uint32_t parent)
{
    const pt_assembly *assembly = solver->assembly_of.items[child];
    if (!assembly || assembly != solver->assembly_of.items[parent] ||
        !(assembly->features & PT_JOINT_PARENT_DOMINATES)) {
        return false;
    }
    PT_EACH_END (end, &solver->joints->graph, child) {
        if (pt_joint_body(solver->joints, end / 2, 0) == parent &&
            pt_joint_style_of(solver->joints, end / 2)->plan.features & PT_JOINT_PARENT_DOMINATES) {
            return true;
        }
    }
    return false;
}

pt_item pt_contact_item(pt_solver *solver, pt_group *group, const pt_active_contact *contact)
{
    pt_item item = {
        contact->contact, {PT_NONE, PT_NONE}, contact->flags | (uint32_t)contact->point_count << PT_POINT_COUNT_SHIFT};
    for (int side = 0; side < 2; ++side) {
        const uint32_t body = contact->body[side];
        if (pt_body_is(solver->bodies, body, PT_MARK_DYNAMIC)) {
            item.slot[side] = solver->slot_of.items[body];
            item.features |= is_dominated(solver, contact->body[1 - side], body) ? PT_CONTACT_SPARES_A << side : 0;
            if (contact->flags & PT_CONTACT_CONVEYS) {
                solver->islands.items[solver->island_of.items[body]].restless = true;
            }
        } else if (pt_body_is(solver->bodies, body, PT_MARK_AWAKE)) {
            item.slot[side] = copy_body(solver, group, body, contact->body[1 - side]);
        }
    }
    return item;
}

static pt_item item_of(pt_solver *solver, pt_group *group, int kind, uint64_t value)
{
    return kind == PT_JOINT_ITEMS
               ? pt_joint_item(solver, group, solver->assemblies.items[value >> 32U], (uint32_t)value)
               : pt_contact_item(solver, group, &solver->collision->active.items[value]);
}

static bool same_color(const pt_keyed *a, const pt_keyed *b)
{
    return a->key >> KIND_BITS == b->key >> KIND_BITS;
}

/* Idle lanes still cost their loads and stores, so small groups take narrower kernels. */
static uint32_t choose_lanes(const pt_solver *solver, const pt_group *group, pt_keyed *const entries[PT_ITEM_KINDS],
                             const uint32_t counts[PT_ITEM_KINDS])
{
    const pt_runtime *runtime = solver->collision->runtime;
    if (runtime->lanes_forced || group->bodies.count >= 128) {
        return runtime->lanes;
    }
    uint32_t loops = 1, items = group->bodies.count;
    for (int kind = 0; kind < PT_ITEM_KINDS; ++kind) {
        for (uint32_t i = 0; i < counts[kind]; ++i, ++items) {
            loops += i == 0 || !same_color(&entries[kind][i - 1], &entries[kind][i]);
        }
    }
    const uint32_t most = pt_max_u32(counts[PT_JOINT_ITEMS], 2 * items / loops);
    return pt_min_u32(runtime->lanes, most > 8 ? 16 : most > 4 ? 8 : 4);
}

static bool add_batches(pt_solver *solver, pt_group *group, int kind, pt_range items, pt_range *batches)
{
    *batches = (pt_range){solver->batches.count, 0};
    for (uint32_t first = 0; first < items.count; first += group->lanes, ++batches->count) {
        if (!pt_reserve_more(solver->allocator, &solver->batches, 1)) {
            return false;
        }
        pt_batch batch = {.first_item = items.first + first,
                          .item_count = pt_min_u32(items.count - first, group->lanes),
                          .offset = group->size};
        uint32_t most = 0;
        for (uint32_t i = 0; i < batch.item_count; ++i) {
            batch.features |= solver->items.items[batch.first_item + i].features;
            most = pt_max_u32(most, solver->items.items[batch.first_item + i].features);
        }
        if (kind == PT_CONTACT_ITEMS) {
            batch.features = (uint8_t)batch.features | most >> PT_POINT_COUNT_SHIFT << PT_POINT_COUNT_SHIFT;
        }
        group->size += pt_round_up(pt_kernels_for(kind, group->lanes)->batch_size(batch.features), PT_CACHE_LINE);
        pt_append(&solver->batches) = batch;
    }
    return true;
}

/* Measuring a joint's angles costs as much as solving it twice, so it pays to do that for all at once. */
static bool fits_in_rounds(const pt_solver *solver, const pt_keyed *entries, uint32_t count, uint32_t lanes)
{
    uint32_t features = 0;
    for (uint32_t i = 0; i < count && count <= lanes; ++i) {
        features |= solver->assemblies.items[entries[i].value >> 32U]->joints[(uint32_t)entries[i].value].item.features;
    }
    return features & PT_ANGULAR_SETS && !(features & PT_JOINT_BOUNCES);
}

static void mark_rounds(pt_batch *batch, const pt_keyed *entries)
{
    batch->features |= PT_BATCH_ROUNDS;
    for (uint32_t i = 0; i < batch->item_count; ++i) {
        batch->round_ends |= (uint32_t)(i + 1 == batch->item_count || !same_color(&entries[i], &entries[i + 1])) << i;
    }
}

static bool add_colors(pt_solver *solver, pt_group *group, int kind, const pt_keyed *entries, uint32_t count)
{
    group->batches[kind].first = solver->batches.count;
    group->colors[kind].first = solver->colors.count;
    const bool in_rounds = kind == PT_JOINT_ITEMS && fits_in_rounds(solver, entries, count, group->lanes);
    for (uint32_t begin = 0, end = 0; begin < count; begin = end) {
        const uint32_t first_item = solver->items.count;
        for (; end < count && (in_rounds || same_color(&entries[begin], &entries[end])); ++end) {
            const pt_item item = item_of(solver, group, kind, entries[end].value);
            pt_append(&solver->items) = item;
        }
        if (!pt_reserve_more(solver->allocator, &solver->colors, 1) ||
            !add_batches(solver, group, kind, (pt_range){first_item, end - begin}, &pt_append(&solver->colors))) {
            return false;
        }
    }
    if (in_rounds) {
        mark_rounds(&solver->batches.items[group->batches[kind].first], entries);
    }
    group->batches[kind].count = solver->batches.count - group->batches[kind].first;
    group->colors[kind].count = solver->colors.count - group->colors[kind].first;
    return true;
}

/* Takes the group's entries off the front of both lists. */
static bool plan_group(pt_solver *solver, uint32_t index, uint32_t taken[PT_ITEM_KINDS])
{
    pt_group *group = &solver->groups.items[index];
    pt_keyed *entries[PT_ITEM_KINDS];
    uint32_t counts[PT_ITEM_KINDS] = {0};
    for (int kind = 0; kind < PT_ITEM_KINDS; ++kind) {
        const pt_keyed_list *list = &solver->sorted[kind];
        entries[kind] = list->items + taken[kind];
        for (; taken[kind] < list->count && list->items[taken[kind]].key >> 32U == index; ++taken[kind]) {
            ++counts[kind];
        }
    }
    group->work = group->bodies.count + counts[PT_JOINT_ITEMS] + counts[PT_CONTACT_ITEMS];
    group->copies.first = solver->copies.count;
    if (group->direct && !pt_plan_system(solver, group, entries, counts)) {
        return false;
    }
    group->lanes = choose_lanes(solver, group, entries, counts);
    for (int kind = 0; kind < PT_ITEM_KINDS; ++kind) {
        if (!add_colors(solver, group, kind, entries[kind], counts[kind])) {
            return false;
        }
    }
    if (group->direct) {
        pt_system *system = &solver->systems.items[group->system];
        if (!add_batches(solver, group, PT_CONTACT_ITEMS, system->contacts, &group->direct_batches)) {
            return false;
        }
        system->offset = group->size;
        group->size += PT_CHOOSE_WIDE(pt_direct_kernels, group->lanes)->size(group, system);
    }
    group->body_offset = group->size;
    group->size += pt_round_up(pt_body_batch_count(group) * PT_CHOOSE_WIDE(pt_body_kernels, group->lanes)->batch_size,
                               PT_CACHE_LINE);
    group->size += 4 * pt_slot_array_size(group);
    return true;
}

static bool reserve_memory(pt_solver *solver)
{
    const uint32_t threads = solver->collision->runtime->threads;
    uint64_t work = 0;
    for (uint32_t i = 0; i < solver->groups.count; ++i) {
        work += solver->groups.items[i].work;
    }
    size_t most = 0, most_unshared = 0;
    for (pt_group *group = solver->groups.items; group < solver->groups.items + solver->groups.count; ++group) {
        group->shared = threads > 1 && group->work >= LEAST_SHARED_WORK && (uint64_t)group->work * 3 * threads > work;
        most = group->size > most ? group->size : most;
        most_unshared = !group->shared && group->size > most_unshared ? group->size : most_unshared;
    }
    for (uint32_t i = 0; i < (solver->groups.count > 1 ? threads : 1); ++i) {
        if (!pt_reserve(solver->allocator, &solver->workers[i].memory, i == 0 ? most : most_unshared)) {
            return false;
        }
    }
    return true;
}

bool pt_schedule(pt_solver *solver)
{
    solver->copies.count = solver->ends.count = solver->nodes.count = solver->swing_eases.count = solver->items.count =
        0;
    solver->batches.count = solver->colors.count = solver->systems.count = solver->eliminations_used = 0;
    if (!sort_joints(solver) || !sort_contacts(solver)) {
        return false;
    }
    const size_t item_count = (size_t)solver->sorted[PT_JOINT_ITEMS].count + solver->sorted[PT_CONTACT_ITEMS].count;
    if (!pt_reserve(solver->allocator, &solver->items, item_count) ||
        !pt_reserve(solver->allocator, &solver->copies, item_count)) {
        return false;
    }
    uint32_t taken[PT_ITEM_KINDS] = {0};
    for (uint32_t i = 0; i < solver->groups.count; ++i) {
        if (!plan_group(solver, i, taken)) {
            return false;
        }
    }
    return reserve_memory(solver);
}
