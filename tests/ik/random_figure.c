#include "ik/random_figure.h"

static vec3s random_vector(uint64_t *seed, float size)
{
    vec3s v;
    for (int axis = 0; axis < 3; ++axis) {
        v.raw[axis] = random_between(seed, -size, size);
    }
    return v;
}

/* Often 0 or 1, where the behaviour changes. */
static double random_share(uint64_t *seed, double usual)
{
    const uint32_t pick = random_below(seed, 8);
    return pick == 0 ? 1 - usual : pick < 3 ? random_between(seed, 0, 1) : usual;
}

static void add_random_bones(figure *f, uint64_t *seed, uint32_t *order)
{
    f->bone_count = 2 + random_below(seed, 29);
    for (uint32_t i = 0; i < f->bone_count; ++i) {
        const uint32_t other = random_below(seed, i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    for (uint32_t i = 0; i < f->bone_count; ++i) {
        const uint32_t up = i > 2 && random_below(seed, 4) == 0 ? 1 + random_below(seed, i - 1) : i - 1;
        pt_bone_pose *pose = &f->reference[order[i]];
        f->parents[order[i]] = i ? order[up] : PT_NO_BONE;
        pt_vec3_store(pose->position, random_below(seed, 8) ? random_vector(seed, 0.3F) : PT_VEC3_ZERO);
        random_rotation(seed, pose->rotation);
        pt_vec3_store(pose->scale, glms_vec3_adds(random_vector(seed, random_below(seed, 4) ? 0 : 0.3F), 1));
    }
}

static void set_one(figure *f, uint32_t part, uint32_t index, const char *name, double value)
{
    CALL(f->s, ik.set, f->rig, part, index, SETTINGS({name, {value}}));
}

static void randomize_bone(figure *f, uint32_t bone, uint64_t *seed)
{
    for (uint32_t axis = 0; axis < 3; ++axis) {
        const uint32_t pick = random_below(seed, 10);
        const float lowest = pick == 0 ? 0 : random_between(seed, -180, 0), highest = random_between(seed, 0, 180);
        if (pick < 4) {
            limit(f, bone, axis, lowest / (float)(1 + pick), pick == 1 ? 0 : highest);
        } else if (pick == 4) {
            set_one(f, PT_IK_BONE, bone, (const char *[]){"x", "y", "z"}[axis], PT_IK_AXIS_LOCKED);
        }
    }
    if (random_below(seed, 4) == 0) {
        const vec3s angles = random_vector(seed, 180);
        prefer(f, bone, angles.x, angles.y, angles.z);
    }
    set_one(f, PT_IK_BONE, bone, "rotation_stiffness", random_share(seed, 0));
    set_one(f, PT_IK_BONE, bone, "position_stiffness", random_below(seed, 6) ? 0 : random_share(seed, 0));
    set_one(f, PT_IK_BONE, bone, "excluded", random_below(seed, 12) == 0);
}

void make_random_figure(figure *f, stage *s, uint64_t *seed)
{
    static const char *const alphas[] = {"position_alpha", "rotation_alpha", "strength_alpha", "pull_chain_alpha",
                                         "pin_rotation"};
    uint32_t order[MOST_BONES] = {0};
    *f = (figure){0};
    add_random_bones(f, seed, order);
    for (uint32_t i = 1 + random_below(seed, 6); i > 0; --i) {
        add_effector(f, order[1 + random_below(seed, f->bone_count - 1)]);
    }
    make_rig(f, s, order[1]);
    for (uint32_t bone = 0; bone < f->bone_count; ++bone) {
        randomize_bone(f, bone, seed);
    }
    for (uint32_t i = 0; i < f->effector_count; ++i) {
        for (size_t k = 0; k < sizeof alphas / sizeof *alphas; ++k) {
            set_one(f, PT_IK_EFFECTOR, i, alphas[k], random_share(seed, 1));
        }
        set_one(f, PT_IK_EFFECTOR, i, "chain_depth", random_below(seed, 3) ? 0 : random_below(seed, 8));
    }
    set_one(f, PT_IK_SOLVER, 0, "root_behavior", random_below(seed, 3));
    set_one(f, PT_IK_SOLVER, 0, "iterations", random_below(seed, 3) ? 20 : random_below(seed, 4));
    set_one(f, PT_IK_SOLVER, 0, "allow_stretch", random_below(seed, 4) == 0);
    set_one(f, PT_IK_SOLVER, 0, "pre_pull.rotation_alpha", random_share(seed, 0));
    set_one(f, PT_IK_SOLVER, 0, "max_angle", random_below(seed, 3) ? 0.5 : PT_PI * random_share(seed, 1));
}

void randomize_frame(figure *f, uint64_t *seed)
{
    const float spread = (float[]){0, 10, 40, 170}[random_below(seed, 4)];
    for (uint32_t bone = 0; bone < f->bone_count; ++bone) {
        set_angles(f, f->input, bone, random_vector(seed, spread));
    }
    for (uint32_t i = 0; i < f->effector_count; ++i) {
        const float distance = (float[]){0, 0.05F, 0.3F, 3}[random_below(seed, 4)];
        aim(f, i, glms_vec3_add(model_pose(f, f->input, f->effectors[i]).position, random_vector(seed, distance)));
        random_rotation(seed, f->targets[i].rotation);
        f->targets[i].rotation_weight = (float)random_share(seed, 0);
    }
}
