"""Questions about a world's bodies. Each takes `flags`, `ignored_layers` and `ignored_bodies`."""

from typing import Any

import numpy as np

from ._fields import Fielded, Values, build
from ._native import OUT, Native
from ._values import Array, Record, Vector, dtype, numbers, pointer, table

UPRIGHT = (0, 0, 0, 1)


def query_filter(user: Native, options: Values) -> dict[str, Any]:
    bodies = user._array("pt_body", options.get("ignored_bodies", ()))
    return {**options, "ignored_bodies": pointer("pt_body", bodies), "ignored_body_count": len(bodies)}


def pairs(name: str, starts: Vector, travels: Vector) -> list[Array]:
    return np.broadcast_arrays(numbers(name, starts), numbers("travel", travels))


class Queries(Fielded):
    """A call in the singular gives a Record, or None for a miss. In the plural it gives an array, with a row for each
    question and the handle 0 as the `body` of a miss."""

    def rays(self, origins: Vector, travels: Vector, **options: Any) -> Array:
        origins, travels = pairs("origin", origins, travels)
        rays = table("pt_ray", len(origins), origin=origins, travel=travels)
        return self._nearest("query.rays", len(rays), options, rays, len(rays))

    def ray(self, origin: Vector, travel: Vector, **options: Any) -> Record | None:
        return self._first(self.rays([origin], [travel], **options))

    def casts(
        self, shape: Values, positions: Vector, travels: Vector, rotations: Vector = UPRIGHT, **options: Any
    ) -> Array:
        positions, travels = pairs("position", positions, travels)
        poses = table("pt_pose", len(positions), position=positions, rotation=rotations)
        casts = table("pt_cast", len(poses), travel=travels, **{"from": poses})
        return self._nearest("query.casts", len(casts), options, self._shape(shape), casts, len(casts))

    def cast(
        self, shape: Values, position: Vector, travel: Vector, rotation: Vector = UPRIGHT, **options: Any
    ) -> Record | None:
        return self._first(self.casts(shape, [position], [travel], rotation, **options))

    def closest(
        self,
        position: Vector,
        max_distance: float,
        shape: Values | None = None,
        rotation: Vector = UPRIGHT,
        **options: Any,
    ) -> Record | None:
        """The nearest or deepest shape, from a point unless there is a `shape`."""
        pose = {"position": position, "rotation": rotation}
        return self._first(self._nearest("query.closest", 1, options, self._shape(shape), pose, 1, max_distance))

    def ray_all(self, origin: Vector, travel: Vector, **options: Any) -> list[Record]:
        """A hit on every shape along the ray, nearest first."""
        return self._all("query.rays_all", options, {"origin": origin, "travel": travel}, 1)

    def overlaps(
        self, shape: Values, position: Vector, rotation: Vector = UPRIGHT, margin: float = 0, **options: Any
    ) -> list[Record]:
        pose = {"position": position, "rotation": rotation}
        return self._all("query.overlaps", options, self._shape(shape), pose, 1, margin)

    def holding(self, point: Vector, **options: Any) -> list[Record]:
        """The solids that hold a point."""
        return self._all("query.points", options, numbers("point", [point]), 1)

    def _shape(self, shape: Values | None) -> Any:
        return None if shape is None else build(self._plugin, "shape", [shape], self.units_per_metre)

    def _nearest(self, name: str, count: int, options: Values, *question: Any) -> Array:
        hits = np.zeros(count, dtype("pt_hit"))
        self._call(name, self, *question, query_filter(self, options), hits)
        return hits

    def _first(self, hits: Array) -> Record | None:
        return self._decode_all("pt_hit", hits)[0] if hits["body"][0] else None

    def _all(self, name: str, options: Values, *question: Any) -> list[Record]:
        arguments, capacity = (self, *question, query_filter(self, options)), 16
        while True:
            hits = np.zeros(capacity, dtype("pt_hit"))
            found = self._call(name, *arguments, hits, capacity, OUT)
            if found <= capacity:
                return self._decode_all("pt_hit", hits[:found])
            capacity = found
