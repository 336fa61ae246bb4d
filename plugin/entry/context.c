#include "entry/context.h"

pt_result pt_context_open(const pt_host *host, pt_context_state **state, pt_error *error)
{
    pt_runtime runtime;
    PT_TRY(pt_runtime_open(&runtime, host, error));
    *state = pt_allocate_zeroed(&runtime.allocator, sizeof **state);
    if (!*state) {
        pt_runtime_close(&runtime);
        return pt_fail_memory(error);
    }
    (*state)->runtime = runtime;
    (*state)->errors.thread = pthread_self();
    pthread_mutex_init(&(*state)->lock, NULL);
    return PT_OK;
}

void pt_context_close(pt_context_state *state)
{
    const pt_allocator allocator = state->runtime.allocator;
    for (uint32_t kind = PT_KIND_COUNT; kind-- > 0;) {
        pt_registry_release(&state->objects[kind], &allocator);
    }
    while (state->errors.next) {
        pt_thread_error *entry = state->errors.next;
        state->errors.next = entry->next;
        pt_release(&allocator, entry, sizeof *entry);
    }
    pt_runtime_close(&state->runtime);
    pthread_mutex_destroy(&state->lock);
    pt_release(&allocator, state, sizeof *state);
}

static pt_thread_error *own_error(pt_context_state *state)
{
    pt_thread_error *entry = &state->errors;
    while (entry && !pthread_equal(entry->thread, pthread_self())) {
        entry = entry->next;
    }
    return entry;
}

void pt_call_publish(const pt_call *call)
{
    pt_context_state *state = call->context;
    pthread_mutex_lock(&state->lock);
    pt_thread_error *entry = own_error(state);
    if (!entry) {
        entry = pt_allocate(&state->runtime.allocator, sizeof *entry);
        if (entry) {
            *entry = (pt_thread_error){.thread = pthread_self(), .next = state->errors.next};
            state->errors.next = entry;
        }
    }
    if (entry) {
        entry->error = call->error;
    }
    state->error_lost |= !entry;
    pthread_mutex_unlock(&state->lock);
}

const char *pt_context_last_error(pt_context_state *state)
{
    pthread_mutex_lock(&state->lock);
    const pt_thread_error *entry = own_error(state);
    const char *message = entry ? entry->error.message : state->error_lost ? "out of memory" : "";
    pthread_mutex_unlock(&state->lock);
    return message;
}
