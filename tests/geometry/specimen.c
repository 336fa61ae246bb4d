#include "geometry/specimen.h"

const uint32_t specimen_types[SPECIMEN_TYPES] = {PT_SHAPE_SPHERE, PT_SHAPE_CAPSULE, PT_SHAPE_BOX,     PT_SHAPE_CYLINDER,
                                                 PT_SHAPE_HULL,   PT_SHAPE_PLANE,   PT_SHAPE_TRIANGLE};

vec3s random_vector(uint64_t *seed, float size)
{
    vec3s v;
    for (int k = 0; k < 3; ++k) {
        v.raw[k] = random_between(seed, -size, size);
    }
    return v;
}

static vec3s random_sizes(uint64_t *seed, bool tidy)
{
    vec3s v;
    for (int k = 0; k < 3; ++k) {
        v.raw[k] = tidy ? 0.25F * (float)(1 + random_below(seed, 3)) : random_between(seed, 0.15F, 1);
    }
    return v;
}

static vec3s random_place(uint64_t *seed, float size, bool tidy)
{
    const vec3s v = random_vector(seed, size);
    return tidy ? pt_vec3(roundf(4 * v.x) / 4, roundf(4 * v.y) / 4, roundf(4 * v.z) / 4) : v;
}

static void add_plane_if_outside(specimen *s, dvec3 normal, dvec3 through)
{
    const double offset = d3_dot(normal, through);
    bool outside = true;
    for (uint32_t i = 0; i < s->point_count && outside; ++i) {
        outside = d3_dot(normal, s->points[i]) <= offset + 1e-9;
    }
    if (outside && s->plane_count < PT_COUNT_OF(s->planes)) {
        s->planes[s->plane_count].normal = normal;
        s->planes[s->plane_count++].offset = offset;
    }
}

/* Every plane through three points that has the rest behind it. */
static void find_planes(specimen *s)
{
    const dvec3 *p = s->points;
    for (uint32_t i = 0; i < s->point_count; ++i) {
        for (uint32_t j = i + 1; j < s->point_count; ++j) {
            for (uint32_t k = i + 1; k < s->point_count; ++k) {
                const dvec3 area = d3_area(p[i], p[j], p[k]);
                if (d3_dot(area, area) > 1e-12) {
                    add_plane_if_outside(s, d3_unit(area), p[i]);
                    add_plane_if_outside(s, d3_scale(d3_unit(area), -1), p[i]);
                }
            }
        }
    }
}

static void make_hull(uint64_t *seed, bool tidy, specimen *made)
{
    vec3s points[SPECIMEN_POINTS];
    pt_error error;
    do {
        made->point_count = 5 + random_below(seed, SPECIMEN_POINTS - 4);
        for (uint32_t i = 0; i < made->point_count; ++i) {
            points[i] = random_place(seed, 0.6F, tidy);
        }
    } while (pt_hull_create(&pt_system_allocator, points[0].raw, made->point_count, &made->shape.asset, &error) !=
             PT_OK);
    made->shape.scale = glms_vec3_broadcast(random_below(seed, 2) ? 1 : 1.5F);
    if (random_below(seed, 3) == 0) {
        made->shape.scale = glms_vec3_adds(random_sizes(seed, tidy), 0.5F);
    }
    for (uint32_t i = 0; i < made->point_count; ++i) {
        made->points[i] = d3_from(glms_vec3_mul(points[i], made->shape.scale));
    }
}

static void make_triangle(uint64_t *seed, bool tidy, specimen *made)
{
    dvec3 area, *p = made->points;
    do {
        for (int i = 0; i < 3; ++i) {
            made->triangle.vertices[i] = random_place(seed, 1.2F, tidy);
            made->triangle.vertices[i].y *= tidy ? 0 : 1;
            p[i] = d3_from(made->triangle.vertices[i]);
        }
        area = d3_area(p[0], p[1], p[2]);
    } while (d3_dot(area, area) < 0.01);
    made->point_count = 3;
    made->triangle.two_sided = true;
    made->shape.triangle = &made->triangle;
    for (int i = 0; i < 3; ++i) {
        add_plane_if_outside(made, d3_unit(d3_cross(d3_sub(p[(i + 1) % 3], p[i]), area)), p[i]);
    }
}

void make_specimen(uint64_t *seed, uint32_t type, float spread, specimen *made)
{
    const bool tidy = random_below(seed, 2);
    const vec3s size = random_sizes(seed, tidy);
    made->shape = (pt_shape){.type = type};
    made->point_count = made->plane_count = 0;
    made->pose.position = random_place(seed, spread, tidy);
    random_rotation(seed, made->pose.rotation.raw);
    if (tidy) {
        vec3s turn = random_vector(seed, random_below(seed, 3) ? 0 : 0.01F);
        const uint32_t axis = random_below(seed, 3);
        turn.raw[axis] += PT_PI / 2 * (float)random_below(seed, 3);
        made->pose.rotation = pt_quat_from_vector(turn);
    }
    if (type <= PT_SHAPE_CAPSULE) {
        made->shape.radius = size.x / 2;
        made->shape.half_extents.y = type == PT_SHAPE_CAPSULE ? size.y : 0;
    } else if (type == PT_SHAPE_CYLINDER) {
        made->shape.half_extents = pt_vec3(size.x, size.y, size.x);
    } else if (type == PT_SHAPE_BOX) {
        made->shape.half_extents = size;
        for (uint32_t i = 0; i < 8; ++i) {
            made->points[made->point_count++] =
                (dvec3){i & 1U ? size.x : -size.x, i & 2U ? size.y : -size.y, i & 4U ? size.z : -size.z};
        }
    } else if (type == PT_SHAPE_HULL) {
        make_hull(seed, tidy, made);
    } else if (type == PT_SHAPE_TRIANGLE) {
        make_triangle(seed, tidy, made);
    }
    find_planes(made);
}

void free_specimen(specimen *made)
{
    if (made->shape.type == PT_SHAPE_HULL) {
        pt_asset_release(made->shape.asset);
    }
}

double specimen_reach(const specimen *s, vec3s direction)
{
    const dvec3 d = d3_from(pt_unrotate(s->pose.rotation, direction)), half = d3_from(s->shape.half_extents);
    double reach = s->point_count ? -DBL_MAX : s->shape.radius + half.y * fabs(d.y) + half.x * hypot(d.x, d.z);
    for (uint32_t i = 0; i < s->point_count; ++i) {
        reach = fmax(reach, d3_dot(d, s->points[i]));
    }
    if (s->shape.type == PT_SHAPE_PLANE && (d.y < 0 || hypot(d.x, d.z) > 1e-5)) {
        return HUGE_VAL;
    }
    return reach + d3_dot(d3_from(direction), d3_from(s->pose.position));
}

double specimen_level(const specimen *s, vec3s point)
{
    const dvec3 p = d3_from(pt_untransform_point(s->pose, point)), half = d3_from(s->shape.half_extents);
    if (s->shape.type == PT_SHAPE_PLANE) {
        return p.y;
    }
    if (s->shape.type == PT_SHAPE_CYLINDER) {
        return fmax(hypot(p.x, p.z) - half.x, fabs(p.y) - half.y);
    }
    double level = s->plane_count ? -DBL_MAX : hypot(hypot(p.x, p.z), fmax(fabs(p.y) - half.y, 0)) - s->shape.radius;
    for (uint32_t i = 0; i < s->plane_count; ++i) {
        level = fmax(level, d3_dot(s->planes[i].normal, p) - s->planes[i].offset);
    }
    return level;
}

double specimen_gap(const specimen *a, const specimen *b, vec3s normal)
{
    return -specimen_reach(b, glms_vec3_negate(normal)) - specimen_reach(a, normal);
}

void for_specimen_pairs(uint64_t seed, int rounds, void (*check)(const specimen *a, const specimen *b, uint64_t *seed))
{
    for (int round = 0; round < rounds; ++round) {
        specimen first[SPECIMEN_TYPES], second[SPECIMEN_TYPES];
        for (int i = 0; i < SPECIMEN_TYPES; ++i) {
            make_specimen(&seed, specimen_types[i], 0.2F, &first[i]);
            make_specimen(&seed, specimen_types[i], round % 8 ? 1.2F : 0.2F, &second[i]);
        }
        for (int i = 0; i < SPECIMEN_TYPES * SPECIMEN_TYPES; ++i) {
            const specimen *a = &first[i / SPECIMEN_TYPES], *b = &second[i % SPECIMEN_TYPES];
            if (a->shape.type != PT_SHAPE_PLANE || b->shape.type != PT_SHAPE_PLANE) {
                check(a, b, &seed);
            }
        }
        for (int i = 0; i < SPECIMEN_TYPES; ++i) {
            free_specimen(&first[i]);
            free_specimen(&second[i]);
        }
    }
}
