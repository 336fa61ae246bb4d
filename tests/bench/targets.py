"""What Pintle must reach with default settings."""

from __future__ import annotations

import math
from dataclasses import dataclass, field

Figures = dict[str, float]


@dataclass(frozen=True)
class Target:
    speedup: float  # over the fastest peer's default step, in the same run
    box3d_lead: float  # Box3D's measured lead over Jolt; it raises the bar in a race without Box3D
    at_most: Figures
    at_least: Figures = field(default_factory=dict)


EVERYWHERE: Figures = {"energy_gain_%": 1, "fell_through": 0}
HOLDS: Figures = {"gap_max_mm": 1, "angle_p99_deg": 0.1}
SETTLES: Figures = {"energy_lost_3s_%": 99}

TARGETS = {
    "chain": Target(1, 1, HOLDS | {"energy_lost_3s_%": 5}, {"fall_m": 5}),
    "long_chain": Target(1, 1, HOLDS | {"energy_lost_3s_%": 5}, {"fall_m": 18}),
    "bridge": Target(1, 1, HOLDS | {"fall_m": 0.4}, {"fall_m": 0.05}),
    "cantilever": Target(1, 1, HOLDS | {"fall_m": 0.01}),
    "wrecking_ball": Target(1, 1.3, HOLDS | {"overlap_p99_mm": 8}, {"fall_m": 3}),
    "ropes": Target(2, 1, HOLDS | {"energy_lost_3s_%": 7.5}, {"fall_m": 2.5}),
    "net": Target(5, 1, {"gap_p99_mm": 32, "energy_lost_3s_%": 18}, {"fall_m": 10}),
    "one_ragdoll": Target(2, 1, {"gap_p99_mm": 3.5, "angle_p99_deg": 2.5, "end_speed_m/s": 0.02}, SETTLES),
    "ragdoll_crowd": Target(
        3, 1.1, {"gap_p99_mm": 6.5, "angle_p99_deg": 4.2, "overlap_p99_mm": 12, "end_speed_m/s": 0.005}, SETTLES
    ),
    "ragdoll_pile": Target(
        2, 1.4, {"gap_p99_mm": 17.5, "angle_p99_deg": 11, "overlap_p99_mm": 34, "end_speed_m/s": 0.015}, SETTLES
    ),
    "pyramids": Target(2, 2.6, {"overlap_p99_mm": 4.2, "end_speed_m/s": 0.001, "fall_m": 0.025}),
    "mixed_pile": Target(2, 2.2, {"overlap_p99_mm": 26, "end_speed_m/s": 0.006}, SETTLES),
    "hulls_on_mesh": Target(2, 1.9, {"end_speed_m/s": 0.005}, SETTLES | {"height_m": 1.4}),
}
IK_SPEEDUP = 3
IK_AT_LEAST: Figures = {"reached_%": 99.5}
IK_AT_MOST: Figures = {"miss_max_mm": 10, "past_limit_deg": 0.01}
NET_AT_LEAST: Figures = {"saving": 4}
NET_AT_MOST: Figures = {"moving_error_mm": 50, "resting_error_mm": 5}


def outside(own: Figures, at_most: Figures, at_least: Figures) -> list[str]:
    """A figure that the scene does not produce, such as overlap with nothing touching, has no limit to miss."""
    over = [f"{key} {own[key]:.3g} > {limit:g}" for key, limit in at_most.items() if not own.get(key, 0) <= limit]
    return over + [f"{key} {own[key]:.3g} < {limit:g}" for key, limit in at_least.items() if not own[key] >= limit]


def speedup(own: Figures, peers: dict[str, Figures], time: str) -> float:
    return min((peer[time] for peer in peers.values()), default=math.nan) / own[time]


def misses(scene: str, own: Figures, peers: dict[str, Figures]) -> list[str]:
    target = TARGETS[scene]
    needed = target.speedup * (1 if "box3d" in peers else target.box3d_lead)
    return outside(
        own | {"speedup": speedup(own, peers, "step_ms")},
        EVERYWHERE | target.at_most,
        target.at_least | {"speedup": needed},
    )


def ik_misses(own: Figures, peers: dict[str, Figures]) -> list[str]:
    return outside(
        own | {"speedup": speedup(own, peers, "solve_us")}, IK_AT_MOST, IK_AT_LEAST | {"speedup": IK_SPEEDUP}
    )


def net_misses(own: Figures) -> list[str]:
    return outside(own, NET_AT_MOST, NET_AT_LEAST)
