/* A seeded mix of good calls on a few bodies. A copy of a game makes the same calls again. */
#ifndef PT_TESTS_GAME_H
#define PT_TESTS_GAME_H

#include "support/stage.h"

enum { GAME_BODIES = 16 };

typedef struct game {
    const stage *s;
    uint64_t seed;
    pt_body bodies[GAME_BODIES];
    uint32_t turns, touches;
} game;

game start_game(const stage *s, uint64_t seed);
/* The calls before one step. Some turns have none, so that bodies fall asleep. */
void make_random_calls(game *g);

#endif
