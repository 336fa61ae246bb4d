/* Between the joints' records and the direct path's links and rows. */
#include "solver/direct/system.h"

#include <string.h>

/* How much stiffer than its lighter body's mass a joint is, and at least than the whole system's. */
#define HARDNESS_PER_LIGHT_MASS 1e7F
#define HARDNESS_PER_TOTAL_MASS 1e4F
/* Redundant rows disagree by rounding, and hardness turns that into forces that could break a joint. */
#define LOOP_HARDNESS_PER_TOTAL_MASS 2e3F
/* Contacts are many and redundant; softer rows share their load out smoothly. */
#define CONTACT_HARDNESS_PER_TOTAL_MASS 1e3F
/* Rigid friction would wedge against rigid joints. Each solve adds to its last impulse, so it still does not creep. */
#define GRIP_PER_TOTAL_MASS 10.0F

static const pt_item *item_of(const pt_direct *direct, const pt_run *run, uint32_t link)
{
    return &run->solver->items.items[direct->system->joints.first + link];
}

static const float *inertia_of(const pt_direct *direct, const pt_run *run, uint32_t node)
{
    return run->inertias[run->solver->nodes.items[direct->system->nodes.first + node]].field;
}

static const pt_dynamics *dynamics_of(const pt_direct *direct, const pt_run *run, uint32_t node)
{
    const uint32_t slot = run->solver->nodes.items[direct->system->nodes.first + node];
    return &run->solver->bodies->dynamics.items[pt_body_in_slot(run->solver, run->group, slot)];
}

static float joint_hardness(const pt_direct *direct, const pt_direct_link *link)
{
    if (direct->system->looped) {
        return LOOP_HARDNESS_PER_TOTAL_MASS * direct->total_mass;
    }
    return pt_max(HARDNESS_PER_LIGHT_MASS * link->light_mass, HARDNESS_PER_TOTAL_MASS * direct->total_mass);
}

pt_direct_row *pt_direct_add_row(pt_direct *direct, pt_direct_link *link, pt_row_plan plan)
{
    pt_direct_row *row = &direct->rows[direct->row_count++];
    link->first_row = link->row_count++ ? link->first_row : direct->row_count - 1;
    const float per_mass = plan.flags & PT_ROW_FRICTION ? GRIP_PER_TOTAL_MASS : CONTACT_HARDNESS_PER_TOTAL_MASS;
    const float hardness = plan.flags & PT_ROW_CONTACT ? per_mass * direct->total_mass : joint_hardness(direct, link);
    *row = (pt_direct_row){
        .plan = plan, .hardness = hardness * (plan.flags & PT_ROW_ANGULAR ? link->arm_length * link->arm_length : 1)};
    return row;
}

static void add_set(pt_direct *direct, pt_direct_link *link, const pt_joints *joints, uint32_t joint, uint32_t set)
{
    const pt_row_plan *plans = pt_joint_style_of(joints, joint)->plan.rows[set];
    pt_direct_row *sharing = NULL;
    for (uint32_t i = 0; i < 3; ++i) {
        pt_row_plan plan = plans[i];
        if (!(plan.flags & PT_ROW_USED)) {
            continue;
        }
        plan.flags |= (1U << set & PT_ANGULAR_SETS ? PT_ROW_ANGULAR : 0) |
                      (set == PT_LINEAR_FRICTION || set == PT_ANGULAR_FRICTION ? PT_ROW_FRICTION : 0);
        pt_direct_row *row = pt_direct_add_row(direct, link, plan);
        row->source = (uint8_t)(3 * set + i);
        row->impulse = direct->h * pt_joint_set_forces(joints, joint, set)[i];
        if (plan.cap < PT_UNBOUNDED) {
            sharing = sharing && plan.flags & sharing->plan.flags & PT_ROW_SHARES_CAP ? sharing : row;
            ++sharing->bundle_size;
        }
        direct->bouncy |= plan.restitution > 0;
        direct->driven |= (plan.flags & PT_ROW_SPRING) != 0;
    }
}

static void add_joint(pt_direct *direct, const pt_run *run, uint32_t index)
{
    const pt_joints *joints = run->solver->joints;
    const pt_item *item = item_of(direct, run, index);
    const pt_joint_record *record = &joints->records.items[item->record];
    pt_direct_link *link = &direct->links[index];
    const uint32_t features = pt_joint_takes_part(joints, item) ? item->features : 0;
    link->pinned = features & PT_JOINT_PINNED;
    link->scaled = features & PT_JOINT_SCALES_MASS;
    direct->driven |= link->scaled;
    direct->pins[index] = (pt_pin){.impulse = glms_vec3_scale(record->pin_force, link->pinned ? direct->h : 0),
                                   .hardness = joint_hardness(direct, link)};
    for (uint32_t set = 0; features & (PT_LINEAR_SETS | PT_ANGULAR_SETS) && set < PT_ROW_SETS; ++set) {
        if (features >> set & 1U) {
            add_set(direct, link, joints, item->record, set);
        }
    }
}

/* Each node's mass and radius of gyration go into the first two fields of `sizes`. */
static void find_sizes(pt_direct *direct, const pt_run *run, pt_slot_row *sizes)
{
    const pt_system *system = direct->system;
    direct->total_mass = 0;
    for (uint32_t node = 0; node < system->dynamic_count; ++node) {
        const pt_dynamics *dynamics = dynamics_of(direct, run, node);
        const float ease = dynamics->inverse_inertia[0] + dynamics->inverse_inertia[1] + dynamics->inverse_inertia[2];
        sizes[node].field[0] = dynamics->mass;
        sizes[node].field[1] = direct->system->row_count ? sqrtf(9 * dynamics->inverse_mass / ease) : 0;
        direct->total_mass += dynamics->mass;
    }
    for (uint32_t node = system->dynamic_count; node <= system->nodes.count; ++node) {
        sizes[node].field[0] = FLT_MAX;
        sizes[node].field[1] = 0;
        direct->driven |= pt_row_dot(&direct->previous[node], &direct->previous[node]) > 0;
    }
}

void pt_direct_link_up(pt_direct *direct, const pt_run *run)
{
    const pt_system *system = direct->system;
    const pt_slot_row *sizes = direct->drifts;
    const uint32_t *ends = run->solver->ends.items + system->first_ends,
                   *blocks = system->elimination.link_blocks.items;
    find_sizes(direct, run, direct->drifts);
    for (uint32_t i = 0; i < direct->link_count; ++i, ends += 2) {
        const uint32_t a = pt_min_u32(ends[0], system->nodes.count), b = pt_min_u32(ends[1], system->nodes.count);
        const bool listed = i < system->joints.count || pt_max_u32(a, b) < system->dynamic_count;
        direct->links[i] = (pt_direct_link){.node = {a, b},
                                            .block = listed ? *blocks++ : PT_NONE,
                                            .share = {{1, 1}, {1, 1}},
                                            .light_mass = pt_min(sizes[a].field[0], sizes[b].field[0]),
                                            .arm_length = pt_max(sizes[a].field[1], sizes[b].field[1])};
        if (i < system->joints.count) {
            add_joint(direct, run, i);
        }
    }
}

/* The change of velocity that a unit impulse along a Jacobian gives one side. */
static pt_slot_row answer(const pt_direct *direct, const pt_run *run, const pt_direct_link *link, int side,
                          const pt_slot_row jacobian[2])
{
    pt_slot_row change = {0};
    if (link->node[side] < direct->system->dynamic_count) {
        const float *j = jacobian[side].field;
        pt_push_slot(&change, inertia_of(direct, run, link->node[side]),
                     glms_vec3_scale(pt_vec3_load(j), link->share[side][0]),
                     glms_vec3_scale(pt_vec3_load(j + 4), link->share[side][1]));
    }
    return change;
}

static float coupling(const pt_direct *direct, const pt_run *run, const pt_direct_link *link,
                      const pt_slot_row first[2], const pt_slot_row second[2])
{
    const pt_slot_row a = answer(direct, run, link, 0, second), b = answer(direct, run, link, 1, second);
    return pt_row_dot(&first[0], &a) + pt_row_dot(&first[1], &b);
}

/* The mass that a row moves while its joint's pin and locks hold: their parts are taken out of its Jacobian. */
static float effective_mass(const pt_direct *direct, const pt_run *run, uint32_t index, const pt_direct_row *row)
{
    const pt_direct_link *link = &direct->links[index];
    pt_slot_row jacobians[7][2];
    int locks = 0;
    for (; link->pinned && locks < 3; ++locks) {
        memcpy(jacobians[locks], direct->pin_equations[index][locks].jacobian, sizeof *jacobians);
    }
    for (const pt_direct_row *other = direct->rows + link->first_row, *end = other + link->row_count; other < end;
         ++other) {
        if ((other->plan.flags & (PT_ROW_EQUAL | PT_ROW_SPRING | PT_ROW_FRICTION)) == PT_ROW_EQUAL) {
            memcpy(jacobians[locks++], other->jacobian, sizeof *jacobians);
        }
    }
    memcpy(jacobians[locks], row->jacobian, sizeof *jacobians);
    for (int i = 0; i < locks; ++i) {
        const float ease = coupling(direct, run, link, jacobians[i], jacobians[i]) + 1e-6F / link->light_mass;
        for (int later = i + 1; later <= locks; ++later) {
            const float part = coupling(direct, run, link, jacobians[i], jacobians[later]) / ease;
            pt_row_add_scaled(&jacobians[later][0], &jacobians[i][0], -part);
            pt_row_add_scaled(&jacobians[later][1], &jacobians[i][1], -part);
        }
    }
    const float ease = pt_max(coupling(direct, run, link, jacobians[locks], jacobians[locks]),
                              1e-6F * coupling(direct, run, link, row->jacobian, row->jacobian));
    return ease > 0 ? 1 / ease : 0;
}

void pt_direct_measure_rows(pt_direct *direct, const pt_run *run)
{
    for (uint32_t index = 0; index < direct->system->joints.count; ++index) {
        const pt_direct_link *link = &direct->links[index];
        for (pt_direct_row *row = direct->rows + link->first_row, *end = row + link->row_count; row < end; ++row) {
            if (row->plan.flags & PT_ROW_ACCELERATION) {
                row->effective_mass = effective_mass(direct, run, index, row);
            }
            if (row->plan.restitution > 0) {
                row->arrival_speed = pt_link_speed(link, row->jacobian, direct->previous);
            }
        }
    }
}

static void add_kick(const pt_direct *direct, const pt_run *run, const pt_direct_link *link,
                     const pt_slot_row jacobian[2], float impulse)
{
    for (int side = 0; side < 2 && impulse != 0; ++side) {
        const pt_slot_row change = answer(direct, run, link, side, jacobian);
        pt_row_add_scaled(&direct->kicks[link->node[side]], &change, impulse);
    }
}

void pt_direct_first_kicks(const pt_direct *direct, const pt_run *run)
{
    for (uint32_t index = 0; index < direct->link_count; ++index) {
        const pt_direct_link *link = &direct->links[index];
        for (int i = 0; i < 3 && link->pinned; ++i) {
            add_kick(direct, run, link, direct->pin_equations[index][i].jacobian, direct->pins[index].impulse.raw[i]);
        }
        for (const pt_direct_row *row = direct->rows + link->first_row, *end = row + link->row_count; row < end;
             ++row) {
            add_kick(direct, run, link, row->jacobian, row->impulse);
        }
    }
}

/* Adding zero turns -0 into 0, as the wide stores do. */
PT_INLINE vec3s mean_of(vec3s total, float duration)
{
    return glms_vec3_adds(glms_vec3_scale(total, 1 / duration), 0);
}

PT_INLINE vec3s mean_force(const pt_direct *direct, const pt_run *run, uint32_t index)
{
    return mean_of(glms_vec3_add(direct->pins[index].total, direct->links[index].force_total), run->dt);
}

void pt_direct_weigh_joints(const pt_direct *direct, pt_run *run)
{
    for (uint32_t i = 0; i < direct->system->joints.count; ++i) {
        if (item_of(direct, run, i)->features & PT_JOINT_BREAKS) {
            pt_weigh_joint(run, item_of(direct, run, i)->record, mean_force(direct, run, i),
                           mean_of(direct->links[i].torque_total, run->dt));
        }
    }
}

void pt_direct_store_joints(const pt_direct *direct, const pt_run *run)
{
    const pt_joints *joints = run->solver->joints;
    for (uint32_t i = 0; i < direct->system->joints.count; ++i) {
        const pt_item *item = item_of(direct, run, i);
        const pt_direct_link *link = &direct->links[i];
        if (!pt_joint_takes_part(joints, item)) {
            continue;
        }
        pt_joint_record *record = &joints->records.items[item->record];
        record->pin_force = mean_of(direct->pins[i].kept_impulse, direct->h);
        record->gap = direct->pins[i].gap;
        record->force = mean_force(direct, run, i);
        if (item->features & PT_ANGULAR_SETS) {
            record->torque = mean_of(link->torque_total, run->dt);
            record->twist = direct->pins[i].twist + 0.0F;
        }
        for (const pt_direct_row *row = direct->rows + link->first_row, *end = row + link->row_count; row < end;
             ++row) {
            pt_joint_set_forces(joints, item->record, row->source / 3)[row->source % 3] =
                row->kept_impulse * direct->inverse_h + 0.0F;
        }
    }
}
