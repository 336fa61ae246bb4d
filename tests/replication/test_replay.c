/* A replay gives the bits of a world that had the state at its tick, and islands alone those of the whole world. */
#include "replication/net.h"
#include "world/game.h"

enum { REWIND = 8 };

static void do_nothing(void *user, const pt_tick *tick)
{
    (void)user, (void)tick;
}

static void test_recorded_calls_replay_to_the_same_bits(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= 4; ++seed) {
        side sides[2];
        game games[2];
        pt_body probes[2];
        for (int i = 0; i < 2; ++i) {
            sides[i] = open_side(PT_NET_CLIENT);
            probes[i] = add_body(sides[i].s, sphere_shape(0.5F), {"position", {0, 5, 0}},
                                 {"replication_mode", {PT_REPLICATION_RESIMULATION}});
            replicate(&sides[i], probes[i], 0);
            games[i] = start_game(sides[i].s, seed);
            run_ticks(sides[i].s, 1);
        }
        /* The probe is far from the game, whose calls may depend on what they find. */
        CALL(sides[1].s, replication.set_callback, sides[1].net, seed % 2 ? do_nothing : NULL, NULL, 0);
        for (uint32_t round = 0; round < 30; ++round) {
            const pt_body_state told = {{500 + (float)round, 500, 0}, {0, 0, 0, 1}, {1, 0, 0}, {0}};
            const uint64_t tick = status_of(&sides[0]).tick;
            CALL(sides[0].s, body.set_states, &probes[0], 1, &told);
            for (int i = 0; i < 2 * (round ? REWIND : 1); ++i) {
                if (round) {
                    make_random_calls(&games[i % 2]);
                }
                run_ticks(sides[i % 2].s, 1);
            }
            submit(&sides[1], probes[1], tick, told);
            CALL(sides[1].s, replication.reconcile, sides[1].net);
            assert_int_equal(status_of(&sides[1]).rewinds, round + 1);
            assert_int_equal(hash_of(sides[1].s), hash_of(sides[0].s));
        }
        close_stage(sides[0].s);
        close_stage(sides[1].s);
    }
}

enum { CRATES = 24, DOLLS = 4, CROWD = CRATES + DOLLS * RAGDOLL_BODIES };

static side open_crowd(pt_body bodies[CROWD])
{
    side own = open_side(PT_NET_CLIENT);
    add_floor(own.s);
    for (uint32_t i = 0; i < CRATES; ++i) {
        const uint32_t pile = i / 2, row = pile / 4;
        bodies[i] = add_crate(own.s, 2.5F * (float)(pile % 4), 0.5F + (float)(i % 2), 2.5F * (float)row);
    }
    for (size_t i = 0; i < DOLLS; ++i) {
        add_ragdoll(own.s, pt_vec3(2.5F * (float)i, 0.5F, -2.5F), bodies + CRATES + i * RAGDOLL_BODIES);
    }
    for (uint32_t i = 0; i < CROWD; ++i) {
        SET(own.s, bodies[i], {"replication_mode", {PT_REPLICATION_RESIMULATION}}, {"report_contacts", {i % 3 == 0}});
    }
    replicate_all(&own);
    return own;
}

static void disturb(const side *own, const pt_body bodies[CROWD], uint64_t seed)
{
    const pt_body corrected = bodies[random_below(&seed, CROWD)], kicked = bodies[random_below(&seed, CRATES)];
    const uint64_t tick = status_of(own).tick;
    pt_body_state told = state_of(own->s, corrected);
    told.position[1] += 0.11F;
    for (int axis = 0; axis < 3; ++axis) {
        told.linear_velocity[axis] = random_between(&seed, -8, 8);
    }
    run_ticks(own->s, random_below(&seed, REWIND));
    kick(own->s, kicked, random_between(&seed, -40, 40), 20, 0);
    run_ticks(own->s, random_below(&seed, REWIND));
    submit(own, corrected, tick, told);
    run_ticks(own->s, 1 + random_below(&seed, 10));
}

static void test_islands_alone_replay_as_the_whole_world_does(void **state)
{
    (void)state;
    pt_body some[CROWD], all[CROWD];
    const side islands = open_crowd(some), whole = open_crowd(all);
    CALL(whole.s, replication.set_callback, whole.net, do_nothing, NULL, 0);
    CALL(islands.s, replication.set_callback, islands.net, do_nothing, NULL, PT_CALLBACK_LOCAL);
    run_ticks(islands.s, 1);
    run_ticks(whole.s, 1);
    for (uint64_t round = 0; round < 80; ++round) {
        disturb(&islands, some, round);
        disturb(&whole, all, round);
        assert_int_equal(hash_of(islands.s), hash_of(whole.s));
    }
    assert_int_equal(status_of(&whole).island_rewinds, 0);
    assert_in_range(status_of(&islands).island_rewinds, 60, 80);
    close_stage(islands.s);
    close_stage(whole.s);
}

typedef struct thruster {
    const side *own;
    pt_body body;
    uint32_t replayed;
} thruster;

static void thrust(void *user, const pt_tick *tick)
{
    thruster *engine = user;
    const stage *s = engine->own->s;
    engine->replayed += tick->replayed;
    assert_int_equal(tick->tick, status_of(engine->own).tick + 1);
    kick(s, engine->body, tick->inputs[0].bytes[0], 0, 0);
    assert_refused(s, PT_ERROR_STATE, "callback", world.step, s->world, TICK);
    assert_refused(s, PT_ERROR_STATE, "callback", world.destroy, s->world);
    assert_refused(s, PT_ERROR_STATE, "callback", replication.reconcile, engine->own->net);
}

static void test_callback_runs_again_with_its_inputs_and_events_are_flagged(void **state)
{
    (void)state;
    side own = open_side(PT_NET_CLIENT);
    add_floor(own.s);
    thruster engine = {&own,
                       add_body(own.s, sphere_shape(0.5F), {"position", {0, 50, 0}}, {"mass", {1}}, {"friction", {0}},
                                {"report_contacts", {1}}, {"replication_mode", {PT_REPLICATION_RESIMULATION}}),
                       0};
    replicate(&own, engine.body, 0);
    CALL(own.s, replication.set_callback, own.net, thrust, &engine, 0);
    for (uint8_t input = 1; input <= 10; ++input) {
        CALL(own.s, replication.set_input, own.net, &input, 1);
        run_ticks(own.s, 1);
    }
    submit(&own, engine.body, 6, (pt_body_state){{0, 0.51F, 0}, {0, 0, 0, 1}, {0, -1, 0}, {0}});
    run_ticks(own.s, 1);
    assert_int_equal(engine.replayed, 4);
    assert_near(velocity_of(own.s, engine.body).x, 7 + 8 + 9 + 10 + 10, 1e-3);
    pt_event landing;
    assert_int_equal(count_events(own.s, PT_EVENT_CONTACT_BEGIN, &landing), 1);
    assert_int_equal(landing.flags, PT_EVENT_REPLAYED);
    assert_int_equal(landing.tick, 7);
    close_stage(own.s);
}

static void test_states_that_come_together_cause_one_rewind(void **state)
{
    (void)state;
    pt_body bodies[CROWD];
    const side own = open_crowd(bodies);
    run_ticks(own.s, 20);
    submit(&own, bodies[1], 15, (pt_body_state){{0, 9, 0}, {0, 0, 0, 1}, {1, 0, 0}, {0}});
    submit(&own, bodies[9], 12, (pt_body_state){{9, 9, 0}, {0, 0, 0, 1}, {2, 0, 0}, {0}});
    CALL(own.s, replication.reconcile, own.net);
    assert_int_equal(status_of(&own).rewinds, 1);
    assert_int_equal(status_of(&own).replayed_ticks, 8);
    assert_near(position_of(own.s, bodies[1]).x, 5.0 / 60, 1e-4);
    assert_near(position_of(own.s, bodies[9]).x, 9 + 2 * 8.0 / 60, 1e-4);
    close_stage(own.s);
}

enum { LONG_RUN = 300 };

typedef struct record {
    uint64_t hashes[LONG_RUN];
    uint64_t break_tick;
    pt_body made;
} record;

static record run_and_record(const stage *s, pt_body weight)
{
    record run = {0};
    for (uint32_t i = 0; i < LONG_RUN; ++i) {
        kick(s, weight, 0, i == 100 ? -500 : 0, 0);
        run.made = i == 150 ? add_crate(s, 0.3F, 6, 0) : run.made;
        run_ticks(s, 1);
        pt_event broke;
        run.break_tick = count_events(s, PT_EVENT_JOINT_BROKE, &broke) ? broke.tick : run.break_tick;
        run.hashes[i] = hash_of(s);
    }
    return run;
}

static void test_restored_client_repeats_every_tick(void **state)
{
    (void)state;
    pt_body bodies[CROWD];
    const side own = open_crowd(bodies);
    const pt_body weight = add_crate(own.s, -5, 3, 0);
    SET(own.s, add_joint(own.s, PT_JOINT_POINT, 0, weight, pt_vec3(-5, 4, 0)), {"linear_breakable", {1}},
        {"linear_break_threshold", {1000}});
    pt_snapshot snapshot = 0;
    CALL(own.s, snapshot.create, &snapshot);
    CALL(own.s, snapshot.save, snapshot, own.s->world);
    const record first = run_and_record(own.s, weight);
    CALL(own.s, snapshot.restore, snapshot, own.s->world);
    assert_int_equal(status_of(&own).history_ticks, 0);
    const record second = run_and_record(own.s, weight);
    assert_int_equal(first.break_tick, 101);
    assert_memory_equal(&first, &second, sizeof first);
    close_stage(own.s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_recorded_calls_replay_to_the_same_bits),
        cmocka_unit_test(test_islands_alone_replay_as_the_whole_world_does),
        cmocka_unit_test(test_callback_runs_again_with_its_inputs_and_events_are_flagged),
        cmocka_unit_test(test_states_that_come_together_cause_one_rewind),
        cmocka_unit_test(test_restored_client_repeats_every_tick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
