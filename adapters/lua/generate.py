"""Prints the generated half of the Lua module: generate.py SOURCE.lua..."""

import json
import sys
from pathlib import Path
from typing import Any

from headers import HEADERS, Headers


def lua(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ",".join(f"[{lua(key)}]={lua(item)}" for key, item in value.items()) + "}\n"
    if isinstance(value, list):
        return "{" + ",".join(map(lua, value)) + "}"
    return json.dumps(value)


def argument(slot: dict[str, Any], index: int) -> str:
    if slot["type"] == "pt_context":
        return "library->context"
    if slot["pointers"] or slot["count"]:
        return f"pt_lua_pointer(L, {index})"
    return f"lua_tonumber(L, {index})" if slot["type"] in ("float", "double") else f"lua_tointeger(L, {index})"


def thunk(name: str, function: dict[str, Any]) -> str:
    arguments = ", ".join(argument(slot, i) for i, slot in enumerate(function["parameters"], 2))
    library = "const pt_library *library = pt_lua_pointer(L, 1); " if "." in name else ""
    call = f"{'library->' if library else ''}{name}({arguments})"
    if function["result"]["pointers"]:
        call = f"(intptr_t){call}"
    elif function["result"]["type"] == "void":
        call = f"({call}, 0)"
    return (
        f"static int call_{name.replace('.', '_')}(lua_State *L) {{ {library}lua_pushinteger(L, {call}); return 1; }}"
    )


def main() -> None:
    description: dict[str, Any] = Headers().description
    sources = {Path(path).stem: Path(path).read_text() for path in sys.argv[1:]}
    sources["headers"] = f"return {lua(description)}"
    lines = [f'#include "{header}"' for header in ("module.h", *HEADERS)]
    lines += [f'_Static_assert(sizeof({name}) == {r["size"]}, "");' for name, r in description["records"].items()]
    lines += [thunk(name, function) for name, function in description["functions"].items()]
    lines += ["const luaL_Reg pt_lua_calls[] = {"]
    lines += [f'{{"{name}", call_{name.replace(".", "_")}}},' for name in description["functions"]]
    lines += ["{NULL, NULL}};", "const pt_lua_source pt_lua_sources[] = {"]
    lines += [f'{{"{name}", {json.dumps(text)}}},' for name, text in sources.items()]
    print(*lines, "{NULL, NULL}};", sep="\n")


if __name__ == "__main__":
    main()
