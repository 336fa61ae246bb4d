#include "base/transform.h"

#include <math.h>

static double dot(const double a[4], const double b[4])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

static void multiply(const double a[4], const double b[4], double product[4])
{
    for (int i = 0; i < 3; ++i) {
        const int j = (i + 1) % 3;
        const int k = (i + 2) % 3;
        product[i] = a[3] * b[i] + a[i] * b[3] + (a[j] * b[k] - a[k] * b[j]);
    }
    product[3] = a[3] * b[3] - (a[0] * b[0] + a[1] * b[1] + a[2] * b[2]);
}

pt_transform pt_transform_unit(pt_transform transform)
{
    const double length = sqrt(dot(transform.rotation, transform.rotation));
    for (int i = 0; i < 4; ++i) {
        transform.rotation[i] = length > 0 ? transform.rotation[i] / length : i == 3;
    }
    return transform;
}

pt_transform pt_transform_from(const float position[3], const float rotation[4])
{
    return pt_transform_unit(
        (pt_transform){{position[0], position[1], position[2]}, {rotation[0], rotation[1], rotation[2], rotation[3]}});
}

void pt_transform_store(pt_transform transform, float position[3], float rotation[4])
{
    for (int i = 0; i < 3; ++i) {
        position[i] = (float)transform.position[i];
    }
    for (int i = 0; i < 4; ++i) {
        rotation[i] = (float)transform.rotation[i];
    }
}

pt_pose pt_transform_pose(pt_transform transform)
{
    pt_pose pose;
    pt_transform_store(transform, pose.position, pose.rotation);
    return pose;
}

pt_transform pt_transform_compose(pt_transform parent, pt_transform local)
{
    const double *q = parent.rotation;
    double half[4];
    double turned[4];
    multiply(q, (double[]){local.position[0], local.position[1], local.position[2], 0}, half);
    multiply(half, (double[]){-q[0], -q[1], -q[2], q[3]}, turned);
    pt_transform result;
    for (int i = 0; i < 3; ++i) {
        result.position[i] = parent.position[i] + turned[i];
    }
    multiply(q, local.rotation, result.rotation);
    return result;
}

pt_transform pt_transform_inverse(pt_transform transform)
{
    const double *p = transform.position;
    const double *q = transform.rotation;
    return pt_transform_compose((pt_transform){{0, 0, 0}, {-q[0], -q[1], -q[2], q[3]}},
                                (pt_transform){{-p[0], -p[1], -p[2]}, {0, 0, 0, 1}});
}

pt_transform pt_transform_blend(pt_transform from, pt_transform to, double share)
{
    const double side = dot(from.rotation, to.rotation) < 0 ? -1 : 1;
    for (int i = 0; i < 3; ++i) {
        from.position[i] += share * (to.position[i] - from.position[i]);
    }
    for (int i = 0; i < 4; ++i) {
        from.rotation[i] += share * (side * to.rotation[i] - from.rotation[i]);
    }
    return pt_transform_unit(from);
}
