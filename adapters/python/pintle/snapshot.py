"""Saving a world and going back to it."""

from ._ffi import ffi
from ._native import Resource
from ._values import Record
from .scene import Scene
from .world import World


class Snapshot(Resource, ctype="pt_snapshot"):
    """A world's state, for rollback. A restored world that is given the same calls gives the same bits."""

    def __init__(self, world: World) -> None:
        self._create(world._plugin, "snapshot.create", "snapshot.destroy")
        self.save(world)

    def save(self, world: World) -> None:
        """Replaces what it holds, in the same memory."""
        self._call("snapshot.save", self, world)

    def restore(self, world: World) -> None:
        self._call("snapshot.restore", self, world)

    @property
    def info(self) -> Record:
        """Its `tick`, and its size in `bytes`."""
        return self._call("snapshot.info", self)


class SceneSnapshot(Resource, ctype="pt_scene_snapshot"):
    """A scene's world, objects and listeners."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        with scene._plugin._lock:
            self._create(scene._plugin, "pt_scene_save", "pt_scene_snapshot_destroy", scene)
            self._callbacks = dict(scene._callbacks)

    def save(self) -> None:
        with self._plugin._lock:
            self._call("pt_scene_save", self._scene, ffi.new("pt_scene_snapshot**", self._handle_for(self)))
            self._callbacks = dict(self._scene._callbacks)

    def restore(self) -> None:
        with self._plugin._lock:
            self._call("pt_scene_restore", self._scene, self)
            # Listeners are kept under their objects' numbers; the other callbacks are not restored.
            self._scene._callbacks |= {key: user for key, user in self._callbacks.items() if isinstance(key, int)}

    @property
    def info(self) -> Record:
        return self._call("snapshot.info", self._call("pt_scene_snapshot_handle", self))
