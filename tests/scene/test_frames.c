#include "scene/fixture.h"

static pt_frame advance(const fixture *f, double seconds)
{
    pt_frame frame;
    SUCCEEDS(f, pt_scene_advance(f->scene, seconds, &frame));
    return frame;
}

static void load_drifter(fixture *f)
{
    load(f, "{" WEIGHTLESS ", 'objects': [{'name': 'a', 'actor': {'linear_velocity': [2, 0, 0], " BALL "}},"
            "{'name': 'post', 'position': [0, 9, 0], 'actor': {'type': 'static', " BALL "}}]}");
}

static void test_drawn_poses_are_one_step_behind_at_any_frame_rate(void **state)
{
    fixture *f = *state;
    load_drifter(f);
    uint64_t seed = 3;
    double time = advance(f, 1.0 / 60).steps / 60.0;
    for (int i = 0; i < 200; ++i) {
        const double seconds = random_between(&seed, 0.001F, 0.05F);
        const pt_frame frame = advance(f, seconds);
        time += seconds;
        assert_int_equal(frame.moved_count, 1);
        assert_int_equal(frame.moved[0], object_named(f, "a"));
        assert_near(frame.poses[0].position[0], 2 * (time - 1.0 / 60), 1e-3);
    }
}

static void test_frames_of_one_step_never_skip_or_double(void **state)
{
    for (int i = 0; i < 2000; ++i) {
        assert_int_equal(advance(*state, 1.0 / 60).steps, 1);
    }
}

static void count_step(pt_scene *scene, void *user)
{
    (void)scene;
    ++*(int *)user;
}

static void test_a_long_frame_is_capped_and_its_time_dropped(void **state)
{
    fixture *f = *state;
    int steps = 0;
    SUCCEEDS(f, pt_scene_set_clock(f->scene, &(pt_scene_clock){0.01F, 3, count_step, &steps}));
    assert_int_equal(advance(f, 1e300).steps, 3);
    assert_int_equal(advance(f, 0.005).steps, 0);
    assert_int_equal(steps, 3);
    assert_int_equal(pt_scene_advance(f->scene, NAN, NULL), PT_ERROR_ARGUMENT);
    assert_int_equal(pt_scene_advance(f->scene, -1, NULL), PT_ERROR_ARGUMENT);
}

static void test_a_resting_actor_is_handed_back_only_when_it_changes(void **state)
{
    fixture *f = *state;
    load_drifter(f);
    advance(f, 0.025);
    CALL(f->stage, body.set_sleeping, body_named(f, "a"), true);
    pt_frame frame = advance(f, 1.0 / 60);
    assert_int_equal(frame.moved_count, 1);
    assert_near(frame.poses[0].position[0], location_of(f, "a").x, 0);
    assert_int_equal(advance(f, 1.0 / 60).moved_count, 0);
    SUCCEEDS(f, pt_scene_teleport(f->scene, object_named(f, "post"), &(pt_pose){.position = {0, 20, 0}}));
    frame = advance(f, 0);
    assert_int_equal(frame.moved_count, 1);
    assert_near(frame.poses[0].position[1], 20, 0);
}

static void test_a_move_is_spread_over_the_frames_steps(void **state)
{
    fixture *f = *state;
    load(f, "{'objects': [{'name': 'lift', 'actor': {'type': 'kinematic'}, 'children': ["
            "{'name': 'door', 'position': [1, 0, 0], 'actor': {'type': 'kinematic'}}]}]}");
    SUCCEEDS(f, pt_scene_move_to(f->scene, object_named(f, "lift"), &(pt_pose){.position = {0, 0.3F, 0}}));
    assert_int_equal(advance(f, 0).steps, 0);
    const pt_frame frame = advance(f, 3.0 / 60);
    assert_near(frame.poses[0].position[1], 0.2, 1e-5);
    assert_vec3_near(location_of(f, "door"), 1, 0.3F, 0, 1e-5);
    advance(f, 3.0 / 60);
    assert_vec3_near(location_of(f, "lift"), 0, 0.3F, 0, 1e-5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(test_drawn_poses_are_one_step_behind_at_any_frame_rate),
        SCENE_TEST(test_frames_of_one_step_never_skip_or_double),
        SCENE_TEST(test_a_long_frame_is_capped_and_its_time_dropped),
        SCENE_TEST(test_a_resting_actor_is_handed_back_only_when_it_changes),
        SCENE_TEST(test_a_move_is_spread_over_the_frames_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
