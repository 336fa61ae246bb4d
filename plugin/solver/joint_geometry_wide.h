/* The six motions of a joint, measured at a pose: each row's value and the axis along which it
 * grows. Both paths build their equations from these. */
#ifndef PT_SOLVER_JOINT_GEOMETRY_WIDE_H
#define PT_SOLVER_JOINT_GEOMETRY_WIDE_H

#include "solver/slots_wide.h"

/* The lighter body of a conditioned joint counts as at least this share of the other. */
#define PT_CONDITIONED_SHARE 0.2F

#define PT_ALL_SETS (PT_LINEAR_SETS | PT_ANGULAR_SETS)

/* What every joint has. */
typedef struct wanchors {
    wvec3 local[2];
    wvec3 apart; /* From the parent's centre of mass to the child's, at the start of the step. */
} wanchors;

/* What a joint with rows has too. */
typedef struct wframes {
    wquat local[2];
    wint features;
    wfloat twist, twist_center;
    wfloat cone_scale[2];
    /* For drives and radial rows. */
    wvec3 position_target, velocity_target, angular_velocity_target;
    wquat orientation_target;
    wint twist_is_limited, in_radius[3], radial[3];
    wfloat least_radius; /* A shorter offset has no direction but rounding's. */
    wint axle_is_z;
} wframes;

typedef struct wmeasure {
    wvec3 axis;
    wfloat value; /* For a drive, the distance past its target. */
    wfloat target_speed;
} wmeasure;

/* A batch's records. A lane with no joint, or a broken one, has records that make no rows. */
typedef struct wjoint_records {
    const void *record[PT_LANES], *detail[PT_LANES], *plan[PT_LANES];
    wint features;
} wjoint_records;

PT_INLINE void w_find_joints(const pt_solver *solver, const pt_item *items, uint32_t count, uint32_t features,
                             wjoint_records *found, wanchors *anchors)
{
    static const pt_joint_record no_record = {.parent_frame.w = 1, .child_frame.w = 1};
    static const pt_joint_detail no_detail = {.orientation_target.w = 1};
    static const pt_joint_plan no_plan = {.shock_scale = 1};
    const pt_joints *joints = solver->joints;
    const void *motions[2][PT_LANES];
    for (uint32_t lane = 0; lane < PT_LANES; ++lane) {
        const bool used = lane < count && pt_joint_takes_part(joints, &items[lane]);
        const uint32_t joint = used ? items[lane].record : 0;
        found->record[lane] = used ? &joints->records.items[joint] : &no_record;
        found->features[lane] = used ? (int32_t)items[lane].features : 0;
        motions[0][lane] =
            &solver->bodies->motions.items[used ? joints->graph.links.items[joint].node[0] : PT_WORLD_BODY];
        motions[1][lane] =
            &solver->bodies->motions.items[used ? joints->graph.links.items[joint].node[1] : PT_WORLD_BODY];
        if (features & ~(PT_JOINT_PINNED | PT_JOINT_BREAKS)) {
            found->detail[lane] = used ? &joints->details.items[joint] : &no_detail;
            found->plan[lane] = used ? &pt_joint_style_of(joints, joint)->plan : &no_plan;
        }
    }
    const wrow local = w_load_rows(found->record, 0);
    *anchors = (wanchors){{local.first, local.second},
                          w3_sub(w_load_rows(motions[1], 0).position, w_load_rows(motions[0], 0).position)};
}

PT_INLINE wrow w_load_row_plan(const wjoint_records *found, uint32_t set, uint32_t row)
{
    return w_load_rows(found->plan, offsetof(pt_joint_plan, rows) + (3 * set + row) * sizeof(pt_row_plan));
}

static inline void w_load_frames(const wjoint_records *found, uint32_t features, wframes *frames)
{
    const wrow local = w_load_rows(found->record, offsetof(pt_joint_record, parent_frame)),
               plan = w_load_rows(found->plan, 0);
    frames->local[0] = (wquat){local.first, local.first_extra};
    frames->local[1] = (wquat){local.second, local.second_extra};
    frames->features = found->features;
    frames->twist = w_load_rows(found->record, offsetof(pt_joint_record, angular_limit_forces)).first_extra;
    frames->cone_scale[0] = plan.field[0];
    frames->cone_scale[1] = plan.field[1];
    frames->twist_center = plan.field[2];
    if (features & (1U << PT_LINEAR_DRIVE | 1U << PT_ANGULAR_DRIVE)) {
        const wrow linear = w_load_rows(found->detail, 0);
        const wrow angular = w_load_rows(found->detail, offsetof(pt_joint_detail, angular_velocity_target));
        frames->position_target = linear.first;
        frames->velocity_target = linear.second;
        frames->angular_velocity_target = angular.position;
        frames->orientation_target = angular.rotation;
        /* A range of a turn or more holds a target several times over; the nearest is then meant. */
        const wrow twist = w_load_row_plan(found, PT_ANGULAR_LIMIT, 0);
        frames->twist_is_limited =
            w_has((wint)twist.field[7], PT_ROW_USED) & (twist.field[1] - twist.field[0] < 2 * PT_PI);
    }
    if (features & PT_JOINT_SWING_AXLE) {
        frames->axle_is_z = w_has((wint)w_load_row_plan(found, PT_ANGULAR_LIMIT, 2).field[7], PT_ROW_USED);
    }
    frames->least_radius = w_splat(1e-12F);
    for (uint32_t row = 0; row < 3 && features & PT_JOINT_RADIAL_ROW; ++row) {
        const wrow limit = w_load_row_plan(found, PT_LINEAR_LIMIT, row);
        const wint flags = (wint)limit.field[7];
        frames->least_radius =
            w_max(frames->least_radius, w_where(w_has(flags, PT_ROW_RADIAL), 1e-4F * limit.field[0]));
        frames->in_radius[row] = w_has(flags, PT_ROW_IN_RADIUS);
        frames->radial[row] = w_has(flags, PT_ROW_RADIAL);
    }
}

/* The factors on each side's inverse mass and inverse inertia, given those of the bodies. */
PT_INLINE void w_mass_scales(wint features, const wrow inertias[2], wfloat of_mass[2], wfloat of_inertia[2])
{
    const wint dominates = w_has(features, PT_JOINT_PARENT_DOMINATES);
    const wint conditions = w_has(features, PT_JOINT_CONDITIONS_MASS) & ~dominates & (inertias[0].field[6] > 0) &
                            (inertias[1].field[6] > 0);
    PT_UNROLL
    for (int side = 0; side < 2; ++side) {
        const wrow *own = &inertias[side], *other = &inertias[1 - side];
        const wfloat own_trace = own->field[0] + own->field[1] + own->field[2];
        const wfloat other_trace = other->field[0] + other->field[1] + other->field[2];
        const wfloat one = w_splat(1);
        of_mass[side] =
            w_select(conditions, w_min(one, other->field[6] * w_inverse(PT_CONDITIONED_SHARE * own->field[6])), one);
        of_inertia[side] = w_select(conditions & (other_trace > 0),
                                    w_min(one, other_trace * w_inverse(PT_CONDITIONED_SHARE * own_trace)), one);
    }
    of_mass[0] = w_where(~dominates, of_mass[0]);
    of_inertia[0] = w_where(~dominates, of_inertia[0]);
}

/* Sets the arms from each centre of mass to its anchor, and gives the gap from the parent's anchor to the child's. */
PT_INLINE wvec3 w_measure_gap(const wanchors *anchors, const wrow poses[2], wvec3 arms[2])
{
    arms[0] = wq_rotate(poses[0].rotation, anchors->local[0]);
    arms[1] = wq_rotate(poses[1].rotation, anchors->local[1]);
    return w3_add(w3_add(anchors->apart, w3_sub(arms[1], arms[0])), w3_sub(poses[1].position, poses[0].position));
}

/* The angle plus the whole turns that bring it nearest to `near`. */
PT_INLINE wfloat w_nearest_turn(wfloat angle, wfloat near)
{
    return angle + 2 * PT_PI * w_round((near - angle) * (0.5F / PT_PI));
}

/* A rotation as swing x twist. The swing is `angle` about the unit axis (0, y, z). */
typedef struct wswing {
    wfloat twist, angle, y, z;
    wfloat half_cosine;
    wfloat stretch; /* angle / sin(angle) */
} wswing;

PT_INLINE wswing w_split_swing(wquat q)
{
    const wfloat cosine = w_sqrt(q.w * q.w + q.v.x * q.v.x), sine = w_sqrt(q.v.y * q.v.y + q.v.z * q.v.z);
    const wfloat angle = 2.0F * w_atan2(sine, cosine), product = sine * cosine, scale = w_inverse(product);
    const wint aimed = product > 1e-9F;
    /* Near half a turn of swing the twist has no meaning; the floor keeps its rows finite. */
    const wfloat floored = w_max(cosine, w_splat(0.1F));
    return (wswing){.twist = 2.0F * w_atan2(q.v.x, q.w),
                    .angle = angle,
                    .y = w_select(aimed, (q.w * q.v.y - q.v.x * q.v.z) * scale, w_splat(1)),
                    .z = w_where(aimed, (q.w * q.v.z + q.v.x * q.v.y) * scale),
                    .half_cosine = floored,
                    .stretch =
                        w_select(sine > 1e-4F, angle / (2.0F * w_max(sine, w_splat(1e-4F)) * floored), w_splat(1))};
}

/* The ellipse's distance, to first order, and its outward direction as (y, z). */
PT_INLINE wfloat w_past_cone(const wframes *frames, const wswing *swing, wfloat *y, wfloat *z)
{
    const wfloat on_z = swing->z * frames->cone_scale[0], on_y = swing->y * frames->cone_scale[1];
    const wfloat reach = w_sqrt(on_z * on_z + on_y * on_y);
    const wfloat slope_z = on_z * frames->cone_scale[0], slope_y = on_y * frames->cone_scale[1];
    const wfloat scale = w_inverse(w_sqrt(slope_z * slope_z + slope_y * slope_y));
    *y = slope_y * scale;
    *z = slope_z * scale;
    return (swing->angle * reach - 1.0F) * reach * scale;
}

static inline void w_measure_angular_drive(const wframes *frames, wquat relative, wmat3 axes, const wmeasure open[3],
                                           wmeasure *const rows[3])
{
    const wswing target = w_split_swing(frames->orientation_target);
    const wfloat twist =
        w_nearest_turn(target.twist, w_select(frames->twist_is_limited, frames->twist_center, open[0].value));
    const wfloat targets[3] = {twist, target.angle * target.z, target.angle * target.y};
    const wquat error = wq_mul(relative, wq_conjugate(frames->orientation_target));
    const wfloat sine = w3_length(error.v);
    const wfloat scale = w_select(sine > 1e-6F, 2.0F * w_atan2(sine, w_abs(error.w)) * w_inverse(sine), w_splat(2));
    const wvec3 arc = w3_scale(error.v, w_select(error.w < 0, -scale, scale));
    const wvec3 frame_axes[3] = {axes.x, axes.z, axes.y}, speed = wm_mul(axes, frames->angular_velocity_target);
    const wfloat arcs[3] = {arc.x, arc.z, arc.y};
    const wint slerp = w_has(frames->features, PT_JOINT_SLERP);
    for (int i = 0; i < 3; ++i) {
        rows[i]->axis = w3_select(slerp, frame_axes[i], open[i].axis);
        rows[i]->value = w_select(slerp, arcs[i], open[i].value - targets[i]);
        rows[i]->target_speed = w3_dot(rows[i]->axis, speed);
    }
}

/* Swing x twist is singular half way round a lone free swing, so its locks keep two axles in line instead. */
static inline void w_measure_axle(const wframes *frames, wquat relative, wmat3 axes, wmat3 child_axes, wmeasure open[3])
{
    const wint is_axle = w_has(frames->features, PT_JOINT_SWING_AXLE), on_z = frames->axle_is_z;
    const wvec3 axle = w3_select(on_z, axes.z, axes.y), child_axle = w3_select(on_z, child_axes.z, child_axes.y);
    const wfloat angle =
        w_nearest_turn(2.0F * w_atan2(w_select(on_z, relative.v.z, relative.v.y), relative.w), w_splat(0));
    const wvec3 about[3] = {axes.x, axes.z, axes.y};
    const wint turns[3] = {{0}, on_z, ~on_z};
    for (int i = 0; i < 3; ++i) {
        const wvec3 toward = w3_cross(about[i], axle);
        open[i].axis = w3_select(is_axle, w3_select(turns[i], axle, w3_cross(child_axle, toward)), open[i].axis);
        open[i].value = w_select(is_axle, w_select(turns[i], angle, w3_dot(child_axle, toward)), open[i].value);
    }
}

/* `rows` has a place for each row of each set in `features`. */
PT_INLINE void w_measure_angular(wframes *frames, uint32_t features, wquat parent, wmat3 axes, wquat child,
                                 wmeasure *rows[PT_ROW_SETS][3])
{
    const wquat relative = wq_mul(wq_conjugate(parent), child);
    const wswing swing = w_split_swing(relative);
    const wmat3 child_axes = wq_matrix(child);
    frames->twist = w_nearest_turn(
        swing.twist, w_select(w_has(frames->features, PT_JOINT_WHOLE_TURNS), frames->twist, frames->twist_center));
    /* Turning about `outward` widens the swing, and about `around` carries it round the cone. */
    const wvec3 outward = w3_add_scaled(w3_scale(axes.y, swing.y), axes.z, swing.z);
    const wvec3 around = w3_scale(w3_cross(child_axes.x, outward), swing.stretch);
    wmeasure open[3] = {
        {.axis = w3_scale(w3_add(axes.x, child_axes.x), 0.5F / (swing.half_cosine * swing.half_cosine)),
         .value = frames->twist},
        {.axis = w3_add_scaled(w3_scale(outward, swing.z), around, swing.y), .value = swing.angle * swing.z},
        {.axis = w3_add_scaled(w3_scale(outward, swing.y), around, -swing.z), .value = swing.angle * swing.y}};
    if (features & PT_JOINT_SWING_AXLE) {
        w_measure_axle(frames, relative, axes, child_axes, open);
    }
    if (features & 1U << PT_ANGULAR_LIMIT) {
        wmeasure *const *limits = rows[PT_ANGULAR_LIMIT];
        PT_UNROLL
        for (int i = 0; i < 3; ++i) {
            *limits[i] = open[i];
        }
        if (features & PT_JOINT_CONE_ROW) {
            wfloat y, z;
            const wint cone = w_has(frames->features, PT_JOINT_CONE_ROW);
            limits[1]->value = w_select(cone, w_past_cone(frames, &swing, &y, &z), open[1].value);
            limits[1]->axis = w3_select(cone, w3_add_scaled(w3_scale(open[1].axis, z), open[2].axis, y), open[1].axis);
        }
    }
    if (features & 1U << PT_ANGULAR_DRIVE) {
        w_measure_angular_drive(frames, relative, axes, open, rows[PT_ANGULAR_DRIVE]);
    }
    if (features & 1U << PT_ANGULAR_FRICTION) {
        *rows[PT_ANGULAR_FRICTION][0] = (wmeasure){.axis = child_axes.x};
        *rows[PT_ANGULAR_FRICTION][1] = (wmeasure){.axis = child_axes.z};
        *rows[PT_ANGULAR_FRICTION][2] = (wmeasure){.axis = child_axes.y};
    }
}

static inline void w_measure_radius(const wframes *frames, const wvec3 axes[3], wmeasure *const limits[3])
{
    wvec3 offset = w3_zero();
    for (int i = 0; i < 3; ++i) {
        offset = w3_add_scaled(offset, axes[i], w_where(frames->in_radius[i], limits[i]->value));
    }
    const wfloat radius = w3_length(offset);
    for (int i = 0; i < 3; ++i) {
        /* With no offset there is no direction, and the row keeps its own axis. */
        limits[i]->axis = w3_select(frames->radial[i] & (radius > frames->least_radius),
                                    w3_scale(offset, w_inverse(radius)), axes[i]);
        limits[i]->value = w_select(frames->radial[i], radius, limits[i]->value);
    }
}

static inline void w_measure_linear(const wframes *frames, uint32_t features, wmat3 frame, wvec3 gap,
                                    wmeasure *rows[PT_ROW_SETS][3])
{
    const wvec3 axes[3] = {frame.x, frame.y, frame.z};
    for (int i = 0; i < 3; ++i) {
        const wfloat offset = w3_dot(axes[i], gap);
        if (features & 1U << PT_LINEAR_FRICTION) {
            *rows[PT_LINEAR_FRICTION][i] = (wmeasure){.axis = axes[i]};
        }
        if (features & 1U << PT_LINEAR_DRIVE) {
            const wvec3 position = frames->position_target, velocity = frames->velocity_target;
            *rows[PT_LINEAR_DRIVE][i] = (wmeasure){axes[i], offset - (wfloat[]){position.x, position.y, position.z}[i],
                                                   (wfloat[]){velocity.x, velocity.y, velocity.z}[i]};
        }
        if (features & 1U << PT_LINEAR_LIMIT) {
            *rows[PT_LINEAR_LIMIT][i] = (wmeasure){.axis = axes[i], .value = offset};
        }
    }
    if (features & PT_JOINT_RADIAL_ROW && features & 1U << PT_LINEAR_LIMIT) {
        w_measure_radius(frames, axes, rows[PT_LINEAR_LIMIT]);
    }
}

/* Linear rows act at the child's anchor, so this stretches the parent's arm of an unpinned joint to it. */
PT_INLINE void w_measure_rows(wframes *frames, uint32_t features, const wrow poses[2], wvec3 gap, wvec3 *parent_arm,
                              wmeasure *rows[PT_ROW_SETS][3])
{
    const wquat parent = wq_mul(poses[0].rotation, frames->local[0]);
    const wmat3 axes = wq_matrix(parent);
    if (features & PT_ANGULAR_SETS) {
        w_measure_angular(frames, features, parent, axes, wq_mul(poses[1].rotation, frames->local[1]), rows);
    }
    if (features & PT_LINEAR_SETS) {
        w_measure_linear(frames, features, axes, gap, rows);
        *parent_arm = w3_add(*parent_arm, w3_where(~w_has(frames->features, PT_JOINT_PINNED), gap));
    }
}

#endif
