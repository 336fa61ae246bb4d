"""The collector frees objects, and no stale or wrong one reaches memory."""

import gc
import inspect
import random
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import pintle
import pytest
from test_scene import LEG, SAMPLES, lamp_scene
from test_world import BALL, run


def refused(code: str, action: Callable[[], object]) -> None:
    with pytest.raises(pintle.Error) as caught:
        action()
    assert caught.value.code == code


def test_a_body_keeps_its_world_until_the_collector_takes_both() -> None:
    scene = lamp_scene()
    scene.listen("contacts", print)
    scene.spawn("lamp", "lamp")
    body, witness = scene["lamp/bulb"].body, pintle.Snapshot(scene.world).info.world
    del scene
    gc.collect()
    assert body.mass == 5 and witness.statistics.body_count == 1
    del body
    gc.collect()
    refused("handle", lambda: witness.statistics)


def test_stale_foreign_and_wrong_objects_are_errors() -> None:
    world, elsewhere = pintle.World(), pintle.World(plugin=pintle.Plugin())
    body, stranger, gone = world.add_body(BALL), elsewhere.add_body(BALL), world.add_body(BALL)
    gone.destroy()
    wrong: Any = world
    refused("handle", lambda: gone.position)
    refused("handle", lambda: world.add_joint("fixed", stranger))
    refused("handle", lambda: body.set_exception(wrong))
    world.close()
    refused("handle", lambda: body.position)
    with lamp_scene() as scene:
        lamp, other = scene.spawn("lamp"), lamp_scene().spawn("lamp")
        refused("handle", lambda: lamp.add_joint("fixed", other))
        refused("state", scene.world.close)
        scene.set_clock(before_step=scene.close)
        refused("state", scene.step)
    refused("handle", lambda: lamp.name)


def test_objects_and_listeners_outlive_a_hot_swap() -> None:
    plugin, path = pintle.Plugin(), Path(pintle.__file__).with_name("libpintle.so")
    scene, twin = (pintle.Scene(SAMPLES / "scenes" / "lamps.json", plugin=each) for each in (plugin, None))
    bulb, heard = scene["hall/bulb"].body, list[pintle.Record]()
    scene.listen("disconnect", heard.append)
    refused("system", lambda: plugin.swap("nowhere.so"))
    for _ in range(3):
        scene.step()
        twin.step()
        plugin.swap(path)
    assert bulb.position == twin["hall/bulb"].body.position
    scene["hall"].disconnect()
    assert len(heard) == 1
    scene.set_clock(before_step=lambda: plugin.swap(path))
    refused("state", scene.step)


def test_a_restored_scene_has_the_objects_and_listeners_that_it_had() -> None:
    scene, heard = lamp_scene(), []
    lamp = scene.spawn("lamp", "lamp")
    saved, snapshot = scene.world.serialize(), pintle.SceneSnapshot(scene)
    lamp.listen("disconnect", lambda message: heard.append("saved"))
    scene.step()
    snapshot.save()
    lamp.listen("disconnect", lambda message: heard.append("later"))
    lamp.remove()
    snapshot.restore()
    assert snapshot.info.tick == 1
    del snapshot
    gc.collect()
    lamp.disconnect()
    scene.deserialize(saved)
    assert heard == ["saved"] and scene.world.statistics.epoch == 0


def test_threads_may_share_a_world() -> None:
    world = pintle.World()

    def work(i: int) -> None:
        world.add_body(BALL, position=(2 * i, 0, 0))
        run(world, 5)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(40)))
    assert (world.statistics.epoch, len(world.bodies)) == (200, 40)


def specimens() -> list[Any]:
    scene, skeleton = pintle.Scene(SAMPLES / "scenes" / "lamps.json"), pintle.Skeleton(LEG)
    world, rig, hook = scene.world, pintle.Rig(skeleton, "hip", ["foot"]), scene["hall/hook"]
    made = [pintle.World(), pintle.Snapshot(world), pintle.SceneSnapshot(scene), pintle.Ragdoll(world, skeleton, "hip")]
    made.append(pintle.Replicator(world, "client"))
    return [scene, skeleton, world, rig, hook, hook.joint, world.bodies, world.bodies[0], world.joints, *made]


@pytest.mark.parametrize("seed", range(10))
def test_any_method_survives_any_arguments(seed: int) -> None:
    chance, subjects, passed = random.Random(seed), specimens(), 0
    plain: list[Any] = [
        None,
        0,
        1,
        -1,
        2**62,
        0.01,
        "hip",
        "lamp",
        "",
        "a\0",
        (0, 1, 0),
        (0, 0, 0, 1),
        [],
        {},
        BALL,
        [{}] * 3,
    ]
    for _ in range(400):
        subject = chance.choice(subjects)
        name = chance.choice([name for name in dir(type(subject)) if not name.startswith("_")])
        try:
            member = getattr(subject, name)
            if inspect.ismethod(member):
                member(*chance.choices(plain + subjects, k=chance.randrange(4)))
            passed += 1
        except (pintle.Error, TypeError, ValueError, AttributeError, LookupError, OverflowError):
            pass
    assert passed > 10
