/* A closed convex surface of triangles that grows a point at a time. Its tests are exact for whole
 * coordinates from 0 to PT_WRAP_GRID. */
#ifndef PT_GEOMETRY_WRAP_H
#define PT_GEOMETRY_WRAP_H

#include "geometry/polytope.h"
#include "geometry/precise.h"

#define PT_WRAP_GRID 131072.0

typedef struct pt_wrap_face {
    dvec3 area; /* Outward. */
    double offset, inverse_length;
    uint8_t corners[3];
    uint8_t born; /* The number of points when it was made, or 0 for a free slot. */
} pt_wrap_face;

typedef struct pt_wrap {
    uint32_t point_count, slot_count;
    dvec3 points[PT_MAX_HULL_VERTICES];
    pt_wrap_face faces[PT_MAX_HULL_FACES];
} pt_wrap;

/* Wraps the first four points, which enclose a volume. */
void pt_wrap_begin(pt_wrap *wrap);
/* Replaces the faces that see the point; the rest keep their slots. False, with nothing changed, if
 * there are none or no room. */
bool pt_wrap_add(pt_wrap *wrap, dvec3 point);

PT_INLINE double pt_wrap_height(const pt_wrap_face *face, dvec3 point)
{
    return (d3_dot(face->area, point) - face->offset) * face->inverse_length;
}

#endif
