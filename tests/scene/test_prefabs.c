#include "scene/fixture.h"

#include <stdio.h>

static double mass_of(const fixture *f, const char *name)
{
    return info_of(f->stage, body_named(f, name)).mass;
}

static void test_instances_name_their_objects_and_outer_overrides_win(void **state)
{
    fixture *f = *state;
    load(f, "{'prefabs': {'lamp': 'lamp.prefab.json', 'pair': {'children': ["
            "{'name': 'l', 'prefab': 'lamp', 'overrides': {'bulb': {'actor': {'mass': 6, 'friction': 0.25}}}},"
            "{'name': 'r', 'prefab': 'lamp', 'position': [2, 0, 0]}]}}, 'objects': ["
            "{'name': 'p', 'prefab': 'pair', 'position': [0, 0, 1], 'children': [{'name': 'extra'}], 'overrides': {"
            "  'l/bulb': {'actor': {'mass': 7}}, 'r': {'position': [4, 0, 0]}}}, {'name': 'q', 'prefab': 'pair'}]}");
    assert_string_equal(all_names(f), "p p/l p/l/hook p/l/bulb p/r p/r/hook p/r/bulb extra "
                                      "q q/l q/l/hook q/l/bulb q/r q/r/hook q/r/bulb");
    assert_near(mass_of(f, "p/l/bulb"), 7, 1e-5);
    assert_near(get_field(f->stage, body_named(f, "p/l/bulb"), "friction"), 0.25, 0);
    assert_near(mass_of(f, "q/l/bulb"), 6, 1e-5);
    assert_near(mass_of(f, "q/r/bulb"), 5, 1e-5);
    assert_vec3_near(location_of(f, "p/r/bulb"), 4.6F, -0.8F, 1, 1e-6);
}

static void test_an_override_may_spell_out_the_objects_on_its_way(void **state)
{
    fixture *f = *state;
    load(f,
         "{'prefabs': {'lamp': 'lamp.prefab.json', 'post': {'children': [{'name': 'arm', 'children': ["
         "{'name': 'sign', 'actor': {}}, {'name': 'l', 'prefab': 'lamp', 'overrides': {'bulb': {'actor': {'mass': 6}}}}"
         "]}]}}, 'objects': [{'name': 'p', 'prefab': 'post', 'overrides': {"
         "'arm/sign': {'actor': {'mass': 3}}, 'arm/l/bulb': {'actor': {'mass': 7}}}}]}");
    assert_near(mass_of(f, "p/sign"), 3, 1e-5);
    assert_near(mass_of(f, "p/l/bulb"), 7, 1e-5);
    assert_int_not_equal(try_spawn(f, "post", (pt_placement){0}, "{'l/sign': {}}"), PT_OK);
    assert_errors_hold(f, "dangling reference");
}

static void test_a_prefab_may_be_a_variant_of_another(void **state)
{
    fixture *f = *state;
    load(f, "{'prefabs': {'crate': {'name': 'box', 'actor': {'mass': 1, 'friction': 0.5}, 'children': ["
            "  {'name': 'pin', 'joint': {'type': 'point', 'child_actor': 'box'}}]},"
            "'heavy': {'prefab': 'crate', 'actor': {'mass': 50}, 'objects': [{'name': 'label'}]}},"
            "'objects': [{'name': 'a', 'prefab': 'heavy'}, {'name': 'b', 'prefab': 'heavy', 'actor': {'mass': 60}}]}");
    assert_string_equal(all_names(f), "a a/pin a/label b b/pin b/label");
    assert_near(mass_of(f, "a"), 50, 1e-4);
    assert_near(mass_of(f, "b"), 60, 1e-4);
    assert_near(get_field(f->stage, body_named(f, "b"), "friction"), 0.5, 0);
}

static void test_references_stay_in_the_instance_unless_an_override_leads_out(void **state)
{
    fixture *f = *state;
    load(f, "{'prefabs': {'lamp': 'lamp.prefab.json'}, 'objects': [{'name': 'beam', 'actor': {}},"
            "{'name': 'a', 'prefab': 'lamp', 'overrides': {'hook': {'joint': {'parent_actor': 'beam'}}}}]}");
    assert_string_equal(parent_of_joint(f, "a/hook"), "beam");
    SUCCEEDS(f, try_spawn(f, "lamp", (pt_placement){.name = "b"}, "{'hook': {'joint': {'parent_actor': 'a/bulb'}}}"));
    assert_string_equal(parent_of_joint(f, "b/hook"), "a/bulb");
    assert_int_not_equal(try_load(f, "{'prefabs': {'p': {'joint': {'type': 'point', 'child_actor': 'beam'}}}}"), PT_OK);
    assert_errors_hold(f, "no object of the prefab is called 'beam'");
}

static void test_a_joints_own_entry_adds_to_a_named_profile(void **state)
{
    fixture *f = *state;
    load(
        f,
        "{'profiles': {'stiff': {'angular_friction': 5, 'linear_friction': 1}}, 'objects': ["
        "{'name': 'a', 'actor': {}, 'use_profile': 'stiff', 'joint': {'type': 'point', 'child_actor': 'a'}, 'children':"
        "[{'name': 'b', 'joint': {'type': 'point', 'child_actor': 'a', 'profiles': {'stiff': {'angular_friction': "
        "9}}}}]},"
        "{'name': 'c', 'joint': {'type': 'point', 'child_actor': 'a'}}]}");
    assert_near(get_field(f->stage, joint_named(f, "a"), "angular_friction"), 5, 0);
    assert_near(get_field(f->stage, joint_named(f, "b"), "angular_friction"), 9, 0);
    assert_near(get_field(f->stage, joint_named(f, "b"), "linear_friction"), 1, 0);
    assert_near(get_field(f->stage, joint_named(f, "c"), "angular_friction"), 0, 0);
    SUCCEEDS(f, pt_scene_use_profile(f->scene, 0, NULL));
    assert_near(get_field(f->stage, joint_named(f, "b"), "angular_friction"), 0, 0);
}

static void test_a_refused_spawn_leaves_nothing_behind(void **state)
{
    fixture *f = *state;
    SUCCEEDS(f, pt_scene_load_prefab(f->scene, "lamp", SAMPLES "lamp.prefab.json"));
    SUCCEEDS(f, try_spawn(f, "lamp", (pt_placement){.name = "a"}, NULL));
    const uint64_t hash = hash_of(f->stage);
    assert_int_not_equal(try_spawn(f, "lamp", (pt_placement){.name = "a"}, NULL), PT_OK);
    assert_errors_hold(f, "duplicate name");
    assert_int_not_equal(try_spawn(f, "lamb", (pt_placement){0}, NULL), PT_OK);
    assert_errors_hold(f, "did you mean 'lamp'?");
    assert_int_not_equal(try_spawn(f, "lamp", (pt_placement){0}, "{'hook': {'joint': {'break_force': -1}}}"), PT_OK);
    assert_errors_hold(f, "overrides.hook.joint.break_force: out of range");
    assert_int_not_equal(try_spawn(f, "lamp", (pt_placement){.pose.position = {NAN}}, NULL), PT_OK);
    assert_string_equal(all_names(f), "a a/hook a/bulb");
    assert_int_equal(hash_of(f->stage), hash);
}

static void test_random_spawns_and_removals_keep_names_and_handles_right(void **state)
{
    enum { SLOTS = 40 };
    fixture *f = *state;
    SUCCEEDS(f, pt_scene_load_prefab(f->scene, "lamp", SAMPLES "lamp.prefab.json"));
    pt_object lamps[SLOTS] = {0};
    uint64_t seed = 1;
    uint32_t live = 0;
    for (int round = 0; round < 1000; ++round) {
        const uint32_t slot = random_below(&seed, SLOTS);
        char name[16];
        (void)snprintf(name, sizeof name, "lamp%u", slot);
        assert_int_equal(pt_scene_find(f->scene, name), lamps[slot]);
        if (lamps[slot]) {
            const pt_object bulb = pt_scene_next(f->scene, pt_scene_next(f->scene, lamps[slot]));
            assert_int_equal(pt_scene_owner(f->scene, pt_scene_body(f->scene, bulb)), bulb);
            SUCCEEDS(f, pt_scene_remove(f->scene, lamps[slot]));
            assert_int_equal(pt_scene_remove(f->scene, bulb), PT_ERROR_HANDLE);
            lamps[slot] = 0;
            --live;
        } else {
            const pt_placement place = {name, 0, {.position = {0, 0, (float)slot}}};
            SUCCEEDS(f, pt_scene_spawn(f->scene, "lamp", &place, NULL, &lamps[slot]));
            ++live;
        }
        assert_int_equal(round % 10 ? 0 : step_scene(f, 1), 0);
        assert_int_equal(statistics_of(f->stage).body_count, live);
        assert_int_equal(statistics_of(f->stage).joint_count, live);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(test_instances_name_their_objects_and_outer_overrides_win),
        SCENE_TEST(test_an_override_may_spell_out_the_objects_on_its_way),
        SCENE_TEST(test_a_prefab_may_be_a_variant_of_another),
        SCENE_TEST(test_references_stay_in_the_instance_unless_an_override_leads_out),
        SCENE_TEST(test_a_joints_own_entry_adds_to_a_named_profile),
        SCENE_TEST(test_a_refused_spawn_leaves_nothing_behind),
        SCENE_TEST(test_random_spawns_and_removals_keep_names_and_handles_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
