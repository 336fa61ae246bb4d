/* Skeletons, settings and poses from a seed. */
#ifndef PT_TESTS_RANDOM_FIGURE_H
#define PT_TESTS_RANDOM_FIGURE_H

#include "ik/figure.h"

/* Up to 30 bones in no order, with turned frames, scale and helpers of no length, and every setting varied. */
void make_random_figure(figure *f, stage *s, uint64_t *seed);
/* A new input pose, which may be past the limits, and new targets, which may be out of reach. */
void randomize_frame(figure *f, uint64_t *seed);

#endif
