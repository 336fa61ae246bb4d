/* The rows of the world's field table that replication/ reads. */
#ifndef PT_WORLD_REPLICATION_FIELDS_H
#define PT_WORLD_REPLICATION_FIELDS_H

#define PT_NET_TIME(name, initial, ...) PT_FLOAT(replication.name, "s", 0, 1000, initial, __VA_ARGS__)
#define PT_NET_RATIO(name, initial, ...) PT_FLOAT(replication.name, "", 0, 1e6, initial, __VA_ARGS__)
#define PT_NET_LENGTH(name, initial, ...) \
    PT_FLOAT(replication.name, "m", 0, PT_MAX_DISTANCE, initial, __VA_ARGS__, .length_power = 1)
#define PT_NET_THRESHOLD(name, unit, initial, what, ...) \
    PT_FLOAT(replication.name, unit, -1e9, 1e9, initial, \
             "A greater error of " what " causes a resimulation. Negative turns it off.", __VA_ARGS__)
#define PT_NET_POSITIVE .flags = PT_FIELD_ABOVE_MINIMUM

// clang-format off
#define PT_REPLICATION_ROWS \
    PT_NET_TIME(send_interval, 0.05, "The time between a server's packets. Give its clients the same."), \
    PT_NET_LENGTH(send_tolerance, 0.1, \
                  "A server sends a moving body once a client's estimate may be this far off; more, far from its focus.", \
                  PT_NET_POSITIVE), \
    PT_NET_TIME(round_trip_time, 0.1, "The round trip to assume until packets have measured it."), \
    PT_NET_TIME(correction_time, 0.1, "In the default mode, the time over which an error closes.", PT_NET_POSITIVE), \
    PT_NET_TIME(extrapolation_limit, 0.25, "The longest that a state is carried past the server's last word."), \
    PT_NET_LENGTH(hard_snap_distance, 4, "A larger error teleports a body that is not resimulated.", PT_NET_POSITIVE), \
    PT_NET_TIME(stuck_time, 0.5, "So does an error that has not shrunk for this long.", PT_NET_POSITIVE), \
    PT_NET_TIME(correction_time_base, 0, "Predictive interpolation closes an error over this plus a share of the round trip."), \
    PT_NET_TIME(correction_time_min, 0.1, "The least time over which predictive interpolation closes an error."), \
    PT_NET_RATIO(correction_time_multiplier, 1, "The share of the round trip that is added to correction_time_base."), \
    PT_NET_RATIO(interpolation_time_multiplier, 1, \
                 "Predictive interpolation closes a gap in velocity over this many send intervals.", PT_NET_POSITIVE), \
    PT_NET_THRESHOLD(resim_position_threshold, "m", 0.1, "position", .length_power = 1), \
    PT_NET_THRESHOLD(resim_rotation_threshold, "rad", 0.06981317007977318, "rotation", .flags = PT_FIELD_DEGREES), \
    PT_NET_THRESHOLD(resim_linear_velocity_threshold, "m/s", -1, "velocity", .length_power = 1), \
    PT_NET_THRESHOLD(resim_angular_velocity_threshold, "rad/s", -0.017453292519943295, "angular velocity", \
                     .flags = PT_FIELD_DEGREES), \
    PT_FLOAT(replication.history_duration, "s", 0, 10, 1, "How far back a client can rewind. It must cover a round trip."), \
    PT_NET_TIME(render_correction_time, 0.3, "The time over which a resimulation's jump fades from the render pose."), \
    PT_NET_LENGTH(render_snap_distance, 2.5, "A larger jump is shown at once."), \
    PT_BOOL(replication.enable_lod, false, "Chooses each body's mode by its distance from the focal bodies."), \
    PT_NET_LENGTH(minimum_base_distance, 2.5, "The smallest base distance of LOD."), \
    PT_NET_RATIO(base_distance_radius_multiplier, 0.75, "The share of the focal radius that is added to the base distance."), \
    PT_NET_RATIO(base_distances_for_resimulation_mode, 0.5, "Bodies within this many base distances are resimulated."), \
    PT_NET_RATIO(base_distances_for_full_prediction, 1, "Bodies within this many base distances run with no delay."), \
    PT_FLOAT(replication.time_over_distance, "s/m", 0, 1e6, 0.015, "The delay for each unit of distance past full prediction.", \
             .length_power = -1)
// clang-format on

#endif
