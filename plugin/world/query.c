#include "world/query.h"

#include "base/spin.h"
#include "geometry/cast.h"
#include "geometry/distance.h"
#include "geometry/surface.h"

#define SEARCH_OVER (-1.0F)
/* A search goes this far past its best hit. So it sees every tie, and the shape of a tree, which a portable
 * snapshot does not keep, decides none. */
#define TIE_FACTOR 1.0001F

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

static pt_probe probe_of(const pt_placed *asker, vec3s travel, bool moving)
{
    if (!asker->shape) {
        return (pt_probe){asker->pose.position, PT_VEC3_ZERO, travel, moving, 0};
    }
    const float stops_short = moving ? PT_CAST_TOLERANCE * pt_shape_inner_radius(asker->shape) : 0;
    return pt_probe_of(pt_bounds_grow(pt_shape_bounds(asker->shape, &asker->pose), stops_short), travel, moving);
}

static void search_around(const pt_query *query, question *ask, const pt_placed *asker, float limit, pt_hits *hits)
{
    const pt_probe probe = probe_of(asker, PT_VEC3_ZERO, false);
    search s = {.query = query, .ask = ask, .probe = &probe, .asker = asker, .hits = hits};
    for (int tree = 0; tree < PT_TREE_COUNT; ++tree) {
        if (admits_tree(query, tree)) {
            limit = pt_tree_search(&query->world->collision.trees[tree], &probe, limit, visit_body, &s);
        }
    }
}

static float ask_distance(search *s, const pt_placed *target, float limit)
{
    pt_answer answer;
    if (!pt_ask_distance(s->asker, target, limit, &answer)) {
        return limit;
    }
    offer(s, &answer);
    return s->query->nearest ? pt_min(pt_max(answer.separation, 0) * TIE_FACTOR, pt_max(limit, 0)) : limit;
}

void pt_query_distances(const pt_query *query, const pt_placed *asker, float limit, pt_hits *hits)
{
    search_around(query, ask_distance, asker, limit, hits);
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
    search_around(query, ask_holds, asker, 0, hits);
}

static float ask_pushes(search *s, const pt_placed *target, float reach)
{
    pt_ask_pushes(s->asker, target, reach, offer, s);
    return reach;
}

void pt_query_pushes(const pt_query *query, const pt_placed *asker, float reach, pt_hits *hits)
{
    search_around(query, ask_pushes, asker, reach, hits);
}

static float offer_impact(search *s, const pt_answer *answer, float limit)
{
    offer(s, answer);
    if (s->query->filter.flags & PT_QUERY_ANY_HIT) {
        return SEARCH_OVER;
    }
    return s->query->nearest ? pt_min(answer->fraction * TIE_FACTOR, limit) : limit;
}

static float ask_path(search *s, const pt_placed *target, float limit)
{
    pt_answer answer;
    return pt_ask_paths(&(pt_path){s->asker, s->probe->travel, limit}, 1, target, s->query->filter.flags, &answer)
               ? offer_impact(s, &answer, limit)
               : limit;
}

/* Follows together all the paths that have come to one body, whose only shape is a surface. */
static void follow_together(search *searches, const pt_bvh_find *finds, uint32_t group, float *limits)
{
    const pt_query *query = searches->query;
    const uint32_t body = finds[__builtin_ctz(group)].item;
    if (!admits_body(query, body) || !admits_shape(query, body, 0)) {
        return;
    }
    const pt_part *part = &query->world->bodies.colliders.items[body].only_part;
    const pt_placed target = {&part->shape, pt_transform_mul(pt_body_pose(&query->world->bodies, body), part->pose)};
    pt_path paths[PT_BVH_BATCH];
    pt_answer answers[PT_BVH_BATCH];
    uint32_t which[PT_BVH_BATCH], count = 0;
    for (; group; group &= group - 1, ++count) {
        const uint32_t i = which[count] = finds[__builtin_ctz(group)].probe;
        paths[count] = (pt_path){searches[i].asker, searches[i].probe->travel, limits[i]};
    }
    for (uint32_t bits = pt_ask_paths(paths, count, &target, query->filter.flags, answers); bits; bits &= bits - 1) {
        const uint32_t i = which[__builtin_ctz(bits)];
        searches[i].body = body;
        searches[i].shape = 0;
        limits[i] = offer_impact(&searches[i], &answers[__builtin_ctz(bits)], limits[i]);
    }
}

static void visit_finds(void *user, const pt_bvh_find *finds, uint32_t count, float *limits)
{
    search *searches = user;
    const pt_bodies *bodies = &searches->query->world->bodies;
    uint32_t surfaces = 0;
    for (uint32_t i = 0; i < count; ++i) {
        const pt_collider *collider = &bodies->colliders.items[finds[i].item];
        __builtin_prefetch(&bodies->motions.items[finds[i].item]);
        __builtin_prefetch(&bodies->records.items[finds[i].item]);
        __builtin_prefetch(&bodies->records.items[finds[i].item].local_center);
        surfaces |= (uint32_t)pt_is_surface(&collider->only_part.shape) << i;
    }
    for (uint32_t others = ~surfaces & (uint32_t)((1ULL << count) - 1); others; others &= others - 1) {
        const pt_bvh_find find = finds[__builtin_ctz(others)];
        limits[find.probe] = visit_body(&searches[find.probe], find.item, limits[find.probe]);
    }
    while (surfaces) {
        uint32_t group = 0;
        for (uint32_t i = 0; i < count; ++i) {
            group |= (uint32_t)(finds[i].item == finds[__builtin_ctz(surfaces)].item) << i;
        }
        follow_together(searches, finds, group, limits);
        surfaces &= ~group;
    }
}

void pt_query_paths(const pt_query *query, const pt_path *paths, uint32_t count, pt_hits *hits)
{
    search searches[PT_BVH_BATCH];
    pt_probe probes[PT_BVH_BATCH];
    float limits[PT_BVH_BATCH];
    for (uint32_t i = 0; i < count; ++i) {
        probes[i] = probe_of(paths[i].mover, paths[i].travel, true);
        searches[i] =
            (search){.query = query, .ask = ask_path, .probe = &probes[i], .asker = paths[i].mover, .hits = &hits[i]};
        limits[i] = paths[i].limit;
    }
    for (int i = 0; i < PT_TREE_COUNT; ++i) {
        const pt_tree *tree = &query->world->collision.trees[i];
        if (admits_tree(query, i)) {
            pt_bvh_search_many(tree->nodes.items, tree->root, NULL, probes, count, limits, visit_finds, searches);
        }
    }
}

bool pt_query_ray(const pt_query *query, vec3s origin, vec3s travel, pt_hit *hit)
{
    pt_hits hits = {hit, 1, 0};
    pt_query_paths(query, &(pt_path){&(pt_placed){.pose.position = origin}, travel, 1}, 1, &hits);
    return hits.found;
}
