import unittest

from harness import BUILD, SAMPLES, CliTest

PLUGIN = BUILD / "lib" / "libpintle.so"
SCENE = SAMPLES / "ragdoll.json"


class SnapshotTest(CliTest):
    def test_rolling_back_swapping_and_reloading_give_the_plain_trace(self) -> None:
        for name in ("ragdoll", "bridge", "car", "lamps"):
            with self.subTest(name):
                run = ("run", SAMPLES / f"{name}.json")
                plain = self.trace(*run, "--steps", 60)
                self.assertEqual(self.trace(*run, "--steps", 60, "--rollback", 3), plain)
                swap = ("--swap-at", 30, "--swap-to", PLUGIN)
                self.assertEqual(self.trace(*run, "--steps", 60, "--rollback", 2, *swap), plain)
                first = self.trace(*run, "--steps", 25, "--save", "saved")
                self.assertEqual(first + self.trace(*run, "--steps", 35, "--load", "saved"), plain)

    def test_inputs_and_events_keep_their_ticks(self) -> None:
        ball = {"name": "ball", "position": [0, -1, 0], "actor": {"shapes": [{"type": "sphere"}], "mass": 1}}
        rope = {"name": "rope", "joint": {"type": "point", "child_actor": "ball", "break_force": 100}}
        inputs = self.write("i.json", [{"tick": 12, "actor": "ball", "impulse": [0, -50, 0]}])
        run = ("run", self.write("s.json", {"objects": [ball, rope]}), "--inputs", inputs)
        plain = self.result(*run, "--steps", 20)
        self.assertEqual([(event["joint"], event["tick"]) for event in plain["events"]], [("rope", 12)])
        self.pintle(*run, "--steps", 10, "--save", "saved")
        again = self.result(*run, "--steps", 10, "--load", "saved", "--rollback", 4)
        self.assertEqual((again["events"], again["state_hash"]), (plain["events"], plain["state_hash"]))
        self.assertTrue(all(again[key] > 0 for key in ("save_ms", "restore_ms", "snapshot_bytes")))

    def test_saving_replaces_the_file_rather_than_writing_into_it(self) -> None:
        saved = self.folder / "saved"
        saved.write_text("old")
        saved.chmod(0o640)
        (self.folder / "link").symlink_to(saved)
        with saved.open() as reader:
            self.pintle("run", SCENE, "--steps", 1, "--save", "link")
            self.assertEqual(reader.read(), "old")
        self.assertTrue(saved.read_bytes().startswith(b"PINTLE"))
        self.assertEqual(saved.stat().st_mode & 0o777, 0o640)
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), ["link", "saved"])

    def test_a_snapshot_of_other_geometry_is_refused(self) -> None:
        corners = [[0, 0, 0], [0, 0, 1], [1, 0, 0], [0, 1, 0]]
        moved = [*corners[:2], [2, 0, 0], corners[3]]
        mesh = {"type": "mesh", "vertices": corners, "triangles": [[0, 1, 2]]}
        field = {"type": "height_field", "heights": [[0, 0, 0], [0, 0, 0]]}
        edits: list[tuple[dict, dict]] = [
            ({"type": "sphere"}, {"radius": 2}),
            ({"type": "hull", "points": corners}, {"points": moved}),
            (mesh, {"vertices": moved}),
            (mesh, {"triangles": [[0, 1, 3]]}),
            (field, {"heights": [[0, 1, 0], [0, 0, 0]]}),
            (field, {"holes": [[0, 0]]}),
        ]
        for shape, edit in edits:
            with self.subTest(edit):
                for name, last in (("old", shape), ("new", shape | edit)):
                    self.write(name, {"objects": [{"actor": {"type": "static", "shapes": [{"type": "box"}, last]}}]})
                self.pintle("run", "old", "--steps", 1, "--save", "saved")
                self.pintle("run", "old", "--steps", 1, "--load", "saved")
                self.assertIn("of another scene", self.pintle("run", "new", "--load", "saved", status=2).stderr)

    def test_each_mistake_is_named(self) -> None:
        self.pintle("run", SCENE, "--steps", 1, "--save", "saved")
        balls = self.write("balls.json", {"objects": [{"actor": {"shapes": [{"type": "sphere"}]}}] * 99})
        self.pintle("run", balls, "--steps", 0, "--save", "balls")
        self.pintle("run", SAMPLES / "door.json", "--steps", 1, "--save", "door")
        (self.folder / "short").write_bytes((self.folder / "saved").read_bytes()[:-1])
        (self.folder / "half.so").write_bytes(PLUGIN.read_bytes()[:100_000])
        mistakes = {
            "short: the snapshot cannot be read: it is cut short": ("--load", "short"),
            "does not start as a Pintle snapshot": ("--load", SCENE),
            "of another scene: its bodies": ("--load", "balls"),
            "of another scene: it has no body": ("--load", "door"),
            "cannot read absent": ("--load", "absent"),
            "cannot write absent/saved": ("--save", "absent/saved"),
            "not a file": ("--save", "."),
            "go together": ("--swap-at", 1),
            "from tick 0 to 5": ("--swap-at", 6, "--swap-to", PLUGIN),
            "half.so is incomplete": ("--swap-at", 1, "--swap-to", "half.so"),
        }
        for text, options in mistakes.items():
            with self.subTest(text):
                self.assertIn(text, self.pintle("run", SCENE, "--steps", 5, *options, status=2).stderr)


if __name__ == "__main__":
    unittest.main()
