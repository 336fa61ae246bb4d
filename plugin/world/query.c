#include "world/query.h"

#include "base/spin.h"
#include "geometry/cast.h"
#include "geometry/distance.h"
#include "geometry/surface.h"

#define SEARCH_OVER (-1.0F)

void pt_world_ready_queries(pt_world_state *world)
{
    if (world->collision.trees[PT_TREE_GHOSTS].item_count) {
        for (uint32_t spins = 0; atomic_exchange(&world->refreshing, true);) {
            pt_wait_briefly(&spins);
        }
        pt_collision_refresh_ghosts(&world->collision);
        atomic_store(&world->refreshing, false);
    }
}

static bool admits_tree(const pt_query *query, int tree)
{
    const uint32_t only_static = PT_QUERY_IGNORE_KINEMATIC | PT_QUERY_IGNORE_DYNAMIC;
    return query->world->collision.trees[tree].item_count &&
           (tree != PT_TREE_MOVING || (query->filter.flags & only_static) != only_static);
}

static bool admits_body(const pt_query *query, uint32_t body)
{
    const pt_world_state *world = query->world;
    const pt_query_filter *filter = &query->filter;
    const pt_body_settings *settings = &world->bodies.records.items[body].settings;
    if (filter->flags & (PT_QUERY_IGNORE_STATIC << settings->type) ||
        (settings->sensor && !(filter->flags & PT_QUERY_SENSORS)) ||
        (filter->ignored_layers && !(settings->collision_layer & ~filter->ignored_layers))) {
        return false;
    }
    for (uint32_t i = 0; i < filter->ignored_body_count; ++i) {
        if (filter->ignored_bodies[i] == pt_world_handle(world, PT_KIND_BODY, body)) {
            return false;
        }
    }
    return query->asker == PT_NONE ||
           (body != query->asker &&
            settings->collision_layer & world->bodies.records.items[query->asker].settings.collision_mask &&
            !pt_collision_is_forbidden(&world->collision, body, query->asker));
}

static pt_hit hit_on(const pt_query *query, uint32_t body, uint32_t shape)
{
    return (pt_hit){.body = pt_world_handle(query->world, PT_KIND_BODY, body),
                    .user_data = query->world->bodies.records.items[body].settings.user_data,
                    .shape = shape,
                    .own_shape = query->own_shape};
}

static bool admits_shape(const pt_query *query, uint32_t body, uint32_t shape)
{
    if (!query->filter.accept) {
        return true;
    }
    const pt_hit hit = hit_on(query, body, shape);
    return query->filter.accept(query->filter.user, hit.body, hit.user_data, shape);
}

typedef struct search search;
/* Asks about one shape, and gives the limit for the rest of the search. */
typedef float question(search *s, const pt_placed *target, float limit);

struct search {
    const pt_query *query;
    question *ask;
    const pt_probe *probe;
    const pt_placed *asker;
    pt_hits *hits;
    uint32_t body, shape; /* In hand. */
};

static void offer(void *user, const pt_answer *answer)
{
    const search *s = user;
    pt_hit hit = hit_on(s->query, s->body, s->shape);
    hit.sub_shape = answer->triangle;
    hit.fraction = answer->fraction;
    hit.separation = answer->separation;
    pt_vec3_store(hit.point, answer->point);
    pt_vec3_store(hit.normal, answer->normal);
    pt_hits_offer(s->hits, &hit);
}

static float offer_impact(search *s, const pt_answer *answer, float limit)
{
    offer(s, answer);
    return s->query->filter.flags & PT_QUERY_ANY_HIT ? SEARCH_OVER : s->query->nearest ? answer->fraction : limit;
}

static float visit_leaf(void *user, const pt_leaf *leaf, float limit)
{
    search *s = user;
    s->shape = leaf->index;
    return admits_shape(s->query, s->body, s->shape) ? s->ask(s, &(pt_placed){&leaf->part->shape, leaf->pose}, limit)
                                                     : limit;
}

static float visit_body(void *user, uint32_t body, float limit)
{
    search *s = user;
    if (!admits_body(s->query, body)) {
        return limit;
    }
    const pt_bodies *bodies = &s->query->world->bodies;
    const pt_transform pose = pt_body_pose(bodies, body);
    s->body = body;
    return pt_collider_search(&bodies->colliders.items[body], &pose, s->probe, limit, visit_leaf, s);
}

static void search_with_shape(const pt_query *query, question *ask, const pt_placed *asker, const vec3s *travel,
                              float limit, pt_hits *hits)
{
    const pt_probe probe =
        pt_probe_of(pt_shape_bounds(asker->shape, &asker->pose), travel ? *travel : PT_VEC3_ZERO, travel);
    search s = {.query = query, .ask = ask, .probe = &probe, .asker = asker, .hits = hits};
    for (int tree = 0; tree < PT_TREE_COUNT; ++tree) {
        if (admits_tree(query, tree)) {
            limit = pt_tree_search(&query->world->collision.trees[tree], &probe, limit, visit_body, &s);
        }
    }
}

static float ask_cast(search *s, const pt_placed *target, float limit)
{
    pt_answer answer;
    const bool back_faces = s->query->filter.flags & PT_QUERY_BACK_FACES;
    return pt_ask_cast(s->asker, s->probe->travel, target, limit, back_faces, &answer) ? offer_impact(s, &answer, limit)
                                                                                       : limit;
}

void pt_query_cast(const pt_query *query, const pt_placed *mover, vec3s travel, float limit, pt_hits *hits)
{
    search_with_shape(query, ask_cast, mover, &travel, limit, hits);
}

static float ask_distance(search *s, const pt_placed *target, float limit)
{
    pt_answer answer;
    if (!pt_ask_distance(s->asker, target, limit, &answer)) {
        return limit;
    }
    offer(s, &answer);
    return s->query->nearest ? pt_max(answer.separation, 0) : limit;
}

void pt_query_distances(const pt_query *query, const pt_placed *asker, float limit, pt_hits *hits)
{
    search_with_shape(query, ask_distance, asker, NULL, limit, hits);
}

static float ask_holds(search *s, const pt_placed *target, float limit)
{
    pt_answer answer;
    if (!pt_is_surface(target->shape) &&
        pt_shape_contains(target->shape, pt_untransform_point(target->pose, s->asker->pose.position)) &&
        pt_ask_distance(s->asker, target, FLT_MAX, &answer)) {
        offer(s, &answer);
    }
    return limit;
}

void pt_query_holders(const pt_query *query, const pt_placed *asker, pt_hits *hits)
{
    search_with_shape(query, ask_holds, asker, NULL, 0, hits);
}

static float ask_pushes(search *s, const pt_placed *target, float reach)
{
    pt_ask_pushes(s->asker, target, reach, offer, s);
    return reach;
}

void pt_query_pushes(const pt_query *query, const pt_placed *asker, float reach, pt_hits *hits)
{
    search_with_shape(query, ask_pushes, asker, NULL, reach, hits);
}

PT_INLINE pt_probe ray_in(const pt_frame *frame, const pt_probe *ray)
{
    return (pt_probe){pt_frame_unrotate(frame, glms_vec3_sub(ray->center, frame->origin)), PT_VEC3_ZERO,
                      pt_frame_unrotate(frame, ray->travel), true};
}

static float offer_ray_hit(search *s, const pt_frame *frame, const pt_surface_hit *hit, float limit)
{
    const vec3s point = pt_add_scaled(s->probe->center, s->probe->travel, hit->fraction);
    return offer_impact(
        s, &(pt_answer){hit->fraction, 0, point, glms_mat3_mulv(frame->axes, hit->normal), hit->triangle}, limit);
}

static float ask_ray(search *s, const pt_placed *target, float limit)
{
    const pt_frame frame = pt_frame_of(target->pose);
    const pt_probe ray = ray_in(&frame, s->probe);
    const uint32_t flags = s->query->filter.flags;
    pt_surface_hit hit = {.fraction = limit};
    if (pt_is_surface(target->shape)) {
        return pt_surface_rays(pt_surface_of(target->shape), target->shape->scale, &ray, 1, flags & PT_QUERY_BACK_FACES,
                               &hit)
                   ? offer_ray_hit(s, &frame, &hit, limit)
                   : limit;
    }
    pt_impact impact;
    if (!pt_cast_ray(target->shape, ray.center, ray.travel, limit, &impact) ||
        (glms_vec3_norm2(impact.normal) == 0 && !(flags & PT_QUERY_FROM_INSIDE))) {
        return limit;
    }
    return offer_ray_hit(s, &frame, &(pt_surface_hit){impact.fraction, impact.normal, 0}, limit);
}

/* Casts all the rays that have come to one body, whose only shape is a surface, together. */
static void cast_together(search *rays, const pt_bvh_find *finds, uint32_t group, float *limits)
{
    const pt_query *query = rays->query;
    const uint32_t body = finds[__builtin_ctz(group)].item;
    if (!admits_body(query, body) || !admits_shape(query, body, 0)) {
        return;
    }
    const pt_part *part = &query->world->bodies.colliders.items[body].only_part;
    const pt_frame frame = pt_frame_of(pt_transform_mul(pt_body_pose(&query->world->bodies, body), part->pose));
    pt_probe local[PT_BVH_BATCH];
    pt_surface_hit hits[PT_BVH_BATCH];
    uint32_t which[PT_BVH_BATCH], count = 0;
    for (; group; group &= group - 1, ++count) {
        which[count] = finds[__builtin_ctz(group)].probe;
        local[count] = ray_in(&frame, rays[which[count]].probe);
        hits[count].fraction = limits[which[count]];
    }
    uint32_t found = pt_surface_rays(pt_surface_of(&part->shape), part->shape.scale, local, count,
                                     query->filter.flags & PT_QUERY_BACK_FACES, hits);
    for (; found; found &= found - 1) {
        const uint32_t i = (uint32_t)__builtin_ctz(found), ray = which[i];
        rays[ray].body = body;
        rays[ray].shape = 0;
        limits[ray] = offer_ray_hit(&rays[ray], &frame, &hits[i], limits[ray]);
    }
}

static void visit_ray_finds(void *user, const pt_bvh_find *finds, uint32_t count, float *limits)
{
    search *rays = user;
    const pt_bodies *bodies = &rays->query->world->bodies;
    uint32_t surfaces = 0;
    for (uint32_t i = 0; i < count; ++i) {
        const pt_collider *collider = &bodies->colliders.items[finds[i].item];
        __builtin_prefetch(&bodies->motions.items[finds[i].item]);
        __builtin_prefetch(&bodies->records.items[finds[i].item]);
        __builtin_prefetch(&bodies->records.items[finds[i].item].local_center);
        surfaces |= (uint32_t)pt_is_surface(&collider->only_part.shape) << i;
    }
    for (uint32_t others = ~surfaces & ((1U << count) - 1); others; others &= others - 1) {
        const pt_bvh_find find = finds[__builtin_ctz(others)];
        limits[find.probe] = visit_body(&rays[find.probe], find.item, limits[find.probe]);
    }
    while (surfaces) {
        uint32_t group = 0;
        for (uint32_t i = 0; i < count; ++i) {
            group |= (uint32_t)(finds[i].item == finds[__builtin_ctz(surfaces)].item) << i;
        }
        cast_together(rays, finds, group, limits);
        surfaces &= ~group;
    }
}

void pt_query_rays(const pt_query *query, const pt_probe *rays, uint32_t count, pt_hits *hits)
{
    search searches[PT_BVH_BATCH];
    float limits[PT_BVH_BATCH];
    for (uint32_t i = 0; i < count; ++i) {
        searches[i] = (search){.query = query, .ask = ask_ray, .probe = &rays[i], .hits = &hits[i]};
        limits[i] = 1;
    }
    for (int i = 0; i < PT_TREE_COUNT; ++i) {
        const pt_tree *tree = &query->world->collision.trees[i];
        if (admits_tree(query, i)) {
            pt_bvh_search_many(tree->nodes.items, tree->root, rays, count, limits, visit_ray_finds, searches);
        }
    }
}
