/* The field tables of bodies and shapes, and their structs as the plugin keeps them. */
#ifndef PT_BODIES_SETTINGS_H
#define PT_BODIES_SETTINGS_H

#include "base/fields.h"
#include "bodies/bodies.h"

/* Bounds on what a host may give, so that no product in the solver overflows. */
#define PT_MAX_DISTANCE 1e9
#define PT_MAX_SPEED 1e9
#define PT_MIN_SIZE 1e-5
#define PT_MAX_SIZE 1e7
#define PT_MIN_MASS 1e-9
#define PT_MAX_MASS 1e12
#define PT_MIN_INERTIA 1e-18
#define PT_MAX_INERTIA 1e24
#define PT_MAX_SHAPES (1U << 16U)

extern const pt_field_table pt_body_fields, pt_body_state_fields, pt_shape_fields;

/* As pt_fields_import and pt_fields_check with those tables, but several times faster. */
pt_result pt_body_settings_import(const pt_body_settings *host, pt_body_settings *ours, pt_error *error);
pt_result pt_body_state_import(const pt_body_state *host, pt_body_state *ours, pt_error *error);
pt_result pt_shape_settings_check(pt_shape_settings *shape, pt_error *error);

static inline bool pt_type_has_asset(uint32_t shape_type)
{
    return shape_type >= PT_SHAPE_HULL && shape_type != PT_SHAPE_PLANE;
}

/* `asset` is what the shape's geometry names, or NULL for a type that has none. */
pt_part pt_part_from_settings(const pt_shape_settings *shape, const pt_asset *asset);
/* Refuses an asset that its scale makes too large or too small. */
pt_result pt_check_scaled_asset(const pt_shape *shape, pt_error *error);
/* Sizes that the part's type does not use are left as they are. */
void pt_part_to_settings(const pt_part *part, pt_shape_settings *shape);

/* Surfaces have no mass and do not collide with each other, so a dynamic body would fall through the level. */
pt_result pt_check_parts_for(uint32_t body_type, const pt_part *parts, uint32_t count, pt_error *error);

static inline pt_body_state pt_body_state_of(const pt_bodies *bodies, uint32_t body)
{
    const pt_transform pose = pt_body_pose(bodies, body);
    pt_body_state state;
    pt_vec3_store(state.position, pose.position);
    pt_quat_store(state.rotation, pose.rotation);
    pt_vec3_store(state.linear_velocity, bodies->motions.items[body].linear_velocity);
    pt_vec3_store(state.angular_velocity, bodies->motions.items[body].angular_velocity);
    return state;
}

#endif
