/* A surface must push a shape as the solid under it would: no more, and no less. */
#include "geometry/ask.h"
#include "geometry/distance.h"
#include "geometry/surfaces.h"

#define REACH 0.05F
#define TRIALS 15000

typedef struct pushes {
    uint32_t count;
    pt_answer all[16];
} pushes;

static void keep(void *user, const pt_answer *answer)
{
    pushes *found = user;
    found->all[found->count++] = *answer;
}

typedef struct trial {
    pt_shape solids[20];
    pt_placed solid;
    uint64_t seed;
} trial;

static trial begin(const stage *s)
{
    trial t = {.seed = 1};
    for (uint32_t i = 0; i < PT_COUNT_OF(t.solids); ++i) {
        t.solids[i] = shape_inside(s, random_solid(s, &t.seed, i % 5, i < 10 ? 0.3F : 1));
    }
    return t;
}

/* Every other pose is nearly upright, as those of resting bodies are. */
static void place_solid(trial *t, uint32_t i, vec3s position)
{
    t->solid = (pt_placed){&t->solids[i / 2 % PT_COUNT_OF(t->solids)],
                           {position, pt_quat_from_vector(random_point(&t->seed, 0.02F))}};
    if (i % 2) {
        random_rotation(&t->seed, t->solid.pose.rotation.raw);
    }
}

/* Moves the solid to a small gap or overlap from a convex reference, and gives how they lie. */
static pt_nearest settle_on(trial *t, const pt_shape *reference)
{
    const pt_nearest start = pt_distance(reference, &PT_TRANSFORM_IDENTITY, t->solid.shape, &t->solid.pose);
    const float gap = random_between(&t->seed, -0.01F, 0.02F);
    t->solid.pose.position = pt_add_scaled(t->solid.pose.position, start.normal, gap - start.distance);
    return pt_distance(reference, &PT_TRANSFORM_IDENTITY, t->solid.shape, &t->solid.pose);
}

static pushes pushes_on(const trial *t, const pt_shape *surface)
{
    pushes found = {0};
    pt_ask_pushes(&t->solid, &(pt_placed){surface, PT_TRANSFORM_IDENTITY}, REACH, keep, &found);
    return found;
}

static void test_a_flat_mesh_pushes_as_a_plane_does(void **state)
{
    trial t = begin(*state);
    static soup floor;
    soup_add_grid(&floor, pt_vec3(-4, 0, -4), pt_vec3(0, 0, 8), pt_vec3(4, 0, 0), 17);
    soup_add_grid(&floor, pt_vec3(0, 0, -4), pt_vec3(0, 0, 8), pt_vec3(4, 0, 0), 5);
    const pt_shape mesh = shape_inside(*state, soup_shape(*state, &floor, false)), plane = {.type = PT_SHAPE_PLANE};
    for (uint32_t i = 0; i < TRIALS; ++i) {
        place_solid(&t, i, random_point(&t.seed, 2));
        const pt_nearest expected = settle_on(&t, &plane);
        const pushes found = pushes_on(&t, &mesh);
        assert_int_equal(found.count, 1);
        assert_vec3_near(found.all[0].normal, 0, 1, 0, 0.002);
        assert_near(found.all[0].separation, expected.distance, 0.003);
    }
}

static void test_a_closed_mesh_pushes_as_its_solid_does(void **state)
{
    trial t = begin(*state);
    static soup cube;
    soup_add_cube(&cube, 1, 3, false);
    const pt_shape box = {.type = PT_SHAPE_BOX, .half_extents = pt_vec3(1, 1, 1)};
    const pt_shape meshes[2] = {shape_inside(*state, soup_shape(*state, &cube, false)),
                                shape_inside(*state, soup_shape(*state, &cube, true))};
    for (uint32_t i = 0; i < TRIALS; ++i) {
        place_solid(&t, i, random_point(&t.seed, 2));
        const pt_nearest expected = settle_on(&t, &box);
        const pushes found = pushes_on(&t, &meshes[i / 40 % 2]);
        assert_true(found.count > 0);
        assert_near(found.all[0].separation, expected.distance, 0.012);
    }
}

static void test_rough_ground_pushes_wherever_a_triangle_is_near(void **state)
{
    const stage *s = *state;
    trial t = begin(s);
    float heights[21 * 21];
    for (uint32_t i = 0; i < PT_COUNT_OF(heights); ++i) {
        heights[i] = random_between(&t.seed, 0, 1);
    }
    pt_geometry field = 0;
    CALL(s, geometry.create_height_field,
         &(pt_height_field_data){sizeof(pt_height_field_data), 21, 21, false, heights, NULL}, &field);
    pt_shape ground = shape_inside(s, geometry_shape(PT_SHAPE_HEIGHT_FIELD, field));
    const pt_placed placed = {&ground, PT_TRANSFORM_IDENTITY};
    for (uint32_t i = 0; i < TRIALS; ++i) {
        ground.scale = pt_vec3(0.5F, (const float[]){0.004F, 0.03F, 0.4F}[i % 3], 0.4F);
        place_solid(&t, i, glms_vec3_add(random_point(&t.seed, 2), pt_vec3(0, 5, 0)));
        pt_answer landing, expected;
        assert_true(pt_ask_paths(&(pt_path){&t.solid, pt_vec3(0, -9, 0), 1}, 1, &placed, 0, &landing));
        t.solid.pose.position.y += random_between(&t.seed, -0.01F, 0.02F) - 9 * landing.fraction;
        assert_true(pt_ask_distance(&t.solid, &placed, 1, &expected));
        const pushes found = pushes_on(&t, &ground);
        assert_true(found.count > 0);
        assert_near(found.all[0].separation, expected.separation, 0.012);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_a_flat_mesh_pushes_as_a_plane_does),
        STAGE_TEST(test_a_closed_mesh_pushes_as_its_solid_does),
        STAGE_TEST(test_rough_ground_pushes_wherever_a_triangle_is_near),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
