/* The kernel for one character. It has four lanes in every build, and takes from the wider builds only
 * their registers and instructions. */
#if PT_LANES == 16
#define KERNEL pt_ik_single_16
#elif PT_LANES == 8
#define KERNEL pt_ik_single_8
#else
#define KERNEL pt_ik_single_4
#endif
#undef PT_LANES

#include "ik/kernel/layout_single.h"

#include "ik/kernel/stages.h"

const pt_ik_kernel KERNEL = {CHARACTERS, scratch_size, solve_characters};
