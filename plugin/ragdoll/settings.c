#include "ragdoll/settings.h"

#include "base/math.h"

#define LARGEST 1e6

#define PT_FIELDS_OF pt_ragdoll_settings
static const pt_field ragdoll_fields[] = {
    PT_FLOAT(mass, "kg", 0, 1e9, 70, "Shared by volume among the bodies; a bone's own mass replaces its share.",
             .flags = PT_FIELD_ABOVE_MINIMUM),
    PT_FLOAT(radius, "m", 0, LARGEST, 0.11, "Of the root. A bone is thinner the less of the skeleton it carries.",
             .flags = PT_FIELD_ABOVE_MINIMUM, .length_power = 1),
    PT_FLOAT(min_bone_length, "m", 0, PT_HUGE, 0.1, "A bone with no child this far away is part of the body above it.",
             .flags = PT_FIELD_ABOVE_MINIMUM, .length_power = 1),
    PT_FLOAT(friction, "", 0, LARGEST, 0.6, "Of every body."),
    PT_FLOAT(linear_damping, "1/s", 0, LARGEST, 0, "Of every body."),
    PT_FLOAT(angular_damping, "1/s", 0, LARGEST, 0, "Of every body."),
    PT_UINT(collision_layer, 0, UINT32_MAX, 1, "Of every body."),
    PT_UINT(collision_mask, 0, UINT32_MAX, UINT32_MAX, "Of every body."),
    PT_BOOL(self_collision, true, "Its bodies collide, except those that are jointed or touch in the reference pose."),
    PT_FLOAT(drive_frequency, "Hz", 0, 120, 5,
             "How fast a joint at full strength swings all that it carries into place."),
    PT_FLOAT(drive_damping_ratio, "", 0, 100, 1, "At 1 a joint returns without overshooting."),
    PT_BOOL(balance_joint, false, "Adds a joint from the world to the root, whose drives can hold the ragdoll up."),
};
#undef PT_FIELDS_OF

#define PT_FIELDS_OF pt_ragdoll_bone_settings
static const pt_field bone_fields[] = {
    PT_UINT(bone, 0, PT_MAX_BONES - 1, 0, "The bone: the root or one below it."),
    PT_BOOL(has_body, true, "Off: it is part of the body above it, however long it is."),
    PT_FLOAT(radius, "m", 0, LARGEST, 0, "Of its capsule. 0: from the ragdoll's radius.", .length_power = 1),
    PT_FLOAT(mass, "kg", 0, 1e9, 0, "0: its share of the ragdoll's mass."),
    PT_FLOAT(swing_limit, "rad", 0, PT_PI, PT_PI / 2, "How far it may tilt from the reference pose.",
             .flags = PT_FIELD_DEGREES),
    PT_FLOAT(twist_limit, "rad", 0, PT_PI, PT_PI / 4, "How far it may turn about its own length.",
             .flags = PT_FIELD_DEGREES),
    PT_VEC3(hinge_axis, "", -LARGEST, LARGEST, 0, 0, 0, "In the bone's frame. Unless zero, its joint is a hinge."),
    PT_FLOAT(lower_limit, "rad", -PT_PI, 0, 0, "Of a hinge, from the reference pose.", .flags = PT_FIELD_DEGREES),
    PT_FLOAT(upper_limit, "rad", 0, PT_PI, 0.75 * PT_PI, "Of a hinge, from the reference pose.",
             .flags = PT_FIELD_DEGREES),
    PT_FLOAT(strength, "", 0, LARGEST, 1, "Scales the stiffness of its joint's drive."),
};
#undef PT_FIELDS_OF

const pt_field_table pt_ragdoll_fields = {
    "ragdoll", ragdoll_fields, PT_COUNT_OF(ragdoll_fields), sizeof(pt_ragdoll_settings), true, NULL};
const pt_field_table pt_ragdoll_bone_fields = {
    "ragdoll_bone", bone_fields, PT_COUNT_OF(bone_fields), sizeof(pt_ragdoll_bone_settings), true, NULL};
