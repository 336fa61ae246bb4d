/* A push from an edge or corner is real only if no triangle through that point rises further along
 * it. The test is of places, not of shared vertices, so it also holds at T-junctions and where
 * triangles cross. Welded neighbours only spare the work for triangles inside a smooth stretch. */
#include "geometry/facet.h"

#include "geometry/distance.h"
#include "geometry/touch.h"

/* Slopes. Corners and edges cannot slip into the wedge above a gentle ridge, but a round shape can. */
#define FLAT 0.001F
#define GENTLE 0.05F
#define STEEP 0.25F
/* A push within 25 degrees of the face's is as well given by the face. */
#define NEARLY_FACE 0.9F
/* Of the convex shape's size. */
#define SHALLOW 0.02F
#define DEEP 0.25F

void pt_vicinity_begin(pt_vicinity *vicinity, const pt_shape *surface, const pt_transform *surface_pose,
                       const pt_shape *convex, const pt_transform *convex_pose)
{
    const pt_transform local = pt_transform_in(*surface_pose, *convex_pose);
    vicinity->surface = pt_surface_of(surface);
    vicinity->scale = surface->scale;
    vicinity->triangle.two_sided = vicinity->surface->two_sided;
    vicinity->facet = (pt_shape){.type = PT_SHAPE_TRIANGLE, .triangle = &vicinity->triangle};
    vicinity->origin = local.position;
    vicinity->frame = (pt_transform){convex_pose->position, surface_pose->rotation};
    vicinity->pose = (pt_transform){PT_VEC3_ZERO, local.rotation};
    vicinity->pair = (pt_shape_pair){&vicinity->facet, convex, pt_frame_of(vicinity->pose)};
    vicinity->center = pt_frame_point(&vicinity->pair.frame, pt_shape_center(convex));
    vicinity->size = pt_shape_inner_radius(convex);
    vicinity->refused.count = 0;
}

pt_bounds pt_vicinity_bounds(const pt_vicinity *vicinity)
{
    return pt_shape_bounds(vicinity->pair.b, &(pt_transform){vicinity->origin, vicinity->pose.rotation});
}

PT_INLINE void localize(const pt_vicinity *vicinity, const vec3s *corners, vec3s *local)
{
    PT_UNROLL
    for (int i = 0; i < 3; ++i) {
        local[i] = glms_vec3_sub(corners[i], vicinity->origin);
    }
}

PT_INLINE float height_above(vec3s normal, vec3s base, vec3s point)
{
    return glms_vec3_dot(normal, glms_vec3_sub(point, base));
}

/* The normal of the side of the triangle in hand that a point is on. */
PT_INLINE vec3s side_towards(const pt_vicinity *vicinity, vec3s point)
{
    return glms_vec3_scale(vicinity->front,
                           pt_sign(height_above(vicinity->front, vicinity->triangle.vertices[0], point)));
}

float pt_vicinity_take(pt_vicinity *vicinity, const pt_facet *facet, vec3s *normal)
{
    localize(vicinity, facet->corners, vicinity->triangle.vertices);
    vicinity->index = facet->index;
    const vec3s front = vicinity->front = pt_facet_normal(facet->corners);
    const vec3s base = glms_vec3_sub(facet->corners[0], vicinity->origin);
    *normal = front;
    /* A branch, unlike a sign, lets the search for the lowest point start at once. */
    if (__builtin_expect(height_above(front, base, vicinity->center) < 0, false)) {
        if (!vicinity->triangle.two_sided) {
            return FLT_MAX;
        }
        *normal = glms_vec3_negate(front);
    }
    const vec3s lowest = pt_add_scaled(pt_pair_lowest(&vicinity->pair, *normal), *normal, -vicinity->pair.b->radius);
    vicinity->lowest = lowest;
    return height_above(*normal, base, lowest);
}

static pt_nearest nearest_on(const pt_triangle *triangle, vec3s point)
{
    const pt_shape shape = {.type = PT_SHAPE_TRIANGLE, .triangle = triangle}, dot = {.type = PT_SHAPE_SPHERE};
    return pt_pair_distance(&(pt_shape_pair){&shape, &dot, {GLMS_MAT3_IDENTITY, point}});
}

typedef struct inquiry {
    const pt_vicinity *vicinity;
    vec3s point, normal, face, center;
    vec3s open_air; /* A place that the pushing side of the triangle in hand looks out on. */
    float tolerance, least_slope;
    bool watch_corners;
    bool rises, cornered;
} inquiry;

PT_INLINE bool leaves_along(const vec3s *corners, vec3s from, vec3s direction, float slope, float noise)
{
    bool leaves = false;
    for (int i = 0; i < 3; ++i) {
        const vec3s step = glms_vec3_sub(corners[i], from);
        const float rise = glms_vec3_dot(step, direction) - noise;
        leaves |= rise * fabsf(rise) > slope * slope * glms_vec3_norm2(step);
    }
    return leaves;
}

static void question_neighbour(void *user, const pt_facet *facet)
{
    inquiry *q = user;
    if (facet->index == q->vicinity->index || (q->rises && !q->watch_corners)) {
        return;
    }
    pt_triangle other = {.two_sided = true};
    localize(q->vicinity, facet->corners, other.vertices);
    const vec3s *v = other.vertices, cross = pt_facet_cross(v);
    const float noise = 0.25F * q->tolerance;
    if (!q->watch_corners && !leaves_along(v, q->point, q->normal, 0, noise)) {
        return;
    }
    const pt_nearest nearest = nearest_on(&other, q->point);
    if (nearest.distance <= q->tolerance) {
        q->rises |= leaves_along(v, nearest.on_a, q->normal, q->least_slope, noise);
        q->cornered |= leaves_along(v, nearest.on_a, glms_vec3_negate(q->face), STEEP, noise) ||
                       (height_above(cross, v[0], q->center) < 0) != (height_above(cross, v[0], q->open_air) < 0);
    }
}

/* Moves the point onto the edge or corner that lies furthest along the normal. Only a round shape's normal is
 * exact: another's may lean along an edge, and then both of the edge's triangles would seem to rise. */
static void find_feature(inquiry *q, vec3s point)
{
    const vec3s *v = q->vicinity->triangle.vertices;
    const vec3s heights =
        pt_vec3(glms_vec3_dot(q->normal, v[0]), glms_vec3_dot(q->normal, v[1]), glms_vec3_dot(q->normal, v[2]));
    const int lowest = pt_largest_axis(glms_vec3_negate(heights)), next = (lowest + 1) % 3, last = (lowest + 2) % 3;
    const int top = heights.raw[next] > heights.raw[last] ? next : last;
    const vec3s edge = glms_vec3_sub(v[next + last - top], v[top]), along = pt_unit_or(edge, PT_VEC3_ZERO);
    const float from_top = pt_clamp(height_above(along, v[top], point), 0, glms_vec3_dot(along, edge));
    const float lean = -glms_vec3_dot(q->normal, along);
    if (lean > FLAT && (from_top < SHALLOW * q->vicinity->size || lean > GENTLE)) {
        q->point = v[top];
    } else {
        q->point = pt_add_scaled(v[top], along, from_top);
        q->normal = pt_add_scaled(q->normal, along, lean);
    }
}

pt_verdict pt_vicinity_judge(const pt_vicinity *vicinity, vec3s point, vec3s normal, vec3s center)
{
    const vec3s *v = vicinity->triangle.vertices, face = side_towards(vicinity, center);
    if (glms_vec3_distance2(normal, face) < FLAT * FLAT) {
        return PT_PUSH_STANDS;
    }
    inquiry q = {.vicinity = vicinity, .normal = normal, .face = face, .center = center};
    find_feature(&q, point);
    if (glms_vec3_distance2(q.normal, face) < 4 * FLAT * FLAT) {
        return q.vicinity->pair.b->type == PT_SHAPE_SPHERE ? PT_PUSH_STANDS : PT_PUSH_ALONG_FACE;
    }
    const vec3s middle = glms_vec3_scale(glms_vec3_add(glms_vec3_add(v[0], v[1]), v[2]), 1.0F / 3);
    const vec3s place = glms_vec3_add(q.point, vicinity->origin);
    const float span = glms_vec3_distance(middle, q.point);
    q.open_air = pt_add_scaled(middle, face, span);
    q.tolerance = 0.5F * FLAT * vicinity->size + 4 * FLT_EPSILON * (glms_vec3_max(pt_vec3_abs(place)) + span);
    /* Any less, and the two sides of a shallow groove could each leave a ball to the other. */
    q.least_slope = 2 * q.tolerance / pt_max(vicinity->size, FLT_MIN);
    q.watch_corners = glms_vec3_dot(normal, face) < NEARLY_FACE;
    const pt_bounds around = pt_bounds_grow((pt_bounds){place, place}, q.tolerance);
    pt_surface_overlaps(vicinity->surface, vicinity->scale, &around, question_neighbour, &q);
    return !q.rises ? PT_PUSH_STANDS : q.watch_corners && q.cornered ? PT_PUSH_ELSEWHERE : PT_PUSH_ALONG_FACE;
}

/* Whether, seen from `center`, the surface goes on past every edge without falling away by more than `slope`. */
static bool is_seamless(const pt_vicinity *vicinity, vec3s center, float slope)
{
    vec3s w[3];
    if (pt_surface_wings(vicinity->surface, vicinity->scale, vicinity->index, w) != 7) {
        return false;
    }
    localize(vicinity, w, w);
    const vec3s *v = vicinity->triangle.vertices;
    const wvec3 starts = pt_block_of(pt_row(v[0]), pt_row(v[1]), pt_row(v[2]), pt_row(v[0])).vector;
    const wvec3 steps = w3_sub(pt_block_of(pt_row(v[1]), pt_row(v[2]), pt_row(v[0]), pt_row(v[1])).vector, starts);
    const wvec3 wings = w3_sub(pt_block_of(pt_row(w[0]), pt_row(w[1]), pt_row(w[2]), pt_row(w[0])).vector, starts);
    const wvec3 face = w3_splat(side_towards(vicinity, center)), front = w3_splat(vicinity->front);
    const wfloat outward = w3_dot(wings, w3_cross(steps, front)), rise = w3_dot(wings, face) * w3_length(steps);
    const wfloat over_wing = w3_dot(w3_cross(wings, steps), w3_sub(w3_splat(center), starts)) * w3_dot(face, front);
    return w_bits((rise > -slope * outward) & (over_wing > 0)) == 15;
}

/* `refused` gets the triangle's own push if that does not stand, and otherwise no points. */
static void collide(const pt_vicinity *vicinity, const pt_transform *pose_a, const pt_transform *pose_b, vec3s center,
                    float reach, pt_manifold *manifold, pt_manifold *refused)
{
    const pt_shape *a = &vicinity->facet, *b = vicinity->pair.b;
    refused->count = 0;
    if (is_seamless(vicinity, center, b->type == PT_SHAPE_BOX || b->type == PT_SHAPE_HULL ? GENTLE : FLAT)) {
        pt_collide_triangle_face(a, pose_a, b, pose_b, reach, manifold);
        /* What lies well behind the face may have come round the surface's rim, and not touch at all. */
        if (pt_least_separation(manifold) > -SHALLOW * vicinity->size) {
            return;
        }
    }
    pt_collide(a, pose_a, b, pose_b, reach, manifold);
    if (manifold->count == 0) {
        return;
    }
    const vec3s place = pt_untransform_point(*pose_a, pt_deepest_place(manifold, FLAT * vicinity->size));
    const vec3s normal = pt_unrotate(pose_a->rotation, manifold->normal);
    const pt_verdict verdict = pt_vicinity_judge(vicinity, place, normal, center);
    if (verdict == PT_PUSH_STANDS) {
        return;
    }
    *refused = *manifold;
    manifold->count = 0;
    const bool nearly_face = fabsf(glms_vec3_dot(vicinity->front, normal)) > NEARLY_FACE;
    if (verdict == PT_PUSH_ALONG_FACE && (nearly_face || refused->distance < 0)) {
        pt_collide_triangle_face(a, pose_a, b, pose_b, reach, manifold);
        /* A shape that barely touches cannot be far behind the face, unless it is passing a rim. */
        if (!nearly_face && refused->distance > -DEEP * vicinity->size &&
            pt_least_separation(manifold) < 3 * refused->distance - SHALLOW * vicinity->size) {
            manifold->count = 0;
        }
    }
}

void pt_vicinity_collide(pt_vicinity *vicinity, float reach, pt_manifold *manifold)
{
    pt_manifold refused;
    collide(vicinity, &PT_TRANSFORM_IDENTITY, &vicinity->pose, vicinity->center, reach, manifold, &refused);
    if (pt_least_separation(&refused) < pt_least_separation(&vicinity->refused)) {
        vicinity->refused = refused;
        vicinity->refused_index = vicinity->index;
    }
}

void pt_vicinity_collide_at(const pt_vicinity *vicinity, const pt_transform *pose_a, const pt_transform *pose_b,
                            float reach, pt_manifold *manifold)
{
    const vec3s center = pt_untransform_point(*pose_a, pt_transform_point(*pose_b, pt_shape_center(vicinity->pair.b)));
    pt_manifold refused;
    collide(vicinity, pose_a, pose_b, center, reach, manifold, &refused);
}
