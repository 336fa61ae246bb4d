#include "joints/overlays.h"
#include "joints/profile.h"
#include "joints/styles.h"
#include "world/joints.h"
#include "world/snapshot/rebuild.h"

static pt_result rebuild_styles(const pt_reader *reader, pt_joints *joints)
{
    PT_TRY(pt_read_check_slots(reader, &joints->style_slots));
    PT_REQUIRE_MEMORY(reader, pt_map_reserve(reader->allocator, &joints->style_by_hash, joints->styles.count));
    for (uint32_t slot = 0; slot < joints->styles.count; ++slot) {
        const pt_joint_style *style = &joints->styles.items[slot];
        if (pt_slot_is_live(&joints->style_slots, slot)) {
            PT_REQUIRE(reader, style->type < PT_JOINT_TYPE_COUNT, "a joint has type %u", style->type);
            PT_TRY(pt_joint_profile_check(style->type, &style->profile, reader->error));
            pt_style_derive(joints, slot);
        }
    }
    return PT_OK;
}

static pt_result rebuild_joint(const pt_reader *reader, pt_world_state *world, uint32_t joint)
{
    pt_joints *joints = &world->joints;
    const pt_bodies *bodies = &world->bodies;
    const pt_joint_detail *detail = &joints->details.items[joint];
    const uint32_t style = joints->records.items[joint].style, *body = joints->graph.links.items[joint].node;
    PT_REQUIRE(reader,
               pt_slot_is_live(&joints->style_slots, style) &&
                   pt_slot_is_live(&joints->style_slots, detail->initial_style) && body[1] != PT_WORLD_BODY,
               "joint %u lacks a profile or a child", joint);
    PT_REQUIRE(reader, !detail->broken || detail->broken == 1 + PT_BREAK_REQUEST,
               "joint %u broke in a step, and stayed", joint);
    for (uint32_t side = 0; side < 2 && !detail->broken; ++side) {
        const bool pulls =
            pt_body_is(bodies, body[side], PT_MARK_DYNAMIC) && pt_body_is(bodies, body[side], PT_MARK_AWAKE);
        PT_REQUIRE(reader, !pulls || pt_will_be_solvable(bodies, body[1 - side], body[side]),
                   "joint %u holds a sleeping body to one that is awake", joint);
    }
    ++joints->styles.items[style].references;
    ++joints->styles.items[detail->initial_style].references;
    pt_world_enlist_joint(world, joint);
    return PT_OK;
}

static pt_result claim_overlays(const pt_reader *reader, const pt_joints *joints, uint32_t first, bool *claimed)
{
    for (uint32_t at = first, count = 0; at; at = joints->overlays.items[at - 1].next) {
        PT_REQUIRE(reader,
                   pt_slot_is_live(&joints->overlay_slots, at - 1) && !claimed[at - 1] && ++count <= PT_MAX_OVERLAYS &&
                       !joints->overlays.items[at - 1].name[PT_PROFILE_NAME_SIZE - 1],
                   "a list of named profiles is broken");
        claimed[at - 1] = true;
    }
    return PT_OK;
}

static pt_result check_overlays(const pt_reader *reader, pt_joints *joints)
{
    PT_TRY(pt_read_check_slots(reader, &joints->overlay_slots));
    bool *claimed = pt_allocate_zeroed(reader->allocator, joints->overlays.count);
    PT_REQUIRE_MEMORY(reader, claimed);
    pt_result result = claim_overlays(reader, joints, joints->first_overlay, claimed);
    for (uint32_t joint = 0; joint < joints->details.count && result == PT_OK; ++joint) {
        result = claim_overlays(reader, joints, joints->details.items[joint].first_overlay, claimed);
    }
    pt_release(reader->allocator, claimed, joints->overlays.count);
    return result;
}

pt_result pt_rebuild_joints(const pt_reader *reader, pt_world_state *world)
{
    pt_joints *joints = &world->joints;
    pt_graph *exceptions = &world->exceptions;
    PT_TRY(pt_rebuild_graph(reader, &world->bodies, "joint", false, &joints->graph));
    PT_TRY(pt_rebuild_graph(reader, &world->bodies, "exception", false, exceptions));
    PT_TRY(rebuild_styles(reader, joints));
    PT_REQUIRE_MEMORY(reader, pt_map_reserve(reader->allocator, &world->collision.known,
                                             pt_slots_live(&joints->graph.slots) + pt_slots_live(&exceptions->slots)));
    for (uint32_t joint = 0; joint < joints->records.count; ++joint) {
        PT_TRY(pt_slot_is_live(&joints->graph.slots, joint) ? rebuild_joint(reader, world, joint) : PT_OK);
    }
    for (uint32_t link = 0; link < exceptions->links.count; ++link) {
        if (pt_slot_is_live(&exceptions->slots, link)) {
            pt_collision_forbid(&world->collision, exceptions->links.items[link].node[0],
                                exceptions->links.items[link].node[1]);
        }
    }
    return check_overlays(reader, joints);
}
