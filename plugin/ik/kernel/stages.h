/* A solve, stage by stage. */
#ifndef PT_IK_KERNEL_STAGES_H
#define PT_IK_KERNEL_STAGES_H

#include "ik/kernel/knees.h"
#include "ik/kernel/limbs.h"

/* The share of the error that the first step is expected to leave. */
#define FIRST_RATIO 0.2F
/* How far an angle may move against its last wish, in radians for each rig's size of error. */
#define FIRST_UNSURE 0.5F
#define LATER_UNSURE 0.1F
#define MOST_UNSURE 0.2F
/* Steps shrink to nothing between the tolerance and this share of it. */
#define NEAR_ENOUGH 0.5F
#define QUICK_PASSES 7
#define SMALLEST_MOVE 1e-5F
#define ANCHOR_PASSES 50
#define ANCHOR_TOLERANCE 1e-5F
#define EVERYONE (~(wint){0})

/* Gives the largest miss that counts. */
static wfloat measure_errors(const solver *s, const step *now)
{
    wfloat worst = w_splat(0);
    for (uint32_t i = now->anchors_only ? s->rig->effectors.count : 0; i < s->plan->pulls.count; ++i) {
        pull_state *pull = &s->pulls[i];
        pull->error = error_of(s, i);
        pull->miss = s->plan->pulls.items[i].strength > 0 ? w3_length(pull->error) : w_splat(0);
        worst = w_max(worst, pull->miss);
    }
    return worst;
}

/* Clears the trunk for a step that is expected to leave this share of each error. */
static void expect_loads(const solver *s, step *now, wfloat left)
{
    for (uint32_t i = 0; i < s->plan->trunk_end; ++i) {
        const symmetric none = s_uniform(w_splat(0));
        s->trunk[i].response = (response){none, none, s_full(none), {w3_zero(), w3_zero()}};
        s->trunk[i].load = w_splat(0);
    }
    wfloat total = w_splat(0);
    for (uint32_t i = 0; i < s->plan->pulls.count; ++i) {
        const pt_ik_pull *pull = &s->plan->pulls.items[i];
        const wfloat load = pull->strength * s->pulls[i].miss * left;
        s->pulls[i].ease = 1.0F / damping_for(load);
        s->trunk[pull->trunk].load += load;
        total += load;
    }
    now->damping = damping_for(total);
}

static void forget_wishes(const solver *s)
{
    for (uint32_t i = PT_IK_ROOT_NODE; i < s->plan->nodes.count; ++i) {
        s->nodes[i].wish = w3_zero();
        s->nodes[i].stretch.wish = w_splat(0);
    }
}

static void take_step(solver *s, step *now, bool guarded)
{
    weigh_angles(s, now);
    gather_limbs(s, now);
    move_trunk(s, now, gather_trunk(s, now));
    move_limbs(s, now);
    if (guarded) {
        guard_knees(s);
    }
    turn_free_nodes(s, now);
    turn_bounded_nodes(s, now);
    place_nodes(s);
}

/* A taut line of over four joints needs more damping than lets a reachable target be met quickly. It
 * gets it by degrees, once such a target would have been met. */
static float caution(const solver *s, uint32_t pass)
{
    const uint32_t joints = pt_min_u32(s->plan->nodes.items[PT_IK_ROOT_NODE].joints_in_line, PT_IK_USUAL_LINE);
    return pt_clamp((float)pass / QUICK_PASSES, 1, pt_max((float)joints / 4, 1));
}

/* One step more or fewer would show as a tremble when the target moves, so the last is taken in part:
 * the pose is then a continuous function of the targets. */
static void iterate(solver *s, step now, uint32_t passes, wfloat tolerance, wint moving)
{
    const wfloat per_band = 1.0F / w_max((1 - NEAR_ENOUGH) * tolerance, w_splat(1e-12F));
    wfloat last_worst = w_splat(0);
    now.share = w_splat(1);
    forget_wishes(s);
    for (uint32_t pass = 0; pass < passes; ++pass) {
        const wfloat worst = measure_errors(s, &now);
        const wfloat needed = w_min((worst - NEAR_ENOUGH * tolerance) * per_band, w_splat(2));
        now.share = w_where(moving, w_min(w_max(2.0F * now.share - 1.0F, needed - 1.0F), needed));
        if (!w_bits(now.share > 0)) {
            break;
        }
        const wfloat ratio = pass ? w_min(worst * w_inverse(last_worst), w_splat(1)) : w_splat(FIRST_RATIO);
        now.expected = w_min(2.0F * ratio, w_splat(1));
        now.unsure = w_min(worst, w_splat(MOST_UNSURE)) * (pass ? LATER_UNSURE : FIRST_UNSURE);
        now.largest = w_splat(0);
        last_worst = worst;
        expect_loads(s, &now, (pass ? ratio * ratio : ratio) * caution(s, pass));
        take_step(s, &now, pass < now.guarded_passes);
        if (pass > now.guarded_passes) {
            moving &= now.largest > SMALLEST_MOVE * SMALLEST_MOVE;
        }
    }
}

static void run_iterations(solver *s)
{
    const pt_ik_solver_settings *settings = &s->rig->solver;
    const wfloat tolerance = settings->tolerance / s->size;
    /* Stretching is the last resort, so it gets the later half. */
    const uint32_t rigid = settings->allow_stretch ? settings->iterations / 2 : settings->iterations;
    iterate(s, (step){.max_angle = settings->max_angle, .guarded_passes = (settings->iterations + 1) / 2}, rigid,
            tolerance, EVERYONE);
    if (rigid < settings->iterations) {
        iterate(s, (step){.max_angle = settings->max_angle, .stretching = true}, settings->iterations - rigid,
                tolerance, EVERYONE);
    }
}

static void restore_above_anchors(solver *s, wint failed)
{
    s->root_shift = w3_select(failed, w3_zero(), s->root_shift);
    for (uint32_t i = PT_IK_ROOT_NODE; i < s->plan->nodes.count; ++i) {
        node_state *state = &s->nodes[i];
        if (s->plan->nodes.items[i].above_anchor) {
            const wfloat shrink = state->length * w_inverse(state->length + state->stretch.gain);
            state->offset = w3_select(failed, w3_scale(state->offset, shrink), state->offset);
            state->stretch.gain = w_where(~failed, state->stretch.gain);
            set_rotation(&s->plan->nodes.items[i], state, state->input, failed);
        }
    }
    place_nodes(s);
}

/* Full position stiffness outranks the effectors, so it has the last passes to itself. Where they fall
 * short, the bones above start again from the input pose, which meets it unless limits forbid. */
static void hold_anchors(solver *s)
{
    const step holding = {.max_angle = PT_PI / 6, .stretching = s->rig->solver.allow_stretch, .anchors_only = true};
    s->pinning = false;
    iterate(s, holding, ANCHOR_PASSES, w_splat(ANCHOR_TOLERANCE), EVERYONE);
    const wint failed = measure_errors(s, &holding) > 2 * ANCHOR_TOLERANCE;
    if (w_bits(failed)) {
        restore_above_anchors(s, failed);
        iterate(s, holding, ANCHOR_PASSES, w_splat(ANCHOR_TOLERANCE), failed);
    }
}

static characters find_characters(const pt_ik_rig *rig, const pt_ik_batch *batch, uint32_t first, uint32_t count)
{
    characters group = {.count = count};
    for (uint32_t lane = 0; lane < CHARACTERS; ++lane) {
        const size_t index = first + (lane < count ? lane : 0);
        group.inputs[lane] = batch->inputs ? batch->inputs + index * rig->bones.count : rig->bones.reference.items;
        group.targets[lane] =
            batch->targets ? batch->targets + index * rig->effectors.count : rig->plan.own_targets.items;
    }
    return group;
}

static void store(const solver *s, const characters *group, const pt_ik_batch *batch, size_t first)
{
    const size_t bones = s->rig->bones.count;
    pt_bone_pose *outputs = batch->outputs + first * bones;
    for (uint32_t lane = 0; lane < group->count; ++lane) {
        memmove(outputs + lane * bones, group->inputs[lane], bones * sizeof *outputs);
    }
    store_positions(s, group->count, outputs);
    store_rotations(s, group->count, outputs);
    if (batch->errors) {
        store_errors(s, group->count, batch->errors + first * s->rig->effectors.count);
    }
}

static void solve_characters(const pt_ik_rig *rig, const pt_ik_batch *batch, uint32_t first, uint32_t count,
                             void *scratch)
{
    const pt_ik_plan *plan = &rig->plan;
    const characters group = find_characters(rig, batch, first, count);
    solver s = {.rig = rig, .plan = plan, .nodes = scratch};
    s.trunk = (trunk_state *)(s.nodes + plan->nodes.count);
    s.pulls = (pull_state *)(s.trunk + plan->trunk_end);

    load_frame_above_root(&s, &group);
    load_nodes(&s, &group);
    measure_nodes(&s);
    place_nodes(&s);
    load_targets(&s, &group);
    find_knee_sides(&s);
    prepare(&s);
    run_iterations(&s);
    if (plan->nodes.items[PT_IK_ROOT_NODE].above_anchor) {
        hold_anchors(&s);
    }
    for (uint32_t i = PT_IK_ROOT_NODE; i < plan->nodes.count; ++i) {
        if (plan->nodes.items[i].leaf && plan->nodes.items[i].pinned_by != PT_NONE) {
            pin_rotation(&s, i);
        }
    }
    store(&s, &group, batch, first);
}

#endif
