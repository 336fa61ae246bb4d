/* Dragging: a damped spring from a point on a body to the mouse. */
#include "session.h"

#define FREQUENCY 12.0F         /* rad/s */
#define MOST_ACCELERATION 30.0F /* m/s^2 */
#define MOST_MASS_RATIO 50.0F

void grip_take(session *s, const pt_ray *ray)
{
    pt_hit hit;
    if (s->pt->query.rays(s->pt->context, s->world, ray, 1, NULL, &hit) != PT_OK || !hit.body ||
        !session_is_dynamic(s, hit.body)) {
        return;
    }
    /* A hand must be able to lift its whole ragdoll, so the spring is sized for more than the one body. */
    float total = 0;
    for (uint32_t i = 0; i < s->bodies.count; ++i) {
        total += session_is_dynamic(s, s->bodies.items[i]) ? session_body_info(s, s->bodies.items[i]).mass : 0;
    }
    s->grip = (mouse_grip){hit.body, .mass = fminf(total, MOST_MASS_RATIO * session_body_info(s, hit.body).mass)};
    mat4 matrix;
    session_body_matrix(s, hit.body, matrix);
    glm_inv_tr(matrix);
    glm_mat4_mulv3(matrix, hit.point, 1, s->grip.anchor);
    glm_vec3_copy(hit.point, s->grip.target);
}

pt_result grip_create_joint(const session *s, pt_joint *joint)
{
    mouse_grip grip = s->grip;
    if (!grip.body) {
        return PT_OK;
    }
    pt_joint_settings settings = {sizeof settings, PT_JOINT_GENERIC, .child = grip.body, .has_child_anchor = true,
                                  .local_frames = true};
    glm_vec3_copy(grip.target, settings.frame.position);
    glm_vec3_copy(grip.anchor, settings.child_anchor.position);
    pt_joint_profile profile;
    s->pt->joint.defaults(s->pt->context, s->world, settings.type, &profile, sizeof profile);
    profile.linear_limit.x_motion = profile.linear_limit.y_motion = profile.linear_limit.z_motion = PT_MOTION_FREE;
    profile.cone_limit.swing1_motion = profile.cone_limit.swing2_motion = profile.twist_limit.motion = PT_MOTION_FREE;
    const pt_drive spring = {grip.mass * FREQUENCY * FREQUENCY, 2 * grip.mass * FREQUENCY,
                             grip.mass * MOST_ACCELERATION * s->settings.units_per_metre, true, true};
    profile.linear_drive = (pt_linear_drive){.x = spring, .y = spring, .z = spring};
    profile.disable_collision = false;
    return s->pt->joint.create(s->pt->context, &settings, &profile, joint);
}
