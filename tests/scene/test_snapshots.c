#include "scene/fixture.h"
#include "snapshots/observe.h"

#include <stdlib.h>

static void count_message(pt_scene *scene, const pt_scene_message *message, void *count)
{
    (void)scene, (void)message;
    ++*(uint32_t *)count;
}

static void load_lamp(fixture *f)
{
    load(f, "{'prefabs': {'lamp': 'lamp.prefab.json'}, 'objects': [{'name': 'a', 'prefab': 'lamp'},"
            "{'name': 'ball', 'position': [5, 0, 0], 'actor': {" BALL "}}]}");
}

static void test_a_restore_brings_back_objects_joints_and_listeners(void **state)
{
    fixture *f = *state;
    load_lamp(f);
    uint32_t breaks = 0;
    const pt_object lamp = object_named(f, "a");
    SUCCEEDS(f, pt_scene_listen(f->scene, lamp, PT_MESSAGE_JOINT_BROKE, count_message, &breaks));
    SUCCEEDS(f, pt_scene_set_user(f->scene, lamp, &breaks));
    pt_scene_snapshot *snapshot = NULL;
    SUCCEEDS(f, pt_scene_save(f->scene, &snapshot));
    uint64_t seen[2];
    pt_object spawned[2];
    for (uint32_t run = 0; run < 2; ++run) {
        SET(f->stage, body_named(f, "a/bulb"), {"mass", {100}});
        assert_int_equal(step_scene(f, 10), 1);
        assert_int_equal(breaks, run + 1);
        SUCCEEDS(f, pt_scene_remove(f->scene, lamp));
        SUCCEEDS(f, try_spawn(f, "lamp", (pt_placement){.name = "b"}, NULL));
        spawned[run] = object_named(f, "b/bulb");
        const pt_body bulb = body_named(f, "b/bulb");
        step_scene(f, 10);
        seen[run] = observe(f->stage);

        SUCCEEDS(f, pt_scene_restore(f->scene, snapshot));
        assert_int_equal(pt_scene_find(f->scene, "b"), 0);
        assert_int_equal(pt_scene_owner(f->scene, bulb), 0);
        assert_int_equal(object_named(f, "a"), lamp);
        assert_ptr_equal(pt_scene_user(f->scene, lamp), &breaks);
    }
    assert_int_equal(seen[0], seen[1]);
    assert_int_equal(spawned[0], spawned[1]);
    pt_scene_snapshot_destroy(snapshot);
}

static void test_the_frame_after_a_restore_draws_the_saved_poses(void **state)
{
    fixture *f = *state;
    load(f, "{'objects': [{'name': 'ball', 'actor': {" BALL "}}]}");
    pt_scene_snapshot *snapshot = NULL;
    SUCCEEDS(f, pt_scene_save(f->scene, &snapshot));
    pt_frame frame;
    SUCCEEDS(f, pt_scene_advance(f->scene, 4.0 / 60, &frame));
    assert_below(frame.poses[0].position[1], -0.01);
    SUCCEEDS(f, pt_scene_restore(f->scene, snapshot));
    SUCCEEDS(f, pt_scene_advance(f->scene, 0, &frame));
    assert_int_equal(frame.moved_count, 1);
    assert_near(frame.poses[0].position[1], 0, 0);
    pt_scene_snapshot_destroy(snapshot);
}

static void test_a_restore_brings_back_a_kinematic_goal(void **state)
{
    fixture *f = *state;
    load(f, "{'objects': [{'name': 'lift', 'actor': {'type': 'kinematic', " BALL "}}]}");
    SUCCEEDS(f, pt_scene_move_to(f->scene, object_named(f, "lift"), &(pt_pose){{0, 2, 0}, {0, 0, 0, 1}}));
    pt_scene_snapshot *snapshot = NULL;
    SUCCEEDS(f, pt_scene_save(f->scene, &snapshot));
    for (int run = 0; run < 2; ++run) {
        SUCCEEDS(f, pt_scene_advance(f->scene, 2.0 / 60, NULL));
        assert_near(velocity_of(f->stage, body_named(f, "lift")).y, 60, 1e-3);
        SUCCEEDS(f, pt_scene_restore(f->scene, snapshot));
    }
    pt_scene_snapshot_destroy(snapshot);
}

static void test_a_scene_goes_on_after_a_swap(void **state)
{
    fixture *f = *state;
    load_lamp(f);
    uint32_t breaks = 0;
    SUCCEEDS(f, pt_scene_listen(f->scene, 0, PT_MESSAGE_JOINT_BROKE, count_message, &breaks));
    pt_scene_snapshot *snapshot = NULL;
    SUCCEEDS(f, pt_scene_save(f->scene, &snapshot));
    step_scene(f, 5);
    assert_int_equal(pt_swap(f->stage->pt, PLUGIN_PATH, NULL), PT_OK);
    SUCCEEDS(f, pt_scene_restore(f->scene, snapshot));
    assert_vec3_near(location_of(f, "ball"), 5, 0, 0, 0);
    SUCCEEDS(f, try_spawn(f, "lamp", (pt_placement){.name = "b"}, NULL));
    SET(f->stage, body_named(f, "b/bulb"), {"mass", {100}});
    step_scene(f, 10);
    assert_int_equal(breaks, 1);
    pt_scene_snapshot_destroy(snapshot);
}

static void test_portable_bytes_must_have_every_actor(void **state)
{
    fixture *f = *state;
    load_lamp(f);
    const saved_bytes saved = serialize(f->stage);
    step_scene(f, 5);
    SUCCEEDS(f, pt_scene_deserialize(f->scene, saved.bytes, saved.size));
    assert_vec3_near(location_of(f, "ball"), 5, 0, 0, 0);
    SUCCEEDS(f, try_spawn(f, "lamp", (pt_placement){.name = "b"}, NULL));
    step_scene(f, 5);
    const uint64_t before = observe(f->stage);
    assert_int_equal(pt_scene_deserialize(f->scene, saved.bytes, saved.size), PT_ERROR_ARGUMENT);
    assert_errors_hold(f, "no body for \"b");
    assert_int_equal(observe(f->stage), before);
    free(saved.bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(test_a_restore_brings_back_objects_joints_and_listeners),
        SCENE_TEST(test_the_frame_after_a_restore_draws_the_saved_poses),
        SCENE_TEST(test_a_restore_brings_back_a_kinematic_goal),
        SCENE_TEST(test_a_scene_goes_on_after_a_swap),
        SCENE_TEST(test_portable_bytes_must_have_every_actor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
