#include "replication/net.h"

#include <stdlib.h>

side open_side(uint32_t role)
{
    side own = {open_stage(NULL), 0, 1};
    CALL(own.s, replication.create, own.s->world, role, &own.net);
    return own;
}

pt_handle replicate(side *own, pt_handle object, uint32_t kind)
{
    CALL(own->s, replication.add, own->net, &(pt_net_object){object, own->next_id++, kind}, 1);
    return object;
}

void replicate_all(side *own)
{
    pt_handle handles[256];
    uint32_t count = 0;
    CALL(own->s, body.list, own->s->world, handles, 256, &count);
    for (uint32_t i = 0; i < count; ++i) {
        if (get_field(own->s, handles[i], "type") != PT_BODY_STATIC) {
            replicate(own, handles[i], 0);
        }
    }
    CALL(own->s, joint.list, own->s->world, handles, 256, &count);
    for (uint32_t i = 0; i < count; ++i) {
        replicate(own, handles[i], 0);
    }
}

void focus_on(const side *own, pt_body body, float radius)
{
    SET(own->s, own->s->world, {"replication.enable_lod", {1}});
    CALL(own->s, replication.set_focus, own->net, 0, &(pt_focal_body){body, radius, 0}, 1);
}

void submit(const side *own, pt_body body, uint64_t tick, pt_body_state state)
{
    CALL(own->s, replication.submit_states, own->net, &(pt_net_state){body, tick, state, 0}, 1);
}

void kick(const stage *s, pt_body body, float x, float y, float z)
{
    CALL(s, body.push, &(pt_push){body, PT_PUSH_IMPULSE, .linear = {x, y, z}}, 1);
}

pt_replication_status status_of(const side *own)
{
    pt_replication_status status = {.struct_size = sizeof status};
    CALL(own->s, replication.status, own->net, 0, &status);
    return status;
}

pt_replication_info reading_of(const side *own, pt_body body)
{
    pt_replication_info info = {.struct_size = sizeof info};
    CALL(own->s, replication.reconcile, own->net);
    CALL(own->s, replication.body_info, own->net, body, &info);
    return info;
}

match *open_match(void (*build)(const stage *s))
{
    match *m = calloc(1, sizeof *m);
    m->delay = 3;
    m->budget = NET_BUDGET;
    side *const sides[] = {[PT_NET_SERVER] = &m->server, [PT_NET_CLIENT] = &m->client};
    for (uint32_t role = 0; role < 2; ++role) {
        *sides[role] = open_side(role);
        build(sides[role]->s);
        replicate_all(sides[role]);
        CALL(sides[role]->s, replication.connect, sides[role]->net, 0, NET_KEY);
    }
    return m;
}

void close_match(match *m)
{
    close_stage(m->server.s);
    close_stage(m->client.s);
    free(m);
}

static void send_packet(match *m, const side *from)
{
    flying_packet packet = {.to_server = from == &m->client};
    CALL(from->s, replication.write_packet, from->net, 0, packet.bytes, m->budget, &packet.size);
    assert_in_range(packet.size, 0, m->budget);
    m->bytes_sent += packet.to_server ? 0 : packet.size;
    const uint32_t copies = 1 + (random_between(&m->seed, 0, 1) < m->repeats);
    for (uint32_t i = 0; packet.size && i < copies; ++i) {
        packet.arrival = m->frame + m->delay + random_below(&m->seed, m->jitter + 1);
        if (random_between(&m->seed, 0, 1) >= m->loss) {
            assert_true(m->flying_count < MOST_FLYING);
            m->flying[m->flying_count++] = packet;
        }
    }
}

static void deliver(match *m, const side *to)
{
    for (uint32_t i = m->flying_count; i-- > 0;) {
        flying_packet *packet = &m->flying[i];
        if (packet->to_server == (to == &m->server) && packet->arrival <= m->frame) {
            CALL(to->s, replication.read_packet, to->net, 0, packet->bytes, packet->size);
            *packet = m->flying[--m->flying_count];
        }
    }
}

void play(match *m, uint32_t frames)
{
    for (uint32_t steps = 0; frames; --frames) {
        ++m->frame;
        deliver(m, &m->server);
        run_ticks(m->server.s, 1);
        send_packet(m, &m->server);
        deliver(m, &m->client);
        CALL(m->client.s, replication.pace, m->client.net, &steps);
        run_ticks(m->client.s, steps);
        send_packet(m, &m->client);
    }
}

pt_handle object_with_id(const side *own, uint32_t id)
{
    pt_handle object = 0;
    CALL(own->s, replication.find, own->net, id, &object);
    return object;
}

float disagreement(const match *m)
{
    float worst = 0;
    for (uint32_t id = 1; id < m->server.next_id; ++id) {
        const pt_handle there = object_with_id(&m->server, id), here = object_with_id(&m->client, id);
        assert_int_equal(there != 0, here != 0);
        pt_body_state a, b;
        if (there && ATTEMPT(m->server.s, body.get_states, &there, 1, &a) == PT_OK) {
            b = state_of(m->client.s, here);
            const vec3s corner = pt_vec3(0.25F, 0.25F, 0.25F);
            const pt_transform pose_a = {pt_vec3_load(a.position), pt_quat_load(a.rotation)};
            const pt_transform pose_b = {pt_vec3_load(b.position), pt_quat_load(b.rotation)};
            worst = pt_max(worst,
                           glms_vec3_distance(pt_transform_point(pose_a, corner), pt_transform_point(pose_b, corner)));
        }
    }
    return worst;
}

uint32_t take_net_events(const match *m, uint32_t type, pt_net_event *last)
{
    uint32_t found = 0;
    for (uint32_t count = 1; count;) {
        pt_net_event event;
        CALL(m->client.s, replication.take_events, m->client.net, &event, 1, &count);
        found += count && event.type == type;
        if (count && event.type == type && last) {
            *last = event;
        }
    }
    return found;
}
