#include "joints/shorthand.h"

#include "base/math.h"

enum { LIMIT_NONE, LIMIT_HARD };
enum { DRIVE_NONE, DRIVE_VELOCITY, DRIVE_POSITION };

/* The fields of all types together; each type's table lists its own. */
typedef struct shorthand {
    bool pair_collision;
    float break_force, break_torque;
    float lower_offset, upper_offset, linear_friction;
    float lower_twist, upper_twist, angular_friction;
    float cone_angle, swing1_limit, swing2_limit;
    uint32_t limit_mode, drive_mode;
    float drive_target, drive_strength;
    float frequency, damping_ratio;
    uint32_t stated; /* A bit for each member above that was given. */
} shorthand;

#define BIT_AT(offset) (1U << (offset) / sizeof(float))
#define STATES(given, member) ((given)->stated & BIT_AT(offsetof(shorthand, member)))

#define DEFAULT_DAMPING_RATIO 0.5F
#define SERVO_RATE (2 * PT_PI * 20) /* rad/s */
#define MOTOR_DAMPING 10000.0F      /* 1/s */

#define PT_FIELDS_OF shorthand
#define COMMON \
    PT_BOOL(pair_collision, true, "The two bodies collide with each other, unless another joint forbids it."), \
        PT_FLOAT(break_force, "N", 0, PT_HUGE, 0, "The joint breaks when it needs more force. 0: never."), \
        PT_FLOAT(break_torque, "N m", 0, PT_HUGE, 0, "The joint breaks when it needs more torque. 0: never.")
#define NUMBER(name, member, ...) PT_FIELD_AS(name, member, PT_AS_FLOAT(__VA_ARGS__))
#define ANGLE(name, member, low, high, initial, help) \
    NUMBER(name, member, "rad", low, high, initial, help, .flags = PT_FIELD_DEGREES)
#define FRICTION(member, unit) NUMBER("friction", member, unit, 0, PT_HUGE, 0, "It holds up to this load, then slips.")
/* The fields of a joint with one open motion. */
#define AXIS(lower, upper, unit, rate_unit, force_unit, ...) \
    PT_ENUM(limit_mode, "none|hard", LIMIT_HARD, LIMIT_NONE, "Whether lower_limit and upper_limit apply."), \
        NUMBER("lower_limit", lower, unit, -PT_HUGE, PT_HUGE, 0, "The lower stop.", __VA_ARGS__), \
        NUMBER("upper_limit", upper, unit, -PT_HUGE, PT_HUGE, 0, "The upper stop.", __VA_ARGS__), \
        PT_ENUM(drive_mode, "none|velocity|position", DRIVE_POSITION, DRIVE_NONE, \
                "A motor that keeps a speed, or a critically damped 20 Hz spring that keeps a position."), \
        PT_FLOAT(drive_target, rate_unit " or " unit, -PT_HUGE, PT_HUGE, 0, \
                 "The speed or position that the drive aims for.", __VA_ARGS__), \
        PT_FLOAT(drive_strength, force_unit, 0, PT_HUGE, 0, "The most that the drive exerts. 0: unlimited.")

static const pt_field plain_fields[] = {COMMON};

static const pt_field hinge_fields[] = {
    AXIS(lower_twist, upper_twist, "rad", "rad/s", "N m", .flags = PT_FIELD_DEGREES),
    FRICTION(angular_friction, "N m"),
    COMMON,
};

static const pt_field slider_fields[] = {
    AXIS(lower_offset, upper_offset, "m", "m/s", "N", .length_power = 1),
    FRICTION(linear_friction, "N"),
    COMMON,
};

static const pt_field cone_fields[] = {
    ANGLE("cone_angle", cone_angle, 0, PT_PI, PT_PI / 4, "The greatest tilt of X."),
    COMMON,
};

static const pt_field swing_twist_fields[] = {
    ANGLE("swing1_limit", swing1_limit, 0, PT_PI, PT_PI / 4, "The cone's half angle about Z."),
    ANGLE("swing2_limit", swing2_limit, 0, PT_PI, PT_PI / 4, "The cone's half angle about Y."),
    ANGLE("lower_twist_limit", lower_twist, -PT_PI, PT_PI, -PT_PI / 2, "The least twist about X."),
    ANGLE("upper_twist_limit", upper_twist, -PT_PI, PT_PI, PT_PI / 2, "The most twist about X."),
    FRICTION(angular_friction, "N m"),
    COMMON,
};

static const pt_field distance_fields[] = {
    NUMBER("min_distance", lower_offset, "m", 0, PT_HUGE, 0, "The frames come no closer.", .length_power = 1),
    NUMBER("max_distance", upper_offset, "m", 0, PT_HUGE, 1, "The frames part no further.", .length_power = 1),
    PT_FLOAT(frequency, "Hz", 0, 120, 0, "Of the spring that acts outside the two distances. 0: rigid."),
    PT_FLOAT(damping_ratio, "", 0, 1, DEFAULT_DAMPING_RATIO, "Of that spring; 1 is critical damping."),
    COMMON,
};

#define TABLE(name, fields) \
    { \
        "joint." name, fields, PT_COUNT_OF(fields), offsetof(shorthand, stated), false, NULL \
    }
const pt_field_table pt_joint_shorthand_fields[PT_JOINT_TYPE_COUNT] = {
    TABLE("fixed", plain_fields),       TABLE("point", plain_fields),   TABLE("hinge", hinge_fields),
    TABLE("slider", slider_fields),     TABLE("cone", cone_fields),     TABLE("swing_twist", swing_twist_fields),
    TABLE("distance", distance_fields), TABLE("generic", plain_fields),
};

#define TAKE(member, into) \
    if (STATES(given, member)) { \
        (into) = given->member; \
    }

static void apply_plain_fields(const shorthand *given, pt_joint_profile *profile)
{
    TAKE(lower_offset, profile->linear_limit.lower)
    TAKE(upper_offset, profile->linear_limit.upper)
    TAKE(linear_friction, profile->linear_friction)
    TAKE(lower_twist, profile->twist_limit.lower)
    TAKE(upper_twist, profile->twist_limit.upper)
    TAKE(angular_friction, profile->angular_friction)
    TAKE(cone_angle, profile->cone_limit.swing1_limit)
    TAKE(cone_angle, profile->cone_limit.swing2_limit)
    TAKE(swing1_limit, profile->cone_limit.swing1_limit)
    TAKE(swing2_limit, profile->cone_limit.swing2_limit)
    if (STATES(given, pair_collision)) {
        profile->disable_collision = !given->pair_collision;
    }
    if (STATES(given, break_force)) {
        profile->linear_breakable = given->break_force > 0;
        profile->linear_break_threshold = given->break_force;
    }
    if (STATES(given, break_torque)) {
        profile->angular_breakable = given->break_torque > 0;
        profile->angular_break_threshold = given->break_torque;
    }
}

/* Where a hinge or a slider keeps its one open motion. */
typedef struct open_axis {
    uint32_t *motion;
    pt_limit_response *response;
    pt_drive *drive;
    bool *acceleration_mode;
    float *speed;
} open_axis;

/* Gives whether drive_target is to be the position target. */
static bool apply_axis(const shorthand *given, open_axis axis)
{
    if (STATES(given, limit_mode)) {
        *axis.motion = given->limit_mode == LIMIT_HARD ? PT_MOTION_LIMITED : PT_MOTION_PRESET;
        axis.response->soft = false;
    }
    pt_drive *drive = axis.drive;
    if (STATES(given, drive_mode)) {
        drive->enable_position = given->drive_mode == DRIVE_POSITION;
        drive->enable_velocity = given->drive_mode != DRIVE_NONE;
        if (drive->enable_velocity) {
            drive->stiffness = drive->enable_position ? SERVO_RATE * SERVO_RATE : 0;
            drive->damping = drive->enable_position ? 2 * SERVO_RATE : MOTOR_DAMPING;
            *axis.acceleration_mode = true;
            *axis.speed = drive->enable_position ? 0 : *axis.speed;
        }
    }
    TAKE(drive_strength, drive->max_force)
    /* With no drive yet, the target is kept for both modes. */
    if (!drive->enable_position) {
        TAKE(drive_target, *axis.speed)
    }
    return STATES(given, drive_target) && (drive->enable_position || !drive->enable_velocity);
}

static void apply_hinge(const shorthand *given, pt_joint_profile *profile)
{
    pt_angular_drive *drive = &profile->angular_drive;
    if (STATES(given, drive_mode)) {
        drive->mode = PT_DRIVE_TWIST_AND_SWING;
    }
    if (apply_axis(given, (open_axis){&profile->twist_limit.motion, &profile->twist_limit.response, &drive->twist,
                                      &drive->acceleration_mode, &drive->angular_velocity_target[0]})) {
        pt_quat_store(drive->orientation_target, pt_quat_from_vector(pt_vec3(given->drive_target, 0, 0)));
    }
}

static void apply_slider(const shorthand *given, pt_joint_profile *profile)
{
    pt_linear_drive *drive = &profile->linear_drive;
    if (apply_axis(given, (open_axis){&profile->linear_limit.x_motion, &profile->linear_limit.response, &drive->x,
                                      &drive->acceleration_mode, &drive->velocity_target[0]})) {
        drive->position_target[0] = given->drive_target;
    }
}

/* Whichever of the frequency and the ratio is not given stays as the limit has it. */
static void apply_spring(const shorthand *given, pt_limit_response *limit)
{
    float rate = limit->soft && limit->acceleration_mode ? sqrtf(limit->stiffness) : 0;
    float ratio = rate > 0 ? limit->damping / (2 * rate) : DEFAULT_DAMPING_RATIO;
    TAKE(damping_ratio, ratio)
    if (STATES(given, frequency)) {
        rate = 2 * PT_PI * given->frequency;
        limit->soft = limit->acceleration_mode = rate > 0;
        limit->stiffness = rate * rate;
    }
    if (STATES(given, frequency) || (STATES(given, damping_ratio) && rate > 0)) {
        limit->damping = 2 * ratio * rate;
    }
}

static void apply(uint32_t type, const shorthand *given, pt_joint_profile *profile)
{
    apply_plain_fields(given, profile);
    if (type == PT_JOINT_HINGE) {
        apply_hinge(given, profile);
    } else if (type == PT_JOINT_SLIDER) {
        apply_slider(given, profile);
    } else if (type == PT_JOINT_DISTANCE) {
        apply_spring(given, &profile->linear_limit.response);
    }
}

void pt_joint_type_defaults(uint32_t type, float units_per_metre, pt_joint_profile *profile)
{
    const pt_field_table *table = &pt_joint_shorthand_fields[type];
    shorthand given = {0};
    pt_fields_defaults(table, units_per_metre, &given);
    for (uint32_t i = 0; i < table->count; ++i) {
        given.stated |= BIT_AT(table->fields[i].offset);
    }
    pt_fields_defaults(&pt_joint_profile_fields, units_per_metre, profile);
    apply(type, &given, profile);
}

/* A type's table lists an upper stop right after its lower one. */
static pt_result check_stops(const pt_field_table *table, const pt_joint_profile *profile, pt_error *error)
{
    for (const pt_field *field = table->fields; field < table->fields + table->count; ++field) {
        const bool linear = field->offset == offsetof(shorthand, lower_offset);
        const float lower = linear ? profile->linear_limit.lower : profile->twist_limit.lower;
        const float upper = linear ? profile->linear_limit.upper : profile->twist_limit.upper;
        if ((linear || field->offset == offsetof(shorthand, lower_twist)) && lower > upper) {
            return pt_fail(error, PT_ERROR_ARGUMENT, "%s is %g; it must be at most %s, which is %g", field[0].name,
                           lower, field[1].name, upper);
        }
    }
    return PT_OK;
}

pt_result pt_joint_apply_shorthand(uint32_t type, const pt_setting *list, uint32_t count, pt_joint_profile *profile,
                                   pt_error *error)
{
    const pt_field_table *table = &pt_joint_shorthand_fields[type];
    shorthand given = {0};
    for (uint32_t i = 0; i < count; ++i) {
        const pt_field *field = NULL;
        PT_TRY(pt_field_find(table, list[i].name, &field, error));
        PT_TRY(pt_field_write(field, &given, list[i].value, error));
        given.stated |= BIT_AT(field->offset);
    }
    apply(type, &given, profile);
    PT_TRY(check_stops(table, profile, error));
    return pt_joint_profile_check(type, profile, error);
}
