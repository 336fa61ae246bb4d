/* Two convex shapes, seen from the first. */
#ifndef PT_GEOMETRY_PAIR_H
#define PT_GEOMETRY_PAIR_H

#include "geometry/shape.h"

/* A pose that is used often enough to repay its matrix. */
typedef struct pt_frame {
    mat3s axes;
    vec3s origin;
} pt_frame;

PT_INLINE pt_frame pt_frame_of(pt_transform pose)
{
    return (pt_frame){pt_quat_matrix(pose.rotation), pose.position};
}

PT_INLINE vec3s pt_frame_point(const pt_frame *frame, vec3s local)
{
    return glms_vec3_add(frame->origin, glms_mat3_mulv(frame->axes, local));
}

PT_INLINE vec3s pt_frame_unrotate(const pt_frame *frame, vec3s v)
{
    return pt_vec3(glms_vec3_dot(frame->axes.col[0], v), glms_vec3_dot(frame->axes.col[1], v),
                   glms_vec3_dot(frame->axes.col[2], v));
}

PT_INLINE pt_frame pt_frame_inverse(const pt_frame *frame)
{
    return (pt_frame){glms_mat3_transpose(frame->axes), glms_vec3_negate(pt_frame_unrotate(frame, frame->origin))};
}

typedef struct pt_shape_pair {
    const pt_shape *a, *b;
    pt_frame frame; /* B's, in A's. */
} pt_shape_pair;

PT_INLINE pt_shape_pair pt_pair_shapes(const pt_shape *a, const pt_transform *pose_a, const pt_shape *b,
                                       const pt_transform *pose_b)
{
    return (pt_shape_pair){a, b, pt_frame_of(pt_transform_in(*pose_a, *pose_b))};
}

/* Each pair of types is handled in one order: a plane first, or else the higher type. */
PT_INLINE bool pt_shape_leads(const pt_shape *shape, const pt_shape *other)
{
    return other->type != PT_SHAPE_PLANE && (shape->type == PT_SHAPE_PLANE || shape->type > other->type);
}

/* The point of B's core that lies furthest against `normal`. */
PT_INLINE vec3s pt_pair_lowest(const pt_shape_pair *pair, vec3s normal)
{
    const vec3s down = glms_vec3_negate(pt_frame_unrotate(&pair->frame, normal));
    return pt_frame_point(&pair->frame, pair->b->type <= PT_SHAPE_BOX ? pt_box_support(pair->b->half_extents, down)
                                                                      : pt_core_support(pair->b, down));
}

/* How far B lies beyond A along a unit normal. */
PT_INLINE float pt_pair_gap(const pt_shape_pair *pair, vec3s normal)
{
    return glms_vec3_dot(normal, glms_vec3_sub(pt_pair_lowest(pair, normal), pt_core_support(pair->a, normal))) -
           (pair->a->radius + pair->b->radius);
}

/* The length that the pair's tolerances are fractions of. A triangle, which comes first, has none. */
PT_INLINE float pt_pair_size(const pt_shape_pair *pair)
{
    const float a = pt_shape_inner_radius(pair->a), b = pt_shape_inner_radius(pair->b);
    if (b == 0) {
        return pt_shape_outer_radius(pair->b, pt_shape_center(pair->b));
    }
    return a == 0 ? b : pt_min(a, b);
}

#endif
