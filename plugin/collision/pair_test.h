/* The narrow phase of one pair. Workers run it, so it changes only that pair's own contacts. */
#ifndef PT_COLLISION_PAIR_TEST_H
#define PT_COLLISION_PAIR_TEST_H

#include "collision/records.h"

/* A note's key is its kind and a slot. Losses come first, to free slots and colours. */
enum { LOSE_CONTACT, LOSE_PAIR, WAKE_BODY };

static inline uint64_t note_key(uint32_t kind, uint32_t slot)
{
    return (uint64_t)kind << 32U | slot;
}

/* Updates the pair's contacts, notes what must be created, lost or woken, and gives its new slack.
 * `closing` is the most that the bodies can approach in the coming step. */
float pt_test_pair(pt_collision *collision, pt_collision_worker *worker, const pt_awake_pair *entry, float closing);

#endif
