/* Minimum degree. Trees, however they branch, get no fill. */
#include "solver/elimination.h"

#include <string.h>

static void add(pt_eliminator *work, pt_indices *list, uint32_t value)
{
    if (pt_reserve_more(work->allocator, list, 1)) {
        pt_append(list) = value;
    } else {
        work->out_of_memory = true;
    }
}

void pt_eliminator_begin(pt_eliminator *work, const pt_allocator *allocator, uint32_t node_count,
                         pt_elimination *result)
{
    work->allocator = allocator;
    work->result = result;
    result->program.count = result->starts.count = result->link_blocks.count = 0;
    work->graph.slots.generations.count = work->graph.links.count = work->graph.first_end.count = 0;
    work->degrees.count = 0;
    work->out_of_memory = !pt_graph_reserve_nodes(allocator, &work->graph, node_count);
    for (uint32_t node = 0; node < node_count; ++node) {
        add(work, &work->degrees, 0);
    }
}

static uint32_t first_shared_block(const pt_eliminator *work)
{
    return (uint32_t)pt_round_up(work->degrees.count, 2);
}

/* The block in a's row and b's column, which joins the two if nothing did. */
static uint32_t block_between(pt_eliminator *work, uint32_t a, uint32_t b)
{
    if (a == b) {
        return a;
    }
    uint32_t edge = pt_map_get(&work->edges, pt_pair_key(a, b));
    if (!edge) {
        if (!pt_map_reserve(work->allocator, &work->edges, 1) ||
            !pt_graph_reserve_links(work->allocator, &work->graph, 1)) {
            work->out_of_memory = true;
            return 0;
        }
        edge = pt_graph_link(&work->graph, a, b) + 1;
        pt_map_set(&work->edges, pt_pair_key(a, b), edge);
        ++work->degrees.items[a];
        ++work->degrees.items[b];
    }
    return first_shared_block(work) + 2 * (edge - 1) + (a > b);
}

void pt_eliminator_link(pt_eliminator *work, uint32_t a, uint32_t b)
{
    const bool joins = !work->out_of_memory && a < work->degrees.count && b < work->degrees.count;
    add(work, &work->result->link_blocks, joins ? block_between(work, a, b) : PT_NONE);
}

static void enqueue(pt_eliminator *work, uint32_t node)
{
    if (work->degrees.items[node] <= PT_MOST_NEIGHBOURS) {
        add(work, &work->queues[work->degrees.items[node]], node);
    }
}

static void eliminate(pt_eliminator *work, uint32_t node)
{
    pt_indices *program = &work->result->program;
    uint32_t neighbours[PT_MOST_NEIGHBOURS], count = 0;
    add(work, &work->result->starts, program->count);
    add(work, program, node);
    add(work, program, work->degrees.items[node]);
    PT_EACH_END (end, &work->graph, node) {
        const uint32_t other = neighbours[count++] = pt_graph_other(&work->graph, end);
        add(work, program, other);
        add(work, program, block_between(work, node, other));
        pt_graph_detach(&work->graph, end ^ 1U);
        pt_map_set(&work->edges, pt_pair_key(node, other), 0);
        --work->degrees.items[other];
    }
    work->degrees.items[node] = PT_NONE;
    for (uint32_t i = 0; i < count * count; ++i) {
        add(work, program, block_between(work, neighbours[i / count], neighbours[i % count]));
    }
    for (uint32_t i = 0; i < count; ++i) {
        enqueue(work, neighbours[i]);
    }
}

/* Oldest first, so a chain is eaten from both ends and the processor can overlap the two. */
static uint32_t next_node(pt_eliminator *work, uint32_t *heads)
{
    for (uint32_t degree = 0; degree <= PT_MOST_NEIGHBOURS; ++degree) {
        while (heads[degree] < work->queues[degree].count) {
            const uint32_t node = work->queues[degree].items[heads[degree]++];
            if (work->degrees.items[node] == degree) {
                return node;
            }
        }
    }
    return PT_NONE;
}

bool pt_eliminator_finish(pt_eliminator *work)
{
    const uint32_t node_count = work->degrees.count;
    uint32_t heads[PT_MOST_NEIGHBOURS + 1] = {0};
    for (uint32_t node = 0; node < node_count; ++node) {
        enqueue(work, node);
    }
    size_t products = 0;
    while (!work->out_of_memory && products <= (size_t)PT_MOST_PRODUCTS_PER_BODY * node_count) {
        const uint32_t node = next_node(work, heads);
        if (node == PT_NONE) {
            break;
        }
        products += work->degrees.items[node] * work->degrees.items[node];
        eliminate(work, node);
    }
    work->result->block_count = first_shared_block(work) + 2 * work->graph.links.count;
    for (uint32_t degree = 0; degree <= PT_MOST_NEIGHBOURS; ++degree) {
        work->queues[degree].count = 0;
    }
    if (work->edges.used) {
        memset(work->edges.entries.items, 0, work->edges.entries.count * sizeof(pt_map_entry));
        work->edges.used = 0;
    }
    return !work->out_of_memory && work->result->starts.count == node_count;
}

void pt_eliminator_release(pt_eliminator *work, const pt_allocator *allocator)
{
    pt_graph_release(allocator, &work->graph);
    pt_free_array(allocator, &work->edges.entries);
    pt_free_array(allocator, &work->degrees);
    for (uint32_t degree = 0; degree <= PT_MOST_NEIGHBOURS; ++degree) {
        pt_free_array(allocator, &work->queues[degree]);
    }
}

void pt_elimination_release(pt_elimination *elimination, const pt_allocator *allocator)
{
    pt_free_array(allocator, &elimination->program);
    pt_free_array(allocator, &elimination->starts);
    pt_free_array(allocator, &elimination->link_blocks);
}
