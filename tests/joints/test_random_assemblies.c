/* Random chains, trees and loops hold to 1 mm where that is promised, gain no energy and stay finite.
 * `test_random_assemblies COUNT [FIRST_SEED]` runs other seeds than the usual few. */
#include "joints/lab.h"

#include <stdlib.h>

enum { MOST_LINKS = 40, MOST_BRACES = 3, STEPS = 180 };
enum { CHAIN, TREE, LOOP, LAYOUTS };
enum { ON_WORLD, ON_KINEMATIC, FLOATING, ON_GROUND, SUPPORTS };
static const char *const layout_names[] = {"chain", "tree", "loop"};
static const char *const support_names[] = {"on the world", "on a kinematic body", "floating", "on the ground"};

static uint32_t seed_count = 48, first_seed = 0;

typedef struct assembly {
    stage *s;
    uint64_t random;
    uint32_t layout, support;
    float mass_range, lightest, heaviest;
    uint32_t count;
    /* The first is the support. */
    pt_body bodies[1 + MOST_LINKS + MOST_BRACES];
    vec3s tips[1 + MOST_LINKS + MOST_BRACES];
    vec3s carrier_velocity;
} assembly;

static vec3s random_direction(uint64_t *random)
{
    versors rotation;
    random_rotation(random, rotation.raw);
    return pt_rotate(rotation, pt_vec3(1, 0, 0));
}

static void add_random_joint(assembly *built, pt_body parent, pt_body child, vec3s at)
{
    lab_joint joint = {.type = random_below(&built->random, PT_JOINT_GENERIC + 1), parent, child, at};
    random_rotation(&built->random, joint.rotation.raw);
    const double low = -random_between(&built->random, 0, 1), high = random_between(&built->random, 0.1F, 1);
    const double limited = random_below(&built->random, 2);
    const pt_setting *const shorthand[PT_JOINT_GENERIC + 1] = {
        [PT_JOINT_HINGE] = LIST({"limit_mode", {limited}}, {"lower_limit", {low}}, {"upper_limit", {high}}),
        [PT_JOINT_SLIDER] = LIST({"limit_mode", {1}}, {"lower_limit", {0.2 * low}}, {"upper_limit", {0.2 * high}}),
        [PT_JOINT_CONE] = LIST({"cone_angle", {high}}),
        [PT_JOINT_SWING_TWIST] = LIST({"swing1_limit", {high}}, {"swing2_limit", {0.1 - low}},
                                      {"lower_twist_limit", {low}}, {"upper_twist_limit", {high}}),
        [PT_JOINT_DISTANCE] = LIST({"max_distance", {0.5 * high}}),
    };
    joint.shorthand = shorthand[joint.type];
    lab_add_joint(built->s, joint);
}

/* A rod from the tip of an earlier body. Most are near the lightest mass or the heaviest. */
static pt_body add_link(assembly *built, uint32_t parent, vec3s tip)
{
    const uint32_t kind = random_below(&built->random, 8);
    const float share = kind == 0 ? 1 : kind == 1 ? random_between(&built->random, 0, 1) : 0;
    lab_body rod = {.mass = powf(built->mass_range, share), .layer = 2, .mask = 1};
    rod.radius = 0.04F + 0.01F * cbrtf(rod.mass);
    if (built->support == FLOATING) {
        rod.velocity = glms_vec3_scale(random_direction(&built->random), 3);
    }
    built->lightest = pt_min(built->lightest, rod.mass);
    built->heaviest = pt_max(built->heaviest, rod.mass);
    const pt_body body = built->bodies[built->count] = lab_add_rod(built->s, built->tips[parent], tip, rod);
    built->tips[built->count++] = tip;
    if (parent > 0 || built->support < FLOATING) {
        add_random_joint(built, built->bodies[parent], body, built->tips[parent]);
    }
    return body;
}

static void add_braces(assembly *built)
{
    const uint32_t links = built->count - 1;
    for (uint32_t left = 1 + random_below(&built->random, MOST_BRACES); left; --left) {
        const uint32_t from = 2 + random_below(&built->random, links - 1);
        const uint32_t to = 1 + random_below(&built->random, from - 1);
        add_random_joint(built, built->bodies[to], add_link(built, from, built->tips[to]), built->tips[to]);
    }
    if (built->support < FLOATING && random_below(&built->random, 2)) {
        add_random_joint(built, built->bodies[0], built->bodies[links], built->tips[links]);
    }
}

static assembly build(stage *s, uint32_t seed)
{
    assembly built = {s, seed, seed % LAYOUTS, seed / LAYOUTS % SUPPORTS, .lightest = INFINITY, .count = 1};
    built.mass_range = powf(10, random_below(&built.random, 5));
    lab_begin(s, built.support == FLOATING ? WEIGHTLESS : DOWN);
    if (built.support == ON_KINEMATIC) {
        built.carrier_velocity = pt_vec3(random_between(&built.random, 0, 3), 0, 0);
        built.bodies[0] = BODY(s, .kinematic = true, .velocity = built.carrier_velocity);
    } else if (built.support == ON_GROUND) {
        add_floor(s);
        built.tips[0].y = 0.6F;
    }
    vec3s heading = random_direction(&built.random);
    const float wander = random_between(&built.random, 0, 2);
    for (uint32_t left = 3 + random_below(&built.random, MOST_LINKS - 2); left; --left) {
        const uint32_t last = built.count - 1;
        const bool branches = built.layout == TREE && last > 0 && random_below(&built.random, 3) == 0;
        const uint32_t parent = branches ? 1 + random_below(&built.random, last) : last;
        heading = glms_vec3_normalize(pt_add_scaled(heading, random_direction(&built.random), wander));
        vec3s tip = pt_add_scaled(built.tips[parent], heading, random_between(&built.random, 0.25F, 0.6F));
        if (built.support == ON_GROUND && tip.y < 0.6F) {
            tip.y = 2 * built.tips[parent].y - tip.y;
        }
        add_link(&built, parent, tip);
    }
    if (built.layout == LOOP) {
        add_braces(&built);
    }
    return built;
}

static bool is_like_a_ragdoll(const assembly *built)
{
    return built->support >= FLOATING && built->layout != LOOP && built->count - 1 <= 32 &&
           built->heaviest <= 25 * built->lightest;
}

static bool holds(stage *s, uint32_t seed)
{
    const assembly built = build(s, seed);
    /* A steadily moving carrier does no work as seen from itself. */
    const lab_energy start = lab_energy_of(s, built.carrier_velocity);
    double gain = 0, lowest = start.potential;
    float gap = 0;
    for (int step = 0; step < STEPS && isfinite(gain); ++step) {
        gap = pt_max(gap, lab_step_worst_gap(s, 1));
        const lab_energy now = lab_energy_of(s, built.carrier_velocity);
        const double gained = now.kinetic + now.potential - start.kinetic - start.potential;
        gain = gained <= gain ? gain : gained;
        lowest = fmin(lowest, now.potential);
    }
    /* The energy in play. For a rigid assembly, which frees none, 1 % of it is a rise of 1 mm. */
    const double scale =
        start.kinetic + (built.support == FLOATING ? 0 : fmax(start.potential - lowest, 0.1 * GRAVITY * start.mass));
    const bool good = (gap <= MILLIMETRE || is_like_a_ragdoll(&built)) && gain <= 0.01 * scale;
    if (!good) {
        print_error("seed %u, a %s of %u bodies %s, masses %.0f:1: gap %.2f mm, energy gain %.2f %%\n", seed,
                    layout_names[built.layout], built.count - 1, support_names[built.support],
                    built.heaviest / built.lightest, gap / MILLIMETRE, 100 * gain / scale);
    }
    return good;
}

static void test_random_assemblies_hold_and_gain_no_energy(void **state)
{
    uint32_t failures = 0;
    for (uint32_t seed = first_seed; seed < first_seed + seed_count; ++seed) {
        failures += !holds(*state, seed);
    }
    assert_int_equal(failures, 0);
}

static void test_tonnes_on_a_short_rope_or_whipping_the_floor_open_no_joint(void **state)
{
    assert_true(holds(*state, 5020));
    assert_true(holds(*state, 5733));
}

int main(int argc, char **argv)
{
    seed_count = argc > 1 ? (uint32_t)strtoul(argv[1], NULL, 10) : seed_count;
    first_seed = argc > 2 ? (uint32_t)strtoul(argv[2], NULL, 10) : first_seed;
    const struct CMUnitTest tests[] = {LAB_TEST(test_random_assemblies_hold_and_gain_no_energy),
                                       LAB_TEST(test_tonnes_on_a_short_rope_or_whipping_the_floor_open_no_joint)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
