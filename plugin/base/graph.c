#include "base/graph.h"

bool pt_graph_reserve_nodes(const pt_allocator *allocator, pt_graph *graph, uint32_t extent)
{
    if (!pt_reserve(allocator, &graph->first_end, extent)) {
        return false;
    }
    while (graph->first_end.count < extent) {
        pt_append(&graph->first_end) = PT_NONE;
    }
    return true;
}

bool pt_graph_reserve_links(const pt_allocator *allocator, pt_graph *graph, size_t more)
{
    return pt_slots_reserve(allocator, &graph->slots, more) &&
           pt_reserve(allocator, &graph->links, pt_slots_extent(&graph->slots, more));
}

void pt_graph_release(const pt_allocator *allocator, pt_graph *graph)
{
    pt_slots_release(allocator, &graph->slots);
    pt_free_array(allocator, &graph->links);
    pt_free_array(allocator, &graph->first_end);
}

uint32_t pt_graph_link(pt_graph *graph, uint32_t a, uint32_t b)
{
    const uint32_t slot = pt_slots_take(&graph->slots);
    graph->links.count = graph->slots.generations.count;
    pt_link *link = &graph->links.items[slot];
    *link = (pt_link){.node = {a, b}, .previous = {PT_NONE, PT_NONE}};
    for (uint32_t side = 0; side < 2; ++side) {
        uint32_t *first = &graph->first_end.items[link->node[side]];
        link->next[side] = *first;
        if (*first != PT_NONE) {
            graph->links.items[*first / 2].previous[*first % 2] = 2 * slot + side;
        }
        *first = 2 * slot + side;
    }
    return slot;
}

void pt_graph_detach(pt_graph *graph, uint32_t end)
{
    pt_link *links = graph->links.items, *link = &links[end / 2];
    const uint32_t side = end % 2, next = link->next[side], previous = link->previous[side];
    if (link->node[side] == PT_NONE) {
        return;
    }
    if (previous == PT_NONE) {
        graph->first_end.items[link->node[side]] = next;
    } else {
        links[previous / 2].next[previous % 2] = next;
    }
    if (next != PT_NONE) {
        links[next / 2].previous[next % 2] = previous;
    }
    link->node[side] = PT_NONE;
}

void pt_graph_unlink(pt_graph *graph, uint32_t link)
{
    pt_graph_detach(graph, 2 * link);
    pt_graph_detach(graph, 2 * link + 1);
    pt_slots_give(&graph->slots, link);
}
