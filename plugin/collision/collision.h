/* The pairs and contacts of a world, kept from step to step. */
#ifndef PT_COLLISION_COLLISION_H
#define PT_COLLISION_COLLISION_H

#include "base/blocks.h"
#include "base/graph.h"
#include "base/map.h"
#include "base/sort.h"
#include "base/team.h"
#include "bodies/bodies.h"
#include "geometry/manifold.h"
#include "geometry/tree.h"
#include "pintle/world.h"

/* The bodies are the nodes of its link in pt_collision.pairs: A is the older. */
typedef struct pt_pair_record {
    uint64_t created_epoch;
    uint64_t last_epoch; /* When it last lost a contact; pt_pair_last_epoch gives the whole answer. */
    uint32_t first_contact;
    uint32_t awake_index; /* PT_NONE while both bodies rest. */
    bool hosted;          /* The host supplies its contacts, and says which body is A. */
} pt_pair_record;

/* What every step looks at. A body is PT_WORLD_BODY once the pair has lost one, or if it is hosted. */
typedef struct pt_awake_pair {
    uint32_t body[2];
    uint32_t pair;
    /* How much further the bodies may move against each other before the narrow phase must run. */
    float slack;
} pt_awake_pair;

typedef struct pt_point_anchor {
    vec3s from_b; /* From B's centre of mass, in world axes. */
    uint32_t feature;
} pt_point_anchor;

typedef struct pt_point_load {
    float separation; /* The solver keeps it current while the narrow phase is skipped. */
    float force;      /* In the last substep: the warm start. */
    float impulse;    /* Over the last step. */
    float approach_speed;
} pt_point_load;

typedef struct pt_point_couple {
    pt_point_anchor anchors[2];
    pt_point_load loads[2];
} pt_point_couple;

/* Bits of a contact's flags. */
enum {
    PT_CONTACT_SWEPT = 1U << 0U,
    PT_CONTACT_REPORTS = 1U << 1U,  /* One of its bodies has report_contacts. */
    PT_CONTACT_SPARES_A = 1U << 2U, /* A one-way mask: that body is not pushed. */
    PT_CONTACT_SPARES_B = 1U << 3U,
    PT_CONTACT_TOUCHING = 1U << 4U, /* It has begun: see pt_collision_begin_touch. Not in active lists. */
    PT_CONTACT_SEEN = 1U << 5U,     /* The narrow phase's own. */
    PT_CONTACT_CONVEYS = 1U << 6U   /* Its surface_velocity or surface_spin is not zero. */
};

/* Contacts of one colour share no dynamic body. Those that found no colour have this one. */
#define PT_COLORS 32U

/* The solver loads it in rows of eight floats. Forces and impulses act on B. */
typedef struct pt_contact_record {
    vec3s normal;
    float friction;
    vec3s a_to_b; /* Between the centres of mass, when the anchors were found. */
    float restitution;
    vec3s friction_force;
    float twist_torque;
    vec3s friction_impulse;
    float unused;
    pt_point_couple points[2];

    uint32_t pair, next;
    uint32_t shape[2], sub_shape;
    uint32_t active_index; /* PT_NONE while it sleeps or is detached. */
    uint8_t point_count, color, flags;
    bool was_hit; /* In the last step; for events. */
    uint64_t created_epoch;
    uint64_t last_epoch;    /* When it was last active; pt_contact_last_epoch gives the whole answer. */
    vec3s surface_velocity; /* The sliding of B against A that friction aims for. */
    float surface_spin;     /* And its turning, about the normal. */
} pt_contact_record;

#define pt_contact_anchor(contact, i) (&(contact)->points[(i) / 2].anchors[(i) % 2])
#define pt_contact_load(contact, i) (&(contact)->points[(i) / 2].loads[(i) % 2])

/* All that the solver's plan needs. The swept list is the entries with that flag. */
typedef struct pt_active_contact {
    uint32_t body[2];
    uint32_t contact;
    uint8_t point_count, color, flags;
} pt_active_contact;

/* A touching contact that is gone, as it was: its bodies may be gone too. */
typedef struct pt_contact_ending {
    uint32_t contact, contact_generation;
    uint32_t body[2], body_generation[2], shape[2];
    uint64_t user_data[2];
    vec3s point, normal;
} pt_contact_ending;

/* Static and sleeping bodies have a tree of their own, so that it seldom changes. Bodies that
 * cannot collide have one that only queries bring up to date. */
enum { PT_TREE_RESTING, PT_TREE_MOVING, PT_TREE_GHOSTS, PT_TREE_COUNT, PT_TREE_NONE = PT_TREE_COUNT };

typedef struct pt_collision_worker pt_collision_worker;

typedef struct pt_collision {
    /* Set by the world before any call. */
    const pt_runtime *runtime;
    const pt_world_settings *settings;
    const uint64_t *epoch;
    pt_bodies *bodies;

    pt_tree trees[PT_TREE_COUNT];
    PT_ARRAY(pt_bounds) bounds; /* By body: grown, so that they last for some steps. */
    PT_ARRAY(uint8_t) tree_of;  /* By body. */
    pt_indices colors;          /* By body: a bit for each colour that its contacts have. */
    pt_indices refitted;
    PT_ARRAY(bool) in_refitted; /* By body. Unlike the mark, it outlives the body. */
    float look_ahead;           /* The step for which bounds and travels were found. */
    bool ghosts_stale;

    pt_map known; /* By two bodies: whether they have a pair, and how many things forbid one. */
    pt_graph pairs;
    pt_blocks pair_records;
    PT_ARRAY(pt_awake_pair) awake_pairs;

    pt_slots contacts;
    pt_blocks contact_records;
    PT_ARRAY(pt_active_contact) active;
    bool active_changed; /* The solver plans its work again, and clears it. */

    PT_ARRAY(pt_contact_ending) endings; /* The world reports and empties them. */
    uint32_t touching_count;
    uint32_t contacts_created, contacts_pruned, pairs_pruned; /* In the last step. */
    uint64_t records_visited;                                 /* By pt_collision_remove_body. */

    /* Scratch, empty between steps. */
    pt_collision_worker *workers;
    pt_keyed_list sorted;
    pt_indices outgrown;
} pt_collision;

static inline pt_pair_record *pt_pair_at(const pt_collision *collision, uint32_t pair)
{
    return pt_block_record(&collision->pair_records, pt_pair_record, pair);
}

static inline pt_contact_record *pt_contact_at(const pt_collision *collision, uint32_t contact)
{
    return pt_block_record(&collision->contact_records, pt_contact_record, contact);
}

uint64_t pt_pair_last_epoch(const pt_collision *collision, uint32_t pair);
uint64_t pt_contact_last_epoch(const pt_collision *collision, const pt_contact_record *contact);

/* Room for body slots below `extent`. After it, the calls on bodies below cannot fail. */
bool pt_collision_reserve_bodies(pt_collision *collision, uint32_t extent);
void pt_collision_release_workers(pt_collision *collision);

/* Call after creating, enabling or teleporting a body, or changing its shapes, filter, material or
 * marks. It wakes what the body touched. */
void pt_collision_update_body(pt_collision *collision, uint32_t body);
/* Call before destroying or disabling a body, or changing its type or shapes. It detaches the
 * body's pairs, which the next step frees, and wakes what it touched. */
void pt_collision_remove_body(pt_collision *collision, uint32_t body);

/* Counted, so that joints and exceptions can each forbid the same two bodies. Forbidding needs
 * pt_map_reserve on `known` first. Allow again before destroying either body. */
void pt_collision_forbid(pt_collision *collision, uint32_t a, uint32_t b);
void pt_collision_allow(pt_collision *collision, uint32_t a, uint32_t b);
bool pt_collision_is_forbidden(const pt_collision *collision, uint32_t a, uint32_t b);

/* Subtracts `origin` from all bounds. */
void pt_collision_shift_bounds(pt_collision *collision, vec3s origin);

/* Frees every pair and contact. The caller wakes the bodies. */
void pt_collision_clear(pt_collision *collision);

/* Sets or clears PT_CONTACT_TOUCHING; the contact's loss ends a touch too. Every end adds to
 * `endings`, which needs room for its count plus touching_count before a touch begins. */
void pt_collision_begin_touch(pt_collision *collision, uint32_t contact);
void pt_collision_end_touch(pt_collision *collision, uint32_t contact);

/* Brings the tree of bodies that cannot collide up to date. Queries call it, one at a time. */
void pt_collision_refresh_ghosts(pt_collision *collision);

/* The stages of a step. Waking a body brings back its kept contacts and wakes their other bodies. */
void pt_collision_wake_body(pt_collision *collision, uint32_t body);
void pt_collision_rest_body(pt_collision *collision, uint32_t body);
/* Updates every awake body's bounds and travel ahead, for a step of dt. */
void pt_collision_look_ahead(pt_collision *collision, pt_team *team, float dt);
/* Each gives false when memory ran out; a later step then does what this one could not. */
bool pt_collision_find_pairs(pt_collision *collision, pt_team *team);
bool pt_collision_update_contacts(pt_collision *collision, pt_team *team);

#endif
