#include "bodies/settings.h"
#include "entry/parts.h"
#include "geometry/surface.h"
#include "world/character.h"

enum { ALL_FLAGS = 2 * PT_QUERY_SENSORS - 1 };

typedef struct batch batch;

/* Questions of one kind, checked. */
struct batch {
    pt_world_state *world;
    pt_query query;
    /* Answers up to PT_BVH_BATCH of the questions. */
    void (*ask)(const batch *b, uint32_t first, uint32_t count, pt_hits *hits);
    const void *questions;
    uint32_t count;
    pt_part part; /* Zeroed, with its rotation set, it is a point. */
    float limit;
    pt_hit *hits;
    uint32_t capacity, *found;
};

static pt_result import_filter(pt_call *call, const pt_query_filter *filter, pt_query *query)
{
    if (filter) {
        PT_TRY(pt_struct_import("filter", filter, &query->filter, sizeof query->filter, &call->error));
    }
    if (query->filter.flags & ~ALL_FLAGS) {
        return pt_fail(&call->error, PT_ERROR_ARGUMENT, "filter.flags is %#x; it must be made of PT_QUERY_ values",
                       query->filter.flags);
    }
    if (query->filter.ignored_body_count && !query->filter.ignored_bodies) {
        return pt_fail(&call->error, PT_ERROR_ARGUMENT, "filter.ignored_bodies is null");
    }
    return PT_OK;
}

/* Without `found`, the batch wants the one nearest hit of each question. */
static pt_result begin_batch(pt_call *call, pt_world handle, const pt_query_filter *filter, batch *b)
{
    PT_TRY(pt_find_world(call, handle, &b->world));
    if (b->count && (!b->questions || (b->capacity && !b->hits))) {
        return pt_fail(&call->error, PT_ERROR_ARGUMENT, "%s is null", b->questions ? "hits" : "the array of questions");
    }
    b->query = (pt_query){.world = b->world, .asker = PT_NONE, .nearest = !b->found};
    b->part.pose.rotation = PT_QUAT_IDENTITY;
    return import_filter(call, filter, &b->query);
}

static pt_result import_shape(pt_call *call, const pt_shape_settings *shape, batch *b)
{
    pt_part_list list;
    PT_TRY(pt_import_parts(call, b->world, PT_BODY_STATIC, shape, 1, &list));
    b->part = list.items[0];
    pt_release_parts(call, &list);
    return pt_is_surface(&b->part.shape) || b->part.shape.type == PT_SHAPE_PLANE
               ? pt_fail(&call->error, PT_ERROR_ARGUMENT, "a query's shape cannot be a plane, mesh or height field")
               : PT_OK;
}

static pt_result check_vector(pt_call *call, const char *name, const float *v)
{
    const float limit = PT_MAX_DISTANCE;
    const bool fine = (fabsf(v[0]) <= limit) + (fabsf(v[1]) <= limit) + (fabsf(v[2]) <= limit) == 3;
    return fine ? PT_OK : pt_check_numbers(call, name, v, 3, limit);
}

static pt_result check_pose(pt_call *call, const pt_pose *pose)
{
    pt_transform checked;
    return pt_import_pose(call, pose, &checked);
}

static pt_result check_cast(pt_call *call, const pt_cast *cast)
{
    PT_TRY(check_pose(call, &cast->from));
    return check_vector(call, "travel", cast->travel);
}

/* The rotation may be of any size that the check lets through. */
static pt_transform transform_of(const pt_pose *pose)
{
    return (pt_transform){pt_vec3_load(pose->position), pt_quat_normalize(pt_quat_load(pose->rotation))};
}

static pt_placed place(const batch *b, const pt_pose *pose)
{
    return (pt_placed){&b->part.shape, pt_transform_mul(transform_of(pose), b->part.pose)};
}

static void ask_rays(const batch *b, uint32_t first, uint32_t count, pt_hits *hits)
{
    const pt_ray *rays = (const pt_ray *)b->questions + first;
    pt_placed origins[PT_BVH_BATCH];
    pt_path paths[PT_BVH_BATCH];
    for (uint32_t i = 0; i < count; ++i) {
        origins[i] = (pt_placed){.pose.position = pt_vec3_load(rays[i].origin)};
        paths[i] = (pt_path){&origins[i], pt_vec3_load(rays[i].travel), 1};
    }
    pt_query_paths(&b->query, paths, count, hits);
}

static void ask_casts(const batch *b, uint32_t first, uint32_t count, pt_hits *hits)
{
    const pt_cast *casts = (const pt_cast *)b->questions + first;
    pt_placed movers[PT_BVH_BATCH];
    pt_path paths[PT_BVH_BATCH];
    for (uint32_t i = 0; i < count; ++i) {
        movers[i] = place(b, &casts[i].from);
        paths[i] = (pt_path){&movers[i], pt_vec3_load(casts[i].travel), 1};
    }
    pt_query_paths(&b->query, paths, count, hits);
}

static void ask_distances(const batch *b, uint32_t first, uint32_t count, pt_hits *hits)
{
    for (uint32_t i = 0; i < count; ++i) {
        const pt_placed asker = place(b, (const pt_pose *)b->questions + first + i);
        pt_query_distances(&b->query, &asker, b->limit, &hits[i]);
    }
}

static void ask_holders(const batch *b, uint32_t first, uint32_t count, pt_hits *hits)
{
    for (uint32_t i = 0; i < count; ++i) {
        const vec3s point = pt_vec3_load((const float *)b->questions + 3 * (size_t)(first + i));
        pt_query_holders(&b->query, &(pt_placed){&b->part.shape, {point, PT_QUAT_IDENTITY}}, &hits[i]);
    }
}

static void answer_batch(pt_team *team, void *data)
{
    (void)team;
    const batch *b = data;
    pt_world_ready_queries(b->world);
    for (uint32_t first = 0, count = 0; first < b->count; first += count) {
        pt_hits hits[PT_BVH_BATCH];
        count = pt_min_u32(b->count - first, PT_BVH_BATCH);
        for (uint32_t i = 0; i < count; ++i) {
            hits[i] = (pt_hits){b->capacity ? b->hits + (size_t)(first + i) * b->capacity : NULL, b->capacity, 0};
        }
        b->ask(b, first, count, hits);
        for (uint32_t i = 0; i < count; ++i) {
            if (b->found) {
                pt_hits_sort(&hits[i]);
                b->found[first + i] = hits[i].found;
            } else if (!hits[i].found) {
                b->hits[first + i] = (pt_hit){.fraction = 1};
            }
        }
    }
}

/* In the plugin's floating-point mode, on this thread. */
static pt_result run(batch *b)
{
    pt_team_run(b->world->runtime, false, answer_batch, b);
    return PT_OK;
}

static pt_result run_rays(pt_call *call, pt_world world, const pt_query_filter *filter, batch *b)
{
    PT_TRY(begin_batch(call, world, filter, b));
    b->ask = ask_rays;
    const pt_ray *rays = b->questions;
    for (uint32_t i = 0; i < b->count; ++i) {
        PT_TRY_AT("rays", i, check_vector(call, "origin", rays[i].origin));
        PT_TRY_AT("rays", i, check_vector(call, "travel", rays[i].travel));
    }
    return run(b);
}

static pt_result cast_rays(pt_context *context, pt_world world, const pt_ray *rays, uint32_t count,
                           const pt_query_filter *filter, pt_hit *hits)
{
    PT_CALL(context);
    return run_rays(call, world, filter, &(batch){.questions = rays, .count = count, .hits = hits, .capacity = 1});
}

static pt_result cast_rays_through(pt_context *context, pt_world world, const pt_ray *rays, uint32_t count,
                                   const pt_query_filter *filter, pt_hit *hits, uint32_t capacity, uint32_t *found)
{
    PT_CALL(context);
    PT_NEED(found);
    return run_rays(call, world, filter,
                    &(batch){.questions = rays, .count = count, .hits = hits, .capacity = capacity, .found = found});
}

static pt_result cast_shapes(pt_context *context, pt_world world, const pt_shape_settings *shape, const pt_cast *casts,
                             uint32_t count, const pt_query_filter *filter, pt_hit *hits)
{
    PT_CALL(context);
    batch b = {.ask = ask_casts, .questions = casts, .count = count, .hits = hits, .capacity = 1};
    PT_TRY(begin_batch(call, world, filter, &b));
    PT_NEED(shape);
    PT_TRY(import_shape(call, shape, &b));
    for (uint32_t i = 0; i < count; ++i) {
        PT_TRY_AT("casts", i, check_cast(call, &casts[i]));
    }
    return run(&b);
}

static pt_result run_distances(pt_call *call, pt_world world, const pt_shape_settings *shape,
                               const pt_query_filter *filter, const char *limit_name, batch *b)
{
    PT_TRY(begin_batch(call, world, filter, b));
    if (shape) {
        PT_TRY(import_shape(call, shape, b));
    }
    if (!(b->limit >= 0)) {
        return pt_fail(&call->error, PT_ERROR_ARGUMENT, "%s is %g; it must be at least 0", limit_name, b->limit);
    }
    b->limit = pt_min(b->limit, PT_HUGE);
    for (uint32_t i = 0; i < b->count; ++i) {
        PT_TRY_AT("poses", i, check_pose(call, (const pt_pose *)b->questions + i));
    }
    b->ask = ask_distances;
    return run(b);
}

static pt_result find_closest(pt_context *context, pt_world world, const pt_shape_settings *shape, const pt_pose *poses,
                              uint32_t count, float max_distance, const pt_query_filter *filter, pt_hit *hits)
{
    PT_CALL(context);
    batch b = {.questions = poses, .count = count, .limit = max_distance, .hits = hits, .capacity = 1};
    return run_distances(call, world, shape, filter, "max_distance", &b);
}

static pt_result find_overlaps(pt_context *context, pt_world world, const pt_shape_settings *shape,
                               const pt_pose *poses, uint32_t count, float margin, const pt_query_filter *filter,
                               pt_hit *hits, uint32_t capacity, uint32_t *found)
{
    PT_CALL(context);
    PT_NEED(found);
    batch b = {.questions = poses, .count = count, .limit = margin, .hits = hits, .capacity = capacity, .found = found};
    return run_distances(call, world, shape, filter, "margin", &b);
}

static pt_result find_holders(pt_context *context, pt_world world, const float *points, uint32_t count,
                              const pt_query_filter *filter, pt_hit *hits, uint32_t capacity, uint32_t *found)
{
    PT_CALL(context);
    PT_NEED(found);
    batch b = {
        .ask = ask_holders, .questions = points, .count = count, .hits = hits, .capacity = capacity, .found = found};
    PT_TRY(begin_batch(call, world, filter, &b));
    for (uint32_t i = 0; i < count; ++i) {
        PT_TRY_AT("points", i, check_vector(call, "a coordinate", points + 3 * (size_t)i));
    }
    return run(&b);
}

static pt_result move_defaults(pt_context *context, pt_world handle, pt_move_settings *settings, uint32_t size)
{
    PT_CALL(context);
    pt_world_state *world = NULL;
    PT_TRY(pt_find_world(call, handle, &world));
    return pt_export_defaults(call, &pt_move_fields, world->settings.units_per_metre, settings, size);
}

typedef struct move_job {
    pt_world_state *world;
    pt_mover *move;
    pt_query query;
    pt_move_settings settings;
    const pt_cast *motion;
    pt_move_result result;
} move_job;

static void answer_move(pt_team *team, void *data)
{
    (void)team;
    move_job *job = data;
    pt_world_ready_queries(job->world);
    job->move(&job->query, &job->settings, transform_of(&job->motion->from), pt_vec3_load(job->motion->travel),
              &job->result);
}

static pt_result run_move(pt_context *context, pt_mover *move, pt_body body, const pt_cast *motion,
                          const pt_move_settings *settings, const pt_query_filter *filter, pt_move_result *result)
{
    PT_CALL(context);
    move_job job = {.move = move, .motion = motion};
    PT_TRY(pt_find_member(call, PT_KIND_BODY, body, &job.world));
    PT_NEED(motion);
    PT_TRY(check_cast(call, motion));
    PT_TRY(pt_struct_check("result", result, sizeof *result, &call->error));
    job.query = (pt_query){.world = job.world, .asker = pt_handle_slot(body)};
    PT_TRY(import_filter(call, filter, &job.query));
    pt_fields_defaults(&pt_move_fields, job.world->settings.units_per_metre, &job.settings);
    if (settings) {
        PT_TRY(pt_fields_import(&pt_move_fields, settings, &job.settings, &call->error));
    }
    pt_team_run(job.world->runtime, false, answer_move, &job);
    return pt_struct_export("result", result, &job.result, sizeof job.result, &call->error);
}

static pt_result test_motion(pt_context *context, pt_body body, const pt_cast *motion, const pt_move_settings *settings,
                             const pt_query_filter *filter, pt_move_result *result)
{
    return run_move(context, pt_test_motion, body, motion, settings, filter, result);
}

static pt_result move_and_slide(pt_context *context, pt_body body, const pt_cast *motion,
                                const pt_move_settings *settings, const pt_query_filter *filter, pt_move_result *result)
{
    return run_move(context, pt_move_and_slide, body, motion, settings, filter, result);
}

const pt_query_api pt_query_table = {
    .struct_size = sizeof(pt_query_api),
    .rays = cast_rays,
    .casts = cast_shapes,
    .closest = find_closest,
    .rays_all = cast_rays_through,
    .overlaps = find_overlaps,
    .points = find_holders,
    .move_defaults = move_defaults,
    .test_motion = test_motion,
    .move_and_slide = move_and_slide,
};
