/* A body's life and settings. Changes wait until the plugin is next asked about the body or its space. */
#include "server/objects.h"

gd_body *gd_body_new(void)
{
    gd_body *body = gd_register(GD_KIND_BODY, sizeof *body);
    body->transform = GD_IDENTITY;
    body->scale = GD_ONE;
    body->state.rotation[3] = 1;
    body->mode = GD_BODY_MODE_RIGID;
    body->layer = body->mask = 1;
    body->numbers[GD_BODY_PARAM_FRICTION] = body->numbers[GD_BODY_PARAM_MASS] = 1;
    body->numbers[GD_BODY_PARAM_GRAVITY_SCALE] = body->priority = 1;
    body->can_sleep = body->pickable = true;
    return body;
}

gd_rid gd_body_create(void)
{
    return gd_body_new()->header.rid;
}

/* SoftBody3D also passes its RID to the calls for bodies. */
gd_rid gd_soft_body_create(void)
{
    return gd_body_create();
}

void gd_soft_body_set_space(gd_body *body, gd_rid space)
{
    (void)body;
    if (space) {
        gd_error("soft bodies are not supported, so this SoftBody3D will neither move nor collide");
    }
}

void gd_body_free(gd_body *body)
{
    while (body->joints.count) {
        gd_joint_connect(body->joints.items[body->joints.count - 1], NULL, NULL, NULL);
    }
    gd_body_set_space(body, 0);
    gd_body_clear_shapes(body);
    while (body->exceptions.count) {
        gd_body_remove_collision_exception(body, body->exceptions.items[body->exceptions.count - 1]);
    }
    while (body->excepted_by.count) {
        gd_body_remove_collision_exception(gd_find(body->excepted_by.items[0], GD_KIND_BODY), body->header.rid);
    }
    gd_variant *values[] = {&body->sync_callback, &body->force_callback, &body->force_data, &body->direct_state_value};
    for (size_t i = 0; i < GD_COUNT_OF(values); ++i) {
        gd_release(values[i]);
    }
    if (body->direct_state) {
        gd.object_destroy(body->direct_state->object);
    }
    gd_area_free(body->area);
    free(body->placements.items);
    free(body->shape_numbers.items);
    free(body->exceptions.items);
    free(body->excepted_by.items);
    free(body->joints.items);
    free(body->contacts.items);
    gd_unregister(&body->header);
}

void gd_body_list(gd_body *body, uint32_t set, bool listed)
{
    uint32_t *place = &body->places[set];
    if (!body->space || listed == (*place != 0)) {
        return;
    }
    gd_bodies *members = &body->space->sets[set];
    if (listed) {
        GD_APPEND(*members, body);
        *place = members->count;
    } else {
        gd_body *last = members->items[--members->count];
        members->items[*place - 1] = last;
        last->places[set] = *place;
        *place = 0;
    }
}

void gd_body_list_if_forced(gd_body *body)
{
    gd_body_list(body, GD_FORCED,
                 gd_has_own_gravity(body) || !gd_is_zero(body->constant_force) || !gd_is_zero(body->constant_torque));
}

void gd_body_change(gd_body *body)
{
    ++body->edition;
    gd_body_list(body, GD_STALE, true);
}

/* Godot takes a share of the velocity at each step; this is the rate that takes as much. */
static float decay_rate(float damp, float step)
{
    return -logf(glm_clamp(1 - damp * step, 1e-30F, 1)) / step;
}

static void describe_dynamics(gd_body *body, pt_body_settings *settings)
{
    const float *numbers = body->numbers;
    const uint32_t locks = body->locks | (body->mode == GD_BODY_MODE_RIGID_LINEAR ? 7U * GD_BODY_AXIS_ANGULAR_X : 0);
    bool *const flags[] = {&settings->lock_linear_x,  &settings->lock_linear_y,  &settings->lock_linear_z,
                           &settings->lock_angular_x, &settings->lock_angular_y, &settings->lock_angular_z};
    for (uint32_t i = 0; i < GD_COUNT_OF(flags); ++i) {
        *flags[i] = gd_is_rigid(body) && locks >> i & 1U;
    }
    settings->mass = numbers[GD_BODY_PARAM_MASS];
    GD_STORE(settings->inertia, glms_vec3_maxv(body->inertia, GD_ZERO));
    GD_STORE(settings->center_of_mass, glms_vec3_mul(body->center_of_mass, body->scale));
    /* What is not rigid turns about its origin, as Godot's moving platforms expect. */
    settings->override_center_of_mass = body->custom_center || !gd_is_rigid(body);
    settings->allow_sleep = body->can_sleep;
    settings->gyroscopic = false;
    const bool integrated = !body->omit_forces;
    settings->gravity_scale = integrated && !gd_has_own_gravity(body) ? numbers[GD_BODY_PARAM_GRAVITY_SCALE] : 0;
    settings->linear_damping = decay_rate(integrated * gd_body_get_total_linear_damp(body), body->space->step);
    settings->angular_damping = decay_rate(integrated * gd_body_get_total_angular_damp(body), body->space->step);
}

/* Godot marks a rough or an absorbent material by a negative value. */
static void describe_surface(const gd_body *body, pt_body_settings *settings)
{
    const float friction = body->numbers[GD_BODY_PARAM_FRICTION], bounce = body->numbers[GD_BODY_PARAM_BOUNCE];
    settings->friction = fabsf(friction);
    settings->friction_combine = friction < 0 ? PT_COMBINE_OVERRIDE : PT_COMBINE_MINIMUM;
    settings->restitution = fminf(fabsf(bounce), 1);
    settings->restitution_combine = bounce < 0 ? PT_COMBINE_SUBTRACT : PT_COMBINE_SUM;
    const versors back = glms_quat_conjugate(gd_quat(body->state.rotation));
    GD_STORE(settings->surface_velocity, glms_quat_rotatev(back, body->surface_velocity));
    GD_STORE(settings->surface_angular_velocity, glms_quat_rotatev(back, body->surface_spin));
}

static pt_body_settings describe(gd_body *body)
{
    pt_body_settings settings;
    PT(body.defaults, body->space->world, &settings, sizeof settings);
    settings.type = gd_is_rigid(body)                      ? PT_BODY_DYNAMIC
                    : body->mode == GD_BODY_MODE_KINEMATIC ? PT_BODY_KINEMATIC
                                                           : PT_BODY_STATIC;
    settings.user_data = body->header.rid;
    settings.sensor = body->area;
    settings.replication_mode = body->replication_mode;
    settings.collision_layer = body->layer;
    settings.collision_mask = !body->area || gd_area_senses(body) ? body->mask : 0;
    describe_dynamics(body, &settings);
    describe_surface(body, &settings);
    return settings;
}

void gd_body_commit(gd_body *body)
{
    if (!body->places[GD_STALE]) {
        return;
    }
    gd_body_list(body, GD_STALE, false);
    gd_body_list(body, GD_REPORTERS, body->max_contacts);
    gd_body_list_if_forced(body);
    body->mass_known = false;
    /* A body must lose its meshes before it becomes dynamic, and can gain them only after it has ceased to be. */
    if (body->shapes_stale && gd_is_rigid(body)) {
        gd_body_send_shapes(body);
    }
    const pt_body_settings settings = describe(body);
    PT(body.set_settings, body->handle, &settings);
    if (body->shapes_stale) {
        gd_body_send_shapes(body);
    }
}

static bool holds(const gd_rids *list, gd_rid rid)
{
    GD_EACH (each, *list) {
        if (*each == rid) {
            return true;
        }
    }
    return false;
}

bool gd_are_excepted(const gd_body *a, const gd_body *b)
{
    return holds(&a->exceptions, b->header.rid) || holds(&a->excepted_by, b->header.rid);
}

static void send_exception(const gd_body *body, gd_rid rid)
{
    const gd_body *other = gd_find(rid, GD_KIND_BODY);
    if (other && other != body && body->handle && other->handle && other->space == body->space) {
        PT(body.set_exception, body->handle, other->handle, gd_are_excepted(body, other));
    }
}

void gd_body_enter(gd_body *body)
{
    const pt_body_settings settings = describe(body);
    /* A body whose values the plugin refuses still needs a handle, for the day that they are put right. */
    pt_body handle = 0;
    pt_body_settings plain;
    PT(body.defaults, body->space->world, &plain, sizeof plain);
    plain.user_data = settings.user_data;
    gd_need_memory(PT(body.create, body->space->world, &settings, &body->state, NULL, 0, &handle) ||
                   PT(body.create, body->space->world, &plain, NULL, NULL, 0, &handle));
    gd_body_set_handle(body, handle);
    gd_body_change_shapes(body);
    gd_body_commit(body);
    if (body->sleeping) {
        PT(body.set_sleeping, body->handle, true);
    }
    GD_EACH (rid, body->exceptions) {
        send_exception(body, *rid);
    }
    GD_EACH (rid, body->excepted_by) {
        send_exception(body, *rid);
    }
    GD_EACH (joint, body->joints) {
        gd_joint_change(*joint);
    }
}

static void leave(gd_body *body)
{
    GD_EACH (joint, body->joints) {
        gd_joint_withdraw(*joint);
    }
    PT(body.destroy, body->handle);
    for (uint32_t set = 0; set < GD_SETS; ++set) {
        gd_body_list(body, set, false);
    }
    if (body->area) {
        gd_area_forget_overlaps(body);
    }
    gd_body_set_handle(body, 0);
    body->queued = false;
    body->contacts.count = 0;
}

void gd_body_set_space(gd_body *body, gd_rid rid)
{
    gd_space *space = rid ? gd_need_space(rid, "set_space") : NULL;
    if (space == body->space || (rid && !space)) {
        return;
    }
    if (body->space) {
        leave(body);
    }
    body->space = space;
    if (space) {
        memcpy(body->influences, space->surroundings->influences, sizeof body->influences);
        gd_body_list(body, GD_MEMBERS, true);
        gd_body_list(body, GD_AREAS, body->area);
        gd_body_enter(body);
    }
}

gd_rid gd_body_get_space(gd_body *body)
{
    return body->space ? body->space->header.rid : 0;
}

static void change_mode(gd_body *body)
{
    body->surface_velocity = body->surface_spin = GD_ZERO;
    body->sleeping = false;
    gd_body_change_shapes(body);
    gd_body_commit(body);
    if (!gd_is_rigid(body)) {
        GD_STORE(body->state.linear_velocity, GD_ZERO);
        GD_STORE(body->state.angular_velocity, GD_ZERO);
    }
}

#define ACCESSORS(type, member, setter, getter, changed) \
    GD_ACCESSORS(gd_body, type, member, gd_body_##setter, gd_body_##getter, changed)
ACCESSORS(int64_t, mode, set_mode, get_mode, change_mode)
ACCESSORS(int64_t, instance_id, attach_object_instance_id, get_object_instance_id, GD_NO_EFFECT)
ACCESSORS(bool, continuous, set_enable_continuous_collision_detection, is_continuous_collision_detection_enabled,
          GD_NO_EFFECT)
ACCESSORS(int64_t, layer, set_collision_layer, get_collision_layer, gd_body_change)
ACCESSORS(int64_t, mask, set_collision_mask, get_collision_mask, gd_body_change)
ACCESSORS(float, priority, set_collision_priority, get_collision_priority, GD_NO_EFFECT)
ACCESSORS(int64_t, user_flags, set_user_flags, get_user_flags, GD_NO_EFFECT)
ACCESSORS(int64_t, max_contacts, set_max_contacts_reported, get_max_contacts_reported, gd_body_change)
ACCESSORS(float, depth_threshold, set_contacts_reported_depth_threshold, get_contacts_reported_depth_threshold,
          GD_NO_EFFECT)
ACCESSORS(bool, omit_forces, set_omit_force_integration, is_omitting_force_integration, gd_body_change)

void gd_body_set_ray_pickable(gd_body *body, bool pickable)
{
    body->pickable = pickable;
}

void gd_body_set_axis_lock(gd_body *body, int64_t axis, bool locked)
{
    body->locks = locked ? body->locks | axis : body->locks & ~axis;
    gd_body_change(body);
}

bool gd_body_is_axis_locked(gd_body *body, int64_t axis)
{
    return body->locks & axis;
}

void gd_body_set_param(gd_body *body, int64_t parameter, const gd_variant *value)
{
    if (parameter == GD_BODY_PARAM_INERTIA) {
        body->inertia = gd_to_vec3(value);
    } else if (parameter == GD_BODY_PARAM_CENTER_OF_MASS) {
        body->center_of_mass = gd_to_vec3(value);
        body->custom_center = true;
    } else if (gd_check_index(parameter, GD_BODY_PARAM_MAX, "body parameter")) {
        if (body->numbers[parameter] == (float)gd_to_float(value)) {
            return;
        }
        body->numbers[parameter] = gd_to_float(value);
    }
    gd_body_change(body);
}

gd_variant gd_body_get_param(gd_body *body, int64_t parameter)
{
    switch (parameter) {
    case GD_BODY_PARAM_INERTIA:
        return gd_from_vec3(body->inertia);
    case GD_BODY_PARAM_CENTER_OF_MASS:
        return gd_from_vec3(gd_body_get_center_of_mass_local(body));
    case GD_BODY_PARAM_LINEAR_DAMP_MODE:
    case GD_BODY_PARAM_ANGULAR_DAMP_MODE:
        return gd_from_int((int64_t)body->numbers[parameter]);
    default:
        return gd_check_index(parameter, GD_BODY_PARAM_MAX, "body parameter") ? gd_from_float(body->numbers[parameter])
                                                                              : GD_NIL;
    }
}

void gd_body_reset_mass_properties(gd_body *body)
{
    body->inertia = body->center_of_mass = GD_ZERO;
    body->custom_center = false;
    gd_body_change(body);
}

void gd_body_add_collision_exception(gd_body *body, gd_rid rid)
{
    gd_body *other = gd_find(rid, GD_KIND_BODY);
    if (other && !holds(&body->exceptions, rid)) {
        GD_APPEND(body->exceptions, rid);
        GD_APPEND(other->excepted_by, body->header.rid);
        ++body->edition;
        send_exception(body, rid);
    }
}

void gd_body_remove_collision_exception(gd_body *body, gd_rid rid)
{
    gd_body *other = gd_find(rid, GD_KIND_BODY);
    if (other && holds(&body->exceptions, rid)) {
        GD_REMOVE(body->exceptions, rid)
        GD_REMOVE(other->excepted_by, body->header.rid)
        ++body->edition;
        send_exception(body, rid);
    }
}

void gd_body_get_collision_exceptions(gd_body *body, gd_array *result)
{
    GD_EACH (rid, body->exceptions) {
        gd_push_back(GD_TYPE(ARRAY), result, gd_from_rid(*rid));
    }
}
