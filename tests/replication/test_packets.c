/* A client that learns only what packets carry. */
#include "replication/net.h"
#include "replication/wire.h"

enum { CUBES = 36, WEIGHT = CUBES + 1, HOOK = CUBES + 2 }; /* Ids. The first cube is the player. */
#define AGREED 0.005

static void build_yard(const stage *s)
{
    add_floor(s);
    for (uint32_t i = 0; i < CUBES; ++i) {
        const uint32_t row = i / 6;
        add_body(s, box_shape(0.25F, 0.25F, 0.25F), {"position", {i % 6, 0.25, row}}, {"mass", {1}});
    }
    const pt_body weight = add_body(s, box_shape(0.25F, 0.25F, 0.25F), {"position", {-20, 2, 0}}, {"mass", {1}});
    SET(s, add_joint(s, PT_JOINT_FIXED, 0, weight, pt_vec3(-20, 2, 0)), {"linear_breakable", {1}},
        {"linear_break_threshold", {100}});
}

static void follow_player(const match *m, uint32_t id)
{
    focus_on(&m->server, object_with_id(&m->server, id), -1);
    focus_on(&m->client, object_with_id(&m->client, id), -1);
}

static void kick_about(match *m, uint32_t kicks)
{
    for (; kicks; --kicks) {
        const pt_body cube = object_with_id(&m->server, 1 + random_below(&m->seed, CUBES));
        const float x = random_between(&m->seed, -3, 3), z = random_between(&m->seed, -3, 3);
        kick(m->server.s, cube, x, 4, z);
        play(m, 4);
    }
}

static void test_client_ends_in_agreement_over_any_link(void **state)
{
    (void)state;
    static const struct {
        uint32_t delay, jitter, budget, outage;
        float loss, repeats;
    } links[] = {{3, 1, 1200, 0, 0.05F, 0}, {3, 1, 1200, 0, 0.3F, 0},    {9, 1, 1200, 0, 0.05F, 0},
                 {3, 1, 1200, 120, 0, 0},   {3, 9, 1200, 0, 0.1F, 0.5F}, {3, 1, PT_MIN_PACKET_BYTES, 0, 0.05F, 0}};
    for (uint32_t i = 0; i < 2 * PT_COUNT_OF(links); ++i) {
        match *m = open_match(build_yard);
        m->seed = i;
        m->delay = links[i / 2].delay;
        m->jitter = links[i / 2].jitter;
        m->budget = links[i / 2].budget;
        m->repeats = links[i / 2].repeats;
        m->loss = links[i / 2].loss;
        if (i % 2) {
            follow_player(m, 1);
        }
        kick_about(m, 30);
        kick(m->server.s, object_with_id(&m->server, WEIGHT), 0, -10, 0);
        m->loss = 1;
        play(m, links[i / 2].outage);
        m->loss = links[i / 2].loss;
        play(m, 360);
        assert_int_equal(object_with_id(&m->client, HOOK), 0);
        assert_below(disagreement(m), AGREED);
        close_match(m);
    }
}

static void test_resting_bodies_cost_nothing(void **state)
{
    (void)state;
    for (int sleeps = 0; sleeps < 2; ++sleeps) {
        match *m = open_match(build_yard);
        SET(m->server.s, m->server.s->world, {"allow_sleep", {sleeps}});
        follow_player(m, 1);
        play(m, 60);
        m->bytes_sent = 0;
        play(m, 60);
        assert_in_range(m->bytes_sent, 20 * 8, 20 * 10); /* Twenty bare headers. */
        close_match(m);
    }
}

static void test_push_that_only_the_client_made_is_taken_back(void **state)
{
    (void)state;
    match *m = open_match(build_yard);
    follow_player(m, 1);
    play(m, 90);
    kick(m->client.s, object_with_id(&m->client, 1), -3, 3, 0);
    kick(m->client.s, object_with_id(&m->client, CUBES), 3, 3, 0);
    play(m, 90);
    assert_true(status_of(&m->client).rewinds > 0);
    assert_below(disagreement(m), AGREED);
    close_match(m);
}

static void test_late_client_learns_what_moved_appeared_and_vanished(void **state)
{
    (void)state;
    match *m = open_match(build_yard);
    const stage *server = m->server.s, *client = m->client.s;
    CALL(server, replication.disconnect, m->server.net, 0);
    kick(server, object_with_id(&m->server, 1), -3, 4, 0);
    kick(server, object_with_id(&m->server, WEIGHT), 0, -10, 0);
    CALL(server, body.destroy, object_with_id(&m->server, 2));
    const pt_body spawned = replicate(&m->server, add_crate(server, 20, 3, 0), 9);
    run_ticks(server, 600);
    CALL(server, world.shift_origin, server->world, (float[]){64, 0, 0});
    CALL(server, replication.connect, m->server.net, 0, NET_KEY);
    m->loss = 0.2F;
    play(m, 60);
    assert_in_range(status_of(&m->client).tick - status_of(&m->server).tick, 2, 10);

    pt_net_event events[3];
    uint32_t count = 0;
    CALL(client, replication.take_events, m->client.net, events, 3, &count);
    assert_int_equal(count, 2);
    const bool vanished_first = events[0].type == PT_NET_VANISHED;
    const pt_net_event *appeared = &events[vanished_first], *vanished = &events[!vanished_first];
    assert_int_equal(vanished->object.id, 2);
    assert_int_equal(appeared->object.kind, 9);
    assert_near(appeared->pose.position[0], position_of(server, spawned).x + 64, AGREED);
    CALL(client, body.destroy, vanished->object.object);
    const pt_body copy = add_crate(client, 30, 9, 0);
    CALL(client, replication.add, m->client.net, &(pt_net_object){copy, appeared->object.id, 9}, 1);
    CALL(client, world.shift_origin, client->world, (float[]){64, 0, 0});
    play(m, 30);
    assert_below(disagreement(m), AGREED);

    CALL(server, body.destroy, spawned);
    play(m, 60);
    assert_int_equal(take_net_events(m, PT_NET_VANISHED, events), 1);
    assert_int_equal(events[0].object.object, copy);
    /* Its id is free again, but a level's never is. */
    const pt_body another = add_crate(server, 0, 9, 0);
    assert_refused(server, PT_ERROR_ARGUMENT, "taken", replication.add, m->server.net, &(pt_net_object){another, 2, 0},
                   1);
    CALL(server, replication.add, m->server.net, &(pt_net_object){another, events[0].object.id, 9}, 1);
    close_match(m);
}

static void test_denied_break_is_undone_and_an_agreed_one_stands(void **state)
{
    (void)state;
    for (int resimulated = 0; resimulated < 2; ++resimulated) {
        match *m = open_match(build_yard);
        const stage *client = m->client.s;
        const pt_joint hook = object_with_id(&m->client, HOOK);
        CALL(client, joint.define_profile, hook, "own", SETTINGS({"linear_friction", {3}}));
        if (resimulated) {
            follow_player(m, WEIGHT);
        }
        play(m, 60);
        CALL(client, body.push, &(pt_push){object_with_id(&m->client, WEIGHT), .linear = {0, -500, 0}}, 1);
        play(m, 2);
        assert_int_equal(object_with_id(&m->client, HOOK), 0);
        const pt_joint other = add_joint(client, PT_JOINT_POINT, 0, add_crate(client, 50, 9, 0), pt_vec3(50, 9, 0));
        play(m, 120);
        pt_net_event undone;
        assert_int_equal(take_net_events(m, PT_NET_BREAK_UNDONE, &undone), 1);
        assert_int_equal(undone.object.object, hook);
        assert_below(disagreement(m), AGREED);
        assert_near(get_field(client, hook, "linear_breakable"), 1, 0);
        assert_near(get_field(client, other, "linear_breakable"), 0, 0);
        CALL(client, joint.use_profile, &hook, 1, "own");
        CALL(client, joint.use_profile, &hook, 1, NULL);

        CALL(client, joint.disconnect, hook);
        play(m, 3);
        CALL(m->server.s, joint.disconnect, object_with_id(&m->server, HOOK));
        play(m, 180);
        assert_int_equal(take_net_events(m, PT_NET_BREAK_UNDONE, NULL), 0);
        assert_below(disagreement(m), AGREED);
        close_match(m);
    }
}

enum { INPUT_TICKS = 512 };

static void note_input(void *user, const pt_tick *tick)
{
    assert_int_equal(tick->input_count, 1);
    if (tick->inputs[0].tick == tick->tick && tick->inputs[0].size == sizeof(uint32_t)) {
        memcpy((uint32_t *)user + tick->tick, tick->inputs[0].bytes, sizeof(uint32_t));
    }
}

static void test_inputs_reach_the_server_for_their_own_ticks(void **state)
{
    (void)state;
    match *m = open_match(build_yard);
    uint32_t here[INPUT_TICKS] = {0}, there[INPUT_TICKS] = {0}, missed = 0;
    CALL(m->client.s, replication.set_callback, m->client.net, note_input, here, 0);
    CALL(m->server.s, replication.set_callback, m->server.net, note_input, there, 0);
    m->delay = 6;
    m->loss = 0.1F;
    for (uint32_t input = 1; input <= 400; ++input) {
        CALL(m->client.s, replication.set_input, m->client.net, &input, sizeof input);
        play(m, 1);
    }
    for (uint32_t tick = 100; tick < 400; ++tick) {
        missed += !there[tick];
        assert_true(here[tick] && (!there[tick] || there[tick] == here[tick]));
    }
    assert_in_range(missed, 0, 9); /* Of the 30 whose first packet is lost. */
    assert_near(status_of(&m->client).round_trip_time, 0.2, 0.01);
    assert_in_range(status_of(&m->client).tick - status_of(&m->server).tick, 6, 9);
    close_match(m);
}

static void test_both_sides_survive_a_hot_swap(void **state)
{
    (void)state;
    match *swapped = open_match(build_yard), *plain = open_match(build_yard);
    match *const both[] = {swapped, plain};
    uint32_t inputs[2][INPUT_TICKS] = {{0}};
    for (int i = 0; i < 2; ++i) {
        match *m = both[i];
        m->loss = 0.1F;
        follow_player(m, 1);
        CALL(m->server.s, replication.set_callback, m->server.net, note_input, inputs[i], 0);
        CALL(m->client.s, replication.set_input, m->client.net, &(uint32_t){5}, sizeof(uint32_t));
        kick_about(m, 10);
        CALL(m->client.s, joint.disconnect, object_with_id(&m->client, HOOK));
        play(m, 2);
    }
    assert_int_equal(pt_swap(swapped->server.s->pt, PLUGIN_PATH, NULL), PT_OK);
    assert_int_equal(pt_swap(swapped->client.s->pt, PLUGIN_PATH, NULL), PT_OK);
    for (int i = 0; i < 2; ++i) {
        kick_about(both[i], 10);
        play(both[i], 300);
    }
    assert_int_equal(swapped->bytes_sent, plain->bytes_sent);
    assert_memory_equal(inputs[0], inputs[1], sizeof inputs[0]);
    assert_int_equal(inputs[0][300], 5);
    assert_int_equal(take_net_events(swapped, PT_NET_BREAK_UNDONE, NULL), 1);
    assert_below(disagreement(swapped), AGREED);
    close_match(swapped);
    close_match(plain);
}

static flying_packet next_packet(const side *from)
{
    flying_packet packet = {0};
    while (!packet.size) {
        run_ticks(from->s, 1);
        CALL(from->s, replication.write_packet, from->net, 0, packet.bytes, 200, &packet.size);
    }
    return packet;
}

static void test_damaged_cut_and_foreign_packets_are_refused(void **state)
{
    (void)state;
    match *m = open_match(build_yard);
    kick_about(m, 5);
    const side *const sides[] = {&m->server, &m->client};
    for (int i = 0; i < 2; ++i) {
        const side *from = sides[i], *to = sides[1 - i];
        flying_packet packet = next_packet(from);
        const uint64_t heard = status_of(to).remote_tick;
        for (uint32_t bit = 0; bit < 8 * packet.size; ++bit) {
            assert_refused(to->s, PT_ERROR_FORMAT, "packet", replication.read_packet, to->net, 0, packet.bytes,
                           bit / 8);
            packet.bytes[bit / 8] ^= 1U << bit % 8;
            assert_refused(to->s, PT_ERROR_FORMAT, "packet", replication.read_packet, to->net, 0, packet.bytes,
                           packet.size);
            packet.bytes[bit / 8] ^= 1U << bit % 8;
        }
        assert_refused(from->s, PT_ERROR_FORMAT, "packet", replication.read_packet, from->net, 0, packet.bytes,
                       packet.size);
        assert_int_equal(status_of(to).remote_tick, heard);
        CALL(to->s, replication.read_packet, to->net, 0, packet.bytes, packet.size);
        assert_int_equal(status_of(to).remote_tick, status_of(from).tick);
    }
    const flying_packet reply = next_packet(&m->client);
    CALL(m->server.s, replication.disconnect, m->server.net, 0);
    CALL(m->server.s, replication.connect, m->server.net, 0, NET_KEY + 1);
    assert_refused(m->server.s, PT_ERROR_FORMAT, "packet", replication.read_packet, m->server.net, 0, reply.bytes,
                   reply.size);
    close_match(m);
}

/* The seal is no secret, so what lies under it must be safe to read as well. */
static void test_sealed_nonsense_does_no_harm(void **state)
{
    (void)state;
    for (uint32_t round = 0; round < 40; ++round) {
        match *m = open_match(build_yard);
        m->seed = round;
        follow_player(m, 1);
        kick_about(m, 3);
        const side *from = round % 4 ? &m->server : &m->client, *to = round % 4 ? &m->client : &m->server;
        for (uint32_t i = 0, steps = 0; i < 15; ++i) {
            flying_packet packet = next_packet(from);
            packet.bytes[random_below(&m->seed, packet.size)] ^= 1U << random_below(&m->seed, 8);
            uint8_t sealed[NET_BUDGET];
            pt_packet_finish(&(pt_bit_writer){packet.bytes, 0, 8 * (size_t)packet.size},
                             (pt_sender){NET_KEY, 0, from == &m->client}, sealed);
            const pt_result result = ATTEMPT(to->s, replication.read_packet, to->net, 0, sealed, packet.size);
            assert_true(result == PT_OK || result == PT_ERROR_FORMAT);
            CALL(m->client.s, replication.pace, m->client.net, &steps);
            run_ticks(to->s, 3);
        }
        assert_true(isfinite(glms_vec3_norm(position_of(to->s, object_with_id(to, 1)))));
        close_match(m);
    }
}

static void test_refused_memory_is_reported_and_survived(void **state)
{
    (void)state;
    for (long allowed = 0; allowed < 400; allowed += 13) {
        match *m = open_match(build_yard);
        follow_player(m, 1);
        stage *client = m->client.s;
        kick_about(m, allowed % 2);
        client->first_refused = client->allocations + 1 + allowed;
        for (int i = 0; i < 6; ++i) {
            kick(m->server.s, object_with_id(&m->server, 1), 0, 3, 0);
            const flying_packet packet = next_packet(&m->server);
            pt_result result = ATTEMPT(client, replication.read_packet, m->client.net, 0, packet.bytes, packet.size);
            for (int step = 0; step < 4 && result == PT_OK; ++step) {
                result = ATTEMPT(client, world.step, client->world, TICK);
            }
            assert_true(result == PT_OK || result == PT_ERROR_MEMORY);
        }
        client->first_refused = 0;
        play(m, 330);
        assert_below(disagreement(m), AGREED);
        close_match(m);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_client_ends_in_agreement_over_any_link),
        cmocka_unit_test(test_resting_bodies_cost_nothing),
        cmocka_unit_test(test_push_that_only_the_client_made_is_taken_back),
        cmocka_unit_test(test_late_client_learns_what_moved_appeared_and_vanished),
        cmocka_unit_test(test_denied_break_is_undone_and_an_agreed_one_stands),
        cmocka_unit_test(test_inputs_reach_the_server_for_their_own_ticks),
        cmocka_unit_test(test_both_sides_survive_a_hot_swap),
        cmocka_unit_test(test_damaged_cut_and_foreign_packets_are_refused),
        cmocka_unit_test(test_sealed_nonsense_does_no_harm),
        cmocka_unit_test(test_refused_memory_is_reported_and_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
