"""Rigid bodies and their geometry."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from ._batch import Batch
from ._fields import Fielded, Values, build, read, split
from ._native import Native, Plugin, Resource
from ._values import Array, Error, Record, Vector, numbers, pointer, table
from .joints import Joints
from .queries import query_filter


class Geometry(Resource, ctype="pt_geometry"):
    """For a shape's `geometry`. Bodies and snapshots keep it for as long as they use it."""

    @classmethod
    def _made(cls, plugin: Plugin | None, kind: str, *arguments: Any) -> "Geometry":
        geometry = cls()
        geometry._create(plugin, f"geometry.create_{kind}", "geometry.release", *arguments)
        return geometry

    @classmethod
    def hull(cls, points: Vector, *, plugin: Plugin | None = None) -> "Geometry":
        rows = numbers("points", points)
        return cls._made(plugin, "hull", rows, len(rows))

    @classmethod
    def mesh(
        cls, vertices: Vector, triangles: Vector, *, two_sided: bool = False, plugin: Plugin | None = None
    ) -> "Geometry":
        points, corners = numbers("vertices", vertices), numbers("triangles", triangles, "uint32_t")
        data = {"vertices": pointer("float", points), "indices": pointer("uint32_t", corners), "two_sided": two_sided}
        return cls._made(plugin, "mesh", data | {"vertex_count": len(points), "triangle_count": len(corners)})

    @classmethod
    def height_field(
        cls, heights: Vector, holes: Vector | None = None, *, two_sided: bool = False, plugin: Plugin | None = None
    ) -> "Geometry":
        """`heights` has a row along X for each Z, and `holes` one row and one column fewer."""
        grid = np.ascontiguousarray(heights, np.float32)
        if grid.ndim != 2:
            raise Error(f"heights has shape {grid.shape}; it needs rows and columns")
        rows, columns = grid.shape
        data = {"rows": rows, "columns": columns, "heights": pointer("float", grid), "two_sided": two_sided}
        if holes is not None:
            if np.shape(holes) != (rows - 1, columns - 1):
                raise Error(f"holes has shape {np.shape(holes)}; it needs {(rows - 1, columns - 1)}")
            data["holes"] = pointer("uint8_t", np.ascontiguousarray(holes, bool))
        return cls._made(plugin, "height_field", data)


class Contact(Native, ctype="pt_contact"):
    """A handle, stale once the two shapes have parted."""

    @property
    def info(self) -> Record:
        info = self._call("contact.get", self)
        info.points = info.points[: info.point_count]
        return info


class Pair(Native, ctype="pt_pair"):
    """Two bodies whose bounds overlap."""

    @property
    def info(self) -> Record:
        return self._call("contact.get_pair", self)


class Body(Fielded, ctype="pt_body"):
    """It lives until `destroy`, or as long as its world. Its properties are the fields of "body" and "body_state"."""

    _table_names = "body", "body_state"

    @property
    def info(self) -> Record:
        """Its `world`, its real `mass`, `inertia` and bounds, and whether it is `sleeping`."""
        return self._call("body.info", self)

    @property
    def sleeping(self) -> bool:
        return self.info.sleeping

    @sleeping.setter
    def sleeping(self, sleeping: bool) -> None:
        self._call("body.set_sleeping", self, sleeping)

    @property
    def shapes(self) -> list[dict[str, Any]]:
        """Copies; assign a list to change them."""
        shapes = []
        for i in range(self.info.shape_count):
            record = self._new("pt_shape_settings", {})
            self._call("body.get_shape", self, i, record)
            geometry = {"geometry": self._wrap("pt_geometry", record.geometry)} if record.geometry else {}
            shapes.append(read(self._plugin, "shape", record) | geometry)
        return shapes

    @shapes.setter
    def shapes(self, shapes: Sequence[Values]) -> None:
        records = build(self._plugin, "shape", shapes, self.info.world.units_per_metre)
        self._call("body.set_shapes", self, records, len(records))

    @property
    def joints(self) -> Joints:
        return Joints._of(self, self._list("joint.list", self))

    @property
    def contacts(self) -> list[Contact]:
        return self._items("contact.list_of_body", self)

    @property
    def sensed(self) -> "Bodies":
        """The bodies in this sensor."""
        return Bodies._of(self, self._list("body.list_sensed", self))

    def apply_force(self, linear: Vector = (0, 0, 0), angular: Vector = (0, 0, 0), point: Vector | None = None) -> None:
        """For the next step, at a point in world space or else at the centre of mass."""
        Bodies([self]).apply_force(linear, angular, point)

    def apply_impulse(
        self, linear: Vector = (0, 0, 0), angular: Vector = (0, 0, 0), point: Vector | None = None
    ) -> None:
        Bodies([self]).apply_impulse(linear, angular, point)

    def move_to(self, position: Vector, rotation: Vector | None = None) -> None:
        """Takes a kinematic body there by the end of the next step."""
        Bodies([self]).move_to(position, rotation)

    def set_exception(self, other: "Body", excepted: bool = True) -> None:
        """Two excepted bodies make no contacts with each other."""
        self._call("body.set_exception", self, other, excepted)

    def test_motion(self, travel: Vector, **options: Any) -> Record:
        """Stops at the first obstacle. Options are the fields of "move" and a query's. The body stays where it is."""
        return self._try_motion("query.test_motion", travel, options)

    def move_and_slide(self, travel: Vector, **options: Any) -> Record:
        """As `test_motion`, but slides along what it meets."""
        return self._try_motion("query.move_and_slide", travel, options)

    def _try_motion(self, name: str, travel: Vector, options: Values) -> Record:
        settings, rest = split(self._plugin.fields("move"), options)
        move = build(self._plugin, "move", [settings], self.info.world.units_per_metre)
        motion = {"from": {"position": self.position, "rotation": self.rotation}, "travel": travel}
        result = self._call(name, self, motion, move, query_filter(self, rest))
        result.hits = result.hits[: result.hit_count]
        return result

    def destroy(self) -> None:
        self._call("body.destroy", self)


class Bodies(Batch[Body]):
    """Each argument is an array with a row for each body, or one row for all."""

    _ctype = "pt_body"

    def states(self) -> Array:
        """Has the columns `position`, `rotation`, `linear_velocity` and `angular_velocity`."""
        return self._states("body.get_states", "pt_body_state")

    def set_states(self, states: Array | None = None, **columns: Vector) -> None:
        """Teleports to an array that `states` gave, or changes only the named columns."""
        base = self.states() if states is None else self._user._array("pt_body_state", states)
        kept = {name: base[name] for name in base.dtype.names or ()}
        self._call("body.set_states", table("pt_body_state", len(self), **kept | columns))

    def move_to(self, position: Vector, rotation: Vector | None = None) -> None:
        rotation = self.states()["rotation"] if rotation is None else rotation
        self._call("body.move_to", table("pt_pose", len(self), position=position, rotation=rotation))

    def apply_force(self, linear: Vector = (0, 0, 0), angular: Vector = (0, 0, 0), point: Vector | None = None) -> None:
        self._push([], linear, angular, point)

    def apply_impulse(
        self, linear: Vector = (0, 0, 0), angular: Vector = (0, 0, 0), point: Vector | None = None
    ) -> None:
        self._push(["impulse"], linear, angular, point)

    def _push(self, words: Iterable[str], linear: Vector, angular: Vector, point: Vector | None) -> None:
        flags = self._user._new("pt_push", {"flags": words if point is None else [*words, "at_point"]}).flags
        columns = {"linear": linear, "angular": angular, "point": 0 if point is None else point}
        self._user._call("body.push", table("pt_push", len(self), body=self.handles, flags=flags, **columns), len(self))
