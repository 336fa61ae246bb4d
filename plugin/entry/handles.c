/* From handles to the objects that they name. */
#include "entry/context.h"

const char *pt_kind_name(uint32_t kind)
{
#define KIND_NAME(NAME, name) [PT_KIND_##NAME] = (name),
    static const char *const names[16] = {PT_EACH_KIND(KIND_NAME)};
#undef KIND_NAME
    return names[kind];
}

static pt_result check_kind(pt_call *call, pt_kind kind, pt_handle handle)
{
    if (pt_handle_kind(handle) == kind) {
        return PT_OK;
    }
    const char *given = pt_kind_name(pt_handle_kind(handle));
    return !handle ? pt_fail(&call->error, PT_ERROR_HANDLE, "the %s handle is null", pt_kind_name(kind))
           : given
               ? pt_fail(&call->error, PT_ERROR_HANDLE, "the handle is of a %s, not a %s", given, pt_kind_name(kind))
               : pt_fail(&call->error, PT_ERROR_HANDLE, "%#llx is not a %s handle", (unsigned long long)handle,
                         pt_kind_name(kind));
}

static pt_result fail_stale(pt_call *call, pt_kind kind)
{
    return pt_fail(&call->error, PT_ERROR_HANDLE, "the %s handle is stale: that %s no longer exists",
                   pt_kind_name(kind), pt_kind_name(kind));
}

static pt_handle handle_of_entry(pt_kind kind, uint32_t slot, const pt_registry_entry *entry)
{
    return pt_handle_make((pt_owner){0}, kind, slot, atomic_load(&entry->generation));
}

pt_result pt_add_object(pt_call *call, pt_kind kind, void *object, pt_destructor *destroy, pt_handle *handle)
{
    pt_context_state *state = call->context;
    pt_registry *registry = &state->objects[kind];
    const uint32_t limit = kind == PT_KIND_WORLD ? PT_MAX_TAGS : PT_MAX_SLOTS;
    pthread_mutex_lock(&state->lock);
    registry->destroy = destroy;
    const bool full = !registry->first_vacant && registry->extent == limit;
    const uint32_t slot = full ? PT_NONE : pt_registry_add(registry, &state->runtime.allocator, object);
    pthread_mutex_unlock(&state->lock);
    if (slot == PT_NONE) {
        destroy(&state->runtime.allocator, object);
        return full ? pt_fail(&call->error, PT_ERROR_LIMIT, "a context holds at most %u objects of kind %s", limit,
                              pt_kind_name(kind))
                    : pt_fail_memory(&call->error);
    }
    *handle = handle_of_entry(kind, slot, pt_registry_at(registry, slot));
    return PT_OK;
}

pt_result pt_find_object(pt_call *call, pt_kind kind, pt_handle handle, void **object)
{
    PT_TRY(check_kind(call, kind, handle));
    const uint32_t slot = pt_handle_slot(handle);
    const pt_registry_entry *entry = pt_registry_at(&call->context->objects[kind], slot);
    void *found = entry ? atomic_load(&entry->object) : NULL;
    if (!found || handle != handle_of_entry(kind, slot, entry)) {
        return fail_stale(call, kind);
    }
    *object = found;
    return PT_OK;
}

void pt_destroy_object(pt_call *call, pt_handle handle)
{
    pt_context_state *state = call->context;
    pt_registry *registry = &state->objects[pt_handle_kind(handle)];
    pthread_mutex_lock(&state->lock);
    void *object = atomic_load(&pt_registry_at(registry, pt_handle_slot(handle))->object);
    pt_destructor *destroy = registry->destroy;
    pt_registry_remove(registry, pt_handle_slot(handle));
    pthread_mutex_unlock(&state->lock);
    destroy(&state->runtime.allocator, object);
}

static pt_result check_idle(pt_call *call, const pt_world_state *world)
{
    return atomic_load_explicit(&world->stepping, memory_order_relaxed)
               ? pt_fail(&call->error, PT_ERROR_STATE, "the world is in the middle of a step")
               : PT_OK;
}

pt_result pt_find_world(pt_call *call, pt_world handle, pt_world_state **world)
{
    void *object = NULL;
    PT_TRY(pt_find_object(call, PT_KIND_WORLD, handle, &object));
    *world = object;
    return check_idle(call, *world);
}

static bool is_member(const pt_world_state *world, pt_kind kind, pt_handle handle)
{
    return pt_handle_is_live(world->owner, kind, pt_world_slots(world, kind), handle) &&
           (kind != PT_KIND_BODY || pt_handle_slot(handle) != PT_WORLD_BODY);
}

pt_result pt_check_member(pt_call *call, const pt_world_state *world, pt_kind kind, pt_handle handle)
{
    if (is_member(world, kind, handle)) {
        return PT_OK;
    }
    PT_TRY(check_kind(call, kind, handle));
    return pt_handle_tag(handle) == world->owner.tag
               ? fail_stale(call, kind)
               : pt_fail(&call->error, PT_ERROR_HANDLE, "the %s belongs to another world", pt_kind_name(kind));
}

pt_result pt_find_member(pt_call *call, pt_kind kind, pt_handle handle, pt_world_state **world)
{
    PT_TRY(check_kind(call, kind, handle));
    const pt_registry_entry *entry = pt_registry_at(&call->context->objects[PT_KIND_WORLD], pt_handle_tag(handle));
    *world = entry ? atomic_load(&entry->object) : NULL;
    if (!*world) {
        return fail_stale(call, kind);
    }
    PT_TRY(check_idle(call, *world));
    return pt_check_member(call, *world, kind, handle);
}

pt_result pt_find_members(pt_call *call, pt_kind kind, const pt_handle *handles, uint32_t count, pt_world_state **world)
{
    if (count && !handles) {
        return pt_fail(&call->error, PT_ERROR_ARGUMENT, "the array of %s handles is null", pt_kind_name(kind));
    }
    for (uint32_t i = 0; i < count; ++i) {
        PT_TRY_AT("handles", i,
                  i ? pt_check_member(call, *world, kind, handles[i]) : pt_find_member(call, kind, handles[i], world));
    }
    return PT_OK;
}

pt_result pt_list_members(pt_call *call, const pt_world_state *world, pt_kind kind, pt_handle *handles,
                          uint32_t capacity, uint32_t *count)
{
    PT_NEED(count);
    const pt_slots *slots = pt_world_slots(world, kind);
    const uint32_t first = kind == PT_KIND_BODY ? PT_WORLD_BODY + 1 : 0;
    *count = pt_slots_live(slots) - first;
    for (uint32_t slot = first, copied = 0; handles && copied < pt_min_u32(capacity, *count); ++slot) {
        if (pt_slot_is_live(slots, slot)) {
            handles[copied++] = pt_world_handle(world, kind, slot);
        }
    }
    return PT_OK;
}
