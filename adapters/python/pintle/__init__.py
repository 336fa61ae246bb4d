"""Rigid bodies, joints that hold, IK and rollback."""

from ._native import Plugin, default_plugin
from ._values import Error, Record
from .animation import IkJob, Ragdoll, Rig, RigPart, Skeleton
from .bodies import Bodies, Body, Contact, Geometry, Pair
from .joints import Joint, Joints
from .replication import Replicator
from .scene import Frame, Object, Scene
from .snapshot import SceneSnapshot, Snapshot
from .world import World

__all__ = [
    "Bodies",
    "Body",
    "Contact",
    "Error",
    "Frame",
    "Geometry",
    "IkJob",
    "Joint",
    "Joints",
    "Object",
    "Pair",
    "Plugin",
    "Ragdoll",
    "Record",
    "Replicator",
    "Rig",
    "RigPart",
    "Scene",
    "SceneSnapshot",
    "Skeleton",
    "Snapshot",
    "World",
    "default_plugin",
]
