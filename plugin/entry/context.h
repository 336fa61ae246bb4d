/* The context, and the checks that every function of the ABI starts with:
 *
 *     static pt_result destroy(pt_context *context, pt_body handle)
 *     {
 *         PT_CALL(context);
 *         pt_world_state *world = NULL;
 *         PT_TRY(pt_find_member(call, PT_KIND_BODY, handle, &world));
 *         pt_world_destroy_body(world, pt_handle_slot(handle));
 *         return PT_OK;
 *     }
 *
 * A function table is `pt_MEMBER_table`, named after its line in loader.h's PT_EACH_TABLE. Field
 * tables, and the kinds of object that have live fields, are listed in entry/fields.c. */
#ifndef PT_ENTRY_CONTEXT_H
#define PT_ENTRY_CONTEXT_H

#include "base/fields.h"
#include "entry/registry.h"
#include "pintle/loader.h"
#include "world/world.h"

#include <pthread.h>

#define PT_DECLARE_TABLE(member, PREFIX) extern const pt_##member##_api pt_##member##_table;
PT_EACH_TABLE(PT_DECLARE_TABLE)
#undef PT_DECLARE_TABLE

typedef struct pt_thread_error {
    pthread_t thread;
    pt_error error;
    struct pt_thread_error *next;
} pt_thread_error;

typedef struct pt_context_state {
    pt_runtime runtime;
    pt_registry objects[PT_KIND_COUNT]; /* Empty for the kinds that worlds own. */
    pthread_mutex_t lock;               /* For adding and removing objects, and for `errors`. */
    pt_thread_error errors;             /* The opening thread's, then each other's that has failed. */
    bool error_lost;                    /* A thread failed and there was no memory for its message. */
} pt_context_state;

/* `host` is complete: zeroed where the host's own struct ends. */
pt_result pt_context_open(const pt_host *host, pt_context_state **state, pt_error *error);
void pt_context_close(pt_context_state *state);
const char *pt_context_last_error(pt_context_state *state);

typedef struct pt_call {
    pt_context_state *context;
    pt_error error;
} pt_call;

void pt_call_publish(const pt_call *call);

static inline void pt_call_end(const pt_call *call)
{
    if (call->error.message[0]) {
        pt_call_publish(call);
    }
}

/* Refuses a null context and declares `call`. A message left in call->error becomes the thread's
 * last error when the function returns. */
#define PT_CALL(host_context) \
    if (!(host_context) || !(host_context)->state) { \
        return PT_ERROR_ARGUMENT; \
    } \
    __attribute__((cleanup(pt_call_end))) pt_call this_call; \
    this_call.context = (host_context)->state; \
    this_call.error.message[0] = 0; \
    pt_call *const call = &this_call

/* Refuses a null pointer by its name. */
#define PT_NEED(pointer) \
    do { \
        if (!(pointer)) { \
            return pt_fail(&call->error, PT_ERROR_ARGUMENT, "%s is null", #pointer); \
        } \
    } while (0)

/* As PT_TRY, for one item of a batch: the message gains "array[index]: ". */
__attribute__((cold)) void pt_at_index(pt_call *call, const char *array, uint32_t index);
#define PT_TRY_AT(array, index, attempt) \
    do { \
        const pt_result attempted = (attempt); \
        if (attempted != PT_OK) { \
            pt_at_index(call, array, index); \
            return attempted; \
        } \
    } while (0)

/* NULL for a number below 16 that is no kind. */
const char *pt_kind_name(uint32_t kind);

/* Objects that the context owns. `destroy` frees one, when it is removed or the context closes:
 * later kinds go first. If adding fails, the object is destroyed at once. For a hot
 * swap each kind also needs a pt_transfer: see entry/transfer.h. */
pt_result pt_add_object(pt_call *call, pt_kind kind, void *object, pt_destructor *destroy, pt_handle *handle);
pt_result pt_find_object(pt_call *call, pt_kind kind, pt_handle handle, void **object);
/* The handle must have been found. */
void pt_destroy_object(pt_call *call, pt_handle handle);

/* These refuse a world that is stepping. A member is a body, joint, pair or contact, and its slot is
 * pt_handle_slot(handle). */
pt_result pt_find_world(pt_call *call, pt_world handle, pt_world_state **world);
pt_result pt_find_member(pt_call *call, pt_kind kind, pt_handle handle, pt_world_state **world);
pt_result pt_check_member(pt_call *call, const pt_world_state *world, pt_kind kind, pt_handle handle);
/* A batch, which must be of one world. An empty one leaves `world` alone. */
pt_result pt_find_members(pt_call *call, pt_kind kind, const pt_handle *handles, uint32_t count,
                          pt_world_state **world);

/* For calls that step, replace or destroy a world. */
pt_result pt_check_outside_callback(pt_call *call, const pt_world_state *world);
/* The same for one that replaces its state, after which a replicator's past is of no use. */
pt_result pt_begin_restore(pt_call *call, const pt_world_state *world);

/* Starts a call on a world, and declares `world`. */
#define PT_WORLD_CALL(host_context, handle) \
    PT_CALL(host_context); \
    pt_world_state *world = NULL; \
    PT_TRY(pt_find_world(call, handle, &world))

/* Copies up to `capacity` handles of a world's members, by slot, and gives how many there are. */
pt_result pt_list_members(pt_call *call, const pt_world_state *world, pt_kind kind, pt_handle *handles,
                          uint32_t capacity, uint32_t *count);
/* The same for the items of an array. */
pt_result pt_export_array(pt_call *call, const pt_array *array, size_t item_size, void *host, uint32_t capacity,
                          uint32_t *count);
/* For a `defaults` call: copies the first `size` bytes of `ours`, and sets struct_size to that. */
pt_result pt_export_sized(pt_call *call, const char *name, void *host, uint32_t size, const void *ours,
                          uint32_t our_size);

/* The same for the defaults of a table, in a unit of length that it checks. */
pt_result pt_export_defaults(pt_call *call, const pt_field_table *table, float units_per_metre, void *host,
                             uint32_t size);

/* Checks a host's pose as a body's is checked, and normalises its rotation. */
pt_result pt_import_pose(pt_call *call, const pt_pose *host, pt_transform *pose);
/* Refuses numbers that are not finite, or larger than `limit`. */
pt_result pt_check_numbers(pt_call *call, const char *name, const float *numbers, uint32_t count, float limit);

/* pt_fields_api's `set` and `get` for one kind of object. No pointer that is needed is null. */
typedef struct pt_live_fields {
    pt_result (*set)(pt_call *call, pt_handle object, const pt_setting *settings, uint32_t count);
    pt_result (*get)(pt_call *call, pt_handle object, pt_setting *setting);
} pt_live_fields;
extern const pt_live_fields pt_world_live_fields, pt_body_live_fields, pt_joint_live_fields;

/* Reads the field that `setting` names from a table's struct. */
pt_result pt_read_setting(pt_call *call, const pt_field_table *table, const void *settings, pt_setting *setting);

#endif
