/* Wraps a cloud of points in triangles. */
#ifndef PT_GEOMETRY_CLOUD_H
#define PT_GEOMETRY_CLOUD_H

#include "base/error.h"
#include "geometry/wrap.h"

typedef struct pt_wrapped_cloud {
    pt_wrap wrap;                           /* In the coordinates of a grid. */
    uint32_t sources[PT_MAX_HULL_VERTICES]; /* Which of the cloud's points each of the wrap's is. */
    double tolerance;                       /* A bump lower than this is noise. */
} pt_wrapped_cloud;

/* Takes the points that stand out furthest first, until none does or the wrap is full. `outside` is
 * working space, a byte for each point. */
pt_result pt_wrap_cloud(const float *points, uint32_t count, uint8_t *outside, pt_wrapped_cloud *result,
                        pt_error *error);

#endif
