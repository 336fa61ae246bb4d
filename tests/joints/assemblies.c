#include "joints/assemblies.h"

built_chain build_chain(const stage *s, chain_recipe recipe)
{
    built_chain chain = {0};
    vec3s at = PT_VEC3_ZERO;
    for (uint32_t i = 0; i < recipe.links + (recipe.load > 0); ++i) {
        const versors turn = pt_quat_from_vector(pt_vec3(0, 0, i % 2 ? recipe.zigzag : -recipe.zigzag));
        const vec3s along = pt_rotate(turn, recipe.direction), next = pt_add_scaled(at, along, 0.25F);
        const pt_body link = i < recipe.links ? lab_add_rod(s, at, next, (lab_body){.mass = 1, .radius = 0.04F})
                                              : BODY(s, .mass = recipe.load, .radius = 0.25F, .at = next,
                                                     .velocity = recipe.load_velocity);
        const pt_joint joint = JOINT(s, recipe.type, chain.end, link, at, lab_turn(pt_vec3(1, 0, 0), along),
                                     .shorthand = recipe.shorthand, .fields = recipe.fields);
        chain = (built_chain){chain.top ? chain.top : joint, link};
        at = next;
    }
    return chain;
}

pt_body build_bridge(const stage *s, uint32_t planks)
{
    /* An arc whose slope runs from -a to a is longer than its chord by about a^2 / 6. */
    const float steepest = sqrtf(6 * 0.01F);
    pt_body previous = 0, middle = 0;
    vec3s at = PT_VEC3_ZERO;
    for (uint32_t i = 0; i < planks; ++i) {
        const versors slope = pt_quat_from_vector(pt_vec3(0, 0, steepest * ((2.0F * i + 1) / planks - 1)));
        const vec3s along = pt_rotate(slope, pt_vec3(0.5F, 0, 0));
        const pt_body plank = BODY(s, .mass = 5, .half = {{0.24F, 0.04F, 1}}, .at = pt_add_scaled(at, along, 0.5F),
                                   .rotation = slope, .layer = 2, .mask = 1);
        JOINT(s, PT_JOINT_HINGE, previous, plank, at, .rotation = Z_AXLE);
        at = glms_vec3_add(at, along);
        previous = plank;
        middle = i == planks / 2 ? plank : middle;
    }
    JOINT(s, PT_JOINT_HINGE, 0, previous, at, .rotation = Z_AXLE);
    return middle;
}

typedef struct limb {
    uint32_t parent;
    vec3s from, to; /* It is jointed at `from`. */
    float mass, radius;
    vec3s hinge_axis; /* Zero for a swing-twist joint. */
    float limit;
} limb;

static const limb limbs[RAGDOLL_BODIES] = {
    {0, {{0, 0.9F, 0}}, {{0, 1.15F, 0}}, 14, 0.12F, {{0, 0, 0}}, 0},
    {0, {{0, 1.15F, 0}}, {{0, 1.52F, 0}}, 20, 0.14F, {{0, 0, 0}}, 25},
    {1, {{0, 1.54F, 0}}, {{0, 1.8F, 0}}, 5, 0.1F, {{0, 0, 0}}, 35},
    {1, {{0.18F, 1.45F, 0}}, {{0.48F, 1.45F, 0}}, 2.2F, 0.05F, {{0, 0, 0}}, 80},
    {3, {{0.48F, 1.45F, 0}}, {{0.8F, 1.45F, 0}}, 1.7F, 0.04F, {{0, -1, 0}}, 140},
    {1, {{-0.18F, 1.45F, 0}}, {{-0.48F, 1.45F, 0}}, 2.2F, 0.05F, {{0, 0, 0}}, 80},
    {5, {{-0.48F, 1.45F, 0}}, {{-0.8F, 1.45F, 0}}, 1.7F, 0.04F, {{0, 1, 0}}, 140},
    {0, {{0.1F, 0.9F, 0}}, {{0.1F, 0.48F, 0}}, 8, 0.07F, {{0, 0, 0}}, 55},
    {7, {{0.1F, 0.48F, 0}}, {{0.1F, 0, 0}}, 4.5F, 0.055F, {{1, 0, 0}}, 130},
    {0, {{-0.1F, 0.9F, 0}}, {{-0.1F, 0.48F, 0}}, 8, 0.07F, {{0, 0, 0}}, 55},
    {9, {{-0.1F, 0.48F, 0}}, {{-0.1F, 0, 0}}, 4.5F, 0.055F, {{1, 0, 0}}, 130},
};

built_ragdoll build_ragdoll(const stage *s, pt_transform pose, vec3s velocity)
{
    built_ragdoll ragdoll;
    for (uint32_t i = 0; i < RAGDOLL_BODIES; ++i) {
        const limb *part = &limbs[i];
        const vec3s from = pt_transform_point(pose, part->from), to = pt_transform_point(pose, part->to);
        ragdoll.bodies[i] = lab_add_rod(
            s, from, to, (lab_body){.mass = part->mass, .radius = part->radius, .velocity = velocity, .layer = 1});
        if (i == 0) {
            continue;
        }
        const bool hinge = glms_vec3_norm(part->hinge_axis) > 0;
        const vec3s axis = hinge ? part->hinge_axis : glms_vec3_normalize(glms_vec3_sub(part->to, part->from));
        const float limit = part->limit * DEGREE;
        const pt_setting *bend = LIST({"pair_collision", {0}}, {"limit_mode", {1}}, {"upper_limit", {limit}});
        const pt_setting *ball = LIST({"pair_collision", {0}}, {"swing1_limit", {limit}}, {"swing2_limit", {limit}},
                                      {"lower_twist_limit", {-0.5F * limit}}, {"upper_twist_limit", {0.5F * limit}});
        ragdoll.joints[i - 1] =
            JOINT(s, hinge ? PT_JOINT_HINGE : PT_JOINT_SWING_TWIST, ragdoll.bodies[part->parent], ragdoll.bodies[i],
                  from, pt_quat_mul(pose.rotation, lab_turn(pt_vec3(1, 0, 0), axis)), .shorthand = hinge ? bend : ball);
    }
    return ragdoll;
}
