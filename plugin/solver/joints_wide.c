/* Joints on the iterative path. */
#include "solver/joint_batch_wide.h"

/* Each kernel is compiled for three sets of features, so that the common ones carry no others. */
#define PIN_FEATURES (PT_JOINT_PINNED | PT_JOINT_BREAKS)
#define LIMB_FEATURES \
    (PIN_FEATURES | PT_BATCH_ROUNDS | 1U << PT_ANGULAR_LIMIT | PT_JOINT_CONE_ROW | PT_JOINT_WHOLE_TURNS | \
     PT_JOINT_RIGID_ROTATION)
#define SPECIALISE(name) \
    __attribute__((noinline)) static void name##_pins(pt_run *run, const pt_batch *batch, wjoint_batch *j) \
    { \
        name##_joints(run, batch, j, PT_JOINT_PINNED); \
    } \
    __attribute__((noinline)) static void name##_limbs(pt_run *run, const pt_batch *batch, wjoint_batch *j) \
    { \
        name##_joints(run, batch, j, (batch->features & LIMB_FEATURES) | 1U << PT_ANGULAR_LIMIT); \
    } \
    __attribute__((noinline)) static void name##_any(pt_run *run, const pt_batch *batch, wjoint_batch *j) \
    { \
        name##_joints(run, batch, j, batch->features); \
    } \
    PT_INLINE void name##_batch(pt_run *run, const pt_batch *batch, wjoint_batch *j) \
    { \
        if (!pt_has_rows(batch->features)) { \
            name##_pins(run, batch, j); \
        } else if (batch->features & 1U << PT_ANGULAR_LIMIT && !(batch->features & ~LIMB_FEATURES)) { \
            name##_limbs(run, batch, j); \
        } else { \
            name##_any(run, batch, j); \
        } \
    }

static size_t batch_size(uint32_t features)
{
    const size_t rows = sizeof(wjoint_rows) + __builtin_popcount(features & PT_ALL_SETS) * 3 * sizeof(wjoint_row);
    return sizeof(wjoint_batch) + (pt_has_rows(features) ? rows : 0);
}

PT_INLINE void refresh_joints(pt_run *run, const pt_batch *batch, wjoint_batch *j, uint32_t features)
{
    (void)batch;
    w_refresh_joints(run, j, features, run->last_substep);
}
SPECIALISE(refresh)

/* The child against the parent, or an impulse on the child. */
static wvelocity relative_velocity(const pt_run *run, const wjoint_batch *j)
{
    const wvelocity a = w_read_velocity(run->velocities, j->side[0].at),
                    b = w_read_velocity(run->velocities, j->side[1].at);
    return (wvelocity){w3_sub(w_point_velocity(b, j->arm[1]), w_point_velocity(a, j->arm[0])),
                       w3_sub(b.angular, a.angular)};
}

static void prepare_set(const pt_run *run, wjoint_batch *j, uint32_t features, uint32_t set,
                        const wjoint_records *found)
{
    const wrow forces =
        set == PT_ANGULAR_LIMIT
            ? w_load_rows(found->record, offsetof(pt_joint_record, angular_limit_forces))
            : w_load_rows(found->detail, offsetof(pt_joint_detail, set_forces) + set * 4 * sizeof(float));
    for (uint32_t i = 0; i < 3; ++i) {
        wjoint_row *row = &pt_row_set(j, features, set)[i];
        const wrow plan = w_load_row_plan(found, set, i);
        row->flags = (wint)plan.field[7];
        const wint used = w_has(row->flags, PT_ROW_USED);
        pt_rows_of(j)->used |= (uint32_t)(w_bits(used) != 0) << (3 * set + i);
        row->impulse = w_where(used, run->h * forces.field[i]);
        row->lower = plan.field[0];
        row->upper = plan.field[1];
        row->pass[PT_SOLVING].least = row->pass[PT_SOLVING].most = w_splat(0);
        if (features & ~LIMB_FEATURES) {
            row->stiffness = plan.field[2];
            row->damping = plan.field[3];
            row->cap = run->h * plan.field[4];
            row->restitution = plan.field[5];
            row->total = w_splat(0);
        }
    }
}

static void note_arrival_speeds(pt_run *run, wjoint_batch *j, uint32_t features)
{
    const wvelocity relative = relative_velocity(run, j);
    PT_EACH_ROW (row, j, features, PT_LINEAR_LIMIT) {
        row->arrival_speed = w3_dot(row->measure.axis, relative.linear);
    }
    PT_EACH_ROW (row, j, features, PT_ANGULAR_LIMIT) {
        row->arrival_speed = w3_dot(row->measure.axis, relative.angular);
    }
    atomic_store_explicit(&run->bouncy, true, memory_order_relaxed);
}

static void prepare_batch(pt_run *run, const pt_batch *batch, wjoint_batch *j)
{
    const uint32_t features = batch->features;
    wjoint_records found;
    pt_aim_batch(run, batch, j->side[0].at, j->side[1].at);
    w_find_joints(run->solver, run->solver->items.items + batch->first_item, batch->item_count, features, &found,
                  &j->anchors);
    j->pinned = w_has(found.features, PT_JOINT_PINNED);
    j->impulse = w3_scale(w_load_rows(found.record, offsetof(pt_joint_record, pin_force)).first,
                          w_where(j->pinned, w_splat(run->h)));
    j->total = w3_zero();
    if (pt_has_rows(features)) {
        wjoint_rows *rows = pt_rows_of(j);
        w_load_frames(&found, features, &rows->frames);
        rows->torque_total = w3_zero();
        rows->used = 0;
        if (features & PT_JOINT_SHOCK) {
            rows->shock_scale = w_load_rows(found.plan, 0).field[3];
        }
        for (uint32_t set = 0; set < PT_ROW_SETS; ++set) {
            if (features >> set & 1U) {
                prepare_set(run, j, features, set, &found);
            }
        }
    }
    refresh_batch(run, batch, j);
    /* A pin that starts far open is closed only part of the way in this step, so no faster than push_speed. */
    const wvec3 excused =
        w3_where(j->pinned, w3_sub(j->gap, w3_limit(j->gap, w_splat(run->push_speed / run->joint.rate))));
    j->anchors.apart = w3_sub(j->anchors.apart, excused);
    j->gap = w3_sub(j->gap, excused);
    j->excused = excused;
    if (features & PT_JOINT_BOUNCES) {
        note_arrival_speeds(run, j, features);
    }
}

/* The whole impulse that the joint now gives the child, at its anchor. */
PT_INLINE wvelocity sum_impulses(const wjoint_batch *j, uint32_t features)
{
    wvelocity sum = {j->impulse, w3_zero()};
    PT_UNROLL
    for (uint32_t set = 0; set < PT_ROW_SETS; ++set) {
        wvec3 *part = 1U << set & PT_ANGULAR_SETS ? &sum.angular : &sum.linear;
        PT_EACH_ROW (row, j, features, set) {
            *part = w3_add_scaled(*part, row->measure.axis, row->impulse);
        }
    }
    return sum;
}

/* The lanes that take part now. Without PT_BATCH_ROUNDS there is one round, of all. */
typedef struct round_of_lanes {
    uint32_t next;
    wint lanes;
} round_of_lanes;

/* Starts from a zeroed round. */
PT_INLINE bool next_round(const pt_batch *batch, uint32_t features, round_of_lanes *now)
{
    const uint32_t ends = features & PT_BATCH_ROUNDS ? batch->round_ends : 1;
    if (!(ends >> now->next)) {
        return false;
    }
    static const int32_t numbers[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    wint lanes;
    memcpy(&lanes, numbers, sizeof lanes);
    const uint32_t first = now->next;
    now->next += __builtin_ctz(ends >> first) + 1;
    now->lanes = features & PT_BATCH_ROUNDS ? (lanes >= (int32_t)first) & (lanes < (int32_t)now->next) : ~(wint){0};
    return true;
}

PT_INLINE void push_side(const pt_run *run, const wjoint_batch *j, uint32_t features, wint lanes, int side,
                         wvelocity velocity, wvelocity impulse)
{
    const wvec3 turning = w3_cross(j->arm[side], impulse.linear);
    w_push(&velocity, side, w_side_mass(j, features, side), &j->side[side].inverse_inertia, impulse.linear,
           features & PT_ANGULAR_SETS ? w3_add(turning, impulse.angular) : turning);
    const uint32_t *at = j->side[side].at;
    uint32_t diverted[PT_LANES];
    if (features & PT_BATCH_ROUNDS) {
        /* The other lanes write to this batch's still slot, which only lanes without a joint read. */
        wint places;
        memcpy(&places, at, sizeof places);
        places = (places & lanes) | ((int32_t)(run->first_still_slot * sizeof(pt_slot_row)) & ~lanes);
        at = memcpy(diverted, &places, sizeof places);
    }
    w_write_velocity(run->velocities, at, velocity);
}

PT_INLINE void warm_start_joints(pt_run *run, const pt_batch *batch, wjoint_batch *j, uint32_t features)
{
    const wvelocity impulse = sum_impulses(j, features);
    for (round_of_lanes now = {0}; next_round(batch, features, &now);) {
        const wvelocity a = w_read_velocity(run->velocities, j->side[0].at),
                        b = w_read_velocity(run->velocities, j->side[1].at);
        push_side(run, j, features, now.lanes, 0, a, impulse);
        push_side(run, j, features, now.lanes, 1, b, impulse);
    }
}
SPECIALISE(warm_start)

PT_INLINE void set_impulse(wjoint_row *row, wint lanes, wfloat impulse, const wsym3 *ease, wvec3 *speed, wvec3 *change)
{
    const wfloat more = impulse - row->impulse;
    row->impulse = w_select(lanes, impulse, row->impulse);
    *speed = w3_add_scaled(*speed, ws_mul(*ease, row->measure.axis), more);
    *change = w3_add_scaled(*change, row->measure.axis, more);
}

/* `speed` is the relative velocity that the set's rows see, and `change` gathers their impulses. */
PT_INLINE void solve_set(wjoint_batch *j, uint32_t features, wint lanes, uint32_t set, int pass, const wsym3 *ease,
                         wvec3 *speed, wvec3 *change)
{
    const bool capped = set != PT_LINEAR_LIMIT && set != PT_ANGULAR_LIMIT;
    wfloat shared = w_splat(0);
    PT_EACH_ROW (row, j, features, set) {
        const wrow_pass *aim = &row->pass[pass];
        const wfloat to_stop = row->impulse - aim->mass * w3_dot(row->measure.axis, *speed), zero = w_splat(0);
        wfloat impulse =
            aim->scale * (w_max(to_stop + aim->mass * aim->least, zero) + w_min(to_stop + aim->mass * aim->most, zero));
        if (capped) {
            const wint shares = w_has(row->flags, PT_ROW_SHARES_CAP);
            impulse = w_select(shares, impulse, w_clamp(impulse, -row->cap, row->cap));
            shared += w_where(shares, impulse * impulse);
        }
        set_impulse(row, lanes, impulse, ease, speed, change);
    }
    PT_EACH_ROW (row, j, capped ? features : 0, set) {
        const wfloat shrink = w_shrink(w_where(w_has(row->flags, PT_ROW_SHARES_CAP), shared), row->cap);
        set_impulse(row, lanes, row->impulse * shrink, ease, speed, change);
    }
}

PT_INLINE wvec3 pin_impulse(const pt_run *run, const wjoint_batch *j, int pass, wvec3 slip, wvec3 bias)
{
    if (pass == PT_RELAXING) {
        return w3_sub(j->impulse, ws_mul(j->pin_mass, slip));
    }
    return w3_scale(w3_sub(j->impulse, ws_mul(j->pin_mass, w3_add(slip, bias))), w_splat(run->joint.scale));
}

PT_INLINE void solve_round(const pt_run *run, wjoint_batch *j, uint32_t features, wint lanes, int pass)
{
    const wjoint_rows *rows = pt_rows_of(j);
    const wvec3 bias = w3_scale(j->gap, w_splat(run->joint.rate));
    const wvelocity a = w_read_velocity(run->velocities, j->side[0].at),
                    b = w_read_velocity(run->velocities, j->side[1].at);
    wvec3 slip = w3_sub(w_point_velocity(b, j->arm[1]), w_point_velocity(a, j->arm[0]));
    wvelocity change = {w3_zero(), w3_zero()};
    PT_UNROLL
    for (uint32_t set = PT_LINEAR_FRICTION; set <= PT_LINEAR_LIMIT; ++set) {
        solve_set(j, features, lanes, set, pass, &rows->ease, &slip, &change.linear);
    }
    if (features & PT_ANGULAR_SETS) {
        wvec3 linear = w3_sub(pin_impulse(run, j, pass, slip, bias), j->impulse);
        linear = features & PT_LINEAR_SETS ? w3_add(linear, change.linear) : linear;
        wvec3 spin = w3_add(w3_sub(b.angular, a.angular), wm_mul_transposed(rows->coupling, linear));
        PT_UNROLL
        for (uint32_t set = PT_ANGULAR_FRICTION; set <= PT_ANGULAR_LIMIT; ++set) {
            solve_set(j, features, lanes, set, pass, &rows->turning_ease[pass], &spin, &change.angular);
        }
        slip = w3_add(slip, wm_mul(rows->coupling, change.angular));
    }
    const wvec3 impulse = pin_impulse(run, j, pass, slip, bias), more = w3_sub(impulse, j->impulse);
    change.linear = features & PT_LINEAR_SETS ? w3_add(change.linear, more) : more;
    j->impulse = w3_select(lanes, impulse, j->impulse);
    push_side(run, j, features, lanes, 0, a, change);
    push_side(run, j, features, lanes, 1, b, change);
}

PT_INLINE void solve_pass(const pt_run *run, const pt_batch *batch, wjoint_batch *j, uint32_t features, int pass)
{
    for (round_of_lanes now = {0}; next_round(batch, features, &now);) {
        solve_round(run, j, features, now.lanes, pass);
    }
}

PT_INLINE void solve_joints(pt_run *run, const pt_batch *batch, wjoint_batch *j, uint32_t features)
{
    if (features & PT_JOINT_SHOCK && run->last_substep) {
        refresh_any(run, batch, j);
    }
    solve_pass(run, batch, j, features, PT_SOLVING);
}
SPECIALISE(solve)

PT_INLINE void relax_joints(pt_run *run, const pt_batch *batch, wjoint_batch *j, uint32_t features)
{
    refresh_batch(run, batch, j);
    solve_pass(run, batch, j, features, PT_RELAXING);
    const wvelocity sum = sum_impulses(j, features);
    j->total = w3_add(j->total, sum.linear);
    if (features & PT_ANGULAR_SETS) {
        pt_rows_of(j)->torque_total = w3_add(pt_rows_of(j)->torque_total, sum.angular);
    }
    for (uint32_t set = PT_LINEAR_LIMIT; features & PT_JOINT_BOUNCES && set < PT_ROW_SETS; set += 3) {
        PT_EACH_ROW (row, j, features, set) {
            row->total += row->impulse;
        }
    }
}
SPECIALISE(relax)

/* A limit that stopped an approach in this step sends it back. The pin answers, and nothing is kept as a warm start. */
static void bounce_batch(const pt_run *run, const pt_batch *batch, wjoint_batch *j)
{
    const uint32_t features = batch->features;
    const wjoint_rows *rows = pt_rows_of(j);
    for (uint32_t set = PT_LINEAR_LIMIT; features & PT_JOINT_BOUNCES && set < PT_ROW_SETS; set += 3) {
        const bool angular = set == PT_ANGULAR_LIMIT;
        const float least = PT_LEAST_BOUNCE_SPEED * (angular ? 1 : run->solver->collision->settings->units_per_metre);
        PT_EACH_ROW (row, j, features, set) {
            const wvelocity relative = relative_velocity(run, j);
            const wfloat speed = w3_dot(row->measure.axis, angular ? relative.angular : relative.linear);
            const wfloat wanted = row->pass[PT_RELAXING].mass * (-row->restitution * row->arrival_speed - speed);
            const wint bounces = (row->restitution > 0) & (w_abs(row->arrival_speed) > least) &
                                 (row->total * row->arrival_speed < 0) & (wanted * row->arrival_speed < 0);
            const wvec3 along = w3_scale(row->measure.axis, w_where(bounces, wanted));
            const wvelocity impulse =
                angular ? (wvelocity){w3_negate(ws_mul(j->pin_mass, wm_mul(rows->coupling, along))), along}
                        : (wvelocity){along, w3_zero()};
            for (int side = 0; side < 2; ++side) {
                push_side(run, j, features, ~(wint){0}, side, w_read_velocity(run->velocities, j->side[side].at),
                          impulse);
            }
            j->total = w3_add(j->total, impulse.linear);
            pt_rows_of(j)->torque_total = w3_add(rows->torque_total, impulse.angular);
        }
    }
}

PT_INLINE wvelocity mean_load(const pt_run *run, const wjoint_batch *j, uint32_t features)
{
    const wfloat scale = w_splat(1 / run->dt);
    return (wvelocity){w3_scale(j->total, scale),
                       pt_has_rows(features) ? w3_scale(pt_rows_of(j)->torque_total, scale) : w3_zero()};
}

static void weigh_batch(pt_run *run, const pt_batch *batch, const wjoint_batch *j)
{
    const pt_item *items = run->solver->items.items + batch->first_item;
    const wvelocity load = mean_load(run, j, batch->features);
    float rows[PT_LANES][8];
    w_store_strided(rows, sizeof *rows, w_canonical(w_row(load.linear, w_splat(0), load.angular, w_splat(0))));
    for (uint32_t lane = 0; lane < batch->item_count; ++lane) {
        if (items[lane].features & PT_JOINT_BREAKS) {
            pt_weigh_joint(run, items[lane].record, pt_vec3_load(rows[lane]), pt_vec3_load(rows[lane] + 4));
        }
    }
}

static void store_rare_sets(const pt_run *run, const pt_batch *batch, const wjoint_batch *j)
{
    const pt_item *items = run->solver->items.items + batch->first_item;
    for (uint32_t set = 0; set < PT_ANGULAR_LIMIT; ++set) {
        for (uint32_t lane = 0; batch->features >> set & 1U && lane < batch->item_count; ++lane) {
            float *forces = pt_joint_set_forces(run->solver->joints, items[lane].record, set);
            for (int i = 0; i < 3 && items[lane].features >> set & 1U; ++i) {
                forces[i] = pt_row_set(j, batch->features, set)[i].impulse[lane] * run->inverse_h + 0.0F;
            }
        }
    }
}

static void store_batch(const pt_run *run, const pt_batch *batch, const wjoint_batch *j)
{
    const uint32_t features = batch->features;
    pt_joints *joints = run->solver->joints;
    const pt_item *items = run->solver->items.items + batch->first_item;
    pt_joint_record spare;
    void *records[PT_LANES], *turning_records[PT_LANES];
    for (uint32_t lane = 0; lane < PT_LANES; ++lane) {
        const bool used = lane < batch->item_count && pt_joint_takes_part(joints, &items[lane]);
        records[lane] = used ? &joints->records.items[items[lane].record] : &spare;
        turning_records[lane] = used && items[lane].features & PT_ANGULAR_SETS ? records[lane] : &spare;
    }
    const wfloat inverse_h = w_splat(run->inverse_h), zero = w_splat(0);
    const wvelocity load = mean_load(run, j, features);
    const wrow pin = w_row(w3_scale(j->impulse, inverse_h), w_where(j->pinned, w3_length(w3_add(j->gap, j->excused))),
                           load.linear, zero);
    w_store_rows(records, offsetof(pt_joint_record, pin_force), w_canonical(pin));
    if (features & PT_ANGULAR_SETS) {
        const wjoint_row *limits = pt_row_set(j, features, PT_ANGULAR_LIMIT);
        const wvec3 impulses = features & 1U << PT_ANGULAR_LIMIT
                                   ? (wvec3){limits[0].impulse, limits[1].impulse, limits[2].impulse}
                                   : w3_zero();
        const wrow turning = w_row(w3_scale(impulses, inverse_h), pt_rows_of(j)->frames.twist, load.angular, zero);
        w_store_rows(turning_records, offsetof(pt_joint_record, angular_limit_forces), w_canonical(turning));
    }
    store_rare_sets(run, batch, j);
}

PT_BATCH_LOOP(prepare, prepare_batch)
PT_BATCH_LOOP(warm_start, warm_start_batch)
PT_BATCH_LOOP(solve, solve_batch)
PT_BATCH_LOOP(relax, relax_batch)
PT_BATCH_LOOP(bounce, bounce_batch)
PT_BATCH_LOOP(store, store_batch)
PT_BATCH_LOOP(weigh, weigh_batch)

const pt_item_kernels PT_WIDE(pt_joint_kernels) = {batch_size, prepare, warm_start, solve, relax, bounce, store, weigh};
