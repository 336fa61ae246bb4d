/* What the keys and the mouse do. */
#ifndef SANDBOX_INPUT_H
#define SANDBOX_INPUT_H

#include "view.h"

typedef struct input_state {
    bool quit, wants_picture, on_time_line;
} input_state;

/* Acts on every waiting event, and gives an exit status. */
int input_poll(input_state *input, view *v, session *s);

#endif
