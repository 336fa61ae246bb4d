/* What comes before the iterations: pre-pull, preferred angles and chain pull. */
#ifndef PT_IK_KERNEL_PREPARE_H
#define PT_IK_KERNEL_PREPARE_H

#include "ik/kernel/pose.h"

#define SQUARINGS 14

/* How far an effector's target lies beyond its chain's length, scaled by its strength. */
PT_INLINE wvec3 find_overshoot(const solver *s, uint32_t effector, wfloat *size)
{
    const pt_ik_pull *pull = &s->plan->pulls.items[effector];
    const node_state *base = &s->nodes[s->plan->chains.items[effector].base];
    const wvec3 to_target = w3_sub(s->pulls[effector].target, base->position);
    const wfloat distance = w3_length(to_target), beyond = distance - (s->nodes[pull->node].depth - base->depth);
    /* A straight chain must not be stretched by rounding alone. */
    *size = w_where(beyond > 2e-6F, beyond * pull->strength);
    return w3_scale(to_target, *size * w_inverse(distance));
}

/* An effector joins the mean gradually, until its overshoot is a quarter of the largest. Counting it
 * whole at once would make the body jump. */
static wvec3 mean_overshoot(const solver *s)
{
    wvec3 sum = w3_zero();
    wfloat largest = w_splat(0), count = w_splat(0);
    for (uint32_t i = 0; i < s->rig->effectors.count; ++i) {
        sum = w3_add(sum, find_overshoot(s, i, &s->pulls[i].miss));
        largest = w_max(largest, s->pulls[i].miss);
    }
    const wfloat per_quarter = 4.0F * w_inverse(largest);
    for (uint32_t i = 0; i < s->rig->effectors.count; ++i) {
        count += w_min(s->pulls[i].miss * per_quarter, w_splat(1));
    }
    return w3_scale(sum, w_inverse(count));
}

/* The sum of input position x transpose(target), both taken from their centroids. */
static matrix effector_covariance(const solver *s)
{
    wvec3 from = w3_zero(), to = w3_zero();
    wfloat total = w_splat(0);
    for (uint32_t i = 0; i < s->rig->effectors.count; ++i) {
        const wfloat weight = w_splat(s->plan->pulls.items[i].strength);
        from = w3_add_scaled(from, s->pulls[i].input_position, weight);
        to = w3_add_scaled(to, s->pulls[i].target, weight);
        total += weight;
    }
    matrix sum = {w3_zero(), w3_zero(), w3_zero()};
    for (uint32_t i = 0; i < s->rig->effectors.count; ++i) {
        const wvec3 a = w3_add_scaled(s->pulls[i].input_position, from, -w_inverse(total));
        const wvec3 b = w3_scale(w3_add_scaled(s->pulls[i].target, to, -w_inverse(total)),
                                 w_splat(s->plan->pulls.items[i].strength));
        sum = m_add(sum, m_outer(a, b));
    }
    return sum;
}

static void square_and_rescale(wquat rows[4])
{
    wquat squared[4];
    for (int i = 0; i < 4; ++i) {
        squared[i] = (wquat){w3_make(wq_dot(rows[i], rows[0]), wq_dot(rows[i], rows[1]), wq_dot(rows[i], rows[2])),
                             wq_dot(rows[i], rows[3])};
    }
    const wfloat per_trace = w_inverse(w3_x(squared[0].v) + w3_y(squared[1].v) + w3_z(squared[2].v) + squared[3].w);
    for (int i = 0; i < 4; ++i) {
        rows[i] = wq_scale(squared[i], per_trace);
    }
}

/* Horn's method: the best quaternion is the leading eigenvector of a 4 x 4 matrix. Its high power
 * applied to the identity gives the least turn when the effectors leave a choice. */
static wvec3 best_fit_turn(const solver *s)
{
    const matrix m = effector_covariance(s);
    const wfloat trace = w3_dot(m.diagonal, w3_uniform(1));
    const wvec3 skew = w3_sub(w3_yzx(m.next), w3_zxy(m.last));
    /* This much on the diagonal makes every eigenvalue positive, even with one effector. */
    const wfloat lift = 2.0F * w_sqrt(w3_squared(m.diagonal) + w3_squared(m.next) + w3_squared(m.last)) + 1e-9F;
    const matrix block = m_add(m_add(m, m_transpose(m)), s_full(s_uniform(lift - trace)));
    wquat rows[] = {{m_column(block, 0), w3_x(skew)},
                    {m_column(block, 1), w3_y(skew)},
                    {m_column(block, 2), w3_z(skew)},
                    {skew, lift + trace}};
    for (int i = 0; i < SQUARINGS; ++i) {
        square_and_rescale(rows);
    }
    const wfloat length = w_sqrt(wq_dot(rows[3], rows[3]));
    return w3_where(length > 1e-15F, wq_to_vector(wq_scale(rows[3], 1.0F / length)));
}

/* Turns a node by a rotation in the model. */
static void turn_node(const solver *s, uint32_t i, wquat turn)
{
    node_state *state = &s->nodes[i];
    const wquat own = {wq_unrotate(state->model, turn.v), turn.w};
    set_rotation(&s->plan->nodes.items[i], state, wq_normalize(wq_mul(state->local, own)),
                 w3_dot(turn.v, turn.v) > 1e-12F * turn.w * turn.w);
}

/* Gives whether it turned the root. */
static bool pre_pull(solver *s)
{
    const __typeof__(s->rig->solver.pre_pull) *alphas = &s->rig->solver.pre_pull;
    const vec3s shift_axes = pt_vec3(alphas->position_alpha_x, alphas->position_alpha_y, alphas->position_alpha_z);
    const vec3s turn_axes = pt_vec3(alphas->rotation_alpha_x, alphas->rotation_alpha_y, alphas->rotation_alpha_z);
    const float shift_share = alphas->position_alpha * s->plan->root_shift_share;
    const float turn_share = alphas->rotation_alpha * s->plan->nodes.items[PT_IK_ROOT_NODE].turn_share;
    s->root_shift = w3_mul(mean_overshoot(s), w3_splat(glms_vec3_scale(shift_axes, shift_share)));
    if (turn_share > 0) {
        const wvec3 turn = w3_mul(best_fit_turn(s), w3_splat(glms_vec3_scale(turn_axes, turn_share)));
        turn_node(s, PT_IK_ROOT_NODE, wq_from_vector(turn));
    }
    return turn_share > 0;
}

/* From a node of an effector's chain, where the effector above would carry it, to the target. */
PT_INLINE wvec3 to_target_from(const solver *s, uint32_t effector, uint32_t node)
{
    const uint32_t carrier = s->plan->chains.items[effector].carrier;
    wvec3 from = s->nodes[node].position;
    if (carrier != PT_NONE) {
        from = w3_add_scaled(from, error_of(s, carrier), w_splat(s->plan->pulls.items[carrier].strength));
    }
    return w3_sub(w3_sub(s->pulls[effector].target, s->root_shift), from);
}

PT_INLINE wfloat squash_of(const solver *s, uint32_t effector)
{
    const wfloat input = s->pulls[effector].input_span;
    const wfloat lost = input - w3_length(to_target_from(s, effector, s->plan->chains.items[effector].base));
    return w_where(lost > 2e-6F, lost * w_inverse(input)) * s->plan->pulls.items[effector].strength;
}

static void spread_squash(const solver *s, uint32_t effector)
{
    const pt_ik_pull *pull = &s->plan->pulls.items[effector];
    const uint32_t base = s->plan->chains.items[effector].base;
    const wfloat squash = squash_of(s, effector);
    for (uint32_t i = pull->node; i != base;) {
        i = s->plan->nodes.items[i].parent;
        s->nodes[i].squash = w_max(s->nodes[i].squash, squash);
    }
}

static void bend_to_preferred_angles(const solver *s)
{
    for (uint32_t i = 0; i < s->rig->effectors.count; ++i) {
        if (s->plan->chains.items[i].has_preferred) {
            spread_squash(s, i);
        }
    }
    for (uint32_t i = PT_IK_ROOT_NODE; i < s->plan->nodes.count; ++i) {
        const pt_ik_node *node = &s->plan->nodes.items[i];
        node_state *state = &s->nodes[i];
        if (node->has_preferred) {
            wquat local = state->local;
            for (uint32_t axis = 3; axis-- > 0;) {
                const wvec3 turn = w3_scale(unit_axis(axis), state->squash * node->preferred.raw[axis]);
                local = wq_mul(local, wq_from_vector(turn));
            }
            set_rotation(node, state, local, state->squash > 0);
        }
    }
}

/* Joints cannot part, so a chain is only turned here; the iterations shift it with the bones above. */
static void pull_chains(const solver *s)
{
    for (uint32_t i = 0; i < s->rig->effectors.count; ++i) {
        const pt_ik_chain *chain = &s->plan->chains.items[i];
        if (chain->pull_share > 0) {
            const wvec3 from = w3_sub(s->nodes[s->plan->pulls.items[i].node].position, s->nodes[chain->pivot].position);
            const wvec3 to = to_target_from(s, i, chain->pivot);
            /* The shortest arc, fading as either end nears the pivot, where it has no direction. */
            const wfloat near = 0.25F * (s->nodes[s->plan->pulls.items[i].node].depth - s->nodes[chain->pivot].depth);
            const wfloat lengths = w_max(w3_length(from), near) * w_max(w3_length(to), near);
            const wfloat share = chain->pull_share * w_inverse(lengths);
            const wquat arc = {w3_scale(w3_cross(from, to), share), 1.001F + share * w3_dot(from, to)};
            /* A target right behind the chain has no shortest arc, and the iterations would find no slope. */
            const wint upright = w_abs(w3_dot(from, unit_axis(2))) < w_abs(w3_dot(from, unit_axis(1)));
            const wvec3 across = w3_select(upright, unit_axis(2), unit_axis(1));
            const wquat half_turn = {w3_scale(w3_cross(from, across), w_inverse(w3_length(from))), arc.w};
            turn_node(s, chain->pivot, wq_select(w3_squared(arc.v) + arc.w * arc.w < 2e-6F, half_turn, arc));
        }
    }
}

static void prepare(solver *s)
{
    const pt_ik_plan *plan = s->plan;
    for (uint32_t i = 0; i < s->rig->effectors.count; ++i) {
        s->pulls[i].input_span =
            w3_length(w3_sub(s->pulls[i].input_position, s->nodes[plan->chains.items[i].base].position));
    }
    for (uint32_t i = PT_IK_ROOT_NODE; i < plan->nodes.count; ++i) {
        if (plan->nodes.items[i].bounded) {
            enforce_bounds(&plan->nodes.items[i], &s->nodes[i]);
        }
    }
    s->pinning = true;
    const bool turned = s->rig->solver.root_behavior == PT_IK_ROOT_PRE_PULL && pre_pull(s);
    if (turned || plan->has_inner_pins) {
        place_nodes(s);
    }
    if (plan->has_preferred) {
        bend_to_preferred_angles(s);
        place_nodes(s);
    }
    if (s->rig->solver.iterations > 0) {
        pull_chains(s);
    }
    place_nodes(s);
}

#endif
