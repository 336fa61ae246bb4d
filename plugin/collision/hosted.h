/* Contacts that the host finds. They have pairs of their own, which the broad and narrow phases
 * pass over, and are otherwise as any contact: they keep warm starts, sleep and report events. */
#ifndef PT_COLLISION_HOSTED_H
#define PT_COLLISION_HOSTED_H

#include "collision/collision.h"

typedef struct pt_supplied {
    pt_host_contact given;
    uint32_t body[2], generation[2]; /* The other, then the body. */
    uint32_t contact;                /* Set by the step; PT_NONE if it was ignored. */
} pt_supplied;

/* Before any waking is spread, so that the bodies awake are those that the host saw awake. They
 * lose the hosted contacts that are not listed. False, with nothing changed, when memory ran out. */
bool pt_collision_take_supplied(pt_collision *collision, pt_supplied *list, uint32_t count);

#endif
