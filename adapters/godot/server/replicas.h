/* The bodies and joints of a space that a replicator knows. Their ids come from their nodes' paths. */
#ifndef GD_SERVER_REPLICAS_H
#define GD_SERVER_REPLICAS_H

#include "server/objects.h"

typedef struct gd_replicas {
    pt_replicator handle;
    uint64_t gathered; /* The space's count of arrivals at the last gathering, plus 1; or 0. */
} gd_replicas;

/* Adds the RigidBody3D nodes below `root`, which may be NULL, that are new, and their joints. */
void gd_replicas_gather(gd_replicas *replicas, gd_space *space, gd_object *root, uint32_t mode);
/* Brings a client's nodes up to date with what the server has corrected. */
void gd_replicas_show(const gd_replicas *replicas, gd_space *space);
/* `space` may be gone. */
void gd_replicas_close(gd_replicas *replicas, gd_space *space);

#endif
