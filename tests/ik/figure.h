/* A skeleton with a rig in the loaded plugin, and its poses worked out apart from the solver. */
#ifndef PT_TESTS_FIGURE_H
#define PT_TESTS_FIGURE_H

#include "support/stage.h"

#define MOST_BONES 320
#define MOST_EFFECTORS 16
#define DEGREE (PT_PI / 180)

typedef struct figure {
    stage *s;
    pt_rig rig;
    uint32_t bone_count, effector_count;
    uint32_t parents[MOST_BONES], effectors[MOST_EFFECTORS];
    pt_bone_pose reference[MOST_BONES], input[MOST_BONES], output[MOST_BONES];
    pt_ik_target targets[MOST_EFFECTORS];
    float errors[MOST_EFFECTORS];
} figure;

/* Gives the new bone, which is not rotated. */
uint32_t add_bone(figure *f, uint32_t parent, float x, float y, float z);
void add_effector(figure *f, uint32_t bone);
pt_skeleton skeleton_of(const figure *f);
/* The input becomes the reference pose. */
void make_rig(figure *f, stage *s, uint32_t root);

#define SET_SOLVER(f, ...) CALL((f)->s, ik.set, (f)->rig, PT_IK_SOLVER, 0, SETTINGS(__VA_ARGS__))
#define SET_BONE(f, bone, ...) CALL((f)->s, ik.set, (f)->rig, PT_IK_BONE, bone, SETTINGS(__VA_ARGS__))
#define SET_EFFECTOR(f, index, ...) CALL((f)->s, ik.set, (f)->rig, PT_IK_EFFECTOR, index, SETTINGS(__VA_ARGS__))
void prefer(figure *f, uint32_t bone, float x_degrees, float y_degrees, float z_degrees);
void limit(figure *f, uint32_t bone, uint32_t axis, float min_degrees, float max_degrees);

void aim(figure *f, uint32_t effector, vec3s position);
void solve(figure *f);
/* Aims the first effector, and solves. */
void reach(figure *f, float x, float y, float z);

pt_transform model_pose(const figure *f, const pt_bone_pose *pose, uint32_t bone);
/* In the output. */
vec3s place_of(const figure *f, uint32_t bone);
/* The three angles from the reference pose, in degrees. */
vec3s angles_in(const figure *f, const pt_bone_pose *pose, uint32_t bone);
float degrees_between(const float *a, const float *b);
void set_angles(const figure *f, pt_bone_pose *pose, uint32_t bone, vec3s degrees);

/* A pelvis at 1.1 m over a straight leg: a pinned root, an effector on the foot and a knee that prefers X. */
enum { LEG_PELVIS, LEG_HIP, LEG_KNEE, LEG_FOOT };
void make_leg(figure *f, stage *s);

/* In a T pose, facing +Z, with the root at the pelvis. The right side's bones follow the left's. */
enum { PELVIS, SPINE, CHEST, NECK, HEAD, COLLAR, SHOULDER, ELBOW, HAND, HIP, KNEE, FOOT, HUMAN_SIDE = FOOT - HEAD };
void add_human_bones(figure *f);
/* With effectors on the left hand and foot, then the right, and knees and elbows that prefer to bend. */
void make_human(figure *f, stage *s);

#endif
