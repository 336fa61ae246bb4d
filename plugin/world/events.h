/* The stages of the step that report contacts. */
#ifndef PT_WORLD_EVENTS_H
#define PT_WORLD_EVENTS_H

#include "world/world.h"

/* Before the solve. False when memory ran out. */
bool pt_world_reserve_contact_events(pt_world_state *world);
/* After it. */
void pt_world_report_contacts(pt_world_state *world);

#endif
