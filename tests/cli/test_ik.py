"""`pintle ik`, and `pintle check` and the schema on its jobs."""

import json
import math
import re
import struct
import subprocess
import unittest

import jsonschema
from harness import BUILD, ROOT, CliTest

CROUCH = ROOT / "samples" / "ik" / "crouch.ik.json"
# Children come first, as a file may have them.
BONES = [
    {"name": "foot", "parent": "knee", "position": [0, -0.5, 0]},
    {"name": "knee", "parent": "hip", "position": [0, -0.5, 0]},
    {"name": "hip", "parent": "pelvis", "position": [0, -0.1, 0]},
    {"name": "pelvis", "parent": None, "position": [0, 1.1, 0]},
]
KNEE = 1
BENT = math.degrees(2 * math.acos(0.8))


def leg(**keys: object) -> dict:
    return {
        "bones": BONES,
        "solver": {"root": "pelvis", "root_behavior": "pin_to_input"},
        "bone_settings": [{"bone": "knee", "use_preferred_angles": True, "preferred_angles_deg": [90, 0, 0]}],
        "effectors": [{"bone": "foot", "position": [0, 0.2, 0]}],
    } | keys


def with_knee(**keys: object) -> dict:
    return leg(bone_settings=[{"bone": "knee"} | keys])


def with_bone(**keys: object) -> dict:
    return leg(bones=[*BONES, {"name": "toe", "parent": "foot"} | keys])


# Each with a part of its message, and whether the schema alone can tell.
BAD = [
    (leg(solver={}), 'missing key "root"', True),
    (leg(solver={"root": 0}), "solver.root", True),
    (leg(solver={"root": "pelvis", "iterations": 1001}), "solver.iterations", True),
    (leg(solver={"root": "pelvis", "pre_pull": {"position_alpha_y": 2}}), "pre_pull.position_alpha_y", True),
    (leg(solver={"root": "pelvis", "excluded_bones": [1]}), "excluded_bones[0]", True),
    (leg(solver={"root": "pelvis", "excluded_bones": ["kne"]}), 'did you mean "knee"', False),
    (leg(solver={"root": "pelvic"}), 'did you mean "pelvis"', False),
    (leg(solver={"root": "knee"}, effectors=[{"bone": "hip"}]), '"hip" is outside', False),
    (leg(effectors=[{}]), 'missing key "bone"', True),
    (leg(effectors=[{"bone": "foot", "rotation": [0, 0, 0, 0]}]), "effectors[0].rotation", True),
    (leg(effectors=[{"bone": "foot"}] * 1025), "limit is 1024", False),
    (leg(bone_settings=[{"bone": "knee"}] * 2), "set twice", False),
    (leg(bones=[]), "unknown bone", False),
    (leg(frames=[{"targets": []}]), "one for each of the 1 effectors", False),
    (leg(frames=[{"targets": [{"position": [1e10, 0, 0]}]}]), "frames[0].targets[0].position", True),
    (leg(frames=[{"rotations": [[0, 0, 0, 1]]}]), "one for each of the 4 bones", False),
    (leg(frames=[{"rotations": [[0, 0, 0, 0]] * 4}]), "frames[0].rotations[3]", False),
    (with_knee(x="hinge"), "free|limited|locked", True),
    (with_knee(min_x_deg=10), "min_x_deg", True),
    (with_knee(max_x=1), 'did you mean "max_x_deg"', True),
    (with_knee(preferred_angles=[90, 0, 0]), "radians", False),
    (with_bone(name="knee"), "duplicate name", False),
    (with_bone(parent="toe"), "its own ancestor", False),
    (with_bone(scale=[1, 0, 1]), "bones[4].scale", False),
]


class IkTest(CliTest):
    def knee_angles(self, job: dict) -> list[float]:
        poses = list(struct.iter_unpack("<7f", self.trace("ik", self.write("job.json", job))))
        return [math.degrees(2 * math.atan2(pose[3], pose[6])) for pose in poses[KNEE :: len(BONES)]]

    def test_frames_bring_targets_and_input_poses(self) -> None:
        turned = [[0, 0, 0, 1], [math.sin(0.25), 0, 0, math.cos(0.25)], [0, 0, 0, 1], [0, 0, 0, 1]]
        at_its_foot = {"position": [0, 0.5 - 0.5 * math.cos(0.5), -0.5 * math.sin(0.5)]}
        frames = [{}, {"targets": [{}]}, {"targets": [{"position": [0, 0.5, 0]}]}]
        angles = self.knee_angles(leg(frames=[*frames, {"targets": [at_its_foot], "rotations": turned}]))
        for angle, expected in zip(angles, [BENT, BENT, 120, math.degrees(0.5)], strict=True):
            self.assertAlmostEqual(angle, expected, delta=0.5)

    def test_settings_reach_the_solver(self) -> None:
        excluded = leg(solver={"root": "pelvis", "root_behavior": "pin_to_input", "excluded_bones": ["knee"]})
        for job, expected in (
            (leg(), BENT),
            (with_knee(use_preferred_angles=True, preferred_angles=[-1.5, 0, 0]), -BENT),
            (with_knee(x="limited", max_x_deg=45), 45),
            (excluded, 0),
        ):
            self.assertAlmostEqual(self.knee_angles(job)[0], expected, delta=0.5)
        self.assertAlmostEqual(self.result("ik", self.write("job.json", excluded))["max_error"], 0.2, delta=0.001)

    def test_the_sample_is_solved_alike_singly_and_as_a_crowd(self) -> None:
        result = self.result("ik", CROUCH)
        self.assertEqual(result["frames"], 2)
        self.assertLess(result["max_error"], 0.001)
        self.assertIn("solve_us", result)
        job = json.loads(CROUCH.read_text())
        many = self.write("many.json", job | {"frames": job["frames"] * 20})
        self.assertEqual(self.trace("ik", many, "--batch", 17), self.trace("ik", CROUCH) * 20)

    def test_good_jobs_pass_check_and_schema(self) -> None:
        examples = re.findall(r"```json\n(.*?)```", (ROOT / "docs" / "ik.md").read_text(), re.DOTALL)
        self.assertTrue(examples)
        schema = json.loads(self.pintle("schema", "ik").stdout)
        for job in [
            leg(),
            leg(frames=[]),
            with_bone(scale=[2, 2, 2]),
            *map(json.loads, [CROUCH.read_text(), *examples]),
        ]:
            jsonschema.validate(job, schema)
            self.assertIn("a good ik file", self.pintle("check", self.write("job.json", job)).stdout)
            self.pintle("ik", "job.json")

    def test_bad_jobs_are_refused_with_their_cause(self) -> None:
        validator = jsonschema.Draft7Validator(json.loads(self.pintle("schema", "ik").stdout))
        for job, cause, schema_tells in BAD:
            with self.subTest(cause):
                self.write("job.json", job)
                for command in ("ik", "check"):
                    errors = self.pintle(command, "job.json", status=2).stderr
                    self.assertIn(cause, errors)
                    self.assertIn("job.json", errors)
                self.assertEqual(validator.is_valid(job), not schema_tells)

    def test_the_active_ragdoll_reaches_falls_and_recovers(self) -> None:
        command = [BUILD / "samples" / "active_ragdoll", BUILD / "lib" / "libpintle.so"]
        lines = re.findall(r"(\S+) s: pelvis at (\S+) m, hand (\S+) m", subprocess.check_output(command, text=True))
        self.assertEqual(len(lines), 16)
        for time, height, miss in (map(float, line) for line in lines):
            if time <= 2.5 or time >= 6:
                self.assertTrue(height > 0.9 and miss < 0.05, time)
            elif 3.5 <= time <= 4:
                self.assertLess(height, 0.3)


if __name__ == "__main__":
    unittest.main()
