/* What holds for any skeleton, settings and targets. */
#include "base/processor.h"
#include "ik/random_figure.h"

#include <string.h>

#define FIGURES 400

static bool is_below(const figure *f, uint32_t bone, uint32_t top)
{
    while (bone != PT_NO_BONE && bone != top) {
        bone = f->parents[bone];
    }
    return bone == top;
}

static bool is_solved(const figure *f, uint32_t bone, uint32_t root)
{
    bool leads_to_effector = false;
    for (uint32_t i = 0; i < f->effector_count; ++i) {
        leads_to_effector |= is_below(f, f->effectors[i], bone);
    }
    return leads_to_effector && is_below(f, bone, root);
}

/* Gives whether the input was within the limits too. */
static bool check_axes(const figure *f, uint32_t bone, const pt_ik_bone_settings *settings)
{
    const uint32_t motions[] = {settings->x, settings->y, settings->z};
    const float lowest[] = {settings->min_x, settings->min_y, settings->min_z};
    const float highest[] = {settings->max_x, settings->max_y, settings->max_z};
    const vec3s input = angles_in(f, f->input, bone), output = angles_in(f, f->output, bone);
    bool within = true;
    for (int axis = 0; axis < 3; ++axis) {
        const float middle = (lowest[axis] + highest[axis]) / 2 / DEGREE, half = highest[axis] / DEGREE - middle;
        if (motions[axis] == PT_IK_AXIS_LOCKED) {
            assert_near(output.raw[axis], input.raw[axis], 0.002);
        } else if (motions[axis] == PT_IK_AXIS_LIMITED) {
            assert_near(output.raw[axis], middle, half + 0.002);
            within &= fabsf(input.raw[axis] - middle) <= half;
        }
    }
    return within;
}

static void check_length(const figure *f, uint32_t bone, bool may_stretch)
{
    const vec3s input = pt_vec3_load(f->input[bone].position), output = pt_vec3_load(f->output[bone].position);
    const float factor = may_stretch ? glms_vec3_norm(output) / pt_max(glms_vec3_norm(input), 1e-9F) : 1;
    assert_near(glms_vec3_distance(output, glms_vec3_scale(input, factor)), 0, may_stretch ? 1e-5 : 0);
    assert_true(glms_vec3_norm(output) >= glms_vec3_norm(input) && factor < 10.001F);
}

static void check_bone(const figure *f, uint32_t bone, const pt_ik_solver_settings *solver)
{
    pt_ik_bone_settings settings = {.struct_size = sizeof settings};
    CALL(f->s, ik.get_settings, f->rig, PT_IK_BONE, bone, &settings);
    const pt_bone_pose *input = &f->input[bone], *output = &f->output[bone];
    if (!is_solved(f, bone, solver->root) ||
        (bone == solver->root && solver->root_behavior == PT_IK_ROOT_PIN_TO_INPUT)) {
        assert_memory_equal(output, input, sizeof *input);
        return;
    }
    assert_near(pt_quat_dot(pt_quat_load(output->rotation), pt_quat_load(output->rotation)), 1, 1e-5);
    assert_below(glms_vec3_norm(place_of(f, bone)), 100);
    assert_memory_equal(output->scale, input->scale, sizeof input->scale);
    if (bone != solver->root) {
        check_length(f, bone, solver->allow_stretch);
    }
    if (settings.excluded || (check_axes(f, bone, &settings) && settings.rotation_stiffness == 1)) {
        assert_near(degrees_between(output->rotation, input->rotation), 0, 0.001);
    }
}

static void check_error(const figure *f, uint32_t effector)
{
    pt_setting alpha = {.name = "position_alpha"};
    CALL(f->s, ik.get, f->rig, PT_IK_EFFECTOR, effector, &alpha);
    const uint32_t bone = f->effectors[effector];
    const vec3s target = glms_vec3_lerp(model_pose(f, f->input, bone).position,
                                        pt_vec3_load(f->targets[effector].position), (float)alpha.value[0]);
    assert_near(f->errors[effector], glms_vec3_distance(place_of(f, bone), target), 1e-4);
}

static void test_lengths_limits_and_locks_always_hold(void **state)
{
    for (uint64_t number = 0; number < FIGURES; ++number) {
        uint64_t seed = number;
        figure f;
        make_random_figure(&f, *state, &seed);
        pt_ik_solver_settings solver = {.struct_size = sizeof solver};
        CALL(f.s, ik.get_settings, f.rig, PT_IK_SOLVER, 0, &solver);
        for (int frame = 0; frame < 8; ++frame) {
            randomize_frame(&f, &seed);
            solve(&f);
            for (uint32_t bone = 0; bone < f.bone_count; ++bone) {
                check_bone(&f, bone, &solver);
            }
            for (uint32_t i = 0; i < f.effector_count; ++i) {
                check_error(&f, i);
            }
        }
        CALL(f.s, ik.destroy, f.rig);
    }
}

/* Limits rank above stiffness, so these figures have none. */
static void test_full_position_stiffness_always_holds(void **state)
{
    for (uint64_t number = 0; number < FIGURES; ++number) {
        uint64_t seed = number;
        figure f;
        make_random_figure(&f, *state, &seed);
        for (uint32_t bone = 0; bone < f.bone_count; ++bone) {
            SET_BONE(&f, bone, {"x", {0}}, {"y", {0}}, {"z", {0}}, {"position_stiffness", {0}});
        }
        const uint32_t held[] = {f.effectors[0], f.parents[f.effectors[f.effector_count - 1]]};
        for (int i = 0; i < 2; ++i) {
            SET_BONE(&f, held[i], {"position_stiffness", {1}}, {"excluded", {0}});
        }
        randomize_frame(&f, &seed);
        solve(&f);
        for (int i = 0; i < 2; ++i) {
            assert_near(glms_vec3_distance(place_of(&f, held[i]), model_pose(&f, f.input, held[i]).position), 0, 1e-4);
        }
        CALL(f.s, ik.destroy, f.rig);
    }
}

enum { CROWD = 211, CROWD_BONES = 30 };

typedef struct crowd {
    pt_bone_pose poses[CROWD * CROWD_BONES], expected[CROWD * CROWD_BONES];
    pt_ik_target targets[CROWD * MOST_EFFECTORS];
    float errors[CROWD * MOST_EFFECTORS], expected_errors[CROWD * MOST_EFFECTORS];
} crowd;

/* The batch is solved in place, in one plugin, and the single calls in another. */
static void compare_batch(stage *single, stage *batch, uint64_t number, crowd *all)
{
    uint64_t seed = number, same_seed = number;
    figure f, twin;
    make_random_figure(&f, single, &seed);
    make_random_figure(&twin, batch, &same_seed);
    const size_t count = number % 4 ? 1 + random_below(&seed, 40) : CROWD;
    const size_t bones = f.bone_count, effectors = f.effector_count;
    for (size_t i = 0; i < count; ++i) {
        randomize_frame(&f, &seed);
        solve(&f);
        memcpy(&all->poses[i * bones], f.input, bones * sizeof *f.input);
        memcpy(&all->expected[i * bones], f.output, bones * sizeof *f.output);
        memcpy(&all->targets[i * effectors], f.targets, effectors * sizeof *f.targets);
        memcpy(&all->expected_errors[i * effectors], f.errors, effectors * sizeof *f.errors);
    }
    CALL(batch, ik.solve_batch, twin.rig, count, all->poses, all->targets, all->poses, all->errors);
    assert_memory_equal(all->poses, all->expected, count * bones * sizeof *all->poses);
    assert_memory_equal(all->errors, all->expected_errors, count * effectors * sizeof *all->errors);
    CALL(single, ik.destroy, f.rig);
    CALL(batch, ik.destroy, twin.rig);
}

static void test_a_batch_has_the_bits_of_single_calls_at_any_width(void **state)
{
    static crowd all;
    for (uint32_t lanes = 4; lanes <= pt_widest_lanes(); lanes *= 2) {
        stage *batch = open_stage(&(pt_host){sizeof(pt_host), .threads = lanes / 4, .lanes = lanes});
        for (uint64_t number = 0; number < FIGURES / 10; ++number) {
            compare_batch(*state, batch, number + lanes * FIGURES, &all);
        }
        close_stage(batch);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_lengths_limits_and_locks_always_hold),
        STAGE_TEST(test_full_position_stiffness_always_holds),
        STAGE_TEST(test_a_batch_has_the_bits_of_single_calls_at_any_width),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
