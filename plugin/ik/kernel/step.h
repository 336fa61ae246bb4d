/* What the limbs and the trunk share in one damped Gauss-Newton step. Each degree of freedom moves by its
 * weight times the force on it. */
#ifndef PT_IK_KERNEL_STEP_H
#define PT_IK_KERNEL_STEP_H

#include "ik/kernel/pose.h"

#define LEAST_DAMPING 3e-4F
#define STRETCH_MOBILITY 10.0F
#define MOST_STRETCH 9.0F
/* Keeps a bone that rests on a limit from being either wholly free or wholly held. */
#define LIMIT_SLACK 0.002F

typedef struct step {
    wfloat share;    /* Of the step to take; 0 or less for the characters that are finished. */
    wfloat expected; /* This step's size over the last one's. */
    wfloat unsure;   /* How far an angle may move against its last wish. */
    wfloat damping;  /* For the whole rig's load. */
    wfloat largest;  /* The largest move, squared. */
    float max_angle;
    uint32_t guarded_passes;
    bool stretching, anchors_only;
} step;

/* The load is the pull that is expected to remain after the step. It curves the problem, and with less
 * damping a limb that cannot reach would swing about. */
PT_INLINE wfloat damping_for(wfloat load)
{
    return LEAST_DAMPING + load;
}

/* The share of its weight that each angle keeps: little if its likely step is longer than the room left
 * on that side. Unlike a set of active limits, this changes smoothly with the target. */
PT_INLINE wvec3 find_yield(const step *now, wvec3 wish, wvec3 below, wvec3 above)
{
    const wvec3 likely = w3_scale(wish, now->expected), unsure = w3_all(now->unsure);
    const wvec3 bare_room = w3_max(w3_mul(below, above), w3_zero());
    below = w3_add(below, w3_uniform(LIMIT_SLACK));
    above = w3_add(above, w3_uniform(LIMIT_SLACK));
    const wvec3 risk = w3_add(w3_mul(w3_max(w3_add(unsure, likely), w3_zero()), below),
                              w3_mul(w3_max(w3_sub(unsure, likely), w3_zero()), above));
    /* The second term takes a hard-pressed angle all the way to its limit. */
    const wvec3 room = w3_mul(below, above), kept = w3_add(w3_mul(room, room), w3_mul(bare_room, risk));
    return w3_div(kept, w3_add(kept, w3_mul(risk, risk)));
}

static void weigh_angles(const solver *s, const step *now)
{
    const pt_indices movers = s->plan->bounded_movers;
    for (const uint32_t *i = movers.items; i < movers.items + movers.count; ++i) {
        node_state *state = &s->nodes[*i];
        const wvec3 below = w3_sub(state->angles, state->lower), above = w3_sub(state->upper, state->angles);
        state->yield =
            w3_mul(find_yield(now, state->wish, below, above), w3_constant(s->plan->nodes.items[*i].open.raw));
        state->axes = find_axes(state);
    }
}

PT_INLINE bool can_stretch(const step *now, const pt_ik_node *node)
{
    return now->stretching && node->stretch_share > 0;
}

/* Gives the weight. */
static wfloat weigh_stretch(const solver *s, const step *now, uint32_t i)
{
    const pt_ik_node *node = &s->plan->nodes.items[i];
    node_state *state = &s->nodes[i];
    stretch_state *stretch = &state->stretch;
    const wvec3 offset = wq_rotate(s->nodes[node->parent].model, state->offset);
    const wvec3 yield = find_yield(now, w3_all(stretch->wish), w3_all(stretch->gain),
                                   w3_all(MOST_STRETCH * state->length - stretch->gain));
    stretch->direction = w3_scale(offset, w_inverse(state->length + stretch->gain));
    stretch->weight = STRETCH_MOBILITY * node->stretch_share * state->length;
    stretch->yield = w3_x(yield);
    return stretch->weight * stretch->yield;
}

/* Gives the whole step's lengthening. */
static wfloat stretch_node(step *now, node_state *state, wfloat force)
{
    stretch_state *stretch = &state->stretch;
    stretch->wish = stretch->weight * force;
    const wfloat whole = stretch->wish * stretch->yield;
    const wfloat gain = w_clamp(stretch->gain + whole * now->share, w_splat(0), MOST_STRETCH * state->length);
    const wfloat change = gain - stretch->gain;
    const wvec3 offset = w3_scale(state->offset, 1.0F + change * w_inverse(state->length + stretch->gain));
    state->offset = w3_select(now->share > 0, offset, state->offset);
    stretch->gain = w_select(now->share > 0, gain, stretch->gain);
    now->largest = w_max(change * change, now->largest);
    return whole;
}

/* What may be taken of a turn: none if its numbers have overflowed. */
PT_INLINE wvec3 limit_turn(step *now, wvec3 turn)
{
    const wfloat squared = w3_squared(turn);
    now->largest = w_max(squared, now->largest);
    return w3_where(squared < 1e30F, w3_scale(turn, now->share * w_shrink(squared, w_splat(now->max_angle))));
}

/* Short loops let the processor overlap several nodes. */
static void turn_free_nodes(const solver *s, step *now)
{
    const pt_indices movers = s->plan->free_movers;
    for (const uint32_t *i = movers.items; i < movers.items + movers.count; ++i) {
        node_state *state = &s->nodes[*i];
        state->turn = wq_unrotate(state->model, w3_scale(limit_turn(now, state->turn), w_splat(0.5F)));
    }
    for (const uint32_t *i = movers.items; i < movers.items + movers.count; ++i) {
        node_state *state = &s->nodes[*i];
        const wquat turned = wq_normalize(wq_mul(state->local, (wquat){state->turn, w_splat(1)}));
        state->local = wq_select(now->share > 0, turned, state->local);
    }
}

static void turn_bounded_nodes(const solver *s, step *now)
{
    const pt_indices movers = s->plan->bounded_movers;
    for (const uint32_t *i = movers.items; i < movers.items + movers.count; ++i) {
        node_state *state = &s->nodes[*i];
        state->turn = clamp_angles(state, w3_add(state->angles, limit_turn(now, state->turn)));
    }
    for (const uint32_t *i = movers.items; i < movers.items + movers.count; ++i) {
        set_angles(&s->plan->nodes.items[*i], &s->nodes[*i], s->nodes[*i].turn, now->share > 0);
    }
}

#endif
