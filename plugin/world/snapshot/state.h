/* The one description of a world's state. Rollback, the portable form and release all walk it. */
#ifndef PT_WORLD_SNAPSHOT_STATE_H
#define PT_WORLD_SNAPSHOT_STATE_H

#include "base/layout.h"

extern const pt_layout pt_world_layout;

#endif
