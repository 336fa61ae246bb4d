/* A body's pose, velocity and mass, the pushes on it, and the state object through which its node sees them. */
#include "server/objects.h"

gd_class gd_body_state_class = {
    .name = "PintleDirectBodyState3D",
    .parent = "PhysicsDirectBodyState3DExtension",
    .help = "A body's state, when Pintle is the physics engine.",
    .internal = true,
    .virtuals = gd_body_state_virtuals,
};

bool gd_body_sleeps(const gd_body *body)
{
    pt_body_info info = {.struct_size = sizeof info};
    return gd_is_rigid(body) && PT(body.info, body->handle, &info) && info.sleeping;
}

void gd_body_take_state(gd_body *body, const pt_body_state *state)
{
    body->sleeping = gd_is_zero(gd_vec3(state->linear_velocity)) && gd_body_sleeps(body);
    body->state = *state;
    body->transform = gd_transform_of(state->position, state->rotation, body->scale);
}

static bool is_being_shown(const gd_body *body)
{
    return body->space && body->space->showing;
}

static void send_state(gd_body *body, const pt_body_state *state)
{
    if (!body->space) {
        body->state = *state;
        return;
    }
    gd_body_commit(body);
    body->sleeping &= !PT(body.set_states, &body->handle, 1, state);
    PT(body.get_states, &body->handle, 1, &body->state);
}

void gd_body_set_transform(gd_body *body, const gd_transform *transform)
{
    const bool steered = body->space && body->mode == GD_BODY_MODE_KINEMATIC;
    if (is_being_shown(body) || (!steered && gd_same_transform(&body->transform, transform))) {
        return;
    }
    vec3s scale;
    const pt_pose pose = gd_pose_of(transform, &scale);
    if (glms_vec3_distance(scale, body->scale) > 1e-4F * glms_vec3_norm(scale)) {
        body->scale = scale;
        gd_body_change_shapes(body);
    }
    if (steered) {
        PT(body.move_to, &body->handle, 1, &pose);
    } else {
        pt_body_state state = body->state;
        memcpy(state.position, pose.position, sizeof pose.position);
        memcpy(state.rotation, pose.rotation, sizeof pose.rotation);
        send_state(body, &state);
        body->transform = *transform;
    }
    /* The plugin has these in the body's frame. */
    if (!gd_is_zero(body->surface_velocity) || !gd_is_zero(body->surface_spin)) {
        gd_body_change(body);
    }
}

gd_transform gd_body_get_transform(gd_body *body)
{
    return body->transform;
}

static void set_velocity(gd_body *body, bool angular, vec3s velocity)
{
    if (is_being_shown(body)) {
        return;
    }
    pt_body_state state = body->state;
    float *current = angular ? state.angular_velocity : state.linear_velocity;
    vec3s *surface = angular ? &body->surface_spin : &body->surface_velocity;
    if (!gd_is_rigid(body) && !glms_vec3_eqv(*surface, velocity)) {
        *surface = velocity;
        gd_body_change(body);
    } else if (gd_is_rigid(body) && !glms_vec3_eqv(gd_vec3(current), velocity)) {
        memcpy(current, velocity.raw, sizeof velocity.raw);
        send_state(body, &state);
    }
}

void gd_body_set_linear_velocity(gd_body *body, vec3s velocity)
{
    set_velocity(body, false, velocity);
}

void gd_body_set_angular_velocity(gd_body *body, vec3s velocity)
{
    set_velocity(body, true, velocity);
}

vec3s gd_body_get_linear_velocity(gd_body *body)
{
    return glms_vec3_add(gd_vec3(body->state.linear_velocity), body->surface_velocity);
}

vec3s gd_body_get_angular_velocity(gd_body *body)
{
    return glms_vec3_add(gd_vec3(body->state.angular_velocity), body->surface_spin);
}

void gd_body_set_axis_velocity(gd_body *body, vec3s velocity)
{
    const vec3s axis = glms_vec3_normalize(velocity), old = gd_body_get_linear_velocity(body);
    set_velocity(body, false, glms_vec3_add(gd_add_scaled(old, axis, -glms_vec3_dot(axis, old)), velocity));
}

void gd_body_set_sleep_state(gd_body *body, bool sleeping)
{
    if (!gd_is_rigid(body)) {
        return;
    }
    body->sleeping = sleeping;
    if (body->space) {
        gd_body_commit(body);
        PT(body.set_sleeping, body->handle, sleeping);
        PT(body.get_states, &body->handle, 1, &body->state);
    }
}

bool gd_body_is_sleeping(gd_body *body)
{
    return body->sleeping;
}

void gd_body_set_state(gd_body *body, int64_t state, const gd_variant *value)
{
    if (state == GD_BODY_STATE_TRANSFORM) {
        const gd_transform transform = gd_to_transform(value);
        gd_body_set_transform(body, &transform);
    } else if (state == GD_BODY_STATE_SLEEPING) {
        gd_body_set_sleep_state(body, gd_to_bool(value));
    } else if (state == GD_BODY_STATE_CAN_SLEEP) {
        body->can_sleep = gd_to_bool(value);
        gd_body_change(body);
    } else {
        set_velocity(body, state == GD_BODY_STATE_ANGULAR_VELOCITY, gd_to_vec3(value));
    }
}

gd_variant gd_body_get_state(gd_body *body, int64_t state)
{
    switch (state) {
    case GD_BODY_STATE_TRANSFORM:
        return gd_from_transform(body->transform);
    case GD_BODY_STATE_LINEAR_VELOCITY:
        return gd_from_vec3(gd_body_get_linear_velocity(body));
    case GD_BODY_STATE_ANGULAR_VELOCITY:
        return gd_from_vec3(gd_body_get_angular_velocity(body));
    default:
        return gd_from_bool(state == GD_BODY_STATE_SLEEPING ? body->sleeping : body->can_sleep);
    }
}

static void learn_mass(gd_body *body)
{
    gd_body_commit(body);
    pt_body_info info = {.struct_size = sizeof info};
    if (!body->mass_known && body->space && PT(body.info, body->handle, &info)) {
        /* Scaled first, so that the determinant of a tiny or a huge body stays in range. */
        mat3s inertia;
        memcpy(inertia.raw, info.inertia, sizeof info.inertia);
        const float scale = 1 / glms_mat3_trace(inertia);
        const bool turns = body->mode == GD_BODY_MODE_RIGID;
        body->inverse_inertia =
            turns ? glms_mat3_scale(glms_mat3_inv(glms_mat3_scale(inertia, scale)), scale) : glms_mat3_zero();
        body->local_center = gd_vec3(info.center_of_mass);
        body->mass_known = true;
    }
}

vec3s gd_body_get_center_of_mass_local(gd_body *body)
{
    learn_mass(body);
    return body->space ? body->local_center : body->center_of_mass;
}

vec3s gd_body_get_center_of_mass(gd_body *body)
{
    return glms_quat_rotatev(gd_quat(body->state.rotation), gd_body_get_center_of_mass_local(body));
}

float gd_body_get_inverse_mass(gd_body *body)
{
    return gd_is_rigid(body) ? 1 / body->numbers[GD_BODY_PARAM_MASS] : 0;
}

/* Jacobi's method: turns the axes until the tensor is diagonal in them. */
static mat3s principal_axes(gd_body *body, vec3s *inverse_moments)
{
    learn_mass(body);
    mat3s axes = glms_mat3_identity(), tensor = body->inverse_inertia;
    for (int turn = 0; turn < 15; ++turn) {
        const int p = turn % 3, q = (turn + 1) % 3;
        if (fabsf(tensor.raw[p][q]) > 1e-6F * glms_mat3_trace(tensor)) {
            const float angle = atanf(2 * tensor.raw[p][q] / (tensor.raw[p][p] - tensor.raw[q][q])) / 2;
            mat3s rotation = glms_mat3_identity();
            rotation.raw[p][p] = rotation.raw[q][q] = cosf(angle);
            rotation.raw[p][q] = sinf(angle);
            rotation.raw[q][p] = -sinf(angle);
            tensor = glms_mat3_mul(glms_mat3_transpose(rotation), glms_mat3_mul(tensor, rotation));
            axes = glms_mat3_mul(axes, rotation);
        }
    }
    *inverse_moments = (vec3s){{tensor.m00, tensor.m11, tensor.m22}};
    return axes;
}

gd_basis gd_body_get_principal_inertia_axes(gd_body *body)
{
    vec3s moments;
    return gd_basis_of(glms_mat3_mul(glms_quat_mat3(gd_quat(body->state.rotation)), principal_axes(body, &moments)));
}

vec3s gd_body_get_inverse_inertia(gd_body *body)
{
    vec3s moments;
    principal_axes(body, &moments);
    return moments;
}

gd_basis gd_body_get_inverse_inertia_tensor(gd_body *body)
{
    learn_mass(body);
    const mat3s turn = glms_quat_mat3(gd_quat(body->state.rotation));
    return gd_basis_of(glms_mat3_mul(glms_mat3_mul(turn, body->inverse_inertia), glms_mat3_transpose(turn)));
}

static vec3s arm_to(gd_body *body, vec3s position)
{
    return glms_vec3_sub(position, gd_body_get_center_of_mass(body));
}

vec3s gd_body_get_velocity_at_local_position(gd_body *body, vec3s position)
{
    const vec3s spin = gd_body_get_angular_velocity(body), velocity = gd_body_get_linear_velocity(body);
    return gd_is_zero(spin) ? velocity : glms_vec3_add(velocity, glms_vec3_cross(spin, arm_to(body, position)));
}

vec3s gd_body_velocity_at(gd_body *body, vec3s point)
{
    return gd_body_get_velocity_at_local_position(body, glms_vec3_sub(point, body->transform.origin));
}

/* Outside a space a body has no inertia yet, so only a linear impulse acts on it. */
static void push(gd_body *body, uint32_t flags, vec3s linear, vec3s angular)
{
    if (!gd_is_rigid(body) || (gd_is_zero(linear) && gd_is_zero(angular)) || (!flags && body->omit_forces) ||
        is_being_shown(body)) {
        return;
    }
    if (!body->space) {
        const float gain = flags ? gd_body_get_inverse_mass(body) : 0;
        GD_STORE(body->state.linear_velocity, gd_add_scaled(gd_vec3(body->state.linear_velocity), linear, gain));
        return;
    }
    gd_body_commit(body);
    pt_push record = {.body = body->handle, .flags = flags};
    GD_STORE(record.linear, linear);
    GD_STORE(record.angular, angular);
    body->sleeping &= !PT(body.push, &record, 1);
    PT(body.get_states, &body->handle, 1, &body->state);
}

static void push_force(gd_body *body, vec3s force, vec3s torque)
{
    push(body, 0, force, torque);
}

static void push_impulse(gd_body *body, vec3s linear, vec3s angular)
{
    push(body, PT_PUSH_IMPULSE, linear, angular);
}

static void add_constant(gd_body *body, vec3s force, vec3s torque)
{
    gd_body_set_constant_force(body, glms_vec3_add(body->constant_force, force));
    gd_body_set_constant_torque(body, glms_vec3_add(body->constant_torque, torque));
}

#define PUSHES(act, central, at_position, turning) \
    void gd_body_##central(gd_body *body, vec3s linear) \
    { \
        act(body, linear, GD_ZERO); \
    } \
    void gd_body_##at_position(gd_body *body, vec3s linear, vec3s position) \
    { \
        act(body, linear, glms_vec3_cross(arm_to(body, position), linear)); \
    } \
    void gd_body_##turning(gd_body *body, vec3s angular) \
    { \
        act(body, GD_ZERO, angular); \
    }
PUSHES(push_impulse, apply_central_impulse, apply_impulse, apply_torque_impulse)
PUSHES(push_force, apply_central_force, apply_force, apply_torque)
PUSHES(add_constant, add_constant_central_force, add_constant_force, add_constant_torque)

#define CONSTANT(member) \
    void gd_body_set_##member(gd_body *body, vec3s value) \
    { \
        if (!glms_vec3_eqv(body->member, value) && !is_being_shown(body)) { \
            body->member = value; \
            gd_body_list(body, GD_STALE, true); \
        } \
    } \
    vec3s gd_body_get_##member(gd_body *body) \
    { \
        return body->member; \
    }
CONSTANT(constant_force)
CONSTANT(constant_torque)

float gd_body_get_step(gd_body *body)
{
    return body->space ? body->space->step : gd_tick_length();
}

void gd_body_integrate_forces(gd_body *body)
{
    const float step = gd_body_get_step(body);
    const vec3s velocity = gd_add_scaled(gd_body_get_linear_velocity(body), gd_body_get_total_gravity(body), step);
    const vec3s spin = gd_body_get_angular_velocity(body);
    set_velocity(body, false, glms_vec3_scale(velocity, fmaxf(1 - step * gd_body_get_total_linear_damp(body), 0)));
    set_velocity(body, true, glms_vec3_scale(spin, fmaxf(1 - step * gd_body_get_total_angular_damp(body), 0)));
}

gd_object *gd_body_get_space_state(gd_body *body)
{
    return body->space ? gd_space_get_direct_state(body->space) : NULL;
}

gd_object *gd_body_get_direct_state(gd_body *body)
{
    if (!body->space) {
        return NULL;
    }
    if (!body->direct_state) {
        body->direct_state = gd_instantiate(&gd_body_state_class);
        body->direct_state->data = body;
        body->direct_state_value = gd_from_object(body->direct_state->object);
    }
    return body->direct_state->object;
}

void gd_body_set_state_sync_callback(gd_body *body, const gd_callable *callable)
{
    gd_keep_callable(&body->sync_callback, callable);
}

void gd_body_set_force_integration_callback(gd_body *body, const gd_callable *callable, const gd_variant *data)
{
    gd_keep_callable(&body->force_callback, callable);
    gd_assign(&body->force_data, data);
}

void gd_body_report(gd_body *body)
{
    const gd_rid rid = body->header.rid;
    gd_body_get_direct_state(body);
    if (!gd_is_nil(&body->force_callback)) {
        gd_call_back(&body->force_callback, (const gd_variant *[]){&body->direct_state_value, &body->force_data},
                     gd_is_nil(&body->force_data) ? 1 : 2);
    }
    if (gd_find(rid, GD_KIND_BODY)) {
        gd_call_back(&body->sync_callback, GD_ARGUMENTS(&body->direct_state_value));
    }
}
