/* The order in which the direct path eliminates bodies, and the blocks that each one touches. */
#ifndef PT_SOLVER_ELIMINATION_H
#define PT_SOLVER_ELIMINATION_H

#include "base/graph.h"
#include "base/map.h"

/* The fill limit. Eliminating a body with n neighbours costs n squared block products. */
#define PT_MOST_NEIGHBOURS 24U
#define PT_MOST_PRODUCTS_PER_BODY 12U

/* Block n is node n's own. Each two joined nodes have two more, whose numbers differ in the low bit. */
typedef struct pt_elimination {
    /* For each node in turn: the node, its number of neighbours, each neighbour with the block in
     * the node's row and the neighbour's column, then the block for every two neighbours. */
    pt_indices program;
    pt_indices starts;
    pt_indices link_blocks; /* For each link as it was added: the block in A's row and B's column. */
    uint32_t block_count;
} pt_elimination;

/* Reusable working memory. */
typedef struct pt_eliminator {
    const pt_allocator *allocator;
    pt_elimination *result;
    pt_graph graph;
    pt_map edges;
    pt_indices degrees;
    pt_indices queues[PT_MOST_NEIGHBOURS + 1];
    bool out_of_memory;
} pt_eliminator;

void pt_eliminator_begin(pt_eliminator *work, const pt_allocator *allocator, uint32_t node_count,
                         pt_elimination *result);
/* A node past the count is something immovable; the block of such a link is PT_NONE. */
void pt_eliminator_link(pt_eliminator *work, uint32_t a, uint32_t b);
/* False past the fill limit, or when `out_of_memory`. */
bool pt_eliminator_finish(pt_eliminator *work);

void pt_eliminator_release(pt_eliminator *work, const pt_allocator *allocator);
void pt_elimination_release(pt_elimination *elimination, const pt_allocator *allocator);

#endif
