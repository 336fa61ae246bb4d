"""Accuracy figures worked out from a scene and a trace alone, so that no engine grades itself."""

from __future__ import annotations

import numpy as np

FLOATS_PER_ACTOR = 13  # position, rotation (x y z w), linear velocity, angular velocity
Y = np.array([0.0, 1.0, 0.0])


def rotate(q: np.ndarray, v: np.ndarray) -> np.ndarray:
    t = 2 * np.cross(q[..., :3], v)
    return v + q[..., 3:] * t + np.cross(q[..., :3], t)


def inverse(q: np.ndarray) -> np.ndarray:
    return q * (-1, -1, -1, 1)


def multiply(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    vector = a[..., 3:] * b[..., :3] + b[..., 3:] * a[..., :3] + np.cross(a[..., :3], b[..., :3])
    return np.concatenate([vector, a[..., 3:] * b[..., 3:] - dot(a[..., :3], b[..., :3])[..., None]], -1)


def dot(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return (a * b).sum(-1)


def joint_errors(actors: list[dict], joints: list[dict], poses: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Per frame and joint: the distance between the anchors (m) and the angle past what the joint allows (deg)."""
    index = {a["name"]: i for i, a in enumerate(actors)}
    world = (0, 0, 0, 0, 0, 0, 1)
    start = np.array([[*a["position"], *a["rotation"]] for a in actors] + [world])
    poses = np.concatenate([poses, np.broadcast_to(world, (len(poses), 1, 7))], 1)
    pivot, frame = (np.array([j[key] for j in joints], float) for key in ("position", "rotation"))
    ends = []
    for role in ("parent_actor", "child_actor"):
        i = np.array([index.get(j["joint"].get(role), -1) for j in joints])
        back, q = inverse(start[i, 3:]), poses[:, i, 3:]
        ends.append(
            (poses[:, i, :3] + rotate(q, rotate(back, pivot - start[i, :3])), multiply(q, multiply(back, frame)))
        )
    relative = multiply(inverse(ends[0][1]), ends[1][1])
    relative *= np.where(relative[..., 3:] < 0, -1, 1)
    twist = np.degrees(2 * np.arctan2(relative[..., 0], relative[..., 3]))
    swing = np.degrees(
        2 * np.arctan2(np.hypot(relative[..., 1], relative[..., 2]), np.hypot(relative[..., 0], relative[..., 3]))
    )
    cone, low, high = np.array([allowed_angles(j["joint"]) for j in joints]).T
    excess = np.maximum.reduce([swing - cone, low - twist, twist - high, np.zeros_like(twist)])
    return np.linalg.norm(ends[0][0] - ends[1][0], axis=-1), excess


def allowed_angles(joint: dict) -> tuple[float, float, float]:
    if joint["type"] == "swing_twist":
        return joint["swing1_limit_deg"], joint["lower_twist_limit_deg"], joint["upper_twist_limit_deg"]
    if joint["type"] == "hinge":
        return 0, joint.get("lower_limit_deg", -180), joint.get("upper_limit_deg", 180)
    return (0, 0, 0) if joint["type"] == "fixed" else (180, -180, 180)


def unit_inertia(shape: dict) -> np.ndarray:
    if shape["type"] == "box":
        squares = np.square(shape["half_extents"])
        return (squares.sum() - squares) / 3
    r, h = shape.get("radius", 0), shape.get("half_height", 0)
    if r == 0:  # hulls count as point masses
        return np.zeros(3)
    tube = 2 * h / (2 * h + 4 * r / 3)
    across = tube * (r * r / 4 + h * h / 3) + (1 - tube) * (0.4 * r * r + h * h + 0.75 * h * r)
    return np.array([across, tube * r * r / 2 + (1 - tube) * 0.4 * r * r, across])


def energy_change(actors: list[dict], trace: np.ndarray) -> np.ndarray:
    """Per frame: energy gained since the start, over the energy that the deepest fall (at least 1 m) sets free."""
    mass = np.array([a["actor"].get("mass", 0) for a in actors])
    inertia = np.array([unit_inertia(a["actor"]["shapes"][0]) for a in actors])
    spin = rotate(inverse(trace[..., 3:7]), trace[..., 10:13])
    potential = 9.81 * (trace[..., 1] - [a["position"][1] for a in actors]) @ mass
    kinetic = 0.5 * (dot(trace[..., 7:10], trace[..., 7:10]) + dot(inertia * spin, spin)) @ mass
    return (potential + kinetic) / max(-potential.min(), 9.81 * mass.sum())


def segment_distance(p: np.ndarray, u: np.ndarray, q: np.ndarray, v: np.ndarray) -> np.ndarray:
    """Between the segments p +- u and q +- v."""
    w, uu, vv, uv = p - q, dot(u, u) + 1e-12, dot(v, v) + 1e-12, dot(u, v)
    s = np.clip((uv * dot(v, w) - vv * dot(u, w)) / np.maximum(uu * vv - uv * uv, 1e-18), -1, 1)
    t = np.clip((dot(v, w) + s * uv) / vv, -1, 1)
    s = np.clip((t * uv - dot(u, w)) / uu, -1, 1)
    return np.linalg.norm(w + s[:, None] * u - t[:, None] * v, axis=-1)


def box_depth(offset: np.ndarray, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Separating-axis depth of boxes given by their three half-edge vectors."""
    axes = np.concatenate([a, b, np.cross(a[:, :, None], b[:, None]).reshape(-1, 9, 3)], 1)
    length = np.linalg.norm(axes, axis=-1)
    reach = sum(np.abs(axes @ box.transpose(0, 2, 1)).sum(-1) for box in (a, b))
    depth = (reach - np.abs(dot(axes, offset[:, None]))) / np.maximum(length, 1e-12)
    return np.where(length > 1e-6, depth, np.inf).min(-1)


def overlaps(actors: list[dict], joints: list[dict], poses: np.ndarray) -> np.ndarray:
    """Depths (m) of the touching round-round and box-box pairs of one frame."""
    shapes = [a["actor"]["shapes"][0] for a in actors]
    index = {a["name"]: i for i, a in enumerate(actors)}
    joined = {frozenset((index.get(j["joint"].get("parent_actor")), index[j["joint"]["child_actor"]])) for j in joints}
    radius, half = (np.array([s.get(key, 0.0) for s in shapes]) for key in ("radius", "half_height"))
    extents = np.array([s.get("half_extents", (0, 0, 0)) for s in shapes], float)
    bound = radius + half + np.linalg.norm(extents, axis=-1)
    moving = np.array([a["actor"]["type"] == "dynamic" for a in actors])
    solid = np.array([a["actor"].get("collision_mask") != 0 for a in actors]) & (bound > 0)
    p, q = poses[:, :3], poses[:, 3:]
    pairs = [
        (i, k)
        for i in np.flatnonzero(solid)
        for k in np.flatnonzero(
            solid[:i]
            & (moving[:i] | moving[i])
            & ((radius[:i] > 0) == (radius[i] > 0))
            & (np.linalg.norm(p[:i] - p[i], axis=-1) < bound[:i] + bound[i])
        )
        if frozenset((i, k)) not in joined
    ]
    if not pairs:
        return np.zeros(0)
    i, k = np.array(pairs).T
    axis = rotate(q, Y) * half[:, None]
    edges = rotate(q[:, None], np.eye(3)) * extents[:, :, None]
    depth = np.where(
        radius[i] > 0,
        radius[i] + radius[k] - segment_distance(p[i], axis[i], p[k], axis[k]),
        box_depth(p[i] - p[k], edges[i], edges[k]),
    )
    return depth[depth > -0.001].clip(0)


def score(scene: dict, trace_path: str, steps: int) -> dict[str, float]:
    actors = [o for o in scene["objects"] if "actor" in o]
    joints = [o for o in scene["objects"] if "joint" in o]
    trace = np.fromfile(trace_path, "<f4").astype(float).reshape(-1, len(actors), FLOATS_PER_ACTOR)
    if not np.isfinite(trace).all():
        raise ValueError("the trace holds a NaN or an infinity")
    trace[..., 3:7] /= np.linalg.norm(trace[..., 3:7], axis=-1, keepdims=True)
    last = trace[-1, [a["actor"]["type"] == "dynamic" for a in actors]]
    energy = energy_change(actors, trace)
    mass = np.array([a["actor"].get("mass", 0) for a in actors])
    fall = ([a["position"][1] for a in actors] - trace[..., 1]) @ mass / mass.sum()
    figures = {
        "energy_gain_%": 100 * max(energy.max(), 0),
        "energy_lost_3s_%": -100 * energy[len(energy) * min(180, steps) // steps - 1],
        "fall_m": fall.max(),
        "height_m": last[:, 1].mean(),
        "end_speed_m/s": np.linalg.norm(last[:, 7:10], axis=-1).mean(),
    }
    if joints:
        gap, excess = joint_errors(actors, joints, trace[..., :7])
        figures |= {
            "gap_max_mm": 1000 * gap.max(),
            "gap_p99_mm": 1000 * np.percentile(gap, 99),
            "angle_p99_deg": np.percentile(excess, 99),
        }
    if any(a["actor"]["type"] == "static" for a in actors):
        depths = overlaps(actors, joints, trace[-1, :, :7])
        figures["fell_through"] = int((last[:, 1] < 0).sum())
        if len(depths):
            figures["overlap_p99_mm"] = 1000 * np.percentile(depths, 99)
    return figures
