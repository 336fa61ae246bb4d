/* A batch of joints on the iterative path, and how it follows the bodies' poses.
 *
 * A joint is solved in the space of its own relative velocities. Its angular rows know how the pin
 * will answer them, so a limit turns a limb about its pivot and not about its centre of mass. */
#ifndef PT_SOLVER_JOINT_BATCH_WIDE_H
#define PT_SOLVER_JOINT_BATCH_WIDE_H

#include "solver/joint_geometry_wide.h"

enum { PT_SOLVING, PT_RELAXING, PT_PASSES };

/* In each pass the row's speed is kept between `least` and `most`, by `scale` of the impulse that needs. */
typedef struct wrow_pass {
    wfloat mass, least, most, scale;
} wrow_pass;

typedef struct wjoint_row {
    wmeasure measure;
    wfloat impulse;
    wrow_pass pass[PT_PASSES];
    wfloat lower, upper;
    wint flags;
    /* Plain limits and locks read none of these. */
    wfloat stiffness, damping, cap, restitution;
    wfloat arrival_speed, total;
} wjoint_row;

typedef struct wjoint_rows {
    wmat3 coupling;                /* The anchors' relative velocity for each unit of angular impulse. */
    wsym3 turning_ease[PT_PASSES]; /* The relative spin for it, once the pin has answered. */
    wvec3 torque_total;
    uint32_t used; /* Bit 3 x set + row: some lane has that row. */
    wframes frames;
    wsym3 ease; /* The anchors' relative velocity for each unit of impulse. */
    wint locks[2];
    wfloat shock_scale;
    wjoint_row sets[][3]; /* Those that some lane has, in order. */
} wjoint_rows;

typedef struct wjoint_batch {
    wside side[2];
    wvec3 arm[2];
    wvec3 impulse; /* The pin's. */
    wsym3 pin_mass;
    wvec3 gap;
    wanchors anchors;
    wvec3 total;
    wint pinned;
    wvec3 excused; /* The part of the gap that waits for a later step. */
} wjoint_batch;

/* All but the plainest batches have their rows right behind them. */
PT_INLINE bool pt_has_rows(uint32_t features)
{
    return features & ~(PT_JOINT_PINNED | PT_JOINT_BREAKS);
}

PT_INLINE wjoint_rows *pt_rows_of(const wjoint_batch *batch)
{
    return (wjoint_rows *)(batch + 1);
}

PT_INLINE wjoint_row *pt_row_set(const wjoint_batch *batch, uint32_t features, uint32_t set)
{
    /* A count of the low six bits, without the library call that a plain build makes for it. */
    const uint32_t before = features & ((1U << set) - 1), pairs = (before & 0x15U) + (before >> 1U & 0x15U);
    return pt_rows_of(batch)->sets[(pairs & 3U) + (pairs >> 2U & 3U) + (pairs >> 4U)];
}

/* Visits each row that some lane has. */
#define PT_EACH_ROW(row, batch, features, set) \
    for (wjoint_row *first_ = pt_row_set(batch, features, set), *row = first_; \
         (features) >> (set)&1U && row < first_ + 3; ++row) \
        if (pt_rows_of(batch)->used >> (3 * (set) + (row - first_)) & 1U)

PT_INLINE wvec3 w_side_mass(const wjoint_batch *batch, uint32_t features, int side)
{
    return w_mass_by_axis(&batch->side[side], features & PT_ITEM_LOCKS ? &pt_rows_of(batch)->locks[side] : NULL);
}

/* The anchor's velocity for each unit of angular impulse about X, Y and Z. */
PT_INLINE wmat3 w_swing_of(wsym3 inverse_inertia, wvec3 arm)
{
    const wmat3 w = ws_columns(inverse_inertia);
    return (wmat3){w3_cross(w.x, arm), w3_cross(w.y, arm), w3_cross(w.z, arm)};
}

/* The anchor's velocity for each unit of impulse there, from the body's turning alone. */
PT_INLINE wsym3 w_turning_response(wmat3 c, wvec3 r)
{
    return (wsym3){c.y.x * r.z - c.z.x * r.y, c.z.y * r.x - c.x.y * r.z, c.x.z * r.y - c.y.z * r.x,
                   c.y.y * r.z - c.z.y * r.y, c.y.z * r.z - c.z.z * r.y, c.z.z * r.x - c.x.z * r.z};
}

PT_INLINE void w_refresh_masses(const pt_run *run, wjoint_batch *batch, uint32_t features, bool shock)
{
    const wrow inertias[2] = {w_gather(run->inertias, batch->side[0].at), w_gather(run->inertias, batch->side[1].at)};
    wfloat of_mass[2] = {w_splat(1), w_splat(1)}, of_inertia[2] = {w_splat(1), w_splat(1)};
    if (features & PT_JOINT_SCALES_MASS) {
        w_mass_scales(pt_rows_of(batch)->frames.features, inertias, of_mass, of_inertia);
    }
    if (features & PT_JOINT_SHOCK && shock) {
        of_mass[0] *= pt_rows_of(batch)->shock_scale;
        of_inertia[0] *= pt_rows_of(batch)->shock_scale;
    }
    PT_UNROLL
    for (int side = 0; side < 2; ++side) {
        batch->side[side].inverse_inertia = ws_scale(inertias[side].tensor, of_inertia[side]);
        batch->side[side].inverse_mass = inertias[side].field[6] * of_mass[side];
        if (features & PT_ITEM_LOCKS) {
            pt_rows_of(batch)->locks[side] = (wint)inertias[side].field[7];
        }
    }
}

/* A rigid row may close its distance to a stop within the substep, and is pushed back softly once past it. */
PT_INLINE void w_aim_rigid(const pt_run *run, wjoint_row *row, float push_speed)
{
    const wfloat short_of = row->lower - row->measure.value, beyond = row->upper - row->measure.value;
    const wint equal = w_has(row->flags, PT_ROW_EQUAL), below = (short_of > 0) | equal, above = (beyond < 0) | equal;
    const wfloat fastest = w_splat(push_speed), least = short_of * run->inverse_h, most = beyond * run->inverse_h;
    row->pass[PT_SOLVING].least = w_select(below, w_clamp(short_of * run->joint.rate, -fastest, fastest), least);
    row->pass[PT_SOLVING].most = w_select(above, w_clamp(beyond * run->joint.rate, -fastest, fastest), most);
    row->pass[PT_SOLVING].scale = w_select(below | above, w_splat(run->joint.scale), w_splat(1));
    row->pass[PT_RELAXING].least = w_where(~below, least);
    row->pass[PT_RELAXING].most = w_where(~above, most);
    row->pass[PT_RELAXING].scale = w_splat(1);
}

/* An implicit spring. Relaxing keeps the aim that solving had, or the spring would be damped twice. */
static inline void w_aim_spring(const pt_run *run, wjoint_row *row, wfloat effective_mass, wfloat old_least,
                                wfloat old_most)
{
    const wint spring = w_has(row->flags, PT_ROW_SPRING), equal = w_has(row->flags, PT_ROW_EQUAL);
    const wfloat gain = run->h * row->stiffness + row->damping, share = w_inverse(gain);
    const wfloat short_of = row->lower - row->measure.value, beyond = row->upper - row->measure.value;
    const wfloat cruise = row->damping * row->measure.target_speed;
    wrow_pass *solving = &row->pass[PT_SOLVING], *relaxing = &row->pass[PT_RELAXING];
    solving->least =
        w_select(spring & ((short_of > 0) | equal), (row->stiffness * short_of + cruise) * share, solving->least);
    solving->most =
        w_select(spring & ((beyond < 0) | equal), (row->stiffness * beyond + cruise) * share, solving->most);
    relaxing->least = w_select(spring, old_least, relaxing->least);
    relaxing->most = w_select(spring, old_most, relaxing->most);
    const wfloat firmness =
        run->h * gain * w_select(w_has(row->flags, PT_ROW_ACCELERATION), effective_mass, w_splat(1));
    for (wrow_pass *pass = solving; pass <= relaxing; ++pass) {
        pass->scale = w_select(spring, firmness * w_inverse(firmness + pass->mass), pass->scale);
    }
}

/* The inertia about a hinge's axis, once the pin and both locked swings have answered. */
static inline wfloat w_hinge_inertia(const wjoint_batch *batch, uint32_t features)
{
    const wjoint_row *limits = pt_row_set(batch, features, PT_ANGULAR_LIMIT);
    const wsym3 ease = pt_rows_of(batch)->turning_ease[PT_RELAXING];
    wvec3 axes[3] = {limits[0].measure.axis, limits[1].measure.axis, limits[2].measure.axis};
    for (int lock = 2; lock > 0; --lock) {
        const wvec3 answer = ws_mul(ease, axes[lock]);
        const wfloat mass = w_inverse(w3_dot(axes[lock], answer));
        for (int i = 0; i < lock; ++i) {
            axes[i] = w3_add_scaled(axes[i], axes[lock], -mass * w3_dot(axes[i], answer));
        }
    }
    return w_inverse(w3_dot(axes[0], ws_mul(ease, axes[0])));
}

/* What a spring in acceleration mode multiplies its gains by. */
PT_INLINE wfloat w_sprung_mass(const wjoint_batch *batch, uint32_t features, bool angular, wfloat row_mass)
{
    const wint lane_features = pt_rows_of(batch)->frames.features;
    if (!angular) {
        /* A child that cannot turn answers a push with its whole mass. */
        const wfloat whole = w_inverse(batch->side[0].inverse_mass + batch->side[1].inverse_mass);
        return w_select(w_has(lane_features, PT_JOINT_RIGID_ROTATION), whole, row_mass);
    }
    return features & PT_JOINT_WHOLE_TURNS
               ? w_select(w_has(lane_features, PT_JOINT_WHOLE_TURNS), w_hinge_inertia(batch, features), row_mass)
               : row_mass;
}

PT_INLINE void w_refresh_set(const pt_run *run, wjoint_batch *batch, uint32_t features, uint32_t set)
{
    const wjoint_rows *rows = pt_rows_of(batch);
    const bool angular = 1U << set & PT_ANGULAR_SETS;
    PT_EACH_ROW (row, batch, features, set) {
        const wvec3 axis = row->measure.axis;
        PT_UNROLL
        for (int pass = 0; pass < PT_PASSES; ++pass) {
            const wfloat ease = w3_dot(axis, ws_mul(angular ? rows->turning_ease[pass] : rows->ease, axis));
            row->pass[pass].mass = w_where(w_has(row->flags, PT_ROW_USED), w_inverse(ease));
        }
        const wfloat old_least = row->pass[PT_SOLVING].least, old_most = row->pass[PT_SOLVING].most;
        w_aim_rigid(run, row, angular ? PT_PUSH_SPIN : run->push_speed);
        if (set == PT_LINEAR_FRICTION || set == PT_ANGULAR_FRICTION) {
            row->pass[PT_SOLVING].scale = w_splat(1);
        } else if (features & PT_JOINT_SPRINGS) {
            w_aim_spring(run, row, w_sprung_mass(batch, features, angular, row->pass[PT_RELAXING].mass), old_least,
                         old_most);
        }
    }
}

PT_INLINE void w_refresh_rows(const pt_run *run, wjoint_batch *batch, uint32_t features, const wmat3 swings[2],
                              wfloat pin_ease)
{
    wjoint_rows *rows = pt_rows_of(batch);
    rows->coupling =
        (wmat3){w3_add(swings[0].x, swings[1].x), w3_add(swings[0].y, swings[1].y), w3_add(swings[0].z, swings[1].z)};
    const wsym3 unpinned = ws_add(batch->side[0].inverse_inertia, batch->side[1].inverse_inertia);
    const wsym3 answer = ws_sandwich(batch->pin_mass, rows->coupling);
    /* Not quite all of it: rounding, which grows with the pin's condition, must never make the difference negative. */
    const wfloat share = w_max(0.9999F - 5e-7F * pin_ease * ws_trace(batch->pin_mass), w_splat(0));
    rows->turning_ease[PT_RELAXING] = ws_add(unpinned, ws_scale(answer, -share));
    rows->turning_ease[PT_SOLVING] = ws_add(unpinned, ws_scale(answer, -run->joint.scale * share));
    PT_UNROLL
    for (uint32_t set = 0; set < PT_ROW_SETS; ++set) {
        w_refresh_set(run, batch, features, set);
    }
}

/* Once for each substep, after the bodies advance: relaxing and the next solve see the same pose. */
PT_INLINE void w_refresh_joints(const pt_run *run, wjoint_batch *batch, uint32_t features, bool shock)
{
    const wrow poses[2] = {w_gather(run->poses, batch->side[0].at), w_gather(run->poses, batch->side[1].at)};
    wvec3 arms[2];
    const wvec3 gap = w_measure_gap(&batch->anchors, poses, arms);
    if (features & PT_ALL_SETS) {
        wmeasure *places[PT_ROW_SETS][3];
        PT_UNROLL
        for (uint32_t set = 0; set < PT_ROW_SETS; ++set) {
            wjoint_row *first = pt_row_set(batch, features, set);
            places[set][0] = &first[0].measure;
            places[set][1] = &first[1].measure;
            places[set][2] = &first[2].measure;
        }
        w_measure_rows(&pt_rows_of(batch)->frames, features, poses, gap, &arms[0], places);
    }
    batch->gap = gap;
    batch->arm[0] = arms[0];
    batch->arm[1] = arms[1];
    w_refresh_masses(run, batch, features, shock);
    const wmat3 swings[2] = {w_swing_of(batch->side[0].inverse_inertia, arms[0]),
                             w_swing_of(batch->side[1].inverse_inertia, arms[1])};
    wsym3 ease = ws_add(w_turning_response(swings[0], arms[0]), w_turning_response(swings[1], arms[1]));
    const wvec3 mass = w3_add(w_side_mass(batch, features, 0), w_side_mass(batch, features, 1));
    /* A long arm on a small body, or a locked axis, would leave the inverse to rounding. */
    wfloat floor = 4e-6F * ws_trace(ease);
    if (features & PT_ITEM_LOCKS) {
        floor += w_where(w_has(pt_rows_of(batch)->frames.features, PT_ITEM_LOCKS),
                         1e-3F * (batch->side[0].inverse_mass + batch->side[1].inverse_mass));
    }
    ease = (wsym3){
        ease.xx + mass.x + floor, ease.yy + mass.y + floor, ease.zz + mass.z + floor, ease.xy, ease.xz, ease.yz};
    batch->pin_mass = ws_inverse_where(batch->pinned, ease);
    if (features & PT_LINEAR_SETS) {
        pt_rows_of(batch)->ease = ease;
    }
    if (features & PT_ALL_SETS) {
        w_refresh_rows(run, batch, features, swings, ws_trace(ease));
    }
}

#endif
