#include "solver/slots_wide.h"
const pt_direct_kernels PT_WIDE(pt_direct_kernels) = {0};
