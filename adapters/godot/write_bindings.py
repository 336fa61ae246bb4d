"""Writes bindings.h and bindings.c from the extension_api.json in a folder: write_bindings.py FOLDER.

Each virtual method becomes a typed prototype, which the adapter defines, and a thunk that unpacks Godot's arguments.
The RID that a method is about arrives as a checked pointer.
"""

import json
import re
import sys
from pathlib import Path
from typing import Any

Json = dict[str, Any]

# Each base class, its table's name, and the start of its functions' names and parameters.
BASES = {
    "PhysicsServer3DExtension": ("server", "gd_", ""),
    "PhysicsDirectBodyState3DExtension": ("body_state", "gd_body_", "gd_body *"),
    "PhysicsDirectSpaceState3DExtension": ("space_state", "gd_space_", "gd_space *"),
}
# Methods of an area that are not the body's of the same name.
AREA_METHODS = re.compile(r"area_(create|.et_param|set_monitorable|.*_callback)")
CALLS = {
    "Object": "notification is_class",
    "Engine": "register_singleton unregister_singleton get_physics_ticks_per_second is_editor_hint",
    "Node": "is_ancestor_of get_path_to "
    "get_parent get_node_or_null get_child get_child_count is_inside_tree update_configuration_warnings",
    "Node3D": "get_global_transform set_as_top_level force_update_transform",
    "CollisionObject3D": "get_rid",
    "Resource": "emit_changed",
    "Skeleton3D": "get_bone_count get_bone_parent get_bone_rest find_bone get_version get_concatenated_bone_names "
    "get_bone_pose_position get_bone_pose_rotation get_bone_pose_scale set_bone_pose_position set_bone_pose_rotation",
    "SkeletonModifier3D": "get_skeleton",
    "PhysicsServer3DManager": "register_server",
    "PhysicsServer3DExtension": "body_test_motion_is_excluding_body body_test_motion_is_excluding_object",
    "PhysicsDirectSpaceState3DExtension": "is_body_excluded_from_query",
}
# Each type's C name, and its encoding in a call.
VALUES = {
    "bool": ("bool", "uint8_t"),
    "int": ("int64_t", "int64_t"),
    "float": ("float", "double"),
    "RID": ("gd_rid", "gd_rid"),
    "Vector3": ("vec3s", "vec3s"),
    "Quaternion": ("versors", "versors"),
    "Basis": ("gd_basis", "gd_basis"),
    "Transform3D": ("gd_transform", "gd_transform"),
    "String": ("gd_string", "gd_string"),
    "StringName": ("gd_name", "gd_name"),
    "NodePath": ("gd_path", "gd_path"),
    "Callable": ("gd_callable", "gd_callable"),
    "Variant": ("gd_variant", "gd_variant"),
    "typedarray::RID": ("gd_array", "gd_array"),
    "PackedVector3Array": ("gd_packed", "gd_packed"),
    "AABB": ("gd_bounds", "gd_bounds"),
}
BY_POINTER = {"Transform3D", "Variant", "Callable"}
# Godot has already built these in the return slot, so the function adds to them.
FILLED = {"typedarray::RID", "PackedVector3Array"}
MEMBERS = {"real_t": "float", "int": "int32_t", "ObjectID": "uint64_t", "Object": "gd_object"}


def c_types(name: str) -> tuple[str, str]:
    if name.endswith("*"):
        pointer = f"{struct_name(name[:-1])} *"
        return pointer, pointer
    return VALUES.get("int" if name.startswith("enum::") else name, ("gd_object *", "gd_object *"))


def struct_name(name: str) -> str:
    if not name.startswith("PhysicsServer3DExtension"):
        return name
    return "gd" + re.sub("([A-Z])", r"_\1", name.removeprefix("PhysicsServer3DExtension")).lower()


def parameter(name: str) -> str:
    return f"const {c_types(name)[0]} *" if name in BY_POINTER else c_types(name)[0]


def native_struct(struct: Json) -> str:
    members = []
    for member in struct["format"].split(";"):
        kind, name = member.split(" ", 1)
        members.append(f"{MEMBERS.get(kind) or VALUES.get(kind, (struct_name(kind),))[0]} {name};")
    return f"typedef struct {{ {' '.join(members)} }} {struct_name(struct['name'])};"


def virtual(table: str, prefix: str, owner: str, method: Json) -> tuple[str, str]:
    """The prototype and the thunk."""
    name = method["name"][1:]
    arguments = method.get("arguments", [])
    result = method.get("return_value", {}).get("type")
    function = prefix + (name if AREA_METHODS.fullmatch(name) else re.sub("^area_", "body_", name))
    parameters = [parameter(argument["type"]) for argument in arguments]
    values = [
        f"args[{i}]" if argument["type"] in BY_POINTER else f"*({c_types(argument['type'])[1]} const *)args[{i}]"
        for i, argument in enumerate(arguments)
    ]
    subject = ""
    if owner:
        subject = f"{owner}subject = ((gd_instance *)self)->data;"
        parameters, values = [owner, *parameters], ["subject", *values]
    elif arguments and (kind := arguments[0]["name"]) in ("shape", "space", "area", "body", "joint"):
        parameters[0] = f"gd_{'body' if kind == 'area' else kind} *"
        subject = f'{parameters[0]}subject = gd_need_{kind}({values[0]}, "{name}");'
        if name == "body_get_direct_state":
            # Nodes ask about platforms that may be gone, and expect null rather than an error.
            subject = f"gd_body *subject = gd_find({values[0]}, GD_KIND_BODY);"
        values[0] = "subject"
    returned, store, clear = "void", "", ""
    if result in FILLED:
        parameters, values = [*parameters, f"{c_types(result)[0]} *"], [*values, "result"]
    elif result:
        returned, encoded = c_types(result)
        store, clear = f"*({encoded} *)result = ", f"memset(result, 0, sizeof({encoded}));"
    prototype = f"{returned} {function}({', '.join(parameters) or 'void'});"
    body = f"{store}{function}({', '.join(values)});"
    if name.startswith("soft_body_") and name not in ("soft_body_create", "soft_body_set_space"):
        prototype, body = "", clear
    elif subject:
        body = f"{subject} if (subject) {{ {body} }} else {{ {clear} }}"
    signature = f"static void {table}_{name}(void *self, const void *const *args, void *result)"
    return prototype, f"{signature} {{ (void)self, (void)args, (void)result; {body} }}"


def call(class_name: str, method: Json, index: int) -> tuple[str, str]:
    """The prototype and the body of a function that calls into Godot."""
    types = [argument["type"] for argument in method.get("arguments", [])]
    returned, encoded = c_types(method["return_value"]["type"]) if "return_value" in method else ("void", "char")
    parameters = ", ".join(["gd_object *self", *(f"{parameter(kind)} a{i}" for i, kind in enumerate(types))])
    values = "".join(
        f"a{i}, " if kind in BY_POINTER else f"({c_types(kind)[1]}[]){{a{i}}}, " for i, kind in enumerate(types)
    )
    signature = f"{returned} gd_{class_name}_{method['name']}({parameters})"
    bind = f'gd_bind(&binds[{index}], "{class_name}", "{method["name"]}", {method["hash"]})'
    return (
        f"{signature};",
        f"{signature} {{ {encoded} result; memset(&result, 0, sizeof result); "
        f"gd.object_method_bind_ptrcall({bind}, self, (const void *[]){{{values}NULL}}, &result); "
        f"{'' if returned == 'void' else 'return result;'} }}",
    )


def constants(api: Json, classes: dict[str, Json]) -> list[str]:
    enums = [enum for enum in api["global_enums"] if enum["name"] in ("PropertyHint", "PropertyUsageFlags")]
    enums += [
        enum for name in ("PhysicsServer3D", "MultiplayerAPI", "MultiplayerPeer") for enum in classes[name]["enums"]
    ]
    values = [value for enum in enums for value in enum["values"]]
    values += classes["Node"]["constants"] + classes["Object"]["constants"]
    allocate = next(function for function in api["utility_functions"] if function["name"] == "rid_allocate_id")
    lines = [f"#define GD_{value['name']} {value['value']}" for value in values]
    return [*lines, f"#define GD_RID_ALLOCATE_ID_HASH {allocate['hash']}"]


def main(folder: Path) -> None:
    api = json.loads((folder / "extension_api.json").read_text(encoding="utf-8"))
    if api["header"].get("precision") != "single":
        sys.exit("Pintle's add-on needs a single-precision build of Godot")
    classes = {entry["name"]: entry for entry in api["classes"]}
    header = ["#pragma once", '#include "engine/types.h"', *constants(api, classes)]
    header += [
        native_struct(struct) for struct in api["native_structures"] if struct["name"] != struct_name(struct["name"])
    ]
    source = ['#include "engine/classes.h"', '#include "server/objects.h"']
    for base, (table, prefix, owner) in BASES.items():
        methods = [method for method in classes[base]["methods"] if method["is_virtual"]]
        for method in methods:
            prototype, thunk = virtual(table, prefix, owner, method)
            header += [] if prototype in header else [prototype]
            source.append(thunk)
        rows = "".join(f'{{"{m["name"]}", {m["hash"]}U, {table}{m["name"]}}},\n' for m in methods)
        header.append(f"extern const gd_virtual gd_{table}_virtuals[];")
        source.append(f"const gd_virtual gd_{table}_virtuals[] = {{\n{rows}{{0}}}};")
    wanted = [
        (name, m) for name, names in CALLS.items() for m in classes[name]["methods"] if m["name"] in names.split()
    ]
    source.append(f"static _Atomic(GDExtensionMethodBindPtr) binds[{len(wanted)}];")
    for index, (class_name, method) in enumerate(wanted):
        prototype, body = call(class_name, method, index)
        header.append(prototype)
        source.append(body)
    (folder / "bindings.h").write_text("\n".join(header) + "\n", encoding="utf-8")
    (folder / "bindings.c").write_text("\n".join(source) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
