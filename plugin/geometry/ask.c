#include "geometry/ask.h"

#include "geometry/cast.h"
#include "geometry/distance.h"
#include "geometry/facet.h"
#include "geometry/merge.h"
#include "geometry/touch.h"

typedef struct surface_question {
    pt_vicinity vicinity;
    vec3s travel;
    float reach;
    pt_answer *answer;
    pt_merge *merge;
    bool answered;
} surface_question;

static void begin(surface_question *question, const pt_placed *asker, const pt_placed *target, pt_answer *answer)
{
    pt_vicinity_begin(&question->vicinity, target->shape, &target->pose, asker->shape, &asker->pose);
    question->travel = PT_VEC3_ZERO;
    question->answer = answer;
    question->answered = false;
}

static bool end(const surface_question *question)
{
    if (question->answered) {
        question->answer->point = pt_transform_point(question->vicinity.frame, question->answer->point);
        question->answer->normal = pt_rotate(question->vicinity.frame.rotation, question->answer->normal);
    }
    return question->answered;
}

PT_INLINE bool moves_into(vec3s normal, vec3s travel)
{
    return glms_vec3_dot(normal, travel) < -1e-5F * glms_vec3_max(pt_vec3_abs(travel));
}

/* A triangle whose plane the mover reaches at `fraction`, but not inside it. */
typedef struct near_miss {
    pt_facet facet;
    float fraction;
} near_miss;

/* Most casts end on a face, which is cheap to find, and that rules out most edges. So edges wait. */
typedef struct surface_cast {
    surface_question question;
    uint32_t miss_count;
    near_miss misses[16];
} surface_cast;

static float answer_cast(surface_question *question, const pt_impact *impact)
{
    *question->answer = (pt_answer){impact->fraction, 0, impact->point, impact->normal, question->vicinity.index};
    question->answered = true;
    return impact->fraction;
}

static float cast_at_edges(surface_question *question, const near_miss *miss, float limit)
{
    pt_vicinity *vicinity = &question->vicinity;
    vec3s face;
    pt_vicinity_take(vicinity, &miss->facet, &face);
    const pt_transform start = {glms_vec3_scale(question->travel, miss->fraction), vicinity->pose.rotation};
    pt_impact impact;
    if (!pt_cast_shape(vicinity->pair.b, &start, question->travel, &vicinity->facet, &PT_TRANSFORM_IDENTITY,
                       limit - miss->fraction, &impact)) {
        return limit;
    }
    impact.fraction = pt_min(impact.fraction + miss->fraction, limit);
    /* Only a shape that starts in the triangle's plane can meet a seam before the faces around it. */
    if (miss->fraction == 0) {
        const vec3s center = pt_add_scaled(vicinity->center, question->travel, impact.fraction);
        const pt_verdict verdict = pt_vicinity_judge(vicinity, impact.point, impact.normal, center);
        impact.normal = verdict == PT_PUSH_STANDS ? impact.normal : face;
        if (verdict == PT_PUSH_ELSEWHERE || !moves_into(impact.normal, question->travel)) {
            return limit;
        }
    }
    return answer_cast(question, &impact);
}

static float settle_misses(surface_cast *cast, float limit)
{
    for (const near_miss *miss = cast->misses; miss < cast->misses + cast->miss_count; ++miss) {
        limit = miss->fraction <= limit ? cast_at_edges(&cast->question, miss, limit) : limit;
    }
    cast->miss_count = 0;
    return limit;
}

PT_INLINE bool is_over(const vec3s *v, vec3s front, vec3s point)
{
    bool over = true;
    PT_UNROLL
    for (int i = 0; i < 3; ++i) {
        over &=
            glms_vec3_dot(glms_vec3_cross(glms_vec3_sub(v[(i + 1) % 3], v[i]), glms_vec3_sub(point, v[i])), front) >= 0;
    }
    return over;
}

static float cast_at_facet(void *user, const pt_facet *facet, float limit)
{
    surface_cast *cast = user;
    pt_vicinity *vicinity = &cast->question.vicinity;
    const vec3s travel = cast->question.travel;
    vec3s face;
    const float gap = pt_vicinity_take(vicinity, facet, &face), near = PT_TOUCH_TOLERANCE * vicinity->size;
    const float closing = pt_max(-glms_vec3_dot(face, travel), 0);
    if (gap > near + limit * closing) {
        return limit;
    }
    if (gap > near) {
        /* It stops short as pt_cast_shape does. */
        const float fraction = (gap - 0.05F * near) / closing;
        const vec3s point = pt_add_scaled(pt_add_scaled(vicinity->lowest, travel, fraction), face, -0.05F * near);
        if (is_over(vicinity->triangle.vertices, vicinity->front, point)) {
            return fraction <= limit ? answer_cast(&cast->question, &(pt_impact){fraction, point, face}) : limit;
        }
    }
    cast->misses[cast->miss_count++] = (near_miss){*facet, gap > near ? (gap - near) / closing : 0};
    return cast->miss_count == PT_COUNT_OF(cast->misses) ? settle_misses(cast, limit) : limit;
}

static uint32_t cast_at_surface(const pt_path *paths, uint32_t count, const pt_placed *target, bool back_faces,
                                pt_answer *answers)
{
    if (count == 0) {
        return 0;
    }
    surface_cast casts[count];
    pt_probe probes[PT_BVH_BATCH];
    float limits[PT_BVH_BATCH];
    void *users[PT_BVH_BATCH];
    for (uint32_t i = 0; i < count; ++i) {
        surface_question *question = users[i] = &casts[i].question;
        begin(question, paths[i].mover, target, &answers[i]);
        question->travel = pt_unrotate(target->pose.rotation, paths[i].travel);
        question->vicinity.triangle.two_sided |= back_faces;
        casts[i].miss_count = 0;
        const float stops_short = PT_CAST_TOLERANCE * question->vicinity.size;
        probes[i] =
            pt_probe_of(pt_bounds_grow(pt_vicinity_bounds(&question->vicinity), stops_short), question->travel, true);
        probes[i].rounding = paths[i].mover->shape->radius;
        limits[i] = paths[i].limit;
    }
    pt_surface_search(pt_surface_of(target->shape), target->shape->scale, probes, count, limits, cast_at_facet, users);
    uint32_t answered = 0;
    for (uint32_t i = 0; i < count; ++i) {
        settle_misses(&casts[i], limits[i]);
        answered |= (uint32_t)end(&casts[i].question) << i;
    }
    return answered;
}

static bool cast_at_solid(const pt_path *path, const pt_placed *target, pt_answer *answer)
{
    pt_impact impact;
    if (!pt_cast_shape(path->mover->shape, &path->mover->pose, path->travel, target->shape, &target->pose, path->limit,
                       &impact) ||
        (impact.fraction == 0 && !moves_into(impact.normal, path->travel))) {
        return false;
    }
    *answer = (pt_answer){impact.fraction, 0, impact.point, impact.normal, 0};
    return true;
}

PT_INLINE pt_probe ray_in(const pt_frame *frame, const pt_path *ray)
{
    return (pt_probe){pt_frame_unrotate(frame, glms_vec3_sub(ray->mover->pose.position, frame->origin)), PT_VEC3_ZERO,
                      pt_frame_unrotate(frame, ray->travel), true, 0};
}

PT_INLINE pt_answer ray_answer(const pt_frame *frame, const pt_path *ray, pt_surface_hit hit)
{
    return (pt_answer){hit.fraction, 0, pt_add_scaled(ray->mover->pose.position, ray->travel, hit.fraction),
                       glms_mat3_mulv(frame->axes, hit.normal), hit.triangle};
}

static uint32_t rays_at_surface(const pt_path *rays, uint32_t count, const pt_placed *target, bool back_faces,
                                pt_answer *answers)
{
    const pt_frame frame = pt_frame_of(target->pose);
    pt_probe local[PT_BVH_BATCH];
    pt_surface_hit hits[PT_BVH_BATCH];
    for (uint32_t i = 0; i < count; ++i) {
        local[i] = ray_in(&frame, &rays[i]);
        hits[i].fraction = rays[i].limit;
    }
    const uint32_t answered =
        pt_surface_rays(pt_surface_of(target->shape), target->shape->scale, local, count, back_faces, hits);
    for (uint32_t bits = answered; bits; bits &= bits - 1) {
        const int i = __builtin_ctz(bits);
        answers[i] = ray_answer(&frame, &rays[i], hits[i]);
    }
    return answered;
}

static bool ray_at_solid(const pt_path *ray, const pt_placed *target, bool from_inside, pt_answer *answer)
{
    const pt_frame frame = pt_frame_of(target->pose);
    const pt_probe local = ray_in(&frame, ray);
    pt_impact impact;
    if (!pt_cast_ray(target->shape, local.center, local.travel, ray->limit, &impact) ||
        (glms_vec3_norm2(impact.normal) == 0 && !from_inside)) {
        return false;
    }
    *answer = ray_answer(&frame, ray, (pt_surface_hit){impact.fraction, impact.normal, 0});
    return true;
}

uint32_t pt_ask_paths(const pt_path *paths, uint32_t count, const pt_placed *target, uint32_t flags, pt_answer *answers)
{
    const bool rays = !paths->mover->shape;
    if (pt_is_surface(target->shape)) {
        return (rays ? rays_at_surface : cast_at_surface)(paths, count, target, flags & PT_QUERY_BACK_FACES, answers);
    }
    uint32_t answered = 0;
    for (uint32_t i = 0; i < count; ++i) {
        answered |= (uint32_t)(rays ? ray_at_solid(&paths[i], target, flags & PT_QUERY_FROM_INSIDE, &answers[i])
                                    : cast_at_solid(&paths[i], target, &answers[i]))
                    << i;
    }
    return answered;
}

static float measure_to_facet(void *user, const pt_facet *facet, float limit)
{
    surface_question *question = user;
    pt_vicinity *vicinity = &question->vicinity;
    vec3s face;
    if (pt_vicinity_take(vicinity, facet, &face) > question->reach) {
        return limit;
    }
    const pt_nearest nearest = pt_pair_distance(&vicinity->pair);
    if (nearest.distance > question->reach) {
        return limit;
    }
    *question->answer = (pt_answer){0, nearest.distance, nearest.on_a, nearest.normal, facet->index};
    question->answered = true;
    question->reach = nearest.distance;
    return pt_max(nearest.distance, 0);
}

bool pt_ask_distance(const pt_placed *asker, const pt_placed *target, float limit, pt_answer *answer)
{
    if (pt_is_surface(target->shape)) {
        surface_question question;
        begin(&question, asker, target, answer);
        question.reach = limit;
        question.vicinity.triangle.two_sided = true;
        const pt_vicinity *vicinity = &question.vicinity;
        const pt_probe probe = pt_probe_of(pt_vicinity_bounds(vicinity), PT_VEC3_ZERO, false);
        pt_surface_search(vicinity->surface, vicinity->scale, &probe, 1, &(float){pt_max(limit, 0)}, measure_to_facet,
                          &(void *){&question});
        return end(&question);
    }
    const pt_nearest nearest = pt_distance(target->shape, &target->pose, asker->shape, &asker->pose);
    *answer = (pt_answer){0, nearest.distance, nearest.on_a, nearest.normal, 0};
    return nearest.distance <= limit;
}

static void merge_facet(void *user, const pt_facet *facet)
{
    surface_question *question = user;
    pt_vicinity *vicinity = &question->vicinity;
    vec3s face;
    if (pt_vicinity_take(vicinity, facet, &face) <= question->reach) {
        pt_manifold manifold;
        pt_vicinity_collide(vicinity, question->reach, &manifold);
        if (manifold.count) {
            pt_merge_add(question->merge, &manifold, (pt_provenance){.triangle = facet->index});
        }
    }
}

static void report_push(const pt_manifold *manifold, float size, uint32_t triangle, pt_answer_visitor *visit,
                        void *user)
{
    const vec3s place = pt_deepest_place(manifold, PT_TOUCH_TOLERANCE * size);
    visit(user, &(pt_answer){0, pt_least_separation(manifold), place, manifold->normal, triangle});
}

void pt_ask_pushes(const pt_placed *asker, const pt_placed *target, float reach, pt_answer_visitor *visit, void *user)
{
    const float size = pt_shape_inner_radius(asker->shape);
    pt_manifold manifold;
    if (!pt_is_surface(target->shape)) {
        pt_collide(target->shape, &target->pose, asker->shape, &asker->pose, reach, &manifold);
        if (manifold.count) {
            report_push(&manifold, size, 0, visit, user);
        }
        return;
    }
    pt_merge merge;
    pt_merge_begin(&merge, size);
    surface_question question;
    begin(&question, asker, target, NULL);
    question.reach = reach;
    question.merge = &merge;
    const pt_vicinity *vicinity = &question.vicinity;
    const pt_bounds bounds = pt_bounds_grow(pt_vicinity_bounds(vicinity), reach);
    pt_surface_overlaps(vicinity->surface, vicinity->scale, &bounds, merge_facet, &question);
    if (pt_vicinity_needs_refused(vicinity, merge.deepest)) {
        pt_merge_add(&merge, &vicinity->refused, (pt_provenance){.triangle = vicinity->refused_index});
    }
    for (pt_provenance provenance; pt_merge_take(&merge, &manifold, &provenance);) {
        pt_place_manifold(&manifold, &vicinity->frame);
        report_push(&manifold, size, provenance.triangle, visit, user);
    }
}
