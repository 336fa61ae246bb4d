/* The direct path's joints, a lane each: measured at the trial poses, and turned into equations. */
#ifndef PT_SOLVER_DIRECT_JOINTS_WIDE_H
#define PT_SOLVER_DIRECT_JOINTS_WIDE_H

#include "solver/direct/system.h"
#include "solver/joint_geometry_wide.h"

typedef struct wdirect_joints {
    uint32_t at[2][PT_LANES];
    wanchors anchors;
    wvec3 arm[2], first_arm[2];
    wvec3 gap, excused;
    wfloat arm_length[2];
    wfloat of_inertia[2];
    wfloat load_ease; /* Times an impulse: how far tension outweighs the bodies' inertia. */
    wfloat used_load; /* That, as the last solve had it. */
    wint pinned;
    uint32_t features, count;
    wframes frames;
} wdirect_joints;

PT_INLINE uint32_t pt_joint_batch_count(const pt_system *system)
{
    return (system->joints.count + PT_LANES - 1) / PT_LANES;
}

#define PT_EACH_JOINT_BATCH(batch, first, direct) \
    for (uint32_t first = 0; first < (direct)->system->joints.count; first += PT_LANES) \
        for (wdirect_joints *batch = (wdirect_joints *)(direct)->joint_batches + first / PT_LANES; batch; batch = NULL)

static inline void w_scale_masses(const pt_direct *direct, const pt_run *run, wdirect_joints *batch, uint32_t first,
                                  wint features)
{
    const pt_item *items = run->solver->items.items + direct->system->joints.first + first;
    uint32_t at[2][PT_LANES];
    for (uint32_t i = 0; i < 2 * PT_LANES; ++i) {
        at[i % 2][i / 2] = items[i / 2 < batch->count ? i / 2 : 0].slot[i % 2] * (uint32_t)sizeof(pt_slot_row);
    }
    wfloat of_mass[2];
    w_mass_scales(features, (wrow[]){w_gather(run->inertias, at[0]), w_gather(run->inertias, at[1])}, of_mass,
                  batch->of_inertia);
    for (uint32_t i = 0; i < 2 * batch->count; ++i) {
        direct->links[first + i / 2].share[i % 2][0] = of_mass[i % 2][i / 2];
        direct->links[first + i / 2].share[i % 2][1] = batch->of_inertia[i % 2][i / 2];
    }
}

static inline void w_load_joints(const pt_direct *direct, const pt_run *run)
{
    const pt_system *system = direct->system;
    const float *eases = run->solver->swing_eases.items + system->nodes.first;
    PT_EACH_JOINT_BATCH (batch, first, direct) {
        const pt_item *items = run->solver->items.items + system->joints.first + first;
        wfloat ease[2] = {w_splat(0), w_splat(0)};
        batch->count = pt_min_u32(system->joints.count - first, PT_LANES);
        batch->features = 0;
        for (uint32_t lane = 0; lane < PT_LANES; ++lane) {
            const bool used = lane < batch->count;
            batch->features |= used ? items[lane].features : 0;
            for (int side = 0; side < 2; ++side) {
                const uint32_t node = used ? direct->links[first + lane].node[side] : 0;
                batch->at[side][lane] = node * (uint32_t)sizeof(pt_slot_row);
                ease[side][lane] = eases[node];
            }
            if (!used) {
                direct->pins[first + lane] = (pt_pin){.hardness = 1};
            }
        }
        wjoint_records found;
        w_find_joints(run->solver, items, batch->count, batch->features, &found, &batch->anchors);
        batch->pinned = w_has(found.features, PT_JOINT_PINNED);
        batch->excused = w3_zero();
        for (int side = 0; side < 2; ++side) {
            batch->arm_length[side] = w3_length(batch->anchors.local[side]);
            batch->of_inertia[side] = w_splat(1);
        }
        batch->load_ease = direct->h * w_max(batch->arm_length[0] * ease[0], batch->arm_length[1] * ease[1]);
        if (batch->features & PT_ALL_SETS) {
            w_load_frames(&found, batch->features, &batch->frames);
        }
        if (batch->features & PT_JOINT_SCALES_MASS) {
            w_scale_masses(direct, run, batch, first, found.features);
        }
    }
}

/* How sharply each cone's rim bends where the swing points at it; 0 for a joint with no cone. */
static inline wfloat w_cone_curvature(const wframes *frames, const wrow poses[2])
{
    const wquat parent = wq_mul(poses[0].rotation, frames->local[0]);
    const wswing swing = w_split_swing(wq_mul(wq_conjugate(parent), wq_mul(poses[1].rotation, frames->local[1])));
    wfloat y, z;
    w_past_cone(frames, &swing, &y, &z);
    const wfloat on_z = z * w_inverse(frames->cone_scale[0]), on_y = y * w_inverse(frames->cone_scale[1]);
    const wfloat support = w_sqrt(on_z * on_z + on_y * on_y), scales = frames->cone_scale[0] * frames->cone_scale[1];
    return support * (support * scales) * (support * scales);
}

/* Hands each joint's rows their Jacobians and values. */
static inline void w_deal_rows(const pt_direct *direct, wdirect_joints *batch, uint32_t first, const wrow poses[2])
{
    wmeasure measures[PT_ROW_SETS][3], *places[PT_ROW_SETS][3];
    for (int i = 0; i < 3 * PT_ROW_SETS; ++i) {
        places[i / 3][i % 3] = &measures[i / 3][i % 3];
    }
    wvec3 parent_arm = batch->arm[0];
    w_measure_rows(&batch->frames, batch->features, poses, batch->gap, &parent_arm, places);
    struct {
        pt_slot_row jacobian[2];
    } dealt[3 * PT_ROW_SETS][PT_LANES];
    const wfloat zero = w_splat(0);
    for (uint32_t source = 0; source < 3 * PT_ROW_SETS; ++source) {
        if (batch->features >> source / 3 & 1U) {
            const wvec3 axis = measures[source / 3][source % 3].axis, back = w3_negate(axis);
            const bool angular = 1U << source / 3 & PT_ANGULAR_SETS;
            w_store_strided(&dealt[source]->jacobian[0], sizeof **dealt,
                            angular ? w_row(w3_zero(), zero, back, zero)
                                    : w_row(back, zero, w3_cross(parent_arm, back), zero));
            w_store_strided(&dealt[source]->jacobian[1], sizeof **dealt,
                            angular ? w_row(w3_zero(), zero, axis, zero)
                                    : w_row(axis, zero, w3_cross(batch->arm[1], axis), zero));
        }
    }
    const wfloat parent_reach = w3_length(parent_arm);
    const wfloat curvature = batch->features & PT_JOINT_CONE_ROW ? w_cone_curvature(&batch->frames, poses) : zero;
    for (uint32_t lane = 0; lane < batch->count; ++lane) {
        pt_direct_link *link = &direct->links[first + lane];
        link->arms[0] = parent_reach[lane];
        link->cone_curvature = curvature[lane];
        link->arms[1] = batch->arm_length[1][lane];
        for (pt_direct_row *row = direct->rows + link->first_row, *end = row + link->row_count; row < end; ++row) {
            const wmeasure *measure = &measures[row->source / 3][row->source % 3];
            memcpy(row->jacobian, dealt[row->source][lane].jacobian, sizeof row->jacobian);
            row->value = measure->value[lane];
            row->target_speed = measure->target_speed[lane];
        }
    }
}

static inline void w_measure_joints(const pt_direct *direct)
{
    PT_EACH_JOINT_BATCH (batch, first, direct) {
        const wrow poses[2] = {w_gather(direct->trial_poses, batch->at[0]),
                               w_gather(direct->trial_poses, batch->at[1])};
        batch->gap = w_measure_gap(&batch->anchors, poses, batch->arm);
        if (batch->features & PT_ALL_SETS) {
            w_deal_rows(direct, batch, first, poses);
        }
    }
}

static inline bool w_pins_are_misplaced(const pt_direct *direct)
{
    const float most = PT_MISPLACED * PT_GAP_TOLERANCE_METRES * direct->units_per_metre;
    uint32_t misplaced = 0;
    PT_EACH_JOINT_BATCH (batch, first, direct) {
        misplaced |= w_bits(batch->pinned & (w3_dot(batch->gap, batch->gap) > most * most));
    }
    return misplaced;
}

/* Excuses each gap, less a step of `length`. */
static inline void w_excuse_pins(const pt_direct *direct, float length)
{
    PT_EACH_JOINT_BATCH (batch, first, direct) {
        batch->excused = w3_sub(batch->gap, w3_limit(batch->gap, w_splat(length)));
    }
}

static inline void w_start_joints(const pt_direct *direct)
{
    PT_EACH_JOINT_BATCH (batch, first, direct) {
        batch->first_arm[0] = batch->arm[0];
        batch->first_arm[1] = batch->arm[1];
    }
}

/* Whether every pin is within tolerance, and no tension has grown far past what the solve allowed for. */
static inline bool w_pins_hold(const pt_direct *direct)
{
    const float most = PT_GAP_TOLERANCE_METRES * direct->units_per_metre;
    uint32_t failing = 0;
    PT_EACH_JOINT_BATCH (batch, first, direct) {
        const wrow pin = w_load_strided(direct->pins + first, sizeof(pt_pin));
        const wvec3 error = w3_add_scaled(w3_sub(batch->gap, batch->excused), pin.first, direct->h / pin.first_extra);
        const wint holds = (w3_dot(error, error) <= most * most) &
                           (batch->load_ease * w3_length(pin.first) <= 1.0F + 2.0F * batch->used_load);
        failing |= w_bits(batch->pinned & ~holds);
    }
    return !failing;
}

static inline double w_pin_violation(const pt_direct *direct)
{
    double sum = 0;
    PT_EACH_JOINT_BATCH (batch, first, direct) {
        const wvec3 error = w3_where(batch->pinned, w3_sub(batch->gap, batch->excused));
        const wfloat squared = w3_dot(error, error);
        for (uint32_t lane = 0; lane < batch->count; ++lane) {
            sum += (double)direct->pins[first + lane].hardness * squared[lane];
        }
    }
    return sum;
}

PT_INLINE void w_store_pin_row(pt_equation *equations, wvec3 axis, wvec3 turning_a, wvec3 turning_b, wfloat hardness,
                               wfloat error)
{
    const wfloat zero = w_splat(0);
    w_store_strided(&equations->jacobian[0], 3 * sizeof *equations, w_row(w3_negate(axis), hardness, turning_a, error));
    w_store_strided(&equations->jacobian[1], 3 * sizeof *equations, w_row(axis, zero, turning_b, zero));
}

/* Writes the pins' equations, and starts `drifts` with what they add. */
static inline void w_linearise_pins(const pt_direct *direct)
{
    typedef float quad __attribute__((vector_size(16), may_alias));
    const wfloat zero = w_splat(0), one = w_splat(1);
    PT_EACH_JOINT_BATCH (batch, first, direct) {
        const wrow pin = w_load_strided(direct->pins + first, sizeof(pt_pin));
        const wvec3 a = batch->arm[0], b = batch->arm[1];
        const wvec3 error = w3_scale(w3_sub(batch->gap, batch->excused),
                                     w_splat(direct->mode == PT_DIRECT_BOUNCING ? 0 : direct->inverse_h));
        pt_equation *equations = direct->pin_equations[first];
        w_store_pin_row(equations + 0, (wvec3){one, zero, zero}, (wvec3){zero, -a.z, a.y}, (wvec3){zero, b.z, -b.y},
                        pin.first_extra, error.x);
        w_store_pin_row(equations + 1, (wvec3){zero, one, zero}, (wvec3){a.z, zero, -a.x}, (wvec3){-b.z, zero, b.x},
                        pin.first_extra, error.y);
        w_store_pin_row(equations + 2, (wvec3){zero, zero, one}, (wvec3){-a.y, a.x, zero}, (wvec3){b.y, -b.x, zero},
                        pin.first_extra, error.z);

        const wfloat size = w3_length(pin.first);
        batch->used_load = batch->load_ease * size;
        pt_slot_row drifts[PT_LANES];
        w_store_strided(drifts, sizeof *drifts,
                        w_row(w3_scale(w3_cross(pin.first, w3_sub(a, batch->first_arm[0])), batch->of_inertia[0]),
                              size * batch->arm_length[0] * batch->of_inertia[0],
                              w3_scale(w3_cross(w3_sub(b, batch->first_arm[1]), pin.first), batch->of_inertia[1]),
                              size * batch->arm_length[1] * batch->of_inertia[1]));
        for (uint32_t lane = 0; lane < batch->count; ++lane) {
            ((quad *)((char *)direct->drifts + batch->at[0][lane]))[1] += ((const quad *)&drifts[lane])[0];
            ((quad *)((char *)direct->drifts + batch->at[1][lane]))[1] += ((const quad *)&drifts[lane])[1];
        }
    }
}

static inline void w_note_gaps_and_twists(const pt_direct *direct)
{
    PT_EACH_JOINT_BATCH (batch, first, direct) {
        const wfloat gap = w_where(batch->pinned, w3_length(batch->gap));
        for (uint32_t lane = 0; lane < batch->count; ++lane) {
            direct->pins[first + lane].gap = gap[lane];
            direct->pins[first + lane].twist = batch->features & PT_ANGULAR_SETS ? batch->frames.twist[lane] : 0;
        }
    }
}

#endif
