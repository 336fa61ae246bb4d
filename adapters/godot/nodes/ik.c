/* PintleFullBodyIK3D, and the effectors and bone settings that are its children. It uses no physics server. */
#include "nodes/nodes.h"

/* Each of the three classes names a bone in its first property. */
enum { BONE_NAME, TARGET, USE_ROTATION };

typedef struct ik_data {
    pt_rig rig;
    bool current;
    uint64_t skeleton_id;
    int64_t skeleton_version;
    PT_LIST(gd_instance *) effectors;
    PT_LIST(pt_ik_target) targets;
    PT_LIST(pt_bone_pose) input, output;
} ik_data;

static gd_instance *solver_of(gd_instance *self)
{
    return self->class == &gd_ik_class ? self : gd_instance_of(gd_Node_get_parent(self->object), &gd_ik_class);
}

static gd_object *skeleton_of(gd_instance *self)
{
    const gd_instance *solver = solver_of(self);
    return solver ? gd_SkeletonModifier3D_get_skeleton(solver->object) : NULL;
}

/* Negative if there is none. */
static int64_t bone_of(gd_instance *self)
{
    gd_string name;
    gd_unwrap(GD_TYPE(STRING), &self->values[BONE_NAME], &name);
    const int64_t bone = skeleton_of(self) ? gd_Skeleton3D_find_bone(skeleton_of(self), name) : -1;
    gd_destroy(GD_TYPE(STRING), &name);
    return bone;
}

static const char *find_problem(gd_instance *self)
{
    const bool needs_bone = self->class != &gd_ik_class || gd.variant_booleanize(&self->values[BONE_NAME]);
    return !solver_of(self)                                       ? "This node must be a child of a PintleFullBodyIK3D."
           : skeleton_of(self) && needs_bone && bone_of(self) < 0 ? "The skeleton has no bone of that name."
                                                                  : NULL;
}

static pt_bone_pose bone_pose(vec3s position, versors rotation, vec3s scale)
{
    pt_bone_pose pose;
    GD_STORE(pose.position, position);
    GD_STORE(pose.rotation, rotation);
    GD_STORE(pose.scale, scale);
    return pose;
}

static bool create_rig(ik_data *data, gd_object *skeleton, int64_t root)
{
    const uint32_t count = gd_Skeleton3D_get_bone_count(skeleton);
    uint32_t *parents = gd_allocate(count, sizeof *parents);
    GD_RESERVE(data->input, count);
    GD_RESERVE(data->output, count);
    data->input.count = count;
    for (uint32_t bone = 0; bone < count; ++bone) {
        const gd_transform rest = gd_Skeleton3D_get_bone_rest(skeleton, bone);
        vec3s scale;
        const pt_pose pose = gd_pose_of(&rest, &scale);
        data->input.items[bone] = bone_pose(rest.origin, gd_quat(pose.rotation), scale);
        parents[bone] = gd_Skeleton3D_get_bone_parent(skeleton, bone);
    }
    const bool created =
        PT(ik.create, &(pt_skeleton){sizeof(pt_skeleton), count, parents, data->input.items, 1}, root, &data->rig);
    free(parents);
    return created;
}

static void send_fields(const ik_data *data, const gd_instance *node, const char *table, uint32_t part, uint32_t index)
{
    pt_setting settings[GD_MAX_FIELDS];
    const uint32_t count = gd_stated_settings(node, table, settings);
    PT(ik.set, data->rig, part, index, settings, count);
}

/* NULL for a child of another class, or one that names no bone. */
static gd_instance *child_at(const gd_instance *self, int64_t index, const gd_class *class)
{
    gd_instance *child = gd_instance_of(gd_Node_get_child(self->object, index, false), class);
    return child && bone_of(child) >= 0 ? child : NULL;
}

static void drop_rig(ik_data *data)
{
    if (data->rig) {
        PT(ik.destroy, data->rig);
    }
    data->rig = 0;
    data->effectors.count = 0;
}

static int64_t choose_root(gd_instance *self, gd_object *skeleton, int64_t bone)
{
    while (gd_Skeleton3D_get_bone_parent(skeleton, bone) >= 0) {
        bone = gd_Skeleton3D_get_bone_parent(skeleton, bone);
    }
    return bone_of(self) >= 0 ? bone_of(self) : bone;
}

static void build(gd_instance *self, gd_object *skeleton)
{
    ik_data *data = self->data;
    drop_rig(data);
    const int64_t children = gd_Node_get_child_count(self->object, false);
    PT_LIST(uint32_t) bones = {0};
    for (int64_t i = 0; i < children; ++i) {
        gd_instance *effector = child_at(self, i, &gd_ik_effector_class);
        if (effector) {
            GD_APPEND(data->effectors, effector);
            GD_APPEND(bones, (uint32_t)bone_of(effector));
        }
    }
    const bool built = bones.count && create_rig(data, skeleton, choose_root(self, skeleton, *bones.items)) &&
                       PT(ik.set_effectors, data->rig, bones.items, bones.count);
    free(bones.items);
    if (!built) {
        drop_rig(data);
        return;
    }
    GD_RESERVE(data->targets, data->effectors.count);
    send_fields(data, self, "ik_solver", PT_IK_SOLVER, 0);
    for (uint32_t i = 0; i < data->effectors.count; ++i) {
        send_fields(data, data->effectors.items[i], "ik_effector", PT_IK_EFFECTOR, i);
    }
    for (int64_t i = 0; i < children; ++i) {
        gd_instance *bone = child_at(self, i, &gd_ik_bone_class);
        if (bone) {
            send_fields(data, bone, "ik_bone", PT_IK_BONE, bone_of(bone));
        }
    }
}

static pt_ik_target target_of(const gd_instance *effector, const gd_transform *to_model)
{
    gd_object *node = gd_follow(effector, TARGET);
    const gd_transform world = gd_Node3D_get_global_transform(gd_is(node, "Node3D") ? node : effector->object);
    const gd_transform model = gd_compose(to_model, &world);
    pt_ik_target target = {.position_weight = 1, .rotation_weight = gd_to_bool(&effector->values[USE_ROTATION])};
    GD_STORE(target.position, model.origin);
    GD_STORE(target.rotation, gd_quat(gd_pose_of(&model, NULL).rotation));
    return target;
}

static void solve(ik_data *data, gd_object *skeleton)
{
    const gd_transform placed = gd_Node3D_get_global_transform(skeleton), to_model = gd_inverse(&placed);
    for (uint32_t i = 0; i < data->effectors.count; ++i) {
        data->targets.items[i] = target_of(data->effectors.items[i], &to_model);
    }
    for (uint32_t bone = 0; bone < data->input.count; ++bone) {
        data->input.items[bone] = bone_pose(gd_Skeleton3D_get_bone_pose_position(skeleton, bone),
                                            gd_Skeleton3D_get_bone_pose_rotation(skeleton, bone),
                                            gd_Skeleton3D_get_bone_pose_scale(skeleton, bone));
    }
    if (!PT(ik.solve, data->rig, data->input.items, data->targets.items, data->output.items, NULL)) {
        return;
    }
    for (uint32_t bone = 0; bone < data->input.count; ++bone) {
        gd_Skeleton3D_set_bone_pose_position(skeleton, bone, gd_vec3(data->output.items[bone].position));
        gd_Skeleton3D_set_bone_pose_rotation(skeleton, bone, gd_quat(data->output.items[bone].rotation));
    }
}

static void modify(void *instance, const void *const *args, void *result)
{
    (void)args;
    (void)result;
    gd_instance *self = instance;
    ik_data *data = self->data;
    gd_object *skeleton = skeleton_of(self);
    if (!skeleton) {
        return;
    }
    const uint64_t id = gd.object_get_instance_id(skeleton);
    const int64_t version = gd_Skeleton3D_get_version(skeleton);
    if (!data->current || id != data->skeleton_id || version != data->skeleton_version) {
        data->current = true;
        data->skeleton_id = id;
        data->skeleton_version = version;
        build(self, skeleton);
    }
    if (data->rig) {
        solve(data, skeleton);
    }
}

static void change(gd_instance *self, uint32_t property)
{
    (void)property;
    const gd_instance *solver = solver_of(self);
    if (solver) {
        ((ik_data *)solver->data)->current = false;
    }
}

static void notify(gd_instance *self, int32_t what)
{
    if (what == GD_NOTIFICATION_CHILD_ORDER_CHANGED) {
        change(self, 0);
    }
}

static void finish(gd_instance *self)
{
    ik_data *data = self->data;
    drop_rig(data);
    free(data->effectors.items);
    free(data->targets.items);
    free(data->input.items);
    free(data->output.items);
}

static void suggest_bones(gd_instance *self, const gd_property *property, GDExtensionPropertyInfo *info)
{
    if (property == &self->class->properties.items[BONE_NAME] && skeleton_of(self)) {
        gd_name names = gd_Skeleton3D_get_concatenated_bone_names(skeleton_of(self));
        gd_variant list GD_LOCAL = gd_take(GD_TYPE(STRING_NAME), &names);
        char *text = gd_to_text(&list);
        gd_set_hint(info, GD_PROPERTY_HINT_ENUM_SUGGESTION, text);
        free(text);
    }
}

static void describe_solver(gd_class *class)
{
    gd_add_property(class, "root_bone", gd_from_text(""), 0, "",
                    "The topmost bone that is solved, usually the pelvis. Empty: the top of the skeleton.");
    gd_add_fields(class, "ik_solver", "", "|root|");
}

static void describe_effector(gd_class *class)
{
    gd_add_property(class, "bone_name", gd_from_text(""), 0, "", "The bone that is pulled: the root or one below it.");
    gd_add_node_property(class, "target", "Node3D", "What the bone is pulled to. Empty: this node.");
    gd_add_property(class, "use_rotation", gd_from_bool(false), 0, "", "The bone also takes the target's rotation.");
    gd_add_fields(class, "ik_effector", "", "|bone|position|rotation|has_position|has_rotation|");
}

static void describe_bone(gd_class *class)
{
    gd_add_property(class, "bone_name", gd_from_text(""), 0, "", "The bone that these settings are for.");
    gd_add_fields(class, "ik_bone", "", "");
}

#define IK_HOOKS .changed = change, .present = suggest_bones, .warning = find_problem

gd_class gd_ik_class = {
    .name = "PintleFullBodyIK3D",
    .parent = "SkeletonModifier3D",
    .help = "Poses the whole skeleton to reach its PintleIKEffector3D children. It works with any physics engine.",
    .virtuals = (const gd_virtual[]){{"_process_modification_with_delta", 0, modify}, {0}},
    .data_size = sizeof(ik_data),
    .describe = describe_solver,
    .finish = finish,
    .notify = notify,
    IK_HOOKS,
};

gd_class gd_ik_effector_class = {
    .name = "PintleIKEffector3D",
    .parent = "Node3D",
    .help = "Pulls one bone to a target, as a child of a PintleFullBodyIK3D.",
    .describe = describe_effector,
    IK_HOOKS,
};

gd_class gd_ik_bone_class = {
    .name = "PintleIKBone",
    .parent = "Node",
    .help = "One bone's stiffness, limits and preferred bend, as a child of a PintleFullBodyIK3D.",
    .describe = describe_bone,
    IK_HOOKS,
};
