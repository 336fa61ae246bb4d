"""Bodies, joints, queries and snapshots, against mechanics."""

import math

import numpy as np
import pintle
import pytest
from pytest import approx

BALL = {"type": "sphere", "radius": 0.5}
G = 9.81


def floored() -> pintle.World:
    world = pintle.World()
    world.add_body({"type": "plane"}, type="static")
    return world


def run(world: pintle.World, steps: int) -> None:
    for _ in range(steps):
        world.step()


def test_a_body_falls_and_impulses_act_by_mass() -> None:
    world = pintle.World(gravity=(0, 0, -4))
    ball = world.add_body(BALL, mass=2, linear_damping=0, user_data=2**63)
    ball.apply_impulse((6, 0, 0))
    ball.apply_force((0, 120, 0))
    run(world, 60)
    assert ball.linear_velocity == approx((3, 1, -4), rel=1e-4)
    assert ball.info.world == world and ball.info.mass == 2


def test_every_field_of_the_tables_is_a_property() -> None:
    world = pintle.World()
    body = world.add_body(BALL)
    joint = world.add_joint("generic", body)
    for holder, table in ((world, "world"), (body, "body"), (body, "body_state"), (joint, "joint_profile")):
        for name, field in pintle.default_plugin().fields(table).items():
            if "write_only" not in field.flags:
                setattr(holder, name, value := getattr(holder, name))
                assert getattr(holder, name) == value
    joint.angular_drive.slerp.stiffness = 7
    joint.set(twist_limit={"upper_deg": 90})
    assert (joint.angular_drive.slerp.stiffness, joint.twist_limit.upper) == approx((7, math.pi / 2))
    assert "gravity" in dir(world)


def test_defaults_follow_the_unit_of_length() -> None:
    world = pintle.World(units_per_metre=100)
    assert world.gravity == approx((0, -100 * G, 0))
    assert world.add_body({"type": "sphere"}).info.mass == approx(pintle.World().add_body({"type": "sphere"}).info.mass)


def test_a_joint_carries_the_weight_and_breaks() -> None:
    world = pintle.World()
    lamp = world.add_body(BALL, mass=10)
    hook = world.add_joint("point", lamp, position=(0, 1, 0), break_force=200)
    run(world, 10)
    assert hook.state.force == approx((0, 10 * G, 0), abs=0.1)
    assert world.joints.states()["force"][0] == approx(hook.state.force) and list(lamp.joints) == [hook]
    hook.break_force = 50
    world.step()
    (event,) = world.events
    assert (event.type, event.cause, event.source, event.body_b) == ("joint_broke", "force", hook, lamp)


def test_a_motor_follows_its_shorthand_targets_and_profiles() -> None:
    world = pintle.World(gravity=(0, 0, 0))
    wheel = world.add_body(BALL, mass=1, angular_damping=0)
    axle = world.add_joint("hinge", wheel, drive_mode="velocity", drive_target_deg=180, drive_strength=1000)
    run(world, 10)
    assert wheel.angular_velocity[0] == approx(math.pi, rel=0.01)
    axle.drive_target = 1
    run(world, 10)
    assert wheel.angular_velocity[0] == approx(1, rel=0.01)
    world.joints.set_targets(angular_velocity=(2, 0, 0))
    run(world, 10)
    assert wheel.angular_velocity[0] == approx(2, rel=0.01)
    world.define_profile("rusty", angular_friction=5)
    axle.use_profile("rusty")
    assert axle.angular_friction == 5
    axle.use_profile(None)
    assert axle.angular_friction == 0


def test_batches_are_arrays() -> None:
    world = pintle.World(gravity=(0, 0, 0))
    bodies = pintle.Bodies(world.add_body(BALL, mass=i + 1, position=(2 * i, 0, 0), linear_damping=0) for i in range(5))
    bodies.apply_impulse((0, 6, 0))
    assert bodies.states()["linear_velocity"][:, 1] == approx(6 / np.arange(1, 6))
    bodies[::2].set_states(linear_velocity=0)
    world.step(0.5)
    moved, states = world.moved()
    assert states[list(moved).index(bodies[1])]["position"] == approx((2, 1.5, 0))
    assert bodies[2].position == (4, 0, 0) and set(world.bodies) == set(bodies)
    bodies[0].type = "kinematic"
    bodies[0].move_to((0, 0, 1))
    world.step()
    assert bodies[0].position == approx((0, 0, 1))


def test_queries_find_what_geometry_says() -> None:
    world = floored()
    balls = [world.add_body(BALL, position=(0, 2 + 2 * i, 0)) for i in range(20)]
    hit = world.ray((0, 0.5, 0), (0, 2, 0))
    assert hit and hit.body == balls[0] and hit.point == approx((0, 1.5, 0))
    assert world.ray((0, 0.5, 0), (0, 2, 0), ignored_bodies=balls[:1]) is None
    assert world.ray((0, 0.5, 0), (0, 2, 0), flags="ignore_dynamic") is None
    hits = world.rays([(0, 1, 0), (5, 1, 0)], (0, 1, 0))
    assert [world.body(handle) for handle in hits["body"]] == [balls[0], None]
    assert [hit.body for hit in world.ray_all((0, 1, 0), (0, 50, 0))] == balls
    assert getattr(world.cast(BALL, (5, 2, 0), (0, -3, 0)), "fraction", 0) == approx(0.5, abs=0.01)
    assert getattr(world.closest((1.5, 4, 0), 2), "separation", 0) == approx(1)
    assert {hit.body for hit in world.overlaps({"type": "sphere", "radius": 0.7}, (0, 3, 0))} == set(balls[:2])
    assert [hit.body for hit in world.holding((0, 4, 0))] == [balls[1]]
    slid = balls[0].move_and_slide((3, -3, 0), skin=0.01)
    assert "floor" in slid.flags and slid.travel[1] == approx(-1.49, abs=0.01) and slid.hits[0].body == slid.floor


def test_geometry_outlives_its_object() -> None:
    world = pintle.World()
    corners = [(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)]
    cube = world.add_body({"type": "hull", "geometry": pintle.Geometry.hull(corners), "density": 2}, position=(9, 0, 0))
    assert world.add_body(*cube.shapes, position=(20, 0, 0)).info.mass == approx(16)
    sheet = pintle.Geometry.mesh([(0, 1, 0), (0, 1, 1), (1, 1, 0)], [(0, 1, 2)])
    ground = pintle.Geometry.height_field(np.zeros((3, 3)), holes=[[1, 0], [0, 0]])
    world.add_body({"type": "mesh", "geometry": sheet}, {"type": "height_field", "geometry": ground}, type="static")
    hits = world.rays([(0.2, 2, 0.2), (0.8, 2, 0.9), (-0.5, 2, -0.4)], (0, -4, 0))
    assert hits["fraction"] == approx((0.25, 0.5, 1))


def test_contacts_sensors_and_lines() -> None:
    world = floored()
    ball = world.add_body(BALL, mass=3, position=(0, 0.5, 0), report_contacts=True)
    zone = world.add_body(BALL, type="static", sensor=True, position=(0, 1, 0))
    world.step()
    assert {event.type for event in world.events} == {"contact_begin", "sensor_enter"} and list(zone.sensed) == [ball]
    run(world, 5)
    (contact,) = ball.contacts
    assert [point.normal_impulse for point in contact.info.points] == approx([3 * G / 60], rel=0.01)
    assert world.contacts() == [contact] and contact.info.pair in world.pairs
    assert len(world.draw("contacts")) == 1
    world.shift_origin((1, 0, 0))
    assert ball.position[0] == -1


def test_a_supplied_contact_holds_a_body() -> None:
    world = pintle.World()
    ball = world.add_body(BALL, mass=3)
    for _ in range(5):
        world.supply_contacts([{"body": ball, "normal": (0, 1, 0), "point_count": 1, "points": [{}]}])
        world.step()
    assert world.supplied_impulses["normal"][0, 0] == approx(3 * G / 60, rel=0.02)


def test_a_snapshot_replays_the_same_bits() -> None:
    world = floored()
    ball = world.add_body(BALL, position=(0, 1, 0), angular_velocity=(3, 0, 0))
    snapshot = pintle.Snapshot(world)
    run(world, 40)
    expected = world.state_hash
    ball.destroy()
    snapshot.restore(world)
    assert ball.position == (0, 1, 0) and snapshot.info.tick == 0
    run(world, 40)
    assert world.state_hash == expected


def test_a_portable_snapshot_carries_a_world_to_another_plugin() -> None:
    world, copy = floored(), pintle.World(plugin=pintle.Plugin(lanes=4))
    world.add_body(BALL, position=(0, 1, 0), angular_velocity=(3, 0, 0))
    saved = world.serialize()
    with pytest.raises(pintle.Error):
        copy.deserialize(saved[:-1])
    copy.deserialize(saved)
    run(world, 40)
    run(copy, 40)
    assert copy.state_hash == world.state_hash


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"mass": -1}, "mass is -1; it must be at least 0"),
        ({"mass": "3"}, "mass is '3'"),
        ({"mas": 1}, "did you mean 'mass'"),
        ({"type": "soft"}, "static, kinematic, dynamic"),
        ({"position": (1, 2)}, "position is"),
        ({"position": (1, 2, math.nan)}, "position is not finite"),
        ({"user_data": -1}, "user_data"),
        ({"struct_size": 4000}, "struct_size"),
    ],
)
def test_bad_values_name_the_field_and_change_nothing(values: dict, message: str) -> None:
    world = pintle.World()
    with pytest.raises(pintle.Error, match=message):
        world.add_body(BALL, **values)
    assert len(world.bodies) == 0
