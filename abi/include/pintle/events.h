/* What a step reports. The order of a step's events depends only on the calls made. */
#ifndef PINTLE_EVENTS_H
#define PINTLE_EVENTS_H

#include "base.h"

enum {
    /* Contact events need `report_contacts` on one of the two bodies. */
    PT_EVENT_CONTACT_BEGIN,
    PT_EVENT_CONTACT_END,
    PT_EVENT_CONTACT_HIT, /* The approach speed passed a reporting body's `hit_threshold`. */
    PT_EVENT_JOINT_BROKE,
    /* A shape of body B began or ceased to overlap a shape of the sensor, body A. */
    PT_EVENT_SENSOR_ENTER,
    PT_EVENT_SENSOR_EXIT
};

/* Bits of an event's flags. */
enum {
    PT_EVENT_WHOLE_BODY = 1U << 0U, /* These are the first shapes of the two bodies to enter, or the last to exit. */
    PT_EVENT_REPLAYED = 1U << 1U    /* Of an earlier tick that a client has resimulated. */
};

enum { PT_BREAK_FORCE, PT_BREAK_TORQUE, PT_BREAK_REQUEST };

/* This record never grows. Handles in it may already be stale. */
typedef struct pt_event {
    uint32_t type;
    uint32_t flags;
    uint64_t tick;
    pt_handle source;       /* The contact or the joint. */
    pt_body body_a, body_b; /* For a joint, the parent (0 for the world) and the child. */
    uint64_t user_data;     /* The joint's. */
    uint64_t user_data_a, user_data_b;
    uint32_t shape_a, shape_b; /* Places in each body's list of shapes. */
    float point[3];
    float normal[3]; /* From A to B. */
    float approach_speed;
    float impulse;             /* Along the normal, over the step. */
    float force[3], torque[3]; /* The load that broke the joint. */
    uint32_t cause;
    uint32_t reserved;
} pt_event;

#endif
