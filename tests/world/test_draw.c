#include "support/stage.h"

#define MOST_LINES 400

typedef struct picture {
    uint32_t count;
    pt_line lines[MOST_LINES];
} picture;

static picture draw(const stage *s, uint32_t subjects)
{
    const pt_drawing drawing = {.struct_size = sizeof drawing, .subjects = subjects, .marker_size = 1};
    picture drawn;
    CALL(s, debug.draw, s->world, &drawing, drawn.lines, MOST_LINES, &drawn.count);
    assert_below(drawn.count, MOST_LINES);
    return drawn;
}

static pt_bounds bounds_of(const picture *drawn)
{
    pt_bounds bounds = {glms_vec3_broadcast(FLT_MAX), glms_vec3_broadcast(-FLT_MAX)};
    for (const pt_line *line = drawn->lines; line < drawn->lines + drawn->count; ++line) {
        const vec3s from = pt_vec3_load(line->from), to = pt_vec3_load(line->to);
        bounds = pt_bounds_union(bounds, (pt_bounds){glms_vec3_minv(from, to), glms_vec3_maxv(from, to)});
    }
    return bounds;
}

static void test_a_surface_is_drawn_where_it_is_in_view(void **state)
{
    const stage *s = *state;
    static const float heights[100 * 100];
    pt_geometry field = 0;
    CALL(s, geometry.create_height_field,
         &(pt_height_field_data){sizeof(pt_height_field_data), 100, 100, false, heights, NULL}, &field);
    add_body(s, geometry_shape(PT_SHAPE_HEIGHT_FIELD, field), {"type", {PT_BODY_STATIC}}, {"position", {100, 2, 0}});
    const pt_drawing drawing = {
        .struct_size = sizeof drawing, .subjects = PT_DRAW_SHAPES, .center = {110, 2, 0}, .range = 1};
    picture drawn;
    CALL(s, debug.draw, s->world, &drawing, drawn.lines, MOST_LINES, &drawn.count);
    assert_int_equal(drawn.count, 9 * 2 * 3);
    assert_vec3_near(bounds_of(&drawn).lower, 108.5F, 2, -1.5F, 1e-5);
}

static void test_each_shape_is_drawn_to_its_bounds(void **state)
{
    const stage *s = *state;
    pt_geometry hull = 0;
    CALL(s, geometry.create_hull, (const float[]){0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 3}, 4, &hull);
    const pt_shape_settings shapes[] = {sphere_shape(1), capsule_shape(1, 2), box_shape(1, 2, 3), cylinder_shape(1, 2),
                                        geometry_shape(PT_SHAPE_HULL, hull)};
    for (int i = 0; i < 5; ++i) {
        const pt_body body =
            add_body(s, shape_at(shapes[i], 0, 1, 0), {"position", {5, 6, 7}}, {"rotation", {0, 0, 1, 1}});
        const picture drawn = draw(s, PT_DRAW_SHAPES);
        const pt_body_info info = info_of(s, body);
        assert_below(glms_vec3_distance(bounds_of(&drawn).lower, pt_vec3_load(info.bounds_min)), 1e-5);
        assert_below(glms_vec3_distance(bounds_of(&drawn).upper, pt_vec3_load(info.bounds_max)), 1e-5);
        assert_int_equal(drawn.lines[0].object, body);
        SET(s, body, {"enabled", {0}});
    }
    add_body(s, geometry_shape(PT_SHAPE_PLANE, 0), {"type", {PT_BODY_STATIC}}, {"position", {0, 2, 0}});
    const picture grid = draw(s, PT_DRAW_SHAPES);
    assert_vec3_near(bounds_of(&grid).lower, -10, 2, -10, 1e-6);
}

static void test_contacts_are_drawn_along_their_normals(void **state)
{
    const stage *s = *state;
    const pt_body ground = add_floor(s);
    add_crate(s, 3, 0.5F, 0);
    run_ticks(s, 120);
    const picture drawn = draw(s, PT_DRAW_CONTACTS);
    assert_int_equal(drawn.count, 4);
    assert_vec3_near(bounds_of(&drawn).lower, 2.5F, 0, -0.5F, 0.005);
    assert_vec3_near(bounds_of(&drawn).upper, 3.5F, 1, 0.5F, 0.005);
    CALL(s, body.destroy, ground);
    assert_int_equal(draw(s, PT_DRAW_CONTACTS).count, 0);
}

static void check_limits(const stage *s, uint32_t type, const pt_setting *settings, uint32_t count, pt_bounds expected)
{
    const pt_joint joint = add_joint(s, type, 0, add_crate(s, 0, 9, 0), PT_VEC3_ZERO);
    CALL(s, fields.set, joint, settings, count);
    const picture drawn = draw(s, PT_DRAW_JOINT_LIMITS);
    assert_below(glms_vec3_distance(bounds_of(&drawn).lower, expected.lower), 1e-5);
    assert_below(glms_vec3_distance(bounds_of(&drawn).upper, expected.upper), 1e-5);
    CALL(s, joint.destroy, joint);
}

static void test_joint_frames_and_limits_are_where_they_act(void **state)
{
    const stage *s = *state;
    check_limits(
        s, PT_JOINT_HINGE,
        SETTINGS({"twist_limit.motion", {PT_MOTION_LIMITED}}, {"twist_limit.lower", {0}}, {"twist_limit.upper", {1}}),
        (pt_bounds){PT_VEC3_ZERO, pt_vec3(0, 1, sinf(1))});
    check_limits(s, PT_JOINT_CONE, SETTINGS({"cone_limit.swing1_limit", {0.3}}, {"cone_limit.swing2_limit", {0.6}}),
                 (pt_bounds){pt_vec3(0, -sinf(0.3F), -sinf(0.6F)), pt_vec3(cosf(0.3F), sinf(0.3F), sinf(0.6F))});
    check_limits(s, PT_JOINT_SLIDER,
                 SETTINGS({"linear_limit.x_motion", {PT_MOTION_LIMITED}}, {"linear_limit.lower", {-1}},
                          {"linear_limit.upper", {2}}),
                 (pt_bounds){pt_vec3(-1, -0.25F, -0.25F), pt_vec3(2, 0.25F, 0.25F)});
    check_limits(s, PT_JOINT_DISTANCE, SETTINGS({"linear_limit.upper", {3}}),
                 pt_bounds_around(PT_VEC3_ZERO, pt_vec3(3, 3, 3)));
    add_joint(s, PT_JOINT_FIXED, add_crate(s, 4, 0, 0), add_crate(s, 6, 0, 0), pt_vec3(5, 1, 0));
    const picture frames = draw(s, PT_DRAW_JOINT_FRAMES);
    assert_int_equal(frames.count, 6);
    assert_vec3_near(bounds_of(&frames).lower, 5, 1, 0, 1e-6);
    assert_vec3_near(bounds_of(&frames).upper, 6, 2, 1, 1e-6);
}

static void test_the_range_and_the_capacity_are_kept(void **state)
{
    const stage *s = *state;
    add_crate(s, 0, 0, 0);
    const pt_body far = add_crate(s, 50, 0, 0);
    pt_line lines[2] = {{.color = 0}, {.color = 7}};
    uint32_t count = 0;
    CALL(s, debug.draw, s->world, NULL, NULL, 0, &count);
    assert_int_equal(count, 24);
    pt_drawing drawing = {.struct_size = sizeof drawing, .subjects = PT_DRAW_ALL, .center = {49, 0, 0}, .range = 1};
    CALL(s, debug.draw, s->world, &drawing, lines, 1, &count);
    assert_true(count == 12 && lines[0].object == far && lines[1].color == 7);
    drawing.marker_size = NAN;
    assert_refused(s, PT_ERROR_ARGUMENT, "marker_size", debug.draw, s->world, &drawing, lines, 1, &count);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_a_surface_is_drawn_where_it_is_in_view),
        STAGE_TEST(test_each_shape_is_drawn_to_its_bounds),
        STAGE_TEST(test_contacts_are_drawn_along_their_normals),
        STAGE_TEST(test_joint_frames_and_limits_are_where_they_act),
        STAGE_TEST(test_the_range_and_the_capacity_are_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
