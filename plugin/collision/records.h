/* The life of pair and contact records, for the rest of collision/. */
#ifndef PT_COLLISION_RECORDS_H
#define PT_COLLISION_RECORDS_H

#include "collision/collision.h"

/* What the narrow phase found for two shapes. Points are measured from B's centre of mass. */
typedef struct pt_touch {
    pt_manifold manifold;
    vec3s a_to_b;
    vec3s surface_velocity;
    float surface_spin;
    float friction, restitution;
    uint32_t pair;
    uint32_t shape[2], sub_shape;
    uint8_t flags;
} pt_touch;

/* Workers only note changes. The leader sorts and applies them, so their order never depends on threads. */
struct pt_collision_worker {
    _Alignas(PT_CACHE_LINE) pt_keyed_list notes;
    PT_ARRAY(pt_touch) new_touches;
    bool out_of_memory;
    bool point_counts_changed;
};

void pt_worker_note(const pt_collision *collision, pt_collision_worker *worker, uint64_t key, uint64_t value);
/* Moves every worker's notes into `sorted`, in order. False if any were lost. */
bool pt_collect_notes(pt_collision *collision);

/* In `known`: the low bit says that there is a pair, and the others count what forbids one. */
enum { PT_KNOWN_PAIR = 1, PT_KNOWN_FORBIDDEN = 2 };

/* A slack that makes the narrow phase run. */
#define PT_NO_SLACK (-1.0F)

/* Makes the next step look for new pairs of this body. */
void pt_collision_search_again(pt_collision *collision, uint32_t body);
/* Gives a body the bounds and the tree that it has in another copy of the world. */
void pt_collision_copy_place(pt_collision *to, const pt_collision *from, uint32_t body);
/* Whether the masks let `a` be pushed by `b`. */
bool pt_collision_pushes(const pt_collision *collision, uint32_t a, uint32_t b);

void pt_wake_if_dynamic(pt_collision *collision, uint32_t body);

bool pt_pairs_reserve(pt_collision *collision, size_t more);
void pt_pair_create(pt_collision *collision, uint32_t a, uint32_t b);
/* Puts the pair on the awake list if it is not there, and makes the narrow phase run for it. */
void pt_pair_disturb(pt_collision *collision, uint32_t pair);
/* The pair loses one or both bodies, and waits for the next step to free it. */
void pt_pair_detach(pt_collision *collision, uint32_t end, bool both_ends);
void pt_pair_free(pt_collision *collision, uint32_t pair);
/* Takes the pair and its contacts off the lists that a step works from. */
void pt_pair_rest(pt_collision *collision, uint32_t pair);
void pt_pairs_wake(pt_collision *collision, uint32_t body);
void pt_pairs_rest(pt_collision *collision, uint32_t body);

bool pt_contacts_reserve(pt_collision *collision, size_t more);
void pt_contact_create(pt_collision *collision, const pt_touch *touch);
/* Gives whether the solver's plan must change. Workers may call it, each for its own pairs. */
bool pt_contact_update(pt_collision *collision, pt_contact_record *contact, const pt_touch *touch);
void pt_contact_free(pt_collision *collision, uint32_t contact);
void pt_contact_activate(pt_collision *collision, uint32_t contact);
void pt_contact_deactivate(pt_collision *collision, pt_contact_record *contact, uint64_t last_epoch);
/* Ends its touch, takes it off the active list and gives back its colour. */
void pt_contact_retire(pt_collision *collision, uint32_t contact, uint64_t last_epoch);

#define PT_EACH_CONTACT(contact, collision, pair) \
    for (uint32_t contact = pt_pair_at(collision, pair)->first_contact; contact != PT_NONE; \
         contact = pt_contact_at(collision, contact)->next)

#endif
