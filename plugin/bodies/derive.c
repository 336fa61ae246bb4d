/* What follows from a body's settings and shapes. */
#include "bodies/mass.h"

static float rounding_of(const pt_shape *shape)
{
    return shape->type == PT_SHAPE_SPHERE || shape->type == PT_SHAPE_CAPSULE ? shape->radius : 0;
}

static pt_extent measure_extent(const pt_collider *collider, vec3s center)
{
    const pt_part *parts = pt_collider_parts(collider);
    pt_extent extent = {.rounding = FLT_MAX, .inner_radius = FLT_MAX};
    for (uint32_t i = 0; i < collider->part_count; ++i) {
        extent.rounding = pt_min(extent.rounding, rounding_of(&parts[i].shape));
        extent.inner_radius = pt_min(extent.inner_radius, pt_shape_inner_radius(&parts[i].shape));
    }
    pt_bounds bounds = PT_BOUNDS_EMPTY;
    for (uint32_t i = 0; i < collider->part_count; ++i) {
        pt_shape core = parts[i].shape;
        core.radius -= extent.rounding;
        const pt_transform pose = {glms_vec3_sub(parts[i].pose.position, center), parts[i].pose.rotation};
        const pt_bounds of_part = pt_shape_bounds(&core, &pose);
        bounds = pt_bounds_union(bounds, of_part);
    }
    extent.center = glms_vec3_center(bounds.lower, bounds.upper);
    extent.half = glms_vec3_scale(glms_vec3_sub(bounds.upper, bounds.lower), 0.5F);
    return collider->part_count ? extent : (pt_extent){0};
}

static void measure_radii(const pt_collider *collider, vec3s center, pt_dynamics *dynamics)
{
    const pt_part *parts = pt_collider_parts(collider);
    for (const pt_part *part = parts; part < parts + collider->part_count; ++part) {
        const float outer = pt_shape_outer_radius(&part->shape, pt_untransform_point(part->pose, center));
        dynamics->outer_radius = pt_max(dynamics->outer_radius, outer);
        dynamics->turn_radius = pt_max(dynamics->turn_radius, outer - rounding_of(&part->shape));
    }
}

static bool moments_differ(const float inverse[6])
{
    const vec3s diagonal = pt_vec3_load(inverse);
    const float uneven = glms_vec3_max(diagonal) - glms_vec3_min(diagonal);
    return pt_max(uneven, glms_vec3_max(pt_vec3_abs(pt_vec3_load(inverse + 3)))) > 1e-5F * diagonal.x;
}

static void make_dynamic(const pt_body_settings *settings, const pt_mass *mass, pt_dynamics *dynamics)
{
    *dynamics = (pt_dynamics){
        .inverse_mass = 1 / mass->mass,
        .flags = (dynamics->flags & PT_PUSHED) | (settings->allow_sleep ? 0 : PT_SLEEPLESS),
        .gravity_scale = settings->gravity_scale,
        .linear_damping = settings->linear_damping,
        .angular_damping = settings->angular_damping,
        .mass = mass->mass,
        .force = dynamics->force,
        .torque = dynamics->torque,
    };
    pt_invert_inertia(&mass->inertia, dynamics->inverse_inertia);
    const bool locks[6] = {settings->lock_linear_x,  settings->lock_linear_y,  settings->lock_linear_z,
                           settings->lock_angular_x, settings->lock_angular_y, settings->lock_angular_z};
    PT_UNROLL
    for (uint32_t i = 0; i < 6; ++i) {
        dynamics->flags |= locks[i] ? PT_LOCK_LINEAR << i : 0;
    }
    dynamics->flags |= settings->gyroscopic && moments_differ(dynamics->inverse_inertia) ? PT_GYROSCOPIC : 0;
}

static void move_center(pt_bodies *bodies, uint32_t body, vec3s center)
{
    pt_body_record *record = &bodies->records.items[body];
    pt_motion *motion = &bodies->motions.items[body];
    const vec3s shift = pt_rotate(motion->rotation, glms_vec3_sub(center, record->local_center));
    motion->center = glms_vec3_add(motion->center, shift);
    motion->linear_velocity = glms_vec3_add(motion->linear_velocity, glms_vec3_cross(motion->angular_velocity, shift));
    record->local_center = center;
}

void pt_bodies_derive(pt_bodies *bodies, uint32_t body, float units_per_metre)
{
    const pt_body_settings *settings = &bodies->records.items[body].settings;
    const pt_collider *collider = &bodies->colliders.items[body];
    const pt_mass mass = pt_body_mass(settings, collider, units_per_metre);
    const bool dynamic = settings->type == PT_BODY_DYNAMIC && settings->enabled;

    pt_dynamics *dynamics = &bodies->dynamics.items[body];
    if (dynamic) {
        make_dynamic(settings, &mass, dynamics);
    } else {
        *dynamics = (pt_dynamics){0};
    }
    measure_radii(collider, mass.center, dynamics);
    bodies->extents.items[body] = measure_extent(collider, mass.center);
    move_center(bodies, body, mass.center);

    const bool conveys = !glms_vec3_eq(pt_vec3_load(settings->surface_velocity), 0) ||
                         !glms_vec3_eq(pt_vec3_load(settings->surface_angular_velocity), 0);
    bodies->reporting_count += settings->report_contacts - pt_body_is(bodies, body, PT_MARK_REPORTS);
    bodies->marks.items[body] &= ~(PT_MARK_DYNAMIC | PT_MARK_CONTINUOUS | PT_MARK_REPORTS | PT_MARK_CONVEYS);
    bodies->marks.items[body] |= (dynamic ? PT_MARK_DYNAMIC : 0) | (settings->continuous ? PT_MARK_CONTINUOUS : 0) |
                                 (settings->report_contacts ? PT_MARK_REPORTS : 0) | (conveys ? PT_MARK_CONVEYS : 0);
}
