/* The `Pintle` singleton and PintleSnapshot: what scripts can ask of Pintle beyond PhysicsServer3D. */
#include "nodes/nodes.h"
#include "server/snapshot.h"

static gd_instance *singleton;

/* NULL, and an error, unless the space may be stepped now. */
static gd_space *idle_space(gd_rid rid, const char *call)
{
    gd_space *space = gd_server ? gd_need_space(rid, call) : NULL;
    if (!gd_server || (space && space->busy)) {
        gd_error("%s: %s", call, gd_server ? "not allowed inside a physics callback" : GD_NEEDS_PINTLE);
        return NULL;
    }
    return space;
}

static gd_variant save(gd_instance *self, const gd_variant *args)
{
    gd_space *space = idle_space(gd_to_rid(args), "save");
    return gd_from_bool(space && gd_snapshot_save(self->data, space));
}

static gd_variant restore(gd_instance *self, const gd_variant *args)
{
    (void)args;
    const gd_snapshot *snapshot = self->data;
    if (!snapshot->space) {
        gd_error("restore: nothing has been saved");
        return gd_from_bool(false);
    }
    gd_space *space = idle_space(snapshot->space, "restore");
    if (space && space->driver) {
        gd_error("restore: not allowed in a world that has a PintleReplicator");
        return gd_from_bool(false);
    }
    return gd_from_bool(space && gd_snapshot_restore(snapshot, space));
}

static void finish_snapshot(gd_instance *self)
{
    gd_snapshot_free(self->data);
}

gd_class gd_snapshot_class = {
    .name = "PintleSnapshot",
    .parent = "RefCounted",
    .help = "A space as it was, to go back to.",
    .methods =
        (const gd_method[]){
            {"save", save, GD_RETURNS(BOOL), {GD_SLOT(RID, "space")}, "Replaces what the snapshot holds."},
            {"restore", restore, GD_RETURNS(BOOL),
             .help = "Puts back motion, sleep, contacts and broken joints, and moves the nodes to match."},
            {0},
        },
    .data_size = sizeof(gd_snapshot),
    .finish = finish_snapshot,
};

static gd_variant step(gd_instance *self, const gd_variant *args)
{
    (void)self;
    gd_space *space = idle_space(gd_to_rid(args), "step");
    if (space) {
        gd_space_flush(space);
        gd_space_step(space, gd_to_float(&args[1]));
        gd_space_flush(space);
    }
    return GD_NIL;
}

static gd_variant get_state_hash(gd_instance *self, const gd_variant *args)
{
    (void)self;
    const gd_space *space = gd_need_space(gd_to_rid(args), "get_state_hash");
    uint64_t hash = 0;
    return gd_from_int(space && PT(world.state_hash, space->world, &hash) ? (int64_t)hash : 0);
}

static gd_variant hot_swap(gd_instance *self, const gd_variant *args)
{
    (void)self;
    gd_variant settings GD_LOCAL = gd_from_object(gd_singleton("ProjectSettings"));
    gd_variant global GD_LOCAL = gd_ask(&settings, "globalize_path", GD_ARGUMENTS(args));
    char *path = gd_to_text(&global);
    pt_message message = {"not allowed inside a physics callback"};
    const bool swapped = !gd_any_space_is_busy() && pt_swap(gd_plugin, path, &message) == PT_OK;
    if (!swapped) {
        gd_error("hot_swap: %s", message.text);
    }
    free(path);
    return gd_from_bool(swapped);
}

#define JOINT_METHOD(name, answer) \
    static gd_variant name(gd_instance *self, const gd_variant *args) \
    { \
        (void)self; \
        gd_joint *joint = gd_need_joint(gd_to_rid(args), #name); \
        return answer; \
    }
JOINT_METHOD(joint_get_force, gd_from_vec3(gd_vec3(gd_joint_read(joint).force)))
JOINT_METHOD(joint_get_torque, gd_from_vec3(gd_vec3(gd_joint_read(joint).torque)))
JOINT_METHOD(joint_is_broken, gd_from_bool(joint && joint->broken))
JOINT_METHOD(joint_break, (gd_joint_break(joint), GD_NIL))

static gd_variant joint_set_break_limits(gd_instance *self, const gd_variant *args)
{
    (void)self;
    gd_joint *joint = gd_need_joint(gd_to_rid(args), "joint_set_break_limits");
    const float force = gd_to_float(&args[1]), torque = gd_to_float(&args[2]);
    if (!(force >= 0 && torque >= 0)) {
        gd_error("joint_set_break_limits: force is %g and torque %g; both must be at least 0", force, torque);
    } else if (joint) {
        joint->break_force = isinf(force) ? 0 : force;
        joint->break_torque = isinf(torque) ? 0 : torque;
        gd_joint_change(joint);
    }
    return GD_NIL;
}

#define SPACE GD_SLOT(RID, "space")
#define JOINT GD_SLOT(RID, "joint")
static const gd_method methods[] = {
    {"step", step, .arguments = {SPACE, GD_SLOT(FLOAT, "delta")},
     "Steps a space now, and updates its nodes. PhysicsServer3D.space_set_active stops its automatic steps."},
    {"get_state_hash", get_state_hash, GD_RETURNS(INT), {SPACE}, "Equal for spaces that are in the same state."},
    {"hot_swap",
     hot_swap,
     GD_RETURNS(BOOL),
     {GD_SLOT(STRING, "path")},
     "Goes on with another build of libpintle.so. After a failure the old one runs on."},
    {"joint_get_force",
     joint_get_force,
     GD_RETURNS(VECTOR3),
     {JOINT},
     "The force on a Joint3D's node B, or on its only node, over the last step."},
    {"joint_get_torque", joint_get_torque, GD_RETURNS(VECTOR3), {JOINT}, "The torque on that body, about the joint."},
    {"joint_set_break_limits", joint_set_break_limits,
     .arguments = {JOINT, GD_SLOT(FLOAT, "force"), GD_SLOT(FLOAT, "torque")},
     "The joint breaks when it needs more force or torque. 0: never."},
    {"joint_is_broken", joint_is_broken, GD_RETURNS(BOOL), {JOINT}, "Whether the joint has broken."},
    {"joint_break", joint_break, .arguments = {JOINT}, "Breaks the joint in the next step."},
    {"joint_broke", .arguments = {JOINT}, "A joint of any kind broke."},
    {0},
};

gd_class gd_singleton_class = {
    .name = "PintlePhysics",
    .parent = "Object",
    .help = "The class of the Pintle singleton.",
    .internal = true,
    .methods = methods,
};

static void announce_break(gd_joint *joint)
{
    const gd_variant rid = gd_from_rid(joint->header.rid);
    const gd_variant force = gd_from_vec3(joint->breaking_force), torque = gd_from_vec3(joint->breaking_torque);
    if (joint->node) {
        gd_emit(joint->node, "joint_broke", GD_ARGUMENTS(&force, &torque));
    }
    gd_emit(singleton, "joint_broke", GD_ARGUMENTS(&rid));
}

/* A lambda that belongs to no node stays connected, and the singleton outlives the script language that could free it.
 */
static void drop_lambdas(void)
{
    gd_variant self GD_LOCAL = gd_from_object(singleton->object), name GD_LOCAL = gd_from_text("joint_broke");
    gd_variant connections GD_LOCAL = gd_ask(&self, "get_signal_connection_list", GD_ARGUMENTS(&name));
    while (gd_size(&connections)) {
        gd_variant connection GD_LOCAL = gd_ask(&connections, "pop_back", NULL, 0);
        gd_variant callable GD_LOCAL = gd_entry(&connection, "callable");
        gd_variant owner GD_LOCAL = gd_ask(&callable, "get_object", NULL, 0);
        if (gd_is(gd_to_object(&owner), "Script")) {
            gd_tell(&self, "disconnect", GD_ARGUMENTS(&name, &callable));
        }
    }
}

void gd_open_singleton(void)
{
    gd.register_main_loop_callbacks(gd.library, &(GDExtensionMainLoopCallbacks){.shutdown_func = drop_lambdas});
    singleton = gd_instantiate(&gd_singleton_class);
    gd_Engine_register_singleton(gd_singleton("Engine"), *gd_name_of("Pintle"), singleton->object);
    gd_on_joint_broke = announce_break;
}

void gd_close_singleton(void)
{
    gd_Engine_unregister_singleton(gd_singleton("Engine"), *gd_name_of("Pintle"));
    gd.object_destroy(singleton->object);
}
