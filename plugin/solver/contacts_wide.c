/* Contacts on the iterative path. Each point has a row along the normal; friction acts at the
 * points' centre, with two sliding rows and one that twists. Arms are fixed for the step, so a
 * separation follows from the bodies' offsets and summed turns, which is exact for a rolling ball. */
#include "solver/contact_batch_wide.h"

/* Points this much further apart than the nearest one have no say in where friction acts. */
#define FRICTION_BAND_METRES 0.01F

/* A face that lands faster than this has its points solved this many times more. Limbs in a pile land on
 * their sides all the time, so an edge that does not bounce needs the second speed. */
#define LANDING_METRES_PER_SECOND 0.5F
#define EDGE_LANDING_METRES_PER_SECOND 5.0F
enum { LANDING_SWEEPS = 3 };

static uint32_t point_count(uint32_t features)
{
    return features >> PT_POINT_COUNT_SHIFT;
}

static size_t batch_size(uint32_t features)
{
    return sizeof(contact_batch) + point_count(features) * sizeof(contact_point);
}

/* The bodies of a batch while a kernel works on them. */
typedef struct pairing {
    wvelocity velocity[2];
    wvec3 inverse_mass[2];
} pairing;

PT_INLINE wvelocity read_side(const pt_slot_row *rows, const contact_batch *c, int side)
{
    return side == 0 && c->a_is_still ? (wvelocity){w3_zero(), w3_zero()} : w_read_velocity(rows, c->side[side].at);
}

PT_INLINE pairing read_bodies(const pt_run *run, const contact_batch *c)
{
    return (pairing){{read_side(run->velocities, c, 0), read_side(run->velocities, c, 1)},
                     {w_mass_by_axis(&c->side[0], c->any_locks ? &c->locks[0] : NULL),
                      w_mass_by_axis(&c->side[1], c->any_locks ? &c->locks[1] : NULL)}};
}

PT_INLINE void write_bodies(const pt_run *run, const contact_batch *c, const pairing *bodies)
{
    if (!c->a_is_still) {
        w_write_velocity(run->velocities, c->side[0].at, bodies->velocity[0]);
    }
    w_write_velocity(run->velocities, c->side[1].at, bodies->velocity[1]);
}

/* How fast, or for shifts how far, the point opens. */
PT_INLINE wfloat opening(const contact_batch *c, const contact_point *point, const wvelocity motion[2])
{
    return w3_dot(c->normal, w3_sub(motion[1].linear, motion[0].linear)) +
           (w3_dot(point->lever[1], motion[1].angular) - w3_dot(point->lever[0], motion[0].angular));
}

PT_INLINE void push_point(const contact_batch *c, const contact_point *point, pairing *bodies, wfloat impulse)
{
    PT_UNROLL
    for (int side = 0; side < 2; ++side) {
        /* The impulse comes last, because all else can be worked out while it is awaited. */
        const wfloat signed_impulse = side ? impulse : -impulse;
        wvelocity *velocity = &bodies->velocity[side];
        velocity->linear =
            w3_add_scaled(velocity->linear, w3_mul(bodies->inverse_mass[side], c->normal), signed_impulse);
        velocity->angular =
            w3_add_scaled(velocity->angular, ws_mul(c->side[side].inverse_inertia, point->lever[side]), signed_impulse);
    }
}

PT_INLINE wvec3 along_surface(const contact_batch *c, wfloat first, wfloat second)
{
    return w3_add_scaled(w3_scale(c->tangent, first), w3_cross(c->normal, c->tangent), second);
}

PT_INLINE wfloat response(const contact_batch *c, wvec3 inverse_mass, wvec3 first, wvec3 second)
{
    wfloat sum = w3_dot(first, w3_mul(inverse_mass, second));
    PT_UNROLL
    for (int side = 0; side < 2; ++side) {
        sum += w3_dot(w3_cross(c->arm[side], first),
                      ws_mul(c->side[side].inverse_inertia, w3_cross(c->arm[side], second)));
    }
    return sum;
}

static void prepare_sides(const pt_run *run, const pt_batch *batch, contact_batch *c, wint features)
{
    pt_aim_batch(run, batch, c->side[0].at, c->side[1].at);
    wint at;
    memcpy(&at, c->side[0].at, sizeof at);
    c->a_is_still = !w_bits(at < (int32_t)(run->first_still_slot * sizeof(pt_slot_row)));
    c->grounded = (wint){0};
    PT_UNROLL
    for (int side = 0; side < 2; ++side) {
        const wrow row = w_gather(run->inertias, c->side[side].at);
        const wfloat share = w_where(~w_has(features, PT_CONTACT_SPARES_A << side), w_splat(1));
        c->side[side].inverse_inertia = ws_scale(row.tensor, share);
        c->side[side].inverse_mass = row.field[6] * share;
        c->locks[side] = (wint)row.field[7];
        c->grounded |= c->side[side].inverse_mass == 0;
    }
    c->any_locks = w_bits(w_has(c->locks[0] | c->locks[1], 7U * PT_LOCK_LINEAR));
}

static void prepare_friction(const pt_run *run, contact_batch *c, wvec3 inverse_mass, const void *const *records,
                             wint counts)
{
    const wvec3 n = c->normal;
    const wfloat zero = w_splat(0);
    const wvec3 across = w3_select(w_abs(n.x) > 0.57F, (wvec3){n.y, -n.x, zero}, (wvec3){zero, n.z, -n.y});
    c->tangent = w3_scale(across, w_inverse(w3_length(across)));
    const wvec3 first = c->tangent, second = w3_cross(n, first);
    const wfloat k11 = response(c, inverse_mass, first, first), k22 = response(c, inverse_mass, second, second);
    const wfloat k12 = response(c, inverse_mass, first, second);
    /* A locked axis can leave one direction immovable; the small term keeps the other one solvable. */
    const wfloat sum = k11 + k22, scale = w_inverse(sum), a = k11 * scale + 1e-6F, b = k22 * scale + 1e-6F,
                 ab = k12 * scale;
    const wfloat factor = scale / (a * b - ab * ab);
    c->slide_mass[0] = b * factor;
    c->slide_mass[1] = a * factor;
    c->slide_mass[2] = -ab * factor;
    c->slip_mass = w_inverse(w_max(k11, k22) + w_abs(k12));
    c->twist_mass = w_inverse(w3_dot(n, ws_mul(ws_add(c->side[0].inverse_inertia, c->side[1].inverse_inertia), n)));

    const wrow old = w_load_rows(records, offsetof(pt_contact_record, friction_force));
    c->slide[0] = run->h * w3_dot(old.first, first);
    c->slide[1] = run->h * w3_dot(old.first, second);
    c->twist = w_where(counts > 1, run->h * old.first_extra);
    c->slide_total[0] = c->slide_total[1] = zero;
    if (c->any_surface_speed) {
        const wrow wanted = w_load_rows(records, offsetof(pt_contact_record, created_epoch));
        c->surface_speed[0] = w3_dot(wanted.second, first);
        c->surface_speed[1] = w3_dot(wanted.second, second);
        c->surface_spin = wanted.second_extra;
    }
}

static void center_friction(const pt_run *run, contact_batch *c, uint32_t count, const wvec3 *anchors, wint counts,
                            wvec3 a_to_b)
{
    wvec3 center = anchors[0];
    wfloat nearest = c->points[0].separation;
    if (count > 1) {
        for (uint32_t i = 1; i < count; ++i) {
            nearest = w_select(counts > (int32_t)i, w_min(nearest, c->points[i].separation), nearest);
        }
        const float falloff = 1 / (FRICTION_BAND_METRES * run->solver->collision->settings->units_per_metre);
        wfloat weights = w_splat(0);
        center = w3_zero();
        for (uint32_t i = 0; i < count; ++i) {
            const wfloat weight =
                w_where(counts > (int32_t)i, w_max(1.0F - (c->points[i].separation - nearest) * falloff, w_splat(0)));
            center = w3_add_scaled(center, anchors[i], weight);
            weights += weight;
        }
        center = w3_scale(center, w_inverse(weights));
        for (uint32_t i = 0; i < count; ++i) {
            c->points[i].spread = w3_length(w3_sub(anchors[i], center));
        }
    }
    c->arm[1] = center;
    c->arm[0] = w3_add_scaled(w3_add(center, a_to_b), c->normal, -w_max(nearest, w_splat(0)));
}

static void find_landings(const pt_run *run, contact_batch *c, uint32_t count, wint counts)
{
    const float metre = run->solver->collision->settings->units_per_metre;
    const wfloat least = w_select((counts > 2) | (c->restitution > 0), w_splat(LANDING_METRES_PER_SECOND * metre),
                                  w_splat(EDGE_LANDING_METRES_PER_SECOND * metre));
    c->lands = counts > 1;
    for (uint32_t i = 0; i < count && w_bits(c->lands); ++i) {
        c->lands &= (c->points[i].approach_speed > least) | (counts <= (int32_t)i);
    }
    c->any_lands = w_bits(c->lands);
}

/* A turntable's surface has another velocity where its load will be in mid-step. With the velocity of where
 * it starts, the load would spiral outward. */
static void lead_turntables(const pt_run *run, contact_batch *c, const pairing *bodies)
{
    const wvec3 slide = w3_sub(bodies->velocity[1].linear, bodies->velocity[0].linear);
    const wvec3 along = w3_add_scaled(slide, c->normal, -w3_dot(slide, c->normal));
    for (int side = 0; side < 2; ++side) {
        const wvec3 led = w3_add_scaled(c->arm[side], along, w_splat((side ? -0.5F : 0.5F) * run->dt));
        wint at;
        memcpy(&at, c->side[side].at, sizeof at);
        const wint immovable = at >= (int32_t)(run->group->bodies.count * sizeof(pt_slot_row));
        c->arm[side] = w3_select(immovable, led, c->arm[side]);
    }
}

static void prepare_batch(pt_run *run, const pt_batch *batch, contact_batch *c)
{
    static const pt_contact_record nothing;
    const pt_item *items = run->solver->items.items + batch->first_item;
    const void *records[PT_LANES];
    wint features;
    for (uint32_t lane = 0; lane < PT_LANES; ++lane) {
        const bool used = lane < batch->item_count;
        records[lane] = used ? pt_contact_at(run->solver->collision, items[lane].record) : &nothing;
        features[lane] = used ? (int32_t)items[lane].features : 0;
    }
    const wint counts = features >> PT_POINT_COUNT_SHIFT;
    prepare_sides(run, batch, c, features);
    const pairing bodies = read_bodies(run, c);
    const wvec3 inverse_mass = w3_add(bodies.inverse_mass[0], bodies.inverse_mass[1]);
    const wrow head = w_load_rows(records, 0);
    c->normal = head.first;
    c->friction = head.first_extra;
    c->restitution = head.second_extra;
    c->any_surface_speed = batch->features & PT_CONTACT_CONVEYS;
    if (w_bits(c->restitution > 0)) {
        atomic_store_explicit(&run->bouncy, true, memory_order_relaxed);
    }
    wvec3 anchors[PT_MAX_CONTACT_POINTS];
    wrow places, loads;
    for (uint32_t i = 0; i < point_count(batch->features); ++i) {
        if (i % 2 == 0) {
            places = w_load_rows(records, offsetof(pt_contact_record, points) + i / 2 * sizeof(pt_point_couple));
            loads =
                w_load_rows(records, offsetof(pt_contact_record, points[0].loads) + i / 2 * sizeof(pt_point_couple));
        }
        contact_point *point = &c->points[i];
        anchors[i] = i % 2 ? places.second : places.first;
        point->lever[0] = w3_cross(w3_add(anchors[i], head.second), c->normal);
        point->lever[1] = w3_cross(anchors[i], c->normal);
        const wfloat ease = w3_dot(c->normal, w3_mul(inverse_mass, c->normal)) +
                            w3_dot(point->lever[0], ws_mul(c->side[0].inverse_inertia, point->lever[0])) +
                            w3_dot(point->lever[1], ws_mul(c->side[1].inverse_inertia, point->lever[1]));
        point->mass = w_where(counts > (int32_t)i, w_inverse(ease));
        point->separation = point->first_separation = loads.field[i % 2 * 4];
        point->impulse = run->h * loads.field[i % 2 * 4 + 1];
        point->total = w_splat(0);
        point->approach_speed = -opening(c, point, bodies.velocity);
    }
    center_friction(run, c, point_count(batch->features), anchors, counts, head.second);
    find_landings(run, c, point_count(batch->features), counts);
    if (run->group->copies.count) {
        lead_turntables(run, c, &bodies);
    }
    prepare_friction(run, c, inverse_mass, records, counts);
}

static void warm_start_batch(const pt_run *run, const pt_batch *batch, const contact_batch *c)
{
    pairing bodies = read_bodies(run, c);
    const wvec3 slide = along_surface(c, c->slide[0], c->slide[1]), twist = w3_scale(c->normal, c->twist);
    wvec3 turning[2] = {w3_add(w3_cross(c->arm[0], slide), twist), w3_add(w3_cross(c->arm[1], slide), twist)};
    wfloat pressing = w_splat(0);
    for (const contact_point *point = c->points; point < c->points + point_count(batch->features); ++point) {
        pressing += point->impulse;
        turning[0] = w3_add_scaled(turning[0], point->lever[0], point->impulse);
        turning[1] = w3_add_scaled(turning[1], point->lever[1], point->impulse);
    }
    const wvec3 impulse = w3_add_scaled(slide, c->normal, pressing);
    PT_UNROLL
    for (int side = 0; side < 2; ++side) {
        w_push(&bodies.velocity[side], side, bodies.inverse_mass[side], &c->side[side].inverse_inertia, impulse,
               turning[side]);
    }
    write_bodies(run, c, &bodies);
}

/* Brings the point's opening speed up to `least`, if it can do so by pushing. */
PT_INLINE void solve_point(const contact_batch *c, contact_point *point, pairing *bodies, wfloat least, wfloat scale,
                           bool landings_only)
{
    const wfloat rigid = point->impulse + point->mass * (least - opening(c, point, bodies->velocity));
    const wfloat wanted = w_max(scale * rigid, w_splat(0));
    const wfloat impulse = landings_only ? w_select(c->lands, wanted, point->impulse) : wanted;
    push_point(c, point, bodies, impulse - point->impulse);
    point->impulse = impulse;
}

PT_INLINE void push_apart(const pt_run *run, contact_batch *c, uint32_t count, pairing *bodies, bool landings_only)
{
    const wfloat rate = w_select(c->grounded, w_splat(run->ground.rate), w_splat(run->contact.rate));
    const wfloat scale = w_select(c->grounded, w_splat(run->ground.scale), w_splat(run->contact.scale));
    for (contact_point *point = c->points; point < c->points + count; ++point) {
        const wint apart = point->separation > 0;
        const wfloat least =
            w_min(-point->separation * w_select(apart, w_splat(run->inverse_h), rate), w_splat(run->push_speed));
        solve_point(c, point, bodies, least, w_select(apart, w_splat(1), scale), landings_only);
    }
}

PT_INLINE void stop_closing(const pt_run *run, const contact_batch *c, contact_point *point, pairing *bodies,
                            bool landings_only)
{
    solve_point(c, point, bodies, w_max(point->separation, w_splat(0)) * -run->inverse_h, w_splat(1), landings_only);
}

/* One sweep leaves a face that lands flat with a spin, which friction would turn into a drift. */
static __attribute__((noinline)) void level_landings(const pt_run *run, contact_batch *c, uint32_t count, bool relaxing)
{
    pairing bodies = read_bodies(run, c);
    for (int sweep = 0; sweep < LANDING_SWEEPS; ++sweep) {
        if (!relaxing) {
            push_apart(run, c, count, &bodies, true);
        }
        for (uint32_t i = 0; relaxing && i < count; ++i) {
            stop_closing(run, c, &c->points[i], &bodies, true);
        }
    }
    write_bodies(run, c, &bodies);
}

static void solve_batch(const pt_run *run, const pt_batch *batch, contact_batch *c)
{
    if (c->any_lands) {
        level_landings(run, c, point_count(batch->features), false);
    }
    pairing bodies = read_bodies(run, c);
    push_apart(run, c, point_count(batch->features), &bodies, false);
    write_bodies(run, c, &bodies);
}

PT_INLINE void solve_twist(contact_batch *c, pairing *bodies, wfloat limit)
{
    wfloat speed = w3_dot(c->normal, w3_sub(bodies->velocity[1].angular, bodies->velocity[0].angular));
    if (c->any_surface_speed) {
        speed -= c->surface_spin;
    }
    const wfloat twist = w_clamp(c->twist - c->twist_mass * speed, -limit, limit), change = twist - c->twist;
    c->twist = twist;
    PT_UNROLL
    for (int side = 0; side < 2; ++side) {
        wvec3 *angular = &bodies->velocity[side].angular;
        *angular = w3_add_scaled(*angular, ws_mul(c->side[side].inverse_inertia, c->normal), side ? change : -change);
    }
}

PT_INLINE void solve_slide(contact_batch *c, pairing *bodies, wfloat limit)
{
    const wvec3 slip =
        w3_sub(w_point_velocity(bodies->velocity[1], c->arm[1]), w_point_velocity(bodies->velocity[0], c->arm[0]));
    wfloat u = w3_dot(slip, c->tangent), v = w3_dot(slip, w3_cross(c->normal, c->tangent));
    if (c->any_surface_speed) {
        u -= c->surface_speed[0];
        v -= c->surface_speed[1];
    }
    wfloat first = c->slide[0] - (c->slide_mass[0] * u + c->slide_mass[2] * v);
    wfloat second = c->slide[1] - (c->slide_mass[2] * u + c->slide_mass[1] * v);
    /* When it slips, one mass for both directions makes friction oppose the slip, as it must. */
    const wint slips = first * first + second * second > limit * limit;
    first = w_select(slips, c->slide[0] - c->slip_mass * u, first);
    second = w_select(slips, c->slide[1] - c->slip_mass * v, second);
    const wfloat shrink = w_shrink(first * first + second * second, limit);
    first *= shrink;
    second *= shrink;
    const wvec3 impulse = along_surface(c, first - c->slide[0], second - c->slide[1]);
    c->slide[0] = first;
    c->slide[1] = second;
    PT_UNROLL
    for (int side = 0; side < 2; ++side) {
        w_push(&bodies->velocity[side], side, bodies->inverse_mass[side], &c->side[side].inverse_inertia, impulse,
               w3_cross(c->arm[side], impulse));
    }
}

/* Until a contact first pushes, its bodies may still be gaining speed. */
PT_INLINE void follow_approach(contact_batch *c, uint32_t count, const pairing *bodies)
{
    wfloat pushed = w_splat(0);
    for (const contact_point *point = c->points; point < c->points + count; ++point) {
        pushed += point->total + point->impulse;
    }
    for (contact_point *point = c->points; point < c->points + count; ++point) {
        point->approach_speed = w_select(pushed == 0, -opening(c, point, bodies->velocity), point->approach_speed);
    }
}

static void relax_batch(const pt_run *run, const pt_batch *batch, contact_batch *c)
{
    const uint32_t count = point_count(batch->features);
    const wvelocity shifts[2] = {read_side(run->shifts, c, 0), read_side(run->shifts, c, 1)};
    for (contact_point *point = c->points; point < c->points + count; ++point) {
        point->separation = point->first_separation + opening(c, point, shifts);
    }
    pairing bodies = read_bodies(run, c);
    follow_approach(c, count, &bodies);
    if (c->any_lands) {
        level_landings(run, c, count, true);
        bodies = read_bodies(run, c);
    }
    wfloat pressing = w_splat(0), leverage = w_splat(0);
    for (contact_point *point = c->points; point < c->points + count; ++point) {
        stop_closing(run, c, point, &bodies, false);
        point->total += point->impulse;
        pressing += point->impulse;
        leverage += count > 1 ? point->impulse * point->spread : w_splat(0);
    }
    if (count > 1) {
        solve_twist(c, &bodies, c->friction * leverage);
    }
    solve_slide(c, &bodies, c->friction * pressing);
    c->slide_total[0] += c->slide[0];
    c->slide_total[1] += c->slide[1];
    write_bodies(run, c, &bodies);
}

static void bounce_batch(const pt_run *run, const pt_batch *batch, contact_batch *c)
{
    enum { SWEEPS = 4 }; /* So that a box which lands flat leaves flat. */
    if (!w_bits(c->restitution > 0)) {
        return;
    }
    const uint32_t count = point_count(batch->features);
    pairing bodies = read_bodies(run, c);
    wfloat rebounds[PT_MAX_CONTACT_POINTS] = {0};
    for (uint32_t i = 0; i < SWEEPS * count; ++i) {
        contact_point *point = &c->points[i % count];
        const wint bounces = (c->restitution > 0) & (point->total > 0) &
                             (point->approach_speed > run->solver->collision->settings->restitution_threshold);
        const wfloat wanted = c->restitution * point->approach_speed - opening(c, point, bodies.velocity);
        const wfloat rebound = w_where(bounces, w_max(rebounds[i % count] + point->mass * wanted, w_splat(0)));
        push_point(c, point, &bodies, rebound - rebounds[i % count]);
        rebounds[i % count] = rebound;
    }
    for (uint32_t i = 0; i < count; ++i) {
        c->points[i].total += rebounds[i];
    }
    write_bodies(run, c, &bodies);
}

static void store_batch(const pt_run *run, const pt_batch *batch, const contact_batch *c)
{
    const pt_item *items = run->solver->items.items + batch->first_item;
    pt_contact_record spare;
    void *records[PT_LANES];
    wint counts;
    for (uint32_t lane = 0; lane < PT_LANES; ++lane) {
        const bool used = lane < batch->item_count;
        records[lane] = used ? pt_contact_at(run->solver->collision, items[lane].record) : &spare;
        counts[lane] = used ? (int32_t)point_count(items[lane].features) : 0;
    }
    const wrow friction =
        w_row(along_surface(c, c->slide[0] * run->inverse_h, c->slide[1] * run->inverse_h), c->twist * run->inverse_h,
              along_surface(c, c->slide_total[0], c->slide_total[1]), w_splat(0));
    w_store_rows(records, offsetof(pt_contact_record, friction_force), w_canonical(friction));
    for (uint32_t first = 0; first < point_count(batch->features); first += 2) {
        wrow loads = {0};
        PT_UNROLL
        for (uint32_t i = 0; i < 2; ++i) {
            if (first + i < point_count(batch->features)) {
                const contact_point *point = &c->points[first + i];
                const wint real = counts > (int32_t)(first + i);
                loads.field[4 * i] = w_where(real, point->separation);
                loads.field[4 * i + 1] = point->impulse * run->inverse_h;
                loads.field[4 * i + 2] = point->total;
                loads.field[4 * i + 3] = w_where(real, point->approach_speed);
            }
        }
        w_store_rows(records, offsetof(pt_contact_record, points[0].loads) + first / 2 * sizeof(pt_point_couple),
                     w_canonical(loads));
    }
}

PT_BATCH_LOOP(prepare, prepare_batch)
PT_BATCH_LOOP(warm_start, warm_start_batch)
PT_BATCH_LOOP(solve, solve_batch)
PT_BATCH_LOOP(relax, relax_batch)
PT_BATCH_LOOP(bounce, bounce_batch)
PT_BATCH_LOOP(store, store_batch)

const pt_item_kernels PT_WIDE(pt_contact_kernels) = {batch_size, prepare, warm_start, solve,
                                                     relax,      bounce,  store,      NULL};
