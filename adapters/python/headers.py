"""Reads the public headers, so that no binding repeats a struct, a call or a constant.

As a program it writes the Python package's generated modules: headers.py FOLDER
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import cffi
import pycparser
from pycparser import c_ast

ROOT = Path(__file__).resolve().parents[2]
INCLUDES = [ROOT / "abi" / "include", ROOT / "adapters" / "scene" / "include"]
HEADERS = sorted(f"pintle/{path.name}" for path in INCLUDES[1].glob("pintle/*.h"))
STANDARD_TYPES = "bool", "size_t", "uint8_t", "uint16_t", "int32_t", "uint32_t", "int64_t", "uint64_t"

# The integers that scripts see as a word, or as a set of words, each with the first constant of its enum.
WORDS = {
    "pt_event.type": "PT_EVENT_CONTACT_BEGIN",
    "pt_event.cause": "PT_BREAK_FORCE",
    "pt_scene_message.type": "PT_MESSAGE_CONTACT_BEGIN",
    "pt_line.subject": "PT_DRAW_SHAPES",
    "pt_link.type": "PT_JOINT_FIXED",
    "pt_joint_settings.type": "PT_JOINT_FIXED",
    "pt_field_info.type": "PT_FIELD_BOOL",
    "joint.defaults.type": "PT_JOINT_FIXED",
    "joint.apply_shorthand.type": "PT_JOINT_FIXED",
    "pt_net_event.type": "PT_NET_APPEARED",
    "pt_replication_info.mode": "PT_REPLICATION_DEFAULT",
    "replication.create.role": "PT_NET_SERVER",
    "contact.list.which": "PT_CONTACTS_ALL",
    **{f"ik.{call}.part": "PT_IK_SOLVER" for call in ("count", "get", "set")},
}
SETS = {
    "pt_event.flags": "PT_EVENT_WHOLE_BODY",
    "pt_push.flags": "PT_PUSH_IMPULSE",
    "pt_query_filter.flags": "PT_QUERY_IGNORE_STATIC",
    "pt_move_result.flags": "PT_MOVE_BLOCKED",
    "pt_drawing.subjects": "PT_DRAW_SHAPES",
    "pt_field_info.flags": "PT_FIELD_DEGREES",
    "pt_net_state.flags": "PT_STATE_SUPPORTED",
    "pt_replication_status.warnings": "PT_WARNING_DELAY_JUMPS",
    "replication.set_callback.flags": "PT_CALLBACK_LOCAL",
    "pt_scene_listen.types": "PT_MESSAGE_CONTACT_BEGIN",
}


def preprocess() -> str:
    with tempfile.TemporaryDirectory() as empty:
        for name in ("stdbool.h", "stddef.h", "stdint.h"):
            Path(empty, name).touch()
        command = ["cpp", "-P", "-nostdinc", *(f"-I{folder}" for folder in (empty, *INCLUDES))]
        source = "".join(f'#include "{header}"\n' for header in HEADERS)
        return subprocess.run(command, input=source, stdout=subprocess.PIPE, text=True, check=True).stdout


class Headers:
    def __init__(self) -> None:
        text = preprocess()
        self.ffi: Any = cffi.FFI()
        self.ffi.cdef(text)
        self.constants = self.ffi.dlopen(None)
        nodes = pycparser.CParser().parse("".join(f"typedef int {name};" for name in STANDARD_TYPES) + text).ext
        enums = [[item.name for item in n.type.values.enumerators] for n in nodes if isinstance(n.type, c_ast.Enum)]
        self.enums = {names[0]: names for names in enums}
        structs = {n.name: n.type.type.decls for n in nodes if getattr(getattr(n.type, "type", None), "decls", None)}
        calls = {n.name: n.type for n in nodes if isinstance(n, c_ast.Decl) and isinstance(n.type, c_ast.FuncDecl)}
        for table in structs.pop("pt_library")[1:]:
            members = structs.pop(f"pt_{table.name}_api")[1:]
            calls |= {f"{table.name}.{member.name}": member.type.type for member in members}
        self.description = {
            "records": {name: self.record(name, members) for name, members in structs.items()},
            "functions": {name: self.function(name, node) for name, node in calls.items()},
            "errors": self.words(self.enums["PT_OK"][1:]),
        }

    def words(self, names: list[str]) -> dict[str, int]:
        shared = os.path.commonprefix(names).rfind("_") + 1 if names[1:] else names[0].index("_", 3) + 1
        return {name[shared:].lower(): getattr(self.constants, name) for name in names}

    def slot(self, owner: str, name: str, node: c_ast.Node) -> dict[str, Any]:
        """A member, parameter or result. Its type keeps the header's name, which tells the handles apart."""
        slot: dict[str, Any] = {"name": name, "pointers": 0, "count": 0}
        while isinstance(node, c_ast.PtrDecl | c_ast.ArrayDecl):
            if isinstance(node, c_ast.PtrDecl):
                slot["pointers"] += 1
            else:
                slot["count"] = int(node.dim.value.rstrip("U"))
            node = node.type
        slot["type"] = getattr(node.type, "names", ["void"])[0] if isinstance(node, c_ast.TypeDecl) else "void"
        for key, enums in (("words", WORDS), ("set", SETS)):
            if f"{owner}.{name}" in enums:
                slot[key] = self.words(self.enums[enums[f"{owner}.{name}"]])
        return slot

    def record(self, name: str, members: list[c_ast.Decl]) -> dict[str, Any]:
        slots = [self.slot(name, m.name, m.type) | {"offset": self.ffi.offsetof(name, m.name)} for m in members]
        named = [slot for slot in slots if slot["name"] != "reserved" and (slot["type"] != "void" or slot["pointers"])]
        return {"size": self.ffi.sizeof(name), "members": named}

    def function(self, name: str, node: c_ast.FuncDecl) -> dict[str, Any]:
        parameters = [self.slot(name, p.name, p.type) for p in node.args.params]
        return {"result": self.slot(name, "result", node.type), "parameters": parameters}


def write_modules(folder: Path) -> None:
    headers = Headers()
    (folder / "_headers.py").write_text("".join(f"{k.upper()} = {v!r}\n" for k, v in headers.description.items()))
    headers.ffi.set_source("pintle._ffi", None)
    headers.ffi.emit_python_code(str(folder / "_ffi.py"))


if __name__ == "__main__":
    write_modules(Path(sys.argv[1]))
