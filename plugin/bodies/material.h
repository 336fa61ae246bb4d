/* What two surfaces make of their frictions, or of their restitutions. */
#ifndef PT_BODIES_MATERIAL_H
#define PT_BODIES_MATERIAL_H

#include "bodies/bodies.h"

typedef struct pt_coefficient {
    float value;
    uint32_t rule;
} pt_coefficient;

static inline pt_coefficient pt_friction_of(const pt_part *part, const pt_body_settings *body)
{
    return (pt_coefficient){part->friction < 0 ? body->friction : part->friction,
                            part->friction_combine ? part->friction_combine : body->friction_combine};
}

static inline pt_coefficient pt_restitution_of(const pt_part *part, const pt_body_settings *body)
{
    return (pt_coefficient){part->restitution < 0 ? body->restitution : part->restitution,
                            part->restitution_combine ? part->restitution_combine : body->restitution_combine};
}

static inline float pt_combine(pt_coefficient a, pt_coefficient b, uint32_t default_rule)
{
    const pt_coefficient ruling = a.rule > b.rule ? a : b, other = a.rule > b.rule ? b : a;
    switch (ruling.rule ? ruling.rule : default_rule) {
    case PT_COMBINE_GEOMETRIC_MEAN:
        return sqrtf(a.value * b.value);
    case PT_COMBINE_AVERAGE:
        return (a.value + b.value) / 2;
    case PT_COMBINE_MINIMUM:
        return pt_min(a.value, b.value);
    case PT_COMBINE_MULTIPLY:
        return a.value * b.value;
    case PT_COMBINE_SUM:
        return a.value + b.value;
    case PT_COMBINE_SUBTRACT:
        return a.rule == b.rule ? 0 : pt_max(other.value - ruling.value, 0);
    case PT_COMBINE_OVERRIDE:
        return a.rule == b.rule ? pt_max(a.value, b.value) : ruling.value;
    default:
        return pt_max(a.value, b.value);
    }
}

/* How fast a body's surface slides over the body itself, at a point given from its centre of mass. */
static inline vec3s pt_surface_velocity_at(const pt_bodies *bodies, uint32_t body, vec3s from_center)
{
    const pt_body_record *record = &bodies->records.items[body];
    const versors rotation = bodies->motions.items[body].rotation;
    const vec3s local = glms_vec3_add(pt_unrotate(rotation, from_center), record->local_center);
    const vec3s turning = glms_vec3_cross(pt_vec3_load(record->settings.surface_angular_velocity), local);
    return pt_rotate(rotation, glms_vec3_add(pt_vec3_load(record->settings.surface_velocity), turning));
}

#endif
