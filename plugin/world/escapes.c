/* Contacts are found along the path that a body was on. One that the solver turns aside, or strikes from
 * rest, takes another, and may meet a wall that it has no contact with. Such a body loses the rest of its
 * step but none of its velocity, and meets the wall in the next. */
#include "collision/records.h"
#include "geometry/distance.h"
#include "world/query.h"

/* Shares of the body's inner radius. */
#define LEAST_SWERVE 0.25F
#define LEAST_CLEARANCE 0.5F
#define JOINTED_CLEARANCE 0.1F

static bool is_solid_for_asker(void *user, pt_body body, uint64_t user_data, uint32_t shape)
{
    (void)user_data;
    (void)shape;
    const pt_query *query = user;
    return pt_collision_pushes(&query->world->collision, query->asker, pt_handle_slot(body));
}

static float end_if_holding(void *center, const pt_leaf *leaf, float limit)
{
    return pt_shape_contains(&leaf->part->shape, pt_untransform_point(leaf->pose, *(const vec3s *)center)) ? -1 : limit;
}

/* The centre of a ring may pass over a peg. */
static bool holds_its_center(const pt_bodies *bodies, uint32_t body)
{
    pt_probe center = {.center = bodies->records.items[body].local_center};
    return pt_collider_search(&bodies->colliders.items[body], &PT_TRANSFORM_IDENTITY, &center, 0, end_if_holding,
                              &center.center) < 0;
}

static void stop_escape(pt_world_state *world, uint32_t body, float radius)
{
    vec3s *center = &world->bodies.motions.items[body].center;
    const vec3s moved = world->bodies.travels.items[body].moved, start = glms_vec3_sub(*center, moved);
    /* Any move opens a body's joints, so a jointed one is only lifted back out, once its centre has gone in. */
    const bool jointed = world->joints.graph.first_end.items[body] != PT_NONE;
    const float stretch = jointed ? 1 : 1 + LEAST_CLEARANCE * radius / glms_vec3_norm(moved);
    pt_query query = {.world = world, .asker = body, .nearest = true};
    query.filter = (pt_query_filter){
        .flags = PT_QUERY_IGNORE_KINEMATIC | PT_QUERY_IGNORE_DYNAMIC, .accept = is_solid_for_asker, .user = &query};
    pt_hit wall;
    if (pt_query_ray(&query, start, glms_vec3_scale(moved, stretch), &wall) && holds_its_center(&world->bodies, body)) {
        const float closing = pt_max(-glms_vec3_dot(pt_vec3_load(wall.normal), moved), FLT_MIN);
        const float lift = (1 - wall.fraction) * closing + JOINTED_CLEARANCE * radius;
        *center = jointed ? pt_add_scaled(*center, pt_vec3_load(wall.normal), lift)
                          : pt_add_scaled(start, moved, pt_clamp(wall.fraction * stretch - radius / closing, 0, 1));
    }
}

void pt_world_stop_escapes(pt_world_state *world)
{
    const pt_bodies *bodies = &world->bodies;
    const uint32_t needed = PT_MARK_DYNAMIC | PT_MARK_CONTINUOUS | PT_MARK_SOLID;
    for (uint32_t i = 0; i < bodies->awake.count; ++i) {
        const uint32_t body = bodies->awake.items[i], marks = bodies->marks.items[body];
        const pt_travel *travel = &bodies->travels.items[body];
        const float radius = bodies->extents.items[body].inner_radius, least = LEAST_SWERVE * radius;
        if ((marks & needed) == needed && glms_vec3_norm2(travel->moved) > least * least &&
            (glms_vec3_distance2(travel->moved, travel->ahead) > least * least ||
             (marks & PT_MARK_FAST && world->collision.colors.items[body]))) {
            stop_escape(world, body, radius);
        }
    }
}
