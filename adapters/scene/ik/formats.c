#include "ik/job.h"

static const pt_json_key skeleton_bone_keys[] = {
    {"name", PT_JSON_TEXT, "Unique in the skeleton.", .required = true},
    {"parent", PT_JSON_TEXT, "The name of the bone above it, which may come later. Default: none.", .or_null = true},
    {"position", PT_JSON_FIELD, "Its reference position, in its parent's frame.", .table = "ik_effector"},
    {"rotation", PT_JSON_FIELD, "Its reference rotation in its parent's frame: a quaternion, x y z w.",
     .table = "ik_effector"},
    {"scale", PT_JSON_VECTOR, .help = "Along its own axes. Default: [1, 1, 1]."},
    {0},
};
const pt_json_format pt_format_ik_skeleton_bone = {"bone", "A bone of the skeleton.", .keys = skeleton_bone_keys};

static const pt_json_key solver_keys[] = {
    {"root", PT_JSON_TEXT, "The name of the topmost bone that is solved, usually the pelvis.", .required = true},
    {"excluded_bones", PT_JSON_TEXTS, .help = "The names of bones that never bend."},
    {0},
};
const pt_json_format pt_format_ik_solver = {"solver", "Settings of the whole solve.", solver_keys,
                                            .table = "ik_solver"};

static const pt_json_key bone_keys[] = {
    {"bone", PT_JSON_TEXT, "The name of the bone.", .required = true},
    {"preferred_angles", PT_JSON_VECTOR, .help = "In radians, instead of preferred_angles_deg."},
    {0},
};
const pt_json_format pt_format_ik_bone = {"bone_setting", "How one bone may move.", bone_keys, .table = "ik_bone"};

static const pt_json_key effector_keys[] = {
    {"bone", PT_JSON_TEXT, "The name of the bone that is pulled: the root or one below it.", .required = true},
    {0},
};
const pt_json_format pt_format_ik_effector = {"effector", "A bone that is pulled to a target.", effector_keys,
                                              .table = "ik_effector"};

static const pt_json_key target_keys[] = {
    {"position", PT_JSON_FIELD, "In model space. Default: the effector's, or else the input pose's.",
     .table = "ik_effector"},
    {"rotation", PT_JSON_FIELD, "In model space. Default: the effector's, or else the input pose's.",
     .table = "ik_effector"},
    {0},
};
const pt_json_format pt_format_ik_target = {"target", "Where one effector is pulled.", .keys = target_keys};

static const pt_json_key frame_keys[] = {
    {"targets", PT_JSON_LIST, "One for each effector. Default: the effectors' own.", .of = &pt_format_ik_target},
    {"rotations", PT_JSON_ROWS, .help = "The input pose: a local quaternion for each bone. Default: the reference."},
    {0},
};
const pt_json_format pt_format_ik_frame = {"frame", "One solve.", .keys = frame_keys};

static const pt_json_key job_keys[] = {
    {"version", PT_JSON_COUNT, "The format's version.", .maximum = 1},
    {"units_per_metre", PT_JSON_FIELD, "The unit of length, which scales the default tolerance.", .table = "world"},
    {"bones", PT_JSON_LIST, "The skeleton in its reference pose.", .of = &pt_format_ik_skeleton_bone, .required = true},
    {"solver", PT_JSON_OBJECT, "Settings of the whole solve.", .of = &pt_format_ik_solver, .required = true},
    {"bone_settings", PT_JSON_LIST, "For the bones that differ from the defaults.", .of = &pt_format_ik_bone},
    {"effectors", PT_JSON_LIST, "The bones that are pulled.", .of = &pt_format_ik_effector},
    {"frames", PT_JSON_LIST, "Independent solves. Default: one, with the effectors' own targets.",
     .of = &pt_format_ik_frame},
    {0},
};
const pt_json_format pt_format_ik_job = {"ik_job", "A Pintle IK job.", .keys = job_keys};
