#include "world/bodies.h"
#include "world/replication_fields.h"
#include "world/snapshot/state.h"

#define PT_FIELDS_OF pt_world_settings
static const pt_field rows[] = {
    PT_FLOAT(units_per_metre, "", 1e-3, 1e4, 1,
             "The host's unit of length: 100 for centimetres. Fixed once the world exists."),
    PT_VEC3(gravity, "m/s^2", -1e9, 1e9, 0, -9.81, 0, "The acceleration of a free body.", .length_power = 1),
    PT_FLOAT(contact_margin, "m", 0, PT_MAX_SIZE, 0.02,
             "Shapes nearer than this get a contact, which pushes only if they would otherwise overlap.",
             .length_power = 1),
    PT_FLOAT(point_match_distance, "m", 0, PT_MAX_SIZE, 0.01,
             "A contact point this near an old one inherits its impulses.", .length_power = 1),
    PT_FLOAT(sweep_threshold, "", 0, 1e6, 0.75,
             "A continuous body is swept when one step's travel exceeds this times its inner radius.",
             .flags = PT_FIELD_ABOVE_MINIMUM),
    PT_FLOAT(restitution_threshold, "m/s", 0, PT_MAX_SPEED, 0.5, "A slower impact does not bounce.", .length_power = 1),
    PT_FLOAT(max_linear_speed, "m/s", 0, PT_MAX_SPEED, 1000, "No body moves faster.", .flags = PT_FIELD_ABOVE_MINIMUM,
             .length_power = 1),
    PT_FLOAT(max_angular_speed, "rad/s", 0, 1e6, 200, "No body turns faster.", .flags = PT_FIELD_ABOVE_MINIMUM),
    PT_BOOL(allow_sleep, true, "Lets bodies that have come to rest drop out of the step."),
    PT_FLOAT(sleep_speed, "m/s", 0, PT_MAX_SPEED, 0.03, "A body is at rest while no part of it moves faster.",
             .length_power = 1),
    PT_FLOAT(sleep_time, "s", 0, 1e6, 0.5, "Bodies that touch or are jointed sleep once all have rested this long."),
    PT_ENUM(mask_rule, "mutual|one_way", PT_MASKS_ONE_WAY, PT_MASKS_MUTUAL,
            "mutual: bodies collide when each one's mask has a layer of the other. one_way: a body is pushed by those "
            "in its mask."),
    PT_REPLICATION_ROWS,
};
#undef PT_FIELDS_OF

const pt_field_table pt_world_fields = {"world", rows, PT_COUNT_OF(rows), sizeof(pt_world_settings), .versioned = true};

pt_world_state *pt_world_create(const pt_runtime *runtime, const pt_world_settings *settings)
{
    pt_world_state *world = pt_allocate_zeroed(&runtime->allocator, sizeof *world);
    if (!world) {
        return NULL;
    }
    world->runtime = world->collision.runtime = runtime;
    world->settings = *settings;
    world->collision.settings = &world->settings;
    world->collision.epoch = &world->epoch;
    world->collision.bodies = &world->bodies;
    world->solver = pt_solver_create(&world->collision, &world->joints);
    if (!world->solver || !pt_world_reserve_body(world)) {
        pt_world_destroy(world);
        return NULL;
    }
    pt_body_settings *ground = &world->bodies.records.items[pt_bodies_add(&world->bodies)].settings;
    pt_fields_defaults(&pt_body_fields, settings->units_per_metre, ground);
    ground->type = PT_BODY_STATIC;
    return world;
}

void pt_world_destroy(pt_world_state *world)
{
    const pt_allocator *allocator = &world->runtime->allocator;
    pt_solver_destroy(world->solver);
    pt_collision_release_workers(&world->collision);
    pt_bodies_release_colliders(&world->bodies);
    pt_layout_release(&pt_world_layout, allocator, world);
    pt_release(allocator, world, sizeof *world);
}

static void wake_all(pt_world_state *world)
{
    for (uint32_t body = 0; body < world->bodies.records.count; ++body) {
        pt_bodies_wake(&world->bodies, body);
    }
}

void pt_world_set_settings(pt_world_state *world, const pt_world_settings *settings)
{
    const pt_world_settings old = world->settings;
    world->settings = *settings;
    world->bodies.velocities_changed = true;
    const bool refit = settings->mask_rule != old.mask_rule || settings->contact_margin != old.contact_margin;
    if (refit || settings->allow_sleep < old.allow_sleep ||
        !glms_vec3_eqv(pt_vec3_load(settings->gravity), pt_vec3_load(old.gravity))) {
        wake_all(world);
    }
    for (uint32_t body = PT_WORLD_BODY + 1; refit && body < world->bodies.records.count; ++body) {
        if (pt_slot_is_live(&world->bodies.slots, body)) {
            pt_collision_update_body(&world->collision, body);
        }
    }
}

void pt_world_clear_contacts(pt_world_state *world)
{
    pt_collision_clear(&world->collision);
    wake_all(world);
}
