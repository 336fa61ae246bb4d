/* Poses and targets on their way into and out of the lanes, and forward kinematics. */
#ifndef PT_IK_KERNEL_POSE_H
#define PT_IK_KERNEL_POSE_H

#include "ik/kernel/bounds.h"

#define SMALLEST_RIG 1e-6F
/* Added to a bone's reach, so that one next to its effector does not spin. */
#define SHORTEST_REACH 0.05F

/* Lanes past `count` repeat the first character, so they never add work. */
typedef struct characters {
    uint32_t count;
    const void *inputs[CHARACTERS], *targets[CHARACTERS];
} characters;

typedef struct wpose {
    wvec3 position;
    wquat rotation;
    wvec3 scale;
} wpose;

/* One that is unit already keeps its bits. */
PT_INLINE wquat unit_rotation(wquat q)
{
    const wint off = w_abs(wq_dot(q, q) - 1.0F) > 1e-6F;
    return w_bits(off) ? wq_select(off, wq_normalize(q), q) : q;
}

PT_INLINE wpose load_pose(const characters *group, uint32_t bone)
{
    wpose pose;
    load_record(group->inputs, bone * sizeof(pt_bone_pose), sizeof(pt_bone_pose), &pose.position, &pose.rotation,
                &pose.scale);
    pose.rotation = unit_rotation(pose.rotation);
    return pose;
}

/* Bounded, so that no depth of nesting overflows. */
PT_INLINE wvec3 compound_scale(wvec3 outer, wvec3 inner)
{
    return w3_clamp(w3_mul(outer, inner), w3_uniform(-PT_MAX_BONE_SCALE), w3_uniform(PT_MAX_BONE_SCALE));
}

static void load_frame_above_root(solver *s, const characters *group)
{
    wpose frame = {w3_zero(), {w3_zero(), w_splat(1)}, w3_uniform(1)};
    for (uint32_t i = s->plan->ancestors.count; i-- > 0;) {
        const wpose local = load_pose(group, s->plan->ancestors.items[i]);
        frame.position = w3_add(frame.position, wq_rotate(frame.rotation, w3_mul(frame.scale, local.position)));
        frame.rotation = wq_normalize(wq_mul(frame.rotation, local.rotation));
        frame.scale = compound_scale(frame.scale, local.scale);
    }
    s->root_origin = frame.position;
    s->nodes[0].model = frame.rotation;
    s->nodes[0].scale = frame.scale;
    s->nodes[0].position = w3_zero();
    s->nodes[0].depth = s->nodes[0].reach = w_splat(0);
}

static void load_nodes(solver *s, const characters *group)
{
    for (uint32_t i = PT_IK_ROOT_NODE; i < s->plan->nodes.count; ++i) {
        const pt_ik_node *node = &s->plan->nodes.items[i];
        node_state *state = &s->nodes[i];
        const wpose local = load_pose(group, node->bone);
        state->input = state->local = local.rotation;
        state->offset = w3_mul(s->nodes[node->parent].scale, local.position);
        state->scale = compound_scale(s->nodes[node->parent].scale, local.scale);
    }
    for (node_state *state = &s->nodes[PT_IK_ROOT_NODE]; state < s->nodes + s->plan->nodes.count; ++state) {
        state->length = w3_length(state->offset);
        state->reach = state->stretch.gain = state->squash = w_splat(0);
    }
    for (uint32_t i = PT_IK_ROOT_NODE; i < s->plan->nodes.count; ++i) {
        if (s->plan->nodes.items[i].bounded) {
            measure_input(&s->plan->nodes.items[i], &s->nodes[i]);
        }
    }
    node_state *root = &s->nodes[PT_IK_ROOT_NODE];
    s->root_origin = w3_add(s->root_origin, wq_rotate(s->nodes[0].model, root->offset));
    s->root_shift = root->position = w3_zero();
    root->length = w_splat(0);
}

static void measure_nodes(solver *s)
{
    const pt_ik_node *nodes = s->plan->nodes.items;
    for (uint32_t i = s->plan->nodes.count - 1; i > PT_IK_ROOT_NODE; --i) {
        node_state *parent = &s->nodes[nodes[i].parent];
        parent->reach = w_max(parent->reach, s->nodes[i].reach + s->nodes[i].length);
    }
    s->size = w_select(s->nodes[PT_IK_ROOT_NODE].reach > SMALLEST_RIG, s->nodes[PT_IK_ROOT_NODE].reach, w_splat(1));
    const wfloat per_size = 1.0F / s->size;
    for (uint32_t i = PT_IK_ROOT_NODE; i < s->plan->nodes.count; ++i) {
        node_state *state = &s->nodes[i];
        state->offset = w3_scale(state->offset, per_size);
        state->length *= per_size;
        state->depth = s->nodes[nodes[i].parent].depth + state->length;
        /* A long lever makes a bone heavy, so the bones of a chain turn about equally. */
        state->mobility = nodes[i].mobility / (state->reach * per_size + SHORTEST_REACH);
    }
}

static void pin_rotation(const solver *s, uint32_t i)
{
    const pt_ik_node *node = &s->plan->nodes.items[i];
    node_state *state = &s->nodes[i];
    const wquat wanted = wq_between(s->nodes[node->parent].model, s->pulls[node->pinned_by].target_rotation);
    const wquat local = wq_blend(state->input, wanted, w_splat(s->rig->effectors.items[node->pinned_by].pin_rotation));
    const wint turned = w3_squared(w3_sub(local.v, state->local.v)) > 0;
    set_rotation(node, state, local, turned);
}

PT_INLINE bool is_pinned(const solver *s, const pt_ik_node *node)
{
    return node->pinned_by != PT_NONE && !node->leaf && s->pinning;
}

/* An effector with others below it is pinned on every pass: pinning it last would carry them off their
 * targets. Leaves get no model rotation. */
static void place_nodes(const solver *s)
{
    const pt_ik_node *nodes = s->plan->nodes.items;
    node_state *states = s->nodes;
    for (uint32_t i = PT_IK_ROOT_NODE, count = s->plan->nodes.count; i < count; ++i) {
        if (!nodes[i].leaf) {
            if (is_pinned(s, &nodes[i])) {
                pin_rotation(s, i);
            }
            states[i].model = wq_mul(states[nodes[i].parent].model, states[i].local);
        }
    }
    for (uint32_t i = PT_IK_ROOT_NODE + 1, count = s->plan->nodes.count; i < count; ++i) {
        const node_state *parent = &states[nodes[i].parent];
        states[i].position = w3_add(parent->position, wq_rotate(parent->model, states[i].offset));
    }
}

static void blend_target(const solver *s, const characters *group, uint32_t index)
{
    const pt_ik_effector_settings *effector = &s->rig->effectors.items[index];
    const uint32_t at = s->plan->pulls.items[index].node;
    const pt_ik_node *node = &s->plan->nodes.items[at];
    pull_state *pull = &s->pulls[index];
    wvec3 position, weights;
    wquat rotation;
    load_record(group->targets, index * sizeof(pt_ik_target), sizeof(pt_ik_target), &position, &rotation, &weights);
    const wfloat position_share = w3_y(weights) * effector->position_alpha;
    const wvec3 given = w3_scale(w3_sub(position, s->root_origin), 1.0F / s->size);
    const wvec3 blended = w3_add_scaled(pull->target, w3_sub(given, pull->target), position_share);
    pull->target = w3_select(position_share > 0, blended, pull->target);
    if (node->pinned_by == index) {
        const wquat input = wq_mul(s->nodes[node->parent].model, s->nodes[at].input);
        const wfloat share = w3_z(weights) * effector->rotation_alpha;
        pull->target_rotation = input;
        if (w_bits(share > 0)) {
            pull->target_rotation = wq_select(share > 0, wq_blend(input, rotation, share), input);
        }
    }
}

static void load_targets(const solver *s, const characters *group)
{
    for (uint32_t i = 0; i < s->plan->pulls.count; ++i) {
        s->pulls[i].target = s->pulls[i].input_position = s->nodes[s->plan->pulls.items[i].node].position;
        if (i < s->rig->effectors.count) {
            blend_target(s, group, i);
        }
    }
}

PT_INLINE wvec3 error_of(const solver *s, uint32_t pull)
{
    return w3_sub(w3_sub(s->pulls[pull].target, s->root_shift), s->nodes[s->plan->pulls.items[pull].node].position);
}

PT_INLINE wfloat divide_or_zero(wfloat a, wfloat b)
{
    return w_where(w_abs(b) > 1e-18F, a / b);
}

static void store_positions(const solver *s, uint32_t count, pt_bone_pose *outputs)
{
    const uint32_t bones = s->rig->bones.count;
    const wvec3 scale = s->nodes[0].scale, shift = w3_scale(wq_unrotate(s->nodes[0].model, s->root_shift), s->size);
    const wfloat x = divide_or_zero(w3_x(shift), w3_x(scale)), y = divide_or_zero(w3_y(shift), w3_y(scale)),
                 z = divide_or_zero(w3_z(shift), w3_z(scale));
    for (uint32_t lane = 0; lane < count; ++lane) {
        float *position = outputs[lane * bones + s->rig->solver.root].position;
        pt_vec3_store(position, glms_vec3_add(pt_vec3_load(position), pt_vec3(x[lane], y[lane], z[lane])));
    }
    for (uint32_t i = PT_IK_ROOT_NODE + 1; s->rig->solver.allow_stretch && i < s->plan->nodes.count; ++i) {
        const wfloat factor = 1.0F + s->nodes[i].stretch.gain * w_inverse(s->nodes[i].length);
        for (uint32_t lane = 0; lane < count; ++lane) {
            float *position = outputs[lane * bones + s->plan->nodes.items[i].bone].position;
            pt_vec3_store(position, glms_vec3_scale(pt_vec3_load(position), factor[lane]));
        }
    }
}

static void store_rotations(const solver *s, uint32_t count, pt_bone_pose *outputs)
{
    const uint32_t bones = s->rig->bones.count;
    for (uint32_t i = PT_IK_ROOT_NODE; i < s->plan->nodes.count; ++i) {
        const node_state *state = &s->nodes[i];
        /* Of a rotation's two quaternions, the one that blends well with the input. */
        const wquat q =
            wq_scale(state->local, w_select(wq_dot(state->local, state->input) < 0, w_splat(-1), w_splat(1)));
        store_rotation(outputs[s->plan->nodes.items[i].bone].rotation, bones * sizeof *outputs, count, q);
    }
}

static void store_errors(const solver *s, uint32_t count, float *errors)
{
    const uint32_t effectors = s->rig->effectors.count;
    for (uint32_t i = 0; i < effectors; ++i) {
        const wfloat error = w3_length(error_of(s, i)) * s->size;
        for (uint32_t lane = 0; lane < count; ++lane) {
            errors[lane * effectors + i] = error[lane];
        }
    }
}

#endif
