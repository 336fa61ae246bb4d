/* A swept contact is the manifold at the moment of impact, with each separation set back by the
 * approach until then. The solver treats it as any other, together with the joints. */
#include "collision/sweep.h"

#include "geometry/facet.h"

enum { MOST_ADVANCES = 6 };

/* A graze is looked for where a point nears by this share of its depth in a step, and no shape turns by more
 * than the angle on the way. A normal that stays within the cosine was right all along. */
#define LEAST_GRAZING_APPROACH 0.04F
#define GRAZING_STEPS_AHEAD 1.5F /* The solver's last pass already guards the next step's start. */
#define MOST_GRAZING_TURN 1.0F
#define SAME_NORMAL_COSINE 0.99995F

/* Whether the gap can close in the rest of the step, and in what share of a step at the soonest. */
static bool can_close(const pt_encounter *encounter, const pt_manifold *manifold, float rest, float *soonest)
{
    const float approach = encounter->turning - glms_vec3_dot(manifold->normal, encounter->travel);
    if (manifold->distance >= approach * rest) {
        return false;
    }
    *soonest = (manifold->distance - 0.25F * encounter->margin) / approach;
    return true;
}

/* A stays where it is, and only turns. */
static pt_transform pose_at(const pt_encounter *encounter, int side, const pt_transform *pose, float time)
{
    const versors turn = pt_quat_from_vector(glms_vec3_scale(encounter->turn[side], time));
    const vec3s center = pt_add_scaled(encounter->center[side], encounter->travel, side ? time : 0);
    const vec3s arm = pt_rotate(turn, glms_vec3_sub(pose->position, encounter->center[side]));
    return (pt_transform){glms_vec3_add(center, arm), pt_quat_mul(turn, pose->rotation)};
}

/* How much the step widens the gap at a point, as the solver will reckon it. */
static float opening(const pt_encounter *encounter, const pt_touch *touch, vec3s from_b)
{
    const vec3s of_b = glms_vec3_add(encounter->travel, glms_vec3_cross(encounter->turn[1], from_b));
    const vec3s of_a = glms_vec3_cross(encounter->turn[0], glms_vec3_add(from_b, touch->a_to_b));
    return glms_vec3_dot(touch->manifold.normal, glms_vec3_sub(of_b, of_a));
}

static void measure_from_b(const pt_encounter *encounter, float time, pt_touch *touch)
{
    const vec3s center = pt_add_scaled(encounter->center[1], encounter->travel, time);
    touch->a_to_b = glms_vec3_sub(center, encounter->center[0]);
    for (uint32_t i = 0; i < touch->manifold.count; ++i) {
        touch->manifold.points[i].on_b = glms_vec3_sub(touch->manifold.points[i].on_b, center);
    }
}

static bool any_point_closes(const pt_encounter *encounter, const pt_touch *touch)
{
    for (uint32_t i = 0; i < touch->manifold.count; ++i) {
        const pt_manifold_point *point = &touch->manifold.points[i];
        if (point->separation + opening(encounter, touch, point->on_b) < 0) {
            return true;
        }
    }
    return false;
}

/* Conservative advancement: each advance is short enough that the shapes cannot have met. */
static void advance_to_impact(const pt_encounter *encounter, const pt_shape *a, const pt_transform *pose_a,
                              const pt_shape *b, const pt_transform *pose_b, pt_touch *touch)
{
    pt_manifold *manifold = &touch->manifold;
    const float distance = manifold->distance;
    float time = 0, advance = 0;
    pt_transform moved_a = *pose_a, moved_b = *pose_b;
    for (int i = 0; i < MOST_ADVANCES && manifold->distance > encounter->margin; ++i) {
        if (!can_close(encounter, manifold, 1 - time, &advance)) {
            manifold->count = 0;
            break;
        }
        time += advance;
        moved_a = pose_at(encounter, 0, pose_a, time);
        moved_b = pose_at(encounter, 1, pose_b, time);
        pt_collide(a, &moved_a, b, &moved_b, encounter->reach, manifold);
    }
    if (manifold->count && encounter->vicinity) {
        pt_vicinity_collide_at(encounter->vicinity, &moved_a, &moved_b, encounter->reach, manifold);
    }
    measure_from_b(encounter, time, touch);
    for (uint32_t i = 0; i < manifold->count; ++i) {
        pt_manifold_point *point = &manifold->points[i];
        point->separation -= time * pt_min(opening(encounter, touch, point->on_b), 0);
    }
    manifold->distance = distance;
    touch->flags |= PT_CONTACT_SWEPT;
}

void pt_sweep_shapes(const pt_encounter *encounter, const pt_shape *a, const pt_transform *pose_a, const pt_shape *b,
                     const pt_transform *pose_b, pt_touch *touch)
{
    pt_manifold *manifold = &touch->manifold;
    if (encounter->fast || !encounter->vicinity) {
        pt_collide(a, pose_a, b, pose_b, encounter->reach, manifold);
        if (manifold->count == 0) {
            return;
        }
        if (manifold->distance > encounter->margin && encounter->fast) {
            advance_to_impact(encounter, a, pose_a, b, pose_b, touch);
            return;
        }
    }
    if (encounter->vicinity) {
        pt_vicinity_collide(encounter->vicinity, encounter->reach, manifold);
    }
    measure_from_b(encounter, 0, touch);
    if (manifold->distance > encounter->margin && !any_point_closes(encounter, touch)) {
        manifold->count = 0;
    }
}

/* In how many steps the first point that is due within `rest` of one would be `depth` deep, or FLT_MAX. */
static float time_to_sink(const pt_encounter *encounter, const pt_touch *touch, float depth, float rest)
{
    float soonest = FLT_MAX;
    for (uint32_t i = 0; i < touch->manifold.count; ++i) {
        const pt_manifold_point *point = &touch->manifold.points[i];
        const float approach = -opening(encounter, touch, point->on_b);
        if (approach > LEAST_GRAZING_APPROACH * depth && point->separation < approach * rest) {
            soonest = pt_min(soonest, (point->separation + depth) / approach);
        }
    }
    return soonest;
}

bool pt_sweep_only_grazes(const pt_encounter *encounter, const pt_shape *a, const pt_transform *pose_a,
                          const pt_shape *b, const pt_transform *pose_b, const pt_touch *touch, float depth)
{
    const float turn = pt_max(glms_vec3_norm(encounter->turn[0]), glms_vec3_norm(encounter->turn[1]));
    /* The contact may be kept until its shapes have moved by `depth`. */
    const float span = GRAZING_STEPS_AHEAD + depth / pt_max(glms_vec3_norm(encounter->travel), FLT_MIN);
    float time = touch->manifold.distance > -0.5F * depth ? time_to_sink(encounter, touch, depth, span) : FLT_MAX;
    for (int i = 0; i < MOST_ADVANCES && time < FLT_MAX && time * turn < MOST_GRAZING_TURN; ++i) {
        const pt_transform moved_a = pose_at(encounter, 0, pose_a, time), moved_b = pose_at(encounter, 1, pose_b, time);
        pt_touch later;
        pt_collide(a, &moved_a, b, &moved_b, encounter->reach, &later.manifold);
        if (later.manifold.distance <= -0.5F * depth ||
            glms_vec3_dot(later.manifold.normal, touch->manifold.normal) > SAME_NORMAL_COSINE) {
            return false;
        }
        measure_from_b(encounter, time, &later);
        const float advance = time < span ? time_to_sink(encounter, &later, depth, span - time) : FLT_MAX;
        if (advance == FLT_MAX) {
            return true;
        }
        time += advance;
    }
    return false;
}
