import subprocess
import sys
import unittest
from pathlib import Path

from harness import BUILD, ROOT, SAMPLES, CliTest, rows

sys.path.append(str(ROOT / "tests" / "bench"))
import scenes

BALL = {"mass": 10, "shapes": [{"type": "sphere", "radius": 0.1}]}


def hanging(name: str, x: float, break_force: float) -> dict:
    joint = {"type": "point", "child_actor": f"ball{x}", "break_force": break_force}
    ball = {"name": f"ball{x}", "position": [0, -1, 0], "actor": BALL}
    return {"name": name, "position": [x, 0, 0], "joint": joint, "children": [ball]}


def small_race() -> dict:
    """Some of each of the referee's kinds of work, enough to fill wide lanes and to share between threads."""
    b = scenes.Builder(0)
    b.ground()
    for i in range(24):
        scenes.add_ragdoll(b, (2.0 * (i % 4), 0.9 + 0.1 * i, 1.0 * (i // 4)), b.any_rotation())
    for i in range(300):
        shape = (scenes.sphere(0.25), scenes.capsule(0.15, 0.1), scenes.box(0.25, 0.25, 0.25))[i % 3]
        b.actor(shape, 5, (-10 + 0.5 * (i % 7), 0.25 + 0.5 * (i // 49), 0.5 * (i // 7 % 7)))
    for i in range(5):
        scenes.hang_chain(b, (20, 10, 2.0 * i), 10 + i, 100)
    return b.scene()


class RunTest(CliTest):
    def test_the_trace_lists_actors_depth_first_after_every_kth_step(self) -> None:
        inner = {"position": [1, 0, 0], "actor": {"type": "static"}}
        objects = [{"position": [1, 0, 0], "actor": BALL, "children": [inner]}, {"position": [3, 0, 0], "actor": BALL}]
        trace = rows(self.trace("run", self.write("s.json", {"objects": objects}), "--steps", 7, "--trace-every", 3))
        self.assertEqual([row[0] for row in trace], [1, 2, 3] * 2)
        self.assertAlmostEqual(trace[3][8], -9.81 * 6 / 60, places=4)

    def test_json_gives_loads_and_breaks_by_name(self) -> None:
        odd = 'a "hook"\\\n%s 鉤'
        scene = self.write("s.json", {"objects": [hanging(odd, 0, 110), hanging(odd + "2", 5, 90)]})
        result = self.result("run", scene, "--steps", 5)
        self.assertEqual(
            [(e["type"], e["tick"], e["joint"]) for e in result["events"]], [("joint_broke", 1, odd + "2")]
        )
        self.assertEqual(list(result["joints"]), [odd])
        self.assertAlmostEqual(result["joints"][odd]["force"][1], 98.1, delta=0.98)
        self.assertNotEqual(result["state_hash"], self.result("run", scene, "--steps", 6)["state_hash"])

    def test_inputs_push_before_their_ticks_in_any_order(self) -> None:
        scene = self.write("s.json", {"objects": [{"name": "a", "actor": BALL}]})
        pushes = [{"tick": tick, "actor": "a", "impulse": [10, 0, 0]} for tick in (3, 1, 3)]
        trace = rows(self.trace("run", scene, "--steps", 4, "--inputs", self.write("i.json", pushes)))
        self.assertEqual([round(row[7], 5) for row in trace], [1, 1, 3, 3])

    def test_bad_input_names_its_cause_with_status_2(self) -> None:
        door = SAMPLES / "door.json"
        inputs = self.write("i.json", [{"tick": 0, "actor": "dor", "impulse": [0, 0, 0]}])
        cases: tuple[tuple[list, str], ...] = (
            (["none.json"], "none.json: cannot read"),
            (["."], "Is a directory"),
            ([], "usage"),
            ([door, "--steps", "1.5"], "--steps takes a whole number"),
            ([door, "--lanes", 5], "lanes"),
            ([door, "--colour"], "--colour"),
            ([door, "--plugin", "none.so"], "none.so"),
            ([door, "--trace", "none/trace"], "cannot write none/trace"),
            ([door, "--inputs", inputs], "i.json: [0].tick: out of range"),
            ([door, "--inputs", inputs], 'did you mean "door"?'),
        )
        for arguments, cause in cases:
            with self.subTest(cause):
                self.assertIn(cause, self.pintle("run", *arguments, status=2).stderr)

    def test_files_are_found_beside_the_file_that_names_them(self) -> None:
        self.write("части/球.json", {"actor": BALL})
        self.write("части/пара.json", {"prefabs": {"球": "球.json"}, "children": [{"prefab": "球"}] * 2})
        scene = self.write("sc ène/s.json", {"prefabs": {"p": "..\\части\\пара.json"}, "objects": [{"prefab": "p"}]})
        self.assertEqual(self.result("run", scene, "--steps", 0)["bodies"], 2)

    def test_traces_are_the_same_on_every_lane_width_and_thread_count(self) -> None:
        flags = Path("/proc/cpuinfo").read_text().split()
        widths = [4] + [8] * ("avx2" in flags) + [16] * ("avx512vl" in flags)
        run = ("run", self.write("s.json", small_race()), "--steps", 40, "--trace-every", 10)
        expected = self.trace(*run, "--threads", 1)
        for lanes, threads in [(lanes, 1) for lanes in widths] + [(4, 2), (widths[-1], 4)]:
            with self.subTest(lanes=lanes, threads=threads):
                self.assertTrue(self.trace(*run, "--lanes", lanes, "--threads", threads) == expected)

    def test_help_and_version(self) -> None:
        self.assertRegex(self.pintle("--version").stdout, r"^pintle \d+\.\d+\.\d+")
        self.assertIn("check", self.pintle("--help").stdout)
        self.assertIn("--trace-every", self.pintle("run", "--help").stdout)

    def test_the_short_host_swings_its_lamp_and_hears_it_break(self) -> None:
        command = [BUILD / "samples" / "lamp", BUILD / "lib" / "libpintle.so", SAMPLES / "lamp.prefab.json"]
        output = subprocess.check_output(command, text=True)
        self.assertIn("lamp/bulb is at -0.", output)
        self.assertIn("lamp/bulb is at 0.", output)
        self.assertEqual(output.count("lamp/hook broke at tick 106"), 1)

    def test_a_level_that_only_the_host_knows_holds_up_a_ragdoll_and_a_chain(self) -> None:
        arguments = [BUILD / "lib" / "libpintle.so", SAMPLES / "ragdoll.prefab.json"]
        output = subprocess.check_output([BUILD / "samples" / "host_collision", *arguments], text=True)
        self.assertRegex(output, r"6 s: the level carries [6-9]\d\d N .* deepest [0-4]\.\d mm")


if __name__ == "__main__":
    unittest.main()
