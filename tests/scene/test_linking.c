/* How joints find their actors, and how the hierarchy places things. */
#include "scene/fixture.h"

#define LAMP "'prefabs': {'lamp': 'lamp.prefab.json'}"

static void test_lamps_swing_about_the_spots_where_they_are_placed(void **state)
{
    fixture *f = *state;
    load(f, "{" LAMP ", 'objects': [{'name': 'a', 'prefab': 'lamp', 'position': [0, 3, 0]},"
            "{'name': 'b', 'prefab': 'lamp', 'position': [5, 3, 0]}]}");
    float furthest = 0;
    for (int tick = 0; tick < 120; ++tick) {
        step_scene(f, 1);
        assert_near(glms_vec3_distance(location_of(f, "a/bulb"), pt_vec3(0, 3, 0)), 1, 0.001);
        assert_near(glms_vec3_distance(location_of(f, "b/bulb"), pt_vec3(5, 3, 0)), 1, 0.001);
        furthest = fminf(furthest, location_of(f, "b/bulb").x - 5);
    }
    assert_near(furthest, -0.6, 0.02);
}

static void test_a_room_that_moves_takes_its_lamps_pivot_along(void **state)
{
    fixture *f = *state;
    load(f, "{" LAMP ", 'objects': [{'name': 'room', 'actor': {'type': 'kinematic', 'linear_velocity': [1, 0, 0]},"
            "'children': [{'name': 'a', 'prefab': 'lamp', 'position': [0, 3, 0]}]}]}");
    step_scene(f, 120);
    assert_vec3_near(location_of(f, "a/hook"), 2, 3, 0, 0.001);
    assert_near(glms_vec3_distance(location_of(f, "a/bulb"), pt_vec3(2, 3, 0)), 1, 0.001);
}

#define DRONE \
    "'name': 'drone', 'position': [0.3, 3.1, 0], 'actor': {'mass': 9, 'angular_velocity': [0, 1, 2], " BALL "}"

static void test_a_lamp_under_a_dynamic_actor_matches_one_linked_by_name(void **state)
{
    fixture *f = *state;
    load(f, "{" LAMP ", 'objects': [{" DRONE
            ", 'children': [{'name': 'a', 'prefab': 'lamp', 'position': [0.1, -0.3, 0]}]}]}");
    step_scene(f, 120);
    const pt_body_state nested[] = {state_of(f->stage, body_named(f, "drone")),
                                    state_of(f->stage, body_named(f, "a/bulb"))};
    renew(f);
    load(f, "{'objects': [{" DRONE "}, {'name': 'bulb', 'position': [1, 2, 0],"
            "'actor': {'mass': 5, 'shapes': [{'type': 'sphere', 'radius': 0.15}]}}, {'position': [0.4, 2.8, 0],"
            "'joint': {'type': 'point', 'parent_actor': 'drone', 'child_actor': 'bulb', 'break_force': 300}}]}");
    step_scene(f, 120);
    const pt_body_state flat[] = {state_of(f->stage, body_named(f, "drone")),
                                  state_of(f->stage, body_named(f, "bulb"))};
    assert_memory_equal(nested, flat, sizeof flat);
}

static void test_the_parent_is_the_nearest_other_actor_or_the_world(void **state)
{
    fixture *f = *state;
    load(f, "{'objects': [{'name': 'early', 'joint': {'type': 'point', 'child_actor': 'arm', 'parent_actor': 'far'}},"
            "{'name': 'torso', 'actor': {}, 'joint': {'type': 'point', 'child_actor': 'torso'}, 'children': ["
            "  {'name': 'group', 'children': [{'name': 'arm', 'actor': {}, 'children': ["
            "    {'name': 'shoulder', 'joint': {'type': 'point', 'child_actor': 'arm'}},"
            "    {'name': 'grip', 'joint': {'type': 'point', 'child_actor': 'far'}}]}]}]},"
            "{'name': 'far', 'actor': {}, 'joint': {'type': 'point', 'child_actor': 'torso'}}]}");
    assert_string_equal(parent_of_joint(f, "early"), "far");
    assert_string_equal(parent_of_joint(f, "torso"), "");
    assert_string_equal(parent_of_joint(f, "shoulder"), "torso");
    assert_string_equal(parent_of_joint(f, "grip"), "arm");
    assert_string_equal(parent_of_joint(f, "far"), "far");
}

static void test_a_child_anchor_gives_the_start_state(void **state)
{
    fixture *f = *state;
    load(f, "{'objects': [{'name': 'door', 'actor': {" BALL "}, 'children': ["
            "{'name': 'turned', 'rotation': [0.258819, 0, 0, 0.965926]}, {'name': 'eye', 'position': [0, 1.5, 0]}]},"
            "{'name': 'hinge', 'joint': {'type': 'hinge', 'child_actor': 'door', 'child_anchor': 'turned'}},"
            "{'name': 'rope', 'joint': {'type': 'distance', 'child_actor': 'door', 'child_anchor': 'eye'}}]}");
    assert_near(joint_state_of(f, "hinge").twist, PT_PI / 6, 1e-4);
    assert_near(joint_state_of(f, "rope").offset[1], 1.5, 1e-6);
}

static void test_shorthand_wins_over_the_profile_and_angles_are_degrees(void **state)
{
    fixture *f = *state;
    load(f, "{'profiles': {'p': {'angular_friction': 3, 'twist_limit': {'limit_deg': 30}}}, 'objects': [{'name': 'a',"
            "'actor': {}, 'joint': {'upper_limit_deg': 90, 'type': 'hinge', 'child_actor': 'a', 'profile': 'p'}}]}");
    assert_near(get_field(f->stage, joint_named(f, "a"), "angular_friction"), 3, 0);
    assert_near(get_field(f->stage, joint_named(f, "a"), "twist_limit.lower"), -PT_PI / 6, 1e-6);
    assert_near(get_field(f->stage, joint_named(f, "a"), "twist_limit.upper"), PT_PI / 2, 1e-6);
}

static void test_shapes_on_children_belong_to_the_nearest_actor_until_removed(void **state)
{
    fixture *f = *state;
    load(f, "{'prefabs': {'cube': {'shape': {'type': 'box'}}}, 'objects': [{'name': 'a', 'position': [9, 0, 0],"
            "'actor': {'shapes': [{'type': 'box'}]}, 'children': ["
            "{'name': 'arm', 'rotation': [0, 0, 0.71, 0.71], 'children': [{'prefab': 'cube', 'position': [2, 0, 0]}]},"
            "{'name': 'tail', 'prefab': 'cube', 'position': [-3, 0, 0]},"
            "{'name': 'b', 'actor': {}, 'children': [{'prefab': 'cube'}]}]}]}");
    const pt_body body = body_named(f, "a");
    assert_vec3_near(pt_vec3_load(info_of(f->stage, body).center_of_mass), -1, 2.0F / 3, 0, 1e-5);
    assert_int_equal(info_of(f->stage, body_named(f, "b")).shape_count, 1);
    SUCCEEDS(f, try_spawn(f, "cube", (pt_placement){"fin", object_named(f, "tail"), {.position = {0, 0, 6}}}, NULL));
    SUCCEEDS(f, pt_scene_remove(f->scene, object_named(f, "arm")));
    assert_vec3_near(pt_vec3_load(info_of(f->stage, body).center_of_mass), -2, 0, 2, 1e-5);
    SUCCEEDS(f, pt_scene_remove(f->scene, object_named(f, "fin")));
    assert_vec3_near(pt_vec3_load(info_of(f->stage, body).center_of_mass), -1.5F, 0, 0, 1e-5);
}

static void test_kinematic_actors_go_with_their_ancestors_and_dynamic_ones_do_not(void **state)
{
    fixture *f = *state;
    load(f, "{" WEIGHTLESS ", 'objects': [{'name': 'table', 'actor': {'type': 'kinematic'}, 'children': ["
            "{'name': 'rider', 'position': [2, 0, 0], 'actor': {'type': 'kinematic'}},"
            "{'name': 'loose', 'position': [4, 0, 0], 'actor': {}}]}]}");
    SUCCEEDS(f, pt_scene_teleport(f->scene, object_named(f, "table"), &(pt_pose){.position = {0, 5, 0}}));
    assert_vec3_near(location_of(f, "rider"), 2, 5, 0, 1e-6);
    SET(f->stage, body_named(f, "table"), {"angular_velocity", {0, PT_PI / 2, 0}});
    step_scene(f, 60);
    assert_vec3_near(location_of(f, "rider"), 0, 5, -2, 1e-3);
    assert_vec3_near(location_of(f, "loose"), 4, 0, 0, 0);
}

static void test_a_rider_lets_its_carrier_and_its_load_sleep(void **state)
{
    fixture *f = *state;
    load(f, "{'objects': [{'actor': {'type': 'kinematic'}, 'children': ["
            "{'actor': {'type': 'kinematic', 'shapes': [{'type': 'box'}]}}]},"
            "{'name': 'crate', 'position': [0, 1, 0], 'actor': {'shapes': [{'type': 'box'}]}}]}");
    step_scene(f, 180);
    assert_int_equal(statistics_of(f->stage).awake_body_count, 0);
}

static void test_calls_build_what_a_file_does(void **state)
{
    fixture *f = *state;
    load(f, "{'objects': [{'name': 'hook', 'position': [0, 3, 0], 'joint': {'type': 'hinge', 'child_actor': 'bob'},"
            "'children': [{'name': 'bob', 'position': [0, 0, 1], 'actor': {}, 'children': ["
            "{'position': [0, 0, 0.5], 'shape': {'type': 'sphere', 'radius': 0.25}}]}]}]}");
    step_scene(f, 30);
    const pt_body_state loaded = state_of(f->stage, body_named(f, "bob"));
    renew(f);
    pt_object hook = 0;
    pt_object bob = 0;
    pt_object ball = 0;
    const pt_shape_settings shape = sphere_shape(0.25F);
    SUCCEEDS(f, pt_scene_add_object(f->scene, &(pt_placement){.pose.position = {0, 3, 0}}, &hook));
    SUCCEEDS(f, pt_scene_add_object(f->scene, &(pt_placement){"bob", hook, {.position = {0, 0, 1}}}, &bob));
    SUCCEEDS(f, pt_scene_add_object(f->scene, &(pt_placement){NULL, bob, {.position = {0, 0, 0.5F}}}, &ball));
    assert_int_equal(pt_scene_add_shape(f->scene, ball, &shape), PT_ERROR_ARGUMENT);
    assert_int_equal(pt_scene_add_joint(f->scene, hook, &(pt_link){.child_actor = bob}, NULL), PT_ERROR_ARGUMENT);
    assert_errors_hold(f, "bob is the child_actor, but has no actor");
    SUCCEEDS(f, pt_scene_add_actor(f->scene, bob, NULL, NULL, 0));
    SUCCEEDS(f, pt_scene_add_shape(f->scene, ball, &shape));
    SUCCEEDS(f, pt_scene_add_joint(f->scene, hook, &(pt_link){PT_JOINT_HINGE, .child_actor = bob}, NULL));
    step_scene(f, 30);
    const pt_body_state built = state_of(f->stage, body_named(f, "bob"));
    assert_below(built.position[1], 2.7);
    assert_memory_equal(&built, &loaded, sizeof built);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(test_lamps_swing_about_the_spots_where_they_are_placed),
        SCENE_TEST(test_a_room_that_moves_takes_its_lamps_pivot_along),
        SCENE_TEST(test_a_lamp_under_a_dynamic_actor_matches_one_linked_by_name),
        SCENE_TEST(test_the_parent_is_the_nearest_other_actor_or_the_world),
        SCENE_TEST(test_a_child_anchor_gives_the_start_state),
        SCENE_TEST(test_shorthand_wins_over_the_profile_and_angles_are_degrees),
        SCENE_TEST(test_shapes_on_children_belong_to_the_nearest_actor_until_removed),
        SCENE_TEST(test_kinematic_actors_go_with_their_ancestors_and_dynamic_ones_do_not),
        SCENE_TEST(test_a_rider_lets_its_carrier_and_its_load_sleep),
        SCENE_TEST(test_calls_build_what_a_file_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
