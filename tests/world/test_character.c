#include "geometry/surfaces.h"

#define SKIN 0.01F
#define FALL (-0.02F)

/* A kinematic body 1.8 m tall and 0.6 m wide, whose origin is at its feet. */
typedef struct walker {
    const stage *s;
    pt_body body;
    vec3s feet;
    pt_move_result last;
} walker;

enum { FIGURES = 3 };

static walker add_walker(const stage *s, int figure, vec3s feet)
{
    const pt_shape_settings shapes[FIGURES] = {capsule_shape(0.3F, 0.6F), box_shape(0.3F, 0.9F, 0.3F),
                                               cylinder_shape(0.3F, 0.9F)};
    /* The walkers pass through each other. */
    const pt_body body = add_body(s, shape_at(shapes[figure], 0, 0.9F, 0), {"type", {PT_BODY_KINEMATIC}},
                                  {"collision_layer", {2}}, {"collision_mask", {1}});
    return (walker){s, body, feet, {.struct_size = sizeof(pt_move_result)}};
}

static pt_cast motion_of(const walker *w, vec3s motion)
{
    return (pt_cast){{{w->feet.x, w->feet.y, w->feet.z}, {0, 0, 0, 1}}, {motion.x, motion.y, motion.z}};
}

/* Gives the flags that every move had. */
static uint32_t walk(walker *w, vec3s motion, int moves)
{
    uint32_t always = UINT32_MAX;
    for (int i = 0; i < moves; ++i) {
        const pt_cast cast = motion_of(w, motion);
        CALL(w->s, query.move_and_slide, w->body, &cast, NULL, NULL, &w->last);
        w->feet = glms_vec3_add(w->feet, pt_vec3_load(w->last.travel));
        always &= w->last.flags;
    }
    return always;
}

/* A strip 8 m wide with this outline of x and y, as a mesh. */
static void add_course(const stage *s, const float (*outline)[2], uint32_t count)
{
    static soup course;
    course.count = 0;
    for (uint32_t i = 0; i + 1 < count; ++i) {
        soup_add_grid(&course, pt_vec3(outline[i][0], outline[i][1], -4), pt_vec3(0, 0, 8),
                      pt_vec3(outline[i + 1][0] - outline[i][0], outline[i + 1][1] - outline[i][1], 0), 4);
    }
    add_soup(s, &course);
}

static void test_a_motion_stops_a_skin_short_of_its_obstacle(void **state)
{
    const stage *s = *state;
    const pt_body floor = add_floor(s), crate = add_crate(s, 3, 0.5F, 0);
    for (int figure = 0; figure < FIGURES; ++figure) {
        walker w = add_walker(s, figure, pt_vec3(0, -0.1F, 0));
        const pt_cast cast = motion_of(&w, pt_vec3(4, 0, 0));
        CALL(s, query.test_motion, w.body, &cast, NULL, NULL, &w.last);
        assert_vec3_near(pt_vec3_load(w.last.recovery), 0, 0.1F + SKIN, 0, 1e-4);
        assert_vec3_near(pt_vec3_load(w.last.travel), 2.2F - SKIN, 0.1F + SKIN, 0, 3e-4);
        assert_vec3_near(pt_vec3_load(w.last.remainder), 1.8F + SKIN, 0, 0, 3e-4);
        assert_int_equal(w.last.flags, PT_MOVE_BLOCKED | PT_MOVE_FLOOR | PT_MOVE_WALL);
        assert_true(w.last.hit_count == 2 && w.last.hits[0].body == crate && w.last.floor == floor);
        CALL(s, body.set_exception, w.body, crate, true);
        CALL(s, query.test_motion, w.body, &cast, NULL, NULL, &w.last);
        assert_int_equal(w.last.flags, PT_MOVE_FLOOR);
    }
}

static void test_it_slides_along_a_wall_and_stops_in_the_corner(void **state)
{
    static soup room;
    soup_add_cube(&room, 4, 5, true);
    add_soup(*state, &room);
    for (int figure = 0; figure < FIGURES; ++figure) {
        walker w = add_walker(*state, figure, pt_vec3(3, -4 + SKIN, -3));
        assert_true(walk(&w, pt_vec3(0.05F, FALL, 0.05F), 100) & PT_MOVE_FLOOR);
        assert_vec3_near(w.feet, 3.7F - SKIN, -4 + SKIN, 2, 0.006);
        walk(&w, pt_vec3(0.05F, FALL, 0.05F), 60);
        assert_vec3_near(w.feet, 3.7F - SKIN, -4 + SKIN, 3.7F - SKIN, 0.006);
        walk(&w, pt_vec3(0, 20, 0), 1);
        assert_int_equal(w.last.flags, PT_MOVE_BLOCKED | PT_MOVE_WALL | PT_MOVE_CEILING);
    }
}

static void test_it_walks_gentle_slopes_and_not_steep_ones(void **state)
{
    add_course(*state, (const float[][2]){{-5, 0}, {0, 0}, {4, 2}, {6, 2}, {8, 6}}, 5);
    for (int figure = 0; figure < FIGURES; ++figure) {
        walker w = add_walker(*state, figure, pt_vec3(-2, SKIN, 0.3F));
        assert_true(walk(&w, pt_vec3(0.05F, FALL, 0), 80) & PT_MOVE_FLOOR);
        assert_near(w.feet.x, 2, 0.01);
        assert_near(w.last.floor_normal[1], 2 / sqrt(5), 1e-3);
        const vec3s standing = w.feet;
        walk(&w, pt_vec3(0, FALL, 0), 100);
        assert_below(glms_vec3_distance(w.feet, standing), 0.011);
        assert_true(walk(&w, pt_vec3(0.05F, FALL, 0), 200) & PT_MOVE_FLOOR);
        assert_near(w.feet.y, 2 + SKIN, 0.011);
        assert_true(walk(&w, pt_vec3(-0.1F, 0, 0), 80) & PT_MOVE_FLOOR);
        assert_near(w.feet.y, SKIN, 0.011);
    }
}

static void test_it_climbs_stairs_at_any_pace_and_not_a_high_step(void **state)
{
    add_course(*state,
               (const float[][2]){{-5, 0},
                                  {0, 0},
                                  {0, 0.2F},
                                  {0.4F, 0.2F},
                                  {0.4F, 0.4F},
                                  {0.8F, 0.4F},
                                  {0.8F, 0.6F},
                                  {3, 0.6F},
                                  {3, 0.95F},
                                  {6, 0.95F}},
               10);
    static const float paces[] = {0.005F, 0.03F, 0.15F};
    for (int run = 0; run < 3 * FIGURES; ++run) {
        walker w = add_walker(*state, run % FIGURES, pt_vec3(-1, SKIN, 0.3F));
        const float pace = paces[run / FIGURES];
        walk(&w, pt_vec3(pace, FALL, 0), (int)(4.5F / pace));
        assert_vec3_near(w.feet, 2.7F - SKIN, 0.6F + SKIN, 0.3F, 0.012);
        walk(&w, pt_vec3(-pace, FALL, 0), (int)(4.5F / pace));
        assert_near(w.feet.y, SKIN, 0.011);
    }
}

static void test_it_leaves_the_floor_to_jump_and_reports_a_moving_one(void **state)
{
    const stage *s = *state;
    add_body(s, box_shape(5, 0.5F, 5), {"type", {PT_BODY_KINEMATIC}}, {"position", {0, -0.5, 0}},
             {"linear_velocity", {1, 0, 0}}, {"angular_velocity", {0, 1, 0}});
    walker w = add_walker(s, 0, pt_vec3(2, SKIN, 0));
    walk(&w, pt_vec3(0, FALL, 0), 1);
    assert_vec3_near(pt_vec3_load(w.last.floor_velocity), 1, 0, -2, 1e-4);
    walk(&w, pt_vec3(0, 0.1F, 0), 1);
    assert_int_equal(w.last.flags, 0);
    assert_near(w.feet.y, 0.1F + SKIN, 1e-4);
}

static void test_random_moves_never_end_inside_anything(void **state)
{
    const stage *s = *state;
    static soup room;
    soup_add_cube(&room, 4, 3, true);
    add_soup(s, &room);
    uint64_t seed = 1;
    for (uint32_t i = 0; i < 25; ++i) {
        const vec3s at = random_point(&seed, 4), turn = random_point(&seed, 1);
        add_body(s, random_solid(s, &seed, i % 5, 0.8F), {"type", {PT_BODY_STATIC}},
                 {"position", {at.x, at.y / 3 - 3, at.z}}, {"rotation", {turn.x, turn.y, turn.z, 0.5}});
    }
    for (int figure = 0; figure < FIGURES; ++figure) {
        walker w = add_walker(s, figure, pt_vec3(0, 1, 0));
        pt_shape_settings shape = {.struct_size = sizeof shape};
        CALL(s, body.get_shape, w.body, 0, &shape);
        for (int i = 0; i < 1500; ++i) {
            const vec3s motion = random_point(&seed, i % 10 ? 0.4F : 5);
            walk(&w, pt_vec3(motion.x, motion.y - 0.2F, motion.z), 1);
            const pt_cast at = motion_of(&w, PT_VEC3_ZERO);
            pt_hit nearest;
            CALL(s, query.closest, s->world, &shape, &at.from, 1, 10,
                 &(pt_query_filter){sizeof(pt_query_filter), .ignored_layers = 2}, &nearest);
            assert_below(-nearest.separation, 0.002);
            assert_below(glms_vec3_max(pt_vec3_abs(w.feet)), 4.01);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_a_motion_stops_a_skin_short_of_its_obstacle),
        STAGE_TEST(test_it_slides_along_a_wall_and_stops_in_the_corner),
        STAGE_TEST(test_it_walks_gentle_slopes_and_not_steep_ones),
        STAGE_TEST(test_it_climbs_stairs_at_any_pace_and_not_a_high_step),
        STAGE_TEST(test_it_leaves_the_floor_to_jump_and_reports_a_moving_one),
        STAGE_TEST(test_random_moves_never_end_inside_anything),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
