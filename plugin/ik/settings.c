#include "ik/settings.h"

#include "base/math.h"

#define SHARE(member, initial, help) PT_FLOAT(member, "", 0, 1, initial, help)

#define PT_FIELDS_OF pt_ik_solver_settings
static const pt_field solver_fields[] = {
    PT_UINT(root, 0, PT_MAX_BONES - 1, 0, "The topmost bone that is solved, usually the pelvis."),
    PT_UINT(iterations, 0, 1000, 20, "The most passes of a solve. More settle rival effectors and limits better."),
    PT_BOOL(allow_stretch, false, "Lets bones lengthen, up to ten times, for a target that they cannot reach."),
    PT_ENUM(root_behavior, "pre_pull|pin_to_input|free", PT_IK_ROOT_FREE, PT_IK_ROOT_PRE_PULL,
            "Whether the root first moves toward far targets, keeps its input pose, or is a bone like any other."),
    SHARE(pre_pull.position_alpha, 1, "Share of the shift toward targets that are out of reach."),
    SHARE(pre_pull.position_alpha_x, 1, "Share of that shift along model X."),
    SHARE(pre_pull.position_alpha_y, 1, "Share of that shift along model Y."),
    SHARE(pre_pull.position_alpha_z, 1, "Share of that shift along model Z."),
    SHARE(pre_pull.rotation_alpha, 0, "Share of the turn that best carries the effectors to their targets."),
    SHARE(pre_pull.rotation_alpha_x, 1, "Share of that turn about model X."),
    SHARE(pre_pull.rotation_alpha_y, 1, "Share of that turn about model Y."),
    SHARE(pre_pull.rotation_alpha_z, 1, "Share of that turn about model Z."),
    SHARE(global_pull_chain_alpha, 1, "Multiplies every effector's pull_chain_alpha."),
    PT_FLOAT(max_angle, "rad", 0, PT_PI, PT_PI / 6, "The most that a bone turns in one iteration.",
             .flags = PT_FIELD_DEGREES),
    PT_FLOAT(tolerance, "m", 0, PT_MAX_BONE_POSITION, 0.001, "A solve stops once every effector is this near.",
             .length_power = 1),
};
#undef PT_FIELDS_OF

#define AXIS(axis, NAME) \
    PT_ENUM(axis, "free|limited|locked", PT_IK_AXIS_LOCKED, PT_IK_AXIS_FREE, \
            "Local " NAME ": any angle, within limits measured from the reference pose, or the input pose's angle."), \
        PT_FLOAT(min_##axis, "rad", -PT_PI, 0, 0, "The lowest angle about a limited " NAME ".", \
                 .flags = PT_FIELD_DEGREES), \
        PT_FLOAT(max_##axis, "rad", 0, PT_PI, 0, "The highest angle about a limited " NAME ".", \
                 .flags = PT_FIELD_DEGREES)

#define PT_FIELDS_OF pt_ik_bone_settings
static const pt_field bone_fields[] = {
    SHARE(rotation_stiffness, 0, "The higher, the less the bone turns. At 1 it keeps its local input rotation."),
    SHARE(position_stiffness, 0, "The higher, the less its origin moves. At 1 it stays put in model space."),
    AXIS(x, "X"),
    AXIS(y, "Y"),
    AXIS(z, "Z"),
    PT_BOOL(use_preferred_angles, false, "Bends the bone toward preferred_angles when its chain is squashed."),
    PT_VEC3(preferred_angles, "rad", -PT_PI, PT_PI, 0, 0, 0, "Local Euler angles, applied X, then Y, then Z.",
            .flags = PT_FIELD_DEGREES),
    PT_BOOL(excluded, false, "The bone never bends, and its other settings are ignored."),
};
#undef PT_FIELDS_OF

#define PT_FIELDS_OF pt_ik_effector_settings
static const pt_field effector_fields[] = {
    PT_UINT(bone, 0, PT_MAX_BONES - 1, 0, "The bone that is pulled: the root or one below it."),
    PT_VEC3(position, "m", -PT_MAX_BONE_POSITION, PT_MAX_BONE_POSITION, 0, 0, 0, "The target, in model space."),
    PT_QUAT(rotation, "The target's rotation, in model space."),
    PT_BOOL(has_position, false, "Off: the target's position is the input pose's."),
    PT_BOOL(has_rotation, false, "Off: the target's rotation is the input pose's."),
    SHARE(position_alpha, 1, "Blends the target from the bone's input position to the given one."),
    SHARE(rotation_alpha, 1, "Blends the target from the bone's input rotation to the given one."),
    SHARE(strength_alpha, 1, "How hard it pulls against rival effectors. At 0 it only resists them slightly."),
    PT_UINT(chain_depth, 0, PT_MAX_BONES, 0,
            "How many bones above it form its chain. 0: up to the nearest fork, other effector or root."),
    SHARE(pull_chain_alpha, 1, "Share of the turn that aims the whole chain at the target before iterating."),
    SHARE(pin_rotation, 1, "The bone's final rotation: 1 is the target's, 0 its local input rotation."),
};
#undef PT_FIELDS_OF

#define TABLE(part) \
    const pt_field_table pt_ik_##part##_fields = {.name = "ik_" #part, \
                                                  .fields = part##_fields, \
                                                  .count = PT_COUNT_OF(part##_fields), \
                                                  .size = sizeof(pt_ik_##part##_settings), \
                                                  .versioned = true}
TABLE(solver);
TABLE(bone);
TABLE(effector);
