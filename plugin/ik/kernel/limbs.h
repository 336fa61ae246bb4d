/* The limbs' part of a step. One force runs through a limb, so all its degrees of freedom sum to a
 * 3 x 3 compliance at its end, and the trunk feels it as a spring there. */
#ifndef PT_IK_KERNEL_LIMBS_H
#define PT_IK_KERNEL_LIMBS_H

#include "ik/kernel/trunk.h"

/* Keeps the compliance finite for a pull with neither strength nor drag. */
#define LEAST_DRAG 1e-3F

PT_INLINE symmetric add_limb_compliance(const solver *s, const step *now, const pt_ik_pull *pull, wfloat ease,
                                        symmetric sum)
{
    const wvec3 end = s->nodes[pull->node].position;
    for (uint32_t i = pull->limb; i < pull->node; ++i) {
        const pt_ik_node *node = &s->plan->nodes.items[i];
        const node_state *state = &s->nodes[i];
        const wvec3 lever = w3_sub(end, state->position);
        const wfloat weight = state->mobility * ease;
        if (node->turn_share > 0 && node->bounded) {
            sum = s_add(sum, m_weighted_square(m_cross(lever, state->axes), w3_scale(state->yield, weight)));
        } else {
            const matrix outer = m_outer(w3_scale(lever, weight), lever);
            sum = (symmetric){w3_add(sum.diagonal, w3_add(w3_yzx(outer.diagonal), w3_zxy(outer.diagonal))),
                              w3_sub(sum.next, outer.next)};
        }
    }
    for (uint32_t i = pull->limb; now->stretching && i <= pull->node; ++i) {
        if (can_stretch(now, &s->plan->nodes.items[i])) {
            const wfloat weight = weigh_stretch(s, now, i);
            sum = s_add(sum, m_outer(w3_scale(s->nodes[i].stretch.direction, weight), s->nodes[i].stretch.direction));
        }
    }
    return sum;
}

static void gather_limbs(const solver *s, const step *now)
{
    const pt_ik_pull *pulls = s->plan->pulls.items;
    const uint32_t count = s->plan->pulls.count;
    for (uint32_t i = 0; i < count; ++i) {
        pull_state *state = &s->pulls[i];
        const float strength = now->anchors_only && i < s->rig->effectors.count ? 0 : pulls[i].strength;
        state->compliance = 1.0F / (strength + (pulls[i].drag + LEAST_DRAG) * now->damping);
        state->error = w3_scale(state->error, strength * state->compliance);
        state->stiffness = add_limb_compliance(s, now, &pulls[i], state->ease, s_uniform(state->compliance));
    }
    for (pull_state *state = s->pulls; state < s->pulls + count; ++state) {
        state->stiffness = s_inverse(state->stiffness, state->compliance);
    }
    for (uint32_t i = 0; i < count; ++i) {
        pull_state *state = &s->pulls[i];
        const wvec3 lever = w3_sub(s->nodes[pulls[i].node].position, s->nodes[pulls[i].trunk].position);
        state->force = s_apply(state->stiffness, state->error);
        attach_point(&s->trunk[pulls[i].trunk].response, lever, state->stiffness, state->force);
    }
}

PT_INLINE void move_limb(const solver *s, step *now, const pt_ik_pull *pull, const pull_state *own)
{
    const wvec3 end = s->nodes[pull->node].position;
    const wvec3 carried = motion_at(s->trunk[pull->trunk].motion, w3_sub(end, s->nodes[pull->trunk].position));
    const wvec3 force = w3_sub(own->force, s_apply(own->stiffness, carried)), eased = w3_scale(force, own->ease);
    for (uint32_t i = pull->limb; i < pull->node; ++i) {
        const pt_ik_node *node = &s->plan->nodes.items[i];
        node_state *state = &s->nodes[i];
        state->turn = w3_scale(w3_cross(w3_sub(end, state->position), eased), state->mobility);
        if (node->turn_share > 0 && node->bounded) {
            state->wish = m_apply_transposed(state->axes, state->turn);
            state->turn = w3_mul(state->wish, state->yield);
        }
    }
    for (uint32_t i = pull->limb; now->stretching && i <= pull->node; ++i) {
        if (can_stretch(now, &s->plan->nodes.items[i])) {
            stretch_node(now, &s->nodes[i], w3_dot(s->nodes[i].stretch.direction, force));
        }
    }
}

static void move_limbs(const solver *s, step *now)
{
    for (uint32_t i = 0; i < s->plan->pulls.count; ++i) {
        move_limb(s, now, &s->plan->pulls.items[i], &s->pulls[i]);
    }
}

#endif
