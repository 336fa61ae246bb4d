/* How bodies follow a server. These are parts of a body's and a world's settings, and do nothing until the
 * world has a replicator: see replication.h. */
#ifndef PINTLE_REPLICATION_SETTINGS_H
#define PINTLE_REPLICATION_SETTINGS_H

#include "base.h"

/* A body's replication_mode. */
enum {
    PT_REPLICATION_DEFAULT,                  /* Is steered to the newest state, carried to the present. */
    PT_REPLICATION_PREDICTIVE_INTERPOLATION, /* Eases towards it, some time behind; local pushes fade. */
    PT_REPLICATION_RESIMULATION,             /* Is predicted, and replayed from any state that disagrees. */
    PT_REPLICATION_NONE                      /* Ignores states. */
};

/* The fields "replication.NAME" of the table "world". This record never grows. */
typedef struct pt_replication_settings {
    float send_interval, send_tolerance, round_trip_time;
    float correction_time, extrapolation_limit, hard_snap_distance, stuck_time;
    float correction_time_base, correction_time_min, correction_time_multiplier;
    float interpolation_time_multiplier;
    float resim_position_threshold, resim_rotation_threshold;
    float resim_linear_velocity_threshold, resim_angular_velocity_threshold;
    float history_duration;
    float render_correction_time, render_snap_distance;
    float minimum_base_distance, base_distance_radius_multiplier;
    float base_distances_for_resimulation_mode, base_distances_for_full_prediction;
    float time_over_distance;
    bool enable_lod;
} pt_replication_settings;

#endif
