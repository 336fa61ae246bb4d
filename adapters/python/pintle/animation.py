"""Skeletons, IK rigs and ragdolls."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from ._fields import Fielded, Values, build
from ._native import FilePath, Native, Plugin, Resource, default_plugin
from ._values import Array, Error, Rows, dtype, no_such, pointer, string, table
from .bodies import Body
from .joints import Joint
from .world import World

NO_BONE = 2**32 - 1
#: A name or an index.
Bone = str | int


class Skeleton:
    """Each bone is a mapping with `name`, `parent`, and its local `position`, `rotation` and `scale`."""

    def __init__(self, bones: Sequence[Values], units_per_metre: float = 1) -> None:
        self.names = tuple(bone.get("name", i) for i, bone in enumerate(bones))
        self.units_per_metre = units_per_metre
        self._indices = {name: i for i, name in enumerate(self.names)}
        if len(self._indices) < len(bones):
            raise Error(f"two bones are called {next(n for i, n in enumerate(self.names) if self._indices[n] != i)!r}")
        parents = [NO_BONE if bone.get("parent") is None else self.index(bone["parent"]) for bone in bones]
        self._parents = np.array(parents, np.uint32)
        poses = [{key: value for key, value in bone.items() if key not in ("name", "parent")} for bone in bones]
        self._reference = default_plugin()._array("pt_bone_pose", poses)

    def __len__(self) -> int:
        return len(self._parents)

    def index(self, bone: Bone) -> int:
        if bone in self._indices:
            return self._indices[bone]
        if isinstance(bone, str) or bone not in range(len(self.names)):
            raise Error(no_such("there is no bone", bone, map(str, self.names)))
        return int(bone)

    def pose(self) -> Array:
        """A copy of the reference pose, with the columns `position`, `rotation` and `scale`."""
        return self._reference.copy()

    def _values(self) -> Values:
        arrays = {"parents": pointer("uint32_t", self._parents), "reference": pointer("pt_bone_pose", self._reference)}
        return arrays | {"bone_count": len(self), "units_per_metre": self.units_per_metre}


class RigPart(Fielded):
    """The settings of a bone or an effector, as properties."""

    _api = "ik"

    def __init__(self, rig: "Rig", part: str, index: int) -> None:
        self._plugin, self._table_names, self._at = rig._plugin, (f"ik_{part}",), (rig, part, index)

    def _target(self) -> tuple[Any, ...]:
        return self._at

    def _identity(self) -> object:
        return self._at


class Rig(Fielded, Resource, ctype="pt_rig"):
    """Full-body IK. Its keyword arguments and properties are the fields of "ik_solver"."""

    _api = "ik"
    _table_names = ("ik_solver",)
    _skeleton: Skeleton

    def __init__(
        self,
        skeleton: Skeleton,
        root: Bone,
        effectors: Iterable[Bone] = (),
        *,
        plugin: Plugin | None = None,
        **settings: Any,
    ) -> None:
        self._skeleton = skeleton
        self._create(plugin, "ik.create", "ik.destroy", skeleton._values(), skeleton.index(root))
        self.set_effectors(effectors)
        self.set(**settings)

    def _target(self) -> tuple[Any, ...]:
        return self, "solver", 0

    @property
    def skeleton(self) -> Skeleton:
        return self._skeleton

    def set_effectors(self, bones: Iterable[Bone]) -> None:
        indices = np.array([self._skeleton.index(bone) for bone in bones], np.uint32)
        self._call("ik.set_effectors", self, indices, len(indices))

    def bone(self, bone: Bone) -> RigPart:
        return RigPart(self, "bone", self._skeleton.index(bone))

    @property
    def effectors(self) -> list[RigPart]:
        return [RigPart(self, "effector", i) for i in range(self._call("ik.count", self, "effector"))]

    def targets(self, *characters: int) -> Array:
        """Zeroed targets, for one character or that many, to fill in. A target with zero weights is left alone."""
        return table("pt_ik_target", (*characters, self._call("ik.count", self, "effector")))

    def solve(self, pose: Rows | None = None, targets: Rows | None = None) -> tuple[Array, Array]:
        """Gives the pose, and each effector's distance from its target. The defaults are the reference pose and the
        effectors' own targets. Arrays with a leading axis solve that many characters at once."""
        poses = self._skeleton.pose() if pose is None else self._array("pt_bone_pose", pose)
        if targets is not None and not isinstance(targets, np.ndarray):
            targets = [{f"{k}_weight": 1 for k in ("position", "rotation") if k in t} | t for t in targets]
        goals = None if targets is None else self._array("pt_ik_target", targets)
        with self._plugin._lock:
            bones, effectors = (self._call("ik.count", self, part) for part in ("bone", "effector"))
            need(poses, bones, "pose", "bones")
            characters = poses.shape[:-1]
            if goals is not None:
                need(goals, effectors, "targets", "effectors")
                characters = np.broadcast_shapes(characters, goals.shape[:-1])
                goals = np.broadcast_to(goals, (*characters, effectors)).copy()
            poses = np.broadcast_to(poses, (*characters, bones)).copy()
            errors = np.zeros((*characters, effectors), np.float32)
            name, *count = ("ik.solve_batch", poses.size // bones) if characters else ("ik.solve",)
            self._call(name, self, *count, poses, goals, poses, errors)
        return poses, errors


def need(rows: Array, count: int, name: str, things: str) -> None:
    if rows.shape[-1] != count:
        raise Error(f"{name} has {rows.shape[-1]} entries, but there are {count} {things}")


class IkJob(Resource, ctype="pt_ik_job"):
    """A job file's `rig`, and the input pose and targets of each of its frames, for `rig.solve(*job[i])`."""

    def __init__(self, path: FilePath, *, plugin: Plugin | None = None) -> None:
        self._create(plugin, "pt_ik_job_load", "pt_ik_job_destroy", os.fspath(path))
        info = self._call("pt_ik_job_describe", self)
        self._rig, self._frames, self._effectors = info.rig, info.frame_count, info.effector_count
        bones: list[dict[str, Any]] = []
        for i in range(info.skeleton.bone_count):
            parent, pose = info.skeleton.parents[i], info.skeleton.reference[i]
            bones.append({name: list(getattr(pose, name)) for name in dtype("pt_bone_pose").names or ()})
            bones[-1] |= {"name": string(info.bone_names[i]), "parent": None if parent == NO_BONE else parent}
        self._skeleton = Skeleton(bones, info.skeleton.units_per_metre)

    @property
    def rig(self) -> Rig:
        rig = self._wrap("pt_rig", self._rig)
        rig._skeleton = self._skeleton
        return rig

    def __len__(self) -> int:
        return self._frames

    def __getitem__(self, frame: int) -> tuple[Array, Array]:
        pose, targets = self._skeleton.pose(), table("pt_ik_target", self._effectors)
        self._call("pt_ik_job_frame", self, range(self._frames)[frame], pose, targets)
        return pose, targets


class Ragdoll(Native, ctype="pt_ragdoll"):
    """It lives until `destroy`, or as long as its world. A `frame` is a mapping with any of `pose`, `placement`, `dt`,
    `previous_pose` and `previous_placement`; a placement has `position` and `rotation`."""

    def __init__(
        self,
        world: World,
        skeleton: Skeleton,
        root: Bone,
        frame: Values | None = None,
        bones: Mapping[Bone, Values] | None = None,
        **settings: Any,
    ) -> None:
        """`settings` are the fields of "ragdoll", and `bones` has the fields of "ragdoll_bone" by bone."""
        self._plugin, self._owner, self._skeleton = world._plugin, world._keeper(), skeleton
        unit, shape = world.units_per_metre, skeleton._values()
        rows = [{**values, "bone": skeleton.index(bone)} for bone, values in (bones or {}).items()]
        description = {"root": skeleton.index(root), "skeleton": self._new("pt_skeleton", shape)}
        description |= {"settings": build(self._plugin, "ragdoll", [settings], unit), "bone_count": len(rows)}
        description |= {"bones": build(self._plugin, "ragdoll_bone", rows, unit)}
        self._handle = self._call("ragdoll.create", world, description, self._frame(frame, len(skeleton)))._handle

    def _frame(self, frame: Values | None, bones: int) -> Values:
        values = {key: value for key, value in (frame or {}).items() if value is not None}
        for key, value in values.items():
            if key.endswith("pose"):
                values[key] = pointer("pt_bone_pose", self._pose(value, bones))
            elif key.endswith("placement"):
                values[key] = self._new("pt_pose", value)
        return values

    def _pose(self, pose: Rows, bones: int) -> Array:
        rows = self._array("pt_bone_pose", pose).flatten()
        need(rows, bones, "pose", "bones")
        return rows

    def _bone_count(self) -> int:
        return self._call("ragdoll.count_bones", self)

    def _parts(self) -> tuple[Array, Array]:
        bodies, joints = np.zeros((2, self._bone_count()), np.uint64)
        self._call("ragdoll.get_bones", self, bodies, joints)
        return bodies, joints

    def body(self, bone: Bone) -> Body | None:
        return self._decode_all("pt_body", self._parts()[0])[self._skeleton.index(bone)]

    def joint(self, bone: Bone) -> Joint | None:
        """The one that holds that bone's body."""
        return self._decode_all("pt_joint", self._parts()[1])[self._skeleton.index(bone)]

    def place(self, frame: Values | None = None) -> None:
        self._call("ragdoll.place", self, self._frame(frame, self._bone_count()))

    def drive(self, frame: Values | None = None, strength: float = 1, balance: float = 0) -> None:
        self._call("ragdoll.drive", self, self._frame(frame, self._bone_count()), strength, balance)

    def read_pose(self, pose: Rows | None = None, placement: Values | None = None) -> Array:
        """`pose`, or the reference pose, with the bones that have bodies moved to cover them."""
        rows = self._pose(self._skeleton.pose() if pose is None else pose, self._bone_count())
        self._call("ragdoll.read_pose", self, placement, rows)
        return rows

    def destroy(self) -> None:
        self._call("ragdoll.destroy", self)
