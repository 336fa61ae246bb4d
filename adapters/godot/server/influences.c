/* Gravity and damping from areas and the space, and the forces that act at every step. */
#include "server/objects.h"

static const int modes[GD_INFLUENCES] = {GD_AREA_PARAM_GRAVITY_OVERRIDE_MODE, GD_AREA_PARAM_LINEAR_DAMP_OVERRIDE_MODE,
                                         GD_AREA_PARAM_ANGULAR_DAMP_OVERRIDE_MODE};

static float number(const gd_body *area, int parameter)
{
    return gd_to_float(&area->area->parameters[parameter]);
}

static int64_t mode_of(const gd_body *area, int influence)
{
    return gd_to_int(&area->area->parameters[modes[influence]]);
}

bool gd_area_overrides(const gd_body *area)
{
    return mode_of(area, GD_GRAVITY) || mode_of(area, GD_LINEAR_DAMP) || mode_of(area, GD_ANGULAR_DAMP);
}

static vec3s influence_at(const gd_body *area, int influence, vec3s position)
{
    /* Each strength follows its mode among the parameters. */
    float strength = number(area, modes[influence] + 1);
    if (influence != GD_GRAVITY) {
        return (vec3s){{strength, 0, 0}};
    }
    gd_transform center = GD_IDENTITY;
    center.origin = gd_to_vec3(&area->area->parameters[GD_AREA_PARAM_GRAVITY_VECTOR]);
    if (!gd_to_bool(&area->area->parameters[GD_AREA_PARAM_GRAVITY_IS_POINT])) {
        return glms_vec3_scale(center.origin, strength);
    }
    const vec3s inward = glms_vec3_sub(gd_compose(&area->transform, &center).origin, position);
    const float unit = number(area, GD_AREA_PARAM_GRAVITY_POINT_UNIT_DISTANCE);
    if (unit > 0) {
        strength *= unit * unit / fmaxf(glms_vec3_norm2(inward), 1e-12F);
    }
    return glms_vec3_scale(glms_vec3_normalize(inward), strength);
}

bool gd_has_own_gravity(const gd_body *body)
{
    return !glms_vec3_eqv(body->influences[GD_GRAVITY], body->space->surroundings->influences[GD_GRAVITY]);
}

void gd_space_take_surroundings(gd_space *space)
{
    vec3s *influences = space->surroundings->influences;
    for (int i = 0; i < GD_INFLUENCES; ++i) {
        influences[i] = influence_at(space->surroundings, i, GD_ZERO);
    }
    const vec3s gravity = influences[GD_GRAVITY];
    PT(fields.set, space->world, &(pt_setting){"gravity", {gravity.x, gravity.y, gravity.z}}, 1);
    GD_EACH (body, space->sets[GD_MEMBERS]) {
        memcpy((*body)->influences, influences, sizeof(*body)->influences);
        gd_body_change(*body);
    }
}

static void gather(gd_body *body, const gd_body *area)
{
    for (int i = 0; i < GD_INFLUENCES; ++i) {
        const int64_t mode = area->area->surrounds ? GD_AREA_SPACE_OVERRIDE_COMBINE : mode_of(area, i);
        if (mode && !(body->settled >> i & 1U)) {
            const bool adds = mode <= GD_AREA_SPACE_OVERRIDE_COMBINE_REPLACE;
            const bool last = mode == GD_AREA_SPACE_OVERRIDE_COMBINE_REPLACE || mode == GD_AREA_SPACE_OVERRIDE_REPLACE;
            body->gathered[i] =
                gd_add_scaled(influence_at(area, i, body->transform.origin), body->gathered[i], adds ? 1 : 0);
            body->settled |= (uint32_t)last << i;
        }
    }
}

static void gather_within(gd_space *space, const gd_body *area)
{
    const uint64_t visit = ++space->visit;
    GD_EACH (overlap, area->area->overlaps) {
        gd_body *body = gd_find(overlap->other, GD_KIND_BODY);
        if (body && !overlap->ended && body->handle == overlap->handle && gd_is_rigid(body) && body->visit != visit) {
            body->visit = visit;
            gd_body_list(body, GD_INFLUENCED, true);
            gather(body, area);
        }
    }
}

/* Gravity that only varies, as a planet's does, changes no setting and so wakes nothing. */
static void settle(gd_body *body)
{
    const bool had_own_gravity = gd_has_own_gravity(body);
    const bool damping_changed = body->gathered[GD_LINEAR_DAMP].x != body->influences[GD_LINEAR_DAMP].x ||
                                 body->gathered[GD_ANGULAR_DAMP].x != body->influences[GD_ANGULAR_DAMP].x;
    const bool gravity_changed = !glms_vec3_eqv(body->gathered[GD_GRAVITY], body->influences[GD_GRAVITY]);
    memcpy(body->influences, body->gathered, sizeof body->influences);
    if (damping_changed || had_own_gravity != gd_has_own_gravity(body) ||
        (gravity_changed && body->sleeping && body->slept_through_step)) {
        gd_body_list(body, GD_STALE, true);
    }
    body->slept_through_step = body->sleeping;
    memset(body->gathered, 0, sizeof body->gathered);
    body->settled = 0;
}

static int compare_priorities(const void *left, const void *right)
{
    const gd_body *a = *(gd_body *const *)left, *b = *(gd_body *const *)right;
    const float lead = number(b, GD_AREA_PARAM_PRIORITY) - number(a, GD_AREA_PARAM_PRIORITY);
    return lead != 0 ? (lead > 0) - (lead < 0) : (a->header.rid > b->header.rid) - (a->header.rid < b->header.rid);
}

static void apply_areas(gd_space *space)
{
    gd_bodies areas = {0}, *influenced = &space->sets[GD_INFLUENCED];
    GD_EACH (area, space->sets[GD_AREAS]) {
        if ((*area)->area->overlaps.count && gd_area_overrides(*area)) {
            GD_APPEND(areas, *area);
        }
    }
    if (areas.count) {
        qsort(areas.items, areas.count, sizeof *areas.items, compare_priorities);
    }
    const uint64_t before = space->visit;
    GD_EACH (area, areas) {
        gather_within(space, *area);
    }
    free(areas.items);
    for (uint32_t i = influenced->count; i-- > 0;) {
        gd_body *body = influenced->items[i];
        gather(body, space->surroundings);
        settle(body);
        gd_body_list(body, GD_INFLUENCED, body->visit > before);
    }
}

void gd_space_push_bodies(gd_space *space)
{
    apply_areas(space);
    gd_space_commit(space);
    GD_EACH (each, space->sets[GD_FORCED]) {
        gd_body *body = *each;
        const float mass = gd_has_own_gravity(body) ? body->numbers[GD_BODY_PARAM_MASS] : 0;
        pt_push push = {.body = body->handle, .flags = PT_PUSH_STEADY};
        GD_STORE(push.linear, gd_add_scaled(body->constant_force, gd_body_get_total_gravity(body), mass));
        GD_STORE(push.angular, body->constant_torque);
        PT(body.push, &push, !body->omit_forces);
    }
}

vec3s gd_body_get_total_gravity(gd_body *body)
{
    return glms_vec3_scale(body->influences[GD_GRAVITY], body->numbers[GD_BODY_PARAM_GRAVITY_SCALE]);
}

static float total_damp(const gd_body *body, int influence, int mode, int own)
{
    return body->numbers[own] + (body->numbers[mode] == GD_BODY_DAMP_MODE_COMBINE ? body->influences[influence].x : 0);
}

float gd_body_get_total_linear_damp(gd_body *body)
{
    return total_damp(body, GD_LINEAR_DAMP, GD_BODY_PARAM_LINEAR_DAMP_MODE, GD_BODY_PARAM_LINEAR_DAMP);
}

float gd_body_get_total_angular_damp(gd_body *body)
{
    return total_damp(body, GD_ANGULAR_DAMP, GD_BODY_PARAM_ANGULAR_DAMP_MODE, GD_BODY_PARAM_ANGULAR_DAMP);
}
