/* Turns the triangles around a cloud into a polytope, whose faces each join the triangles of one plane. */
#include "geometry/hull.h"

#include "base/hash.h"
#include "geometry/cloud.h"

#define NO_FACE UINT8_MAX

typedef struct hull_builder {
    pt_wrapped_cloud cloud;
    dvec3 points[PT_MAX_HULL_VERTICES];                          /* The wrap's, as they were given. */
    uint8_t left_of[PT_MAX_HULL_VERTICES][PT_MAX_HULL_VERTICES]; /* The triangle of each edge. */
    uint8_t face_of[PT_MAX_HULL_FACES];                          /* For each triangle. */
    float corners[3 * PT_MAX_HULL_VERTICES];
    pt_polytope_space space;
    uint16_t face_starts[PT_MAX_HULL_FACES + 1];
    uint8_t face_vertices[3 * PT_MAX_HULL_FACES];
    uint8_t outside[];
} hull_builder;

static uint32_t largest_loose_triangle(const hull_builder *builder)
{
    const pt_wrap *wrap = &builder->cloud.wrap;
    uint32_t largest = PT_NONE;
    for (uint32_t i = 0; i < wrap->slot_count; ++i) {
        if (wrap->faces[i].born && builder->face_of[i] == NO_FACE &&
            (largest == PT_NONE || wrap->faces[i].inverse_length < wrap->faces[largest].inverse_length)) {
            largest = i;
        }
    }
    return largest;
}

/* Spreads the next face from a triangle over its neighbours in the same plane, and gives it its plane. */
static void grow_face(hull_builder *builder, uint32_t seed)
{
    const pt_wrap *wrap = &builder->cloud.wrap;
    const dvec3 *points = builder->points;
    const uint8_t *first = wrap->faces[seed].corners, face = (uint8_t)builder->space.polytope.face_count++;
    const dvec3 normal = d3_unit(d3_area(points[first[0]], points[first[1]], points[first[2]]));
    double offset = d3_dot(normal, points[first[0]]);
    uint8_t members[PT_MAX_HULL_FACES] = {(uint8_t)seed};
    builder->face_of[seed] = face;
    for (uint32_t next = 0, count = 1; next < count; ++next) {
        const uint8_t *corners = wrap->faces[members[next]].corners;
        for (int k = 0; k < 3; ++k) {
            const uint8_t tail = corners[k], head = corners[(k + 1) % 3], beside = builder->left_of[head][tail];
            const uint8_t *others = wrap->faces[beside].corners;
            const dvec3 apex = points[others[0] ^ others[1] ^ others[2] ^ tail ^ head];
            if (builder->face_of[beside] == NO_FACE && d3_dot(wrap->faces[beside].area, normal) > 0 &&
                fabs(d3_dot(normal, apex) - offset) <= builder->cloud.tolerance) {
                builder->face_of[beside] = face;
                members[count++] = beside;
            }
        }
    }
    for (uint32_t i = 0; i < wrap->point_count; ++i) {
        offset = fmax(offset, d3_dot(normal, points[i]));
    }
    builder->space.planes[face] = (wfloat){(float)normal.x, (float)normal.y, (float)normal.z, (float)offset};
}

/* Finds the faces' planes, and the edges between faces. */
static void join_triangles(hull_builder *builder, const float *points)
{
    const pt_wrap *wrap = &builder->cloud.wrap;
    pt_polytope *polytope = &builder->space.polytope;
    *polytope = (pt_polytope){.vertex_count = wrap->point_count};
    for (uint32_t i = 0; i < wrap->point_count; ++i) {
        const float *point = points + 3 * builder->cloud.sources[i];
        builder->points[i] = d3_from(pt_vec3_load(point));
        builder->space.vertices[i] = (wfloat){point[0], point[1], point[2], 0};
    }
    for (uint32_t i = 0; i < wrap->slot_count; ++i) {
        builder->face_of[i] = NO_FACE;
        for (int k = 0; k < 3 && wrap->faces[i].born; ++k) {
            builder->left_of[wrap->faces[i].corners[k]][wrap->faces[i].corners[(k + 1) % 3]] = (uint8_t)i;
        }
    }
    for (uint32_t seed = largest_loose_triangle(builder); seed != PT_NONE; seed = largest_loose_triangle(builder)) {
        grow_face(builder, seed);
    }
    for (uint32_t i = 0; i < wrap->slot_count; ++i) {
        for (int k = 0; k < 3 && wrap->faces[i].born; ++k) {
            const uint8_t tail = wrap->faces[i].corners[k], head = wrap->faces[i].corners[(k + 1) % 3];
            const uint8_t left = builder->face_of[i], right = builder->face_of[builder->left_of[head][tail]];
            if (left < right) {
                builder->space.edges[polytope->edge_count++] = (pt_edge){tail, head, left, right, 0};
            }
        }
    }
}

/* Collects the vertices at which three faces meet, in the order in which they were given. */
static uint32_t keep_corners(hull_builder *builder)
{
    const pt_polytope *polytope = &builder->space.polytope;
    uint8_t edges_at[PT_MAX_HULL_VERTICES] = {0};
    for (uint32_t i = 0; i < polytope->edge_count; ++i) {
        ++edges_at[builder->space.edges[i].tail];
        ++edges_at[builder->space.edges[i].head];
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < polytope->vertex_count; ++i) {
        uint32_t place = 0;
        for (uint32_t k = 0; k < polytope->vertex_count; ++k) {
            place += edges_at[k] >= 3 && builder->cloud.sources[k] < builder->cloud.sources[i];
        }
        if (edges_at[i] >= 3) {
            pt_vec3_store(builder->corners + 3 * place, d3_round(builder->points[i]));
            ++count;
        }
    }
    return count;
}

/* Orders vertices by their angle about a face's normal, without trigonometry. */
static double bearing(dvec3 offset, dvec3 u, dvec3 v)
{
    const double x = d3_dot(offset, u), y = d3_dot(offset, v), part = x / (fabs(x) + fabs(y) + DBL_MIN);
    return y >= 0 ? 1 - part : 3 + part;
}

/* Drops the vertices at which the outline turns inward; joining within a tolerance can leave such dents. */
static uint32_t remove_dents(const dvec3 *points, dvec3 normal, uint8_t *loop, uint32_t count)
{
    for (uint32_t i = 0, passed = 0; passed < count && count > 3; i %= count) {
        const dvec3 before = points[loop[(i + count - 1) % count]], after = points[loop[(i + 1) % count]];
        if (d3_dot(d3_area(before, points[loop[i]], after), normal) > 0) {
            ++passed;
            ++i;
        } else {
            memmove(loop + i, loop + i + 1, --count - i);
            passed = 0;
        }
    }
    return count;
}

static uint32_t outline_face(hull_builder *builder, uint32_t face, uint8_t *loop)
{
    const pt_wrap *wrap = &builder->cloud.wrap;
    bool seen[PT_MAX_HULL_VERTICES] = {false};
    uint32_t count = 0;
    dvec3 sum = {0};
    for (uint32_t i = 0; i < wrap->slot_count; ++i) {
        for (int k = 0; k < 3 && builder->face_of[i] == face; ++k) {
            const uint8_t vertex = wrap->faces[i].corners[k];
            if (!seen[vertex]) {
                seen[vertex] = true;
                loop[count++] = vertex;
                sum = d3_add_scaled(sum, builder->points[vertex], 1);
            }
        }
    }
    const wfloat plane = builder->space.planes[face];
    const dvec3 normal = d3_from(pt_row_vector(plane)), middle = d3_scale(sum, 1.0 / count);
    const dvec3 u = d3_from(pt_perpendicular(pt_row_vector(plane))), v = d3_cross(normal, u);
    double bearings[PT_MAX_HULL_VERTICES];
    for (uint32_t i = 0; i < count; ++i) {
        const uint8_t vertex = loop[i];
        const double angle = bearing(d3_sub(builder->points[vertex], middle), u, v);
        const float below = (float)(plane[3] - d3_dot(normal, builder->points[vertex]));
        builder->space.polytope.slack = pt_max(builder->space.polytope.slack, below);
        uint32_t place = i;
        for (; place > 0 && bearings[place - 1] > angle; --place) {
            bearings[place] = bearings[place - 1];
            loop[place] = loop[place - 1];
        }
        bearings[place] = angle;
        loop[place] = vertex;
    }
    return remove_dents(builder->points, normal, loop, count);
}

/* Adds `weight` times the outer product of a vector with itself. */
static void add_outer_product(dvec3 columns[3], dvec3 v, double weight)
{
    columns[0] = d3_add_scaled(columns[0], v, weight * v.x);
    columns[1] = d3_add_scaled(columns[1], v, weight * v.y);
    columns[2] = d3_add_scaled(columns[2], v, weight * v.z);
}

/* Sums the tetrahedra between the first vertex and each triangle. */
static void measure_volume(const hull_builder *builder, pt_hull *hull)
{
    const pt_wrap *wrap = &builder->cloud.wrap;
    double volume = 0;
    dvec3 center = {0}, moments[3] = {{0}};
    for (uint32_t i = 0; i < wrap->slot_count; ++i) {
        if (!wrap->faces[i].born) {
            continue;
        }
        dvec3 v[3], sum = {0};
        for (int k = 0; k < 3; ++k) {
            v[k] = d3_sub(builder->points[wrap->faces[i].corners[k]], builder->points[0]);
            sum = d3_add_scaled(sum, v[k], 1);
        }
        const double part = d3_dot(v[0], d3_cross(v[1], v[2])) / 6;
        volume += part;
        center = d3_add_scaled(center, sum, part / 4);
        add_outer_product(moments, sum, part / 20);
        for (int k = 0; k < 3; ++k) {
            add_outer_product(moments, v[k], part / 20);
        }
    }
    center = d3_scale(center, 1 / volume);
    add_outer_product(moments, center, -volume);
    hull->volume = (float)volume;
    hull->polytope.center = d3_round(d3_add_scaled(builder->points[0], center, 1));
    for (int k = 0; k < 3; ++k) {
        hull->covariance.col[k] = d3_round(d3_scale(moments[k], 1 / volume));
    }
}

/* With a hull, copies an array to the end of its block; without, only counts the bytes. */
static const void *pack(pt_hull *hull, size_t *size, const void *items, size_t bytes)
{
    const size_t offset = pt_round_up(*size, sizeof(wfloat));
    *size = offset + bytes;
    return hull ? memcpy(pt_asset_at(hull, offset), items, bytes) : items;
}

static size_t pack_arrays(pt_hull *hull, pt_polytope *p, const float **corners)
{
    size_t size = sizeof *hull;
    p->vertex_blocks = pack(hull, &size, p->vertex_blocks, pt_block_count(p->vertex_count) * sizeof(pt_block));
    p->plane_blocks = pack(hull, &size, p->plane_blocks, pt_block_count(p->face_count) * sizeof(pt_block));
    p->vertices = pack(hull, &size, p->vertices, p->vertex_count * sizeof *p->vertices);
    p->planes = pack(hull, &size, p->planes, p->face_count * sizeof *p->planes);
    p->edges = pack(hull, &size, p->edges, p->edge_count * sizeof *p->edges);
    p->face_vertices = pack(hull, &size, p->face_vertices, p->face_starts[p->face_count]);
    p->face_starts = pack(hull, &size, p->face_starts, (p->face_count + 1) * sizeof *p->face_starts);
    *corners = pack(hull, &size, *corners, 3 * p->vertex_count * sizeof **corners);
    return size;
}

static pt_hull *publish(hull_builder *builder, const pt_allocator *allocator)
{
    pt_polytope *polytope = &builder->space.polytope;
    uint16_t *starts = builder->face_starts;
    starts[0] = 0;
    for (uint32_t face = 0; face < polytope->face_count; ++face) {
        starts[face + 1] =
            (uint16_t)(starts[face] + outline_face(builder, face, builder->face_vertices + starts[face]));
    }
    polytope->face_starts = starts;
    polytope->face_vertices = builder->face_vertices;
    pt_hull measured;
    measure_volume(builder, &measured);
    polytope->center = measured.polytope.center;
    pt_polytope_set_edges(&builder->space, builder->space.edges);
    pt_polytope_finish(&builder->space);
    const float *corners = builder->corners;
    pt_hull *hull = pt_asset_create(allocator, PT_SHAPE_HULL, pack_arrays(NULL, polytope, &corners));
    if (hull) {
        pack_arrays(hull, polytope, &corners);
        hull->polytope = *polytope;
        hull->points = corners;
        hull->asset.fingerprint = pt_hash_words(0, corners, 3 * sizeof *corners * polytope->vertex_count);
        hull->volume = measured.volume;
        hull->covariance = measured.covariance;
    }
    return hull;
}

/* Starts again from the corners until nothing else is left, so that they alone determine the hull. */
static pt_result build(hull_builder *builder, const float *points, uint32_t count, pt_error *error)
{
    for (;;) {
        PT_TRY(pt_wrap_cloud(points, count, builder->outside, &builder->cloud, error));
        join_triangles(builder, points);
        const uint32_t corner_count = keep_corners(builder);
        if (corner_count == count) {
            return PT_OK;
        }
        if (corner_count < 4) {
            return pt_fail(error, PT_ERROR_ARGUMENT, "hull: the points lie too nearly in one plane");
        }
        points = builder->corners;
        count = corner_count;
    }
}

pt_result pt_hull_create(const pt_allocator *allocator, const float *points, uint32_t count, const pt_asset **hull,
                         pt_error *error)
{
    if (!points || count < 4) {
        return pt_fail(error, PT_ERROR_ARGUMENT, "hull: needs at least 4 points, not %u", points ? count : 0);
    }
    if (count > PT_MAX_HULL_POINTS) {
        return pt_fail(error, PT_ERROR_LIMIT, "hull: %u points are more than the limit of %u", count,
                       PT_MAX_HULL_POINTS);
    }
    hull_builder *builder = pt_allocate(allocator, sizeof *builder + count);
    if (!builder) {
        return pt_fail_memory(error);
    }
    pt_result result = build(builder, points, count, error);
    const pt_hull *built = result == PT_OK ? publish(builder, allocator) : NULL;
    if (built) {
        *hull = &built->asset;
    } else if (result == PT_OK) {
        result = pt_fail_memory(error);
    }
    pt_release(allocator, builder, sizeof *builder + count);
    return result;
}
