/* PintleJoint3D and PintleJointProfile. */
#include "nodes/nodes.h"

enum { PARENT, CHILD, ANCHOR, PROFILE, TYPE };

static const char *const shorthand_tables[] = {
    [PT_JOINT_FIXED] = "joint.fixed",       [PT_JOINT_POINT] = "joint.point",
    [PT_JOINT_HINGE] = "joint.hinge",       [PT_JOINT_SLIDER] = "joint.slider",
    [PT_JOINT_CONE] = "joint.cone",         [PT_JOINT_SWING_TWIST] = "joint.swing_twist",
    [PT_JOINT_DISTANCE] = "joint.distance", [PT_JOINT_GENERIC] = "joint.generic",
};

typedef struct profile_data {
    gd_rids users; /* The joints that have read it since it last changed. */
    uint64_t edition;
} profile_data;

typedef struct joint_data {
    gd_rid rid;
    uint64_t edition_read; /* Of the profile, plus 1; or 0. */
} joint_data;

static void describe_profile(gd_class *class)
{
    gd_add_fields(class, "joint_profile", "", "");
}

static void change_profile(gd_instance *self, uint32_t property)
{
    (void)property;
    profile_data *data = self->data;
    GD_EACH (rid, data->users) {
        gd_joint *joint = gd_find(*rid, GD_KIND_JOINT);
        if (joint) {
            gd_joint_change(joint);
        }
    }
    data->users.count = 0;
    ++data->edition;
    gd_Resource_emit_changed(self->object);
}

static void finish_profile(gd_instance *self)
{
    free(((profile_data *)self->data)->users.items);
}

gd_class gd_joint_profile_class = {
    .name = "PintleJointProfile",
    .parent = "Resource",
    .help = "Limits, drives and breaking for any number of PintleJoint3D nodes. A property that is left at its default "
            "leaves the joint as its type has it.",
    .data_size = sizeof(profile_data),
    .describe = describe_profile,
    .finish = finish_profile,
    .changed = change_profile,
};

static gd_joint *joint_of(const gd_instance *self)
{
    return gd_find(((const joint_data *)self->data)->rid, GD_KIND_JOINT);
}

static const char *shorthand_table(const gd_instance *self)
{
    return shorthand_tables[gd_to_int(&self->values[TYPE])];
}

static bool is_set(const gd_instance *self, uint32_t property)
{
    return gd.variant_booleanize(&self->values[property]);
}

static gd_object *body_above(gd_object *node, const gd_object *skipped)
{
    do {
        node = gd_Node_get_parent(node);
    } while (node && (node == skipped || !gd_is(node, "PhysicsBody3D")));
    return node;
}

static const char *link_problem(gd_instance *self)
{
    gd_object *parent = gd_follow(self, PARENT), *child = gd_follow(self, CHILD);
    return !gd_server                                         ? GD_NEEDS_PINTLE
           : !gd_body_of_node(child)                          ? "child_actor must be a PhysicsBody3D."
           : is_set(self, PARENT) && !gd_body_of_node(parent) ? "parent_actor must be empty or a PhysicsBody3D."
           : parent == child                                  ? "parent_actor and child_actor must differ."
           : is_set(self, ANCHOR) && !gd_is(gd_follow(self, ANCHOR), "Node3D")
               ? "child_anchor must be empty or a Node3D."
               : NULL;
}

static void log_problem(const gd_instance *self, const char *problem)
{
    gd_variant node GD_LOCAL = gd_from_object(self->object), path GD_LOCAL = gd_ask(&node, "get_path", NULL, 0);
    char *text = gd_to_text(&path);
    gd_error("%s: %s", text, problem);
    free(text);
}

static gd_transform frame_in(gd_object *body, gd_object *marker)
{
    const gd_transform frame = gd_Node3D_get_global_transform(marker);
    const gd_transform pose = body ? gd_Node3D_get_global_transform(body) : GD_IDENTITY, back = gd_inverse(&pose);
    return gd_compose(&back, &frame);
}

/* At the first step after the node has entered the tree, so that a scene may be added first and placed afterwards. */
static void link_bodies(gd_instance *self)
{
    const char *problem = link_problem(self);
    if (problem) {
        log_problem(self, problem);
        return;
    }
    gd_object *child = gd_follow(self, CHILD), *anchor = gd_follow(self, ANCHOR);
    gd_object *parent = is_set(self, PARENT) ? gd_follow(self, PARENT) : body_above(self->object, child);
    const gd_transform frames[] = {frame_in(parent, self->object), frame_in(child, anchor ? anchor : self->object)};
    gd_object *const ends[] = {parent, child};
    for (int end = 0; end < 2; ++end) {
        /* Godot would teleport a simulated body along with a body above it. */
        if (gd_is(ends[end], "RigidBody3D") && body_above(ends[end], NULL)) {
            gd_Node3D_set_as_top_level(ends[end], true);
            gd_Node3D_force_update_transform(ends[end]);
        }
    }
    gd_joint_connect(joint_of(self), gd_body_of_node(parent), gd_body_of_node(child), frames);
}

static bool lay_profile(gd_instance *self, pt_joint_profile *profile)
{
    const gd_instance *shared = gd_instance_of(gd_to_object(&self->values[PROFILE]), &gd_joint_profile_class);
    if (!shared) {
        return true;
    }
    joint_data *data = self->data;
    profile_data *source = shared->data;
    if (data->edition_read != source->edition + 1) {
        data->edition_read = source->edition + 1;
        GD_APPEND(source->users, data->rid);
    }
    pt_setting settings[GD_MAX_FIELDS];
    bool written = true;
    for (uint32_t i = gd_stated_settings(shared, "joint_profile", settings); written && i-- > 0;) {
        written = PT(fields.write, "joint_profile", profile, &settings[i]);
    }
    return written;
}

static bool describe_part(gd_instance *self, gd_joint_part *part)
{
    const gd_joint *joint = joint_of(self);
    *part = (gd_joint_part){gd_to_int(&self->values[TYPE]), {joint->frames[0], joint->frames[1]}, {0}};
    pt_setting settings[GD_MAX_FIELDS];
    const uint32_t count = gd_stated_settings(self, shorthand_table(self), settings);
    return PT(joint.defaults, joint->bodies[1]->space->world, part->type, &part->profile, sizeof part->profile) &&
           lay_profile(self, &part->profile) && PT(joint.apply_shorthand, part->type, settings, count, &part->profile);
}

static void finish(gd_instance *self)
{
    if (joint_of(self)) {
        gd_joint_free(joint_of(self));
    }
}

static void notify(gd_instance *self, int32_t what)
{
    joint_data *data = self->data;
    if (what == GD_NOTIFICATION_EXIT_TREE) {
        finish(self);
    } else if (what == GD_NOTIFICATION_ENTER_TREE && gd_server) {
        *data = (joint_data){gd_joint_create(), 0};
        gd_joint *joint = joint_of(self);
        joint->node = self;
        joint->link = link_bodies;
        joint->describe = describe_part;
        gd_joint_change(joint);
    } else if (what == GD_NOTIFICATION_ENTER_TREE && !gd_Engine_is_editor_hint(gd_singleton("Engine"))) {
        log_problem(self, GD_NEEDS_PINTLE);
    }
}

static void change(gd_instance *self, uint32_t property)
{
    gd_joint *joint = joint_of(self);
    if (property == PROFILE) {
        ((joint_data *)self->data)->edition_read = 0;
    } else if (property == TYPE) {
        gd_tell_object(self->object, "notify_property_list_changed", NULL, 0);
    }
    if (joint && property <= ANCHOR) {
        gd_joint_clear(joint);
    }
    if (joint) {
        gd_joint_change(joint);
    }
}

static void describe(gd_class *class)
{
    gd_add_node_property(class, "parent_actor", "PhysicsBody3D",
                         "Empty: the nearest body above this node, other than the child, or else the world.");
    gd_add_node_property(class, "child_actor", "PhysicsBody3D", "The body that the joint holds.");
    gd_add_node_property(class, "child_anchor", "Node3D", "Its pose is the child's frame. Empty: this node's.");
    gd_add_property(class, "profile", gd_from_object(NULL), GD_PROPERTY_HINT_RESOURCE_TYPE, gd_joint_profile_class.name,
                    "Further settings. This node's own properties win where they are not at their defaults.");
    gd_add_fields(class, "joint", "", "");
    for (size_t i = 0; i < GD_COUNT_OF(shorthand_tables); ++i) {
        gd_add_fields(class, shorthand_tables[i], "", "");
    }
}

/* A type shows only its own shorthand, and in its own units. */
static void present(gd_instance *self, const gd_property *property, GDExtensionPropertyInfo *info)
{
    pt_field_info field;
    char text[sizeof property->hint_text];
    if (property - self->class->properties.items <= TYPE) {
        return;
    }
    if (gd_find_field(shorthand_table(self), property->field.name, &field)) {
        gd_set_hint(info, gd_field_hint(&field, text, sizeof text), text);
    } else {
        info->usage = GD_PROPERTY_USAGE_NO_EDITOR;
    }
}

#define READER(name, ...) \
    static gd_variant name(gd_instance *self, const gd_variant *args) \
    { \
        (void)args; \
        const pt_joint_state state = gd_joint_read(joint_of(self)); \
        return gd_from_vec3(__VA_ARGS__); \
    }
READER(get_force, gd_vec3(state.force))
READER(get_torque, gd_vec3(state.torque))
READER(get_offset, gd_vec3(state.offset))
READER(get_angles, (vec3s){{state.twist, state.swing2, state.swing1}})

static gd_variant is_broken(gd_instance *self, const gd_variant *args)
{
    (void)args;
    return gd_from_bool(joint_of(self) && joint_of(self)->broken);
}

static gd_variant break_joint(gd_instance *self, const gd_variant *args)
{
    (void)args;
    gd_joint_break(joint_of(self));
    return GD_NIL;
}

static const gd_method methods[] = {
    {"get_force", get_force, GD_RETURNS(VECTOR3), .help = "The force on the child over the last step, in world space."},
    {"get_torque", get_torque, GD_RETURNS(VECTOR3), .help = "The torque on the child about its frame, in world space."},
    {"get_offset", get_offset, GD_RETURNS(VECTOR3), .help = "The origin of the child's frame, in the parent's."},
    {"get_angles", get_angles, GD_RETURNS(VECTOR3), .help = "The twist about X, and the swings about Y and Z."},
    {"is_broken", is_broken, GD_RETURNS(BOOL), .help = "Whether the joint has broken."},
    {"break_joint", break_joint, .help = "Breaks the joint in the next step."},
    {"joint_broke", .arguments = {GD_SLOT(VECTOR3, "force"), GD_SLOT(VECTOR3, "torque")},
     .help = "The joint broke under this load."},
    {0},
};

gd_class gd_joint_node_class = {
    .name = "PintleJoint3D",
    .parent = "Node3D",
    .help = "A joint that reports its load and can break. The node's X is the hinge, slide and twist axis.",
    .methods = methods,
    .data_size = sizeof(joint_data),
    .describe = describe,
    .finish = finish,
    .notify = notify,
    .changed = change,
    .present = present,
    .warning = link_problem,
};
