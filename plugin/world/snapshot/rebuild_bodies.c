#include "bodies/settings.h"
#include "world/bodies.h"
#include "world/snapshot/rebuild.h"

pt_result pt_rebuild_graph(const pt_reader *reader, const pt_bodies *bodies, const char *name, bool may_detach,
                           pt_graph *graph)
{
    PT_TRY(pt_read_check_slots(reader, &graph->slots));
    uint32_t unlisted = 0;
    for (uint32_t link = 0; link < graph->links.count; ++link) {
        const uint32_t *node = graph->links.items[link].node;
        if (pt_slot_is_live(&graph->slots, link)) {
            const uint32_t attached = (node[0] != PT_NONE) + (node[1] != PT_NONE);
            PT_REQUIRE(reader, attached == 2 ? node[0] != node[1] : may_detach, "%s %u lacks a body", name, link);
            unlisted += attached;
        }
    }
    /* An end can be only in its own body's list, and a list that loops runs out of ends. */
    for (uint32_t body = 0; body < bodies->records.count; ++body) {
        uint32_t previous = PT_NONE;
        PT_EACH_END (end, graph, body) {
            PT_REQUIRE(reader,
                       unlisted > 0 && pt_slot_is_live(&bodies->slots, body) &&
                           pt_slot_is_live(&graph->slots, end / 2) && graph->links.items[end / 2].node[end % 2] == body,
                       "the %s list of body %u is broken", name, body);
            graph->links.items[end / 2].previous[end % 2] = previous;
            previous = end;
            --unlisted;
        }
    }
    PT_REQUIRE(reader, unlisted == 0, "a %s is missing from its body's list", name);
    return PT_OK;
}

static pt_result derive_body(const pt_reader *reader, pt_world_state *world, uint32_t body)
{
    pt_bodies *bodies = &world->bodies;
    pt_body_record *record = &bodies->records.items[body];
    record->awake_index = record->target_index = record->sensor_index = PT_NONE;
    if (!pt_slot_is_live(&bodies->slots, body)) {
        /* Sensors must see that it is gone. */
        record->last_change = bodies->change_count;
    } else if (body == PT_WORLD_BODY) {
        pt_fields_defaults(&pt_body_fields, reader->units_per_metre, &record->settings);
        record->settings.type = PT_BODY_STATIC;
        bodies->motions.items[body] = (pt_motion){.rotation = PT_QUAT_IDENTITY};
        bodies->dynamics.items[body] = (pt_dynamics){0};
    } else {
        PT_TRY(pt_body_fields.check(&record->settings, reader->error));
        const pt_motion motion = bodies->motions.items[body];
        pt_bodies_derive(bodies, body, reader->units_per_metre);
        bodies->motions.items[body] = motion;
        pt_world_note_sensor(world, body, record->settings.sensor);
    }
    return PT_OK;
}

static bool can_move(const pt_bodies *bodies, uint32_t body)
{
    return pt_slot_is_live(&bodies->slots, body) && bodies->records.items[body].settings.enabled &&
           bodies->records.items[body].settings.type != PT_BODY_STATIC;
}

static pt_result mark_listed(const pt_reader *reader, pt_bodies *bodies, const char *name, const pt_indices *list,
                             uint16_t mark)
{
    for (uint32_t i = 0; i < list->count; ++i) {
        const uint32_t body = list->items[i];
        PT_REQUIRE(reader, body < bodies->marks.count && !pt_body_is(bodies, body, mark),
                   "body %u is wrongly listed as %s", body, name);
        bodies->marks.items[body] |= mark;
    }
    return PT_OK;
}

static pt_result index_lists(const pt_reader *reader, pt_world_state *world)
{
    pt_bodies *bodies = &world->bodies;
    PT_TRY(mark_listed(reader, bodies, "awake", &bodies->awake, PT_MARK_AWAKE));
    PT_TRY(mark_listed(reader, bodies, "waking", &bodies->waking, PT_MARK_WAKING));
    PT_TRY(mark_listed(reader, bodies, "refitted", &world->collision.refitted, PT_MARK_REFITTED));
    for (uint32_t i = 0; i < bodies->awake.count; ++i) {
        PT_REQUIRE(reader, can_move(bodies, bodies->awake.items[i]), "a body that cannot move is awake");
        bodies->records.items[bodies->awake.items[i]].awake_index = i;
    }
    for (uint32_t i = 0; i < world->targets.count; ++i) {
        const uint32_t body = world->targets.items[i].body;
        PT_REQUIRE(reader,
                   can_move(bodies, body) && !pt_body_is(bodies, body, PT_MARK_DYNAMIC) &&
                       bodies->records.items[body].target_index == PT_NONE,
                   "target %u is not that of a kinematic body", i);
        bodies->records.items[body].target_index = i;
    }
    return PT_OK;
}

/* These may name bodies that are gone. */
static pt_result check_mentions(const pt_reader *reader, pt_world_state *world)
{
    const uint32_t extent = world->bodies.records.count;
    for (uint32_t i = 0; i < world->moved.count; ++i) {
        PT_REQUIRE(reader, world->moved.items[i] - 1 < extent - 1, "a moved body does not exist");
    }
    for (uint32_t i = 0; i < world->sensors.overlaps.count; ++i) {
        const uint32_t *body = world->sensors.overlaps.items[i].body;
        PT_REQUIRE(reader, body[0] < extent && body[1] < extent, "a sensor's overlap names no body");
    }
    for (uint32_t i = 0; i < world->supplied.count; ++i) {
        const pt_supplied *item = &world->supplied.items[i];
        PT_REQUIRE(reader,
                   world->host_supplies && item->body[0] < extent && item->body[1] < extent &&
                       item->body[0] != item->body[1] && item->given.point_count > 0,
                   "supplied contact %u is not a contact", i);
    }
    PT_REQUIRE_MEMORY(reader, pt_reserve(reader->allocator, &world->supplied_impulses, world->supplied.count));
    return PT_OK;
}

pt_result pt_rebuild_bodies(const pt_reader *reader, pt_world_state *world)
{
    pt_bodies *bodies = &world->bodies;
    PT_TRY(pt_read_check_slots(reader, &bodies->slots));
    PT_REQUIRE(reader, pt_slot_is_live(&bodies->slots, PT_WORLD_BODY), "it holds no world");
    PT_REQUIRE_MEMORY(reader, pt_world_reserve_body(world));
    for (uint32_t body = 0; body < bodies->records.count; ++body) {
        PT_TRY(derive_body(reader, world, body));
    }
    PT_TRY(index_lists(reader, world));
    return check_mentions(reader, world);
}
