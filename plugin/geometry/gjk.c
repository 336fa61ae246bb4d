#include "geometry/gjk.h"

#include "geometry/wrap.h"

/* Flat faces end the search exactly; these end it on a cylinder. */
#define MAX_ITERATIONS 48
#define PRECISION 2e-6

/* A point of B - A, and the point of A that gave it. */
typedef struct corner {
    dvec3 point;
    vec3s on_a;
} corner;

/* The point of a simplex nearest the origin, as weights of its corners. */
typedef struct blend {
    dvec3 point;
    double squared, weights[4];
} blend;

typedef struct simplex {
    uint32_t count;
    corner corners[4];
} simplex;

static corner lowest_corner(const pt_shape_pair *pair, dvec3 unit)
{
    const vec3s direction = d3_round(unit), on_a = pt_core_support(pair->a, direction);
    return (corner){d3_sub(d3_from(pt_pair_lowest(pair, direction)), d3_from(on_a)), on_a};
}

static void try_segment(const corner *corners, int i, int j, blend *best)
{
    const dvec3 step = d3_sub(corners[j].point, corners[i].point);
    const double along = -d3_dot(corners[i].point, step), length = d3_dot(step, step);
    const double t = along <= 0 ? 0 : along >= length ? 1 : along / length;
    const dvec3 point = d3_add_scaled(corners[i].point, step, t);
    if (d3_dot(point, point) < best->squared) {
        *best = (blend){.point = point, .squared = d3_dot(point, point)};
        best->weights[i] = 1 - t;
        best->weights[j] = t;
    }
}

static void try_triangle(const corner *corners, int i, int j, int k, blend *best)
{
    const dvec3 a = corners[i].point, b = corners[j].point, c = corners[k].point, area = d3_area(a, b, c);
    const double u = d3_dot(area, d3_cross(b, c)), v = d3_dot(area, d3_cross(c, a)), w = d3_dot(area, d3_cross(a, b));
    if (u > 0 && v > 0 && w > 0) {
        const double scale = 1 / (u + v + w);
        const dvec3 point = d3_scale(area, d3_dot(area, a) * scale);
        if (d3_dot(point, point) < best->squared) {
            *best = (blend){.point = point, .squared = d3_dot(point, point)};
            best->weights[i] = u * scale;
            best->weights[j] = v * scale;
            best->weights[k] = w * scale;
        }
        return;
    }
    if (u <= 0) {
        try_segment(corners, j, k, best);
    }
    if (v <= 0) {
        try_segment(corners, k, i, best);
    }
    if (w <= 0) {
        try_segment(corners, i, j, best);
    }
}

/* The origin lies on the last corner's side of the face without it, since that is where it was sought. */
static void try_tetrahedron(const corner *corners, blend *best)
{
    const dvec3 apex = corners[3].point;
    const double volume =
        d3_dot(d3_area(corners[0].point, corners[1].point, corners[2].point), d3_sub(apex, corners[0].point));
    bool inside = true;
    for (int i = 0; i < 3; ++i) {
        const int j = (i + 1) % 3;
        if (d3_dot(d3_cross(corners[i].point, corners[j].point), apex) * volume <= 0) {
            inside = false;
            try_triangle(corners, i, j, 3, best);
        }
    }
    if (inside) {
        *best = (blend){.weights = {0.25, 0.25, 0.25, 0.25}};
    }
}

static vec3s blend_on_a(const corner *corners, uint32_t count, const double *weights)
{
    dvec3 sum = {0};
    for (uint32_t i = 0; i < count; ++i) {
        sum = d3_add_scaled(sum, d3_from(corners[i].on_a), weights[i]);
    }
    return d3_round(sum);
}

/* Takes in a corner and keeps those that the nearest point needs. False if that comes no nearer. */
static bool improve(simplex *s, blend *nearest, corner next)
{
    blend found = {.squared = nearest->squared};
    s->corners[s->count] = next;
    if (s->count == 1) {
        try_segment(s->corners, 0, 1, &found);
    } else if (s->count == 2) {
        try_triangle(s->corners, 0, 1, 2, &found);
    } else {
        try_tetrahedron(s->corners, &found);
    }
    if (!(found.squared < nearest->squared)) {
        return false;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i <= s->count; ++i) {
        if (found.weights[i] > 0) {
            s->corners[kept] = s->corners[i];
            found.weights[kept++] = found.weights[i];
        }
    }
    s->count = kept;
    *nearest = found;
    return true;
}

static pt_nearest nearest_from(vec3s on_a, dvec3 normal, double distance)
{
    return (pt_nearest){on_a, d3_round(d3_add_scaled(d3_from(on_a), normal, distance)), d3_round(normal),
                        (float)distance};
}

/* Grows a simplex that touches the origin into a tetrahedron. False if B - A is flat across `across`. */
static bool inflate(const pt_shape_pair *pair, simplex *s, double tolerance, dvec3 *across)
{
    for (; s->count < 4; ++s->count) {
        const corner *c = s->corners;
        *across = (dvec3){0, 1, 0};
        if (s->count == 2) {
            *across = d3_from(pt_perpendicular(d3_round(d3_unit(d3_sub(c[1].point, c[0].point)))));
        } else if (s->count == 3) {
            *across = d3_unit(d3_area(c[0].point, c[1].point, c[2].point));
        }
        s->corners[s->count] = lowest_corner(pair, *across);
        if (d3_dot(*across, d3_sub(c[0].point, c[s->count].point)) <= tolerance) {
            return false;
        }
    }
    return true;
}

static const pt_wrap_face *face_nearest_origin(const pt_wrap *wrap)
{
    const pt_wrap_face *nearest = wrap->faces;
    double depth = DBL_MAX;
    for (const pt_wrap_face *face = wrap->faces; face < wrap->faces + wrap->slot_count; ++face) {
        if (face->born && face->offset * face->inverse_length < depth) {
            depth = face->offset * face->inverse_length;
            nearest = face;
        }
    }
    return nearest;
}

/* The point of A under the surface's point `target`. Several triangles may share the plane that it is in. */
static vec3s witness(const pt_wrap *wrap, const vec3s *on_a, dvec3 target)
{
    blend best = {.squared = DBL_MAX};
    vec3s result = on_a[0];
    for (const pt_wrap_face *face = wrap->faces; face < wrap->faces + wrap->slot_count; ++face) {
        const double before = best.squared, height = face->born ? pt_wrap_height(face, target) : 0;
        if (face->born && height * height < before) {
            corner corners[3];
            for (int k = 0; k < 3; ++k) {
                corners[k] = (corner){d3_sub(wrap->points[face->corners[k]], target), on_a[face->corners[k]]};
            }
            try_triangle(corners, 0, 1, 2, &best);
            result = best.squared < before ? blend_on_a(corners, 3, best.weights) : result;
        }
    }
    return result;
}

/* Pushes the face nearest the origin outward until it is on the surface of B - A. */
static pt_nearest penetration(const pt_shape_pair *pair, const simplex *s, double tolerance)
{
    pt_wrap wrap;
    vec3s on_a[PT_MAX_HULL_VERTICES];
    for (int i = 0; i < 4; ++i) {
        wrap.points[i] = s->corners[i].point;
        on_a[i] = s->corners[i].on_a;
    }
    pt_wrap_begin(&wrap);
    dvec3 normal = {0, 1, 0};
    double gap = -DBL_MAX;
    for (;;) {
        const pt_wrap_face *face = face_nearest_origin(&wrap);
        const dvec3 inward = d3_scale(face->area, -face->inverse_length);
        const corner next = lowest_corner(pair, inward);
        if (d3_dot(inward, next.point) > gap && d3_dot(inward, inward) > 0.5) {
            gap = d3_dot(inward, next.point);
            normal = inward;
        }
        if (gap + face->offset * face->inverse_length > -tolerance || !pt_wrap_add(&wrap, next.point)) {
            return nearest_from(witness(&wrap, on_a, d3_scale(normal, gap)), normal, gap);
        }
        on_a[wrap.point_count - 1] = next.on_a;
    }
}

pt_nearest pt_core_distance(const pt_shape_pair *pair)
{
    const double tolerance = PRECISION * pt_pair_size(pair);
    const vec3s apart = glms_vec3_sub(pt_frame_point(&pair->frame, pt_shape_center(pair->b)), pt_shape_center(pair->a));
    simplex s = {1, {lowest_corner(pair, d3_from(pt_unit_or(apart, pt_vec3(0, 1, 0))))}};
    blend nearest = {s.corners[0].point, d3_dot(s.corners[0].point, s.corners[0].point), {1}};
    for (int i = 0; nearest.squared > tolerance * tolerance; ++i) {
        const double distance = sqrt(nearest.squared);
        const dvec3 normal = d3_scale(nearest.point, 1 / distance);
        const corner next = lowest_corner(pair, normal);
        if (distance - d3_dot(normal, next.point) <= tolerance || i == MAX_ITERATIONS || !improve(&s, &nearest, next)) {
            return nearest_from(blend_on_a(s.corners, s.count, nearest.weights), normal, distance);
        }
    }
    const vec3s touching = blend_on_a(s.corners, s.count, nearest.weights);
    dvec3 across = {0};
    return inflate(pair, &s, tolerance, &across) ? penetration(pair, &s, 25 * tolerance)
                                                 : nearest_from(touching, across, 0);
}
