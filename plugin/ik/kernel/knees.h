/* Keeps knees and elbows from flipping. A straight limb shortens as well either way, so the steps alone
 * would choose by chance. The earlier steps therefore keep each chain's middle joint on its own side of
 * straight, and bend it a little as the chain is squashed; the later ones leave it free. */
#ifndef PT_IK_KERNEL_KNEES_H
#define PT_IK_KERNEL_KNEES_H

#include "ik/kernel/prepare.h"

/* The sine of the input bend that shows a knee's side beyond doubt. */
#define CLEAR_BEND 0.1F
/* Below this one, the input gives the steps no slope to follow. */
#define STRAIGHT 1e-3F
/* In radians, and less than a squashed limb needs: bending by 0.5 shortens it by 0.03. */
#define NUDGE_PER_SQUASH 4.0F
#define MOST_NUDGE 0.5F

/* The sine of the bend toward the knee's side, and more past a right angle. `thigh` is in the knee's frame. */
PT_INLINE wfloat bend_of(const pull_state *pull, wvec3 thigh)
{
    return w3_dot(pull->bend_axis, w3_cross(thigh, pull->shin)) - 4.0F * w_min(w3_dot(thigh, pull->shin), w_splat(0));
}

static void find_knee_sides(const solver *s)
{
    for (uint32_t i = 0; i < s->rig->effectors.count; ++i) {
        const pt_ik_chain *chain = &s->plan->chains.items[i];
        const node_state *knee = &s->nodes[chain->knee], *below = &s->nodes[chain->below_knee];
        pull_state *pull = &s->pulls[i];
        if (chain->knee) {
            pull->thigh = w3_scale(knee->offset, w_inverse(knee->length));
            pull->shin = w3_scale(below->offset, w_inverse(below->length));
            const wvec3 thigh = wq_unrotate(knee->input, pull->thigh), bend = w3_cross(thigh, pull->shin);
            const wfloat input_bend = w3_length(bend);
            pull->nudge = chain->has_side ? w_splat(1) : w_where(input_bend < STRAIGHT, w_splat(1));
            pull->bend_axis = w3_select(pull->nudge > 0, w3_splat(chain->side),
                                        w3_scale(bend, 1.0F / w_max(input_bend, w_splat(CLEAR_BEND))));
            pull->least_bend = w_min(bend_of(pull, thigh), w_splat(0));
        }
    }
}

static void guard_knees(const solver *s)
{
    for (uint32_t i = 0; i < s->rig->effectors.count; ++i) {
        const pt_ik_chain *chain = &s->plan->chains.items[i];
        const pull_state *pull = &s->pulls[i];
        node_state *knee = &s->nodes[chain->knee];
        if (chain->knee) {
            const wvec3 axis =
                s->plan->nodes.items[chain->knee].bounded ? pull->bend_axis : wq_rotate(knee->model, pull->bend_axis);
            const wfloat bend = bend_of(pull, wq_unrotate(knee->local, pull->thigh)) + w3_dot(axis, knee->turn);
            const wfloat least =
                pull->least_bend + pull->nudge * w_min(NUDGE_PER_SQUASH * squash_of(s, i), w_splat(MOST_NUDGE));
            knee->turn = w3_add_scaled(knee->turn, axis, w_max(least - bend, w_splat(0)));
        }
    }
}

#endif
