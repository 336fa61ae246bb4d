#include "joints/lab.h"

#include "world/world.h"

enum { MOST_MEMBERS = 512 };

static pt_path_choice chosen_path;

static int lab_open(void **state, pt_path_choice path)
{
    chosen_path = path;
    return stage_setup(state);
}

int lab_open_automatic(void **state)
{
    return lab_open(state, PT_PATH_AUTOMATIC);
}

int lab_open_iterative(void **state)
{
    return lab_open(state, PT_PATH_ITERATIVE);
}

int lab_open_direct(void **state)
{
    return lab_open(state, PT_PATH_DIRECT);
}

void lab_begin(stage *s, vec3s gravity)
{
    CALL(s, world.destroy, s->world);
    CALL(s, world.create, NULL, &s->world);
    SET(s, s->world, {"gravity", {gravity.x, gravity.y, gravity.z}});
    pt_solver_choose_path(inside(s)->solver, chosen_path);
}

pt_body lab_add_body(const stage *s, lab_body body)
{
    pt_body_settings settings;
    CALL(s, body.defaults, s->world, &settings, sizeof settings);
    settings.type = body.fixed ? PT_BODY_STATIC : body.kinematic ? PT_BODY_KINEMATIC : PT_BODY_DYNAMIC;
    settings.mass = body.mass;
    settings.friction = body.friction > 0 ? body.friction : settings.friction;
    settings.collision_layer = body.layer;
    settings.collision_mask = body.mask ? body.mask : UINT32_MAX;

    pt_shape_settings shape;
    CALL(s, body.shape_defaults, s->world, &shape, sizeof shape);
    shape.type = body.half.x > 0 ? PT_SHAPE_BOX : body.half_height > 0 ? PT_SHAPE_CAPSULE : PT_SHAPE_SPHERE;
    shape.radius = body.radius > 0 ? body.radius : 0.1F;
    if (shape.type == PT_SHAPE_BOX) {
        pt_vec3_store(shape.half_extents, body.half);
    } else if (shape.type == PT_SHAPE_CAPSULE) {
        shape.half_height = body.half_height;
    }

    pt_body_state state;
    pt_vec3_store(state.position, body.at);
    pt_quat_store(state.rotation, pt_quat_dot(body.rotation, body.rotation) > 0 ? body.rotation : PT_QUAT_IDENTITY);
    pt_vec3_store(state.linear_velocity, body.velocity);
    pt_vec3_store(state.angular_velocity, body.spin);
    pt_body handle = 0;
    CALL(s, body.create, s->world, &settings, &state, &shape, 1, &handle);
    return handle;
}

versors lab_turn(vec3s from, vec3s to)
{
    const vec3s axis = glms_vec3_cross(from, to);
    const float angle = atan2f(glms_vec3_norm(axis), glms_vec3_dot(from, to));
    return pt_quat_from_vector(glms_vec3_scale(pt_unit_or(axis, pt_perpendicular(from)), angle));
}

pt_body lab_add_rod(const stage *s, vec3s from, vec3s to, lab_body body)
{
    body.at = glms_vec3_center(from, to);
    body.rotation = lab_turn(pt_vec3(0, 1, 0), glms_vec3_normalize(glms_vec3_sub(to, from)));
    body.half_height = pt_max(0.5F * glms_vec3_distance(from, to) - body.radius, 0.01F);
    return lab_add_body(s, body);
}

uint32_t lab_count(const pt_setting *settings)
{
    uint32_t count = 0;
    while (settings && settings[count].name) {
        ++count;
    }
    return count;
}

pt_joint lab_add_joint(const stage *s, lab_joint joint)
{
    pt_joint_profile profile;
    CALL(s, joint.defaults, s->world, joint.type, &profile, sizeof profile);
    for (uint32_t i = 0; i < lab_count(joint.fields); ++i) {
        CALL(s, fields.write, "joint_profile", &profile, &joint.fields[i]);
    }
    CALL(s, joint.apply_shorthand, joint.type, joint.shorthand, lab_count(joint.shorthand), &profile);
    pt_joint_settings settings = {sizeof settings, joint.type, joint.parent, .child = joint.child};
    pt_vec3_store(settings.frame.position, joint.at);
    pt_quat_store(settings.frame.rotation, joint.rotation);
    if (joint.anchor) {
        settings.child_anchor = *joint.anchor;
        settings.has_child_anchor = true;
    }
    pt_joint handle = 0;
    CALL(s, joint.create, &settings, &profile, &handle);
    return handle;
}

pt_joint_profile lab_profile(const stage *s, pt_joint joint)
{
    pt_joint_profile profile = {.struct_size = sizeof profile};
    CALL(s, joint.get_profile, joint, &profile);
    return profile;
}

void lab_teleport(const stage *s, pt_body body, vec3s position, versors rotation)
{
    pt_body_state state = {0};
    pt_vec3_store(state.position, position);
    pt_quat_store(state.rotation, rotation);
    CALL(s, body.set_states, &body, 1, &state);
}

void lab_wrench(stage *s, pt_body body, vec3s torque, uint32_t steps)
{
    const pt_push push = {.body = body, .angular = {torque.x, torque.y, torque.z}};
    for (uint32_t i = 0; i < steps; ++i) {
        CALL(s, body.push, &push, 1);
        run_ticks(s, 1);
    }
}

lab_reading lab_read(const stage *s, pt_joint joint)
{
    pt_joint_state state;
    CALL(s, joint.get_states, &joint, 1, &state);
    return (lab_reading){pt_vec3_load(state.offset),
                         pt_vec3_load(state.force),
                         pt_vec3_load(state.torque),
                         state.twist,
                         state.swing1,
                         state.swing2};
}

static float gap_of(const stage *s, pt_joint joint)
{
    pt_joint_settings settings = {.struct_size = sizeof settings};
    CALL(s, joint.get_settings, joint, &settings);
    const pt_linear_limit limit = lab_profile(s, joint).linear_limit;
    vec3s offset = lab_read(s, joint).offset;
    const float length = glms_vec3_norm(offset);
    if (settings.type == PT_JOINT_DISTANCE) {
        return fabsf(length - pt_clamp(length, limit.lower, limit.upper));
    }
    if (settings.type == PT_JOINT_SLIDER) {
        offset.x -= limit.x_motion == PT_MOTION_LIMITED ? pt_clamp(offset.x, limit.lower, limit.upper) : offset.x;
    }
    return glms_vec3_norm(offset);
}

static float worse(float a, float b)
{
    return isnan(a) || a > b ? a : b;
}

float lab_worst_gap(const stage *s)
{
    pt_joint joints[MOST_MEMBERS];
    uint32_t count = 0;
    CALL(s, joint.list, s->world, joints, MOST_MEMBERS, &count);
    assert_in_range(count, 1, MOST_MEMBERS);
    float worst = 0;
    for (uint32_t i = 0; i < count; ++i) {
        worst = worse(worst, gap_of(s, joints[i]));
    }
    return worst;
}

float lab_step_worst_gap(stage *s, uint32_t steps)
{
    float worst = 0;
    for (uint32_t i = 0; i < steps; ++i) {
        run_ticks(s, 1);
        worst = worse(worst, lab_worst_gap(s));
    }
    return worst;
}

lab_energy lab_energy_of(const stage *s, vec3s observer)
{
    pt_body bodies[MOST_MEMBERS];
    uint32_t count = 0;
    CALL(s, body.list, s->world, bodies, MOST_MEMBERS, &count);
    assert_in_range(count, 1, MOST_MEMBERS);
    pt_setting gravity = {.name = "gravity"};
    CALL(s, fields.get, s->world, &gravity);
    lab_energy energy = {0};
    for (uint32_t i = 0; i < count; ++i) {
        pt_body_settings settings = {.struct_size = sizeof settings};
        const pt_body_info info = info_of(s, bodies[i]);
        CALL(s, body.get_settings, bodies[i], &settings);
        if (settings.type != PT_BODY_DYNAMIC) {
            continue;
        }
        const pt_body_state state = state_of(s, bodies[i]);
        const vec3s spin = pt_unrotate(pt_quat_load(state.rotation), pt_vec3_load(state.angular_velocity));
        energy.mass += info.mass;
        energy.kinetic += 0.5 * info.mass * glms_vec3_distance2(pt_vec3_load(state.linear_velocity), observer);
        for (int axis = 0; axis < 3; ++axis) {
            energy.kinetic += 0.5 * spin.raw[axis] * glms_vec3_dot(pt_vec3_load(&info.inertia[3 * axis]), spin);
            energy.potential -= info.mass * gravity.value[axis] * state.position[axis];
        }
    }
    return energy;
}
