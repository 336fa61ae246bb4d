#include "base/lanes_rows.h"
#include "support/check.h"

static void test_trigonometry_matches_the_c_library(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < 20000; ++i) {
        const float y = random_between(&seed, -2, 2), x = random_between(&seed, -2, 2);
        assert_near(pt_atan2(y, x), atan2((double)y, (double)x), 5e-7);
        assert_near(w_atan2(w_splat(y), w_splat(x))[1], atan2((double)y, (double)x), 6e-7);
        const float angle = random_between(&seed, -100, 100);
        float sine = 0, cosine = 0;
        pt_sincos(angle, &sine, &cosine);
        assert_near(sine, sin((double)angle), 1e-7);
        assert_near(cosine, cos((double)angle), 1e-7);
    }
}

static void test_rotation_vectors_survive_a_round_trip(void **state)
{
    (void)state;
    uint64_t seed = 2;
    for (int i = 0; i < 2000; ++i) {
        const float size = i % 2 ? 1.7F : 1e-5F;
        vec3s turn;
        for (int axis = 0; axis < 3; ++axis) {
            turn.raw[axis] = random_between(&seed, -size, size);
        }
        assert_below(glms_vec3_distance(pt_quat_to_vector(pt_quat_from_vector(turn)), turn), 2e-6 * size);
    }
}

static void test_gathered_rows_are_transposed_and_scatter_back(void **state)
{
    (void)state;
    float rows[4][8], copy[4][8];
    for (int i = 0; i < 32; ++i) {
        rows[i / 8][i % 8] = (float)i;
    }
    const uint32_t at[4] = {64, 0, 96, 32};
    const wrow row = w_gather(rows, at);
    for (int i = 0; i < 32; ++i) {
        assert_near(row.field[i % 8][i / 8], rows[at[i / 8] / 32][i % 8], 0);
    }
    w_scatter(copy, at, row);
    assert_memory_equal(copy, rows, sizeof rows);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_trigonometry_matches_the_c_library),
        cmocka_unit_test(test_rotation_vectors_survive_a_round_trip),
        cmocka_unit_test(test_gathered_rows_are_transposed_and_scatter_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
