/* The calls themselves: settings, refusals and memory. */
#include "ik/figure.h"

#include <string.h>

static void test_every_field_is_written_and_read_on_its_own(void **state)
{
    static const char *const tables[] = {"ik_solver", "ik_bone", "ik_effector"};
    figure f;
    make_leg(&f, *state);
    for (uint32_t part = PT_IK_SOLVER; part <= PT_IK_EFFECTOR; ++part) {
        uint32_t count = 0;
        CALL(f.s, fields.count, tables[part], &count);
        assert_true(count > 10);
        for (uint32_t i = 0; i < count; ++i) {
            pt_field_info info = {.struct_size = sizeof info};
            CALL(f.s, fields.describe, tables[part], i, &info);
            const pt_setting written = {info.name, {info.maximum > 0 ? 1 : -1}};
            pt_setting read = {.name = info.name};
            CALL(f.s, ik.set, f.rig, part, 0, &written, 1);
            CALL(f.s, ik.get, f.rig, part, 0, &read);
            assert_memory_equal(read.value, written.value, sizeof read.value);
            assert_refused(f.s, PT_ERROR_ARGUMENT, info.name, ik.set, f.rig, part, 0, SETTINGS({info.name, {NAN}}));
        }
    }
}

static void test_structs_and_own_targets_drive_a_solve(void **state)
{
    figure f;
    make_leg(&f, *state);
    CALL(f.s, ik.solve, f.rig, NULL, NULL, f.output, NULL);
    assert_memory_equal(f.output, f.reference, 4 * sizeof *f.output);
    SET_EFFECTOR(&f, 0, {"position", {0, 0.2, 0}});
    pt_ik_bone_settings knee = {.struct_size = sizeof knee};
    CALL(f.s, ik.get_settings, f.rig, PT_IK_BONE, LEG_KNEE, &knee);
    knee.preferred_angles[0] *= -1;
    CALL(f.s, ik.set_settings, f.rig, PT_IK_BONE, LEG_KNEE, &knee);
    CALL(f.s, ik.solve, f.rig, NULL, NULL, f.output, NULL);
    assert_vec3_near(place_of(&f, LEG_KNEE), 0, 0.6F, -0.3F, 0.001);
}

static void test_bad_skeletons_are_refused(void **state)
{
    figure f;
    make_leg(&f, *state);
    pt_skeleton skeleton = skeleton_of(&f);
    pt_rig rig = 0;
    assert_refused(f.s, PT_ERROR_ARGUMENT, "root is 4", ik.create, &skeleton, 4, &rig);
    f.parents[LEG_HIP] = LEG_FOOT;
    assert_refused(f.s, PT_ERROR_ARGUMENT, "own ancestor", ik.create, &skeleton, 0, &rig);
    f.parents[LEG_HIP] = 9;
    assert_refused(f.s, PT_ERROR_ARGUMENT, "parents[1]", ik.create, &skeleton, 0, &rig);
    f.parents[LEG_HIP] = LEG_PELVIS;
    f.reference[LEG_KNEE].scale[1] = 0;
    assert_refused(f.s, PT_ERROR_ARGUMENT, "reference[2].scale", ik.create, &skeleton, 0, &rig);
    skeleton.bone_count = PT_MAX_BONES + 1;
    assert_refused(f.s, PT_ERROR_LIMIT, "bone_count", ik.create, &skeleton, 0, &rig);
    assert_refused(f.s, PT_ERROR_ARGUMENT, "skeleton is null", ik.create, NULL, 0, &rig);
    assert_true(rig == 0);
}

static void test_bad_settings_are_refused_and_change_nothing(void **state)
{
    figure f;
    make_leg(&f, *state);
    SET_SOLVER(&f, {"root", {LEG_HIP}});
    assert_refused(f.s, PT_ERROR_ARGUMENT, "outside", ik.set_effectors, f.rig, (uint32_t[]){LEG_KNEE, LEG_PELVIS}, 2);
    assert_refused(f.s, PT_ERROR_ARGUMENT, "outside", ik.set, f.rig, PT_IK_EFFECTOR, 0, SETTINGS({"bone", {0}}));
    assert_refused(f.s, PT_ERROR_ARGUMENT, "index is 4", ik.set, f.rig, PT_IK_BONE, 4, SETTINGS({"x", {0}}));
    assert_refused(f.s, PT_ERROR_ARGUMENT, "part is 3", ik.set, f.rig, 3, 0, SETTINGS({"x", {0}}));
    assert_refused(f.s, PT_ERROR_ARGUMENT, "min_x", ik.set, f.rig, PT_IK_BONE, LEG_KNEE,
                   SETTINGS({"excluded", {1}}, {"min_x", {0.1}}));
    pt_setting excluded = {.name = "excluded"};
    uint32_t effectors = 0;
    CALL(f.s, ik.get, f.rig, PT_IK_BONE, LEG_KNEE, &excluded);
    CALL(f.s, ik.count, f.rig, PT_IK_EFFECTOR, &effectors);
    assert_true(excluded.value[0] == 0 && effectors == 1);
    SET_EFFECTOR(&f, 0, {"bone", {LEG_KNEE}});
    assert_refused(f.s, PT_ERROR_ARGUMENT, "outside", ik.set, f.rig, PT_IK_SOLVER, 0, SETTINGS({"root", {LEG_FOOT}}));
    CALL(f.s, ik.destroy, f.rig);
    assert_refused(f.s, PT_ERROR_HANDLE, "stale", ik.solve, f.rig, NULL, NULL, f.output, NULL);
}

static void test_any_number_that_is_not_finite_is_refused(void **state)
{
    static const pt_bone_pose untouched[4];
    figure f;
    make_leg(&f, *state);
    f.targets[0] = (pt_ik_target){{0, 0.2F, 0}, {0, 0, 0, 1}, 1, 1};
    for (size_t i = 0; i < 2 * 19; ++i) {
        const size_t at = i / 2;
        float *number = at < 10 ? (float *)&f.input[LEG_FOOT] + at : (float *)f.targets + at - 10;
        const char *name = at < 3    ? "input[3].position"
                           : at < 7  ? "input[3].rotation"
                           : at < 10 ? "input[3].scale"
                                     : "targets[0]";
        const float kept = *number;
        *number = i % 2 ? NAN : -INFINITY;
        assert_refused(f.s, PT_ERROR_ARGUMENT, name, ik.solve, f.rig, f.input, f.targets, f.output, NULL);
        *number = kept;
    }
    f.input[LEG_HIP].rotation[3] = 0;
    assert_refused(f.s, PT_ERROR_ARGUMENT, "input[1].rotation", ik.solve, f.rig, f.input, NULL, f.output, NULL);
    assert_memory_equal(f.output, untouched, sizeof untouched);
}

static void test_rotations_of_any_length_and_hidden_bones_are_accepted(void **state)
{
    figure f;
    make_leg(&f, *state);
    f.input[LEG_HIP].rotation[3] = -3;
    memset(f.input[LEG_FOOT].scale, 0, sizeof f.input->scale);
    reach(&f, 0, 0.2F, 0);
    assert_vec3_near(place_of(&f, LEG_KNEE), 0, 0.6F, 0.3F, 0.001);
    assert_below(f.output[LEG_HIP].rotation[3], 0);
}

static void test_solving_allocates_nothing(void **state)
{
    static pt_bone_pose outputs[40 * MOST_BONES];
    figure f;
    make_human(&f, *state);
    long before = f.s->allocations;
    for (uint32_t bone = 0; bone < f.bone_count; ++bone) {
        SET_BONE(&f, bone, {"position_stiffness", {0.5}});
        reach(&f, 0.3F, 1, 0.3F);
    }
    assert_int_equal(f.s->allocations, before);
    CALL(f.s, ik.solve_batch, f.rig, 40, NULL, NULL, outputs, NULL);
    before = f.s->allocations;
    CALL(f.s, ik.solve_batch, f.rig, 40, NULL, NULL, outputs, NULL);
    assert_int_equal(f.s->allocations, before);
}

static void test_running_out_of_memory_leaks_nothing(void **state)
{
    stage *s = *state;
    figure f;
    add_human_bones(&f);
    const pt_skeleton skeleton = skeleton_of(&f);
    pt_result result = PT_ERROR_MEMORY;
    for (long allowed = 0; result != PT_OK; ++allowed) {
        assert_int_equal(result, PT_ERROR_MEMORY);
        s->first_refused = s->allocations + allowed + 1;
        result = ATTEMPT(s, ik.create, &skeleton, PELVIS, &f.rig);
        if (result == PT_OK) {
            result = ATTEMPT(s, ik.set_effectors, f.rig, (uint32_t[]){HAND, FOOT}, 2);
            CALL(s, ik.solve, f.rig, NULL, NULL, f.output, NULL);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        STAGE_TEST(test_every_field_is_written_and_read_on_its_own),
        STAGE_TEST(test_structs_and_own_targets_drive_a_solve),
        STAGE_TEST(test_bad_skeletons_are_refused),
        STAGE_TEST(test_bad_settings_are_refused_and_change_nothing),
        STAGE_TEST(test_any_number_that_is_not_finite_is_refused),
        STAGE_TEST(test_rotations_of_any_length_and_hidden_bones_are_accepted),
        STAGE_TEST(test_solving_allocates_nothing),
        STAGE_TEST(test_running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
