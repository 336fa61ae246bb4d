/* A handle's bits, from the top: kind 4, owner's tag 16, generation 20, slot 24. */
#ifndef PT_BASE_HANDLE_H
#define PT_BASE_HANDLE_H

#include "base/slots.h"

/* The numbers are in hosts' handles and in saved files, so the list is only appended to. */
#define PT_EACH_KIND(X) \
    X(WORLD, "world") \
    X(BODY, "body") \
    X(JOINT, "joint") \
    X(PAIR, "pair") \
    X(CONTACT, "contact") \
    X(GEOMETRY, "geometry") \
    X(RIG, "rig") \
    X(SNAPSHOT, "snapshot") \
    X(REPLICATOR, "replicator") \
    X(RAGDOLL, "ragdoll")

#define PT_DECLARE_KIND(NAME, name) PT_KIND_##NAME,
typedef enum pt_kind { PT_KIND_NULL, PT_EACH_KIND(PT_DECLARE_KIND) PT_KIND_COUNT } pt_kind;
#undef PT_DECLARE_KIND

#define PT_MAX_TAGS (1U << 16U)

/* Whose object it is. Zeroed is the context. The salt shifts every generation, so that a world
 * which takes over a destroyed one's tag does not revive its handles. */
typedef struct pt_owner {
    uint32_t tag, salt;
} pt_owner;

/* `generation` is the slot's while the object lived, so it is odd. */
static inline pt_handle pt_handle_make(pt_owner owner, pt_kind kind, uint32_t slot, uint32_t generation)
{
    const uint64_t salted = (generation / 2 + owner.salt) & 0xfffffU;
    return (uint64_t)kind << 60U | (uint64_t)owner.tag << 44U | salted << 24U | slot;
}

/* Any number below 16, for a handle that a host made up. */
static inline uint32_t pt_handle_kind(pt_handle handle)
{
    return (uint32_t)(handle >> 60U);
}

static inline uint32_t pt_handle_tag(pt_handle handle)
{
    return (uint32_t)(handle >> 44U) % PT_MAX_TAGS;
}

static inline uint32_t pt_handle_slot(pt_handle handle)
{
    return (uint32_t)handle % PT_MAX_SLOTS;
}

/* The owner that a world is. Multiples of the golden ratio keep any run of salts far apart. */
static inline pt_owner pt_owner_of(pt_handle world)
{
    return (pt_owner){pt_handle_slot(world), ((uint32_t)(world >> 24U) * 0x9e377U) & 0xfffffU};
}

static inline pt_handle pt_handle_of_slot(pt_owner owner, pt_kind kind, const pt_slots *slots, uint32_t slot)
{
    return pt_handle_make(owner, kind, slot, slots->generations.items[slot]);
}

static inline bool pt_handle_is_live(pt_owner owner, pt_kind kind, const pt_slots *slots, pt_handle handle)
{
    const uint32_t slot = pt_handle_slot(handle);
    return pt_slot_is_live(slots, slot) && handle == pt_handle_of_slot(owner, kind, slots, slot);
}

#endif
