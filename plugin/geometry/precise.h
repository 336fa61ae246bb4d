/* Vectors of doubles, for the few steps whose signs must be right; cglm has none. */
#ifndef PT_GEOMETRY_PRECISE_H
#define PT_GEOMETRY_PRECISE_H

#include "base/math.h"

typedef struct dvec3 {
    double x, y, z;
} dvec3;

PT_INLINE dvec3 d3_from(vec3s v)
{
    return (dvec3){v.x, v.y, v.z};
}

PT_INLINE vec3s d3_round(dvec3 v)
{
    return pt_vec3((float)v.x, (float)v.y, (float)v.z);
}

PT_INLINE dvec3 d3_sub(dvec3 a, dvec3 b)
{
    return (dvec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

PT_INLINE dvec3 d3_scale(dvec3 a, double s)
{
    return (dvec3){a.x * s, a.y * s, a.z * s};
}

/* a + b s */
PT_INLINE dvec3 d3_add_scaled(dvec3 a, dvec3 b, double s)
{
    return (dvec3){a.x + b.x * s, a.y + b.y * s, a.z + b.z * s};
}

PT_INLINE double d3_dot(dvec3 a, dvec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

PT_INLINE dvec3 d3_cross(dvec3 a, dvec3 b)
{
    return (dvec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* The normal of a triangle, twice its area long. */
PT_INLINE dvec3 d3_area(dvec3 a, dvec3 b, dvec3 c)
{
    return d3_cross(d3_sub(b, a), d3_sub(c, a));
}

/* Zero stays zero. */
PT_INLINE dvec3 d3_unit(dvec3 a)
{
    return d3_scale(a, 1 / sqrt(d3_dot(a, a) + DBL_MIN));
}

#endif
