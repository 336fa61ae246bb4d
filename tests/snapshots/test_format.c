/* format-1.snapshot is add_fairground's world after 55 ticks, as the first version saved it. It stands for users'
 * files, so it is never written again, and nothing here depends on how a later version solves. */
#include "snapshots/observe.h"

#include <stdlib.h>

static void test_a_format_1_file_is_read_and_goes_on(void **state)
{
    const stage *s = *state;
    const saved_bytes saved = read_file(PT_ROOT "/tests/snapshots/format-1.snapshot");
    CALL(s, snapshot.deserialize, s->world, saved.bytes, saved.size);
    free(saved.bytes);
    const pt_world_statistics counts = statistics_of(s);
    assert_int_equal(counts.epoch, 55);
    assert_int_equal(counts.joint_count, RAGDOLL_BODIES);
    pt_body bodies[23];
    uint32_t count = 0;
    CALL(s, body.list, s->world, bodies, 23, &count);
    assert_int_equal(count, 23);

    /* The stack sleeps, and its lowest contact still holds the weight of five crates. */
    const pt_body bottom = bodies[1], top = bodies[5], weight = bodies[22];
    assert_true(info_of(s, top).sleeping);
    assert_vec3_near(position_of(s, top), 0, 4.5F, 0, 0.01);
    pt_contact contacts[2];
    float most = 0;
    CALL(s, contact.list_of_body, bottom, contacts, 2, &count);
    assert_int_equal(count, 2);
    for (uint32_t i = 0; i < count; ++i) {
        pt_contact_info info = {.struct_size = sizeof info};
        CALL(s, contact.get, contacts[i], &info);
        float impulse = 0;
        for (uint32_t point = 0; point < info.point_count; ++point) {
            impulse += info.points[point].normal_impulse;
        }
        most = fmaxf(most, impulse);
    }
    assert_within_percent(most, 50 * GRAVITY * TICK, 2);

    /* The weight is in free fall, and reaches the end of its rope of 5 m after 60.6 ticks. */
    assert_vec3_near(velocity_of(s, weight), 0, -55 * GRAVITY * TICK, 0, 0.01);
    pt_event broke;
    assert_int_equal(count_events_over(s, 60, PT_EVENT_JOINT_BROKE, &broke), 1);
    assert_in_range(broke.tick, 60, 62);

    pt_shape_settings shape = {.struct_size = sizeof shape};
    pt_height_field_data field = {.struct_size = sizeof field};
    CALL(s, body.get_shape, bodies[18], 0, &shape);
    CALL(s, geometry.get_height_field, shape.geometry, &field);
    assert_true(field.columns == 3 && field.heights[3] == 1 && field.heights[4] == 0 && field.holes[3]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {STAGE_TEST(test_a_format_1_file_is_read_and_goes_on)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
