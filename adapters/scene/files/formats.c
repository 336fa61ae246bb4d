#include "files/formats.h"

const pt_json_format pt_format_world = {"world", "Settings of the whole world.", .table = "world"};

const pt_json_format pt_format_profile = {"profile", "Joint settings. It changes only the fields that it states.",
                                          .table = "joint_profile"};

static const pt_json_key shape_keys[] = {
    {"points", PT_JSON_VECTORS, .help = "Of a hull, which is the smallest convex shape around them.", .types = "hull"},
    {"vertices", PT_JSON_VECTORS, .help = "Of a mesh.", .types = "mesh"},
    {"triangles", PT_JSON_VECTORS,
     .help = "Of a mesh: three vertex numbers each, from 0, anticlockwise from the front.", .types = "mesh"},
    {"heights", PT_JSON_ROWS, .help = "Of a height field: rows that run along X, one unit apart before scaling.",
     .types = "height_field"},
    {"holes", PT_JSON_ROWS, .help = "The cells that a height field leaves out, each as [column, row].",
     .types = "height_field"},
    {"two_sided", PT_JSON_FLAG, .help = "A mesh or height field also stops what comes from behind.",
     .types = "mesh|height_field"},
    {0},
};
const pt_json_format pt_format_shape = {"shape", "A collision shape.", shape_keys, .table = "shape",
                                        .needs_type = true};

static const pt_json_key actor_keys[] = {
    {"shapes", PT_JSON_LIST, "Its shapes, beside those of the objects below it.", .of = &pt_format_shape},
    {"linear_velocity", PT_JSON_FIELD, .table = "body_state"},
    {"angular_velocity", PT_JSON_FIELD, .table = "body_state"},
    {0},
};
const pt_json_format pt_format_actor = {"actor", "A rigid body.", actor_keys, .table = "body"};

static const pt_json_key joint_keys[] = {
    {"type", PT_JSON_FIELD, .table = "joint", .required = true},
    {"child_actor", PT_JSON_TEXT, "The name of the actor that the joint holds.", .required = true},
    {"parent_actor", PT_JSON_TEXT,
     .help = "The name of the actor that holds it. Default: the nearest other actor at or above the joint, or else the "
             "world."},
    {"child_anchor", PT_JSON_TEXT,
     .help = "The name of the object whose pose is the child's frame. Default: the joint's."},
    {"profile", PT_JSON_OBJECT, "A profile, or the name of one. The type's own keys win over it.",
     .of = &pt_format_profile, .or_text = true},
    {"profiles", PT_JSON_MAP, "This joint's own additions to named profiles.", .of = &pt_format_profile},
    {0},
};
const pt_json_format pt_format_joint = {"joint", "A joint at the object's pose.", joint_keys, "joint", .typed = true};

static const pt_json_key override_keys[] = {
    {"position", PT_JSON_FIELD, "Where it is, in its parent's frame.", .table = "body_state"},
    {"rotation", PT_JSON_FIELD, "How it is turned in its parent's frame: a quaternion, x y z w.",
     .table = "body_state"},
    {"actor", PT_JSON_OBJECT, "Makes it a rigid body.", .of = &pt_format_actor},
    {"shape", PT_JSON_OBJECT, "A shape of the nearest actor at or above it.", .of = &pt_format_shape},
    {"joint", PT_JSON_OBJECT, "A joint at its pose.", .of = &pt_format_joint},
    {"use_profile", PT_JSON_TEXT, .help = "A named profile that starts laid over every joint at or below it."},
    {0},
};
const pt_json_format pt_format_override = {"override", "Changes to one object of an instance.", .keys = override_keys};

static const pt_json_key object_keys[] = {
    {"name", PT_JSON_TEXT, .help = "Unique in its file or prefab."},
    {"children", PT_JSON_LIST, "The objects below it, with poses local to it.", .of = &pt_format_object},
    {"prefab", PT_JSON_TEXT, .help = "Makes it an instance of this prefab. Its other keys change the prefab's root."},
    {"overrides", PT_JSON_MAP, "Changes to the objects of the instance, by path.", .of = &pt_format_override},
    {0},
};
const pt_json_format pt_format_object = {"object", "A named place in the hierarchy.", object_keys,
                                         .base = &pt_format_override};

/* clang-format off */
#define FILE_KEYS \
    {"version", PT_JSON_COUNT, "The format's version.", .maximum = 1}, \
    {"profiles", PT_JSON_MAP, "Named profiles: each a definition, or the path of a profile file.", \
     .of = &pt_format_profile, .or_text = true}, \
    {"prefabs", PT_JSON_MAP, "Named prefabs: each a definition, or the path of a prefab file.", \
     .of = &pt_format_prefab, .or_text = true}, \
    {"objects", PT_JSON_LIST, "The top of the hierarchy.", .of = &pt_format_object}
/* clang-format on */

static const pt_json_key prefab_keys[] = {FILE_KEYS, {0}};
const pt_json_format pt_format_prefab = {"prefab", "An object, with all below it, to make instances of.", prefab_keys,
                                         .base = &pt_format_object};

static const pt_json_key scene_keys[] = {
    FILE_KEYS,
    {"world", PT_JSON_OBJECT, "Settings of the whole world.", .of = &pt_format_world},
    {0},
};
const pt_json_format pt_format_scene = {"scene", "A Pintle scene.", .keys = scene_keys};
