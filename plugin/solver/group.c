/* One step of one group. Nothing is stored until the end, so a step can be taken again: without a
 * joint that turned out to break, or in shorter substeps. */
#include "solver/kernels.h"

enum { SUBSTEPS = 4, MOST_SUBSTEPS = 128, BATCH_GRAIN = 8 };

/* A system that is large enough for it to pay halves its substeps while its bodies turn, by root mean
 * square, less than this in a step. */
#define SLOW_TURN 0.08F
enum { FEWEST_JOINTS_TO_SPARE = 4 };

/* Bodies and items times substeps: past this, an island is not worth a retake for one failed solve. */
enum { MOST_RETAKEN_WORK = 20000 };

/* The iterative path's springs, for substeps of this rate or faster. Stiffer ones make heaps tremble. */
#define FULL_SUBSTEP_RATE 240.0F
#define JOINT_HERTZ 75.0F
#define JOINT_DAMPING_RATIO 4.0F
#define CONTACT_HERTZ 35.0F
#define CONTACT_DAMPING_RATIO 12.0F
#define PUSH_METRES_PER_SECOND 3.0F

typedef struct stepper {
    pt_run run;
    pt_team *team;
    const pt_body_kernels *bodies;
    const pt_item_kernels *items[PT_ITEM_KINDS];
    const pt_direct_kernels *direct;
} stepper;

static pt_softness softness(float hertz, float damping_ratio, float h)
{
    const float omega = 2 * PT_PI * hertz, sum = 2 * damping_ratio + h * omega;
    return (pt_softness){omega / sum, h * omega * sum / (1 + h * omega * sum)};
}

static void set_substeps(pt_run *run, uint32_t substeps)
{
    run->h = run->dt / (float)substeps;
    run->inverse_h = (float)substeps / run->dt;
    /* A spring needs some substeps to each period. */
    const float share = pt_min(1, run->inverse_h / FULL_SUBSTEP_RATE);
    run->joint = softness(share * JOINT_HERTZ, JOINT_DAMPING_RATIO, run->h);
    run->contact = softness(share * CONTACT_HERTZ, CONTACT_DAMPING_RATIO, run->h);
    run->ground = softness(2 * share * CONTACT_HERTZ, 0.5F * CONTACT_DAMPING_RATIO, run->h);
}

static void each_body(stepper *step, pt_loop_body *kernel)
{
    pt_team_for(step->team, pt_body_batch_count(step->run.group), BATCH_GRAIN, kernel, &step->run);
}

static void each_batch(stepper *step, pt_range batches, pt_loop_body *kernel)
{
    if (batches.count) {
        step->run.batches = step->run.solver->batches.items + batches.first;
        pt_team_for(step->team, batches.count, BATCH_GRAIN, kernel, &step->run);
    }
}

/* Batches lie in order of colour, so one thread can simply take them all in turn. */
static void each_color(stepper *step, int kind, pt_loop_body *kernel)
{
    const pt_group *group = step->run.group;
    if (!step->team) {
        each_batch(step, group->batches[kind], kernel);
        return;
    }
    for (uint32_t i = 0; i < group->colors[kind].count; ++i) {
        each_batch(step, step->run.solver->colors.items[group->colors[kind].first + i], kernel);
    }
}

static void mend(stepper *step)
{
    pt_slot_row *velocities = step->run.velocities, *moves = step->direct->mend(&step->run);
    if (moves) {
        step->run.velocities = moves;
        each_body(step, step->bodies->advance);
        step->run.velocities = velocities;
    }
}

/* Contacts come after joints, so that a motor cannot push a body through the floor. */
static bool substep(stepper *step, bool may_fail)
{
    each_body(step, step->bodies->accelerate);
    if (step->direct) {
        step->direct->warm_start(&step->run);
    }
    for (int kind = 0; kind < PT_ITEM_KINDS; ++kind) {
        each_color(step, kind, step->items[kind]->warm_start);
    }
    for (int kind = 0; kind < PT_ITEM_KINDS; ++kind) {
        each_color(step, kind, step->items[kind]->solve);
    }
    if (step->direct && !step->direct->solve(&step->run, may_fail)) {
        return false;
    }
    each_body(step, step->bodies->advance);
    if (step->direct) {
        step->direct->settle(&step->run);
    }
    if (step->direct && step->run.last_substep) {
        mend(step);
    }
    for (int kind = 0; kind < PT_ITEM_KINDS; ++kind) {
        each_color(step, kind, step->items[kind]->relax);
    }
    return true;
}

static bool try_substeps(stepper *step, uint32_t substeps, bool after_breaks)
{
    pt_run *run = &step->run;
    set_substeps(run, substeps);
    run->last_substep = false;
    each_body(step, step->bodies->load);
    if (after_breaks) {
        pt_push_through_broken(run);
    }
    for (int kind = 0; kind < PT_ITEM_KINDS; ++kind) {
        each_batch(step, run->group->batches[kind], step->items[kind]->prepare);
    }
    if (step->direct) {
        each_batch(step, run->group->direct_batches, step->items[PT_CONTACT_ITEMS]->prepare);
        step->direct->prepare(run);
    }
    for (uint32_t i = 0; i < substeps; ++i) {
        run->last_substep = i + 1 == substeps;
        if (!substep(step, substeps < MOST_SUBSTEPS && substeps * run->group->work < MOST_RETAKEN_WORK)) {
            return false;
        }
    }
    for (int kind = 0; kind < PT_ITEM_KINDS && atomic_load_explicit(&run->bouncy, memory_order_relaxed); ++kind) {
        each_color(step, kind, step->items[kind]->bounce);
    }
    if (step->direct) {
        step->direct->bounce(run);
    }
    return true;
}

/* The direct path is as tight with any number of substeps; more only keep more energy, which
 * matters when bodies turn fast. Contacts, springs and free fall need the usual number. */
static uint32_t first_substeps(const pt_run *run)
{
    const pt_group *group = run->group;
    const pt_system *system = group->direct ? &run->solver->systems.items[group->system] : NULL;
    if (!system || !system->anchored || system->coupled || system->contacts.count ||
        system->features & (PT_JOINT_SPRINGS | 1U << PT_LINEAR_LIMIT)) {
        return SUBSTEPS;
    }
    float spins = 0;
    for (uint32_t node = 0; node < system->dynamic_count; ++node) {
        const uint32_t body = pt_body_in_slot(run->solver, group, run->solver->nodes.items[system->nodes.first + node]);
        spins += glms_vec3_norm2(run->solver->bodies->motions.items[body].angular_velocity);
    }
    const bool slow = spins * run->dt * run->dt < SLOW_TURN * SLOW_TURN * (float)system->dynamic_count;
    return slow && system->joints.count >= FEWEST_JOINTS_TO_SPARE ? SUBSTEPS / 2 : SUBSTEPS;
}

/* Gives whether a joint was overloaded. */
static bool simulate(stepper *step, bool after_breaks)
{
    pt_run *run = &step->run;
    for (uint32_t substeps = first_substeps(run); !try_substeps(step, substeps, after_breaks);) {
        substeps *= 2;
    }
    if (!(run->group->joint_features & PT_JOINT_BREAKS)) {
        return false;
    }
    each_batch(step, run->group->batches[PT_JOINT_ITEMS], step->items[PT_JOINT_ITEMS]->weigh);
    if (step->direct) {
        step->direct->weigh(run);
    }
    return atomic_exchange(&run->overloaded, false);
}

void pt_solve_group(const pt_solver *solver, const pt_group *group, pt_solver_worker *worker, pt_team *team, float dt)
{
    const size_t array_size = pt_slot_array_size(group);
    char *arrays = worker->memory.items + group->size - 4 * array_size;
    stepper step = {
        .run = {.solver = solver,
                .group = group,
                .worker = worker,
                .dt = dt,
                .push_speed = PUSH_METRES_PER_SECOND * solver->collision->settings->units_per_metre,
                .velocities = (pt_slot_row *)arrays,
                .shifts = (pt_slot_row *)(arrays + array_size),
                .poses = (pt_slot_row *)(arrays + 2 * array_size),
                .inertias = (pt_slot_row *)(arrays + 3 * array_size),
                .memory = worker->memory.items,
                .first_still_slot = pt_body_batch_count(group) * group->lanes},
        .team = team,
        .bodies = PT_CHOOSE_WIDE(pt_body_kernels, group->lanes),
        .items = {pt_kernels_for(PT_JOINT_ITEMS, group->lanes), pt_kernels_for(PT_CONTACT_ITEMS, group->lanes)},
        .direct = group->direct ? PT_CHOOSE_WIDE(pt_direct_kernels, group->lanes) : NULL,
    };
    /* The weakest link goes first and may relieve the others; two retakes bound the step's cost. */
    for (int retakes = 0; simulate(&step, retakes > 0); ++retakes) {
        pt_break_overloaded(&step.run, retakes == 0);
        if (retakes == 2) {
            break;
        }
    }
    for (int kind = 0; kind < PT_ITEM_KINDS; ++kind) {
        each_batch(&step, group->batches[kind], step.items[kind]->store);
    }
    if (step.direct) {
        step.direct->store(&step.run);
        each_batch(&step, group->direct_batches, step.items[PT_CONTACT_ITEMS]->store);
    }
    each_body(&step, step.bodies->store);
}
