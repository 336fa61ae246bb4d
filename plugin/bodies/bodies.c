#include "bodies/bodies.h"

#define EACH_ARRAY_BY_SLOT(X) X(motions) X(dynamics) X(extents) X(travels) X(colliders) X(records) X(marks) X(serials)

bool pt_bodies_reserve(pt_bodies *bodies, const pt_allocator *allocator)
{
    const size_t extent = pt_slots_extent(&bodies->slots, 1);
#define RESERVE(array) pt_reserve(allocator, &bodies->array, extent) &&
    return EACH_ARRAY_BY_SLOT(RESERVE) RESERVE(awake) RESERVE(waking) pt_slots_reserve(allocator, &bodies->slots, 1);
#undef RESERVE
}

void pt_bodies_release_colliders(pt_bodies *bodies)
{
    for (uint32_t body = 0; body < bodies->colliders.count; ++body) {
        pt_collider_release(&bodies->colliders.items[body]);
    }
}

uint32_t pt_bodies_add(pt_bodies *bodies)
{
    const uint32_t body = pt_slots_take(&bodies->slots);
    /* A reused slot keeps its marks, for some say that it is still on a list. */
    if (body == bodies->marks.count) {
        bodies->marks.items[body] = 0;
#define LENGTHEN(array) ++bodies->array.count;
        EACH_ARRAY_BY_SLOT(LENGTHEN)
#undef LENGTHEN
    }
    bodies->motions.items[body] = (pt_motion){.rotation = PT_QUAT_IDENTITY};
    bodies->dynamics.items[body] = (pt_dynamics){0};
    bodies->extents.items[body] = (pt_extent){0};
    bodies->travels.items[body] = (pt_travel){0};
    bodies->colliders.items[body] = (pt_collider){0};
    bodies->records.items[body] =
        (pt_body_record){.awake_index = PT_NONE, .target_index = PT_NONE, .sensor_index = PT_NONE};
    bodies->serials.items[body] = bodies->next_serial++;
    return body;
}

void pt_bodies_remove(pt_bodies *bodies, uint32_t body)
{
    pt_collider_release(&bodies->colliders.items[body]);
    bodies->records.items[body].settings = (pt_body_settings){0};
    bodies->reporting_count -= pt_body_is(bodies, body, PT_MARK_REPORTS);
    bodies->marks.items[body] &= ~(PT_MARK_DYNAMIC | PT_MARK_CONTINUOUS | PT_MARK_REPORTS);
    pt_body_note_change(bodies, body);
    pt_slots_give(&bodies->slots, body);
}

void pt_bodies_list_waking(pt_bodies *bodies, uint32_t body)
{
    if (!pt_body_is(bodies, body, PT_MARK_WAKING)) {
        pt_append(&bodies->waking) = body;
        bodies->marks.items[body] |= PT_MARK_WAKING;
    }
}

void pt_bodies_wake(pt_bodies *bodies, uint32_t body)
{
    pt_body_record *record = &bodies->records.items[body];
    if (record->settings.type == PT_BODY_STATIC || !record->settings.enabled) {
        return;
    }
    bodies->motions.items[body].rest_time = 0;
    if (pt_body_is(bodies, body, PT_MARK_AWAKE)) {
        return;
    }
    record->awake_index = bodies->awake.count;
    pt_append(&bodies->awake) = body;
    bodies->marks.items[body] |= PT_MARK_AWAKE;
    pt_bodies_list_waking(bodies, body);
    bodies->awake_changed = true;
}

void pt_bodies_rest(pt_bodies *bodies, uint32_t body)
{
    const uint32_t index = bodies->records.items[body].awake_index;
    const uint32_t last = bodies->awake.items[--bodies->awake.count];
    bodies->awake.items[index] = last;
    bodies->records.items[last].awake_index = index;
    bodies->records.items[body].awake_index = PT_NONE;
    bodies->marks.items[body] &= ~PT_MARK_AWAKE;
    bodies->travels.items[body] = (pt_travel){0};
    bodies->awake_changed = true;
    pt_body_note_change(bodies, body);
}
