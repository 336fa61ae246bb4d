/* Poses in double precision, so that a nested object lands on the floats of its flat twin. */
#ifndef PT_SCENE_TRANSFORM_H
#define PT_SCENE_TRANSFORM_H

#include "pintle/base.h"

typedef struct pt_transform {
    double position[3];
    double rotation[4];
} pt_transform;

#define PT_NO_TRANSFORM ((pt_transform){{0, 0, 0}, {0, 0, 0, 1}})

/* Normalises the rotation, and takes a zeroed one for none. */
pt_transform pt_transform_unit(pt_transform transform);
pt_transform pt_transform_from(const float position[3], const float rotation[4]);
void pt_transform_store(pt_transform transform, float position[3], float rotation[4]);
pt_pose pt_transform_pose(pt_transform transform);

/* `local`, which is relative to `parent`, in the space that `parent` is in. */
pt_transform pt_transform_compose(pt_transform parent, pt_transform local);
pt_transform pt_transform_inverse(pt_transform transform);
/* Along the shorter arc. */
pt_transform pt_transform_blend(pt_transform from, pt_transform to, double share);

#endif
