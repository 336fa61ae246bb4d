/* A ragdoll reaches for a moving point, is knocked down, and gets up again: active_ragdoll PLUGIN */
#include "pintle/loader.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DT (1.0F / 60)
#define HIT_TICK 150
#define CALL(function, ...) check(pt, pt->function(pt->context, __VA_ARGS__))

/* The right side's bones follow the left's. */
enum { PELVIS, SPINE, CHEST, HEAD, CROWN, SHOULDER, ELBOW, HAND, HIP, KNEE, FOOT, TOE, SIDE = TOE - CROWN };
enum { BONES = TOE + 1 + SIDE };

typedef struct character {
    uint32_t parents[BONES];
    pt_bone_pose reference[BONES];
    pt_rig rig;
    pt_ragdoll ragdoll;
    pt_body bodies[BONES];
} character;

static void check(pt_library *pt, pt_result result)
{
    if (result != PT_OK) {
        (void)fprintf(stderr, "%s\n", pt->core.last_error(pt->context));
        exit(1);
    }
}

static void make_skeleton(character *c)
{
    static const struct {
        uint32_t parent;
        float x, y, z;
    } bones[] = {{PT_NO_BONE, 0, 1, 0},     {PELVIS, 0, 0.12F, 0},    {SPINE, 0, 0.2F, 0},     {CHEST, 0, 0.24F, 0},
                 {HEAD, 0, 0.24F, 0},       {CHEST, 0.18F, 0.14F, 0}, {SHOULDER, 0.28F, 0, 0}, {ELBOW, 0.3F, 0, 0},
                 {PELVIS, 0.1F, -0.06F, 0}, {HIP, 0, -0.44F, 0},      {KNEE, 0, -0.44F, 0},    {FOOT, 0, 0, 0.18F}};
    for (uint32_t i = 0; i < BONES; ++i) {
        const bool right = i > TOE;
        const uint32_t left = right ? i - SIDE : i, parent = bones[left].parent;
        c->parents[i] = right && parent >= SHOULDER ? parent + SIDE : parent;
        c->reference[i] = (pt_bone_pose){
            {right ? -bones[left].x : bones[left].x, bones[left].y, bones[left].z}, {0, 0, 0, 1}, {1, 1, 1}};
    }
}

/* The rig and the ragdoll get the same hinges, so that the joints can take any pose that the solver gives. */
static void make_character(pt_library *pt, pt_world world, character *c)
{
    make_skeleton(c);
    const pt_skeleton skeleton = {sizeof skeleton, BONES, c->parents, c->reference, 1};
    CALL(ik.create, &skeleton, PELVIS, &c->rig);
    CALL(ik.set_effectors, c->rig, (uint32_t[]){HAND, FOOT, FOOT + SIDE}, 3);
    CALL(ik.set, c->rig, PT_IK_EFFECTOR, 0, (pt_setting[]){{"pin_rotation", {0}}, {"chain_depth", {2}}}, 2);
    pt_ragdoll_bone_settings hinges[4];
    for (uint32_t i = 0; i < 4; ++i) {
        const bool knee = i % 2, right = i / 2;
        CALL(fields.defaults, "ragdoll_bone", 1, &hinges[i], sizeof *hinges);
        hinges[i].bone = (knee ? KNEE : ELBOW) + (right ? SIDE : 0);
        hinges[i].hinge_axis[knee ? 0 : 1] = knee || right ? 1 : -1;
        const char *range = knee ? "max_x" : right ? "max_y" : "min_y";
        const pt_setting limits[] = {{"x", {PT_IK_AXIS_LIMITED}},
                                     {"y", {PT_IK_AXIS_LIMITED}},
                                     {"z", {PT_IK_AXIS_LIMITED}},
                                     {range, {knee || right ? hinges[i].upper_limit : -hinges[i].upper_limit}}};
        CALL(ik.set, c->rig, PT_IK_BONE, hinges[i].bone, limits, 4);
    }
    pt_ragdoll_settings settings;
    CALL(fields.defaults, "ragdoll", 1, &settings, sizeof settings);
    settings.balance_joint = true;
    const pt_ragdoll_description description = {sizeof description, PELVIS, &skeleton, &settings, hinges, 4};
    CALL(ragdoll.create, world, &description, NULL, &c->ragdoll);
    CALL(ragdoll.get_bones, c->ragdoll, c->bodies, NULL);
}

static void add_floor(pt_library *pt, pt_world world)
{
    pt_body_settings settings;
    pt_shape_settings plane;
    pt_body floor = 0;
    CALL(body.defaults, world, &settings, sizeof settings);
    CALL(body.shape_defaults, world, &plane, sizeof plane);
    settings.type = PT_BODY_STATIC;
    plane.type = PT_SHAPE_PLANE;
    CALL(body.create, world, &settings, NULL, &plane, 1, &floor);
}

/* Moves a point from a bone's frame to its parent's. */
static void to_parent(const pt_bone_pose *bone, float *point)
{
    const float *q = bone->rotation;
    float twice[3];
    for (int i = 0; i < 3; ++i) {
        twice[i] = 2 * (q[(i + 1) % 3] * point[(i + 2) % 3] - q[(i + 2) % 3] * point[(i + 1) % 3]);
    }
    for (int i = 0; i < 3; ++i) {
        point[i] += bone->position[i] + q[3] * twice[i] + q[(i + 1) % 3] * twice[(i + 2) % 3] -
                    q[(i + 2) % 3] * twice[(i + 1) % 3];
    }
}

/* Reads the ragdoll back as a pose, as a renderer would. */
static void report(pt_library *pt, const character *c, float time, const float *target)
{
    pt_bone_pose shown[BONES];
    memcpy(shown, c->reference, sizeof shown);
    CALL(ragdoll.read_pose, c->ragdoll, NULL, shown);
    float hand[3] = {0};
    for (uint32_t bone = HAND; bone != PT_NO_BONE; bone = c->parents[bone]) {
        to_parent(&shown[bone], hand);
    }
    const float miss = hypotf(hypotf(hand[0] - target[0], hand[1] - target[1]), hand[2] - target[2]);
    printf("%.1f s: pelvis at %.2f m, hand %.3f m from the point\n", time, shown[PELVIS].position[1], miss);
}

int main(int argc, char **argv)
{
    pt_library *pt = NULL;
    pt_message why = {"usage: active_ragdoll PLUGIN"};
    if (argc != 2 || pt_load(argv[1], NULL, &pt, &why) != PT_OK) {
        (void)fprintf(stderr, "%s\n", why.text);
        return 2;
    }
    pt_world world = 0;
    character c;
    CALL(world.create, NULL, &world);
    add_floor(pt, world);
    make_character(pt, world, &c);

    pt_bone_pose pose[BONES], previous[BONES];
    for (int tick = 1; tick <= 480; ++tick) {
        const float time = (float)tick * DT;
        const pt_ik_target targets[3] = {
            {{0.35F + 0.15F * cosf(2 * time), 1.3F + 0.15F * sinf(2 * time), 0.35F}, .position_weight = 1}};
        CALL(ik.solve, c.rig, NULL, targets, pose, NULL);
        if (tick == HIT_TICK) {
            CALL(body.push, &(pt_push){c.bodies[CHEST], PT_PUSH_IMPULSE, .linear = {0, 0, -120}}, 1);
        }
        /* The hit leaves it limp for a second and a half. Then its strength comes back over two. */
        const float recovery = tick < HIT_TICK ? 1 : fminf(fmaxf((float)(tick - HIT_TICK - 90) / 120, 0), 1);
        const float strength = recovery * recovery * recovery;
        const pt_animation_frame frame = {sizeof frame, DT, pose, .previous_pose = tick > 1 ? previous : NULL};
        CALL(ragdoll.drive, c.ragdoll, &frame, strength, strength);
        CALL(world.step, world, DT);
        memcpy(previous, pose, sizeof pose);
        if (tick % 30 == 0) {
            report(pt, &c, time, targets[0].position);
        }
    }
    pt_unload(pt);
    return 0;
}
