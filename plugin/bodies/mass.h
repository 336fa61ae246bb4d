/* A body's mass, from its shapes and the overrides in its settings. */
#ifndef PT_BODIES_MASS_H
#define PT_BODIES_MASS_H

#include "bodies/settings.h"

/* In the body's frame, whatever its type. The mass and every moment are above zero. */
pt_mass pt_body_mass(const pt_body_settings *settings, const pt_collider *collider, float units_per_metre);
/* xx yy zz xy xz yz */
void pt_invert_inertia(const mat3s *inertia, float inverse[6]);

#endif
