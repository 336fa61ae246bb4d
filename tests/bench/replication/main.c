/* What replication costs, in ordinary steps of the same world on one thread. Each figure is a median. */
#include "replication/net.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { SAMPLES = 21 };

static double milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

static double timed_step(const stage *s)
{
    const double start = milliseconds();
    run_ticks(s, 1);
    return milliseconds() - start;
}

static int by_value(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double samples[SAMPLES])
{
    qsort(samples, SAMPLES, sizeof *samples, by_value);
    return samples[SAMPLES / 2];
}

static bool report(const char *what, double costs[SAMPLES], double steps[SAMPLES], double most)
{
    const double cost = median(costs), step = median(steps);
    printf("%s: %.3f ms, a step %.3f ms: %.2f steps (target: under %g)\n", what, cost, step, cost / step, most);
    return cost < most * step;
}

enum { DOLLS = 401, REWIND = 12 };

static void add_dolls(const stage *s, pt_body dolls[DOLLS][RAGDOLL_BODIES])
{
    SET(s, s->world, {"allow_sleep", {0}}, {"replication.history_duration", {0.25}});
    add_floor(s);
    for (uint32_t i = 0; i < DOLLS; ++i) {
        const uint32_t row = i / 20;
        add_ragdoll(s, pt_vec3(4 * (float)(i % 20) - 40, 0.5F, 4 * (float)row - 40), dolls[i]);
        kick(s, dolls[i][1], 5, 0, 5);
    }
}

/* The ordinary step is that of a world with no replicator, and so no history to keep. */
static bool bench_correction(void)
{
    static pt_body dolls[DOLLS][RAGDOLL_BODIES];
    stage *plain = open_stage(NULL);
    side client = open_side(PT_NET_CLIENT);
    add_dolls(plain, dolls);
    add_dolls(client.s, dolls);
    for (uint32_t i = 0; i < DOLLS * RAGDOLL_BODIES; ++i) {
        const pt_body body = replicate(&client, dolls[i / RAGDOLL_BODIES][i % RAGDOLL_BODIES], 0);
        SET(client.s, body, {"replication_mode", {PT_REPLICATION_RESIMULATION}});
    }
    run_ticks(client.s, 1);
    double costs[SAMPLES], steps[SAMPLES], client_steps[SAMPLES];
    for (size_t sample = 0; sample < SAMPLES; ++sample) {
        pt_net_state told[RAGDOLL_BODIES];
        for (uint32_t i = 0; i < RAGDOLL_BODIES; ++i) {
            const pt_body body = dolls[17 * sample][i];
            told[i] = (pt_net_state){body, status_of(&client).tick, state_of(client.s, body), 0};
            told[i].state.position[0] += 0.2F;
        }
        run_ticks(plain, REWIND - 1);
        steps[sample] = timed_step(plain);
        run_ticks(client.s, REWIND - 1);
        client_steps[sample] = timed_step(client.s);
        const double start = milliseconds();
        CALL(client.s, replication.submit_states, client.net, told, RAGDOLL_BODIES);
        CALL(client.s, replication.reconcile, client.net);
        costs[sample] = milliseconds() - start;
    }
    assert_int_equal(status_of(&client).replayed_ticks, SAMPLES * REWIND);
    close_stage(plain);
    close_stage(client.s);
    printf("a client's step of 401 ragdolls, with history: %.3f ms\n", median(client_steps));
    return report("correcting one ragdoll by 12 ticks among 400", costs, steps, 2);
}

enum {
    CUBES = 10000,
    MOVING = 1000,
    CLIENTS = 64,
    KICK_TICKS = 60,
    JOINING_ROUNDS = 20,
    WARM_ROUNDS = 40,
    TICKS_A_ROUND = 3
};

typedef struct arena {
    side server, clients[CLIENTS];
    pt_body cubes[CUBES];
    flying_packet packets[CLIENTS];
    uint64_t seed, tick;
} arena;

/* The clients have no bodies of their own: they are here to acknowledge. */
static void open_arena(arena *a)
{
    a->server = open_side(PT_NET_SERVER);
    add_floor(a->server.s);
    for (uint32_t i = 0; i < CUBES; ++i) {
        const uint32_t row = i / 100;
        a->cubes[i] = add_body(a->server.s, box_shape(0.2F, 0.2F, 0.2F), {"mass", {1}},
                               {"position", {1.9 * (i % 100) - 95, 0.2, 1.9 * row - 95}});
        replicate(&a->server, a->cubes[i], 0);
    }
    for (uint32_t player = 0; player < CLIENTS; ++player) {
        a->clients[player] = open_side(PT_NET_CLIENT);
        CALL(a->clients[player].s, replication.connect, a->clients[player].net, player, NET_KEY);
        CALL(a->server.s, replication.connect, a->server.net, player, NET_KEY);
        const pt_focal_body focal = {a->cubes[random_below(&a->seed, CUBES)], -1, 0};
        CALL(a->server.s, replication.set_focus, a->server.net, player, &focal, 1);
    }
}

/* Every tenth cube is thrown up, spinning, once a second. */
static double play_ticks(arena *a)
{
    double spent = 0;
    for (uint32_t i = 0; i < TICKS_A_ROUND; ++i, ++a->tick) {
        for (size_t cube = a->tick % KICK_TICKS; cube < MOVING; cube += KICK_TICKS) {
            const pt_push toss = {a->cubes[cube * (CUBES / MOVING)], PT_PUSH_IMPULSE, .linear = {0, 3, 0},
                                  .angular = {random_between(&a->seed, -0.15F, 0.15F), 0.05F, 0}};
            CALL(a->server.s, body.push, &toss, 1);
        }
        spent += timed_step(a->server.s);
    }
    return spent / TICKS_A_ROUND;
}

static void acknowledge(arena *a, uint32_t player, const uint8_t *bytes, uint32_t size)
{
    const side *client = &a->clients[player];
    flying_packet *packet = &a->packets[player];
    run_ticks(client->s, TICKS_A_ROUND);
    CALL(client->s, replication.read_packet, client->net, player, bytes, size);
    CALL(client->s, replication.write_packet, client->net, player, packet->bytes, NET_BUDGET, &packet->size);
    CALL(a->server.s, replication.read_packet, a->server.net, player, packet->bytes, packet->size);
}

/* Large packets tell each client where everything rests, so that what is measured is the steady game. */
static void join(arena *a)
{
    static uint8_t bytes[PT_MAX_PACKET_BYTES];
    for (uint32_t round = 0, size = 0; round < JOINING_ROUNDS; ++round) {
        play_ticks(a);
        for (uint32_t player = 0; player < CLIENTS; ++player) {
            CALL(a->server.s, replication.write_packet, a->server.net, player, bytes, sizeof bytes, &size);
            acknowledge(a, player, bytes, size);
        }
    }
}

static bool bench_packets(void)
{
    static arena a;
    open_arena(&a);
    join(&a);
    double costs[SAMPLES], steps[SAMPLES], sizes[SAMPLES];
    for (uint32_t round = 0; round < WARM_ROUNDS + SAMPLES; ++round) {
        steps[round % SAMPLES] = play_ticks(&a);
        const double start = milliseconds();
        for (uint32_t player = 0; player < CLIENTS; ++player) {
            flying_packet *packet = &a.packets[player];
            CALL(a.server.s, replication.write_packet, a.server.net, player, packet->bytes, NET_BUDGET, &packet->size);
        }
        costs[round % SAMPLES] = milliseconds() - start;
        sizes[round % SAMPLES] = 0;
        for (uint32_t player = 0; player < CLIENTS; ++player) {
            sizes[round % SAMPLES] += (double)a.packets[player].size / CLIENTS;
            acknowledge(&a, player, a.packets[player].bytes, a.packets[player].size);
        }
    }
    printf("%u of 10,000 bodies awake, and packets of %.0f bytes every third tick\n",
           statistics_of(a.server.s).awake_body_count, median(sizes));
    return report("writing a packet for each of 64 clients", costs, steps, 1);
}

int main(void)
{
    const bool corrects = bench_correction();
    return !(bench_packets() && corrects);
}
