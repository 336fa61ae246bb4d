/* The queries of PhysicsDirectSpaceState3D. */
#include "server/objects.h"

/* Shapes this near touch, so that one placed at the end of a cast finds what stopped it. */
#define SLACK 1e-4F

gd_class gd_space_state_class = {
    .name = "PintleDirectSpaceState3D",
    .parent = "PhysicsDirectSpaceState3DExtension",
    .help = "A space's queries, when Pintle is the physics engine.",
    .internal = true,
    .virtuals = gd_space_state_virtuals,
};

typedef PT_LIST(pt_hit) hit_list;

typedef struct query {
    gd_space *space;
    uint32_t mask;
    bool bodies, areas, picking;
    hit_list passed; /* Shapes to leave out. */
    pt_query_filter filter;
} query;

static bool accept(void *user, pt_body handle, uint64_t rid, uint32_t shape)
{
    const query *q = user;
    const gd_body *body = gd_find(rid, GD_KIND_BODY);
    GD_EACH (hit, q->passed) {
        if (hit->body == handle && hit->shape == shape) {
            return false;
        }
    }
    return body->layer & q->mask && (body->area ? q->areas : q->bodies) && (!q->picking || body->pickable) &&
           !gd_PhysicsDirectSpaceState3DExtension_is_body_excluded_from_query(q->space->direct_state->object, rid);
}

static void begin(query *q, gd_space *space, int64_t mask, bool bodies, bool areas)
{
    gd_space_commit(space);
    *q = (query){.space = space, .mask = mask, .bodies = bodies, .areas = areas};
    q->filter = (pt_query_filter){.struct_size = sizeof q->filter,
                                  .flags = areas ? PT_QUERY_SENSORS : 0,
                                  .ignored_layers = ~q->mask,
                                  .accept = accept,
                                  .user = q};
}

static gd_shape_result result_of(const pt_hit *hit)
{
    const gd_body *body = gd_find(hit->user_data, GD_KIND_BODY);
    return (gd_shape_result){hit->user_data, body->instance_id, gd.object_get_instance_from_id(body->instance_id),
                             gd_shape_number(body, hit->shape)};
}

static const gd_placement *placement_of(const pt_hit *hit)
{
    const gd_body *body = gd_find(hit->user_data, GD_KIND_BODY);
    return body->placements.items[gd_shape_number(body, hit->shape)];
}

/* The plugin's normal faces the ray, whichever side of a two-sided surface it hit. */
static bool is_back_face(const pt_hit *hit)
{
    const gd_placement *placement = placement_of(hit);
    const gd_transform placed = gd_compose(&placement->body->transform, &placement->transform);
    const vec3s normal = glms_mat3_mulv(glms_mat3_transpose(gd_matrix(&placed.basis)), gd_vec3(hit->normal));
    const pt_geometry *meshes = placement->shape->geometries[false];
    pt_mesh_data mesh = {.struct_size = sizeof mesh};
    if (placement->shape->type != GD_SHAPE_CONCAVE_POLYGON || gd_is_rigid(placement->body)) {
        return placement->shape->type == GD_SHAPE_HEIGHTMAP && normal.y < 0;
    }
    /* A mirrored mesh has its vertices negated and in the same order, which gives the same product. */
    PT(geometry.get_mesh, meshes[0] ? meshes[0] : meshes[1], &mesh);
    const vec3s *corners = (const vec3s *)mesh.vertices + 3 * (size_t)hit->sub_shape;
    const vec3s back = glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]), glms_vec3_sub(corners[2], corners[0]));
    return glms_vec3_dot(back, normal) > 0;
}

bool gd_space_intersect_ray(gd_space *space, vec3s from, vec3s to, int64_t mask, bool bodies, bool areas,
                            bool from_inside, bool back_faces, bool picking, gd_ray_result *result)
{
    query q;
    begin(&q, space, mask, bodies, areas);
    q.picking = picking;
    q.filter.flags |= from_inside ? PT_QUERY_FROM_INSIDE : 0;
    pt_hit hit;
    for (bool looking = true; looking;) {
        pt_ray ray;
        GD_STORE(ray.origin, from);
        GD_STORE(ray.travel, glms_vec3_sub(to, from));
        if (!PT(query.rays, space->world, &ray, 1, &q.filter, &hit) || !hit.body) {
            return false;
        }
        looking = !back_faces && is_back_face(&hit);
        if (looking) {
            const float past = hit.fraction + SLACK * (1 + glms_vec3_norm(from) / 100) / glms_vec3_distance(from, to);
            if (past >= 1) {
                return false;
            }
            from = gd_add_scaled(from, gd_vec3(ray.travel), past);
        }
    }
    const gd_shape_result found = result_of(&hit);
    const bool has_faces = placement_of(&hit)->shape->type == GD_SHAPE_CONCAVE_POLYGON;
    *result = (gd_ray_result){gd_vec3(hit.point),
                              gd_vec3(hit.normal),
                              found.rid,
                              found.collider_id,
                              found.collider,
                              found.shape,
                              has_faces ? (int32_t)hit.sub_shape : -1};
    return true;
}

static hit_list make_room(int64_t most)
{
    const uint32_t capacity = most > 0 ? most : 0;
    hit_list hits = {malloc(((size_t)capacity + 1) * sizeof(pt_hit)), 0, capacity};
    gd_need_memory(hits.items);
    return hits;
}

static uint32_t kept(const hit_list *hits)
{
    return hits->count < hits->capacity ? hits->count : hits->capacity;
}

static int64_t hand_over(hit_list hits, gd_shape_result *results)
{
    for (uint32_t i = 0; i < kept(&hits); ++i) {
        results[i] = result_of(&hits.items[i]);
    }
    free(hits.items);
    return kept(&hits);
}

int64_t gd_space_intersect_point(gd_space *space, vec3s point, int64_t mask, bool bodies, bool areas,
                                 gd_shape_result *results, int64_t most)
{
    query q;
    begin(&q, space, mask, bodies, areas);
    hit_list hits = make_room(most);
    PT(query.points, space->world, point.raw, 1, &q.filter, hits.items, hits.capacity, &hits.count);
    return hand_over(hits, results);
}

typedef struct probe {
    pt_shape_settings shape;
    pt_cast cast;
    bool solid;
} probe;

static probe probe_of(gd_space *space, gd_rid rid, const gd_transform *transform)
{
    probe p = {.cast.from.rotation = {0, 0, 0, 1}};
    GD_STORE(p.cast.from.position, transform->origin);
    gd_shape *shape = gd_need_shape(rid, "a shape query");
    p.solid = shape && gd_shape_describe(shape, space, &(gd_transform){transform->basis, GD_ZERO}, true, &p.shape);
    return p;
}

static hit_list find_overlaps(const query *q, const probe *p, float margin, int64_t most)
{
    hit_list hits = make_room(most);
    if (p->solid) {
        PT(query.overlaps, q->space->world, &p->shape, &p->cast.from, 1, fmaxf(margin, 0), &q->filter, hits.items,
           hits.capacity, &hits.count);
    }
    return hits;
}

/* As in Godot's own engines, only cast_motion looks at the motion. */
int64_t gd_space_intersect_shape(gd_space *space, gd_rid shape, const gd_transform *transform, vec3s motion,
                                 float margin, int64_t mask, bool bodies, bool areas, gd_shape_result *results,
                                 int64_t most)
{
    (void)motion;
    query q;
    begin(&q, space, mask, bodies, areas);
    const probe p = probe_of(space, shape, transform);
    return hand_over(find_overlaps(&q, &p, margin, most), results);
}

bool gd_space_collide_shape(gd_space *space, gd_rid shape, const gd_transform *transform, vec3s motion, float margin,
                            int64_t mask, bool bodies, bool areas, void *results, int64_t most, int32_t *count)
{
    (void)motion;
    query q;
    begin(&q, space, mask, bodies, areas);
    const probe p = probe_of(space, shape, transform);
    const hit_list hits = find_overlaps(&q, &p, margin, most);
    *count = (int32_t)kept(&hits);
    vec3s *points = results;
    for (const pt_hit *hit = hits.items; hit < hits.items + *count; ++hit) {
        *points++ = gd_add_scaled(gd_vec3(hit->point), gd_vec3(hit->normal), hit->separation - margin);
        *points++ = gd_vec3(hit->point);
    }
    free(hits.items);
    return *count;
}

static gd_shape_rest_info rest_info_of(const pt_hit *hit)
{
    const gd_shape_result found = result_of(hit);
    const vec3s velocity = gd_body_velocity_at(gd_find(found.rid, GD_KIND_BODY), gd_vec3(hit->point));
    return (gd_shape_rest_info){gd_vec3(hit->point), gd_vec3(hit->normal), found.rid,
                                found.collider_id,   found.shape,          velocity};
}

bool gd_space_rest_info(gd_space *space, gd_rid shape, const gd_transform *transform, vec3s motion, float margin,
                        int64_t mask, bool bodies, bool areas, gd_shape_rest_info *info)
{
    (void)motion;
    query q;
    begin(&q, space, mask, bodies, areas);
    const probe p = probe_of(space, shape, transform);
    const hit_list hits = find_overlaps(&q, &p, margin + SLACK, 1);
    if (hits.count) {
        *info = rest_info_of(hits.items);
    }
    free(hits.items);
    return hits.count;
}

static bool is_shape_of_hit(void *user, pt_body handle, uint64_t rid, uint32_t shape)
{
    (void)rid;
    const pt_hit *hit = user;
    return handle == hit->body && shape == hit->shape;
}

static bool starts_in(const gd_space *space, const probe *p, pt_hit *hit)
{
    const pt_query_filter filter = {sizeof filter, PT_QUERY_SENSORS, .accept = is_shape_of_hit, .user = hit};
    pt_hit deepest;
    return PT(query.closest, space->world, &p->shape, &p->cast.from, 1, 0, &filter, &deepest) &&
           deepest.separation < -SLACK;
}

/* Godot's casts pass through whatever the shape starts in. */
bool gd_space_cast_motion(gd_space *space, gd_rid shape, const gd_transform *transform, vec3s motion, float margin,
                          int64_t mask, bool bodies, bool areas, float *safe, float *unsafe, gd_shape_rest_info *info)
{
    query q;
    begin(&q, space, mask, bodies, areas);
    probe p = probe_of(space, shape, transform);
    GD_STORE(p.cast.travel, motion);
    *safe = *unsafe = 1;
    pt_hit hit = {0};
    while (p.solid && PT(query.casts, space->world, &p.shape, &p.cast, 1, &q.filter, &hit) && hit.body &&
           hit.fraction == 0 && starts_in(space, &p, &hit)) {
        GD_APPEND(q.passed, hit);
    }
    if (hit.body) {
        const float closing = fmaxf(-glms_vec3_dot(gd_vec3(hit.normal), motion), 0.1F * glms_vec3_norm(motion));
        *safe = glm_clamp_zo(hit.fraction - (margin + 2 * SLACK) / closing);
        *unsafe = glm_clamp_zo(hit.fraction + (2 * SLACK - margin) / closing);
    }
    if (hit.body && info) {
        *info = rest_info_of(&hit);
    }
    free(q.passed.items);
    return p.solid;
}

static bool is_body(void *user, pt_body handle, uint64_t rid, uint32_t shape)
{
    (void)handle;
    (void)shape;
    return rid == *(const gd_rid *)user;
}

vec3s gd_space_get_closest_point_to_object_volume(gd_space *space, gd_rid rid, vec3s point)
{
    const gd_body *body = gd_find(rid, GD_KIND_BODY);
    const pt_query_filter filter = {sizeof filter, PT_QUERY_SENSORS, .accept = is_body, .user = &rid};
    const pt_pose pose = {{point.x, point.y, point.z}, {0, 0, 0, 1}};
    pt_hit hit = {0};
    gd_space_commit(space);
    PT(query.closest, space->world, NULL, &pose, 1, FLT_MAX, &filter, &hit);
    if (!hit.body) {
        return body ? body->transform.origin : point;
    }
    return hit.separation > 0 ? gd_vec3(hit.point) : point;
}
