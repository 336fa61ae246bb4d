"""Networked physics. The script moves the packets."""

import contextlib
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from ._ffi import ffi
from ._native import Native
from ._values import Array, Error, Record, Rows, Slot, dtype
from .bodies import Body
from .joints import Joint
from .world import World


@ffi.callback("pt_tick_callback*")
def on_tick(user: Any, tick: Any) -> None:
    replicator, function = ffi.from_handle(user)
    record = replicator._decode(Slot("tick", "pt_tick"), tick[0])
    record.inputs = [replicator._decode(Slot("input", "pt_input"), tick.inputs[i]) for i in range(tick.input_count)]
    for each in record.inputs:
        each.bytes = bytes(each.bytes[: each.size])
    replicator._plugin._run_callback(function, record)


class Replicator(Native, ctype="pt_replicator"):
    """Makes a world a "server" or a "client", until `destroy` or for as long as that world lives."""

    def __init__(self, world: World, role: str) -> None:
        self._plugin, self._owner = world._plugin, world._keeper()
        self._handle = self._call("replication.create", world, role)._handle

    def _ask(self, name: str, *arguments: Any) -> Any:
        return self._call(f"replication.{name}", self, *arguments)

    def _body_or_joint(self, handle: int) -> Any:
        """The header has only pt_handle for either."""
        for ctype in ("pt_body", "pt_joint"):
            with contextlib.suppress(Error):
                if (part := self._wrap(ctype, handle)).info:
                    return part
        return None

    def on_tick(self, function: Callable[[Record], object] | None, *, local: bool = False) -> None:
        """Runs before every step, replayed ones too, with the `tick`, `dt`, `replayed` and `inputs`."""
        user = ffi.new_handle((self, function))
        with self._plugin._lock:
            self._ask("set_callback", on_tick if function else None, user, ["local"] * local)
            self._owner._callbacks["tick"] = user

    def add(self, part: Body | Joint, id: int, kind: int = 0) -> None:
        self._ask("add", {"object": part, "id": id, "kind": kind}, 1)

    def find(self, id: int) -> Body | Joint | None:
        return self._body_or_joint(self._ask("find", id))

    def connect(self, player: int, key: int) -> None:
        self._ask("connect", player, key)

    def disconnect(self, player: int) -> None:
        self._ask("disconnect", player)

    def set_focus(self, player: int, bodies: Iterable[Body], radius: float = -1) -> None:
        focal = self._array("pt_focal_body", ({"body": body, "radius": radius} for body in bodies))
        self._ask("set_focus", player, focal, len(focal))

    def write_packet(self, player: int, budget: int = 1200) -> bytes | None:
        """None if no packet is due."""
        packet = ffi.new("char[]", min(budget, 1 << 20))
        return bytes(ffi.buffer(packet)[: self._ask("write_packet", player, packet, len(packet))]) or None

    def read_packet(self, player: int, packet: bytes) -> None:
        self._ask("read_packet", player, view := ffi.from_buffer(packet), len(view))

    def set_input(self, data: bytes) -> None:
        self._ask("set_input", view := ffi.from_buffer(data), len(view))

    def pace(self) -> int:
        """How many steps a client should take in this tick of real time."""
        return self._ask("pace")

    def submit_states(self, states: Rows) -> None:
        rows = self._array("pt_net_state", states)
        self._ask("submit_states", rows, rows.size)

    def reconcile(self) -> None:
        self._ask("reconcile")

    def take_events(self) -> list[Record]:
        """Each has a `type`, `tick` and `pose`, and the `object`, `id` and `kind`."""
        events, rows = [], np.zeros(64, dtype("pt_net_event"))
        while count := self._ask("take_events", rows, len(rows)):
            events += self._decode_all("pt_net_event", rows[:count])
        for event in events:
            vars(event).update(vars(event.object), object=self._body_or_joint(event.object.object))
        return events

    def render_poses(self, bodies: Iterable[Body]) -> Array:
        handles = self._array("pt_body", getattr(bodies, "handles", bodies))
        poses = np.zeros(handles.size, dtype("pt_pose"))
        self._ask("render_poses", handles, handles.size, poses)
        return poses

    def body_info(self, body: Body) -> Record:
        return self._ask("body_info", body)

    def status(self, player: int = 0) -> Record:
        return self._ask("status", player)

    def destroy(self) -> None:
        self._ask("destroy")
