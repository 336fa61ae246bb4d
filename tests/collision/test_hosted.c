/* Contacts that the host supplies. */
#include "support/stage.h"

/* What a host's collision system would say of a 1 m cube standing on the plane y = 0. */
static pt_host_contact on_ground(const stage *s, pt_body cube)
{
    const pt_transform pose = {position_of(s, cube), rotation_of(s, cube)};
    pt_host_contact contact = {.body = cube, .point_count = 4, .normal = {0, 1, 0}, .friction = 0.5F};
    for (unsigned i = 0; i < 4; ++i) {
        const vec3s corner = pt_transform_point(pose, pt_vec3(i & 1U ? 0.5F : -0.5F, -0.5F, i & 2U ? 0.5F : -0.5F));
        pt_vec3_store(contact.points[i].position, corner);
        contact.points[i].separation = corner.y;
    }
    return contact;
}

static pt_host_impulse step_with(const stage *s, pt_host_contact contact)
{
    CALL(s, contact.supply, s->world, &contact, 1);
    run_ticks(s, 1);
    pt_host_impulse impulse;
    uint32_t count = 0;
    CALL(s, contact.supplied_impulses, s->world, &impulse, 1, &count);
    assert_int_equal(count, 1);
    return impulse;
}

static float pressure(pt_host_impulse impulse)
{
    return impulse.normal[0] + impulse.normal[1] + impulse.normal[2] + impulse.normal[3];
}

static pt_body settle_crate(const stage *s)
{
    const pt_body crate = add_crate(s, 0, 1, 0);
    for (int tick = 0; tick < 90; ++tick) {
        step_with(s, on_ground(s, crate));
    }
    return crate;
}

static void test_crate_slides_to_rest_as_friction_says(void **state)
{
    const stage *s = *state;
    const pt_body crate = add_crate(s, 0, 0.5F, 0);
    SET(s, crate, {"linear_velocity", {4, 0, 0}}, {"report_contacts", {true}});
    float braking = 0;
    pt_event begin = {0};
    for (int tick = 0; tick < 70; ++tick) {
        const pt_host_impulse impulse = step_with(s, on_ground(s, crate));
        braking += impulse.friction[0];
        assert_int_equal(statistics_of(s).contacts_created, tick == 0);
        assert_int_equal(count_events(s, PT_EVENT_CONTACT_BEGIN, &begin), tick == 0);
    }
    assert_true(begin.body_a == 0 && begin.body_b == crate);
    assert_within_percent(braking, -10 * 4, 1);
    assert_within_percent(position_of(s, crate).x, 4 * 4 / (2 * 0.5 * GRAVITY), 2);
    assert_within_percent(pressure(step_with(s, on_ground(s, crate))), 10 * GRAVITY * TICK, 1);
    SET(s, crate, {"position", {0, 5, 0}});
    assert_int_equal(count_events_over(s, 1, PT_EVENT_CONTACT_END, &begin), 1);
    assert_int_equal(begin.body_a, 0);
}

static void test_sleeper_keeps_its_contacts_and_an_awake_body_loses_them(void **state)
{
    const stage *s = *state;
    const pt_body crate = settle_crate(s);
    assert_true(info_of(s, crate).sleeping);
    assert_near(position_of(s, crate).y, 0.5, 0.002);
    run_ticks(s, 10);
    assert_int_equal(statistics_of(s).contact_count, 1);
    CALL(s, body.set_sleeping, crate, false);
    run_ticks(s, 1);
    assert_int_equal(statistics_of(s).pair_count, 0);
    assert_within_percent(velocity_of(s, crate).y, -GRAVITY * TICK, 1);
}

static void test_sleeper_wakes_when_its_ground_moves(void **state)
{
    const stage *s = *state;
    const pt_body crate = settle_crate(s);
    for (int tick = 0; tick < 120; ++tick) {
        pt_host_contact contact = on_ground(s, crate);
        for (int i = 0; i < 4; ++i) {
            contact.points[i].separation += 0.25F;
        }
        contact.surface_velocity[2] = tick < 90 ? 0 : 1;
        step_with(s, contact);
    }
    assert_near(position_of(s, crate).y, 0.25, 0.002);
    assert_vec3_near(velocity_of(s, crate), 0, 0, 1, 1e-3);
}

static void test_supplied_and_found_contacts_carry_one_stack(void **state)
{
    const stage *s = *state;
    const pt_body lower = settle_crate(s), upper = add_crate(s, 0, 1.6F, 0);
    pt_host_impulse impulse = {0};
    for (int tick = 0; tick < 120; ++tick) {
        impulse = step_with(s, on_ground(s, lower));
    }
    assert_near(position_of(s, upper).y, 1.5, 0.005);
    assert_within_percent(pressure(impulse), 20 * GRAVITY * TICK, 1);
}

static void test_contact_between_two_bodies_keeps_momentum(void **state)
{
    const stage *s = *state;
    SET(s, s->world, {"gravity", {0}});
    const pt_body cue = add_compound(s, NULL, 0, SETTINGS({"linear_velocity", {4, 0, 0}}, {"mass", {3}}));
    const pt_body target = add_compound(s, NULL, 0, SETTINGS({"position", {1, 0, 0}}));
    CALL(s, body.set_sleeping, target, true);
    const pt_host_contact contact = {
        target, cue, .point_count = 1, .normal = {2, 0, 0}, .restitution = 1, .points[0].position = {0.5F, 0, 0}};
    assert_within_percent(step_with(s, contact).normal[0], 6, 1);
    assert_vec3_near(velocity_of(s, cue), 2, 0, 0, 0.01);
    assert_vec3_near(velocity_of(s, target), 6, 0, 0, 0.01);
}

static void test_contact_of_a_body_that_has_gone_does_nothing(void **state)
{
    const stage *s = *state;
    const pt_body crate = settle_crate(s);
    const pt_host_contact contact = on_ground(s, crate);
    CALL(s, contact.supply, s->world, &contact, 1);
    CALL(s, body.destroy, crate);
    const pt_body successor = add_crate(s, 0, 0.5F, 0);
    run_ticks(s, 1);
    assert_int_equal(statistics_of(s).pair_count, 0);
    assert_below(velocity_of(s, successor).y, -0.1);
    assert_refused(s, PT_ERROR_HANDLE, "contacts[0]: the body handle is stale", contact.supply, s->world, &contact, 1);
}

static void test_bad_contact_is_refused_with_its_batch(void **state)
{
    const stage *s = *state;
    const pt_body crate = add_crate(s, 0, 0.5F, 0);
    const char *const causes[] = {"point_count", "normal is zero", "separation", "position", "friction", "other"};
    for (int i = 0; i < 6; ++i) {
        pt_host_contact contacts[2] = {on_ground(s, crate), on_ground(s, crate)};
        contacts[1].point_count += i == 0;
        contacts[1].normal[1] = (float)(i != 1);
        contacts[1].points[3].separation = i == 2 ? NAN : 0;
        contacts[1].points[3].position[0] = i == 3 ? INFINITY : 0;
        contacts[1].friction = i == 4 ? -1 : 0;
        contacts[1].other = i == 5 ? crate : 0;
        assert_refused(s, PT_ERROR_ARGUMENT, causes[i], contact.supply, s->world, contacts, 2);
    }
    run_ticks(s, 1);
    assert_int_equal(statistics_of(s).contact_count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_crate_slides_to_rest_as_friction_says),
        STAGE_TEST(test_sleeper_keeps_its_contacts_and_an_awake_body_loses_them),
        STAGE_TEST(test_sleeper_wakes_when_its_ground_moves),
        STAGE_TEST(test_supplied_and_found_contacts_carry_one_stack),
        STAGE_TEST(test_contact_between_two_bodies_keeps_momentum),
        STAGE_TEST(test_contact_of_a_body_that_has_gone_does_nothing),
        STAGE_TEST(test_bad_contact_is_refused_with_its_batch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
