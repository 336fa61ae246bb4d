/* The one description of a replicator's state, which releasing it and a hot swap both walk. */
#ifndef PT_REPLICATION_STATE_H
#define PT_REPLICATION_STATE_H

#include "base/archive.h"
#include "replication/replicator.h"

extern const pt_layout pt_replicator_layout, pt_peer_layout;

void pt_replicator_write(pt_writer *writer, const pt_replicator_state *net);
/* Into a new replicator of the same role, which needs destroying after a failure. */
pt_result pt_replicator_read(const pt_reader *reader, pt_chunk group, pt_replicator_state *net);

#endif
