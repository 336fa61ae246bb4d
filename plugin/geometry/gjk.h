/* Nearest points of any two cores, from their support functions alone. */
#ifndef PT_GEOMETRY_GJK_H
#define PT_GEOMETRY_GJK_H

#include "geometry/distance.h"

/* In A's frame, and without the radii: GJK while the cores are apart, and the expanding polytope once they meet. */
pt_nearest pt_core_distance(const pt_shape_pair *pair);

#endif
