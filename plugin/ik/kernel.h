/* The solver proper: kernel/ holds its one source, which is built for one character and for crowds. */
#ifndef PT_IK_KERNEL_H
#define PT_IK_KERNEL_H

#include "base/processor.h"
#include "ik/solve.h"

typedef struct pt_ik_kernel {
    uint32_t characters;
    size_t (*scratch_size)(uint32_t nodes, uint32_t trunk_nodes, uint32_t pulls);
    /* Solves up to so many checked characters of a planned rig, from `first` on. */
    void (*solve)(const pt_ik_rig *rig, const pt_ik_batch *batch, uint32_t first, uint32_t count, void *scratch);
} pt_ik_kernel;

PT_DECLARE_WIDE(const pt_ik_kernel, pt_ik_crowd);
PT_DECLARE_WIDE(const pt_ik_kernel, pt_ik_single);

static inline const pt_ik_kernel *pt_ik_single_kernel(const pt_runtime *runtime)
{
    return PT_CHOOSE_WIDE(pt_ik_single, runtime->lanes);
}

#endif
