"""Worlds and their step."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ._ffi import ffi
from ._fields import Values, build, split
from ._native import Native, Plugin, Resource, default_plugin
from ._values import Array, Record, Rows, Vector, dtype
from .bodies import Bodies, Body, Contact, Pair
from .joints import Joint, Joints, ProfileOwner, new_profile
from .queries import Queries


def world_settings(plugin: Plugin | None, values: Values) -> Any:
    return build(plugin or default_plugin(), "world", [values], values.get("units_per_metre", 1))


def with_source(user: Native, event: Record) -> Record:
    """The header has only pt_handle for it."""
    kind = "pt_joint" if event.type == "joint_broke" else "pt_contact"
    event.source = user._wrap(kind, event.source) if event.source else None
    return event


class World(Queries, ProfileOwner, Resource, ctype="pt_world"):
    """Its keyword arguments and properties are the fields of "world"."""

    _table_names = ("world",)

    def __init__(self, *, plugin: Plugin | None = None, **settings: Any) -> None:
        self._create(plugin, "world.create", "world.destroy", world_settings(plugin, settings))

    def step(self, dt: float = 1 / 60) -> None:
        self._call("world.step", self, dt)

    def add_body(self, *shapes: Values, **values: Any) -> Body:
        """Each shape is a mapping of the fields of "shape". The values are a Body's properties, and `user_data`."""
        plugin, unit = self._plugin, self.units_per_metre
        state, settings = split(plugin.fields("body_state"), values)
        arguments = build(plugin, "body", [settings], unit), build(plugin, "body_state", [state], unit)
        return self._call("body.create", self, *arguments, build(plugin, "shape", shapes, unit), len(shapes))

    def add_joint(
        self,
        type: str,
        child: Body,
        parent: Body | None = None,
        *,
        position: Vector = (0, 0, 0),
        rotation: Vector = (0, 0, 0, 1),
        child_anchor: Values | None = None,
        local_frames: bool = False,
        user_data: int = 0,
        **profile: Any,
    ) -> Joint:
        """With no parent it hangs from the world. `profile` is the type's shorthand and the fields of a Joint."""
        settings = {"type": type, "child": child, "parent": parent, "user_data": user_data}
        settings |= {"frame": {"position": position, "rotation": rotation}, "local_frames": local_frames}
        settings |= {"child_anchor": child_anchor or {}, "has_child_anchor": child_anchor is not None}
        return self._call("joint.create", settings, new_profile(self, type, profile))

    @property
    def bodies(self) -> Bodies:
        return Bodies._of(self, self._list("body.list", self))

    @property
    def joints(self) -> Joints:
        return Joints._of(self, self._list("joint.list", self))

    def body(self, handle: int) -> Body | None:
        """For a handle in an array, such as a hit's `body`."""
        return self._wrap("pt_body", int(handle)) if handle else None

    def moved(self) -> tuple[Bodies, Array]:
        """The bodies that the last step moved, and their states."""
        with self._plugin._lock:
            count = self._call("body.moved", self, None, None, 0)
            handles, states = np.empty(count, np.uint64), np.empty(count, dtype("pt_body_state"))
            self._call("body.moved", self, handles, states, count)
        return Bodies._of(self, handles), states

    @property
    def events(self) -> list[Record]:
        """Of the last step."""
        return [with_source(self, event) for event in self._items("world.events", self)]

    @property
    def statistics(self) -> Record:
        return self._call("world.statistics", self)

    @property
    def state_hash(self) -> int:
        return self._call("world.state_hash", self)

    def serialize(self) -> bytes:
        """A portable snapshot, which any platform and any later version reads."""
        with self._plugin._lock:
            content = ffi.new("char[]", self._call("snapshot.serialize", self, None, 0))
            self._call("snapshot.serialize", self, content, len(content))
        return bytes(ffi.buffer(content))

    def deserialize(self, content: bytes) -> None:
        self._call("snapshot.deserialize", self, view := ffi.from_buffer(content), len(view))

    def shift_origin(self, origin: Vector) -> None:
        self._call("world.shift_origin", self, origin)

    def contacts(self, which: str = "all") -> list[Contact]:
        """Or only the "standard" or the "swept" ones."""
        return self._items("contact.list", self, which)

    @property
    def pairs(self) -> list[Pair]:
        return self._items("contact.list_pairs", self)

    def clear_contacts(self) -> None:
        self._call("contact.clear", self)

    def supply_contacts(self, contacts: Rows) -> None:
        """Adds pt_host_contact records to the next step."""
        rows = self._array("pt_host_contact", contacts)
        self._call("contact.supply", self, rows, rows.size)

    @property
    def supplied_impulses(self) -> Array:
        return self._list("contact.supplied_impulses", self)

    def draw(self, subjects: str | Iterable[str] = "all", **drawing: Any) -> Array:
        """Lines, with the columns `from`, `to` and `color`. The rest of the arguments are pt_drawing's."""
        return self._list("debug.draw", self, self._new("pt_drawing", {"subjects": subjects, **drawing}))
