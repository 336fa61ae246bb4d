#include "bodies/settings.h"

#include "base/fields_quick.h"
#include "geometry/surface.h"

#define COMBINE_RULE(member, help) \
    PT_ENUM(member, "default|geometric_mean|average|minimum|multiply|maximum|sum|subtract|override", \
            PT_COMBINE_OVERRIDE, PT_COMBINE_DEFAULT, help)

#define PT_FIELDS_OF pt_body_settings
static const pt_field body_rows[] = {
    PT_ENUM(type, "static|kinematic|dynamic", PT_BODY_DYNAMIC, PT_BODY_DYNAMIC,
            "A static body never moves, a kinematic one moves only as told, and a dynamic one is simulated."),
    PT_FLOAT(mass, "kg", 0, PT_MAX_MASS, 0, "0 takes it from the shapes' densities, or is 1 kg if they give none."),
    PT_BOOL(override_center_of_mass, false, "Uses center_of_mass instead of the shapes' centre."),
    PT_VEC3(center_of_mass, "m", -PT_MAX_SIZE, PT_MAX_SIZE, 0, 0, 0,
            "In the body's frame; needs override_center_of_mass.", .length_power = 1),
    PT_VEC3(inertia, "kg m^2", 0, PT_MAX_INERTIA, 0, 0, 0,
            "Principal moments about the centre of mass. Each 0 comes from the shapes.", .length_power = 2),
    PT_QUAT(inertia_rotation, "Turns the principal axes of inertia into the body's frame."),
    PT_FLOAT(friction, "", 0, 1000, 0.6, "Coefficient of friction, for shapes that have none of their own."),
    PT_FLOAT(restitution, "", 0, 1, 0, "Rebound speed over arrival speed, for shapes that have none of their own."),
    COMBINE_RULE(friction_combine,
                 "Of two surfaces' rules the later wins. With none, frictions take their geometric mean."),
    COMBINE_RULE(restitution_combine,
                 "Of two surfaces' rules the later wins. With none, the greater restitution holds."),
    PT_VEC3(surface_velocity, "m/s", -PT_MAX_SPEED, PT_MAX_SPEED, 0, 0, 0,
            "Friction acts as if the surface slid at this, like a conveyor's. In the body's frame.", .length_power = 1),
    PT_VEC3(surface_angular_velocity, "rad/s", -1e6, 1e6, 0, 0, 0,
            "Friction acts as if the surface turned at this about the body's origin. In the body's frame."),
    PT_FLOAT(linear_damping, "1/s", 0, 1e6, 0, "The rate at which linear velocity decays."),
    PT_FLOAT(angular_damping, "1/s", 0, 1e6, 0, "The rate at which angular velocity decays."),
    PT_FLOAT(gravity_scale, "", -1000, 1000, 1, "Multiplies the world's gravity."),
    PT_UINT(collision_layer, 0, UINT32_MAX, 1, "A bit for each of the 32 layers that the body is in."),
    PT_UINT(collision_mask, 0, UINT32_MAX, UINT32_MAX, "A bit for each layer that the body collides with."),
    PT_BOOL(lock_linear_x, false, "Stops motion along the world's X axis."),
    PT_BOOL(lock_linear_y, false, "Stops motion along the world's Y axis."),
    PT_BOOL(lock_linear_z, false, "Stops motion along the world's Z axis."),
    PT_BOOL(lock_angular_x, false, "Stops turning about the world's X axis."),
    PT_BOOL(lock_angular_y, false, "Stops turning about the world's Y axis."),
    PT_BOOL(lock_angular_z, false, "Stops turning about the world's Z axis."),
    PT_BOOL(gyroscopic, true, "Keeps angular momentum as the body tumbles, rather than angular velocity."),
    PT_BOOL(continuous, true, "Looks for contacts along a fast body's path, so that it cannot tunnel."),
    PT_BOOL(allow_sleep, true, "False keeps the body, and all that it touches or is jointed to, awake."),
    PT_BOOL(report_contacts, false, "Reports begin, end and hit events for the body's contacts."),
    PT_FLOAT(hit_threshold, "m/s", 0, PT_MAX_SPEED, 1, "A faster approach is a hit event; needs report_contacts.",
             .length_power = 1),
    PT_BOOL(sensor, false, "Collides with nothing, and reports the bodies in its mask that enter and exit it."),
    PT_BOOL(enabled, true, "A disabled body neither moves nor collides, and keeps its state."),
    PT_ENUM(replication_mode, "default|predictive_interpolation|resimulation|none", PT_REPLICATION_NONE,
            PT_REPLICATION_DEFAULT, "How the body follows a server's states, on a client."),
};
#undef PT_FIELDS_OF

static pt_result check_zero_or_at_least(const char *name, float value, float least, pt_error *error)
{
    return value > 0 && value < least
               ? pt_fail(error, PT_ERROR_ARGUMENT, "%s is %g; it must be 0 or at least %g", name, value, least)
               : PT_OK;
}

static pt_result check_body(const void *settings, pt_error *error)
{
    const pt_body_settings *body = settings;
    for (int axis = 0; axis < 3; ++axis) {
        PT_TRY(check_zero_or_at_least("inertia", body->inertia[axis], PT_MIN_INERTIA, error));
    }
    return check_zero_or_at_least("mass", body->mass, PT_MIN_MASS, error);
}

const pt_field_table pt_body_fields = {
    "body", body_rows, PT_COUNT_OF(body_rows), sizeof(pt_body_settings), .versioned = true, .check = check_body};

#define PT_FIELDS_OF pt_body_state
static const pt_field state_rows[] = {
    PT_VEC3(position, "m", -PT_MAX_DISTANCE, PT_MAX_DISTANCE, 0, 0, 0, "Of the body's origin, in world space.",
            .length_power = 1),
    PT_QUAT(rotation, "In world space."),
    PT_VEC3(linear_velocity, "m/s", -PT_MAX_SPEED, PT_MAX_SPEED, 0, 0, 0, "Of the centre of mass, in world space.",
            .length_power = 1),
    PT_VEC3(angular_velocity, "rad/s", -1e6, 1e6, 0, 0, 0, "In world space."),
};
#undef PT_FIELDS_OF

const pt_field_table pt_body_state_fields = {"body_state", state_rows, PT_COUNT_OF(state_rows), sizeof(pt_body_state),
                                             .versioned = false};

#define PT_FIELDS_OF pt_shape_settings
static const pt_field shape_rows[] = {
    PT_ENUM(type, "sphere|capsule|box|cylinder|hull|plane|mesh|height_field", PT_SHAPE_HEIGHT_FIELD, PT_SHAPE_SPHERE,
            "The kind of shape."),
    PT_FLOAT(radius, "m", 0, PT_MAX_SIZE, 0.5, "Of a sphere, capsule or cylinder.",
             .choices = "sphere|capsule|cylinder", .length_power = 1),
    PT_FLOAT(half_height, "m", 0, PT_MAX_SIZE, 0.5, "Half of a capsule's straight part, or of a cylinder, along Y.",
             .choices = "capsule|cylinder", .length_power = 1),
    PT_VEC3(half_extents, "m", 0, PT_MAX_SIZE, 0.5, 0.5, 0.5, "Half of a box's size.", .choices = "box",
            .length_power = 1),
    PT_VEC3(position, "m", -PT_MAX_SIZE, PT_MAX_SIZE, 0, 0, 0, "In the body's frame.", .length_power = 1),
    PT_QUAT(rotation, "In the body's frame."),
    PT_VEC3(scale, "", 1e-6, 1e6, 1, 1, 1,
            "Along the shape's own axes. A sphere, capsule or cylinder must stay round."),
    PT_FLOAT(density, "kg/m^3", 0, PT_HUGE, 1000, "Gives the shape's share of the body's mass.", .length_power = -3),
    PT_FLOAT(friction, "", -1, 1000, -1, "Coefficient of friction. Negative: the body's."),
    PT_FLOAT(restitution, "", -1, 1, -1, "Rebound speed over arrival speed. Negative: the body's."),
    COMBINE_RULE(friction_combine, "How its friction combines with another's. default: by the body's rule."),
    COMBINE_RULE(restitution_combine, "How its restitution combines with another's. default: by the body's rule."),
};
#undef PT_FIELDS_OF

static pt_result check_size(const char *name, float least, float most, pt_error *error)
{
    if (least < (float)PT_MIN_SIZE) {
        return pt_fail(error, PT_ERROR_ARGUMENT, "%s is %g; it must be at least %g", name, least, PT_MIN_SIZE);
    }
    return most > (float)PT_MAX_SIZE
               ? pt_fail(error, PT_ERROR_ARGUMENT, "%s is %g; it must be at most %g", name, most, PT_MAX_SIZE)
               : PT_OK;
}

/* A scale that was taken from a matrix is even only to within its rounding. */
static bool same_scale(float a, float b)
{
    return fabsf(a - b) <= 1e-3F * a;
}

static pt_result check_round(const pt_shape_settings *shape, pt_error *error)
{
    const float *scale = shape->scale, radius = shape->radius * scale[0], half_height = shape->half_height * scale[1];
    const bool cylinder = shape->type == PT_SHAPE_CYLINDER;
    if (!same_scale(scale[0], scale[2]) || !(cylinder || same_scale(scale[0], scale[1]))) {
        return pt_fail(error, PT_ERROR_ARGUMENT, "scale is (%g, %g, %g); it must be the same along %s", scale[0],
                       scale[1], scale[2], cylinder ? "X and Z for a cylinder" : "every axis for a sphere or capsule");
    }
    PT_TRY(check_size("radius", radius, radius, error));
    return shape->type == PT_SHAPE_SPHERE
               ? PT_OK
               : check_size("half_height", cylinder ? half_height : radius, half_height, error);
}

static pt_result check_shape(const void *settings, pt_error *error)
{
    const pt_shape_settings *shape = settings;
    if (shape->type == PT_SHAPE_BOX) {
        const vec3s half = glms_vec3_mul(pt_vec3_load(shape->half_extents), pt_vec3_load(shape->scale));
        return check_size("half_extents", glms_vec3_min(half), glms_vec3_max(half), error);
    }
    return shape->type <= PT_SHAPE_CYLINDER ? check_round(shape, error) : PT_OK;
}

const pt_field_table pt_shape_fields = {
    "shape", shape_rows, PT_COUNT_OF(shape_rows), sizeof(pt_shape_settings), .versioned = true, .check = check_shape};

pt_result pt_body_settings_import(const pt_body_settings *host, pt_body_settings *ours, pt_error *error)
{
    return pt_fields_import_quickly(&pt_body_fields, host, ours, error);
}

pt_result pt_body_state_import(const pt_body_state *host, pt_body_state *ours, pt_error *error)
{
    return pt_fields_import_quickly(&pt_body_state_fields, host, ours, error);
}

pt_result pt_shape_settings_check(pt_shape_settings *shape, pt_error *error)
{
    shape->struct_size = sizeof *shape;
    return pt_fields_import_quickly(&pt_shape_fields, shape, shape, error);
}

pt_result pt_check_scaled_asset(const pt_shape *shape, pt_error *error)
{
    const pt_transform unmoved = PT_TRANSFORM_IDENTITY;
    const pt_bounds bounds = pt_shape_bounds(shape, &unmoved);
    const float most = glms_vec3_max(glms_vec3_maxv(pt_vec3_abs(bounds.lower), pt_vec3_abs(bounds.upper)));
    return check_size("the scaled geometry's size", most, most, error);
}

pt_result pt_check_parts_for(uint32_t body_type, const pt_part *parts, uint32_t count, pt_error *error)
{
    for (uint32_t i = 0; i < count && body_type == PT_BODY_DYNAMIC; ++i) {
        if (pt_is_surface(&parts[i].shape)) {
            return pt_fail(error, PT_ERROR_ARGUMENT,
                           "shapes[%u] is a mesh or height field, which a dynamic body cannot have; make the body's "
                           "type static or kinematic, or use hulls",
                           i);
        }
    }
    return PT_OK;
}

static pt_shape shape_from_settings(const pt_shape_settings *shape, const pt_asset *asset)
{
    const vec3s scale = pt_vec3_load(shape->scale);
    const float radius = shape->radius * scale.x, half_height = shape->half_height * scale.y;
    switch (shape->type) {
    case PT_SHAPE_SPHERE:
        return (pt_shape){.type = shape->type, .radius = radius};
    case PT_SHAPE_CAPSULE:
        return (pt_shape){.type = shape->type, .radius = radius, .half_extents = pt_vec3(0, half_height, 0)};
    case PT_SHAPE_BOX:
        return (pt_shape){.type = shape->type, .half_extents = glms_vec3_mul(pt_vec3_load(shape->half_extents), scale)};
    case PT_SHAPE_CYLINDER:
        return (pt_shape){.type = shape->type, .half_extents = pt_vec3(radius, half_height, radius)};
    default:
        return (pt_shape){.type = shape->type, .scale = scale, .asset = asset};
    }
}

pt_part pt_part_from_settings(const pt_shape_settings *shape, const pt_asset *asset)
{
    return (pt_part){
        .shape = shape_from_settings(shape, asset),
        .pose = {pt_vec3_load(shape->position), pt_quat_load(shape->rotation)},
        .density = shape->density,
        .friction = shape->friction,
        .restitution = shape->restitution,
        .friction_combine = (uint8_t)shape->friction_combine,
        .restitution_combine = (uint8_t)shape->restitution_combine,
    };
}

void pt_part_to_settings(const pt_part *part, pt_shape_settings *shape)
{
    const pt_shape *own = &part->shape;
    shape->type = own->type;
    pt_vec3_store(shape->position, part->pose.position);
    pt_quat_store(shape->rotation, part->pose.rotation);
    shape->density = part->density;
    shape->friction = part->friction;
    shape->restitution = part->restitution;
    shape->friction_combine = part->friction_combine;
    shape->restitution_combine = part->restitution_combine;
    shape->geometry = own->asset ? own->asset->listing.handle : 0;
    pt_vec3_store(shape->scale, own->type > PT_SHAPE_CYLINDER ? own->scale : pt_vec3(1, 1, 1));
    if (own->type == PT_SHAPE_BOX) {
        pt_vec3_store(shape->half_extents, own->half_extents);
    } else if (own->type <= PT_SHAPE_CYLINDER) {
        shape->radius = own->radius + own->half_extents.x;
        shape->half_height = own->type == PT_SHAPE_SPHERE ? shape->half_height : own->half_extents.y;
    }
}
