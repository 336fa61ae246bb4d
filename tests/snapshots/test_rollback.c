#include "snapshots/observe.h"
#include "world/snapshot/state.h"

#include <stdlib.h>

static void test_a_sleeping_stack_wakes_the_same_way_twice(void **state)
{
    const stage *s = *state;
    add_floor(s);
    const pt_body top = add_stack(s, 0);
    run_ticks(s, 120);
    assert_int_equal(statistics_of(s).awake_body_count, 0);
    const pt_snapshot snapshot = take_snapshot(s);
    const uint64_t saved = observe(s);
    uint64_t seen[2];
    for (int run = 0; run < 2; ++run) {
        CALL(s, body.push, &(pt_push){top, PT_PUSH_IMPULSE, .linear = {30, 0, 5}}, 1);
        seen[run] = observe_ticks(s, 120);
        assert_true(position_of(s, top).x > 0.5F);
        CALL(s, snapshot.restore, snapshot, s->world);
        assert_int_equal(observe(s), saved);
    }
    assert_int_equal(seen[0], seen[1]);
}

static void test_a_break_and_a_new_body_repeat_with_their_tick_and_id(void **state)
{
    const stage *s = *state;
    const pt_joint rope = add_fairground(s);
    run_ticks(s, 10);
    const pt_snapshot snapshot = take_snapshot(s);
    uint64_t seen[2][300];
    pt_event broke[2] = {0};
    pt_body made[2] = {0};
    for (int run = 0; run < 2; ++run) {
        for (int tick = 0; tick < 300; ++tick) {
            made[run] = tick == 100 ? add_crate(s, 0.3F, 7, 0) : made[run];
            seen[run][tick] = observe_ticks(s, 1);
            count_events(s, PT_EVENT_JOINT_BROKE, &broke[run]);
        }
        assert_refused(s, PT_ERROR_HANDLE, "stale", joint.destroy, rope);
        CALL(s, snapshot.restore, snapshot, s->world);
        assert_refused(s, PT_ERROR_HANDLE, "stale", body.destroy, made[run]);
        assert_true(get_field(s, rope, "linear_breakable"));
    }
    assert_memory_equal(seen[0], seen[1], sizeof seen[0]);
    assert_int_equal(made[0], made[1]);
    assert_int_equal(broke[0].source, rope);
    /* A fall of 5 m takes 60.6 ticks. */
    assert_in_range(broke[0].tick, 60, 62);
    assert_int_equal(broke[0].tick, broke[1].tick);
}

/* One world is played straight. Its twin saves into a ring at random, and goes back to any entry of it. */
static void test_random_saves_and_restores_change_nothing(void **state)
{
    (void)state;
    enum { TURNS = 200, RING = 4 };
    for (uint64_t seed = 0; seed < 10; ++seed) {
        stage *straight = open_stage(NULL), *s = open_stage(NULL);
        game plain = start_game(straight, seed), g = start_game(s, seed), games[RING];
        uint64_t expected[TURNS], dice = seed;
        pt_snapshot ring[RING];
        for (int turn = 0; turn < TURNS; ++turn) {
            expected[turn] = observe_turns(&plain, 1);
        }
        for (int i = 0; i < RING; ++i) {
            ring[i] = take_snapshot(s);
            games[i] = g;
        }
        while (g.turns < TURNS) {
            const uint32_t turn = g.turns, entry = random_below(&dice, RING), choice = random_below(&dice, 10);
            if (choice < 5) {
                assert_int_equal(observe_turns(&g, 1), expected[turn]);
            } else if (choice < 9) {
                CALL(s, snapshot.save, ring[entry], s->world);
                games[entry] = g;
            } else {
                g.seed += 1;
                observe_turns(&g, random_below(&dice, 3));
                CALL(s, snapshot.restore, ring[entry], s->world);
                g = games[entry];
            }
        }
        close_stage(straight);
        close_stage(s);
    }
}

static void test_steady_rollback_allocates_nothing(void **state)
{
    stage *s = *state;
    add_fairground(s);
    const pt_snapshot snapshot = take_snapshot(s);
    for (int round = 0; round < 3; ++round) {
        s->first_refused = round == 2;
        run_ticks(s, round ? 8 : 200);
        CALL(s, snapshot.save, snapshot, s->world);
        run_ticks(s, 8);
        CALL(s, snapshot.restore, snapshot, s->world);
    }
}

static void test_a_snapshot_shares_geometry_and_keeps_it(void **state)
{
    const stage *s = *state;
    enum { SIDE = 257 };
    static const float heights[SIDE * SIDE];
    pt_geometry field = 0;
    pt_height_field_data data = {sizeof data, SIDE, SIDE, .heights = heights};
    CALL(s, geometry.create_height_field, &data, &field);
    const pt_body ground = add_body(s, geometry_shape(PT_SHAPE_HEIGHT_FIELD, field), {"type", {PT_BODY_STATIC}});
    CALL(s, geometry.release, field);
    const long before = s->bytes_in_use;
    const pt_snapshot snapshot = take_snapshot(s);
    assert_below(s->bytes_in_use - before, 0.25 * sizeof heights);

    CALL(s, body.destroy, ground);
    CALL(s, snapshot.restore, snapshot, s->world);
    pt_shape_settings shape = {.struct_size = sizeof shape};
    CALL(s, body.get_shape, ground, 0, &shape);
    assert_int_equal(shape.geometry, field);
    CALL(s, body.destroy, ground);
    CALL(s, snapshot.destroy, snapshot);
    assert_refused(s, PT_ERROR_HANDLE, "stale", geometry.get_height_field, field, &data);
}

static void test_another_world_takes_the_state_or_is_left_alone(void **state)
{
    stage *s = *state;
    add_fairground(s);
    run_ticks(s, 40);
    const pt_snapshot snapshot = take_snapshot(s);
    run_ticks(s, 60);
    const uint64_t expected = hash_of(s);
    CALL(s, world.destroy, s->world);
    CALL(s, world.create, NULL, &s->world);
    add_crate(s, 0, 0, 0);
    const uint64_t before = observe(s);
    pt_result result = PT_ERROR_MEMORY;
    while (result != PT_OK) {
        assert_int_equal(result, PT_ERROR_MEMORY);
        assert_int_equal(observe(s), before);
        s->first_refused = s->allocations + 2;
        result = ATTEMPT(s, snapshot.restore, snapshot, s->world);
        s->first_refused = 0;
    }
    run_ticks(s, 60);
    assert_int_equal(hash_of(s), expected);
}

static void test_bad_calls_are_refused(void **state)
{
    const stage *s = *state;
    pt_snapshot snapshot = 0;
    CALL(s, snapshot.create, &snapshot);
    assert_refused(s, PT_ERROR_STATE, "empty", snapshot.restore, snapshot, s->world);
    assert_refused(s, PT_ERROR_HANDLE, "not a world", snapshot.save, s->world, snapshot);
    run_ticks(s, 3);
    CALL(s, snapshot.save, snapshot, s->world);
    pt_snapshot_info info = {.struct_size = sizeof info};
    CALL(s, snapshot.info, snapshot, &info);
    assert_true(info.tick == 3 && info.world == s->world);

    pt_world_settings settings;
    pt_world centimetres = 0;
    CALL(s, world.defaults, 100, &settings, sizeof settings);
    CALL(s, world.create, &settings, &centimetres);
    assert_refused(s, PT_ERROR_ARGUMENT, "units_per_metre", snapshot.restore, snapshot, centimetres);
    CALL(s, snapshot.destroy, snapshot);
    assert_refused(s, PT_ERROR_HANDLE, "stale", snapshot.restore, snapshot, s->world);
}

/* A gap between members is padding only if it ends where the next must be aligned. */
static void check_covered(const pt_layout *layout)
{
    uint32_t *alignments = calloc(layout->size + 1, sizeof *alignments);
    alignments[layout->size] = layout->alignment;
    PT_EACH_MEMBER (member, layout) {
        for (uint32_t byte = 0; byte < member->size; ++byte) {
            alignments[member->offset + byte] = member->alignment;
        }
        if (member->items) {
            assert_int_equal(member->items->size, member->item_size);
            check_covered(member->items);
        }
    }
    for (uint32_t byte = 0, gap = 0; byte <= layout->size; ++byte) {
        if (alignments[byte] && gap >= alignments[byte]) {
            fail_msg("%s has a member at offset %u with no row in world/snapshot/state.c", layout->name, byte - gap);
        }
        gap = alignments[byte] ? 0 : gap + 1;
    }
    free(alignments);
}

static void test_every_member_of_a_world_is_described(void **state)
{
    (void)state;
    check_covered(&pt_world_layout);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_a_sleeping_stack_wakes_the_same_way_twice),
        STAGE_TEST(test_a_break_and_a_new_body_repeat_with_their_tick_and_id),
        cmocka_unit_test(test_random_saves_and_restores_change_nothing),
        STAGE_TEST(test_steady_rollback_allocates_nothing),
        STAGE_TEST(test_a_snapshot_shares_geometry_and_keeps_it),
        STAGE_TEST(test_another_world_takes_the_state_or_is_left_alone),
        STAGE_TEST(test_bad_calls_are_refused),
        cmocka_unit_test(test_every_member_of_a_world_is_described),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
