#include "joints/plan.h"

#include "base/math.h"

#include <string.h>

enum { TWIST = 3, SWING1, SWING2 };

/* A cone narrower than this is a lock: its ellipse would have no direction. */
#define NARROWEST_SWING 1e-4F

void pt_joint_motions(uint32_t type, const pt_joint_profile *profile, uint32_t motions[6])
{
    enum { F = PT_MOTION_FREE, M = PT_MOTION_LIMITED, L = PT_MOTION_LOCKED };
    static const uint8_t presets[][6] = {
        [PT_JOINT_FIXED] = {L, L, L, L, L, L},    [PT_JOINT_POINT] = {L, L, L, F, F, F},
        [PT_JOINT_HINGE] = {L, L, L, F, L, L},    [PT_JOINT_SLIDER] = {F, L, L, L, L, L},
        [PT_JOINT_CONE] = {L, L, L, F, M, M},     [PT_JOINT_SWING_TWIST] = {L, L, L, M, M, M},
        [PT_JOINT_DISTANCE] = {M, M, M, F, F, F}, [PT_JOINT_GENERIC] = {L, L, L, F, F, F},
    };
    const uint32_t given[6] = {profile->linear_limit.x_motion,    profile->linear_limit.y_motion,
                               profile->linear_limit.z_motion,    profile->twist_limit.motion,
                               profile->cone_limit.swing1_motion, profile->cone_limit.swing2_motion};
    for (int i = 0; i < 6; ++i) {
        motions[i] = given[i] == PT_MOTION_PRESET ? presets[type][i] : given[i];
    }
}

static pt_row_plan lock_row(void)
{
    return (pt_row_plan){.cap = PT_UNBOUNDED, .flags = PT_ROW_USED | PT_ROW_EQUAL};
}

static pt_row_plan limit_row(float lower, float upper, const pt_limit_response *response)
{
    pt_row_plan row = {.lower = lower, .upper = upper, .cap = PT_UNBOUNDED, .flags = PT_ROW_USED};
    if (lower == upper) {
        row.flags |= PT_ROW_EQUAL;
    }
    if (!response->soft) {
        row.restitution = lower == upper ? 0 : response->restitution;
    } else if (response->stiffness > 0 || response->damping > 0) {
        row.stiffness = response->stiffness;
        row.damping = response->damping;
        row.flags |= PT_ROW_SPRING | (response->acceleration_mode ? PT_ROW_ACCELERATION : 0);
    } else {
        row.flags = 0;
    }
    return row;
}

static pt_row_plan drive_row(const pt_drive *drive, bool acceleration_mode, uint32_t flags)
{
    const pt_row_plan row = {
        .stiffness = drive->enable_position ? drive->stiffness : 0,
        .damping = drive->enable_velocity ? drive->damping : 0,
        .cap = drive->max_force > 0 ? drive->max_force : PT_UNBOUNDED,
        .flags = PT_ROW_USED | PT_ROW_EQUAL | PT_ROW_SPRING | flags | (acceleration_mode ? PT_ROW_ACCELERATION : 0),
    };
    return row.stiffness > 0 || row.damping > 0 ? row : (pt_row_plan){0};
}

static void plan_linear_limits(const pt_linear_limit *limit, const uint32_t motions[6], pt_joint_plan *plan)
{
    pt_row_plan *rows = plan->rows[PT_LINEAR_LIMIT];
    const int limited =
        (motions[0] == PT_MOTION_LIMITED) + (motions[1] == PT_MOTION_LIMITED) + (motions[2] == PT_MOTION_LIMITED);
    /* A rigid disc or ball of no size has no direction either. */
    const bool shut = limited > 1 && limit->upper <= 0 && !limit->response.soft;
    int locked = 0;
    for (int axis = 0; axis < 3; ++axis) {
        if (motions[axis] == PT_MOTION_LOCKED || (motions[axis] == PT_MOTION_LIMITED && shut)) {
            rows[axis] = lock_row();
            ++locked;
        } else if (motions[axis] == PT_MOTION_LIMITED && limited == 1) {
            rows[axis] = limit_row(limit->lower, limit->upper, &limit->response);
        } else if (motions[axis] == PT_MOTION_LIMITED) {
            if (!(plan->features & PT_JOINT_RADIAL_ROW)) {
                const float lower = limit->lower > 0 ? limit->lower : -PT_UNBOUNDED;
                rows[axis] = limit_row(lower, pt_max(limit->upper, 0), &limit->response);
                rows[axis].flags |= PT_ROW_RADIAL;
                plan->features |= PT_JOINT_RADIAL_ROW;
            }
            rows[axis].flags |= PT_ROW_IN_RADIUS;
        }
    }
    if (locked == 3) {
        memset(rows, 0, 3 * sizeof *rows);
        plan->features |= PT_JOINT_PINNED;
    }
}

static void plan_angular_limits(const pt_joint_profile *profile, const uint32_t motions[6], pt_joint_plan *plan)
{
    pt_row_plan *rows = plan->rows[PT_ANGULAR_LIMIT];
    const pt_twist_limit *twist = &profile->twist_limit;
    if (motions[TWIST] == PT_MOTION_LOCKED) {
        rows[0] = lock_row();
    } else if (motions[TWIST] == PT_MOTION_LIMITED) {
        rows[0] = limit_row(twist->lower, twist->upper, &twist->response);
        plan->twist_center = 0.5F * (twist->lower + twist->upper);
    }
    const pt_cone_limit *cone = &profile->cone_limit;
    const float limits[2] = {cone->swing1_limit, cone->swing2_limit};
    if (motions[SWING1] == PT_MOTION_LIMITED && motions[SWING2] == PT_MOTION_LIMITED &&
        pt_min(limits[0], limits[1]) >= NARROWEST_SWING) {
        rows[1] = limit_row(-PT_UNBOUNDED, 0, &cone->response);
        plan->cone_scale[0] = 1 / limits[0];
        plan->cone_scale[1] = 1 / limits[1];
        plan->features |= PT_JOINT_CONE_ROW;
        return;
    }
    for (int i = 0; i < 2; ++i) {
        if (motions[SWING1 + i] == PT_MOTION_LOCKED) {
            rows[1 + i] = lock_row();
        } else if (motions[SWING1 + i] == PT_MOTION_LIMITED) {
            rows[1 + i] = limit_row(0 - limits[i], limits[i], &cone->response);
        }
    }
    if (motions[SWING1] == PT_MOTION_LOCKED && motions[SWING2] == PT_MOTION_LOCKED) {
        plan->features |= motions[TWIST] == PT_MOTION_LOCKED ? PT_JOINT_RIGID_ROTATION : PT_JOINT_WHOLE_TURNS;
    }
    for (int i = 0; i < 2 && motions[TWIST] == PT_MOTION_LOCKED; ++i) {
        if (motions[SWING1 + i] == PT_MOTION_FREE && motions[SWING2 - i] == PT_MOTION_LOCKED) {
            plan->features |= PT_JOINT_SWING_AXLE;
        }
    }
}

static void plan_drives(const pt_joint_profile *profile, const uint32_t motions[6], pt_joint_plan *plan)
{
    const pt_linear_drive *linear = &profile->linear_drive;
    const pt_angular_drive *angular = &profile->angular_drive;
    const bool slerp = angular->mode == PT_DRIVE_SLERP;
    const bool any_lock = motions[TWIST] == PT_MOTION_LOCKED || motions[SWING1] == PT_MOTION_LOCKED ||
                          motions[SWING2] == PT_MOTION_LOCKED;
    const pt_drive *linear_drives[3] = {&linear->x, &linear->y, &linear->z};
    for (int axis = 0; axis < 3; ++axis) {
        if (motions[axis] != PT_MOTION_LOCKED) {
            plan->rows[PT_LINEAR_DRIVE][axis] = drive_row(linear_drives[axis], linear->acceleration_mode, 0);
        }
        if (slerp ? !any_lock : motions[TWIST + axis] != PT_MOTION_LOCKED) {
            const pt_drive *drive = slerp ? &angular->slerp : axis == 0 ? &angular->twist : &angular->swing;
            plan->rows[PT_ANGULAR_DRIVE][axis] =
                drive_row(drive, angular->acceleration_mode, slerp || axis > 0 ? PT_ROW_SHARES_CAP : 0);
        }
    }
    plan->features |= slerp ? PT_JOINT_SLERP : 0;
}

static void plan_friction(float friction, const uint32_t motions[3], pt_row_plan rows[3])
{
    for (int axis = 0; axis < 3 && friction > 0; ++axis) {
        if (motions[axis] != PT_MOTION_LOCKED) {
            rows[axis] = (pt_row_plan){.cap = friction, .flags = PT_ROW_USED | PT_ROW_EQUAL | PT_ROW_SHARES_CAP};
        }
    }
}

static uint32_t row_features(const pt_joint_plan *plan)
{
    uint32_t features = 0;
    for (uint32_t set = 0; set < PT_ROW_SETS; ++set) {
        for (const pt_row_plan *row = plan->rows[set]; row < plan->rows[set] + 3; ++row) {
            features |= row->flags & PT_ROW_USED ? 1U << set : 0;
            features |= row->flags & PT_ROW_SPRING ? PT_JOINT_SPRINGS : 0;
            features |= row->restitution > 0 ? PT_JOINT_BOUNCES : 0;
        }
    }
    return features;
}

void pt_joint_plan_make(uint32_t type, const pt_joint_profile *profile, pt_joint_plan *plan)
{
    memset(plan, 0, sizeof *plan);
    uint32_t motions[6];
    pt_joint_motions(type, profile, motions);
    plan_linear_limits(&profile->linear_limit, motions, plan);
    plan_angular_limits(profile, motions, plan);
    plan_drives(profile, motions, plan);
    plan_friction(profile->linear_friction, motions, plan->rows[PT_LINEAR_FRICTION]);
    plan_friction(profile->angular_friction, motions + TWIST, plan->rows[PT_ANGULAR_FRICTION]);

    const bool shock = profile->enable_shock_propagation && profile->shock_propagation_alpha > 0;
    plan->shock_scale = shock ? 1 - profile->shock_propagation_alpha : 1;
    plan->break_force = profile->linear_breakable ? profile->linear_break_threshold : PT_UNBOUNDED;
    plan->break_torque = profile->angular_breakable ? profile->angular_break_threshold : PT_UNBOUNDED;
    plan->features |= row_features(plan) | (shock ? PT_JOINT_SHOCK : 0) |
                      (profile->linear_breakable || profile->angular_breakable ? PT_JOINT_BREAKS : 0) |
                      (profile->parent_dominates ? PT_JOINT_SCALES_MASS | PT_JOINT_PARENT_DOMINATES : 0) |
                      (profile->enable_mass_conditioning ? PT_JOINT_SCALES_MASS | PT_JOINT_CONDITIONS_MASS : 0);
}
