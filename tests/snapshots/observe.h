/* What a host can see of a world, and scenes that hold every kind of state. */
#ifndef PT_TESTS_OBSERVE_H
#define PT_TESTS_OBSERVE_H

#include "world/game.h"

/* A hash of the state hash, the statistics, the events, and every list with its ids, order and impulses. */
uint64_t observe(const stage *s);
/* Steps, and hashes what is seen after each. */
uint64_t observe_ticks(const stage *s, uint32_t count);
/* The same for turns of a game. */
uint64_t observe_turns(game *g, uint32_t count);

/* Five crates. Gives the top one. */
pt_body add_stack(const stage *s, float x);
/* A floor, a stack, a ragdoll, a mesh, a height field, a compound with a hull, a sensor, and a weight that
 * falls for a while on a rope which it then breaks. Gives that rope. */
pt_joint add_fairground(const stage *s);

pt_snapshot take_snapshot(const stage *s);

/* The caller frees the bytes. */
typedef struct saved_bytes {
    uint8_t *bytes;
    size_t size;
} saved_bytes;
saved_bytes serialize(const stage *s);
saved_bytes read_file(const char *path);

#endif
