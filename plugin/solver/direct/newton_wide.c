/* The direct path's stages. See system.h for the equations. */
#include "solver/direct/contacts_wide.h"
#include "solver/direct/joints_wide.h"
#include "solver/direct/nodes_wide.h"

/* Rows may change their minds freely for the first solves of a substep. If the rest do not converge
 * either, the step is taken again in shorter substeps. */
enum { FREE_SOLVES = 5, MOST_SOLVES = 8 };
/* A taut chain between heavy bodies closes only a little with each solve. */
enum { MOST_MENDS = 64 };

/* In radians: the most that one solve changes a substep's turn by, and the most turn that is trusted. */
#define TRUSTED_CHANGE 0.3F
#define TRUSTED_TURN 1.5F

/* Hands out consecutive pieces of a block; from NULL, it only measures. */
static void *carve(char *base, size_t *used, size_t count, size_t size)
{
    const size_t offset = *used;
    *used += pt_round_up(count * size, PT_CACHE_LINE);
    return base ? base + offset : NULL;
}

static size_t lay_out(pt_direct *direct, char *base, const pt_group *group, const pt_system *system)
{
    const size_t nodes = (size_t)pt_node_batch_count(system) * PT_LANES,
                 joints = (size_t)pt_joint_batch_count(system) * PT_LANES;
    size_t used = pt_round_up(sizeof *direct, PT_CACHE_LINE);
    pt_slot_row **by_node[] = {&direct->velocities,  &direct->unconstrained, &direct->previous, &direct->kicks,
                               &direct->trial_poses, &direct->drifts,        &direct->changes};
    for (size_t i = 0; i < PT_COUNT_OF(by_node); ++i) {
        *by_node[i] = carve(base, &used, nodes, sizeof(pt_slot_row));
    }
    direct->diagonals = carve(base, &used, nodes, sizeof *direct->diagonals);
    direct->links = carve(base, &used, system->joints.count + system->contacts.count, sizeof *direct->links);
    direct->pins = carve(base, &used, joints, sizeof *direct->pins);
    direct->pin_equations = carve(base, &used, joints, sizeof *direct->pin_equations);
    direct->rows = carve(base, &used, system->row_count, sizeof *direct->rows);
    direct->equations = carve(base, &used, system->row_count, sizeof *direct->equations);
    direct->blocks = carve(base, &used, system->elimination.block_count + 1, 6 * PT_MATRIX_ROW_SIZE);
    direct->solution = carve(base, &used, system->nodes.count + 1, PT_MATRIX_ROW_SIZE);
    direct->node_batches = carve(base, &used, nodes / PT_LANES, sizeof(wnode_batch));
    direct->joint_batches = carve(base, &used, joints / PT_LANES, sizeof(wdirect_joints));
    direct->moves = carve(base, &used, (size_t)pt_body_batch_count(group) * PT_LANES, sizeof *direct->moves);
    return used;
}

static size_t size(const pt_group *group, const pt_system *system)
{
    pt_direct direct;
    return lay_out(&direct, NULL, group, system);
}

static pt_direct *direct_of(const pt_run *run)
{
    return (pt_direct *)(run->memory + run->solver->systems.items[run->group->system].offset);
}

static const uint32_t *slots_of(const pt_direct *direct, const pt_run *run)
{
    return run->solver->nodes.items + direct->system->nodes.first;
}

static size_t node_rows_size(const pt_direct *direct)
{
    return (size_t)pt_node_batch_count(direct->system) * PT_LANES * sizeof(pt_slot_row);
}

static uint32_t contact_features(const pt_direct *direct, const pt_run *run, uint32_t contact)
{
    return run->solver->items.items[direct->system->contacts.first + contact].features;
}

static void linearise(pt_direct *direct)
{
    memset(direct->drifts, 0, node_rows_size(direct));
    w_linearise_pins(direct);
    if (direct->mode != PT_DIRECT_BOUNCING) {
        pt_rows_linearise(direct);
    }
    w_linearise_nodes(direct);
}

static bool joints_are_misplaced(const pt_direct *direct)
{
    return w_pins_are_misplaced(direct) || pt_rows_are_misplaced(direct, false);
}

/* Standing still then satisfies every row, so that the rows can only take energy out. One joint out of
 * place excuses all: the rest could not close without it. */
static void excuse(pt_direct *direct)
{
    const bool misplaced = joints_are_misplaced(direct);
    w_excuse_pins(direct, misplaced ? 0 : PT_UNBOUNDED);
    pt_rows_excuse(direct, misplaced, 0, 0);
}

static void prepare(pt_run *run)
{
    const pt_system *system = &run->solver->systems.items[run->group->system];
    pt_direct *direct = direct_of(run);
    *direct = (pt_direct){.system = system,
                          .h = run->h,
                          .inverse_h = run->inverse_h,
                          .units_per_metre = run->solver->collision->settings->units_per_metre,
                          .link_count = system->joints.count + system->contacts.count};
    lay_out(direct, (char *)direct, run->group, system);
    memset((char *)direct->solution + system->dynamic_count * PT_MATRIX_ROW_SIZE, 0,
           (system->nodes.count + 1 - system->dynamic_count) * PT_MATRIX_ROW_SIZE);
    w_load_nodes(direct, run);
    pt_direct_link_up(direct, run);
    w_load_joints(direct, run);
    for (uint32_t i = 0; i < system->contacts.count; ++i) {
        pt_add_contact(direct, &direct->links[system->joints.count + i], pt_direct_contact_batch(run, i), i % PT_LANES,
                       contact_features(direct, run, i));
    }
    memcpy(direct->unconstrained, direct->previous, node_rows_size(direct));
    for (uint32_t node = 0; node < system->nodes.count; ++node) {
        direct->trial_poses[node] = run->poses[slots_of(direct, run)[node]];
    }
    w_measure_joints(direct);
    if (system->coupled || system->features & (PT_JOINT_SPRINGS | PT_JOINT_BOUNCES)) {
        w_start_joints(direct);
        w_linearise_pins(direct);
        pt_direct_measure_rows(direct, run);
    }
    if (system->coupled) {
        pt_direct_first_kicks(direct, run);
    }
}

/* Iterative contacts must feel the support that the matrix is about to give. */
static void warm_start(pt_run *run)
{
    const pt_direct *direct = direct_of(run);
    for (uint32_t node = 0; direct->system->coupled && node < direct->system->dynamic_count; ++node) {
        pt_row_add_scaled(&run->velocities[slots_of(direct, run)[node]], &direct->kicks[node], 1);
    }
}

static void start(pt_direct *direct, const pt_run *run)
{
    w_start_nodes(direct, run);
    w_start_joints(direct);
    pt_rows_start(direct);
}

/* Gives whether the trial turns are small enough to trust. */
static bool measure(const pt_direct *direct)
{
    const float turn_squared = w_try_poses(direct, direct->h);
    w_measure_joints(direct);
    return turn_squared <= TRUSTED_TURN * TRUSTED_TURN;
}

static void solve_once(pt_direct *direct, const pt_run *run)
{
    const uint32_t count = direct->system->dynamic_count;
    linearise(direct);
    PT_CHOOSE_WIDE(pt_matrix_kernel, run->solver->collision->runtime->lanes)->solve(direct);
    ++run->worker->direct_solve_count;
    for (uint32_t node = 0; node < count; ++node) {
        pt_row_add_scaled(&direct->velocities[node], &direct->changes[node], 1);
    }
}

/* Keeps at most `share` of the last change, and no more than turns any body by `turn`. Gives whether it kept all. */
static bool restrain(const pt_direct *direct, float share, float turn)
{
    float most = 0;
    for (uint32_t node = 0; node < direct->system->dynamic_count; ++node) {
        most = pt_max(most, glms_vec3_norm2(pt_vec3_load(direct->changes[node].field + 4)));
    }
    share = pt_min(share, turn / pt_max(direct->h * sqrtf(most), turn));
    for (uint32_t node = 0; share < 1 && node < direct->system->dynamic_count; ++node) {
        pt_row_add_scaled(&direct->velocities[node], &direct->changes[node], share - 1);
    }
    return share == 1;
}

static void drop_impulses(const pt_direct *direct)
{
    for (uint32_t i = 0; i < direct->system->joints.count; ++i) {
        direct->pins[i].impulse = PT_VEC3_ZERO;
    }
    for (uint32_t i = 0; i < direct->row_count; ++i) {
        direct->rows[i].impulse = 0;
    }
}

static bool iterate(pt_direct *direct, const pt_run *run)
{
    double violation = 0;
    measure(direct);
    pt_rows_review(direct, PT_REVIEW_FIRST, &violation);
    for (int solves = 1; solves <= MOST_SOLVES; ++solves) {
        const bool early = solves < FREE_SOLVES;
        solve_once(direct, run);
        const bool whole = restrain(direct, pt_rows_trusted_share(direct), solves == 1 ? PT_UNBOUNDED : TRUSTED_CHANGE);
        const bool right = pt_rows_take(direct, early);
        const bool trusted = measure(direct);
        const bool rows_hold = pt_rows_review(direct, early ? PT_REVIEW_ALL : PT_REVIEW_JOINTS, &violation);
        if (whole && rows_hold && w_pins_hold(direct) && (right || solves == MOST_SOLVES)) {
            return trusted;
        }
    }
    return false;
}

/* The last resort: the bodies move no faster than their energy allows, what that opens is mended, and
 * impulses that led nowhere are not kept. */
static void salvage(pt_direct *direct)
{
    const double gain = w_account_nodes(direct, direct->drifts);
    if (!isfinite(gain)) {
        memcpy(direct->velocities, direct->previous, node_rows_size(direct));
    } else if (gain > 0) {
        pt_direct_drain(direct, direct->drifts, gain);
    }
    measure(direct);
    double violation = 0;
    pt_rows_review(direct, PT_REVIEW_JOINTS, &violation);
    drop_impulses(direct);
}

static void commit(pt_direct *direct)
{
    /* An impact's rigid impulses would throw a ragdoll apart as the iterative path's warm start. */
    const bool keep = direct->mode == PT_DIRECT_MOVING && !direct->system->loose;
    for (pt_pin *pin = direct->pins; pin < direct->pins + direct->system->joints.count; ++pin) {
        pin->total = glms_vec3_add(pin->total, pin->impulse);
        pin->kept_impulse = keep ? pin->impulse : pin->kept_impulse;
    }
    pt_rows_commit(direct, keep);
}

static void publish(const pt_direct *direct, const pt_run *run, pt_slot_row *by_slot)
{
    for (uint32_t node = 0; node < direct->system->dynamic_count; ++node) {
        by_slot[slots_of(direct, run)[node]] = direct->velocities[node];
    }
}

static bool solve(pt_run *run, bool may_fail)
{
    pt_direct *direct = direct_of(run);
    const pt_system *system = direct->system;
    for (uint32_t node = 0; node < system->nodes.count; ++node) {
        direct->unconstrained[node] = run->velocities[slots_of(direct, run)[node]];
        if (system->coupled) {
            pt_row_add_scaled(&direct->unconstrained[node], &direct->kicks[node], -1);
        }
    }
    memcpy(direct->velocities, direct->previous, node_rows_size(direct));
    excuse(direct);
    start(direct, run);
    if (!iterate(direct, run)) {
        if (may_fail) {
            return false;
        }
        salvage(direct);
    }
    commit(direct);
    publish(direct, run, run->velocities);
    return true;
}

static void settle(pt_run *run)
{
    pt_direct *direct = direct_of(run);
    for (uint32_t node = 0; direct->system->coupled && node < direct->system->dynamic_count; ++node) {
        direct->kicks[node] = direct->velocities[node];
        pt_row_add_scaled(&direct->kicks[node], &direct->unconstrained[node], -1);
    }
    const double gain = w_account_nodes(direct, direct->drifts);
    const double excess = gain > 0 && direct->driven ? gain - pt_direct_work(direct) : gain;
    if (excess > 0) {
        pt_direct_drain(direct, direct->drifts, excess);
        publish(direct, run, run->velocities);
    }
    memcpy(direct->previous, direct->velocities, node_rows_size(direct));
}

static void enter_mode(pt_direct *direct, pt_direct_mode mode)
{
    direct->mode = mode;
    drop_impulses(direct);
}

static double total_violation(pt_direct *direct, pt_review review, bool *converged)
{
    measure(direct);
    double violation = w_pin_violation(direct);
    *converged = pt_rows_review(direct, review, &violation) && w_pins_hold(direct);
    return violation;
}

/* Only moves that lessen the violation are kept, so a loop that cannot close comes to rest. */
static bool find_moves(pt_direct *direct, const pt_run *run, pt_slot_row *best)
{
    bool converged = false, improved = false, moved = false;
    double least = total_violation(direct, PT_REVIEW_FIRST, &converged);
    memcpy(best, direct->velocities, node_rows_size(direct));
    for (int tries = 0, setbacks = 0; tries < MOST_MENDS && setbacks < MOST_SOLVES && !(converged && improved);
         ++tries) {
        if (improved || tries == 0) {
            solve_once(direct, run);
            restrain(direct, 1, TRUSTED_CHANGE);
            pt_rows_take(direct, true);
        } else {
            for (uint32_t node = 0; node < direct->system->dynamic_count; ++node) {
                pt_row_add_scaled(&direct->velocities[node], &direct->velocities[node], -0.5F);
                pt_row_add_scaled(&direct->velocities[node], &best[node], 0.5F);
            }
        }
        const double violation = total_violation(direct, PT_REVIEW_ALL, &converged);
        improved = violation < 0.999 * least;
        setbacks = improved ? 0 : setbacks + 1;
        if (improved) {
            least = violation;
            moved = true;
            memcpy(best, direct->velocities, node_rows_size(direct));
        }
    }
    if (!improved) {
        memcpy(direct->velocities, best, node_rows_size(direct));
        total_violation(direct, PT_REVIEW_ALL, &converged);
    }
    return moved;
}

static pt_slot_row *mend(pt_run *run)
{
    pt_direct *direct = direct_of(run);
    const bool misplaced = joints_are_misplaced(direct);
    if (!misplaced && !pt_rows_are_misplaced(direct, true)) {
        return NULL;
    }
    enter_mode(direct, PT_DIRECT_MENDING);
    w_excuse_pins(direct, run->push_speed * run->dt);
    pt_rows_excuse(direct, true, run->push_speed * run->dt, PT_PUSH_SPIN * run->dt);
    memset(direct->velocities, 0, node_rows_size(direct));
    memset(direct->unconstrained, 0, node_rows_size(direct));
    start(direct, run);
    if (!find_moves(direct, run, direct->kicks)) {
        return NULL;
    }
    /* Getting out of a contact may take more steps, but must not leave a joint open. */
    for (int tries = 0; tries < MOST_SOLVES && !misplaced && joints_are_misplaced(direct); ++tries) {
        for (uint32_t node = 0; node < direct->system->dynamic_count; ++node) {
            pt_row_add_scaled(&direct->velocities[node], &direct->velocities[node], -0.5F);
        }
        bool converged = false;
        total_violation(direct, PT_REVIEW_ALL, &converged);
    }
    memset(direct->moves, 0, (size_t)pt_body_batch_count(run->group) * PT_LANES * sizeof *direct->moves);
    publish(direct, run, direct->moves);
    return direct->moves;
}

static void bounce(pt_run *run)
{
    pt_direct *direct = direct_of(run);
    if (!direct->bouncy) {
        return;
    }
    memset(direct->velocities, 0, node_rows_size(direct));
    for (uint32_t node = 0; node < direct->system->nodes.count; ++node) {
        direct->velocities[node] = run->velocities[slots_of(direct, run)[node]];
    }
    if (!pt_rows_aim_bounce(direct, run->solver->collision->settings->restitution_threshold)) {
        return;
    }
    enter_mode(direct, PT_DIRECT_BOUNCING);
    memcpy(direct->unconstrained, direct->velocities, node_rows_size(direct));
    w_start_nodes(direct, run);
    w_try_poses(direct, 0);
    solve_once(direct, run);
    w_try_poses(direct, 0);
    pt_rows_take(direct, false);
    commit(direct);
    publish(direct, run, run->velocities);
}

static void weigh(pt_run *run)
{
    pt_direct_weigh_joints(direct_of(run), run);
}

static void store(pt_run *run)
{
    const pt_direct *direct = direct_of(run);
    w_note_gaps_and_twists(direct);
    pt_direct_store_joints(direct, run);
    for (uint32_t i = 0; i < direct->system->contacts.count; ++i) {
        pt_return_contact(direct, &direct->links[direct->system->joints.count + i], pt_direct_contact_batch(run, i),
                          i % PT_LANES, contact_features(direct, run, i));
    }
}

const pt_direct_kernels PT_WIDE(pt_direct_kernels) = {size, prepare, warm_start, solve, settle,
                                                      mend, bounce,  weigh,      store};
