/* Contacts are found along the path that a body was on. One that the solver turns aside, or strikes from
 * rest, takes another, and may meet a wall that it has no contact with. Such a body loses the rest of its
 * step but none of its velocity, and meets the wall in the next. */
#include "collision/records.h"
#include "world/query.h"

/* Shares of the body's inner radius. */
#define LEAST_SWERVE 0.25F
#define LEAST_CLEARANCE 0.5F
/* A body that gets through a wall takes most of its parts along. */
#define MOST_PARTS_TRACED 8U
#define MOST_ROUNDS 4
#define JOINTED_CLEARANCE 0.1F

static bool is_solid_for_asker(void *user, pt_body body, uint64_t user_data, uint32_t shape)
{
    (void)user_data;
    (void)shape;
    const pt_query *query = user;
    return pt_collision_pushes(&query->world->collision, query->asker, pt_handle_slot(body));
}

typedef struct escape {
    pt_query query;
    vec3s moved; /* What is left of the body's move. */
    vec3s shift; /* From where the solver left it. */
    float radius;
    bool jointed;
} escape;

static bool is_inside_solid(const escape *e, vec3s point)
{
    const pt_shape dot = {.type = PT_SHAPE_SPHERE};
    pt_hit holder;
    pt_hits hits = {&holder, 1, 0};
    pt_query_holders(&e->query, &(pt_placed){&dot, {point, PT_QUAT_IDENTITY}}, &hits);
    return hits.found;
}

/* Keeps one point of the body, which the solver took from `start` to `end`, on the near side of the first wall
 * between them. Gives whether that moved the body. */
static bool hold_point(escape *e, vec3s start, vec3s end)
{
    const vec3s path = glms_vec3_sub(glms_vec3_add(end, e->shift), start);
    /* Any move opens a body's joints, so a jointed one is only lifted back out, once its centre has gone in. */
    const float further = e->jointed ? 0 : LEAST_CLEARANCE * e->radius;
    pt_hit wall;
    if (!pt_query_ray(&e->query, start, pt_add_scaled(path, pt_unit_or(path, PT_VEC3_ZERO), further), &wall)) {
        return false;
    }
    const vec3s normal = pt_vec3_load(wall.normal);
    const float depth = glms_vec3_dot(normal, glms_vec3_sub(pt_vec3_load(wall.point), glms_vec3_add(start, path)));
    /* In the near half of a solid, a contact will bring it back with its joints closed. */
    if (e->jointed && is_inside_solid(e, pt_add_scaled(glms_vec3_add(start, path), normal, -depth - e->radius))) {
        return false;
    }
    const float closing = -glms_vec3_dot(normal, e->moved);
    const float undone = e->jointed || closing <= 0 ? 0 : pt_clamp((depth + e->radius) / closing, 0, 1);
    /* Going back does not undo a turn. */
    const float lift =
        pt_max(depth + (e->jointed ? JOINTED_CLEARANCE : LEAST_CLEARANCE) * e->radius - undone * closing, 0);
    e->shift = pt_add_scaled(pt_add_scaled(e->shift, e->moved, -undone), normal, lift);
    e->moved = glms_vec3_scale(e->moved, 1 - undone);
    return undone > 0 || lift > 0;
}

static void stop_escape(pt_world_state *world, uint32_t body, versors start_rotation, float radius)
{
    const vec3s moved = world->bodies.travels.items[body].moved;
    pt_motion *motion = &world->bodies.motions.items[body];
    escape e = {.query = {.world = world, .asker = body, .nearest = true},
                .moved = moved,
                .radius = radius,
                .jointed = world->joints.graph.first_end.items[body] != PT_NONE};
    e.query.filter = (pt_query_filter){
        .flags = PT_QUERY_IGNORE_KINEMATIC | PT_QUERY_IGNORE_DYNAMIC, .accept = is_solid_for_asker, .user = &e.query};
    const pt_collider *collider = &world->bodies.colliders.items[body];
    const pt_transform start = {glms_vec3_sub(motion->center, moved), start_rotation},
                       end = {motion->center, motion->rotation};
    /* Holding one part may take it, or another, through a second wall. */
    bool held = true;
    for (int round = 0; round < MOST_ROUNDS && held; ++round) {
        held = false;
        for (uint32_t i = 0; i < collider->part_count; i += (collider->part_count - 1) / MOST_PARTS_TRACED + 1) {
            const pt_part *part = &pt_collider_parts(collider)[i];
            const vec3s local = pt_transform_point(part->pose, pt_shape_center(&part->shape));
            const vec3s arm = glms_vec3_sub(local, world->bodies.records.items[body].local_center);
            held |= hold_point(&e, pt_transform_point(start, arm), pt_transform_point(end, arm));
        }
    }
    motion->center = glms_vec3_add(motion->center, e.shift);
}

bool pt_world_note_rotations(pt_world_state *world)
{
    const pt_bodies *bodies = &world->bodies;
    world->start_rotations.count = 0;
    if (!pt_reserve(&world->runtime->allocator, &world->start_rotations, bodies->motions.count)) {
        return false;
    }
    for (uint32_t i = 0; i < bodies->awake.count; ++i) {
        pt_append(&world->start_rotations) = bodies->motions.items[bodies->awake.items[i]].rotation;
    }
    return true;
}

void pt_world_stop_escapes(pt_world_state *world)
{
    const pt_bodies *bodies = &world->bodies;
    const uint32_t needed = PT_MARK_DYNAMIC | PT_MARK_CONTINUOUS | PT_MARK_SOLID;
    for (uint32_t i = 0; i < world->start_rotations.count; ++i) {
        const uint32_t body = bodies->awake.items[i], marks = bodies->marks.items[body];
        const pt_travel *travel = &bodies->travels.items[body];
        const float radius = bodies->extents.items[body].inner_radius, least = LEAST_SWERVE * radius;
        const bool swerved = glms_vec3_norm2(travel->moved) > least * least &&
                             glms_vec3_distance2(travel->moved, travel->ahead) > least * least;
        if ((marks & needed) == needed && (swerved || (marks & PT_MARK_FAST && world->collision.colors.items[body]))) {
            stop_escape(world, body, world->start_rotations.items[i], radius);
        }
    }
}
