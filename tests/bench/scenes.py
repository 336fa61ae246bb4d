"""The reference scenes. Seed 0 is the published set; any other seed varies sizes, masses and poses."""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass

Vec = Sequence[float]
IDENTITY = (0.0, 0.0, 0.0, 1.0)


def turn(axis: Vec, degrees: float) -> Vec:
    half = math.radians(degrees) / 2
    scale = math.sin(half) / math.hypot(*axis)
    return (*(a * scale for a in axis), math.cos(half))


def multiply(a: Vec, b: Vec) -> Vec:
    ax, ay, az, aw = a
    bx, by, bz, bw = b
    return (
        aw * bx + ax * bw + ay * bz - az * by,
        aw * by - ax * bz + ay * bw + az * bx,
        aw * bz + ax * by - ay * bx + az * bw,
        aw * bw - ax * bx - ay * by - az * bz,
    )


def place(origin: Vec, q: Vec, v: Vec) -> Vec:
    rotated = multiply(multiply(q, (*v, 0.0)), (-q[0], -q[1], -q[2], q[3]))
    return tuple(o + r for o, r in zip(origin, rotated))


Y_TO_X = turn((0, 0, 1), -90)
X_TO_Y = turn((0, 0, 1), 90)
X_TO_Z = turn((0, 1, 0), -90)


def sphere(radius: float) -> dict:
    return {"type": "sphere", "radius": radius}


def capsule(radius: float, half_height: float) -> dict:
    return {"type": "capsule", "radius": radius, "half_height": half_height}


def box(*half_extents: float) -> dict:
    return {"type": "box", "half_extents": half_extents}


class Builder:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.random = random.Random(seed)
        self.objects: list[dict] = []

    def vary(self, value: float, spread: float = 0.2) -> float:
        return value * self.random.uniform(1 - spread, 1 + spread) if self.seed else value

    def count(self, value: int) -> int:
        return round(self.vary(value, 0.15))

    def any_rotation(self) -> Vec:
        return turn([self.random.gauss(0, 1) for _ in range(3)], self.random.uniform(0, 360))

    def add(self, prefix: str, position: Vec, rotation: Vec, **component: dict) -> str:
        name = f"{prefix}{len(self.objects)}"
        self.objects.append({"name": name, "position": position, "rotation": rotation, **component})
        return name

    def actor(self, shape: dict, mass: float, position: Vec, rotation: Vec = IDENTITY, collides: bool = True) -> str:
        """A mass of 0 makes a static actor."""
        actor: dict = (
            {"type": "static"}
            if mass == 0
            else {"type": "dynamic", "mass": mass, "linear_damping": 0, "angular_damping": 0}
        )
        actor |= {"friction": 0.6, "restitution": 0, "shapes": [shape]}
        if not collides:
            actor["collision_mask"] = 0
        return self.add("actor", position, rotation, actor=actor)

    def joint(
        self, kind: str, parent: str | None, child: str, position: Vec, rotation: Vec = IDENTITY, **fields: float | str
    ) -> None:
        linked = {"child_actor": child} | ({"parent_actor": parent} if parent else {})
        self.add("joint", position, rotation, joint={"type": kind, **linked, "pair_collision": False, **fields})

    def ground(self) -> None:
        self.actor(box(100, 1, 100), 0, (0, -1, 0))

    def walls(self, half: float) -> None:
        for side in (-1, 1):
            self.actor(box(0.5, 30, half + 1), 0, (side * (half + 0.5), 30, 0))
            self.actor(box(half + 1, 30, 0.5), 0, (0, 30, side * (half + 0.5)))

    def scene(self) -> dict:
        return {"version": 1, "world": {"gravity": (0, -9.81, 0), "allow_sleep": False}, "objects": self.objects}


def hang_chain(b: Builder, origin: Vec, links: int, weight: float, collides: bool = False) -> None:
    heading = turn((0, 1, 0), b.random.uniform(0, 360) if b.seed and not collides else 0)
    parent = None
    for i in range(links):
        link = b.actor(
            capsule(0.04, 0.085),
            1,
            place(origin, heading, (0.25 * i + 0.125, 0, 0)),
            multiply(heading, Y_TO_X),
            collides,
        )
        b.joint("point", parent, link, place(origin, heading, (0.25 * i, 0, 0)))
        parent = link
    ball = b.actor(sphere(0.5), weight, place(origin, heading, (0.25 * links + 0.5, 0, 0)), collides=collides)
    b.joint("point", parent, ball, place(origin, heading, (0.25 * links, 0, 0)))


def chain(b: Builder) -> None:
    hang_chain(b, (0, 10, 0), b.count(30), b.vary(100))


def long_chain(b: Builder) -> None:
    hang_chain(b, (0, 30, 0), b.count(100), b.vary(1000))


def wrecking_ball(b: Builder) -> None:
    b.ground()
    links = b.count(30)
    hang_chain(b, (0, 0.25 * links + 1.8, 0), links, b.vary(500), collides=True)
    for row in range(6):
        for column in range(6):
            b.actor(box(0.25, 0.25, 0.25), 10, (-0.5, 0.25 + 0.5 * row, 0.51 * (column - 2.5)))


def bridge(b: Builder) -> None:
    planks, parent = b.count(60), None
    slopes = [0.3 * (2 * (i + 0.5) / planks - 1) for i in range(planks)]
    x, y = 0.0, 10.0
    for i, slope in enumerate(slopes):
        dx, dy = 0.5 * math.cos(slope), 0.5 * math.sin(slope)
        plank = b.actor(
            box(0.25, 0.05, 1),
            b.vary(1000) if i == planks // 2 else 5,
            (x + dx / 2, y + dy / 2, 0),
            turn((0, 0, 1), math.degrees(slope)),
            False,
        )
        b.joint("hinge", parent, plank, (x, y, 0), X_TO_Z)
        x, y, parent = x + dx, y + dy, plank
    b.joint("hinge", None, plank, (x, y, 0), X_TO_Z)


def cantilever(b: Builder) -> None:
    cubes, parent = b.count(20), None
    for i in range(cubes):
        cube = b.actor(
            box(0.25, 0.25, 0.25), b.vary(200) if i == cubes - 1 else 10, (0.5 * i + 0.25, 20, 0), collides=False
        )
        b.joint("fixed", parent, cube, (0.5 * i, 20, 0))
        parent = cube


def add_ragdoll(b: Builder, origin: Vec, q: Vec) -> None:
    """Thirteen capsules in a T pose, 70 kg, with the pelvis at the origin."""

    def bone(radius: float, half_height: float, mass: float, at: Vec, rotation: Vec = IDENTITY) -> str:
        return b.actor(capsule(radius, half_height), mass, place(origin, q, at), multiply(q, rotation))

    def ball(parent: str, child: str, at: Vec, axis: Vec, swing: float, twist: float) -> None:
        b.joint(
            "swing_twist",
            parent,
            child,
            place(origin, q, at),
            multiply(q, axis),
            swing1_limit_deg=swing,
            swing2_limit_deg=swing,
            lower_twist_limit_deg=-twist,
            upper_twist_limit_deg=twist,
        )

    def hinge(parent: str, child: str, at: Vec, axis: Vec, low: float, high: float) -> None:
        b.joint(
            "hinge",
            parent,
            child,
            place(origin, q, at),
            multiply(q, axis),
            limit_mode="hard",
            lower_limit_deg=low,
            upper_limit_deg=high,
        )

    pelvis = bone(0.11, 0.07, 12, (0, 0, 0), Y_TO_X)
    chest = bone(0.14, 0.09, 23, (0, 0.33, 0))
    ball(pelvis, chest, (0, 0.1, 0), X_TO_Y, 30, 25)
    ball(chest, bone(0.09, 0.03, 5, (0, 0.69, 0)), (0, 0.57, 0), X_TO_Y, 40, 45)
    for side in (-1, 1):
        upper = bone(0.05, 0.1, 2, (side * 0.32, 0.46, 0), Y_TO_X)
        ball(chest, upper, (side * 0.17, 0.46, 0), IDENTITY, 80, 40)
        lower = bone(0.04, 0.14, 1.5, (side * 0.65, 0.46, 0), Y_TO_X)
        hinge(upper, lower, (side * 0.47, 0.46, 0), turn((0, 0, 1), -side * 90), -2, 140)
        thigh = bone(0.075, 0.14, 7, (side * 0.1, -0.3, 0))
        ball(pelvis, thigh, (side * 0.1, -0.08, 0), X_TO_Y, 60, 20)
        shin = bone(0.055, 0.15, 3.5, (side * 0.1, -0.72, 0))
        hinge(thigh, shin, (side * 0.1, -0.51, 0), IDENTITY, -2, 140)
        foot = bone(0.04, 0.07, 1, (side * 0.1, -0.96, 0.06), turn((1, 0, 0), 90))
        ball(shin, foot, (side * 0.1, -0.93, 0), X_TO_Y, 25, 10)


def one_ragdoll(b: Builder) -> None:
    b.ground()
    add_ragdoll(b, (0, 2, 0), b.any_rotation())


def ragdoll_crowd(b: Builder) -> None:
    b.ground()
    for i in range(b.count(400)):
        add_ragdoll(b, (3.0 * (i % 20) - 30, b.random.uniform(1.3, 3), 3.0 * (i // 20) - 30), b.any_rotation())


def ragdoll_pile(b: Builder) -> None:
    b.ground()
    b.walls(3.4)
    for i in range(b.count(216)):
        lying = multiply(turn((0, 1, 0), b.random.uniform(0, 360)), turn((1, 0, 0), b.random.choice((-90, 90))))
        add_ragdoll(b, (2.2 * (i % 3 - 1), 0.4 + 0.4 * (i // 9), 2.2 * (i // 3 % 3 - 1)), lying)


def ropes(b: Builder) -> None:
    for i in range(b.count(256)):
        hang_chain(b, (20.0 * (i % 16) - 150, 10, 20.0 * (i // 16) - 150), b.count(20), b.random.uniform(5, 20))


def net(b: Builder) -> None:
    side = b.count(64)
    knots = {
        (i, k): b.actor(sphere(0.2), 1, (0.5 * i, 20, 0.5 * k), collides=False)
        for i in range(side)
        for k in range(side)
    }
    for (i, k), knot in knots.items():
        if i:
            b.joint("point", knots[i - 1, k], knot, (0.5 * i - 0.25, 20, 0.5 * k))
        else:
            b.joint("point", None, knot, (-0.25, 20, 0.5 * k))
        if k:
            b.joint("point", knots[i, k - 1], knot, (0.5 * i, 20, 0.5 * k - 0.25))


def pyramids(b: Builder) -> None:
    b.ground()
    base = b.count(20)
    for wall in range(b.count(20)):
        for row in range(base):
            for i in range(base - row):
                b.actor(box(0.5, 0.5, 0.5), 10, (1.02 * (i - (base - row) / 2), 0.5 + row, 3.0 * wall - 30))


def mixed_pile(b: Builder, bodies: int = 4000) -> None:
    b.ground()
    b.walls(6)
    for i in range(b.count(bodies)):
        size = b.random.uniform(0.2, 0.28)
        shape = (sphere(size), capsule(0.7 * size, size), box(size, 0.8 * size, size))[i % 3]
        b.actor(shape, b.random.uniform(2, 8), (i % 11 - 5, 0.6 + i // 121, i // 11 % 11 - 5), b.any_rotation())


def hulls_on_mesh(b: Builder) -> None:
    cells = 64
    grid = [(i - cells / 2, k - cells / 2) for i in range(cells + 1) for k in range(cells + 1)]
    vertices = [(x, 0.006 * (x * x + z * z) + 0.3 * (1 + math.sin(0.7 * x) * math.cos(0.6 * z)), z) for x, z in grid]
    corners = [i * (cells + 1) + k for i in range(cells) for k in range(cells)]
    triangles = [t for c in corners for t in ((c, c + 1, c + cells + 1), (c + 1, c + cells + 2, c + cells + 1))]
    b.actor({"type": "mesh", "vertices": vertices, "triangles": triangles}, 0, (0, 0, 0))
    rocks = []
    for _ in range(8):
        half = [place((0, 0, 0), b.any_rotation(), (0.45, 0, 0)) for _ in range(8)]
        rocks.append({"type": "hull", "points": half + [tuple(-c for c in p) for p in half]})
    for i in range(b.count(2000)):
        b.actor(rocks[i % 8], 5, (i % 16 - 7.5, 2.5 + i // 256, i // 16 % 16 - 7.5), b.any_rotation())


@dataclass(frozen=True)
class Case:
    build: Callable[[Builder], None]
    steps: int
    kind: str  # "hard": judged by accuracy; "joints", "contacts": judged by speed at equal accuracy


CASES = {
    case.build.__name__: case
    for case in (
        Case(chain, 600, "hard"),
        Case(long_chain, 600, "hard"),
        Case(bridge, 600, "hard"),
        Case(cantilever, 600, "hard"),
        Case(wrecking_ball, 600, "hard"),
        Case(one_ragdoll, 600, "joints"),
        Case(ragdoll_crowd, 240, "joints"),
        Case(ragdoll_pile, 300, "joints"),
        Case(ropes, 240, "joints"),
        Case(net, 240, "joints"),
        Case(pyramids, 180, "contacts"),
        Case(mixed_pile, 300, "contacts"),
        Case(hulls_on_mesh, 300, "contacts"),
    )
}


def make(name: str, seed: int = 0) -> dict:
    builder = Builder(seed)
    CASES[name].build(builder)
    return builder.scene()
