/* The direct path's bodies, a lane each: trial poses, and their own blocks of the matrix. */
#ifndef PT_SOLVER_DIRECT_NODES_WIDE_H
#define PT_SOLVER_DIRECT_NODES_WIDE_H

#include "solver/direct/system.h"
#include "solver/slots_wide.h"

/* A locked axis is this much heavier than the whole system, far above any row's hardness. */
#define PT_LOCKED_PER_TOTAL_MASS 1e13F

typedef struct wnode_batch {
    uint32_t at[PT_LANES];
    wsym3 local_inertia, inertia;
    wfloat mass, swing_ease;
    wint flags, dynamic;
    wrow pose;
    wvelocity velocity, unconstrained, previous;
    bool any_locks;
} wnode_batch;

/* The node past the last has a lane too. */
PT_INLINE uint32_t pt_node_batch_count(const pt_system *system)
{
    return system->nodes.count / PT_LANES + 1;
}

#define PT_EACH_NODE_BATCH(batch, first, direct) \
    for (uint32_t first = 0, end_ = pt_node_batch_count((direct)->system) * PT_LANES; first < end_; first += PT_LANES) \
        for (wnode_batch *batch = (wnode_batch *)(direct)->node_batches + first / PT_LANES; batch; batch = NULL)

PT_INLINE wvelocity w_load_velocities(const pt_slot_row *rows)
{
    const wrow row = w_load_strided(rows, sizeof *rows);
    return (wvelocity){row.first, row.second};
}

PT_INLINE void w_store_velocities(pt_slot_row *rows, wvelocity velocity)
{
    w_store_strided(rows, sizeof *rows, w_row(velocity.linear, w_splat(0), velocity.angular, w_splat(0)));
}

static inline void w_load_nodes(const pt_direct *direct, const pt_run *run)
{
    const pt_solver *solver = run->solver;
    const pt_range nodes = direct->system->nodes;
    PT_EACH_NODE_BATCH (batch, first, direct) {
        const void *dynamics[PT_LANES];
        for (uint32_t lane = 0, node = first; lane < PT_LANES; ++lane, ++node) {
            const uint32_t slot = solver->nodes.items[nodes.first + (node < nodes.count ? node : 0)];
            batch->at[lane] = slot * (uint32_t)sizeof(pt_slot_row);
            batch->swing_ease[lane] = node < nodes.count ? solver->swing_eases.items[nodes.first + node] : 0;
            dynamics[lane] =
                &solver->bodies->dynamics
                     .items[node < nodes.count ? pt_body_in_slot(solver, run->group, slot) : PT_WORLD_BODY];
            direct->previous[node] = node < nodes.count ? run->velocities[slot] : (pt_slot_row){0};
            direct->kicks[node] = direct->changes[node] = (pt_slot_row){0};
        }
        const wrow row = w_load_rows(dynamics, 0);
        batch->local_inertia = ws_inverse_any_scale(row.tensor);
        batch->mass = w_inverse(row.field[6]);
        batch->dynamic = row.field[6] > 0;
        batch->flags = (wint)row.field[7];
        batch->any_locks = w_bits(w_has(batch->flags, PT_LOCKS));
    }
}

/* Takes the poses that the bodies now have, and `unconstrained` and `previous` from their rows. */
static inline void w_start_nodes(const pt_direct *direct, const pt_run *run)
{
    PT_EACH_NODE_BATCH (batch, first, direct) {
        batch->pose = w_gather(run->poses, batch->at);
        batch->inertia = ws_sandwich(batch->local_inertia, wm_transpose(wq_matrix(batch->pose.rotation)));
        batch->unconstrained = w_load_velocities(direct->unconstrained + first);
        batch->previous = w_load_velocities(direct->previous + first);
    }
}

/* Gives the greatest turn, squared. */
static inline float w_try_poses(const pt_direct *direct, float h)
{
    wfloat most = w_splat(0);
    PT_EACH_NODE_BATCH (batch, first, direct) {
        wvelocity velocity = w_load_velocities(direct->velocities + first);
        if (batch->any_locks) {
            velocity = (wvelocity){w_unlocked(velocity.linear, batch->flags, PT_LOCK_LINEAR),
                                   w_unlocked(velocity.angular, batch->flags, PT_LOCK_ANGULAR)};
            w_store_velocities(direct->velocities + first, velocity);
        }
        batch->velocity = velocity;
        const wvec3 turn = w3_scale(velocity.angular, w_splat(h));
        w_store_strided(direct->trial_poses + first, sizeof(pt_slot_row),
                        (wrow){.position = w3_add_scaled(batch->pose.position, velocity.linear, w_splat(h)),
                               .position_extra = w_splat(0),
                               .rotation = wq_turn(batch->pose.rotation, turn)});
        most = w_max(most, w_where(batch->dynamic, w3_dot(turn, turn)));
    }
    float greatest = 0;
    for (int lane = 0; lane < PT_LANES; ++lane) {
        greatest = pt_max(greatest, most[lane]);
    }
    return greatest;
}

/* Impulses act through the arms of the substep's start, which keeps energy, moved `theta` of the way
 * to its end as the load grows: at one half, tension cannot feed a zigzag. That share of the
 * stiffness that tension gives goes into the inertia, so that Newton's method sees it. */
static inline void w_linearise_nodes(const pt_direct *direct)
{
    const wfloat zero = w_splat(0);
    PT_EACH_NODE_BATCH (batch, first, direct) {
        const wrow drift = w_load_strided(direct->drifts + first, sizeof(pt_slot_row));
        const wfloat load = direct->h * drift.second_extra;
        const wfloat theta =
            direct->mode == PT_DIRECT_MENDING ? w_splat(1) : w_min(w_splat(0.5F), 0.5F * load * batch->swing_ease);
        const wvec3 linear =
            w3_add_scaled(drift.first, w3_sub(batch->unconstrained.linear, batch->velocity.linear), batch->mass);
        const wvec3 angular =
            w3_add_scaled(ws_mul(batch->inertia, w3_sub(batch->unconstrained.angular, batch->velocity.angular)),
                          drift.second, theta - 1.0F);
        const wfloat heavier = batch->mass + drift.first_extra, stiffer = theta * load;
        const wsym3 i = batch->inertia;
        wvec3 mass = {heavier, heavier, heavier}, moments = {i.xx + stiffer, i.yy + stiffer, i.zz + stiffer};
        if (batch->any_locks) {
            const wfloat locked = w_splat(PT_LOCKED_PER_TOTAL_MASS * direct->total_mass);
            const wvec3 all = {locked, locked, locked};
            mass = w3_add(mass, w3_sub(all, w_unlocked(all, batch->flags, PT_LOCK_LINEAR)));
            moments = w3_add_scaled(moments, w3_sub(all, w_unlocked(all, batch->flags, PT_LOCK_ANGULAR)),
                                    (i.xx + i.yy + i.zz) * w_inverse(batch->mass));
        }
        pt_slot_row *rows = direct->diagonals[first];
        const size_t stride = sizeof *direct->diagonals;
        w_store_strided(rows + 0, stride, w_row((wvec3){mass.x, zero, zero}, linear.x, w3_zero(), zero));
        w_store_strided(rows + 1, stride, w_row((wvec3){zero, mass.y, zero}, linear.y, w3_zero(), zero));
        w_store_strided(rows + 2, stride, w_row((wvec3){zero, zero, mass.z}, linear.z, w3_zero(), zero));
        w_store_strided(rows + 3, stride, w_row(w3_zero(), angular.x, (wvec3){moments.x, i.xy, i.xz}, zero));
        w_store_strided(rows + 4, stride, w_row(w3_zero(), angular.y, (wvec3){i.xy, moments.y, i.yz}, zero));
        w_store_strided(rows + 5, stride, w_row(w3_zero(), angular.z, (wvec3){i.xz, i.yz, moments.z}, zero));
    }
}

/* Fills in each node's account, and gives the sum of their gains: the work of the matrix's impulses at
 * the mean of the velocities before and after. */
static inline double w_account_nodes(const pt_direct *direct, pt_slot_row *accounts)
{
    PT_EACH_NODE_BATCH (batch, first, direct) {
        const wvelocity v = batch->velocity, free = batch->unconstrained, before = batch->previous;
        wrow account = {0};
        account.field[PT_ACCOUNT_GAIN] =
            0.5F * (batch->mass * w3_dot(w3_add(v.linear, before.linear), w3_sub(v.linear, free.linear)) +
                    w3_dot(w3_add(v.angular, before.angular), ws_mul(batch->inertia, w3_sub(v.angular, free.angular))));
        account.field[PT_ACCOUNT_ENERGY] =
            0.5F * (batch->mass * w3_dot(v.linear, v.linear) + w3_dot(v.angular, ws_mul(batch->inertia, v.angular)));
        account.field[PT_ACCOUNT_MASS] = batch->mass;
        w_store_strided(accounts + first, sizeof *accounts, account);
    }
    double gain = 0;
    for (uint32_t node = 0; node < direct->system->dynamic_count; ++node) {
        gain += accounts[node].field[PT_ACCOUNT_GAIN];
    }
    return gain;
}

#endif
