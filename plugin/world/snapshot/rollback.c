#include "world/snapshot/rollback.h"

#include "world/snapshot/state.h"

#include <string.h>

pt_snapshot_state *pt_snapshot_create(const pt_runtime *runtime)
{
    pt_snapshot_state *snapshot = pt_allocate_zeroed(&runtime->allocator, sizeof *snapshot);
    if (snapshot) {
        snapshot->world.runtime = snapshot->world.collision.runtime = runtime;
        snapshot->world.collision.settings = &snapshot->world.settings;
        snapshot->world.collision.epoch = &snapshot->world.epoch;
        snapshot->world.collision.bodies = &snapshot->world.bodies;
    }
    return snapshot;
}

void pt_snapshot_destroy(pt_snapshot_state *snapshot)
{
    pt_world_destroy(&snapshot->world);
}

#define EDITS_UNKNOWN UINT64_MAX

static uint64_t edits_of(const pt_world_state *world, uint32_t stamp)
{
    if (stamp == PT_STAMP_LISTINGS) {
        /* Falling asleep counts as a change, so between changes the awake list can only lengthen. */
        return world->targets.count ? EDITS_UNKNOWN
                                    : world->bodies.change_count * PT_MAX_SLOTS + world->bodies.awake.count;
    }
    return stamp == PT_STAMP_BODIES ? world->bodies.change_count : pt_solver_edit_count(world->solver);
}

static void renew_stamps(pt_world_state *world)
{
    for (uint32_t kind = PT_UNSTAMPED + 1; kind < PT_STAMP_COUNT; ++kind) {
        pt_stamp *stamp = &world->stamps[kind];
        if (!stamp->number || stamp->edits == EDITS_UNKNOWN || stamp->edits != edits_of(world, kind)) {
            *stamp = (pt_stamp){pt_runtime_unique_number(world->runtime), edits_of(world, kind)};
        }
    }
}

static bool differs(const pt_world_state *to, const pt_world_state *from, uint32_t stamp)
{
    return stamp == PT_UNSTAMPED || to->stamps[stamp].number != from->stamps[stamp].number;
}

/* Stages rely on room that earlier calls reserved, so an array's capacity is copied with it. Of
 * scratch, a snapshot keeps only that number. */
static bool match_room(pt_world_state *to, const pt_world_state *from)
{
    const pt_allocator *allocator = &to->runtime->allocator;
    PT_EACH_MEMBER (member, &pt_world_layout) {
        if (!pt_member_has_rows(member)) {
            continue;
        }
        pt_array *array = pt_member_at(member, to);
        const pt_array *source = pt_member_at(member, from);
        if (member->type == PT_TYPE_BLOCKS) {
            if (!pt_blocks_reserve(allocator, pt_member_at(member, to), member->item_size,
                                   (size_t)source->count * PT_BLOCK_RECORDS)) {
                return false;
            }
        } else if (array->capacity >= source->capacity) {
            continue;
        } else if (member->role == PT_ROLE_SCRATCH && !to->solver) {
            array->capacity = source->capacity;
        } else if (!pt_array_resize(allocator, array, member->item_size, source->capacity)) {
            return false;
        }
    }
    return true;
}

static void copy_member(const pt_member *member, pt_world_state *to, const pt_world_state *from)
{
    if (member->type == PT_TYPE_ARRAY) {
        pt_array *array = pt_member_at(member, to);
        const pt_array *source = pt_member_at(member, from);
        array->count = source->count;
        if (source->count) {
            memcpy(array->items, source->items, (size_t)source->count * member->item_size);
        }
    } else if (member->type == PT_TYPE_BLOCKS) {
        const pt_blocks *blocks = pt_member_at(member, to), *source = pt_member_at(member, from);
        const uint32_t count = pt_member_row_count(member, from);
        for (uint32_t first = 0, block = 0; first < count; first += PT_BLOCK_RECORDS, ++block) {
            memcpy(blocks->items[block], source->items[block],
                   (size_t)pt_min_u32(count - first, PT_BLOCK_RECORDS) * member->item_size);
        }
    } else {
        memcpy(pt_member_at(member, to), pt_member_at(member, from), member->size);
    }
}

static bool copy_state(pt_world_state *to, const pt_world_state *from)
{
    if (!match_room(to, from)) {
        return false;
    }
    if (differs(to, from, PT_STAMP_BODIES)) {
        for (uint32_t body = 0; body < from->bodies.colliders.count; ++body) {
            pt_collider_retain(&from->bodies.colliders.items[body]);
        }
        pt_bodies_release_colliders(&to->bodies);
    }
    PT_EACH_MEMBER (member, &pt_world_layout) {
        if (member->role != PT_ROLE_SCRATCH && differs(to, from, member->stamp)) {
            copy_member(member, to, from);
        }
    }
    return true;
}

bool pt_snapshot_save(pt_snapshot_state *snapshot, pt_world_state *world)
{
    renew_stamps(world);
    if (!copy_state(&snapshot->world, world)) {
        return false;
    }
    memcpy(snapshot->world.stamps, world->stamps, sizeof world->stamps);
    snapshot->world.handle = world->handle;
    snapshot->world.owner = world->owner;
    return true;
}

static bool restore(pt_world_state *world, const pt_world_state *from)
{
    renew_stamps(world);
    if (!copy_state(world, from)) {
        return false;
    }
    if (differs(world, from, PT_STAMP_JOINTS)) {
        pt_solver_forget_all(world->solver);
    }
    world->bodies.awake_changed = true;
    for (uint32_t kind = PT_UNSTAMPED + 1; kind < PT_STAMP_COUNT; ++kind) {
        world->stamps[kind] = (pt_stamp){from->stamps[kind].number, edits_of(world, kind)};
    }
    if (world->handle != from->handle) {
        world->events.count = 0;
    }
    return true;
}

bool pt_snapshot_restore(const pt_snapshot_state *snapshot, pt_world_state *world)
{
    return restore(world, &snapshot->world);
}

bool pt_world_copy(pt_world_state *to, pt_world_state *from)
{
    renew_stamps(from);
    return restore(to, from);
}

size_t pt_snapshot_size(const pt_snapshot_state *snapshot)
{
    size_t size = sizeof *snapshot;
    PT_EACH_MEMBER (member, &pt_world_layout) {
        if (pt_member_has_rows(member)) {
            size += (size_t)pt_member_row_count(member, &snapshot->world) * member->item_size;
        }
    }
    return size;
}
