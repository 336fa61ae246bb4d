/* body_test_motion, on which move_and_collide and move_and_slide stand. */
#include "server/objects.h"

#define LEAST_MARGIN 1e-4F

typedef struct trial {
    gd_body *body;
    pt_query_filter filter;
    gd_transform pose;
    float margin;
    int64_t most;
    gd_motion_result *result;
} trial;

static bool accept(void *user, pt_body handle, uint64_t rid, uint32_t shape)
{
    (void)handle;
    (void)shape;
    const gd_body *body = user, *other = gd_find(rid, GD_KIND_BODY);
    return other != body && other->layer & body->mask && !gd_are_excepted(body, other) &&
           !gd_PhysicsServer3DExtension_body_test_motion_is_excluding_body(gd_server, rid) &&
           !gd_PhysicsServer3DExtension_body_test_motion_is_excluding_object(gd_server, (int64_t)other->instance_id);
}

static void report(trial *t, const pt_hit *hit, int32_t own_shape, float depth)
{
    gd_motion_result *result = t->result;
    gd_body *other = gd_find(hit->user_data, GD_KIND_BODY);
    if (result->collision_count < t->most && (size_t)result->collision_count < GD_COUNT_OF(result->collisions)) {
        result->collisions[result->collision_count++] = (gd_motion_collision){
            .position = gd_vec3(hit->point),
            .normal = gd_vec3(hit->normal),
            .collider_velocity = gd_body_velocity_at(other, gd_vec3(hit->point)),
            .collider_angular_velocity = gd_body_get_angular_velocity(other),
            .depth = depth,
            .local_shape = own_shape,
            .collider_id = other->instance_id,
            .collider = hit->user_data,
            .collider_shape = gd_shape_number(other, hit->shape),
        };
        result->collision_depth = result->collisions->depth;
    }
}

static bool cast_ray(const trial *t, vec3s origin, vec3s travel, pt_hit *hit)
{
    pt_ray ray;
    GD_STORE(ray.origin, origin);
    GD_STORE(ray.travel, travel);
    return PT(query.rays, t->body->space->world, &ray, 1, &t->filter, hit) && hit->body;
}

/* A separation ray at the trial's pose. */
typedef struct leg {
    vec3s origin, direction;
    float length;
    bool slides;
} leg;

static bool leg_at(const trial *t, uint32_t index, leg *found)
{
    const gd_placement *placement = t->body->placements.items[index];
    if (placement->disabled || placement->shape->type != GD_SHAPE_SEPARATION_RAY || gd_is_rigid(t->body)) {
        return false;
    }
    const gd_transform placed = gd_compose(&t->pose, &placement->transform);
    const vec3s span = glms_vec3_scale(gd_matrix(&placed.basis).col[2], 2 * placement->shape->settings.half_height);
    *found = (leg){placed.origin, glms_vec3_normalize(span), glms_vec3_norm(span), placement->shape->slide_on_slope};
    return true;
}

/* How far the leg is in the ground, its margin included, or less than 0. */
static float press(const trial *t, const leg *l, pt_hit *hit)
{
    const float reach = l->length + 2 * t->margin;
    if (!cast_ray(t, l->origin, glms_vec3_scale(l->direction, reach), hit)) {
        return -1;
    }
    if (!l->slides) {
        GD_STORE(hit->normal, glms_vec3_negate(l->direction));
    }
    return fmaxf(reach * (1 - hit->fraction) - t->margin, 0) * -glms_vec3_dot(gd_vec3(hit->normal), l->direction);
}

/* Lifts the body off its legs, and gives the share of the motion that their tips allow. */
static float stand_on_legs(trial *t, vec3s motion, bool tips_collide)
{
    leg l;
    pt_hit hit;
    for (uint32_t i = 0; i < t->body->placements.count; ++i) {
        const float depth = leg_at(t, i, &l) ? press(t, &l, &hit) : 0;
        t->pose.origin = depth > 0 ? gd_add_scaled(t->pose.origin, gd_vec3(hit.normal), depth) : t->pose.origin;
    }
    float share = 1;
    for (uint32_t i = 0; i < t->body->placements.count; ++i) {
        if (leg_at(t, i, &l) && (tips_collide || l.slides) &&
            cast_ray(t, gd_add_scaled(l.origin, l.direction, l.length), motion, &hit)) {
            share = fminf(share, hit.fraction);
        }
    }
    return share;
}

static void report_legs(trial *t)
{
    for (uint32_t i = 0; i < t->body->placements.count; ++i) {
        leg l;
        pt_hit hit;
        const float depth = leg_at(t, i, &l) ? press(t, &l, &hit) : -1;
        if (depth >= 0) {
            report(t, &hit, (int32_t)i, depth);
        }
    }
}

/* The plugin lists the obstacle, and then all that is near. Of those Godot wants what is within the margin, and in
 * the way. */
static void report_hits(trial *t, const pt_move_result *moved, vec3s motion, bool recovered)
{
    const float least_closing = 1e-4F * glms_vec3_norm(motion);
    for (uint32_t i = 0; i < moved->hit_count; ++i) {
        const pt_hit *hit = &moved->hits[i];
        const bool obstacle = i == 0 && moved->flags & PT_MOVE_BLOCKED;
        const bool in_the_way = gd_is_zero(motion) || -glms_vec3_dot(gd_vec3(hit->normal), motion) > least_closing;
        if (obstacle || (hit->separation < 1.25F * t->margin && (in_the_way || recovered))) {
            report(t, hit, gd_shape_number(t->body, hit->own_shape),
                   obstacle ? t->margin : fmaxf(t->margin - hit->separation, 0));
        }
    }
}

bool gd_body_test_motion(gd_body *body, const gd_transform *from, vec3s motion, float margin, int64_t most,
                         bool collide_separation_ray, bool recovery_as_collision, gd_motion_result *result)
{
    gd_motion_result unread;
    result = result ? result : &unread;
    result->collision_count = 0;
    if (!body->space) {
        gd_error("body_test_motion: the body is in no space");
        return false;
    }
    gd_space_commit(body->space);
    trial t = {.body = body,
               .filter = {.struct_size = sizeof t.filter, .accept = accept, .user = body},
               .pose = *from,
               .margin = fmaxf(margin, LEAST_MARGIN),
               .most = most < 1 ? 1 : most,
               .result = result};
    const float share = stand_on_legs(&t, motion, collide_separation_ray);
    pt_move_settings settings = body->space->move_defaults;
    settings.skin = t.margin;
    settings.step_height = 0;
    pt_cast cast = {.from = gd_pose_of(&t.pose, NULL)};
    GD_STORE(cast.travel, glms_vec3_scale(motion, share));
    pt_move_result moved;
    moved.struct_size = sizeof moved;
    if (!PT(query.test_motion, body->handle, &cast, &settings, &t.filter, &moved)) {
        return false;
    }
    const vec3s lift = glms_vec3_sub(t.pose.origin, from->origin);
    const float safe = share * moved.fraction;
    result->travel = glms_vec3_add(lift, gd_vec3(moved.travel));
    result->remainder = glms_vec3_scale(motion, 1 - safe);
    result->collision_depth = 0;
    result->collision_safe_fraction = safe;
    result->collision_unsafe_fraction = safe < 1 ? fminf(safe + 2 * t.margin / glms_vec3_norm(motion), 1) : 1;
    if (safe < 1 || recovery_as_collision) {
        t.pose.origin = glms_vec3_add(from->origin, result->travel);
        report_hits(&t, &moved, motion, recovery_as_collision && !gd_is_zero(gd_vec3(moved.recovery)));
        report_legs(&t);
    }
    return result->collision_count;
}
