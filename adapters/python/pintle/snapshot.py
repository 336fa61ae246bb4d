"""Saving a world and going back to it."""

from ._native import Resource
from ._values import Record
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
