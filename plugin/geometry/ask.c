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

static bool search(surface_question *question, bool moving, float limit, pt_facet_probe_visitor *visit)
{
    const pt_vicinity *vicinity = &question->vicinity;
    const pt_probe probe = pt_probe_of(pt_vicinity_bounds(vicinity), question->travel, moving);
    pt_surface_search(vicinity->surface, vicinity->scale, &probe, limit, visit, question);
    if (question->answered) {
        question->answer->point = pt_transform_point(vicinity->frame, question->answer->point);
        question->answer->normal = pt_rotate(vicinity->frame.rotation, question->answer->normal);
    }
    return question->answered;
}

PT_INLINE bool moves_into(vec3s normal, vec3s travel)
{
    return glms_vec3_dot(normal, travel) < -1e-5F * glms_vec3_max(pt_vec3_abs(travel));
}

static float cast_at_facet(void *user, const pt_facet *facet, float limit)
{
    surface_question *question = user;
    pt_vicinity *vicinity = &question->vicinity;
    vec3s face;
    const float gap = pt_vicinity_take(vicinity, facet, &face), near = PT_TOUCH_TOLERANCE * vicinity->size;
    pt_impact impact;
    if (gap > near + limit * pt_max(-glms_vec3_dot(face, question->travel), 0) ||
        !pt_cast_shape(vicinity->pair.b, &vicinity->pose, question->travel, &vicinity->facet, &PT_TRANSFORM_IDENTITY,
                       limit, &impact)) {
        return limit;
    }
    /* Only a shape that starts in the triangle's plane can meet a seam before the faces around it. */
    if (gap <= near) {
        const vec3s center = pt_add_scaled(vicinity->center, question->travel, impact.fraction);
        const pt_verdict verdict = pt_vicinity_judge(vicinity, impact.point, impact.normal, center);
        impact.normal = verdict == PT_PUSH_STANDS ? impact.normal : face;
        if (verdict == PT_PUSH_ELSEWHERE || !moves_into(impact.normal, question->travel)) {
            return limit;
        }
    }
    *question->answer = (pt_answer){impact.fraction, 0, impact.point, impact.normal, facet->index};
    question->answered = true;
    return impact.fraction;
}

bool pt_ask_cast(const pt_placed *mover, vec3s travel, const pt_placed *target, float limit, bool back_faces,
                 pt_answer *answer)
{
    if (pt_is_surface(target->shape)) {
        surface_question question;
        begin(&question, mover, target, answer);
        question.travel = pt_unrotate(target->pose.rotation, travel);
        question.vicinity.triangle.two_sided |= back_faces;
        return search(&question, true, limit, cast_at_facet);
    }
    pt_impact impact;
    if (!pt_cast_shape(mover->shape, &mover->pose, travel, target->shape, &target->pose, limit, &impact) ||
        (impact.fraction == 0 && !moves_into(impact.normal, travel))) {
        return false;
    }
    *answer = (pt_answer){impact.fraction, 0, impact.point, impact.normal, 0};
    return true;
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
        return search(&question, false, pt_max(limit, 0), measure_to_facet);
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
        pt_collide_facet(&vicinity->facet, &PT_TRANSFORM_IDENTITY, vicinity->pair.b, &vicinity->pose, question->reach,
                         &manifold);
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
    for (pt_provenance provenance; pt_merge_take(&merge, &manifold, &provenance);) {
        pt_place_manifold(&manifold, &vicinity->frame);
        report_push(&manifold, size, provenance.triangle, visit, user);
    }
}
