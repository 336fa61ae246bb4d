/* Storage, and the workers' notes. */
#include "collision/records.h"

#include <string.h>

bool pt_collision_reserve_bodies(pt_collision *collision, uint32_t extent)
{
    const pt_allocator *allocator = &collision->runtime->allocator;
    if (!collision->workers) {
        collision->workers = pt_allocate_zeroed(allocator, collision->runtime->threads * sizeof *collision->workers);
    }
    bool reserved =
        collision->workers && pt_reserve(allocator, &collision->bounds, extent) &&
        pt_reserve(allocator, &collision->tree_of, extent) && pt_reserve(allocator, &collision->colors, extent) &&
        pt_reserve(allocator, &collision->refitted, extent) && pt_reserve(allocator, &collision->in_refitted, extent) &&
        pt_reserve(allocator, &collision->outgrown, extent) &&
        pt_graph_reserve_nodes(allocator, &collision->pairs, extent);
    for (int i = 0; i < PT_TREE_COUNT; ++i) {
        reserved = reserved && pt_tree_reserve(&collision->trees[i], allocator, extent, extent);
    }
    while (reserved && collision->bounds.count < extent) {
        pt_append(&collision->bounds) = (pt_bounds){0};
        pt_append(&collision->tree_of) = PT_TREE_NONE;
        pt_append(&collision->colors) = 0;
        pt_append(&collision->in_refitted) = false;
    }
    return reserved;
}

void pt_collision_release_workers(pt_collision *collision)
{
    const pt_allocator *allocator = &collision->runtime->allocator;
    for (uint32_t i = 0; collision->workers && i < collision->runtime->threads; ++i) {
        pt_free_array(allocator, &collision->workers[i].notes);
        pt_free_array(allocator, &collision->workers[i].new_touches);
    }
    pt_release(allocator, collision->workers, collision->runtime->threads * sizeof *collision->workers);
}

void pt_worker_note(const pt_collision *collision, pt_collision_worker *worker, uint64_t key, uint64_t value)
{
    if (pt_reserve_more(&collision->runtime->allocator, &worker->notes, 1)) {
        pt_append(&worker->notes) = (pt_keyed){key, value};
    } else {
        worker->out_of_memory = true;
    }
}

bool pt_collect_notes(pt_collision *collision)
{
    const pt_allocator *allocator = &collision->runtime->allocator;
    pt_collision_worker *const first = collision->workers, *const last = first + collision->runtime->threads;
    size_t count = 0;
    for (const pt_collision_worker *worker = first; worker < last; ++worker) {
        count += worker->notes.count;
    }
    pt_keyed_list *sorted = &collision->sorted;
    bool whole = pt_sort_begin(allocator, sorted, count);
    for (pt_collision_worker *worker = first; worker < last; ++worker) {
        if (whole && worker->notes.count) {
            memcpy(sorted->items + sorted->count, worker->notes.items, worker->notes.count * sizeof(pt_keyed));
            sorted->count += worker->notes.count;
        }
        worker->notes.count = 0;
        /* Any worker may get all of the next step's, and a steady step must not allocate. */
        whole = whole && !worker->out_of_memory && pt_reserve(allocator, &worker->notes, count);
        worker->out_of_memory = false;
    }
    pt_sort(sorted);
    return whole;
}
