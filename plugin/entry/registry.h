/* A context's objects of one kind. Finding one takes no lock, and is safe while other threads add
 * and remove others; the caller serialises adding and removing. */
#ifndef PT_ENTRY_REGISTRY_H
#define PT_ENTRY_REGISTRY_H

#include "base/handle.h"

#include <stdatomic.h>

typedef void pt_destructor(const pt_allocator *allocator, void *object);

typedef struct pt_registry_entry {
    _Atomic(void *) object; /* NULL while vacant. */
    atomic_uint generation; /* Odd while in use. */
    uint32_t next_vacant;   /* Its slot plus one. */
} pt_registry_entry;

/* Each page is twice as long as the last, and never moves. */
#define PT_REGISTRY_PAGES 21U

/* Zeroed is empty. */
typedef struct pt_registry {
    _Atomic(pt_registry_entry *) pages[PT_REGISTRY_PAGES];
    uint32_t extent;       /* Slots ever used. */
    uint32_t first_vacant; /* Its slot plus one. */
    pt_destructor *destroy;
} pt_registry;

/* The entry of a slot, or NULL if its page does not exist yet. */
pt_registry_entry *pt_registry_at(const pt_registry *registry, uint32_t slot);
/* Gives the slot, or PT_NONE when memory ran out. */
uint32_t pt_registry_add(pt_registry *registry, const pt_allocator *allocator, void *object);
void pt_registry_remove(pt_registry *registry, uint32_t slot);
/* The generations and the order of reuse, into empty slots, and from such slots into an empty registry, whose
 * objects are then still to be stored. Each gives false when memory ran out. */
bool pt_registry_describe(const pt_registry *registry, const pt_allocator *allocator, pt_slots *slots);
bool pt_registry_adopt(pt_registry *registry, const pt_allocator *allocator, const pt_slots *slots);
/* Destroys the objects that are left. */
void pt_registry_release(pt_registry *registry, const pt_allocator *allocator);

#endif
