#include "world/game.h"

static vec3s random_vector(game *g, float size)
{
    vec3s v;
    for (int axis = 0; axis < 3; ++axis) {
        v.raw[axis] = random_between(&g->seed, -size, size);
    }
    return v;
}

static pt_setting random_setting(game *g)
{
    static const struct {
        const char *name;
        uint32_t choices;
        float size;
    } fields[] = {
        {"type", 3, 0},
        {"enabled", 2, 0},
        {"sensor", 2, 0},
        {"report_contacts", 2, 0},
        {"collision_mask", 4, 0},
        {"collision_layer", 4, 0},
        {"lock_linear_y", 2, 0},
        {"lock_angular_x", 2, 0},
        {"continuous", 2, 0},
        {"mass", 1000, 0},
        {"restitution", 2, 0},
        {"override_center_of_mass", 2, 0},
        {"position", 0, 2},
        {"linear_velocity", 0, 9},
        {"angular_velocity", 0, 9},
        {"center_of_mass", 0, 0.3F},
        {"surface_velocity", 0, 1},
    };
    const uint32_t i = random_below(&g->seed, sizeof fields / sizeof *fields);
    const vec3s v = random_vector(g, fields[i].size);
    return fields[i].choices ? (pt_setting){fields[i].name, {random_below(&g->seed, fields[i].choices)}}
                             : (pt_setting){fields[i].name, {v.x, v.y + (fields[i].size == 2 ? 2 : 0), v.z}};
}

static void give_random_shapes(game *g, pt_body body)
{
    pt_geometry hull = 0;
    const float peak = random_between(&g->seed, 0.3F, 0.8F);
    CALL(g->s, geometry.create_hull, (float[]){0.5F, 0, 0.5F, -0.5F, 0, 0.5F, 0, 0, -0.5F, 0, peak, 0}, 4, &hull);
    const pt_shape_settings shapes[] = {sphere_shape(0.4F),        shape_at(box_shape(0.3F, 0.4F, 0.5F), 0.3F, 0, 0),
                                        capsule_shape(0.2F, 0.5F), box_shape(0.5F, 0.2F, 0.5F),
                                        sphere_shape(0.2F),        geometry_shape(PT_SHAPE_HULL, hull),
                                        cylinder_shape(0.3F, 0.2F)};
    const uint32_t first = random_below(&g->seed, 6), count = random_below(&g->seed, 3);
    CALL(g->s, body.set_shapes, body, shapes + first, count);
    CALL(g->s, geometry.release, hull);
}

static pt_body add_random_body(game *g)
{
    const vec3s at = random_vector(g, 1.5F);
    const pt_body body = add_crate(g->s, at.x, at.y + 2, at.z);
    SET(g->s, body, {"report_contacts", {random_below(&g->seed, 2)}});
    return body;
}

static void call_on_two(game *g, uint32_t choice, pt_body a, pt_body b)
{
    const stage *s = g->s;
    if (choice < 2) {
        CALL(s, body.set_exception, a, b, choice);
    } else if (choice == 2) {
        SET(s, add_joint(s, random_below(&g->seed, PT_JOINT_GENERIC), a, b, position_of(s, b)),
            {"disable_collision", {true}}, {"linear_breakable", {true}}, {"linear_break_threshold", {2000}});
    } else {
        pt_host_contact contact = {a, choice == 3 ? b : 0, .point_count = 1, .normal = {0, 1, 0}, .friction = 1};
        pt_vec3_store(contact.points[0].position, position_of(s, a));
        CALL(s, contact.supply, s->world, (pt_host_contact[]){contact, contact}, 2);
    }
}

static void call_on_a_joint(game *g, pt_body body)
{
    const stage *s = g->s;
    pt_joint joint = 0;
    uint32_t count = 0;
    CALL(s, joint.list, body, &joint, 1, &count);
    const uint32_t choice = random_below(&g->seed, 7);
    const float amount = random_between(&g->seed, 0.1F, 1);
    if (count == 0 || choice == 0) {
        CALL(s, joint.define_profile, count ? joint : s->world, "stiff",
             SETTINGS({"linear_friction", {amount}}, {"linear_limit.limit", {amount}}));
    } else if (choice == 1) {
        CALL(s, joint.use_profile, &joint, 1, "stiff");
    } else if (choice == 2) {
        CALL(s, joint.disconnect, joint);
    } else if (choice == 3) {
        CALL(s, joint.destroy, joint);
    } else if (choice == 4) {
        SET(s, joint, {"enable_projection", {true}}, {"contact_transfer_scale", {0.1}});
    } else {
        SET(s, joint, {"linear_drive.x.enable_position", {true}}, {"linear_drive.x.stiffness", {100 * amount}},
            {"linear_plasticity", {true}}, {"linear_drive.position_target", {amount}});
    }
}

static void make_random_call(game *g)
{
    const stage *s = g->s;
    const uint32_t index = random_below(&g->seed, GAME_BODIES), choice = random_below(&g->seed, 28);
    const pt_body body = g->bodies[index];
    const vec3s v = random_vector(g, 1);
    if (choice < 5) {
        call_on_two(g, choice, body, g->bodies[(index + 1 + random_below(&g->seed, GAME_BODIES - 1)) % GAME_BODIES]);
    } else if (choice < 8) {
        CALL(s, body.destroy, body);
        g->bodies[index] = add_random_body(g);
    } else if (choice < 11) {
        CALL(s, body.set_sleeping, body, choice > 8);
    } else if (choice == 11) {
        give_random_shapes(g, body);
    } else if (choice == 12 && get_field(s, body, "type") == PT_BODY_KINEMATIC) {
        CALL(s, body.move_to, &body, 1, &(pt_pose){{v.x, v.y + 2, v.z}, {v.x, v.y, v.z, 1}});
    } else if (choice < 15) {
        CALL(s, body.push, &(pt_push){body, index % 4, .linear = {v.x, v.y, v.z}}, 1);
    } else if (choice == 15 && index == 0) {
        CALL(s, contact.clear, s->world);
    } else if (choice == 15 && index < 3) {
        SET(s, s->world, {"mask_rule", {index - 1}});
    } else if (choice == 15 && index == 3) {
        CALL(s, world.shift_origin, s->world, (float[]){v.x, 0, v.z});
    } else if (choice >= 24) {
        call_on_a_joint(g, body);
    } else {
        const pt_setting setting = random_setting(g);
        SET(s, body, setting);
    }
}

game start_game(const stage *s, uint64_t seed)
{
    game g = {.s = s, .seed = seed};
    SET(s, s->world, {"sleep_time", {0.05}}, {"sleep_speed", {0.5}});
    CALL(s, joint.define_profile, s->world, "stiff", SETTINGS({"angular_friction", {1}}));
    add_floor(s);
    for (int i = 0; i < GAME_BODIES; ++i) {
        g.bodies[i] = add_random_body(&g);
    }
    return g;
}

void make_random_calls(game *g)
{
    for (uint32_t calls = g->turns++ % 50 < 35 ? random_below(&g->seed, 4) : 0; calls > 0; --calls) {
        make_random_call(g);
    }
}
