/* Read-only copies of the pairs and contacts that a world keeps from step to step. */
#ifndef PINTLE_CONTACTS_H
#define PINTLE_CONTACTS_H

#include "base.h"

#define PT_MAX_CONTACT_POINTS 4U

/* Two bodies whose bounds overlap. A body is 0 once it is destroyed or disabled. */
typedef struct pt_pair_info {
    uint32_t struct_size;
    uint32_t contact_count;
    pt_body body_a, body_b;
    uint64_t created_epoch;
    uint64_t last_epoch; /* The last tick in which it had a contact, or 0. */
} pt_pair_info;

/* Impulses act on body B, and are summed over the last step. */
typedef struct pt_contact_point {
    float position[3];
    float separation; /* Negative when the shapes overlap. */
    float normal_impulse;
    float friction_impulse[3];
} pt_contact_point;

/* Two shapes within the contact margin, or about to meet. */
typedef struct pt_contact_info {
    uint32_t struct_size;
    uint32_t point_count;
    pt_pair pair;
    pt_body body_a, body_b;
    uint32_t shape_a, shape_b; /* Places in each body's list of shapes. */
    uint32_t sub_shape;        /* The triangle, for a mesh. */
    bool sleeping, swept;
    uint64_t created_epoch, last_epoch;
    float normal[3]; /* From A to B. */
    pt_contact_point points[PT_MAX_CONTACT_POINTS];
} pt_contact_info;

typedef struct pt_host_point {
    float position[3]; /* On the body's surface. */
    float separation;  /* From the other surface, along the normal; negative when they overlap. */
} pt_host_point;

/* A contact that the host's own collision system found, in world space. This record never grows. */
typedef struct pt_host_contact {
    pt_body body;
    pt_body other; /* 0: something still that only the host knows. */
    uint32_t id;   /* Tells the contacts of two bodies apart from step to step; equal ids go by order. */
    uint32_t point_count;
    float normal[3];             /* Toward the body. */
    float friction, restitution; /* Of the contact; no material is combined with them. */
    float surface_velocity[3];   /* Of the other surface, as of a conveyor. */
    pt_host_point points[PT_MAX_CONTACT_POINTS];
} pt_host_contact;

/* What such a contact gave the body over a step. This record never grows. */
typedef struct pt_host_impulse {
    float normal[PT_MAX_CONTACT_POINTS]; /* At each point. */
    float friction[3];
} pt_host_impulse;

enum { PT_CONTACTS_ALL, PT_CONTACTS_STANDARD, PT_CONTACTS_SWEPT };

#define PT_CONTACT_API "pintle.contact"
#define PT_CONTACT_REVISION 1U
typedef struct pt_contact_api {
    uint32_t struct_size;

    /* Each list call copies up to `capacity` ids and gives how many there are in all. */
    pt_result (*list_pairs)(pt_context *context, pt_world world, pt_pair *pairs, uint32_t capacity, uint32_t *count);
    pt_result (*list)(pt_context *context, pt_world world, uint32_t which, pt_contact *contacts, uint32_t capacity,
                      uint32_t *count);
    pt_result (*list_of_body)(pt_context *context, pt_body body, pt_contact *contacts, uint32_t capacity,
                              uint32_t *count);
    pt_result (*get_pair)(pt_context *context, pt_pair pair, pt_pair_info *info);
    pt_result (*get)(pt_context *context, pt_contact contact, pt_contact_info *info);
    /* Frees every pair and contact, and wakes every body. */
    pt_result (*clear)(pt_context *context, pt_world world);

    /* Adds contacts to the next step. An awake body has only those supplied for that step; a sleeping
     * one keeps those that it had, and wakes for one that is new or has moved. */
    pt_result (*supply)(pt_context *context, pt_world world, const pt_host_contact *contacts, uint32_t count);
    /* As `list`, for the impulses of the last step's supplied contacts, in the order given. */
    pt_result (*supplied_impulses)(pt_context *context, pt_world world, pt_host_impulse *impulses, uint32_t capacity,
                                   uint32_t *count);
} pt_contact_api;

#endif
