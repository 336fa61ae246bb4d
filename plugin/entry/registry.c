#include "entry/registry.h"

enum { FIRST_PAGE_BITS = 4, FIRST_PAGE = 1U << FIRST_PAGE_BITS };

static uint32_t page_of(uint32_t slot)
{
    return 31 - FIRST_PAGE_BITS - (uint32_t)__builtin_clz(slot + FIRST_PAGE);
}

static size_t page_size(uint32_t page)
{
    return ((size_t)FIRST_PAGE << page) * sizeof(pt_registry_entry);
}

pt_registry_entry *pt_registry_at(const pt_registry *registry, uint32_t slot)
{
    const uint32_t page = page_of(slot);
    pt_registry_entry *entries = atomic_load_explicit(&registry->pages[page], memory_order_acquire);
    return entries ? &entries[slot + FIRST_PAGE - ((uint32_t)FIRST_PAGE << page)] : NULL;
}

static bool add_vacancy(pt_registry *registry, const pt_allocator *allocator)
{
    if (!pt_registry_at(registry, registry->extent)) {
        const uint32_t page = page_of(registry->extent);
        pt_registry_entry *entries = pt_allocate_zeroed(allocator, page_size(page));
        if (!entries) {
            return false;
        }
        atomic_store(&registry->pages[page], entries);
    }
    registry->first_vacant = ++registry->extent;
    return true;
}

uint32_t pt_registry_add(pt_registry *registry, const pt_allocator *allocator, void *object)
{
    if (!registry->first_vacant && !add_vacancy(registry, allocator)) {
        return PT_NONE;
    }
    const uint32_t slot = registry->first_vacant - 1;
    pt_registry_entry *entry = pt_registry_at(registry, slot);
    registry->first_vacant = entry->next_vacant;
    atomic_fetch_add(&entry->generation, 1);
    atomic_store(&entry->object, object);
    return slot;
}

void pt_registry_remove(pt_registry *registry, uint32_t slot)
{
    pt_registry_entry *entry = pt_registry_at(registry, slot);
    atomic_store(&entry->object, NULL);
    atomic_fetch_add(&entry->generation, 1);
    entry->next_vacant = registry->first_vacant;
    registry->first_vacant = slot + 1;
}

bool pt_registry_describe(const pt_registry *registry, const pt_allocator *allocator, pt_slots *slots)
{
    if (!pt_slots_reserve(allocator, slots, registry->extent)) {
        return false;
    }
    for (uint32_t slot = 0; slot < registry->extent; ++slot) {
        pt_append(&slots->generations) = atomic_load(&pt_registry_at(registry, slot)->generation);
        slots->vacant.count += !pt_slot_is_live(slots, slot);
    }
    for (uint32_t next = registry->first_vacant, place = slots->vacant.count; next;) {
        slots->vacant.items[--place] = next - 1;
        next = pt_registry_at(registry, next - 1)->next_vacant;
    }
    return true;
}

bool pt_registry_adopt(pt_registry *registry, const pt_allocator *allocator, const pt_slots *slots)
{
    for (uint32_t slot = 0; slot < slots->generations.count; ++slot) {
        if (!add_vacancy(registry, allocator)) {
            return false;
        }
        atomic_store(&pt_registry_at(registry, slot)->generation, slots->generations.items[slot]);
    }
    registry->first_vacant = 0;
    for (uint32_t i = 0; i < slots->vacant.count; ++i) {
        pt_registry_at(registry, slots->vacant.items[i])->next_vacant = registry->first_vacant;
        registry->first_vacant = slots->vacant.items[i] + 1;
    }
    return true;
}

void pt_registry_release(pt_registry *registry, const pt_allocator *allocator)
{
    for (uint32_t slot = 0; slot < registry->extent; ++slot) {
        void *object = atomic_load(&pt_registry_at(registry, slot)->object);
        if (object) {
            registry->destroy(allocator, object);
        }
    }
    for (uint32_t page = 0; page < PT_REGISTRY_PAGES; ++page) {
        pt_release(allocator, atomic_load(&registry->pages[page]), page_size(page));
    }
}
