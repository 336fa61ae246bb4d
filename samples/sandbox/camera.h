/* A camera that orbits a point, upright against the world's gravity. */
#ifndef SANDBOX_CAMERA_H
#define SANDBOX_CAMERA_H

#include "session.h"

typedef struct orbit_camera {
    mat4 upright; /* Turns Y to the world's up. */
    vec3 focus;
    float yaw, pitch, distance;
    int width, height;
} orbit_camera;

/* Brings the dynamic bodies into view. */
void camera_frame(orbit_camera *camera, const session *s);
void camera_orbit(orbit_camera *camera, int right, int down);
void camera_zoom(orbit_camera *camera, float factor, const session *s);
/* From world space to clip space. */
void camera_matrix(orbit_camera *camera, mat4 matrix);
/* The ray through a pixel. */
pt_ray camera_ray(orbit_camera *camera, int x, int y);
/* Moves a point across the view by so many pixels, at its own depth. */
void camera_slide(orbit_camera *camera, vec3 point, int right, int down);

#endif
