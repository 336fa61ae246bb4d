/* Pairs without a routine of their own: a normal from the nearest points, then the overlap of the faces
 * that each shape turns to the other. Planes and most triangles bring their own normal. */
#include "geometry/distance.h"
#include "geometry/patch.h"

/* A cylinder's flat end meets other faces as a polygon of this many sides. */
#define RIM_POINTS 16U
/* The sine of a tilt past which that polygon turns to put a corner at the rim's furthest point. */
#define RIM_TILT 0.02F
/* Of the inner radius: how much cylinders are rounded while a normal is sought, so that resting cores stay apart. */
#define RIM_ROUNDING 0.04F
/* A line within this of level, 2 degrees, can touch at both ends. */
#define LEVEL_SINE 0.035F

static void segment_face(vec3s middle, float half_height, float radius, pt_face *face)
{
    face->id = 2;
    face->count = half_height > 0 ? 2 : 1;
    face->normal = PT_VEC3_ZERO;
    face->radius = radius;
    face->points[0] = (wfloat){middle.x, -half_height, middle.z, 0};
    face->points[1] = (wfloat){middle.x, half_height, middle.z, 0};
}

static void cylinder_face(vec3s half, vec3s direction, pt_face *face)
{
    static const float cosines[RIM_POINTS] = {
        1,  0.92387953F,  0.70710678F,  0.38268343F,  0, -0.38268343F, -0.70710678F, -0.92387953F,
        -1, -0.92387953F, -0.70710678F, -0.38268343F, 0, 0.38268343F,  0.70710678F,  0.92387953F};
    const float tilt = sqrtf(direction.x * direction.x + direction.z * direction.z);
    const vec3s out =
        tilt > RIM_TILT ? pt_vec3(direction.x * half.x / tilt, 0, direction.z * half.x / tilt) : pt_vec3(half.x, 0, 0);
    if (tilt > fabsf(direction.y)) {
        segment_face(out, half.y, 0, face);
        return;
    }
    face->id = direction.y < 0;
    face->count = RIM_POINTS;
    face->normal = pt_vec3(0, pt_sign(direction.y), 0);
    face->radius = 0;
    const wfloat center = pt_row(face->normal) * half.y, u = pt_row(out),
                 v = pt_row(glms_vec3_cross(face->normal, out));
    for (uint32_t i = 0; i < RIM_POINTS; ++i) {
        face->points[i] = center + (u * cosines[i] + v * cosines[(i + 3 * RIM_POINTS / 4) % RIM_POINTS]);
    }
}

static void triangle_face(const pt_triangle *triangle, vec3s front, bool back, pt_face *face)
{
    face->id = back;
    face->count = 3;
    face->normal = back ? glms_vec3_negate(front) : front;
    face->radius = 0;
    face->points[0] = pt_row(triangle->vertices[0]);
    face->points[1] = pt_row(triangle->vertices[1 + back]);
    face->points[2] = pt_row(triangle->vertices[2 - back]);
}

/* The face that a shape turns along a unit direction, in its own frame. */
static void shape_face(const pt_shape *shape, vec3s direction, pt_face *face)
{
    if (shape->type <= PT_SHAPE_CAPSULE) {
        segment_face(PT_VEC3_ZERO, shape->half_extents.y, shape->radius, face);
    } else if (shape->type == PT_SHAPE_CYLINDER) {
        cylinder_face(shape->half_extents, direction, face);
    } else if (shape->type == PT_SHAPE_TRIANGLE) {
        const vec3s front = pt_triangle_normal(shape->triangle);
        triangle_face(shape->triangle, front, glms_vec3_dot(front, direction) < 0, face);
    } else {
        pt_polytope_space space;
        const pt_polytope *polytope = pt_shape_polytope(shape, &space);
        pt_polytope_face(polytope, pt_polytope_facing(polytope, direction), face);
    }
}

static void face_of_b(const pt_shape_pair *pair, vec3s normal, pt_face *face)
{
    shape_face(pair->b, glms_vec3_negate(pt_frame_unrotate(&pair->frame, normal)), face);
    pt_place_face(face, &pair->frame);
}

void pt_collide_nearest(const pt_shape *a, const pt_transform *pose_a, const pt_shape *b, const pt_transform *pose_b,
                        float reach, pt_manifold *manifold)
{
    const pt_nearest nearest = pt_distance(a, pose_a, b, pose_b);
    if (pt_begin_manifold(manifold, nearest.normal, nearest.distance, reach)) {
        pt_add_point(manifold, nearest.on_b, nearest.distance, PT_NEAREST_FEATURE);
    }
}

static pt_shape rounded(const pt_shape *shape)
{
    pt_shape result = *shape;
    if (shape->type == PT_SHAPE_CYLINDER) {
        result.radius = RIM_ROUNDING * glms_vec3_min(shape->half_extents);
        result.half_extents = glms_vec3_subs(shape->half_extents, result.radius);
    }
    return result;
}

/* Takes a normal that a flat or straight part dictates in place of one that was only approached. */
static void prefer_normal(const pt_shape_pair *pair, vec3s normal, float tolerance, float *to_beat, pt_nearest *nearest)
{
    const float gap = pt_pair_gap(pair, normal);
    if (gap > *to_beat) {
        *to_beat = gap + tolerance;
        nearest->normal = normal;
        nearest->distance = gap;
    }
}

/* With a cylinder the search for nearest points only converges, and rolling would feel its error. */
static pt_nearest cylinder_nearest(const pt_shape_pair *pair, float tolerance, float reach)
{
    const pt_shape a = rounded(pair->a), b = rounded(pair->b);
    pt_nearest nearest = pt_pair_distance(&(pt_shape_pair){&a, &b, pair->frame});
    const vec3s found = nearest.normal;
    nearest.distance = pt_pair_gap(pair, found);
    if (nearest.distance > reach) {
        return nearest;
    }
    float to_beat = nearest.distance - 0.5F * tolerance;
    for (int side = 0; side < 2; ++side) {
        pt_face face;
        if (side == 0) {
            shape_face(pair->a, found, &face);
        } else {
            face_of_b(pair, found, &face);
            face.normal = glms_vec3_negate(face.normal);
        }
        if (face.count == 2) {
            const vec3s axis = pt_unit_or(pt_row_vector(face.points[1] - face.points[0]), found);
            face.normal = pt_unit_or(pt_add_scaled(found, axis, -glms_vec3_dot(found, axis)), found);
        }
        prefer_normal(pair, face.normal, face.count == 2 ? -0.5F * tolerance : tolerance, &to_beat, &nearest);
    }
    /* The point was found on the rounded rim, inside the true one. */
    const float lowest =
        glms_vec3_dot(nearest.normal, glms_vec3_sub(pt_pair_lowest(pair, nearest.normal), nearest.on_b));
    nearest.on_b = pt_add_scaled(nearest.on_b, nearest.normal, lowest - pair->b->radius);
    return nearest;
}

/* The straight line of a face that lies furthest along `direction`. That of a cylinder's side is its axis, rounded. */
static bool leading_line(const pt_shape *shape, const pt_frame *frame, const pt_face *face, vec3s direction,
                         pt_segment *line, float *radius)
{
    *radius = shape->radius;
    if (shape->type == PT_SHAPE_CYLINDER || shape->type == PT_SHAPE_CAPSULE) {
        *line = (pt_segment){frame->origin, frame->axes.col[1], shape->half_extents.y};
        *radius += shape->half_extents.x;
        return face->count == 2 && fabsf(glms_vec3_dot(line->axis, direction)) < LEVEL_SINE;
    }
    float highest = -FLT_MAX;
    for (uint32_t i = 0; i < face->count; ++i) {
        const pt_segment edge =
            pt_segment_between(pt_row_vector(face->points[i]), pt_row_vector(face->points[(i + 1) % face->count]));
        const float height = glms_vec3_dot(edge.center, direction);
        if (height > highest && fabsf(glms_vec3_dot(edge.axis, direction)) < LEVEL_SINE) {
            highest = height;
            *line = edge;
        }
    }
    return highest > -FLT_MAX;
}

/* Adds two points where a capsule or cylinder lies along an edge or along another. */
static void touch_lines(const pt_shape_pair *pair, const pt_face *face_a, const pt_face *face_b, float reach,
                        pt_manifold *manifold)
{
    const pt_frame own = pt_frame_of(PT_TRANSFORM_IDENTITY);
    pt_segment a = {0}, b = {0};
    float radius_a = 0, radius_b = 0;
    if (!leading_line(pair->a, &own, face_a, manifold->normal, &a, &radius_a) ||
        !leading_line(pair->b, &pair->frame, face_b, glms_vec3_negate(manifold->normal), &b, &radius_b) ||
        fabsf(glms_vec3_dot(a.axis, b.axis)) < PT_FLAT_COSINE) {
        return;
    }
    /* These lines may not be what touches: a cylinder has no round end, and a face has other edges. */
    const vec3s on_b = pt_segment_at(&b, pt_segments_nearest(&a, &b));
    const float gap = glms_vec3_distance(on_b, pt_segment_at(&a, pt_segment_nearest(&a, on_b))) - (radius_a + radius_b);
    if (fabsf(gap - manifold->distance) < 5 * PT_TOUCH_TOLERANCE * (radius_a + radius_b)) {
        pt_touch_parallel(manifold, &a, radius_a, &b, radius_b, reach);
    }
}

static void touch_convex(const pt_shape_pair *pair, const pt_nearest *nearest, float tolerance, float reach,
                         pt_manifold *manifold)
{
    pt_face face_a, face_b;
    shape_face(pair->a, nearest->normal, &face_a);
    face_of_b(pair, nearest->normal, &face_b);
    pt_touch_faces(manifold, &face_a, &face_b, tolerance, reach);
    if (!manifold->count) {
        touch_lines(pair, &face_a, &face_b, reach, manifold);
    }
    /* The polygon of a rim can miss what touches the circle. */
    bool missed = true;
    uint32_t highest = 0;
    for (uint32_t i = 0; i < manifold->count; ++i) {
        missed = missed && manifold->points[i].separation > nearest->distance + 2 * tolerance;
        highest = manifold->points[i].separation > manifold->points[highest].separation ? i : highest;
    }
    if (missed) {
        manifold->points[manifold->count < PT_MAX_CONTACT_POINTS ? manifold->count++ : highest] =
            (pt_manifold_point){nearest->on_b, nearest->distance, PT_NEAREST_FEATURE};
    }
}

void pt_collide_convex(const pt_shape *a, const pt_transform *pose_a, const pt_shape *b, const pt_transform *pose_b,
                       float reach, pt_manifold *manifold)
{
    const pt_shape_pair pair = pt_pair_shapes(a, pose_a, b, pose_b);
    const float tolerance = PT_TOUCH_TOLERANCE * pt_pair_size(&pair);
    const bool curved = a->type == PT_SHAPE_CYLINDER || b->type == PT_SHAPE_CYLINDER;
    const pt_nearest nearest = curved ? cylinder_nearest(&pair, tolerance, reach) : pt_pair_distance(&pair);
    if (pt_begin_manifold(manifold, nearest.normal, nearest.distance, reach)) {
        touch_convex(&pair, &nearest, tolerance, reach, manifold);
    }
    pt_place_manifold(manifold, pose_a);
}

/* Starts the manifold of B over a flat face of A, and gives the lowest point of B's core. */
static bool begin_over_face(const pt_shape_pair *pair, const pt_face *face, float reach, vec3s *lowest,
                            pt_manifold *manifold)
{
    *lowest = pt_pair_lowest(pair, face->normal);
    const float height = glms_vec3_dot(face->normal, glms_vec3_sub(*lowest, pt_row_vector(face->points[0])));
    return pt_begin_manifold(manifold, face->normal, height - pair->b->radius, reach);
}

static void touch_over_face(const pt_shape_pair *pair, const pt_face *face, float reach, pt_manifold *manifold)
{
    pt_face incident;
    face_of_b(pair, face->normal, &incident);
    pt_touch_face(manifold, face, &incident, PT_TOUCH_TOLERANCE * pt_pair_size(pair), reach);
}

/* The same where B's lowest point is known to be over the face. */
static void touch_from_above(const pt_shape_pair *pair, const pt_face *face, vec3s lowest, float reach,
                             pt_manifold *manifold)
{
    if (pair->b->type != PT_SHAPE_SPHERE) {
        touch_over_face(pair, face, reach, manifold);
    }
    if (!manifold->count) {
        pt_add_point(manifold, pt_add_scaled(lowest, face->normal, -pair->b->radius), manifold->distance,
                     PT_NEAREST_FEATURE);
    }
}

void pt_collide_plane(const pt_shape *a, const pt_transform *pose_a, const pt_shape *b, const pt_transform *pose_b,
                      float reach, pt_manifold *manifold)
{
    const pt_shape_pair pair = pt_pair_shapes(a, pose_a, b, pose_b);
    pt_face face;
    segment_face(PT_VEC3_ZERO, 0, 0, &face);
    face.normal = pt_vec3(0, 1, 0);
    vec3s lowest;
    if (b->type == PT_SHAPE_PLANE) {
        pt_begin_manifold(manifold, face.normal, FLT_MAX, reach);
    } else if (begin_over_face(&pair, &face, reach, &lowest, manifold)) {
        touch_from_above(&pair, &face, lowest, reach, manifold);
    }
    pt_place_manifold(manifold, pose_a);
}

/* Starts the manifold over the side of triangle A that B's centre is on. */
static bool begin_over_triangle(const pt_shape_pair *pair, float reach, pt_face *face, vec3s *lowest,
                                pt_manifold *manifold)
{
    const pt_triangle *triangle = pair->a->triangle;
    const vec3s front = pt_triangle_normal(triangle), center = pt_frame_point(&pair->frame, pt_shape_center(pair->b));
    const bool back = glms_vec3_dot(front, glms_vec3_sub(center, triangle->vertices[0])) < 0;
    triangle_face(triangle, front, back, face);
    if (back && !triangle->two_sided) {
        pt_begin_manifold(manifold, face->normal, FLT_MAX, reach);
        return false;
    }
    return begin_over_face(pair, face, reach, lowest, manifold);
}

/* A shallow point that is further inside every edge than it is deep has no shorter way out than up. */
static bool well_inside(const pt_face *face, vec3s point, float depth, float size)
{
    const wfloat *p = face->points;
    const wvec3 starts = pt_block_of(p[0], p[1], p[2], p[0]).vector;
    const wvec3 steps = w3_sub(pt_block_of(p[1], p[2], p[0], p[1]).vector, starts);
    const wfloat inside = w3_dot(w3_cross(w3_splat(face->normal), steps), w3_sub(w3_splat(point), starts));
    return depth < 0.03F * size && !w_bits(inside * w_abs(inside) < depth * depth * w3_dot(steps, steps));
}

void pt_collide_triangle(const pt_shape *a, const pt_transform *pose_a, const pt_shape *b, const pt_transform *pose_b,
                         float reach, pt_manifold *manifold)
{
    const pt_shape_pair pair = pt_pair_shapes(a, pose_a, b, pose_b);
    pt_face face;
    vec3s lowest;
    if (!begin_over_triangle(&pair, reach, &face, &lowest, manifold)) {
        pt_place_manifold(manifold, pose_a);
    } else if (well_inside(&face, lowest, pt_max(-(manifold->distance + b->radius), 0), pt_pair_size(&pair))) {
        touch_from_above(&pair, &face, lowest, reach, manifold);
        pt_place_manifold(manifold, pose_a);
    } else if (b->type == PT_SHAPE_SPHERE) {
        pt_collide_nearest(a, pose_a, b, pose_b, reach, manifold);
    } else if (b->type == PT_SHAPE_CAPSULE || b->type == PT_SHAPE_CYLINDER) {
        pt_collide_convex(a, pose_a, b, pose_b, reach, manifold);
    } else {
        pt_collide_polytopes(a, pose_a, b, pose_b, reach, manifold);
    }
}

void pt_collide_triangle_face(const pt_shape *a, const pt_transform *pose_a, const pt_shape *b,
                              const pt_transform *pose_b, float reach, pt_manifold *manifold)
{
    const pt_shape_pair pair = pt_pair_shapes(a, pose_a, b, pose_b);
    pt_face face;
    vec3s lowest;
    if (begin_over_triangle(&pair, reach, &face, &lowest, manifold)) {
        touch_over_face(&pair, &face, reach, manifold);
    }
    pt_place_manifold(manifold, pose_a);
}
