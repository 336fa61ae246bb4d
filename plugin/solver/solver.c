#include "solver/kernels.h"

pt_solver *pt_solver_create(pt_collision *collision, pt_joints *joints)
{
    const pt_allocator *allocator = &collision->runtime->allocator;
    pt_solver *solver = pt_allocate(allocator, sizeof *solver);
    pt_solver_worker *workers =
        solver ? pt_allocate_zeroed(allocator, collision->runtime->threads * sizeof *workers) : NULL;
    if (!workers) {
        pt_release(allocator, solver, sizeof *solver);
        return NULL;
    }
    *solver = (pt_solver){.allocator = allocator,
                          .collision = collision,
                          .bodies = collision->bodies,
                          .joints = joints,
                          .stale = true,
                          .workers = workers};
    return solver;
}

void pt_solver_destroy(pt_solver *solver)
{
    if (!solver) {
        return;
    }
    const pt_allocator *allocator = solver->allocator;
    pt_solver_forget_all(solver);
    for (uint32_t i = 0; i < solver->collision->runtime->threads; ++i) {
        pt_free_array(allocator, &solver->workers[i].memory);
    }
    pt_release(allocator, solver->workers, solver->collision->runtime->threads * sizeof *solver->workers);
    for (uint32_t i = 0; i < solver->eliminations.count; ++i) {
        pt_elimination_release(&solver->eliminations.items[i], allocator);
    }
    pt_indices *lists[] = {&solver->parent, &solver->island_of, &solver->slot_of, &solver->scratch, &solver->order,
                           &solver->copies, &solver->nodes,     &solver->found,   &solver->ends};
    for (size_t i = 0; i < PT_COUNT_OF(lists); ++i) {
        pt_free_array(allocator, lists[i]);
    }
    pt_free_array(allocator, &solver->assembly_of);
    pt_free_array(allocator, &solver->assemblies);
    pt_free_array(allocator, &solver->islands);
    pt_free_array(allocator, &solver->groups);
    pt_free_array(allocator, &solver->items);
    pt_free_array(allocator, &solver->batches);
    pt_free_array(allocator, &solver->colors);
    pt_free_array(allocator, &solver->systems);
    pt_free_array(allocator, &solver->swing_eases);
    pt_free_array(allocator, &solver->eliminations);
    pt_free_array(allocator, &solver->sorted[PT_JOINT_ITEMS]);
    pt_free_array(allocator, &solver->sorted[PT_CONTACT_ITEMS]);
    pt_free_array(allocator, &solver->ordering);
    pt_eliminator_release(&solver->eliminator, allocator);
    pt_release(allocator, solver, sizeof *solver);
}

void pt_solver_choose_path(pt_solver *solver, pt_path_choice choice)
{
    solver->path = choice;
    solver->stale = true;
}

void pt_solver_forget_all(pt_solver *solver)
{
    solver->stale = true;
    ++solver->edit_count;
    for (uint32_t body = 0; body < solver->assembly_of.count; ++body) {
        pt_solver_forget(solver, body);
    }
}

const pt_solver_report *pt_solver_last_report(const pt_solver *solver)
{
    return &solver->report;
}

static bool plan(pt_solver *solver)
{
    solver->stale |= solver->bodies->awake_changed || solver->collision->active_changed;
    solver->bodies->awake_changed = solver->collision->active_changed = false;
    for (uint32_t i = 0; i < solver->assemblies.count && !solver->stale; ++i) {
        solver->stale =
            solver->assemblies.items[i]->needs_direct != pt_assembly_needs_direct(solver, solver->assemblies.items[i]);
    }
    if (solver->stale) {
        solver->report = (pt_solver_report){0};
        if (!pt_find_islands(solver) || !pt_schedule(solver)) {
            return false;
        }
        solver->report.island_count = solver->islands.count;
        solver->stale = false;
    }
    return true;
}

typedef struct pass {
    const pt_solver *solver;
    float dt;
    bool kinematic;
} pass;

static void solve_unshared(void *data, uint32_t begin, uint32_t end, uint32_t worker)
{
    const pass *now = data;
    for (const pt_group *group = now->solver->groups.items + begin; begin < end; ++begin, ++group) {
        if (!group->shared && group->kinematic == now->kinematic) {
            pt_solve_group(now->solver, group, &now->solver->workers[worker], NULL, now->dt);
        }
    }
}

bool pt_solver_step(pt_solver *solver, pt_team *team, float dt)
{
    if (!plan(solver)) {
        return false;
    }
    bool any_kinematic = false;
    for (const pt_group *group = solver->groups.items; group < solver->groups.items + solver->groups.count; ++group) {
        any_kinematic |= group->kinematic;
        if (group->shared) {
            pt_solve_group(solver, group, solver->workers, team, dt);
        }
    }
    for (int kinematic = 0; kinematic <= any_kinematic; ++kinematic) {
        pt_team_for(team, solver->groups.count, 1, solve_unshared, &(pass){solver, dt, kinematic});
    }
    solver->report.direct_solve_count = solver->report.broken_count = 0;
    for (pt_solver_worker *worker = solver->workers; worker < solver->workers + solver->collision->runtime->threads;
         ++worker) {
        solver->report.direct_solve_count += worker->direct_solve_count;
        solver->report.broken_count += worker->broken_count;
        worker->direct_solve_count = worker->broken_count = 0;
    }
    return true;
}
