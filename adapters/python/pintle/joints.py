"""Joints and their profiles."""

from typing import Any

from ._batch import Batch
from ._ffi import ffi
from ._fields import Fielded, Settings, Values, split, write
from ._native import Native
from ._values import Array, Record, Vector, table


def change_profile(user: Native, profile: Any, type: str, values: Values) -> Any:
    """The type's shorthand wins over the profile's own fields, as in a file."""
    fields = user._plugin.fields(f"joint.{type}")
    short, rest = split(fields, values)
    shorthand = Settings(fields, short, type)
    write(user._plugin, "joint_profile", profile, rest)
    user._call("joint.apply_shorthand", type, shorthand.array, shorthand.count, profile)
    return profile


def new_profile(world: Native, type: str, values: Values) -> Any:
    profile = ffi.new("pt_joint_profile*")
    world._call("joint.defaults", world, type, profile, ffi.sizeof(profile[0]))
    return change_profile(world, profile, type, values)


class ProfileOwner(Fielded):
    def define_profile(self, name: str, /, **values: Any) -> None:
        """A named profile sets only the fields that it states. A joint's own is laid over its world's."""
        settings = Settings(self._plugin.fields("joint_profile"), values, "joint_profile")
        self._call("joint.define_profile", self, name, settings.array, settings.count)


class Joint(ProfileOwner, ctype="pt_joint"):
    """Its properties are the fields of "joint_profile". Its type's shorthand can be written too."""

    _table_names = ("joint_profile",)

    @property
    def info(self) -> Record:
        """Its `type`, `parent`, `child` and local frames."""
        return self._call("joint.get_settings", self)

    @property
    def state(self) -> Record:
        """Its `offset`, `twist`, `swing1` and `swing2`, and the last step's `force` and `torque`."""
        return self._call("joint.get_states", self._array("pt_joint", [self]), 1)

    def set(self, **values: Any) -> None:
        type = self.info.type
        if not split(self._plugin.fields(f"joint.{type}"), values)[0]:
            return super().set(**values)
        profile = self._new("pt_joint_profile", {})
        self._call("joint.get_profile", self, profile)
        Joints([self])._call("joint.set_profile", change_profile(self, profile, type, values))

    def use_profile(self, name: str | None) -> None:
        """Lays a named profile over the one that it was made with. None takes it off."""
        Joints([self]).use_profile(name)

    def disconnect(self) -> None:
        """Breaks it in the next step, with an event."""
        self._call("joint.disconnect", self)

    def destroy(self) -> None:
        self._call("joint.destroy", self)


class Joints(Batch[Joint]):
    _ctype = "pt_joint"

    def states(self) -> Array:
        """Has a column for each member of `Joint.state`."""
        return self._states("joint.get_states", "pt_joint_state")

    def set_targets(self, **columns: Vector) -> None:
        """Replaces the drives' `position`, `velocity`, `orientation` and `angular_velocity`."""
        self._call("joint.set_targets", table("pt_joint_targets", len(self), **columns))

    def use_profile(self, name: str | None) -> None:
        self._call("joint.use_profile", name)
