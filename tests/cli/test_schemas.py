"""An independent validator, given the schemas, agrees with `pintle check`."""

import json
import re
import unittest

import jsonschema
from harness import ROOT, SAMPLES, CliTest


def with_object(**keys: object) -> dict:
    return {"objects": [dict({"name": "a"} | keys)]}


def with_joint(**keys: object) -> dict:
    return with_object(actor={}, joint=dict(keys, child_actor="a"))


def with_override(**keys: object) -> dict:
    pin = {"name": "pin", "joint": {"type": "hinge", "child_actor": "."}}
    return with_object(prefab="p", overrides={"pin": keys}) | {"prefabs": {"p": {"actor": {}, "children": [pin]}}}


GOOD = [
    ("scene", {}),
    ("scene", with_object(actor={"type": "KINEMATIC", "collision_mask": 4294967295})),
    ("scene", with_joint(type="Cone", cone_angle_deg=180)),
    ("scene", with_override(joint={"friction": 2})),
    ("prefab", {"shape": {"type": "capsule", "radius": 1, "half_height": 0}}),
    ("profile", {"twist_limit": {"limit_deg": 30, "motion": "Limited"}}),
    ("inputs", [{"tick": 1, "actor": "a", "impulse": [0, 1, 0]}]),
]
BAD = [
    ("scene", []),
    ("scene", {"version": 2}),
    ("scene", {"object": []}),
    ("scene", {"objects": {}}),
    ("scene", {"objects": [3]}),
    ("scene", {"world": {"gravity": -9.81}}),
    ("scene", {"world": {"units_per_metre": 0}}),
    ("scene", {"prefabs": {"p": 1}}),
    ("scene", {"prefabs": {"p": {"children": [{"colour": "red"}]}}}),
    ("scene", {"profiles": {"p": {"linear_friction": -1}}}),
    ("scene", with_object(name=3)),
    ("scene", with_object(position=[1, 2, "3"])),
    ("scene", with_object(rotation=[0, 0, 1])),
    ("scene", with_object(rotation=[0, 0, 0, 0])),
    ("scene", with_object(overrides={})),
    ("scene", with_object(actor=None)),
    ("scene", with_object(actor={"mass": -1})),
    ("scene", with_object(actor={"type": "rigid"})),
    ("scene", with_object(actor={"enabled": 1})),
    ("scene", with_object(actor={"collision_mask": 1.5})),
    ("scene", with_object(actor={"collision_mask": 4294967296})),
    ("scene", with_object(actor={"shapes": [{"radius": 1}]})),
    ("scene", with_object(actor={"shapes": [{"type": "box", "radius": 1}]})),
    ("scene", with_object(actor={}, shape={})),
    ("scene", with_object(joint={"type": "point"})),
    ("scene", with_joint()),
    ("scene", with_joint(type="weld")),
    ("scene", with_joint(type="point", friction=1)),
    ("scene", with_joint(type="hinge", lower_limit=-1)),
    ("scene", with_joint(type="cone", cone_angle_deg=181)),
    ("scene", with_joint(type="point", profile={"angular_drive": {"slerp": 1}})),
    ("scene", with_joint(type="point", profiles={"p": {"friction": 1}})),
    ("scene", with_override(joint={"frction": 2})),
    ("scene", with_override(children=[])),
    ("prefab", {"world": {}}),
    ("profile", {"angular_drive.mode": "slerp"}),
    ("inputs", [{"tick": 0, "actor": "a", "impulse": [0, 1, 0]}]),
    ("inputs", [{"tick": 1, "actor": "a"}]),
]


class SchemaTest(CliTest):
    def setUp(self) -> None:
        super().setUp()
        self.validators = {}
        for kind in self.pintle("schema").stdout.split():
            schema = json.loads(self.pintle("schema", kind).stdout)
            self.validators[kind] = jsonschema.Draft7Validator(schema)

    def test_every_sample_passes_both(self) -> None:
        for validator in self.validators.values():
            validator.check_schema(validator.schema)
        samples = sorted(SAMPLES.glob("*.json"))
        self.pintle("check", *samples)
        for path in samples:
            with self.subTest(path.name):
                content = json.loads(path.read_text())
                schema = path.parent / content["$schema"]
                self.assertTrue(schema.is_file())
                self.validators[schema.name.split(".")[0]].validate(content)

    def test_both_agree_on_good_and_bad_files(self) -> None:
        cases = [(*case, case in GOOD) for case in GOOD + BAD]
        paths = [self.write(f"{i}.{kind}.json", content) for i, (kind, content, _) in enumerate(cases)]
        done = self.pintle("check", *paths, status=2)
        for path, (kind, content, good) in zip(paths, cases):
            with self.subTest(json.dumps(content)):
                self.assertEqual(self.validators[kind].is_valid(content), good)
                self.assertEqual(f"{path}: a good {kind} file" in done.stdout, good)
                self.assertEqual(f"{path}: " in done.stderr, not good)

    def test_the_manuals_examples_pass_both(self) -> None:
        examples = re.findall(r"```json\n(.*?)```", (ROOT / "docs" / "scenes.md").read_text(), re.DOTALL)
        self.assertTrue(examples)
        for example in map(json.loads, examples):
            kind = self.pintle("check", self.write("example.json", example)).stdout.split()[-2]
            self.validators[kind].validate(example)


if __name__ == "__main__":
    unittest.main()
