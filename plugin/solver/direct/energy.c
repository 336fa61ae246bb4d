/* The energy guard: rigid rows do no work, so kinetic energy that they seem to add is taken back. */
#include "solver/direct/system.h"

/* A gain that would move the whole system more slowly than this is no reason to stop it. */
#define HARMLESS_METRES_PER_SECOND 0.1

/* The work of one row at the substep's mean velocities: all of it for a spring, and otherwise only
 * what the sides that feel less than their share would have paid. */
static double row_work(const pt_direct *direct, const pt_direct_link *link, const pt_slot_row jacobian[2],
                       float impulse, bool spring)
{
    double work = 0;
    for (int side = 0; side < 2; ++side) {
        const uint32_t node = link->node[side];
        for (int i = 0; i < 7; i += i == 2 ? 2 : 1) {
            const float share = node < direct->system->dynamic_count ? link->share[side][i / 4] : 0;
            const float speed = 0.5F * (direct->velocities[node].field[i] + direct->previous[node].field[i]);
            work += (double)(spring ? share : share - 1) * impulse * jacobian[side].field[i] * speed;
        }
    }
    return work;
}

double pt_direct_work(const pt_direct *direct)
{
    double work = 0;
    for (uint32_t index = 0; index < direct->link_count; ++index) {
        const pt_direct_link *link = &direct->links[index];
        const bool lopsided = link->scaled || link->block == PT_NONE;
        double own = 0;
        for (int i = 0; i < 3 && lopsided && link->pinned; ++i) {
            own += row_work(direct, link, direct->pin_equations[index][i].jacobian, direct->pins[index].impulse.raw[i],
                            false);
        }
        for (const pt_direct_row *row = direct->rows + link->first_row, *end = row + link->row_count; row < end;
             ++row) {
            const bool spring = row->plan.flags & PT_ROW_SPRING || row->target_speed != 0;
            own += lopsided || spring ? row_work(direct, link, row->jacobian, row->impulse, spring) : 0;
        }
        /* Only gains are allowed for: a loss that is reckoned a little too high must not slow the rest. */
        work += own > 0 ? own : 0;
    }
    return work;
}

static bool touches_ground(const pt_direct *direct)
{
    for (uint32_t index = direct->system->joints.count; index < direct->link_count; ++index) {
        if (direct->links[index].block == PT_NONE) {
            return true;
        }
    }
    return false;
}

/* The factor on speeds that takes `excess` out of this kinetic energy. */
static float share_kept(double energy, double excess)
{
    return excess <= 0 ? 1 : energy > excess ? (float)sqrt(1 - excess / energy) : 0;
}

void pt_direct_drain(const pt_direct *direct, const pt_slot_row *accounts, double excess)
{
    const pt_system *system = direct->system;
    double energy = 0, mass = 0, momentum[3] = {0};
    for (uint32_t node = 0; node < system->dynamic_count; ++node) {
        energy += accounts[node].field[PT_ACCOUNT_ENERGY];
        mass += accounts[node].field[PT_ACCOUNT_MASS];
        for (int i = 0; i < 3 && !system->anchored; ++i) {
            momentum[i] += (double)accounts[node].field[PT_ACCOUNT_MASS] * direct->velocities[node].field[i];
        }
    }
    const double drift_energy =
        0.5 * (momentum[0] * momentum[0] + momentum[1] * momentum[1] + momentum[2] * momentum[2]) / mass;
    const float keep = share_kept(energy - drift_energy, excess);
    /* Only the ground can have given momentum that was not paid for. */
    const double speed = HARMLESS_METRES_PER_SECOND * direct->units_per_metre;
    const double left = excess - (energy - drift_energy) - 0.5 * mass * speed * speed;
    const float keep_drift = left > 0 && touches_ground(direct) ? share_kept(drift_energy, left) : 1;
    const pt_slot_row drift = {{(float)(momentum[0] / mass), (float)(momentum[1] / mass), (float)(momentum[2] / mass)}};
    for (uint32_t node = 0; node < system->dynamic_count; ++node) {
        pt_slot_row slowed = {0};
        pt_row_add_scaled(&slowed, &drift, keep_drift - keep);
        pt_row_add_scaled(&slowed, &direct->velocities[node], keep);
        direct->velocities[node] = slowed;
    }
}
