/* PintleReplicator: takes over its space's steps, and moves the plugin's packets as RPCs. */
#include "nodes/nodes.h"
#include "server/replicas.h"

#include <sys/random.h>

enum { ROOT, PACKET_SIZE, MODE };
enum { SERVER_PEER = 1, JOIN_EVERY_TICKS = 60 };

/* On a server, its place in the list is its number in the plugin. */
typedef struct player {
    int64_t peer; /* 0 for a free place. */
    uint32_t number;
    bool connected;
    uint64_t key;
    gd_rid focus;
} player;

typedef struct net_data {
    gd_rid space;
    gd_replicas replicas;
    int64_t peer; /* This machine's, when the replicator was made. */
    PT_LIST(player) players;
    gd_variant input;
    uint64_t ticks;
} net_data;

static gd_space *space_of(const gd_instance *self)
{
    return gd_find(((const net_data *)self->data)->space, GD_KIND_SPACE);
}

/* Follows a chain of getters from the node. */
static gd_variant ask_along(const gd_instance *self, const char *const *getters)
{
    gd_variant value = gd_from_object(self->object);
    for (; *getters; ++getters) {
        gd_variant owner GD_LOCAL = value;
        value = gd_ask(&owner, *getters, NULL, 0);
    }
    return value;
}
#define ASK(self, ...) ask_along(self, (const char *const[]){__VA_ARGS__, NULL})

static player *find_player(net_data *data, int64_t peer)
{
    GD_EACH (each, data->players) {
        if (each->peer == peer) {
            return each;
        }
    }
    return NULL;
}

static player *need_player(net_data *data, int64_t peer)
{
    player *found = find_player(data, peer) ? find_player(data, peer) : find_player(data, 0);
    if (!found) {
        GD_APPEND(data->players, (player){.number = data->players.count});
        found = &data->players.items[data->players.count - 1];
    }
    found->peer = peer;
    return found;
}

static void call_peer(const gd_instance *self, int64_t peer, const char *method, const gd_variant *args, uint32_t count)
{
    const gd_variant to = gd_from_int(peer);
    gd_variant name GD_LOCAL = gd_from_text(method);
    gd_tell_object(self->object, "rpc_id", (const gd_variant *[]){&to, &name, args, args ? args + 1 : NULL}, 2 + count);
}

static void emit_input(const gd_instance *self, int64_t peer, const gd_variant *input)
{
    const gd_variant from = gd_from_int(peer);
    if (!gd_is_nil(input) && gd_size(input)) {
        gd_emit(self, "input_applied", GD_ARGUMENTS(&from, input));
    }
}

static void apply_remote_inputs(void *user, const pt_tick *tick)
{
    const gd_instance *self = user;
    const net_data *data = self->data;
    for (const pt_input *input = tick->inputs; input != tick->inputs + tick->input_count; ++input) {
        gd_variant bytes GD_LOCAL = gd_from_bytes(input->bytes, input->size);
        emit_input(self, data->players.items[input->player].peer, &bytes);
    }
}

static void dismiss(const net_data *data, player *who)
{
    if (who->connected) {
        PT(replication.disconnect, data->replicas.handle, who->number);
    }
    who->connected = false;
}

static void stop(gd_instance *self)
{
    net_data *data = self->data;
    gd_replicas_close(&data->replicas, space_of(self));
    GD_EACH (each, data->players) {
        each->connected = false;
    }
    data->peer = 0;
}

static void send_settings(gd_instance *self, const gd_space *space)
{
    pt_setting settings[GD_MAX_FIELDS];
    uint32_t count = 0;
    for (uint32_t i = MODE + 1; i < self->class->properties.count; ++i) {
        settings[count++] = gd_setting_of(&self->class->properties.items[i], &self->values[i]);
    }
    PT(fields.set, space->world, settings, count);
}

/* Starts afresh whenever this machine's place in the network changes. */
static void follow_role(gd_instance *self, gd_space *space)
{
    net_data *data = self->data;
    const gd_variant status = ASK(self, "get_multiplayer", "get_multiplayer_peer", "get_connection_status");
    const gd_variant id =
        gd_to_int(&status) == GD_CONNECTION_CONNECTED ? ASK(self, "get_multiplayer", "get_unique_id") : GD_NIL;
    if (gd_to_int(&id) == data->peer) {
        return;
    }
    stop(self);
    data->peer = gd_to_int(&id);
    data->ticks = 0;
    send_settings(self, space);
    const bool serving = data->peer == SERVER_PEER;
    if (data->peer &&
        PT(replication.create, space->world, serving ? PT_NET_SERVER : PT_NET_CLIENT, &data->replicas.handle) &&
        serving) {
        PT(replication.set_callback, data->replicas.handle, apply_remote_inputs, self, 0);
    }
}

static void tend_players(gd_instance *self)
{
    net_data *data = self->data;
    gd_variant peers GD_LOCAL = ASK(self, "get_multiplayer", "get_peers");
    GD_EACH (each, data->players) {
        const gd_variant peer = gd_from_int(each->peer), present = gd_ask(&peers, "has", GD_ARGUMENTS(&peer));
        if (each->peer != data->peer && !gd_to_bool(&present)) {
            dismiss(data, each);
            *each = (player){.number = each->number};
        }
        const gd_body *focus = gd_find(each->focus, GD_KIND_BODY);
        const bool focused = focus && focus->space == space_of(self);
        if (each->connected) {
            PT(replication.set_focus, data->replicas.handle, each->number,
               &(pt_focal_body){focused ? focus->handle : 0, -1, 0}, focused);
        }
    }
    if (data->peer != SERVER_PEER && !need_player(data, data->peer)->connected &&
        data->ticks++ % JOIN_EVERY_TICKS == 0) {
        call_peer(self, SERVER_PEER, "_join", NULL, 0);
    }
}

static void send_packets(const gd_instance *self)
{
    const net_data *data = self->data;
    uint8_t bytes[PT_MAX_PACKET_BYTES];
    const int64_t wanted = gd_to_int(&self->values[PACKET_SIZE]);
    const uint32_t capacity = (uint32_t)glm_clamp((float)wanted, PT_MIN_PACKET_BYTES, sizeof bytes);
    GD_EACH (each, data->players) {
        uint32_t size = 0;
        if (each->connected &&
            PT(replication.write_packet, data->replicas.handle, each->number, bytes, capacity, &size) && size) {
            gd_variant packet GD_LOCAL = gd_from_bytes(bytes, size);
            call_peer(self, data->peer == SERVER_PEER ? each->peer : SERVER_PEER, "_receive", &packet, 1);
        }
    }
}

/* A client's own input is applied by ordinary calls, which the plugin records and replays. */
static void drive(gd_instance *self, float step)
{
    net_data *data = self->data;
    gd_space *space = space_of(self);
    follow_role(self, space);
    const bool predicting = data->replicas.handle && data->peer != SERVER_PEER;
    uint32_t steps = 1;
    if (data->replicas.handle) {
        gd_replicas_gather(&data->replicas, space, gd_follow(self, ROOT), gd_to_int(&self->values[MODE]));
        tend_players(self);
    }
    if (predicting) {
        PT(replication.pace, data->replicas.handle, &steps);
    }
    space->busy = true;
    for (uint32_t i = 0; i < steps && space->driver == self; ++i) {
        if (predicting) {
            uint8_t bytes[PT_MAX_INPUT_BYTES];
            PT(replication.set_input, data->replicas.handle, bytes, gd_to_bytes(&data->input, bytes, sizeof bytes));
        }
        emit_input(self, data->peer ? data->peer : SERVER_PEER, &data->input);
        gd_space_step(space, step);
        if (space->driver == self) {
            send_packets(self);
        }
    }
    space->busy = false;
    if (predicting && space->driver == self) {
        gd_replicas_show(&data->replicas, space);
    }
}

static int64_t sender_of(const gd_instance *self)
{
    const gd_variant sender = ASK(self, "get_multiplayer", "get_remote_sender_id");
    return gd_to_int(&sender);
}

static void admit(const net_data *data, player *who, uint32_t number, uint64_t key)
{
    dismiss(data, who);
    who->number = number;
    who->connected = PT(replication.connect, data->replicas.handle, number, key);
}

static gd_variant join(gd_instance *self, const gd_variant *args)
{
    (void)args;
    net_data *data = self->data;
    if (data->peer == SERVER_PEER && sender_of(self) > SERVER_PEER) {
        player *who = need_player(data, sender_of(self));
        if (!who->connected && getentropy(&who->key, sizeof who->key) == 0) {
            admit(data, who, who - data->players.items, who->key);
        }
        call_peer(self, who->peer, "_welcome", (gd_variant[]){gd_from_int(who->number), gd_from_int((int64_t)who->key)},
                  2);
    }
    return GD_NIL;
}

static gd_variant welcome(gd_instance *self, const gd_variant *args)
{
    net_data *data = self->data;
    if (data->peer > SERVER_PEER && sender_of(self) == SERVER_PEER && !need_player(data, data->peer)->connected) {
        admit(data, need_player(data, data->peer), gd_to_int(&args[0]), gd_to_int(&args[1]));
    }
    return GD_NIL;
}

/* A damaged or stale packet is dropped in silence, or any peer could fill the log. */
static gd_variant receive(gd_instance *self, const gd_variant *args)
{
    net_data *data = self->data;
    const bool serving = data->peer == SERVER_PEER;
    const player *who = find_player(data, serving ? sender_of(self) : data->peer);
    if (who && who->connected && (serving || sender_of(self) == SERVER_PEER)) {
        uint8_t bytes[PT_MAX_PACKET_BYTES];
        const uint32_t size = gd_to_bytes(args, bytes, sizeof bytes);
        gd_plugin->replication.read_packet(gd_plugin->context, data->replicas.handle, who->number, bytes, size);
    }
    return GD_NIL;
}

static gd_variant set_input(gd_instance *self, const gd_variant *args)
{
    gd_variant input GD_LOCAL = gd_construct(GD_TYPE(PACKED_BYTE_ARRAY), args);
    if (gd_size(&input) > PT_MAX_INPUT_BYTES) {
        gd_error("set_input: an input has at most %u bytes, not %u", PT_MAX_INPUT_BYTES, gd_size(&input));
    } else {
        gd_assign(&((net_data *)self->data)->input, &input);
    }
    return GD_NIL;
}

static gd_variant set_focus(gd_instance *self, const gd_variant *args)
{
    const gd_body *body = gd_body_of_node(gd_to_object(&args[1]));
    need_player(self->data, gd_to_int(args))->focus = body ? body->header.rid : 0;
    return GD_NIL;
}

static gd_variant set_body_mode(gd_instance *self, const gd_variant *args)
{
    (void)self;
    gd_body *body = gd_body_of_node(gd_to_object(args));
    if (body && gd_check_index(gd_to_int(&args[1]), PT_REPLICATION_NONE + 1, "replication mode")) {
        body->replication_mode = gd_to_int(&args[1]);
        body->has_own_mode = true;
        gd_body_change(body);
    }
    return GD_NIL;
}

static gd_variant get_body_mode(gd_instance *self, const gd_variant *args)
{
    const net_data *data = self->data;
    const gd_body *body = gd_body_of_node(gd_to_object(args));
    pt_replication_info info = {.struct_size = sizeof info, .mode = PT_REPLICATION_NONE};
    if (body && body->net_id && body->space == space_of(self)) {
        PT(replication.body_info, data->replicas.handle, body->handle, &info);
    }
    return gd_from_int(info.mode);
}

static const char *find_problem(gd_instance *self)
{
    const gd_space *space = space_of(self);
    return !gd_server                       ? GD_NEEDS_PINTLE
           : !gd_follow(self, ROOT)         ? "root_path must lead to a node."
           : space && space->driver != self ? "A world can have only one PintleReplicator."
                                            : NULL;
}

static void allow_rpc(const gd_instance *self, const char *method, bool reliable)
{
    gd_variant name GD_LOCAL = gd_from_text(method), options GD_LOCAL = gd_construct(GD_TYPE(DICTIONARY), NULL);
    gd_variant mode_key GD_LOCAL = gd_from_text("rpc_mode"), transfer_key GD_LOCAL = gd_from_text("transfer_mode");
    const gd_variant mode = gd_from_int(GD_RPC_MODE_ANY_PEER);
    const gd_variant transfer = gd_from_int(reliable ? GD_TRANSFER_MODE_RELIABLE : GD_TRANSFER_MODE_UNRELIABLE);
    gd_tell(&options, "set", GD_ARGUMENTS(&mode_key, &mode));
    gd_tell(&options, "set", GD_ARGUMENTS(&transfer_key, &transfer));
    gd_tell_object(self->object, "rpc_config", GD_ARGUMENTS(&name, &options));
}

static void enter(gd_instance *self)
{
    allow_rpc(self, "_join", true);
    allow_rpc(self, "_welcome", true);
    allow_rpc(self, "_receive", false);
    const gd_variant rid = ASK(self, "get_viewport", "find_world_3d", "get_space");
    ((net_data *)self->data)->space = gd_to_rid(&rid);
    gd_space *space = space_of(self);
    if (space && !space->driver) {
        space->driver = self;
        space->drive = drive;
    } else {
        gd_error("%s", find_problem(self));
    }
}

static void notify(gd_instance *self, int32_t what)
{
    if (what == GD_NOTIFICATION_ENTER_TREE && !gd_Engine_is_editor_hint(gd_singleton("Engine"))) {
        enter(self);
    } else if (what == GD_NOTIFICATION_EXIT_TREE && space_of(self) && space_of(self)->driver == self) {
        stop(self);
        space_of(self)->driver = NULL;
    }
}

static void change(gd_instance *self, uint32_t property)
{
    net_data *data = self->data;
    data->replicas.gathered = 0;
    if (property > MODE && data->replicas.handle) {
        send_settings(self, space_of(self));
    }
}

static void finish(gd_instance *self)
{
    net_data *data = self->data;
    gd_release(&data->input);
    free(data->players.items);
}

static void describe(gd_class *class)
{
    gd_add_node_property(class, "root_path", "Node",
                         "The rigid bodies below this node are replicated, with their joints.");
    gd_variant up GD_LOCAL = gd_from_text("..");
    class->properties.items[ROOT].initial = gd_construct(GD_TYPE(NODE_PATH), &up);
    gd_add_property(class, "packet_size", gd_from_int(1200), GD_PROPERTY_HINT_RANGE, "128,65536,1,suffix:B",
                    "The most that one packet holds.");
    gd_add_fields(class, "body", "replication_mode", "");
    gd_add_fields(class, "world", "replication.", "");
}

#define BODY \
    { \
        GD_TYPE(OBJECT), "body", "PhysicsBody3D" \
    }
#define INPUT GD_SLOT(PACKED_BYTE_ARRAY, "input")
static const gd_method methods[] = {
    {"set_input", set_input, .arguments = {INPUT}, "This machine's input, of up to 64 bytes, from the next step on."},
    {"set_focus", set_focus, .arguments = {GD_SLOT(INT, "peer"), BODY},
     "A peer's own body. It decides what the server sends first, and a client's LOD."},
    {"set_body_mode", set_body_mode, .arguments = {BODY, GD_SLOT(INT, "mode")},
     "Overrides replication_mode for one body."},
    {"get_body_mode", get_body_mode, GD_RETURNS(INT), {BODY}, "The mode in force for a body, after LOD."},
    {"input_applied", .arguments = {GD_SLOT(INT, "peer"), INPUT},
     "Before each step: on a server for every peer, and on a client for itself. Push that peer's bodies here."},
    {"_join", join, .help = "A client asks to be served."},
    {"_welcome", welcome, .arguments = {GD_SLOT(INT, "player"), GD_SLOT(INT, "key")}, "The server's answer."},
    {"_receive", receive, .arguments = {GD_SLOT(PACKED_BYTE_ARRAY, "packet")}, "Takes a packet."},
    {0},
};

gd_class gd_replicator_class = {
    .name = "PintleReplicator",
    .parent = "Node",
    .help = "Keeps the clients' rigid bodies with the server's, over the MultiplayerAPI.",
    .methods = methods,
    .data_size = sizeof(net_data),
    .describe = describe,
    .finish = finish,
    .notify = notify,
    .changed = change,
    .warning = find_problem,
};
