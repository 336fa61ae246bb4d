/* The reference takes every shape and triangle in turn, with the tests of two shapes that geometry/ checks. */
#include "bodies/settings.h"
#include "geometry/cast.h"
#include "geometry/distance.h"
#include "geometry/surfaces.h"
#include "world/world.h"

#include <pthread.h>
#include <string.h>

enum { BODIES = 60, PIECES = 1024, QUESTIONS = 300, CAPACITY = 4 };

typedef struct piece {
    pt_shape shape;
    pt_transform pose;
    uint32_t index;
    pt_body body;
    pt_triangle triangle;
} piece;

static piece pieces[PIECES];
static uint32_t piece_count;

static pt_pose random_pose(uint64_t *seed, float extent)
{
    pt_pose pose;
    pt_vec3_store(pose.position, random_point(seed, extent));
    random_rotation(seed, pose.rotation);
    return pose;
}

static pt_transform transform_of(const pt_pose *pose)
{
    return (pt_transform){pt_vec3_load(pose->position), pt_quat_load(pose->rotation)};
}

static void list_pieces(const stage *s, pt_body body, const soup *triangles)
{
    const pt_bodies *bodies = &inside(s)->bodies;
    const pt_collider *collider = &bodies->colliders.items[pt_handle_slot(body)];
    for (uint32_t index = 0; index < collider->part_count; ++index) {
        const pt_part *part = &pt_collider_parts(collider)[index];
        const bool mesh = part->shape.type == PT_SHAPE_MESH;
        for (uint32_t i = 0; i < (mesh ? triangles->count : 1); ++i) {
            piece *p = &pieces[piece_count++];
            *p = (piece){part->shape, pt_transform_mul(pt_body_pose(bodies, pt_handle_slot(body)), part->pose),
                         .body = body, .index = index};
            for (int corner = 0; corner < 3 && mesh; ++corner) {
                p->triangle.vertices[corner] = glms_vec3_mul(triangles->corners[i][corner], part->shape.scale);
                p->shape = (pt_shape){.type = PT_SHAPE_TRIANGLE, .triangle = &p->triangle};
            }
        }
    }
}

/* Solids, compounds and scaled meshes, in each of the world's trees, after they have moved. */
static void fill_world(const stage *s, uint64_t *seed)
{
    static soup cube;
    cube.count = piece_count = 0;
    soup_add_cube(&cube, 1, 2, false);
    pt_shape_settings mesh = soup_shape(s, &cube, false);
    pt_vec3_store(mesh.scale, pt_vec3(2, 0.7F, 1.3F));
    pt_body bodies[BODIES];
    for (uint32_t i = 0; i < BODIES; ++i) {
        pt_shape_settings shapes[12];
        const uint32_t count = i % 4 ? 1 : 12;
        for (uint32_t k = 0; k < count; ++k) {
            shapes[k] = i % 7 == 0 && k == 0 ? mesh : random_solid(s, seed, (i + k) % 5, count > 1 ? 0.5F : 1);
            const pt_pose local = random_pose(seed, 2);
            memcpy(shapes[k].position, local.position, sizeof local.position);
            memcpy(shapes[k].rotation, local.rotation, sizeof local.rotation);
        }
        const vec3s at = random_point(seed, 8), v = random_point(seed, 9);
        bodies[i] = add_compound(s, shapes, count,
                                 SETTINGS({"type", {i % 3 ? PT_BODY_KINEMATIC : PT_BODY_STATIC}},
                                          {"position", {at.x, at.y, at.z}}, {"linear_velocity", {v.x, v.y, v.z}},
                                          {"angular_velocity", {v.y, v.z, v.x}}, {"collision_mask", {i % 5 != 0}}));
    }
    run_ticks(s, 10);
    for (uint32_t i = 0; i < BODIES; ++i) {
        list_pieces(s, bodies[i], &cube);
    }
}

static float reference_ray(const piece *p, const pt_ray *ray)
{
    const vec3s origin = pt_untransform_point(p->pose, pt_vec3_load(ray->origin));
    const vec3s travel = pt_unrotate(p->pose.rotation, pt_vec3_load(ray->travel));
    if (p->shape.type == PT_SHAPE_TRIANGLE) {
        return (float)reference_ray_triangle(p->triangle.vertices, origin, travel, false);
    }
    pt_impact impact;
    return pt_cast_ray(&p->shape, origin, travel, 1, &impact) && impact.fraction > 0 ? impact.fraction : INFINITY;
}

static void random_rays(uint64_t *seed, pt_ray *rays)
{
    for (uint32_t i = 0; i < QUESTIONS; ++i) {
        pt_vec3_store(rays[i].origin, random_point(seed, 10));
        pt_vec3_store(rays[i].travel, random_point(seed, 20));
    }
}

static void test_rays_match_the_reference(void **state)
{
    const stage *s = *state;
    uint64_t seed = 1;
    fill_world(s, &seed);
    static pt_ray rays[QUESTIONS];
    static pt_hit nearest[QUESTIONS], all[QUESTIONS][CAPACITY], any[QUESTIONS];
    uint32_t found[QUESTIONS];
    random_rays(&seed, rays);
    CALL(s, query.rays, s->world, rays, QUESTIONS, NULL, nearest);
    CALL(s, query.rays, s->world, rays, QUESTIONS,
         &(pt_query_filter){sizeof(pt_query_filter), .flags = PT_QUERY_ANY_HIT}, any);
    CALL(s, query.rays_all, s->world, rays, QUESTIONS, NULL, (pt_hit *)all, CAPACITY, found);
    for (uint32_t i = 0; i < QUESTIONS; ++i) {
        float first = 1;
        uint32_t count = 0;
        for (const piece *p = pieces; p < pieces + piece_count; ++p) {
            const float fraction = reference_ray(p, &rays[i]);
            first = pt_min(first, fraction);
            count += fraction <= 1;
        }
        assert_near(nearest[i].fraction, first, 1e-5);
        assert_int_equal(found[i], count);
        assert_int_equal(any[i].body != 0, count > 0);
        for (uint32_t k = 0; k < pt_min_u32(count, CAPACITY); ++k) {
            assert_true(k ? all[i][k - 1].fraction <= all[i][k].fraction : all[i][k].body == nearest[i].body);
        }
        pt_hit alone;
        CALL(s, query.rays, s->world, &rays[i], 1, NULL, &alone);
        assert_memory_equal(&alone, &nearest[i], sizeof alone);
    }
}

static void check_witness(const stage *s, const pt_hit *hit)
{
    /* Just off the surface that was found, that surface is just so far away. */
    pt_pose above = {.rotation = {0, 0, 0, 1}};
    pt_vec3_store(above.position, pt_add_scaled(pt_vec3_load(hit->point), pt_vec3_load(hit->normal), 0.01F));
    pt_hit near;
    CALL(s, query.closest, s->world, NULL, &above, 1, 1, NULL, &near);
    assert_near(near.separation, 0.0075, 0.0035);
}

static void test_casts_and_distances_match_the_reference(void **state)
{
    const stage *s = *state;
    uint64_t seed = 2;
    fill_world(s, &seed);
    for (uint32_t i = 0; i < QUESTIONS; ++i) {
        const pt_shape_settings settings = random_solid(s, &seed, i % 5, 0.6F);
        const pt_shape shape = shape_inside(s, settings);
        pt_cast cast = {.from = random_pose(&seed, 10)};
        const vec3s travel = random_point(&seed, 12);
        pt_vec3_store(cast.travel, travel);
        const pt_transform start = transform_of(&cast.from);
        float first = 1, least = FLT_MAX;
        uint32_t near_count = 0;
        for (const piece *p = pieces, *counted = NULL; p < pieces + piece_count; ++p) {
            pt_impact impact;
            first =
                pt_cast_shape(&shape, &start, travel, &p->shape, &p->pose, first, &impact) ? impact.fraction : first;
            const float distance = pt_distance(&p->shape, &p->pose, &shape, &start).distance;
            least = pt_min(least, distance);
            if (distance <= 1 && !(counted && counted->body == p->body && counted->index == p->index)) {
                ++near_count;
                counted = p;
            }
        }
        pt_hit hit, near[CAPACITY];
        uint32_t found = 0;
        CALL(s, query.closest, s->world, &settings, &cast.from, 1, INFINITY, NULL, &hit);
        assert_near(hit.separation, least, 1e-3);
        CALL(s, query.overlaps, s->world, &settings, &cast.from, 1, 1, NULL, near, CAPACITY, &found);
        assert_int_equal(found, near_count);
        assert_true(!found || fabsf(near->separation - least) < 1e-3F);
        CALL(s, query.casts, s->world, &settings, &cast, 1, NULL, &hit);
        if (least > 0.01F) {
            assert_near(hit.fraction, first, 2e-4);
        }
        if (least > 0.01F && hit.body) {
            check_witness(s, &hit);
        }
    }
}

static void test_points_match_the_reference(void **state)
{
    const stage *s = *state;
    uint64_t seed = 3;
    fill_world(s, &seed);
    uint32_t total = 0;
    for (uint32_t i = 0; i < 3 * QUESTIONS; ++i) {
        const vec3s point = random_point(&seed, 8);
        uint32_t expected = 0, found = 0;
        for (const piece *p = pieces; p < pieces + piece_count; ++p) {
            expected += pt_shape_contains(&p->shape, pt_untransform_point(p->pose, point));
        }
        CALL(s, query.points, s->world, point.raw, 1, NULL, NULL, 0, &found);
        assert_int_equal(found, expected);
        total += found;
    }
    assert_true(total > 10);
}

typedef struct asking {
    const stage *s;
    const pt_ray *rays;
    pt_hit hits[QUESTIONS];
    pt_result result;
} asking;

static void *ask(void *data)
{
    asking *a = data;
    a->result = ATTEMPT(a->s, query.rays, a->s->world, a->rays, QUESTIONS, NULL, a->hits);
    return NULL;
}

static void test_threads_get_the_same_answers_at_once(void **state)
{
    const stage *s = *state;
    uint64_t seed = 4;
    fill_world(s, &seed);
    static pt_ray rays[QUESTIONS];
    static asking askings[4];
    random_rays(&seed, rays);
    for (int round = 0; round < 10; ++round) {
        run_ticks(s, 1);
        pthread_t threads[4];
        for (int i = 0; i < 4; ++i) {
            askings[i] = (asking){.s = s, .rays = rays};
            assert_int_equal(pthread_create(&threads[i], NULL, ask, &askings[i]), 0);
        }
        for (int i = 0; i < 4; ++i) {
            pthread_join(threads[i], NULL);
            assert_int_equal(askings[i].result, PT_OK);
            assert_memory_equal(askings[i].hits, askings[0].hits, sizeof askings[0].hits);
        }
    }
}

static pt_hit look_along_x(const stage *s, pt_query_filter filter)
{
    pt_hit hit;
    filter.struct_size = sizeof filter;
    CALL(s, query.rays, s->world, &(pt_ray){{0, 0, 0}, {10, 0, 0}}, 1, &filter, &hit);
    return hit;
}

static void test_a_body_is_seen_as_soon_as_it_is_made_or_moved(void **state)
{
    const stage *s = *state;
    const pt_query_filter everything = {0};
    assert_int_equal(look_along_x(s, everything).body, 0);
    const pt_body crate = add_crate(s, 5, 0, 0);
    const pt_hit hit = look_along_x(s, everything);
    assert_int_equal(hit.body, crate);
    assert_vec3_near(pt_vec3_load(hit.point), 4.5F, 0, 0, 1e-5);
    assert_vec3_near(pt_vec3_load(hit.normal), -1, 0, 0, 1e-6);
    SET(s, crate, {"position", {2, 0, 0}});
    assert_near(look_along_x(s, everything).fraction, 0.15, 1e-6);
    SET(s, crate, {"enabled", {false}});
    assert_int_equal(look_along_x(s, everything).body, 0);
}

static bool is_not(void *user, pt_body body, uint64_t user_data, uint32_t shape)
{
    return body != *(const pt_body *)user || user_data != 0 || shape != 0;
}

static void test_filters_choose_what_is_seen(void **state)
{
    const stage *s = *state;
    const pt_body around = add_crate(s, 0, 0, 0);
    pt_body near = add_body(s, sphere_shape(0.5F), {"position", {2, 0, 0}}, {"collision_layer", {6}});
    const pt_body far = add_body(s, sphere_shape(0.5F), {"position", {4, 0, 0}}, {"type", {PT_BODY_STATIC}});
    assert_int_equal(look_along_x(s, (pt_query_filter){.ignored_layers = 2}).body, near);
    assert_int_equal(look_along_x(s, (pt_query_filter){.ignored_layers = ~1U}).body, far);
    assert_int_equal(look_along_x(s, (pt_query_filter){.flags = PT_QUERY_IGNORE_DYNAMIC}).body, far);
    assert_int_equal(look_along_x(s, (pt_query_filter){.flags = PT_QUERY_FROM_INSIDE}).body, around);
    assert_int_equal(look_along_x(s, (pt_query_filter){.ignored_bodies = &near, .ignored_body_count = 1}).body, far);
    assert_int_equal(look_along_x(s, (pt_query_filter){.accept = is_not, .user = &near}).body, far);
    static soup room;
    soup_add_cube(&room, 1, 1, false);
    const pt_body walls = add_soup(s, &room);
    assert_int_equal(look_along_x(s, (pt_query_filter){0}).body, near);
    assert_int_equal(look_along_x(s, (pt_query_filter){.flags = PT_QUERY_BACK_FACES}).body, walls);
}

static void test_a_cast_along_a_mesh_that_it_rests_on_is_free(void **state)
{
    const stage *s = *state;
    static soup room;
    soup_add_cube(&room, 8, 8, true);
    add_soup(s, &room);
    const pt_shape_settings shapes[] = {box_shape(0.5F, 0.5F, 0.5F), sphere_shape(0.5F), cylinder_shape(0.5F, 0.5F)};
    for (uint32_t i = 0; i < 9; ++i) {
        const uint32_t sunk = i / 3;
        pt_hit hit;
        const pt_cast cast = {{{-2.5F, -7.5F - 0.002F * (float)sunk, 0.3F}, {0, 0, 0, 1}}, {20, 0, 3}};
        CALL(s, query.casts, s->world, &shapes[i % 3], &cast, 1, NULL, &hit);
        assert_near(hit.fraction, 0.5, 1e-4);
        assert_vec3_near(pt_vec3_load(hit.normal), -1, 0, 0, 1e-3);
    }
}

static pt_hit drop(const stage *s, const pt_shape_settings *shape, const pt_cast *cast, uint32_t layers)
{
    const pt_query_filter filter = {sizeof filter, .ignored_layers = ~layers};
    const float *from = cast->from.position;
    pt_hit hit;
    if (shape) {
        CALL(s, query.casts, s->world, shape, cast, 1, &filter, &hit);
    } else {
        CALL(s, query.rays, s->world, &(pt_ray){{from[0], from[1], from[2]}, {0, cast->travel[1], 0}}, 1, &filter,
             &hit);
    }
    return hit;
}

/* Otherwise the order of a tree would decide, and a swap or a portable snapshot would change the answer. */
static void test_of_level_tiles_the_nearest_with_the_lowest_handle_is_hit(void **state)
{
    enum { TILES = 12 };
    const stage *s = *state;
    uint64_t seed = 5;
    const float corners[] = {-9, 0, -9, -9, 0, 30, 30, 0, -9};
    pt_geometry tile;
    CALL(s, geometry.create_mesh, &(pt_mesh_data){sizeof(pt_mesh_data), 3, 1, false, corners, (uint32_t[]){0, 1, 2}},
         &tile);
    for (int i = 0; i < TILES; ++i) {
        add_body(s, geometry_shape(PT_SHAPE_MESH, tile), {"type", {i % 2 ? PT_BODY_STATIC : PT_BODY_KINEMATIC}},
                 {"position", {0.3 * (i * 5 % TILES), 0, 0}}, {"collision_layer", {1U << i}});
    }
    const pt_shape_settings ball = sphere_shape(0.3F);
    for (int question = 0; question < QUESTIONS; ++question) {
        const vec3s at = random_point(&seed, 2);
        const pt_cast cast = {{{at.x, 5 + at.y, at.z}, {0, 0, 0, 1}}, {0, -20, 0}};
        const pt_shape_settings *shape = question % 2 ? &ball : NULL;
        pt_hit best = {.fraction = 1};
        for (int i = 0; i < TILES; ++i) {
            const pt_hit hit = drop(s, shape, &cast, 1U << i);
            best = hit.fraction < best.fraction ? hit : best;
        }
        assert_int_not_equal(best.body, 0);
        assert_int_equal(drop(s, shape, &cast, UINT32_MAX).body, best.body);
    }
    CALL(s, geometry.release, tile);
}

static void test_bad_questions_are_refused_with_the_cause(void **state)
{
    const stage *s = *state;
    const pt_ray rays[2] = {{{0}, {1, 0, 0}}, {{0}, {NAN, 0, 0}}};
    const pt_shape_settings plane = geometry_shape(PT_SHAPE_PLANE, 0);
    const pt_pose pose = {.rotation = {0, 0, 0, 1}};
    pt_hit hits[2];
    assert_refused(s, PT_ERROR_ARGUMENT, "rays[1]: travel", query.rays, s->world, rays, 2, NULL, hits);
    assert_refused(s, PT_ERROR_ARGUMENT, "hits is null", query.rays, s->world, rays, 1, NULL, NULL);
    assert_refused(s, PT_ERROR_ARGUMENT, "filter", query.rays, s->world, rays, 1, &(pt_query_filter){0}, hits);
    assert_refused(s, PT_ERROR_ARGUMENT, "plane", query.closest, s->world, &plane, &pose, 1, 1, NULL, hits);
    assert_refused(s, PT_ERROR_ARGUMENT, "max_distance", query.closest, s->world, NULL, &pose, 1, -1, NULL, hits);
    assert_refused(s, PT_ERROR_ARGUMENT, "rotation", query.closest, s->world, NULL, &(pt_pose){0}, 1, 1, NULL, hits);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_rays_match_the_reference),
        STAGE_TEST(test_casts_and_distances_match_the_reference),
        STAGE_TEST(test_points_match_the_reference),
        STAGE_TEST(test_threads_get_the_same_answers_at_once),
        STAGE_TEST(test_a_body_is_seen_as_soon_as_it_is_made_or_moved),
        STAGE_TEST(test_filters_choose_what_is_seen),
        STAGE_TEST(test_a_cast_along_a_mesh_that_it_rests_on_is_free),
        STAGE_TEST(test_of_level_tiles_the_nearest_with_the_lowest_handle_is_hit),
        STAGE_TEST(test_bad_questions_are_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
