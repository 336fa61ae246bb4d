/* The trunk's part of a step, in time linear in its nodes. Its degrees of freedom are eliminated one by
 * one from the leaves up, as in the articulated-body algorithm, and the motion is handed back down. */
#ifndef PT_IK_KERNEL_TRUNK_H
#define PT_IK_KERNEL_TRUNK_H

#include "ik/kernel/step.h"

#define ROOT_MOBILITY 0.3F
/* A pinned node counts as held by a limit from about this near. */
#define HELD_WITHIN 0.02F

/* Adds a spring that acts at `lever` from the node's origin. */
PT_INLINE void attach_point(response *to, wvec3 lever, symmetric stiffness, wvec3 force)
{
    const matrix coupling = m_cross(lever, s_full(stiffness));
    to->turning = s_add(to->turning, m_cross(lever, m_transpose(coupling)));
    to->coupling = m_add(to->coupling, coupling);
    to->shifting = s_add(to->shifting, s_full(stiffness));
    to->pull = (spatial){w3_add(to->pull.turn, w3_cross(lever, force)), w3_add(to->pull.shift, force)};
}

PT_INLINE void attach_child(response *to, wvec3 lever, const response *child)
{
    const matrix mixed = m_cross(lever, m_transpose(child->coupling));
    to->turning = s_add(s_add(to->turning, s_full(child->turning)), m_add(mixed, m_transpose(mixed)));
    to->coupling = m_add(to->coupling, child->coupling);
    to->pull.turn = w3_add(to->pull.turn, child->pull.turn);
    attach_point(to, lever, child->shifting, child->pull.shift);
}

/* Lets one degree of freedom give way. `resistance` is the stiffness times its axis; `along` and `pull`
 * are the stiffness and the pull on that axis. */
PT_INLINE freedom eliminate(response *body, spatial resistance, wfloat along, wfloat pull, wfloat weight)
{
    const wfloat share = 1.0F / (1.0F + weight * w_max(along, w_splat(0)));
    const wvec3 turn = w3_scale(w3_scale(resistance.turn, -weight), share);
    const wvec3 shift = w3_scale(w3_scale(resistance.shift, -weight), share);
    body->turning = s_add(body->turning, m_outer(turn, resistance.turn));
    body->coupling = m_add(body->coupling, m_outer(turn, resistance.shift));
    body->shifting = s_add(body->shifting, m_outer(shift, resistance.shift));
    body->pull = (spatial){w3_add_scaled(body->pull.turn, turn, pull), w3_add_scaled(body->pull.shift, shift, pull)};
    return (freedom){{w3_scale(resistance.turn, share), w3_scale(resistance.shift, share)}, pull * share};
}

PT_INLINE freedom eliminate_turn(response *body, wvec3 axis, wfloat weight)
{
    const spatial resistance = {s_apply(body->turning, axis), m_apply_transposed(body->coupling, axis)};
    return eliminate(body, resistance, w3_dot(axis, resistance.turn), w3_dot(axis, body->pull.turn), weight);
}

PT_INLINE freedom eliminate_model_turn(response *body, uint32_t axis, wfloat weight)
{
    const spatial resistance = {m_column(s_full(body->turning), axis), m_column(m_transpose(body->coupling), axis)};
    return eliminate(body, resistance, component(body->turning.diagonal, axis), component(body->pull.turn, axis),
                     weight);
}

PT_INLINE freedom eliminate_shift(response *body, wvec3 axis, wfloat weight)
{
    const spatial resistance = {m_apply(body->coupling, axis), s_apply(body->shifting, axis)};
    return eliminate(body, resistance, w3_dot(axis, resistance.shift), w3_dot(axis, body->pull.shift), weight);
}

/* A pinned node does not follow its parent's turn, except about axes on which its bounds hold it. */
static matrix find_carry(const solver *s, uint32_t i)
{
    const pt_ik_node *node = &s->plan->nodes.items[i];
    const node_state *state = &s->nodes[i];
    wvec3 pin = w3_uniform(s->rig->effectors.items[node->pinned_by].pin_rotation);
    if (node->bounded) {
        const wvec3 room = w3_min(w3_sub(state->angles, state->lower), w3_sub(state->upper, state->angles));
        pin = w3_mul(pin, w3_clamp(w3_scale(room, w_splat(1 / HELD_WITHIN)), w3_zero(), w3_uniform(1)));
    }
    return m_weighted_square(m_rotation(state->model), w3_sub(w3_uniform(1), pin));
}

PT_INLINE void eliminate_turns(const solver *s, uint32_t i, response *body)
{
    const pt_ik_node *node = &s->plan->nodes.items[i];
    const node_state *state = &s->nodes[i];
    trunk_state *trunk = &s->trunk[i];
    trunk->weight = state->mobility / damping_for(trunk->load);
    if (node->turn_share > 0 && node->bounded) {
        PT_UNROLL
        for (uint32_t axis = 0; axis < 3; ++axis) {
            const wfloat weight = trunk->weight * component(state->yield, axis);
            trunk->turns[axis] = eliminate_turn(body, m_column(state->axes, axis), weight);
        }
    } else if (node->turn_share > 0) {
        PT_UNROLL
        for (uint32_t axis = 0; axis < 3; ++axis) {
            trunk->turns[axis] = eliminate_model_turn(body, axis, trunk->weight);
        }
    } else if (is_pinned(s, node)) {
        const matrix carry = trunk->carry = find_carry(s, i);
        body->turning = s_add(s_uniform(w_splat(0)), m_mul(carry, m_mul(s_full(body->turning), carry)));
        body->coupling = m_mul(carry, body->coupling);
        body->pull.turn = m_apply(carry, body->pull.turn);
    }
}

/* Gives the root's shift. */
static wvec3 gather_trunk(const solver *s, const step *now)
{
    response body;
    for (uint32_t i = s->plan->trunk_end - 1;; --i) {
        const pt_ik_node *node = &s->plan->nodes.items[i];
        body = s->trunk[i].response;
        eliminate_turns(s, i, &body);
        if (i == PT_IK_ROOT_NODE) {
            break;
        }
        if (can_stretch(now, node)) {
            const wfloat weight = weigh_stretch(s, now, i);
            s->trunk[i].stretch = eliminate_shift(&body, s->nodes[i].stretch.direction, weight);
        }
        trunk_state *parent = &s->trunk[node->parent];
        attach_child(&parent->response, w3_sub(s->nodes[i].position, s->nodes[node->parent].position), &body);
        parent->load += s->trunk[i].load;
    }
    if (s->plan->root_shift_share == 0) {
        return w3_zero();
    }
    const wfloat own = damping_for(s->trunk[PT_IK_ROOT_NODE].load) * (1 / (ROOT_MOBILITY * s->plan->root_shift_share));
    return s_apply(s_inverse(s_add(body.shifting, s_full(s_uniform(own))), own), body.pull.shift);
}

PT_INLINE wfloat force_on(const freedom *dof, spatial motion)
{
    return dof->push - (w3_dot(dof->resistance.turn, motion.turn) + w3_dot(dof->resistance.shift, motion.shift));
}

PT_INLINE wvec3 motion_at(spatial motion, wvec3 lever)
{
    return w3_add(motion.shift, w3_cross(motion.turn, lever));
}

/* Gives the node's whole turn, from the `motion` that it is carried with. */
PT_INLINE wvec3 turn_trunk_node(const solver *s, uint32_t i, spatial motion)
{
    const pt_ik_node *node = &s->plan->nodes.items[i];
    node_state *state = &s->nodes[i];
    const trunk_state *trunk = &s->trunk[i];
    if (node->turn_share > 0) {
        wfloat wish[3];
        PT_UNROLL
        for (uint32_t axis = 3; axis-- > 0;) {
            const wvec3 effect =
                node->bounded ? w3_scale(m_column(state->axes, axis), component(state->yield, axis)) : unit_axis(axis);
            wish[axis] = trunk->weight * force_on(&trunk->turns[axis], motion);
            motion.turn = w3_add_scaled(motion.turn, effect, wish[axis]);
        }
        state->wish = w3_make(wish[0], wish[1], wish[2]);
        state->turn = node->bounded ? w3_mul(state->wish, state->yield) : state->wish;
    } else if (is_pinned(s, node)) {
        motion.turn = m_apply(trunk->carry, motion.turn);
    }
    return motion.turn;
}

static void move_trunk(solver *s, step *now, wvec3 root_shift)
{
    const wfloat squared = w3_squared(root_shift);
    const wint moving = (now->share > 0) & (squared < 1e20F);
    s->root_shift = w3_select(moving, w3_add_scaled(s->root_shift, root_shift, now->share), s->root_shift);
    now->largest = w_max(squared, now->largest);
    s->trunk[0].motion = (spatial){w3_zero(), root_shift};
    for (uint32_t i = PT_IK_ROOT_NODE; i < s->plan->trunk_end; ++i) {
        const pt_ik_node *node = &s->plan->nodes.items[i];
        node_state *state = &s->nodes[i];
        spatial motion = s->trunk[node->parent].motion;
        motion.shift = motion_at(motion, w3_sub(state->position, s->nodes[node->parent].position));
        if (can_stretch(now, node)) {
            const wfloat gain = stretch_node(now, state, force_on(&s->trunk[i].stretch, motion));
            motion.shift = w3_add_scaled(motion.shift, state->stretch.direction, gain);
        }
        s->trunk[i].motion = (spatial){turn_trunk_node(s, i, motion), motion.shift};
    }
}

#endif
