#include "collision/pair_test.h"

#include "bodies/material.h"
#include "collision/sweep.h"
#include "geometry/surface.h"

/* Slack as shares of the margin and of the smaller body's inner radius. The least keeps shapes that
 * lie right at the margin from being tested in every step. */
#define SLACK_PER_MARGIN 0.25F
#define LEAST_SLACK_PER_MARGIN 0.05F
#define SLACK_PER_RADIUS 0.05F
/* A rocking contact has this share of the slack, while its turn in a step stays below the second. */
#define ROCKING_SLACK_SHARE 0.02F
#define MOST_ROCKING_TURN 0.1F
#define SAME_PUSH_COSINE 0.95F

typedef struct pair_test {
    pt_collision *collision;
    pt_collision_worker *worker;
    const uint32_t *body;
    uint32_t pair, first_contact;
    pt_encounter encounter;
    float slack;
    float touching_slack;
    bool touching;
} pair_test;

static void describe_conveying(const pair_test *test, pt_touch *touch)
{
    const pt_bodies *bodies = test->collision->bodies;
    const pt_manifold *manifold = &touch->manifold;
    vec3s from_b = PT_VEC3_ZERO, spins[2];
    for (uint32_t i = 0; i < manifold->count; ++i) {
        from_b = pt_add_scaled(from_b, manifold->points[i].on_b, 1.0F / (float)manifold->count);
    }
    for (int side = 0; side < 2; ++side) {
        spins[side] =
            pt_rotate(bodies->motions.items[test->body[side]].rotation,
                      pt_vec3_load(bodies->records.items[test->body[side]].settings.surface_angular_velocity));
    }
    touch->surface_velocity =
        glms_vec3_sub(pt_surface_velocity_at(bodies, test->body[0], glms_vec3_add(from_b, touch->a_to_b)),
                      pt_surface_velocity_at(bodies, test->body[1], from_b));
    touch->surface_spin = glms_vec3_dot(manifold->normal, glms_vec3_sub(spins[0], spins[1]));
    touch->flags |= PT_CONTACT_CONVEYS;
}

static void describe_surfaces(const pair_test *test, const pt_leaf *a, const pt_leaf *b, pt_touch *touch)
{
    const pt_collision *collision = test->collision;
    const pt_part *parts[2] = {a->part, b->part};
    pt_coefficient friction[2], restitution[2];
    for (int side = 0; side < 2; ++side) {
        const pt_body_settings *body = &collision->bodies->records.items[test->body[side]].settings;
        friction[side] = pt_friction_of(parts[side], body);
        restitution[side] = pt_restitution_of(parts[side], body);
        touch->flags |= body->report_contacts ? PT_CONTACT_REPORTS : 0;
        if (collision->settings->mask_rule == PT_MASKS_ONE_WAY &&
            !pt_collision_pushes(collision, test->body[side], test->body[1 - side])) {
            touch->flags |= PT_CONTACT_SPARES_A << side;
        }
    }
    touch->friction = pt_combine(friction[0], friction[1], PT_COMBINE_GEOMETRIC_MEAN);
    touch->restitution = pt_min(pt_combine(restitution[0], restitution[1], PT_COMBINE_MAXIMUM), 1);
    touch->surface_velocity = PT_VEC3_ZERO;
    touch->surface_spin = 0;
    const uint16_t *marks = collision->bodies->marks.items;
    if ((marks[test->body[0]] | marks[test->body[1]]) & PT_MARK_CONVEYS) {
        describe_conveying(test, touch);
    }
}

/* A surface has a contact for each direction that it pushes in, which outlasts the triangles under it. */
static pt_contact_record *find_contact(const pair_test *test, const pt_touch *touch, bool by_direction)
{
    pt_contact_record *best = NULL;
    float best_cosine = SAME_PUSH_COSINE;
    for (uint32_t slot = test->first_contact; slot != PT_NONE;) {
        pt_contact_record *contact = pt_contact_at(test->collision, slot);
        if (contact->shape[0] == touch->shape[0] && contact->shape[1] == touch->shape[1]) {
            if (!by_direction) {
                return contact;
            }
            const float cosine = glms_vec3_dot(contact->normal, touch->manifold.normal);
            if (cosine > best_cosine && !(contact->flags & PT_CONTACT_SEEN)) {
                best = contact;
                best_cosine = cosine;
            }
        }
        slot = contact->next;
    }
    return best;
}

static bool is_round(const pt_leaf *leaf)
{
    return leaf->part->shape.type == PT_SHAPE_SPHERE || leaf->part->shape.type == PT_SHAPE_CAPSULE;
}

/* Where a round shape rocks on a flat one, the point moves with the middle of its rounding. A point that
 * lagged behind would feed the rocking, so it goes where the step will take it, and is not kept for long. */
static void lead_rocking(pair_test *test, int side, float radius, pt_touch *touch)
{
    pt_manifold *manifold = &touch->manifold;
    const vec3s turn = test->encounter.turn[side];
    if (glms_vec3_norm2(turn) > MOST_ROCKING_TURN * MOST_ROCKING_TURN) {
        return;
    }
    for (pt_manifold_point *point = manifold->points; point < manifold->points + manifold->count; ++point) {
        const vec3s middle = side ? pt_add_scaled(point->on_b, manifold->normal, radius)
                                  : pt_add_scaled(glms_vec3_add(point->on_b, touch->a_to_b), manifold->normal,
                                                  -radius - point->separation);
        const vec3s move = glms_vec3_cross(turn, middle);
        point->on_b =
            glms_vec3_add(point->on_b, pt_add_scaled(move, manifold->normal, -glms_vec3_dot(move, manifold->normal)));
    }
    test->slack = pt_min(test->slack, ROCKING_SLACK_SHARE * test->touching_slack);
}

static void keep_touch(pair_test *test, const pt_leaf *a, const pt_leaf *b, pt_touch *touch, bool by_direction)
{
    pt_collision *collision = test->collision;
    pt_collision_worker *worker = test->worker;
    test->touching = true;
    touch->pair = test->pair;
    describe_surfaces(test, a, b, touch);
    const int round_side = is_round(b);
    if (is_round(a) != is_round(b) && collision->bodies->travels.items[test->body[round_side]].turning_ahead > 0) {
        lead_rocking(test, round_side, (round_side ? b : a)->part->shape.radius, touch);
    }
    pt_contact_record *contact = find_contact(test, touch, by_direction);
    if (contact) {
        worker->point_counts_changed |= pt_contact_update(collision, contact, touch);
        contact->sub_shape = touch->sub_shape;
        contact->flags |= PT_CONTACT_SEEN;
    } else if (pt_reserve_more(&collision->runtime->allocator, &worker->new_touches, 1)) {
        pt_append(&worker->new_touches) = *touch;
    } else {
        worker->out_of_memory = true;
    }
}

PT_INLINE void limit_slack(pair_test *test, float distance, bool touching)
{
    const float margin = test->encounter.margin, past_margin = distance - margin;
    const float until_crossing = pt_max(fabsf(past_margin), LEAST_SLACK_PER_MARGIN * margin);
    const float while_touching = past_margin > 0 ? 0 : pt_min(until_crossing, test->touching_slack);
    test->slack = pt_min(test->slack, touching ? while_touching : until_crossing);
}

typedef struct surface_test {
    pair_test *test;
    const pt_leaf *a, *b;
} surface_test;

static void keep_surface_touch(void *user, pt_touch *touch)
{
    const surface_test *leaves = user;
    touch->shape[0] = leaves->a->index;
    touch->shape[1] = leaves->b->index;
    limit_slack(leaves->test, touch->manifold.distance, true);
    keep_touch(leaves->test, leaves->a, leaves->b, touch, true);
}

static void test_surface(pair_test *test, const pt_leaf *a, const pt_leaf *b)
{
    const pt_clearance clearance = pt_sweep_surface(&test->encounter, a, b, test->collision->settings->sweep_threshold,
                                                    keep_surface_touch, &(surface_test){test, a, b});
    limit_slack(test, clearance.nearest, false);
    if (clearance.grazing) {
        limit_slack(test, 0, true);
    }
}

/* Dynamic bodies turn each other aside too often for their paths to be worth following. */
static bool only_grazes(const pair_test *test, const pt_leaf *a, const pt_leaf *b, const pt_touch *touch)
{
    const uint16_t *marks = test->collision->bodies->marks.items;
    if (marks[test->body[0]] & marks[test->body[1]] & PT_MARK_DYNAMIC) {
        return false;
    }
    const pt_contact_record *old = find_contact(test, touch, false);
    for (uint32_t i = 0; old && i < old->point_count; ++i) {
        if (pt_contact_load(old, i)->force > 0) {
            return false;
        }
    }
    return pt_sweep_only_grazes(&test->encounter, &a->part->shape, &a->pose, &b->part->shape, &b->pose, touch,
                                test->touching_slack);
}

static void test_leaves(void *user, const pt_leaf *a, const pt_leaf *b)
{
    pair_test *test = user;
    if (pt_is_surface(&a->part->shape) || pt_is_surface(&b->part->shape)) {
        test_surface(test, a, b);
        return;
    }
    pt_touch touch;
    touch.flags = 0;
    touch.shape[0] = a->index;
    touch.shape[1] = b->index;
    touch.sub_shape = 0;
    pt_sweep_shapes(&test->encounter, &a->part->shape, &a->pose, &b->part->shape, &b->pose, &touch);
    limit_slack(test, touch.manifold.distance, touch.manifold.count);
    if (touch.manifold.count == 0) {
        return;
    }
    if (only_grazes(test, a, b, &touch)) {
        test->slack = 0;
    } else {
        keep_touch(test, a, b, &touch, false);
    }
}

static void note_losses_and_wakes(const pair_test *test)
{
    const pt_collision *collision = test->collision;
    for (uint32_t slot = test->first_contact; slot != PT_NONE;) {
        pt_contact_record *contact = pt_contact_at(collision, slot);
        if (!(contact->flags & PT_CONTACT_SEEN)) {
            pt_worker_note(collision, test->worker, note_key(LOSE_CONTACT, slot), 0);
        }
        contact->flags &= ~PT_CONTACT_SEEN;
        slot = contact->next;
    }
    for (int side = 0; side < 2 && test->touching; ++side) {
        const uint16_t marks = collision->bodies->marks.items[test->body[side]];
        if ((marks & (PT_MARK_DYNAMIC | PT_MARK_AWAKE)) == PT_MARK_DYNAMIC) {
            pt_worker_note(collision, test->worker, note_key(WAKE_BODY, test->body[side]), 0);
        }
    }
}

PT_INLINE bool is_identity(const pt_transform *pose)
{
    return pose->rotation.w == 1 && pose->rotation.x == 0 && pose->rotation.y == 0 && pose->rotation.z == 0 &&
           pose->position.x == 0 && pose->position.y == 0 && pose->position.z == 0;
}

/* Sets one side of the encounter, and gives the pose of that body's origin. */
PT_INLINE pt_transform place_body(pair_test *test, int side, vec3s origin)
{
    const pt_bodies *bodies = test->collision->bodies;
    const uint32_t body = test->body[side];
    const pt_motion *motion = &bodies->motions.items[body];
    const vec3s center = test->encounter.center[side] = glms_vec3_sub(motion->center, origin);
    const bool turns = bodies->travels.items[body].turning_ahead > 0;
    test->encounter.turn[side] = glms_vec3_scale(motion->angular_velocity, turns ? test->collision->look_ahead : 0);
    const vec3s local = bodies->records.items[body].local_center;
    const bool centered = local.x == 0 && local.y == 0 && local.z == 0;
    return (pt_transform){centered ? center : glms_vec3_sub(center, pt_rotate(motion->rotation, local)),
                          motion->rotation};
}

PT_INLINE pt_leaf only_leaf(const pt_collider *collider, pt_transform pose)
{
    const pt_part *part = &collider->only_part;
    return (pt_leaf){.part = part, .pose = is_identity(&part->pose) ? pose : pt_transform_mul(pose, part->pose)};
}

float pt_test_pair(pt_collision *collision, pt_collision_worker *worker, const pt_awake_pair *entry, float closing)
{
    const pt_bodies *bodies = collision->bodies;
    const uint32_t a = entry->body[0], b = entry->body[1];
    const pt_travel *travels = bodies->travels.items;
    const float margin = collision->settings->contact_margin;
    const float inner_radius = pt_min(bodies->extents.items[a].inner_radius, bodies->extents.items[b].inner_radius);
    pair_test test = {
        .collision = collision,
        .worker = worker,
        .body = entry->body,
        .pair = entry->pair,
        .first_contact = pt_pair_at(collision, entry->pair)->first_contact,
        .encounter = {.travel = glms_vec3_sub(travels[b].ahead, travels[a].ahead),
                      .turning = travels[a].turning_ahead + travels[b].turning_ahead,
                      .margin = margin,
                      .reach = pt_max(margin, closing),
                      .fast = (bodies->marks.items[a] | bodies->marks.items[b]) & PT_MARK_FAST},
        .slack = FLT_MAX,
        .touching_slack = pt_min(SLACK_PER_MARGIN * margin, SLACK_PER_RADIUS * inner_radius),
    };
    const vec3s origin = bodies->motions.items[pt_body_is(bodies, b, PT_MARK_DYNAMIC) ? b : a].center;
    const pt_transform pose_a = place_body(&test, 0, origin), pose_b = place_body(&test, 1, origin);
    const pt_collider *collider_a = &bodies->colliders.items[a], *collider_b = &bodies->colliders.items[b];
    if (collider_a->compound || collider_b->compound) {
        /* Parts that are not visited are at least a margin further off than any that matter. */
        test.slack = test.encounter.reach;
        pt_colliders_visit(collider_a, &pose_a, collider_b, &pose_b, test.encounter.reach + margin, test_leaves, &test);
    } else {
        const pt_leaf leaf_a = only_leaf(collider_a, pose_a), leaf_b = only_leaf(collider_b, pose_b);
        test_leaves(&test, &leaf_a, &leaf_b);
    }
    note_losses_and_wakes(&test);
    return test.slack;
}
