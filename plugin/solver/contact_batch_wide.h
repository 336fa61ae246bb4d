/* A batch of contacts, which both paths prepare and store the same way. */
#ifndef PT_SOLVER_CONTACT_BATCH_WIDE_H
#define PT_SOLVER_CONTACT_BATCH_WIDE_H

#include "solver/slots_wide.h"

typedef struct contact_point {
    wvec3 lever[2]; /* arm x normal */
    wfloat mass;
    wfloat separation, first_separation;
    wfloat impulse, total;
    wfloat spread; /* From the centre of friction. */
    wfloat approach_speed;
} contact_point;

typedef struct contact_batch {
    wside side[2];
    wvec3 normal, tangent;
    wvec3 arm[2];
    wfloat slide_mass[3]; /* A symmetric 2 x 2 matrix: 11, 22, 12. */
    wfloat slip_mass, twist_mass;
    wfloat friction;
    wfloat slide[2], twist; /* Impulses. */
    wfloat slide_total[2];
    wfloat surface_speed[2], surface_spin;
    wint grounded;
    wint lands; /* It is a face or an edge, and all its points close fast. */
    wfloat restitution;
    wint locks[2];
    bool any_locks, a_is_still, any_surface_speed, any_lands;
    contact_point points[];
} contact_batch;

#endif
