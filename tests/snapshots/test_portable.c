#include "base/archive_columns.h"
#include "snapshots/observe.h"

#include <stdlib.h>
#include <string.h>

static void reload(const stage *s)
{
    const saved_bytes saved = serialize(s);
    CALL(s, snapshot.deserialize, s->world, saved.bytes, saved.size);
    free(saved.bytes);
}

static void test_another_context_goes_on_bit_for_bit(void **state)
{
    const stage *s = *state;
    add_fairground(s);
    add_body(s, geometry_shape(PT_SHAPE_PLANE, 0), {"type", {PT_BODY_STATIC}}, {"position", {0, -5, 0}});
    run_ticks(s, 40);
    const saved_bytes saved = serialize(s);
    stage *other = open_stage(&(pt_host){.threads = 2, .lanes = 4});
    add_stack(other, 3);
    run_ticks(other, 5);
    CALL(other, snapshot.deserialize, other->world, saved.bytes, saved.size);
    assert_int_equal(observe(other), observe(s));
    assert_int_equal(observe_ticks(other, 200), observe_ticks(s, 200));
    close_stage(other);
    free(saved.bytes);
}

static void test_reloading_among_random_calls_changes_nothing(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < 8; ++seed) {
        stage *straight = open_stage(NULL), *s = open_stage(NULL);
        game plain = start_game(straight, seed), g = start_game(s, seed);
        for (uint64_t dice = seed; g.turns < 300;) {
            const uint32_t turns = 1 + random_below(&dice, 8);
            reload(s);
            assert_int_equal(observe_turns(&g, turns), observe_turns(&plain, turns));
        }
        close_stage(straight);
        close_stage(s);
    }
}

static void test_a_static_body_wakes_sleepers_in_the_same_order_after_a_reload(void **state)
{
    const stage *s = *state;
    add_floor(s);
    for (uint64_t i = 0, seed = 1; i < 60; ++i) {
        add_crate(s, 1.5F * (float)(i * 37 % 60), random_between(&seed, 0.5F, 3), 0);
    }
    run_ticks(s, 120);
    assert_int_equal(statistics_of(s).awake_body_count, 0);
    const saved_bytes saved = serialize(s);
    uint64_t seen[2];
    for (int run = 0; run < 2; ++run) {
        add_floor(s);
        seen[run] = observe_ticks(s, 1);
        CALL(s, snapshot.deserialize, s->world, saved.bytes, saved.size);
    }
    assert_int_equal(seen[0], seen[1]);
    free(saved.bytes);
}

static void test_the_bytes_depend_only_on_the_calls(void **state)
{
    (void)state;
    saved_bytes saved[2];
    for (uint32_t i = 0; i < 2; ++i) {
        stage *s = open_stage(&(pt_host){.threads = 1 + i, .lanes = 4 * i});
        game g = start_game(s, 3);
        observe_turns(&g, 80);
        saved[i] = serialize(s);
        close_stage(s);
    }
    assert_int_equal(saved[0].size, saved[1].size);
    assert_memory_equal(saved[0].bytes, saved[1].bytes, saved[0].size);
    free(saved[0].bytes);
    free(saved[1].bytes);
}

static void test_every_truncation_and_random_bit_flips_are_refused(void **state)
{
    const stage *s = *state;
    add_fairground(s);
    run_ticks(s, 40);
    const saved_bytes saved = serialize(s);
    run_ticks(s, 5);
    const uint64_t before = observe(s);
    for (size_t size = 0; size < saved.size; ++size) {
        assert_refused(s, PT_ERROR_FORMAT, size ? "cut short" : "empty", snapshot.deserialize, s->world, saved.bytes,
                       size);
    }
    for (uint64_t round = 0, seed = 1; round < 2000; ++round) {
        const uint32_t bit = round < 400 ? round : random_below(&seed, 8 * saved.size);
        saved.bytes[bit / 8] ^= 1U << bit % 8;
        assert_refused(s, PT_ERROR_FORMAT, "cannot be read", snapshot.deserialize, s->world, saved.bytes, saved.size);
        saved.bytes[bit / 8] ^= 1U << bit % 8;
    }
    assert_int_equal(observe(s), before);
    free(saved.bytes);
}

static void put_number(uint8_t *at, size_t size, uint64_t number)
{
    for (size_t i = 0; i < size; ++i) {
        at[i] = (uint8_t)(number >> 8 * i);
    }
}

static void seal(const saved_bytes *saved)
{
    const size_t end = saved->size - PT_CHECKSUM_SIZE;
    put_number(saved->bytes + end, PT_CHECKSUM_SIZE, pt_archive_checksum(saved->bytes, end));
}

typedef struct column_list {
    pt_chunk items[1024];
    uint32_t count;
} column_list;

/* Most columns are of settings, whose ranges other tests cover. */
static void list_columns(pt_chunk group, column_list *list)
{
    for (pt_chunk chunk; pt_chunk_next(&group, &chunk);) {
        if (chunk.type == PT_CHUNK_GROUP) {
            list_columns(chunk, list);
        } else if (!memmem(chunk.name, chunk.name_size, "_limit.", 7) &&
                   !memmem(chunk.name, chunk.name_size, "_drive.", 7)) {
            assert_in_range(list->count, 0, PT_COUNT_OF(list->items) - 1);
            list->items[list->count++] = chunk;
        }
    }
}

/* Gives one number a value that is likely to pass for an index, or an extreme one, or spoils a chunk's head. */
static void damage(const column_list *columns, uint64_t *seed)
{
    const pt_chunk *column = &columns->items[random_below(seed, columns->count)];
    const uint32_t size = column->number_size, count = column->size / size;
    uint8_t *at = (uint8_t *)column->bytes + (size_t)random_below(seed, count) * size;
    const uint64_t old = pt_little_endian(at, size);
    const uint64_t integers[] = {0, old + 1, old - 1, random_below(seed, 40), UINT64_MAX, old ^ 1U << 20U},
                   floats[] = {0, 0x7fc00000, 0x7f7fffff, 0x58000000, old ^ 1U << 31U, 1};
    if (random_below(seed, 20) == 0) {
        ((uint8_t *)column->bytes)[-1 - (int)random_below(seed, 12)] ^= 1U << random_below(seed, 8);
    } else {
        put_number(at, size, (column->type == PT_CHUNK_FLOATS ? floats : integers)[random_below(seed, 6)]);
    }
}

/* What is accepted is some other world, and must bear stepping and having its bodies destroyed. */
static void test_damage_behind_a_correct_checksum_is_refused_or_harmless(void **state)
{
    const stage *s = *state;
    game g = start_game(s, 5);
    observe_turns(&g, 75);
    const saved_bytes saved = serialize(s), copy = serialize(s);
    const pt_snapshot sound = take_snapshot(s);
    const uint64_t before = observe(s);
    static column_list columns;
    pt_chunk root;
    assert_int_equal(pt_archive_open(copy.bytes, copy.size, &root, &(pt_error){0}), PT_OK);
    list_columns(root, &columns);
    uint32_t refused = 0;
    for (uint64_t round = 0, seed = 1; round < 1200; ++round) {
        memcpy(copy.bytes, saved.bytes, saved.size);
        damage(&columns, &seed);
        seal(&copy);
        const pt_result result = ATTEMPT(s, snapshot.deserialize, s->world, copy.bytes, copy.size);
        if (result == PT_OK) {
            observe_ticks(s, 2);
            for (int i = 0; i < GAME_BODIES; ++i) {
                ATTEMPT(s, body.destroy, g.bodies[i]);
            }
            observe_ticks(s, 1);
            CALL(s, snapshot.restore, sound, s->world);
        } else {
            assert_int_equal(result, PT_ERROR_FORMAT);
            ++refused;
        }
        assert_int_equal(observe(s), before);
    }
    assert_in_range(refused, 200, 1000);
    free(saved.bytes);
    free(copy.bytes);
}

static void test_running_out_of_memory_changes_nothing(void **state)
{
    stage *s = *state;
    add_fairground(s);
    run_ticks(s, 40);
    const saved_bytes saved = serialize(s);
    const uint64_t expected = observe(s);
    run_ticks(s, 5);
    const uint64_t before = observe(s);
    pt_result result = PT_ERROR_MEMORY;
    for (long allowed = 0; result != PT_OK; ++allowed) {
        assert_int_equal(result, PT_ERROR_MEMORY);
        assert_int_equal(observe(s), before);
        s->first_refused = s->allocations + 1 + allowed;
        result = ATTEMPT(s, snapshot.deserialize, s->world, saved.bytes, saved.size);
        s->first_refused = 0;
    }
    assert_int_equal(observe(s), expected);
    free(saved.bytes);
}

static void test_each_refusal_names_its_cause(void **state)
{
    const stage *s = *state;
    const saved_bytes saved = serialize(s);
    size_t size = 0;
    assert_refused(s, PT_ERROR_LIMIT, "capacity", snapshot.serialize, s->world, saved.bytes, saved.size - 1, &size);
    assert_int_equal(size, saved.size);
    assert_refused(s, PT_ERROR_FORMAT, "does not start as", snapshot.deserialize, s->world, "{\"objects\": []}", 15);
    pt_world_settings settings;
    pt_world centimetres = 0;
    CALL(s, world.defaults, 100, &settings, sizeof settings);
    CALL(s, world.create, &settings, &centimetres);
    assert_refused(s, PT_ERROR_ARGUMENT, "units_per_metre", snapshot.deserialize, centimetres, saved.bytes, saved.size);
    saved.bytes[PT_MAGIC_SIZE] = PT_ARCHIVE_FORMAT + 1;
    seal(&saved);
    assert_refused(s, PT_ERROR_VERSION, "has format", snapshot.deserialize, s->world, saved.bytes, saved.size);
    free(saved.bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_another_context_goes_on_bit_for_bit),
        cmocka_unit_test(test_reloading_among_random_calls_changes_nothing),
        STAGE_TEST(test_a_static_body_wakes_sleepers_in_the_same_order_after_a_reload),
        cmocka_unit_test(test_the_bytes_depend_only_on_the_calls),
        STAGE_TEST(test_every_truncation_and_random_bit_flips_are_refused),
        STAGE_TEST(test_damage_behind_a_correct_checksum_is_refused_or_harmless),
        STAGE_TEST(test_running_out_of_memory_changes_nothing),
        STAGE_TEST(test_each_refusal_names_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
