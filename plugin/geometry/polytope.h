/* A convex solid of flat faces, laid out for four lanes. Hulls, boxes and triangles all take this form. */
#ifndef PT_GEOMETRY_POLYTOPE_H
#define PT_GEOMETRY_POLYTOPE_H

#include "geometry/four.h"
#include "geometry/shape.h"
#include "pintle/geometry.h"

#define PT_MAX_HULL_FACES (2 * PT_MAX_HULL_VERTICES - 4)
#define PT_MAX_HULL_EDGES (3 * PT_MAX_HULL_VERTICES - 6)

/* It runs from tail to head as its left face does. */
typedef struct pt_edge {
    uint8_t tail, head, left, right;
    float secant; /* Of half the angle between the faces' normals. */
} pt_edge;

/* Vertices and planes come both as rows and in blocks, with the last repeated to fill its block. A
 * plane's row is its outward normal and its offset along that. */
typedef struct pt_polytope {
    uint32_t vertex_count, face_count, edge_count;
    vec3s center;
    float inner_radius;
    float slack; /* No face's vertex lies further below its plane. */
    const wfloat *vertices, *planes;
    const pt_block *vertex_blocks, *plane_blocks;
    const pt_edge *edges;
    const uint16_t *face_starts; /* Into face_vertices; one more than there are faces. */
    const uint8_t *face_vertices;
} pt_polytope;

/* Room for a polytope that no asset holds. */
typedef struct pt_polytope_space {
    pt_polytope polytope;
    wfloat vertices[PT_MAX_HULL_VERTICES], planes[PT_MAX_HULL_FACES];
    pt_block vertex_blocks[PT_MAX_HULL_VERTICES / 4], plane_blocks[PT_MAX_HULL_FACES / 4];
    pt_edge edges[PT_MAX_HULL_EDGES];
} pt_polytope_space;

/* That of a box, hull or triangle, at its scale. */
const pt_polytope *pt_shape_polytope(const pt_shape *shape, pt_polytope_space *space);
/* Points the polytope at the space's rows, and works out the blocks and the inner radius from them. */
void pt_polytope_finish(pt_polytope_space *space);
/* Gives the polytope these edges, with the secants that its planes make. */
void pt_polytope_set_edges(pt_polytope_space *space, const pt_edge *edges);

/* The vertex furthest along `direction`. */
PT_INLINE uint32_t pt_polytope_support(const pt_polytope *polytope, vec3s direction)
{
    const wvec3 along = w3_splat(direction);
    pt_contest contest = pt_contest_begin();
    for (uint32_t i = 0; i < pt_block_count(polytope->vertex_count); ++i) {
        pt_contest_offer(&contest, w3_dot(polytope->vertex_blocks[i].vector, along), i);
    }
    float height = 0;
    return pt_min_u32(pt_contest_winner(&contest, &height), polytope->vertex_count - 1);
}

/* Of the faces at the vertex furthest along a unit direction, the one that looks most that way. */
uint32_t pt_polytope_facing(const pt_polytope *polytope, vec3s direction);

#endif
