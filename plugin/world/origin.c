#include "world/world.h"

static void shift(vec3s *point, vec3s origin)
{
    *point = glms_vec3_sub(*point, origin);
}

static void shift_array(float point[3], vec3s origin)
{
    pt_vec3_store(point, glms_vec3_sub(pt_vec3_load(point), origin));
}

/* Contacts are measured from their bodies, so they and their warm starts are left as they are. */
void pt_world_shift_origin(pt_world_state *world, vec3s origin)
{
    for (uint32_t body = PT_WORLD_BODY + 1; body < world->bodies.motions.count; ++body) {
        shift(&world->bodies.motions.items[body].center, origin);
    }
    pt_collision_shift_bounds(&world->collision, origin);
    /* Rounding may have made or broken an overlap. */
    world->sensors.seen_changes = 0;
    PT_EACH_END (end, &world->joints.graph, PT_WORLD_BODY) {
        shift(&world->joints.records.items[end / 2].parent_anchor, origin);
        pt_solver_forget(world->solver, pt_graph_other(&world->joints.graph, end));
    }
    for (uint32_t i = 0; i < world->targets.count; ++i) {
        shift(&world->targets.items[i].pose.position, origin);
    }
    for (uint32_t i = 0; i < world->collision.endings.count; ++i) {
        shift(&world->collision.endings.items[i].point, origin);
    }
    for (uint32_t i = 0; i < world->supplied.count; ++i) {
        pt_host_contact *given = &world->supplied.items[i].given;
        for (uint32_t point = 0; point < given->point_count; ++point) {
            shift_array(given->points[point].position, origin);
        }
    }
}
