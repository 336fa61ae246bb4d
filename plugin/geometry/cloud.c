#include "geometry/cloud.h"

#define INSIDE UINT8_MAX
/* In cells of the grid: anything thinner may be rounding alone. */
#define NOISE 2.0
#define LARGEST_COORDINATE 1e9F
#define SMALLEST_SIZE 1e-6F

/* Points are compared on a grid, where every sign is exact and so the surface always closes. */
typedef struct point_cloud {
    const float *points;
    uint32_t count;
    dvec3 corner;
    double cells_per_unit;
    double rounding; /* What a float may be off by here, in cells. */
} point_cloud;

static dvec3 grid_point(const point_cloud *cloud, uint32_t index)
{
    const dvec3 p =
        d3_scale(d3_sub(d3_from(pt_vec3_load(cloud->points + 3 * index)), cloud->corner), cloud->cells_per_unit);
    return (dvec3){(int32_t)(p.x + 0.5), (int32_t)(p.y + 0.5), (int32_t)(p.z + 0.5)};
}

static pt_result lay_grid(point_cloud *cloud, pt_error *error)
{
    pt_bounds bounds = {glms_vec3_broadcast(FLT_MAX), glms_vec3_broadcast(-FLT_MAX)};
    for (uint32_t i = 0; i < cloud->count; ++i) {
        const vec3s p = pt_vec3_load(cloud->points + 3 * i), size = pt_vec3_abs(p);
        if (!(size.x <= LARGEST_COORDINATE && size.y <= LARGEST_COORDINATE && size.z <= LARGEST_COORDINATE)) {
            return pt_fail(error, PT_ERROR_ARGUMENT, "hull: point %u must be finite and within 1e9 of the origin", i);
        }
        bounds = pt_bounds_union(bounds, (pt_bounds){p, p});
    }
    cloud->corner = d3_from(bounds.lower);
    const dvec3 extent = d3_sub(d3_from(bounds.upper), cloud->corner);
    const double size = fmax(extent.x, fmax(extent.y, extent.z));
    if (size < SMALLEST_SIZE) {
        return pt_fail(error, PT_ERROR_ARGUMENT, "hull: the points are all in one place");
    }
    cloud->cells_per_unit = PT_WRAP_GRID / size;
    cloud->rounding = cloud->cells_per_unit * FLT_EPSILON *
                      glms_vec3_max(glms_vec3_maxv(pt_vec3_abs(bounds.lower), pt_vec3_abs(bounds.upper)));
    return PT_OK;
}

/* The squared distance from the point, line or plane that the first `known` points span. */
static double squared_distance(const dvec3 *span, uint32_t known, dvec3 point)
{
    const dvec3 offset = d3_sub(point, span[0]);
    if (known <= 1) {
        return d3_dot(offset, offset);
    }
    if (known == 2) {
        const dvec3 line = d3_sub(span[1], span[0]), across = d3_cross(line, offset);
        return d3_dot(across, across) / d3_dot(line, line);
    }
    const dvec3 area = d3_area(span[0], span[1], span[2]);
    return d3_dot(area, offset) * d3_dot(area, offset) / d3_dot(area, area);
}

/* Starts with a large tetrahedron, whose height tells how thick the cloud is. */
static pt_result begin_wrap(const point_cloud *cloud, pt_wrapped_cloud *result, pt_error *error)
{
    dvec3 *span = result->wrap.points;
    span[0] = grid_point(cloud, 0);
    double furthest = 0;
    for (uint32_t known = 0; known < 4; ++known) {
        furthest = -1;
        for (uint32_t i = 0; i < cloud->count; ++i) {
            const double squared = squared_distance(span, known, grid_point(cloud, i));
            if (squared > furthest) {
                furthest = squared;
                result->sources[known] = i;
            }
        }
        if (known >= 2 && sqrt(furthest) < 2 * (NOISE + cloud->rounding)) {
            return pt_fail(error, PT_ERROR_ARGUMENT, "hull: the points lie %s, so they enclose no volume",
                           known == 2 ? "on one line" : "in one plane");
        }
        span[known] = grid_point(cloud, result->sources[known]);
    }
    pt_wrap_begin(&result->wrap);
    const double thickness = sqrt(furthest);
    const double tolerance = fmin(5e-4 * PT_WRAP_GRID, 0.005 * thickness) + NOISE + cloud->rounding;
    result->tolerance = fmin(tolerance, 0.2 * thickness) / cloud->cells_per_unit;
    return PT_OK;
}

/* Moves each point whose face has just gone to the new face that it stands highest above. Gives the
 * point that stands highest of all, or PT_NONE. */
static uint32_t sort_outside(const point_cloud *cloud, const pt_wrap *wrap, uint8_t *outside)
{
    uint8_t fresh[PT_MAX_HULL_FACES];
    uint32_t fresh_count = 0, highest = PT_NONE;
    for (uint32_t slot = 0; slot < wrap->slot_count; ++slot) {
        if (wrap->faces[slot].born == wrap->point_count) {
            fresh[fresh_count++] = (uint8_t)slot;
        }
    }
    double record = NOISE;
    for (uint32_t i = 0; i < cloud->count; ++i) {
        if (outside[i] == INSIDE) {
            continue;
        }
        const dvec3 point = grid_point(cloud, i);
        const pt_wrap_face *face = &wrap->faces[outside[i]];
        double height = 0;
        if (face->born && face->born < wrap->point_count) {
            height = pt_wrap_height(face, point);
        } else {
            outside[i] = INSIDE;
            for (uint32_t k = 0; k < fresh_count; ++k) {
                const double above = pt_wrap_height(&wrap->faces[fresh[k]], point);
                outside[i] = above > height ? fresh[k] : outside[i];
                height = above > height ? above : height;
            }
        }
        highest = height > record ? i : highest;
        record = height > record ? height : record;
    }
    return highest;
}

pt_result pt_wrap_cloud(const float *points, uint32_t count, uint8_t *outside, pt_wrapped_cloud *result,
                        pt_error *error)
{
    point_cloud cloud = {.points = points, .count = count};
    PT_TRY(lay_grid(&cloud, error));
    PT_TRY(begin_wrap(&cloud, result, error));
    memset(outside, 0, count);
    pt_wrap *wrap = &result->wrap;
    for (;;) {
        const uint32_t next = sort_outside(&cloud, wrap, outside);
        if (next == PT_NONE || !pt_wrap_add(wrap, grid_point(&cloud, next))) {
            return PT_OK;
        }
        result->sources[wrap->point_count - 1] = next;
    }
}
