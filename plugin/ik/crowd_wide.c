/* The kernel with one character in each lane. */
#include "ik/kernel/layout_crowd.h"

#include "ik/kernel/stages.h"

const pt_ik_kernel PT_WIDE(pt_ik_crowd) = {CHARACTERS, scratch_size, solve_characters};
