#include "run.h"

#include <inttypes.h>
#include <math.h>

static const char *const event_names[] = {
    [PT_EVENT_CONTACT_BEGIN] = "contact_begin", [PT_EVENT_CONTACT_END] = "contact_end",
    [PT_EVENT_CONTACT_HIT] = "contact_hit",     [PT_EVENT_JOINT_BROKE] = "joint_broke",
    [PT_EVENT_SENSOR_ENTER] = "sensor_enter",   [PT_EVENT_SENSOR_EXIT] = "sensor_exit",
};
static const char *const cause_names[] = {
    [PT_BREAK_FORCE] = "force", [PT_BREAK_TORQUE] = "torque", [PT_BREAK_REQUEST] = "request"};

/* A newer plugin may have more kinds than this program has names. */
#define NAME_OF(names, index) ((index) < sizeof(names) / sizeof *(names) && (names)[index] ? (names)[index] : "other")

typedef struct summary {
    pt_plugin_info plugin;
    pt_world_statistics world;
    pt_world_settings settings;
    pt_snapshot_info snapshot;
    uint64_t hash;
    double step_ms;
} summary;

static double length(const float v[3])
{
    return sqrt((double)v[0] * v[0] + (double)v[1] * v[1] + (double)v[2] * v[2]);
}

static double mean_ms(stopwatch watch)
{
    return watch.count ? 1000 * watch.seconds / (double)watch.count : 0;
}

/* Moves `object` on to the next one with a joint. */
static bool next_joint(const run *state, pt_object *object, pt_joint_state *load)
{
    while ((*object = pt_scene_next(state->scene, *object))) {
        const pt_joint joint = pt_scene_joint(state->scene, *object);
        if (joint && state->library->joint.get_states(state->library->context, &joint, 1, load) == PT_OK) {
            return true;
        }
    }
    return false;
}

static void print_name(const run *state, const char *key, pt_object object)
{
    printf(", \"%s\": ", key);
    cli_print_string(pt_scene_name(state->scene, object));
}

static void print_load(const float force[3], const float torque[3])
{
    printf("\"force\": ");
    cli_print_vector(force);
    printf(", \"torque\": ");
    cli_print_vector(torque);
}

static void print_event(const run *state, const pt_scene_message *message)
{
    const pt_event *event = &message->event;
    printf("{\"type\": \"%s\", \"tick\": %" PRIu64, NAME_OF(event_names, event->type), event->tick);
    if (event->type == PT_EVENT_JOINT_BROKE) {
        print_name(state, "joint", message->object);
        print_name(state, "parent_actor", message->actor_a);
        print_name(state, "child_actor", message->actor_b);
        printf(", \"cause\": \"%s\", ", NAME_OF(cause_names, event->cause));
        print_load(event->force, event->torque);
    } else {
        print_name(state, "actor_a", message->actor_a);
        print_name(state, "actor_b", message->actor_b);
    }
    if (message->type & PT_MESSAGE_CONTACTS) {
        printf(", \"approach_speed\": %.9g, \"impulse\": %.9g, \"point\": ", event->approach_speed, event->impulse);
        cli_print_vector(event->point);
        printf(", \"normal\": ");
        cli_print_vector(event->normal);
    }
    putchar('}');
}

static void print_json(const run *state, const summary *totals)
{
    printf("{\"steps\": %u, \"step_ms\": %.6f, \"state_hash\": \"%016" PRIx64 "\", \"lanes\": %u, \"threads\": %u, "
           "\"bodies\": %u, \"awake_bodies\": %u, \"contacts\": %u, \"events\": [",
           state->options.steps, totals->step_ms, totals->hash, totals->plugin.lanes, totals->plugin.threads,
           totals->world.body_count, totals->world.awake_body_count, totals->world.contact_count);
    for (uint32_t i = 0; i < state->messages.count; ++i) {
        printf("%s", i ? ", " : "");
        print_event(state, &state->messages.items[i]);
    }
    printf("], \"joints\": {");
    pt_object object = 0;
    pt_joint_state load;
    for (const char *separator = ""; next_joint(state, &object, &load); separator = ", ") {
        printf("%s", separator);
        cli_print_string(pt_scene_name(state->scene, object));
        printf(": {");
        print_load(load.force, load.torque);
        putchar('}');
    }
    putchar('}');
    if (state->options.rollback) {
        printf(", \"save_ms\": %.6f, \"restore_ms\": %.6f, \"snapshot_bytes\": %" PRIu64, mean_ms(state->saves),
               mean_ms(state->restores), totals->snapshot.bytes);
    }
    printf("}\n");
}

static void print_breaks(const run *state)
{
    enum { MOST_SHOWN = 10 };
    uint32_t breaks = 0;
    for (uint32_t i = 0; i < state->messages.count; ++i) {
        const pt_scene_message *message = &state->messages.items[i];
        if (message->type == PT_MESSAGE_JOINT_BROKE && ++breaks <= MOST_SHOWN) {
            printf("  broke    ");
            cli_print_string(pt_scene_name(state->scene, message->object));
            printf(" at tick %" PRIu64 " by %s (force %.4g, torque %.4g)\n", message->event.tick,
                   NAME_OF(cause_names, message->event.cause), length(message->event.force),
                   length(message->event.torque));
        }
    }
    if (breaks > MOST_SHOWN) {
        printf("           and %u more; --json lists them all\n", breaks - MOST_SHOWN);
    }
    if (state->messages.count > breaks) {
        printf("  events   %u of contacts and sensors; --json lists them\n", state->messages.count - breaks);
    }
}

static void print_readable(const run *state, const summary *totals)
{
    const pt_world_statistics *world = &totals->world;
    printf("%s: %u steps (%.4g s) at %.4g ms each, on %u lanes and up to %u thread%s\n", state->options.scene,
           state->options.steps, state->options.steps / 60.0, totals->step_ms, totals->plugin.lanes,
           totals->plugin.threads, totals->plugin.threads == 1 ? "" : "s");
    printf("  bodies   %u, %u awake, with %u contacts\n", world->body_count, world->awake_body_count,
           world->contact_count);
    pt_object busiest = 0;
    double most = -1;
    pt_joint_state load;
    for (pt_object object = 0; next_joint(state, &object, &load);) {
        if (length(load.force) > most) {
            most = length(load.force);
            busiest = object;
        }
    }
    if (busiest) {
        printf("  joints   %u, worst gap %.3f mm, greatest force %.5g on ", world->joint_count,
               1000.0 * world->worst_joint_gap / totals->settings.units_per_metre, most);
        cli_print_string(pt_scene_name(state->scene, busiest));
        putchar('\n');
    }
    print_breaks(state);
    if (state->options.rollback) {
        printf("  rollback %u ticks; %" PRIu64 " bytes save in %.4g ms and restore in %.4g ms\n",
               state->options.rollback, totals->snapshot.bytes, mean_ms(state->saves), mean_ms(state->restores));
    }
    printf("  hash     %016" PRIx64 "\n", totals->hash);
}

int run_summarize(const run *state)
{
    const pt_library *library = state->library;
    const pt_world world = pt_scene_world(state->scene);
    summary totals = {.plugin.struct_size = sizeof totals.plugin,
                      .world.struct_size = sizeof totals.world,
                      .settings.struct_size = sizeof totals.settings,
                      .snapshot.struct_size = sizeof totals.snapshot,
                      .step_ms = state->options.steps ? 1000 * state->step_seconds / state->options.steps : 0};
    CLI_TRY(cli_status(library, library->core.info(library->context, &totals.plugin)));
    CLI_TRY(cli_status(library, library->world.statistics(library->context, world, &totals.world)));
    CLI_TRY(cli_status(library, library->world.get_settings(library->context, world, &totals.settings)));
    CLI_TRY(cli_status(library, library->world.state_hash(library->context, world, &totals.hash)));
    if (state->latest) {
        CLI_TRY(cli_status(library, library->snapshot.info(library->context, state->latest, &totals.snapshot)));
    }
    (state->options.json ? print_json : print_readable)(state, &totals);
    return 0;
}
