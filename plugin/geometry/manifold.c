#include "geometry/touch.h"

/* By the higher type, then the lower. */
static pt_pair_routine *const colliders[PT_SHAPE_PLANE][PT_SHAPE_PLANE] = {
    [PT_SHAPE_SPHERE] = {pt_collide_spheres},
    [PT_SHAPE_CAPSULE] = {pt_collide_capsule_sphere, pt_collide_capsules},
    [PT_SHAPE_BOX] = {pt_collide_box_sphere, pt_collide_box_capsule, pt_collide_boxes},
    [PT_SHAPE_CYLINDER] = {pt_collide_nearest, pt_collide_convex, pt_collide_convex, pt_collide_convex},
    [PT_SHAPE_HULL] = {pt_collide_nearest, pt_collide_convex, pt_collide_polytopes, pt_collide_convex,
                       pt_collide_polytopes},
};

void pt_collide(const pt_shape *a, const pt_transform *pose_a, const pt_shape *b, const pt_transform *pose_b,
                float reach, pt_manifold *manifold)
{
    if (pt_shape_leads(b, a)) {
        pt_collide(b, pose_b, a, pose_a, reach, manifold);
        pt_flip_manifold(manifold);
    } else if (a->type < PT_SHAPE_PLANE) {
        colliders[a->type][b->type](a, pose_a, b, pose_b, reach, manifold);
    } else {
        (a->type == PT_SHAPE_PLANE ? pt_collide_plane : pt_collide_triangle)(a, pose_a, b, pose_b, reach, manifold);
    }
}
