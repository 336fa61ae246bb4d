/* Loads a group's bodies, integrates them through the substeps, and stores them. */
#include "solver/slots_wide.h"

/* Past this turn in one substep, neither the rotation nor the gyroscopic update is sound. */
#define MOST_TURN_PER_SUBSTEP 1.5F

/* How far the direct path may pass the speed limits within a substep. */
#define DIRECT_LEEWAY 16.0F

typedef struct body_batch {
    wquat rotation;
    wvec3 offset, turn;
    wsym3 inverse_inertia; /* In the body's frame. */
    wfloat inverse_mass;
    wint flags;
    wvec3 gain; /* Of velocity, in a substep. */
    wfloat linear_keep, angular_keep;
    wfloat rest_time, outer_radius, turn_radius;
    wvec3 center;
    wsym3 inertia_shape; /* The inertia, to any scale. */
    wvec3 torque;
    uint32_t any_flags;
} body_batch;

static body_batch *batch_at(const pt_run *run, uint32_t index)
{
    return (body_batch *)(run->memory + run->group->body_offset) + index;
}

/* Locking an axis removes its row and column from the inertia, not from its inverse. */
static wsym3 lock_inertia(wsym3 inverse, wint flags)
{
    const wint x = w_has(flags, PT_LOCK_ANGULAR), y = w_has(flags, PT_LOCK_ANGULAR << 1U);
    const wint z = w_has(flags, PT_LOCK_ANGULAR << 2U), any = x | y | z;
    const wsym3 full = ws_inverse_any_scale(inverse);
    const wsym3 cut = {
        full.xx, full.yy, full.zz, w_where(~(x | y), full.xy), w_where(~(x | z), full.xz), w_where(~(y | z), full.yz)};
    const wsym3 open = ws_inverse_any_scale(cut);
    return (wsym3){w_select(any, w_where(~x, open.xx), inverse.xx),
                   w_select(any, w_where(~y, open.yy), inverse.yy),
                   w_select(any, w_where(~z, open.zz), inverse.zz),
                   w_select(any, open.xy, inverse.xy),
                   w_select(any, open.xz, inverse.xz),
                   w_select(any, open.yz, inverse.yz)};
}

PT_INLINE wsym3 world_inverse_inertia(const body_batch *batch)
{
    const wsym3 tensor = ws_sandwich(batch->inverse_inertia, wm_transpose(wq_matrix(batch->rotation)));
    return batch->any_flags & 7U * PT_LOCK_ANGULAR ? lock_inertia(tensor, batch->flags) : tensor;
}

/* Contacts keep the inertia that the step started with; joints follow it through the substeps. */
PT_INLINE void publish(const pt_run *run, uint32_t index, const body_batch *batch, bool first)
{
    const size_t slot = (size_t)index * PT_LANES;
    const wfloat zero = w_splat(0);
    const bool iterative_joints = run->group->batches[PT_JOINT_ITEMS].count > 0;
    const bool contacts = run->group->batches[PT_CONTACT_ITEMS].count > 0;
    if (contacts) {
        w_store_strided(run->shifts + slot, sizeof(pt_slot_row), w_row(batch->offset, zero, batch->turn, zero));
    }
    if (iterative_joints || run->group->direct) {
        w_store_strided(run->poses + slot, sizeof(pt_slot_row),
                        (wrow){.position = batch->offset, .position_extra = zero, .rotation = batch->rotation});
    }
    if (iterative_joints || (first && (contacts || run->group->direct))) {
        wrow row = {.tensor = world_inverse_inertia(batch)};
        row.field[6] = batch->inverse_mass;
        row.field[7] = (wfloat)batch->flags;
        w_store_strided(run->inertias + slot, sizeof(pt_slot_row), row);
    }
}

static void load_batch(const pt_run *run, uint32_t index)
{
    const pt_bodies *bodies = run->solver->bodies;
    body_batch *batch = batch_at(run, index);
    const void *motions[PT_LANES], *dynamics[PT_LANES];
    uint32_t any_flags = 0;
    for (uint32_t lane = 0; lane < PT_LANES; ++lane) {
        const uint32_t body = pt_body_in_slot(run->solver, run->group, index * PT_LANES + lane);
        const pt_motion *motion = motions[lane] = &bodies->motions.items[body];
        dynamics[lane] = &bodies->dynamics.items[body];
        any_flags |= bodies->dynamics.items[body].flags;
        memcpy(&run->velocities[index * PT_LANES + lane], (const char *)motion + offsetof(pt_motion, linear_velocity),
               sizeof(pt_slot_row));
    }
    const wrow pose = w_load_rows(motions, 0), mass = w_load_rows(dynamics, 0);
    const wrow rest = w_load_rows(dynamics, offsetof(pt_dynamics, gravity_scale));
    batch->any_flags = any_flags;
    batch->center = pose.position;
    batch->rest_time = pose.position_extra;
    batch->rotation = pose.rotation;
    batch->offset = batch->turn = w3_zero();
    batch->inverse_inertia = mass.tensor;
    batch->inverse_mass = mass.field[6];
    batch->flags = (wint)mass.field[7];
    batch->linear_keep = 1.0F / (1.0F + run->h * rest.field[1]);
    batch->angular_keep = 1.0F / (1.0F + run->h * rest.field[2]);
    batch->outer_radius = rest.field[3];
    batch->turn_radius = rest.field[4];
    wvec3 acceleration = w3_scale(w3_splat(pt_vec3_load(run->solver->collision->settings->gravity)), rest.field[0]);
    if (any_flags & PT_PUSHED) {
        const wrow pushes = w_load_rows(dynamics, offsetof(pt_dynamics, force));
        acceleration = w3_add_scaled(acceleration, pushes.first, batch->inverse_mass);
        batch->torque = pushes.second;
    }
    batch->gain = w_unlocked(w3_scale(acceleration, w_splat(run->h)), batch->flags, PT_LOCK_LINEAR);
    if (any_flags & PT_GYROSCOPIC) {
        batch->inertia_shape =
            ws_inverse(ws_scale(mass.tensor, w_inverse(mass.tensor.xx + mass.tensor.yy + mass.tensor.zz)));
    }
    publish(run, index, batch, true);
}

/* Euler's equations by Kahan's method, which neither gains nor loses energy over time:
 * (I + h/2 (skew(w) I - skew(I w))) dw = -h w x I w, in the body's frame. */
PT_INLINE wvec3 gyroscopic_change(const body_batch *batch, wvec3 angular, float h)
{
    const wmat3 axes = wq_matrix(batch->rotation), inertia = ws_columns(batch->inertia_shape);
    const wvec3 spin = wm_mul_transposed(axes, angular), half = w3_scale(spin, w_splat(0.5F * h));
    const wvec3 m = wm_mul(inertia, half);
    const wvec3 x = w3_add(inertia.x, w3_cross(half, inertia.x)), y = w3_add(inertia.y, w3_cross(half, inertia.y));
    const wvec3 z = w3_add(inertia.z, w3_cross(half, inertia.z));
    const wmat3 a = {{x.x, x.y - m.z, x.z + m.y}, {y.x + m.z, y.y, y.z - m.x}, {z.x - m.y, z.y + m.x, z.z}};
    const wmat3 minors = {w3_cross(a.y, a.z), w3_cross(a.z, a.x), w3_cross(a.x, a.y)};
    const wvec3 change = wm_mul(axes, wm_mul_transposed(minors, w3_cross(w3_add(m, m), spin)));
    /* With a locked axis, the lock takes that torque. */
    const wint wanted = w_has(batch->flags, PT_GYROSCOPIC) & ~w_has(batch->flags, 7U * PT_LOCK_ANGULAR);
    return w3_where(wanted, w3_scale(change, w_inverse(w3_dot(a.x, minors.x))));
}

/* Gives whether any lane was too fast. Kinematic bodies go as they are told. */
PT_INLINE bool limit_speed(const pt_run *run, const body_batch *batch, float leeway, wrow *velocity)
{
    const pt_world_settings *settings = run->solver->collision->settings;
    const float most_spin = leeway * pt_min(settings->max_angular_speed, MOST_TURN_PER_SUBSTEP * run->inverse_h);
    const wint dynamic = batch->inverse_mass > 0;
    const wfloat speed = w_where(dynamic, w3_dot(velocity->first, velocity->first));
    const wfloat spin = w_where(dynamic, w3_dot(velocity->second, velocity->second));
    const wfloat most_speed = w_splat(leeway * settings->max_linear_speed);
    if (!w_bits(~((speed <= most_speed * most_speed) & (spin <= most_spin * most_spin)))) {
        return false;
    }
    /* A velocity that has overflowed is dropped, so that no pose ever does. */
    const wint finite = speed + spin < FLT_MAX;
    *velocity = w_row(w3_where(finite, w3_scale(velocity->first, w_shrink(speed, most_speed))), w_splat(0),
                      w3_where(finite, w3_scale(velocity->second, w_shrink(spin, w_splat(most_spin)))), w_splat(0));
    return true;
}

static void accelerate_batch(const pt_run *run, uint32_t index)
{
    const body_batch *batch = batch_at(run, index);
    pt_slot_row *rows = run->velocities + (size_t)index * PT_LANES;
    const wrow velocity = w_load_strided(rows, sizeof *rows);
    wvec3 angular = w3_scale(velocity.second, batch->angular_keep);
    if (batch->any_flags & PT_GYROSCOPIC) {
        angular = w3_add(angular, gyroscopic_change(batch, angular, run->h));
    }
    if (batch->any_flags & PT_PUSHED) {
        angular = w3_add_scaled(angular, ws_mul(world_inverse_inertia(batch), batch->torque), w_splat(run->h));
    }
    const wvec3 linear = w3_add_scaled(batch->gain, velocity.first, batch->linear_keep);
    wrow result = w_row(linear, w_splat(0), angular, w_splat(0));
    /* The direct path's velocities must be left as it finds them, so they are limited beforehand. */
    if (run->group->direct) {
        limit_speed(run, batch, 1, &result);
    }
    w_store_strided(rows, sizeof *rows, result);
}

static void advance_batch(const pt_run *run, uint32_t index)
{
    body_batch *batch = batch_at(run, index);
    pt_slot_row *rows = run->velocities + (size_t)index * PT_LANES;
    wrow velocity = w_load_strided(rows, sizeof *rows);
    if (limit_speed(run, batch, run->group->direct ? DIRECT_LEEWAY : 1, &velocity)) {
        w_store_strided(rows, sizeof *rows, velocity);
    }
    const wvec3 turn = w3_scale(velocity.second, w_splat(run->h));
    batch->offset = w3_add_scaled(batch->offset, velocity.first, w_splat(run->h));
    batch->turn = w3_add(batch->turn, turn);
    batch->rotation = wq_turn(batch->rotation, turn);
    publish(run, index, batch, false);
}

static void forget_pushes(pt_dynamics *dynamics)
{
    dynamics->flags &= ~PT_PUSHED;
    dynamics->force = dynamics->torque = PT_VEC3_ZERO;
}

static void store_batch(const pt_run *run, uint32_t index)
{
    pt_bodies *bodies = run->solver->bodies;
    const pt_group *group = run->group;
    const body_batch *batch = batch_at(run, index);
    pt_motion spare;
    void *motions[PT_LANES], *travels[PT_LANES];
    for (uint32_t lane = 0, slot = index * PT_LANES; lane < PT_LANES; ++lane, ++slot) {
        motions[lane] = travels[lane] = &spare;
        if (slot < group->bodies.count) {
            const uint32_t body = run->solver->order.items[group->bodies.first + slot];
            motions[lane] = &bodies->motions.items[body];
            travels[lane] = &bodies->travels.items[body];
            if (batch->any_flags & PT_PUSHED) {
                forget_pushes(&bodies->dynamics.items[body]);
            }
        }
    }
    wrow velocity = w_load_strided(run->velocities + (size_t)index * PT_LANES, sizeof(pt_slot_row));
    limit_speed(run, batch, 1, &velocity);
    /* A body that is being pushed out of an overlap moves with no velocity, and is not at rest. */
    const wfloat turned = w3_length(batch->turn);
    const wfloat speed = w_max(w3_length(velocity.first) + w3_length(velocity.second) * batch->outer_radius,
                               (w3_length(batch->offset) + turned * batch->outer_radius) * (0.5F / run->dt));
    const wint resting = (speed < run->solver->collision->settings->sleep_speed) & ~w_has(batch->flags, PT_SLEEPLESS);
    const wrow pose = {.position = w3_add(batch->center, batch->offset),
                       .position_extra = w_where(resting, batch->rest_time + run->dt),
                       .rotation = batch->rotation};
    w_store_rows(motions, 0, w_canonical(pose));
    w_store_rows(motions, offsetof(pt_motion, linear_velocity),
                 w_canonical(w_row(velocity.first, w_splat(0), velocity.second, w_splat(0))));
    w_store_rows(travels, 0, w_canonical(w_row(batch->offset, turned * batch->turn_radius, w3_zero(), w_splat(0))));
}

#define BODY_LOOP(name) \
    static void name(void *run, uint32_t begin, uint32_t end, uint32_t worker) \
    { \
        (void)worker; \
        for (uint32_t index = begin; index < end; ++index) { \
            name##_batch(run, index); \
        } \
    }

BODY_LOOP(load)
BODY_LOOP(accelerate)
BODY_LOOP(advance)
BODY_LOOP(store)

const pt_body_kernels PT_WIDE(pt_body_kernels) = {sizeof(body_batch), load, accelerate, advance, store};
