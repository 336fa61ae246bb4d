/* Moves a body's convex shapes through the world without simulating them. */
#ifndef PT_WORLD_CHARACTER_H
#define PT_WORLD_CHARACTER_H

#include "world/query.h"

extern const pt_field_table pt_move_fields;

/* The query's asker is the body. Both fill in all of the result but its size. */
typedef void pt_mover(const pt_query *query, const pt_move_settings *settings, pt_transform from, vec3s motion,
                      pt_move_result *result);
pt_mover pt_test_motion, pt_move_and_slide;

#endif
