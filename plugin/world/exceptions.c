/* Two bodies that the host has told not to collide. */
#include "world/bodies.h"

/* Walks both lists together, so that the shorter one bounds the cost. */
static uint32_t find_exception(const pt_graph *graph, uint32_t a, uint32_t b)
{
    uint32_t end_a = graph->first_end.items[a], end_b = graph->first_end.items[b];
    for (; end_a != PT_NONE && end_b != PT_NONE;
         end_a = pt_graph_next(graph, end_a), end_b = pt_graph_next(graph, end_b)) {
        if (pt_graph_other(graph, end_a) == b) {
            return end_a / 2;
        }
        if (pt_graph_other(graph, end_b) == a) {
            return end_b / 2;
        }
    }
    return PT_NONE;
}

static void remove_exception(pt_world_state *world, uint32_t exception)
{
    const uint32_t *nodes = world->exceptions.links.items[exception].node;
    pt_collision_allow(&world->collision, nodes[0], nodes[1]);
    pt_graph_unlink(&world->exceptions, exception);
}

bool pt_world_set_exception(pt_world_state *world, uint32_t a, uint32_t b, bool excepted)
{
    const pt_allocator *allocator = &world->runtime->allocator;
    const uint32_t exception = find_exception(&world->exceptions, a, b);
    if (excepted == (exception != PT_NONE)) {
        return true;
    }
    if (excepted) {
        if (!pt_graph_reserve_links(allocator, &world->exceptions, 1) ||
            !pt_map_reserve(allocator, &world->collision.known, 1)) {
            return false;
        }
        pt_graph_link(&world->exceptions, a, b);
        pt_collision_forbid(&world->collision, a, b);
    } else {
        remove_exception(world, exception);
    }
    pt_body_note_change(&world->bodies, a);
    pt_bodies_wake(&world->bodies, a);
    pt_bodies_wake(&world->bodies, b);
    return true;
}

void pt_world_drop_exceptions(pt_world_state *world, uint32_t body)
{
    while (world->exceptions.first_end.items[body] != PT_NONE) {
        remove_exception(world, world->exceptions.first_end.items[body] / 2);
    }
}
