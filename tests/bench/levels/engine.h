/* What the benchmark of levels asks of an engine. Everything runs on one thread, at default settings. */
#ifndef PT_BENCH_LEVELS_ENGINE_H
#define PT_BENCH_LEVELS_ENGINE_H

#include <stdbool.h>
#include <stdint.h>

#define BODY_RADIUS 0.5F /* Also a box's half extent, and a capsule's half height. */
#define CAST_RADIUS 0.3F
#define CAST_HALF_HEIGHT 0.6F

typedef struct terrain {
    const float *vertices;
    const uint32_t *indices;
    uint32_t vertex_count, triangle_count;
} terrain;

enum { BODY_BOX, BODY_SPHERE, BODY_CAPSULE, BODY_KINDS };

typedef struct placement {
    float position[3], rotation[4];
    uint32_t kind;
    bool asleep; /* The others never sleep. */
} placement;

typedef struct path {
    float origin[3], travel[3];
} path;

typedef struct engine {
    const char *name;
    /* One world at a time, with room for that many bodies. */
    void (*open)(uint32_t most_bodies);
    void (*close)(void);
    void (*add_terrain)(const terrain *ground);
    void (*add_bodies)(const placement *bodies, uint32_t count);
    /* Destroys all that add_bodies made. */
    void (*remove_bodies)(void);
    /* What a game does once after loading a level. */
    void (*optimize)(void);
    void (*step)(void);
    /* Each finds the nearest hit with its normal, and writes its fraction, or 1. */
    void (*cast_rays)(const path *paths, uint32_t count, float *fractions);
    void (*cast_capsules)(const path *paths, uint32_t count, float *fractions);
} engine;

#ifdef __cplusplus
extern "C" {
#endif
extern const engine pintle_engine, jolt_engine;
#ifdef __cplusplus
}
#endif

#endif
