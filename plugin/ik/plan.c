#include "ik/plan.h"

#include "ik/rig.h"

#include <string.h>

/* Past any angle, yet small enough to multiply. */
#define FREE_ANGLE 100.0F
/* A position stiffness of 1 outpulls an effector by this much; the last passes remove what is left. */
#define ANCHOR_STRENGTH 30.0F
#define STIFFNESS_DRAG 4.0F
#define IDLE_EFFECTOR_DRAG 0.05F

bool pt_ik_plan_reserve(pt_ik_plan *plan, const pt_allocator *allocator, uint32_t bones, uint32_t effectors)
{
    return pt_reserve(allocator, &plan->ancestors, bones) && pt_reserve(allocator, &plan->nodes, bones + 1) &&
           pt_reserve(allocator, &plan->free_movers, bones) && pt_reserve(allocator, &plan->bounded_movers, bones) &&
           pt_reserve(allocator, &plan->marks, bones) && pt_reserve(allocator, &plan->pulls, bones + effectors) &&
           pt_reserve(allocator, &plan->chains, effectors) && pt_reserve(allocator, &plan->own_targets, effectors);
}

void pt_ik_plan_release(pt_ik_plan *plan, const pt_allocator *allocator)
{
    pt_free_array(allocator, &plan->ancestors);
    pt_free_array(allocator, &plan->nodes);
    pt_free_array(allocator, &plan->free_movers);
    pt_free_array(allocator, &plan->bounded_movers);
    pt_free_array(allocator, &plan->marks);
    pt_free_array(allocator, &plan->pulls);
    pt_free_array(allocator, &plan->chains);
    pt_free_array(allocator, &plan->own_targets);
}

static bool is_pinned_root(const pt_ik_rig *rig, uint32_t bone)
{
    return bone == rig->solver.root && rig->solver.root_behavior == PT_IK_ROOT_PIN_TO_INPUT;
}

/* The root's position stiffness acts on its own shift instead. */
static bool resists_moving(const pt_ik_rig *rig, uint32_t bone)
{
    const pt_ik_bone_settings *settings = &rig->bone_settings.items[bone];
    return bone != rig->solver.root && !settings->excluded && settings->position_stiffness > 0;
}

static void mark_solved_bones(pt_ik_plan *plan, const pt_ik_rig *rig)
{
    const pt_bones *bones = &rig->bones;
    pt_ik_mark *marks = plan->marks.items;
    for (uint32_t bone = 0; bone < bones->count; ++bone) {
        marks[bone] = (pt_ik_mark){.effector = PT_NONE};
    }
    for (uint32_t i = 0; i < rig->effectors.count; ++i) {
        pt_ik_mark *mark = &marks[rig->effectors.items[i].bone];
        mark->effector = i;
        ++mark->pulls_below;
    }
    const pt_bone_link root = bones->links.items[rig->solver.root];
    for (uint32_t place = root.place + root.span - 1; place > root.place; --place) {
        const uint32_t bone = bones->order.items[place];
        if (marks[bone].pulls_below) {
            pt_ik_mark *parent = &marks[bones->links.items[bone].parent];
            marks[bone].pulls_below += resists_moving(rig, bone);
            parent->pulls_below += marks[bone].pulls_below;
            ++parent->solved_children;
        }
    }
}

static void set_bounds(pt_ik_node *node, const pt_ik_bone_settings *settings)
{
    const uint32_t motions[] = {settings->x, settings->y, settings->z};
    const vec3s lower = pt_vec3(settings->min_x, settings->min_y, settings->min_z);
    const vec3s upper = pt_vec3(settings->max_x, settings->max_y, settings->max_z);
    for (uint32_t axis = 0; axis < 3; ++axis) {
        const bool limited = motions[axis] == PT_IK_AXIS_LIMITED, locked = motions[axis] == PT_IK_AXIS_LOCKED;
        node->lower.raw[axis] = limited ? lower.raw[axis] : locked ? 0 : -FREE_ANGLE;
        node->upper.raw[axis] = limited ? upper.raw[axis] : locked ? 0 : FREE_ANGLE;
        node->bounded |= limited || locked;
        node->locked.raw[axis] = locked;
        node->open.raw[axis] = node->lower.raw[axis] < node->upper.raw[axis];
    }
}

static void add_node(pt_ik_plan *plan, const pt_ik_rig *rig, uint32_t bone)
{
    const pt_ik_bone_settings *settings = &rig->bone_settings.items[bone];
    const uint32_t parent = rig->bones.links.items[bone].parent;
    const bool root = bone == rig->solver.root;
    pt_ik_mark *mark = &plan->marks.items[bone];
    pt_ik_node node = {.bone = bone,
                       .parent = root ? 0 : plan->marks.items[parent].node,
                       .leaf = !mark->solved_children,
                       .reference = pt_quat_normalize(pt_quat_load(rig->bones.reference.items[bone].rotation)),
                       .preferred = pt_vec3_load(settings->preferred_angles)};
    if (!settings->excluded && !is_pinned_root(rig, bone)) {
        set_bounds(&node, settings);
    }
    node.rigid = glms_vec3_max(node.open) == 0 || settings->rotation_stiffness == 1;
    const bool pinned = !node.rigid && mark->effector != PT_NONE;
    node.pinned_by = pinned && rig->effectors.items[mark->effector].pin_rotation > 0 ? mark->effector : PT_NONE;
    if (!node.rigid && !node.leaf && !pinned) {
        node.turn_share = 1 - settings->rotation_stiffness;
        node.has_preferred = settings->use_preferred_angles;
        pt_indices *movers = node.bounded ? &plan->bounded_movers : &plan->free_movers;
        pt_append(movers) = plan->nodes.count;
    }
    if (!root && !rig->bone_settings.items[parent].excluded) {
        node.stretch_share = resists_moving(rig, bone) ? 1 - settings->position_stiffness : 1;
    }
    plan->has_inner_pins |= !node.leaf && node.pinned_by != PT_NONE;
    mark->node = plan->nodes.count;
    pt_append(&plan->nodes) = node;
}

/* The order is depth first, so the nodes of a limb follow one another. */
static void add_nodes(pt_ik_plan *plan, const pt_ik_rig *rig, bool trunk)
{
    const pt_bone_link root = rig->bones.links.items[rig->solver.root];
    for (uint32_t place = root.place + 1; place < root.place + root.span; ++place) {
        const uint32_t bone = rig->bones.order.items[place], pulls = plan->marks.items[bone].pulls_below;
        if (trunk ? pulls > 1 : pulls == 1) {
            add_node(plan, rig, bone);
        }
    }
}

/* Joints in a line add up, so those of a long line each give less: else a taut tail would thrash. */
static void share_mobility(pt_ik_plan *plan)
{
    pt_ik_node *nodes = plan->nodes.items;
    for (uint32_t i = PT_IK_ROOT_NODE; i < plan->nodes.count; ++i) {
        nodes[i].joints_in_line = nodes[nodes[i].parent].joints_in_line + (nodes[i].turn_share > 0);
    }
    for (uint32_t i = plan->nodes.count - 1; i > PT_IK_ROOT_NODE; --i) {
        pt_ik_node *parent = &nodes[nodes[i].parent];
        parent->joints_in_line = pt_max_u32(parent->joints_in_line, nodes[i].joints_in_line);
    }
    for (uint32_t i = PT_IK_ROOT_NODE; i < plan->nodes.count; ++i) {
        nodes[i].mobility =
            nodes[i].turn_share * PT_IK_USUAL_LINE / (float)pt_max_u32(nodes[i].joints_in_line, PT_IK_USUAL_LINE);
    }
}

static void add_pull(pt_ik_plan *plan, uint32_t node, float strength, float drag)
{
    pt_ik_pull pull = {.node = node, .trunk = node, .limb = node + 1, .strength = strength, .drag = drag};
    while (pull.trunk >= plan->trunk_end) {
        pull.limb = pull.trunk;
        pull.trunk = plan->nodes.items[pull.trunk].parent;
    }
    pt_append(&plan->pulls) = pull;
}

static void add_pulls(pt_ik_plan *plan, const pt_ik_rig *rig)
{
    for (uint32_t i = 0; i < rig->effectors.count; ++i) {
        const pt_ik_effector_settings *effector = &rig->effectors.items[i];
        const float strength = effector->strength_alpha;
        add_pull(plan, plan->marks.items[effector->bone].node, strength, IDLE_EFFECTOR_DRAG * (1 - strength));
        pt_ik_target *own = &pt_append(&plan->own_targets);
        *own = (pt_ik_target){.position_weight = effector->has_position, .rotation_weight = effector->has_rotation};
        memcpy(own->position, effector->position, sizeof own->position);
        memcpy(own->rotation, effector->rotation, sizeof own->rotation);
    }
    for (uint32_t node = PT_IK_ROOT_NODE; node < plan->nodes.count; ++node) {
        const uint32_t bone = plan->nodes.items[node].bone;
        const float stiffness = rig->bone_settings.items[bone].position_stiffness;
        if (resists_moving(rig, bone) && stiffness == 1) {
            add_pull(plan, node, ANCHOR_STRENGTH, 0);
            plan->nodes.items[node].above_anchor = true;
        } else if (resists_moving(rig, bone)) {
            add_pull(plan, node, 0, STIFFNESS_DRAG * pt_max(stiffness, 1e-4F) / pt_max(1 - stiffness, 1e-3F));
        }
    }
    for (uint32_t node = plan->nodes.count - 1; node > PT_IK_ROOT_NODE; --node) {
        plan->nodes.items[plan->nodes.items[node].parent].above_anchor |= plan->nodes.items[node].above_anchor;
    }
}

static pt_ik_mark *mark_of(const pt_ik_plan *plan, uint32_t node)
{
    return &plan->marks.items[plan->nodes.items[node].bone];
}

static pt_ik_chain find_chain(const pt_ik_plan *plan, const pt_ik_rig *rig, uint32_t effector)
{
    const pt_ik_node *nodes = plan->nodes.items;
    const uint32_t depth = rig->effectors.items[effector].chain_depth;
    pt_ik_chain chain = {.base = plan->pulls.items[effector].node, .carrier = PT_NONE};
    for (uint32_t taken = 0; chain.base != PT_IK_ROOT_NODE; ++taken) {
        const uint32_t next = nodes[chain.base].parent;
        pt_ik_mark *mark = mark_of(plan, next);
        /* A limb that starts at the root needs it, or the chain would have no middle joint. */
        const bool at_root = next == PT_IK_ROOT_NODE && (taken > 1 || nodes[next].turn_share == 0);
        if (depth ? taken == depth : at_root || mark->solved_children > 1 || mark->effector != PT_NONE) {
            break;
        }
        ++mark->chains;
        chain.base = next;
        chain.pivot = nodes[next].turn_share > 0 ? next : chain.pivot;
        chain.has_preferred |= nodes[next].has_preferred;
    }
    for (uint32_t node = nodes[chain.base].parent; node && chain.carrier == PT_NONE; node = nodes[node].parent) {
        chain.carrier = is_pinned_root(rig, nodes[node].bone) ? PT_NONE : mark_of(plan, node)->effector;
    }
    return chain;
}

/* Preferred angles tell a side, and so do limits that lie mostly on one. */
static vec3s side_of(const pt_ik_node *node)
{
    vec3s side = glms_vec3_add(node->lower, node->upper);
    for (uint32_t axis = 0; axis < 3; ++axis) {
        const bool lopsided = 2 * fabsf(side.raw[axis]) > node->upper.raw[axis] - node->lower.raw[axis];
        side.raw[axis] = node->has_preferred ? node->preferred.raw[axis] : lopsided ? side.raw[axis] : 0;
    }
    return pt_unit_or(glms_vec3_mul(side, node->open), PT_VEC3_ZERO);
}

static float reference_length(const pt_ik_plan *plan, const pt_ik_rig *rig, uint32_t node)
{
    return glms_vec3_norm(pt_vec3_load(rig->bones.reference.items[plan->nodes.items[node].bone].position));
}

/* For a straight knee that nothing gives a side: the first open axis that lies well across the shin. They are
 * the model's axes when all are open, so that how the bones' frames are turned does not matter. */
static vec3s any_side_of(const pt_ik_rig *rig, const pt_ik_node *node, vec3s shin)
{
    versors frame = PT_QUAT_IDENTITY;
    const bool all_open = node->open.x > 0 && node->open.y > 0 && node->open.z > 0;
    for (uint32_t bone = node->bone; all_open && bone != PT_NO_BONE; bone = rig->bones.links.items[bone].parent) {
        frame = pt_quat_mul(pt_quat_load(rig->bones.reference.items[bone].rotation), frame);
    }
    for (uint32_t axis = 0; axis < 3; ++axis) {
        const vec3s side = pt_unrotate(frame, pt_vec3(axis == 0, axis == 1, axis == 2));
        if (node->open.raw[axis] > 0 && fabsf(glms_vec3_dot(side, shin)) < 0.6F * glms_vec3_norm(shin)) {
            return side;
        }
    }
    return PT_VEC3_ZERO;
}

/* Among the bones with preferred angles, if there are any. */
static void find_knee(const pt_ik_plan *plan, const pt_ik_rig *rig, uint32_t end, pt_ik_chain *chain)
{
    const pt_ik_node *nodes = plan->nodes.items;
    float length = 0, below = 0, best = 0;
    for (uint32_t node = end; node != chain->pivot; node = nodes[node].parent) {
        length += reference_length(plan, rig, node);
    }
    for (uint32_t child = end; nodes[child].parent != chain->pivot; child = nodes[child].parent) {
        const pt_ik_node *node = &nodes[nodes[child].parent];
        below += reference_length(plan, rig, child);
        const float middle = pt_min(below, length - below) + (node->has_preferred ? length : 0);
        if (node->turn_share > 0 && middle > best) {
            best = middle;
            chain->knee = nodes[child].parent;
            chain->below_knee = child;
            chain->side = side_of(node);
            chain->has_side = glms_vec3_norm2(chain->side) > 0;
            if (!chain->has_side) {
                chain->side =
                    any_side_of(rig, node, pt_vec3_load(rig->bones.reference.items[nodes[child].bone].position));
            }
        }
    }
}

static void add_chains(pt_ik_plan *plan, const pt_ik_rig *rig)
{
    for (uint32_t i = 0; i < rig->effectors.count; ++i) {
        pt_append(&plan->chains) = find_chain(plan, rig, i);
        plan->has_preferred |= plan->chains.items[i].has_preferred;
    }
    for (uint32_t i = 0; i < rig->effectors.count; ++i) {
        const pt_ik_effector_settings *effector = &rig->effectors.items[i];
        pt_ik_chain *chain = &plan->chains.items[i];
        if (chain->pivot) {
            find_knee(plan, rig, plan->pulls.items[i].node, chain);
            /* Chains that overlap share the turn, or together they would overshoot. */
            chain->pull_share = rig->solver.global_pull_chain_alpha * effector->pull_chain_alpha *
                                effector->strength_alpha * plan->nodes.items[chain->pivot].turn_share /
                                (float)mark_of(plan, chain->pivot)->chains;
        }
    }
}

void pt_ik_plan_make(pt_ik_plan *plan, const pt_ik_rig *rig)
{
    const uint32_t root = rig->solver.root;
    const pt_ik_bone_settings *root_settings = &rig->bone_settings.items[root];
    plan->ancestors.count = plan->nodes.count = plan->pulls.count = plan->chains.count = plan->own_targets.count = 0;
    plan->free_movers.count = plan->bounded_movers.count = 0;
    plan->has_preferred = plan->has_inner_pins = false;
    plan->root_shift_share = is_pinned_root(rig, root) ? 0
                             : root_settings->excluded ? 1
                                                       : 1 - root_settings->position_stiffness;
    const pt_bone_link *links = rig->bones.links.items;
    for (uint32_t bone = links[root].parent; bone != PT_NO_BONE; bone = links[bone].parent) {
        pt_append(&plan->ancestors) = bone;
    }
    mark_solved_bones(plan, rig);
    pt_append(&plan->nodes) = (pt_ik_node){0};
    add_node(plan, rig, root);
    add_nodes(plan, rig, true);
    plan->trunk_end = plan->nodes.count;
    add_nodes(plan, rig, false);
    share_mobility(plan);
    add_pulls(plan, rig);
    add_chains(plan, rig);
}
