/* Which of the direct path's rows act, and how. A range is engaged at one end or idle; a drive or
 * friction is within its cap or held at it. Each guess is checked after the solve that used it. */
#include "solver/direct/system.h"

/* Contacts keep the depth that they start a step with, but for a trace that keeps them engaged. Past
 * the second depth they are mended to half of it. */
#define CONTACT_PRELOAD_METRES 5e-5F
#define CONTACT_DEPTH_METRES 2e-3F
/* A wrong guess that changes the lighter body's speed by less than this is not worth a solve. */
#define NEGLIGIBLE_METRES_PER_SECOND 0.01F
/* A capped force that reverses its slip by more than this, in metres or tens of radians a second, was far too large. */
#define TRUSTED_REVERSAL 0.5F

#define SHORTEST_ROPE_PER_ARM 0.02F
#define MOST_SPRING_TURN 0.3F

#define EACH_LINK(link, direct) \
    for (pt_direct_link *link = (direct)->links; (direct)->row_count && link < (direct)->links + (direct)->link_count; \
         ++link)
#define EACH_ROW(row, direct, link) \
    for (pt_direct_row *row = (direct)->rows + (link)->first_row, *end_ = row + (link)->row_count; row < end_; ++row)

static bool has(const pt_direct_row *row, uint32_t flags)
{
    return row->plan.flags & flags;
}

static bool is_rigid(const pt_direct_row *row)
{
    return !has(row, PT_ROW_SPRING | PT_ROW_FRICTION);
}

static float tolerance(const pt_direct *direct, const pt_direct_row *row)
{
    return has(row, PT_ROW_ANGULAR) ? PT_ANGLE_TOLERANCE : PT_GAP_TOLERANCE_METRES * direct->units_per_metre;
}

static bool matters(const pt_direct *direct, const pt_direct_link *link, const pt_direct_row *row, float impulse)
{
    const float speed = NEGLIGIBLE_METRES_PER_SECOND * direct->units_per_metre;
    return fabsf(impulse) > link->light_mass * speed * (has(row, PT_ROW_ANGULAR) ? link->arm_length : 1);
}

static float violation_of(const pt_direct_row *row)
{
    return row->value - pt_clamp(row->value, row->plan.lower, row->plan.upper);
}

/* The distance past one end of the range, which what is excused has widened. */
static float past(const pt_direct_row *row, int side)
{
    if (has(row, PT_ROW_EQUAL)) {
        return row->value - row->plan.lower - row->excused;
    }
    return row->value -
           (side > 0 ? row->plan.lower + pt_min(row->excused, 0) : row->plan.upper + pt_max(row->excused, 0));
}

bool pt_rows_are_misplaced(const pt_direct *direct, bool contacts)
{
    for (const pt_direct_row *row = direct->rows; row < direct->rows + direct->row_count; ++row) {
        const float most =
            contacts ? CONTACT_DEPTH_METRES * direct->units_per_metre : PT_MISPLACED * tolerance(direct, row);
        if (is_rigid(row) && has(row, PT_ROW_CONTACT) == contacts && fabsf(violation_of(row)) > most) {
            return true;
        }
    }
    return false;
}

void pt_rows_excuse(pt_direct *direct, bool joints_too, float length, float turn)
{
    for (pt_direct_row *row = direct->rows; row < direct->rows + direct->row_count; ++row) {
        const float violation = is_rigid(row) ? violation_of(row) : 0, step = has(row, PT_ROW_ANGULAR) ? turn : length;
        if (has(row, PT_ROW_CONTACT)) {
            const float too_deep = -violation - 0.5F * CONTACT_DEPTH_METRES * direct->units_per_metre;
            row->excused =
                pt_min(violation + pt_clamp(too_deep, 0, step) + CONTACT_PRELOAD_METRES * direct->units_per_metre, 0);
        } else {
            row->excused = joints_too ? violation - pt_clamp(violation, -step, step) : 0;
        }
    }
}

PT_INLINE vec3s bundle_impulse(const pt_direct_row *first)
{
    vec3s impulse = PT_VEC3_ZERO;
    for (int i = 0; i < first->bundle_size; ++i) {
        impulse.raw[i] = first[i].impulse;
    }
    return impulse;
}

PT_INLINE void set_direction(pt_direct_row *first, vec3s direction)
{
    for (int i = 0; i < first->bundle_size; ++i) {
        first[i].direction = direction.raw[i];
    }
}

/* A contact's friction follows the impulses of its points, which come first among its rows. */
static float cap_of(const pt_direct *direct, const pt_direct_link *link, const pt_direct_row *first)
{
    if (!has(first, PT_ROW_CONTACT)) {
        return direct->h * first->plan.cap;
    }
    float pressing = 0;
    for (const pt_direct_row *point = direct->rows + link->first_row; is_rigid(point); ++point) {
        pressing += pt_max(point->impulse, 0) * (has(first, PT_ROW_ANGULAR) ? point->spread : 1);
    }
    return link->friction * pressing;
}

void pt_rows_start(pt_direct *direct)
{
    EACH_LINK (link, direct) {
        EACH_ROW (row, direct, link) {
            row->side = (int8_t)((row->impulse > 0) - (row->impulse < 0));
            row->first_value = row->value;
            row->just_slipped = false;
            row->first_jacobian[0] = row->jacobian[0];
            row->first_jacobian[1] = row->jacobian[1];
            if (row->bundle_size) {
                const vec3s impulse = bundle_impulse(row);
                row->capped = glms_vec3_norm(impulse) >= 0.99F * cap_of(direct, link, row);
                set_direction(row, pt_unit_or(impulse, PT_VEC3_ZERO));
            }
        }
    }
}

static bool review_row(const pt_direct *direct, pt_direct_row *row, pt_review review, double *violation)
{
    const float allowed = tolerance(direct, row), below = past(row, 1), above = past(row, -1);
    if (is_rigid(row)) {
        const float error = has(row, PT_ROW_EQUAL) ? below : pt_min(below, 0) + pt_max(above, 0);
        *violation += (double)row->hardness * error * error;
    }
    if (!has(row, PT_ROW_EQUAL) && row->side == 0) {
        if (review == PT_REVIEW_JOINTS && has(row, PT_ROW_CONTACT)) {
            return true;
        }
        const float slack = review == PT_REVIEW_FIRST ? 0 : allowed;
        row->side = (int8_t)((below < -slack) - (above > slack));
        return row->side == 0;
    }
    return !is_rigid(row) ||
           fabsf((row->side < 0 ? above : below) + direct->h * row->impulse / row->hardness) <= allowed;
}

bool pt_rows_review(pt_direct *direct, pt_review review, double *violation)
{
    bool converged = true;
    EACH_LINK (link, direct) {
        EACH_ROW (row, direct, link) {
            if (has(row, PT_ROW_FRICTION)) {
                continue;
            }
            if (has(row, PT_ROW_CONTACT)) {
                row->value = row->first_value + direct->h * pt_link_speed(link, row->jacobian, direct->velocities);
            }
            if (is_rigid(row) || direct->mode == PT_DIRECT_MOVING) {
                converged &= review_row(direct, row, review, violation);
            }
        }
    }
    return converged;
}

PT_INLINE void set_equation(pt_equation *equation, const pt_slot_row jacobian[2], float stiffness, float error,
                            float force)
{
    equation->jacobian[0] = jacobian[0];
    equation->jacobian[1] = jacobian[1];
    equation->stiffness = stiffness;
    equation->error = error;
    equation->force = force;
}

static void make_idle(pt_equation *equation)
{
    equation->stiffness = equation->force = equation->residual = 0;
}

/* Without a cap, the row's impulse is -stiffness x error. Gives the stiffness. */
static float free_law(const pt_direct *direct, const pt_direct_link *link, const pt_direct_row *row, float *error)
{
    if (is_rigid(row)) {
        *error = past(row, row->side) * direct->inverse_h;
        return row->hardness;
    }
    *error = pt_link_speed(link, row->jacobian, direct->velocities) - row->target_speed;
    if (has(row, PT_ROW_FRICTION)) {
        return row->hardness;
    }
    const float gain = direct->h * row->plan.stiffness + row->plan.damping;
    const float speed = *error + row->target_speed;
    *error = (row->plan.stiffness * past(row, row->side) + row->plan.damping * *error) / gain;
    const float stiffness =
        pt_min(direct->h * gain * (has(row, PT_ROW_ACCELERATION) ? row->effective_mass : 1), row->hardness);
    /* A very stiff spring would snap round faster than a substep can follow. */
    const float inertia = link->light_mass * link->arm_length * link->arm_length;
    const float fastest = MOST_SPRING_TURN * direct->inverse_h * (1 + inertia / stiffness) + fabsf(row->target_speed);
    if (has(row, PT_ROW_ANGULAR) && fabsf(speed - *error) > fastest) {
        *error = speed - pt_clamp(speed - *error, -fastest, fastest);
    }
    return stiffness;
}

/* The direction of a capped bundle's impulse, and the two across it. */
PT_INLINE mat3s bundle_axes(const pt_direct_row *first)
{
    mat3s axes = {0};
    for (int i = 0; i < first->bundle_size; ++i) {
        axes.col[0].raw[i] = first[i].direction;
    }
    axes.col[1] = first->bundle_size == 3 ? pt_perpendicular(axes.col[0]) : pt_vec3(-axes.col[0].y, axes.col[0].x, 0);
    axes.col[2] = glms_vec3_cross(axes.col[0], axes.col[1]);
    return axes;
}

/* At its cap a bundle is a constant force along the slip, and across it just stiff enough to turn that force. */
static void linearise_capped(const pt_direct_row *first, pt_equation *equations, vec3s errors, float stiffness)
{
    const mat3s axes = bundle_axes(first);
    const float across = pt_min(stiffness, first->used_cap / pt_max(glms_vec3_norm(errors), FLT_MIN));
    for (int k = 0; k < first->bundle_size; ++k) {
        pt_slot_row jacobian[2] = {0};
        for (int i = 0; i < first->bundle_size; ++i) {
            pt_row_add_scaled(&jacobian[0], &first[i].jacobian[0], axes.col[k].raw[i]);
            pt_row_add_scaled(&jacobian[1], &first[i].jacobian[1], axes.col[k].raw[i]);
        }
        set_equation(&equations[k], jacobian, k ? across : 0, glms_vec3_dot(axes.col[k], errors),
                     k ? 0 : first->used_cap);
    }
}

static void linearise_bundle(const pt_direct *direct, const pt_direct_link *link, pt_direct_row *first,
                             pt_equation *equations)
{
    const float cap = direct->mode == PT_DIRECT_MOVING ? cap_of(direct, link, first) : 0;
    /* Friction that sticks can wedge, and the pressure from that is no guide to its force once it slips. */
    first->used_cap = first->just_slipped ? pt_min(cap, first->used_cap) : cap;
    const bool was_stuck = first->just_slipped && !has(first, PT_ROW_CONTACT) && has(first, PT_ROW_FRICTION);
    first->just_slipped = false;
    vec3s errors = PT_VEC3_ZERO, old_direction = PT_VEC3_ZERO;
    float stiffnesses[3] = {0};
    for (int i = 0; i < first->bundle_size; ++i) {
        make_idle(&equations[i]);
        stiffnesses[i] = first->used_cap > 0 ? free_law(direct, link, &first[i], &errors.raw[i]) : 0;
        old_direction.raw[i] = first[i].direction;
    }
    if (first->used_cap == 0) {
        return;
    }
    const float slip = glms_vec3_norm(errors), reach = has(first, PT_ROW_ANGULAR) ? link->arm_length : 1;
    if (first->capped && glms_vec3_dot(old_direction, old_direction) == 0) {
        /* Friction that starts now sticks, if it could stop the lighter body. */
        first->capped = slip * link->light_mass * reach * reach > first->used_cap;
    }
    first->free_stiffness = stiffnesses[0];
    if (first->capped) {
        if (slip * stiffnesses[0] > first->used_cap && glms_vec3_dot(errors, old_direction) <= 0) {
            set_direction(first, glms_vec3_scale(errors, -1 / slip));
        }
        /* The slip that sticking left is mostly rounding, so its direction must not be held to. */
        linearise_capped(first, equations, errors, was_stuck ? 0 : stiffnesses[0]);
        return;
    }
    for (int i = 0; i < first->bundle_size; ++i) {
        set_equation(&equations[i], first[i].jacobian, stiffnesses[i], errors.raw[i],
                     has(first, PT_ROW_CONTACT) ? first[i].impulse : 0);
    }
}

/* A row that turns with its bodies stiffens them as it pulls. The wide code does the same for pins. */
static void add_drift(const pt_direct *direct, const pt_direct_link *link, const pt_direct_row *row)
{
    const float size = fabsf(row->impulse);
    const bool angular = has(row, PT_ROW_ANGULAR);
    /* A narrow cone's row turns far faster than the bodies do. */
    const float bend = row->source == 3 * PT_ANGULAR_LIMIT + 1 ? 2 * pt_max(1, link->cone_curvature) : 2;
    /* So does a short rope's, whichever of its ends moves and however. */
    const bool radial = has(row, PT_ROW_RADIAL);
    const float length = radial ? pt_max(row->value, SHORTEST_ROPE_PER_ARM * link->arm_length) : link->arm_length;
    const float tension = angular ? 0 : direct->h * size / length;
    const float theta = direct->mode == PT_DIRECT_MENDING ? 1 : pt_min(0.5F, 0.5F * tension / link->light_mass);
    for (int side = 0; side < 2; ++side) {
        float *drift = direct->drifts[link->node[side]].field;
        const float *now = row->jacobian[side].field, *then = row->first_jacobian[side].field;
        for (int i = 0; i < 3; ++i) {
            drift[i] += link->share[side][0] * (theta - 1) * row->impulse * (now[i] - then[i]);
            drift[4 + i] += link->share[side][1] * row->impulse * (now[4 + i] - then[4 + i]);
        }
        drift[3] += radial ? link->share[side][0] * theta * tension : 0;
        drift[7] += link->share[side][1] * size *
                    (angular ? bend : link->arms[side] * (radial ? 1 + link->arms[side] / length : 1));
    }
}

void pt_rows_linearise(pt_direct *direct)
{
    EACH_LINK (link, direct) {
        int bundled = 0;
        EACH_ROW (row, direct, link) {
            pt_equation *equation = &direct->equations[row - direct->rows];
            if (row->impulse != 0 && !has(row, PT_ROW_CONTACT)) {
                add_drift(direct, link, row);
            }
            if (row->bundle_size) {
                bundled = row->bundle_size;
                linearise_bundle(direct, link, row, equation);
            }
            if (bundled) {
                --bundled;
            } else if ((row->side || has(row, PT_ROW_EQUAL)) && (is_rigid(row) || direct->mode == PT_DIRECT_MOVING)) {
                float error = 0;
                const float stiffness = free_law(direct, link, row, &error);
                set_equation(equation, row->jacobian, stiffness, error, 0);
            } else {
                make_idle(equation);
            }
        }
    }
}

static float impulse_of(const pt_equation *equation)
{
    return equation->force - equation->stiffness * equation->residual;
}

static bool take_bundle(const pt_direct *direct, const pt_direct_link *link, pt_direct_row *first, bool early)
{
    const pt_equation *equations = &direct->equations[first - direct->rows];
    const float used = first->used_cap, cap = cap_of(direct, link, first);
    vec3s impulse = PT_VEC3_ZERO;
    for (int i = 0; i < first->bundle_size; ++i) {
        impulse.raw[i] = impulse_of(&equations[i]);
    }
    const float size = glms_vec3_norm(impulse);
    bool right = true;
    if (used == 0) {
        first->capped = true;
        right = !early || !matters(direct, link, first, cap);
    } else if (first->capped) {
        impulse = glms_mat3_mulv(bundle_axes(first), impulse);
        const bool slips = -first->free_stiffness * equations[0].residual >= (has(first, PT_ROW_CONTACT) ? 0 : used);
        first->capped = slips || (early && cap < 0.5F * used);
        const float error = pt_max(size - used, fabsf(cap - used));
        /* However weak a joint's push is, the next substep would repeat it. */
        right = slips ? !early || error < 0.2F * used || !matters(direct, link, first, error)
                      : has(first, PT_ROW_CONTACT) && !matters(direct, link, first, used);
    } else if (size > cap && early) {
        first->capped = first->just_slipped = true;
        right = size < 1.005F * cap || (has(first, PT_ROW_CONTACT) && !matters(direct, link, first, size - cap));
    }
    set_direction(first, pt_unit_or(impulse, PT_VEC3_ZERO));
    for (int i = 0; i < first->bundle_size; ++i) {
        first[i].impulse = impulse.raw[i] * (size > cap ? cap / size : 1);
    }
    return right;
}

float pt_rows_trusted_share(const pt_direct *direct)
{
    float share = 1;
    for (uint32_t i = 0; i < direct->row_count; ++i) {
        const pt_direct_row *row = &direct->rows[i];
        const pt_equation *equation = &direct->equations[i];
        if (row->bundle_size && row->capped && equation->force > 0) {
            const float most = TRUSTED_REVERSAL * (has(row, PT_ROW_ANGULAR) ? 10 : direct->units_per_metre);
            if (equation->residual > most && equation->residual > equation->error + most) {
                share = pt_min(share, pt_max(-equation->error, 0) / (equation->residual - equation->error));
            }
        }
    }
    return share;
}

bool pt_rows_take(pt_direct *direct, bool early)
{
    bool right = true;
    EACH_LINK (link, direct) {
        EACH_ROW (row, direct, link) {
            if (row->bundle_size) {
                right &= direct->mode != PT_DIRECT_MOVING || take_bundle(direct, link, row, early);
                row += row->bundle_size - 1;
                continue;
            }
            row->impulse = impulse_of(&direct->equations[row - direct->rows]);
            if (direct->mode != PT_DIRECT_BOUNCING && !has(row, PT_ROW_EQUAL) && row->impulse * (float)row->side < 0) {
                right &= !matters(direct, link, row, row->impulse);
                row->impulse = 0;
                row->side = 0;
            }
        }
    }
    return right;
}

/* Until a contact first pushes, its bodies may still be gaining speed. */
static void follow_approach(const pt_direct *direct, const pt_direct_link *link)
{
    EACH_ROW (row, direct, link) {
        if (!has(row, PT_ROW_CONTACT) || row->total != 0 || row->impulse != 0) {
            return;
        }
    }
    EACH_ROW (row, direct, link) {
        row->arrival_speed = pt_link_speed(link, row->jacobian, direct->velocities);
    }
}

void pt_rows_commit(pt_direct *direct, bool keep)
{
    EACH_LINK (link, direct) {
        follow_approach(direct, link);
        EACH_ROW (row, direct, link) {
            if (!has(row, PT_ROW_EQUAL) && row->impulse * (float)row->side < 0) {
                row->impulse = 0;
            }
            row->kept_impulse = keep ? row->impulse : row->kept_impulse;
            row->total += row->impulse;
            vec3s *total = has(row, PT_ROW_ANGULAR) ? &link->torque_total : &link->force_total;
            *total = pt_add_scaled(*total, pt_vec3_load(row->jacobian[1].field + (has(row, PT_ROW_ANGULAR) ? 4 : 0)),
                                   row->impulse);
        }
    }
}

bool pt_rows_aim_bounce(pt_direct *direct, float contact_threshold)
{
    bool any = false;
    EACH_LINK (link, direct) {
        EACH_ROW (row, direct, link) {
            pt_equation *equation = &direct->equations[row - direct->rows];
            const float least = has(row, PT_ROW_CONTACT)
                                    ? contact_threshold
                                    : PT_LEAST_BOUNCE_SPEED * (has(row, PT_ROW_ANGULAR) ? 1 : direct->units_per_metre);
            const float error =
                pt_link_speed(link, row->jacobian, direct->velocities) + row->plan.restitution * row->arrival_speed;
            const bool bounces = row->plan.restitution > 0 && fabsf(row->arrival_speed) > least &&
                                 row->total * row->arrival_speed < 0 && error * row->arrival_speed > 0;
            const bool locked = is_rigid(row) && has(row, PT_ROW_EQUAL);
            set_equation(equation, row->jacobian, bounces || locked ? row->hardness : 0, bounces ? error : 0, 0);
            row->side = (int8_t)(row->arrival_speed < 0 ? 1 : -1);
            any |= bounces;
        }
    }
    return any;
}
