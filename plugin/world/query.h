/* Searches of a world's bodies. Each adds to its hits, and leaves sorting to the caller. */
#ifndef PT_WORLD_QUERY_H
#define PT_WORLD_QUERY_H

#include "geometry/ask.h"
#include "world/hits.h"
#include "world/world.h"

typedef struct pt_query {
    const pt_world_state *world;
    pt_query_filter filter;
    uint32_t asker;     /* A body, which finds only what it collides with; or PT_NONE. */
    uint32_t own_shape; /* Goes into each hit. */
    bool nearest;       /* Hits past the best so far are not wanted. */
} pt_query;

/* Call before the searches below. Many threads may at once. */
void pt_world_ready_queries(pt_world_state *world);

/* Up to PT_BVH_BATCH rays, or as many shapes, each with its own hits. */
void pt_query_paths(const pt_query *query, const pt_path *paths, uint32_t count, pt_hits *hits);
bool pt_query_ray(const pt_query *query, vec3s origin, vec3s travel, pt_hit *hit);
/* One hit on each shape within the limit. */
void pt_query_distances(const pt_query *query, const pt_placed *asker, float limit, pt_hits *hits);
/* One hit on each solid that holds the asker, which is a point. */
void pt_query_holders(const pt_query *query, const pt_placed *asker, pt_hits *hits);
/* One hit for each direction in which a shape within reach would push. */
void pt_query_pushes(const pt_query *query, const pt_placed *asker, float reach, pt_hits *hits);

#endif
