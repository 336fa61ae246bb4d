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

enum { CUBES = 10000, MOVING = 1000, CLIENTS = 64, KICK_TICKS = 60, TICKS_A_ROUND = 3 };
enum { JOINING_ROUNDS = 16, ROUNDS = JOINING_ROUNDS + 20 + SAMPLES };

typedef struct reply {
    uint32_t size;
    uint8_t bytes[PT_MIN_PACKET_BYTES];
} reply;

typedef struct arena {
    side server;
    pt_body cubes[CUBES];
    uint64_t seed, tick;
} arena;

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

/* Large packets first tell each client where everything rests. With `clients`, which have no bodies of their own, this
 * records their replies; without, it reads them back. Gives the time that writing took. */
static double play_round(const arena *a, uint32_t round, const side *clients, reply replies[CLIENTS], double *mean_size)
{
    static uint8_t bytes[PT_MAX_PACKET_BYTES];
    const uint32_t budget = round < JOINING_ROUNDS ? sizeof bytes : NET_BUDGET;
    const double start = milliseconds();
    *mean_size = 0;
    for (uint32_t player = 0, size = 0; player < CLIENTS; ++player) {
        CALL(a->server.s, replication.write_packet, a->server.net, player, bytes, budget, &size);
        *mean_size += (double)size / CLIENTS;
        if (clients) {
            const side *client = &clients[player];
            CALL(client->s, replication.read_packet, client->net, player, bytes, size);
            CALL(client->s, replication.write_packet, client->net, player, replies[player].bytes, PT_MIN_PACKET_BYTES,
                 &replies[player].size);
            run_ticks(client->s, TICKS_A_ROUND);
        }
    }
    const double spent = milliseconds() - start;
    for (uint32_t player = 0; player < CLIENTS; ++player) {
        CALL(a->server.s, replication.read_packet, a->server.net, player, replies[player].bytes, replies[player].size);
    }
    return spent;
}

static void record_replies(reply replies[ROUNDS][CLIENTS])
{
    static arena a;
    side clients[CLIENTS];
    open_arena(&a);
    for (uint32_t player = 0; player < CLIENTS; ++player) {
        clients[player] = open_side(PT_NET_CLIENT);
        CALL(clients[player].s, replication.connect, clients[player].net, player, NET_KEY);
    }
    for (uint32_t round = 0; round < ROUNDS; ++round) {
        play_ticks(&a);
        play_round(&a, round, clients, replies[round], &(double){0});
    }
    for (uint32_t player = 0; player < CLIENTS; ++player) {
        close_stage(clients[player].s);
    }
    close_stage(a.server.s);
}

/* The game is played twice, so that the server that is timed does not share its caches with its clients. */
static bool bench_packets(void)
{
    static reply replies[ROUNDS][CLIENTS];
    static arena a;
    record_replies(replies);
    open_arena(&a);
    double costs[SAMPLES], steps[SAMPLES], sizes[SAMPLES];
    for (uint32_t round = 0; round < ROUNDS; ++round) {
        steps[round % SAMPLES] = play_ticks(&a);
        costs[round % SAMPLES] = play_round(&a, round, NULL, replies[round], &sizes[round % SAMPLES]);
    }
    printf("%u of 10,000 bodies awake; packets of %.0f bytes every third tick, %.3f ms a tick\n",
           statistics_of(a.server.s).awake_body_count, median(sizes), median(costs) / TICKS_A_ROUND);
    close_stage(a.server.s);
    return report("writing a packet for each of 64 clients", costs, steps, 1);
}

int main(void)
{
    const bool corrects = bench_correction();
    return !(bench_packets() && corrects);
}
