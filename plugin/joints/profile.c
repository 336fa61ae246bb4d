#include "joints/profile.h"

#include "base/math.h"
#include "joints/joints.h"

#include <string.h>

#define DEGREE (3.14159265358979323846 / 180)

#define PT_FIELDS_OF pt_joint_settings
static const pt_field joint_fields[] = {
    PT_ENUM(type, "fixed|point|hinge|slider|cone|swing_twist|distance|generic", PT_JOINT_GENERIC, PT_JOINT_FIXED,
            "Presets the six motions, and decides which shorthand fields the joint has."),
};
#undef PT_FIELDS_OF

const pt_field_table pt_joint_fields = {"joint", joint_fields, PT_COUNT_OF(joint_fields), sizeof(pt_joint_settings),
                                        true,    NULL};

#define MOTION(member, help) PT_ENUM(member, "preset|free|limited|locked", PT_MOTION_LOCKED, PT_MOTION_PRESET, help)
#define AMOUNT(member, unit, ...) PT_FLOAT(member, unit, 0, PT_HUGE, 0, __VA_ARGS__)
#define ANGLE(member, low, high, degrees, help) \
    PT_FLOAT(member, "rad", low, high, (degrees)*DEGREE, help, .flags = PT_FIELD_DEGREES)

/* A limit's response is a struct of its own, but its fields are named as the limit's. */
#define RESPONSE_FIELD(limit, member, ...) PT_FIELD_AS(#limit "." #member, limit.response.member, __VA_ARGS__)
#define RESPONSE(limit, stiffness_unit, damping_unit, distance_unit, distance, ...) \
    RESPONSE_FIELD(limit, soft, PT_AS_BOOL(false, "The limit is where a spring and damper start, not a wall.")), \
        RESPONSE_FIELD(limit, stiffness, PT_AS_FLOAT(stiffness_unit, 0, PT_HUGE, 0, "A soft limit's spring.")), \
        RESPONSE_FIELD(limit, damping, \
                       PT_AS_FLOAT(damping_unit, 0, PT_HUGE, 0, "A soft limit's damper. It only pushes inward.")), \
        RESPONSE_FIELD(limit, acceleration_mode, PT_AS_BOOL(false, ACCELERATION_HELP)), \
        RESPONSE_FIELD(limit, restitution, \
                       PT_AS_FLOAT("", 0, 1, 0, \
                                   "A hard limit's rebound speed over the arrival speed. Nothing bounces below " \
                                   "0.5 m/s or rad/s.")), \
        RESPONSE_FIELD(limit, contact_distance, \
                       PT_AS_FLOAT(distance_unit, 0, PT_HUGE, distance, \
                                   "Kept for profiles from other engines. Every limit is considered in every " \
                                   "substep, so it never changes a result.", \
                                   __VA_ARGS__))
#define ANGULAR_RESPONSE(limit) RESPONSE(limit, "N m/rad", "N m s/rad", "rad", DEGREE, .flags = PT_FIELD_DEGREES)
#define ACCELERATION_HELP "The gains are in 1/s^2 and 1/s, so the motion does not depend on mass."

#define DRIVE(drive, stiffness_unit, damping_unit, force_unit) \
    PT_BOOL(drive.enable_position, false, "The drive's spring pulls toward the position or orientation target."), \
        PT_BOOL(drive.enable_velocity, false, "The drive's damper pulls toward the velocity target."), \
        AMOUNT(drive.stiffness, stiffness_unit, "The drive's spring. Any stiffness is stable."), \
        AMOUNT(drive.damping, damping_unit, "The drive's damper."), \
        AMOUNT(drive.max_force, force_unit, "The most that the drive exerts, in either mode. 0: unlimited.")
#define LINEAR_DRIVE(drive) DRIVE(drive, "N/m", "N s/m", "N")
#define ANGULAR_DRIVE(drive) DRIVE(drive, "N m/rad", "N m s/rad", "N m")

#define TARGET(unit, ...) PT_AS_VEC3(unit, -PT_HUGE, PT_HUGE, 0, 0, 0, __VA_ARGS__)
#define POSITION_TARGET TARGET("m", "The offset that the linear drives pull toward.", .length_power = 1)
#define VELOCITY_TARGET TARGET("m/s", "The linear drives' velocity, in the parent frame.", .length_power = 1)
#define ORIENTATION_TARGET PT_AS_QUAT("The rotation that the angular drives pull toward, in the parent frame.")
#define SPIN_TARGET TARGET("rad/s", "The angular drives' velocity, in the parent frame.")
#define NAMED(member, ...) PT_FIELD_AS(#member, member, __VA_ARGS__)

#define PT_FIELDS_OF pt_joint_profile
static const pt_field profile_fields[] = {
    MOTION(linear_limit.x_motion, "Motion along the parent frame's X. preset: what the type says."),
    MOTION(linear_limit.y_motion, "Motion along the parent frame's Y. preset: what the type says."),
    MOTION(linear_limit.z_motion, "Motion along the parent frame's Z. preset: what the type says."),
    PT_FLOAT(linear_limit.lower, "m", -PT_HUGE, PT_HUGE, 0,
             "The least offset on one limited axis, or the least length of the offset over several.",
             .length_power = 1),
    PT_FLOAT(linear_limit.upper, "m", -PT_HUGE, PT_HUGE, 0,
             "The greatest offset on one limited axis, or the greatest length of the offset over several.",
             .length_power = 1),
    PT_FIELD_AS("linear_limit.limit", linear_limit.upper,
                PT_AS_FLOAT("m", 0, PT_HUGE, 0, "Sets upper to this, and lower to its negative."), .length_power = 1,
                .flags = PT_FIELD_WRITE_ONLY, .mirror_offset = offsetof(pt_joint_profile, linear_limit.lower)),
    RESPONSE(linear_limit, "N/m", "N s/m", "m", 0.01, .length_power = 1),

    MOTION(cone_limit.swing1_motion, "Swing about Z. preset: what the type says."),
    MOTION(cone_limit.swing2_motion, "Swing about Y. preset: what the type says."),
    ANGLE(cone_limit.swing1_limit, 0, PT_PI, 45, "The half angle about Z. Two limited swings make an elliptic cone."),
    ANGLE(cone_limit.swing2_limit, 0, PT_PI, 45, "The half angle about Y."),
    ANGULAR_RESPONSE(cone_limit),

    MOTION(twist_limit.motion, "Twist about X. preset: what the type says."),
    ANGLE(twist_limit.lower, -PT_HUGE, PT_HUGE, -45, "The least twist. Past half a turn, both swings must be locked."),
    ANGLE(twist_limit.upper, -PT_HUGE, PT_HUGE, 45, "The most twist. Past half a turn, both swings must be locked."),
    PT_FIELD_AS("twist_limit.limit", twist_limit.upper,
                PT_AS_FLOAT("rad", 0, PT_HUGE, 45 * DEGREE, "Sets upper to this, and lower to its negative."),
                .flags = PT_FIELD_WRITE_ONLY | PT_FIELD_DEGREES,
                .mirror_offset = offsetof(pt_joint_profile, twist_limit.lower)),
    ANGULAR_RESPONSE(twist_limit),

    NAMED(linear_drive.position_target, POSITION_TARGET),
    NAMED(linear_drive.velocity_target, VELOCITY_TARGET),
    LINEAR_DRIVE(linear_drive.x),
    LINEAR_DRIVE(linear_drive.y),
    LINEAR_DRIVE(linear_drive.z),
    PT_BOOL(linear_drive.acceleration_mode, false, ACCELERATION_HELP),

    NAMED(angular_drive.orientation_target, ORIENTATION_TARGET),
    NAMED(angular_drive.angular_velocity_target, SPIN_TARGET),
    PT_ENUM(angular_drive.mode, "twist_and_swing|slerp", PT_DRIVE_SLERP, PT_DRIVE_TWIST_AND_SWING,
            "Separate drives on the open axes, or one along the shortest arc, which needs all three open."),
    ANGULAR_DRIVE(angular_drive.slerp),
    ANGULAR_DRIVE(angular_drive.twist),
    ANGULAR_DRIVE(angular_drive.swing),
    PT_BOOL(angular_drive.acceleration_mode, false, ACCELERATION_HELP),

    AMOUNT(linear_friction, "N", "Dry friction on the open linear axes: it holds up to this load, then slips."),
    AMOUNT(angular_friction, "N m", "Dry friction on the open angular axes: it holds up to this load, then slips."),
    PT_BOOL(disable_collision, false, "The two bodies make no contacts with each other."),

    PT_BOOL(linear_breakable, false, "The joint breaks when it needs more force than linear_break_threshold."),
    AMOUNT(linear_break_threshold, "N", "The most force that a linear_breakable joint carries."),
    PT_BOOL(angular_breakable, false, "The joint breaks when it needs more torque than angular_break_threshold."),
    AMOUNT(angular_break_threshold, "N m", "The most torque that an angular_breakable joint carries."),

    PT_BOOL(linear_plasticity, false, "The position target moves to the offset, once that strays far enough."),
    PT_FLOAT(linear_plasticity_threshold, "", 0, PT_HUGE, 0.1,
             "How far the offset may stray, as a share of the distance between the centres of mass at creation."),
    PT_ENUM(linear_plasticity_type, "free|shrink|grow", PT_PLASTICITY_GROW, PT_PLASTICITY_FREE,
            "shrink takes only new targets that bring the centres of mass closer, and grow those that part them."),
    PT_BOOL(angular_plasticity, false, "The orientation target moves to the rotation, once that strays far enough."),
    ANGLE(angular_plasticity_threshold, 0, PT_PI, 10, "How far the rotation may stray from the orientation target."),

    AMOUNT(contact_transfer_scale, "",
           "A dynamic parent also gets this share of the child's contact impulses from other bodies."),
    PT_BOOL(parent_dominates, false, "This joint treats the parent as infinitely heavy."),
    PT_BOOL(enable_mass_conditioning, false,
            "In this joint the lighter body counts as at least 1/5 of the other's mass and inertia."),
    PT_BOOL(enable_shock_propagation, false,
            "The iterative path's last pass makes the parent heavier, which tightens a chain and adds energy."),
    PT_FLOAT(shock_propagation_alpha, "", 0, 1, 0.3, "The share of the parent's inverse mass that the pass removes."),

    PT_BOOL(enable_projection, false, "After the solve, the child is moved back within its locks and hard limits."),
    PT_FLOAT(projection_linear_tolerance, "m", -PT_HUGE, PT_HUGE, 0.05,
             "A larger error in position is removed whole, with no change of velocity. Negative: never.",
             .length_power = 1),
    ANGLE(projection_angular_tolerance, -PT_HUGE, PT_HUGE, 180,
          "A larger error in rotation is removed whole, with no change of velocity. Negative: never."),
    PT_FLOAT(projection_linear_alpha, "", 0, 1, 1,
             "The share that is removed of any other error in position, and of the velocity that widens it."),
    PT_FLOAT(projection_angular_alpha, "", 0, 1, 0,
             "The share that is removed of any other error in rotation, and of the spin that widens it."),
};
#undef PT_FIELDS_OF

_Static_assert(PT_COUNT_OF(profile_fields) <= 8 * sizeof(((pt_joint_overlay *)0)->stated),
               "an overlay has a bit for each field");

static pt_result check_order(const char *limit, float lower, float upper, pt_error *error)
{
    if (lower > upper) {
        return pt_fail(error, PT_ERROR_ARGUMENT, "%s.lower is %g; it must be at most %s.upper, which is %g", limit,
                       lower, limit, upper);
    }
    return PT_OK;
}

static pt_result check_ranges(const void *settings, pt_error *error)
{
    const pt_joint_profile *profile = settings;
    PT_TRY(check_order("linear_limit", profile->linear_limit.lower, profile->linear_limit.upper, error));
    return check_order("twist_limit", profile->twist_limit.lower, profile->twist_limit.upper, error);
}

const pt_field_table pt_joint_profile_fields = {"joint_profile",          profile_fields, PT_COUNT_OF(profile_fields),
                                                sizeof(pt_joint_profile), true,           check_ranges};

pt_result pt_joint_profile_check(uint32_t type, const pt_joint_profile *profile, pt_error *error)
{
    PT_TRY(check_ranges(profile, error));
    uint32_t motions[6];
    pt_joint_motions(type, profile, motions);
    const pt_twist_limit *twist = &profile->twist_limit;
    const bool swings = motions[4] != PT_MOTION_LOCKED || motions[5] != PT_MOTION_LOCKED;
    if (swings && (twist->lower < -PT_PI || twist->upper > PT_PI)) {
        return pt_fail(error, PT_ERROR_ARGUMENT,
                       "twist_limit.lower and twist_limit.upper are %g and %g; they must be within -pi..pi unless "
                       "both swings are locked",
                       twist->lower, twist->upper);
    }
    const int limited =
        (motions[0] == PT_MOTION_LIMITED) + (motions[1] == PT_MOTION_LIMITED) + (motions[2] == PT_MOTION_LIMITED);
    if (limited > 1 && profile->linear_limit.upper < 0) {
        return pt_fail(error, PT_ERROR_ARGUMENT,
                       "linear_limit.upper is %g; over several axes it is a length, and must be at least 0",
                       profile->linear_limit.upper);
    }
    return PT_OK;
}

pt_joint_targets pt_profile_targets(const pt_joint_profile *profile)
{
    pt_joint_targets targets;
    memcpy(targets.position, profile->linear_drive.position_target, sizeof targets.position);
    memcpy(targets.velocity, profile->linear_drive.velocity_target, sizeof targets.velocity);
    memcpy(targets.orientation, profile->angular_drive.orientation_target, sizeof targets.orientation);
    memcpy(targets.angular_velocity, profile->angular_drive.angular_velocity_target, sizeof targets.angular_velocity);
    return targets;
}

void pt_profile_set_targets(pt_joint_profile *profile, const pt_joint_targets *targets)
{
    memcpy(profile->linear_drive.position_target, targets->position, sizeof targets->position);
    memcpy(profile->linear_drive.velocity_target, targets->velocity, sizeof targets->velocity);
    memcpy(profile->angular_drive.orientation_target, targets->orientation, sizeof targets->orientation);
    memcpy(profile->angular_drive.angular_velocity_target, targets->angular_velocity, sizeof targets->angular_velocity);
}

pt_result pt_joint_targets_import(const pt_joint_targets *host, pt_joint_targets *targets, pt_error *error)
{
#define PT_FIELDS_OF pt_joint_targets
    static const pt_field fields[] = {
        NAMED(position, POSITION_TARGET),
        NAMED(velocity, VELOCITY_TARGET),
        NAMED(orientation, ORIENTATION_TARGET),
        NAMED(angular_velocity, SPIN_TARGET),
    };
    static const pt_field_table table = {"targets", fields, PT_COUNT_OF(fields), sizeof *targets, false, NULL};
    return pt_fields_import(&table, host, targets, error);
}
