#include "world/character.h"

#include "bodies/settings.h"
#include "geometry/surface.h"

#define PT_FIELDS_OF pt_move_settings
static const pt_field move_rows[] = {
    PT_FLOAT(skin, "m", 0, PT_MAX_SIZE, 0.01, "The gap that the body keeps from others.", .length_power = 1),
    PT_VEC3(up, "", -PT_HUGE, PT_HUGE, 0, 0, 0, "Tells floors from walls and ceilings. Zero: against gravity."),
    PT_FLOAT(max_slope, "rad", 0, 1.55, 0.7853981633974483, "What is steeper is a wall."),
    PT_FLOAT(step_height, "m", 0, PT_MAX_SIZE, 0.3, "Of the ledges that a body on the floor walks up.",
             .length_power = 1),
    PT_FLOAT(snap_length, "m", 0, PT_MAX_SIZE, 0.3, "How far a body that was on the floor follows it down.",
             .length_power = 1),
    PT_UINT(max_slides, 1, 16, 6, "The most obstacles that one move slides along."),
};
#undef PT_FIELDS_OF

const pt_field_table pt_move_fields = {"move", move_rows, PT_COUNT_OF(move_rows), sizeof(pt_move_settings),
                                       .versioned = true};

enum { RECOVERY_ROUNDS = 4, RECOVERY_PASSES = 8 };

typedef struct character {
    pt_query query;
    const pt_move_settings *settings;
    const pt_part *parts;
    uint32_t part_count;
    pt_transform pose;
    vec3s up;
    float least_rise; /* Of a floor's normal. */
    float touch;      /* What is nearer than this touches. */
    pt_move_result *result;
    pt_hit touches[PT_MAX_MOVE_HITS];
    uint32_t touch_count;
} character;

/* False for a part that cannot move. */
static bool place_part(character *c, uint32_t index, pt_placed *placed)
{
    const pt_part *part = &c->parts[index];
    *placed = (pt_placed){&part->shape, pt_transform_mul(c->pose, part->pose)};
    c->query.own_shape = index;
    return !pt_is_surface(&part->shape) && part->shape.type != PT_SHAPE_PLANE;
}

static void feel_around(character *c)
{
    pt_hits hits = {c->touches, PT_MAX_MOVE_HITS, 0};
    for (uint32_t i = 0; i < c->part_count; ++i) {
        pt_placed part;
        if (place_part(c, i, &part)) {
            pt_query_pushes(&c->query, &part, c->touch, &hits);
        }
    }
    pt_hits_sort(&hits);
    c->touch_count = pt_hits_kept(&hits);
}

/* Backs out of overlaps, and leaves `touches` up to date. */
static void recover(character *c)
{
    const float skin = c->settings->skin;
    feel_around(c);
    /* A body that rests at its skin must not be nudged, or it would creep down slopes. */
    for (int round = 0; round < RECOVERY_ROUNDS && c->touch_count && c->touches->separation < 0.5F * skin; ++round) {
        vec3s shift = PT_VEC3_ZERO;
        for (uint32_t i = 0; i < RECOVERY_PASSES * c->touch_count; ++i) {
            const pt_hit *touch = &c->touches[i % c->touch_count];
            const vec3s normal = pt_vec3_load(touch->normal);
            shift = pt_add_scaled(shift, normal, pt_max(skin - touch->separation - glms_vec3_dot(normal, shift), 0));
        }
        c->pose.position = glms_vec3_add(c->pose.position, shift);
        feel_around(c);
    }
}

/* Moves until the motion ends, or an obstacle is a skin away. The hit's fraction is the share that was done. */
static bool advance(character *c, vec3s motion, pt_hit *hit)
{
    const float length = glms_vec3_norm(motion), skin = c->settings->skin;
    pt_hits hits = {hit, 1, 0};
    for (uint32_t i = 0; i < c->part_count && length > 1e-5F * c->touch; ++i) {
        pt_placed part;
        if (place_part(c, i, &part)) {
            pt_query_paths(&c->query, &(pt_path){&part, motion, hits.found ? hit->fraction : 1 + c->touch / length}, 1,
                           &hits);
        }
    }
    float fraction = 1;
    if (hits.found) {
        const float closing = pt_max(-glms_vec3_dot(pt_vec3_load(hit->normal), motion), FLT_MIN);
        fraction = pt_clamp(hit->fraction - skin / closing, 0, 1);
        hit->separation = (hit->fraction - fraction) * closing;
    }
    hit->fraction = fraction;
    c->pose.position = pt_add_scaled(c->pose.position, motion, fraction);
    return hits.found && fraction < 1;
}

PT_INLINE float rise_of(const character *c, const float *vector)
{
    return glms_vec3_dot(c->up, pt_vec3_load(vector));
}

PT_INLINE vec3s level(const character *c, vec3s vector)
{
    return pt_add_scaled(vector, c->up, -glms_vec3_dot(vector, c->up));
}

static float height_above_feet(character *c, const float *point)
{
    float height = -FLT_MAX;
    for (uint32_t i = 0; i < c->part_count; ++i) {
        pt_placed part;
        if (place_part(c, i, &part)) {
            const vec3s foot = pt_core_support(part.shape, pt_unrotate(part.pose.rotation, glms_vec3_negate(c->up)));
            const vec3s offset = glms_vec3_sub(pt_vec3_load(point), pt_transform_point(part.pose, foot));
            height = pt_max(height, glms_vec3_dot(offset, c->up) + part.shape->radius);
        }
    }
    return height;
}

/* A round foot meets the rim of a step at a slant, however level the step is, so this looks just past the rim. */
static bool is_ledge(character *c, const pt_hit *hit)
{
    if (rise_of(c, hit->normal) < 0.05F || height_above_feet(c, hit->point) > c->settings->step_height) {
        return false;
    }
    const vec3s inward = pt_unit_or(level(c, pt_vec3_load(hit->normal)), PT_VEC3_ZERO);
    const vec3s past = pt_add_scaled(pt_vec3_load(hit->point), inward, -0.5F * c->touch);
    pt_hit top;
    return pt_query_ray(&c->query, pt_add_scaled(past, c->up, c->touch), glms_vec3_scale(c->up, -2 * c->touch), &top) &&
           rise_of(c, top.normal) >= c->least_rise;
}

static uint32_t classify(character *c, const pt_hit *hit)
{
    const float rise = rise_of(c, hit->normal);
    return rise >= c->least_rise || is_ledge(c, hit) ? PT_MOVE_FLOOR
           : rise <= -c->least_rise                  ? PT_MOVE_CEILING
                                                     : PT_MOVE_WALL;
}

/* The most level floor among the touches, or NULL. */
static const pt_hit *find_floor(character *c)
{
    const pt_hit *best = NULL;
    for (const pt_hit *touch = c->touches; touch < c->touches + c->touch_count; ++touch) {
        if ((!best || rise_of(c, touch->normal) > rise_of(c, best->normal)) && classify(c, touch) == PT_MOVE_FLOOR) {
            best = touch;
        }
    }
    return best;
}

static void record(character *c, const pt_hit *hit)
{
    pt_move_result *result = c->result;
    for (const pt_hit *known = result->hits; known < result->hits + result->hit_count; ++known) {
        if (known->body == hit->body && known->shape == hit->shape && known->own_shape == hit->own_shape &&
            glms_vec3_dot(pt_vec3_load(known->normal), pt_vec3_load(hit->normal)) > 0.999F) {
            return;
        }
    }
    if (result->hit_count < PT_MAX_MOVE_HITS) {
        result->hits[result->hit_count++] = *hit;
    }
}

static void record_obstacle(character *c, const pt_hit *hit)
{
    if (!(c->result->flags & PT_MOVE_BLOCKED)) {
        c->result->flags |= PT_MOVE_BLOCKED;
        c->result->fraction = hit->fraction;
    }
    record(c, hit);
}

static void begin(character *c, const pt_query *query, const pt_move_settings *settings, pt_transform from,
                  pt_move_result *result)
{
    const pt_world_state *world = query->world;
    const pt_collider *collider = &world->bodies.colliders.items[query->asker];
    const vec3s against_gravity = pt_unit_or(glms_vec3_negate(pt_vec3_load(world->settings.gravity)), PT_VEC3_ZERO);
    c->query = *query;
    c->query.nearest = true;
    c->query.filter.flags &= ~PT_QUERY_ANY_HIT;
    c->settings = settings;
    c->parts = pt_collider_parts(collider);
    c->part_count = collider->part_count;
    c->pose = from;
    c->up = pt_unit_or(pt_vec3_load(settings->up), against_gravity);
    float sine = 0;
    pt_sincos(settings->max_slope, &sine, &c->least_rise);
    c->least_rise -= 1e-4F;
    c->touch = 2 * settings->skin + 0.001F * world->settings.units_per_metre;
    c->result = result;
    *result = (pt_move_result){.fraction = 1};
    recover(c);
    pt_vec3_store(result->recovery, glms_vec3_sub(c->pose.position, from.position));
}

static void finish(character *c, vec3s start, vec3s remainder)
{
    pt_move_result *result = c->result;
    pt_vec3_store(result->travel, glms_vec3_sub(c->pose.position, start));
    pt_vec3_store(result->remainder, remainder);
    for (const pt_hit *touch = c->touches; touch < c->touches + c->touch_count; ++touch) {
        result->flags |= classify(c, touch);
        record(c, touch);
    }
    const pt_hit *ground = find_floor(c);
    if (ground) {
        const pt_motion *motion = &c->query.world->bodies.motions.items[pt_handle_slot(ground->body)];
        const vec3s arm = glms_vec3_sub(pt_vec3_load(ground->point), motion->center);
        result->floor = ground->body;
        pt_vec3_store(result->floor_normal, pt_vec3_load(ground->normal));
        pt_vec3_store(result->floor_velocity,
                      glms_vec3_add(motion->linear_velocity, glms_vec3_cross(motion->angular_velocity, arm)));
    }
}

void pt_test_motion(const pt_query *query, const pt_move_settings *settings, pt_transform from, vec3s motion,
                    pt_move_result *result)
{
    character c;
    begin(&c, query, settings, from, result);
    pt_hit hit;
    if (advance(&c, motion, &hit)) {
        record_obstacle(&c, &hit);
    }
    feel_around(&c);
    finish(&c, from.position, glms_vec3_scale(motion, 1 - hit.fraction));
}

/* Goes down by at most `length`, if there is a floor there. */
static bool land(character *c, float length, pt_hit *ground)
{
    const vec3s start = c->pose.position;
    if (advance(c, glms_vec3_scale(c->up, -length), ground) && classify(c, ground) == PT_MOVE_FLOOR) {
        return true;
    }
    c->pose.position = start;
    return false;
}

/* Tries up, forward and down again. If that gets past the obstacle, it takes what it did from the motion. */
static bool step_up(character *c, const pt_hit *obstacle, vec3s *motion)
{
    const vec3s start = c->pose.position, forward = level(c, *motion);
    const float height = c->settings->step_height;
    const float blocked = -glms_vec3_dot(forward, pt_vec3_load(obstacle->normal));
    if (height == 0 || blocked <= 0) {
        return false;
    }
    pt_hit lift, ahead, ground;
    advance(c, glms_vec3_scale(c->up, height), &lift);
    advance(c, forward, &ahead);
    /* A slow body must still get its edge over the step, past the skin that it kept. */
    const vec3s reached = c->pose.position, inward = pt_unit_or(level(c, pt_vec3_load(obstacle->normal)), PT_VEC3_ZERO);
    const float lacking = pt_max(c->touch - blocked * ahead.fraction, 0);
    const bool clear = !advance(c, glms_vec3_scale(inward, -lacking), &ground);
    if (clear && land(c, height * lift.fraction + c->touch, &ground)) {
        const vec3s landed = c->pose.position;
        c->pose.position = start;
        if (height_above_feet(c, ground.point) <= height) {
            c->pose.position = pt_add_scaled(reached, c->up, glms_vec3_dot(glms_vec3_sub(landed, reached), c->up));
            *motion = glms_vec3_scale(forward, 1 - ahead.fraction);
            return true;
        }
    }
    c->pose.position = start;
    return false;
}

PT_INLINE vec3s along_plane(vec3s motion, vec3s normal)
{
    return pt_add_scaled(motion, normal, -pt_min(glms_vec3_dot(motion, normal), 0));
}

/* What is left of a motion that meets the last of these planes. */
static vec3s slide(const character *c, vec3s motion, const vec3s *planes, uint32_t count)
{
    const vec3s normal = planes[count - 1];
    const float rise = glms_vec3_dot(normal, c->up), noise = -1e-4F * glms_vec3_norm(motion);
    /* On a floor the body keeps its level pace, and its weight does not carry it downhill. */
    const vec3s flat = level(c, motion);
    vec3s left = rise >= c->least_rise ? pt_add_scaled(flat, c->up, -glms_vec3_dot(flat, normal) / rise)
                                       : along_plane(motion, normal);
    for (uint32_t i = 0, creases = 0; i + 1 < count; ++i) {
        if (glms_vec3_dot(left, planes[i]) < noise) {
            const vec3s crease = pt_unit_or(glms_vec3_cross(normal, planes[i]), PT_VEC3_ZERO);
            left = creases++ ? PT_VEC3_ZERO : glms_vec3_scale(crease, glms_vec3_dot(crease, left));
        }
    }
    return left;
}

void pt_move_and_slide(const pt_query *query, const pt_move_settings *settings, pt_transform from, vec3s motion,
                       pt_move_result *result)
{
    character c;
    begin(&c, query, settings, from, result);
    const bool rising = glms_vec3_dot(motion, c.up) > 1e-4F * glms_vec3_norm(motion);
    bool grounded = !rising && find_floor(&c);
    vec3s planes[PT_MAX_MOVE_HITS];
    pt_hit hit = {0};
    for (uint32_t slides = 0, count = 0; slides < settings->max_slides; ++slides) {
        const bool blocked = advance(&c, motion, &hit);
        motion = glms_vec3_scale(motion, 1 - hit.fraction);
        if (!blocked) {
            break;
        }
        record_obstacle(&c, &hit);
        vec3s normal = pt_vec3_load(hit.normal);
        const float rise = glms_vec3_dot(normal, c.up);
        const bool footing = classify(&c, &hit) == PT_MOVE_FLOOR;
        grounded |= footing && !rising;
        if (grounded && rise < c.least_rise) {
            if (step_up(&c, &hit, &motion)) {
                count = 0;
                continue;
            }
            /* Pressing against a steep slope must not lift the body off the floor, nor a ledge shed it. */
            normal = rise > 0 ? pt_unit_or(level(&c, normal), normal) : normal;
            motion = rise > 0 ? level(&c, motion) : motion;
        }
        planes[count++] = normal;
        motion = slide(&c, motion, planes, count);
    }
    feel_around(&c);
    if (grounded && !find_floor(&c) && land(&c, settings->snap_length + c.touch, &hit)) {
        feel_around(&c);
    }
    finish(&c, from.position, motion);
}
