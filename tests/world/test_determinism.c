/* The same calls give the same bits, and a steady step allocates nothing. */
#include "base/processor.h"
#include "support/stage.h"

#include <fenv.h>
#include <pthread.h>

static void add_debris(const stage *s, uint64_t seed, float x, int count, pt_body *bodies)
{
    const pt_shape_settings shapes[] = {sphere_shape(0.25F), capsule_shape(0.12F, 0.15F), box_shape(0.2F, 0.1F, 0.15F)};
    for (int i = 0; i < count; ++i) {
        float q[4];
        random_rotation(&seed, q);
        const div_t layer = div(i, 64), place = div(layer.rem, 8);
        bodies[i] =
            add_body(s, shapes[i % 3], {"position", {x + 0.56 * place.rem, 0.3 + 0.6 * layer.quot, 0.56 * place.quot}},
                     {"rotation", {q[0], q[1], q[2], q[3]}}, {"restitution", {0.1 * (i % 4)}},
                     {"report_contacts", {i % 7 == 0}});
    }
}

/* Enough bodies for threads to share, under falling ragdolls. */
static void build_pile(const stage *s)
{
    add_floor(s);
    pt_body bodies[384];
    add_debris(s, 3, 0, 384, bodies);
    for (int i = 0; i < 4; ++i) {
        add_ragdoll(s, pt_vec3(0.5F + (float)i, 3.8F, 2), bodies);
    }
}

static uint64_t run_pile(const pt_host *host)
{
    stage *s = open_stage(host);
    build_pile(s);
    uint64_t hash = 0;
    for (int tick = 0; tick < 60; ++tick) {
        run_ticks(s, 1);
        pt_event last = {0};
        hash = 31 * hash + count_events(s, PT_EVENT_CONTACT_BEGIN, &last);
        hash ^= last.source;
    }
    hash ^= hash_of(s);
    close_stage(s);
    return hash;
}

static void run_in_turn(void *user, void (*job)(void *data), void *data, uint32_t count)
{
    ++*(int *)user;
    for (uint32_t i = 0; i < count; ++i) {
        job(data);
    }
}

typedef struct host_job {
    void (*job)(void *data);
    void *data;
} host_job;

static void *run_rounding_upward(void *argument)
{
    const host_job *call = argument;
    fesetround(FE_UPWARD);
    call->job(call->data);
    return NULL;
}

static void run_on_new_threads(void *user, void (*job)(void *data), void *data, uint32_t count)
{
    ++*(int *)user;
    pthread_t threads[PT_MAX_THREADS];
    host_job call = {job, data};
    for (uint32_t i = 0; i < count; ++i) {
        assert_int_equal(pthread_create(&threads[i], NULL, run_rounding_upward, &call), 0);
    }
    for (uint32_t i = 0; i < count; ++i) {
        pthread_join(threads[i], NULL);
    }
}

static void test_lanes_threads_and_job_systems_give_the_same_bits(void **state)
{
    (void)state;
    const uint64_t expected = run_pile(NULL);
    for (uint32_t lanes = 4; lanes <= pt_widest_lanes(); lanes *= 2) {
        assert_int_equal(run_pile(&(pt_host){.threads = 1, .lanes = lanes}), expected);
    }
    assert_int_equal(run_pile(&(pt_host){.threads = 2}), expected);
    assert_int_equal(run_pile(&(pt_host){.threads = 4}), expected);
    int calls = 0;
    assert_int_equal(run_pile(&(pt_host){.threads = 3, .jobs = {run_in_turn, &calls}}), expected);
    assert_int_equal(run_pile(&(pt_host){.threads = 2, .jobs = {run_on_new_threads, &calls}}), expected);
    assert_int_equal(calls, 2 * 60);
}

static void trip_ragdoll(const stage *s, pt_body bodies[RAGDOLL_BODIES])
{
    add_ragdoll(s, pt_vec3(0, 0.5F, 0), bodies);
    CALL(s, body.push, &(pt_push){bodies[1], PT_PUSH_IMPULSE, .linear = {20, 0, 30}}, 1);
}

static void test_ragdoll_moves_the_same_alone_and_among_distant_others(void **state)
{
    const stage *alone = *state;
    stage *crowded = open_stage(NULL);
    pt_body others[200], ragdolls[2][RAGDOLL_BODIES];
    add_floor(alone);
    add_floor(crowded);
    add_debris(crowded, 4, 30, 200, others);
    add_ragdoll(crowded, pt_vec3(-30, 1, 0), ragdolls[1]);
    run_ticks(crowded, 20);
    /* The ragdoll then gets scattered slots, in no order. */
    for (int i = 0; i < 40; ++i) {
        CALL(crowded, body.destroy, i < 5 ? ragdolls[1][2 * i] : others[i * 37 % 100]);
    }
    trip_ragdoll(alone, ragdolls[0]);
    trip_ragdoll(crowded, ragdolls[1]);
    for (int tick = 0; tick < 400; ++tick) {
        if (tick % 5 == 0) {
            CALL(crowded, body.destroy, others[100 + tick / 5]);
            add_crate(crowded, 40 + 0.3F * (float)tick / 5, 2, 20);
        }
        run_ticks(alone, 1);
        run_ticks(crowded, 1);
        pt_body_state states[2][RAGDOLL_BODIES];
        CALL(alone, body.get_states, ragdolls[0], RAGDOLL_BODIES, states[0]);
        CALL(crowded, body.get_states, ragdolls[1], RAGDOLL_BODIES, states[1]);
        assert_memory_equal(states[0], states[1], sizeof states[0]);
    }
    assert_below(position_of(alone, ragdolls[0][2]).y, 0.5);
    close_stage(crowded);
}

static void test_hash_ignores_which_world_it_is_but_not_its_state(void **state)
{
    stage *s = *state;
    uint64_t hashes[2];
    pt_body ragdoll[RAGDOLL_BODIES];
    for (int i = 0; i < 2; ++i) {
        CALL(s, world.create, NULL, &s->world);
        add_floor(s);
        trip_ragdoll(s, ragdoll);
        run_ticks(s, 60);
        hashes[i] = hash_of(s);
    }
    assert_int_equal(hashes[0], hashes[1]);
    SET(s, ragdoll[3], {"friction", {0.61}});
    assert_int_not_equal(hash_of(s), hashes[1]);
}

/* A frame of the Y-up world in metres, or of its Z-up twin in centimetres. */
typedef struct twin {
    float unit;
    versors turn;
} twin;

static pt_setting vector_in(const twin *frame, const char *name, float x, float y, float z)
{
    const vec3s v = pt_rotate(frame->turn, glms_vec3_scale(pt_vec3(x, y, z), frame->unit));
    return (pt_setting){name, {v.x, v.y, v.z}};
}

static pt_body add_twin_body(const stage *s, const twin *frame, uint32_t shape_type, vec3s position, float speed)
{
    pt_shape_settings shape;
    CALL(s, body.shape_defaults, s->world, &shape, sizeof shape);
    shape.type = shape_type;
    return add_body(s, shape, vector_in(frame, "position", position.x, position.y, position.z),
                    vector_in(frame, "linear_velocity", speed, 0, 0),
                    {"rotation", {frame->turn.x, frame->turn.y, frame->turn.z, frame->turn.w}});
}

enum { TWIN_BODIES = 7 };

static void build_twin(stage *s, const twin *frame, pt_body bodies[TWIN_BODIES])
{
    pt_world_settings settings;
    CALL(s, world.defaults, frame->unit, &settings, sizeof settings);
    pt_vec3_store(settings.gravity, pt_rotate(frame->turn, pt_vec3_load(settings.gravity)));
    CALL(s, world.create, &settings, &s->world);
    const float half = 30 * frame->unit;
    add_body(s, box_shape(half, half, half), {"type", {PT_BODY_STATIC}}, vector_in(frame, "position", 0, -30, 0));
    bodies[0] = add_twin_body(s, frame, PT_SHAPE_BOX, pt_vec3(0, 0.5F, 0), 4);
    bodies[1] = add_twin_body(s, frame, PT_SHAPE_SPHERE, pt_vec3(0, 2, 3), 1);
    SET(s, bodies[1], {"restitution", {0.5}});
    bodies[2] = add_twin_body(s, frame, PT_SHAPE_BOX, pt_vec3(0, 0.4F, 6), 0);
    bodies[3] = add_twin_body(s, frame, PT_SHAPE_BOX, pt_vec3(0.2F, 2, 6), 0);
    bodies[4] = add_twin_body(s, frame, PT_SHAPE_SPHERE, pt_vec3(0, 40, 9), 0);
    for (int i = 5; i < 7; ++i) {
        const vec3s pivot = pt_vec3(0, 10 - 3 * (float)(i - 5), 12);
        bodies[i] = add_twin_body(s, frame, PT_SHAPE_CAPSULE, pt_vec3(0, pivot.y - 1.5F, 12), 2);
        add_joint(s, PT_JOINT_POINT, i == 5 ? 0 : bodies[5], bodies[i],
                  pt_rotate(frame->turn, glms_vec3_scale(pivot, frame->unit)));
    }
}

static void test_z_up_centimetres_move_as_y_up_metres(void **state)
{
    stage *stages[2] = {*state, open_stage(NULL)};
    const twin frames[2] = {{1, PT_QUAT_IDENTITY}, {100, pt_quat(0.5F, 0.5F, 0.5F, 0.5F)}};
    pt_body bodies[2][TWIN_BODIES];
    build_twin(stages[0], &frames[0], bodies[0]);
    build_twin(stages[1], &frames[1], bodies[1]);
    assert_within_percent(info_of(stages[1], bodies[1][0]).mass, 1000, 0.01);
    for (int tick = 0; tick < 300; ++tick) {
        run_ticks(stages[0], 1);
        run_ticks(stages[1], 1);
        for (int i = 0; i < TWIN_BODIES; ++i) {
            const vec3s metres = position_of(stages[0], bodies[0][i]);
            const vec3s converted =
                glms_vec3_divs(pt_unrotate(frames[1].turn, position_of(stages[1], bodies[1][i])), 100);
            assert_below(glms_vec3_distance(converted, metres), 0.002);
        }
    }
    assert_int_equal(statistics_of(stages[1]).awake_body_count, statistics_of(stages[0]).awake_body_count);
    assert_below(statistics_of(stages[0]).awake_body_count, TWIN_BODIES - 2);
    close_stage(stages[1]);
}

static void test_steady_step_allocates_nothing(void **state)
{
    (void)state;
    stage *s = open_stage(&(pt_host){.threads = 2});
    SET(s, s->world, {"allow_sleep", {false}});
    build_pile(s);
    run_ticks(s, 240);
    const long before = s->allocations;
    run_ticks(s, 120);
    assert_int_equal(s->allocations, before);
    close_stage(s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_lanes_threads_and_job_systems_give_the_same_bits),
        STAGE_TEST(test_ragdoll_moves_the_same_alone_and_among_distant_others),
        STAGE_TEST(test_hash_ignores_which_world_it_is_but_not_its_state),
        STAGE_TEST(test_z_up_centimetres_move_as_y_up_metres),
        cmocka_unit_test(test_steady_step_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
