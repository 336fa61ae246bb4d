/* Limits and locks, which are stated in a bounded node's three angles. */
#ifndef PT_IK_KERNEL_BOUNDS_H
#define PT_IK_KERNEL_BOUNDS_H

#include "ik/kernel/state.h"

/* Short of half a turn, past which a rotation vector is read back as its opposite. */
#define LONGEST_TURN (PT_PI - 1e-5F)

PT_INLINE wvec3 clamp_angles(const node_state *state, wvec3 angles)
{
    return w3_clamp(angles, state->lower, state->upper);
}

/* Angles of over half a turn go on from the other side if the bounds allow it, and else stop there. */
static __attribute__((noinline)) wvec3 within_half_turn(const node_state *state, wvec3 angles)
{
    const wfloat length = w3_length(angles);
    const wvec3 wrapped = w3_scale(angles, 1.0F - 2 * PT_PI * w_inverse(length));
    const wvec3 locked = clamp_angles(state, w3_zero()), open = w3_sub(angles, locked);
    const wfloat room = w_max(LONGEST_TURN * LONGEST_TURN - w3_squared(locked), w_splat(0));
    const wvec3 stopped = w3_add_scaled(locked, open, w_sqrt(room * w_inverse(w3_squared(open))));
    return w3_select((w3_squared(w3_sub(clamp_angles(state, wrapped), wrapped)) > 0) | (length < PT_PI), stopped,
                     wrapped);
}

/* Gives the `changing` characters these angles, which are within the node's bounds. */
PT_INLINE void set_angles(const pt_ik_node *node, node_state *state, wvec3 angles, wint changing)
{
    const wint too_long = w3_squared(angles) > LONGEST_TURN * LONGEST_TURN;
    if (__builtin_expect(w_bits(too_long) != 0, 0)) {
        angles = w3_select(too_long, within_half_turn(state, angles), angles);
    }
    state->angles = w3_select(changing, angles, state->angles);
    state->local = wq_select(changing, wq_mul(wq_constant(&node->reference), wq_from_vector(angles)), state->local);
}

PT_INLINE wvec3 measure_angles(const pt_ik_node *node, wquat local)
{
    return wq_to_vector(wq_between(wq_constant(&node->reference), local));
}

/* Gives the `changing` characters this local rotation, as far as the node's bounds allow. */
PT_INLINE void set_rotation(const pt_ik_node *node, node_state *state, wquat local, wint changing)
{
    if (node->bounded) {
        set_angles(node, state, clamp_angles(state, measure_angles(node, local)), changing);
    } else {
        state->local = wq_select(changing, local, state->local);
    }
}

/* A locked axis has zero for its bounds in the plan, and gets the input's angle here. */
PT_INLINE void measure_input(const pt_ik_node *node, node_state *state)
{
    state->angles = measure_angles(node, state->input);
    const wvec3 locked = w3_mul(state->angles, w3_constant(node->locked.raw));
    state->lower = w3_add(w3_constant(node->lower.raw), locked);
    state->upper = w3_add(w3_constant(node->upper.raw), locked);
}

/* An input that only rounding puts past a limit keeps its bits. */
PT_INLINE void enforce_bounds(const pt_ik_node *node, node_state *state)
{
    const wvec3 allowed = clamp_angles(state, state->angles);
    const wint outside = w3_squared(w3_sub(allowed, state->angles)) > 1e-12F;
    if (w_bits(outside)) {
        set_angles(node, state, allowed, outside);
    }
}

/* The node's turn in the model per radian of each angle: the exponential map's right Jacobian,
 * I - a [angles] + b [angles]^2, in the node's frame. A step needs only rough fits of a and b. */
PT_INLINE matrix find_axes(const node_state *state)
{
    const wfloat u = w3_squared(state->angles);
    const wfloat a = 0.5F + u * (-0.0407667525F + u * 0.00108495334F);
    const wfloat b = 1.0F / 6 + u * (-0.00823030401F + u * 0.000163891488F);
    const wvec3 skew = w3_scale(state->angles, a);
    const matrix jacobian = m_add(m_outer(w3_scale(state->angles, b), state->angles),
                                  (matrix){w3_all(1.0F - b * u), w3_zxy(skew), w3_negate(w3_yzx(skew))});
    return m_mul(m_rotation(state->model), jacobian);
}

#endif
