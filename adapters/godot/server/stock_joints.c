/* Godot's five joints as the plugin's. Godot counts a hinge's and a 6DOF joint's angles clockwise. */
#include "server/objects.h"

/* In 1/s: a motor reaches its speed within a step, unless its force limit holds it back. */
#define MOTOR_DAMPING 1e4F
/* A motor that shares its mode with a spring needs a gain in true units. */
#define MOTOR_FORCE_DAMPING 1e9F

typedef struct range {
    uint32_t motion;
    float lower, upper;
} range;

/* In Godot a lower limit above the upper one means no limit. */
static range range_of(bool enabled, float lower, float upper)
{
    const uint32_t motion = !enabled || lower > upper  ? PT_MOTION_FREE
                            : lower == 0 && upper == 0 ? PT_MOTION_LOCKED
                                                       : PT_MOTION_LIMITED;
    return motion == PT_MOTION_LIMITED ? (range){motion, lower, upper} : (range){motion, 0, 0};
}

static gd_joint_part begin(const gd_joint *joint, uint32_t type, gd_basis axes)
{
    const gd_transform turn = {axes, GD_ZERO};
    gd_joint_part part = {type, {gd_compose(&joint->frames[0], &turn), gd_compose(&joint->frames[1], &turn)}, {0}};
    PT(joint.defaults, joint->bodies[1]->space->world, type, &part.profile, sizeof part.profile);
    return part;
}

static void limit_twist(pt_joint_profile *profile, range twist, float reach)
{
    const bool whole_turn = twist.lower <= -reach && twist.upper >= reach;
    profile->twist_limit.motion = whole_turn ? PT_MOTION_FREE : twist.motion;
    profile->twist_limit.lower = glm_clamp(twist.lower, -reach, reach);
    profile->twist_limit.upper = glm_clamp(twist.upper, -reach, reach);
}

static void limit_slide(pt_joint_profile *profile, int axis, range slide)
{
    pt_linear_limit *limit = &profile->linear_limit;
    *(uint32_t *[]){&limit->x_motion, &limit->y_motion, &limit->z_motion}[axis] = slide.motion;
    if (slide.motion == PT_MOTION_LIMITED) {
        limit->lower = slide.lower;
        limit->upper = slide.upper;
    }
}

/* To the plugin a limit of 0 is none, and to Godot it is no force. */
static pt_drive motor(float max_force, float damping)
{
    return (pt_drive){
        .damping = damping, .max_force = glm_clamp(max_force, 0, 1e15F), .enable_velocity = max_force > 0};
}

static gd_joint_part hinge(const gd_joint *joint)
{
    const float *p = joint->parameters[0];
    const bool *flags = joint->flags[0];
    gd_joint_part part = begin(joint, PT_JOINT_HINGE, (gd_basis){{{{0, 0, 1}}, {{0, 1, 0}}, {{-1, 0, 0}}}});
    limit_twist(
        &part.profile,
        range_of(flags[GD_HINGE_JOINT_FLAG_USE_LIMIT], p[GD_HINGE_JOINT_LIMIT_LOWER], p[GD_HINGE_JOINT_LIMIT_UPPER]),
        1e6F);
    if (flags[GD_HINGE_JOINT_FLAG_ENABLE_MOTOR]) {
        pt_angular_drive *drive = &part.profile.angular_drive;
        drive->twist = motor(p[GD_HINGE_JOINT_MOTOR_MAX_IMPULSE] / gd_tick_length(), MOTOR_DAMPING);
        drive->angular_velocity_target[0] = p[GD_HINGE_JOINT_MOTOR_TARGET_VELOCITY];
        drive->acceleration_mode = true;
    }
    return part;
}

static gd_joint_part slider(const gd_joint *joint)
{
    const float *p = joint->parameters[0];
    gd_joint_part part = begin(joint, PT_JOINT_SLIDER, GD_IDENTITY.basis);
    limit_slide(&part.profile, 0,
                range_of(true, p[GD_SLIDER_JOINT_LINEAR_LIMIT_LOWER], p[GD_SLIDER_JOINT_LINEAR_LIMIT_UPPER]));
    limit_twist(&part.profile,
                range_of(true, p[GD_SLIDER_JOINT_ANGULAR_LIMIT_LOWER], p[GD_SLIDER_JOINT_ANGULAR_LIMIT_UPPER]),
                GLM_PIf);
    return part;
}

static gd_joint_part cone_twist(const gd_joint *joint)
{
    const float swing = joint->parameters[0][GD_CONE_TWIST_JOINT_SWING_SPAN];
    const float twist = joint->parameters[0][GD_CONE_TWIST_JOINT_TWIST_SPAN];
    gd_joint_part part = begin(joint, PT_JOINT_SWING_TWIST, GD_IDENTITY.basis);
    pt_cone_limit *cone = &part.profile.cone_limit;
    cone->swing1_motion = cone->swing2_motion = range_of(swing < GLM_PIf, -swing, swing).motion;
    cone->swing1_limit = cone->swing2_limit = glm_clamp(swing, 0, GLM_PIf);
    limit_twist(&part.profile, range_of(true, -twist, twist), GLM_PIf);
    return part;
}

/* One of a 6DOF joint's six motions. */
typedef struct freedom {
    range range;
    pt_drive drive;
    float position, velocity; /* The drive's targets. */
} freedom;

static freedom freedom_of(const gd_joint *joint, int axis, bool angular)
{
    const float *p = joint->parameters[axis], sign = angular ? -1 : 1;
    const bool *flags = joint->flags[axis];
#define EITHER(name) (angular ? GD_G6DOF_JOINT_ANGULAR_##name : GD_G6DOF_JOINT_LINEAR_##name)
    const float lower = p[EITHER(LOWER_LIMIT)], upper = p[EITHER(UPPER_LIMIT)];
    const bool limited =
        flags[angular ? GD_G6DOF_JOINT_FLAG_ENABLE_ANGULAR_LIMIT : GD_G6DOF_JOINT_FLAG_ENABLE_LINEAR_LIMIT];
    freedom f = {.range = angular ? range_of(limited && upper - lower < 6.28F, -upper, -lower)
                                  : range_of(limited, lower, upper)};
    if (flags[angular ? GD_G6DOF_JOINT_FLAG_ENABLE_MOTOR : GD_G6DOF_JOINT_FLAG_ENABLE_LINEAR_MOTOR]) {
        f.drive = motor(p[EITHER(MOTOR_FORCE_LIMIT)], MOTOR_FORCE_DAMPING);
        f.velocity = sign * p[EITHER(MOTOR_TARGET_VELOCITY)];
    } else if (flags[angular ? GD_G6DOF_JOINT_FLAG_ENABLE_ANGULAR_SPRING : GD_G6DOF_JOINT_FLAG_ENABLE_LINEAR_SPRING]) {
        f.drive = (pt_drive){fmaxf(p[EITHER(SPRING_STIFFNESS)], 0), fmaxf(p[EITHER(SPRING_DAMPING)], 0), 0, true, true};
        f.position = sign * p[EITHER(SPRING_EQUILIBRIUM_POINT)];
    }
#undef EITHER
    return f;
}

/* Only twist can go all the way round, so an axis that is freer than both the others becomes the frame's X. */
static int choose_twist_axis(const gd_joint *joint)
{
    for (int axis = 1; axis < 3; ++axis) {
        const uint32_t motion = freedom_of(joint, axis, true).range.motion;
        if (motion < freedom_of(joint, 0, true).range.motion &&
            motion < freedom_of(joint, 3 - axis, true).range.motion) {
            return axis;
        }
    }
    return 0;
}

/* The plugin's swing limits are symmetric, so the parent's frame turns to the middle of Godot's. True if it did. */
static bool describe_turning(gd_joint_part *part, const freedom turns[3])
{
    const range *y = &turns[1].range, *z = &turns[2].range;
    pt_cone_limit *cone = &part->profile.cone_limit;
    limit_twist(&part->profile, turns[0].range, GLM_PIf);
    cone->swing2_motion = y->motion;
    cone->swing1_motion = z->motion;
    cone->swing2_limit = (y->upper - y->lower) / 2;
    cone->swing1_limit = (z->upper - z->lower) / 2;
    const vec3s middle = {{0, (y->lower + y->upper) / 2, (z->lower + z->upper) / 2}};
    const versors shift = glms_quatv(glms_vec3_norm(middle), middle);
    const gd_transform turn = gd_transform_of(GD_ZERO.raw, shift.raw, GD_ONE);
    part->frames[0] = gd_compose(&part->frames[0], &turn);

    pt_angular_drive *drive = &part->profile.angular_drive;
    versors target = glms_quat_conjugate(shift);
    for (int axis = 2; axis >= 0; --axis) {
        target = glms_quat_mul(target, glms_quatv(turns[axis].position, glms_mat3_identity().col[axis]));
        drive->angular_velocity_target[axis] = turns[axis].velocity;
    }
    GD_STORE(drive->orientation_target, target);
    drive->twist = turns[0].drive;
    drive->swing = turns[y->motion != PT_MOTION_LOCKED && turns[1].drive.enable_velocity ? 1 : 2].drive;
    return !gd_is_zero(middle);
}

/* The plugin's joint has one linear range, and one frame for sliding and turning. What needs another gets a further
 * joint that leaves everything else free. */
static uint32_t six_freedoms(const gd_joint *joint, gd_joint_part *parts)
{
    const int first = choose_twist_axis(joint);
    mat3s axes;
    freedom slides[3], turns[3];
    bool pinned = true;
    for (int i = 0; i < 3; ++i) {
        axes.col[i] = glms_mat3_identity().col[(first + i) % 3];
        slides[i] = freedom_of(joint, (first + i) % 3, false);
        turns[i] = freedom_of(joint, (first + i) % 3, true);
        pinned &= slides[i].range.motion == PT_MOTION_LOCKED;
    }
    gd_joint_part loose = begin(joint, PT_JOINT_GENERIC, gd_basis_of(axes));
    for (int axis = 0; axis < 3; ++axis) {
        limit_slide(&loose.profile, axis, range_of(false, 0, 0));
    }
    uint32_t count = 1;
    parts[0] = loose;
    if (describe_turning(parts, turns) && !pinned) {
        parts[count++] = loose;
    }
    pt_joint_profile *sliding = &parts[count - 1].profile;
    pt_drive *const drives[] = {&sliding->linear_drive.x, &sliding->linear_drive.y, &sliding->linear_drive.z};
    for (int axis = 0, ranges = 0; axis < 3; ++axis) {
        const bool further = slides[axis].range.motion == PT_MOTION_LIMITED && ranges++;
        if (further) {
            parts[count++] = loose;
        }
        limit_slide(further ? &parts[count - 1].profile : sliding, axis, slides[axis].range);
        *drives[axis] = slides[axis].drive;
        sliding->linear_drive.position_target[axis] = slides[axis].position;
        sliding->linear_drive.velocity_target[axis] = slides[axis].velocity;
    }
    return count;
}

uint32_t gd_stock_joint_parts(const gd_joint *joint, gd_joint_part parts[GD_MAX_JOINT_PARTS])
{
    if (joint->type == GD_JOINT_TYPE_6DOF) {
        return six_freedoms(joint, parts);
    }
    *parts = joint->type == GD_JOINT_TYPE_HINGE        ? hinge(joint)
             : joint->type == GD_JOINT_TYPE_SLIDER     ? slider(joint)
             : joint->type == GD_JOINT_TYPE_CONE_TWIST ? cone_twist(joint)
                                                       : begin(joint, PT_JOINT_POINT, GD_IDENTITY.basis);
    return 1;
}
