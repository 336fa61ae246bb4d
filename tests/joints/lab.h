/* Short ways to build and watch jointed scenes on a stage. */
#ifndef PT_TESTS_JOINTS_LAB_H
#define PT_TESTS_JOINTS_LAB_H

#include "base/memory.h"
#include "support/stage.h"

#define DEGREE (PT_PI / 180)
#define MILLIMETRE 1e-3F
#define DOWN pt_vec3(0, -GRAVITY, 0)
#define WEIGHTLESS PT_VEC3_ZERO

/* Stages whose worlds, from lab_begin on, leave the solver's path open or force one. */
int lab_open_automatic(void **state);
int lab_open_iterative(void **state);
int lab_open_direct(void **state);
#define LAB_TEST(test) cmocka_unit_test_setup_teardown(test, lab_open_automatic, stage_teardown)
#define ON_PATH(test, path) \
    { \
#test " (" #path ")", test, lab_open_##path, stage_teardown, NULL \
    }
#define ON_EACH_PATH(test) LAB_TEST(test), ON_PATH(test, iterative), ON_PATH(test, direct)

/* Replaces the stage's world with an empty one. */
void lab_begin(stage *s, vec3s gravity);

/* Dynamic unless it is fixed or kinematic; a box if it has `half`, else a capsule along Y if it has
 * `half_height`, else a ball, by default of 0.1 m. It collides only if it has `layer`. */
typedef struct lab_body {
    float mass, radius, half_height, friction;
    vec3s half, at, velocity, spin;
    versors rotation;
    uint32_t layer, mask; /* A mask of 0 is every layer. */
    bool fixed, kinematic;
} lab_body;
pt_body lab_add_body(const stage *s, lab_body body);
#define BODY(s, ...) lab_add_body(s, (lab_body){__VA_ARGS__})
/* A capsule between two points. */
pt_body lab_add_rod(const stage *s, vec3s from, vec3s to, lab_body body);

/* A list of settings that ends with a null name. */
#define LIST(...) ((const pt_setting[]){__VA_ARGS__, {NULL, {0}}})
uint32_t lab_count(const pt_setting *settings);

typedef struct lab_joint {
    uint32_t type;
    pt_body parent, child;
    vec3s at;
    versors rotation;
    const pt_pose *anchor;
    const pt_setting *shorthand, *fields;
} lab_joint;
pt_joint lab_add_joint(const stage *s, lab_joint joint);
#define JOINT(s, ...) lab_add_joint(s, (lab_joint){.type = __VA_ARGS__})

pt_joint_profile lab_profile(const stage *s, pt_joint joint);

void lab_teleport(const stage *s, pt_body body, vec3s position, versors rotation);
/* Steps with this torque on the body. */
void lab_wrench(stage *s, pt_body body, vec3s torque, uint32_t steps);

typedef struct lab_reading {
    vec3s offset, force, torque;
    float twist, swing1, swing2;
} lab_reading;
lab_reading lab_read(const stage *s, pt_joint joint);
/* The furthest that any joint's offset is from what its type and linear limits allow. NaN if any is. */
float lab_worst_gap(const stage *s);
/* The same, at the worst of these steps. */
float lab_step_worst_gap(stage *s, uint32_t steps);

typedef struct lab_energy {
    double mass, kinetic, potential;
} lab_energy;
/* Of the dynamic bodies, as seen by an observer at that velocity. */
lab_energy lab_energy_of(const stage *s, vec3s observer);

/* The rotation that takes `from` to `to`, both unit vectors. */
versors lab_turn(vec3s from, vec3s to);

#endif
