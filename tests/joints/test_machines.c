/* Cars, fallen ragdolls, and assemblies that cannot be satisfied. */
#include "joints/assemblies.h"

/* The bodies must stay near, slow and finite, and end up nearly still. */
static void check_calm(stage *s, const pt_body *bodies, size_t count)
{
    for (int step = 0; step < 360; ++step) {
        run_ticks(s, 1);
        for (size_t i = 0; i < count; ++i) {
            assert_below(glms_vec3_norm(position_of(s, bodies[i])), 10);
            assert_below(glms_vec3_norm(velocity_of(s, bodies[i])), step < 300 ? 10 : 0.5);
            assert_below(glms_vec3_norm(spin_of(s, bodies[i])), step < 300 ? 50 : 2);
        }
    }
}

static void test_impossible_loop_stays_calm(void **state)
{
    stage *s = *state;
    const uint32_t types[] = {PT_JOINT_POINT, PT_JOINT_HINGE, PT_JOINT_FIXED};
    for (size_t t = 0; t < PT_COUNT_OF(types); ++t) {
        /* Four bars of 1 m between hooks that are 5 m apart. */
        lab_begin(s, DOWN);
        pt_body bars[4];
        for (int i = 0; i < 4; ++i) {
            bars[i] = lab_add_rod(s, pt_vec3(i, 0, 0), pt_vec3(i + 1, 0, 0), (lab_body){.mass = 1, .radius = 0.05F});
            JOINT(s, types[t], i ? bars[i - 1] : 0, bars[i], pt_vec3(i, 0, 0), .rotation = Z_AXLE);
        }
        pt_pose anchor = {.position = {4}};
        pt_quat_store(anchor.rotation, Z_AXLE);
        JOINT(s, types[t], 0, bars[3], pt_vec3(5, 0, 0), Z_AXLE, .anchor = &anchor);
        check_calm(s, bars, 4);
    }
}

static void test_contradictory_limits_stay_calm(void **state)
{
    stage *s = *state;
    for (uint32_t type = PT_JOINT_HINGE; type <= PT_JOINT_SLIDER; ++type) {
        lab_begin(s, DOWN);
        const pt_body body = BODY(s, .mass = 3, .at = {{0, 0, 0.4F}});
        JOINT(s, type, .child = body,
              .shorthand = LIST({"limit_mode", {1}}, {"lower_limit", {0.5}}, {"upper_limit", {1}}));
        JOINT(s, type, .child = body,
              .shorthand = LIST({"limit_mode", {1}}, {"lower_limit", {-1}}, {"upper_limit", {-0.5}}));
        check_calm(s, &body, 1);
    }
}

static void test_dropped_ragdoll_falls_asleep(void **state)
{
    stage *s = *state;
    uint64_t seed = 4;
    for (int trial = 0; trial < 8; ++trial) {
        lab_begin(s, DOWN);
        add_floor(s);
        pt_transform pose = {.position = {{0, 2.2F, 0}}};
        random_rotation(&seed, pose.rotation.raw);
        build_ragdoll(s, pose, PT_VEC3_ZERO);
        run_ticks(s, 900);
        assert_int_equal(statistics_of(s).awake_body_count, 0);
    }
}

static float random_power_of_ten(uint64_t *seed, float lowest, float highest)
{
    return powf(10, random_between(seed, lowest, highest));
}

/* Sizes, masses and speeds from all over their ranges, jointed and thrown at the floor. */
static void test_extreme_bodies_stay_finite(void **state)
{
    stage *s = *state;
    uint64_t seed = 6;
    for (uint32_t round = 0; round < 400; ++round) {
        lab_begin(s, DOWN);
        add_floor(s);
        pt_body bodies[3];
        for (uint32_t i = 0; i < 3; ++i) {
            const float size = random_power_of_ten(&seed, -3, 3), width = random_power_of_ten(&seed, -3, 3);
            const float mass = random_power_of_ten(&seed, -4, 6), speed = random_power_of_ten(&seed, -3, 8);
            const pt_shape_settings shapes[] = {sphere_shape(size), capsule_shape(width, size),
                                                box_shape(size, width, width)};
            bodies[i] = add_body(s, shapes[(round + i) % 3], {"mass", {round % 7 < 4 ? mass : 0}},
                                 {"position", {0, width, 0}}, {"rotation", {0.1 * i, 0.2, 0, 1}},
                                 {"linear_velocity", {speed, -speed, 0}}, {"angular_velocity", {5, 6, 7}});
        }
        const pt_joint joint =
            add_joint(s, round % (PT_JOINT_GENERIC + 1), round % 5 ? bodies[0] : 0, bodies[1], pt_vec3(0, 1, 0));
        run_ticks(s, 20);
        assert_true(isfinite(glms_vec3_norm_one(lab_read(s, joint).force)));
        for (uint32_t i = 0; i < 3; ++i) {
            assert_below(glms_vec3_norm(position_of(s, bodies[i])), 1e9);
            assert_below(glms_vec3_norm(spin_of(s, bodies[i])), 1e9);
        }
    }
}

typedef struct built_car {
    pt_body chassis;
    pt_joint wheels[4]; /* The front two first. */
} built_car;

static const float chassis_mass = 1000, wheel_mass = 20, wheel_radius = 0.35F, wheelbase = 2.6F, spring = 40000;

/* It faces +Z. Each wheel turns about X, rides on a spring along Y and, at the front, steers about Y. */
static built_car build_car(stage *s)
{
    lab_begin(s, DOWN);
    add_floor(s);
    built_car car = {.chassis = BODY(s, .mass = chassis_mass, .half = {{0.8F, 0.2F, 1.8F}}, .at = {{0, 0.6F, 0}})};
    for (int i = 0; i < 4; ++i) {
        const vec3s hub = pt_vec3(i % 2 ? 0.8F : -0.8F, wheel_radius, (i < 2 ? 0.5F : -0.5F) * wheelbase);
        const pt_body wheel =
            BODY(s, .mass = wheel_mass, .radius = wheel_radius, .at = hub, .layer = 2, .friction = 1.5F);
        car.wheels[i] = JOINT(
            s, PT_JOINT_HINGE, car.chassis, wheel, hub,
            .fields = LIST({"linear_limit.y_motion", {PT_MOTION_LIMITED}}, {"linear_limit.limit", {0.2}},
                           {"linear_drive.y.enable_position", {1}}, {"linear_drive.y.stiffness", {spring}},
                           {"linear_drive.y.enable_velocity", {1}}, {"linear_drive.y.damping", {4000}},
                           {"cone_limit.swing2_motion", {i < 2 ? PT_MOTION_LIMITED : PT_MOTION_LOCKED}},
                           {"angular_drive.swing.enable_position", {1}}, {"angular_drive.swing.stiffness", {1e5}}));
    }
    run_ticks(s, 120);
    return car;
}

static void drive_rear_wheels(const stage *s, const built_car *car, float spin, float torque)
{
    for (int i = 2; i < 4; ++i) {
        SET(s, car->wheels[i], {"angular_drive.twist.enable_velocity", {1}}, {"angular_drive.twist.damping", {torque}},
            {"angular_drive.twist.max_force", {torque}}, {"angular_drive.angular_velocity_target", {spin}});
    }
}

static void test_car_sits_on_its_springs_and_accelerates_by_its_torque(void **state)
{
    stage *s = *state;
    const built_car car = build_car(s);
    for (int i = 0; i < 4; ++i) {
        assert_near(lab_read(s, car.wheels[i]).offset.y, chassis_mass * GRAVITY / 4 / spring, MILLIMETRE);
    }
    const float torque = 400;
    drive_rear_wheels(s, &car, 100, torque);
    run_ticks(s, 60);
    const float before = velocity_of(s, car.chassis).z;
    run_ticks(s, 180);
    /* A rolling ball counts as 7/5 of its mass. */
    const float acceleration = 2 * torque / wheel_radius / (chassis_mass + 4 * 1.4F * wheel_mass);
    assert_within_percent(velocity_of(s, car.chassis).z - before, 3 * acceleration, 1);
}

static void test_steered_car_drives_round_its_turning_circle(void **state)
{
    stage *s = *state;
    const built_car car = build_car(s);
    const float radius = 12, speed = 4;
    for (int i = 0; i < 2; ++i) {
        /* Every axle points at the centre of the circle, which is toward +X. */
        const float angle = atanf(wheelbase / (radius + (i ? -0.8F : 0.8F)));
        SET(s, car.wheels[i], {"angular_drive.orientation_target", {0, sinf(angle / 2), 0, cosf(angle / 2)}});
    }
    drive_rear_wheels(s, &car, speed / wheel_radius, 200);
    run_ticks(s, 480);
    const float forward = pt_unrotate(rotation_of(s, car.chassis), velocity_of(s, car.chassis)).z;
    assert_within_percent(forward, speed, 5);
    assert_within_percent(forward / spin_of(s, car.chassis).y, radius, 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_EACH_PATH(test_impossible_loop_stays_calm),
        ON_EACH_PATH(test_contradictory_limits_stay_calm),
        ON_EACH_PATH(test_extreme_bodies_stay_finite),
        LAB_TEST(test_dropped_ragdoll_falls_asleep),
        ON_EACH_PATH(test_car_sits_on_its_springs_and_accelerates_by_its_torque),
        ON_EACH_PATH(test_steered_car_drives_round_its_turning_circle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
