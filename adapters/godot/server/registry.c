/* A RID's low half is its slot, and its high half a number that Godot gives out once. Slots are in blocks that never
 * move, so a look-up needs no lock. */
#include "server/objects.h"

#include <inttypes.h>
#include <pthread.h>

enum { BLOCK_SIZE = 1U << 12U, MAX_BLOCKS = 1U << 14U };

static gd_header **blocks[MAX_BLOCKS];
static _Atomic uint32_t slot_count;
static PT_LIST(uint32_t) free_slots;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

void gd_lock(void)
{
    pthread_mutex_lock(&lock);
}

void gd_unlock(void)
{
    pthread_mutex_unlock(&lock);
}

static gd_header **slot_at(uint32_t slot)
{
    return &blocks[slot / BLOCK_SIZE][slot % BLOCK_SIZE];
}

static uint32_t take_slot(void)
{
    if (free_slots.count) {
        return free_slots.items[--free_slots.count];
    }
    if (slot_count % BLOCK_SIZE == 0) {
        gd_need_memory(slot_count / BLOCK_SIZE < MAX_BLOCKS);
        blocks[slot_count / BLOCK_SIZE] = gd_allocate(BLOCK_SIZE, sizeof(gd_header *));
    }
    return slot_count++;
}

void *gd_register(uint32_t kind, size_t size)
{
    uint64_t serial = 0;
    gd.variant_get_ptr_utility_function(gd_name_of("rid_allocate_id"), GD_RID_ALLOCATE_ID_HASH)(&serial, NULL, 0);
    gd_header *object = gd_allocate(1, size);
    gd_lock();
    const uint32_t slot = take_slot();
    *object = (gd_header){serial << 32U | slot, kind};
    *slot_at(slot) = object;
    gd_unlock();
    return object;
}

void gd_unregister(gd_header *object)
{
    gd_lock();
    *slot_at((uint32_t)object->rid) = NULL;
    GD_APPEND(free_slots, (uint32_t)object->rid);
    gd_unlock();
    free(object);
}

void *gd_find(gd_rid rid, uint32_t kind)
{
    gd_header *object = (uint32_t)rid < slot_count ? *slot_at((uint32_t)rid) : NULL;
    return object && object->rid == rid && object->kind == kind ? object : NULL;
}

gd_header *gd_object_in(uint32_t slot)
{
    return *slot_at(slot);
}

gd_header *gd_next_object(uint32_t *cursor)
{
    gd_header *object = NULL;
    while (!object && *cursor < slot_count) {
        object = *slot_at((*cursor)++);
    }
    return object;
}

void gd_registry_close(void)
{
    for (uint32_t block = 0; block * BLOCK_SIZE < slot_count; ++block) {
        free(blocks[block]);
    }
    slot_count = 0;
    free(free_slots.items);
    memset(&free_slots, 0, sizeof free_slots);
}

static void *need(void *object, gd_rid rid, const char *kind, const char *call)
{
    if (!object) {
        gd_error("%s: RID(%" PRIu64 ") is not %s", call, rid, kind);
    }
    return object;
}

gd_shape *gd_need_shape(gd_rid rid, const char *call)
{
    return need(gd_find(rid, GD_KIND_SHAPE), rid, "a shape", call);
}

gd_space *gd_need_space(gd_rid rid, const char *call)
{
    return need(gd_find(rid, GD_KIND_SPACE), rid, "a space", call);
}

gd_body *gd_need_area(gd_rid rid, const char *call)
{
    const gd_space *space = gd_find(rid, GD_KIND_SPACE);
    gd_body *body = space ? space->surroundings : gd_find(rid, GD_KIND_BODY);
    return need(body && body->area ? body : NULL, rid, "an area", call);
}

gd_body *gd_need_body(gd_rid rid, const char *call)
{
    gd_body *body = gd_find(rid, GD_KIND_BODY);
    return need(body && !body->area ? body : NULL, rid, "a body", call);
}

gd_joint *gd_need_joint(gd_rid rid, const char *call)
{
    return need(gd_find(rid, GD_KIND_JOINT), rid, "a joint", call);
}

bool gd_check_index(int64_t index, int64_t count, const char *what)
{
    if (index < 0 || index >= count) {
        gd_error("there is no %s %" PRId64 ": the count is %" PRId64, what, index, count);
        return false;
    }
    return true;
}
