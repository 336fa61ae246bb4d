#include "replication/body_set.h"

bool pt_set_begin(pt_body_set *set, const pt_world_state *world)
{
    const pt_allocator *allocator = &world->runtime->allocator;
    const uint32_t extent = world->bodies.records.count;
    while (set->bodies.count) {
        set->holds.items[set->bodies.items[--set->bodies.count]] = false;
    }
    if (!pt_reserve(allocator, &set->bodies, extent) || !pt_reserve(allocator, &set->holds, extent)) {
        return false;
    }
    while (set->holds.count < extent) {
        pt_append(&set->holds) = false;
    }
    return true;
}

static void add_linked(pt_body_set *set, const pt_world_state *world, uint32_t body, bool island_only)
{
    const pt_graph *const graphs[] = {&world->joints.graph, &world->collision.pairs};
    for (size_t i = 0; i < PT_COUNT_OF(graphs); ++i) {
        PT_EACH_END (end, graphs[i], body) {
            const uint32_t other = pt_graph_other(graphs[i], end);
            if (other == PT_NONE || set->holds.items[other]) {
                continue;
            }
            const bool linked =
                graphs[i] == &world->joints.graph || pt_pair_at(&world->collision, end / 2)->first_contact != PT_NONE;
            if (island_only ? linked && pt_body_is(&world->bodies, other, PT_MARK_DYNAMIC)
                            : world->bodies.records.items[other].settings.type != PT_BODY_STATIC) {
                pt_set_add(set, other);
            }
        }
    }
}

void pt_set_fill_islands(pt_body_set *set, const pt_world_state *world)
{
    for (uint32_t i = 0; i < set->bodies.count; ++i) {
        add_linked(set, world, set->bodies.items[i], true);
    }
}

void pt_set_add_neighbours(pt_body_set *set, const pt_world_state *world, uint32_t body)
{
    add_linked(set, world, body, false);
}
