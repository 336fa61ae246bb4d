#include "geometry/touch.h"

/* By the higher type, then the lower. */
static pt_collider *const colliders[PT_SHAPE_BOX + 1][PT_SHAPE_BOX + 1] = {
    [PT_SHAPE_SPHERE] = {pt_collide_spheres},
    [PT_SHAPE_CAPSULE] = {pt_collide_capsule_sphere, pt_collide_capsules},
    [PT_SHAPE_BOX] = {pt_collide_box_sphere, pt_collide_box_capsule, pt_collide_boxes},
};

void pt_collide(const pt_shape *a, const pt_transform *pose_a, const pt_shape *b, const pt_transform *pose_b,
                float reach, pt_manifold *manifold)
{
    if (a->type >= b->type) {
        colliders[a->type][b->type](a, pose_a, b, pose_b, reach, manifold);
    } else {
        colliders[b->type][a->type](b, pose_b, a, pose_a, reach, manifold);
        pt_flip_manifold(manifold);
    }
}
