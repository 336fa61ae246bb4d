/* Each step lists the overlaps afresh, and reports how the list differs from the last. Two bodies
 * that have neither moved nor changed keep their overlaps without a test. */
#include "geometry/ask.h"
#include "world/world.h"

void pt_world_note_sensor(pt_world_state *world, uint32_t body, bool is_sensor)
{
    pt_indices *listed = &world->sensors.bodies;
    pt_body_record *records = world->bodies.records.items;
    const uint32_t index = records[body].sensor_index;
    if (is_sensor && index == PT_NONE) {
        records[body].sensor_index = listed->count;
        pt_append(listed) = body;
    } else if (!is_sensor && index != PT_NONE) {
        listed->items[index] = listed->items[--listed->count];
        records[listed->items[index]].sensor_index = index;
        records[body].sensor_index = PT_NONE;
    }
}

uint32_t pt_sensors_find(const pt_sensors *sensors, uint32_t sensor)
{
    uint32_t low = 0, high = sensors->overlaps.count;
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        if (sensors->overlaps.items[middle].body[0] < sensor) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

typedef struct scan {
    pt_world_state *world;
    uint32_t body[2];
    vec3s travel; /* If not zero, the way that the second body came. */
    bool out_of_memory;
} scan;

static uint64_t joined(const uint32_t numbers[2])
{
    return (uint64_t)numbers[0] << 32U | numbers[1];
}

static void add_found(scan *at, const uint32_t body[2], const uint32_t shape[2])
{
    pt_keyed_list *found = &at->world->sensors.found;
    /* The sort needs as much room again. */
    if (pt_reserve_more(&at->world->runtime->allocator, found, found->count + 2)) {
        pt_append(found) = (pt_keyed){joined(shape), joined(body)};
    } else {
        at->out_of_memory = true;
    }
}

static bool is_unchanged(const pt_world_state *world, uint32_t body)
{
    return !pt_body_is(&world->bodies, body, PT_MARK_AWAKE) &&
           world->bodies.records.items[body].last_change <= world->sensors.seen_changes;
}

static bool is_convex(const pt_shape *shape)
{
    return shape->type < PT_SHAPE_PLANE;
}

static bool overlap(const pt_placed *a, const pt_placed *b)
{
    pt_answer answer;
    const bool swapped = !is_convex(a->shape);
    return (!swapped || is_convex(b->shape)) && pt_ask_distance(swapped ? b : a, swapped ? a : b, 0, &answer) &&
           answer.separation < 0;
}

static bool passed_through(const pt_placed *sensor, const pt_placed *visitor, vec3s travel)
{
    const pt_placed start = {visitor->shape, {glms_vec3_sub(visitor->pose.position, travel), visitor->pose.rotation}};
    pt_answer answer;
    return is_convex(visitor->shape) &&
           pt_ask_paths(&(pt_path){&start, travel, 1}, 1, sensor, PT_QUERY_BACK_FACES, &answer) &&
           answer.fraction > 0 && !overlap(sensor, visitor);
}

static void test_leaves(void *user, const pt_leaf *a, const pt_leaf *b)
{
    scan *at = user;
    const pt_placed sensor = {&a->part->shape, a->pose}, visitor = {&b->part->shape, b->pose};
    if (glms_vec3_eq(at->travel, 0) ? overlap(&sensor, &visitor) : passed_through(&sensor, &visitor, at->travel)) {
        add_found(at, at->body, (uint32_t[]){a->index, b->index});
    }
}

static void test_bodies(scan *at)
{
    const pt_bodies *bodies = &at->world->bodies;
    const uint32_t sensor = at->body[0], visitor = at->body[1];
    const pt_body_record *records = bodies->records.items;
    if (sensor == visitor || !(records[sensor].settings.collision_mask & records[visitor].settings.collision_layer) ||
        pt_collision_is_forbidden(&at->world->collision, sensor, visitor)) {
        return;
    }
    /* Poses are taken from the visitor's origin, for precision. */
    pt_transform poses[2] = {pt_body_pose(bodies, sensor), pt_body_pose(bodies, visitor)};
    poses[0].position = glms_vec3_sub(poses[0].position, poses[1].position);
    poses[1].position = PT_VEC3_ZERO;
    pt_colliders_visit(&bodies->colliders.items[sensor], &poses[0], &bodies->colliders.items[visitor], &poses[1],
                       glms_vec3_norm(at->travel), test_leaves, at);
}

static void test_visitors(void *user, const uint32_t *items, uint32_t count)
{
    scan *at = user;
    for (uint32_t i = 0; i < count; ++i) {
        at->body[1] = items[i];
        if (!is_unchanged(at->world, at->body[0]) || !is_unchanged(at->world, items[i])) {
            test_bodies(at);
        }
    }
}

static void test_passed_sensors(void *user, const uint32_t *items, uint32_t count)
{
    scan *at = user;
    for (uint32_t i = 0; i < count; ++i) {
        at->body[0] = items[i];
        if (at->world->bodies.records.items[items[i]].sensor_index != PT_NONE) {
            test_bodies(at);
        }
    }
}

/* A fast body is inside a sensor for the step in which it passed through. */
static void find_passings(scan *at)
{
    const pt_bodies *bodies = &at->world->bodies;
    const pt_collision *collision = &at->world->collision;
    for (uint32_t i = 0; i < bodies->awake.count; ++i) {
        const uint32_t body = at->body[1] = bodies->awake.items[i];
        const float threshold = at->world->settings.sweep_threshold * bodies->extents.items[body].inner_radius;
        at->travel = bodies->travels.items[body].moved;
        if (glms_vec3_dot(at->travel, at->travel) > threshold * threshold &&
            pt_body_is(bodies, body, PT_MARK_CONTINUOUS) && collision->tree_of.items[body] != PT_TREE_NONE) {
            const pt_bounds path = pt_bounds_sweep(collision->bounds.items[body], glms_vec3_negate(at->travel));
            pt_tree_overlaps(&collision->trees[PT_TREE_GHOSTS], &path, test_passed_sensors, at);
        }
    }
}

static bool find_overlaps(pt_world_state *world)
{
    pt_sensors *sensors = &world->sensors;
    const pt_collision *collision = &world->collision;
    scan at = {.world = world};
    sensors->found.count = 0;
    for (uint32_t i = 0; i < sensors->overlaps.count; ++i) {
        const pt_overlap *old = &sensors->overlaps.items[i];
        if (is_unchanged(world, old->body[0]) && is_unchanged(world, old->body[1])) {
            add_found(&at, old->body, old->shape);
        }
    }
    const bool quiet = sensors->seen_changes == world->bodies.change_count;
    for (uint32_t i = 0; i < sensors->bodies.count; ++i) {
        const uint32_t sensor = at.body[0] = sensors->bodies.items[i];
        for (int tree = 0; tree < PT_TREE_COUNT && collision->tree_of.items[sensor] != PT_TREE_NONE; ++tree) {
            if (tree != PT_TREE_RESTING || !quiet || !is_unchanged(world, sensor)) {
                pt_tree_overlaps(&collision->trees[tree], &collision->bounds.items[sensor], test_visitors, &at);
            }
        }
    }
    find_passings(&at);
    return !at.out_of_memory;
}

/* They were found keyed by shapes. The sort is stable, so a second by bodies orders them by both. */
static void list_in_order(pt_world_state *world)
{
    pt_sensors *sensors = &world->sensors;
    pt_keyed_list *found = &sensors->found;
    pt_sort(found);
    for (uint32_t i = 0; i < found->count; ++i) {
        found->items[i] = (pt_keyed){found->items[i].value, found->items[i].key};
    }
    pt_sort(found);
    sensors->next.count = found->count;
    for (uint32_t i = 0; i < found->count; ++i) {
        for (unsigned side = 0; side < 2; ++side) {
            pt_overlap *entry = &sensors->next.items[i];
            const uint32_t body = entry->body[side] = (uint32_t)(found->items[i].key >> (side ? 0U : 32U));
            entry->shape[side] = (uint32_t)(found->items[i].value >> (side ? 0U : 32U));
            entry->generation[side] = world->bodies.slots.generations.items[body];
            entry->user_data[side] = world->bodies.records.items[body].settings.user_data;
        }
    }
}

static bool same_bodies(const pt_overlaps *list, uint32_t index, const pt_overlap *entry)
{
    return index < list->count && joined(list->items[index].body) == joined(entry->body) &&
           joined(list->items[index].generation) == joined(entry->generation);
}

static bool comes_before(const pt_overlap *a, const pt_overlap *b)
{
    return joined(a->body) != joined(b->body) ? joined(a->body) < joined(b->body) : joined(a->shape) < joined(b->shape);
}

/* Reports the entries of `list` that `other` lacks. */
static void report_difference(pt_world_state *world, uint32_t type, const pt_overlaps *list, const pt_overlaps *other)
{
    for (uint32_t i = 0, k = 0; i < list->count; ++i) {
        const pt_overlap *entry = &list->items[i];
        while (k < other->count && comes_before(&other->items[k], entry)) {
            ++k;
        }
        if (same_bodies(other, k, entry) && joined(other->items[k].shape) == joined(entry->shape)) {
            continue;
        }
        const bool whole = !same_bodies(other, k, entry) && !same_bodies(other, k - 1, entry) &&
                           !same_bodies(list, type == PT_EVENT_SENSOR_ENTER ? i - 1 : i + 1, entry);
        pt_world_add_past_event(world, type, entry->body, entry->generation, entry->shape, entry->user_data)->flags =
            whole ? PT_EVENT_WHOLE_BODY : 0;
    }
}

void pt_world_sense(pt_world_state *world)
{
    pt_sensors *sensors = &world->sensors;
    const bool still = world->bodies.awake.count == 0 && sensors->seen_changes == world->bodies.change_count;
    if (still || (sensors->bodies.count == 0 && sensors->overlaps.count == 0)) {
        return;
    }
    pt_collision_refresh_ghosts(&world->collision);
    if (!find_overlaps(world) || !pt_reserve(&world->runtime->allocator, &sensors->next, sensors->found.count) ||
        !pt_world_reserve_events(world, (size_t)sensors->found.count + sensors->overlaps.count)) {
        return;
    }
    list_in_order(world);
    const pt_overlaps old = sensors->overlaps;
    report_difference(world, PT_EVENT_SENSOR_EXIT, &old, &sensors->next);
    report_difference(world, PT_EVENT_SENSOR_ENTER, &sensors->next, &old);
    sensors->overlaps = sensors->next;
    sensors->next = old;
    sensors->seen_changes = world->bodies.change_count;
}
