"""Scenes: named objects over one world, with files, prefabs and messages."""

import json
import os
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np

from ._ffi import ffi
from ._fields import Values, build
from ._native import FilePath, Native, Plugin, Resource
from ._values import Array, Error, Record, Slot, Vector, dtype, text
from .bodies import Body
from .joints import Joint, new_profile
from .replication import Replicator
from .world import World, with_source, world_settings

Listener = Callable[[Record], object]


def to_json(value: Values) -> str:
    return json.dumps(value, default=lambda array: array.tolist())


def read_message(scene: "Scene", message: Any) -> Record:
    record = scene._decode(Slot("message", "pt_scene_message"), message)
    record.event = None if record.type == "disconnect" else with_source(scene, record.event)
    return record


@ffi.callback("pt_listener*")
def on_message(_scene: Any, message: Any, user: Any) -> None:
    scene, listener = ffi.from_handle(user)
    scene._plugin._run_callback(listener, read_message(scene, message[0]))


@ffi.callback("void(*)(pt_scene*, void*)")
def on_step(_scene: Any, user: Any) -> None:
    scene, before_step = ffi.from_handle(user)
    scene._plugin._run_callback(before_step)


class Node(Native):
    """What a scene, as the root, shares with its objects."""

    def _place(self) -> tuple["Scene", "Object | None"]:
        raise NotImplementedError

    def _ask(self, name: str, *arguments: Any) -> Any:
        return self._call(f"pt_scene_{name}", *self._place(), *arguments)

    def _placement(self, name: str | None, position: Vector, rotation: Vector) -> dict[str, Any]:
        return {"name": text(name), "parent": self._place()[1], "pose": {"position": position, "rotation": rotation}}

    def add_object(
        self, name: str | None = None, position: Vector = (0, 0, 0), rotation: Vector = (0, 0, 0, 1)
    ) -> "Object":
        """An empty child, with a pose local to this one."""
        return self._call("pt_scene_add_object", self._place()[0], self._placement(name, position, rotation))

    def spawn(
        self,
        prefab: str,
        name: str | None = None,
        position: Vector = (0, 0, 0),
        rotation: Vector = (0, 0, 0, 1),
        overrides: Values | None = None,
    ) -> "Object":
        """An instance of a prefab as a child. `overrides` are as in a file."""
        changes = None if overrides is None else to_json(overrides)
        return self._call(
            "pt_scene_spawn", self._place()[0], prefab, self._placement(name, position, rotation), changes
        )

    def use_profile(self, name: str | None) -> None:
        """Lays a named profile over every joint at or below it. None takes it off."""
        self._ask("use_profile", name)

    def listen(self, types: str | Iterable[str], listener: Listener | None) -> None:
        """Replaces its listener, which hears the messages of those types that no object below it listens for."""
        scene, target = self._place()
        user = ffi.new_handle((scene, listener))
        with self._plugin._lock:
            self._ask("listen", types, on_message if listener else None, user)
            scene._callbacks[target._handle if target else 0] = user

    def replicate(self, replicator: Replicator, first_id: int = 1, kind: int = 0) -> int:
        """Adds the joints and moving bodies at or below it, with ids counted depth first. Gives the next free id."""
        (scene, target), next_id = self._place(), ffi.new("uint32_t*", first_id)
        self._call("pt_scene_replicate", scene, replicator, target, kind, next_id)
        return next_id[0]

    def disconnect(self) -> None:
        """Breaks its joint, or else the joints below it and those of its actor."""
        self._ask("disconnect")


class Object(Node, ctype="pt_object"):
    """It lives until `remove`, or as long as its scene."""

    def _place(self) -> tuple["Scene", "Object"]:
        return self._owner, self

    def _identity(self) -> object:
        return id(self._owner), self._handle

    def _handle_for(self, user: Native) -> Any:
        if self._owner is not user and self._owner is not user._owner:
            raise Error("the Object belongs to another Scene", "handle")
        return self._handle

    def _look_up(self, name: str) -> Any:
        self._ask("pose")  # Look-ups give nothing for a removed object, where this says why.
        return self._ask(name)

    @property
    def name(self) -> str:
        return self._look_up("name")

    @property
    def parent(self) -> "Object | None":
        return self._look_up("parent")

    @property
    def body(self) -> Body:
        return self._part("body")

    @property
    def joint(self) -> Joint:
        return self._part("joint")

    def _part(self, name: str) -> Any:
        if part := self._look_up(name):
            return part
        raise AttributeError(f"{self.name!r} has no {name}")

    @property
    def pose(self) -> Record:
        """Its `position` and `rotation` in world space."""
        return self._ask("pose")

    def _pose(self, position: Vector, rotation: Vector | None) -> Values:
        return {"position": position, "rotation": self.pose.rotation if rotation is None else rotation}

    def teleport(self, position: Vector, rotation: Vector | None = None) -> None:
        self._ask("teleport", self._pose(position, rotation))

    def move_to(self, position: Vector, rotation: Vector | None = None) -> None:
        """A kinematic actor gets there over the next frame that has steps."""
        self._ask("move_to", self._pose(position, rotation))

    def _build(self, table: str, *rows: Values) -> Any:
        return build(self._plugin, table, rows, self._owner.world.units_per_metre)

    def add_actor(self, *shapes: Values, **settings: Any) -> Body:
        self._ask("add_actor", self._build("body", settings), self._build("shape", *shapes), len(shapes))
        return self.body

    def add_shape(self, **shape: Any) -> None:
        """To the nearest actor at or above it."""
        self._ask("add_shape", self._build("shape", shape))

    def add_joint(
        self,
        type: str,
        child_actor: "Object",
        parent_actor: "Object | None" = None,
        child_anchor: "Object | None" = None,
        **profile: Any,
    ) -> Joint:
        link = {"type": type, "child_actor": child_actor, "parent_actor": parent_actor, "child_anchor": child_anchor}
        self._ask("add_joint", link, new_profile(self._owner.world, type, profile))
        return self.joint

    def remove(self) -> None:
        """With all that is below it."""
        self._ask("remove")
        self._owner._callbacks.pop(self._handle, None)


class Frame:
    """What `Scene.advance` did."""

    def __init__(self, scene: "Scene", frame: Any) -> None:
        def copy(ctype: str, items: Any) -> Array:
            return np.frombuffer(ffi.buffer(items, frame.moved_count * ffi.sizeof(ctype)), dtype(ctype)).copy()

        self._scene = scene
        self.steps: int = frame.steps
        self.blend: float = frame.blend
        self.messages = [read_message(scene, frame.messages[i]) for i in range(frame.message_count)]
        #: The `position` and `rotation` to draw each of `moved` at.
        self.poses = copy("pt_pose", frame.poses)
        self._moved = copy("pt_object", frame.moved)

    @property
    def moved(self) -> list[Object]:
        return self._scene._decode_all("pt_object", self._moved)


class Scene(Node, Resource, ctype="pt_scene"):
    """`scene["name"]` is an object, and iterating gives them all, depth first. The settings are its world's."""

    def __init__(self, path: FilePath | None = None, *, plugin: Plugin | None = None, **settings: Any) -> None:
        self._create(plugin, "pt_scene_create", "pt_scene_destroy", world_settings(plugin, settings))
        if path is not None:
            self.load(path)
            self.world.set(**{key: value for key, value in settings.items() if key != "units_per_metre"})

    def _place(self) -> tuple["Scene", None]:
        return self, None

    @property
    def world(self) -> World:
        return self._call("pt_scene_world", self)

    def load(self, source: FilePath | Values) -> None:
        """Adds a scene file, or what one would hold."""
        if isinstance(source, str | os.PathLike):
            self._call("pt_scene_load", self, os.fspath(source))
        else:
            content = to_json(source)
            self._call("pt_scene_load_text", self, "scene", content, len(content))

    def load_prefab(self, name: str, path: FilePath) -> None:
        self._call("pt_scene_load_prefab", self, name, os.fspath(path))

    def deserialize(self, content: bytes) -> None:
        """Takes what `world.serialize` gave in a scene that was built by the same files and calls."""
        self._call("pt_scene_deserialize", self, view := ffi.from_buffer(content), len(view))

    def find(self, name: str) -> Object | None:
        return self._call("pt_scene_find", self, name)

    def __getitem__(self, name: str) -> Object:
        if found := self.find(name):
            return found
        raise KeyError(name)

    def __contains__(self, name: str) -> bool:
        return self.find(name) is not None

    def __iter__(self) -> Iterator[Object]:
        objects: list[Object] = []
        while following := self._call("pt_scene_next", self, objects[-1] if objects else None):
            objects.append(following)
        return iter(objects)

    def owner(self, part: Body | Joint) -> Object | None:
        return self._call("pt_scene_owner", self, part)

    def set_clock(self, step: float = 0, max_steps: int = 0, before_step: Callable[[], object] | None = None) -> None:
        """Zeros are 1/60 s and 4 steps a frame. `before_step` is the place for forces."""
        user = ffi.new_handle((self, before_step))
        clock = {"step": step, "max_steps": max_steps, "before_step": on_step if before_step else None, "user": user}
        with self._plugin._lock:
            self._call("pt_scene_set_clock", self, clock)
            self._callbacks["clock"] = user

    def advance(self, seconds: float) -> Frame:
        """Takes a frame's time, runs the steps that are due and calls listeners."""
        return self._run("pt_scene_advance", seconds)

    def step(self) -> list[Record]:
        """Exactly one step. Gives its messages."""
        return self._run("pt_scene_step").messages

    def _run(self, name: str, *arguments: float) -> Frame:
        frame = ffi.new("pt_frame*")
        with self._plugin._lock:
            self._call(name, self, *arguments, frame)
            return Frame(self, frame)
