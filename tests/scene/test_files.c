/* Files with mistakes, and files as people save them. */
#include "scene/fixture.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define OBJECT(keys) "{'objects': [{'name': 'a', " keys "}]}"
#define JOINT(keys) OBJECT("'actor': {}, 'joint': {'child_actor': 'a', " keys "}")

static const char *const mistakes[][2] = {
    {"", "line 1, column 1: the file is empty"},
    {"{\r\n  'objects': [],\r\n}", "line 2, column 16: a comma after the last item"},
    {"{'objects': [{},\n]}", "line 1, column 16: a comma after the last item"},
    {"{'é': 1\n 'b': 2}", "line 2, column 2: a separator is missing"},
    {"{'objects': [", "the file ends too early"},
    {"{'é': 1} // note", "line 1, column 10: JSON has no comments"},
    {"{} {}", "line 1, column 4"},
    {"{'caf\xe9': 1}", "column 6: this is not UTF-8"},
    {OBJECT("'prefab': 'a\\u0000b'"), "cannot hold \\u0000"},
    {OBJECT("'prefab': 'C:\\users'"), "write a backslash as"},
    {"[]", "test.json: wrong type: this is an array"},
    {"{'version': 2}", "version: out of range"},
    {OBJECT("'name': 'b'"), "objects[0].name: duplicate key"},
    {"{'objects': [{'name': 'a'}, {'children': [{'name': 'a'}]}]}", "objects[1].children[0].name: 'a': duplicate name"},
    {OBJECT("'actor': {'mas': 1}"), "objects[0].actor.mas: unknown key; did you mean 'mass'?"},
    {OBJECT("'Position': [0, 0, 0]"), "did you mean 'position'?"},
    {OBJECT("'actor': {'mass': '1'}"), "mass: wrong type: this is a string; write a number, without quotes"},
    {OBJECT("'actor': {'mass': 1e999}"), "mass: out of range"},
    {OBJECT("'actor': {'restitution': 1.5}"), "1.5 is too large; write a number of at most 1"},
    {OBJECT("'actor': {'collision_mask': 0.5}"), "write a whole number"},
    {OBJECT("'actor': {'type': 'dinamic'}"), "did you mean 'dynamic'?"},
    {OBJECT("'actor': {'shapes': [{'radius': 1}]}"), "shapes[0]: missing key 'type'"},
    {OBJECT("'actor': {'shapes': [{'type': 'box', 'radius': 1}]}"), "shapes[0].radius: a box has no radius"},
    {OBJECT("'position': [1, 2]"), "position: wrong length"},
    {OBJECT("'rotation': [0, 0, 0, 0]"), "a zero quaternion"},
    {OBJECT("'shape': {'type': 'box'}"), "belongs to no actor"},
    {OBJECT("'overrides': {}"), "only an instance has overrides"},
    {OBJECT("'joint': {'type': 'point'}"), "missing key 'child_actor'"},
    {OBJECT("'joint': {'type': 'point', 'child_actor': 'a'}"), "'a' has no actor"},
    {JOINT("'type': 'point', 'parent_actor': 'a'"), "are the same actor"},
    {JOINT("'type': 'point', 'parent_actor': 'b'"), "parent_actor: dangling reference"},
    {JOINT("'type': 'point', 'profile': 'p'"), "no profile is called 'p'"},
    {JOINT("'type': 'point', 'cone_angle_deg': 1"), "unknown key for a point"},
    {JOINT("'type': 'hinge', 'lower_limit': 1"), "did you mean 'lower_limit_deg'?"},
    {JOINT("'type': 'cone', 'cone_angle_deg': 181"), "at most 180"},
    {JOINT("'type': 'slider', 'lower_limit': 2, 'upper_limit': 1"), "objects[0].joint: lower_limit is 2"},
    {"{'profiles': {'p': {'angular_drive': {'slerp': {'stifness': 1}}}}}",
     "p.angular_drive.slerp.stifness: unknown key"},
    {"{'prefabs': {'p': {'children': [{'prefab': 'q'}]}, 'q': {'prefab': 'p'}}}", "the prefab 'p' includes itself"},
    {"{'prefabs': {'p': 'none.json'}}", "prefabs.p: cannot read"},
    {"{'prefabs': {'r': 'ragdoll.prefab.json', 'arm': {}}}", "has another prefab called 'arm'"},
    {"{'prefabs': {'l': 'lamp.prefab.json'}, 'objects': [{'prefab': 'l', 'overrides': {'blub': {}}}]}",
     "overrides.blub: dangling reference: no object of the prefab is called 'blub'; did you mean 'bulb'?"},
};

static uint32_t count_lines(const char *text)
{
    uint32_t lines = *text != '\0';
    for (; (text = strchr(text, '\n')); ++text) {
        ++lines;
    }
    return lines;
}

static void test_each_mistake_gets_one_message_of_its_own(void **state)
{
    fixture *f = *state;
    for (size_t i = 0; i < sizeof mistakes / sizeof *mistakes; ++i) {
        assert_int_equal(try_load(f, mistakes[i][0]), PT_ERROR_FORMAT);
        assert_errors_hold(f, mistakes[i][1]);
        assert_errors_hold(f, ".json: ");
        assert_int_equal(count_lines(pt_scene_errors(f->scene)), 1);
        assert_string_equal(all_names(f), "");
    }
}

static void test_every_mistake_is_reported_at_once_and_only_once(void **state)
{
    fixture *f = *state;
    try_load(f,
             "{'world': {'gravty': 1}, 'prefabs': {'p': {'actor': {'mass': -1}}, 'unused': {'colour': 1}}, 'objects': ["
             "{'name': 'a', 'prefab': 'p'}, {'name': 'a', 'prefab': 'p'}, {'prefab': 'none'},"
             "{'joint': {'type': 'hinge', 'child_actor': 'b', 'friction': true}}]}");
    const char *const wanted[] = {"gravty", "p.actor.mass", "colour", "duplicate name", "'none'", "'b'", "friction"};
    for (size_t i = 0; i < sizeof wanted / sizeof *wanted; ++i) {
        assert_errors_hold(f, wanted[i]);
    }
    assert_int_equal(count_lines(pt_scene_errors(f->scene)), sizeof wanted / sizeof *wanted);
}

static void test_a_failed_load_leaves_no_trace(void **state)
{
    fixture *f = *state;
    uint64_t hashes[2];
    for (int attempt = 0; attempt < 2; ++attempt) {
        renew(f);
        load_sample(f, "lamps.json");
        step_scene(f, 5);
        if (attempt) {
            assert_int_not_equal(try_load(f,
                                          "{" WEIGHTLESS ", 'prefabs': {'p': {}}, 'objects': [{'actor': {" BALL "}},"
                                          "{'joint': {'type': 'slider', 'child_actor': 'tram', 'lower_limit': 1}}]}"),
                                 PT_OK);
            assert_int_not_equal(try_spawn(f, "p", (pt_placement){0}, NULL), PT_OK);
        }
        load_sample(f, "door.json");
        step_scene(f, 5);
        hashes[attempt] = hash_of(f->stage);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

static void test_a_load_that_runs_out_of_memory_is_undone(void **state)
{
    fixture *f = *state;
    pt_result result = PT_ERROR_MEMORY;
    for (long allowed = 1; result != PT_OK; ++allowed) {
        renew(f);
        f->stage->first_refused = f->stage->allocations + allowed;
        result = pt_scene_load(f->scene, SAMPLES "lamps.json");
        f->stage->first_refused = 0;
        assert_int_equal(result, *all_names(f) ? PT_OK : PT_ERROR_MEMORY);
        assert_int_equal(statistics_of(f->stage).body_count, result == PT_OK ? 5 : 0);
    }
}

static void test_the_unit_scales_defaults_and_needs_an_empty_scene(void **state)
{
    fixture *f = *state;
    load(f, "{'objects': [{'name': 'a', 'actor': {'shapes': [{'type': 'box'}]}}], 'world': {'units_per_metre': 100}}");
    assert_near(info_of(f->stage, body_named(f, "a")).mass, 1000, 0.01);
    step_scene(f, 60);
    assert_near(glms_vec3_norm(velocity_of(f->stage, body_named(f, "a"))), 981, 0.1);
    assert_int_not_equal(try_load(f, "{'world': {'units_per_metre': 1}}"), PT_OK);
    assert_errors_hold(f, "load this file into an empty scene");
}

static uint64_t hash_after(fixture *f, const char *json)
{
    renew(f);
    load(f, json);
    step_scene(f, 10);
    return hash_of(f->stage);
}

static const char clean[] =
    "{'objects': [{'name': 'a', 'position': [1.5, 0, 0], 'rotation': [0, 0.70710678, 0, 0.70710678],"
    "'actor': {'mass': 2.5, " BALL "}}, {'joint': {'type': 'swing_twist', 'child_actor': 'a'}}]}";

static void test_a_file_as_people_save_it_gives_the_clean_result(void **state)
{
    fixture *f = *state;
    assert_int_equal(
        hash_after(
            f, "\xef\xbb\xbf{\r\n\t'$schema': 'x', 'objects': [{'name': 'ランプ 💡', 'position': [15E-1, 0.0, 0],\r\n"
               "'rotation': [0, 0.71, 0, 0.71], 'actor': {'type': 'Dynamic', 'mass': 0.025e+2, " BALL "}},\r\n"
               "{'joint': {'type': 'SWING_TWIST', 'child_actor': '\\u30e9ンプ \\ud83d\\udca1'}}]}\r\n"),
        hash_after(f, clean));
}

static void test_the_hosts_locale_changes_nothing(void **state)
{
    fixture *f = *state;
    const uint64_t expected = hash_after(f, clean);
    assert_int_equal(setenv("LOCPATH", PT_BUILD "/locales", 1), 0);
    for (int i = 0; i < 2; ++i) {
        assert_non_null(setlocale(LC_NUMERIC, i ? "ps_AF" : "de_DE"));
        assert_int_equal(hash_after(f, clean), expected);
        try_load(f, OBJECT("'position': [0, 0, 0], 'actor': {'restitution': 1.5}"));
        assert_errors_hold(f, "1.5 is too large");
        assert_string_not_equal(localeconv()->decimal_point, ".");
    }
    assert_non_null(setlocale(LC_NUMERIC, "C"));
}

/* The head, `count` openings, `count` closings and the tail. Each opening may print its number and the next. */
static pt_result load_repeated(fixture *f, const char *head, const char *opening, const char *closing, int count,
                               const char *tail)
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    (void)fputs(head, out);
    for (int i = 0; i < 2 * count; ++i) {
        (void)fprintf(out, i < count ? opening : closing, i, i + 1);
    }
    (void)fprintf(out, tail, count);
    assert_int_equal(fclose(out), 0);
    const pt_result result = try_load(f, text);
    free(text);
    return result;
}

static void test_what_is_past_a_limit_is_refused(void **state)
{
    fixture *f = *state;
    load_repeated(f, "", "[", "]", 100000, "");
    assert_errors_hold(f, "nested past the limit of 512");
    load_repeated(f, "{'objects': [", "{'children': [", "]}", 251, "]}");
    assert_errors_hold(f, "nested past the limit of 250");
    load_repeated(f, "{'prefabs': {", "'p%1$d': {'children': [{'prefab': 'p%2$d'}, {'prefab': 'p%2$d'}]},", "", 100,
                  "'p%d': {}}}");
    assert_errors_hold(f, "expands past the limit");
    load_repeated(f, "{'prefabs': {", "'p%d': {'prefab': 'p%d'},", "", 260, "'p%d': {}}}");
    assert_errors_hold(f, "prefabs are nested past the limit");
    load_repeated(f, "{'objects': [{'name': '", "x", "", 512, "'}]}");
    assert_errors_hold(f, "past the limit of 511 bytes");
    assert_int_equal(pt_scene_load_text(f->scene, "big", "", (size_t)PT_SCENE_MAX_BYTES + 1), PT_ERROR_LIMIT);
    assert_string_equal(all_names(f), "");
    SUCCEEDS(f, load_repeated(f, "{'objects': [", "{'children': [", "]}", 250, "]}"));
}

static void test_a_damaged_file_loads_whole_or_not_at_all(void **state)
{
    fixture *f = *state;
    char original[4096] = "";
    FILE *file = fopen(SAMPLES "car.json", "rb");
    assert_non_null(file);
    const uint32_t size = (uint32_t)fread(original, 1, sizeof original - 1, file);
    assert_int_equal(fclose(file), 0);
    uint64_t seed = 7;
    for (int round = 0; round < 600; ++round) {
        char text[sizeof original];
        memcpy(text, original, sizeof text);
        text[random_below(&seed, size)] = original[random_below(&seed, size)];
        renew(f);
        const bool loaded = try_load(f, text) == PT_OK;
        assert_int_equal(loaded, *pt_scene_errors(f->scene) == '\0');
        assert_int_equal(statistics_of(f->stage).body_count, loaded ? 10 : 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(test_each_mistake_gets_one_message_of_its_own),
        SCENE_TEST(test_every_mistake_is_reported_at_once_and_only_once),
        SCENE_TEST(test_a_failed_load_leaves_no_trace),
        SCENE_TEST(test_a_load_that_runs_out_of_memory_is_undone),
        SCENE_TEST(test_the_unit_scales_defaults_and_needs_an_empty_scene),
        SCENE_TEST(test_a_file_as_people_save_it_gives_the_clean_result),
        SCENE_TEST(test_the_hosts_locale_changes_nothing),
        SCENE_TEST(test_what_is_past_a_limit_is_refused),
        SCENE_TEST(test_a_damaged_file_loads_whole_or_not_at_all),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
