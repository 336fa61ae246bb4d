#include "scene/fixture.h"

typedef struct inbox {
    uint32_t count;
    pt_scene_message last;
} inbox;

static void receive(pt_scene *scene, const pt_scene_message *message, void *user)
{
    (void)scene;
    inbox *box = user;
    ++box->count;
    box->last = *message;
}

static void listen_at(fixture *f, const char *name, uint32_t types, inbox *box)
{
    SUCCEEDS(f, pt_scene_listen(f->scene, name ? object_named(f, name) : 0, types, receive, box));
}

static void load_lamps(fixture *f)
{
    load(f, "{'prefabs': {'lamp': 'lamp.prefab.json'}, 'objects': [{'name': 'room', 'children': ["
            "{'name': 'a', 'prefab': 'lamp'}, {'name': 'b', 'prefab': 'lamp', 'position': [3, 0, 0]}]}]}");
}

static void test_a_break_reaches_only_the_nearest_listener_for_it(void **state)
{
    fixture *f = *state;
    load_lamps(f);
    inbox root = {0};
    inbox room = {0};
    inbox lamp = {0};
    listen_at(f, NULL, PT_MESSAGE_JOINT_BROKE, &root);
    listen_at(f, "room", PT_MESSAGE_JOINT_BROKE, &room);
    listen_at(f, "a", PT_MESSAGE_CONTACTS, &lamp);
    SET(f->stage, body_named(f, "a/bulb"), {"mass", {100}});
    assert_int_equal(step_scene(f, 10), 1);
    assert_int_equal(root.count + lamp.count, 0);
    assert_int_equal(room.count, 1);
    assert_int_equal(room.last.object, object_named(f, "a/hook"));
    assert_int_equal(room.last.actor_a, 0);
    assert_int_equal(room.last.actor_b, object_named(f, "a/bulb"));
    assert_int_equal(room.last.event.cause, PT_BREAK_FORCE);
    assert_int_equal(joint_named(f, "a/hook"), 0);
}

static void test_disconnect_breaks_a_joint_an_actors_joints_or_those_below(void **state)
{
    fixture *f = *state;
    const char *const targets[] = {"a/hook", "a/bulb", "room"};
    for (int i = 0; i < 3; ++i) {
        renew(f);
        load_lamps(f);
        inbox box = {0};
        const uint32_t joints = i == 2 ? 2 : 1;
        listen_at(f, "room", PT_MESSAGE_DISCONNECT | PT_MESSAGE_JOINT_BROKE, &box);
        SUCCEEDS(f, pt_scene_disconnect(f->scene, object_named(f, targets[i])));
        assert_int_equal(box.count, joints);
        assert_int_equal(box.last.type, PT_MESSAGE_DISCONNECT);
        assert_int_equal(step_scene(f, 2), joints);
        assert_int_equal(box.count, 2 * joints);
        assert_int_equal(box.last.event.cause, PT_BREAK_REQUEST);
    }
}

static void test_a_contact_reaches_each_sides_listener_and_a_shared_one_once(void **state)
{
    fixture *f = *state;
    load(f, "{'prefabs': {'ball': {'actor': {" BALL "}}}, 'objects': [{'name': 'balls'}, {'name': 'floor',"
            "'position': [0, -0.5, 0], 'actor': {'type': 'static', 'shapes': [{'type': 'box'}]}}]}");
    inbox balls = {0};
    inbox root = {0};
    listen_at(f, "balls", PT_MESSAGE_CONTACT_BEGIN, &balls);
    SUCCEEDS(f, try_spawn(f, "ball", (pt_placement){"a", object_named(f, "balls"), {.position = {0, 0.2F, 0}}}, NULL));
    assert_near(get_field(f->stage, body_named(f, "floor"), "report_contacts"), 0, 0);
    listen_at(f, NULL, PT_MESSAGE_CONTACT_BEGIN, &root);
    step_scene(f, 30);
    assert_int_equal(balls.count, 1);
    assert_int_equal(balls.last.object, object_named(f, "a"));
    assert_int_equal(root.count, 1);
    assert_int_equal(root.last.object, object_named(f, "floor"));
    SUCCEEDS(f, try_spawn(f, "ball", (pt_placement){.pose.position = {0.3F, 0.2F, 0}}, NULL));
    step_scene(f, 30);
    assert_int_equal(root.count, 2);
}

static void replace_room(pt_scene *scene, const pt_scene_message *message, void *user)
{
    (void)message;
    ++*(int *)user;
    assert_int_equal(pt_scene_step(scene, NULL), PT_ERROR_STATE);
    assert_int_equal(pt_scene_remove(scene, pt_scene_find(scene, "room")), PT_OK);
    assert_int_equal(pt_scene_spawn(scene, "lamp", &(pt_placement){.name = "new"}, NULL, NULL), PT_OK);
}

static void test_a_listener_may_remove_itself_and_spawn(void **state)
{
    fixture *f = *state;
    load_lamps(f);
    int calls = 0;
    SUCCEEDS(f, pt_scene_listen(f->scene, object_named(f, "room"), PT_MESSAGE_JOINT_BROKE, replace_room, &calls));
    SUCCEEDS(f, pt_scene_disconnect(f->scene, 0));
    pt_frame frame;
    SUCCEEDS(f, pt_scene_advance(f->scene, 3.0 / 60, &frame));
    assert_int_equal(calls, 1);
    assert_int_equal(frame.message_count, 2);
    assert_int_equal(frame.moved_count, 1);
    assert_string_equal(all_names(f), "new new/hook new/bulb");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE_TEST(test_a_break_reaches_only_the_nearest_listener_for_it),
        SCENE_TEST(test_disconnect_breaks_a_joint_an_actors_joints_or_those_below),
        SCENE_TEST(test_a_contact_reaches_each_sides_listener_and_a_shared_one_once),
        SCENE_TEST(test_a_listener_may_remove_itself_and_spawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
