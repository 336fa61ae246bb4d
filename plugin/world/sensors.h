/* Sensors: bodies that collide with nothing and report what overlaps them. */
#ifndef PT_WORLD_SENSORS_H
#define PT_WORLD_SENSORS_H

#include "base/sort.h"

/* Two shapes, the sensor's first. It holds all that their exit reports, for their bodies may be gone by then. */
typedef struct pt_overlap {
    uint32_t body[2], generation[2], shape[2];
    uint64_t user_data[2];
} pt_overlap;

typedef PT_ARRAY(pt_overlap) pt_overlaps;

typedef struct pt_sensors {
    pt_indices bodies;    /* It has room for every body. */
    pt_overlaps overlaps; /* In order of the bodies' slots, and then of the shapes. */
    /* The bodies' change_count when `overlaps` were found. Any lower number is safe too. */
    uint64_t seen_changes;

    /* Scratch. */
    pt_keyed_list found;
    pt_overlaps next;
} pt_sensors;

struct pt_world_state;

/* Lists or unlists a body. */
void pt_world_note_sensor(struct pt_world_state *world, uint32_t body, bool is_sensor);
/* The last stage of the step. If memory runs out, a later step reports what this one could not. */
void pt_world_sense(struct pt_world_state *world);
/* The place of a sensor's first overlap, or of where that would be. */
uint32_t pt_sensors_find(const pt_sensors *sensors, uint32_t sensor);

#endif
