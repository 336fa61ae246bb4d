#include "base/lanes_rows.h"
#include "collision/bounds.h"

/* Larger bounds change less often but make more pairs. */
#define MOST_GROWTH_METRES 0.05F
#define GROWTH_PER_SIZE 0.07F
#define STEPS_AHEAD 1.5F

PT_INLINE wrow sweep(wvec3 center, wvec3 half, wfloat margin, wvec3 travel)
{
    const wfloat zero = w_splat(0);
    const wvec3 reach = {half.x + margin, half.y + margin, half.z + margin};
    const wvec3 back = {w_min(travel.x, zero), w_min(travel.y, zero), w_min(travel.z, zero)};
    const wvec3 forth = {w_max(travel.x, zero), w_max(travel.y, zero), w_max(travel.z, zero)};
    return w_row(w3_add(w3_sub(center, reach), back), zero, w3_add(w3_add(center, reach), forth), zero);
}

PT_INLINE wvec3 absolute(wvec3 v)
{
    return (wvec3){w_abs(v.x), w_abs(v.y), w_abs(v.z)};
}

/* Each box is a row. The wanted one's spare float is the girth past which bounds are too loose. */
static void keep_or_replace(pt_collision *collision, uint32_t body, const float *needed, const float *wanted,
                            bool always)
{
    const pt_bounds least = {pt_vec3_load(needed), pt_vec3_load(needed + 4)};
    const pt_bounds grown = {pt_vec3_load(wanted), pt_vec3_load(wanted + 4)};
    pt_bounds *bounds = &collision->bounds.items[body];
    const vec3s size = glms_vec3_sub(bounds->upper, bounds->lower);
    if (always || !pt_bounds_contain(bounds, &least) || size.x + size.y + size.z > wanted[3]) {
        *bounds = grown;
        collision->bodies->marks.items[body] |= PT_MARK_OUTGROWN;
    }
}

static void refit_lanes(pt_collision *collision, const uint32_t *list, uint32_t count, bool always)
{
    pt_bodies *bodies = collision->bodies;
    const pt_world_settings *settings = collision->settings;
    const void *motions[PT_LANES], *extents[PT_LANES];
    wfloat turn_radius = {0}, dt = {0}, awake = {0};
    PT_UNROLL
    for (uint32_t lane = 0; lane < PT_LANES; ++lane) {
        const uint32_t body = list[pt_min_u32(lane, count - 1)];
        const uint32_t marks = bodies->marks.items[body], looking = PT_MARK_AWAKE | PT_MARK_CONTINUOUS;
        motions[lane] = &bodies->motions.items[body];
        extents[lane] = &bodies->extents.items[body];
        turn_radius[lane] = bodies->dynamics.items[body].turn_radius;
        dt[lane] = (marks & looking) == looking ? collision->look_ahead : 0;
        awake[lane] = marks & PT_MARK_AWAKE ? 1.0F : 0.0F;
    }
    const wrow pose = w_load_rows(motions, 0), extent = w_load_rows(extents, 0);
    const wrow velocity = w_load_rows(motions, offsetof(pt_motion, linear_velocity));
    const wmat3 axes = wq_matrix(pose.rotation);
    const wvec3 center = w3_add(pose.position, wm_mul(axes, extent.first));
    const wvec3 half = wm_mul((wmat3){absolute(axes.x), absolute(axes.y), absolute(axes.z)}, extent.second);

    const wvec3 ahead = w3_scale(velocity.first, dt);
    const wfloat turning = w_min(w3_length(velocity.second) * dt, w_splat(2)) * turn_radius;
    const uint32_t fast = w_bits(w3_length(ahead) + turning > settings->sweep_threshold * extent.second_extra);

    const wfloat margin = extent.first_extra + 0.5F * settings->contact_margin + w_min(turning, turn_radius);
    const wfloat size = w_max(extent.second.x, w_max(extent.second.y, extent.second.z)) + extent.first_extra;
    const wfloat growth =
        awake * w_min(GROWTH_PER_SIZE * size, w_splat(MOST_GROWTH_METRES * settings->units_per_metre));
    wrow wanted = sweep(center, half, margin + growth, w3_scale(ahead, w_splat(STEPS_AHEAD)));
    const wvec3 wanted_size = w3_sub(wanted.second, wanted.first);
    wanted.first_extra = 1.2F * (wanted_size.x + wanted_size.y + wanted_size.z);

    float needed_rows[PT_LANES][8], wanted_rows[PT_LANES][8], travel_rows[PT_LANES][8];
    w_store_strided(needed_rows, sizeof *needed_rows, sweep(center, half, margin, ahead));
    w_store_strided(wanted_rows, sizeof *wanted_rows, wanted);
    w_store_strided(travel_rows, sizeof *travel_rows, w_row(ahead, turning, ahead, turning));
    for (uint32_t lane = 0; lane < count; ++lane) {
        uint16_t *marks = &bodies->marks.items[list[lane]];
        *marks = (*marks & ~PT_MARK_FAST) | (fast >> lane & 1U ? PT_MARK_FAST : 0);
        memcpy((char *)&bodies->travels.items[list[lane]] + offsetof(pt_travel, ahead), travel_rows[lane], 16);
        keep_or_replace(collision, list[lane], needed_rows[lane], wanted_rows[lane], always);
    }
}

static void refit(pt_collision *collision, const uint32_t *bodies, uint32_t count, bool always)
{
    for (uint32_t first = 0; first < count; first += PT_LANES) {
        refit_lanes(collision, bodies + first, pt_min_u32(count - first, PT_LANES), always);
    }
}

const pt_bounds_kernel PT_WIDE(pt_bounds_kernel) = {refit};
