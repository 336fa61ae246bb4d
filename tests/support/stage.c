#include "support/stage.h"

#include "entry/context.h"

#include <stdlib.h>
#include <string.h>

static void *counted_allocate(void *user, size_t size, size_t alignment)
{
    stage *s = user;
    if (++s->allocations >= s->first_refused && s->first_refused > 0) {
        return NULL;
    }
    s->bytes_in_use += (long)size;
    /* So that code which counts on fresh memory being zero shows up. */
    return memset(aligned_alloc(alignment, size), 0xa5, size);
}

static void counted_release(void *user, void *memory, size_t size)
{
    stage *s = user;
    s->bytes_in_use -= (long)size;
    free(memory);
}

stage *open_stage(const pt_host *host)
{
    stage *s = calloc(1, sizeof *s);
    pt_host counting = host ? *host : (pt_host){.threads = 1};
    counting.struct_size = sizeof counting;
    counting.allocator = (pt_allocator){counted_allocate, counted_release, s};
    pt_message message;
    if (pt_load(PLUGIN_PATH, &counting, &s->pt, &message) != PT_OK) {
        fail_msg("%s", message.text);
    }
    CALL(s, world.create, NULL, &s->world);
    return s;
}

void close_stage(stage *s)
{
    pt_unload(s->pt);
    const long leaked = s->bytes_in_use;
    free(s);
    assert_int_equal(leaked, 0);
}

int stage_setup(void **state)
{
    *state = open_stage(NULL);
    return 0;
}

int stage_teardown(void **state)
{
    close_stage(*state);
    return 0;
}

void check_result(const stage *s, pt_result result, pt_result expected, const char *text, const char *file, int line)
{
    const char *message = result == PT_OK ? "" : s->pt->core.last_error(s->pt->context);
    if (result != expected || (text && !strstr(message, text))) {
        print_error("result %d \"%s\", not %d \"%s\"\n", result, message, expected, text ? text : "");
        _fail(file, line);
    }
}

double get_field(const stage *s, pt_handle object, const char *name)
{
    pt_setting setting = {.name = name};
    CALL(s, fields.get, object, &setting);
    return setting.value[0];
}

static pt_shape_settings plain_shape(uint32_t type, float radius, float half_height)
{
    return (pt_shape_settings){.struct_size = sizeof(pt_shape_settings),
                               .type = type,
                               .radius = radius,
                               .half_height = half_height,
                               .rotation = {0, 0, 0, 1},
                               .density = 1000,
                               .friction = -1,
                               .restitution = -1,
                               .scale = {1, 1, 1}};
}

pt_shape_settings sphere_shape(float radius)
{
    return plain_shape(PT_SHAPE_SPHERE, radius, 0);
}

pt_shape_settings capsule_shape(float radius, float half_height)
{
    return plain_shape(PT_SHAPE_CAPSULE, radius, half_height);
}

pt_shape_settings box_shape(float half_x, float half_y, float half_z)
{
    pt_shape_settings shape = plain_shape(PT_SHAPE_BOX, 0, 0);
    pt_vec3_store(shape.half_extents, pt_vec3(half_x, half_y, half_z));
    return shape;
}

pt_shape_settings cylinder_shape(float radius, float half_height)
{
    return plain_shape(PT_SHAPE_CYLINDER, radius, half_height);
}

pt_shape_settings geometry_shape(uint32_t type, pt_geometry geometry)
{
    pt_shape_settings shape = plain_shape(type, 0, 0);
    shape.geometry = geometry;
    return shape;
}

pt_shape_settings shape_at(pt_shape_settings shape, float x, float y, float z)
{
    pt_vec3_store(shape.position, pt_vec3(x, y, z));
    return shape;
}

pt_body add_compound(const stage *s, const pt_shape_settings *shapes, uint32_t shape_count, const pt_setting *settings,
                     uint32_t count)
{
    pt_body_settings body;
    CALL(s, body.defaults, s->world, &body, sizeof body);
    pt_body_state state = {.rotation = {0, 0, 0, 1}};
    for (uint32_t i = 0; i < count; ++i) {
        if (ATTEMPT(s, fields.write, "body_state", &state, &settings[i]) != PT_OK) {
            CALL(s, fields.write, "body", &body, &settings[i]);
        }
    }
    pt_body handle = 0;
    CALL(s, body.create, s->world, &body, &state, shapes, shape_count, &handle);
    return handle;
}

pt_body add_floor(const stage *s)
{
    return add_body(s, box_shape(100, 0.5F, 100), {"type", {PT_BODY_STATIC}}, {"position", {0, -0.5, 0}});
}

pt_body add_crate(const stage *s, float x, float y, float z)
{
    return add_body(s, box_shape(0.5F, 0.5F, 0.5F), {"position", {x, y, z}}, {"mass", {10}});
}

static pt_joint add_turned_joint(const stage *s, uint32_t type, pt_body parent, pt_body child, vec3s position,
                                 versors rotation)
{
    pt_joint_settings settings = {.struct_size = sizeof settings, .type = type, .parent = parent, .child = child};
    pt_vec3_store(settings.frame.position, position);
    pt_quat_store(settings.frame.rotation, rotation);
    pt_joint joint = 0;
    CALL(s, joint.create, &settings, NULL, &joint);
    return joint;
}

pt_joint add_joint(const stage *s, uint32_t type, pt_body parent, pt_body child, vec3s position)
{
    return add_turned_joint(s, type, parent, child, position, PT_QUAT_IDENTITY);
}

void add_ragdoll(const stage *s, vec3s position, pt_body bodies[RAGDOLL_BODIES])
{
    static const struct {
        uint32_t parent, joint;
        float x, y, radius, half_height, joint_y;
    } limbs[RAGDOLL_BODIES] = {
        {0, 0, 0, 1.02F, 0.12F, 0.02F, 0},
        {0, PT_JOINT_SWING_TWIST, 0, 1.32F, 0.14F, 0.06F, 1.14F},
        {1, PT_JOINT_SWING_TWIST, 0, 1.67F, 0.1F, 0.03F, 1.53F},
        {0, PT_JOINT_SWING_TWIST, -0.1F, 0.7F, 0.07F, 0.15F, 0.93F},
        {3, PT_JOINT_HINGE, -0.1F, 0.24F, 0.055F, 0.185F, 0.48F},
        {0, PT_JOINT_SWING_TWIST, 0.1F, 0.7F, 0.07F, 0.15F, 0.93F},
        {5, PT_JOINT_HINGE, 0.1F, 0.24F, 0.055F, 0.185F, 0.48F},
        {1, PT_JOINT_SWING_TWIST, -0.22F, 1.32F, 0.05F, 0.1F, 1.47F},
        {7, PT_JOINT_HINGE, -0.22F, 1.02F, 0.04F, 0.11F, 1.17F},
        {1, PT_JOINT_SWING_TWIST, 0.22F, 1.32F, 0.05F, 0.1F, 1.47F},
        {9, PT_JOINT_HINGE, 0.22F, 1.02F, 0.04F, 0.11F, 1.17F},
    };
    for (uint32_t i = 0; i < RAGDOLL_BODIES; ++i) {
        const float x = position.x + limbs[i].x;
        bodies[i] = add_body(s, capsule_shape(limbs[i].radius, limbs[i].half_height),
                             {"position", {x, position.y + limbs[i].y, position.z}});
        if (i == 0) {
            continue;
        }
        const bool hinge = limbs[i].joint == PT_JOINT_HINGE;
        const pt_joint joint = add_turned_joint(s, limbs[i].joint, bodies[limbs[i].parent], bodies[i],
                                                pt_vec3(x, position.y + limbs[i].joint_y, position.z),
                                                hinge ? PT_QUAT_IDENTITY : pt_quat(0, 0, 1, 1));
        SET(s, joint, {"disable_collision", {true}});
    }
}

void run_ticks(const stage *s, uint32_t count)
{
    for (uint32_t i = 0; i < count; ++i) {
        CALL(s, world.step, s->world, TICK);
    }
}

pt_body_state state_of(const stage *s, pt_body body)
{
    pt_body_state state;
    CALL(s, body.get_states, &body, 1, &state);
    return state;
}

vec3s position_of(const stage *s, pt_body body)
{
    return pt_vec3_load(state_of(s, body).position);
}

versors rotation_of(const stage *s, pt_body body)
{
    return pt_quat_load(state_of(s, body).rotation);
}

vec3s velocity_of(const stage *s, pt_body body)
{
    return pt_vec3_load(state_of(s, body).linear_velocity);
}

vec3s spin_of(const stage *s, pt_body body)
{
    return pt_vec3_load(state_of(s, body).angular_velocity);
}

pt_body_info info_of(const stage *s, pt_body body)
{
    pt_body_info info = {.struct_size = sizeof info};
    CALL(s, body.info, body, &info);
    return info;
}

pt_world_statistics statistics_of(const stage *s)
{
    pt_world_statistics statistics = {.struct_size = sizeof statistics};
    CALL(s, world.statistics, s->world, &statistics);
    return statistics;
}

uint64_t hash_of(const stage *s)
{
    uint64_t hash = 0;
    CALL(s, world.state_hash, s->world, &hash);
    return hash;
}

uint32_t count_events(const stage *s, uint32_t type, pt_event *last)
{
    uint32_t total = 0, matching = 0;
    CALL(s, world.events, s->world, NULL, 0, &total);
    pt_event *events = calloc(total + 1, sizeof *events);
    CALL(s, world.events, s->world, events, total, &total);
    for (uint32_t i = 0; i < total; ++i) {
        matching += events[i].type == type;
        if (events[i].type == type && last) {
            *last = events[i];
        }
    }
    free(events);
    return matching;
}

uint32_t count_events_over(const stage *s, uint32_t ticks, uint32_t type, pt_event *last)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < ticks; ++i) {
        run_ticks(s, 1);
        count += count_events(s, type, last);
    }
    return count;
}

pt_world_state *inside(const stage *s)
{
    const pt_context_state *context = s->pt->context->state;
    return atomic_load(&pt_registry_at(&context->objects[PT_KIND_WORLD], pt_handle_slot(s->world))->object);
}
