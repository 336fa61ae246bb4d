/* Bodies on meshes and height fields, and in compounds. */
#include "geometry/surfaces.h"

#include <string.h>

enum { GRID, T_JUNCTIONS, UPSIDE_DOWN, HEIGHT_FIELD, FLOOR_KINDS };

static pt_shape_settings height_field_shape(const stage *s, const float *heights, const uint8_t *holes, uint32_t side)
{
    pt_geometry field = 0;
    CALL(s, geometry.create_height_field,
         &(pt_height_field_data){sizeof(pt_height_field_data), side, side, false, heights, holes}, &field);
    return geometry_shape(PT_SHAPE_HEIGHT_FIELD, field);
}

/* Level at y = 0, and 48 m across. */
static pt_shape_settings floor_shape(const stage *s, int kind)
{
    static soup floor;
    static const float heights[97 * 97];
    if (kind == HEIGHT_FIELD) {
        pt_shape_settings shape = height_field_shape(s, heights, NULL, 97);
        shape.scale[0] = shape.scale[2] = 0.5F;
        return shape;
    }
    floor.count = 0;
    const vec3s x = pt_vec3(8, 0, 0), z = pt_vec3(0, 0, 8);
    for (uint32_t tile = 0; tile < 36; ++tile) {
        const uint32_t column = tile % 6, row = tile / 6;
        const vec3s corner = pt_vec3(8 * (float)column - 24, 0, 8 * (float)row - 24);
        soup_add_grid(&floor, corner, kind == UPSIDE_DOWN ? x : z, kind == UPSIDE_DOWN ? z : x,
                      kind == T_JUNCTIONS ? 2 + tile % 5 : 5);
    }
    return soup_shape(s, &floor, kind == UPSIDE_DOWN);
}

/* Sends the shape 30 m across each kind of floor, and checks its velocity in every tick. */
static void check_crossing(const stage *s, pt_shape_settings shape, float height, float rolling_radius, float speed)
{
    for (int kind = 0; kind < FLOOR_KINDS; ++kind) {
        const pt_body floor = add_body(s, floor_shape(s, kind), {"type", {PT_BODY_STATIC}});
        const vec3s velocity = pt_vec3(0.96F * speed, 0, 0.28F * speed);
        const vec3s spin =
            rolling_radius > 0 ? pt_vec3(velocity.z / rolling_radius, 0, -velocity.x / rolling_radius) : PT_VEC3_ZERO;
        const pt_body body = add_body(s, shape, {"position", {-15, height, -5}}, {"friction", {rolling_radius > 0}},
                                      {"allow_sleep", {false}});
        run_ticks(s, 20);
        SET(s, body, {"linear_velocity", {velocity.x, 0, velocity.z}}, {"angular_velocity", {spin.x, 0, spin.z}});
        for (int tick = 0; (float)tick * TICK * speed < 30; ++tick) {
            run_ticks(s, 1);
            assert_vec3_near(velocity_of(s, body), velocity.x, 0, velocity.z, 0.01 + 0.002 * speed);
            assert_near(position_of(s, body).y, height, 0.003);
            assert_int_equal(statistics_of(s).contact_count, 1);
        }
        CALL(s, body.destroy, body);
        CALL(s, body.destroy, floor);
    }
}

static void test_solids_slide_over_a_flat_surface_as_on_a_plane(void **state)
{
    for (int fast = 0; fast < 2; ++fast) {
        check_crossing(*state, box_shape(0.5F, 0.3F, 0.4F), 0.3F, 0, fast ? 40 : 4);
        check_crossing(*state, cylinder_shape(0.5F, 0.3F), 0.3F, 0, fast ? 40 : 4);
        pt_shape_settings lying = capsule_shape(0.2F, 0.7F);
        lying.rotation[0] = 1;
        check_crossing(*state, lying, 0.2F, 0, fast ? 40 : 4);
    }
}

static void test_a_ball_rolls_over_a_flat_surface_as_on_a_plane(void **state)
{
    check_crossing(*state, sphere_shape(0.25F), 0.25F, 0.25F, 3);
    check_crossing(*state, sphere_shape(1), 1, 1, 30);
}

static void test_a_box_slides_down_a_mesh_ramp_as_friction_says(void **state)
{
    const stage *s = *state;
    const double slope = 0.5, friction = 0.3, half = slope / 2;
    add_body(s, floor_shape(s, GRID), {"type", {PT_BODY_STATIC}}, {"friction", {friction}},
             {"rotation", {0, 0, sin(half), cos(half)}});
    const pt_body box =
        add_body(s, box_shape(0.5F, 0.2F, 0.5F), {"position", {-0.2 * sin(slope), 0.2 * cos(slope), 0.3}},
                 {"friction", {friction}}, {"rotation", {0, 0, sin(half), cos(half)}});
    run_ticks(s, 180);
    assert_within_percent(glms_vec3_norm(velocity_of(s, box)), 3 * GRAVITY * (sin(slope) - friction * cos(slope)), 1);
}

static void test_a_ball_rolls_along_a_ridge_without_a_bump(void **state)
{
    const stage *s = *state;
    static soup roof;
    soup_add_grid(&roof, pt_vec3(-10, 0, 0), pt_vec3(0, -2, 2), pt_vec3(20, 0, 0), 20);
    soup_add_grid(&roof, pt_vec3(-10, 0, 0), pt_vec3(20, 0, 0), pt_vec3(0, -2, -2), 20);
    add_soup(s, &roof);
    const pt_body ball = add_body(s, sphere_shape(0.5F), {"position", {-9, 0.5, 0}}, {"linear_velocity", {4, 0, 0}},
                                  {"angular_velocity", {0, 0, -8}}, {"lock_linear_z", {true}});
    run_ticks(s, 10);
    for (int tick = 0; tick < 240; ++tick) {
        run_ticks(s, 1);
        assert_vec3_near(velocity_of(s, ball), 4, 0, 0, 0.02);
    }
}

static void test_a_box_that_overhangs_a_rim_tips_off_and_is_not_thrown(void **state)
{
    const stage *s = *state;
    static soup table;
    soup_add_cube(&table, 2, 4, false);
    for (int two_sided = 0; two_sided < 2; ++two_sided) {
        const double z = 10 * two_sided;
        add_body(s, soup_shape(s, &table, two_sided), {"type", {PT_BODY_STATIC}}, {"position", {0, -2, z}});
        const pt_body stays = add_crate(s, 1.9F, 0.495F, (float)z - 1),
                      falls = add_crate(s, 2.1F, 0.495F, (float)z + 1);
        for (int tick = 0; tick < 90; ++tick) {
            run_ticks(s, 1);
            const float drop = 0.52F - position_of(s, falls).y;
            assert_below(glms_vec3_norm2(velocity_of(s, falls)), 2 * GRAVITY * drop);
        }
        assert_vec3_near(position_of(s, stays), 1.9F, 0.5F, (float)z - 1, 0.005);
        assert_below(position_of(s, falls).y, -1);
    }
}

static void test_a_ball_rests_in_a_groove_on_both_sides(void **state)
{
    const stage *s = *state;
    static soup groove;
    soup_add_grid(&groove, pt_vec3(-2, 0, 0), pt_vec3(0, 2, 2), pt_vec3(4, 0, 0), 3);
    soup_add_grid(&groove, pt_vec3(-2, 0, 0), pt_vec3(4, 0, 0), pt_vec3(0, 2, -2), 3);
    add_soup(s, &groove);
    const pt_body ball = add_body(s, sphere_shape(0.5F), {"position", {0.1, 1, 0}});
    run_ticks(s, 120);
    assert_vec3_near(position_of(s, ball), 0.1F, 0.5F * sqrtf(2), 0, 0.003);
    assert_int_equal(statistics_of(s).contact_count, 2);
    assert_true(info_of(s, ball).sleeping);
}

static void test_one_side_lets_bodies_up_through_and_holes_let_them_down(void **state)
{
    const stage *s = *state;
    static const float heights[9] = {0};
    pt_shape_settings field = height_field_shape(s, heights, (const uint8_t[]){0, 1, 0, 0}, 3);
    field.scale[0] = field.scale[2] = 4;
    add_body(s, field, {"type", {PT_BODY_STATIC}});
    const pt_body riser = add_body(s, sphere_shape(0.3F), {"position", {-2, -1, 2}}, {"linear_velocity", {0, 7, 0}});
    const pt_body faller = add_body(s, sphere_shape(0.3F), {"position", {2, 1, -2}});
    run_ticks(s, 150);
    assert_vec3_near(position_of(s, riser), -2, 0.3F, 2, 0.003);
    assert_below(position_of(s, faller).y, -10);
}

static void test_a_moving_mesh_carries_what_was_made_before_it(void **state)
{
    const stage *s = *state;
    const pt_body crate = add_crate(s, 3, 0.5F, 0);
    add_body(s, floor_shape(s, GRID), {"type", {PT_BODY_KINEMATIC}}, {"linear_velocity", {0, 1, 0}},
             {"angular_velocity", {0, 0.2, 0}});
    run_ticks(s, 120);
    const vec3s position = position_of(s, crate);
    assert_near(position.y, 2.5, 0.005);
    assert_vec3_near(velocity_of(s, crate), 0.2F * position.z, 1, -0.2F * position.x, 0.01);
}

static void test_every_solid_comes_to_rest_on_rough_ground(void **state)
{
    const stage *s = *state;
    enum { SIDE = 25, COUNT = 40 };
    uint64_t seed = 3;
    float heights[SIDE * SIDE];
    for (uint32_t i = 0; i < SIDE * SIDE; ++i) {
        const int column = (int)(i % SIDE) - SIDE / 2, row = (int)(i / SIDE) - SIDE / 2;
        heights[i] = 0.03F * (float)(column * column + row * row) + random_between(&seed, 0, 0.5F);
    }
    add_body(s, height_field_shape(s, heights, NULL, SIDE), {"type", {PT_BODY_STATIC}});
    pt_body bodies[COUNT];
    for (uint32_t i = 0; i < COUNT; ++i) {
        const uint32_t column = i % 7, row = i / 7;
        bodies[i] = add_body(s, random_solid(s, &seed, i % 5, 0.5F), {"position", {1.8 * column - 5, 4, 1.8 * row - 5}},
                             {"angular_damping", {2}});
    }
    run_ticks(s, 900);
    assert_int_equal(statistics_of(s).awake_body_count, 0);
    for (uint32_t i = 0; i < COUNT; ++i) {
        pt_shape_settings shape = {.struct_size = sizeof shape};
        CALL(s, body.get_shape, bodies[i], 0, &shape);
        const pt_body_state end = state_of(s, bodies[i]);
        pt_pose pose;
        memcpy(&pose, &end, sizeof pose);
        pt_hit ground;
        CALL(s, query.closest, s->world, &shape, &pose, 1, 2,
             &(pt_query_filter){sizeof(pt_query_filter), .flags = PT_QUERY_IGNORE_DYNAMIC}, &ground);
        assert_true(ground.body && ground.normal[1] > 0 && ground.separation > -0.005F);
    }
}

/* Fires 1,000 bodies at 200 m/s about a tilted room. */
static void check_room(const stage *s, float half, bool two_sided, bool dumbbells)
{
    enum { COUNT = 1000 };
    static soup room;
    room.count = 0;
    soup_add_cube(&room, half, 6, true);
    uint64_t seed = 5;
    float turn[4];
    random_rotation(&seed, turn);
    add_body(s, soup_shape(s, &room, two_sided), {"type", {PT_BODY_STATIC}},
             {"rotation", {turn[0], turn[1], turn[2], turn[3]}});
    static pt_body bodies[COUNT];
    for (uint32_t i = 0; i < COUNT; ++i) {
        const vec3s at = random_point(&seed, 0.55F * half),
                    v = glms_vec3_scale(glms_vec3_normalize(random_point(&seed, 1)), 200);
        const pt_shape_settings solid = random_solid(s, &seed, i % 5, 0.05F);
        const pt_shape_settings shapes[] = {solid, shape_at(solid, 0.16F, 0, 0)};
        bodies[i] = add_compound(s, shapes, dumbbells ? 2 : 1,
                                 SETTINGS({"position", {at.x, at.y, at.z}}, {"linear_velocity", {v.x, v.y, v.z}},
                                          {"restitution", {0.45 * (i % 3)}}, {"friction", {0.5 * (i % 2)}}));
    }
    for (int tick = 0; tick < 40; ++tick) {
        run_ticks(s, 1);
        for (uint32_t i = 0; i < COUNT; ++i) {
            assert_below(glms_vec3_max(pt_vec3_abs(pt_unrotate(pt_quat_load(turn), position_of(s, bodies[i])))), half);
        }
    }
}

static void test_no_fast_small_body_leaves_a_closed_room(void **state)
{
    check_room(*state, 8, false, false);
}

static void test_no_part_of_a_spinning_compound_leaves_a_closed_room(void **state)
{
    check_room(*state, 6, true, true);
}

static void test_a_fast_ring_goes_over_a_peg(void **state)
{
    const stage *s = *state;
    add_floor(s);
    add_body(s, cylinder_shape(0.05F, 1), {"type", {PT_BODY_STATIC}});
    const pt_shape_settings across = box_shape(0.3F, 0.02F, 0.02F), along = box_shape(0.02F, 0.02F, 0.3F);
    const pt_shape_settings sides[] = {shape_at(across, 0, 0, 0.3F), shape_at(across, 0, 0, -0.3F),
                                       shape_at(along, 0.3F, 0, 0), shape_at(along, -0.3F, 0, 0)};
    const pt_body ring =
        add_compound(s, sides, 4, SETTINGS({"position", {0, 2, 0}}, {"linear_velocity", {0, -200, 0}}));
    run_ticks(s, 2);
    assert_near(position_of(s, ring).y, 0.02, 0.03);
}

static void test_a_compound_of_thousands_touches_only_where_it_should(void **state)
{
    const stage *s = *state;
    enum { SIDE = 64 };
    static pt_shape_settings tiles[SIDE * SIDE], legs[4];
    for (uint32_t i = 0; i < SIDE * SIDE; ++i) {
        const uint32_t column = i % SIDE, row = i / SIDE;
        tiles[i] = shape_at(box_shape(0.5F, 0.5F, 0.5F), (float)column, -0.5F, (float)row);
        legs[i % 4] = shape_at(sphere_shape(0.2F), i % 2 ? 1 : -1, 0, i % 4 > 1 ? 1 : -1);
    }
    add_compound(s, tiles, SIDE * SIDE, SETTINGS({"type", {PT_BODY_STATIC}}));
    const pt_body table = add_compound(s, legs, 4, SETTINGS({"position", {20, 1, 30}}));
    run_ticks(s, 90);
    assert_vec3_near(position_of(s, table), 20, 0.2F, 30, 0.003);
    assert_int_equal(statistics_of(s).contact_count, 4);
    pt_hit hit;
    CALL(s, query.rays, s->world, &(pt_ray){{41, 1, 7}, {0, -2, 0}}, 1, NULL, &hit);
    assert_int_equal(hit.shape, 7 * SIDE + 41);
}

static void test_a_dynamic_body_cannot_have_a_surface(void **state)
{
    const stage *s = *state;
    const pt_shape_settings mesh = floor_shape(s, GRID);
    pt_body body = 0;
    assert_refused(s, PT_ERROR_ARGUMENT, "static or kinematic", body.create, s->world, NULL, NULL, &mesh, 1, &body);
    assert_refused(s, PT_ERROR_ARGUMENT, "static or kinematic", body.set_shapes, add_crate(s, 0, 0, 0), &mesh, 1);
    body = add_body(s, mesh, {"type", {PT_BODY_STATIC}});
    assert_refused(s, PT_ERROR_ARGUMENT, "static or kinematic", fields.set, body,
                   SETTINGS({"type", {PT_BODY_DYNAMIC}}));
}

static void test_building_a_surface_survives_every_failed_allocation(void **state)
{
    stage *s = *state;
    static soup cube;
    soup_add_cube(&cube, 1, 4, false);
    const pt_mesh_data data = soup_data(&cube, true);
    const pt_height_field_data grid = {sizeof grid, 9, 7, false, data.vertices, NULL};
    pt_geometry made[2] = {0};
    for (int kind = 0; kind < 2; ++kind) {
        for (long allowed = 1; !made[kind]; ++allowed) {
            s->first_refused = s->allocations + allowed;
            const pt_result result = kind ? ATTEMPT(s, geometry.create_height_field, &grid, &made[kind])
                                          : ATTEMPT(s, geometry.create_mesh, &data, &made[kind]);
            assert_int_equal(result, made[kind] ? PT_OK : PT_ERROR_MEMORY);
        }
    }
    pt_mesh_data back = {.struct_size = sizeof back};
    CALL(s, geometry.get_mesh, made[0], &back);
    assert_true(back.two_sided && back.triangle_count == cube.count);
    assert_memory_equal(back.vertices, cube.corners, cube.count * sizeof *cube.corners);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_solids_slide_over_a_flat_surface_as_on_a_plane),
        STAGE_TEST(test_a_ball_rolls_over_a_flat_surface_as_on_a_plane),
        STAGE_TEST(test_a_box_slides_down_a_mesh_ramp_as_friction_says),
        STAGE_TEST(test_a_ball_rolls_along_a_ridge_without_a_bump),
        STAGE_TEST(test_a_box_that_overhangs_a_rim_tips_off_and_is_not_thrown),
        STAGE_TEST(test_a_ball_rests_in_a_groove_on_both_sides),
        STAGE_TEST(test_one_side_lets_bodies_up_through_and_holes_let_them_down),
        STAGE_TEST(test_a_moving_mesh_carries_what_was_made_before_it),
        STAGE_TEST(test_every_solid_comes_to_rest_on_rough_ground),
        STAGE_TEST(test_no_fast_small_body_leaves_a_closed_room),
        STAGE_TEST(test_no_part_of_a_spinning_compound_leaves_a_closed_room),
        STAGE_TEST(test_a_fast_ring_goes_over_a_peg),
        STAGE_TEST(test_a_compound_of_thousands_touches_only_where_it_should),
        STAGE_TEST(test_a_dynamic_body_cannot_have_a_surface),
        STAGE_TEST(test_building_a_surface_survives_every_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
