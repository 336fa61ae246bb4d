"""Python values to C and back, by the description of the headers."""

import difflib
import functools
from collections.abc import Iterable, Mapping, Sequence
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt

from ._ffi import ffi
from ._headers import RECORDS

Array = npt.NDArray[Any]
#: Numbers, or rows of them.
Vector = Array | Sequence[Any] | float
#: Records for a batch call: a structured array, or a mapping or Record for each.
Rows = Array | Iterable[Any]

#: What a record holds where a zero would be refused.
NEUTRAL = {"rotation": (0, 0, 0, 1), "orientation": (0, 0, 0, 1), "scale": (1, 1, 1)}


class Error(Exception):
    """A refused call. `code` is "argument", "handle", "memory", "limit", "state", "version", "format" or "system"."""

    def __init__(self, message: str, code: str = "argument") -> None:
        super().__init__(message)
        self.code = code


class Record(SimpleNamespace):
    """A copy of a C struct, with the members that its header gives it."""


class Slot(NamedTuple):
    """A member, parameter or result."""

    name: str
    type: str
    pointers: int = 0
    count: int = 0  # type: ignore[assignment]
    offset: int = 0
    words: dict[str, int] | None = None
    set: dict[str, int] | None = None


MEMBERS = {name: {m["name"]: Slot(**m) for m in record["members"]} for name, record in RECORDS.items()}


def no_such(what: str, word: object, known: Iterable[str]) -> str:
    near = difflib.get_close_matches(str(word), list(known), 1)
    return f"{what} {word!r}" + (f"; did you mean {near[0]!r}?" if near else "")


def choose(name: str, word: object, words: Mapping[str, int]) -> int:
    if not isinstance(word, str) or word not in words:
        raise Error(f"{name} is {word!r}; it must be one of {', '.join(words)}")
    return words[word]


def text(value: Any) -> Any:
    if value is None:
        return ffi.NULL
    if not isinstance(value, str) or "\0" in value:
        raise Error(f"{value!r} is not text without NUL characters")
    return ffi.new("char[]", value.encode(errors="surrogateescape"))


def string(pointer: Any) -> str:
    return str(ffi.string(pointer).decode(errors="replace"))


@functools.cache
def dtype(ctype: str) -> np.dtype[Any]:
    """The NumPy type of a number, a handle or a struct without pointers."""
    if ctype not in MEMBERS:
        name = ffi.typeof(ctype).cname
        return np.dtype({"float": "float32", "_Bool": "bool"}.get(name, name.removesuffix("_t")))
    slots = MEMBERS[ctype].values()
    return np.dtype(
        {
            "names": [slot.name for slot in slots],
            "formats": [(dtype(slot.type), (slot.count,) if slot.count else ()) for slot in slots],
            "offsets": [slot.offset for slot in slots],
            "itemsize": ffi.sizeof(ctype),
        }
    )


def table(ctype: str, shape: int | tuple[int, ...], **columns: Any) -> Array:
    """Records from columns, each of which may be one value for all."""
    rows = np.zeros(shape, dtype(ctype))
    for name, column in ({k: v for k, v in NEUTRAL.items() if k in MEMBERS[ctype]} | columns).items():
        if name not in MEMBERS[ctype]:
            raise Error(no_such(f"{ctype} has no member", name, MEMBERS[ctype]))
        try:
            rows[name] = column
        except (TypeError, ValueError) as error:
            raise Error(f"{name}: {error}") from None
    return rows


def numbers(name: str, values: Vector, ctype: str = "float", width: int = 3) -> Array:
    """Rows of `width` numbers."""
    try:
        array = np.asarray(values)
        rows = np.ascontiguousarray(array, dtype(ctype))
    except (TypeError, ValueError, OverflowError) as error:
        raise Error(f"{name}: {error}") from None
    if ctype != "float" and not np.array_equal(array, rows):
        raise Error(f"{name} must be whole numbers that fit {ctype}")
    if rows.size and rows.shape[-1] != width:
        raise Error(f"{name} has shape {rows.shape}; it needs rows of {width} numbers")
    return rows.reshape(-1, width)


def pointer(ctype: str, array: Array) -> Any:
    return ffi.from_buffer(f"{ctype}[]", array)
