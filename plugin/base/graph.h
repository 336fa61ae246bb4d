/* Links between numbered nodes, each of which lists its own: the pairs, joints or exceptions of
 * bodies. An end is a link's slot times two, plus its side. */
#ifndef PT_BASE_GRAPH_H
#define PT_BASE_GRAPH_H

#include "base/slots.h"

typedef struct pt_link {
    uint32_t node[2]; /* PT_NONE once that side is detached. */
    uint32_t next[2], previous[2];
} pt_link;

typedef struct pt_graph {
    pt_slots slots;
    PT_ARRAY(pt_link) links;
    pt_indices first_end; /* By node. */
} pt_graph;

bool pt_graph_reserve_nodes(const pt_allocator *allocator, pt_graph *graph, uint32_t extent);
bool pt_graph_reserve_links(const pt_allocator *allocator, pt_graph *graph, size_t more);
void pt_graph_release(const pt_allocator *allocator, pt_graph *graph);

uint32_t pt_graph_link(pt_graph *graph, uint32_t a, uint32_t b);
/* Takes one end out of its node's list. The link stays. */
void pt_graph_detach(pt_graph *graph, uint32_t end);
void pt_graph_unlink(pt_graph *graph, uint32_t link);

static inline uint32_t pt_graph_next(const pt_graph *graph, uint32_t end)
{
    return graph->links.items[end / 2].next[end % 2];
}

static inline uint32_t pt_graph_other(const pt_graph *graph, uint32_t end)
{
    return graph->links.items[end / 2].node[1 - end % 2];
}

/* The loop's body must leave the node's list as it is. */
#define PT_EACH_END(end, graph, node) \
    for (uint32_t end = (graph)->first_end.items[node]; end != PT_NONE; end = pt_graph_next(graph, end))

#endif
