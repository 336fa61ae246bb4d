#include "camera.h"

#define FIELD_OF_VIEW 0.6F
#define RADIANS_PER_PIXEL 0.006F
#define NEAR_SHARE 0.02F /* Of the distance to the focus. */
#define FAR_SHARE 200.0F

void camera_frame(orbit_camera *camera, const session *s)
{
    vec3 up, bounds[2];
    glm_vec3_scale_as((float *)s->settings.gravity, -1, up);
    versor turn = GLM_QUAT_IDENTITY_INIT;
    if (glm_vec3_norm(up) > 0) {
        glm_quat_from_vecs(GLM_YUP, up, turn);
    }
    glm_quat_mat4(turn, camera->upright);
    glm_aabb_invalidate(bounds);
    for (uint32_t i = 0; i < s->bodies.count; ++i) {
        if (session_is_dynamic(s, s->bodies.items[i])) {
            pt_body_info info = session_body_info(s, s->bodies.items[i]);
            glm_vec3_minv(bounds[0], info.bounds_min, bounds[0]);
            glm_vec3_maxv(bounds[1], info.bounds_max, bounds[1]);
        }
    }
    if (!glm_aabb_isvalid(bounds)) {
        glm_vec3_fill(bounds[0], -2 * s->settings.units_per_metre);
        glm_vec3_fill(bounds[1], 2 * s->settings.units_per_metre);
    }
    glm_aabb_center(bounds, camera->focus);
    /* Bodies fall, so there is more room below them than above. */
    const float radius = glm_aabb_radius(bounds) + 0.5F * s->settings.units_per_metre;
    glm_vec3_muladds(up, -0.1F * radius, camera->focus);
    camera->distance = 1.15F * radius / tanf(FIELD_OF_VIEW / 2);
}

void camera_orbit(orbit_camera *camera, int right, int down)
{
    camera->yaw -= RADIANS_PER_PIXEL * (float)right;
    camera->pitch = glm_clamp(camera->pitch + RADIANS_PER_PIXEL * (float)down, -GLM_PI_2f, GLM_PI_2f);
}

void camera_zoom(orbit_camera *camera, float factor, const session *s)
{
    const float metre = s->settings.units_per_metre;
    camera->distance = glm_clamp(camera->distance * factor, 0.01F * metre, 1e5F * metre);
}

/* Its columns are the camera's right, up, back and position. */
static void camera_pose(orbit_camera *camera, mat4 pose)
{
    glm_rotate_y(camera->upright, camera->yaw, pose);
    glm_rotate_x(pose, -camera->pitch, pose);
    glm_vec3_copy(camera->focus, pose[3]);
    glm_translate_z(pose, camera->distance);
}

void camera_matrix(orbit_camera *camera, mat4 matrix)
{
    mat4 view, lens;
    camera_pose(camera, view);
    glm_inv_tr(view);
    glm_perspective(FIELD_OF_VIEW, (float)camera->width / (float)camera->height, NEAR_SHARE * camera->distance,
                    FAR_SHARE * camera->distance, lens);
    glm_mat4_mul(lens, view, matrix);
}

void camera_slide(orbit_camera *camera, vec3 point, int right, int down)
{
    mat4 pose;
    camera_pose(camera, pose);
    const float depth = glm_vec3_dot(pose[3], pose[2]) - glm_vec3_dot(point, pose[2]);
    const float pixel = 2 * depth * tanf(FIELD_OF_VIEW / 2) / (float)camera->height;
    glm_vec3_muladds(pose[0], pixel * (float)right, point);
    glm_vec3_muladds(pose[1], -pixel * (float)down, point);
}

pt_ray camera_ray(orbit_camera *camera, int x, int y)
{
    mat4 pose;
    camera_pose(camera, pose);
    pt_ray ray;
    glm_vec3_copy(pose[3], ray.origin);
    glm_vec3_copy(camera->focus, ray.travel);
    camera_slide(camera, ray.travel, x - camera->width / 2, y - camera->height / 2);
    glm_vec3_sub(ray.travel, ray.origin, ray.travel);
    glm_vec3_scale(ray.travel, FAR_SHARE, ray.travel);
    return ray;
}
