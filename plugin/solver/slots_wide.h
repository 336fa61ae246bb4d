/* What the wide kernels share: reaching a batch's bodies, and pushing them. */
#ifndef PT_SOLVER_SLOTS_WIDE_H
#define PT_SOLVER_SLOTS_WIDE_H

#include "base/lanes_rows.h"
#include "solver/kernels.h"

typedef struct wvelocity {
    wvec3 linear, angular;
} wvelocity;

/* How one side of a batch answers an impulse. */
typedef struct wside {
    uint32_t at[PT_LANES]; /* Byte offsets into the run's arrays by slot. */
    wsym3 inverse_inertia;
    wfloat inverse_mass;
} wside;

PT_INLINE wint w_has(wint flags, uint32_t bits)
{
    return (flags & (int32_t)bits) != 0;
}

/* `value` on the axes whose bit, from `first_bit` up, is clear. */
PT_INLINE wvec3 w_unlocked(wvec3 value, wint flags, uint32_t first_bit)
{
    return (wvec3){w_where(~w_has(flags, first_bit), value.x), w_where(~w_has(flags, first_bit << 1U), value.y),
                   w_where(~w_has(flags, first_bit << 2U), value.z)};
}

/* `locks` is NULL when no lane has any. */
PT_INLINE wvec3 w_mass_by_axis(const wside *side, const wint *locks)
{
    const wvec3 all = {side->inverse_mass, side->inverse_mass, side->inverse_mass};
    return locks ? w_unlocked(all, *locks, PT_LOCK_LINEAR) : all;
}

PT_INLINE wvelocity w_read_velocity(const pt_slot_row *rows, const uint32_t *at)
{
    const wrow row = w_gather(rows, at);
    return (wvelocity){row.first, row.second};
}

PT_INLINE void w_write_velocity(pt_slot_row *rows, const uint32_t *at, wvelocity velocity)
{
    w_scatter(rows, at, w_row(velocity.linear, w_splat(0), velocity.angular, w_splat(0)));
}

PT_INLINE wvec3 w_point_velocity(wvelocity velocity, wvec3 arm)
{
    return w3_add(velocity.linear, w3_cross(velocity.angular, arm));
}

/* Side 1 gets the impulse, and side 0 its opposite. */
PT_INLINE void w_push(wvelocity *velocity, int side, wvec3 inverse_mass, const wsym3 *inverse_inertia, wvec3 impulse,
                      wvec3 angular_impulse)
{
    const wvec3 linear = w3_mul(inverse_mass, impulse), angular = ws_mul(*inverse_inertia, angular_impulse);
    velocity->linear = side ? w3_add(velocity->linear, linear) : w3_sub(velocity->linear, linear);
    velocity->angular = side ? w3_add(velocity->angular, angular) : w3_sub(velocity->angular, angular);
}

/* Lanes with no item, or no body on a side, get the batch's own still slot, which this sets up. */
static inline void pt_aim_batch(const pt_run *run, const pt_batch *batch, uint32_t *at_a, uint32_t *at_b)
{
    const uint32_t index = (uint32_t)(batch - run->solver->batches.items) - run->group->batches[PT_JOINT_ITEMS].first;
    const uint32_t still = run->first_still_slot + index;
    run->velocities[still] = run->shifts[still] = run->inertias[still] = (pt_slot_row){0};
    run->poses[still] = (pt_slot_row){{[7] = 1}};
    const pt_item *items = run->solver->items.items + batch->first_item;
    for (uint32_t lane = 0; lane < PT_LANES; ++lane) {
        const bool used = lane < batch->item_count;
        at_a[lane] = pt_min_u32(used ? items[lane].slot[0] : still, still) * (uint32_t)sizeof(pt_slot_row);
        at_b[lane] = pt_min_u32(used ? items[lane].slot[1] : still, still) * (uint32_t)sizeof(pt_slot_row);
    }
}

/* Defines a pt_loop_body that calls `function(run, batch, data)` for each batch of its range. */
#define PT_BATCH_LOOP(name, function) \
    static void name(void *data, uint32_t begin, uint32_t end, uint32_t worker) \
    { \
        (void)worker; \
        pt_run *run = data; \
        for (const pt_batch *batch = run->batches + begin, *last = run->batches + end; batch < last; ++batch) { \
            function(run, batch, (void *)(run->memory + batch->offset)); \
        } \
    }

#endif
