"""The plugin, and the base of every object: calls, handles and lifetimes."""

import functools
import operator
import os
import threading
import weakref
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np

from ._ffi import ffi
from ._headers import ERRORS, FUNCTIONS
from ._values import MEMBERS, NEUTRAL, Array, Error, Record, Rows, Slot, choose, dtype, no_such, string, text

FilePath = str | os.PathLike[str]

FOLDER = Path(__file__).resolve().parent
HOST = ffi.dlopen(str(FOLDER / "libpintle-host.so"))
CODES = {code: word for word, code in ERRORS.items()}
SIGNATURES = {name: (Slot(**f["result"]), [Slot(**p) for p in f["parameters"]]) for name, f in FUNCTIONS.items()}
#: In place of an argument that the call fills in. Those at the end may be left out.
OUT = object()


class Native:
    """Something that C holds. It keeps alive the `_owner` that it belongs to, or else is one itself."""

    _classes: ClassVar[dict[str, type["Native"]]] = {}
    _ctype: ClassVar[str]
    _plugin: "Plugin"
    _handle: Any
    _owner: Any = None
    _calls_running = 0
    _finalizer: weakref.finalize | None = None

    def __init_subclass__(cls, ctype: str | None = None) -> None:
        if ctype:
            cls._ctype = ctype
            Native._classes[ctype] = cls

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Native) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __reduce__(self) -> Any:
        raise TypeError(f"a {type(self).__name__} cannot be copied or pickled; use a snapshot")

    def _identity(self) -> object:
        return self._ctype, id(self._plugin), self._handle

    def _keeper(self) -> Any:
        return self if self._owner is None else self._owner

    def _wrap(self, ctype: str, handle: Any) -> Any:
        made = object.__new__(self._classes[ctype])
        vars(made).update(_plugin=self._plugin, _handle=handle, _owner=self._keeper())
        return made

    def _handle_for(self, user: "Native") -> Any:
        if self._plugin is not user._plugin:
            raise Error(f"the {type(self).__name__} belongs to another Plugin", "handle")
        if self._finalizer and not self._finalizer.alive:
            raise Error(f"the {type(self).__name__} is closed", "handle")
        return self._handle

    def _encode(self, slot: Slot, value: Any) -> Any:
        if isinstance(value, ffi.CData):
            return value
        if slot.type in self._classes or slot.type == "pt_handle":
            wanted = self._classes.get(slot.type, Native)
            if value is None:
                return ffi.NULL if slot.pointers else 0
            if not isinstance(value, wanted):
                raise Error(f"{slot.name} must be a {wanted.__name__}, not a {type(value).__name__}", "handle")
            return value._handle_for(self)
        if slot.words:
            return choose(slot.name, value, slot.words)
        if slot.set:
            words = [value] if isinstance(value, str) else value
            return functools.reduce(operator.or_, (choose(slot.name, word, slot.set) for word in words), 0)
        if slot.pointers and value is None:
            return ffi.NULL
        if slot.count and slot.type not in MEMBERS and len(value := list(value)) != slot.count:
            raise Error(f"{slot.name} has {len(value)} numbers; it needs {slot.count}")
        return value

    def _fill(self, ctype: str, record: Any, values: Any) -> None:
        members = MEMBERS[ctype]
        values = vars(values) if isinstance(values, Record) else values
        if not isinstance(values, Mapping):
            raise Error(f"a {ctype} must be a mapping, not a {type(values).__name__}")
        for name, value in values.items():
            if name not in members or name == "struct_size":
                raise Error(no_such(f"{ctype} has no member", name, members))
            slot = members[name]
            try:
                if slot.type in MEMBERS and not slot.pointers:
                    inner = getattr(record, name)
                    for i, item in enumerate(value if slot.count else [value]):
                        self._start(slot.type, inner[i] if slot.count else inner, item)
                else:
                    setattr(record, name, self._encode(slot, value))
            except (TypeError, OverflowError, IndexError) as error:
                raise Error(f"{name}: {error}") from None

    def _start(self, ctype: str, record: Any, values: Any) -> None:
        for name, slot in MEMBERS[ctype].items():
            if name == "struct_size":
                record.struct_size = ffi.sizeof(ctype)
            elif name in NEUTRAL:
                setattr(record, name, NEUTRAL[name])
            elif slot.type == "pt_pose" and not slot.pointers:
                self._start(slot.type, getattr(record, name), {})
        self._fill(ctype, record, values)

    def _new(self, ctype: str, values: Any) -> Any:
        """The caller keeps alive whatever its members point to."""
        record = ffi.new(f"{ctype}*")
        self._start(ctype, record, values)
        return record

    def _array(self, ctype: str, rows: Rows) -> Array:
        if isinstance(rows, np.ndarray):
            if rows.dtype.names != dtype(ctype).names:
                raise Error(f"an array of {ctype} needs the columns {dtype(ctype).names}")
            return np.ascontiguousarray(rows, dtype(ctype))
        items = list(rows)
        array = np.zeros(len(items), dtype(ctype))
        records = ffi.from_buffer(f"{ctype}[]", array)
        for i, item in enumerate(items):
            if ctype in MEMBERS:
                self._start(ctype, records[i], item)
            else:
                records[i] = self._encode(Slot("each item", ctype), item)
        return array

    def _decode(self, slot: Slot, value: Any) -> Any:
        if slot.type == "char" and slot.pointers < 2:
            return string(value) if value else None
        if slot.count:
            return tuple(self._decode(Slot(slot.name, slot.type), item) for item in value)
        if slot.type in self._classes:
            return self._wrap(slot.type, value) if value else None
        if slot.words:
            return next((word for word, number in slot.words.items() if number == value), value)
        if slot.set:
            return frozenset(word for word, bits in slot.set.items() if value & bits == bits)
        if slot.type in MEMBERS and not slot.pointers:
            members = [m for m in MEMBERS[slot.type].values() if m.name != "struct_size"]
            return Record(**{m.name: self._decode(m, getattr(value, m.name)) for m in members})
        return value

    def _decode_all(self, ctype: str, array: Array) -> list[Any]:
        return [self._decode(Slot("", ctype), item) for item in ffi.from_buffer(f"{ctype}[]", array)]

    def _argument(self, slot: Slot, value: Any) -> Any:
        if slot.pointers and isinstance(value, np.ndarray):
            return ffi.from_buffer(f"{slot.type}[]", value)
        if slot.type == "char" and not isinstance(value, ffi.CData):
            return text(value)
        if slot.type in MEMBERS and value is not None and not isinstance(value, ffi.CData):
            return self._new(slot.type, value)
        return self._encode(slot, value)

    def _call(self, name: str, *arguments: Any) -> Any:
        """Calls "table.function" or a function of the loader or the scene adapter, and gives what it wrote."""
        plugin, keeper = self._plugin, self._keeper()
        with plugin._lock:
            keeper._calls_running += 1
            failures: list[BaseException] = []
            plugin._failures.append(failures)
            try:
                return self._invoke(name, iter(arguments))
            finally:
                keeper._calls_running -= 1
                plugin._failures.pop()
                if failures:
                    raise failures[0]

    def _invoke(self, name: str, given: Iterator[Any]) -> Any:
        result, parameters = SIGNATURES[name]
        values, outputs = [], []
        library = self._plugin._handle_for(self)
        for slot in parameters:
            if slot.type in ("pt_context", "pt_library") and slot.pointers == 1:
                values.append(library.context if slot.type == "pt_context" else library)
            elif (value := next(given, OUT)) is not OUT:
                values.append(self._argument(slot, value))
            else:
                made = self._new(slot.type, {}) if slot.type in MEMBERS else ffi.new(slot.type + "*" * slot.pointers)
                values.append(made)
                outputs.append((slot._replace(pointers=slot.pointers - 1), made))
        returned = operator.attrgetter(name)(library if "." in name else HOST)(*values)
        if result.type != "pt_result":
            return self._decode(result, returned)
        if returned:
            raise Error(self._cause(parameters, values), CODES[returned])
        written = [self._decode(slot, made[0]) for slot, made in outputs if slot.type != "pt_message"]
        return written[0] if len(written) == 1 else tuple(written) or None

    def _cause(self, parameters: Sequence[Slot], values: Sequence[Any]) -> str:
        if parameters[-1].type == "pt_message":
            return string(values[-1].text)
        if parameters[0].type == "pt_scene":
            return string(HOST.pt_scene_errors(values[0]))
        if parameters[-1].type == "pt_ik_job":
            cause = string(HOST.pt_ik_job_errors(values[-1][0]))
            HOST.pt_ik_job_destroy(values[-1][0])
            return cause
        return str(self._call("core.last_error"))

    def _list(self, name: str, *arguments: Any) -> Array:
        """For a call that ends in an array, its capacity and the count."""
        with self._plugin._lock:
            items = np.zeros(self._call(name, *arguments, None, 0), dtype(SIGNATURES[name][1][-3].type))
            self._call(name, *arguments, items, len(items))
        return items

    def _items(self, name: str, *arguments: Any) -> list[Any]:
        return self._decode_all(SIGNATURES[name][1][-3].type, self._list(name, *arguments))


class Resource(Native):
    """Freed by the collector, by `close`, or at the end of a `with` block."""

    def _create(self, plugin: "Plugin | None", create: str, destroy: str, *arguments: Any) -> None:
        self._plugin = plugin or default_plugin()
        #: Keeps alive each `user` pointer that C holds.
        self._callbacks: dict[object, object] = {}
        self._handle = self._plugin._call(create, *arguments)._handle
        # A twin does the destroying, since the finalizer must not keep this object alive.
        twin = self._plugin._wrap(self._ctype, self._handle)
        self._finalizer = weakref.finalize(self, twin._call, destroy, twin)
        self._finalizer.atexit = False

    def close(self) -> None:
        """Frees it now. Any later use is an Error."""
        with self._plugin._lock:
            if self._calls_running:
                raise Error(f"a callback cannot close its own {type(self).__name__}", "state")
            if not self._finalizer:
                raise Error(f"this {type(self).__name__} belongs to another object; close that one", "state")
            self._finalizer()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Plugin(Native, ctype="pt_library"):
    """A loaded plugin. Threads take turns in one; load several to step worlds side by side."""

    def __init__(self, path: FilePath = FOLDER / "libpintle.so", *, threads: int = 0, lanes: int = 0) -> None:
        self._lock = threading.RLock()
        self._tables: dict[str, dict[str, Record]] = {}
        #: For each call under way, what its callbacks have raised.
        self._failures: list[list[BaseException]] = []
        self._handle = ffi.NULL
        self._plugin = self
        self._handle = self._call("pt_load", os.path.abspath(path), {"threads": threads, "lanes": lanes})._handle
        self._finalizer = weakref.finalize(self, HOST.pt_unload, self._handle)
        self._finalizer.atexit = False

    @property
    def info(self) -> Record:
        """Its `version`, `abi_version`, `lanes` and `threads`."""
        return self._call("core.info")

    def swap(self, path: FilePath) -> None:
        """Hot swap: moves every object to the plugin at `path`. After an Error the old one runs on."""
        with self._lock:
            if self._failures:
                raise Error("a callback cannot swap the plugin", "state")
            self._call("pt_swap", os.path.abspath(path))
            self._tables.clear()

    def fields(self, table: str) -> Mapping[str, Record]:
        """The type, unit, range, default and help of each setting in a field table, such as "body"."""
        if table not in self._tables:
            rows = (self._call("fields.describe", table, i) for i in range(self._call("fields.count", table)))
            self._tables[table] = {row.name: row for row in rows}
        return self._tables[table]

    def _run_callback(self, function: Callable[..., object], *arguments: object) -> None:
        """An exception cannot pass through C, so it waits for the end of the call."""
        try:
            function(*arguments)
        except BaseException as failure:
            self._failures[-1].append(failure)


@functools.cache
def default_plugin() -> Plugin:
    """The package's own plugin, which objects use unless they are given another."""
    return Plugin()
