"""Scenes, IK and ragdolls."""

import json
import math
import os
import subprocess
from pathlib import Path

import numpy as np
import pintle
import pytest
from pytest import approx

SAMPLES = Path(__file__).resolve().parents[2] / "samples"
LEG: list[dict] = [
    {"name": "hip", "position": (0, 1, 0)},
    {"name": "knee", "parent": "hip", "position": (0, -0.5, 0)},
    {"name": "foot", "parent": "knee", "position": (0, -0.5, 0)},
]


def lamp_scene() -> pintle.Scene:
    scene = pintle.Scene()
    scene.load_prefab("lamp", SAMPLES / "scenes" / "lamp.prefab.json")
    return scene


def test_a_scene_gives_the_command_lines_hash() -> None:
    path = SAMPLES / "scenes" / "crane.json"
    command = [f"{os.environ['PINTLE_BUILD']}/bin/pintle", "run", str(path), "--steps", "30", "--json"]
    scene = pintle.Scene(path)
    for _ in range(30):
        scene.step()
    assert scene.world.state_hash == int(json.loads(subprocess.check_output(command))["state_hash"], 16)


def test_prefabs_overrides_and_the_nearest_listener() -> None:
    scene = lamp_scene()
    heavy = {"bulb": {"actor": {"mass": np.float32(500)}}}
    near, far = scene.spawn("lamp", "near", overrides=heavy), scene.spawn("lamp", 'f"är', (5, 0, 0), overrides=heavy)
    heard = []
    near.listen("joint_broke", lambda message: heard.append(("near", message.object.name)))
    scene.listen(["joint_broke"], lambda message: heard.append(("root", message.object.name)))
    frame = scene.advance(2 / 60)
    assert heard == [("near", "near/hook"), ("root", 'f"är/hook')]
    assert (frame.steps, len(frame.messages), frame.poses.shape) == (2, 2, (2,))
    assert [moved.parent for moved in frame.moved] == [near, far]
    far.remove()
    assert [item.name for item in scene] == ["near", "near/hook", "near/bulb"] and "near" in scene


def test_objects_by_calls_and_forces_before_each_step() -> None:
    scene = pintle.Scene(gravity=(0, 0, 0))
    scene.load({"objects": [{"name": "rail", "position": [0, 2, 0]}]})
    cart = scene["rail"].add_object("cart")
    body = cart.add_actor({"type": "box"}, mass=4, linear_damping=0)
    cart.add_object(position=(0, 1, 0)).add_shape(type="sphere")
    joint = scene["rail"].add_joint("slider", cart)
    scene.set_clock(step=0.01, max_steps=100, before_step=lambda: body.apply_force((8, 0, 0)))
    assert scene.advance(0.5).steps == 50
    assert body.linear_velocity == approx((1, 0, 0), abs=1e-3)
    assert scene.owner(joint) == scene["rail"] and len(body.shapes) == 2
    cart.disconnect()
    assert [message.event.cause for message in scene.step()] == ["request"]
    cart.teleport((1, 2, 3))
    assert cart.pose.position == approx((1, 2, 3))


def test_a_listeners_exception_comes_out_of_the_step() -> None:
    scene = lamp_scene()
    scene.spawn("lamp", "lamp").disconnect()
    scene.listen("joint_broke", lambda message: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        scene.step()
    assert scene.step() == []


def test_a_bad_file_gives_the_readers_message() -> None:
    with pytest.raises(pintle.Error, match='did you mean "mass"'):
        pintle.Scene().load({"objects": [{"actor": {"mas": 1}}]})
    with pytest.raises(pintle.Error, match="nowhere.json"):
        pintle.IkJob("nowhere.json")


def test_a_knee_bends_by_the_law_of_cosines() -> None:
    rig = pintle.Rig(pintle.Skeleton(LEG), "hip", ["foot"], root_behavior="free", iterations=50)
    rig.bone("hip").position_stiffness = 1
    rig.bone("knee").set(use_preferred_angles=True, preferred_angles_deg=(90, 0, 0))
    heights = np.array([0.1, 0.3, 0.5])
    targets = rig.targets(3)
    targets["position"][:, 0, 1], targets["position_weight"] = heights, 1
    poses, errors = rig.solve(targets=targets)
    assert errors.max() < 1e-3
    assert poses["rotation"][:, 1, 3] == approx(1 - heights, abs=0.005)
    assert rig.solve(targets=[{"position": (0, 0.3, 0)}])[0].tobytes() == poses[1].tobytes()
    rig.effectors[0].position = (0, 0.5, 0)
    assert rig.solve()[0]["rotation"] == approx(poses["rotation"][2])
    with pytest.raises(pintle.Error, match="pose has 2 entries, but there are 3 bones"):
        rig.solve(poses[0][:2])
    with pytest.raises(pintle.Error, match="targets has 0 entries"):
        rig.solve(targets=[])


def test_a_job_file_solves() -> None:
    job = pintle.IkJob(SAMPLES / "ik" / "crouch.ik.json")
    pose, errors = job.rig.solve(*job[-1])
    assert len(job) == 2 and errors.max() < 2e-3
    assert pose["position"][job.rig.skeleton.index("pelvis")] == approx((0, 0.7, -0.1), abs=2e-3)


def test_a_ragdoll_falls_limp_and_follows_when_driven() -> None:
    world, skeleton = pintle.World(), pintle.Skeleton(LEG)
    doll = pintle.Ragdoll(world, skeleton, "hip", bones={"knee": {"swing_limit_deg": 90}}, mass=12, balance_joint=True)
    assert sum(body.info.mass for body in world.bodies) == approx(12) and doll.joint("knee") in world.joints
    for _ in range(30):
        world.step()
    assert doll.read_pose()["position"][0, 1] < 0
    pose = skeleton.pose()
    pose["rotation"][1] = (math.sin(0.25), 0, 0, math.cos(0.25))
    doll.place({"placement": {"position": (5, 0, 0)}})
    for _ in range(60):
        doll.drive({"pose": pose, "placement": {"position": (5, 0, 0)}}, balance=1)
        world.step()
    assert doll.read_pose()["rotation"][1] == approx(pose["rotation"][1], abs=0.05)
    doll.destroy()
    assert len(world.bodies) == 0
