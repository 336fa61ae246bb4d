/* Times queries, mesh building and large worlds beside Jolt. Each figure is the best of some rounds, in
 * which the engines take turns. It fails if a target is missed or the engines' hits differ. */
#include "engine.h"
#include "support/check.h"

#include <stdio.h>
#include <time.h>

enum { CELLS = 500, SIDE = CELLS + 1, SCATTERED = 5000, RAYS = 100000, CASTS = 10000 };
enum { CHURNED = 10000, SLEEPERS = 100000, AWAKE = 100, STEPS = 200, ROUNDS = 3 };
enum { BUILD, RAY, CAST, CHURN, SLEEP, JOBS };

static const struct {
    const char *name;
    double target;
} jobs[JOBS] = {[BUILD] = {"build a mesh of 500,000 triangles", 1},
                [RAY] = {"100,000 rays", 2},
                [CAST] = {"10,000 capsule casts", 2},
                [CHURN] = {"create and destroy 10,000 bodies", 1},
                [SLEEP] = {"step 100,000 sleeping, 100 awake", 1}};

typedef struct figures {
    double ms[JOBS];
    float rays[RAYS], casts[CASTS];
} figures;

static float vertices[SIDE * SIDE][3];
static uint32_t indices[CELLS * CELLS][6];
static const terrain ground = {(const float *)vertices, (const uint32_t *)indices, SIDE *SIDE, 2 * CELLS *CELLS};
static placement scattered[CHURNED], crowd[SLEEPERS + AWAKE];
static path rays[RAYS], casts[CASTS];

/* Processor time, which other programs disturb less. */
static double now_ms(void)
{
    struct timespec time;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec * 1e-6;
}

static void point_above(float x, float z, float height, float *point)
{
    point[0] = x;
    point[1] = height + 8 * sinf(0.03F * x) * cosf(0.04F * z) + 0.4F * sinf(0.6F * x + 0.3F * z) * sinf(0.5F * z);
    point[2] = z;
}

static void random_point_above(uint64_t *seed, float lowest, float highest, float *point)
{
    const float x = random_between(seed, 1, CELLS - 1), z = random_between(seed, 1, CELLS - 1);
    point_above(x, z, random_between(seed, lowest, highest), point);
}

/* Level or downward, in any heading. */
static void make_paths(uint64_t *seed, path *paths, uint32_t count, float highest, float length)
{
    for (path *p = paths; p < paths + count; ++p) {
        random_point_above(seed, 1.5F, highest, p->origin);
        const float heading = random_between(seed, 0, 6.2832F), dip = random_between(seed, 0, 1);
        p->travel[0] = length * cosf(dip) * cosf(heading);
        p->travel[1] = length * -sinf(dip);
        p->travel[2] = length * cosf(dip) * sinf(heading);
    }
}

static void make_level(void)
{
    uint64_t seed = 1;
    for (uint32_t i = 0; i < SIDE * SIDE; ++i) {
        const uint32_t column = i % SIDE, row = i / SIDE;
        point_above((float)column, (float)row, 0, vertices[i]);
    }
    for (uint32_t cell = 0; cell < CELLS * CELLS; ++cell) {
        static const uint32_t steps[6] = {0, SIDE, 1, SIDE + 1, 1, SIDE};
        for (int i = 0; i < 6; ++i) {
            indices[cell][i] = cell / CELLS * SIDE + cell % CELLS + steps[i];
        }
    }
    for (uint32_t i = 0; i < CHURNED; ++i) {
        scattered[i].kind = i % BODY_KINDS;
        random_point_above(&seed, 1, 4, scattered[i].position);
        random_rotation(&seed, scattered[i].rotation);
    }
    /* The sleepers hang clear of each other, above the few that tumble on the ground. */
    for (uint32_t i = 0; i < SLEEPERS + AWAKE; ++i) {
        const uint32_t column = i % 320, row = i / 320;
        crowd[i] = (placement){.rotation = {0, 0, 0, 1}, .kind = i % BODY_KINDS, .asleep = i < SLEEPERS};
        point_above(1.5F * (float)column + 5, 1.5F * (float)row + 5, 5, crowd[i].position);
        if (!crowd[i].asleep) {
            random_point_above(&seed, 1.2F, 1.5F, crowd[i].position);
        }
    }
    make_paths(&seed, rays, RAYS, 10, 100);
    make_paths(&seed, casts, CASTS, 3, 10);
}

static void keep_best(figures *best, int job, double start, int repeats)
{
    const double ms = (now_ms() - start) / repeats;
    best->ms[job] = best->ms[job] > 0 ? fmin(best->ms[job], ms) : ms;
}

static void run_round(const engine *e, figures *best)
{
    e->open(SLEEPERS + AWAKE + 1);
    double start = now_ms();
    e->add_terrain(&ground);
    keep_best(best, BUILD, start, 1);

    e->add_bodies(scattered, SCATTERED);
    e->optimize();
    start = now_ms();
    e->cast_rays(rays, RAYS, best->rays);
    keep_best(best, RAY, start, 1);
    start = now_ms();
    e->cast_capsules(casts, CASTS, best->casts);
    keep_best(best, CAST, start, 1);
    e->remove_bodies();

    for (int i = 0; i < ROUNDS; ++i) {
        e->step();
        start = now_ms();
        e->add_bodies(scattered, CHURNED);
        e->remove_bodies();
        keep_best(best, CHURN, start, 1);
    }

    e->add_bodies(crowd, SLEEPERS + AWAKE);
    e->optimize();
    e->step();
    start = now_ms();
    for (int i = 0; i < STEPS; ++i) {
        e->step();
    }
    keep_best(best, SLEEP, start, STEPS);
    e->close();
}

/* The engines differ by design on queries that start inside a body, and Jolt rounds its boxes' corners. */
static bool hits_agree(const char *what, const float *ours, const float *theirs, uint32_t count)
{
    uint32_t hits = 0, differences = 0;
    for (uint32_t i = 0; i < count; ++i) {
        hits += ours[i] < 1;
        differences += theirs[i] > 0 && fabsf(ours[i] - theirs[i]) > 0.005F;
    }
    printf("%s: %u of %u hit, and %u differ from Jolt's\n", what, hits, count, differences);
    return differences <= count / 200;
}

int main(void)
{
    static figures ours, theirs;
    make_level();
    for (int round = 0; round < ROUNDS; ++round) {
        run_round(&pintle_engine, &ours);
        run_round(&jolt_engine, &theirs);
    }
    bool passed = true;
    printf("%-36s %10s %10s %8s %7s\n", "ms", pintle_engine.name, jolt_engine.name, "speedup", "target");
    for (int job = 0; job < JOBS; ++job) {
        const double speedup = theirs.ms[job] / ours.ms[job];
        printf("%-36s %10.3f %10.3f %8.2f %7.0f%s\n", jobs[job].name, ours.ms[job], theirs.ms[job], speedup,
               jobs[job].target, speedup < jobs[job].target ? "  MISSED" : "");
        passed &= speedup >= jobs[job].target;
    }
    passed &= hits_agree("rays", ours.rays, theirs.rays, RAYS);
    passed &= hits_agree("casts", ours.casts, theirs.casts, CASTS);
    return !passed;
}
