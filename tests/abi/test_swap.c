#include "ik/figure.h"
#include "snapshots/observe.h"
#include "world/world.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FUTURE_PATH PT_BUILD "/other/future.so"
#define SCRATCH_PATH PT_BUILD "/other/scratch.so"

static void swap(const stage *s, const char *path)
{
    pt_message message;
    if (pt_swap(s->pt, path, &message) != PT_OK) {
        fail_msg("%s", message.text);
    }
}

static void assert_swap_refused(const stage *s, const char *path, pt_result code, const char *text)
{
    const uint64_t before = observe(s);
    pt_message message;
    assert_int_equal(pt_swap(s->pt, path, &message), code);
    if (!strstr(message.text, text)) {
        fail_msg("\"%s\" lacks \"%s\"", message.text, text);
    }
    assert_int_equal(observe(s), before);
}

static uint32_t version_of(const stage *s)
{
    pt_plugin_info info = {.struct_size = sizeof info};
    CALL(s, core.info, &info);
    return info.abi_version;
}

/* Writes a share of one file into another, in place as cp does. */
static void copy_share(const char *from, const char *to, double share, bool zero_the_rest)
{
    const saved_bytes file = read_file(from);
    const size_t size = (size_t)((double)file.size * share);
    memset(file.bytes + size, 0, file.size - size);
    FILE *out = fopen(to, "wb");
    assert_int_equal(fwrite(file.bytes, 1, zero_the_rest ? file.size : size, out), zero_the_rest ? file.size : size);
    assert_int_equal(fclose(out), 0);
    free(file.bytes);
}

static void test_a_later_version_takes_over_poses_sleep_and_warm_starts(void **state)
{
    const stage *s = *state;
    stage *twin = open_stage(NULL);
    add_fairground(s);
    add_fairground(twin);
    const pt_body crate = add_crate(s, -3, 2, 0);
    add_crate(twin, -3, 2, 0);
    run_ticks(s, 55);
    run_ticks(twin, 55);
    const pt_world_statistics before = statistics_of(s);
    assert_in_range(before.awake_body_count, 1, before.body_count - 8);

    swap(s, FUTURE_PATH);
    assert_int_equal(version_of(s), PT_ABI_VERSION + 1);
    assert_int_equal(statistics_of(s).awake_body_count, before.awake_body_count);
    assert_near(get_field(s, crate, "buoyancy"), 0.25, 0);
    /* Its hash has another field, so the twin is compared after the way back. A lost warm start would show. */
    run_ticks(s, 30);
    run_ticks(twin, 30);
    swap(s, PLUGIN_PATH);
    assert_int_equal(observe_ticks(s, 60), observe_ticks(twin, 60));
    close_stage(twin);
}

static void test_swaps_among_random_calls_change_nothing(void **state)
{
    const stage *s = *state;
    stage *straight = open_stage(NULL);
    game plain = start_game(straight, 21), g = start_game(s, 21);
    while (g.turns < 200) {
        swap(s, PLUGIN_PATH);
        assert_int_equal(observe_turns(&g, 10), observe_turns(&plain, 10));
    }
    close_stage(straight);
}

static void test_snapshots_geometry_and_stale_handles_are_carried_over(void **state)
{
    const stage *s = *state;
    add_fairground(s);
    pt_world gone = 0, second = 0, third = 0;
    pt_geometry hull = 0;
    pt_snapshot empty = 0;
    CALL(s, world.create, NULL, &gone);
    CALL(s, world.create, NULL, &second);
    CALL(s, world.destroy, gone);
    CALL(s, geometry.create_hull, (float[]){0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1}, 4, &hull);
    CALL(s, snapshot.create, &empty);
    run_ticks(s, 30);
    const pt_snapshot snapshot = take_snapshot(s);
    const uint64_t expected = observe_ticks(s, 60);

    swap(s, PLUGIN_PATH);
    CALL(s, snapshot.restore, snapshot, s->world);
    assert_int_equal(observe_ticks(s, 60), expected);
    assert_refused(s, PT_ERROR_STATE, "empty", snapshot.restore, empty, s->world);
    CALL(s, world.step, second, TICK);
    CALL(s, world.create, NULL, &third);
    assert_refused(s, PT_ERROR_HANDLE, "stale", world.step, gone, TICK);
    /* The host's claim came along, and the fairground's geometry, which it had released, has none. */
    CALL(s, geometry.release, hull);
    assert_refused(s, PT_ERROR_HANDLE, "stale", geometry.release, hull);
    assert_refused(s, PT_ERROR_HANDLE, "released already", geometry.release, hull - 1);
}

static void test_rigs_and_ragdolls_are_carried_over(void **state)
{
    static figure figures[2];
    pt_ragdoll ragdolls[2];
    stage *stages[2] = {*state, open_stage(NULL)};
    for (int i = 0; i < 2; ++i) {
        figure *f = &figures[i];
        make_human(f, stages[i]);
        SET_SOLVER(f, {"iterations", {7}});
        SET_EFFECTOR(f, 1, {"strength_alpha", {0.5}});
        const pt_skeleton skeleton = skeleton_of(f);
        add_floor(f->s);
        CALL(f->s, ragdoll.create, f->s->world,
             &(pt_ragdoll_description){.struct_size = sizeof(pt_ragdoll_description), .skeleton = &skeleton}, NULL,
             &ragdolls[i]);
        for (int tick = 0; tick < 20; ++tick) {
            if (i == 0 && tick == 10) {
                swap(f->s, PLUGIN_PATH);
            }
            reach(f, 0.3F, 1 + 0.01F * (float)tick, 0.4F);
            CALL(f->s, ragdoll.drive, ragdolls[i],
                 &(pt_animation_frame){.struct_size = sizeof(pt_animation_frame), .pose = f->output}, 1, 0);
            run_ticks(f->s, 1);
        }
        CALL(f->s, ragdoll.read_pose, ragdolls[i], NULL, f->input);
    }
    assert_memory_equal(figures[0].output, figures[1].output, sizeof figures[0].output);
    assert_memory_equal(figures[0].input, figures[1].input, sizeof figures[0].input);
    assert_int_equal(observe(stages[0]), observe(stages[1]));
    close_stage(stages[1]);
}

static void test_the_file_may_be_overwritten_while_it_runs(void **state)
{
    const stage *s = *state;
    add_fairground(s);
    copy_share(PLUGIN_PATH, SCRATCH_PATH, 1, false);
    swap(s, SCRATCH_PATH);
    for (int tenths = 0; tenths < 10; ++tenths) {
        copy_share(FUTURE_PATH, SCRATCH_PATH, 0.1 * tenths, false);
        assert_swap_refused(s, SCRATCH_PATH, PT_ERROR_FORMAT, "scratch.so is incomplete");
        copy_share(FUTURE_PATH, SCRATCH_PATH, 0.05 + 0.1 * tenths, true);
        assert_swap_refused(s, SCRATCH_PATH, PT_ERROR_FORMAT, "scratch.so is incomplete");
        run_ticks(s, 1);
    }
    assert_int_equal(version_of(s), PT_ABI_VERSION);
    copy_share(FUTURE_PATH, SCRATCH_PATH, 1, false);
    swap(s, SCRATCH_PATH);
    assert_int_equal(version_of(s), PT_ABI_VERSION + 1);
    assert_int_equal(unlink(SCRATCH_PATH), 0);
    run_ticks(s, 1);
}

static void test_a_refused_swap_says_why_and_changes_nothing(void **state)
{
    stage *s = *state;
    add_fairground(s);
    run_ticks(s, 30);
    take_snapshot(s);
    static figure leg;
    make_leg(&leg, s);
    assert_swap_refused(s, PT_BUILD "/absent.so", PT_ERROR_SYSTEM, "absent.so: No such file");
    assert_swap_refused(s, PT_BUILD "/other/next-major.so", PT_ERROR_VERSION, "has ABI 2.0");
    assert_swap_refused(s, NULL, PT_ERROR_ARGUMENT, "path is null");

    pt_message message;
    inside(s)->stepping = true;
    assert_int_equal(pt_swap(s->pt, FUTURE_PATH, &message), PT_ERROR_STATE);
    assert_non_null(strstr(message.text, "middle of a step"));
    inside(s)->stepping = false;

    /* State that no plugin accepts. */
    const float margin = inside(s)->settings.contact_margin;
    inside(s)->settings.contact_margin = -1;
    assert_swap_refused(s, FUTURE_PATH, PT_ERROR_FORMAT, "cannot take over: the state cannot be read: contact_margin");
    inside(s)->settings.contact_margin = margin;

    const long in_use = s->bytes_in_use;
    const uint64_t before = observe(s);
    pt_result result = PT_ERROR_MEMORY;
    for (long allowed = 0; result != PT_OK; allowed += 3) {
        assert_int_equal(result, PT_ERROR_MEMORY);
        assert_int_equal(s->bytes_in_use, in_use);
        s->first_refused = s->allocations + 1 + allowed;
        result = pt_swap(s->pt, FUTURE_PATH, NULL);
        s->first_refused = 0;
    }
    swap(s, PLUGIN_PATH);
    assert_int_equal(observe(s), before);
}

static int count_entries(const char *folder)
{
    int count = 0;
    DIR *listing = opendir(folder);
    while (readdir(listing)) {
        ++count;
    }
    closedir(listing);
    return count;
}

static int count_mapped_plugins(void)
{
    int count = 0;
    FILE *maps = fopen("/proc/self/maps", "r");
    for (char line[1024]; fgets(line, sizeof line, maps);) {
        count += strstr(line, "libpintle.so") != NULL;
    }
    assert_int_equal(fclose(maps), 0);
    return count;
}

static void test_a_thousand_swaps_leak_nothing(void **state)
{
    const stage *s = *state;
    add_floor(s);
    add_crate(s, 0, 0.5F, 0);
    run_ticks(s, 1);
    swap(s, FUTURE_PATH);
    const long in_use = s->bytes_in_use;
    const int descriptors = count_entries("/proc/self/fd"), mappings = count_mapped_plugins();
    for (int i = 0; i < 1000; ++i) {
        swap(s, FUTURE_PATH);
    }
    assert_int_equal(s->bytes_in_use, in_use);
    assert_int_equal(count_entries("/proc/self/fd"), descriptors);
    assert_int_equal(count_mapped_plugins(), mappings);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_a_later_version_takes_over_poses_sleep_and_warm_starts),
        STAGE_TEST(test_swaps_among_random_calls_change_nothing),
        STAGE_TEST(test_snapshots_geometry_and_stale_handles_are_carried_over),
        STAGE_TEST(test_rigs_and_ragdolls_are_carried_over),
        STAGE_TEST(test_the_file_may_be_overwritten_while_it_runs),
        STAGE_TEST(test_a_refused_swap_says_why_and_changes_nothing),
        STAGE_TEST(test_a_thousand_swaps_leak_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
