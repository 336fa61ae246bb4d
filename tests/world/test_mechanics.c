/* Motion that mechanics predicts. */
#include "support/stage.h"

static void remove_gravity(const stage *s)
{
    SET(s, s->world, {"gravity", {0}});
}

static void test_free_fall_is_the_same_for_any_mass_and_follows_gravity_scale(void **state)
{
    const stage *s = *state;
    const float masses[] = {0.001F, 1000, 1}, scales[] = {1, 1, -0.5F};
    pt_body bodies[3];
    for (int i = 0; i < 3; ++i) {
        bodies[i] = add_body(s, sphere_shape(0.5F), {"position", {5 * i, 0, 0}}, {"mass", {masses[i]}},
                             {"gravity_scale", {scales[i]}});
    }
    run_ticks(s, 120);
    for (int i = 0; i < 3; ++i) {
        assert_within_percent(velocity_of(s, bodies[i]).y, -scales[i] * GRAVITY * 2, 0.01);
        assert_within_percent(position_of(s, bodies[i]).y, -scales[i] * GRAVITY * 2, 1);
    }
}

static void test_small_swing_has_the_period_of_a_pendulum(void **state)
{
    const stage *s = *state;
    const float length = 2, angle = 0.05F;
    const pt_body bob = add_body(s, sphere_shape(0.05F), {"position", {length * sinf(angle), -length * cosf(angle), 0}},
                                 {"allow_sleep", {false}});
    add_joint(s, PT_JOINT_POINT, 0, bob, PT_VEC3_ZERO);
    float crossings[4];
    int found = 0;
    for (int tick = 0; tick < 1000 && found < 4; ++tick) {
        const float before = position_of(s, bob).x;
        run_ticks(s, 1);
        const float after = position_of(s, bob).x;
        if (before > 0 && after <= 0) {
            crossings[found++] = ((float)tick + before / (before - after)) * TICK;
        }
    }
    assert_int_equal(found, 4);
    assert_within_percent((crossings[3] - crossings[0]) / 3, 2 * PT_PI * sqrtf(length / GRAVITY), 0.5);
}

/* Gives the body, which lies on the slope; downhill is -X. */
static pt_body put_on_slope(const stage *s, pt_shape_settings shape, float angle, float z)
{
    const pt_setting tilt = {"rotation", {0, 0, sinf(angle / 2), cosf(angle / 2)}};
    add_body(s, box_shape(50, 0.5F, 2), {"type", {PT_BODY_STATIC}}, {"position", {0, 0, z}}, tilt);
    return add_body(s, shape, {"position", {-0.75F * sinf(angle), 0.75F * cosf(angle), z}}, tilt);
}

static void test_box_slides_only_past_its_friction_angle(void **state)
{
    const stage *s = *state;
    SET(s, s->world, {"allow_sleep", {false}});
    const float friction = 0.6F, steep = atanf(friction) + 0.03F;
    const pt_body held = put_on_slope(s, box_shape(0.5F, 0.25F, 0.5F), atanf(friction) - 0.03F, 0);
    const pt_body sliding = put_on_slope(s, box_shape(0.5F, 0.25F, 0.5F), steep, 10);
    const vec3s start = position_of(s, held);
    run_ticks(s, 60);
    const float speed = glms_vec3_norm(velocity_of(s, sliding));
    run_ticks(s, 120);
    assert_below(glms_vec3_distance(position_of(s, held), start), 0.002);
    assert_within_percent(glms_vec3_norm(velocity_of(s, sliding)) - speed,
                          2 * GRAVITY * (sinf(steep) - friction * cosf(steep)), 2);
}

static void test_ball_rolls_downhill_at_five_sevenths_of_sliding(void **state)
{
    const stage *s = *state;
    const pt_body ball = put_on_slope(s, sphere_shape(0.25F), 0.3F, 0);
    run_ticks(s, 120);
    const float speed = glms_vec3_norm(velocity_of(s, ball));
    assert_within_percent(speed, 2 * GRAVITY * sinf(0.3F) * 5 / 7, 1);
    assert_within_percent(spin_of(s, ball).z * 0.25F, speed, 1);
}

static void test_bounce_reaches_restitution_squared_of_the_drop(void **state)
{
    const stage *s = *state;
    add_floor(s);
    for (int i = 0; i < 12; ++i) {
        const float restitution = 0.5F + 0.25F * (float)(i % 3), height = 1 + 0.37F * (float)i;
        const pt_body body = add_body(s, i % 2 ? sphere_shape(0.25F) : box_shape(0.25F, 0.25F, 0.25F),
                                      {"position", {0, height + 0.25, 0}}, {"restitution", {restitution}});
        for (int tick = 0; tick < 200 && velocity_of(s, body).y <= 0; ++tick) {
            run_ticks(s, 1);
        }
        while (velocity_of(s, body).y > 0) {
            run_ticks(s, 1);
        }
        /* The speed of arrival is known to within one step of gravity, and a bounce never gains. */
        const float leaving = sqrtf(2 * GRAVITY * (position_of(s, body).y - 0.25F));
        const float expected = restitution * sqrtf(2 * GRAVITY * height);
        assert_below(leaving, expected);
        assert_near(leaving, expected, 1.25 * GRAVITY * TICK);
        CALL(s, body.destroy, body);
    }
}

static void test_elastic_impact_of_equal_balls_swaps_their_velocities(void **state)
{
    const stage *s = *state;
    remove_gravity(s);
    const pt_body cue = add_body(s, sphere_shape(0.25F), {"linear_velocity", {3, 0, 0}}, {"restitution", {1}});
    const pt_body target = add_body(s, sphere_shape(0.25F), {"position", {1.23, 0, 0}});
    run_ticks(s, 30);
    assert_vec3_near(velocity_of(s, cue), 0, 0, 0, 0.03);
    assert_vec3_near(velocity_of(s, target), 3, 0, 0, 0.03);
}

typedef struct momentum {
    vec3s linear, angular;
    float energy;
} momentum;

static momentum momentum_of(const stage *s, const pt_body *bodies, int count)
{
    momentum sum = {0};
    for (int i = 0; i < count; ++i) {
        const pt_body_info info = info_of(s, bodies[i]);
        const pt_transform pose = {position_of(s, bodies[i]), rotation_of(s, bodies[i])};
        const vec3s velocity = velocity_of(s, bodies[i]), spin = pt_unrotate(pose.rotation, spin_of(s, bodies[i]));
        const vec3s linear = glms_vec3_scale(velocity, info.mass);
        vec3s own;
        for (int axis = 0; axis < 3; ++axis) {
            own.raw[axis] = glms_vec3_dot(pt_vec3_load(info.inertia + 3 * axis), spin);
        }
        const vec3s orbital = glms_vec3_cross(pt_transform_point(pose, pt_vec3_load(info.center_of_mass)), linear);
        sum.linear = glms_vec3_add(sum.linear, linear);
        sum.angular = glms_vec3_add(sum.angular, glms_vec3_add(orbital, pt_rotate(pose.rotation, own)));
        sum.energy += (glms_vec3_dot(linear, velocity) + glms_vec3_dot(own, spin)) / 2;
    }
    return sum;
}

static void test_collisions_keep_momentum_and_add_no_energy(void **state)
{
    const stage *s = *state;
    remove_gravity(s);
    const pt_shape_settings shapes[] = {sphere_shape(0.4F), capsule_shape(0.2F, 0.4F), box_shape(0.2F, 0.3F, 0.4F)};
    for (uint64_t round = 0, seed = 2; round < 36; ++round) {
        pt_body bodies[2];
        for (int i = 0; i < 2; ++i) {
            float q[4];
            random_rotation(&seed, q);
            bodies[i] = add_body(s, shapes[i ? round % 3 : round / 3 % 3], {"position", {2 * i - 1, 1 + 0.2 * i, 0}},
                                 {"rotation", {q[0], q[1], q[2], q[3]}}, {"mass", {random_between(&seed, 1, 20)}},
                                 {"linear_velocity", {i ? 0 : random_between(&seed, 3, 10), 0, 0}},
                                 {"restitution", {random_between(&seed, 0, 0.8F)}});
        }
        const momentum before = momentum_of(s, bodies, 2);
        run_ticks(s, 45);
        const momentum after = momentum_of(s, bodies, 2);
        assert_below(0.01, velocity_of(s, bodies[1]).x);
        assert_below(glms_vec3_distance(after.linear, before.linear), 1e-4 * glms_vec3_norm(before.linear));
        assert_below(glms_vec3_distance(after.angular, before.angular), 0.05 * glms_vec3_norm(before.angular));
        assert_below(after.energy, before.energy);
        CALL(s, body.destroy, bodies[0]);
        CALL(s, body.destroy, bodies[1]);
    }
}

static pt_body spin_t_handle(const stage *s, bool gyroscopic)
{
    remove_gravity(s);
    const pt_shape_settings shapes[] = {box_shape(0.5F, 0.05F, 0.05F),
                                        shape_at(box_shape(0.05F, 0.25F, 0.05F), 0, 0.3F, 0)};
    return add_compound(s, shapes, 2, SETTINGS({"angular_velocity", {0.05, 10, 0}}, {"gyroscopic", {gyroscopic}}));
}

static void test_t_handle_flips_and_keeps_its_angular_momentum(void **state)
{
    const stage *s = *state;
    const pt_body handle = spin_t_handle(s, true);
    const momentum before = momentum_of(s, &handle, 1);
    float lowest = 1;
    for (int tick = 0; tick < 240; ++tick) {
        run_ticks(s, 1);
        lowest = pt_min(lowest, pt_rotate(rotation_of(s, handle), pt_vec3(0, 1, 0)).y);
    }
    const momentum after = momentum_of(s, &handle, 1);
    assert_below(lowest, -0.95);
    assert_below(glms_vec3_distance(after.angular, before.angular), 0.05 * glms_vec3_norm(before.angular));
    assert_below(after.energy, 1.001 * before.energy);
}

static void test_body_that_is_not_gyroscopic_keeps_its_angular_velocity(void **state)
{
    const stage *s = *state;
    const pt_body handle = spin_t_handle(s, false);
    run_ticks(s, 240);
    assert_vec3_near(spin_of(s, handle), 0.05F, 10, 0, 1e-4);
}

static void test_damping_decays_velocity_exponentially(void **state)
{
    const stage *s = *state;
    remove_gravity(s);
    const pt_body ball =
        add_body(s, sphere_shape(0.5F), {"linear_velocity", {10, 0, 0}}, {"angular_velocity", {0, 10, 0}},
                 {"linear_damping", {0.5}}, {"angular_damping", {1}});
    run_ticks(s, 60);
    assert_within_percent(velocity_of(s, ball).x, 10 * exp(-0.5), 1);
    assert_within_percent(spin_of(s, ball).y, 10 * exp(-1), 1);
}

static void test_impulse_acts_at_once_and_force_for_one_step(void **state)
{
    const stage *s = *state;
    remove_gravity(s);
    const pt_body ball = add_body(s, sphere_shape(1), {"position", {5, 0, 0}}, {"mass", {5}});
    pt_push push = {ball, PT_PUSH_IMPULSE | PT_PUSH_AT_POINT, .linear = {0, 10, 0}, .angular = {2, 0, 0},
                    .point = {6, 0, 0}};
    CALL(s, body.push, &push, 1);
    assert_vec3_near(velocity_of(s, ball), 0, 2, 0, 1e-5);
    assert_vec3_near(spin_of(s, ball), 1, 0, 5, 1e-5);
    push = (pt_push){ball, .linear = {150, 0, 0}, .angular = {0, 60, 0}};
    CALL(s, body.push, (pt_push[]){push, push}, 2);
    assert_near(velocity_of(s, ball).x, 0, 0);
    run_ticks(s, 10);
    assert_vec3_near(velocity_of(s, ball), 1, 2, 0, 1e-4);
    assert_vec3_near(spin_of(s, ball), 1, 1, 5, 1e-4);
}

static void test_speed_limits_hold_whatever_the_push(void **state)
{
    const stage *s = *state;
    for (uint32_t flags = 0; flags < 4; ++flags) {
        const pt_body mote =
            add_body(s, box_shape(0.001F, 0.002F, 0.003F), {"mass", {1e-9}}, {"position", {0, 0, 10 * flags}});
        CALL(s, body.push,
             &(pt_push){mote, flags, .linear = {1e15F, 0, 0}, .angular = {1e15F, 1e15F, 0}, .point = {0, 1e9F, 0}}, 1);
        run_ticks(s, 2);
        assert_within_percent(glms_vec3_norm(velocity_of(s, mote)), 1000, 0.1);
        assert_below(glms_vec3_norm(spin_of(s, mote)), 200.1);
    }
}

static void test_locked_axes_stay_still_through_pushes_and_impacts(void **state)
{
    const stage *s = *state;
    add_floor(s);
    const pt_body flat =
        add_body(s, box_shape(0.2F, 0.5F, 0.3F), {"position", {0, 2, 0}}, {"rotation", {0.3, 0.2, 0.1, 1}},
                 {"linear_velocity", {1, 0, 1}}, {"angular_velocity", {1, 1, 1}}, {"mass", {1}},
                 {"lock_linear_z", {true}}, {"lock_angular_x", {true}}, {"lock_angular_y", {true}});
    const vec3s depth = pt_unrotate(rotation_of(s, flat), pt_vec3(0, 0, 1));
    assert_vec3_near(velocity_of(s, flat), 1, 0, 0, 0);
    const float per_spin = momentum_of(s, &flat, 1).angular.z + 2;
    CALL(s, body.push, &(pt_push){flat, PT_PUSH_IMPULSE, .linear = {0, 0, 5}, .angular = {5, 5, per_spin}}, 1);
    assert_vec3_near(spin_of(s, flat), 0, 0, 2, 1e-4);
    for (int tick = 0; tick < 240; ++tick) {
        CALL(s, body.push, &(pt_push){flat, .linear = {0, 0, 5}, .angular = {5, 5, 0}}, 1);
        run_ticks(s, 1);
        assert_near(position_of(s, flat).z, 0, 1e-6);
        assert_vec3_near(pt_rotate(rotation_of(s, flat), depth), 0, 0, 1, 1e-4);
    }
    assert_near(info_of(s, flat).bounds_min[1], 0, 0.005);
}

static void test_cubes_that_meet_face_on_share_their_momentum_without_turning(void **state)
{
    const stage *s = *state;
    remove_gravity(s);
    for (int i = 0; i < 8; ++i) {
        const pt_body struck = add_crate(s, 1.5F + 0.004F * (float)i, 0, 3 * (float)i);
        const pt_body striker = add_crate(s, 0, 0, 3 * (float)i);
        SET(s, striker, {"linear_velocity", {2, 0, 0}});
        run_ticks(s, 30);
        assert_vec3_near(velocity_of(s, struck), 1, 0, 0, 0.002);
        assert_vec3_near(spin_of(s, struck), 0, 0, 0, 0.002);
    }
}

static void test_cube_that_is_dropped_flat_bounces_on_the_spot(void **state)
{
    const stage *s = *state;
    add_floor(s);
    const pt_body cube = add_crate(s, 0, 2.5F, 0);
    SET(s, cube, {"restitution", {0.5}});
    run_ticks(s, 300);
    assert_vec3_near(position_of(s, cube), 0, 0.5F, 0, 0.01);
}

static void test_log_that_lands_hard_on_its_side_stays_there(void **state)
{
    const stage *s = *state;
    add_floor(s);
    for (int i = 0; i < 12; ++i) {
        const pt_shape_settings shape = i % 2 ? capsule_shape(0.5F, 0.5F) : cylinder_shape(0.5F, 0.5F);
        const float x = 8 * (float)i - 44;
        const pt_body log =
            add_body(s, shape, {"position", {x, 3 + 0.37 * i, 0}}, {"rotation", {0.70710678, 0, 0, 0.70710678}},
                     {"linear_velocity", {0, -10 - 25 * i, 0}});
        run_ticks(s, 90);
        assert_vec3_near(position_of(s, log), x, 0.5F, 0, 0.02);
    }
}

/* It needs 2 m/s^2 toward the middle, and friction can give 5.9. */
static void test_crate_keeps_its_place_on_a_turntable(void **state)
{
    const stage *s = *state;
    const pt_body older = add_crate(s, -2, 0.5F, 0);
    add_body(s, box_shape(4, 0.5F, 4), {"type", {PT_BODY_KINEMATIC}}, {"position", {0, -0.5, 0}},
             {"angular_velocity", {0, 1, 0}});
    const pt_body crates[] = {older, add_crate(s, 2, 0.5F, 0)};
    run_ticks(s, 1200);
    for (int i = 0; i < 2; ++i) {
        assert_near(hypotf(position_of(s, crates[i]).x, position_of(s, crates[i]).z), 2, 0.03);
    }
}

static void test_seams_of_a_tiled_floor_trip_nothing(void **state)
{
    const stage *s = *state;
    const pt_shape_settings shapes[] = {sphere_shape(0.25F), box_shape(0.25F, 0.25F, 0.25F),
                                        capsule_shape(0.15F, 0.1F)};
    const float speeds[] = {0.2F, 1, 3.7F, 10, 31};
    for (int i = 0; i < 64; ++i) {
        add_body(s, box_shape(0.5F, 0.5F, 20), {"type", {PT_BODY_STATIC}}, {"position", {i, -0.5, 0}},
                 {"friction", {0}});
    }
    pt_body sliders[15];
    for (int i = 0; i < 15; ++i) {
        sliders[i] = add_body(s, shapes[i % 3], {"position", {0.2, 0.25, i}}, {"linear_velocity", {speeds[i / 3]}},
                              {"lock_angular_z", {i % 3 == 2}});
    }
    run_ticks(s, 120);
    for (int i = 0; i < 15; ++i) {
        assert_vec3_near(velocity_of(s, sliders[i]), speeds[i / 3], 0, 0, 0.02);
    }
}

static void test_shot_is_turned_only_by_what_it_meets(void **state)
{
    const stage *s = *state;
    remove_gravity(s);
    add_body(s, box_shape(0.5F, 0.5F, 50), {"type", {PT_BODY_STATIC}}, {"position", {0, -0.5, 0}});
    for (int i = 0; i < 40; ++i) {
        const float speed = 20 + 10 * (float)i, gap = i % 2 ? 0.005F : -0.01F;
        const pt_body shot =
            add_body(s, sphere_shape(0.05F), {"position", {-5, 0.05 + gap, i}}, {"linear_velocity", {speed}});
        run_ticks(s, 20);
        assert_int_equal(velocity_of(s, shot).y > 0, gap < 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_free_fall_is_the_same_for_any_mass_and_follows_gravity_scale),
        STAGE_TEST(test_small_swing_has_the_period_of_a_pendulum),
        STAGE_TEST(test_box_slides_only_past_its_friction_angle),
        STAGE_TEST(test_ball_rolls_downhill_at_five_sevenths_of_sliding),
        STAGE_TEST(test_bounce_reaches_restitution_squared_of_the_drop),
        STAGE_TEST(test_elastic_impact_of_equal_balls_swaps_their_velocities),
        STAGE_TEST(test_collisions_keep_momentum_and_add_no_energy),
        STAGE_TEST(test_t_handle_flips_and_keeps_its_angular_momentum),
        STAGE_TEST(test_body_that_is_not_gyroscopic_keeps_its_angular_velocity),
        STAGE_TEST(test_damping_decays_velocity_exponentially),
        STAGE_TEST(test_impulse_acts_at_once_and_force_for_one_step),
        STAGE_TEST(test_speed_limits_hold_whatever_the_push),
        STAGE_TEST(test_locked_axes_stay_still_through_pushes_and_impacts),
        STAGE_TEST(test_cubes_that_meet_face_on_share_their_momentum_without_turning),
        STAGE_TEST(test_cube_that_is_dropped_flat_bounces_on_the_spot),
        STAGE_TEST(test_log_that_lands_hard_on_its_side_stays_there),
        STAGE_TEST(test_crate_keeps_its_place_on_a_turntable),
        STAGE_TEST(test_seams_of_a_tiled_floor_trip_nothing),
        STAGE_TEST(test_shot_is_turned_only_by_what_it_meets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
