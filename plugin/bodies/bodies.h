/* The bodies of a world: parallel arrays by slot, split by who reads them. The wide kernels load
 * the first four kinds of record in rows of eight floats, so their layout matters. */
#ifndef PT_BODIES_BODIES_H
#define PT_BODIES_BODIES_H

#include "base/slots.h"
#include "geometry/collider.h"
#include "pintle/body.h"

/* This slot holds a static body at the origin, with no shapes and no handle: the parent of joints
 * to the world. */
#define PT_WORLD_BODY 0U

typedef struct pt_motion {
    vec3s center; /* Of mass. */
    float rest_time;
    versors rotation;
    vec3s linear_velocity;
    float unused_a;
    vec3s angular_velocity;
    float unused_b;
} pt_motion;

/* Bits of pt_dynamics.flags. The lock bits are shifted left by the axis. */
enum {
    PT_LOCK_LINEAR = 1U << 0U,
    PT_LOCK_ANGULAR = 1U << 3U,
    PT_LOCKS = 63U,
    PT_GYROSCOPIC = 1U << 6U, /* Wanted, and the moments of inertia differ. */
    PT_SLEEPLESS = 1U << 7U,
    PT_PUSHED = 1U << 8U /* Its force or torque is not zero. The solver clears all three. */
};

/* All but a dynamic body have no flags, inverse mass, inverse inertia, gravity or damping. */
typedef struct pt_dynamics {
    float inverse_inertia[6]; /* In the body's frame, ignoring locks: xx yy zz xy xz yz. */
    float inverse_mass;
    uint32_t flags;
    float gravity_scale, linear_damping, angular_damping;
    float outer_radius; /* The furthest that a surface lies from the centre of mass. */
    float turn_radius;  /* The most that a surface advances for a radian turned: 0 for a ball. */
    float mass;
    float unused[2];
    vec3s force;
    float unused_a;
    vec3s torque;
    float unused_b;
} pt_dynamics;

/* A rounded box around the shapes, in the body's frame; exact for one sphere, capsule or box. */
typedef struct pt_extent {
    vec3s center; /* From the centre of mass. */
    float rounding;
    vec3s half;
    float inner_radius; /* The least of its shapes'. */
} pt_extent;

/* How far the centre and, by turning, the surface moved in the last step and will in the next.
 * Zero unless the body is awake. */
typedef struct pt_travel {
    vec3s moved;
    float turned;
    vec3s ahead;
    float turning_ahead;
} pt_travel;

/* Bits of pt_bodies.marks. */
enum {
    PT_MARK_DYNAMIC = 1U << 0U, /* Dynamic and enabled. */
    PT_MARK_CONTINUOUS = 1U << 1U,
    PT_MARK_REPORTS = 1U << 2U,
    PT_MARK_AWAKE = 1U << 3U,
    PT_MARK_WAKING = 1U << 4U,  /* Listed in `waking`. */
    PT_MARK_CONVEYS = 1U << 9U, /* It has a surface velocity. */
    /* The rest are the broad phase's. */
    PT_MARK_SOLID = 1U << 5U,    /* It can collide. */
    PT_MARK_FAST = 1U << 6U,     /* Past the sweep threshold. */
    PT_MARK_REFITTED = 1U << 7U, /* Its bounds or filter changed since the last search for pairs. */
    PT_MARK_OUTGROWN = 1U << 8U  /* Its tree still has its old bounds. */
};

typedef struct pt_body_record {
    pt_body_settings settings;
    vec3s local_center;
    uint32_t awake_index;
    uint32_t target_index; /* In the world's kinematic targets, or PT_NONE. */
    uint32_t sensor_index; /* In the world's sensors, or PT_NONE. */
    uint64_t last_change;
} pt_body_record;

typedef struct pt_bodies {
    pt_slots slots;
    PT_ARRAY(pt_motion) motions;
    PT_ARRAY(pt_dynamics) dynamics;
    PT_ARRAY(pt_extent) extents;
    PT_ARRAY(pt_travel) travels;
    PT_ARRAY(pt_collider) colliders;
    PT_ARRAY(pt_body_record) records;
    PT_ARRAY(uint16_t) marks;
    /* Order of creation. Unlike slots, it orders two bodies alike whatever else the world holds. */
    pt_indices serials;
    uint32_t next_serial;
    /* Goes up when a call changes a body or a body falls asleep; its record keeps the number. */
    uint64_t change_count;
    uint32_t reporting_count; /* Of bodies with PT_MARK_REPORTS. */

    /* Both have room for every body. `waking` are those whose neighbours the step has yet to wake. */
    pt_indices awake, waking;
    /* Set when a body wakes or sleeps; the solver then plans its work again, and clears it. */
    bool awake_changed;
    /* Set when a call changes a velocity; the broad phase then looks ahead again, and clears it. */
    bool velocities_changed;
} pt_bodies;

/* Room for one more body. */
bool pt_bodies_reserve(pt_bodies *bodies, const pt_allocator *allocator);
void pt_bodies_release_colliders(pt_bodies *bodies);
/* Takes a slot for a body at the origin, asleep, with no shapes and zeroed settings. */
uint32_t pt_bodies_add(pt_bodies *bodies);
/* The body must not be awake. */
void pt_bodies_remove(pt_bodies *bodies, uint32_t body);
/* Works out all that follows from a body's settings and shapes. Its origin stays where it is. */
void pt_bodies_derive(pt_bodies *bodies, uint32_t body, float units_per_metre);

/* Does nothing to a static or disabled body. For any other it also restarts the time at rest. */
void pt_bodies_wake(pt_bodies *bodies, uint32_t body);
/* Makes the next step wake the neighbours of a body, if it is awake then. */
void pt_bodies_list_waking(pt_bodies *bodies, uint32_t body);
/* Takes an awake body off that list, and zeroes its travel. */
void pt_bodies_rest(pt_bodies *bodies, uint32_t body);

static inline bool pt_body_is(const pt_bodies *bodies, uint32_t body, uint32_t mark)
{
    return bodies->marks.items[body] & mark;
}

static inline void pt_body_note_change(pt_bodies *bodies, uint32_t body)
{
    bodies->records.items[body].last_change = ++bodies->change_count;
}

/* The pose of the body's origin. */
static inline pt_transform pt_body_pose(const pt_bodies *bodies, uint32_t body)
{
    const pt_motion *motion = &bodies->motions.items[body];
    const vec3s offset = pt_rotate(motion->rotation, bodies->records.items[body].local_center);
    return (pt_transform){glms_vec3_sub(motion->center, offset), motion->rotation};
}

static inline void pt_body_place(pt_bodies *bodies, uint32_t body, pt_transform pose)
{
    bodies->motions.items[body].center = pt_transform_point(pose, bodies->records.items[body].local_center);
    bodies->motions.items[body].rotation = pose.rotation;
}

#endif
