/* Keeps bodies' grown bounds round where they are and where the next step takes them. */
#ifndef PT_COLLISION_BOUNDS_H
#define PT_COLLISION_BOUNDS_H

#include "base/processor.h"
#include "collision/collision.h"

typedef struct pt_bounds_kernel {
    /* Sets each body's travel ahead and PT_MARK_FAST. Bounds that no longer fit, or all if
     * `always`, are replaced and marked PT_MARK_OUTGROWN. */
    void (*refit)(pt_collision *collision, const uint32_t *bodies, uint32_t count, bool always);
} pt_bounds_kernel;

PT_DECLARE_WIDE(const pt_bounds_kernel, pt_bounds_kernel);

#endif
