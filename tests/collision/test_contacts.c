/* Pairs and contacts keep their identity and impulses for as long as they last. */
#include "support/stage.h"
#include "world/world.h"

#define WEIGHT_IMPULSE (10 * GRAVITY * TICK)

static void forbid_sleep(const stage *s)
{
    SET(s, s->world, {"allow_sleep", {false}});
}

static uint32_t list_contacts(const stage *s, uint32_t which, pt_contact contacts[8])
{
    uint32_t count = 0;
    CALL(s, contact.list, s->world, which, contacts, 8, &count);
    return count;
}

static pt_contact only_contact(const stage *s)
{
    pt_contact contacts[8];
    assert_int_equal(list_contacts(s, PT_CONTACTS_ALL, contacts), 1);
    return contacts[0];
}

static pt_contact_info read_contact(const stage *s, pt_contact contact)
{
    pt_contact_info info = {.struct_size = sizeof info};
    CALL(s, contact.get, contact, &info);
    return info;
}

static pt_pair_info read_pair(const stage *s, pt_pair pair)
{
    pt_pair_info info = {.struct_size = sizeof info};
    CALL(s, contact.get_pair, pair, &info);
    return info;
}

static void assert_stale(const stage *s, pt_contact contact)
{
    assert_refused(s, PT_ERROR_HANDLE, "stale", contact.get, contact, &(pt_contact_info){.struct_size = 8});
}

static float normal_impulse(const stage *s, pt_contact contact)
{
    const pt_contact_info info = read_contact(s, contact);
    float sum = 0;
    for (uint32_t i = 0; i < info.point_count; ++i) {
        sum += info.points[i].normal_impulse;
    }
    return sum;
}

static float warm_start(const pt_contact_record *contact)
{
    float sum = 0;
    for (uint32_t i = 0; i < contact->point_count; ++i) {
        sum += pt_contact_load(contact, i)->force;
    }
    return sum;
}

/* Runs the next step's detection alone, to see what its solver would start from. */
static void detect(const stage *s)
{
    pt_world_state *world = inside(s);
    pt_world_spread_waking(world);
    pt_collision_look_ahead(&world->collision, NULL, TICK);
    assert_true(pt_collision_find_pairs(&world->collision, NULL));
    assert_true(pt_collision_update_contacts(&world->collision, NULL));
}

static pt_body rest_a_crate(const stage *s)
{
    forbid_sleep(s);
    add_floor(s);
    const pt_body crate = add_crate(s, 0, 0.5F, 0);
    run_ticks(s, 60);
    return crate;
}

static void put_a_stack_to_sleep(const stage *s, pt_body crates[3])
{
    add_floor(s);
    for (int i = 0; i < 3; ++i) {
        crates[i] = add_crate(s, 0, 0.5F + (float)i, 0);
    }
    run_ticks(s, 120);
    assert_int_equal(statistics_of(s).awake_body_count, 0);
}

static void test_no_block_exists_before_the_first_contact(void **state)
{
    const stage *s = *state;
    assert_int_equal(statistics_of(s).epoch, 0);
    assert_int_equal(statistics_of(s).contact_block_count, 0);
    add_crate(s, 0, -10, 0);
    add_crate(s, 5, -10, 0);
    add_floor(s);
    run_ticks(s, 100);
    assert_int_equal(statistics_of(s).epoch, 100);
    assert_int_equal(statistics_of(s).contact_block_count, 0);
    add_crate(s, 0, 0.5F, 0);
    run_ticks(s, 1);
    assert_int_equal(statistics_of(s).contact_block_count, 1);
}

static void test_overlapping_bounds_make_a_pair_without_a_contact(void **state)
{
    const stage *s = *state;
    SET(s, s->world, {"gravity", {0}});
    add_body(s, sphere_shape(0.5F), {"position", {0}});
    add_body(s, sphere_shape(0.5F), {"position", {0.8, 0.8, 0}});
    run_ticks(s, 1);
    pt_pair pair = 0;
    uint32_t count = 0;
    CALL(s, contact.list_pairs, s->world, &pair, 1, &count);
    assert_int_equal(count, 1);
    assert_int_equal(statistics_of(s).contact_count, 0);
    assert_int_equal(statistics_of(s).contact_block_count, 0);
    assert_int_equal(read_pair(s, pair).last_epoch, 0);
    assert_int_equal(read_pair(s, pair).created_epoch, 1);
}

static void test_resting_crate_keeps_one_contact_that_carries_its_weight(void **state)
{
    const stage *s = *state;
    const pt_body crate = rest_a_crate(s);
    const pt_contact contact = only_contact(s);
    const pt_contact_info first = read_contact(s, contact);
    assert_int_equal(first.body_b, crate);
    assert_int_equal(first.point_count, 4);
    assert_vec3_near(pt_vec3_load(first.normal), 0, 1, 0, 1e-4);
    assert_vec3_near(pt_vec3_abs(pt_vec3_load(first.points[0].position)), 0.5F, 0, 0.5F, 2e-3);
    for (int tick = 0; tick < 600; ++tick) {
        run_ticks(s, 1);
        const pt_world_statistics counts = statistics_of(s);
        assert_int_equal(only_contact(s), contact);
        assert_within_percent(normal_impulse(s, contact), WEIGHT_IMPULSE, 1);
        assert_int_equal(read_contact(s, contact).created_epoch, first.created_epoch);
        assert_int_equal(read_contact(s, contact).last_epoch, counts.epoch);
        assert_int_equal(read_pair(s, first.pair).last_epoch, counts.epoch);
        assert_int_equal(counts.pair_count, 1);
        assert_int_equal(counts.contacts_created, 0);
        assert_int_equal(counts.contacts_reused, 1);
        assert_int_equal(counts.active_standard_count, 1);
    }
}

static void test_solver_starts_from_the_last_load_until_contacts_are_cleared(void **state)
{
    const stage *s = *state;
    const pt_body crate = rest_a_crate(s);
    const pt_contact contact = only_contact(s);
    const float impulse = normal_impulse(s, contact);
    /* A change makes the narrow phase find the points afresh. */
    SET(s, crate, {"friction", {0.7}});
    detect(s);
    assert_within_percent(warm_start(pt_contact_at(&inside(s)->collision, pt_handle_slot(contact))) * TICK, impulse, 1);
    CALL(s, contact.clear, s->world);
    assert_stale(s, contact);
    run_ticks(s, 1);
    assert_int_equal(statistics_of(s).contacts_created, 1);
    assert_stale(s, contact);
}

static void test_table_has_one_pair_and_a_contact_for_each_leg(void **state)
{
    const stage *s = *state;
    forbid_sleep(s);
    add_floor(s);
    const pt_shape_settings leg = box_shape(0.05F, 0.4F, 0.05F);
    const pt_shape_settings shapes[] = {shape_at(box_shape(0.6F, 0.05F, 0.6F), 0, 0.85F, 0),
                                        shape_at(leg, -0.5F, 0.4F, -0.5F), shape_at(leg, 0.5F, 0.4F, -0.5F),
                                        shape_at(leg, -0.5F, 0.4F, 0.5F), shape_at(leg, 0.5F, 0.4F, 0.5F)};
    const pt_body table = add_compound(s, shapes, 5, SETTINGS({"mass", {10}}));
    run_ticks(s, 60);
    pt_contact contacts[8];
    uint32_t count = 0, legs = 0;
    CALL(s, contact.list_of_body, table, contacts, 8, &count);
    assert_int_equal(statistics_of(s).pair_count, 1);
    assert_int_equal(count, 4);
    float impulse = 0;
    for (uint32_t i = 0; i < count; ++i) {
        impulse += normal_impulse(s, contacts[i]);
        legs |= 1U << read_contact(s, contacts[i]).shape_b;
    }
    assert_int_equal(legs, 0x1e);
    assert_within_percent(impulse, WEIGHT_IMPULSE, 1);
}

static void test_contact_that_is_lost_and_found_has_a_new_id(void **state)
{
    const stage *s = *state;
    const pt_body crate = rest_a_crate(s);
    const pt_contact contact = only_contact(s);
    SET(s, crate, {"position", {0, 10.5, 0}});
    run_ticks(s, 1);
    const pt_world_statistics counts = statistics_of(s);
    assert_int_equal(counts.pair_count + counts.contact_count, 0);
    assert_int_equal(counts.pairs_pruned, 1);
    assert_int_equal(counts.contacts_pruned, 1);
    assert_stale(s, contact);
    SET(s, crate, {"position", {0, 0.5, 0}});
    run_ticks(s, 1);
    assert_int_not_equal(only_contact(s), contact);
}

static void test_contact_keeps_its_address_as_others_are_made(void **state)
{
    const stage *s = *state;
    const pt_body crate = rest_a_crate(s);
    const pt_contact contact = only_contact(s);
    const pt_contact_record *address = pt_contact_at(&inside(s)->collision, pt_handle_slot(contact));
    for (int row = 0; row < 100; ++row) {
        for (int column = 0; column < 100; ++column) {
            add_body(s, box_shape(0.2F, 0.2F, 0.2F), {"position", {5 + 0.9 * row, 0.21, 5 + 0.9 * column}});
        }
    }
    run_ticks(s, 3);
    assert_int_equal(statistics_of(s).contact_count, 10001);
    assert_int_equal(read_contact(s, contact).body_b, crate);
    assert_ptr_equal(pt_contact_at(&inside(s)->collision, pt_handle_slot(contact)), address);
}

static void test_sleeping_contacts_are_kept_unchanged(void **state)
{
    const stage *s = *state;
    pt_body crates[3];
    put_a_stack_to_sleep(s, crates);
    pt_contact before[8], after[8];
    uint64_t epochs[3];
    assert_int_equal(list_contacts(s, PT_CONTACTS_STANDARD, before), 0);
    assert_int_equal(list_contacts(s, PT_CONTACTS_ALL, before), 3);
    for (int i = 0; i < 3; ++i) {
        epochs[i] = read_contact(s, before[i]).last_epoch;
    }
    run_ticks(s, 600);
    assert_int_equal(list_contacts(s, PT_CONTACTS_ALL, after), 3);
    for (int i = 0; i < 3; ++i) {
        assert_int_equal(after[i], before[i]);
        assert_int_equal(read_contact(s, after[i]).last_epoch, epochs[i]);
        assert_true(read_contact(s, after[i]).sleeping);
        assert_below(0.99 * WEIGHT_IMPULSE, normal_impulse(s, after[i]));
    }
}

static void test_kept_contacts_return_in_the_tick_that_wakes_them(void **state)
{
    const stage *s = *state;
    pt_body crates[3];
    put_a_stack_to_sleep(s, crates);
    pt_contact kept[8], active[8];
    list_contacts(s, PT_CONTACTS_ALL, kept);
    add_body(s, sphere_shape(0.25F), {"position", {0, 3.5, 0}}, {"mass", {1}});
    for (int tick = 0; tick < 60 && statistics_of(s).contact_count == 3; ++tick) {
        assert_int_equal(statistics_of(s).active_standard_count, 0);
        run_ticks(s, 1);
    }
    assert_int_equal(list_contacts(s, PT_CONTACTS_STANDARD, active), 4);
    for (int i = 0; i < 3; ++i) {
        assert_int_equal(
            (active[0] == kept[i]) + (active[1] == kept[i]) + (active[2] == kept[i]) + (active[3] == kept[i]), 1);
        assert_int_equal(read_contact(s, kept[i]).last_epoch, statistics_of(s).epoch);
    }
}

static void check_loss_of_the_middle_crate(const stage *s, bool destroy)
{
    pt_body crates[3];
    put_a_stack_to_sleep(s, crates);
    if (destroy) {
        CALL(s, body.destroy, crates[1]);
    } else {
        SET(s, crates[1], {"enabled", {false}});
    }
    pt_pair pairs[8];
    uint32_t count = 0, detached = 0;
    CALL(s, contact.list_pairs, s->world, pairs, 8, &count);
    assert_int_equal(count, 3);
    for (uint32_t i = 0; i < count; ++i) {
        detached += !read_pair(s, pairs[i]).body_a + !read_pair(s, pairs[i]).body_b;
    }
    assert_int_equal(detached, 2);
    run_ticks(s, 1);
    assert_int_equal(statistics_of(s).pair_count, 1);
    assert_within_percent(velocity_of(s, crates[2]).y, -GRAVITY * TICK, 1);
}

static void test_destroying_a_body_detaches_its_pairs_until_the_next_tick(void **state)
{
    check_loss_of_the_middle_crate(*state, true);
}

static void test_disabling_a_body_detaches_its_pairs_until_the_next_tick(void **state)
{
    check_loss_of_the_middle_crate(*state, false);
}

static void test_body_in_a_reused_slot_inherits_no_contact(void **state)
{
    const stage *s = *state;
    const pt_body crate = rest_a_crate(s);
    const pt_contact contact = only_contact(s);
    CALL(s, body.destroy, crate);
    assert_int_equal(pt_handle_slot(add_crate(s, 0, 0.5F, 0)), pt_handle_slot(crate));
    detect(s);
    assert_int_not_equal(only_contact(s), contact);
    assert_near(warm_start(pt_contact_at(&inside(s)->collision, pt_handle_slot(only_contact(s)))), 0, 0);
}

static void check_shot_at_a_thin_wall(const stage *s, float speed, uint32_t list)
{
    SET(s, s->world, {"gravity", {0}});
    add_body(s, box_shape(0.01F, 2, 2), {"type", {PT_BODY_STATIC}});
    const pt_body shot = add_body(s, sphere_shape(0.05F), {"position", {-5, 0, 0}}, {"linear_velocity", {speed, 0, 0}});
    for (int tick = 0; tick < 400 && statistics_of(s).contact_count == 0; ++tick) {
        run_ticks(s, 1);
    }
    pt_contact contacts[8];
    assert_int_equal(list_contacts(s, list, contacts), 1);
    assert_int_equal(read_contact(s, contacts[0]).swept, list == PT_CONTACTS_SWEPT);
    assert_int_equal(statistics_of(s).active_swept_count + statistics_of(s).active_standard_count, 1);
    run_ticks(s, 30);
    assert_near(position_of(s, shot).x, -0.06, 0.005);
}

static void test_fast_sphere_is_swept_and_stays_on_the_near_side(void **state)
{
    check_shot_at_a_thin_wall(*state, 200, PT_CONTACTS_SWEPT);
}

static void test_slow_sphere_is_not_swept(void **state)
{
    check_shot_at_a_thin_wall(*state, 1, PT_CONTACTS_STANDARD);
}

static void test_freed_contacts_are_reused_before_a_block_is_added(void **state)
{
    const stage *s = *state;
    add_floor(s);
    uint32_t blocks = 0;
    for (int round = 0; round < 1000; ++round) {
        pt_body crates[100];
        for (int i = 0; i < 100; ++i) {
            crates[i] = add_crate(s, 1.5F * (float)i - 75, 0.501F, 0);
        }
        run_ticks(s, 1);
        assert_int_equal(statistics_of(s).contact_count, 100);
        for (int i = 0; i < 100; ++i) {
            CALL(s, body.destroy, crates[i]);
        }
        blocks = round ? blocks : statistics_of(s).contact_block_count;
        assert_int_equal(statistics_of(s).contact_block_count, blocks);
    }
}

static uint64_t records_visited_among(uint32_t other_pairs)
{
    stage *s = open_stage(NULL);
    add_floor(s);
    pt_body doomed[1000];
    for (uint32_t i = 0; i < 1000 + other_pairs; ++i) {
        const div_t place = div((int)i, 320);
        doomed[i % 1000] =
            add_body(s, sphere_shape(0.1F), {"position", {0.5 * place.rem - 80, 0.1, 0.5 * place.quot - 80}});
    }
    detect(s);
    assert_int_equal(statistics_of(s).pair_count, 1000 + other_pairs);
    for (int i = 0; i < 1000; ++i) {
        CALL(s, body.destroy, doomed[i]);
    }
    const uint64_t visited = inside(s)->collision.records_visited;
    close_stage(s);
    return visited;
}

static void test_destroying_a_body_visits_only_its_own_records(void **state)
{
    (void)state;
    assert_int_equal(records_visited_among(1000), 2000);
    assert_int_equal(records_visited_among(100000), 2000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_no_block_exists_before_the_first_contact),
        STAGE_TEST(test_overlapping_bounds_make_a_pair_without_a_contact),
        STAGE_TEST(test_resting_crate_keeps_one_contact_that_carries_its_weight),
        STAGE_TEST(test_solver_starts_from_the_last_load_until_contacts_are_cleared),
        STAGE_TEST(test_table_has_one_pair_and_a_contact_for_each_leg),
        STAGE_TEST(test_contact_that_is_lost_and_found_has_a_new_id),
        STAGE_TEST(test_contact_keeps_its_address_as_others_are_made),
        STAGE_TEST(test_sleeping_contacts_are_kept_unchanged),
        STAGE_TEST(test_kept_contacts_return_in_the_tick_that_wakes_them),
        STAGE_TEST(test_destroying_a_body_detaches_its_pairs_until_the_next_tick),
        STAGE_TEST(test_disabling_a_body_detaches_its_pairs_until_the_next_tick),
        STAGE_TEST(test_body_in_a_reused_slot_inherits_no_contact),
        STAGE_TEST(test_fast_sphere_is_swept_and_stays_on_the_near_side),
        STAGE_TEST(test_slow_sphere_is_not_swept),
        STAGE_TEST(test_freed_contacts_are_reused_before_a_block_is_added),
        cmocka_unit_test(test_destroying_a_body_visits_only_its_own_records),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
